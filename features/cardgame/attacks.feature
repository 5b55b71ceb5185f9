@cardgame
Feature: Soldiers' attacks

  Background:
    Given a mission with 5 turns and the Objective in space 5
    And these Soldiers:
      | name |
      | Ada  |
    And Ada carries:
      | name  | range | hit |
      | rifle | 0-1   | 7   |
    And these Hostiles are in play:
      | name   | space | reticles | cover | value |
      | Guards | 2     | 4        | 3     | 2     |

  @ATK-1 @base
  Rule: ATK-1 Declaring an attack
    The attacker picks a weapon, a mode of that weapon, and one Hostile card that it can reach. To find the range,
    subtract one space number from the other.
    Ruling: An Action card that attacks without printing a range reaches everywhere, whatever LOC-7 says.
    Keywords: range, distance, mode, weapon, shoot, fire

    Background:
      Given these Hostiles are in play:
        | name  | space |
        | Cooks | 3     |

    Scenario: Range is counted in spaces
      Then Ada can attack Guards with rifle
      And Ada cannot attack Cooks with rifle because of ATK-1
      When Ada moves to space 2
      Then Ada can attack Cooks with rifle

    Scenario: Only the weapon's own modes
      Then Ada cannot attack Guards with rifle in Auto mode because of ATK-1

    Scenario: A card without a range reaches anything
      Given space 2 has:
        | keywords   |
        | Obstructed |
      And Ada holds:
        | name   | effects                        |
        | Mortar | { do = "hits" }                |
        | Snipe  | { do = "hits", range = "0-3" } |
        | Stab   | { do = "hits", range = 0 }     |
      Then Ada can play Mortar on Cooks
      But Ada cannot play Snipe on Cooks because of LOC-7
      And Ada cannot play Stab on Guards because of ATK-1

  @ATK-2 @base
  Rule: ATK-2 The attack roll
    The mode says how many d10s to roll, and a d6 goes with them. A d10 is a hit when, modified, it is at least the
    to-hit number at that range. The d6 with Penetration added defeats Cover when it is at least the Cover.
    Keywords: dice, to hit, cover die, penetration, modifier, defeat cover

    Scenario: The to-hit number depends on the range
      Given Ada carries:
        | name    | ranges                                         |
        | carbine | { range = 0, hit = 6 }, { range = 1, hit = 8 } |
      When Ada attacks Guards with carbine and rolls 7 with cover die 1
      Then Guards has 4 active reticles
      When Ada moves to space 2
      And the Soldier turn ends
      And Ada attacks Guards with carbine and rolls 6 with cover die 1
      Then Guards has 3 active reticles

    Scenario: Modifiers count toward the hit
      Given Ada knows:
        | name     | always                                    |
        | Marksman | { do = "add", to = "attack", amount = 1 } |
      When Ada attacks Guards with rifle and rolls 5 with cover die 1
      Then Guards has 4 active reticles
      When Ada attacks Guards with rifle and rolls 6 with cover die 1
      Then Guards has 3 active reticles

    Scenario: Penetration counts toward Cover
      Given Ada carries:
        | name   | penetration |
        | cannon | 1           |
      When Ada attacks Guards with cannon and rolls 1 with cover die 1
      Then Guards has 4 active reticles
      When Ada attacks Guards with cannon and rolls 1 with cover die 2
      Then Guards has 3 active reticles

  @ATK-3 @base
  Rule: ATK-3 Kill, Suppress or nothing
    An attack that both hits and defeats Cover is a Kill. One that does just one of them is a Suppress, and one
    that does neither has no effect.
    Keywords: kill, suppress, miss, result, EKIA

    Scenario Outline: The four results
      When Ada attacks Guards with rifle and rolls <d10> with cover die <d6>
      Then Guards has <active> active reticles
      And Guards has <suppressed> suppressed reticles

      Examples:
        | d10 | d6 | active | suppressed |
        | 7   | 3  | 3      | 0          |
        | 7   | 2  | 3      | 1          |
        | 6   | 3  | 3      | 1          |
        | 6   | 2  | 4      | 0          |

  @ATK-4 @base
  Rule: ATK-4 Modes
    Semi, Bolt, Burst and Auto attacks have a single result, which is a hit if any of the d10s is. In an Explosion
    or Spray each d10 has its own result, and they share the d6.
    Keywords: semi, bolt, burst, auto, explosion, spray, grenade, several dice

    Scenario Outline: Two hits and a miss, with Cover defeated
      Given Ada carries:
        | name | mode   | dice |
        | gun  | <mode> | 3    |
      When Ada attacks Guards with gun and rolls 2, 9, 9 with cover die 3
      Then Guards has <active> active reticles
      And Guards has <suppressed> suppressed reticles

      Examples:
        | mode      | active | suppressed |
        | Semi      | 3      | 0          |
        | Bolt      | 3      | 0          |
        | Burst     | 3      | 0          |
        | Auto      | 3      | 0          |
        | Explosion | 1      | 1          |
        | Spray     | 1      | 1          |

  @ATK-5 @ruling
  Rule: ATK-5 Applying results to reticles
    Each reticle is active, suppressed or killed. Apply the Kills first, to active reticles while there are any and
    then to suppressed ones. Then apply the Suppresses, to active reticles only. Whatever remains is wasted.
    Keywords: reticles, order, overkill, spill, already suppressed

    Background:
      Given Ada carries:
        | name    | mode      | dice |
        | grenade | Explosion | 3    |
      And these Hostiles are in play:
        | name  | space | reticles | suppressed |
        | Cooks | 2     | 3        | 2          |

    Scenario: A Kill takes the active reticle first
      When Ada attacks Cooks with rifle and rolls 9 with cover die 6
      Then Cooks has 0 active reticles

    Scenario: The Kill takes the active reticle, and the Suppresses find none
      When Ada attacks Cooks with grenade and rolls 1, 1, 9 with cover die 6
      Then Cooks has 0 active reticles
      And Cooks has 2 suppressed reticles
      And Guards has 4 active reticles

    Scenario: Further Kills take suppressed reticles
      When Ada attacks Cooks with grenade and rolls 1, 9, 9 with cover die 6
      Then Cooks has 1 suppressed reticle

  @ATK-6 @ruling
  Rule: ATK-6 Eliminating a card
    A Hostile card whose reticles are all killed is discarded. Its value goes, as XP, to whoever made the final
    Kill, unless that attack is marked No XP.
    Keywords: XP, experience, eliminate, last reticle, no xp

    Background:
      Given these Hostiles are in play:
        | name  | space | reticles | value | of deck |
        | Cooks | 2     | 2        | 3     | yes     |
      And these Soldiers:
        | name |
        | Bo   |
      And Bo carries:
        | name   | keywords |
        | pistol |          |
        | mortar | No XP    |

    Scenario: The last Kill earns it all
      When Ada attacks Cooks with rifle and rolls 7 with cover die 1
      And Bo attacks Cooks with pistol and rolls 7 with cover die 1
      Then Cooks is not in play
      And the Hostile deck has 1 discard
      And Bo has 3 XP
      And Ada has 0 XP

    Scenario: No XP
      When Ada attacks Cooks with rifle and rolls 7 with cover die 1
      And Bo attacks Cooks with mortar and rolls 7 with cover die 1
      Then Cooks is not in play
      And Bo has 0 XP

  @ATK-7 @base
  Rule: ATK-7 Ammo
    A weapon runs empty when any of its d10s shows its Reload number or less, and stays so until it is reloaded. An
    Expended weapon spends a counter on every attack.
    Ruling: The dice are read before modifiers, and the attack itself is unaffected. A Reload throws the empty counter
    away; the ammo that a weapon prints includes the one in it. Each copy of an Expended weapon is one counter unless
    it prints more. A Single Shot weapon is empty after every attack. Only an empty weapon can be reloaded.
    Keywords: ammo, reload, empty, jam, expended, single shot, magazine, out of ammo

    Scenario: One low die empties the weapon, whatever the modifiers, and the attack stands
      Given Ada carries:
        | name    | mode  | dice | reload | ammo | always                                    |
        | carbine | Burst | 2    | 2      | 2    | { do = "add", to = "attack", amount = 1 } |
      When Ada attacks Guards with carbine and rolls 3, 3 with cover die 1
      Then Ada's carbine is not empty
      When Ada attacks Guards with carbine and rolls 9, 2 with cover die 3
      Then Guards has 3 active reticles
      When the Soldier turn ends
      Then Ada cannot attack Guards with carbine because of ATK-7
      When Ada reloads carbine
      Then Ada has 1 ammo for carbine
      And Ada can attack Guards with carbine

    Scenario: The last counter cannot be replaced
      Given Ada carries:
        | name   | reload | ammo |
        | pistol | 1      | 1    |
      Then Ada cannot reload pistol because of ATK-7
      When Ada attacks Guards with pistol and rolls 1 with cover die 1
      Then Ada cannot reload pistol because of ATK-7

    Scenario: Expended weapons
      Given Ada carries:
        | name    | keywords | ammo | copies |
        | grenade | Expended |      | 2      |
        | flamer  | Expended | 3    | 1      |
      When Ada attacks Guards with grenade and rolls 9 with cover die 1
      And Ada attacks Guards with flamer and rolls 9 with cover die 1
      Then Ada carries rifle, grenade and flamer
      And Ada has 2 counters for flamer

    Scenario: Single Shot
      Given Ada carries:
        | name   | keywords    | ammo |
        | rocket | Single Shot | 2    |
      When Ada attacks Guards with rocket and rolls 10 with cover die 1
      Then Ada's rocket is empty

  @ATK-8 @base
  Rule: ATK-8 Fists and knives
    Any Soldier can attack unarmed in their own Location, rolling one d10 against their Unarmed number. A knife is
    an ordinary weapon of range 0 that has no ammo to run out of.
    Keywords: unarmed, hand to hand, melee, knife, HtH

    Background:
      Given these Soldiers:
        | name | unarmed | space |
        | Bo   | 9       | 2     |

    Scenario: Unarmed, at range 0 only
      Then Ada cannot attack Guards unarmed because of ATK-8
      When Bo attacks Guards unarmed and rolls 8 with cover die 1
      Then Guards has 4 active reticles
      When Bo attacks Guards unarmed and rolls 9 with cover die 1
      Then Guards has 3 active reticles

    Scenario: A knife never runs out
      Given Bo carries:
        | name  | range |
        | knife | 0     |
      When Bo attacks Guards with knife and rolls 1 with cover die 1
      Then Bo can attack Guards with knife

  @ATK-9 @ruling
  Rule: ATK-9 Screening
    A Hostile cannot be attacked while one of its screeners has an active reticle and stands anywhere from the
    attacker's Location to its own, both included. A card is never its own screener, and cards that would screen
    one another, as a pair or in a ring, do not. "Screened by (0-2)" makes screeners of the cards of those
    values; "Screens" is written on the screener instead, and covers Hostile cards but not the Objective's targets.
    Keywords: screen, screened by, bodyguard, shield, protected

    Scenario Outline: Where a screener must stand, and what it must be
      Given these Soldiers:
        | name | space |
        | Ada  | 2     |
      And these Hostiles are in play:
        | name    | space   | value   | suppressed   | keywords          |
        | Officer | 3       | 1       |              | Screened by (0-1) |
        | Runner  | <space> | <value> | <suppressed> |                   |
      Then Ada <may> attack Officer with rifle

      Examples:
        | space | value | suppressed | may    |
        | 3     | 1     | 0          | cannot |
        | 2     | 0     | 0          | cannot |
        | 1     | 1     | 0          | can    |
        | 4     | 1     | 0          | can    |
        | 3     | 2     | 0          | can    |
        | 3     | 1     | 1          | can    |

    Scenario: Screens is printed on the screener
      Given these Hostiles are in play:
        | name      | space | keywords |
        | Bodyguard | 2     | Screens  |
      Then Ada cannot attack Guards with rifle because of ATK-9
      But Ada can attack Bodyguard with rifle

    Scenario: Screens does not cover a target
      Given the Objective is Destroy
      And the Objective has 1 target of Cover 1 that takes 1 Hit
      And the Objective is active
      And these Soldiers:
        | name | space |
        | Ada  | 5     |
      And these Hostiles are in play:
        | name      | space | keywords |
        | Bodyguard | 5     | Screens  |
      Then Ada can attack the target with rifle

    Scenario: A pair and a ring do not screen
      Given these Hostiles are in play:
        | name     | space | value | screened by |
        | Left     | 2     | 6     | 6           |
        | Right    | 2     | 6     | 6           |
        | Rock     | 2     | 3     | 4           |
        | Paper    | 2     | 4     | 5           |
        | Scissors | 2     | 5     | 3           |
      Then Ada can attack Left with rifle
      And Ada can attack Rock with rifle
