"""The record of finished games: one small file for each, so that running games never write to the same one.

Copies of a save share its id, so an entry belongs to the save whose path it holds.
"""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterable
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec import Struct

from cards.errors import BadInput
from cards.files import check_format, read_bytes, replace_file
from cards.loading.locate import real
from cards.names import slug
from mission.core.home import home
from mission.core.scenarios import read_listing, scenario_files

if TYPE_CHECKING:
    from mission.session.session import Session

FORMAT = 1


class FinishedGame(Struct, kw_only=True):
    format: int = FORMAT
    scenario: str
    title: str = ""
    module: str
    seed: int
    outcome: str
    winner: str | None = None
    reason: str
    turns: int
    finished: datetime
    save: str = ""

    @property
    def verdict(self) -> str:
        return f"{self.winner} wins" if self.winner else self.outcome


class _Titled(Struct):
    title: str = ""


class _SaveHead(Struct):
    setup: _Titled


def history_folder() -> Path:
    return home() / "history"


def update_history(session: Session) -> None:
    """Enter the game's result, or strike it out if the end has been undone. May raise OSError."""
    game, stem = session.game, _stem(session)
    own = next((path for path, entry in _entries(session).items() if _is_of(entry, session.path)), None)
    if game.result is None:
        if own:
            own.unlink(missing_ok=True)
        return
    names = (history_folder() / (f"{stem}-{number}.json" if number > 1 else f"{stem}.json") for number in count(1))
    entry = FinishedGame(
        scenario=game.setup.scenario,
        title=game.setup.title or game.setup.scenario,
        module=game.setup.module,
        seed=game.state.seed,
        outcome=game.result.outcome,
        winner=game.result.winner,
        reason=game.result.reason,
        turns=game.turn,
        finished=datetime.now().astimezone(),
        save=_path_text(session.path),
    )
    _write(own or next(path for path in names if not os.path.lexists(path)), entry)


def follow_save(session: Session, former: Path | None = None) -> None:
    """Points a finished game's entry at its new save, if it named `former` or a file that is no longer there."""
    if (result := session.game.result) is None:
        return
    entries = _entries(session)
    if any(_is_of(entry, session.path) for entry in entries.values()):
        return
    for path, entry in entries.items():
        moved = _is_of(entry, former) if former else not os.path.lexists(entry.save)
        if moved and (entry.reason, entry.turns) == (result.reason, session.game.turn):
            entry.save = _path_text(session.path)
            with contextlib.suppress(OSError):
                _write(path, entry)
            return


def _stem(session: Session) -> str:
    return slug(session.id)[:40]


def _path_text(path: Path | None) -> str:
    return str(path.absolute()).encode(errors="replace").decode() if path else ""


def _is_of(entry: FinishedGame, save: Path | None) -> bool:
    if entry.save == _path_text(save):
        return True
    return save is not None and os.path.lexists(entry.save) and real(Path(entry.save)) == real(save)


def _entries(session: Session) -> dict[Path, FinishedGame]:
    """Returns the entries of this game and of its copies."""
    return history_files(f"{_stem(session)}.json") | history_files(f"{_stem(session)}-*.json")


def _write(path: Path, entry: FinishedGame) -> None:
    replace_file(path, msgspec.json.encode(entry) + b"\n")


def _read(path: Path) -> FinishedGame:
    try:
        data = msgspec.json.decode(read_bytes(path), type=dict[str, Any])
        check_format(path, data, FORMAT)
        entry = msgspec.convert(data, FinishedGame)
        entry.finished = entry.finished.astimezone()
    except (ValueError, OverflowError, OSError, RecursionError) as error:
        raise BadInput(f"{path}: not a record of a finished game: {error}.") from None
    return entry


def _former_title(game: FinishedGame) -> str:
    """The first releases entered no title. The game's save has it, or else its scenario's file."""
    with contextlib.suppress(BadInput, ValueError, RecursionError):
        return msgspec.json.decode(read_bytes(Path(game.save)), type=_SaveHead).setup.title or game.scenario
    with contextlib.suppress(BadInput, KeyError):
        return read_listing(scenario_files()[game.scenario]).title
    return game.scenario


def results_by_game(games: Iterable[FinishedGame]) -> dict[tuple[str, str], list[FinishedGame]]:
    """Groups the games by scenario and title, in the order in which each group first appears."""
    grouped: dict[tuple[str, str], list[FinishedGame]] = {}
    titles: dict[tuple[str, str], str] = {}
    for game in games:
        # A stored title may spell its Hostile deck as an id, and is still the same game's.
        title = titles.setdefault((game.scenario, game.title.lower().replace("-", " ")), game.title)
        grouped.setdefault((game.scenario, title), []).append(game)
    return grouped


def history_files(pattern: str = "[!.]*.json") -> dict[Path, FinishedGame]:
    """Returns the entries that can be read, by their files."""
    entries = {}
    for path in sorted(history_folder().glob(pattern)):
        with contextlib.suppress(BadInput):
            entries[path] = _read(path)
    return entries


def read_history() -> tuple[list[FinishedGame], list[str]]:
    """The finished games, oldest first, and why any file was left out."""
    games, faults = [], []
    for path in sorted(history_folder().glob("[!.]*.json")):
        try:
            games.append(_read(path))
        except BadInput as error:
            faults.append(str(error))
    for game in games:
        game.title = game.title or _former_title(game)
    return sorted(games, key=lambda game: game.finished), faults
