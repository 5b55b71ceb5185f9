"""Reads the files that people write, however their editor saved them."""

import codecs
import tomllib
from pathlib import Path
from typing import Any

from cards.errors import BadInput

MAX_BYTES = 50 * 1024 * 1024


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadInput(f"{path}: cannot be read: {error.strerror}.") from None
    if len(data) > MAX_BYTES:
        raise BadInput(f"{path}: larger than the limit of {MAX_BYTES // 2**20} MB.")
    return data


def read_text(path: Path) -> str:
    """The file as text with plain newlines, from UTF-8, UTF-16 or Windows-1252."""
    data = read_bytes(path)
    for encoding in _likely_encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise BadInput(f"{path}: not a text file in UTF-8, UTF-16 or Windows-1252.")


def _likely_encodings(data: bytes) -> tuple[str, ...]:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return ("utf-16",)
    if b"\0" in data[:2]:
        return ("utf-16-be" if data[0] == 0 else "utf-16-le",)
    return ("utf-8-sig", "cp1252")


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path))
    except ValueError as error:
        raise BadInput(f"{path}: not valid TOML: {error}.") from None
    except RecursionError:
        raise BadInput(f"{path}: nested too deeply.") from None


def check_format(path: Path, data: dict[str, Any], newest: int) -> None:
    """Refuse a file from a later release. One without a `format` is of the first."""
    version = data.get("format", 1)
    if type(version) is not int or version < 1:
        raise BadInput(f"{path}: format must be a whole number from 1, not {version!r}.")
    if version > newest:
        raise BadInput(f"{path}: format {version} is newer than this release reads ({newest}); upgrade Mission.")
