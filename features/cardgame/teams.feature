@cardgame
Feature: Buying a team

  Background:
    Given a mission with 7 turns and the Objective in space 3
    And these Soldiers:
      | name | cost | loadout | nation |
      | Ada  | 10   | 6       | Teal   |

  @TEM-1 @base
  Rule: TEM-1 One nation
    The Soldiers, and all that is bought for them, belong to one nation or to none. A branch counts as its nation, so
    Teal Rangers are Teal. A card may lift this rule for its team.
    Ruling: The nation is the first word of what the card prints, or the first two after North, South and the like.
    Printed gear is not checked.
    Keywords: nation, flag, country, mixed team, captured gear, allies

    Scenario Outline: A second Soldier
      Given these Soldiers:
        | name | nation   |
        | Bo   | <nation> |
      Then the set-up is <verdict>

      Examples:
        | nation       | verdict                  |
        | Teal         | legal                    |
        | Teal Rangers | legal                    |
        |              | legal                    |
        | Ochre        | refused because of TEM-1 |

    Scenario Outline: Gear of another nation
      Given Ada carries:
        | name  | nation |
        | rifle | Ochre  |
      And Ada knows:
        | name      | any nation |
        | Scrounger | <lifts>    |
      Then the set-up is <verdict>

      Examples:
        | lifts | verdict                  |
        | no    | refused because of TEM-1 |
        | yes   | legal                    |

  @TEM-2 @base
  Rule: TEM-2 Prerequisites, discounts and flaws
    A card may be bought only for a Soldier who meets its prerequisite: a printed cost, an HtH rating or another card.
    Some cards cost less beside another, and some bring XP, Loadout or other cards with them. A flaw that is only printed
    on Soldiers cannot be bought.
    Ruling: A discount takes no cost below 0. What comes with a card has no cost and no weight.
    Keywords: prerequisite, requires, specialist, discount, cheaper, flaw, negative cost, free gear

    Scenario Outline: A prerequisite on the Soldier's printed cost
      Given Ada knows:
        | name     | cost | needs cost |
        | Old Hand | 5    | <least>    |
      Then the set-up is <verdict>

      Examples:
        | least | verdict                  |
        | 10    | legal                    |
        | 11    | refused because of TEM-2 |

    Scenario: A skill that needs another
      Given Ada knows:
        | name    | needs |
        | Surgeon | Medic |
      Then the set-up is refused because of TEM-2

    Scenario Outline: A lower price beside another card
      Given the Mission has:
        | resources |
        | 12        |
      And Ada knows:
        | name    | cost | prices       |
        | <other> | 1    |              |
        | Steady  | 4    | old-hand = 1 |
      Then the set-up is <verdict>

      Examples:
        | other    | verdict                  |
        | Old Hand | legal                    |
        | Cook     | refused because of SET-2 |

    Scenario Outline: A discount stops at nothing
      Given the Mission has:
        | resources   |
        | <resources> |
      And Ada knows:
        | name    | discounts                   |
        | Haggler | on = ["weapon"], amount = 3 |
      And Ada carries:
        | name  | cost |
        | rifle | 2    |
      Then the set-up is <verdict>

      Examples:
        | resources | verdict                  |
        | 10        | legal                    |
        | 9         | refused because of SET-2 |

    Scenario: A flaw yields no Resources
      Given Ada knows:
        | name    | cost | printed only |
        | Jitters | -2   | yes          |
      Then the set-up is refused because of TEM-2

    Scenario: What comes with a card
      Given these cards:
        """
        [equipment.anvil]
        name = "anvil"
        cost = 30

        [equipment.pack-frame]
        name = "pack frame"
        cost = 8
        gear = ["anvil"]
        xp = 2
        always = [{ do = "add", to = "loadout", amount = 2 }]
        """
      And Ada carries pack frame
      Then the set-up is legal
      And Ada carries pack frame and anvil
      And Ada has 2 XP

  @TEM-3 @base
  Rule: TEM-3 Launchers, fuel and attachments
    A launcher is bought once and comes empty. Its shots are bought singly, each with a cost and a weight, and it is the
    shot that is expended. Fuel is spent by the die, and no more can be bought. An attachment needs its weapon, and may
    carry ammo for it. A weapon's class comes from its type or its name.
    Ruling: A name gives its class by how it ends, so a Rifle Grenade is no Rifle.
    Keywords: launcher, rocket, shell, shots, fuel, attachment, tripod, weapon class

    Scenario Outline: Shots cost and weigh
      Given the Mission has:
        | resources   |
        | <resources> |
      And Ada carries:
        | name | cost | shot cost | shot weight | extra ammo |
        | tube | 2    | 3         | 2           | <shots>    |
      Then the set-up is <verdict>

      Examples:
        | resources | shots | verdict                  |
        | 18        | 2     | legal                    |
        | 17        | 2     | refused because of SET-2 |
        | 30        | 3     | refused because of SET-4 |

    Scenario: A launcher starts with the shots that were bought
      Given Ada carries:
        | name | shot cost | extra ammo |
        | tube | 1         | 2          |
      Then Ada has 2 counters on tube

    Scenario: No more fuel can be bought
      Given Ada carries:
        | name  | fuel | extra ammo |
        | torch | 7    | 1          |
      Then the set-up is refused because of SET-4

    Scenario Outline: An attachment needs a weapon of its class
      Given Ada carries:
        | name     | type      | traits   | needs          |
        | <weapon> | Weapon    | <traits> |                |
        | sling    | Equipment |          | Rifle, Carbine |
      Then the set-up is <verdict>

      Examples:
        | weapon        | traits  | verdict                  |
        | Curlew Rifle  |         | legal                    |
        | Heron         | Carbine | legal                    |
        | Rifle Grenade |         | refused because of TEM-3 |

    Scenario: An attachment's ammo goes to its weapon
      Given Ada carries:
        | name   | type      | ammo | needs |
        | pistol | Weapon    | 3    |       |
        | gun    | Weapon    | 4    |       |
        | mount  | Equipment | 2    | gun   |
      Then Ada has 6 ammo for gun
      And Ada has 3 ammo for pistol

  @TEM-4 @base
  Rule: TEM-4 Service Records and Situations
    A Service Record is bought like a skill, but by the kinds of Soldier that it lists, and each of its lines has so many
    uses. A team takes at most one Situation, which may change its Resources and each Soldier's XP.
    Ruling: Resources for each Location are counted for every space of the route.
    Keywords: service record, situation, more resources, non-player skill

    Scenario Outline: Who may have a Service Record
      Given these Soldiers:
        | name | kind   |
        | Bo   | <kind> |
      And Bo knows:
        | name        | bought by         |
        | Long Winter | non-player, squad |
      Then the set-up is <verdict>

      Examples:
        | kind   | verdict                  |
        | squad  | legal                    |
        | player | refused because of TEM-4 |

    Scenario Outline: A Situation changes the Resources and XP
      Given these cards:
        """
        [situation.thin-soup]
        resources = -1
        resources_per_space = 2
        xp = 1
        """
      And the Mission has:
        | resources   |
        | <resources> |
      And the Situation is Thin Soup
      Then the set-up is <verdict>
      And Ada has 1 XP

      Examples:
        | resources | verdict                  |
        | 5         | legal                    |
        | 4         | refused because of SET-2 |

  @TEM-5 @ruling
  Rule: TEM-5 A Soldier card is one person
    The builder and automatic teams take a Soldier once. A team file that repeats one is played, with a warning.
    Keywords: same soldier twice, duplicate, unique, copies

    Scenario: Different Soldiers
      Given these Soldiers:
        | name |
        | Bo   |
      Then the set-up gets no warning

    Scenario: One Soldier twice
      Given these Soldiers:
        | name | copies |
        | Bo   | 2      |
      Then the set-up is legal
      And the set-up gets a warning because of TEM-5
