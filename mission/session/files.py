"""Writing a file so that it is never half written, and keeping it to one running game."""

import contextlib
import os
import sys
from pathlib import Path

from cards.errors import BadInput


def write_atomically(path: Path, data: bytes) -> None:
    """Whenever the process dies, the file holds all of the old data or all of the new."""
    path = Path(os.path.realpath(path))
    if not path.parent.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.part")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except BaseException:
        with contextlib.suppress(OSError):
            draft.unlink()
        raise


class Claim:
    """A lock beside a file. The system lets go of it when the process ends, however it ends."""

    def __init__(self, path: Path) -> None:
        """Raises BadInput if another game holds it, and OSError if the folder cannot be written to."""
        real = Path(os.path.realpath(path))
        if not real.parent.exists():
            real.parent.mkdir(parents=True, exist_ok=True)
        self.path = real.with_name(f".{real.name}.lock")
        while True:
            self.file = self.path.open("ab", buffering=0)
            try:
                _lock(self.file.fileno())
            except (BlockingIOError, PermissionError):
                self.file.close()
                raise BadInput(f"{path}: another running game is using this file; quit that one first.") from None
            except OSError:
                return  # A file system without locks is no reason to go unsaved.
            with contextlib.suppress(FileNotFoundError):
                if os.path.samestat(os.fstat(self.file.fileno()), self.path.stat()):
                    return
            self.file.close()  # Its last holder removed it in the meantime.

    def release(self) -> None:
        if sys.platform == "win32":  # Where an open file cannot be removed.
            self.file.close()
        with contextlib.suppress(OSError):
            self.path.unlink()
        self.file.close()


def _lock(descriptor: int) -> None:
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
