"""Builds the game's log, and finds the rules behind its last outcome."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from cards.names import matching
from mission.core.errors import BadInput, Refusal
from mission.core.events import Event
from mission.play.frames import News, Notice
from mission.session.session import Session
from mission.session.typed_answers import write_answer

MOST_RULES = 2
MOST_EVENTS = 3  # At most this many events are shown for each rule.
MOST_SEARCHED = 500  # The search goes back only this many moves, since a resumed game must replay each one.


class Explanation(Struct, frozen=True):
    refusal: Refusal | None = None
    events: dict[str, list[Event]] = {}  # The events are grouped by the rule that they cite.
    also_cited: list[str] = []


def why(session: Session, recent: Sequence[Event], word: str) -> Explanation:
    """Explains the last outcome, or the last event that mentions the word."""
    events: Sequence[Event] = ()
    for events in _latest_first(session, recent):
        if word:
            events = [event for event in events if matching(word, [event])][-1:]
        if events:
            break
    if not events:
        searched = "so far" if len(session.moves) <= MOST_SEARCHED else f"in the last {MOST_SEARCHED} moves"
        raise BadInput(
            f"Nothing {searched} mentions '{word}'; try 'rule {word}'." if word else "Nothing has happened yet."
        )
    chosen = [events[-1].rule] if session.game.result and not word else _main_rules(events)
    return Explanation(
        events={rule: [event for event in events if event.rule == rule][-MOST_EVENTS:] for rule in chosen},
        also_cited=[rule for rule in dict.fromkeys(event.rule for event in events) if rule not in chosen],
    )


def _latest_first(session: Session, recent: Sequence[Event]) -> Iterator[Sequence[Event]]:
    yield recent
    for index in range(len(session.moves))[::-1][:MOST_SEARCHED]:
        if replayed := session.replayed_move(index):
            yield replayed.events


def _main_rules(events: Sequence[Event]) -> list[str]:
    """Returns the rules of the latest important events, ahead of those of routine events that followed."""
    weights = {"good": 2, "bad": 2, "plain": 1}
    ranked = sorted(events, key=lambda event: weights.get(event.tone, 0))
    chosen = list(dict.fromkeys(event.rule for event in reversed(ranked)))[:MOST_RULES]
    return [cited for cited in dict.fromkeys(event.rule for event in events) if cited in chosen]


def log(session: Session, turn: int | None = None) -> Iterator[News]:
    """Yields each move and its events. For a move that no longer replays, it gives the typed answers instead."""
    lost = False
    for index, played in enumerate(session.moves):
        if turn is not None and played.turn != turn:
            continue
        replayed = session.replayed_move(index)
        if replayed is None and not lost:
            yield Notice(f"From here in turn {played.turn} the record no longer replays, so only its moves are listed.")
        lost = replayed is None
        typed = [write_answer(given.answer) for given in played.answers if given.typed and lost]
        yield Notice(f"> {played.move} ({'; '.join(typed)})" if typed else f"> {played.move}", "move")
        yield from replayed.events if replayed else ()
