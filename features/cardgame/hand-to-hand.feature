@cardgame
Feature: Hand to hand

  Background:
    Given a mission with 5 turns and the Objective in space 4
    And these Soldiers:
      | name | xp |
      | Ada  | 3  |
      | Bo   | 0  |

  @HTH-1 @base
  Rule: HTH-1 Engaging
    Engaging a Hostile in the Soldier's own Location costs the Actions that the Location prints for it.
    Ruling: It lasts until either leaves, and the Hostile answers only in its own attack step. Where no such cost is
    printed, it is free, as in ATK-8.
    Keywords: engage, hand to hand, melee, HtH

    Scenario: A knife needs an engagement
      Given the Mission has:
        | engage |
        | 1      |
      And Ada carries:
        | name  | melee | range | hit |
        | knife | yes   | 0     | 7   |
      And these Hostiles are in play:
        | name   | space | reticles |
        | Guards | 1     | 3        |
      Then Ada cannot attack Guards with knife because of HTH-1
      When Ada engages Guards
      Then Ada has 1 Action left
      And Ada can attack Guards with knife

  @HTH-2 @base
  Rule: HTH-2 Melee weapons
    A melee weapon has modes, each with dice, a to-hit number and Penetration, which may be negative.
    Ruling: The Soldier's HtH is added to the roll, a mode gives one result (ATK-4), and it cannot attack a Structure,
    Vehicle or Aircraft. One that is thrown is expended.
    Keywords: melee, knife, HtH, mode

    Scenario: HtH is added
      Given these Soldiers:
        | name | hth |
        | Ada  | 1   |
      And Ada carries:
        | name  | melee | range | hit |
        | knife | yes   | 0     | 7   |
      And these Hostiles are in play:
        | name   | space | reticles |
        | Guards | 1     | 3        |
      When Ada attacks Guards with knife and rolls 6 with cover die 6
      Then Guards has 2 active reticles
      And Guards has 0 suppressed reticles

    Scenario: No knife harms a Vehicle
      Given these Hostiles are in play:
        | name  | space | keywords |
        | Truck | 1     | Vehicle  |
      And Ada carries:
        | name  | melee | range | hit |
        | knife | yes   | 0     | 7   |
      Then Ada cannot attack Truck with knife because of HTH-2
