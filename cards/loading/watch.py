"""Detects that a file has changed since it was read, or that a folder has gained or lost a pack."""

import hashlib
import os
import time
from collections.abc import Callable, Hashable, Iterable, Mapping
from pathlib import Path
from typing import Generic, TypeVar

from cards.errors import BadInput
from cards.files import noting_reads, read_bytes

SECOND = 10**9
# An edit within one tick of the file system's clock may not change a file's times, so its bytes are compared.
FINE_TICK, COARSE_TICK = SECOND // 40, 2 * SECOND
PROGRAM = Path(__file__).parents[1]  # The shipped packs lie in here, and do not change while Mission runs.

Stamp = tuple[int, int, int, int]
T = TypeVar("T")


def digest(path: str) -> str:
    """Hashes a file's bytes, or the names in a folder. Returns an empty string for what cannot be read."""
    try:
        if os.path.isfile(path):  # noqa: PTH113 - this runs for every game, and pathlib is slower.
            return _hash(read_bytes(Path(path)))
        return _hash(ascii(sorted(os.listdir(path))).encode())  # noqa: PTH208
    except (OSError, ValueError, BadInput):
        return ""


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


class Watch:
    def __init__(self, read: Mapping[Path, bytes], folders: Iterable[Path]) -> None:
        """`read` has the bytes of each file as it was read."""
        self._digests = {str(folder): digest(str(folder)) for folder in folders}
        self._digests |= {str(path): _hash(data) for path, data in read.items()}
        self._trusted: dict[str, Stamp | None] = {}

    def has_changed(self) -> bool:
        for path, known in self._digests.items():
            stamp = _stamp(path)
            if path in self._trusted and self._trusted[path] == stamp:
                continue
            can_trust = stamp is None or _is_past_tick(max(stamp[:2]))
            if digest(path) != known:
                return True
            if can_trust:
                self._trusted[path] = stamp
        return False


class FileCache(Generic[T]):
    """Caches values that were computed from files, until one of those files changes."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._kept: dict[Hashable, tuple[Watch, T]] = {}

    def get(self, key: Hashable, load: Callable[[], T], folders: Callable[[], Iterable[Path]]) -> T:
        """`folders` lists where a new file would matter, besides the folders of the files that `load` reads."""
        if (kept := self._kept.get(key)) and not kept[0].has_changed():
            return kept[1]
        with noting_reads() as read:
            value = load()
        own = {path: data for path, data in read.items() if not path.is_relative_to(PROGRAM)}
        if len(self._kept) >= self._size:
            self._kept.clear()
        self._kept[key] = Watch(own, {*folders(), *(path.parent for path in own)}), value
        return value

    def forget(self, key: Hashable) -> None:
        self._kept.pop(key, None)


def _is_past_tick(changed: int) -> bool:
    return time.time_ns() - changed > (FINE_TICK if changed % SECOND else COARSE_TICK)


def _stamp(path: str) -> Stamp | None:
    try:
        status = os.stat(path)  # noqa: PTH116
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
