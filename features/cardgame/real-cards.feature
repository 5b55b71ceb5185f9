Feature: Real cards that no pack holds

  @CRD-10 @ruling
  Rule: CRD-10 A real card is described on first sight
    In physical play the player may name a card that the game does not know. Each of its numbers is asked for when a
    rule first needs it, and never again. If the answer makes the move illegal, the move is not made and costs nothing.
    The game does not count the copies of such a card.
    Keywords: blank, unknown card, new card, describe, my cards

    Background:
      Given a mission with 5 turns and the Objective in space 3
      And space 2 is empty
      And these Soldiers:
        | name |
        | Ada  |
      And Ada holds 2 cards

    Scenario: A new Location is asked for its Hostile value, and later for its Entrance cost
      Given the hands are real cards
      And the answer to "Hostile value of Sea Wall" will be 0
      When the move "place ada new sea wall" is played
      Then space 2 holds Sea Wall
      When the answer to "Entrance cost of Sea Wall" will be 3
      And Ada moves to space 2
      Then Ada is in space 1
      And Ada has 2 Actions left
      And Ada cannot move to space 2 because of LOC-5

    Scenario: A card that the game knows is not new
      Given the hands are real cards
      And the answer to "Hostile value of Sea Wall" will be 0
      When the move "place ada new sea wall" is played
      Then the move "place ada new sea wall" is refused because of CRD-10
