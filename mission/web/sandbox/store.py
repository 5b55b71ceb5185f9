"""Each sandbox's file. It holds the sandbox's latest moments, so that undo and a reload lose nothing."""

from hashlib import sha256
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from cards.files import read_bytes, write_atomically
from mission.core.errors import BadInput
from mission.core.home import home
from mission.core.written_steps import WrittenGiven
from mission.session.record import RecordedMove

MOST_MOMENTS = 50
MOST_SANDBOXES = 200


class SandboxMoment(Struct, frozen=True, omit_defaults=True):
    givens: tuple[WrittenGiven, ...]
    setting: bool = True
    moves: tuple[RecordedMove, ...] = ()
    unfinished: RecordedMove | None = None
    tried: str = ""  # This move was tried last, and refused.


class StoredSandbox(Struct, frozen=True, kw_only=True):
    format: Literal[1] = 1
    module: str
    scenery: tuple[WrittenGiven, ...]  # The position before the person changed anything.
    back: tuple[str, str] = ("Rules", "/rules")
    note: str = ""
    moments: tuple[SandboxMoment, ...]
    shown: int = 0  # The index of the present moment. Those after it have been undone.
    revision: int = 0

    def __post_init__(self) -> None:
        if not 0 <= self.shown < len(self.moments):
            raise ValueError("no moment is shown")

    @property
    def now(self) -> SandboxMoment:
        return self.moments[self.shown]

    def followed_by(self, moment: SandboxMoment) -> "StoredSandbox":
        moments = (*self.moments[: self.shown + 1], moment)[-MOST_MOMENTS:]
        return replace(self, moments=moments, shown=len(moments) - 1, revision=self.revision + 1)

    def stepped(self, step: int) -> "StoredSandbox":
        if not 0 <= self.shown + step < len(self.moments):
            raise BadInput(f"There is nothing to {'undo' if step < 0 else 'redo'}.")
        return replace(self, shown=self.shown + step, revision=self.revision + 1)


def _path(sandbox_id: str) -> Path:
    return home() / "questions" / f"{sha256(sandbox_id.encode(errors='replace')).hexdigest()[:20]}.json"


def read_sandbox(sandbox_id: str) -> StoredSandbox | None:
    path = _path(sandbox_id)
    if not path.is_file():
        return None
    try:
        return msgspec.json.decode(read_bytes(path), type=StoredSandbox)
    except (ValueError, RecursionError):
        raise BadInput(f"{path} is damaged, or is from a newer release, so this table cannot be opened.") from None


def keep_sandbox(sandbox_id: str, stored: StoredSandbox) -> None:
    """A new sandbox pushes out the one that has gone unused for longest."""
    path = _path(sandbox_id)
    is_new = not path.exists()
    write_atomically(path, msgspec.json.encode(stored) + b"\n")
    if is_new:
        for old in sorted(path.parent.glob("*.json"), key=lambda each: -each.stat().st_mtime_ns)[MOST_SANDBOXES:]:
            old.unlink()
