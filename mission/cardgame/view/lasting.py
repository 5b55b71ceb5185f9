"""What stays in force, in a few words for the piece or the space that it lies on."""

from collections.abc import Iterable

from mission.cardgame.rules.state.effect_steps import Lasting
from mission.cardgame.rules.state.game_state import CardState

WORDS = {
    "shield": "shielded",
    "no-reinforcements": "no reinforcements{how_long}",
    "no-move": "cannot move",
    "no-attack": "cannot attack",
    "deployed": "{source} deployed",
    "engaged": "engages {source}",
    "later": "{source} waits",
}
HOW_LONG = {"turn": " this turn"}


def copies_of(name: str, count: int) -> str:
    return name if count == 1 else f"{name} x{count}"


def on_soldier(state: CardState, name: str) -> tuple[str, ...]:
    return _words([each for each in state.lasting if each.soldier == name])


def on_hostile(state: CardState, number: int) -> tuple[str, ...]:
    return _words([each for each in state.lasting if each.hostile == number and each.soldier is None])


def on_space(state: CardState, number: int | None) -> tuple[str, ...]:
    """With None, it gives what lasts for the whole game. Bonuses are listed among the space's modifiers instead."""
    lying = [each for each in state.lasting if (each.space, each.soldier, each.hostile) == (number, None, None)]
    return _words([each for each in lying if each.what != "bonus"])


def _words(lasting: Iterable[Lasting]) -> tuple[str, ...]:
    """A bonus is left out if the card that it comes from is listed."""
    held = list(lasting)
    cards = {each.source for each in held if each.what in ("deployed", "event")}
    counters = [each.source for each in held if each.what == "counter"]
    words = [
        copies_of(each.source, counters.count(each.source))
        if each.what == "counter"
        else WORDS.get(each.what, "{source}").format(source=each.source, how_long=HOW_LONG.get(each.until, ""))
        for each in held
        if each.what != "bonus" or each.source not in cards
    ]
    return tuple(dict.fromkeys(words))
