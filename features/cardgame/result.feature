@cardgame
Feature: The result
  Pages: Universal Rulebook 10, 49-51; Modern New Recruit Manual 10, 14, 20

  Background:
    Given a mission with 5 turns and the Objective in space 3
    And these Soldiers:
      | name | space | health |
      | Ada  | 2     | 1      |
    And Ada carries:
      | name  |
      | rifle |

  @END-1 @printed
  Rule: END-1 Success comes at once
    The game is won as soon as the Objective's condition is met, even in mid-turn. Only a condition that is
    tied to the end of the Soldier turn has to wait for it.
    Keywords: win, victory, success, immediately, when

    Background:
      Given the Objective is active

    Scenario: Destroying the last target ends the game in mid-turn
      Given the Objective is Destroy
      And the Objective has 1 target of Cover 1 that takes 1 Hit
      When Ada attacks the target with rifle and rolls 7 with cover die 1
      Then the mission succeeds because of END-1
      And the timer shows 5

    Scenario: An end-of-turn condition waits, and then wins before the Hostiles act
      Given these Hostiles are in play:
        | name   | space | wounds on |
        | Sniper | 1     | 1         |
      Then the mission is in progress
      When the Soldier turn ends
      Then the mission succeeds because of END-1
      And Ada is in play

  @END-2 @printed
  Rule: END-2 Where the team stands does not matter
    Soldiers can be scattered along the route, with none in the Objective, and still win. Only a card can ask
    for more.
    Keywords: together, occupy, everyone, position, stragglers

    Background:
      Given the Objective is active
      And these Soldiers:
        | name | space |
        | Bo   | 1     |

    Scenario: A scattered team wins from outside
      When the Soldier turn ends
      Then the mission succeeds

    Scenario: A card that says On Site needs one Soldier there, not all
      Given the Objective has:
        | on site |
        | yes     |
      When the Soldier turn ends
      Then the mission is in progress
      When Ada moves to space 3
      And the Soldier turn ends
      Then the mission succeeds

  @END-3 @printed
  Rule: END-3 Running out of time
    The mission is lost when the timer would reach 0. A Mission with Time 7 therefore has seven Soldier turns.
    Keywords: timer, time, last turn, lose, clock

    Scenario: Time 7 gives seven Soldier turns
      Given a mission with 7 turns and the Objective in space 3
      When the Soldier turn ends 6 times
      Then the timer shows 1
      And the mission is in progress
      When the Soldier turn ends
      Then the mission fails because of END-3

    Scenario: The last turn can still win
      Given the timer shows 1
      When Ada activates the Objective
      And the Soldier turn ends
      Then the mission succeeds

    Scenario: A card that takes the last turn loses at once
      Given the timer shows 1
      And Ada holds:
        | name   | effects                                 |
        | Detour | { do = "timer", direction = "forward" } |
      When Ada plays Detour
      Then the mission fails because of END-3

  @END-4 @printed
  Rule: END-4 Losing the last Soldier
    With the last Soldier Downed, the mission is lost.
    Ruling: It is lost too if the last Soldier in play is Removed.
    Keywords: lose, wiped out, downed, dead, removed

    Background:
      Given these Hostiles are in play:
        | name   | space | wounds on |
        | Sniper | 1     | 5         |

    Scenario: The last Soldier is Downed
      Given Sniper will roll 5 with cover die 1
      When the Soldier turn ends
      Then the mission fails because of END-4

    Scenario: One Soldier of any kind keeps the mission going
      Given these Soldiers:
        | name | kind  |
        | Kit  | squad |
      And Sniper will roll 5 with cover die 1
      When the Soldier turn ends
      Then Ada is Downed
      And the mission is in progress

    Scenario: The last Soldier is Removed
      When Ada is Removed
      Then the mission fails because of END-4

  @END-5 @printed
  Rule: END-5 Printed ways to fail
    A card can add its own conditions for losing.
    Ruling: Two kinds can be printed: a limit on the turns after activation, and a Soldier who has to survive.
    Keywords: deadline, escort, protect, VIP, hostage, failure condition

    Scenario: A deadline runs only from activation
      Given the Objective is Destroy
      And the Objective has 1 target of Cover 1 that takes 1 Hit
      And the Objective has:
        | deadline |
        | 2        |
      When the Soldier turn ends 2 times
      And Ada activates the Objective
      And the Soldier turn ends
      Then the mission is in progress
      When the Soldier turn ends
      Then the mission fails because of END-5

    Scenario Outline: Only the protected Soldier's fall loses the mission
      Given these Soldiers:
        | name  | health |
        | Envoy | 1      |
      And the <card> has:
        | protect |
        | Envoy   |
      And these Hostiles are in play:
        | name   | wounds on | target   |
        | Sniper | 5         | <victim> |
      And Sniper will roll 5 with cover die 1
      When the Soldier turn ends
      Then the mission <result>

      Examples:
        | card      | victim | result                 |
        | Objective | Envoy  | fails because of END-5 |
        | Mission   | Envoy  | fails because of END-5 |
        | Objective | Ada    | is in progress         |

  @END-6 @printed
  Rule: END-6 Winning with the last breath
    When a single Action completes the Objective and Downs the last Soldier, the team has won.
    Ruling: An Objective that is checked as the turn ends is never completed by an Action, so there the same
    sacrifice loses. A Soldier whom the Action Downs still counts for On Site.
    Keywords: sacrifice, simultaneous, tie, same action, last soldier

    Background:
      Given the Objective is active
      And Ada holds:
        | name       | effects                           |
        | Last Stand | { do = "wound" }, { do = "hits" } |

    Scenario: The blast takes the target and the last Soldier
      Given the Objective is Destroy
      And the Objective has 1 target of Cover 1 that takes 1 Hit
      When Ada plays Last Stand on the target
      Then Ada is Downed
      And the mission succeeds because of END-6

    Scenario: An attack that is still to be rolled is part of the same Action
      Given the Objective is Destroy
      And the Objective has 1 target of Cover 1 that takes 1 Hit
      And Ada holds:
        | name    | effects                                      |
        | Satchel | { do = "wound" }, { do = "attack", hit = 7 } |
      When Ada plays Satchel on the target and rolls 7 with cover die 1
      Then the mission succeeds because of END-6

    Scenario: One Hit short is a failure
      Given the Objective is Destroy
      And the Objective has 1 target of Cover 1 that takes 2 Hits
      When Ada plays Last Stand on the target
      Then the mission fails because of END-4

    Scenario: The falling Soldier is still on site
      Given the Objective is Destroy
      And the Objective has 1 target of Cover 1 that takes 1 Hit
      And the Objective has:
        | on site |
        | yes     |
      And these Soldiers:
        | name | space |
        | Ada  | 3     |
      When Ada plays Last Stand on the target
      Then the mission succeeds because of END-6

    Scenario: Eliminate Hostiles cannot be won that way
      Given these Hostiles are in play:
        | name   | space | marked |
        | Guards | 3     | yes    |
      When Ada plays Last Stand on Guards
      Then Guards is not in play
      And the mission fails because of END-4

  @END-7 @printed
  Rule: END-7 No score
    The whole team succeeds or fails. Nothing is counted in points, and XP has no bearing on the result. What
    became of each Soldier, and their XP, is reported for any campaign that wants it.
    Keywords: victory points, score, VP, XP, campaign, tie-break

    Background:
      Given these Soldiers:
        | name | xp |
        | Bo   | 9  |

    Scenario: No amount of XP saves a lost mission
      Given the timer shows 1
      When the Soldier turn ends
      Then the mission fails
      And the result says "Bo: in play, 9 XP"

    Scenario: A win with no XP and a Soldier gone is a win
      When Bo is Removed
      And Ada activates the Objective
      And the Soldier turn ends
      Then the mission succeeds
      And the result says "Ada: in play, 0 XP"
      And the result says "Bo: removed, 9 XP"

  @END-8 @ruling
  Rule: END-8 Conceding
    The player may give up at any moment, and the mission then counts as a failure.
    Keywords: concede, give up, resign, abandon

    Scenario: Giving up in the Soldier turn
      When the move "concede" is played
      Then the mission fails because of END-8

    Scenario: Giving up in the Hostile turn
      When play reaches the close range step
      And the move "concede" is played
      Then the mission fails because of END-8

  @END-9 @ruling
  Rule: END-9 How printed failures work
    If a printed failure and success come about together, the mission fails. The turn of activation is the first
    turn of a deadline. A Soldier who must be protected joins the team for no Resources, and cannot be Removed.
    Keywords: deadline, escort, protect, simultaneous, tie

    Background:
      Given the Objective is Destroy
      And the Objective has 1 target of Cover 1 that takes 1 Hit

    Scenario: The protected Soldier falls in completing the Objective
      Given the Objective is active
      And the Objective has:
        | protect |
        | Ada     |
      And Ada holds:
        | name       | effects                           |
        | Last Stand | { do = "hits" }, { do = "wound" } |
      When Ada plays Last Stand on the target
      Then the target is destroyed
      And the mission fails because of END-5

    Scenario: A deadline of 1 is the turn of activation alone
      Given the Objective has:
        | deadline |
        | 1        |
      When Ada activates the Objective
      Then the mission is in progress
      When the Soldier turn ends
      Then the mission fails because of END-5

    Scenario: The protected Soldier joins free, and stays to the end
      Given these cards:
        """
        [soldier.envoy]
        name = "Envoy"
        kind = "non-player"
        cost = 40
        health = 2
        """
      And the Mission has:
        | resources | protect |
        | 10        | Envoy   |
      And the Objective has:
        | hostile value |
        | 0, 1          |
      Then the set-up is legal
      And Envoy is in space 1
      And Envoy cannot be Removed because of END-9
      But Ada can be Removed
      When Ada activates the Objective
      Then the log says "Hostile value 0 at 0 Resources"
