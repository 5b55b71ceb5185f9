@cardgame
Feature: Further keywords

  Background:
    Given a mission with 5 turns and the Objective in space 4
    And these Soldiers:
      | name | xp |
      | Ada  | 3  |
      | Bo   | 0  |

  @KEY-1 @base
  Rule: KEY-1 Immobile and Commander
    Immobile n stops moving once n reticles are killed. Commander: Hostiles roll an extra attack die and keep the
    higher.
    Ruling: A Commander needs an active reticle.
    Keywords: Immobile, Commander

    Scenario: A crippled truck stays
      Given these Hostiles are in play:
        | name  | space | range | reticles | killed | immobile after |
        | Truck | 3     | 0     | 2        | 1      | 1              |
      When the Soldier turn ends
      Then Truck is in space 3

    Scenario: The higher die counts
      Given these Hostiles are in play:
        | name  | commander | wounds on |
        | Major | yes       | 8         |
      And Major will roll 2, 8 with cover die 6
      When the Soldier turn ends
      Then Ada has 1 Wound

  @KEY-2 @ruling
  Rule: KEY-2 Evade and Maintain
    Evade (n XP): in the Soldier turn, or as an Event is drawn, pay to discard the card, for no XP; not a marked or
    named Hostile. Maintain n moves toward that range from its target. Be Hit is Size.
    Keywords: Evade, Maintain, Be Hit

    Scenario: A Hostile is evaded
      Given these Hostiles are in play:
        | name | evade |
        | Tank | 2     |
      When Ada evades Tank
      Then Tank is not in play
      And Ada has 1 XP

    Scenario: An Event is evaded
      Given space 2 is empty
      And Ada holds:
        | name | type     | hostile value |
        | Barn | Location | 2             |
      And the Hostile deck starts with:
        | name   | value | event | copies |
        | Scouts | 1     | yes   | 2      |
      And the Event deck starts with:
        | name  | copies | effects                                 | evade |
        | Delay | 2      | { do = "timer", direction = "forward" } | 1     |
      When Ada places Barn
      And the XP is paid
      Then the timer shows 5

    Scenario: It keeps its distance
      Given these Hostiles are in play:
        | name | space | maintain |
        | Jeep | 1     | 1        |
      When the Soldier turn ends
      Then Jeep is in space 2

  @KEY-3 @base
  Rule: KEY-3 Placement and targets by rule
    A Hostile may be placed n spaces Beyond or Behind, or in its target's Location, and may choose its target by a
    printed rule.
    Ruling: The players break ties.
    Keywords: Beyond, Behind, closest, target, tie

    Scenario: Two spaces Beyond, and a tie
      Given space 2 has:
        | name |
        | Lane |
      And space 3 has:
        | name |
        | Yard |
      And the Mission has:
        | reinforce |
        | 1         |
      And the Hostile deck starts with:
        | name   | place  | distance | aims    |
        | Mortar | beyond | 2        | closest |
      When the Soldier turn ends
      And the choice is "Bo"
      Then Mortar is in space 3
      And Mortar targets Bo

  @KEY-4 @base
  Rule: KEY-4 Deploying, Spray and Bolt Action
    Deploying costs an Action and gives what the card says. Spray gives a result for each die. With Bolt Action, each
    attack after the first in a turn costs a discard.
    Ruling: Moving ends a deployment.
    Keywords: deploy, bipod, tripod, Spray, Bolt Action

    Scenario: A deployed gun sprays
      Given Ada carries:
        | name | mode | dice | deployed         |
        | gun  | auto | 2    | { do = "spray" } |
      And these Hostiles are in play:
        | name   | space | reticles |
        | Guards | 1     | 3        |
      When Ada deploys gun
      And Ada attacks Guards with gun and rolls 9, 9 with cover die 6
      Then Guards has 1 active reticle

    Scenario: A second shot needs a card
      Given Ada carries:
        | name  | bolt action |
        | rifle | yes         |
      And these Hostiles are in play:
        | name   | space | reticles |
        | Guards | 1     | 3        |
      When Ada attacks Guards with rifle and rolls 1 with cover die 1
      Then Ada cannot attack Guards with rifle because of KEY-4

  @KEY-5 @ruling
  Rule: KEY-5 Recon, Find and Present
    Recon n takes n Locations into hand. Find gives free gear of that kind and price, within Loadout; on a Hostile,
    when it is eliminated. With no Soldier in that Location, the gear waits for the first to enter. Present fetches
    the named Hostile (OBJ-15).
    Keywords: Recon, Find, Present, gear

    Scenario: Gear waits where its owner fell
      Given Ada carries:
        | name  | cost |
        | rifle | 2    |
      And these Hostiles are in play:
        | name   | space | triggers                                                       |
        | Guards | 2     | { at = "eliminated", effects = [{ do = "find", points = 2 }] } |
      When Ada attacks Guards with rifle and rolls 9 with cover die 6
      And Bo moves to space 2
      And the choice is "rifle"
      Then Bo carries rifle

  @KEY-6 @base
  Rule: KEY-6 Several goals
    An Objective may have several goals, all needed, and may limit the range from which its targets are attacked.
    Ruling: One whose goal is not understood is settled with declare; it never becomes Eliminate Hostiles.
    Keywords: goals, declare, range

    Scenario: A goal that is not understood
      Given the Objective has:
        | declared |
        | yes      |
      And the Objective is active
      When the Soldier turn ends
      Then the mission is in progress

    Scenario: Both goals are needed
      Given the Objective has:
        | also       | turns |
        | keep-clear | 2     |
      And the Objective is active
      When the Soldier turn ends
      Then the mission is in progress
      When the Soldier turn ends
      Then the mission succeeds

  @KEY-7 @ruling
  Rule: KEY-7 Unknown keywords
    A keyword whose rule is unknown (Overkill, Jams, Self-Defense, Triggered, Adjacent, Aim, Stealth, Covert and
    others) is shown on its card and does nothing. An owner, who has the rulebook, can teach it once in a pack: a
    reminder with the moment to show it, or effects and triggers, which every card that prints it then follows. A pack
    can also redefine KEY-1 to KEY-5. A year, a banner and a counter's name are not rules.
    Keywords: keyword, teach, Overkill, Jams, Stealth, Covert

    Scenario: A taught keyword
      Given these cards:
        """
        [weapon.rifle]
        ranges = [{ range = 0, hit = 7 }]
        keywords = ["Steady 2"]
        [keyword.steady]
        always = [{ do = "add", to = "attack", amount = 1 }]
        """
      And Ada carries rifle
      And these Hostiles are in play:
        | name   | space | reticles |
        | Guards | 1     | 3        |
      When Ada attacks Guards with rifle and rolls 6 with cover die 6
      Then Guards has 2 active reticles
      And Guards has 0 suppressed reticles
