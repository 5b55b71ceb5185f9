"""Writes an imported pack without losing anything that its owner wrote."""

import hashlib
import json
from itertools import chain, count
from pathlib import Path

import msgspec
from msgspec import Struct

from cards.errors import BadInput
from cards.files import draft_folder, move_into_place, read_bytes, replace_file, writing
from cards.importer.collection import ImportedSheet, Rejected, SetAside
from cards.loading.locate import pack_files
from cards.progress import with_progress
from cards.writing import card_text, pack_text

RECORD = ".imported.json"  # It holds a digest of each file as written, so that an edit is noticed.
REPORT = ".report.json"
FILES = {"equipment": "equipment.toml", "side": "side-decks.toml"}


class ImportReport(Struct, kw_only=True):
    """The rejected rows and the notes of an import, which are stored beside the pack."""

    format: int = 1
    imported: int
    rejected: list[Rejected]
    side: list[SetAside] = []
    notes: list[str]


class EditedFiles(BadInput):
    def __init__(self, folder: Path, names: list[str]) -> None:
        super().__init__(
            f"{folder}: importing would overwrite your edits in {', '.join(names)}, so nothing was written. "
            "Give another --out, or --force to replace them and keep yours as .bak files."
        )
        self.names = names


def _digest(data: bytes) -> str:
    return hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()


def _texts(collection: ImportedSheet) -> dict[str, bytes]:
    entries: dict[str, list[str]] = {}
    for printing in with_progress("Writing the pack", collection.cards):
        kind = str(printing.card.__struct_config__.tag)
        entries.setdefault(FILES.get(kind, f"{kind}s.toml"), []).append(card_text(printing.card))
    return {name: pack_text(cards).encode() for name, cards in entries.items()}


def _recorded(folder: Path) -> dict[str, list[str]]:
    """Returns each file's recorded digests. If the record cannot be read, every file counts as edited."""
    try:
        files = json.loads(read_bytes(folder / RECORD))["files"]
        return {
            name: list(digests) for name, digests in files.items() if name == Path(name).name and name.endswith(".toml")
        }
    except (BadInput, ValueError, TypeError, KeyError, AttributeError, RecursionError):
        return {}


def _record(files: dict[str, list[str]]) -> tuple[str, bytes]:
    return RECORD, json.dumps({"format": 1, "files": files}, indent=2, sort_keys=True).encode()


def _write_all(folder: Path, files: list[tuple[str, bytes]]) -> None:
    """Every file is on the disk before the first takes its place, so a full disk leaves the folder as it was."""
    new = not folder.exists()
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        try:
            with draft_folder(folder) as scratch:
                staged = [scratch / str(index) for index in range(len(files))]
                for path, (_, data) in zip(staged, files, strict=True):
                    replace_file(path, data)
                for path, (name, _) in zip(staged, files, strict=True):
                    move_into_place(path, folder / name)
        finally:
            if new and not any(folder.iterdir()):
                folder.rmdir()


def is_imported(folder: Path) -> bool:
    return (folder / RECORD).is_file()


def holds_only_the_import(folder: Path) -> bool:
    """Whether the owner has put no file of their own in the pack."""
    return {file.name for file in pack_files(folder)} <= _recorded(folder).keys()


def stored_report(folder: Path) -> ImportReport | None:
    try:
        return msgspec.json.decode(read_bytes(folder / REPORT), type=ImportReport)
    except (BadInput, msgspec.DecodeError):
        return None


def _present(folder: Path, texts: dict[str, bytes]) -> dict[str, bytes]:
    """The files that an import would overwrite or delete."""
    names = sorted({*texts, *_recorded(folder)})
    return {name: read_bytes(folder / name) for name in names if (folder / name).is_file()}


def files_replaced(collection: ImportedSheet, folder: Path) -> list[str]:
    """The files whose contents importing there would change."""
    texts = _texts(collection) if folder.is_dir() else {}
    return [name for name, data in _present(folder, texts).items() if _digest(data) != _digest(texts.get(name, b""))]


def files_edited(collection: ImportedSheet, folder: Path) -> list[str]:
    """The files that an import would change and that their owner has edited."""
    recorded = _recorded(folder)
    changed = files_replaced(collection, folder)
    return [name for name in changed if _digest(read_bytes(folder / name)) not in recorded.get(name, ())]


def write_collection(collection: ImportedSheet, folder: Path, force: bool = False) -> list[str]:
    """Returns notes for the user. An edited file stops the import before anything is written, unless forced."""
    if folder.exists() and not folder.is_dir():
        raise BadInput(f"{folder}: is a file; --out names a folder.")
    texts, recorded = _texts(collection), _recorded(folder)
    digests = {name: [_digest(text)] for name, text in texts.items()}
    present, edited = _present(folder, texts), files_edited(collection, folder)
    if edited and not force:
        raise EditedFiles(folder, edited)
    backups = {name: _backup_name(folder, name) for name in edited}
    # Both versions are recorded first, so that an interrupted import is not taken for an edit.
    both = {name: [*recorded.get(name, ()), *digests.get(name, ())] for name in {*recorded, *digests}}
    changed = [(name, text) for name, text in texts.items() if present.get(name) != text]
    kept = [(backup, present[name]) for name, backup in backups.items()]
    notes = [f"Your {name} is kept as {folder / backup}." for name, backup in backups.items()]
    report = ImportReport(
        imported=collection.imported,
        rejected=collection.rejected,
        side=collection.side,
        notes=[*notes, *collection.notes],
    )
    _write_all(folder, [*kept, _record(both), *changed, (REPORT, msgspec.json.encode(report)), _record(digests)])
    for name in present.keys() - texts.keys():
        with writing(folder / name):
            (folder / name).unlink()
    return notes


def _backup_name(folder: Path, name: str) -> str:
    names = chain([f"{name}.bak"], (f"{name}.bak{number}" for number in count(2)))
    return next(each for each in names if not (folder / each).exists())
