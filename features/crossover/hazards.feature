Feature: Booby traps and fog on the route
  When the Mission or the Objective names one of these rules, it covers every space between them. When a Location
  names it, it covers that Location.

  Background:
    Given a mission with 8 turns and the Objective in space 4
    And these Soldiers:
      | name |
      | Ada  |
      | Bo   |
    And Ada carries:
      | name  | range |
      | rifle | 0-2   |

  @RTE-10 @ruling
  Rule: RTE-10 Whoever enters first must defuse
    The first Soldier to enter a trapped Location can neither attack nor move until they spend an Action to defuse
    it. Its number, 1 to 6, is then turned over; none comes up twice until all six have. A D6 must reach the number,
    and a 1 needs no roll. On a failure, or with no attempt by the end of the next Soldier turn, it explodes: on a D6
    of 2+ each, every Soldier there takes 2 Wounds and every Hostile card a Kill, for no XP. The trap is then gone.
    Keywords: crossover, booby trap, mine, bomb, defuse, blast

    Background:
      Given the Mission has:
        | rules       |
        | booby-traps |
      And these Hostiles are in play:
        | name   | space |
        | Guards | 2     |

    Scenario: Defusing comes before attacking
      Given the answer to "Number of the trap" will be 4
      When Ada moves to space 2
      Then Ada cannot attack Guards with rifle because of RTE-10
      When Ada does the deed defuse and rolls 4
      Then Ada has 0 Actions left
      And Ada has 5 Health
      When the Soldier turn ends
      Then Ada can attack Guards with rifle

    Scenario: The second Soldier in is free, and cannot defuse
      When Ada moves to space 2
      And Bo moves to space 2
      Then Bo cannot do the deed defuse because of RTE-10
      And Bo can attack Guards unarmed

    Scenario: A roll one short sets it off, on both sides
      Given the answer to "Number of the trap" will be 4
      When Ada moves to space 2
      And Bo moves to space 2
      And the game will roll 2
      And the game will roll 1
      And the game will roll 6
      And Ada does the deed defuse and rolls 3
      Then Ada has 3 Health
      And Bo has 5 Health
      And Guards is not in play
      And Ada has 0 XP

    Scenario: Number 1 needs no roll
      Given the answer to "Number of the trap" will be 1
      When Ada moves to space 2
      And Ada does the deed defuse
      Then the log says "is safe"

    Scenario: A trap that is left alone explodes a turn later
      When Ada moves to space 2
      And the Soldier turn ends
      Then Ada cannot move to space 1 because of RTE-10
      When the game will roll 2
      And the game will roll 1
      And the Soldier turn ends
      Then Ada has 3 Health
      And Ada can move to space 1

  @RTE-11 @ruling
  Rule: RTE-11 Fog calls for a spotting roll
    Before an attack at range 1 or more into, out of or through a fogged space, the attacker of either side rolls 2D6.
    Three times the roll must reach 18 for each space of range, or the attack is lost with its Action, but no ammo.
    As turns 2, 3 and 4 begin, each fogged space clears on its own 4+. On turn 5 all fog is gone.
    Keywords: crossover, fog, night fight, spotting

    Background:
      Given space 2 has:
        | keywords |
        | fog      |
      And these Hostiles are in play:
        | name   | space |
        | Guards | 2     |
        | Snipe  | 3     |

    Scenario: A 6 sees one space into the fog
      Given the game will roll 3, 3
      When Ada attacks Guards with rifle and rolls 9 with cover die 6
      Then Guards is not in play

    Scenario: An 11 does not see two spaces through it
      Given the game will roll 5, 6
      When Ada attacks Snipe with rifle
      Then the log says "the attack is lost"
      And Ada has 1 Action left

    Scenario: No roll is needed at range 0
      When Ada moves to space 2
      And Ada attacks Guards with rifle and rolls 9 with cover die 6
      Then Guards is not in play

    Scenario: Hostiles must spot too
      Given these Hostiles are in play:
        | name   | space | wounds on |
        | Gunner | 2     | 1         |
      And the game will roll 2, 3
      And the game will roll 3
      When the Soldier turn ends
      Then the log says "Gunner sees nothing"
      And Ada has 5 Health

    Scenario: It lifts on a 4
      Given the game will roll 4
      When the Soldier turn ends
      Then space 2 does not say "fog"

    Scenario: It lifts by itself on turn 5
      Given the game will roll 3
      And the game will roll 3
      And the game will roll 3
      When the Soldier turn ends 3 times
      Then space 2 says "fog"
      When the Soldier turn ends
      Then space 2 does not say "fog"
