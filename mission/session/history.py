"""The record of finished games: one small file for each, so that running games never write to the same one."""

from datetime import datetime
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from cards.errors import BadInput
from cards.files import check_format, read_bytes, replace_file
from cards.names import slug
from mission.core.home import home
from mission.session.session import Session

FORMAT = 1


class Finished(Struct, kw_only=True):
    format: int = FORMAT
    scenario: str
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


def history_folder() -> Path:
    return home() / "history"


def update_history(session: Session) -> None:
    """Enter the game's result, or strike it out if the end has been undone. May raise OSError."""
    game, path = session.game, history_folder() / f"{slug(session.id)[:40]}.json"
    if game.result is None:
        path.unlink(missing_ok=True)
        return
    entry = Finished(
        scenario=game.setup.scenario,
        module=game.setup.module,
        seed=game.state.seed,
        outcome=game.result.outcome,
        winner=game.result.winner,
        reason=game.result.reason,
        turns=game.turn,
        finished=datetime.now().astimezone(),
        save=str(session.path.absolute()).encode(errors="replace").decode() if session.path else "",
    )
    replace_file(path, msgspec.json.encode(entry) + b"\n")


def read_history() -> tuple[list[Finished], list[str]]:
    """The finished games, oldest first, and why any file was left out."""
    games, faults = [], []
    for path in sorted(history_folder().glob("[!.]*.json")):
        try:
            data = msgspec.json.decode(read_bytes(path), type=dict[str, Any])
            check_format(path, data, FORMAT)
            entry = msgspec.convert(data, Finished)
            entry.finished = entry.finished.astimezone()
            games.append(entry)
        except BadInput as error:
            faults.append(str(error))
        except (ValueError, OverflowError, OSError, RecursionError) as error:
            faults.append(f"{path}: not a record of a finished game: {error}.")
    return sorted(games, key=lambda game: game.finished), faults
