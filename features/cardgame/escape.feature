@cardgame
Feature: Escape
  Pages: Universal Rulebook 10, 49-51; Modern New Recruit Manual 10, 14, 20

  Background:
    Given a mission with 6 turns and the Objective in space 4
    And the Objective is Escape
    And these Soldiers:
      | name | health |
      | Ada  | 5      |
      | Bo   | 1      |

  @ESC-1 @printed
  Rule: ESC-1 The route runs backward
    On an Escape the team begins on the Objective and heads for the Mission card, laying Locations from the
    Objective's end.
    Keywords: escape, start, reverse, direction, extraction

    Scenario: The team starts on the Objective and builds toward the Mission
      Given spaces 2-3 are empty
      And Ada holds:
        | name | type     |
        | Ford | Location |
      Then Ada is in space 4
      And Bo is in space 4
      When Ada places Ford
      Then space 3 holds Ford
      And space 2 is empty

    Scenario: Any other Objective starts them on the Mission
      Given the Objective is Eliminate Hostiles
      Then Ada is in space 1

  @ESC-2 @printed
  Rule: ESC-2 The Objective starts active
    An Escape Objective is active from the outset, so there is no activating it.
    Ruling: Being active, it draws reinforcements from the first turn on, and its deadline runs from that turn.
    Keywords: escape, active, activate, reinforcements

    Scenario: There is nothing to activate, and it can be re-entered
      Then the Objective is active
      When Ada moves to space 3
      Then Ada cannot activate the Objective because of ESC-2
      When the Soldier turn ends
      Then Ada can move to space 4

    Scenario: It reinforces on turn 1
      Given space 4 reinforces on 1
      And the Hostile deck starts with:
        | name   |
        | Runner |
      When play reaches the attack step
      Then Runner is in space 4

    Scenario: A deadline counts from turn 1
      Given the Objective has:
        | deadline |
        | 2        |
      When the Soldier turn ends
      Then the mission is in progress
      When the Soldier turn ends
      Then the mission fails because of END-5

  @ESC-3 @printed
  Rule: ESC-3 The pursuers come after turn 1
    The Objective's own Hostiles are drawn only once the timer has moved for the first time.
    Ruling: They are marked as usual, and the Objective's text is carried out right after them.
    Keywords: escape, pursuers, head start, first turn, initial hostiles

    Background:
      Given the Objective is Escape with Hostile value 1
      And the Hostile deck starts with:
        | name     | wounds on |
        | Pursuers | 5         |
        | Dogs     |           |

    Scenario: They arrive too late to attack in turn 1
      When play reaches the timer step
      Then Pursuers is not in play
      When play reaches the soldier turn step
      Then Pursuers is in space 4
      And Pursuers is marked
      And the log says "The timer goes to 5" before "placed in space 4"

    Scenario: They are drawn only once
      Given Pursuers will roll 1 with cover die 1
      When the Soldier turn ends 2 times
      Then Dogs is not in play

    Scenario: The Objective's text waits for them
      Given the Objective has:
        | effects                  |
        | { do = "take-suppress" } |
      Then Ada is not suppressed
      When the Soldier turn ends
      Then Ada is suppressed

  @ESC-4 @printed
  Rule: ESC-4 Everyone must get home
    An Escape is complete when all the Soldiers have reached the Mission card.
    Ruling: "All" means those still in play, and there must be one. They have to stand there together, so the
    fall of the last straggler can finish the Escape. With escape_needs_everyone, a single KIA loses instead.
    Option: escape_needs_everyone
    Keywords: escape, straggler, left behind, everyone, home, KIA

    Background:
      Given these Soldiers:
        | name | space |
        | Ada  | 2     |
        | Bo   | 2     |
      And these Hostiles are in play:
        | name   | space | wounds on | target |
        | Sniper | 4     | 5         | Bo     |

    Scenario: The last Soldier home wins at once
      When Ada moves to space 1
      Then the mission is in progress
      When Bo moves to space 1
      Then the mission succeeds because of ESC-4

    Scenario: Having been home earlier does not count
      Given the option moves_per_turn is 2
      When Ada moves to space 1
      And Ada moves to space 2
      And Bo moves to space 1
      Then the mission is in progress

    Scenario: The straggler's fall completes the Escape
      Given Sniper will roll 5 with cover die 1
      When Ada moves to space 1
      And the Soldier turn ends
      Then the mission succeeds because of ESC-4

    Scenario: With the option, the same fall loses it
      Given the option escape_needs_everyone is true
      And Sniper will roll 5 with cover die 1
      When Ada moves to space 1
      And the Soldier turn ends
      Then the mission fails because of ESC-4
      And the list of needs does not say "keep everyone"

    Scenario: With nobody left, nobody has escaped
      Given these Soldiers:
        | name | status |
        | Ada  | KIA    |
      And Sniper will roll 5 with cover die 1
      When the Soldier turn ends
      Then the mission fails because of END-4

  @ESC-5 @printed
  Rule: ESC-5 Nobody is Removed
    During an Escape, Soldiers cannot be taken out of play by choice.
    Keywords: escape, remove, withdraw, evacuate

    Scenario: Not even from a quiet Location
      Then Bo cannot be Removed because of ESC-5

    Scenario: On other missions they can
      Given the Objective is Eliminate Hostiles
      Then Bo can be Removed

  @ESC-6 @printed
  Rule: ESC-6 Downed means KIA
    A Soldier who is Downed during an Escape is killed in action.
    Keywords: escape, KIA, killed, dead, downed

    Background:
      Given these Hostiles are in play:
        | name   | wounds on | target |
        | Sniper | 5         | Bo     |
      And Sniper will roll 5 with cover die 1

    Scenario: On an Escape
      When the Soldier turn ends
      Then Bo is KIA
      And the mission is in progress

    Scenario: On any other mission
      Given the Objective is Eliminate Hostiles
      When the Soldier turn ends
      Then Bo is Downed
      But Bo is not KIA

  @ESC-7 @printed
  Rule: ESC-7 No Hostiles are placed on the Mission
    During an Escape, whatever adds Hostiles to Locations adds none to the Mission card.
    Ruling: A card that would land there is discarded, though its value counts toward the draw. Hostiles can
    still move in on foot.
    Keywords: escape, mission card, safe, placement, discard

    Background:
      Given these Soldiers:
        | name | space |
        | Ada  | 1     |

    Scenario: A card bound for the Mission is discarded, and still counts
      Given the Objective is Escape with Hostile value 2
      And the Hostile deck starts with:
        | name      | place      |
        | Ambushers | Front-most |
        | Pursuers  |            |
        | Dogs      |            |
      When the Soldier turn ends
      Then Ambushers is not in play
      And the Hostile deck has 1 discard
      And Pursuers is in space 4
      And Dogs is not in play
      And ESC-7 is cited

    Scenario: The Mission card gets no reinforcements
      Given space 1 reinforces on 1
      And the Hostile deck starts with:
        | name   |
        | Runner |
      When the Soldier turn ends
      Then Runner is not in play

    Scenario: On any other mission it does
      Given the Objective is Eliminate Hostiles
      And space 1 reinforces on 1
      And the Hostile deck starts with:
        | name   |
        | Runner |
      When the Soldier turn ends
      Then Runner is in space 1

    Scenario: A Hostile can walk in
      Given these Hostiles are in play:
        | name | space | range |
        | Dogs | 2     | 0     |
      When the Soldier turn ends
      Then Dogs is in space 1

  @ESC-8 @printed
  Rule: ESC-8 Front and rear swap
    The placement keywords go by the way that the team is heading. On an Escape the front is toward the Mission.
    Keywords: escape, front-most, rear-most, beyond, behind, reversed

    Scenario: All four keywords are reversed
      Given a mission with 6 turns and the Objective in space 6
      And the Objective is Escape with Hostile value 4
      And these Soldiers:
        | name | space |
        | Ada  | 3     |
        | Bo   | 4     |
      And the Hostile deck starts with:
        | name      | place      |
        | Roadblock | Beyond     |
        | Ambushers | Front-most |
        | Stalkers  | Rear-most  |
        | Trackers  | Behind     |
      When the Soldier turn ends
      Then Roadblock is in space 2
      And Ambushers is in space 3
      And Stalkers is in space 4
      And Trackers is in space 5

  @ESC-9 @base
  Rule: ESC-9 Raids
    On a raid the team completes the Objective, and then has to get back along the route that it came by.
    Ruling: ESC-4 to ESC-8 hold from the moment of completion, and the mission is won only by getting home. A raid
    cannot be paired with an Escape Objective. With escape_needs_everyone, a Soldier who was Downed before that
    moment is not KIA, and does not lose the mission.
    Keywords: raid, return, there and back, exfiltrate, escape

    Background:
      Given a mission with 6 turns and the Objective in space 3
      And the Mission has:
        | raid |
        | yes  |
      And the Objective is Destroy
      And the Objective has 1 target of Cover 1 that takes 1 Hit
      And the Objective is active
      And Ada carries:
        | name  | range |
        | rifle | 0-2   |

    Scenario: The Objective is only half of it
      When Ada moves to space 2
      Then Bo can be Removed
      When Ada attacks the target with rifle and rolls 7 with cover die 1
      Then the Objective is complete
      And the mission is in progress
      And Bo cannot be Removed because of ESC-5
      When the Soldier turn ends
      And Ada moves to space 1
      Then the mission succeeds because of ESC-9

    Scenario: A team that is already home wins on completion
      Then the mission is in progress
      When Ada attacks the target with rifle and rolls 7 with cover die 1
      Then the mission succeeds because of ESC-9

    Scenario: On the way back the front is toward the Mission, and the Downed are KIA
      Given these Soldiers:
        | name | space |
        | Ada  | 3     |
        | Bo   | 2     |
      And space 3 reinforces on 1
      And the Hostile deck starts with:
        | name      | place      | wounds on | target |
        | Ambushers | Front-most | 5         | Bo     |
      And Ambushers will roll 5 with cover die 1
      When Ada attacks the target with rifle and rolls 7 with cover die 1
      And the Soldier turn ends
      Then Ambushers is in space 2
      And Bo is KIA

    Scenario: On the way back nothing is placed on the Mission
      Given the Objective is complete
      And these Soldiers:
        | name | space |
        | Ada  | 2     |
      And space 1 reinforces on 1
      And the Hostile deck starts with:
        | name   |
        | Runner |
      When the Soldier turn ends
      Then Runner is not in play

    Scenario: The last Soldier's sacrifice does not win a raid
      Given these Soldiers:
        | name | space | status  |
        | Ada  | 3     | in play |
        | Bo   | 1     | Downed  |
      And Ada holds:
        | name       | effects                                       |
        | Last Stand | { do = "hits" }, { do = "wound", amount = 5 } |
      When Ada plays Last Stand on the target
      Then the Objective is complete
      And the mission fails because of END-4

    Scenario: A loss on the way out does not spoil the way back
      Given the option escape_needs_everyone is true
      And these Soldiers:
        | name | status |
        | Bo   | Downed |
      When Ada attacks the target with rifle and rolls 7 with cover die 1
      Then the mission succeeds

    Scenario: A raid cannot have an Escape Objective
      Given the Objective is Escape
      Then the set-up is refused because of ESC-9
