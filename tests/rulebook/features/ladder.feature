Feature: The ladder
  Pages: Ladder Manual, p. 3

  Background:
    Given the climber is on rung 1

  @LAD-1 @printed
  Rule: LAD-1 Climbing
    A climber goes up as many rungs as a d6 shows.
    When the die is cocked, it is rolled again.
    Ruling: A climber never
    goes down.
    Keywords: ascend, scramble

    Scenario: A four is four rungs
      When the climber rolls 4
      Then the climber has reached rung 5
      And LAD-1 is cited

    Scenario Outline: Any face counts
      Given these dice:
        | face   |
        | <face> |
      When the move "climb" is played
      Then the climber has reached rung <rung>

      Examples:
        | face | rung |
        | 1    | 2    |
        | 6    | 7    |

  @LAD-2 @ruling
  Rule: LAD-2 The top
    Nobody climbs past the top rung.
    Option: top_rung

    Background:
      Given the option top_rung is 1

    Scenario: The top is the end
      Then the move "climb" is refused because of LAD-2

  @LAD-10 @base
  Rule: LAD-10 Resting
    A climber may rest.
    Printed: A rest takes a turn.
    Pages: Ladder Manual, p. 9

    Scenario: A rest follows the climb
      When play reaches the Deep Rest step
      Then the phase is deep rest
