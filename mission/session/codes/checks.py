"""The check values, which make sure that a code gives the game that was shared, or none.

An empty field that is at its default is left out of them, so a release that only adds such fields keeps old codes.
"""

import contextlib
import json
from hashlib import sha256
from typing import Any

from msgspec import NODEFAULT, Struct
from msgspec.structs import replace

from mission.core.game import AnyGame, Setup
from mission.core.questions import Answer, Dice, Question, Unanswered
from mission.core.scenarios import create_game

CHECK_BYTES = 3
DECIMALS = 3  # The last digits of a length may differ between a computer and a browser.


def _defaults(kind: type[Struct]) -> dict[str, object]:
    names, defaults = kind.__struct_fields__, kind.__struct_defaults__
    given = zip(names[len(names) - len(defaults) :], defaults, strict=True)
    return {name: default.factory() if hasattr(default, "factory") else default for name, default in given}


def _plain(value: Any) -> Any:
    """Keeps the order of a dict, because the order of a set-up's cards can decide a draw."""
    if isinstance(value, Struct):
        defaults = _defaults(type(value))
        fields = ((name, getattr(value, name)) for name in sorted(value.__struct_fields__))
        kept = [[name, _plain(each)] for name, each in fields if each or each != defaults.get(name, NODEFAULT)]
        return [value.__struct_config__.tag, kept]
    if isinstance(value, dict):
        return [[str(key), _plain(each)] for key, each in value.items()]
    if isinstance(value, list | tuple):
        return [_plain(each) for each in value]
    if isinstance(value, set | frozenset):
        return sorted(map(_plain, value))
    if isinstance(value, float):
        rounded = round(value, DECIMALS)
        return int(rounded) if rounded.is_integer() else rounded
    return value


def check_value(value: object, size: int = CHECK_BYTES) -> bytes:
    return sha256(json.dumps(_plain(value), default=str).encode()).digest()[:size]


def setup_check(setup: Setup) -> bytes:
    """Covers every card, deck, force and house rule. The title and the warnings change nothing in play."""
    return check_value(replace(setup, title="", warnings=()), 16)


def deal_check(setup: Setup, seed: int) -> bytes:
    """Covers the set-up, all that is drawn and rolled before the first move, and how the seed rolls dice."""
    dealt: list[Answer | None] = [Dice(subject="", rule="", group=(10,) * 8).seeded(seed, 1)]

    def deal(question: Question, seeded: Answer | None) -> Answer | None:
        dealt.append(seeded)
        return seeded

    game = create_game(setup, seed)
    game.source = deal
    with contextlib.suppress(Unanswered):  # At a real table, the rest is not the seed's to deal.
        game.play("begin")
    return check_value([setup_check(setup).hex(), dealt])


def state_check(game: AnyGame) -> str:
    return check_value(_without_empties(game.dump()), 16).hex()


def _without_empties(dumped: Any) -> Any:
    if isinstance(dumped, dict):
        return {key: _without_empties(dumped[key]) for key in sorted(dumped) if dumped[key]}
    return [_without_empties(each) for each in dumped] if isinstance(dumped, list) else dumped
