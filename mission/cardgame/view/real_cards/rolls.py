"""The rolls that a player can still change, each with any card text that they must apply to it by hand."""

from collections.abc import Sequence
from typing import NamedTuple

from mission.cardgame.rules.real_cards.reminders import texts_before
from mission.cardgame.rules.state.log_events import Attacked, HostileRolled
from mission.core.events import Event
from mission.core.questions import Dice, Roll
from mission.play.amend import rolls_in
from mission.session.record import AnsweredQuestion
from mission.session.session import Session


class MadeRoll(NamedTuple):
    number: int  # The roll's place in its move, as the command `amend` counts.
    dice: Dice
    roll: Roll
    event: Event | None  # None if it was cancelled.
    texts: list[tuple[str, str]]

    @property
    def is_a_hostiles(self) -> bool:
        return self.dice.rule == "HOS-4"


def made_rolls(session: Session, recent: Sequence[Event]) -> list[MadeRoll]:
    """Returns the rolls of the move under way, or else of the last move. The latest is first."""
    asked: Sequence[AnsweredQuestion] = session.asked
    if not session.unfinished and session.moves and (told := session.replayed_move(len(session.moves) - 1)):
        asked, recent = told.asked, told.events
    made, start = [], 0
    for number, index in enumerate(rolls_in(asked), 1):
        dice, roll = asked[index].question, asked[index].given.answer
        assert isinstance(dice, Dice) and isinstance(roll, Roll)
        if not dice.amendable:
            continue
        places = (at for at in range(start, len(recent)) if _tells_of(recent[at], dice))
        at = None if roll.cancelled else next(places, None)
        if at is None:
            made.append(MadeRoll(number, dice, roll, None, []))
        else:
            made.append(MadeRoll(number, dice, roll, recent[at], texts_before(recent[:at])))
            start = at + 1
    return made[::-1]


def _tells_of(event: Event, dice: Dice) -> bool:
    if isinstance(event, Attacked):
        return dice.subject.startswith(f"{event.soldier} attacks {event.foe} with ")
    return isinstance(event, HostileRolled) and event.hostile == dice.roller
