Feature: Questions in plain words

  Scenario: An inactive Objective cannot be entered
    Given a Soldier named Ada in space 2
    And the Objective is inactive
    Then Ada can't enter the Objective
    And Ada may activate the Objective

  Scenario: Time runs out
    Given a standard mission
    And the timer is at 1
    When the turn ends
    Then the mission is lost

  Scenario: An escape needs everyone
    Given an Escape mission
    And Soldiers named Ada and Bo
    And Ada is in space 2
    When Ada moves to the Mission
    Then the mission is not over
    And Bo is still in the Objective

  Scenario: A Hostile in the Objective prevents success
    Given the Objective has been activated
    And a Soldier named Ada in space 2
    And a Hostile named Guards in the Objective
    When Ada ends her turn
    Then the mission continues
    And Guards remain in play

  Scenario: XP goes to the one who kills
    Given Soldiers named Ada and Bo
    And Ada has 2 XP
    And Ada carries:
      | name  |
      | rifle |
    And a Hostile named Sniper in space 2
    When Ada shoots Sniper and rolls 9 with cover die 6
    Then Sniper is eliminated
    And Ada has 3 XP

  Scenario: A hardpoint pays 15 in a quick match
    Given a quick Hardpoint game
    And an objective "Alpha" in the middle of the board
    And red has a character "Chief" at (0, 2)
    When the round ends
    Then red controls "Alpha"
    And red has 15 VP

  Scenario: An enemy within 3 inches contests
    Given a game of Hardpoint
    And the objective "Alpha" is at (0, 0)
    And red's "Chief" is at (0, 2)
    And blue's "Elite" is at (0, -3)
    Then "Alpha" is contested

  Scenario: Killing the leader
    Given an epic Hardpoint game
    And blue has "Elite" at (0, 10)
    And red has "Chief" at (0, -10)
    And blue's squad leader is "Elite"
    When red kills "Elite"
    Then red scores 60 victory points

  Scenario: Hardpoint ends on a 3 after round 5
    Given a game of hardpoint
    And it is round 5
    And red has 30 VP
    And the die rolls a 3
    When the round ends
    Then the game is over
    And red wins

  Scenario: A priority target
    Given a Slayer game
    And blue has "Elite" at (0, 10) worth 40 points
    And red's priority target is "Elite"
    When blue's "Elite" is destroyed
    Then the score is 90-0

  Scenario: Vehicles do not set off a trap
    Given a game of Booby Trap
    And the trap "A" at (0, 0)
    And red has a vehicle "Truck" at (0, -5)
    When "Truck" moves to (0, -1)
    Then "A" is not ticking

  Scenario: Failed defusing
    Given a Booby Trap game
    And the trap "A" at (0, 0) with number 6
    And red has Troops "Guards" at (0, -5) with toughness 10
    And the dice will show 5
    And the dice will show 1
    When red "Guards" move to "A"
    And the Shooting phase begins
    Then the trap "A" explodes

  Scenario: A tie in the fog
    Given a game of Fog of War
    And it is turn 6
    When the turn ends
    Then the game is a tie

  Scenario: One more objective is a minor victory
    Given a Fog of War battle
    And it is turn 6
    And an objective "Centre" at the centre
    And red has Troops "Boyz" at (0, 1)
    When the game turn ends
    Then red wins with a minor victory

  Scenario: Cleanse
    Given an Epic game
    And red has a Cleanse objective "Farm" at (0, -40)
    And red has a unit "Levy" at (0, -30)
    And red's morale is 10
    When the turn ends
    Then red's morale is 11

  Scenario: A Rescue is picked up
    Given a game of Epic
    And red has a Rescue objective "Spy" at (5, 0)
    And red has "Levy" at (0, 0)
    When "Levy" moves onto "Spy"
    Then the objective "Spy" is carried
    And rule EPC-7 applies

  Scenario Outline: Control reaches 3 inches
    Given a standard game of Slayer
    And there is an objective "Alpha" in the middle with radius 1
    And red has "Scouts" <gap> from "Alpha" with models 5
    Then red <holds> "Alpha"

    Examples:
      | gap         | holds            |
      | 3 inches    | controls         |
      | 3.01 inches | does not control |

  Scenario: Take and Hold
    Given a game of Epic
    And red has a Take & Hold objective "Hill" at (0, 40)
    And red has "Levy" 15 cm from "Hill"
    And the D3 roll is 3
    When the turn ends
    Then red should have 23 morale

  Scenario: Activating
    Given Ada is a Soldier in space 2
    When Ada activates the Objective
    Then the Objective should be active
    And Ada should have 2 Actions left
