@cardgame
Feature: The Objective
  Pages: Universal Rulebook 10, 49-51; Modern New Recruit Manual 10, 14, 20

  Background:
    Given a mission with 5 turns and the Objective in space 3
    And these Soldiers:
      | name | space |
      | Ada  | 2     |
    And Ada carries:
      | name    | mode      | dice |
      | rifle   | Semi      | 1    |
      | grenade | Explosion | 4    |

  @OBJ-1 @printed
  Rule: OBJ-1 The Objective starts Inactive
    Until someone activates it, an ordinary Objective is closed: Soldiers can neither enter it nor fire into it.
    Keywords: inactive, closed, enter, walk in, shoot into

    Scenario: Nobody enters an Inactive Objective
      Then the Objective is inactive
      And Ada cannot move to space 3 because of OBJ-1

    Scenario: Nobody fires into an Inactive Objective
      Given the Objective is Destroy
      And the Objective has 1 target of Cover 1 that takes 1 Hit
      And Ada holds:
        | name   | effects         |
        | Mortar | { do = "hits" } |
      Then Ada cannot attack the target with rifle because of OBJ-1
      And Ada cannot play Mortar on the target because of OBJ-1

    Scenario: Activation opens it to both
      Given the Objective is Destroy
      And the Objective has 1 target of Cover 1 that takes 1 Hit
      When Ada activates the Objective
      Then Ada can move to space 3
      And Ada can attack the target with rifle

  @OBJ-2 @printed
  Rule: OBJ-2 Activating the Objective
    In the Soldier turn, a Soldier in the space next to the Objective may activate it. That is free, unless the
    Objective prints a price.
    Ruling: A suppressed Soldier may activate it too, as long as the price includes no Action.
    Keywords: activate, adjacent, free, cost, flip

    Scenario: Activation from the next space is free
      When Ada activates the Objective
      Then the Objective is active
      And Ada has 2 Actions left
      And Ada cannot activate the Objective because of OBJ-2

    Scenario: Two spaces away is too far
      When Ada moves to space 1
      Then Ada cannot activate the Objective because of OBJ-2

    Scenario: The Hostile turn is no time to activate
      When play reaches the close range step
      Then Ada cannot activate the Objective because of TRN-1

    Scenario: A printed price is paid
      Given the Objective has:
        | pay                 |
        | actions = 1, xp = 2 |
      And these Soldiers:
        | name | xp |
        | Ada  | 3  |
      When Ada activates the Objective
      Then Ada has 1 Action left
      And Ada has 1 XP

    Scenario: A price that cannot be paid prevents it
      Given the Objective has:
        | pay    |
        | xp = 1 |
      Then Ada cannot activate the Objective because of CRD-3

    Scenario: Suppress does not prevent a free activation
      Given these Soldiers:
        | name | suppress |
        | Ada  | 1        |
      Then Ada can activate the Objective

  @OBJ-3 @printed
  Rule: OBJ-3 Defenders come first, then the text
    Activation draws the Objective's Hostiles straight away, using the team's present Resource row. The card's
    own text is carried out after that.
    Keywords: defenders, draw, activation, resource row, special text

    Background:
      Given the Objective has:
        | hostile value | effects                                 |
        | 1, 2          | { do = "timer", direction = "forward" } |
      And the Hostile deck starts with:
        | name    |
        | Guards  |
        | Gunners |
        | Cooks   |

    Scenario: A small team meets the first row's defenders, on activation and not before
      Then Guards is not in play
      And the timer shows 5
      When Ada activates the Objective
      Then Guards is in space 3
      And Gunners is not in play
      And the timer shows 4
      And the log says "targeting Ada, marked" before "The timer goes to 4"

    Scenario: A dearer team meets more
      Given these Soldiers:
        | name | cost |
        | Bo   | 30   |
      When Ada activates the Objective
      Then Gunners is in space 3
      And Cooks is not in play

    Scenario: The row is the one at the moment of activation
      Given these Soldiers:
        | name | cost |
        | Bo   | 30   |
      When Bo is Removed
      And Ada activates the Objective
      Then Gunners is not in play

  @OBJ-4 @printed
  Rule: OBJ-4 Objective Hostiles are marked
    Each card drawn to fill the Objective's first Hostile value gets a mark, wherever it ends up standing.
    Keywords: mark, counter, objective hostile, placed elsewhere

    Scenario: Every card of the draw is marked, wherever it goes
      Given the Objective is Eliminate Hostiles with Hostile value 2
      And the Hostile deck starts with:
        | name     | value | place     |
        | Guards   | 1     |           |
        | Dog      | 0     |           |
        | Flankers | 3     | Rear-most |
      When Ada activates the Objective
      Then Guards is marked
      And Dog is marked
      And Flankers is in space 2
      And Flankers is marked

    Scenario: A Hostile that was already in play gets no mark
      Given these Hostiles are in play:
        | name   | space |
        | Sentry | 3     |
      When Ada activates the Objective
      Then Sentry is not marked

  @OBJ-5 @printed
  Rule: OBJ-5 Eliminate Hostiles needs every marked card gone
    The marked Hostiles must all be eliminated, whether they stand in the Objective or anywhere else.
    Keywords: eliminate hostiles, marked, elsewhere, flankers

    Background:
      Given the Objective is Eliminate Hostiles with Hostile value 1

    Scenario: A marked Hostile placed elsewhere holds up the win
      Given the Hostile deck starts with:
        | name     | place  |
        | Flankers | Behind |
      When Ada activates the Objective
      And the Soldier turn ends
      Then the mission is in progress
      And OBJ-5 is cited
      When Ada attacks Flankers with rifle and rolls 7 with cover die 1
      And the Soldier turn ends
      Then the mission succeeds

    Scenario: So does one that has walked out of the Objective
      Given the Hostile deck starts with:
        | name     | range |
        | Brawlers | 0     |
      When Ada activates the Objective
      And the Soldier turn ends 2 times
      Then Brawlers is in space 2
      And the mission is in progress

    Scenario: Suppressing it is not eliminating it
      Given the Hostile deck starts with:
        | name     | place  |
        | Flankers | Behind |
      When Ada activates the Objective
      And Ada attacks Flankers with rifle and rolls 1 with cover die 1
      And the Soldier turn ends
      Then the mission is in progress

    Scenario: An unmarked Hostile elsewhere does not matter
      Given these Hostiles are in play:
        | name   | space |
        | Sentry | 2     |
      When Ada activates the Objective
      And the Soldier turn ends
      Then the mission succeeds

  @OBJ-6 @printed
  Rule: OBJ-6 Eliminate Hostiles is checked as the Soldier turn ends
    The Objective must also hold no Hostile when the Soldier turn ends. That is the only moment at which the
    condition is looked at.
    Keywords: eliminate hostiles, empty, clear, end of turn, last shot, win

    Scenario: The last Kill does not win until the turn ends
      Given the Objective is active
      And these Hostiles are in play:
        | name   | space | marked |
        | Guards | 3     | yes    |
      When Ada attacks Guards with rifle and rolls 7 with cover die 1
      Then the mission is in progress
      When the Soldier turn ends
      Then the mission succeeds
      And OBJ-6 is cited

    Scenario: A suppressed Hostile still occupies the Objective
      Given the Objective is active
      And these Hostiles are in play:
        | name   | space | suppressed |
        | Sentry | 3     | 1          |
      When the Soldier turn ends
      Then the mission is in progress

    Scenario: An Objective that empties in the Hostile turn waits for the next check
      Given the Objective is active
      And these Hostiles are in play:
        | name     | space | range |
        | Brawlers | 3     | 0     |
      When the Soldier turn ends
      Then Brawlers is in space 2
      And the mission is in progress
      When the Soldier turn ends
      Then the mission succeeds

    Scenario: An empty Objective that is still Inactive wins nothing
      When the Soldier turn ends
      Then the mission is in progress

  @OBJ-7 @printed
  Rule: OBJ-7 Latecomers are unmarked, but in the way
    A Hostile that reaches the Objective later, by reinforcement or by moving, is not marked. It spoils the check
    for an empty Objective only for as long as it stays there.
    Keywords: latecomer, reinforcement, unmarked, block, walks in

    Background:
      Given the Objective is active
      And these Soldiers:
        | name | space |
        | Ada  | 3     |
      And these Hostiles are in play:
        | name   | space | marked |
        | Guards | 3     | yes    |

    Scenario: A reinforcement blocks the check until it is dealt with
      Given space 3 reinforces on 1
      And the Hostile deck starts with:
        | name   | value |
        | Runner | 1     |
      When the Soldier turn ends
      Then Runner is not marked
      When Ada attacks Guards with rifle and rolls 7 with cover die 1
      And the Soldier turn ends
      Then the mission is in progress
      And OBJ-7 is cited
      When Ada attacks Runner with rifle and rolls 7 with cover die 1
      And the Soldier turn ends
      Then the mission succeeds

    Scenario: One that walks in blocks it, and stops doing so when it walks out
      Given these Hostiles are in play:
        | name     | space | range |
        | Brawlers | 2     | 0     |
      When the Soldier turn ends
      Then Brawlers is in space 3
      And Brawlers is not marked
      When Ada attacks Guards with rifle and rolls 7 with cover die 1
      And Ada moves to space 2
      And the Soldier turn ends
      Then the mission is in progress
      And Brawlers is in space 2
      When the Soldier turn ends
      Then the mission succeeds

  @OBJ-8 @printed
  Rule: OBJ-8 Attacking the Objective's targets
    A Destroy or Kill Objective says what can hurt its targets, their Cover, how many Hits they take, and whether
    the defenders have to be suppressed or eliminated beforehand. Nothing else counts, so a grenade is no
    better against a building than its own numbers make it.
    Base: A target can have a Size (HOS-10), and can be screened (ATK-9).
    Ruling: Each Kill result (ATK-3) is one Hit. Hits are kept from attack to attack and from turn to turn.
    Keywords: destroy, kill, target, structure, building, bunker, grenade, hits, defenders

    Background:
      Given the Objective is Destroy
      And the Objective is active
      And the Objective has 1 target of Cover 3 that takes 2 Hits

    Scenario: Only the printed kinds of attack count
      Given only Explosion attacks can damage the target
      Then Ada cannot attack the target with rifle because of OBJ-8
      But Ada can attack the target with grenade

    Scenario: The permitted attacks can be named by a trait of the weapon
      Given only Grenades attacks can damage the target
      And Ada carries:
        | name       | mode      | traits   |
        | stick bomb | Explosion | Grenades |
        | rocket     | Explosion | Ranged   |
      Then Ada can attack the target with stick bomb
      But Ada cannot attack the target with rocket because of OBJ-8

    Scenario: A grenade must hit and defeat the printed Cover like anything else
      When Ada attacks the target with grenade and rolls 9, 9, 9, 9 with cover die 2
      Then the target has 0 Hits
      When Ada attacks the target with grenade and rolls 7, 6, 6, 6 with cover die 3
      Then the target has 1 Hit
      And the target is not destroyed

    Scenario: Hits stay from one turn to the next
      When Ada attacks the target with rifle and rolls 7 with cover die 3
      And the Soldier turn ends
      Then the target has 1 Hit
      When Ada attacks the target with rifle and rolls 7 with cover die 3
      Then the target is destroyed
      And the mission succeeds

    Scenario: Defenders that must be suppressed first
      Given the target has:
        | defenders  |
        | suppressed |
      And these Hostiles are in play:
        | name   | space |
        | Guards | 3     |
      Then Ada cannot attack the target with rifle because of OBJ-8
      When Ada attacks Guards with rifle and rolls 1 with cover die 6
      Then Ada can attack the target with rifle

    Scenario: Defenders that must be eliminated first
      Given the target has:
        | defenders  |
        | eliminated |
      And these Hostiles are in play:
        | name   | space | suppressed |
        | Guards | 3     | 1          |
      Then Ada cannot attack the target with rifle because of OBJ-8
      When Ada attacks Guards with rifle and rolls 7 with cover die 6
      Then Ada can attack the target with rifle

    Scenario: Defenders do not matter unless the card says so
      Given these Hostiles are in play:
        | name   | space |
        | Guards | 3     |
      Then Ada can attack the target with rifle

    Scenario: Size makes a target easier to hit
      Given the target has:
        | size |
        | 2    |
      When Ada attacks the target with rifle and rolls 4 with cover die 3
      Then the target has 0 Hits
      When Ada attacks the target with rifle and rolls 5 with cover die 3
      Then the target has 1 Hit

    Scenario: A target can be screened
      Given the target has:
        | screened by |
        | 0-1         |
      And these Hostiles are in play:
        | name   | space | value |
        | Guards | 3     | 1     |
      Then Ada cannot attack the target with rifle because of ATK-9

  @OBJ-9 @printed
  Rule: OBJ-9 One Explosion, several Hits
    Every die of an Explosion that scores a Hit counts against the one target that it was aimed at.
    Keywords: explosion, grenade, multiple hits, single target, bridge

    Background:
      Given the Objective is Destroy
      And the Objective is active
      And the Objective has 1 target of Cover 3 that takes 4 Hits

    Scenario: Three good dice are three Hits
      When Ada attacks the target with grenade and rolls 9, 8, 7, 6 with cover die 3
      Then the target has 3 Hits
      And OBJ-9 is cited

    Scenario: A Burst is still one Hit
      Given Ada carries:
        | name    | mode  | dice |
        | carbine | Burst | 2    |
      When Ada attacks the target with carbine and rolls 9, 9 with cover die 3
      Then the target has 1 Hit

  @OBJ-10 @printed
  Rule: OBJ-10 Each target takes its own attack
    Where there are several targets, an attack affects just the one that it names. Hits beyond what that target
    needs are wasted.
    Keywords: grenade, huts, several targets, spill, spare hits, carry over

    Scenario: One grenade flattens one hut
      Given the Objective is Destroy
      And the Objective is active
      And the Objective has 2 targets of Cover 3 that take 1 Hit each
      When Ada attacks target 1 with grenade and rolls 9, 9, 9, 9 with cover die 5
      Then target 1 is destroyed
      And target 2 has 0 Hits
      And OBJ-10 is cited
      And the mission is in progress
      And Ada cannot attack target 1 with grenade because of OBJ-8
      When Ada attacks target 2 with grenade and rolls 9, 1, 1, 1 with cover die 5
      Then the mission succeeds

  @OBJ-11 @printed
  Rule: OBJ-11 Suppress does not damage a target
    A Suppress result is lost on a target, except where the Objective makes it count.
    Keywords: suppress, damage, target

    Background:
      Given the Objective is Destroy
      And the Objective is active
      And the Objective has 1 target of Cover 3 that takes 3 Hits

    Scenario: Suppress results are lost
      When Ada attacks the target with rifle and rolls 9 with cover die 2
      And Ada attacks the target with rifle and rolls 1 with cover die 6
      Then the target has 0 Hits
      And OBJ-11 is cited

    Scenario: An Objective can say that they count
      Given the target has:
        | suppress damages |
        | yes              |
      When Ada attacks the target with rifle and rolls 9 with cover die 2
      Then the target has 1 Hit

  @OBJ-12 @printed
  Rule: OBJ-12 Action cards against targets
    An Action card that attacks Hostiles may be aimed at the targets instead, if it meets the Objective's
    requirements and does not rule that out itself. The standing targets then count as the reticles of a single
    Hostile card.
    Ruling: So the card's Hits can finish one target and run on to the next. With card_attacks_spread off, they
    stop at the first, as in OBJ-10.
    Option: card_attacks_spread
    Keywords: action card, air strike, artillery, support, huts, spread, reticles

    Background:
      Given the Objective is Destroy
      And the Objective is active
      And the Objective has 3 targets of Cover 1 that take 2 Hits each
      And Ada holds:
        | name    | effects                                                  |
        | Barrage | { do = "attack", hit = 7, dice = 4, mode = "explosion" } |
        | Snipe   | { do = "hits" }                                          |
        | Ambush  | { do = "hits", hostiles_only = true }                    |

    Scenario: A card's Hits run on to the next target
      When Ada plays Barrage on target 1 and rolls 9, 9, 9, 1 with cover die 1
      Then target 1 is destroyed
      And target 2 has 1 Hit
      And target 3 has 0 Hits
      And OBJ-12 is cited

    Scenario: With the option off they stop at the first
      Given the option card_attacks_spread is false
      When Ada plays Barrage on target 1 and rolls 9, 9, 9, 1 with cover die 1
      Then target 1 is destroyed
      And target 2 has 0 Hits

    Scenario: The card must be of a kind that the Objective permits
      Given only Explosion attacks can damage the targets
      Then Ada cannot play Snipe on target 1 because of OBJ-8
      But Ada can play Barrage on target 1

    Scenario: The card must wait for the defenders like any attack
      Given the targets have:
        | defenders  |
        | eliminated |
      And these Hostiles are in play:
        | name   | space |
        | Guards | 3     |
      Then Ada cannot play Barrage on target 1 because of OBJ-8

    Scenario: A card can rule targets out
      Then Ada cannot play Ambush on target 1 because of OBJ-12
      But Ada can play Snipe on target 1

  @OBJ-13 @base
  Rule: OBJ-13 Keep Clear
    Keep Clear with a number is complete once that many Soldier turns running have ended with the Objective
    active and free of Hostiles.
    Keywords: keep clear, hold, defend, consecutive, in a row

    Background:
      Given the Objective is Keep Clear 2

    Scenario: Two clear turns in a row, counted from activation
      When the Soldier turn ends
      And Ada activates the Objective
      And the Soldier turn ends
      Then the mission is in progress
      When the Soldier turn ends
      Then the mission succeeds

    Scenario: An occupied turn starts the count again
      Given the Objective is active
      And the Objective has:
        | reinforce | always reinforces |
        | 1         | yes               |
      And the Hostile deck starts with:
        | name   | value |
        | Runner | 1     |
        | Tank   | 5     |
        | Truck  | 5     |
      When the Soldier turn ends 2 times
      And Ada attacks Runner with rifle and rolls 7 with cover die 1
      And the Soldier turn ends
      Then the mission is in progress
      When the Soldier turn ends
      Then the mission succeeds

    Scenario: A Hostile that is gone by the end of the turn breaks nothing
      Given the Objective is active
      And the Objective has:
        | reinforce | always reinforces |
        | 1         | yes               |
      And the Hostile deck starts with:
        | name   |
        | Runner |
      When the Soldier turn ends
      And Ada attacks Runner with rifle and rolls 7 with cover die 1
      And the Soldier turn ends
      Then the mission succeeds

  @OBJ-14 @ruling
  Rule: OBJ-14 On Site
    An On Site Objective is not complete without a Soldier standing in it. Targets that were destroyed from afar
    stay destroyed until somebody gets there. Where the condition is checked as the turn ends, the Soldier must
    be there at that very check.
    Keywords: on site, occupy, stand in, confirm

    Background:
      Given the Objective is active
      And the Objective has:
        | on site |
        | yes     |

    Scenario: A destroyed target waits for a Soldier to arrive
      Given the Objective is Destroy
      And the Objective has 1 target of Cover 1 that takes 1 Hit
      When Ada attacks the target with rifle and rolls 7 with cover die 1
      And the Soldier turn ends
      Then the mission is in progress
      When Ada moves to space 3
      Then the mission succeeds

    Scenario: Having been there earlier in the turn is not enough
      Given these Soldiers:
        | name | space |
        | Ada  | 3     |
      When Ada moves to space 2
      And the Soldier turn ends
      Then the mission is in progress
      And OBJ-14 is cited
      When Ada moves to space 3
      Then the mission is in progress
      When the Soldier turn ends
      Then the mission succeeds

  @OBJ-15 @base
  Rule: OBJ-15 A named Hostile
    Some Objectives are complete only when one particular Hostile has been killed.
    Ruling: That card is placed in the Objective, with a mark, when it is activated. On an Escape it comes with the
    first Hostiles (ESC-3), so the team cannot win before it has appeared.
    Keywords: named, leader, boss, quarry, assassinate, kill

    Background:
      Given the Objective is Kill
      And the Objective has:
        | quarry  |
        | Warlord |
      And the Hostile deck starts with:
        | name    | value |
        | Warlord | 4     |

    Scenario: The named Hostile appears on activation, and killing it wins
      Then Warlord is not in play
      When Ada activates the Objective
      Then Warlord is in space 3
      And Warlord is marked
      And the mission is in progress
      When Ada attacks Warlord with rifle and rolls 7 with cover die 1
      Then the mission succeeds

    Scenario: An Escape that names a Hostile is not won before it appears
      Given the Objective is Escape
      When Ada moves to space 1
      Then the mission is in progress
      And the list of needs says "kill Warlord"

    Scenario: Suppressing it is not enough
      When Ada activates the Objective
      And Ada attacks Warlord with rifle and rolls 1 with cover die 1
      And the Soldier turn ends
      Then the mission is in progress

  @OBJ-16 @ruling
  Rule: OBJ-16 Early arrivals, and marked cards that leave
    A Hostile that a keyword puts in the Objective before activation has no mark. It fights and moves like any
    other, but is out of the Soldiers' reach while it is there (OBJ-1). However a marked Hostile leaves play, it
    counts as eliminated.
    Keywords: inactive, place in the objective, untouchable, leaves play, runs away

    Scenario: A Hostile in the Inactive Objective fires, and cannot be fired at
      Given space 2 reinforces on 1
      And the Hostile deck starts with:
        | name   | place     | wounds on |
        | Sniper | Objective | 5         |
      And Sniper will roll 5 with cover die 6
      When the Soldier turn ends
      Then Sniper is in space 3
      And Sniper is not marked
      And Ada has 4 Health
      And Ada cannot attack Sniper with rifle because of OBJ-1
      When Ada activates the Objective
      Then Ada can attack Sniper with rifle

    Scenario: It can be attacked once it has come out
      Given these Hostiles are in play:
        | name     | space | range |
        | Brawlers | 3     | 0     |
      When the Soldier turn ends
      Then Brawlers is in space 2
      And Ada can attack Brawlers with rifle

    Scenario: A marked Hostile that leaves by itself is eliminated
      Given the Objective is Eliminate Hostiles with Hostile value 1
      And the Hostile deck starts with:
        | name   | wounds on | keywords |
        | Bomber | 9         | Leaves   |
      And Bomber will roll 1 with cover die 1
      When Ada activates the Objective
      And the Soldier turn ends 2 times
      Then the mission succeeds

  @OBJ-17 @ruling
  Rule: OBJ-17 Who the defenders are
    A target's defenders are whichever Hostiles stand in the Objective, with or without a mark. A named Hostile
    (OBJ-15) comes on top of the draw: it is no card of the deck, and its value does not count toward the
    Hostile value.
    Keywords: defenders, named, quarry, hostile value

    Background:
      Given the Objective is Destroy with Hostile value 1
      And the targets have:
        | defenders  |
        | eliminated |

    Scenario: An unmarked Hostile in the Objective is a defender
      Given the Objective is active
      And these Hostiles are in play:
        | name   | space | marked |
        | Runner | 3     | no     |
      Then Ada cannot attack the target with rifle because of OBJ-8

    Scenario: A marked Hostile elsewhere is not
      Given the Objective is active
      And these Hostiles are in play:
        | name     | space | marked |
        | Flankers | 2     | yes    |
      Then Ada can attack the target with rifle

    Scenario: A named Hostile comes on top of the draw, and never joins the deck
      Given the Objective has:
        | quarry  |
        | Warlord |
      And the Hostile deck starts with:
        | name    | value |
        | Warlord | 4     |
        | Guards  | 1     |
      When Ada activates the Objective
      Then Guards is in space 3
      When Ada attacks Warlord with rifle and rolls 7 with cover die 1
      Then the Hostile deck has 0 discards
