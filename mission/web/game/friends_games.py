"""The games that friends have shared. They are kept apart from the player's saves, and can only be stepped through."""

import contextlib
import re
from hashlib import sha256
from pathlib import Path

from mission.core.home import home
from mission.session.session import Session

PREFIX = "_friend-"  # No save's id begins like this.
MOST_KEPT = 20  # An older one opens again from its code.


def _folder() -> Path:
    return home() / "friends-games"


def is_friends(game_id: str) -> bool:
    return game_id.startswith(PREFIX)


def find_friends_game(game_id: str) -> Path | None:
    named = re.fullmatch(f"{PREFIX}([0-9a-f]{{16}})", game_id)
    return path if named and (path := _folder() / f"{named[1]}.json").is_file() else None


def keep_friends_game(code: str, session: Session) -> str:
    """Returns the game's id. The code names the file, so a game that is opened twice is kept once."""
    path = _folder() / f"{sha256(code.encode()).hexdigest()[:16]}.json"
    path.unlink(missing_ok=True)
    with session, session.unsaved():
        session.move_to(path)
        session.save()
    with contextlib.suppress(OSError):
        others = sorted(set(_folder().glob("[!.]*.json")) - {path}, key=lambda each: -each.stat().st_mtime_ns)
        for old in others[MOST_KEPT - 1 :]:
            old.unlink()
    return PREFIX + path.stem
