"""Reads the files that people write, however their editor saved them, and writes files whole."""

import contextlib
import math
import os
import re
import shutil
import time
import tomllib
from collections.abc import Iterable, Iterator
from contextvars import ContextVar
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any, BinaryIO

from cards.errors import BadInput

MAX_BYTES = 50 * 1024 * 1024
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
UNMARKED_UTF_16 = {0: ["utf_16_be"], 1: ["utf_16_le"]}  # The key is the position of the zero byte in the first letter.
LARGEST_NUMBER = 2**63 - 1  # TOML's own limit. A far larger one cannot even be printed.
# The TOML parser takes time and memory by the square of a dotted key's length.
LONG_KEY = re.compile(
    r"""(?:^|[{,])[ \t\[]*+(?:(?:[\w-]++|"(?:[^"\\\n]|\\.){0,200}+"|'[^'\n]{0,200}+')[ \t]*+\.[ \t]*+){50}""", re.M
)
SLIPS = {
    r"^[^\"'#]*\u00a0": "It has a no-break space, as text from a web page does.",
    r"[=\[,] *[\u2018\u201c]": 'Quotes must be straight: ".',
    r"= *(?!true\b|false\b)(?:[A-Za-z]|\d+-\d)": 'Words and spans go in quotes, as in "marsh" or "0-1".',
}

RETRY_SECONDS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8)
DRAFTS = ".import-"

_noted: ContextVar[dict[Path, bytes] | None] = ContextVar("noted", default=None)


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = read_limited(path, file)
    except OSError as error:
        raise BadInput(f"{path}: cannot be read: {error.strerror}.") from None
    if (noted := _noted.get()) is not None:
        noted[path] = data
    return data


def read_limited(path: Path, file: IO[bytes]) -> bytes:
    data = bytearray()
    while len(data) <= MAX_BYTES and (piece := file.read(2**18)):
        data += piece
    if len(data) > MAX_BYTES:
        raise BadInput(f"{path}: larger than the limit of {MAX_BYTES // 2**20} MB.")
    return bytes(data)


@contextlib.contextmanager
def noting_reads() -> Iterator[dict[Path, bytes]]:
    """Gathers every file that the block reads."""
    noted: dict[Path, bytes] = {}
    token = _noted.set(noted)
    try:
        yield noted
    finally:
        _noted.reset(token)


def read_text(path: Path) -> str:
    """The file as text with plain newlines, from UTF-8, UTF-16 or Windows-1252."""
    return decode(path, read_bytes(path))


def decode(path: Path, data: bytes) -> str:
    # The shipped scenarios are ASCII, so starting a game does not wait for the library to load.
    text = data.decode() if data.isascii() and b"\0" not in data else _decoded(data)
    if text is None or "\0" in text:
        raise BadInput(f"{path}: not a text file in UTF-8, UTF-16 or Windows-1252.")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _decoded(data: bytes) -> str | None:
    from charset_normalizer import from_bytes

    encodings = UNMARKED_UTF_16.get(data[:2].find(0), ENCODINGS)
    readings = from_bytes(data, cp_isolation=encodings, threshold=math.inf, preemptive_behaviour=False)
    # The library's best() would take UTF-8 with a few symbols in it for Windows-1252.
    return next((str(each) for name in encodings for each in readings if name in each.could_be_from_charset), None)


def read_toml(path: Path) -> dict[str, Any]:
    return parse_toml(read_text(path), path)


def parse_toml(text: str, place: Path | str) -> dict[str, Any]:
    if LONG_KEY.search(text):
        raise BadInput(f"{place}: nested too deeply.")
    try:
        data = tomllib.loads(text)
        huge = next(_huge_numbers(data), None)
    except tomllib.TOMLDecodeError as error:
        raise BadInput(f"{place}: not valid TOML: {error}.{_culprit(text, str(error))}") from None
    except ValueError:  # Python itself reads no number of thousands of digits.
        huge = "a number"
    except RecursionError:
        raise BadInput(f"{place}: nested too deeply.") from None
    if huge is not None:
        raise BadInput(f"{place}: {huge} is larger than the limit of {LARGEST_NUMBER:,}.")
    return data


