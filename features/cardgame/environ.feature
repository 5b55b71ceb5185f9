@cardgame
Feature: Environ and tests

  Background:
    Given a mission with 5 turns and the Objective in space 4
    And these Soldiers:
      | name | xp |
      | Ada  | 3  |
      | Bo   | 0  |

  @ENV-1 @base
  Rule: ENV-1 Environ rolls
    A place may print an Environ of a kind (Hot, Cold, Fever) and a number that a d10, with modifiers, must reach.
    Ruling: Each Soldier there rolls as the Soldier turn ends, after the Objective check. A modifier for one kind
    of Environ does not change the roll for another in the same place.
    Keywords: Environ, Hot, Cold, Fever, weather

    Scenario: Each Soldier rolls
      Given the Mission has:
        | environ                     |
        | { kind = "Cold", roll = 5 } |
      And Ada will roll 4
      And Bo will roll 5
      When the Soldier turn ends
      Then Ada has 1 Suppress
      And Bo has 0 Suppress

  @ENV-2 @base
  Rule: ENV-2 Hardy
    Hardy counters are of a kind too.
    Ruling: A Soldier who fails spends one of that kind, or else takes one Suppress.
    Option: environ_penalty
    Keywords: Hardy, Environ, counter

    Scenario: A Hardy counter is spent
      Given the Mission has:
        | environ                     |
        | { kind = "Cold", roll = 5 } |
      And Ada will roll 4
      And Bo will roll 5
      And these Soldiers:
        | name | hardy        |
        | Ada  | { Cold = 1 } |
      When the Soldier turn ends
      Then Ada has 0 Suppress
      And the log says "Ada spends 1 Hardy (Cold)"

    Scenario: The penalty can be a Wound
      Given the Mission has:
        | environ                     |
        | { kind = "Cold", roll = 5 } |
      And Ada will roll 4
      And Bo will roll 5
      And the option environ_penalty is wound
      When the Soldier turn ends
      Then Ada has 1 Wound

  @ENV-3 @ruling
  Rule: ENV-3 Pick, Shadow and Hack
    The best of the Soldiers who print the number rolls a d10, with modifiers, to reach it. With no such Soldier the
    test fails.
    A test that a Location offers costs no Action and has one try, unless its card prints a price or a further
    attempt. A door's test is different (LOC-12), because the way may lie through it.
    Keywords: Pick, Shadow, Hack, test

    Scenario: A lock is picked
      Given these Soldiers:
        | name | tests        |
        | Ada  | { pick = 9 } |
      And the Mission has:
        | abilities                                                                                     |
        | { effects = [{ do = "test", skill = "pick", modifier = 2, effects = [{ do = "gain-xp" }] }] } |
      When Ada uses Mission and rolls 7
      Then Ada has 4 XP

    Scenario: A Location's test costs no Action, and has one try
      Given these Soldiers:
        | name | tests        | space |
        | Ada  | { pick = 9 } | 2     |
      And space 2 has:
        | name | abilities                                                                                 |
        | Shed | { uses = 1, effects = [{ do = "test", skill = "pick", effects = [{ do = "gain-xp" }] }] } |
      When Ada uses Shed and rolls 1
      Then Ada has 2 Actions
      And Ada cannot use Shed because of CRD-12

  @ENV-4 @ruling
  Rule: ENV-4 A printed penalty
    A card may say that a failed Environ roll inflicts Wounds. They replace the usual penalty, whatever the option
    says, and a Hardy counter still wards them off.
    Keywords: Environ, penalty, Wound

    Scenario: Only the named kind of Environ wounds
      Given the Mission has:
        | environ                                                   | always                                                                                            |
        | { kind = "Cold", roll = 5 }, { kind = "Fever", roll = 5 } | { do = "add", to = "environ-wounds", amount = 1, where = "every", when = { location = "Fever" } } |
      And these Soldiers:
        | name | hardy         |
        | Bo   | { Fever = 1 } |
      And Ada will roll 4
      And Ada will roll 4
      And Bo will roll 5
      And Bo will roll 4
      When the Soldier turn ends
      Then Ada has 1 Wound
      And Ada has 1 Suppress
      And Bo has 0 Wounds
      And the log says "Bo spends 1 Hardy (Fever)"
