Feature: Morale on the route
  Take & Hold, Cleanse and Capture, borrowed from the tabletop.

  Background:
    Given a mission with 8 turns and the Objective in space 3
    And the Objective is Morale with Hostile value 0
    And these Soldiers:
      | name | space |
      | Ada  | 2     |

  @RTE-1 @ruling
  Rule: RTE-1 An Objective may ask for morale
    The team starts with no morale. An Objective of the kind morale is complete as soon as it is active and the team
    has the morale that it prints. The card must name at least one way to earn it.
    Keywords: crossover, epic, morale goal

    Scenario: The printed morale wins
      Given the Objective has:
        | rules   | settings   |
        | cleanse | morale = 2 |
      And the Objective is active
      When the Soldier turn ends
      Then the mission is in progress
      And the list of needs says "raise morale from 1 to 2"
      When the Soldier turn ends
      Then the mission succeeds because of END-1
      And RTE-1 is cited

    Scenario: Morale counts only once the Objective is active
      Given the Objective has:
        | rules   | settings   |
        | cleanse | morale = 1 |
      When the Soldier turn ends
      Then the mission is in progress
      And the list of needs does not say "raise morale"
      When Ada activates the Objective
      Then the mission succeeds

    Scenario: A card with no way to earn morale is refused
      Then the set-up is refused because of RTE-1

  @RTE-2 @ruling
  Rule: RTE-2 Take & Hold earns D3 morale a turn
    A space is held when a Soldier is in it and no Hostile is. If the Objective is held as the Soldier turn ends, the
    team earns D3 morale.
    Keywords: crossover, epic, take and hold

    Background:
      Given the Objective has:
        | rules         | settings   |
        | take-and-hold | morale = 5 |
      And the Objective is active

    Scenario: Each turn of holding rolls again
      Given the game will roll 3
      And the game will roll 2
      When Ada moves to space 3
      And the Soldier turn ends
      Then the list of needs says "raise morale from 3 to 5"
      When the Soldier turn ends
      Then the mission succeeds

    Scenario: Standing next to it earns nothing
      When the Soldier turn ends
      Then the list of needs says "raise morale from 0 to 5"

    Scenario: A Hostile denies it, suppressed or not
      Given these Hostiles are in play:
        | name   | space | suppressed |
        | Guards | 3     | 1          |
      When Ada moves to space 3
      And the Soldier turn ends
      Then the list of needs says "raise morale from 0 to 5"

  @RTE-3 @ruling
  Rule: RTE-3 Cleanse earns 1 morale a turn
    If no Hostile is on the Mission card as the Soldier turn ends, the team earns 1 morale. No Soldier need be there.
    Keywords: crossover, epic, cleanse, home

    Background:
      Given the Objective has:
        | rules   |
        | cleanse |

    Scenario: A clear Mission card pays
      Given these Hostiles are in play:
        | name    | space |
        | Raiders | 2     |
      When the Soldier turn ends
      Then the list of needs says "raise morale from 1 to 6"

    Scenario: One Hostile on it stops the payment
      Given these Hostiles are in play:
        | name    | space |
        | Raiders | 1     |
      When the Soldier turn ends
      Then the list of needs says "raise morale from 0 to 6"

  @RTE-4 @ruling
  Rule: RTE-4 A site is captured or wrecked, once
    When the Objective names Capture, it and every space between it and the Mission is a site; a Location that names
    it is one by itself. A Soldier in a held site chooses, for no Action and before rolling a D6. To capture it earns
    that much morale. To wreck it takes that much off the enemy's next draws: Hostile values are lowered until it is
    used up, and while any is left a reinforcement whose value it covers is discarded at that price.
    Keywords: crossover, epic, capture, wreck, destroy, dump

    Background:
      Given the Objective has:
        | rules   | hostiles |
        | capture | 3        |
      And the Hostile deck starts with:
        | name   | value |
        | Guards | 1     |
        | Gunner | 2     |

    Scenario: Capturing earns a D6, and the site is spent
      When Ada does the deed capture and rolls 4
      Then the list of needs says "raise morale from 4 to 6"
      And Ada has 2 Actions left
      And Ada cannot do the deed wreck because of RTE-4

    Scenario: Wrecking thins the next draw
      When Ada does the deed wreck and rolls 2
      And Ada activates the Objective
      Then Guards is in space 3
      And Gunner is not in play
      And the list of needs says "raise morale from 0 to 6"

    Scenario: Wrecking turns reinforcements away until it is used up
      Given space 2 reinforces on 0-2
      When Ada does the deed wreck and rolls 2
      And the Soldier turn ends 2 times
      Then Guards is not in play
      And Gunner is in space 2

    Scenario: A site with a Hostile in it cannot be taken
      Given these Hostiles are in play:
        | name     | space |
        | Watchman | 2     |
      Then Ada cannot do the deed capture because of RTE-4

    Scenario: The Mission card is no site
      When Ada moves to space 1
      Then Ada cannot do the deed capture because of RTE-4
