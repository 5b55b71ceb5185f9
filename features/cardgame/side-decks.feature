Feature: Side decks, for which Mission runs no rules

  Background:
    Given these cards:
      """
      [side.tin-crab]
      deck = "carts"
      part_of = "the team's own vehicles"
      manual = ["Health 2."]

      [side.soft-mud]
      deck = "mishaps"
      manual = ["Roll for this cart:", "4- No effect.", "5+ It is stuck."]
      """
    And a mission with 5 turns and the Objective in space 3
    And these Soldiers:
      | name |
      | Ada  |

  @SID-1 @ruling
  Rule: SID-1 The player brings in, draws and discards side cards
    No source gives the rules of the team's vehicles, the Anti-Vehicle deck, Airborne or Holding Action, so Mission runs
    none. Such cards lie in side decks. At any time, and at no cost, the player may bring in a named card, draw one at
    random, or discard one. The player applies its text. An empty side deck is remade from its discards. A game has the
    side decks of its own region, for the team's nation, the enemy's nation and no nation.
    Keywords: side deck, vehicle, tank, anti-vehicle, airborne, holding action, shore invasion, fortification, medal

    Scenario: A card is brought in at no cost, once for each copy
      When the move "side bring tin-crab" is played
      Then Ada has 2 Actions left
      And the move "side bring tin-crab" is refused because of SID-1

    Scenario: A drawn card stays out of its deck until it is discarded
      Given the answer to "Card drawn from mishaps" will be soft-mud
      When the move "side draw mishaps" is played
      Then the move "side draw mishaps" is refused because of SID-1
      When the move "side discard soft-mud" is played
      Then the move "side discard soft-mud" is refused because of SID-1
      When the answer to "Card drawn from mishaps" will be soft-mud
      And the move "side draw mishaps" is played
      Then the move "side bring soft-mud" is refused because of SID-1

  @SID-2 @ruling
  Rule: SID-2 A side card in play is recalled each turn, and can be rolled for
    The log names it again at the start of each Soldier turn. The player may roll a d10 or a d6 for it. If the card has
    one plain table, the d10's row is shown. The roll changes nothing by itself, and uses none of the game's own dice.
    Keywords: side deck, vehicle, roll, reminder

    Scenario: Only a card in play is rolled for
      Then the move "side roll soft-mud" is refused because of SID-2
      When the move "side bring soft-mud" is played
      And the game will roll 5
      And the move "side roll soft-mud" is played
      Then Ada has 2 Actions left
