"""Keeps a save to one running game."""

import contextlib
import glob
import os
import sys
from pathlib import Path

from cards.errors import BadInput
from cards.loading.locate import real


class Claim:
    """A lock beside a file. The system lets go of it when the process ends, however it ends."""

    def __init__(self, path: Path) -> None:
        """Raises BadInput if another game holds it, and OSError if the folder cannot be written to."""
        save = real(path)
        if not save.parent.exists():
            save.parent.mkdir(parents=True, exist_ok=True)
        self.path = save.with_name(f".{save.name}.lock")
        while True:
            self.file = self.path.open("ab", buffering=0)
            try:
                _lock(self.file.fileno())
            except (BlockingIOError, PermissionError):
                self.file.close()
                raise BadInput(f"{path}: another running game is using this file; quit that one first.") from None
            except OSError:
                return None  # A file system without locks is no reason to go unsaved.
            with contextlib.suppress(FileNotFoundError):
                if os.path.samestat(os.fstat(self.file.fileno()), self.path.stat()):
                    return _sweep_drafts(save)
            self.file.close()  # Its last holder removed it in the meantime.

    def release(self) -> None:
        if sys.platform == "win32":  # Where an open file cannot be removed.
            self.file.close()
        with contextlib.suppress(OSError):
            self.path.unlink()
        self.file.close()


def _sweep_drafts(path: Path) -> None:
    """Those that a game left when it was killed in the middle of a save."""
    with contextlib.suppress(OSError):
        for draft in path.parent.glob(f".{glob.escape(path.name)}.????????.tmp"):
            draft.unlink()


def _lock(descriptor: int) -> None:
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
