@cardgame
Feature: Action cards, skills and equipment

  Background:
    Given a mission with 5 turns and the Objective in space 4
    And these Soldiers:
      | name |
      | Ada  |
      | Bo   |
    And Ada carries:
      | name  | traits |
      | rifle | Ranged |
    And these Hostiles are in play:
      | name   | space | reticles | cover | wounds on | result   |
      | Guards | 2     | 4        | 3     | 5         | 2 Wounds |

  @CRD-1 @base
  Rule: CRD-1 When a card is played
    Each card names its moment: any time in the Soldier turn, when an attack is declared, when an Entrance cost is
    paid, at the start of the Hostile attack step, before a Hostile rolls, after it has rolled, or when Wounds are
    taken.
    Keywords: timing, reaction, interrupt, when, play a card

    Scenario: A free card waits for the Soldier turn
      Given Ada holds 1 card
      Then Ada can play Spare card
      When play reaches the attack step
      Then Ada cannot play Spare card because of CRD-1

    Scenario: On declaring an attack
      Given Ada holds:
        | name | timing | effects                                   |
        | Aim  | attack | { do = "add", to = "attack", amount = 2 } |
      Then Ada cannot play Aim because of CRD-1
      When Ada attacks Guards with rifle and rolls 5 with cover die 1
      And Ada plays Aim
      Then Guards has 1 suppressed reticle

    Scenario: On paying an Entrance cost
      Given space 2 has:
        | entrance |
        | 2        |
      And Ada holds:
        | name   | timing   | effects                                     |
        | Sprint | entrance | { do = "add", to = "movement", amount = 2 } |
      Then Ada cannot play Sprint because of CRD-1
      When Ada moves to space 2
      And Ada plays Sprint
      Then Ada is in space 2

    Scenario Outline: Before the Hostile's dice are rolled
      Given Ada holds:
        | name  | timing   | effects             |
        | Smoke | <timing> | { do = "<effect>" } |
      Then Ada cannot play Smoke because of CRD-1
      When the Soldier turn ends
      And Ada plays Smoke
      Then Ada has 0 Wounds

      Examples:
        | timing      | effect |
        | attack-step | shield |
        | before-roll | cancel |

    Scenario Outline: After the Hostile's dice are rolled
      Given Ada holds:
        | name | timing   | effects             |
        | Duck | <timing> | { do = "<effect>" } |
      And Guards will roll 5 with cover die 1
      Then Ada cannot play Duck because of CRD-1
      When the Soldier turn ends
      And Ada plays Duck against Guards
      Then Ada has <wounds> Wounds

      Examples:
        | timing     | effect | wounds |
        | after-roll | cancel | 0      |
        | after-roll | spare  | 0      |
        | wounds     | heal   | 1      |

  @CRD-2 @base
  Rule: CRD-2 Upgrades
    For 1 XP, one use of a card takes the values in its brackets: the 4 of "2[4]", or the "any Soldier" of "you
    [any Soldier]".
    Keywords: upgrade, brackets, XP, boost

    Background:
      Given these Soldiers:
        | name | xp | wounds |
        | Ada  | 1  | 4      |
        | Bo   | 0  | 4      |
      And Ada holds:
        | name     | who      | effects                          | copies |
        | Patch Up | you, any | { do = "heal", amount = [2, 4] } | 2      |

    Scenario: Without the upgrade, the plain values
      Then Ada cannot play Patch Up on Bo because of CRD-2
      When Ada plays Patch Up
      Then Ada has 3 Health
      And Ada has 1 XP

    Scenario: One XP buys every bracket, once
      When Ada plays Patch Up upgraded on Bo
      Then Bo has 5 Health
      And Ada has 0 XP
      And Ada cannot play Patch Up upgraded because of CRD-3

    Scenario: A skill is upgraded for one attack
      Given Ada knows:
        | name     | always                                         |
        | Marksman | { do = "add", to = "attack", amount = [1, 3] } |
      When Ada attacks Guards with rifle and rolls 4 with cover die 1
      And Ada upgrades Marksman
      And Ada attacks Guards with rifle and rolls 4 with cover die 1
      Then Guards has 1 suppressed reticle

  @CRD-3 @printed
  Rule: CRD-3 Whose XP
    XP belongs to the Soldier who gained it.
    Ruling: The Soldier who acts pays as much of a cost as they can. With shared_xp, the rest comes from the others,
    in the order of the team. The player may name who pays first: end the move with "paid by bo", or type "pay bo".
    Option: shared_xp
    Pages: Universal Rulebook 10, 49-51; Modern New Recruit Manual 10, 14, 20
    Keywords: XP, experience, share, pool, pay

    Background:
      Given these Soldiers:
        | name | xp |
        | Ada  | 3  |
        | Bo   | 1  |
      And Bo holds:
        | name  | pay    |
        | Bribe | xp = 2 |

    Scenario: The acting Soldier pays first
      When Bo plays Bribe
      Then Bo has 0 XP
      And Ada has 2 XP

    Scenario: With the option off, each pays alone
      Given the option shared_xp is false
      Then Bo cannot play Bribe because of CRD-3

  @CRD-4 @base
  Rule: CRD-4 Retain
    A card with Retain remains in play turn after turn, for as long as its cost is paid. It can be used once in each.
    Ruling: Its price for being played is paid only once. If all it gives is bonuses for its holder, they apply each
    turn without being asked for.
    Keywords: retain, keep, upkeep, support, once a turn

    Background:
      Given these Soldiers:
        | name | xp |
        | Ada  | 2  |
      And Ada holds:
        | name    | retain | effects                         |
        | Gunboat | 2      | { do = "suppress", amount = 4 } |

    Scenario: It works once in each turn that is paid for
      When Ada plays Gunboat on Guards
      Then Ada cannot use Gunboat on Guards because of CRD-4
      When the Soldier turn ends
      And the XP is paid
      And Ada uses Gunboat on Guards
      Then Ada has 0 XP
      And Guards is suppressed
      When the Soldier turn ends
      Then Ada retains nothing

    Scenario: A plain bonus is renewed by itself, and its price is not paid again
      Given Ada holds:
        | name   | retain | pay    | effects                                  |
        | Trench | 1      | xp = 1 | { do = "add", to = "cover", amount = 5 } |
      And Guards will roll 5 with cover die 5
      And Guards will roll 5 with cover die 5
      When Ada plays Trench
      And the Soldier turn ends
      And the XP is paid
      And the Soldier turn ends
      Then Ada has 0 Wounds

  @CRD-5 @base
  Rule: CRD-5 What cards can do
    Cards of every kind are built from the same fixed list of effects. They can raise attack rolls, the cover roll,
    Cover, Movement, Actions, hand size and healing, perhaps only at some range, in some mode, or for some trait of the
    weapon or Location. They can set a die; grant a Move, Attack, Reload or Discard and Draw; see past screening or
    Entrance penalties; cheapen a Location; attack or inflict Hits; cancel or divert a Hostile's attack; and shield a
    Location. They can heal, wound their user, add or remove Suppress, give ammo, XP, cards or a Location, halt
    reinforcements, and do what LOC-9 lists. They can spend counters, roll a d10 on a table, or demand XP under a
    threat. A trait (Structure, Nature, Vehicle, Ranged, Grenades) matters only where a condition asks for it.
    Ruling: A thrown weapon is also Ranged. An effect that sets an attack die sets only the first d10, and the Reload
    test reads the die as it was set. Ammo that is gained goes to the weapon that has least. A Soldier who suffers no
    effects from an attack does not stop it, so it still strikes any others and may come Again.
    Keywords: effects, card text, traits, condition, thrown, ranged, cancel, redirect, shield, heal

    Scenario Outline: Helping an attack that rolls 6 with cover die 2
      Given space 2 has:
        | traits    |
        | Structure |
      And Ada holds:
        | name  | effects  |
        | Trick | <effect> |
      When Ada plays Trick
      And Ada attacks Guards with rifle and rolls 6 with cover die 2
      Then Guards has <suppressed> suppressed reticles

      Examples:
        | effect                                                                       | suppressed |
        | { do = "add", to = "cover-roll", amount = 1 }                                | 1          |
        | { do = "fix-roll", roll = "attack", value = 7 }                              | 1          |
        | { do = "add", to = "attack", amount = 1, when = { range = 1 } }              | 1          |
        | { do = "add", to = "attack", amount = 1, when = { range = 0 } }              | 0          |
        | { do = "add", to = "attack", amount = 1, when = { modes = ["auto"] } }       | 0          |
        | { do = "add", to = "attack", amount = 1, when = { weapon = "Grenades" } }    | 0          |
        | { do = "add", to = "attack", amount = 1, when = { location = "Structure" } } | 1          |
        | { do = "add", to = "attack", amount = 1, when = { location = "Nature" } }    | 0          |

    Scenario Outline: Effects that take hold at once
      Given these Soldiers:
        | name | wounds | suppress |
        | Ada  | 3      | 1        |
      And Ada carries:
        | name   | ammo |
        | pistol | 2    |
      And Ada knows:
        | name  | always                                     |
        | Medic | { do = "add", to = "healing", amount = 1 } |
      And the Action deck starts with:
        | name | type     |
        | Aim  | Action   |
        | Ford | Location |
      And Ada holds:
        | name  | effects  |
        | Trick | <effect> |
      When Ada plays Trick
      Then Ada <outcome>

      Examples:
        | effect                                     | outcome               |
        | { do = "add", to = "actions", amount = 1 } | has 3 Actions left    |
        | { do = "heal" }                            | has 4 Health          |
        | { do = "wound" }                           | has 1 Health          |
        | { do = "remove-suppress" }                 | has 0 Suppress        |
        | { do = "gain-ammo" }                       | has 3 ammo for pistol |
        | { do = "gain-xp", amount = 2 }             | has 2 XP              |
        | { do = "draw" }                            | holds Aim             |
        | { do = "fetch-location" }                  | holds Ford            |

    Scenario: A free Reload, and a free Discard and Draw to a larger hand
      Given Ada carries:
        | name   | ammo | empty |
        | pistol | 2    | yes   |
      And Ada knows:
        | name    | always                                       |
        | Planner | { do = "add", to = "hand-size", amount = 1 } |
      And the Action deck starts with:
        | name | copies |
        | Aim  | 9      |
      And Ada holds:
        | name    | effects                                                                  |
        | Regroup | { do = "grant", action = "reload" }, { do = "grant", action = "redraw" } |
      When Ada plays Regroup
      And Ada reloads pistol
      And Ada begins a Discard and Draw
      Then Ada holds 6 cards
      And Ada has 2 Actions left

    Scenario: A lower Entrance cost, with the penalties ignored
      Given space 2 has:
        | entrance |
        | 2        |
      And these Hostiles are in play:
        | name | space | entrance |
        | Nest | 2     | 3        |
      And Ada holds:
        | name   | effects                               |
        | Planks | { do = "lower-entrance", amount = 2 } |
        | Crawl  | { do = "ignore", what = "penalties" } |
      When Ada plays Planks on space 2
      Then space 2 has Entrance cost 3
      When Ada plays Crawl
      Then Ada can move to space 2
      But Bo cannot move to space 2 because of LOC-5

    Scenario: Redirecting an attack
      Given Ada holds:
        | name      | timing      | effects             |
        | Over Here | before-roll | { do = "redirect" } |
      And Guards will roll 5 with cover die 1
      When the Soldier turn ends
      And Ada plays Over Here on Bo
      Then Bo has 2 Wounds
      And Guards targets Ada

    Scenario: A shield keeps out only fire from outside, and reinforcements can be stopped
      Given space 1 reinforces on 1
      And the Hostile deck starts with:
        | name   |
        | Runner |
      And these Hostiles are in play:
        | name | space | wounds on |
        | Dogs | 1     | 5         |
      And Ada holds:
        | name  | effects                                           |
        | Smoke | { do = "shield" }, { do = "stop-reinforcements" } |
      And Dogs will roll 5 with cover die 1
      When Ada plays Smoke
      And the Soldier turn ends
      Then Ada has 1 Wound
      And Runner is not in play

    Scenario: A table, paid for in counters
      Given these cards:
        """
        [equipment.map]
        name = "map"
        counters = 2
        pay = { counters = 1 }
        effects = [{ do = "roll", table = [{ roll = 6, effects = [{ do = "gain-xp" }] }] }]
        """
      And Ada carries map
      When Ada uses map and rolls 5
      Then Ada has 0 XP
      When Ada uses map and rolls 6
      Then Ada has 1 XP
      And Ada cannot use map

    Scenario: Pay XP, or suffer
      Given these Soldiers:
        | name | xp |
        | Ada  | 2  |
      And Ada holds:
        | name | effects                                                 | copies |
        | Toll | { do = "pay-or", xp = 1, effects = [{ do = "wound" }] } | 2      |
      When Ada plays Toll
      And the XP is paid
      Then Ada has 0 Wounds
      When Ada plays Toll
      Then Ada has 1 Wound
      And Ada has 1 XP

    Scenario: One die is set, and the emptiest weapon gets the ammo
      Given Ada carries:
        | name   | mode  | dice | ammo |
        | flamer | Spray | 2    | 3    |
        | pistol | Semi  | 1    | 2    |
      And Ada holds:
        | name  | effects                                                               |
        | Trick | { do = "fix-roll", roll = "attack", value = 9 }, { do = "gain-ammo" } |
      When Ada plays Trick
      And Ada attacks Guards with flamer and rolls 1, 1 with cover die 1
      Then Guards has 1 suppressed reticle
      And Ada has 3 ammo for pistol

    Scenario: A thrown weapon is Ranged
      Given Ada carries:
        | name    | traits |
        | hatchet | Thrown |
      And Ada knows:
        | name     | always                                                                  |
        | Marksman | { do = "add", to = "attack", amount = 1, when = { weapon = "Ranged" } } |
      When Ada attacks Guards with hatchet and rolls 6 with cover die 1
      Then Guards has 1 suppressed reticle

  @CRD-6 @ruling
  Rule: CRD-6 Text for the player to apply
    A player's own card can carry text that the engine cannot run. That text is shown whenever the card comes into
    play or acts, and does nothing until the player applies it with a correction (CRD-7). A card may name the moments
    at which it is recalled, and an ability the moment at which it is offered. Beside real cards, text that names no
    moment is recalled at each attack that its holder makes or suffers, or that starts or ends in its Location.
    Keywords: manual, unsupported, imported, prose, by hand

    Scenario: The text is shown, and nothing else happens
      Given Ada holds:
        | name  | manual            |
        | Medal | Gain 2 XP at dawn |
      When Ada plays Medal
      Then the log says "Yours to apply, from Medal: Gain 2 XP at dawn"
      And CRD-6 is cited
      And Ada has 0 XP

  @CRD-7 @ruling
  Rule: CRD-7 Corrections
    The player has the last word. "fix" sets a number or moves a piece, so long as the result is a position that
    could arise in play. "declare" ends the mission either way. A line of dice can carry a modifier, or cancel the
    attack. "fix" can also fetch a card, add gear or add a lasting modifier. None of these costs an Action, and
    each is logged.
    Keywords: fix, correct, override, declare, modifier, mistake, house rule

    Scenario: Fixing numbers
      When the move "fix ada health 2" is played
      And the move "fix timer +1" is played
      Then Ada has 2 Health
      And the timer shows 6
      And Ada has 2 Actions left
      And CRD-7 is cited

    Scenario: An impossible position is refused
      Then the move "fix ada health 6" is refused because of CRD-7
      And the move "fix ada space 4" is refused because of CRD-7

    Scenario: Declaring the result
      When the move "declare success" is played
      Then the mission succeeds because of CRD-7

    Scenario: A modifier and a cancellation on the dice
      Given Guards will roll 9 with cover die 6, cancelled
      When Ada attacks Guards with rifle and rolls 5 with cover die 1, modified by +2
      Then Guards has 1 suppressed reticle
      When the Soldier turn ends
      Then Ada has 0 Wounds

  @CRD-8 @ruling
  Rule: CRD-8 Three points of timing
    No card can be played in answer to a Hostile's roll that harms nobody. A card that ignores screening is played
    just ahead of the attack, since a screened card could not otherwise be named. Healing that is played on taking
    Wounds reduces those Wounds, so it can keep a Soldier from being Downed.
    Keywords: reaction, miss, screening, heal, prevent, save

    Scenario: No reaction to a harmless roll
      Given Ada holds:
        | name | timing     | effects           |
        | Duck | after-roll | { do = "cancel" } |
      And Guards will roll 4 with cover die 6
      When the Soldier turn ends
      Then Ada cannot play Duck because of CRD-1

    Scenario: Ignoring screening, for one attack
      Given these Hostiles are in play:
        | name      | space | keywords |
        | Bodyguard | 2     | Screens  |
      And Ada holds:
        | name | timing | effects                               |
        | Gap  | attack | { do = "ignore", what = "screening" } |
      When Ada plays Gap
      And Ada attacks Guards with rifle and rolls 1 with cover die 1
      Then Ada cannot attack Guards with rifle because of ATK-9

    Scenario: Healing in time
      Given these Soldiers:
        | name | health |
        | Ada  | 2      |
      And Ada holds:
        | name   | timing | effects         |
        | Buckle | wounds | { do = "heal" } |
      And Guards will roll 5 with cover die 1
      When the Soldier turn ends
      And Ada plays Buckle
      Then Ada has 1 Health

  @CRD-9 @ruling
  Rule: CRD-9 Skills and gear work once a turn
    Each copy of a skill or a piece of gear can be set off once in a turn. Gear that spends counters can be used
    for as long as it has them.
    Keywords: skill, equipment, once a turn, counters, uses

    Scenario: A skill is ready again next turn
      Given Ada knows:
        | name    | effects            |
        | Veteran | { do = "gain-xp" } |
      And Guards will roll 1 with cover die 1
      When Ada uses Veteran
      Then Ada cannot use Veteran because of CRD-9
      When the Soldier turn ends
      Then Ada can use Veteran

    Scenario: Counters are the only limit on gear that spends them
      Given Ada carries:
        | name     | type      | counters | pay          | effects         |
        | bandages | Equipment | 3        | counters = 1 | { do = "heal" } |
      When Ada uses bandages
      And Ada uses bandages
      Then Ada has 1 counter on bandages
