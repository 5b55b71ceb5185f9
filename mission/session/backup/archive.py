"""The zip that holds a backup. Reading it trusts nothing that it says."""

import contextlib
import io
import re
import stat
import time
import unicodedata
import zipfile
import zlib
from collections.abc import Iterable, Mapping
from pathlib import Path, PurePosixPath
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Meta, Struct

from cards.errors import BadInput
from cards.files import check_format
from cards.progress import with_progress

FORMAT = 1
KIND = "mission backup"
MANIFEST = "mission-backup.json"
MOST_ZIP_BYTES = 100 * 2**20
MOST_UNPACKED_BYTES = 500 * 2**20
MOST_FILES = 20_000
MOST_ENTRIES = 3 * MOST_FILES  # Zipping it again may add an entry for each folder, and macOS adds one for each file.
# What Windows refuses in a name: certain characters, a final dot or space, and the names of devices.
UNPORTABLE = re.compile(r'[\x00-\x1f\ud800-\udfff<>:"|?*\\]|[. ]$|^(?:con|prn|aux|nul|com\d|lpt\d)(?=\.|$)', re.I)
ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OSError, OverflowError)


class BackedUpFile(NamedTuple):
    data: bytes
    written_ns: int


class _Manifest(Struct):
    kind: str
    format: int
    files: dict[str, Annotated[int, Meta(ge=0, le=2**63 - 1)]]  # When each was written. A zip's times have no zone.


def portable(name: str) -> str:
    """Returns a relative path that every system can hold."""
    parts = unicodedata.normalize("NFC", name).split("/")
    return "/".join(UNPORTABLE.sub(lambda found: f"{found[0]}-" if found[0][1:] else "-", part) for part in parts)


def checked_name(name: str) -> str:
    parts = name.split("/")
    if "\\" in name or ":" in name or not {"", ".", ".."}.isdisjoint(parts):
        raise BadInput(f"it names a path outside Mission's folder: {name[:200]!r}.")
    if any(UNPORTABLE.search(part) or len(part.encode()) > 255 for part in parts) or len(name) > 1000:
        raise BadInput(f"it has a name that some systems cannot hold: {name[:200]!r}.")
    return name


def check_size(files: int, size: int) -> None:
    if files > MOST_FILES:
        raise BadInput(f"it has more than the limit of {MOST_FILES:,} files.")
    if size > MOST_UNPACKED_BYTES:
        raise BadInput(f"it unpacks to more than the limit of {MOST_UNPACKED_BYTES // 2**20} MB.")


def _check_zip_size(size: int) -> None:
    if size > MOST_ZIP_BYTES:
        raise BadInput(f"it is larger than the limit of {MOST_ZIP_BYTES // 2**20} MB.")


def write_archive(files: Mapping[str, BackedUpFile]) -> bytes:
    """Refuses to make a backup that `read_archive` would refuse."""
    manifest = msgspec.json.encode(_Manifest(KIND, FORMAT, {name: file.written_ns for name, file in files.items()}))
    check_size(len(files), len(manifest) + sum(len(file.data) for file in files.values()))
    _check_distinct(files)
    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w") as archive:
        for name in with_progress("Making the backup", [MANIFEST, *files]):
            entry = zipfile.ZipInfo(checked_name(name), time.localtime()[:6])
            entry.external_attr = (stat.S_IFREG | 0o644) << 16
            archive.writestr(entry, files[name].data if name in files else manifest, zipfile.ZIP_DEFLATED)
    _check_zip_size(zipped.tell())
    return zipped.getvalue()


def is_backup(path: Path) -> bool:
    with contextlib.suppress(*ZIP_FAULTS), zipfile.ZipFile(path) as archive:
        return MANIFEST in archive.namelist()
    return False


def read_archive(data: bytes) -> dict[str, BackedUpFile]:
    """Returns the files that the manifest lists, by their paths from the home."""
    _check_zip_size(len(data))
    if not data.startswith(b"PK"):
        raise BadInput("it is not a Mission backup, which is a zip file." if data else "it is empty.")
    if data.count(b"PK\1\2") > MOST_ENTRIES:  # Each entry has this mark, and counting is quicker than listing.
        check_size(MOST_ENTRIES, 0)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return _listed_files(archive, _entries(archive))
    except BadInput:
        raise
    except (*ZIP_FAULTS, NotImplementedError):
        raise BadInput("it is damaged or cut short.") from None


def _entries(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    entries = []
    for entry in archive.infolist():
        name = _name(entry)
        if name in ("", ".") or name.split("/")[0] == "__MACOSX":
            continue
        if stat.S_ISLNK(entry.external_attr >> 16):
            raise BadInput(f"it holds a link, which could lead outside Mission's folder: {name[:200]!r}.")
        checked_name(name)
        if not entry.is_dir():
            entries.append((name, entry))
    check_size(len(entries) // 2, sum(entry.file_size for _, entry in entries))  # Half may be macOS's own.
    _check_distinct(name for name, _ in entries)
    return dict(entries)


def _name(entry: zipfile.ZipInfo) -> str:
    name = entry.orig_filename
    if not entry.flag_bits & 0x800:  # macOS writes UTF-8 without saying so.
        with contextlib.suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return unicodedata.normalize("NFC", name).removeprefix("./").removesuffix("/")


def _check_distinct(names: Iterable[str]) -> None:
    seen: dict[str, tuple[str, bool]] = {}
    for name in names:
        for path in (name, *map(str, PurePosixPath(name).parents)):
            is_file, other = path is name, seen.get(path.casefold())
            if other and (is_file or other != (path, False)):
                raise BadInput(f"it has two names that differ only by case, or not at all: {other[0]!r} and {path!r}.")
            seen[path.casefold()] = path, is_file


def _listed_files(archive: zipfile.ZipFile, entries: Mapping[str, zipfile.ZipInfo]) -> dict[str, BackedUpFile]:
    found = [name for name in entries if name.rpartition("/")[2] == MANIFEST]
    if not found:
        raise BadInput(f"it is not a Mission backup, but some other zip. A backup holds a file named {MANIFEST}.")
    top = min(found, key=len).removesuffix(MANIFEST)  # A person who zips it again adds a folder round it.
    if not all(name.startswith(top) for name in found):
        raise BadInput("it holds several backups. Zip each one by itself.")
    head = msgspec.json.decode(_unpacked(archive, entries[top + MANIFEST]), type=dict[str, Any])
    if head.get("kind") != KIND:
        raise BadInput("it is not a Mission backup.")
    check_format(Path(MANIFEST), head, FORMAT)
    listed = msgspec.convert(head, _Manifest).files
    check_size(len(listed), 0)
    if missing := [name for name in listed if top + checked_name(name) not in entries]:
        raise BadInput(f"it is damaged: {missing[0]!r} is missing.")
    names = with_progress("Reading the backup", list(listed))
    return {name: BackedUpFile(_unpacked(archive, entries[top + name]), listed[name]) for name in names}


def _unpacked(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    """Unpacks no more than the declared size. If that was false, the checksum fails."""
    if entry.flag_bits & 1 or entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise BadInput("it has a password, or an unusual kind of compression. Zip it again in the ordinary way.")
    with archive.open(entry) as file:
        return file.read(entry.file_size + 1)
