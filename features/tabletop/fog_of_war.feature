Feature: Fog of War

  @FOG-1 @printed
  Rule: FOG-1 Spearhead
    The armies deploy in Spearhead, and the initiative cannot be seized.
    Ruling: On 72 by 48 inches the zones are opposite quarters, less the 12 inches around the centre.

    Scenario: Exactly 12 inches from the centre
      Given a game of fog-of-war
      And red has "Guards" at (-12, 0)
      Then the battle's set-up is refused under FOG-1

    Scenario: Just beyond
      Given a game of fog-of-war
      And red has "Guards" at (-12.1, 0)
      Then the battle's set-up is legal

    Scenario: No seizing
      Given a game of fog-of-war
      Then the move "seize" is refused because of FOG-1

  @FOG-2 @printed
  Rule: FOG-2 Three objectives
    One is at the centre and the other two are in the neutral quarters.
    Ruling: One goes in each.
    Base: They are at least 12 inches from each other and from the edges.

    Scenario: At the limits
      Given a game of fog-of-war
      And the marker "West" at (-24, 12)
      And the marker "East" at (7.2, -9.6)
      Then the battle's set-up is legal

    Scenario: Too near the centre
      Given a game of fog-of-war
      And the marker "East" at (7.2, -9.5)
      Then the battle's set-up is refused under FOG-2

    Scenario: Two in one quarter
      Given a game of fog-of-war
      And the marker "West" at (-24, 12)
      And the marker "East" at (-10, 10)
      Then the battle's set-up is refused under FOG-2

  @FOG-3 @printed
  Rule: FOG-3 Where the fog lies
    Fog covers both neutral quarters at the start, but nothing within 12 inches of the centre.

    Scenario: Inside and outside the circle
      Given a game of fog-of-war
      Then the line from (-8, 8) to (8, -8) is clear
      And the line from (-9, 9) to (0, 0) meets fog

  @FOG-4 @printed
  Rule: FOG-4 The fog lifts
    At the start of turns 2, 3 and 4 each fogged quarter rolls, and clears on 4+. At the start of turn 5 what is
    left clears.

    Scenario: Each quarter rolls for itself
      Given a game of fog-of-war
      And the table's dice and answers are "4", "3"
      When the battle's new turn step begins
      Then the line from (-20, 20) to (0, 0) is clear
      And the line from (20, -20) to (0, 0) meets fog

    Scenario: No roll on turn 5
      Given a game of fog-of-war at a real table
      And the battle is in turn 4
      When the battle's new turn step begins
      Then the line from (20, -20) to (0, 0) is clear

  @FOG-5 @printed
  Rule: FOG-5 Night Fight
    A shot into, out of or through fog is a Night Fight shot.
    Ruling: The unit sees 2D6 x 3 inches, and loses its shot at a target beyond that.

    Scenario: Seen at exactly the distance
      Given a game of fog-of-war
      And the battle is in turn 1, red's shooting
      And red has "Guards" at (-20, -3)
      And blue has "Mob" at (-20, 10)
      And the table's dice and answers are "2 2", "6"
      When the move "fire guards at mob" is played
      Then the piece "Mob" is destroyed

    Scenario: The shot is lost
      Given a game of fog-of-war
      And the battle is in turn 1, red's shooting
      And red has "Guards" at (-20, -3)
      And blue has "Mob" at (-20, 10.1)
      And the table's dice and answers are "2 2"
      When the move "fire guards at mob" is played
      Then the referee says "the shot is lost"
      And the move "fire guards at mob" is refused because of TAB-7

    Scenario: At a real table
      Given a game of fog-of-war at a real table
      And the table's dice and answers are "3 4"
      When the move "spot 21" is played
      Then the referee says "it is seen"

  @FOG-6 @printed
  Rule: FOG-6 Most of the models
    Fog protects a unit only when most of its models are in it or obscured by it.
    Ruling: Most is more than half. A model is obscured when the line to its centre from the nearest firer's centre
    meets fog. The quarter lines and the rim of the circle are clear.

    Scenario: Exactly half is not most
      Given a game of fog-of-war
      And the battle is in turn 1, red's shooting
      And red has "Guards" at (-20, -9)
      And blue has "Mob" at (-20, 1) (-21, 1) (-20, 0) (-21, -1)
      And the table's dice and answers are "6"
      When the move "fire guards at mob" is played
      Then the unit "Mob" has 3 models

    Scenario: Three of five, at a real table
      Given a game of fog-of-war at a real table
      And the table's dice and answers are "5", "3", "20", "1 1"
      When the move "spot" is played
      Then the referee says "the shot is lost"

    Scenario: Sight lines
      Given a game of fog-of-war
      Then the line from (-20, -4) to (20, 4) is clear
      And the line from (-30, -2) to (2, 20) meets fog
      And the line from (-14, -2) to (2, 14) is clear
      And the line from (-15, -2) to (2, 15) meets fog
      And the line from (-30, 0) to (30, 0) is clear

  @FOG-7 @printed
  Rule: FOG-7 Six turns, and the line of retreat
    The game ends after turn 6. A fleeing unit makes for its own long edge.
    Ruling: On a virtual table it moves its speed in each Movement phase until it is reported rallied, and is
    destroyed if it leaves the table.

    Scenario: It flees toward its own edge
      Given a game of fog-of-war
      And red has "Guards" at (-9, -9)
      And blue has "Mob" at (9, 9)
      And blue has "Rest" at (20, 9)
      When the move "fleeing blue mob" is played
      And the battle's movement step begins
      Then the piece "Mob" is at (9, 15)
      And the move "move mob to 9 14" is refused because of FOG-7

    Scenario: The sixth turn is the last
      Given a game of fog-of-war
      And the battle is in turn 6
      When the battle's turn ends
      Then the battle is drawn: tie

  @FOG-8 @base
  Rule: FOG-8 Holding an objective
    At the end a side holds an objective with Troops within 3 inches, if no enemy unit of any kind is within 3
    inches.
    Ruling: Vehicles never hold, and a fleeing unit neither holds nor contests.

    Scenario: A vehicle contests at exactly 3 inches
      Given a game of fog-of-war
      And the marker "Centre" at (0, 0)
      And red has "Guards" at (0, 0) with type troops
      And blue has "Tank" at (3.5, 0) with type vehicle
      Then nobody holds "Centre"

    Scenario: A vehicle alone holds nothing
      Given a game of fog-of-war
      And the marker "Centre" at (0, 0)
      And blue has "Tank" at (0, 0) with type vehicle
      Then nobody holds "Centre"

    Scenario: A fleeing unit does not contest
      Given a game of fog-of-war
      And the marker "Centre" at (0, 0)
      And red has "Guards" at (3.5, 0) with type troops
      And blue has "Mob" at (0, 0) with type troops
      When the move "fleeing blue mob" is played
      Then red holds "Centre"

  @FOG-9 @printed
  Rule: FOG-9 Degrees of victory
    Holding all three objectives is a Massacre, two more than the enemy a Major Victory, and one more a Minor
    Victory. With equal objectives, more Kill Points is a Minor Victory; otherwise it is a Tie.
    Ruling: Each enemy unit destroyed is one Kill Point.

    Scenario: Two against one
      Given a game of fog-of-war at a real table
      And the battle is in turn 6
      And the marker "Centre"
      And the marker "West"
      And the marker "East"
      And the table's dice and answers are "red", "yes", "red", "yes", "blue", "yes"
      When the battle's turn ends
      Then the battle is won by red: minor victory

    Scenario: Kill Points settle equal objectives
      Given a game of fog-of-war
      And the battle is in turn 6
      And red has "Guards" at (-9, -9)
      And red has "Rangers" at (-9, -19)
      And blue has "Mob" at (9, 9)
      When the move "destroyed red rangers" is played
      And the battle's turn ends
      Then the battle is won by blue: minor victory
      And blue has 1 Kill Point

  @FOG-10 @printed
  Rule: FOG-10 Bonus points
    A side earns a battle point for each of these: it holds the centre; it has more scoring units in the enemy's
    zone than the enemy has in its own; it killed the enemy's costliest unit; its own costliest unit survived. A tie
    for costliest is settled by naming one at the start.

    Scenario: All four
      Given a game of fog-of-war
      And the battle is in turn 6
      And the marker "Centre" at (0, 0)
      And red has "Guards" at (0, 0) with type troops
      And red has "Raiders" at (20, 20) with type troops
      And blue has "Tank" at (9, 9)
      And blue has "Mob" at (30, 9)
      And the side red has costliest Guards
      And the side blue has costliest Tank
      When the move "destroyed blue tank" is played
      And the battle's turn ends
      Then red has 4 bonus points
      And blue has 0 bonus points
      And the score is 17 to 7

    Scenario: A tie is declared
      Given a game of fog-of-war
      And red has "Guards" with cost 90
      And red has "Rangers" with cost 90
      And red has "Cooks" with cost 89
      And blue has "Mob"
      And the battle starts from its set-up
      Then the move "choose rangers" is legal
      And the move "choose cooks" is refused because of FOG-10
      And the move "next" is refused because of FOG-10

  @FOG-11 @printed
  Rule: FOG-11 Tabling
    Wiping out the enemy is a Major Victory, and the winner may play on for a Massacre or for bonus points.
    Ruling: An army with a unit in reserve is not wiped out. If both are, the usual count decides.

    Scenario: Stopping at once
      Given a game of fog-of-war
      And red has "Guards" at (-9, -9)
      And blue has "Mob" at (9, 9)
      When the players type "destroyed blue mob", "stop"
      Then the battle is won by red: major victory

    Scenario: Playing on to a Massacre
      Given a game of fog-of-war at a real table
      And the marker "Centre"
      And the marker "West"
      And the marker "East"
      And red has "Guards"
      And blue has "Mob"
      And the table's dice and answers are "red", "yes", "red", "yes", "red", "yes", "0"
      When the move "destroyed blue mob" is played
      Then the battle goes on
      When the move "stop" is played
      Then the battle is won by red: massacre

    Scenario: Reserves keep an army in the game
      Given a game of fog-of-war
      And red has "Guards" at (-9, -9)
      And blue has "Mob" at (9, 9)
      And blue has "Late" with arrives reserve
      When the move "destroyed blue mob" is played
      Then the move "stop" is refused because of FOG-11

  @FOG-12 @printed
  Rule: FOG-12 Reserves and special deployment
    Reserves, infiltrators, outflanking, deep strikes and scouts may all be used.
    Base: A reserve arrives on 4+ in turn 2, 3+ in turn 3, 2+ in turn 4 and surely after that. Infiltrators set up
    more than 18 inches from the enemy, or more than 12 if unseen. A scout's move stays more than 12 away.
    Ruling: An outflanker comes from the left on 1-2, the right on 3-4 and either on 5-6. A deep strike scatters 2D6
    inches on 1-4. If it is then off the table or within 1 inch of an enemy, it is destroyed on 1-2, placed by the
    opponent on 3-4 and back in reserve on 5-6. On a virtual table, unseen means behind cover, and arriving is the
    unit's move.

    Scenario: A reserve comes on from its own edge
      Given a game of fog-of-war
      And the battle is in turn 2
      And blue has "Late" with arrives reserve
      And the table's dice and answers are "4"
      When the battle's reserves step begins
      Then the move "deploy late 0 18" is legal
      And the move "deploy late 0 17.9" is refused because of FOG-12

    Scenario: An outflanker on its left
      Given a game of fog-of-war
      And the battle is in turn 3
      And blue has "Riders" with arrives outflank
      And the table's dice and answers are "3", "2"
      When the battle's reserves step begins
      Then the move "deploy riders 33 0" is legal
      And the move "deploy riders -33 0" is refused because of FOG-12

    Scenario: A deep strike scatters
      Given a game of fog-of-war
      And the battle is in turn 5
      And blue has "Divers" with arrives deep strike
      And the table's dice and answers are "4", "2 3", "3"
      When the battle's reserves step begins
      And the move "deploy divers 0 0" is played
      Then the piece "Divers" is at (5, 0)

    Scenario: A mishap off the table
      Given a game of fog-of-war
      And the battle is in turn 5
      And blue has "Divers" with arrives deep strike
      And blue has "Mob" at (9, 9)
      And the table's dice and answers are "1", "6 6", "12", "2"
      When the battle's reserves step begins
      And the move "deploy divers 0 20" is played
      Then the piece "Divers" is destroyed

    Scenario: The opponent places it
      Given a game of fog-of-war
      And the battle is in turn 5
      And blue has "Divers" with arrives deep strike
      And red has "Guards" at (2, 0)
      And the table's dice and answers are "5", "3"
      When the battle's reserves step begins
      And the move "deploy divers 0 0" is played
      Then the move "deploy divers 0 0" is refused because of FOG-12
      When the move "deploy divers -30 20" is played
      Then the piece "Divers" is at (-30, 20)

    Scenario: Infiltrators, seen and unseen
      Given a game of fog-of-war
      And the battle is in turn 0, red's infiltration
      And cover over (18, 9) (22, 11)
      And red has "Spies" at (-20, -20) with arrives infiltrate
      And blue has "Mob" at (20, 15)
      Then the move "deploy spies 1 15" is refused because of FOG-12
      And the move "deploy spies 0.9 15" is legal
      And the move "deploy spies 20 1.9" is legal
      And the move "deploy spies 20 2" is refused because of FOG-12

    Scenario: A scout keeps its distance
      Given a game of fog-of-war
      And the battle is in turn 0, red's scouts
      And red has "Rangers" at (0, -5) with scout true
      And blue has "Mob" at (0, 13)
      Then the move "move rangers to 0 0" is refused because of FOG-12
      And the move "move rangers to 0 -0.1" is legal

  @FOG-13 @ruling
  Rule: FOG-13 Battle points
    The source gives no points for the result itself, so they are an option: 20-0, 17-3, 13-7 and 10-10 unless
    changed. A side's score is these points and its bonuses together.
    Option: battle_points

    Scenario: The usual points
      Given a game of fog-of-war
      And the battle is in turn 6
      When the battle's turn ends
      Then the score is 10 to 10

    Scenario: A tournament's own
      Given a game of fog-of-war
      And the option battle_points is 9-0, 7-1, 5-2, 3-3
      And the battle is in turn 6
      When the battle's turn ends
      Then the score is 3 to 3

  @FOG-14 @ruling
  Rule: FOG-14 A game that is not played out
    Conceding gives the enemy all that it could have played on for: the points of a Massacre, and all four bonuses.
    A declared winner has a Minor Victory and a declared draw is a Tie, with no bonuses for either side.

    Scenario: A concession
      Given a game of fog-of-war at a real table
      When the move "concede red" is played
      Then the battle is won by blue: concession
      And the score is 0 to 24
      And blue has 4 bonus points

    Scenario Outline: A declared result
      Given a game of fog-of-war
      When the move "declare <result>" is played
      Then the score is <score>

      Examples:
        | result | score    |
        | red    | 13 to 7  |
        | draw   | 10 to 10 |
