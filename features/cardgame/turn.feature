@cardgame
Feature: The turn

  Background:
    Given a mission with 5 turns and the Objective in space 4
    And these Soldiers:
      | name |
      | Ada  |
      | Bo   |
    And Ada carries:
      | name  | reload | ammo | weight |
      | rifle | 1      | 3    | 2      |
    And these Hostiles are in play:
      | name   | space | reticles |
      | Guards | 2     | 4        |

  @TRN-1 @ruling
  Rule: TRN-1 The sequence of play
    Each turn has the Soldier turn first. The Hostile turn follows, in this order: reinforce, attack, close range,
    remove Suppress, advance the timer.
    Keywords: sequence, order, phases, steps, hostile turn

    Scenario: The five steps, one after another
      Given space 1 reinforces on 1
      And the Hostile deck starts with:
        | name   | wounds on |
        | Runner | 5         |
      And these Hostiles are in play:
        | name     | space | range | reticles | suppressed |
        | Brawlers | 3     | 0     | 2        | 1          |
      And Runner will roll 5 with cover die 1
      When play reaches the attack step
      Then Runner is in space 1
      And Ada has 5 Health
      And Ada cannot move to space 2 because of TRN-1
      When play reaches the close range step
      Then Ada has 4 Health
      And Brawlers is in space 3
      When play reaches the remove suppress step
      Then Brawlers is in space 2
      And Brawlers has 1 suppressed reticle
      When play reaches the timer step
      Then Brawlers has 0 suppressed reticles
      And the timer shows 5
      When play reaches the soldier turn step
      Then the timer shows 4

  @TRN-2 @ruling
  Rule: TRN-2 Any order
    The Soldiers take their Actions in whatever order the player likes, switching back and forth. Actions cannot
    be saved for a later turn.
    Keywords: order, interleave, alternate, unused actions, save

    Scenario: Soldiers take turns within the turn
      When Ada moves to space 2
      And Bo moves to space 2
      And Ada attacks Guards with rifle and rolls 7 with cover die 1
      Then Ada has 0 Actions left
      And Bo has 1 Action left

    Scenario: Unused Actions are not saved
      When the Soldier turn ends
      Then Bo has 2 Actions left

  @TRN-3 @base
  Rule: TRN-3 What an Action buys
    Each of these takes one Action: a Move, an Attack, a Reload, a Discard and Draw, and removing one Suppress
    counter from oneself. A card can set a price in Actions for anything else.
    Keywords: actions, move, attack, reload, recover, cost

    Scenario: An Attack and a Reload use up the turn
      When Ada attacks Guards with rifle and rolls 1 with cover die 1
      And Ada reloads rifle
      Then Ada cannot move to space 2 because of TRN-3

    Scenario: Each Suppress counter takes an Action
      Given these Soldiers:
        | name | suppress |
        | Bo   | 3        |
      When Bo removes a Suppress
      And Bo removes a Suppress
      Then Bo has 1 Suppress
      And Bo cannot remove a Suppress because of TRN-3

    Scenario: A card with a price in Actions
      Given Bo holds:
        | name   | pay         | copies |
        | Search | actions = 1 | 2      |
      When Bo begins a Discard and Draw
      And Bo plays Search
      Then Bo cannot play Search because of TRN-3

  @TRN-4 @ruling
  Rule: TRN-4 A suppressed Soldier
    While a Soldier has Suppress, their Actions can go only to removing it, and no card lets them Move or
    Attack. They can go on playing and discarding cards.
    Keywords: suppressed, pinned, recover

    Background:
      Given these Soldiers:
        | name | suppress |
        | Ada  | 1        |

    Scenario: Actions must go to the Suppress first
      Then Ada cannot move to space 2 because of TRN-4
      And Ada cannot attack Guards with rifle because of TRN-4
      And Ada cannot begin a Discard and Draw because of TRN-4
      When Ada removes a Suppress
      Then Ada can move to space 2

    Scenario: Cards can be played, but give no Move or Attack
      Given Ada holds:
        | name   | effects                                                                |
        | Charge | { do = "grant", action = "move" }, { do = "grant", action = "attack" } |
        | Snipe  | { do = "hits" }                                                        |
      When Ada plays Charge
      Then Ada cannot move to space 2 because of TRN-4
      And Ada cannot attack Guards with rifle because of TRN-4
      And Ada cannot play Snipe on Guards because of TRN-4

    Scenario: A suppressed Soldier can discard for another's Move
      Given these Soldiers:
        | name | kind  |
        | Kit  | Squad |
      And space 2 has:
        | entrance |
        | 1        |
      And Ada holds 1 card
      When Kit moves to space 2
      Then Kit is in space 2
      And Ada holds nothing

  @TRN-5 @base
  Rule: TRN-5 Discard and Draw
    The Soldier discards as many cards as they like, even none, and draws until the hand is as large as their
    present Health. A Soldier with CX draws that many more cards as each Soldier turn starts.
    Ruling: There is no other refill, and a hand that is larger than Health after a Wound is kept.
    Keywords: draw, discard, hand size, refill, CX, combat experience, redraw

    Background:
      Given Ada holds:
        | name |
        | Aim  |
        | Duck |
      And the Action deck starts with:
        | name | copies |
        | Run  | 9      |

    Scenario: The hand is filled to present Health
      Given these Soldiers:
        | name | wounds |
        | Ada  | 2      |
      When Ada begins a Discard and Draw
      And Ada discards Aim
      Then Ada holds Duck, Run and Run
      And Ada has 1 Action left

    Scenario: Only CX draws by itself, and it can pass the hand size
      Given these Soldiers:
        | name | cx | health |
        | Bo   | 2  | 3      |
      Then Bo holds 2 cards
      When the Soldier turn ends
      Then Bo holds 4 cards
      And Ada holds 2 cards

    Scenario: A Wound forces no discard
      Given these Soldiers:
        | name | health |
        | Ada  | 2      |
      And these Hostiles are in play:
        | name   | wounds on |
        | Sniper | 5         |
      And Sniper will roll 5 with cover die 1
      When the Soldier turn ends
      Then Ada has 1 Health
      And Ada holds Aim and Duck

  @TRN-6 @ruling
  Rule: TRN-6 Free activities
    No Action is needed to play an Action card, to drop gear, or to hand gear or ammo to a Soldier in the same
    Location who can carry it. Something that was handed over stays with its new owner for the rest of the turn.
    Keywords: free, drop, give, pass, trade, share, swap, ammo

    Scenario: Playing, passing and dropping are free
      Given Ada holds 1 card
      When Ada plays Spare card
      And Ada passes rifle to Bo
      Then Bo carries rifle
      When Bo drops rifle
      Then Bo carries nothing
      And Ada has 2 Actions left
      And Bo has 2 Actions left

    Scenario: What was received stays until the next turn
      When Ada passes rifle to Bo
      Then Bo cannot pass rifle to Ada because of TRN-6
      When the Soldier turn ends
      Then Bo can pass rifle to Ada

    Scenario: Not to another Location
      When Bo moves to space 2
      Then Ada cannot pass rifle to Bo because of TRN-6

    Scenario: Not beyond the Loadout
      Given these Soldiers:
        | name | loadout |
        | Bo   | 1       |
        | Cy   | 2       |
      Then Ada cannot pass rifle to Bo because of TRN-6
      But Ada can pass rifle to Cy

  @TRN-7 @ruling
  Rule: TRN-7 The end of the Soldier turn
    First the Objective is checked. Then each card with Retain is either paid for or discarded.
    Keywords: end of turn, retain, upkeep, check

    Background:
      Given these Soldiers:
        | name | xp |
        | Ada  | 1  |
      And Ada retains:
        | name    | retain |
        | Spotter | 1      |

    Scenario: An unpaid card is discarded
      When the Soldier turn ends
      Then Ada retains nothing
      And Ada has 1 XP

    Scenario: A win comes before Retain is due
      Given the Objective is active
      When the Soldier turn ends
      Then the mission succeeds
      And Ada retains Spotter

  @TRN-8 @ruling
  Rule: TRN-8 Empty decks
    When a card has to be drawn from an empty deck, its discards become the new deck. With no discards either, the
    draw ends there and the log reports it. Cards that were discarded in the course of a draw are not shuffled
    back until it is over, nor played Action cards until the turn is.
    Keywords: reshuffle, shuffle, empty deck, discards, run out of cards

    Scenario: The discards become the deck when a card is needed
      Given the Action deck starts with:
        | name |
        | Aim  |
      And the Action discards start with:
        | name |
        | Duck |
      When Ada begins a Discard and Draw
      Then Ada holds Aim and Duck
      And the log says "the draw stops"

    Scenario: A Soldier never draws back what they just discarded
      Given Ada holds 2 cards
      When Ada begins a Discard and Draw
      And Ada discards a card
      Then Ada holds 1 card
      When Ada begins a Discard and Draw
      Then Ada holds 2 cards

    Scenario: A played card stays out for the turn
      Given Ada holds 1 card
      When Ada plays Spare card
      And Ada begins a Discard and Draw
      Then Ada holds nothing
      When the Soldier turn ends
      And Ada begins a Discard and Draw
      Then Ada holds 1 card

  @TRN-9 @ruling
  Rule: TRN-9 How long a card's gift lasts
    A Move, Attack, Reload or Discard and Draw that a card grants is used up before any Action is, and is lost when
    the Soldier turn ends. A bonus from a freely played card lasts through the Hostile turn. A bonus from a
    reaction counts only for the thing that it answered.
    Keywords: grant, free move, free attack, duration, bonus, expires

    Background:
      Given Ada holds:
        | name   | timing | effects                                   |
        | Dash   | turn   | { do = "grant", action = "move" }         |
        | Dig In | turn   | { do = "add", to = "cover", amount = 3 }  |
        | Aim    | attack | { do = "add", to = "attack", amount = 2 } |

    Scenario: The grant goes before an Action
      When Ada plays Dash
      And Ada moves to space 2
      Then Ada has 2 Actions left

    Scenario: An unused grant is lost
      When Ada plays Dash
      And the Soldier turn ends
      And Ada moves to space 2
      Then Ada has 1 Action left

    Scenario: A freely played bonus covers this Hostile turn and not the next
      Given these Hostiles are in play:
        | name   | wounds on |
        | Sniper | 5         |
      And Sniper will roll 5 with cover die 3
      And Sniper will roll 5 with cover die 3
      When Ada plays Dig In
      And the Soldier turn ends
      Then Ada has 5 Health
      When the Soldier turn ends
      Then Ada has 4 Health

    Scenario: A reaction's bonus serves one attack
      When Ada attacks Guards with rifle and rolls 5 with cover die 1
      And Ada plays Aim
      And Ada attacks Guards with rifle and rolls 5 with cover die 1
      Then Guards has 2 active reticles
      And Guards has 1 suppressed reticle

  @TRN-10 @ruling
  Rule: TRN-10 Passing gear
    Squad Soldiers cannot be given gear. Printed gear weighs nothing whoever carries it. Ammo can go only to a
    weapon of the same calibre, and the loaded counter stays. Limits per Soldier apply to gifts too.
    Keywords: give, pass, trade, calibre, ammo, squad

    Scenario: A Squad Soldier takes nothing
      Given these Soldiers:
        | name | kind  |
        | Kit  | Squad |
      Then Ada cannot pass rifle to Kit because of TRN-10

    Scenario: Printed gear stays weightless
      Given these Soldiers:
        | name | loadout |
        | Bo   | 0       |
      And Ada carries:
        | name   | weight | printed |
        | cannon | 9      | yes     |
      Then Ada can pass cannon to Bo

    Scenario: Ammo needs the same calibre, and the loaded counter stays
      Given Ada carries:
        | name   | ammo | calibre |
        | pistol | 2    | 9mm     |
      And Bo carries:
        | name | ammo | calibre |
        | SMG  | 2    | 9mm     |
      Then Ada cannot pass ammo for rifle to Bo
      When Ada passes ammo for pistol to Bo
      Then Bo has 3 ammo for SMG
      And Ada has 1 ammo for pistol
      And Ada cannot pass ammo for pistol to Bo

    Scenario: A limit per Soldier holds
      Given Ada carries:
        | name    | limit per soldier |
        | grenade | 1                 |
      And Bo carries grenade
      Then Ada cannot pass grenade to Bo because of SET-4
