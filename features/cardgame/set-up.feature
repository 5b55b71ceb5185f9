@cardgame
Feature: Set-up

  Background:
    Given a mission with 7 turns and the Objective in space 4
    And these Soldiers:
      | name | cost | loadout |
      | Ada  | 10   | 6       |

  @SET-1 @base
  Rule: SET-1 The route and the timer
    The spaces form a numbered line. The Mission card lies in space 1 and names the space of the Objective; the
    ones between start empty. The Mission's Time is the timer's first value.
    Keywords: route, spaces, layout, timer, time, start

    Scenario: The table at the start
      Given spaces 2-3 are empty
      Then space 1 holds the Mission
      And space 2 is empty
      And space 4 holds the Objective
      And the timer shows 7
      And Ada cannot move to space 2 because of LOC-4

  @SET-2 @base
  Rule: SET-2 Resources
    The Mission's Resources are the most that the Soldiers, their gear and their skills may cost in total. At
    least one of the team must be a Player Soldier.
    Keywords: resources, budget, points, cost, team building

    Scenario Outline: Soldiers, gear and skills all count
      Given the Mission has:
        | resources   |
        | <resources> |
      And Ada carries:
        | name  | cost |
        | rifle | 4    |
      And Ada knows:
        | name     | cost |
        | Marksman | 3    |
      Then the set-up is <verdict>

      Examples:
        | resources | verdict                  |
        | 17        | legal                    |
        | 16        | refused because of SET-2 |

    Scenario: A team needs a Player Soldier
      Given these Soldiers:
        | name | kind       |
        | Ada  | Non-Player |
      Then the set-up is refused because of SET-2

  @SET-3 @base
  Rule: SET-3 Three kinds of Soldier
    Player Soldiers hold cards, take two Actions, and have gear and skills bought for them. Non-Player Soldiers
    hold no cards, come with their gear printed, and have Actions that depend on their present Health. Squad
    Soldiers hold no cards either; their Health sets both their Actions and the number that they hit on, with a
    single d10 that never needs ammo. Only Player Soldiers can have anything bought for them.
    Keywords: player soldier, non-player, NPS, squad, how many actions, printed gear

    Background:
      Given these cards:
        """
        [weapon.carbine]
        name = "carbine"
        ranges = [{ range = "0-1", hit = 7 }]

        [soldier.ines]
        name = "Ines"
        kind = "non-player"
        health = 3
        gear = ["carbine"]
        by_health = [{ health = 3, actions = 3 }, { health = 1, actions = 1 }]

        [soldier.kit]
        name = "Kit"
        kind = "squad"
        health = 2
        by_health = [{ health = 2, actions = 2, hit = [6, 8] }, { health = 1, actions = 1, hit = [9] }]
        """
      And these Hostiles are in play:
        | name   | space | cover | reticles |
        | Guards | 2     | 6     | 3        |

    Scenario: At full Health
      Given these Soldiers:
        | card |
        | Ines |
        | Kit  |
      Then Ada has 2 Actions left
      And Ines has 3 Actions left
      And Ines carries carbine
      And Ines cannot begin a Discard and Draw because of SET-3
      When Kit attacks Guards and rolls 1 with cover die 1
      And Kit attacks Guards and rolls 8 with cover die 1
      Then Guards has 1 suppressed reticle

    Scenario: Wounds slow all but a Player Soldier
      Given these Soldiers:
        | name | card | wounds |
        | Ada  |      | 4      |
        | Ines | Ines | 1      |
        | Kit  | Kit  | 1      |
      Then Ada has 2 Actions left
      And Ines has 1 Action left
      And Kit has 1 Action left
      And Kit cannot attack Guards because of ATK-1

    Scenario: Nothing is bought for the others
      Given these Soldiers:
        | card |
        | Ines |
      And Ines carries carbine
      Then the set-up is refused because of SET-3

  @SET-4 @base
  Rule: SET-4 Loadout and limits
    A piece of gear weighs what it costs, unless it prints a weight. Each Soldier can carry up to their Loadout, as
    changed by the Mission. Skills have no weight, and printed gear has no cost. A Soldier cannot have the same
    skill twice, and limits that a card prints per Soldier or per Mission must be kept.
    Ruling: Printed gear has no weight either. Each extra ammo counter has cost 1 and weight 1. Printed copies
    count toward a limit when another is bought.
    Keywords: loadout, weight, carry, limit, extra ammo, encumbrance

    Scenario Outline: What fits in a Loadout of 6
      Given the Mission has:
        | loadout    |
        | <modifier> |
      And Ada carries:
        | name  | cost   | weight   | ammo | extra ammo |
        | rifle | <cost> | <weight> | 3    | <extra>    |
      And Ada knows:
        | name     | cost |
        | Marksman | 5    |
      Then the set-up is <verdict>

      Examples:
        | modifier | cost | weight | extra | verdict                  |
        | 0        | 6    |        | 0     | legal                    |
        | 0        | 7    |        | 0     | refused because of SET-4 |
        | 0        | 7    | 6      | 0     | legal                    |
        | -1       | 6    |        | 0     | refused because of SET-4 |
        | 0        | 6    |        | 1     | refused because of SET-4 |

    Scenario: Extra ammo costs Resources too
      Given the Mission has:
        | resources |
        | 11        |
      And Ada carries:
        | name  | ammo | extra ammo |
        | rifle | 3    | 2          |
      Then the set-up is refused because of SET-2
      And Ada has 5 ammo for rifle

    Scenario: Printed gear is free and weightless
      Given these cards:
        """
        [weapon.cannon]
        name = "cannon"
        cost = 20
        ranges = [{ range = 1, hit = 7 }]
        """
      And these Soldiers:
        | name | gear   |
        | Ada  | cannon |
      And the Mission has:
        | resources |
        | 10        |
      Then the set-up is legal
      And Ada carries cannon

    Scenario: The same skill twice
      Given Ada knows:
        | name     | copies |
        | Marksman | 2      |
      Then the set-up is refused because of SET-4

    Scenario Outline: Printed limits
      Given these Soldiers:
        | name |
        | Bo   |
      And Ada carries:
        | name    | copies | limit per <whom> |
        | grenade | 2      | <limit>          |
      And Bo carries grenade
      Then the set-up is <verdict>

      Examples:
        | whom    | limit | verdict                  |
        | soldier | 2     | legal                    |
        | soldier | 1     | refused because of SET-4 |
        | mission | 3     | legal                    |
        | mission | 2     | refused because of SET-4 |

  @SET-5 @base
  Rule: SET-5 The team's start
    Everyone begins on the Mission card, with the XP that their card prints. A Player Soldier's opening hand has
    as many cards as their Health.
    Keywords: opening hand, starting XP, deal, start

    Scenario: Hands are dealt to Player Soldiers only
      Given these Soldiers:
        | name | kind   | health | xp |
        | Ada  | Player | 4      | 2  |
        | Kit  | Squad  | 2      | 0  |
      And the Action deck starts with:
        | name | copies |
        | Aim  | 9      |
      When the mission is set up
      Then Ada is in space 1
      And Ada has 2 XP
      And Ada holds 4 cards
      And Kit holds nothing

  @SET-6 @base
  Rule: SET-6 Where the Locations are kept
    Depending on the cards in use, the Locations are mixed into the Action deck or kept as a separate deck. A
    Location Marker card is discarded to draw from that deck.
    Ruling: A set-up is not allowed if there are too few Locations to fill the route, or if Collateral Damage
    (LOC-8) forbids every attack that could hurt a target.
    Keywords: location deck, location marker, action deck, impossible

    Scenario: Locations in the Action deck are drawn like any card
      Given the Action deck starts with:
        | name | type     |
        | Ford | Location |
      When Ada begins a Discard and Draw
      Then Ada holds Ford

    Scenario: A deck of their own is reached only by a Marker
      Given the Location deck starts with:
        | name |
        | Ford |
      And Ada holds:
        | name   | marker | effects                   |
        | Marker | yes    | { do = "fetch-location" } |
      When Ada begins a Discard and Draw
      Then Ada holds Marker
      When Ada plays Marker
      Then Ada holds Ford

    Scenario Outline: Two empty spaces need two Locations
      Given spaces 2-3 are empty
      And the Action deck starts with:
        | name | type     | copies   |
        | Ford | Location | <copies> |
      Then the set-up is <verdict>

      Examples:
        | copies | verdict                  |
        | 2      | legal                    |
        | 1      | refused because of SET-6 |

    Scenario Outline: A target must be open to some attack
      Given the Objective is Destroy
      And only <kinds> attacks can damage the target
      And the Objective has:
        | keywords          |
        | Collateral Damage |
      Then the set-up is <verdict>

      Examples:
        | kinds             | verdict                  |
        | Explosion or Semi | legal                    |
        | Explosion or Auto | refused because of SET-6 |
