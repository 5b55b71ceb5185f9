Feature: Booby-trapped objectives

  @BTR-1 @printed
  Rule: BTR-1 Six hidden numbers
    The six objectives hide the numbers 1 to 6, one apiece. They are best kept out of the deployment zones, and one
    inside earns a warning.

    Scenario: In a zone
      Given a game of booby-trap
      And the marker "A" at (0, -12)
      Then the battle's set-up is warned under BTR-1

    Scenario: Outside the zones
      Given a game of booby-trap
      And the marker "A" at (0, -11.9)
      Then the battle's set-up is legal

  @BTR-2 @printed
  Rule: BTR-2 The detector
    A unit that comes within 2 inches starts the countdown, unless it is a vehicle or a walker.
    Ruling: Any point of its move counts, and the move ends there.

    Scenario: Passing by stops the move
      Given a game of booby-trap
      And the marker "A" at (3, 2.5)
      And red has "Guards" at (0, 0)
      When the move "move guards to 6 0" is played
      Then the piece "A" is ticking
      And the piece "Guards" is at (3, 0)

    Scenario: Just outside 2 inches
      Given a game of booby-trap
      And the marker "A" at (3, 2.51)
      And red has "Guards" at (0, 0)
      When the move "move guards to 6 0" is played
      Then the piece "A" is armed

    Scenario: A walker does not start it
      Given a game of booby-trap
      And the marker "A" at (3, 0)
      And red has "Strider" at (0, 0) with type walker
      When the move "move strider to 3 0" is played
      Then the piece "A" is armed

  @BTR-3 @printed
  Rule: BTR-3 Arriving beside one
    A unit that begins the game, deep strikes or disembarks near an objective starts its countdown at once.
    Ruling: Near means within the same 2 inches.

    Scenario: Disembarking
      Given a game of booby-trap
      And the marker "A" at (2.5, 0)
      And red has "Truck" at (0, 0) with type vehicle, seats 1
      And red has "Guards" with aboard Truck
      When the move "disembark guards" is played
      Then the piece "A" is ticking
      And BTR-3 is cited

    Scenario: Starting the game
      Given a game of booby-trap
      And the marker "A" at (0, -10)
      And red has "Guards" at (0, -12.5)
      And red has "Rest" at (30, -20)
      And blue has "Mob" at (0, 20)
      And the battle starts from its set-up
      Then the piece "A" is ticking

  @BTR-4 @printed
  Rule: BTR-4 Defusing instead of shooting
    In its Shooting phase that unit, Troops or not, must try to defuse and may not fire. One model goes into
    contact, and the rest may move 2 inches to stay together.

    Scenario: It cannot fire
      Given a game of booby-trap
      And the marker "A" at (4, 0)
      And red has "Guards" at (0, 0)
      And red has "Others" at (0, 9)
      And blue has "Mob" at (9, 9)
      And the table's dice and answers are "1"
      When the players type "move guards to A", "next"
      Then the move "fire guards at mob" is refused because of BTR-4
      And the piece "Guards" is at (3.5, 0)

  @BTR-5 @printed
  Rule: BTR-5 The defusing roll
    The number is turned over, and a D6 must equal or beat it. A 1 is always defused.
    Ruling: No die is rolled for it.

    Scenario: The die reaches the number
      Given a game of booby-trap at a real table
      And the marker "A"
      And the table's dice and answers are "4", "4"
      When the players type "trigger red A", "next"
      Then the piece "A" is defused

    Scenario: The die falls short
      Given a game of booby-trap at a real table
      And the marker "A"
      And the table's dice and answers are "4", "3"
      When the players type "trigger red A", "next"
      Then the piece "A" is removed

    Scenario: Number 1
      Given a game of booby-trap at a real table
      And the marker "A"
      And the table's dice and answers are "1"
      When the players type "trigger red A", "next"
      Then the piece "A" is defused

  @BTR-6 @printed
  Rule: BTR-6 Holding a defused objective
    Once defused it is an ordinary objective, which only Troops can hold.
    Ruling: One that was never defused counts for nobody.

    Scenario: Only defused, and only by Troops
      Given a game of booby-trap
      And the battle is in turn 7
      And the marker "A" at (-20, 0) with status defused
      And the marker "B" at (0, 0)
      And the marker "C" at (20, 0) with status defused
      And red has "Guards" at (-20, 0) with type troops
      And blue has "Mob" at (0, 0) with type troops
      And blue has "Elite" at (20, 0)
      When the battle's turn ends
      Then the score is 1 to 0

  @BTR-7 @printed
  Rule: BTR-7 The blast
    A failed attempt sets off a large blast of Strength 7 and AP 2, and the objective is removed.
    Ruling: The blast is 5 inches across, centred on the marker, and hits both sides. On a virtual table cover saves
    on 4+.
    Base: It wounds Toughness 1-5 on 2+, 6 on 3+, 7 on 4+, 8 on 5+ and 9-10 on 6. Armour gives no save; an
    invulnerable or cover save does.
    Ruling: Vehicles and walkers under it are hit too: at a real table against their armour, and on a virtual one by
    their Toughness.

    Scenario: The referee speaks of vehicles
      Given a game of booby-trap at a real table
      And the marker "A"
      And the table's dice and answers are "6", "1"
      When the players type "trigger red A", "next"
      Then the referee says "Vehicles and walkers under it are hit too"

    Scenario: Both sides, to the rim, through armour
      Given a game of booby-trap
      And the marker "A" at (4, 0)
      And red has "Guards" at (0, 0) with save 2
      And blue has "Near" at (7, 0) with toughness 7, invulnerable 5
      And blue has "Far" at (4, 3.1)
      And the table's dice and answers are "6", "5", "2", "4", "5"
      When the players type "move guards to A", "next"
      Then the piece "Guards" is destroyed
      And the piece "Near" is table
      And the referee says "Near saves (5+): 5"
      And the piece "A" is removed

  @BTR-8 @printed
  Rule: BTR-8 Out of time
    An objective that is not defused in time explodes.
    Ruling: Time runs out with that side's next Shooting phase, and a unit tries only one objective in a phase.

    Scenario: Two countdowns, one attempt
      Given a game of booby-trap at a real table
      And the marker "A"
      And the marker "B"
      And the table's dice and answers are "1"
      When the players type "trigger red A B", "next"
      Then the move "next" is refused because of BTR-4
      When the move "defuse B" is played
      Then the piece "B" is defused
      And the piece "A" is removed

    Scenario: A named unit falls before it can try
      Given a game of booby-trap at a real table
      And the marker "A"
      When the players type "trigger red sappers at A", "destroyed red sappers", "next"
      Then the referee says "Time runs out at A"

    Scenario: The enemy's Shooting phase does not count
      Given a game of booby-trap at a real table
      And the marker "A"
      When the players type "trigger blue A", "next"
      Then the piece "A" is ticking

  @BTR-9 @printed
  Rule: BTR-9 Helpers
    As a variant, the unit may bring several models into contact in its Movement phase and roll a die for each.
    Ruling: One success is enough. At a real table the players may agree on it until the first attempt to defuse.
    Option: helpers_roll

    Scenario: Agreed at a real table
      Given a game of booby-trap at a real table
      And the marker "A"
      And the table's dice and answers are "3", "6", "1 6 2"
      When the players type "variant", "trigger red A", "next"
      Then the piece "A" is defused

    Scenario: Too late to agree
      Given a game of booby-trap at a real table
      And the marker "A" with status defused
      Then the move "variant" is refused because of BTR-9

    Scenario: Three dice, one success
      Given a game of booby-trap
      And the option helpers_roll is true
      And the marker "A" at (5, 0)
      And red has "Guards" at (0, 0) with models 4
      And the table's dice and answers are "6", "1 6 2"
      When the players type "move guards to A", "gather A 3", "next"
      Then the piece "A" is defused

    Scenario: Not without the option
      Given a game of booby-trap
      And the marker "A" at (5, 0)
      And red has "Guards" at (0, 0) with models 4
      When the move "move guards to A" is played
      Then the move "gather A 3" is refused because of BTR-9

  @BTR-10 @ruling
  Rule: BTR-10 Length and victory
    The table is 72 by 48 inches. Play goes on after turn 5 on 3+ and after turn 6 on 4+, and stops after turn 7.
    The side that holds more objectives wins, and equal numbers draw.

    Scenario: A 3 plays on after turn 5
      Given a game of booby-trap
      And the battle is in turn 5
      And the table's dice and answers are "3"
      When the battle's turn ends
      Then the battle goes on

    Scenario: A 3 ends it after turn 6
      Given a game of booby-trap
      And the battle is in turn 6
      And the table's dice and answers are "3"
      When the battle's turn ends
      Then the battle is drawn

    Scenario: Turn 7 is the last
      Given a game of booby-trap at a real table
      And the battle is in turn 7
      And the marker "A" with status defused
      And the table's dice and answers are "blue", "yes"
      When the battle's turn ends
      Then the battle is won by blue: last turn
