@campaign
Feature: Campaigns
  The source says only that a campaign follows its own instructions, so these are rulings, and a campaign's file may
  replace their numbers. A mission that names no cards here is River Patrol (48 Resources, Time 8, the Objective in
  space 4) with Ferry Post, against the smugglers.

  @CMP-1 @ruling
  Rule: CMP-1 The order of a campaign's missions
    A campaign is a roster, and missions that are linear, branching or free. Each names its Mission, Objective and
    Hostile deck, and may replace Resources, Time and Loadout. A linear campaign goes on after a failure. A link is
    followed on a success, on a failure, always, or by choice; a choice is offered after a failure only where no link
    is for failure. In a free campaign each mission is played once, when those that it needs are won. A campaign ends
    when no link applies, or no Player Soldier can serve.
    Keywords: campaign, branch, next mission, series, operation

    Scenario: A linear campaign goes on after a failure
      Given this campaign:
        """
        missions = [{ id = "a" }, { id = "b", resources = 30, time = 5 }]
        """
      When Ada sets out
      And the mission is lost
      And Ada sets out
      Then the mission's Resources are 30
      And the mission's Time is 5

    Scenario Outline: Links
      Given this campaign:
        """
        flow = "branching"
        missions = [
            { id = "a", next = [{ to = "b", when = "<b>" }, { to = "c", when = "<c>" }] }, { id = "b" }, { id = "c" },
        ]
        """
      When Ada sets out
      And the mission is <result>
      Then the ways on are <ways>

      Examples:
        | b       | c       | result | ways    |
        | success | failure | won    | b       |
        | success | failure | lost   | c       |
        | success | always  | won    | b and c |
        | success | success | lost   | none    |
        | choice  | choice  | lost   | b and c |
        | choice  | failure | lost   | c       |

    Scenario Outline: A free campaign
      Given this campaign:
        """
        flow = "free"
        missions = [{ id = "a" }, { id = "b" }, { id = "c", needs = ["b"] }]
        """
      When the mission "b" is chosen
      And Ada sets out
      And the mission is <result>
      Then the ways on are <ways>

      Examples:
        | result | ways    |
        | won    | a and c |
        | lost   | a       |

    Scenario: Nobody is left to lead
      Given this campaign:
        """
        roster = ["ada", "kit"]
        missions = [{ id = "a" }, { id = "b" }]
        """
      When Ada and Kit set out
      And the mission is lost, leaving:
        | name | status |
        | Ada  | KIA    |
      Then the campaign ends with the grade "Defeat"

  @CMP-2 @ruling
  Rule: CMP-2 What carries over between missions
    A campaign says which of these carry over: unspent XP, Wounds, gained skills, the same Soldiers, casualties and
    gear. By default all but gear do. Unspent XP is added to a Soldier's printed XP. With the same Soldiers, a muster
    starts from the last team, which the player may change. Kept gear costs nothing, and still counts against Loadout.
    A Soldier who sits out a mission heals fully.
    Ruling: Gear that was passed on is kept by whoever holds it at the end. Kept gear counts toward its card's limits.
    What a Soldier has no Loadout for on one mission is left behind, and is theirs again for the next.
    Keywords: campaign, veteran, rest, heal between missions, persistence, keep experience

    Scenario Outline: Wounds and XP
      Given this campaign:
        """
        carry = { <carry> }
        missions = [{ id = "a" }, { id = "b" }]
        """
      When Ada sets out
      And the mission is won, leaving:
        | name | health | xp |
        | Ada  | 2      | 3  |
      And Ada sets out
      Then Ada starts with <health> Health and <xp> XP

      Examples:
        | carry          | health | xp |
        |                | 2      | 4  |
        | wounds = false | 6      | 4  |
        | xp = false     | 2      | 1  |

    Scenario: Resting
      Given this campaign:
        """
        missions = [{ id = "a" }, { id = "b" }, { id = "c" }]
        """
      When Ada sets out
      And the mission is won, leaving:
        | name | health | xp |
        | Ada  | 2      | 3  |
      And Bo sets out
      And the mission is won
      And Ada sets out
      Then Ada starts with 6 Health and 4 XP

    Scenario: Gear that was passed on stays with its holder
      Given this campaign:
        """
        carry = { gear = true }
        missions = [{ id = "a" }, { id = "b" }]
        """
      When Ada with Flak Vest and Bo set out
      And the move "give ada flak-vest bo" is made in the mission
      And the mission is won
      And Ada and Bo set out
      Then Bo starts with the card Flak Vest

    Scenario: Kept gear counts toward its limit
      Given this campaign:
        """
        carry = { gear = true }
        missions = [{ id = "a" }, { id = "b" }]
        """
      When Ada with Flak Vest sets out
      And the mission is won
      Then Ada with Flak Vest cannot set out, because of SET-4

  @CMP-3 @base
  Rule: CMP-3 A Soldier's outcome after a campaign mission
    A Soldier who left play rolls for an outcome, and higher is better.
    Ruling: On a d10, 1-2 is dead, 3-5 misses the next mission, and 6 or more is back. A Removed Soldier adds 3. One
    who is back has at least half Health, rounded up. An owner may enter the result of their own rulebook's table.
    Keywords: campaign, casualty, outcome table, survive, hospital, dead

    Background:
      Given this campaign:
        """
        missions = [{ id = "a" }, { id = "b" }, { id = "c" }]
        """

    Scenario Outline: The table
      When Ada and Bo set out
      And the mission is won, leaving:
        | name | status   | health   |
        | Bo   | <status> | <health> |
      And the outcome roll for Bo is <die>
      Then on the roster Bo is "<condition>"

      Examples:
        | status  | health | die | condition               |
        | Downed  | 0      | 2   | died at a               |
        | Downed  | 0      | 3   | misses the next mission |
        | Downed  | 0      | 5   | misses the next mission |
        | Downed  | 0      | 6   | Health 3 of 5           |
        | Removed | 1      | 2   | misses the next mission |
        | Removed | 4      | 3   | Health 4 of 5           |

    Scenario: One mission is missed, by the owner's own table
      When Ada and Bo set out
      And the mission is won, leaving:
        | name | status |
        | Bo   | Downed |
      And the owner's table says that Bo is out
      Then Bo cannot set out, because of CMP-3
      When Ada sets out
      And the mission is won
      And Bo sets out
      Then Bo starts with 5 Health and 0 XP

  @CMP-4 @printed
  Rule: CMP-4 KIA in a campaign
    A Soldier who is Downed on an Escape is KIA (ESC-6), with no roll.
    Keywords: campaign, killed in action

    Scenario: There is nothing to roll
      Given this campaign:
        """
        missions = [{ id = "a", objective = "downed-glider" }, { id = "b" }]
        """
      When Ada and Bo set out
      And the mission is won, leaving:
        | name | status |
        | Bo   | KIA    |
      Then the campaign is at the rewards
      And on the roster Bo is "died at a"

  @CMP-5 @ruling
  Rule: CMP-5 Points for skills in a campaign
    A success gives points to buy skills: half the Mission's Objective space, rounded up. A skill costs its printed
    cost, and at least 1. It goes to a living Player Soldier who has served, and points may be saved. Skills so gained
    cost no Resources later, and do not count toward the Resource row. A skill's limit per Mission holds for all the
    living roster.
    Keywords: campaign, reward, level up, learn, advancement

    Background:
      Given this campaign:
        """
        missions = [{ id = "a", mission = "night-crossing" }, { id = "b", resources = 13 }]
        """

    Scenario: A skill is free from then on
      When Ada and Kit set out
      And the mission is won
      Then the team has 3 points for skills
      And Ada cannot learn Marksman, because of CMP-5
      And Kit cannot learn Planner, because of CMP-5
      When Ada learns Planner
      And Ada sets out
      Then Ada starts with the card Planner
      And the mission's Resource row counts 13
      And the team has 1 point for skills

    Scenario: A skill that is limited to one
      Given this campaign:
        """
        packs = ["starter", "drylands"]
        missions = [{ id = "a", points = 9 }, { id = "b" }]
        """
      When Ada and Bo set out
      And the mission is won
      And Ada learns Long Service
      Then Bo cannot learn Long Service, because of CMP-5

    Scenario: A failure gives none
      When Ada sets out
      And the mission is lost
      Then the team has 0 points for skills

  @CMP-6 @ruling
  Rule: CMP-6 Advantages and setbacks
    A success may offer a choice of advantages for a later mission: Resources, Time, Loadout, a lower Hostile value,
    named cards in hand, Recon, or a change to the Hostile deck. A failure may bring setbacks of the same kinds. Cards
    in hand and Recon go to the first Player Soldier, on top of the usual hand. One that names its mission waits for
    it, and serves each time that it is played until it is won.
    Keywords: campaign, reward, bonus, penalty

    Background:
      Given this campaign:
        """
        [[missions]]
        rewards = [
            { label = "Stores", resources = 4, at = ["m3"] },
            { label = "Help", hand = ["gunboat"], recon = 2, remove = ["bosun"] },
        ]
        setbacks = [{ label = "Late", time = -2 }]
        [[missions]]
        [[missions]]
        """

    Scenario: An advantage waits for its mission
      When Ada sets out
      And the mission is won
      And the advantage "Stores" is chosen
      And Ada sets out
      Then the mission's Resources are 48
      When the mission is won
      And Ada sets out
      Then the mission's Resources are 52

    Scenario: An advantage outlasts a failure on the way
      When Ada sets out
      And the mission is won
      And the advantage "Stores" is chosen
      And Ada sets out
      And the mission is lost
      And Ada sets out
      Then the mission's Resources are 52

    Scenario: Cards in hand, Recon and the Hostile deck
      When Ada sets out
      Then the mission's cards in hand are 7
      And the mission's Hostile cards are 26
      When the mission is won
      And the advantage "Help" is chosen
      And Ada sets out
      Then Ada starts with the card Gunboat
      And the mission's cards in hand are 10
      And the mission's Hostile cards are 25

    Scenario: A setback lasts for one mission
      When Ada sets out
      And the mission is lost
      And Ada sets out
      Then the mission's Time is 6
      When the mission is won
      And Ada sets out
      Then the mission's Time is 8

  @CMP-7 @ruling
  Rule: CMP-7 Cards that start in play
    A campaign's mission may start with named Locations, Hostiles or Events in given spaces. Such a Location costs
    nothing, and its effects on being placed do not happen. It draws its Hostiles when a Soldier first stands next to
    it, unless it is clear. A Hostile that starts on the Objective is one of its defenders.
    Keywords: campaign, fixed location, pre-placed, starting hostiles

    Scenario: A Location, and a Hostile in it
      Given this campaign:
        """
        [[missions]]
        setup.locations = [{ card = "culvert", space = 2, clear = true }, { card = "mudflats", space = 3 }]
        setup.hostiles = [{ card = "bosun", space = 2 }]
        """
      When Ada sets out
      Then space 2 starts with "Culvert and Bosun"
      And space 3 starts with "Mudflats"
      And CMP-7 is cited

  @CMP-8 @ruling
  Rule: CMP-8 Grades, ranks and medals
    A campaign ends with one of its own grades, and an epilogue: the first grade whose terms are met, or else the last.
    Ranks by XP earned and medals by deeds are optional, and have no effect on play.
    Keywords: campaign, score, ending, victory level, promotion

    Scenario Outline: The grade
      Given this campaign:
        """
        grades = [{ label = "Gold", wins = 2, most_dead = 0 }, { label = "Silver", won = ["b"] }, { label = "Tin" }]
        missions = [{ id = "a" }, { id = "b" }]
        """
      When Ada sets out
      And the mission is won
      And Ada and Bo set out
      And the mission is <result>, leaving:
        | name | status   |
        | Bo   | <status> |
      Then the campaign ends with the grade "<grade>"

      Examples:
        | result | status  | grade  |
        | won    | in play | Gold   |
        | won    | KIA     | Silver |
        | lost   | in play | Tin    |

    Scenario: A medal
      Given this campaign:
        """
        ranks = [{ name = "Private" }, { name = "Corporal", xp = 10 }]
        medals = [{ name = "Thread", health = 1 }, { name = "Ribbon", served = 2 }]
        missions = [{ id = "a" }]
        """
      When Ada and Bo set out
      And the mission is won, leaving:
        | name | health |
        | Bo   | 1      |
      Then the honours of Bo are "Private, Thread"
      And the honours of Ada are "Private"

  @CMP-9 @ruling
  Rule: CMP-9 Banking a result, and rules in prose
    A result is banked once. Until the next mission starts, undoing the end of the last one takes back all that it
    gave; after that, its end cannot be undone. Rules that a file states only in prose are shown at their moment, and the player applies them and chooses
    the grade.
    Keywords: campaign, undo after the end, counted twice, house rules

    Scenario: Once
      Given this campaign:
        """
        missions = [{ id = "a" }, { id = "b" }]
        """
      When Ada sets out
      And the mission is won
      And the campaign is opened again
      Then the team has 2 points for skills

    Scenario: Undoing the end
      Given this campaign:
        """
        missions = [{ id = "a" }, { id = "b" }]
        """
      When Ada and Bo set out
      And the mission is won, leaving:
        | name | status |
        | Bo   | KIA    |
      And the end of the mission is undone
      Then the campaign is at the mission
      And the team has 0 points for skills
      When the mission is won
      Then on the roster Bo is "fit"
      And the team has 2 points for skills

    Scenario: An earlier mission stays ended
      Given this campaign:
        """
        missions = [{ id = "a" }, { id = "b" }]
        """
      When Ada sets out
      And the mission is won
      And Ada sets out
      Then the end of mission 1 cannot be undone, because of CMP-9

    Scenario: Prose
      Given this campaign:
        """
        grades = [{ label = "Good", condition = "You enjoyed it" }, { label = "Bad", condition = "You did not" }]
        missions = [{ id = "a", prose.setup = "Take 5 more Resources." }]
        """
      When the player applies "resources +5"
      And Ada sets out
      Then the mission's Resources are 53
      When the mission is lost
      And the grade "Good" is chosen
      Then the campaign ends with the grade "Good"
