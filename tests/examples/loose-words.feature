# Model-written. Its wordings were added once they had failed, so it measures nothing.
Feature: Pieces that have no name, no quotes or no introduction

  Scenario: No shooting into an inactive Objective
    Given a mission with 6 turns and the Objective in space 3
    And Ada is in space 2
    And the Objective is inactive
    Then Ada cannot enter the Objective

  Scenario: Activation is free
    Given a mission with 6 turns and the Objective in space 3
    And Ada is in space 2
    When Ada activates the Objective
    Then the Objective is active
    And Ada still has 2 Actions

  Scenario: Only an adjacent Soldier activates
    Given a mission with 6 turns and the Objective in space 4
    And Ada is in space 1
    Then Ada cannot activate the Objective

  Scenario: Time runs out
    Given a mission with 1 turn and the Objective in space 4
    And Ada is in space 1
    When the turn ends
    Then the mission is lost

  Scenario: An empty Objective wins at the end of the turn
    Given a mission with 6 turns and the Objective in space 3
    And the Objective is Eliminate Hostiles with Hostile value 0
    And Ada is in space 2
    When Ada activates the Objective
    Then the mission is not over yet
    When the Soldier turn ends
    Then the mission succeeds

  Scenario: Escape starts active
    Given an Escape mission with 6 turns and the Objective in space 3
    And a Soldier named Ada
    Then the Objective is active
    And Ada is on the Objective

  Scenario: No removing in an Escape
    Given a mission with 6 turns and the Objective in space 3
    And the Objective is Escape
    And Ada is in space 3
    Then Ada cannot be removed

  Scenario: Hardpoint pays 15
    Given a quick Hardpoint game
    And Red has a character within 3 inches of Alpha
    When the round ends
    Then Red has 15 victory points

  Scenario: Contested
    Given a standard Hardpoint game
    And Red has a character 2 inches from Alpha
    And Blue has a character 3 inches from Alpha
    When the round ends
    Then nobody controls Alpha

  Scenario: Assault's middle
    Given a standard Assault game
    And Red controls Alpha
    When the round ends
    Then Red has 40 VP

  Scenario: Assault's limit
    Given a quick Assault game
    And Red has 190 victory points
    And Red controls the middle objective
    When the round ends
    Then Red wins the game

  Scenario: Slayer's priority target
    Given a quick Slayer game
    And Blue has a character Sniper costing 50 points
    And Red's priority target is Sniper
    When Sniper is destroyed
    Then Red has 75 victory points

  Scenario: Take and Hold
    Given an Epic battle
    And Red has a Take & Hold objective
    And Red's morale is 20
    And Red has a unit 10 cm from the objective
    And the next roll is 2
    When the turn ends
    Then Red's morale is 22

  Scenario: Cleanse
    Given an Epic game
    And Red has a Cleanse objective
    And Red has 20 morale
    And Red holds the objective
    When the turn ends
    Then Red has 21 morale

  Scenario: Fog lifts on 4+
    Given a Fog of War game
    And it is turn 1
    And the next rolls are 4 and 3
    When the next turn begins
    Then one quarter is still fogged
