Feature: All tabletop missions

  @TAB-1 @ruling
  Rule: TAB-1 Within includes the limit
    "Within" takes in the limit and "more than" leaves it out. Lengths that differ by a millionth or less are equal.
    Height plays no part.

    Scenario: Exactly 3 inches is within 3
      Given a game of hardpoint
      And the marker "Alpha" at (0, 0)
      And red has "Scout" at (3.5, 0)
      Then red holds "Alpha"

    Scenario: A hundredth more is not
      Given a game of hardpoint
      And the marker "Alpha" at (0, 0)
      And red has "Scout" at (3.51, 0)
      Then nobody holds "Alpha"

  @TAB-2 @ruling
  Rule: TAB-2 Measure edge to edge
    A distance is taken from the rim of a base to the rim of the objective. An objective is a point unless it has a
    radius or a footprint. Limits on placement use centres.

    Scenario: A radius and a wide base both count
      Given a game of hardpoint
      And the marker "Alpha" at (0, 0) with radius 2
      And red has "Truck" at (6.5, 0) with base 3
      Then red holds "Alpha"

    Scenario: A footprint is measured from its wall
      Given a game of hardpoint
      And the marker "Alpha" with footprint (-4, -1) (4, 1)
      And red has "Scout" at (7.5, 0)
      And blue has "Spy" at (0, 4.6)
      Then red holds "Alpha"

  @TAB-3 @ruling
  Rule: TAB-3 Centimetres and inches
    Epic is measured in centimetres and the rest in inches. Either may be typed, with its unit.

    Scenario: Centimetres on a table of inches
      Given a game of slayer
      And red has "Scout" at (0, 0)
      And blue has "Spy" at (20, 20)
      When the move "move scout to 15.24cm 0" is played
      Then the piece "Scout" is at (6, 0)

    Scenario: Inches on a table of centimetres
      Given a game of epic
      And red has "Levy" at (0, 0)
      When the move "move levy to 5in 0" is played
      Then the piece "Levy" is at (12.7, 0)

    Scenario: A coordinate must be finite
      Given a game of slayer
      And red has "Scout" at (0, 0)
      Then the move "move scout to nan 0" is refused because of TAB-3
      And the move "move scout to 0 inf" is refused because of TAB-3

  @TAB-4 @ruling
  Rule: TAB-4 Legal set-ups
    A placement that breaks a rule is refused with that rule and the distance. What a scenario leaves out is
    generated from the seed, and a table with no legal set-up is refused with the cause.

    Scenario: A set-up is generated
      Given a game of hardpoint
      Then the battle's set-up is legal

    Scenario: A table too narrow for two home objectives
      Given a game of hardpoint
      And the table is 30 by 48
      Then the battle's set-up is refused under TAB-4

    Scenario: A point off the table
      Given a game of slayer
      And red has "Scout" at (22, 0)
      Then the move "move scout to 24.1 0" is refused because of TAB-4
      And the move "move scout to 24 0" is legal

  @TAB-5 @ruling
  Rule: TAB-5 Passengers
    A unit in a transport is off the table. It cannot hold, contest or trigger anything.

    Scenario: Troops in a transport hold nothing
      Given a game of fog-of-war
      And the marker "Centre" at (0, 0)
      And red has "Truck" at (0, 0) with type vehicle, seats 1
      And red has "Guards" with type troops, aboard Truck
      Then nobody holds "Centre"
      And the move "move guards to 1 1" is refused because of TAB-5

    Scenario: They hold once they get out
      Given a game of fog-of-war
      And the marker "Centre" at (0, 0)
      And red has "Truck" at (0, 0) with type vehicle, seats 1
      And red has "Guards" with type troops, aboard Truck
      When the move "disembark guards" is played
      Then red holds "Centre"

  @TAB-6 @ruling
  Rule: TAB-6 Conceding and the round cap
    Either side may concede. A mission without a last round stops at the cap, where the higher score wins and equal
    scores draw.
    Option: round_cap

    Scenario: The leader concedes
      Given a game of assault
      And the score stands at 100 to 0
      When the move "concede red" is played
      Then the battle is won by blue: concession

    Scenario: The cap ends the game
      Given a game of assault
      And the option round_cap is 3
      And the battle is in round 3
      And the score stands at 10 to 20
      When the battle's round ends
      Then the battle is won by blue: round cap

    Scenario: Level at the cap
      Given a game of slayer
      And the battle is in round 50
      When the battle's round ends
      Then the battle is drawn: round cap

    Scenario: Not before the cap
      Given a game of slayer
      And the battle is in round 49
      When the battle's round ends
      Then the battle goes on

  @TAB-7 @ruling
  Rule: TAB-7 Reports and the stand-in combat
    At a real table the players' own game decides combat, and they report the outcome. On a virtual table Mission
    uses its own stand-in, which is no publisher's rules: a unit moves up to its speed, then rolls its attack dice
    at a unit in range, and each unsaved hit is a wound. The units of one report fall together.

    Scenario: Both losses of one report count, though the first reaches the limit
      Given a game of slayer at a real table
      And red has "Strider" with cost 400
      And blue has "Colossus" with cost 400
      When the move "destroyed blue colossus, red strider" is played
      Then the battle is drawn

    Scenario: An unsaved hit takes a model
      Given a game of fog-of-war
      And the battle is in turn 1, red's shooting
      And red has "Guards" at (-5, 0) with dice 3
      And blue has "Mob" at (5, 0) with models 3, save 5
      And the table's dice and answers are "3 4 6", "5 4"
      When the move "fire guards at mob" is played
      Then the unit "Mob" has 2 models

    Scenario: Speed is the limit
      Given a game of slayer
      And red has "Scout" at (0, 0)
      Then the move "move scout to 6 0" is legal
      And the move "move scout to 6.01 0" is refused because of TAB-7

    Scenario: Range is the limit
      Given a game of slayer
      And red has "Scout" at (0, 0)
      And blue has "Near" at (19, 0)
      And blue has "Far" at (0, 19.1)
      Then the move "fire scout at near" is legal
      And the move "fire scout at far" is refused because of TAB-7

    Scenario: A real table takes reports, not orders
      Given a game of assault at a real table
      And red has "Sniper" with cost 45
      Then the move "move sniper to 1 1" is refused because of TAB-7
      When the move "destroyed red sniper" is played
      Then the score is 0 to 45

  @TAB-8 @ruling
  Rule: TAB-8 Corrections
    The players may correct a score, morale, Kill Points, a position, a unit's models, wounds or items, or a
    Bunker's hits, and may declare the result. A skirmish then checks its limit; other missions judge at their usual
    moment. A unit brought back takes back what its loss paid.

    Scenario: A corrected score is checked
      Given a game of assault
      When the move "fix red score 400" is played
      Then the battle is won by red: points limit

    Scenario: A mistaken loss is taken back
      Given a game of assault at a real table
      And red has "Sniper" with cost 45
      When the players type "destroyed red sniper", "fix red sniper models 1"
      Then the score is 0 to 0

    Scenario: A correction keeps the state valid
      Given a game of epic
      And red has "Levy" at (0, 0) with models 3
      Then the move "fix levy models 4" is refused because of TAB-8

    Scenario: A declared draw
      Given a game of epic
      When the move "declare draw" is played
      Then the battle is drawn: declared

  @TAB-9 @ruling
  Rule: TAB-9 Order of play
    At a real table the players say who goes first, and the referee stops only at its checkpoints. On a virtual one:
    the first side of the scenario deploys and acts first; in Epic the sides take turns to go first. A phase in
    which a side can do nothing is skipped. Nothing blocks a move or a shot, and cover betters a save against fire
    by 1. Infantry and Troops board a transport within 2 inches, or leave it, in place of a move, and bail out where
    it is destroyed.

    Scenario: Cover betters a save
      Given a game of fog-of-war
      And the battle is in turn 1, red's shooting
      And cover over (4, -1) (6, 1)
      And red has "Guards" at (-5, 0)
      And blue has "Mob" at (5, 0) with save 5
      And the table's dice and answers are "6", "4"
      When the move "fire guards at mob" is played
      Then the piece "Mob" is table

    Scenario: Passengers bail out
      Given a game of assault
      And red has "Truck" at (3, 4) with type vehicle, seats 1
      And red has "Scout" with aboard Truck
      When the move "destroyed red truck" is played
      Then the piece "Scout" is table
      And the piece "Scout" is at (3, 4)

    Scenario: Boarding needs 2 inches
      Given a game of assault
      And red has "Truck" at (0, 0) with type vehicle, seats 1
      And red has "Near" at (3, 0)
      And red has "Far" at (0, 3.1)
      Then the move "embark near in truck" is legal
      And the move "embark far in truck" is refused because of TAB-9