def _huge_numbers(value: object, key: str = "") -> Iterator[str]:
    """Yields the dotted key of each number that is too large."""
    if isinstance(value, dict):
        for name, each in value.items():
            yield from _huge_numbers(each, f"{key}.{name}" if key else name)
    elif isinstance(value, list):
        for each in value:
            yield from _huge_numbers(each, key)
    elif isinstance(value, int) and abs(value) > LARGEST_NUMBER:
        yield key


def _culprit(text: str, error: str) -> str:
    """The line that the parser stopped at, and the usual cause."""
    found = re.search(r"at line (\d+)", error)
    line = text.split("\n")[int(found[1]) - 1].strip(" \t")[:200] if found else ""
    cause = next((f" {words}" for shape, words in SLIPS.items() if re.search(shape, line)), "")
    return f"{cause} The line is: {line}" if line else ""


def check_format(path: Path, data: dict[str, Any], newest: int) -> None:
    """Refuse a file from a later release. One without a `format` is of the first."""
    version = data.get("format", 1)
    if type(version) is not int or version < 1:
        raise BadInput(f"{path}: format must be a whole number from 1, not {version!r}.")
    if version > newest:
        raise BadInput(f"{path}: format {version} is newer than this release reads ({newest}); upgrade Mission.")


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """What is written takes the file's place as the block ends, so it is whole or as it was, whatever happens.

    A link at that path is replaced, not followed.
    """
    if not path.parent.exists():  # Where it is a file, opening says so better than mkdir would.
        path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.parent / f".{path.name}.{os.urandom(4).hex()}.tmp"
    try:
        with scratch.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        with contextlib.suppress(OSError):
            scratch.chmod(path.stat().st_mode)
        move_into_place(scratch, path)
    except BaseException:
        with contextlib.suppress(OSError):
            scratch.unlink()
        raise


def move_into_place(draft: Path, path: Path) -> None:
    """Windows refuses while any program has either file open, as a reader or a virus scanner has for a moment."""
    for seconds in RETRY_SECONDS:
        with contextlib.suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(seconds)
    draft.replace(path)


@contextlib.contextmanager
def draft_folder(parent: Path) -> Iterator[Path]:
    """A hidden folder that lasts for the block. Its lock tells it from one that a killed process left behind."""
    from filelock import FileLock

    with TemporaryDirectory(prefix=DRAFTS, dir=parent) as name, FileLock(Path(name, "lock")):
        remove_abandoned_drafts([parent])
        yield Path(name)


def remove_abandoned_drafts(parents: Iterable[Path]) -> None:
    """Removes the draft folders that killed processes left behind, and any parent folder that is then empty."""
    for folder in [folder for parent in parents for folder in parent.glob(f"{DRAFTS}*")]:
        from filelock import FileLock

        with contextlib.suppress(OSError):  # A folder that is in use raises a timeout, and is left alone.
            with FileLock(folder / "lock", timeout=0):
                pass
            shutil.rmtree(folder)
            folder.parent.rmdir()


def replace_file(path: Path, data: bytes) -> None:
    with replacing(path) as file:
        file.write(data)


@contextlib.contextmanager
def output_file(path: Path) -> Iterator[BinaryIO]:
    """Like `replacing`, for a file that a user names. It follows a link, and writes directly to a pipe or device."""
    with writing(path):
        is_stream = path.exists() and (not path.is_file() or path.parent in (Path("/dev"), Path("/dev/fd")))
        with path.open("wb") if is_stream else replacing(Path(os.path.realpath(path))) as file:
            yield file


@contextlib.contextmanager
def writing(path: Path) -> Iterator[None]:
    """Reports a failure to write as BadInput."""
    try:
        yield
    except OSError as error:
        raise BadInput(f"{path}: cannot be written: {error.strerror}.") from None


def write_atomically(path: Path, data: bytes) -> None:
    with writing(path):
        replace_file(path, data)
