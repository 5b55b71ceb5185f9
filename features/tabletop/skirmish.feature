Feature: Skirmish missions

  @SKM-1 @printed
  Rule: SKM-1 Squads and sizes
    Each of two squads costs up to 200 in a quick game, 400 in a standard one and 600 in an epic one. Terrain goes
    down first, then objectives, then the squads.
    Ruling: The table is 48 inches square with zones 12 deep, boundary included, so a home objective fits only on
    the front line.
    Option: size

    Scenario: Exactly the limit
      Given a game of slayer
      And the option size is quick
      And red has "Hero" with cost 190, items 10
      Then the battle's set-up is legal

    Scenario: A point over
      Given a game of slayer
      And the option size is quick
      And red has "Hero" with cost 190, items 11
      Then the battle's set-up is refused under SKM-1

    Scenario: Deployed outside the zone
      Given a game of slayer
      And red has "Hero" at (0, -11.9)
      Then the battle's set-up is refused under SKM-1

  @SKM-2 @printed
  Rule: SKM-2 Alpha
    An objective called Alpha stands at the centre of the table.

    Scenario: It cannot be elsewhere
      Given a game of assault
      And the marker "Alpha" at (1, 0)
      Then the battle's set-up is refused under SKM-2

    Scenario: At the centre
      Given a game of assault
      And the marker "Alpha" at (0, 0)
      Then the battle's set-up is legal

  @SKM-3 @printed
  Rule: SKM-3 Control
    A side controls an objective when it has a character within 3 inches and the enemy has none. The players agree
    beforehand what to measure from; on a terrain piece, its base or hull. Control is judged and paid as each round
    ends.

    Scenario: An enemy at exactly 3 inches denies it
      Given a game of slayer
      And the marker "Alpha" at (0, 0)
      And red has "Scout" at (0, 0)
      And blue has "Spy" at (0, 3.5)
      When the battle's round ends
      Then the score is 0 to 0

    Scenario: An enemy just beyond does not
      Given a game of slayer
      And the marker "Alpha" at (0, 0)
      And red has "Scout" at (0, 0)
      And blue has "Spy" at (0, 3.51)
      When the battle's round ends
      Then the score is 40 to 0

    Scenario: Enter repeats the last round's answer
      Given a game of slayer at a real table
      And the marker "Alpha"
      And the table's dice and answers are "blue", ""
      When the players type "next", "next"
      Then the score is 0 to 80

  @SKM-4 @printed
  Rule: SKM-4 The points limit
    The first side with as many victory points as the cost limit wins: at once in Assault and Slayer, and as a phase
    ends in Hardpoint.
    Ruling: All three check after scoring. Passing the limit counts; if both get there together the higher wins, and
    equal scores draw.
    Option: limit_checked

    Scenario Outline: The kill that reaches the limit wins <mission> at once
      Given a game of <mission> at a real table
      And the score stands at 355 to 390
      And red has "Scout" with cost 45
      And blue has "Spy" with cost 45
      When the move "destroyed blue spy" is played
      Then the battle is won by red: points limit

      Examples:
        | mission |
        | assault |
        | slayer  |

    Scenario: Hardpoint waits for the end of the phase
      Given a game of hardpoint at a real table
      And the score stands at 360 to 0
      And blue has "Spy"
      And the side blue has leader Spy
      When the move "destroyed blue spy" is played
      Then the battle goes on
      When the move "next" is played
      Then the battle is won by red: points limit

    Scenario: With the option, checked after a phase, before objectives pay
      Given a game of assault at a real table
      And the option limit_checked is phase
      And the marker "Alpha"
      And the score stands at 355 to 390
      And blue has "Spy" with cost 45
      When the move "destroyed blue spy" is played
      Then the battle goes on
      When the move "next" is played
      Then the battle is won by red: points limit

    Scenario: Both at once, level
      Given a game of assault at a real table
      And the option limit_checked is phase
      And the score stands at 360 to 360
      And red has "Scout" with cost 45
      And blue has "Spy" with cost 45
      When the players type "destroyed blue spy", "destroyed red scout", "next"
      Then the battle is drawn: points limit

    Scenario: One short
      Given a game of slayer
      And the marker "Alpha" at (0, 0)
      And the score stands at 359 to 0
      And red has "Scout" at (0, 0)
      When the battle's round ends
      Then the battle goes on

  @SKM-5 @base
  Rule: SKM-5 Rounds and phases
    The sides alternate phases of two activations, and the round ends when every character has acted. Each side
    rolls 2D6 to see who starts, again on a tie.
    Ruling: At a real table the players see to all this, and the referee takes over as the round ends.

    Scenario: Two activations, then the enemy
      Given a game of slayer
      And red has "One" at (0, -20)
      And red has "Two" at (3, -20)
      And red has "Three" at (6, -20)
      And blue has "Spy" at (0, 20)
      When the players type "hold one", "hold two"
      Then the move "hold three" is refused because of SKM-5
      And the move "hold spy" is legal

    Scenario: A tie is rolled again
      Given a game of slayer
      And red has "Scout" at (0, -20)
      And blue has "Spy" at (0, 20)
      And the table's dice and answers are "3 4", "6 1", "1 1", "1 2"
      When the players type "next", "next"
      Then the referee says "blue starts the round"

    Scenario: A referee asks for no initiative
      Given a game of slayer at a real table
      And the marker "Alpha"
      And the table's dice and answers are "red", "blue"
      When the players type "next", "next"
      Then the score is 40 to 40

  @SKM-6 @ruling
  Rule: SKM-6 A death pays once
    However a character dies, the opponent is paid once. A side with nobody left stays in the game, and may be
    ahead.

    Scenario: No second payment
      Given a game of assault at a real table
      And red has "Sniper" with cost 45
      When the move "destroyed red sniper" is played
      Then the move "destroyed red sniper" is refused because of SKM-6
      And the score is 0 to 45

    Scenario: Enter does not go on paying a side that has been wiped out
      Given a game of slayer at a real table
      And the marker "Alpha"
      And blue has "Spy" with cost 45
      And the table's dice and answers are "blue", ""
      When the players type "next", "destroyed blue spy", "next"
      Then the score is 45 to 40

    Scenario: Enter after a contest leaves the side that is still there
      Given a game of slayer at a real table
      And the marker "Alpha"
      And blue has "Spy" with cost 45
      And the table's dice and answers are "both", ""
      When the players type "next", "destroyed blue spy", "next"
      Then the score is 85 to 0

    Scenario: Wiped out and still winning
      Given a game of hardpoint
      And the battle is in round 5
      And the score stands at 90 to 0
      And red has "Scout" at (0, 0)
      And blue has "Spy" at (9, 9)
      And the table's dice and answers are "1"
      When the move "destroyed red scout" is played
      And the battle's round ends
      Then the battle is won by red: last round

  @HRD-1 @printed
  Rule: HRD-1 Hardpoint's objectives
    Each side adds two objectives in its own zone, at least 12 inches from the edge. No two objectives may be less
    than 12 inches apart.
    Ruling: That makes five, though the source's introduction speaks of three. All four edges count.
    Option: home_hardpoints

    Scenario: Exactly 12 inches all round
      Given a game of hardpoint
      And the marker "Bravo" at (0, -12) with side red
      And the marker "Charlie" at (12, -12) with side red
      Then the battle's set-up is legal

    Scenario: Too near each other
      Given a game of hardpoint
      And the marker "Bravo" at (0.1, -12) with side red
      And the marker "Charlie" at (12, -12) with side red
      Then the battle's set-up is refused under HRD-1

    Scenario: Too near a side edge
      Given a game of hardpoint
      And the marker "Bravo" at (12.1, -12) with side red
      Then the battle's set-up is refused under HRD-1

    Scenario: Three in all, by the option
      Given a game of hardpoint
      And the option home_hardpoints is 1
      And the marker "Bravo" at (0, -12) with side red
      And the marker "Charlie" at (12, -12) with side red
      Then the battle's set-up is refused under HRD-1

  @HRD-2 @printed
  Rule: HRD-2 Leaders
    Each side names a leader, who cannot be a vehicle. Killing the enemy's pays 20, 40 or 60 by size, and no other
    kill pays.

    Scenario: Only the leader pays
      Given a game of hardpoint at a real table
      And blue has "Captain" with cost 70
      And blue has "Spy" with cost 45
      And the side blue has leader Captain
      When the players type "destroyed blue spy", "destroyed blue captain"
      Then the score is 40 to 0

    Scenario: Nobody falls before the leaders are named
      Given a game of hardpoint at a real table
      And the battle is in round 0, red's naming
      And red has "Sniper" with cost 45
      Then the move "destroyed red sniper" is refused because of HRD-2

    Scenario: A vehicle cannot lead
      Given a game of hardpoint
      And red has "Scout"
      And red has "Truck" with type vehicle
      And the side red has leader Truck
      Then the battle's set-up is refused under HRD-2

  @HRD-3 @printed
  Rule: HRD-3 Hardpoints pay
    Every objective that a side controls pays 15, 30 or 45 by size.

    Scenario: Two in an epic game
      Given a game of hardpoint at a real table
      And the option size is epic
      And the marker "Alpha"
      And the marker "Bravo" with side blue
      And the table's dice and answers are "red", "red"
      When the battle's round ends
      Then the score is 90 to 0

  @HRD-4 @printed
  Rule: HRD-4 The last round
    From round 5, a D6 is rolled as each round ends. On 1-3 the game is over and the higher score wins.
    Ruling: Objectives are scored and the limit is checked before the roll. Equal scores draw.

    Scenario: No roll in round 4
      Given a game of hardpoint
      And the battle is in round 4
      When the battle's round ends
      Then the battle goes on

    Scenario: A 4 plays on
      Given a game of hardpoint
      And the battle is in round 5
      And the table's dice and answers are "4"
      When the battle's round ends
      Then the battle goes on

    Scenario: A 3 ends it
      Given a game of hardpoint
      And the battle is in round 6
      And the table's dice and answers are "3"
      When the battle's round ends
      Then the battle is drawn: last round

    Scenario: The limit comes before the die
      Given a game of hardpoint at a real table
      And the battle is in round 5
      And the score stands at 370 to 0
      And the marker "Alpha"
      And the table's dice and answers are "red"
      When the battle's round ends
      Then the battle is won by red: points limit

  @ASL-1 @printed
  Rule: ASL-1 Assault's objectives
    Each side puts one objective in its own zone, 12 inches from the edge.
    Ruling: That is a least distance.

    Scenario: On the front line
      Given a game of assault
      And the marker "Bravo" at (5, -12) with side red
      Then the battle's set-up is legal

    Scenario: Nearer the edge
      Given a game of assault
      And the marker "Bravo" at (5, -12.1) with side red
      Then the battle's set-up is refused under ASL-1

  @ASL-2 @printed
  Rule: ASL-2 Kills pay their cost
    A destroyed enemy pays its own cost and that of the items it had at the time.

    Scenario: With its items
      Given a game of assault
      And red has "Scout" at (0, 0)
      And blue has "Spy" at (9, 9) with cost 30, items 10
      When the move "destroyed blue spy" is played
      Then the score is 40 to 0

    Scenario: With some used up
      Given a game of assault at a real table
      And blue has "Spy" with cost 30, items 10
      And the table's dice and answers are "4"
      When the move "destroyed blue spy" is played
      Then the score is 34 to 0

  @ASL-3 @printed
  Rule: ASL-3 Farther objectives pay more
    By size, a side's own objective pays 10, 15 or 20; Alpha 20, 40 or 60; and the enemy's 30, 60 or 90. None
    depends on another.

    Scenario: All three
      Given a game of assault at a real table
      And the marker "Alpha"
      And the marker "Bravo" with side red
      And the marker "Charlie" with side blue
      And the table's dice and answers are "red", "red", "red"
      When the battle's round ends
      Then the score is 115 to 0

    Scenario: Each holds the other's, in a quick game
      Given a game of assault at a real table
      And the option size is quick
      And the marker "Bravo" with side red
      And the marker "Charlie" with side blue
      And the table's dice and answers are "blue", "red"
      When the battle's round ends
      Then the score is 30 to 30

  @SLY-1 @printed
  Rule: SLY-1 Slayer's objective
    Alpha stands alone, and pays 20, 40 or 60 by size. Kills pay as in Assault.

    Scenario: Alpha and a kill
      Given a game of slayer at a real table
      And the option size is quick
      And the marker "Alpha"
      And blue has "Spy" with cost 35
      And the table's dice and answers are "red"
      When the move "destroyed blue spy" is played
      And the battle's round ends
      Then the score is 55 to 0

    Scenario: No other objective
      Given a game of slayer
      And the marker "Bravo" at (0, -12) with side red
      Then the battle's set-up is refused under SLY-1

  @SLY-2 @printed
  Rule: SLY-2 Priority targets
    At the start each side picks a priority target from the enemy's three costliest characters.
    Ruling: Items count, and everyone tied for third may be picked.

    Scenario: A tie for third
      Given a game of slayer
      And red has "Scout"
      And blue has "Ace" with cost 90
      And blue has "King" with cost 80
      And blue has "Jack" with cost 50
      And blue has "Knave" with cost 40, items 10
      And blue has "Deuce" with cost 49
      And the battle starts from its set-up
      Then the move "choose jack" is legal
      And the move "choose knave" is legal
      And the move "choose deuce" is refused because of SLY-2

  @SLY-3 @printed
  Rule: SLY-3 The priority target pays extra
    Destroying it pays its cost and 25, 50 or 80 more by size.
    Ruling: That cost is the usual payment for a kill, not a second one.
    Option: priority_pays_twice

    Scenario: Cost and bonus
      Given a game of slayer at a real table
      And blue has "Ace" with cost 90
      And the side red has target Ace
      When the move "destroyed blue ace" is played
      Then the score is 140 to 0

    Scenario: Twice, by the option
      Given a game of slayer at a real table
      And the option priority_pays_twice is true
      And blue has "Ace" with cost 90
      And the side red has target Ace
      When the move "destroyed blue ace" is played
      Then the score is 230 to 0
