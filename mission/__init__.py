"""Mission: an engine for a cooperative card-mission solitaire game. These names are its Python interface."""

from collections.abc import Mapping, Sequence
from os import PathLike
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from mission.core import scenarios as _scenarios
from mission.core.errors import BadInput, Crash, IllegalMove
from mission.core.events import Event
from mission.core.game import AnyGame as _AnyGame
from mission.core.game import Game
from mission.core.module import Request as _Request
from mission.core.moves import Begin as _Begin
from mission.core.moves import Move
from mission.core.result import Result

__all__ = ["BadInput", "Crash", "Event", "Game", "IllegalMove", "Move", "Result", "new_game", "simulate"]

if TYPE_CHECKING:
    from mission.headless.simulation import simulate


def __getattr__(name: str) -> object:
    """Loads `simulate` on first use, so that starting a game does not pay for it."""
    if name != "simulate":
        raise AttributeError(f"module 'mission' has no attribute '{name}'")
    return resolve_name("mission.headless.simulation:simulate")


def new_game(
    scenario: str | PathLike[str],
    seed: int | None = None,
    *,
    options: Mapping[str, object] | None = None,
    packs: str | PathLike[str] | Sequence[str | PathLike[str]] = (),
    team: str | PathLike[str] | None = None,
    changes: Mapping[str, object] | None = None,
) -> _AnyGame:
    """Starts a game and plays up to its first choice. `scenario` is a shipped id or the path of a scenario file.

    `team` is a team file. `changes` overwrites cards' fields, as in {"mission.time": 8}.
    """
    seed = _scenarios.read_seed(seed)
    request = _Request(
        scenario=str(scenario),
        seed=seed,
        options=options or {},
        packs=_scenarios.listed_paths(packs),
        choices={} if team is None else {"team": str(team)},
        changes={name: _as_written(value) for name, value in (changes or {}).items()},
    )
    game = _scenarios.create_game(_scenarios.prepare_once(request), seed)
    game.play(_Begin())
    return game


def _as_written(value: object) -> str:
    """Writes a value as it would be typed after --set."""
    from cards.writing import inline_toml

    return value if isinstance(value, str) else inline_toml(value)
