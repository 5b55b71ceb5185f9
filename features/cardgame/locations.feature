@cardgame
Feature: Locations and movement

  Background:
    Given a mission with 5 turns and the Objective in space 5
    And these Soldiers:
      | name |
      | Ada  |

  @LOC-1 @ruling
  Rule: LOC-1 Placing a Location
    A Player Soldier lays a Location from their hand in the first empty space ahead, and pays the Actions or XP
    that it prints. Someone, not necessarily that Soldier, has to be standing beside the space. The team places
    one Location in a turn.
    Option: locations_per_turn
    Keywords: place, play location, lay, explore, one per turn

    Background:
      Given spaces 2-4 are empty
      And Ada holds:
        | name   | type     | pay                 |
        | Ford   | Location |                     |
        | Barn   | Location |                     |
        | Tunnel | Location | actions = 1, xp = 1 |

    Scenario: One Location a turn, in the next empty space
      When Ada places Ford
      Then space 2 holds Ford
      And Ada has 2 Actions left
      When Ada moves to space 2
      Then Ada cannot place Barn because of LOC-1
      When the Soldier turn ends
      And Ada places Barn
      Then space 3 holds Barn

    Scenario: The option allows more, but somebody must stand next to the space
      Given the option locations_per_turn is 2
      And these Soldiers:
        | name |
        | Bo   |
      When Ada places Ford
      Then Ada cannot place Barn because of LOC-1
      When Bo moves to space 2
      Then Ada can place Barn

    Scenario: The printed price is paid
      Given these Soldiers:
        | name | xp |
        | Ada  | 1  |
      When Ada places Tunnel
      Then Ada has 1 Action left
      And Ada has 0 XP

    Scenario: A Location that cannot be paid for stays in hand
      Then Ada cannot place Tunnel because of CRD-3

  @LOC-2 @base
  Rule: LOC-2 A new Location's Hostiles
    Once a Location is placed, Hostile cards are drawn until their values add up to its Hostile value or more. All
    of them stay, including the one that goes over and any of value 0. None are drawn for a value of 0 or less.
    Keywords: hostile value, draw hostiles, spawn, overshoot

    Scenario Outline: Drawing up to the Hostile value
      Given space 2 is empty
      And Ada holds:
        | name | type     | hostile value |
        | Ford | Location | <value>       |
      And the Hostile deck starts with:
        | name    | value |
        | Dog     | 0     |
        | Guards  | 2     |
        | Gunners | 3     |
        | Cooks   | 1     |
      When Ada places Ford
      Then space 2 has <drawn> Hostiles

      Examples:
        | value | drawn |
        | -1    | 0     |
        | 0     | 0     |
        | 2     | 2     |
        | 3     | 3     |

  @LOC-3 @ruling
  Rule: LOC-3 The Resource row
    Locations and Objectives list a Hostile value for each band of Resources. The band to use is the one that
    contains what the Soldiers still in play cost, with their purchases. With resource_basis set to budget, it is
    the Mission's Resources less that same cost for each Soldier who is out of play.
    Option: resource_basis
    Keywords: resource row, band, hostile value, casualties, budget, spent

    Background:
      Given space 2 is empty
      And the Mission has:
        | resources |
        | 55        |
      And these Soldiers:
        | name | cost |
        | Ada  | 29   |
        | Bo   | 0    |
      And Bo carries:
        | name  | cost |
        | rifle | 6    |
      And Ada holds:
        | name | type     | hostile value |
        | Ford | Location | 1, 2, 3       |
      And the Hostile deck starts with:
        | name   | copies |
        | Guards | 4      |

    Scenario Outline: The whole team
      Given the option resource_basis is <basis>
      When Ada places Ford
      Then space 2 has <drawn> Hostiles

      Examples:
        | basis  | drawn |
        | spent  | 2     |
        | budget | 3     |

    Scenario Outline: After a Soldier has left, with their gear
      Given the option resource_basis is <basis>
      When Bo is Removed
      And Ada places Ford
      Then space 2 has <drawn> Hostiles

      Examples:
        | basis  | drawn |
        | spent  | 1     |
        | budget | 2     |

  @LOC-4 @ruling
  Rule: LOC-4 Moving
    A Move is one step, forward or back, onto a card that has been placed. Each Soldier can buy one Move a turn with
    an Action, and make any that cards grant as well.
    Option: moves_per_turn
    Keywords: move, walk, twice, backward, retreat, adjacent

    Scenario: One bought Move a turn, one space either way
      Then Ada cannot move to space 3 because of LOC-4
      When Ada moves to space 2
      Then Ada cannot move to space 3 because of LOC-4
      When the Soldier turn ends
      Then Ada can move to space 1

    Scenario: The option allows more
      Given the option moves_per_turn is 2
      When Ada moves to space 2
      Then Ada can move to space 3

    Scenario: A granted Move comes on top, before or after
      Given Ada holds:
        | name | effects                           | copies |
        | Dash | { do = "grant", action = "move" } | 2      |
      When Ada plays Dash
      And Ada moves to space 2
      And Ada moves to space 3
      And Ada plays Dash
      And Ada moves to space 4
      Then Ada has 1 Action left

    Scenario: Not into an empty space
      Given space 2 is empty
      Then Ada cannot move to space 2 because of LOC-4

  @LOC-5 @base
  Rule: LOC-5 Entrance costs
    Entering a Location takes as many discards as its Entrance cost exceeds the Soldier's Movement. Player
    Soldiers pay their own way; for other Soldiers, any of them may chip in. Without the cards, there is no Move.
    Keywords: entrance cost, discard, movement, pay, enter

    Background:
      Given space 2 has:
        | entrance |
        | 3        |
      And these Soldiers:
        | name | kind   | movement |
        | Ada  | Player | 1        |
        | Bo   | Player | 4        |
        | Kit  | Squad  | 0        |

    Scenario: The mover chooses what to discard
      Given Ada holds:
        | name |
        | Aim  |
        | Duck |
        | Run  |
      When Ada moves to space 2
      And Ada discards Run
      And Ada discards Aim
      Then Ada is in space 2
      And Ada holds Duck

    Scenario: Enough Movement enters free
      When Bo moves to space 2
      Then Bo is in space 2

    Scenario: Nobody pays for a Player Soldier, and anybody for the others
      Given Ada holds 1 card
      And Bo holds 2 cards
      Then Ada cannot move to space 2 because of LOC-5
      When Kit moves to space 2
      Then Kit is in space 2
      And Ada holds nothing
      And Bo holds nothing

  @LOC-6 @base
  Rule: LOC-6 Entrance penalties
    A Hostile with an Entrance penalty makes its Location that much dearer to enter.
    Ruling: A penalty with several numbers, such as +3/+1, has one for each column of the attack table, and the last
    serves for any columns left over. A card without an active reticle has no penalty.
    Keywords: entrance penalty, machine gun, harder to enter

    Scenario Outline: The penalty follows the active reticles
      Given space 2 has:
        | entrance |
        | 1        |
      And these cards:
        """
        [hostile.nest]
        name = "Nest"
        value = 3
        reticles = 3
        entrance = [3, 1]
        attack = [{ reticles = 3, bands = [] }, { reticles = 2, bands = [] }, { reticles = 1, bands = [] }]
        """
      And these Hostiles are in play:
        | card | space | suppressed   |
        | Nest | 2     | <suppressed> |
      Then space 2 has Entrance cost <cost>
      And space 3 has Entrance cost 0

      Examples:
        | suppressed | cost |
        | 0          | 4    |
        | 1          | 2    |
        | 2          | 2    |
        | 3          | 1    |

  @LOC-7 @ruling
  Rule: LOC-7 Obstructed, Elevated and Isolated
    Fire can enter or leave an Obstructed Location but not cross it, except from an Elevated Location or as
    Indirect Fire. Fire neither enters nor leaves an Isolated Location. Hostiles are bound just as Soldiers are.
    Keywords: obstructed, elevated, isolated, indirect fire, line of sight, blocked

    Background:
      Given Ada carries:
        | name   | range | keywords      |
        | rifle  | 0-3   |               |
        | mortar | 0-3   | Indirect Fire |
      And these Hostiles are in play:
        | name   | space |
        | Guards | 2     |
        | Cooks  | 3     |

    Scenario: Into and out of an Obstructed Location, but not through
      Given space 2 has:
        | keywords   |
        | Obstructed |
      Then Ada can attack Guards with rifle
      And Ada cannot attack Cooks with rifle because of LOC-7
      But Ada can attack Cooks with mortar
      When Ada moves to space 2
      Then Ada can attack Cooks with rifle

    Scenario: Height helps the one who has it, and not the other side
      Given space 1 has:
        | keywords |
        | Elevated |
      And space 2 has:
        | keywords   |
        | Obstructed |
      And these Hostiles are in play:
        | name   | space | wounds on |
        | Sniper | 3     | 1         |
      Then Ada can attack Cooks with rifle
      When play reaches the close range step
      Then Ada has 5 Health

    Scenario: An Isolated Location is fought in only from inside
      Given space 2 has:
        | keywords |
        | Isolated |
      And these Hostiles are in play:
        | name   | space | wounds on | keywords |
        | Sniper | 3     | 1         | Immobile |
      Then Ada cannot attack Guards with mortar because of LOC-7
      But Ada can attack Cooks with rifle
      When Ada moves to space 2
      Then Ada can attack Guards with rifle
      And Ada cannot attack Cooks with rifle because of LOC-7
      When the Soldier turn ends
      Then Ada has 5 Health

  @LOC-8 @base
  Rule: LOC-8 Collateral Damage
    Soldiers may not use Explosion, Spray or Auto attacks on anything in a Location with Collateral Damage.
    Keywords: collateral damage, civilians, grenade, auto, spray, explosion

    Background:
      Given space 1 has:
        | keywords          |
        | Collateral Damage |
      And Ada carries:
        | name | modes                                         |
        | gun  | burst = 2, auto = 3, spray = 3, explosion = 4 |
      And these Hostiles are in play:
        | name   | space |
        | Guards | 1     |
        | Cooks  | 2     |

    Scenario: Three modes are forbidden against it
      Then Ada cannot attack Guards with gun in Explosion mode because of LOC-8
      And Ada cannot attack Guards with gun in Spray mode because of LOC-8
      And Ada cannot attack Guards with gun in Auto mode because of LOC-8
      But Ada can attack Guards with gun in Burst mode

    Scenario: Firing out of it is free
      Then Ada can attack Cooks with gun in Auto mode

  @LOC-9 @base
  Rule: LOC-9 The text of Locations and Missions
    These cards can move the timer, and alter Cover, Entrance costs or Hostile values, for their own space, the
    next one or all of them.
    Ruling: Moving the timer forward loses a turn, and backward gains one. A game cannot gain more turns in all than
    the Mission's Time. What an Objective says about other Locations counts only once it is active.
    Keywords: location text, timer forward, backward, gain time, shortcut, next location

    Scenario Outline: Moving the timer
      Given space 2 is empty
      And Ada holds:
        | name | type     | effects                                                 |
        | Ford | Location | { do = "timer", direction = "<way>", amount = <turns> } |
      When Ada places Ford
      Then the timer shows <timer>

      Examples:
        | way      | turns | timer |
        | forward  | 1     | 4     |
        | backward | 1     | 6     |
        | backward | 6     | 10    |

    Scenario: A Location changes the next one's Hostile value
      Given spaces 3-4 are empty
      And space 2 has:
        | always                                                           |
        | { do = "add", to = "hostile-value", amount = 1, where = "next" } |
      And these Soldiers:
        | name | space |
        | Ada  | 2     |
      And Ada holds:
        | name | type     | copies |
        | Ford | Location | 2      |
      And the Hostile deck starts with:
        | name   | copies |
        | Guards | 3      |
      When Ada places Ford
      And Ada moves to space 3
      And the Soldier turn ends
      And Ada places Ford
      Then space 3 has 1 Hostile
      And space 4 has 0 Hostiles

    Scenario: A Mission changes every Entrance cost
      Given the Mission has:
        | always                                                       |
        | { do = "add", to = "entrance", amount = 2, where = "every" } |
      Then space 2 has Entrance cost 2
      And space 5 has Entrance cost 2

    Scenario: An Objective's text about other Locations waits for activation
      Given the Objective has:
        | always                                                       |
        | { do = "add", to = "entrance", amount = 2, where = "every" } |
      And these Soldiers:
        | name | space |
        | Ada  | 4     |
      Then space 2 has Entrance cost 0
      When Ada activates the Objective
      Then space 2 has Entrance cost 2

    Scenario: A Location gives Cover to those in it
      Given space 2 has:
        | always                                   |
        | { do = "add", to = "cover", amount = 2 } |
      And these Hostiles are in play:
        | name   | wounds on |
        | Sniper | 5         |
      And Sniper will roll 5 with cover die 2
      And Sniper will roll 5 with cover die 2
      When the Soldier turn ends
      Then Ada has 4 Health
      When Ada moves to space 2
      And the Soldier turn ends
      Then Ada has 4 Health
