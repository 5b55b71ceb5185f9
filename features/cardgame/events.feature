@cardgame
Feature: Events

  Background:
    Given a mission with 5 turns and the Objective in space 4
    And these Soldiers:
      | name | xp |
      | Ada  | 3  |
      | Bo   | 0  |

  @EVT-1 @base
  Rule: EVT-1 The Event deck
    Events form a deck for each region. One is resolved at once, or stays on a Location or a Hostile until its text or
    that card's leaving ends it. Some can be attacked, as a target is.
    Ruling: With no Event deck, marks do nothing. An Event's effects befall the whole team unless it names whom.
    Keywords: Event, deck, stays, attach, obstacle

    Scenario: An Event stays on its Location until it is destroyed
      Given space 2 is empty
      And Ada holds:
        | name | type     | hostile value |
        | Barn | Location | 2             |
      And the Hostile deck starts with:
        | name   | value | event | copies |
        | Scouts | 1     | yes   | 2      |
      And the Event deck starts with:
        | name | stays    | always                                      | target        |
        | Wire | location | { do = "add", to = "entrance", amount = 2 } | { cover = 2 } |
      And Ada carries:
        | name  |
        | rifle |
      When Ada places Barn
      Then space 2 has Entrance cost 2
      When Ada attacks Wire with rifle and rolls 9 with cover die 6
      Then space 2 has Entrance cost 0

    Scenario: Without an Event deck a mark does nothing
      Given space 2 is empty
      And Ada holds:
        | name | type     | hostile value |
        | Barn | Location | 2             |
      And the Hostile deck starts with:
        | name   | value | event | copies |
        | Scouts | 1     | yes   | 2      |
      When Ada places Barn
      Then the log does not say "Event"

  @EVT-2 @base
  Rule: EVT-2 Event marks
    Single copies of a Hostile carry an Event mark, and some cards call for an Event.
    Ruling: A marked copy that is drawn toward a Hostile value brings one Event for that Location, after the draw; one
    a Location, and none for a reinforcement.
    Option: events_per_location
    Keywords: Event, mark, draw

    Scenario: Two marks bring one Event
      Given space 2 is empty
      And Ada holds:
        | name | type     | hostile value |
        | Barn | Location | 2             |
      And the Hostile deck starts with:
        | name   | value | event | copies |
        | Scouts | 1     | yes   | 2      |
      And the Event deck starts with:
        | name  | copies | effects                                 |
        | Delay | 2      | { do = "timer", direction = "forward" } |
      When Ada places Barn
      Then the timer shows 4

    Scenario: The option allows more
      Given space 2 is empty
      And Ada holds:
        | name | type     | hostile value |
        | Barn | Location | 2             |
      And the Hostile deck starts with:
        | name   | value | event | copies |
        | Scouts | 1     | yes   | 2      |
      And the Event deck starts with:
        | name  | copies | effects                                 |
        | Delay | 2      | { do = "timer", direction = "forward" } |
      And the option events_per_location is 2
      When Ada places Barn
      Then the timer shows 3

  @EVT-3 @ruling
  Rule: EVT-3 Hostiles that an Event adds
    A Hostile that an Event adds to the Objective is not drawn toward its Hostile value, so gets no Objective mark
    (OBJ-4). ESC-7 and ESC-8 bind Events.
    Keywords: Event, mark, Objective

    Scenario: An added Hostile is not marked
      Given the Objective has:
        | effects          |
        | { do = "event" } |
      And these Soldiers:
        | name | space |
        | Ada  | 3     |
      And the Hostile deck starts with:
        | name   |
        | Scouts |
      And the Event deck starts with:
        | name  | effects                  |
        | Alarm | { do = "draw-hostiles" } |
      When Ada activates the Objective
      Then Scouts is in space 4
      And Scouts is not marked

  @EVT-4 @ruling
  Rule: EVT-4 An attack from a card's own table
    It falls on one of the Soldiers that the card names, at random, and is rolled as a Hostile's attack is. No
    reaction answers it.
    Keywords: hazard, mines, trap, table

    Scenario: Mines wound the Soldier who places the Location
      Given space 2 is empty
      And Ada holds:
        | name  | type     | effects                                               |
        | Mines | Location | { do = "hazard", bands = [{ roll = 6, wounds = 2 }] } |
      And Mines will roll 6 with cover die 3
      When Ada places Mines
      Then Ada has 2 Wounds
