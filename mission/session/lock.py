"""Makes sure that only one running game holds a save."""

import contextlib
import glob
from pathlib import Path

from cards.errors import BadInput
from cards.loading.locate import real


class InUse(BadInput):
    """A save that another running game holds."""


class Claim:
    """A lock beside a file, which any thread may release. The system does so when the process ends, however it ends."""

    def __init__(self, path: Path, wait_seconds: float = 0) -> None:
        """Raises InUse if another game holds it, and OSError if the folder cannot be written to."""
        from filelock import FileLock, Timeout

        save = real(path)
        self.path = _lock_of(save)
        self._lock = FileLock(self.path, timeout=wait_seconds, thread_local=False)
        try:
            self._lock.acquire()
        except Timeout:
            raise InUse(f"{path}: another running game is using this file; quit that one first.") from None
        except OSError:
            if not self.path.exists():  # If it exists, the file system has no locks, and the game is saved without one.
                raise
        else:
            _sweep_drafts(save)

    def release(self) -> None:
        with contextlib.suppress(OSError):  # Windows cannot remove an open file, and there filelock does it after.
            self.path.unlink()
        self._lock.release()


def _lock_of(save: Path) -> Path:
    return save.with_name(f".{save.name}.lock")


def is_held(path: Path) -> bool:
    """Whether a running game has it. The lock's file alone proves nothing, since a killed game leaves it behind."""
    if not _lock_of(real(path)).exists():
        return False
    try:
        Claim(path).release()
    except (InUse, OSError) as error:
        return isinstance(error, InUse)
    return False


def _sweep_drafts(path: Path) -> None:
    """Removes the temporary files that a game left when it was killed during a save."""
    with contextlib.suppress(OSError):
        for draft in path.parent.glob(f".{glob.escape(path.name)}.????????.tmp"):
            draft.unlink()
