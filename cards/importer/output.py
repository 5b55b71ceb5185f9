"""Writes an imported pack without losing anything that its owner wrote."""

import hashlib
import json
from itertools import count
from pathlib import Path

from cards.errors import BadInput
from cards.files import read_bytes, write_atomically
from cards.importer.collection import Collection
from cards.writing import card_text, pack_text

RECORD = ".imported.json"  # A digest of each file as it was written, by which an edit is noticed.
FILES = {"equipment": "equipment.toml"}
NUMBERS_SHOWN = 6


def _digest(data: bytes) -> str:
    return hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()


def _texts(collection: Collection) -> dict[str, bytes]:
    entries: dict[str, list[str]] = {}
    for printing in collection.cards:
        kind = str(printing.card.__struct_config__.tag)
        numbers = [row.number for row in printing.rows[:NUMBERS_SHOWN]] + ["..."] * (len(printing.rows) > NUMBERS_SHOWN)
        entries.setdefault(FILES.get(kind, f"{kind}s.toml"), []).append(card_text(printing.card, ", ".join(numbers)))
    return {name: pack_text(cards).encode() for name, cards in entries.items()}


def _recorded(folder: Path) -> dict[str, list[str]]:
    """With no readable record, every file counts as edited."""
    try:
        files = json.loads(read_bytes(folder / RECORD))["files"]
        return {
            name: list(digests) for name, digests in files.items() if name == Path(name).name and name.endswith(".toml")
        }
    except (BadInput, ValueError, TypeError, KeyError, AttributeError, RecursionError):
        return {}


def _record(folder: Path, files: dict[str, list[str]]) -> None:
    write_atomically(folder / RECORD, json.dumps({"format": 1, "files": files}, indent=2, sort_keys=True).encode())


def write_collection(collection: Collection, folder: Path, force: bool = False) -> list[str]:
    """Returns notes for the user. An edited file stops the import before anything is written, unless forced."""
    if folder.exists() and not folder.is_dir():
        raise BadInput(f"{folder}: is a file; --out names a folder.")
    texts, recorded = _texts(collection), _recorded(folder)
    digests = {name: [_digest(text)] for name, text in texts.items()}
    present = {name: read_bytes(folder / name) for name in sorted({*texts, *recorded}) if (folder / name).is_file()}
    edited = [
        name for name, data in present.items() if _digest(data) not in (*recorded.get(name, ()), *digests.get(name, ()))
    ]
    if edited and not force:
        raise BadInput(
            f"{folder}: importing would overwrite your edits in {', '.join(edited)}, so nothing was written. "
            "Give another --out, or --force to replace them and keep yours as .bak files."
        )
    notes = []
    for name in edited:
        backups = (folder / f"{name}.bak{number if number > 1 else ''}" for number in count(1))
        backup = next(path for path in backups if not path.exists())
        write_atomically(backup, present[name])
        notes.append(f"Your {name} is kept as {backup}.")
    # Both versions are recorded first, so that an interrupted import is not taken for an edit.
    _record(folder, {name: [*recorded.get(name, ()), *digests.get(name, ())] for name in {*recorded, *digests}})
    for name, text in texts.items():
        if present.get(name) != text:
            write_atomically(folder / name, text)
    for name in present.keys() - texts.keys():
        (folder / name).unlink()
    _record(folder, digests)
    return notes
