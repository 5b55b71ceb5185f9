@cardgame
Feature: Wounds

  Background:
    Given a mission with 5 turns and the Objective in space 4
    And these Soldiers:
      | name | health |
      | Ada  | 3      |
      | Bo   | 5      |

  @WND-1 @base
  Rule: WND-1 Wounds and being Downed
    Each Wound takes a point of Health. A Soldier with none left is Downed, and out of play.
    Ruling: The Action or card that did it is finished first. Then the Soldier's hand, gear and retained cards are
    discarded, and their XP is beyond anyone's reach. Healing stops at printed Health, and does nothing for the Downed.
    Keywords: wound, health, downed, dead, heal, revive, medic

    Background:
      Given Bo holds:
        | name     | who | pay    | effects                     |
        | Patch Up | any |        | { do = "heal", amount = 2 } |
        | Bribe    |     | xp = 1 |                             |

    Scenario: The card resolves in full, and then everything is lost
      Given Ada holds:
        | name       | effects                                       |
        | Last Stand | { do = "wound", amount = 3 }, { do = "hits" } |
        | Aim        |                                               |
      And Ada carries:
        | name  |
        | rifle |
      And Ada retains:
        | name    | retain |
        | Spotter | 1      |
      And these Hostiles are in play:
        | name   |
        | Guards |
      When Ada plays Last Stand on Guards
      Then Guards is not in play
      And Ada is Downed
      And Ada carries nothing
      And the Action deck has 2 discards
      And Ada has 1 XP
      But Bo cannot play Bribe because of CRD-3
      And Bo cannot play Patch Up on Ada

    Scenario: Healing stops at printed Health
      Given these Soldiers:
        | name | wounds |
        | Ada  | 1      |
      When Bo plays Patch Up on Ada
      Then Ada has 3 Health

  @WND-2 @ruling
  Rule: WND-2 Removing a Soldier
    In the Soldier turn, the player may take out of play any Soldier whose Location has no Hostile in it. It costs
    no Action.
    Keywords: remove, withdraw, evacuate, leave

    Scenario: From a quiet Location, even with no Action left
      Given these Soldiers:
        | name | actions |
        | Ada  | 0       |
      When Ada is Removed
      Then Ada is not in play
      And Ada is not Downed

    Scenario: Not beside a Hostile, even a suppressed one
      Given these Hostiles are in play:
        | name   | space | suppressed |
        | Guards | 1     | 1          |
      Then Ada cannot be Removed because of WND-2

  @WND-3 @ruling
  Rule: WND-3 Actions follow Health at once
    Where a Soldier's Actions depend on Health, a Wound or a healing in the Soldier turn changes the Actions that are
    left by the difference between the two rows.
    Keywords: actions, health, non-player, squad, heal

    Background:
      Given these Soldiers:
        | name | kind       | health | wounds | by health                                                |
        | Ines | Non-Player | 3      | 1      | { health = 3, actions = 3 }, { health = 1, actions = 1 } |
      And Bo holds:
        | name     | who | effects         |
        | Patch Up | any | { do = "heal" } |

    Scenario: Healing gives Actions back, and a Wound takes them
      When Ines moves to space 2
      Then Ines has 0 Actions left
      When Bo plays Patch Up on Ines
      Then Ines has 2 Actions left
      When the move "fix ines health 2" is played
      Then Ines has 0 Actions left
