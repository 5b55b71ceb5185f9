Feature: Imported cards do what they print

  Scenario: The target of a Structure Objective is a Structure
    Given the Objective has:
      | card       |
      | grain-silo |
    And the Objective is active
    And Soldiers named Ada in space 3
    And Ada carries crowbar-charge
    When Ada attacks target 1 with crowbar-charge and rolls 7 with cover die 1
    Then the mission succeeds
    And the log says "needs 4: Hit"

  Scenario: A Mission's Foxhole can be spent
    Given the Mission has:
      | card      |
      | spadework |
    And Soldiers named Ada in space 1
    And these Hostiles are in play:
      | name   | space | wounds on |
      | Sniper | 1     | 5         |
    And Sniper will roll 9 with cover die 6
    When the mission is set up
    And the Soldier turn ends
    And Ada uses Spadework against Sniper
    Then Ada has 0 Wounds

  Scenario: The last Hostile walks out
    Given space 2 has:
      | card      |
      | eel-traps |
    And these Soldiers:
      | name | space |
      | Bo   | 1     |
      | Ada  | 2     |
    And these Hostiles are in play:
      | name   | space | range | target | wounds on |
      | Guards | 2     | 0     | Bo     | 10        |
    When the Soldier turn ends
    Then Ada has 2 XP

  Scenario: A word of an attack table is told with its roll
    Given Soldiers named Ada in space 1
    And these Hostiles are in play:
      | name    | card    | space |
      | Fowlers | fowlers | 1     |
    And Fowlers will roll 3 with cover die 1
    When the Soldier turn ends
    Then the log says "3 is Jams"

  Scenario: A Situation's Stats move the timer
    Given a mission with 6 turns and the Objective in space 4
    And the Situation is late-start
    And Soldiers named Ada in space 1
    When the mission is set up
    Then the timer shows 4

  Scenario Outline: A Situation's Resources depend on the Objective's space
    Given the Mission has:
      | resources | objective space |
      | 20        | <space>         |
    And the Situation is long-haul
    And these Soldiers:
      | name | cost |
      | Ada  | 25   |
    Then the set-up is <verdict>

    Examples:
      | space | verdict                  |
      | 2     | legal                    |
      | 6     | refused because of SET-2 |

  Scenario: A modifier for one Environ leaves the other alone
    Given the Mission has:
      | card  |
      | sleet |
    And space 2 has:
      | card        |
      | sodden-dyke |
    And Soldiers named Ada in space 2
    And the game will roll 5
    And the game will roll 5
    When the Soldier turn ends
    Then the log says "fails Cold" before "passes Fever"

  Scenario: A skill for Vehicles is not for a Soldier on foot
    Given Soldiers named Ada in space 1
    And Ada knows gear-change
    When the mission is set up
    Then the set-up is refused because of TEM-2
