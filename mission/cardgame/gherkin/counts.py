"""The Thens that count pieces, or compare a number with what it was."""

import operator
from typing import NamedTuple

from cards.effects import ForSoldiers
from cards.errors import BadInput
from mission.cardgame.gherkin import piece_checks
from mission.cardgame.gherkin.name_lookup import piece_named, place_number, soldier_named, space_named
from mission.cardgame.gherkin.scenario_game import CardWorld
from mission.cardgame.gherkin.step_patterns import GROUP, PLACE, WHO, N, number
from mission.cardgame.rules.effects.handlers.compound import soldiers_for
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.state.effect_steps import Cause
from mission.cardgame.rules.state.log_events import Arrived, Eliminated, HostilesDue
from mission.core.gherkin import Vocabulary, expect

STEPS = Vocabulary("cardgame", CardWorld)
BOUNDS = {
    "": operator.eq,
    "at least": operator.ge,
    "at most": operator.le,
    "more than": operator.gt,
    "fewer than": operator.lt,
}
CONDITIONS = {
    "soldier": ("in play", "downed", "kia", "removed", "suppressed"),
    "hostile": ("in play", "marked", "unmarked", "suppressed", "drawn", "eliminated"),
    "target": ("in play", "destroyed", "damaged", "undamaged"),
}
ANY_CONDITION = "|".join(dict.fromkeys(each for some in CONDITIONS.values() for each in some))


class Counted(NamedTuple):
    name: str
    conditions: set[str]


def _conditions(space: int | None, **holds: object) -> set[str]:
    return {word for word, true in holds.items() if true} | ({"in play", f"in space {space}"} if space else set())


def _pieces(world: CardWorld, kind: str) -> list[Counted]:
    state, where = world.game.state, piece_checks.whereabouts
    if kind == "soldier":
        return [
            Counted(
                each.name, _conditions(where(each), downed=not each.health, suppressed=each.suppress) | {each.status}
            )
            for each in state.soldiers
        ]
    if kind == "target":
        if not state.targets:
            raise BadInput("The Objective has no targets.")
        whole = state.printed(state.targets[0]).hits
        return [
            Counted(
                each.name,
                _conditions(
                    where(each),
                    destroyed=not each.hits_left,
                    damaged=each.hits_left < whole,
                    undamaged=each.hits_left == whole,
                ),
            )
            for each in state.targets
        ]
    drawn = {event.id: event for event in world.events if isinstance(event, Arrived)}
    marked = {each.id for each in world.at_start.hostiles if each.marked} | {at for at in drawn if drawn[at].marked}
    pieces = [
        (each.id, each.name, each.marked, _conditions(each.space, suppressed=not each.active))
        for each in state.hostiles
    ]
    pieces += [
        (event.id, event.hostile, event.id in marked, {"eliminated"})
        for event in world.events
        if isinstance(event, Eliminated)
    ]
    return [
        Counted(name, conditions | _conditions(None, marked=mark, unmarked=not mark, drawn=at in drawn))
        for at, name, mark, conditions in pieces
    ]


@STEPS.then(
    rf"{GROUP} (?:is|are) (?:(?P<word>{ANY_CONDITION})|in (?P<place>{PLACE}))",
    "2 marked Hostiles are in space 3",
    *("every drawn Hostile is marked", "at least 1 Soldier is Downed", "at most 2 Soldiers are KIA"),
    *("more than 1 target is destroyed", "fewer than 2 targets are damaged", "0 unmarked Hostiles are in play"),
    *("1 target is undamaged", "1 Hostile is eliminated", "1 Hostile is suppressed", "0 Soldiers are Removed"),
    *("every Soldier is in the Mission", "0 Hostiles are in the Objective"),
)
def so_many(
    world: CardWorld,
    bound: str | None,
    count: str | None,
    only: str | None,
    kind: str,
    word: str | None,
    place: str | None,
) -> None:
    """Hostiles that have left play count only as eliminated or drawn."""
    state, kind, only = world.game.state, kind.lower(), (only or "").lower()
    if place:
        space_named(state, f"space {place_number(state, place)}")
    condition = f"in space {place_number(state, place)}" if place else (word or "").lower()
    if odd := [each for each in (only, word) if each and each.lower() not in CONDITIONS[kind]]:
        raise BadInput(f"'{odd[0]}' is not said of a {kind.title()}.")
    pieces = [each for each in _pieces(world, kind) if not only or only in each.conditions]
    if kind == "hostile" and not {only, condition} & {"drawn", "eliminated"}:
        pieces = [each for each in pieces if "in play" in each.conditions]
    fitting = [each.name for each in pieces if condition in each.conditions]
    actual = f"{condition.capitalize()}: {', '.join(fitting) or 'none'}."
    if count is not None:
        return expect(BOUNDS[(bound or "").lower()](len(fitting), int(count)), actual)
    if not pieces:
        raise BadInput(f"There is no {f'{only} {kind.title()}'.strip()}, so 'every' would check nothing.")
    others = [each for each in pieces if condition not in each.conditions]
    if kind == "soldier" and place and others and not any("in play" in each.conditions for each in others):
        raise BadInput(f"{others[0].name} is out of play, and 'every' may or may not include them. Give a number.")
    return expect(not others, f"Not {condition}: {', '.join(each.name for each in others)}.")


