@cardgame
Feature: Conditions, bans and changes to attacks

  Background:
    Given a mission with 5 turns and the Objective in space 4
    And these Soldiers:
      | name | xp | tests        |
      | Ada  | 3  | { pick = 6 } |
    And Ada carries:
      | name  | weight |
      | rifle | 3      |

  @CRD-15 @ruling
  Rule: CRD-15 Conditions
    A card's text may depend on the turn, the Location, the Soldier, the Hostile or the dice. A standing modifier is
    tested afresh each time that it is counted. A Hostile counts as suppressed while any of its reticles is. A natural
    roll is what any one d10 shows before modifiers. Printed gear adds nothing to what a Soldier carries.
    Keywords: condition, from turn, suppressed target, natural roll, only if

    Scenario Outline: A bonus against a suppressed target
      Given Ada knows:
        | name     | always                                                                  |
        | Finisher | { do = "add", to = "attack", amount = 2, when = { suppressed = true } } |
      And these Hostiles are in play:
        | name   | space | reticles | suppressed   |
        | Guards | 1     | 1        | <suppressed> |
      When Ada attacks Guards with rifle and rolls 5 with cover die 6
      Then Guards is <fate>

      Examples:
        | suppressed | fate        |
        | 1          | not in play |
        | 0          | in play     |

    Scenario Outline: A Hostile's bonus for the Location in which it stands
      Given space 2 has:
        | traits  |
        | <trait> |
      And these Hostiles are in play:
        | name   | space | range | wounds on | always                                                                        |
        | Lurker | 2     | 0-1   | 7         | { do = "add", to = "attack", amount = 2, when = { stands_in = "Structure" } } |
      And Lurker will roll 5 with cover die 6
      When the Soldier turn ends
      Then Ada has <wounds> Wounds

      Examples:
        | trait     | wounds |
        | Structure | 1      |
        | Nature    | 0      |

    Scenario: A rule of the Mission that starts in a later turn
      Given the Mission has:
        | always                                                                               |
        | { do = "add", to = "entrance", amount = 2, where = "every", when = { turn = "2+" } } |
      Then space 2 has Entrance cost 0
      When the Soldier turn ends
      Then space 2 has Entrance cost 2

    Scenario Outline: A reward for killing it only with one kind of attack
      Given Ada carries:
        | name | mode      | dice |
        | bomb | explosion | 1    |
      And these Hostiles are in play:
        | name | space | reticles | triggers                                                                                                      |
        | Post | 1     | 2        | { at = "eliminated", when = { only_by = "Explosion" }, effects = [{ do = "timer", direction = "backward" }] } |
      When Ada attacks Post with <first> and rolls 9 with cover die 6
      And Ada attacks Post with bomb and rolls 9 with cover die 6
      Then the timer shows <timer>

      Examples:
        | first | timer |
        | bomb  | 6     |
        | rifle | 5     |

    Scenario Outline: Open ground, and a Hostile that leaves if it does no harm
      Given the Mission has:
        | always                                      |
        | { do = "add", to = "incoming", amount = 2 } |
      And these Hostiles are in play:
        | name   | space | wounds on | triggers                                                  |
        | Raider | 2     | 7         | { at = "missed", effects = [{ do = "discard-hostile" }] } |
      And Raider will roll <die> with cover die 6
      When the Soldier turn ends
      Then Raider is <fate>

      Examples:
        | die | fate        |
        | 5   | in play     |
        | 4   | not in play |

    Scenario Outline: A d6 that must not fall short of the Soldier's numbers
      Given these Soldiers:
        | name | movement | cover |
        | Bo   | 2        | 1     |
      And Bo holds:
        | name | effects                                                                                                                       |
        | Leap | { do = "roll", die = 6, minus = ["movement", "cover"], table = [{ roll = -99, effects = [{ do = "wound" }] }, { roll = 0 }] } |
      When Bo plays Leap and rolls <die>
      Then Bo has <wounds> Wounds

      Examples:
        | die | wounds |
        | 2   | 1      |
        | 3   | 0      |

    Scenario: A trigger on healing
      Given these Soldiers:
        | name | xp | wounds |
        | Bo   | 0  | 1      |
      And Bo knows:
        | name  | effects         | triggers                                                      |
        | Tonic | { do = "heal" } | { at = "healed", effects = [{ do = "gain-xp", amount = 2 }] } |
      When Bo uses Tonic
      Then Bo has 2 XP

  @CRD-16 @ruling
  Rule: CRD-16 Bans
    A card may forbid Soldiers to move, to enter a space, to attack, to play or place certain cards, or to activate the
    Objective. A ban holds against a free Move or Attack too. A card that cannot be played or placed can still be
    discarded.
    Keywords: ban, cannot, forbid, may not enter, too heavy to move

    Scenario: Too much gear to move
      Given the Mission has:
        | always                                                                     |
        | { do = "ban", what = "move", where = "every", when = { carrying = "3+" } } |
      Then Ada cannot move to space 2 because of CRD-16
      When Ada drops rifle
      Then Ada can move to space 2

    Scenario: Nobody goes on while a Soldier lags behind
      Given these Soldiers:
        | name | space |
        | Bo   | 2     |
      And space 2 has:
        | always                                                  |
        | { do = "ban", what = "move", when = { behind = true } } |
      Then Bo cannot move to space 3 because of CRD-16
      When Ada moves to space 2
      Then Bo can move to space 3

    Scenario: A Location that is closed while it holds two Hostile cards
      Given space 2 has:
        | always                                                          |
        | { do = "ban", what = "enter", when = { hostile_cards = "2+" } } |
      And these Hostiles are in play:
        | name   | space |
        | Guards | 2     |
        | Dogs   | 2     |
      Then Ada cannot move to space 2 because of CRD-16
      When Ada attacks Dogs with rifle and rolls 9 with cover die 6
      Then Ada can move to space 2

    Scenario: Only some Locations may be placed, and some cards may not be played
      Given space 2 is empty
      And the Mission has:
        | always                                                                                                                                                           |
        | { do = "ban", what = "place", where = "every", when = { location = "not Nature" } }, { do = "ban", what = "play", where = "every", when = { card = "Support" } } |
      And Ada holds:
        | name    | type     | traits    | effects            |
        | Barn    | location | Structure |                    |
        | Copse   | location | Nature    |                    |
        | Barrage | action   | Support   | { do = "gain-xp" } |
      Then Ada cannot place Barn because of CRD-16
      And Ada can place Copse
      And Ada cannot play Barrage because of CRD-16

    Scenario: A Hostile that cannot be attacked from afar
      Given these Hostiles are in play:
        | name   | space | always                                                        |
        | Shade  | 2     | { do = "ban", what = "attack-into", when = { range = "1+" } } |
        | Guards | 2     |                                                               |
      Then Ada cannot attack Shade with rifle because of CRD-16
      And Ada can attack Guards with rifle

    Scenario: The Objective needs a certain Location before it
      Given Ada is in space 3
      And the Objective has:
        | always                                                              |
        | { do = "ban", what = "activate", when = { card = "not Causeway" } } |
      Then Ada cannot activate the Objective because of CRD-16

  @CRD-17 @ruling
  Rule: CRD-17 After a Soldier's roll
    A card may act once a Soldier's attack is rolled and before its results are taken. A bonus then counts for that roll.
    Dice that are rolled again replace the old ones, for a Reload too, but set off no further trigger. A Hostile that
    rolls again rolls one d10, even under a Commander.
    Keywords: re-roll, roll again, natural 10, after rolling

    Background:
      Given these Hostiles are in play:
        | name   | space |
        | Guards | 1     |

    Scenario Outline: A trigger on a natural roll
      Given Ada knows:
        | name  | triggers                                                                  |
        | Lucky | { at = "rolled", when = { natural = 1 }, effects = [{ do = "gain-xp" }] } |
      When Ada attacks Guards with rifle and rolls <die> with cover die 6
      Then Ada has <xp> XP

      Examples:
        | die | xp |
        | 1   | 4  |
        | 2   | 3  |

    Scenario: A miss is rolled again
      Given Ada holds:
        | name  | timing | effects                            |
        | Again | rolled | { do = "reroll", roll = "attack" } |
      When Ada attacks Guards with rifle and rolls 2 with cover die 6
      And Ada plays Again and rolls 8
      Then Guards is not in play

  @CRD-18 @ruling
  Rule: CRD-18 Looking at a deck
    The cards that a player looks at stay on top of their deck, in the order in which they were seen. A search of that deck
    shuffles them back in.
    Keywords: look, peek, top card, scout the deck

    Scenario: A card that is seen is discarded, and the next is drawn
      Given Ada holds:
        | name     | effects                                                                              |
        | Spyglass | { do = "look", deck = "hostile", amount = 2, discard = 1 }, { do = "draw-hostiles" } |
      And the Hostile deck starts with:
        | name  |
        | Tank  |
        | Cooks |
        | Dogs  |
      When Ada plays Spyglass
      And the choice is "Discard Tank"
      Then the log says "Tank, then Cooks"
      And Cooks is in play

  @CST-3 @ruling
  Rule: CST-3 Prices in cards, gear and the team's Actions
    A price may be discards from the payer's own hand, gear of at least a given weight, or Actions from any Soldiers.
    Printed gear weighs nothing, so it cannot pay. A suppressed Soldier cannot give an Action. A card that makes a
    Move cost more Actions does so for a free Move too.
    Keywords: discard gear, any Soldier pays, Actions from any Soldiers

    Scenario: Another Soldier gives an Action
      Given these Soldiers:
        | name |
        | Bo   |
      And Ada holds:
        | name  | pay                  | effects            |
        | Heave | { team_actions = 1 } | { do = "gain-xp" } |
      When Ada plays Heave
      And the choice is "Bo"
      Then Bo has 1 Action
      And Ada has 2 Actions

    Scenario: Placing and moving cost more Actions
      Given space 3 is empty
      And Ada is in space 2
      And the Mission has:
        | always                                                                                                                        |
        | { do = "add", to = "place-cost", amount = 1, where = "every" }, { do = "add", to = "move-cost", amount = 1, where = "every" } |
      And Ada holds:
        | name | type     |
        | Barn | location |
      When Ada places Barn
      Then Ada has 1 Action
      And Ada cannot move to space 3 because of TRN-3

    Scenario Outline: A price in gear or in cards
      Given Ada holds:
        | name  | pay     | effects            |
        | Trade | <price> | { do = "gain-xp" } |
      Then Ada cannot play Trade because of CST-3

      Examples:
        | price         |
        | { gear = 4 }  |
        | { cards = 1 } |

  @ATK-10 @ruling
  Rule: ATK-10 Cards that change what an attack does
    An attack that ignores Cover always defeats it. A Suppress that counts as a Kill does so only on a Hostile that is not
    Fearless. A Soldier who ignores Suppress takes nothing when Cover holds. A card may also change the XP that an attack
    costs or earns, a weapon's Reload number, or the Actions that a Reload takes, which are at least 1.
    Keywords: ignore Cover, treat Suppress as a Kill, extra XP, pay to attack

    Scenario: Ignoring Cover
      Given Ada knows:
        | name    | always                            |
        | Piercer | { do = "ignore", what = "cover" } |
      And these Hostiles are in play:
        | name | space | cover |
        | Tank | 1     | 9     |
      When Ada attacks Tank with rifle and rolls 7 with cover die 1
      Then Tank is not in play

    Scenario Outline: A Suppress is a Kill
      Given these Hostiles are in play:
        | name | space | fearless   | always                    |
        | Levy | 1     | <fearless> | { do = "suppress-kills" } |
      When Ada attacks Levy with rifle and rolls 2 with cover die 6
      Then Levy is <fate>

      Examples:
        | fearless | fate        |
        | no       | not in play |
        | yes      | in play     |

    Scenario: An attack that costs XP, and earns more
      Given these Hostiles are in play:
        | name   | space | always                                                                                |
        | Picket | 1     | { do = "add", to = "attack-cost", amount = 2 }, { do = "add", to = "xp", amount = 5 } |
      When Ada attacks Picket with rifle and rolls 9 with cover die 6
      Then Ada has 7 XP

    Scenario: A slow Reload
      Given Ada carries:
        | name   | ammo | empty | always                                         |
        | musket | 3    | yes   | { do = "add", to = "reload-cost", amount = 1 } |
      When Ada reloads musket
      Then Ada has 0 Actions

  @WND-4 @ruling
  Rule: WND-4 Surviving a fall
    A Soldier whose Health reaches 0, from any cause, may first use a card that waits for this moment. One that lets them
    survive gives them the Health that it names, and they keep all that they hold.
    Keywords: survive, last stand, 1 Health, instead of being Downed

    Scenario: Surviving a Kill, once
      Given Ada knows:
        | name     | triggers                                                             |
        | Die Hard | { at = "falling", once = "mission", effects = [{ do = "survive" }] } |
      And these Hostiles are in play:
        | name   | space | wounds on | result |
        | Sniper | 2     | 5         | Kill   |
      And Sniper will roll 9 with cover die 6
      When the Soldier turn ends
      Then Ada has 4 Wounds
      And the mission is in progress

    Scenario: A last attack
      Given Ada knows:
        | name    | triggers                                                                        |
        | Defiant | { at = "falling", effects = [{ do = "grant", action = "attack", now = true }] } |
      And these Hostiles are in play:
        | name   | space | wounds on | result |
        | Sniper | 2     | 5         | Kill   |
      And Sniper will roll 9 with cover die 6
      When the Soldier turn ends
      And Ada attacks Sniper with rifle and rolls 9 with cover die 6
      Then Sniper is not in play
      And Ada is Downed

  @HOS-13 @ruling
  Rule: HOS-13 A Hostile's aura
    A Hostile may change the numbers of other Hostiles or of Soldiers, in its own Location or everywhere. It does so only
    while it has an active reticle.
    Keywords: aura, other Hostiles, bonus to all Hostiles

    Scenario Outline: A drummer helps the others in its Location
      Given these Hostiles are in play:
        | name    | space   | suppressed   | wounds on | always                                                                             |
        | Guards  | 2       | 0            | 7         |                                                                                    |
        | Drummer | <space> | <suppressed> |           | { do = "add", to = "attack", amount = 2, side = "hostiles", whom = "others-here" } |
      And Guards will roll 5 with cover die 6
      When the Soldier turn ends
      Then Ada has <wounds> Wounds

      Examples:
        | space | suppressed | wounds |
        | 2     | 0          | 1      |
        | 2     | 1          | 0      |
        | 3     | 0          | 0      |

  @HOS-14 @ruling
  Rule: HOS-14 A Hostile that attacks everyone
    A Hostile may attack each Soldier whom it can reach. Each attack has its own roll, and they are made in team order. It
    still closes range on its own target.
    Keywords: each Soldier in range, sweep, several attacks

    Scenario: Two Soldiers in range, and one beyond it
      Given these Soldiers:
        | name | space |
        | Bo   | 2     |
        | Cy   | 3     |
      And these Hostiles are in play:
        | name    | space | range | wounds on | sweeps |
        | Gunboat | 1     | 0-1   | 5         | yes    |
      And Gunboat will roll 9 with cover die 6
      And Gunboat will roll 9 with cover die 6
      When the Soldier turn ends
      Then Ada has 1 Wound
      And Bo has 1 Wound
      And Cy has 0 Wounds
