Feature: Where two rules meet

  Background:
    Given a mission with 5 turns and the Objective in space 3
    And these Soldiers:
      | name | health |
      | Ada  | 2      |
      | Mark | 5      |
    And these Hostiles are in play:
      | name | space | cover | reticles |
      | Bear | 1     | 5     | 3        |
    And these cards:
      """
      [weapon.rifle]
      name = "Rifle"
      traits = ["Ranged"]
      ranges = [{ range = "0-1", hit = 7 }]
      always = [
          { do = "add", to = "attack", amount = [1, 4] },
          { do = "add", to = "cover", amount = -2, side = "hostiles" },
      ]
      [weapon.target-pistol]
      name = "Target Pistol"
      ranges = [{ range = 0, hit = 7 }]
      [skill.borer]
      name = "Borer"
      always = [{ do = "add", to = "cover", amount = [-1, -3], side = "hostiles" }]
      [equipment.radio]
      name = "Radio"
      effects = [{ do = "gain-xp" }]
      [action.squeeze]
      name = "Squeeze"
      timing = "attack"
      when = { weapon = "Ranged" }
      effects = [{ do = "add", to = "attack", amount = 2 }]
      [action.crack]
      name = "Crack"
      timing = "attack"
      effects = [{ do = "add", to = "cover", amount = -2, side = "hostiles" }]
      [action.snap]
      name = "Snap"
      timing = "before-roll"
      effects = [{ do = "attack", hit = 5 }]
      [action.planks]
      name = "Planks"
      timing = "entrance"
      effects = [{ do = "lower-entrance", amount = 3 }]
      [action.smoke]
      name = "Smoke"
      timing = "before-roll"
      effects = [{ do = "shield" }]
      """

  Scenario: A card that is played ahead keeps its condition
    Given the hands are real cards
    And Ada holds Squeeze
    When Ada plays Squeeze
    And Ada attacks Bear unarmed and rolls 8 with cover die 1
    Then Bear has 3 active reticles

  Scenario: A card that is played ahead lowers Cover for one attack
    Given the hands are real cards
    And Ada holds Crack
    When Ada plays Crack
    And Ada attacks Bear unarmed and rolls 1 with cover die 3
    And Ada attacks Bear unarmed and rolls 1 with cover die 3
    Then Bear has 1 suppressed reticle

  Scenario: An attack before a Hostile's roll strikes first
    Given Ada holds Snap
    And these Hostiles are in play:
      | name | space | wounds on |
      | Wolf | 1     | 1         |
    When play reaches the attack step
    And Ada plays Snap on Wolf and rolls 9 with cover die 6
    Then Wolf is not in play
    And Ada has 2 Health

  Scenario: A weapon's text serves only that weapon
    Given Ada carries Rifle
    When the move "fix ada xp 1" is played
    And Ada attacks Bear unarmed and rolls 9 with cover die 3
    Then Bear has 3 active reticles
    And Ada cannot upgrade Rifle

  Scenario: A skill that lowers Cover is upgraded on the Soldier's own attack
    Given Ada knows Borer
    When the move "fix ada xp 1" is played
    And Ada attacks Bear unarmed and rolls 1 with cover die 2
    And Ada upgrades Borer
    Then Bear has 1 suppressed reticle

  Scenario: Passing gear does not let it work twice
    Given Ada carries Radio
    When Ada uses Radio
    And Ada passes Radio to Mark
    Then Mark cannot use Radio because of CRD-9

  Scenario: A card that lowers the Entrance cost can make a Move affordable
    Given space 2 has:
      | entrance |
      | 3        |
    And Ada holds Planks
    When the move "move ada 2" is played
    And the move "play ada planks 2" is played
    Then Ada is in space 2

  Scenario: A name may hold a word of the move language
    Given the Objective is Destroy
    And the Objective has 2 targets of Cover 1 that take 1 Hit each
    And the targets have:
      | name |
      | Hut  |
    And Ada carries Target Pistol
    When the move "fix mark health 3" is played
    And the move "fix space mark 2" is played
    And the move "fix target bear mark" is played
    Then Mark has 3 Health
    And Mark is in space 2
    And Bear targets Mark
    And the move "attack bear target-pistol" is legal

  Scenario: A card that leaves after attacking leaves when its second attack is shut out
    Given Ada holds Smoke
    And these Hostiles are in play:
      | name  | space | wounds on | result         | keywords |
      | Flare | 2     | 1         | 1 Wound, Again | Leaves   |
    And Flare will roll 5 with cover die 6
    When the move "end" is played
    And the move "pass" is played
    And the move "play ada smoke" is played
    Then Flare is not in play

  Scenario: Each trapped Location has its own blast
    Given space 2 has:
      | keywords    | settings   |
      | booby-traps | wounds = 4 |
    And the Mission has:
      | rules       | settings   |
      | booby-traps | wounds = 1 |
    And the answer to "Number of the trap" will be 6
    When Mark moves to space 2
    And the game will roll 2
    And Mark does the deed defuse and rolls 1
    Then Mark has 1 Health
