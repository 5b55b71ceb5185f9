"""Notices cheaply when a file that was read has changed, or a folder has gained or lost a pack."""

import os
import time
from collections.abc import Iterable, Mapping
from pathlib import Path

from cards.errors import BadInput
from cards.files import read_bytes

SECOND = 10**9
# An edit within one tick of a file system's clock may leave a file's times the same, so contents decide till then.
FINE_TICK, COARSE_TICK = SECOND // 40, 2 * SECOND

Stamp = tuple[int, int, int, int]
Content = bytes | list[str] | None


class Watch:
    def __init__(self, read: Mapping[Path, bytes], folders: Iterable[Path]) -> None:
        """`read` has the files as they were read. Their folders are watched too."""
        self._contents: dict[str, Content] = {str(path): data for path, data in read.items()}
        for folder in map(str, {*folders, *(path.parent for path in read)}):
            self._contents.setdefault(folder, _content(folder))
        self._trusted: dict[str, Stamp | None] = {}

    def has_changed(self) -> bool:
        for path, content in self._contents.items():
            stamp = _stamp(path)
            if path in self._trusted and self._trusted[path] == stamp:
                continue
            settled = stamp is None or _is_settled(max(stamp[:2]))
            if _content(path) != content:
                return True
            if settled:
                self._trusted[path] = stamp
        return False


def _is_settled(changed: int) -> bool:
    return time.time_ns() - changed > (FINE_TICK if changed % SECOND else COARSE_TICK)


def _stamp(path: str) -> Stamp | None:
    try:
        status = os.stat(path)  # noqa: PTH116 - it runs for every game, and pathlib's is slower.
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


def _content(path: str) -> Content:
    """A file's bytes, or the names in a folder that might be packs or scenarios."""
    try:
        if os.path.isfile(path):  # noqa: PTH113
            return read_bytes(Path(path))
        with os.scandir(path) as entries:
            return sorted(entry.name for entry in entries if entry.name.lower().endswith(".toml") or entry.is_dir())
    except (OSError, ValueError, BadInput):
        return None
