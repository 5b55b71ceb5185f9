@cardgame
Feature: Hostiles

  Background:
    Given a mission with 5 turns and the Objective in space 6
    And these Soldiers:
      | name | space | cover |
      | Ada  | 2     | 3     |
      | Bo   | 3     | 3     |
    And Ada carries:
      | name  |
      | rifle |

  @HOS-1 @base
  Rule: HOS-1 Targets
    As a Hostile comes into play, a counter drawn from a cup decides which Soldier it is after.
    Ruling: The cup starts with four counters for each Soldier, and is given the same again if it runs out. A Hostile
    sticks to its target, and gives the counter back on leaving play. The counters of a Soldier who leaves play
    are taken out, and the Hostiles that held them draw new ones.
    Keywords: target, cup, targeting counter, retarget, who is attacked, who Hostiles attack

    Scenario: The counter is kept until the card leaves
      Given space 2 reinforces on 1
      And the Hostile deck starts with:
        | name   |
        | Runner |
      And the cup will give Bo
      When the Soldier turn ends 2 times
      Then Runner targets Bo
      And Bo has 3 counters in the cup
      And Ada has 4 counters in the cup
      When Ada attacks Runner with rifle and rolls 7 with cover die 1
      Then Bo has 4 counters in the cup

    Scenario: An empty cup gets another set
      Given these Hostiles are in play:
        | name   | target | copies |
        | Guards | Ada    | 4      |
        | Cooks  | Bo     | 4      |
      And space 2 reinforces on 1
      And the Hostile deck starts with:
        | name   |
        | Runner |
      And the cup will give Bo
      Then Bo has 0 counters in the cup
      When the Soldier turn ends
      Then Bo has 3 counters in the cup

    Scenario: A Soldier who leaves takes their counters along
      Given these Hostiles are in play:
        | name   | space | target |
        | Guards | 4     | Bo     |
      When Bo is Removed
      Then Guards targets Ada
      And Bo has 0 counters in the cup

  @HOS-2 @base
  Rule: HOS-2 Placement
    A Hostile is put in the Location for which it was drawn. A keyword can send it instead to the Front-most or
    Rear-most Soldier, Beyond the one or Behind the other, to its own target, or to the Objective. Where that space
    is empty, it takes the closest card in the direction of the Soldiers.
    Keywords: placement, front-most, rear-most, beyond, behind, flank

    Scenario Outline: Where a card drawn for space 5 goes
      Given space 5 has:
        | reinforce | always reinforces |
        | 1         | yes               |
      And the Hostile deck starts with:
        | name   | place   | target |
        | Runner | <place> | Bo     |
      When the Soldier turn ends
      Then Runner is in space <space>

      Examples:
        | place      | space |
        |            | 5     |
        | Front-most | 3     |
        | Rear-most  | 2     |
        | Beyond     | 4     |
        | Behind     | 1     |
        | Target     | 3     |
        | Objective  | 6     |

    Scenario: Beyond the last card there is nowhere to stand
      Given spaces 4-5 are empty
      And space 2 reinforces on 1
      And the Hostile deck starts with:
        | name   | place  |
        | Runner | Beyond |
      When the Soldier turn ends
      Then Runner is in space 3

  @HOS-3 @ruling
  Rule: HOS-3 Reinforcements
    One card is drawn for every Location with a Reinforcement range that has a Soldier in it or says that it always
    draws, and one for every Hostile with such a range and an active reticle. Who draws is settled as the step
    begins. A card whose value is in the range is placed, and attacks this same turn; any other is discarded. The
    Objective draws nothing while it is Inactive.
    Keywords: reinforce, reinforcement range, arrivals, leader

    Scenario: A card in range arrives and attacks; one out of range is discarded
      Given space 2 reinforces on 0-1
      And space 3 reinforces on 0-1
      And the Hostile deck starts with:
        | name   | value | wounds on |
        | Runner | 1     | 5         |
        | Tank   | 2     |           |
      And Runner will roll 5 with cover die 3
      When the Soldier turn ends
      Then Runner is in space 2
      And Ada has 4 Health
      And Tank is not in play
      And the Hostile deck has 1 discard

    Scenario: Without a Soldier, only a Location that always draws does, and not an Inactive Objective
      Given space 1 reinforces on 1
      And space 5 has:
        | reinforce | always reinforces |
        | 1         | yes               |
      And the Objective has:
        | reinforce | always reinforces |
        | 1         | yes               |
      And the Hostile deck starts with:
        | name   | copies |
        | Runner | 3      |
      When the Soldier turn ends
      Then Runner is in space 5
      And the Hostile deck has 2 cards

    Scenario: A Hostile draws if it was there, and active, as the step began
      Given these Hostiles are in play:
        | name     | space | keywords        | suppressed |
        | Officer  | 4     | Reinforce (0-1) | 0          |
        | Sergeant | 5     | Reinforce (0-1) | 1          |
      And the Hostile deck starts with:
        | name     | keywords        |
        | Corporal | Reinforce (0-1) |
        | Runner   |                 |
      When the Soldier turn ends
      Then Corporal is in space 4
      And Runner is not in play

    Scenario Outline: A Hostile's range may depend on its Location
      Given space 4 has:
        | traits  |
        | <trait> |
      And these Hostiles are in play:
        | name    | space | keywords      | reinforce in          |
        | Officer | 4     | Reinforce (0) | { Structure = "0-3" } |
      And the Hostile deck starts with:
        | name   | value |
        | Runner | 2     |
      When the Soldier turn ends
      Then Runner is <where>

      Examples:
        | trait     | where       |
        | Structure | in space 4  |
        | Nature    | not in play |

  @HOS-4 @ruling
  Rule: HOS-4 The Hostiles' attacks
    In the order in which they entered play, the cards that have an active reticle and their target within range
    each attack once. A d10 is read in the column for the card's active reticles, and a d6 with Penetration added is
    compared with the Soldier's Cover. A card that has no attack table makes no attacks, but still closes to the
    range that it prints.
    Keywords: hostile attack, column, attack table, penetration, order

    Scenario Outline: The column goes by the active reticles
      Given these cards:
        """
        [hostile.gunners]
        name = "Gunners"
        value = 2
        reticles = 2
        attack = [
            { reticles = 2, bands = [{ roll = 4, wounds = 1 }, { roll = 7, wounds = 2 }] },
            { reticles = 1, bands = [{ roll = 7, wounds = 1 }] },
        ]
        """
      And these Hostiles are in play:
        | card    | suppressed   |
        | Gunners | <suppressed> |
      And Gunners will roll <d10> with cover die 3
      When the Soldier turn ends
      Then Ada has <wounds> Wounds

      Examples:
        | suppressed | d10 | wounds |
        | 0          | 6   | 1      |
        | 0          | 7   | 2      |
        | 1          | 6   | 0      |
        | 1          | 7   | 1      |

    Scenario: Oldest first, with Penetration
      Given these Hostiles are in play:
        | name   | wounds on | penetration |
        | Sniper | 5         | 1           |
        | Guards | 5         | 0           |
      And Sniper will roll 5 with cover die 2
      And Guards will roll 5 with cover die 2
      When the Soldier turn ends
      Then Ada has 1 Wound
      And the log says "Sniper attacks" before "Guards attacks"

    Scenario: No attack when suppressed, or when only another Soldier is in range
      Given these Hostiles are in play:
        | name     | space | range | wounds on | suppressed |
        | Sniper   | 2     | 0     | 1         | 1          |
        | Brawlers | 3     | 0     | 1         | 0          |
      When the Soldier turn ends
      Then Ada has 0 Wounds
      And Bo has 0 Wounds

    Scenario: A card with no table closes to its range, and stops
      Given these Hostiles are in play:
        | name  | space | range |
        | Truck | 4     | 1     |
      When the Soldier turn ends 2 times
      Then Truck is in space 3

  @HOS-5 @ruling
  Rule: HOS-5 Wounds, Suppress or nothing
    A roll that gives Wounds inflicts them if it also defeats Cover, and otherwise gives the Soldier one Suppress. A
    miss is harmless, except that with miss_can_suppress a miss that defeats Cover gives one Suppress.
    Option: miss_can_suppress
    Keywords: wounds, cover holds, suppress, miss, near miss

    Scenario Outline: The results of a Hostile's roll
      Given the option miss_can_suppress is <option>
      And these Hostiles are in play:
        | name   | wounds on | result   |
        | Sniper | 5         | 2 Wounds |
      And Sniper will roll <d10> with cover die <d6>
      When the Soldier turn ends
      Then Ada has <wounds> Wounds
      And Ada has <suppress> Suppress

      Examples:
        | option | d10 | d6 | wounds | suppress |
        | false  | 5   | 3  | 2      | 0        |
        | false  | 5   | 2  | 0      | 1        |
        | false  | 4   | 3  | 0      | 0        |
        | true   | 4   | 3  | 0      | 1        |
        | true   | 4   | 2  | 0      | 0        |

  @HOS-6 @base
  Rule: HOS-6 Kill, All and Again
    Kill Downs the Soldier outright. All uses the same roll against each Soldier in the target's Location. Again
    gives the card a second attack, against a new target if the first has been Downed.
    Ruling: A Kill that fails to defeat Cover is one Suppress. The second attack is made only if its target is in
    range, and never leads to a third.
    Keywords: kill result, all, again, area, twice

    Scenario Outline: Kill
      Given these Hostiles are in play:
        | name   | wounds on | result |
        | Sniper | 5         | Kill   |
      And Sniper will roll 5 with cover die <d6>
      When the Soldier turn ends
      Then Ada <fate>

      Examples:
        | d6 | fate           |
        | 3  | is Downed      |
        | 2  | has 1 Suppress |

    Scenario: All strikes the whole Location, each against their own Cover
      Given these Soldiers:
        | name | space | cover |
        | Cy   | 2     | 4     |
        | Di   | 2     | 1     |
      And these Hostiles are in play:
        | name   | wounds on | result       |
        | Mortar | 5         | 1 Wound, All |
      And Mortar will roll 5 with cover die 3
      When the Soldier turn ends
      Then Ada has 1 Wound
      And Di has 1 Wound
      And Cy has 1 Suppress
      And Bo has 0 Wounds

    Scenario Outline: A Soldier who is spared does not save the others from All
      Given these Soldiers:
        | name | space | cover |
        | Di   | 2     | 1     |
      And these Hostiles are in play:
        | name   | wounds on | result   |
        | Mortar | 5         | <result> |
      And Ada holds:
        | name | timing     | effects          |
        | Duck | after-roll | { do = "spare" } |
      And Mortar will roll 5 with cover die 3
      When the Soldier turn ends
      And Ada plays Duck against Mortar
      Then Ada has 0 Wounds
      And Ada has 0 Suppress
      And Di <fate>

      Examples:
        | result       | fate        |
        | 1 Wound, All | has 1 Wound |
        | Kill, All    | is Downed   |

    Scenario: Again finds a new target, and there is no third attack
      Given these Soldiers:
        | name | health |
        | Ada  | 1      |
      And these Hostiles are in play:
        | name    | wounds on | result         |
        | Gunners | 5         | 1 Wound, Again |
      And Gunners will roll 5 with cover die 3
      And Gunners will roll 5 with cover die 3
      When the Soldier turn ends
      Then Ada is Downed
      And Bo has 1 Wound

    Scenario: Again is lost if the new target is out of range
      Given these Hostiles are in play:
        | name     | range | wounds on | result      |
        | Brawlers | 0     | 5         | Kill, Again |
      And Brawlers will roll 5 with cover die 3
      When the Soldier turn ends
      Then Bo is in play

  @HOS-7 @ruling
  Rule: HOS-7 Closing range
    A card that has an active reticle, but could not attack its target from where it is, takes one step toward that
    Soldier at no cost. If it is inside its own minimum range, it steps away. Immobile cards never move, and no
    card steps into an empty space or an Inactive Objective.
    Keywords: close range, hostile movement, advance, minimum range, immobile

    Scenario Outline: Who moves, with the target in space 2
      Given space 3 has:
        | entrance |
        | 5        |
      And these Hostiles are in play:
        | name   | space  | range   | suppressed   | keywords  |
        | Guards | <from> | <range> | <suppressed> | <keyword> |
      When the Soldier turn ends
      Then Guards is in space <to>

      Examples:
        | from | range | suppressed | keyword  | to |
        | 4    | 0     | 0          |          | 3  |
        | 1    | 0     | 0          |          | 2  |
        | 4    | 0-2   | 0          |          | 4  |
        | 3    | 2-3   | 0          |          | 4  |
        | 4    | 0     | 1          |          | 4  |
        | 4    | 0     | 0          | Immobile | 4  |

    Scenario: A card whose fire is blocked closes in
      Given space 3 has:
        | keywords   |
        | Obstructed |
      And these Hostiles are in play:
        | name   | space | wounds on |
        | Sniper | 4     | 5         |
      When the Soldier turn ends
      Then Sniper is in space 3

    Scenario: Not into an empty space, nor into the Inactive Objective
      Given space 4 is empty
      And these Hostiles are in play:
        | name     | space | range |
        | Brawlers | 5     | 0     |
        | Mortar   | 5     | 4     |
      When the Soldier turn ends
      Then space 5 has 2 Hostiles

  @HOS-8 @ruling
  Rule: HOS-8 Hostiles recover
    Every Hostile card loses one Suppress. The Soldiers lose none.
    Keywords: remove suppress, recover, rally

    Scenario: One from each card, and none from a Soldier
      Given these Soldiers:
        | name | suppress |
        | Ada  | 1        |
      And these Hostiles are in play:
        | name   | reticles | suppressed |
        | Guards | 3        | 2          |
        | Cooks  | 1        | 1          |
      When the Soldier turn ends
      Then Guards has 1 suppressed reticle
      And Cooks has 1 active reticle
      And Ada has 1 Suppress

  @HOS-9 @base
  Rule: HOS-9 The timer
    The last step of the turn takes one off the timer.
    Keywords: timer, advance, clock

    Scenario: One turn, one step of the timer
      When play reaches the timer step
      Then the timer shows 5
      When the Soldier turn ends
      Then the timer shows 4

  @HOS-10 @base
  Rule: HOS-10 Hostile keywords
    A Fearless card cannot be suppressed. With Inspire in play, each Hostile card loses a Suppress at the start of
    the attack step. Other cards have less Cover at range 0, have a Size that is added to attack rolls against
    them, hold Soldiers in their Location while they have an active reticle, or leave play once they have attacked.
    When an ambush arrives, either its XP is paid or every Soldier in its Location takes a Suppress.
    Ruling: Inspire works even while its own card is suppressed. A card that leaves after its attack does so even if
    the attack was cancelled, and gives no XP.
    Keywords: fearless, inspire, size, ambush, close cover, pinned, cannot leave, leaves

    Scenario: Fearless ignores Suppress, but not Kills
      Given these Hostiles are in play:
        | name    | reticles | keywords |
        | Zealots | 2        | Fearless |
      When Ada attacks Zealots with rifle and rolls 1 with cover die 6
      Then Zealots has 2 active reticles
      When Ada attacks Zealots with rifle and rolls 7 with cover die 6
      Then Zealots has 1 active reticle

    Scenario: Inspire wakes a card in time to attack
      Given these Hostiles are in play:
        | name    | suppressed | wounds on | keywords |
        | Sniper  | 1          | 5         |          |
        | Officer | 1          |           | Inspire  |
      And Sniper will roll 5 with cover die 3
      When the Soldier turn ends
      Then Ada has 1 Wound

    Scenario: Size, and lower Cover at range 0
      Given these Hostiles are in play:
        | name | space | reticles | size | cover | close cover |
        | Tank | 3     | 3        | 2    | 6     | 2           |
      When Ada attacks Tank with rifle and rolls 5 with cover die 2
      Then Tank has 1 suppressed reticle
      When Ada moves to space 3
      And the Soldier turn ends
      And Ada attacks Tank with rifle and rolls 5 with cover die 2
      Then Tank has 2 active reticles
      And Tank has 0 suppressed reticles

    Scenario: A card holds Soldiers only while it is active
      Given these Hostiles are in play:
        | name | space | keywords |
        | Dogs | 2     | Pins     |
      Then Ada cannot move to space 1 because of HOS-10
      But Bo can move to space 2
      When Ada attacks Dogs with rifle and rolls 1 with cover die 6
      Then Ada can move to space 1

    Scenario: A card leaves only after it has attacked
      Given these Hostiles are in play:
        | name   | space | range | wounds on | keywords |
        | Bomber | 3     | 0     | 5         | Leaves   |
      And Bomber will roll 5 with cover die 3, cancelled
      When the Soldier turn ends
      Then Bomber is in play
      When the Soldier turn ends
      Then Bomber is not in play
      And Ada has 0 XP

    Scenario: An ambush, unpaid and paid
      Given these Soldiers:
        | name | space | xp |
        | Bo   | 3     | 2  |
        | Cy   | 2     | 0  |
      And space 2 reinforces on 1
      And the Hostile deck starts with:
        | name    | keywords | copies |
        | Lurkers | Ambush 2 | 2      |
      When the Soldier turn ends
      Then Ada has 1 Suppress
      And Cy has 1 Suppress
      And Bo has 0 Suppress
      When the Soldier turn ends
      And the XP is paid
      Then Ada has 1 Suppress
      And Bo has 0 XP

  @HOS-11 @ruling
  Rule: HOS-11 Backing off, and several Inspires
    A card that is too near because it shares its target's Location steps off in the team's direction of travel,
    or the opposite way if that is closed to it. Two cards with Inspire remove two Suppresses.
    Keywords: minimum range, mortar, back off, inspire, stack

    Background:
      Given these Hostiles are in play:
        | name   | space | range | target |
        | Mortar | 3     | 1-3   | Bo     |

    Scenario: It backs off the way that the team is going
      When the Soldier turn ends
      Then Mortar is in space 4

    Scenario: With no card ahead, it goes the other way
      Given space 4 is empty
      When the Soldier turn ends
      Then Mortar is in space 2

    Scenario: Each Inspire counts
      Given these Hostiles are in play:
        | name    | reticles | suppressed | keywords | copies |
        | Guards  | 3        | 3          |          | 1      |
        | Officer | 1        | 0          | Inspire  | 2      |
      When play reaches the close range step
      Then Guards has 2 active reticles
