Feature: Epic objectives

  @EPC-1 @printed
  Rule: EPC-1 The scenario sets the objectives
    Objectives go down after the scenery. The scenario gives their kinds and who places each, and can waive any
    limit on placement.
    Pages: Battles Book 8-9 and 12; Firepower 1, 12

    Scenario: A limit stands unless it is lifted
      Given a game of epic
      And the marker "Fort" at (0, 0) with kind bunker, side red
      Then the battle's set-up is refused under EPC-10

    Scenario: A lifted limit
      Given a game of epic
      And the marker "Fort" at (0, 0) with kind bunker, side red, lift zone
      Then the battle's set-up is legal

  @EPC-2 @printed
  Rule: EPC-2 An objective pays its owner
    Unless its rule says otherwise, an objective is worth something only to the side that placed it. The enemy can
    merely deny it.

    Scenario: The enemy holds it and gains nothing
      Given a game of epic
      And the marker "Hill" at (0, 0) with kind take-and-hold, side red
      And blue has "Militia" at (0, 0)
      When the battle's turn ends
      Then the score is 20 to 20

  @EPC-3 @printed
  Rule: EPC-3 Objectives stand apart
    One side's objectives must be more than 15 cm from each other.

    Scenario: Exactly 15 cm is too near
      Given a game of epic
      And the marker "One" at (0, -40) with kind cleanse, side red
      And the marker "Two" at (15, -40) with kind cleanse, side red
      Then the battle's set-up is refused under EPC-3

    Scenario: Just over is legal, and the enemy's do not count
      Given a game of epic
      And the marker "One" at (0, -40) with kind cleanse, side red
      And the marker "Two" at (15.1, -40) with kind cleanse, side red
      And the marker "Fort" at (5, -40) with kind bunker, side blue
      Then the battle's set-up is legal

  @EPC-4 @printed
  Rule: EPC-4 Away from the edges
    An objective must be more than 15 cm from each table edge, but for an edge by which its side enters; that edge
    is then the side's zone.
    Ruling: The enemy's entry edge is excepted too, for an objective that has to be in the enemy's zone.

    Scenario: Exactly 15 cm from an edge
      Given a game of epic
      And the marker "Camp" at (0, -45) with kind cleanse, side red
      Then the battle's set-up is refused under EPC-4

    Scenario: Just over 15 cm
      Given a game of epic
      And the marker "Camp" at (0, -44.9) with kind cleanse, side red
      Then the battle's set-up is legal

    Scenario: On an entry edge
      Given a game of epic
      And the side red has enters south
      And the marker "Camp" at (0, -60) with kind cleanse, side red
      And the marker "Fort" at (30, -60) with kind bunker, side blue
      Then the battle's set-up is legal

  @EPC-5 @printed
  Rule: EPC-5 Take & Hold
    It goes in the enemy's zone, or over 90 cm from its owner's. In the Rally phase a side holds it with a unit that
    is within 15 cm and nearer than any enemy.
    Ruling: At equal distances nobody holds it.

    Scenario: The closer side holds it
      Given a game of epic
      And the marker "Hill" at (0, 0) with kind take-and-hold, side red
      And red has "Levy" at (10, 0)
      And blue has "Militia" at (0, 10.1)
      Then red holds "Hill"

    Scenario: Equal distances
      Given a game of epic
      And the marker "Hill" at (0, 0) with kind take-and-hold, side red
      And red has "Levy" at (10, 0)
      And blue has "Militia" at (0, 10)
      Then nobody holds "Hill"

    Scenario: Exactly 15 cm, and just over
      Given a game of epic
      And the marker "Hill" at (16, 0) with kind take-and-hold, side red
      And the marker "Ford" at (-16.1, 0) with kind take-and-hold, side red
      And red has "Levy" at (0, 0)
      Then red holds "Hill"
      And nobody holds "Ford"

    Scenario: Tape measurements decide alike
      Given a game of epic at a real table
      And the marker "Hill" with kind take-and-hold, side red
      And the table's dice and answers are "both", "12.7", "5in"
      Then nobody holds "Hill"

    Scenario: Exactly 90 cm from home is too near
      Given a game of epic
      And the table is 180 by 200
      And the marker "Hill" at (0, 15) with kind take-and-hold, side red
      Then the battle's set-up is refused under EPC-5

    Scenario: Over 90 cm from home
      Given a game of epic
      And the table is 180 by 200
      And the marker "Hill" at (0, 15.1) with kind take-and-hold, side red
      Then the battle's set-up is legal

  @EPC-6 @printed
  Rule: EPC-6 Take & Hold pays D3
    Every turn, each one that its owner holds adds a D3 of its own to the army's morale.

    Scenario: Two held, two dice
      Given a game of epic
      And the marker "Hill" at (9, 0) with kind take-and-hold, side red
      And the marker "Ford" at (-9, 0) with kind take-and-hold, side red
      And red has "Levy" at (0, 0)
      And the table's dice and answers are "3", "1"
      When the battle's turn ends
      Then the score is 24 to 20

  @EPC-7 @printed
  Rule: EPC-7 Rescue
    It goes in cover, over 90 cm from its owner's zone. A friendly unit picks it up by moving onto it, and takes it
    along. The enemy cannot touch it until that has happened once.

    Scenario: It is picked up and carried along
      Given a game of epic
      And the marker "Envoy" at (5, 0) with kind rescue, side red
      And red has "Levy" at (0, 0)
      When the move "move levy to 12 0" is played
      Then the piece "Envoy" is carried
      And the piece "Envoy" is at (12, 0)

    Scenario: The enemy cannot be first
      Given a game of epic
      And the battle is in turn 1, blue's movement
      And the marker "Envoy" at (5, 0) with kind rescue, side red
      And blue has "Militia" at (0, 0)
      When the move "move militia to 5 0" is played
      Then the piece "Envoy" is placed
      And the move "pickup by blue militia" is refused because of EPC-7

    Scenario: It must be in cover
      Given a game of epic
      And the table is 180 by 200
      And the marker "Envoy" at (0, 40) with kind rescue, side red
      Then the battle's set-up is refused under EPC-7

  @EPC-8 @printed
  Rule: EPC-8 A fallen carrier
    The marker stays where its carrier was destroyed until any unit moves onto it. If that was in close combat, one
    of the attackers may take it on the spot.

    Scenario: Dropped under fire
      Given a game of epic
      And the marker "Envoy" at (5, 0) with kind rescue, side red
      And red has "Levy" at (0, 0)
      And blue has "Militia" at (7, 0)
      When the players type "move levy to 5 0", "destroyed red levy by blue militia"
      Then the piece "Envoy" is dropped
      And the move "pickup by blue militia" is refused because of EPC-8

    Scenario: The referee says who may claim it
      Given a game of epic at a real table
      And the marker "Envoy" with kind rescue, side red, by red scouts
      When the players type "destroyed red scouts in close combat by blue militia"
      Then the referee says "blue militia may claim it at once"

    Scenario: Taken after close combat
      Given a game of epic
      And the marker "Envoy" at (5, 0) with kind rescue, side red
      And red has "Levy" at (0, 0)
      And blue has "Militia" at (7, 0)
      When the players type "move levy to 5 0", "destroyed red levy in close combat by blue militia", "pickup"
      Then the piece "Envoy" is carried
      And the piece "Envoy" is at (7, 0)

  @EPC-9 @printed
  Rule: EPC-9 Rescue moves morale
    At the end of a turn the carrier's army gains 1 morale and the other loses 1.
    Ruling: That holds whichever side has it.
    Option: enemy_carrier_scores

    Scenario: The owner carries it
      Given a game of epic at a real table
      And the marker "Envoy" with kind rescue, side red
      When the move "pickup" is played
      And the battle's turn ends
      Then the score is 21 to 19

    Scenario: The enemy carries it
      Given a game of epic at a real table
      And the marker "Envoy" with kind rescue, side red
      When the players type "pickup", "dropped", "pickup blue"
      And the battle's turn ends
      Then the score is 19 to 21

    Scenario: The enemy only denies it, by the option
      Given a game of epic at a real table
      And the option enemy_carrier_scores is false
      And the marker "Envoy" with kind rescue, side red
      When the players type "pickup", "dropped", "pickup blue"
      And the battle's turn ends
      Then the score is 20 to 20

  @EPC-10 @printed
  Rule: EPC-10 The Bunker
    It goes in the enemy's zone, and has Armour 6, Damage Capacity 3 and Assault 2, with no Speed, Range or
    Firepower. Its owner attacks it like an enemy detachment, and shoots at it as at a war engine that cannot move.

    Scenario: Two hits leave it standing
      Given a game of epic at a real table
      And the marker "Fort" with kind bunker, side red
      And the table's dice and answers are "6 6 5", "1 5"
      When the move "bunker dice 3" is played
      Then the piece "Fort" is placed

    Scenario: The third hit destroys it
      Given a game of epic at a real table
      And the marker "Fort" with kind bunker, side red
      And the table's dice and answers are "1 1", "2"
      When the players type "bunker hits 2", "bunker hit"
      Then the piece "Fort" is removed

    Scenario: Its defender cannot attack it
      Given a game of epic
      And the battle is in turn 1, blue's shooting
      And the marker "Fort" at (0, 0) with kind bunker, side red
      And blue has "Militia" at (9, 0)
      Then the move "fire militia at fort" is refused because of EPC-10

  @EPC-11 @printed
  Rule: EPC-11 Critical hits
    One critical hit destroys a Bunker.
    Ruling: A die hits when it reaches the Armour, and a hit is critical on a further 6.
    Option: critical_on

    Scenario: A six and a six
      Given a game of epic
      And the battle is in turn 1, red's shooting
      And the marker "Fort" at (0, 0) with kind bunker, side red
      And red has "Levy" at (9, 0)
      And the table's dice and answers are "6", "6", "1"
      When the move "fire levy at fort" is played
      Then the piece "Fort" is removed

    Scenario: An easier critical
      Given a game of epic at a real table
      And the option critical_on is 4
      And the marker "Fort" with kind bunker, side red
      And the table's dice and answers are "6", "4", "1"
      When the move "bunker dice 1" is played
      Then the piece "Fort" is removed

  @EPC-12 @printed
  Rule: EPC-12 Assaulting a Bunker
    It may be assaulted, and the defender's units within 15 cm may support it.
    Ruling: Each supporter adds 1 to its Assault. On a virtual table it strikes first, with that many dice hitting
    on 4+, and the survivors then attack it as when they shoot.

    Scenario: Only units within 15 cm support it
      Given a game of epic
      And the battle is in turn 1, red's assault
      And the marker "Fort" at (0, 0) with kind bunker, side red
      And red has "Levy" at (1, 0)
      And blue has "Near" at (16, 0)
      And blue has "Far" at (0, 16.1)
      And the table's dice and answers are "1 2 3", "1"
      When the move "assault levy at fort" is played
      Then the referee says "Assault 3"

    Scenario: Support at a real table
      Given a game of epic at a real table
      And the marker "Fort" with kind bunker, side red
      And the table's dice and answers are "2"
      When the move "bunker assault" is played
      Then the referee says "Assault 4"

  @EPC-13 @printed
  Rule: EPC-13 A fallen Bunker
    When it is destroyed the defender loses D6 morale there and then.

    Scenario: The loss is immediate
      Given a game of epic at a real table
      And the marker "Fort" with kind bunker, side red
      And the table's dice and answers are "5"
      When the move "bunker critical" is played
      Then the score is 20 to 15

  @EPC-14 @printed
  Rule: EPC-14 Capture
    It goes in the enemy's zone. If its owner has a unit touching it at the end of a turn, the owner may capture it
    and gain D6 morale, or destroy it and take D6 from the enemy. Either removes it.
    Ruling: The choice comes before the roll, and the owner may wait instead.

    Scenario: Captured
      Given a game of epic
      And the marker "Depot" at (0, 0) with kind capture, side red
      And red has "Levy" at (1, 0)
      And the table's dice and answers are "4"
      When the battle's captures step begins
      And the move "capture depot" is played
      Then the score is 24 to 20
      And the piece "Depot" is removed

    Scenario: Destroyed
      Given a game of epic
      And the marker "Depot" at (0, 0) with kind capture, side red
      And red has "Levy" at (1, 0)
      And the table's dice and answers are "4"
      When the battle's captures step begins
      And the move "destroy depot" is played
      Then the score is 20 to 16

    Scenario: Left for later
      Given a game of epic
      And the marker "Depot" at (0, 0) with kind capture, side red
      And red has "Levy" at (1, 0)
      When the battle's captures step begins
      And the move "next" is played
      Then the piece "Depot" is placed

    Scenario: Near is not touching
      Given a game of epic
      And the marker "Depot" at (0, 0) with kind capture, side red
      And red has "Levy" at (1.1, 0)
      When the battle's captures step begins
      Then the move "capture depot" is refused because of EPC-14

  @EPC-15 @printed
  Rule: EPC-15 Cleanse
    It goes in its owner's zone and is held like a Take & Hold. It adds 1 morale at the end of each turn in which it
    is held.

    Scenario: Held
      Given a game of epic
      And the marker "Camp" at (0, -40) with kind cleanse, side red
      And red has "Levy" at (0, -30)
      When the battle's turn ends
      Then the score is 21 to 20

    Scenario: Outside its own zone
      Given a game of epic
      And the marker "Camp" at (0, -34.9) with kind cleanse, side red
      Then the battle's set-up is refused under EPC-15

  @EPC-16 @base
  Rule: EPC-16 The turn and army morale
    A turn runs Movement, Shooting, Assault, Rally. After Rally an army with no morale left loses, and after the
    scenario's last turn the higher morale wins.
    Ruling: If both have none left the higher wins, and equal morale is a draw. The scenario and the players supply
    starting morale and combat losses.

    Scenario: An army breaks only after Rally
      Given a game of epic at a real table
      When the move "morale red -20" is played
      Then the battle goes on
      When the battle's turn ends
      Then the battle is won by blue: morale broken

    Scenario: Rally can save it
      Given a game of epic at a real table
      And the marker "Camp" with kind cleanse, side red
      And the table's dice and answers are "red"
      When the move "morale red -20" is played
      And the battle's turn ends
      Then the battle goes on

    Scenario: Both break
      Given a game of epic
      And the score stands at -1 to -3
      When the battle's turn ends
      Then the battle is won by red: morale broken

    Scenario: Level at the last turn
      Given a game of epic
      And the battle's last turn is 4
      And the battle is in turn 4
      When the battle's turn ends
      Then the battle is drawn: last turn
