@cardgame
Feature: Prices, triggers and lasting effects

  Background:
    Given a mission with 5 turns and the Objective in space 4
    And these Soldiers:
      | name | xp |
      | Ada  | 3  |
      | Bo   | 0  |

  @CST-1 @base
  Rule: CST-1 Support costs
    A Support cost is paid in discards when the card is played.
    Ruling: Any Player Soldiers pay, the card itself does not count, a card that cannot be paid for cannot be played,
    and Retain does not ask for it again.
    Keywords: Support, discard, cost

    Scenario: The card does not pay for itself
      Given Ada holds:
        | name   | pay             | effects            |
        | Mortar | { support = 1 } | { do = "gain-xp" } |
      Then Ada cannot play Mortar because of CST-1

    Scenario: A team-mate pays
      Given Ada holds:
        | name   | pay             | effects            |
        | Mortar | { support = 1 } | { do = "gain-xp" } |
      And Ada holds 1 card
      And Bo holds 2 cards
      When Ada plays Mortar
      And the choice is "Bo discards"
      Then Bo has 1 card
      And Ada has 1 card
      And Ada has 4 XP

  @CST-2 @base
  Rule: CST-2 Other prices
    Cards may be priced in ammo, in their own counters, in the item itself or in time, and may offer XP in place of an
    Action. Support and Covert are also traits. Fuel is spent by the die, and a launcher's shots singly.
    Ruling: Ammo comes from the weapon that has most, before any that is expended. The last turn cannot be spent.
    Fuel that is found goes to the Soldier's weapon that burns it, and is lost if they have none.
    Keywords: ammo, expend, time, price, fuel, launcher

    Scenario: A cancel that costs ammo
      Given Ada carries:
        | name  | ammo |
        | rifle | 3    |
      And Ada holds:
        | name        | timing     | pay          | effects           |
        | Return Fire | after-roll | { ammo = 1 } | { do = "cancel" } |
      And these Hostiles are in play:
        | name   | space | wounds on |
        | Sniper | 2     | 5         |
      And Sniper will roll 9 with cover die 6
      When the Soldier turn ends
      And Ada plays Return Fire against Sniper
      Then Ada has 0 Wounds
      And Ada has 2 ammo for rifle

    Scenario: Fuel runs out
      Given Ada carries:
        | name  | fuel | dice |
        | torch | 3    | 2    |
      And these Hostiles are in play:
        | name   | space | reticles |
        | Guards | 1     | 3        |
      When Ada attacks Guards with torch and rolls 1, 1 with cover die 1
      Then Ada cannot attack Guards with torch because of CST-2

    Scenario: Fuel that is found fills an empty tank
      Given Ada carries:
        | name  | fuel | dice |
        | torch | 2    | 2    |
      And Ada holds:
        | name | effects                                       |
        | Can  | { do = "gain-ammo", amount = 3, fuel = true } |
      And these Hostiles are in play:
        | name   | space | reticles |
        | Guards | 1     | 3        |
      When Ada attacks Guards with torch and rolls 1, 1 with cover die 1
      And Ada plays Can
      Then Ada has 3 counters on torch
      And Ada can attack Guards with torch

  @CRD-11 @ruling
  Rule: CRD-11 Triggers
    A card in play may wait for a moment, and a card in hand may be played at one. Triggers are resolved once the
    Action or card that set them off is done: the Mission's first, then the route's, the Events', the Hostiles' and
    the Soldiers'. Cards may then answer. A trigger that works once does so once for each copy of its card, whoever
    holds it. After 1,000 chained effects in a turn, no more are resolved, and cards draw no more Events or Hostiles.
    Keywords: trigger, when, each time, moment, loop

    Scenario: A Location rewards each Soldier who enters
      Given space 2 has:
        | triggers                                                             |
        | { at = "entered", once = "soldier", effects = [{ do = "gain-xp" }] } |
      When Ada moves to space 2
      And Bo moves to space 2
      Then Ada has 4 XP
      And Bo has 1 XP

    Scenario: A Location is vacated when its last Hostile is discarded
      Given space 2 has:
        | triggers                                                                 |
        | { at = "vacated", effects = [{ do = "timer", direction = "backward" }] } |
      And these Hostiles are in play:
        | name   | space |
        | Guards | 2     |
      And Ada holds:
        | name  | effects                                                     |
        | Bluff | { do = "hostiles", effects = [{ do = "discard-hostile" }] } |
      When Ada plays Bluff
      Then the timer shows 6

    Scenario: A card's own attack table can say Again, once
      Given Bo holds:
        | name | effects                                                             |
        | Dare | { do = "hazard", bands = [{ roll = 1, wounds = 1, again = true }] } |
      And Dare will roll 5 with cover die 6
      And Dare will roll 5 with cover die 6
      When Bo plays Dare
      Then Bo has 2 Wounds

    Scenario: Gear that is passed on has still had its once
      Given Ada carries:
        | name   | type      | triggers                                                              |
        | Amulet | Equipment | { at = "turn-end", once = "mission", effects = [{ do = "gain-xp" }] } |
      When the Soldier turn ends
      And Ada passes Amulet to Bo
      And the Soldier turn ends
      Then Ada has 4 XP
      And Bo has 0 XP

    Scenario: Each copy of a piece of gear has its own once
      Given Bo carries:
        | name   | type      | copies | triggers                                                           |
        | Amulet | Equipment | 2      | { at = "turn-end", once = "turn", effects = [{ do = "gain-xp" }] } |
      When the Soldier turn ends
      And the Soldier turn ends
      Then Bo has 4 XP

    Scenario: Each retained copy has its own once, also after another has left play
      Given Bo holds:
        | name  | copies | retain | triggers                                                              |
        | Vigil | 3      | 9      | { at = "turn-end", once = "mission", effects = [{ do = "gain-xp" }] } |
      When Bo plays Vigil
      And Bo plays Vigil
      And the Soldier turn ends
      Then Bo has 2 XP
      When Bo plays Vigil
      And the Soldier turn ends
      Then Bo has 3 XP

    Scenario: Only the copy of a weapon that is fired is set off
      Given Bo carries:
        | name  | copies | triggers                                          |
        | rifle | 2      | { at = "attack", effects = [{ do = "gain-xp" }] } |
      And these Hostiles are in play:
        | name   | space | reticles |
        | Guards | 1     | 3        |
      When Bo attacks Guards with rifle and rolls 1 with cover die 1
      Then Bo has 1 XP

    Scenario: Manual text is recalled at the roll that it touches
      Given Ada carries:
        | name  | manual         | recall |
        | rifle | Mind the sling | attack |
      And these Hostiles are in play:
        | name   | space | reticles |
        | Guards | 1     | 3        |
      When Ada attacks Guards with rifle and rolls 1 with cover die 1
      Then the log says "Remember rifle" before "Ada misses"

  @CRD-12 @ruling
  Rule: CRD-12 Abilities and uses
    A card in play may have several abilities, each with its own moment and price. One that repeats or has a number of
    uses works once for each attack or other moment, and at most 20 times a turn. Any other works once a turn,
    and on a card that no Soldier holds, that is once for the whole team.
    Keywords: ability, uses, Service Record, repeat

    Scenario: An ability for the start of the turn cannot be used later
      Given Ada knows:
        | name  | timing     | effects            |
        | Drill | turn-start | { do = "gain-xp" } |
      When Ada moves to space 2
      Then Ada cannot use Drill because of CRD-1
      When the Soldier turn ends
      And Ada uses Drill
      Then Ada has 4 XP

    Scenario: The Mission's ability works once a turn for the team
      Given the Mission has:
        | abilities                          |
        | { effects = [{ do = "gain-xp" }] } |
      When Ada uses Mission
      Then Bo cannot use Mission because of CRD-12
      When the Soldier turn ends
      And Bo uses Mission
      Then Bo has 1 XP

    Scenario: A Soldier with no hand cannot pay for a draw
      Given these Soldiers:
        | name | kind       |
        | Cy   | non-player |
      And the Mission has:
        | abilities                                 |
        | { effects = [{ do = "fetch-location" }] } |
      Then Cy cannot use Mission because of CRD-13

    Scenario: The uses run out
      Given Ada knows:
        | name   | uses | effects            |
        | Tricks | 2    | { do = "gain-xp" } |
      When Ada uses Tricks
      And Ada uses Tricks
      Then Ada cannot use Tricks because of CRD-12

    Scenario: A team-mate's copy lends no uses, and a used copy stays used when it is passed
      Given Ada carries:
        | name  | type      | uses | effects            |
        | Tonic | Equipment | 1    | { do = "gain-xp" } |
      And Bo carries Tonic
      When Ada uses Tonic
      Then Ada cannot use Tonic because of CRD-12
      When Bo uses Tonic
      And Ada passes Tonic to Bo
      Then Bo cannot use Tonic because of CRD-12

    Scenario: Dropping a used copy leaves the other its use
      Given Ada carries:
        | name  | type      | copies | uses | effects            |
        | Tonic | Equipment | 2      | 1    | { do = "gain-xp" } |
      When Ada uses Tonic
      And Ada drops Tonic
      And Ada uses Tonic
      Then Ada has 5 XP

    Scenario: Passing gear does not renew an ability that has worked this turn
      Given Ada carries:
        | name  | type      | abilities                                         |
        | Radio | Equipment | { name = "Call", effects = [{ do = "gain-xp" }] } |
      When Ada uses radio-call
      And Ada passes Radio to Bo
      Then Bo cannot use radio-call because of CRD-9

    Scenario: The Mission's uses are not renewed by leaving its card
      Given the Mission has:
        | name   | abilities                                    |
        | Errand | { uses = 1, effects = [{ do = "gain-xp" }] } |
      And Ada is in space 1
      When Ada uses Errand
      And Ada moves to space 2
      Then Ada cannot use Errand because of CRD-12

  @CRD-13 @ruling
  Rule: CRD-13 Choices within a card
    A card's effects are resolved in order, and wait for any choice or free Action among them. The game stops only
    where there is a real choice, and a card with nothing to work on cannot be played.
    Keywords: choose, option, or, random, free Action

    Scenario: One of two effects
      Given these Soldiers:
        | name | wounds |
        | Ada  | 1      |
      And Ada holds:
        | name | effects                                                                                            |
        | Rest | { do = "choose", options = [{ effects = [{ do = "heal" }] }, { effects = [{ do = "gain-xp" }] }] } |
      When Ada plays Rest
      And the choice is "Gain 1 XP"
      Then Ada has 4 XP
      And Ada has 1 Wound

    Scenario: An attack as the Hostile attack step begins
      Given Ada carries:
        | name  |
        | rifle |
      And Ada holds:
        | name  | timing      | effects                                         |
        | Watch | attack-step | { do = "grant", action = "attack", now = true } |
      And these Hostiles are in play:
        | name   | space | wounds on |
        | Sniper | 2     | 5         |
      When the Soldier turn ends
      And Ada plays Watch
      And Ada attacks Sniper with rifle and rolls 9 with cover die 6
      Then Sniper is not in play

  @CRD-14 @ruling
  Rule: CRD-14 What lasts
    An effect lasts for the turn, until its Soldier or Hostile moves, or for the mission, as its card says. All that
    is on a Soldier or a Hostile ends when they leave play.
    Keywords: lasting, permanent, counter, until, next turn

    Scenario: A bonus for one Move does not pay for the next
      Given the option moves_per_turn is 2
      And space 2 has:
        | entrance |
        | 2        |
      And space 3 has:
        | entrance |
        | 2        |
      And Ada holds:
        | name   | effects                                                     |
        | Sprint | { do = "add", to = "movement", amount = 4, lasts = "once" } |
      When Ada plays Sprint
      And Ada moves to space 2
      Then Ada cannot move to space 3 because of LOC-5

    Scenario: A card that is played on paying to enter changes the Location that is entered
      Given space 2 has:
        | entrance |
        | 2        |
      And Ada holds:
        | name  | timing   | effects                                               |
        | Plank | entrance | { do = "lower-entrance", amount = 2, where = "here" } |
      When Ada moves to space 2
      And Ada plays Plank
      Then Ada is in space 2
      And space 2 has Entrance cost 0

    Scenario: An Action for the next turn
      Given Ada holds:
        | name | effects                                                                  |
        | Plan | { do = "later", effects = [{ do = "add", to = "actions", amount = 1 }] } |
      When Ada plays Plan
      And the Soldier turn ends
      Then Ada has 3 Actions left
      When the Soldier turn ends
      Then Ada has 2 Actions left

  @LOC-10 @base
  Rule: LOC-10 Sheltered and pinning Locations
    A Location may allow no attack in from outside, or only from a kind of Location. It may hold Soldiers while
    Hostiles are there, and a Hostile may bar the next space.
    Keywords: sheltered, cannot target, cannot leave, bar

    Scenario: No fire comes in
      Given space 2 has:
        | sheltered |
        | yes       |
      And Ada carries:
        | name  |
        | rifle |
      And these Hostiles are in play:
        | name   | space |
        | Guards | 2     |
      Then Ada cannot attack Guards with rifle because of LOC-10
