"""The trash in the user's home. Whatever is removed or replaced goes there, and can be restored."""

import contextlib
import os
import shutil
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from cards.errors import BadInput
from cards.files import check_format, read_bytes, replace_file, writing
from mission.core.home import home

FORMAT = 1
LABEL = "label.json"


class Trashed(Struct, kw_only=True):
    """One thing in the trash. Its folder holds this label, and a numbered folder for each of its paths."""

    format: int = FORMAT
    id: str
    kind: str  # As a player would say it: "game", "team", "described card".
    title: str
    when: datetime
    replaced: bool = False
    paths: tuple[str, ...] = ()  # Where its files were, relative to the home if they were inside it.
    text: str | None = None  # Its text, if it was only a part of a file.

    @property
    def folder(self) -> Path:
        return trash_folder() / self.id

    def files(self) -> list[tuple[Path, Path]]:
        """Returns each file's original path and its path in the trash."""
        return [(home() / path, self.folder / str(number) / Path(path).name) for number, path in enumerate(self.paths)]


def trash_folder() -> Path:
    return home() / "trash"


def move_to_trash(kind: str, title: str, paths: Sequence[Path], *, replaced: bool = False) -> Trashed:
    """Remove these files and folders as one thing: all of them, or none."""
    item = _label(kind, title, paths, replaced)
    with writing(item.folder):
        try:
            _move_all(item.files())
        except OSError:
            if not any(os.path.lexists(in_trash) for _, in_trash in item.files()):
                delete_for_good(item)
            raise
    return item


def copy_to_trash(kind: str, title: str, paths: Sequence[Path]) -> Trashed:
    """Keep these files and folders as they are, before they are overwritten."""
    item = _label(kind, title, paths, replaced=True)
    with writing(item.folder):
        try:
            for own, in_trash in item.files():
                in_trash.parent.mkdir()
                shutil.copytree(own, in_trash, symlinks=True) if own.is_dir() else shutil.copy2(own, in_trash)
        except OSError:
            delete_for_good(item)
            raise
    return item


def text_to_trash(kind: str, title: str, text: str) -> Trashed:
    """Keep a part of a file, before it is cut out. `restore` needs a restorer for its kind."""
    return _label(kind, title, (), replaced=False, text=text)


def trashed() -> list[Trashed]:
    """Lists the trash, with the latest first. A folder whose label cannot be read is left alone."""
    items = []
    for path in trash_folder().glob(f"*/{LABEL}"):
        with contextlib.suppress(BadInput, ValueError, RecursionError):
            data = msgspec.json.decode(read_bytes(path), type=dict[str, Any])
            check_format(path, data, FORMAT)
            items.append(msgspec.convert({**data, "id": path.parent.name}, Trashed))
    return sorted(items, key=lambda item: item.when.timestamp(), reverse=True)


def find_trashed(wanted: str) -> Trashed:
    item = next((each for each in trashed() if each.id == wanted), None)
    if item is None:
        raise BadInput("That is no longer in the trash.")
    return item


def restore(item: Trashed, restorers: Mapping[str, Callable[[str], object]] = {}) -> Trashed | None:
    """Put it back. Whatever has taken its place goes to the trash in turn, and is returned."""
    displaced = None
    if item.text is not None:
        if item.kind not in restorers:
            raise BadInput(f"This {item.kind} cannot be restored here. Its text is in {item.folder / LABEL}.")
        restorers[item.kind](item.text)
    else:
        files = [(own, in_trash) for own, in_trash in item.files() if os.path.lexists(in_trash)]
        if taken := [own for own, _ in files if os.path.lexists(own)]:
            displaced = move_to_trash(item.kind, item.title, taken, replaced=True)
        with writing(home()):
            _move_all([(in_trash, own) for own, in_trash in files])
    delete_for_good(item)
    return displaced


def delete_for_good(item: Trashed) -> None:
    with writing(item.folder):
        shutil.rmtree(item.folder)


def _label(kind: str, title: str, paths: Sequence[Path], replaced: bool, text: str | None = None) -> Trashed:
    now, base = datetime.now().astimezone(), home().absolute()
    present = [path.absolute() for path in paths if os.path.lexists(path)]
    item = Trashed(
        id=f"{now:%Y%m%d-%H%M%S}-{os.urandom(3).hex()}",
        kind=kind,
        title=title,
        when=now,
        replaced=replaced,
        paths=tuple((path.relative_to(base) if path.is_relative_to(base) else path).as_posix() for path in present),
        text=text,
    )
    with writing(trash_folder()):
        replace_file(item.folder / LABEL, msgspec.json.encode(item) + b"\n")
    return item


def _move_all(moves: Sequence[tuple[Path, Path]]) -> None:
    with contextlib.ExitStack() as undo:
        for source, target in moves:
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(source, target)
            undo.callback(shutil.move, target, source)
        undo.pop_all()
