"""Mission: an engine for a cooperative card-mission solitaire game. These names are its Python interface."""

from collections.abc import Mapping, Sequence
from os import PathLike

from mission.core import scenarios as _scenarios
from mission.core.errors import BadInput, IllegalMove
from mission.core.events import Event
from mission.core.game import AnyGame as _AnyGame
from mission.core.game import Game
from mission.core.module import Request as _Request
from mission.core.moves import Begin as _Begin
from mission.core.moves import Move
from mission.core.result import Result

__all__ = ["BadInput", "Event", "Game", "IllegalMove", "Move", "Result", "new_game"]


def new_game(
    scenario: str | PathLike[str],
    seed: int | None = None,
    *,
    options: Mapping[str, object] | None = None,
    packs: Sequence[str | PathLike[str]] = (),
) -> _AnyGame:
    """A game at its first choice, from a shipped id or the path of a scenario file."""
    seed = _scenarios.fresh_seed() if seed is None else seed
    request = _Request(scenario=str(scenario), seed=seed, options=options or {}, packs=tuple(map(str, packs)))
    game = _scenarios.create_game(_scenarios.prepare(request), seed)
    game.play(_Begin())
    return game