def _earlier(world: CardWorld) -> list[CardGame]:
    """The game as play began and before the last When. A change may be counted from either."""
    if not world.has_played:
        raise BadInput("No When has been played, so nothing can have changed.")
    return [world.game.paused_at(state) for state in (world.at_start, world.before_last or world.at_start)]


def _changed_by(wanted: int, changes: list[int], what: str) -> None:
    if (changes[0] == wanted) != (changes[1] == wanted):
        raise BadInput(
            f"{what} has changed by {changes[0]:+} since play began, and by {changes[1]:+} in the last When. "
            "Say what the number is now."
        )
    expect(changes[0] == wanted, f"{what} has changed by {changes[0]:+}.")


@STEPS.then(
    rf"{WHO} has (?P<way>gained|lost) (?P<count>{N}) (?P<what>[a-z ]+)",
    "Ada has gained 2 XP",
    "Ada has lost 1 Action",
)
def has_changed(world: CardWorld, who: str, way: str, count: str, what: str) -> None:
    now, before = piece_checks.amount_of(world.game, who, what)[0], _earlier(world)
    if what.lower().startswith("action") and before[0].turn != world.game.turn:
        raise BadInput("A new turn has given new Actions. Say how many are left.")
    sign = 1 if way.lower() == "gained" else -1
    changes = [now - piece_checks.amount_of(game, who, what)[0] for game in before]
    if not number(count):  # One who has lost 1 has gained none.
        changes = [change if change * sign > 0 else 0 for change in changes]
    _changed_by(sign * number(count), changes, f"{who}'s number of {what}")


@STEPS.then(rf"the timer is (?P<count>{N}) lower", "the timer is 1 lower")
def timer_is_lower(world: CardWorld, count: str) -> None:
    _changed_by(-number(count), [world.game.state.timer - game.state.timer for game in _earlier(world)], "The timer")


@STEPS.then(rf"{WHO} has not moved", "Ada has not moved")
def has_not_moved(world: CardWorld, who: str) -> None:
    now, *before = (piece_checks.whereabouts(piece_named(game, who)) for game in (world.game, *_earlier(world)))
    if now is None or None in before:
        raise BadInput(f"{who} has not been in play throughout.")
    _changed_by(0, [now - (each or 0) for each in before], f"{who}'s space")


@STEPS.then(
    r"the Objective's Hostiles were drawn from row (?P<row>[1-9])", "the Objective's Hostiles were drawn from row 2"
)
def drawn_from_row(world: CardWorld, row: str) -> None:
    used = world.game.state.objective.card.row(_first_draw(world).resources) + 1
    expect(used == int(row), f"They were drawn from row {used}.")


def _first_draw(world: CardWorld) -> HostilesDue:
    _ = world.game
    draws = [event for event in world.events if isinstance(event, HostilesDue) and event.rule == "OBJ-3"]
    expect(bool(draws), "They have not been drawn.")
    return draws[0]


@STEPS.then(
    rf"the Objective's Hostiles were drawn to value (?P<value>{N})", "the Objective's Hostiles were drawn to value 6"
)
def drawn_to_value(world: CardWorld, value: str) -> None:
    due = _first_draw(world).value
    expect(due == number(value), f"They were drawn to value {due}.")


@STEPS.then(rf"{WHO} is (?P<end>front|rear)-most", "Ada is front-most", "Ada is rear-most")
def is_outermost(world: CardWorld, who: str, end: str) -> None:
    state = world.game.state
    effect = ForSoldiers(effects=(), where="front-most" if end.lower() == "front" else "rear-most")
    names = [each.name for each in soldiers_for(state, effect, Cause("the scenario", (), 1))]
    expect(soldier_named(state, who).name in names, f"{effect.where.capitalize()}: {', '.join(names) or 'nobody'}.")


@STEPS.then(
    r"the route leads to the (?P<end>Mission|Objective)",
    *("the route leads to the Mission", "the route leads to the Objective"),
)
def route_leads_to(world: CardWorld, end: str) -> None:
    actual = "Objective" if world.game.state.direction > 0 else "Mission"
    expect(actual == end.title(), f"It leads to the {actual}, so that way is the front. [ESC-8]")


@STEPS.then(r"a score is kept", "a score is kept")
def keeps_score(world: CardWorld) -> None:
    labels = [label for label, *_ in world.game.setup.kind.meters(world.game)]
    expect(any("point" in label.lower() for label in labels), "No points are counted. [END-7]")


@STEPS.then(r"it is turn (?P<turn>[0-9]{1,3})", "it is turn 2")
def it_is_turn(world: CardWorld, turn: str) -> None:
    expect(world.game.state.turn == int(turn), f"It is turn {world.game.state.turn}.")
