Feature: Rescue, Bunker and Slayer on the route

  Background:
    Given a mission with 8 turns and the Objective in space 3
    And these Soldiers:
      | name | space | health |
      | Ada  | 3     | 1      |
      | Bo   | 2     | 5      |
    And Ada carries:
      | name    | range | mode      | dice |
      | rifle   | 0-1   | Semi      | 1    |
      | grenade | 0     | Explosion | 2    |
    And Bo carries:
      | name    | range |
      | carbine | 0-1   |
    And the Objective is active

  @RTE-5 @ruling
  Rule: RTE-5 Carry the prisoner home
    The prisoner starts in the Objective. A Soldier in the prisoner's space picks them up, for no Action, unless a
    Hostile with an active reticle is there. The mission succeeds when the carrier is on the Mission card. A carrier
    who leaves play drops the prisoner. At the end of a turn a dropped prisoner is taken by the oldest Hostile there
    with an active reticle, goes where it goes, and is dropped again when it leaves play.
    Keywords: crossover, epic, rescue, prisoner, carrier, pickup

    Background:
      Given the Objective is Rescue

    Scenario: Only the carrier need come home
      When Ada does the deed pickup
      And Ada moves to space 2
      And Bo moves to space 1
      And the Soldier turn ends
      Then the mission is in progress
      And space 2 says "prisoner"
      When Ada moves to space 1
      Then the mission succeeds
      And RTE-5 is cited

    Scenario: Nobody picks the prisoner up from afar
      Then Bo cannot do the deed pickup because of RTE-5

    Scenario: A guard must be suppressed first
      Given these Hostiles are in play:
        | name   | space | cover |
        | Jailer | 3     | 6     |
      Then Ada cannot do the deed pickup because of RTE-5
      When Ada attacks Jailer with rifle and rolls 9 with cover die 1
      Then Ada can do the deed pickup

    Scenario: The enemy does not take a prisoner who was never picked up
      Given these Hostiles are in play:
        | name   | space |
        | Jailer | 3     |
      When the Soldier turn ends
      Then the log does not say "takes the prisoner"

    Scenario: A Downed carrier drops the prisoner, and a Hostile takes them
      Given these Hostiles are in play:
        | name   | space | wounds on | target |
        | Hunter | 2     | 5         | Ada    |
      And Hunter will roll 9 with cover die 6
      When Ada does the deed pickup
      And Ada moves to space 2
      And the Soldier turn ends
      Then Ada is Downed
      And the list of needs says "eliminate Hunter, who has the prisoner"
      When Bo attacks Hunter with carbine and rolls 1 with cover die 6
      Then Bo cannot do the deed pickup because of RTE-5
      When Bo attacks Hunter with carbine and rolls 9 with cover die 6
      Then Bo can do the deed pickup

  @RTE-6 @ruling
  Rule: RTE-6 A Bunker falls to three Hits or one critical
    A Bunker is a target that takes 3 Hits. Each Hit that leaves it standing rolls a D6, and a 6 destroys it. Each
    Hostile card with an active reticle in the Objective or next to it adds 1 to the Bunker's Cover.
    Keywords: crossover, epic, bunker, critical, support

    Background:
      Given the Objective is Bunker
      And the Objective has 1 target of Cover 2 that takes 3 Hits

    Scenario: A critical destroys it at once
      Given the game will roll 2, 6
      When Ada attacks target 1 with grenade and rolls 9, 9 with cover die 2
      Then the mission succeeds
      And RTE-6 is cited

    Scenario: Without a critical it takes three Hits
      Given the game will roll 5, 5
      When Ada attacks target 1 with grenade and rolls 9, 9 with cover die 2
      Then the mission is in progress
      When Ada attacks target 1 with rifle and rolls 9 with cover die 2
      Then the mission succeeds

    Scenario: A defender next door supports it
      Given these Hostiles are in play:
        | name   | space |
        | Guards | 2     |
      When Ada attacks target 1 with rifle and rolls 9 with cover die 2
      Then target 1 has 0 Hits

    Scenario: A distant or suppressed defender does not
      Given these Hostiles are in play:
        | name    | space | suppressed |
        | Guards  | 3     | 1          |
        | Raiders | 1     | 0          |
      And the game will roll 1
      When Ada attacks target 1 with rifle and rolls 9 with cover die 2
      Then target 1 has 1 Hit

  @RTE-9 @ruling
  Rule: RTE-9 Slay a priority target
    Once the Objective is active and a Hostile is in play, the team names one of the three highest-valued Hostiles, for
    no Action; all that tie for third qualify. Nobody attacks until it is named, and if the turn ends first it is the
    highest-valued. The mission succeeds when that card leaves play.
    Keywords: crossover, slayer, priority target, hunt

    Background:
      Given the Objective is Slayer
      And these Hostiles are in play:
        | name    | space | value |
        | Chief   | 3     | 5     |
        | Gunner  | 3     | 3     |
        | Scout   | 3     | 2     |
        | Spotter | 3     | 2     |
        | Cook    | 3     | 1     |

    Scenario: Only the priority target matters
      When Ada does the deed hunt Spotter
      And Ada attacks Chief with rifle and rolls 9 with cover die 6
      Then the mission is in progress
      When Ada attacks Spotter with rifle and rolls 9 with cover die 6
      Then the mission succeeds
      And RTE-9 is cited

    Scenario: The fourth value does not qualify
      Then Ada cannot do the deed hunt Cook because of RTE-9
      And Ada can do the deed hunt Scout

    Scenario: It is named before any attack, and only once
      Then Ada cannot attack Chief with rifle because of RTE-9
      When Ada does the deed hunt Scout
      Then Ada can attack Chief with rifle
      And Ada cannot do the deed hunt Gunner because of RTE-9

    Scenario: A team that does not choose gets the hardest
      When the Soldier turn ends
      Then the list of needs says "eliminate Chief"
