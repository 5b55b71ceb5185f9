"""Caches packs that have been read and checked, so that a game starts at once.

If anything is wrong with the cache or its folder, the packs are simply read again.
"""

import contextlib
import hashlib
import os
import zlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import msgspec
from msgspec import Raw, Struct

from cards.errors import BadInput
from cards.files import write_atomically
from cards.loading.locate import find_base, fingerprint, real

MOST_KEPT = 64
SMALL = 256 * 1024  # Packs under this many bytes are cached in memory, and no folder is created for them.


class Base(Struct, array_like=True):
    """Records which pack a name under `extends` was resolved to."""

    name: str
    extender: str
    place: str


class Origins(Struct):
    """The files and `extends` names that the cached cards came from."""

    fingerprints: dict[str, str]
    bases: list[Base]


class CachedCard(Struct, array_like=True, gc=False):
    """A card, not yet decoded, with what is needed to find it."""

    kind: str
    group: str
    pack: str
    editor: str
    name: str
    numbers: tuple[str, ...]
    data: Raw


class CachedPacks(Struct):
    origins: Origins
    families: dict[str, list[str]]
    entries: dict[str, CachedCard]


@cache
def _release() -> bytes:
    """Identifies this version of the code, since another version may read the same files differently."""
    sources = sorted(Path(__file__).parents[1].rglob(f"*{Path(__file__).suffix}"))  # On a device, it is .pyc.
    return b"".join(b"%d %d" % (path.stat().st_mtime_ns, path.stat().st_size) for path in sources)


def _key(places: Sequence[Path]) -> str:
    named = b"\0".join(os.fsencode(path) for place in places for path in (real(place), place.name))
    return hashlib.sha256(named).hexdigest()[:32]


def _file(places: Sequence[Path], user_folder: Path) -> Path:
    return user_folder.parent / "cache" / f"{_key(places)}.cards"


def _checksum(body: bytes | memoryview) -> bytes:
    return zlib.crc32(body, zlib.crc32(_release())).to_bytes(4)


_in_memory: dict[str, CachedPacks] = {}


def fetch(places: Sequence[Path], user_folder: Path | None) -> CachedPacks | None:
    """Returns the cached packs, or None if there are none or one of their files has changed."""
    try:
        cached = _in_memory.get(_key(places))
        if cached and _is_current(cached.origins, places, user_folder):
            return cached
        if user_folder:
            data = memoryview(_file(places, user_folder).read_bytes())
            if data[:4] == _checksum(data[4:]):
                cached = msgspec.msgpack.decode(data[4:], type=CachedPacks)
                return cached if _is_current(cached.origins, places, user_folder) else None
    except (OSError, BadInput, msgspec.DecodeError):
        pass
    return None


def _is_current(origins: Origins, places: Sequence[Path], user_folder: Path | None) -> bool:
    return all(
        str(real(find_base(base.name, Path(base.extender), places, user_folder))) == base.place
        for base in origins.bases
    ) and all(fingerprint(Path(place)) == known for place, known in origins.fingerprints.items())


def keep(cached: CachedPacks, places: Sequence[Path], user_folder: Path | None) -> None:
    small = sum(len(entry.data) for entry in cached.entries.values()) < SMALL
    if small:
        if len(_in_memory) >= MOST_KEPT:
            _in_memory.clear()
        _in_memory[_key(places)] = cached
    if user_folder and (not small or user_folder.parent.is_dir()):
        with contextlib.suppress(OSError, BadInput, UnicodeError):
            file, body = _file(places, user_folder), msgspec.msgpack.encode(cached)
            write_atomically(file, _checksum(body) + body)
            for old in sorted(file.parent.glob("*.cards"), key=lambda path: path.stat().st_mtime)[:-MOST_KEPT]:
                old.unlink()
