"""Groups the last command's events into beats, which the page animates one at a time."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from mission.cardgame.rules.state import effect_log_events as fx
from mission.cardgame.rules.state import log_events as e
from mission.core.events import Event
from mission.play.frames import News

SOLDIER_TURN = "soldier turn"
STEP_OF_RULE = {
    "HOS-3": "reinforce",
    "HOS-4": "attack",
    "HOS-5": "attack",
    "HOS-6": "attack",
    "HOS-7": "close range",
    "HOS-8": "remove suppress",
    "HOS-9": "timer",
}
OUTCOMES = (e.Wounded, e.Suppressed, e.LeftPlay, e.Eliminated, e.TargetHit, e.WeaponEmpty, fx.AttackCancelled)


class Die(NamedTuple):
    sides: int
    face: int
    total: int  # The die's face plus its modifiers.
    succeeds: bool


class ShownRoll(NamedTuple):
    dice: tuple[Die, ...]
    result: str
    tone: str  # For the team: "good", "mixed", "bad" or "plain".


@dataclass
class Beat:
    step: str  # The phase of the turn.
    event: Event
    actor: str | None  # This and the target are the keys of pieces on the page, such as s0 or h3.
    target: str | None
    outcomes: list[Event] = field(default_factory=list)


def roll_of(event: Event) -> ShownRoll | None:
    if isinstance(event, e.Attacked):
        totals = [e.ModifiedDie(face, event.changes).total for face in event.dice]
        dice = [Die(10, face, total, total >= event.needs) for face, total in zip(event.dice, totals, strict=True)]
        dice.append(_cover_die(event.cover_roll, event.cover))
        if not event.kills and not event.suppresses:
            return ShownRoll(tuple(dice), "Miss", "plain")
        result = e.results(event.kills, event.suppresses, "Kill" if event.id else "Hit")
        return ShownRoll(tuple(dice), result, "good" if event.kills else "mixed")
    if isinstance(event, e.HostileRolled):
        hits, cover = not event.result.startswith("a miss"), _cover_die(event.cover_roll, event.cover)
        dice = [Die(10, event.roll.die, event.roll.total, hits), cover]
        if hits and cover.succeeds:
            return ShownRoll(tuple(dice), event.result.removeprefix("a "), "bad")
        return ShownRoll(tuple(dice), "Cover holds", "mixed") if hits else ShownRoll(tuple(dice), "Miss", "plain")
    if isinstance(event, fx.TableRolled):
        result = "No effect" if event.idle else event.source
        return ShownRoll((Die(10, event.die, event.die, not event.idle),), result, "plain")
    if isinstance(event, fx.Tested):
        passes = event.roll.total >= event.needs
        result = f"{event.soldier} {'passes' if passes else 'fails'} {event.test}"
        return ShownRoll((Die(10, event.roll.die, event.roll.total, passes),), result, "good" if passes else "bad")
    return None


def _cover_die(roll: e.ModifiedDie, cover: int) -> Die:
    return Die(6, roll.die, roll.total, roll.total >= cover)


def beats_of(news: Iterable[News], step: str, keys: dict[str, str]) -> list[Beat]:
    """`step` is the phase in which the command was made."""
    beats: list[Beat] = []
    for event in news:
        if not isinstance(event, Event):
            continue
        if isinstance(event, e.HostileTurnBegan | e.TurnBegan):
            step = SOLDIER_TURN if isinstance(event, e.TurnBegan) else "reinforce"
            continue
        if step != SOLDIER_TURN:
            step = STEP_OF_RULE.get(event.rule, step)
        if isinstance(event, OUTCOMES) and beats and beats[-1].step == step:
            beats[-1].outcomes.append(event)
        elif _is_worth_a_beat(event, step):
            beats.append(Beat(step, event, *_pieces(event, keys)))
    return beats


def _is_worth_a_beat(event: Event, step: str) -> bool:
    if step == SOLDIER_TURN:
        return isinstance(event, fx.Struck | fx.EventDrawn) or roll_of(event) is not None
    return event.rule == "HOS-8" or (event.tone != "quiet" and not isinstance(event, e.Played))


def _pieces(event: Event, keys: dict[str, str]) -> tuple[str | None, str | None]:
    # The key is made from the id, because a Hostile that has just left play is not on the board.
    foe = f"h{event.id}" if isinstance(event, e.OfHostile) and event.id else keys.get(getattr(event, "foe", ""))
    soldier = keys.get(getattr(event, "soldier", ""))
    if isinstance(event, e.Attacked | fx.Struck):
        return soldier, foe
    if isinstance(event, fx.EventDrawn):
        return None, f"p{event.space}"
    return foe, soldier or keys.get(getattr(event, "target", ""))
