@cardgame
Feature: Cards that change the route and the goal

  Background:
    Given a mission with 5 turns and the Objective in space 4
    And these Soldiers:
      | name | xp | tests        |
      | Ada  | 3  | { pick = 6 } |
    And Ada carries:
      | name  | weight |
      | rifle | 3      |

  @LOC-11 @ruling
  Rule: LOC-11 Changes to many Locations
    A card may give Locations a keyword or an Environ, or replace their numbers. "Every Location" includes the Mission and
    the Objective. An empty space is changed once its Location is placed and its Hostiles are drawn. A change that lasts
    for a turn, or while an Event stays, is undone when that ends.
    Keywords: all Locations gain, weather, fog, storm, unplaced Locations

    Scenario: A Location that is placed later gains the Environ
      Given space 2 is empty
      And Ada holds:
        | name  | type     | effects                                                                                                         |
        | Frost | action   | { do = "locations", where = "unplaced", effects = [{ do = "alter", environ = [{ kind = "Cold", roll = 6 }] }] } |
        | Barn  | location |                                                                                                                 |
      When Ada plays Frost
      And Ada places Barn
      And Ada moves to space 2
      And Ada will roll 5
      And the Soldier turn ends
      Then Ada has 1 Suppress

    Scenario: An offer that is taken up from next door changes the card's own space
      Given space 2 has:
        | name | entrance | abilities                                                                                                                                        |
        | Wire | 3        | { reach = "near", pay = { xp = 1 }, effects = [{ do = "locations", where = "here", effects = [{ do = "add", to = "entrance", amount = -2 }] }] } |
      When Ada uses Wire
      Then space 2 has Entrance cost 1

    Scenario: Fog for one turn
      Given Ada holds:
        | name | effects                                                                                  |
        | Fog  | { do = "locations", effects = [{ do = "alter", rules = ["isolated"], lasts = "turn" }] } |
      And these Hostiles are in play:
        | name   | space | immobile |
        | Guards | 2     | yes      |
      When Ada plays Fog
      Then Ada cannot attack Guards with rifle because of LOC-7
      When the Soldier turn ends
      Then Ada can attack Guards with rifle

  @LOC-12 @ruling
  Rule: LOC-12 Doors and other obstacles
    A Location, an Objective or a Hostile may bring a door with it. The door is overcome by destroying it or by passing its
    test, whichever it prints. An attempt at the test takes 1 Action, and may be repeated. It is made in the door's
    Location, or from next to it if the door keeps Soldiers out. An Objective's door appears when it is activated.
    Keywords: door, lock, Pick, interior, breach, gate

    Scenario: A door is picked at the second attempt
      Given space 2 is empty
      And Ada holds:
        | name | type     | obstacle                                                                   |
        | Keep | location | { test = "pick", modifier = 1, always = [{ do = "ban", what = "enter" }] } |
      When Ada places Keep
      And Ada uses Door and rolls 4
      Then Ada cannot move to space 2 because of CRD-16
      When Ada uses Door and rolls 5
      And the Soldier turn ends
      Then Ada can move to space 2

    Scenario: Behind the door, the target has less Cover
      Given Ada is in space 3
      And the Objective has 1 target of Cover 6 that takes 1 Hit
      And the Objective has:
        | kind    | obstacle                                                            |
        | destroy | { target = { cover = 2 }, reward = [{ do = "breach", cover = 1 }] } |
      When Ada activates the Objective
      And Ada attacks Door with rifle and rolls 9 with cover die 2
      And Ada attacks the target with rifle and rolls 9 with cover die 1
      Then the mission succeeds

  @HOS-12 @ruling
  Rule: HOS-12 Hostiles and Events that a card names
    A card may put a named Hostile or Event in play. It is taken from its deck or the discards, and a Hostile of which no
    copy is left there comes all the same. It counts toward no Hostile value, gets no Objective mark, brings no Event, and
    ignores its own placement. None comes while 5 copies of it are in play.
    Keywords: Present, embedded, named Hostile in a Location

    Scenario: A Location comes with its own Hostile
      Given these cards:
        """
        [hostile.sentry]
        value = 1
        place = "rear-most"
        """
      And space 2 is empty
      And Ada holds:
        | name | type     | effects                             |
        | Gate | location | { do = "present", card = "sentry" } |
      When Ada places Gate
      Then Sentry is in space 2
      And Sentry is not marked

    Scenario: A Hostile that brings its own kind
      Given these cards:
        """
        [hostile.rat]
        value = 0
        effects = [{ do = "present", card = "rat" }]
        """
      And Ada holds:
        | name   | effects                          |
        | Cheese | { do = "present", card = "rat" } |
      When Ada plays Cheese
      Then the log says "5 of Rat are in play"

  @OBJ-18 @printed
  Rule: OBJ-18 Tasks and clear ground
    Every requirement on the Objective must be met, with the timing that it prints.
    Ruling: A task that is done stays done. A Location is clear only if it holds no Hostile card, even a suppressed one.
    Keywords: task, defuse, no Hostiles in play, test to win

    Background:
      Given Ada is in space 4
      And the Objective is active

    Scenario: A test completes the Objective
      Given the Objective has:
        | kind    | tasks | abilities                                                                                     |
        | destroy | 1     | { name = "Defuse", effects = [{ do = "test", skill = "pick", effects = [{ do = "task" }] }] } |
      Then the list of needs says "1 more task"
      When Ada uses "Objective: Defuse" and rolls 6
      Then the mission succeeds

    Scenario: No Hostile may be left next to it as the turn ends
      Given the Objective has:
        | kind    | clear | at turn end |
        | destroy | near  | yes         |
      And these Hostiles are in play:
        | name   | space |
        | Guards | 3     |
        | Dogs   | 2     |
      When Ada attacks Guards with rifle and rolls 9 with cover die 6
      Then the mission is in progress
      When the Soldier turn ends
      Then the mission succeeds

  @OBJ-19 @ruling
  Rule: OBJ-19 Several named Hostiles, and capture
    An Objective that names several Hostiles needs them all. A Hostile that must be captured is taken by one hand-to-hand
    Kill, and no other attack can be made on it.
    Keywords: capture, prisoner, take alive, two named Hostiles

    Background:
      Given these cards:
        """
        [hostile.envoy]
        value = 1
        reticles = 3
        [hostile.clerk]
        value = 1
        """
      And Ada is in space 3

    Scenario: Both must die
      Given the Objective has:
        | kind    | quarry | more quarry |
        | destroy | Clerk  | envoy       |
      When Ada activates the Objective
      And Ada attacks Clerk with rifle and rolls 9 with cover die 6
      Then the list of needs says "kill Envoy"
      And the mission is in progress

    Scenario: One blow takes the envoy
      Given the Objective has:
        | kind    | quarry | capture |
        | destroy | Envoy  | yes     |
      When Ada activates the Objective
      Then Ada cannot attack Envoy with rifle because of OBJ-19
      When Ada moves to space 4
      And Ada attacks Envoy with unarmed and rolls 10 with cover die 6
      Then the mission succeeds

  @OBJ-20 @ruling
  Rule: OBJ-20 Deliver and escort
    Unless the team has the gear that must be delivered, its first Player Soldier starts with it, at no cost or weight. It
    can be passed but not dropped, and the mission fails if it is lost. It, or a Soldier who is escorted, must be in the
    active Objective when the other goals are met. On an Escape it must be on the Mission.
    Keywords: deliver, escort, carry to the Objective, courier

    Background:
      Given these cards:
        """
        [equipment.medicine]
        [soldier.envoy]
        kind = "non-player"
        health = 2
        """
      And Ada is in space 3
      And the Objective is active

    Scenario: The delivery arrives
      Given the Objective has:
        | kind    | deliver  |
        | destroy | medicine |
      Then Ada cannot drop Medicine because of OBJ-20
      When Ada moves to space 4
      Then the mission succeeds

    Scenario: The team arrives without its charge
      Given the Objective has:
        | kind    | protect | escort |
        | destroy | Envoy   | yes    |
      When Ada moves to space 4
      Then the mission is in progress
      And the list of needs says "bring Envoy to space 4"

  @TEM-6 @ruling
  Rule: TEM-6 Terms of a Mission or a Situation
    A Mission or a Situation may forbid the team to buy certain cards or extra ammo, or fix its size. Printed gear is not
    bought, and a launcher's shots are not extra ammo. A Situation may change the Time and the Objective's space, and an
    Objective the Time. What a Situation asks of the Objective's space is asked of the number that the Mission prints.
    Keywords: cannot purchase, no extra ammo, team size, extra turns

    Scenario Outline: What the team may not buy
      Given the Mission has:
        | always                                                   |
        | { do = "ban", what = "buy", when = { card = "<kind>" } } |
      Then the set-up is <verdict>

      Examples:
        | kind      | verdict                  |
        | Weapon    | refused because of TEM-6 |
        | Equipment | legal                    |

    Scenario: The team is too small
      Given the Mission has:
        | team size |
        | 2+        |
      Then the set-up is refused because of TEM-6

    Scenario Outline: A larger Mission calls for a larger team
      Given these cards:
        """
        [situation.all-hands]
        least_soldiers = [1, 2]
        """
      And the Situation is All Hands
      And the Mission has:
        | resources   |
        | <resources> |
      Then the set-up is <verdict>

      Examples:
        | resources | verdict                  |
        | 29        | legal                    |
        | 30        | refused because of TEM-6 |

    Scenario: A Situation costs time
      Given these cards:
        """
        [situation.late-start]
        time = -2
        """
      And the Situation is Late Start
      Then the timer shows 3
