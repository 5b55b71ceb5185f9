"""The user's saves. A request names one by an id, which is looked up and never made into a path."""

import contextlib
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct

from cards.files import read_bytes
from mission.core import registry
from mission.core.errors import BadInput
from mission.core.result import Result
from mission.session.game_names import game_id, name_of
from mission.session.history import read_history
from mission.session.saves import latest_save, read_save, save_folder
from mission.session.series import series_of


class SavedGame(NamedTuple):
    id: str
    path: Path
    played: datetime
    title: str
    scenario: str = ""
    turn: int = 0
    result: Result | None = None
    fault: str | None = None  # Why it cannot be opened.


class _Named(Struct):
    scenario: str
    title: str = ""


class _Progress(Struct):
    turn: int
    result: Result | None = None


class _Head(Struct):
    """The few fields of a save that a list shows. They are much quicker to read than the whole game."""

    setup: _Named
    state: _Progress


def save_paths() -> dict[str, Path]:
    """Returns by id the saves in the save folder, and the latest save even if it is elsewhere."""
    paths = list(save_folder().glob("[!.]*.json"))
    with contextlib.suppress(BadInput):
        paths.append(latest_save())
    return {game_id(path): path for path in paths}


def find_save(wanted: str) -> Path | None:
    path = save_paths().get(wanted)
    if path is None:
        finished = (Path(game.save) for game in read_history()[0] if game.save)
        path = next((each for each in finished if game_id(each) == wanted), None)
    if path is None:
        missions = (save for module in registry.modules() for save in series_of(module).saves())
        path = next((each for each in missions if game_id(each) == wanted), None)
    return path if path and path.is_file() else None


def saved_games() -> list[SavedGame]:
    """Returns the saves, with the most recently played first."""
    games = []
    for path in save_paths().values():
        with contextlib.suppress(OSError):  # It has just been removed.
            games.append(describe_save(path))
    return sorted(games, key=lambda game: game.played, reverse=True)


def describe_save(path: Path) -> SavedGame:
    game = _describe(path, path.stat().st_mtime_ns)
    return game._replace(title=name_of(game.id, game.title))


@lru_cache(maxsize=4096)
def _describe(path: Path, written_ns: int) -> SavedGame:
    played = datetime.fromtimestamp(written_ns / 1e9).astimezone()
    try:
        setup, state = _read_head(path)
    except BadInput as error:
        return SavedGame(game_id(path), path, played, path.name, fault=str(error))
    title = setup.title or setup.scenario
    return SavedGame(game_id(path), path, played, title, setup.scenario, state.turn, state.result)


def _read_head(path: Path) -> tuple[_Named, _Progress]:
    try:
        head = msgspec.json.decode(read_bytes(path), type=_Head)
    except (ValueError, RecursionError):  # `read_save` may still open it, and otherwise says what is wrong.
        game = read_save(path)[1]
        return _Named(game.setup.scenario, game.setup.title), _Progress(game.turn, game.result)
    return head.setup, head.state
