Feature: Hardpoint and Assault on the route

  Background:
    Given a mission with 9 turns and the Objective in space 5
    And the Objective is active
    And these Soldiers:
      | name | space |
      | Ada  | 5     |
      | Bo   | 3     |
      | Cy   | 1     |

  @RTE-7 @ruling
  Rule: RTE-7 Hardpoint pays for every space held
    As the Soldier turn ends, each held space (RTE-2) pays as many points as it is spaces from the Mission. The
    Objective is complete when it is active and the team has the points that it prints. After turn 5, or the turn that
    the card prints, and after each later one, a D6 of 1-3 ends the mission in failure.
    Keywords: crossover, hardpoint, points, random last turn

    Background:
      Given the Objective is Hardpoint

    Scenario: Farther spaces pay more, and the Mission card nothing
      When the Soldier turn ends
      Then the list of needs says "raise points from 6 to 12"
      When the Soldier turn ends
      Then the mission succeeds
      And RTE-7 is cited

    Scenario: A contested hardpoint pays nothing
      Given these Hostiles are in play:
        | name   | space |
        | Guards | 5     |
      When the Soldier turn ends
      Then the list of needs says "raise points from 2 to 12"

    Scenario: The die for the last turn is first rolled after turn 5
      Given the Objective has:
        | settings    |
        | points = 99 |
      When the Soldier turn ends 4 times
      And the game will roll 4
      And the Soldier turn ends
      Then the mission is in progress
      When the game will roll 3
      And the Soldier turn ends
      Then the mission fails because of RTE-7

  @RTE-8 @ruling
  Rule: RTE-8 Assault pays for three spaces and for kills
    As the Soldier turn ends, the Mission card pays 1 point if it is held (RTE-2), the middle of the route 2 and the
    Objective 3. A Hostile card whose last reticle is killed pays its value at once. The goal and the last turn are as
    in RTE-7.
    Keywords: crossover, assault, points, kills

    Background:
      Given the Objective is Assault

    Scenario: Each of the three pays by itself
      When the Soldier turn ends
      Then the list of needs says "raise points from 6 to 12"

    Scenario: The spaces between them pay nothing
      When Bo moves to space 4
      And Cy moves to space 2
      And the Soldier turn ends
      Then the list of needs says "raise points from 3 to 12"

    Scenario: A kill can win in the middle of a turn
      Given the Objective has:
        | settings   |
        | points = 4 |
      And Ada carries:
        | name  |
        | rifle |
      And these Hostiles are in play:
        | name  | space | value |
        | Chief | 5     | 4     |
      When Ada attacks Chief with rifle and rolls 9 with cover die 6
      Then the mission succeeds
      And RTE-8 is cited

    Scenario: A card may print an earlier last turn
      Given the Objective has:
        | settings      |
        | last_turn = 1 |
      And the game will roll 1
      When the Soldier turn ends
      Then the mission fails because of RTE-8
