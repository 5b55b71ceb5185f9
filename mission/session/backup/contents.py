"""Gathers what a user has, in a form that names no place on this machine."""

import contextlib
import os
import re
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import count
from pathlib import Path, PurePosixPath

from cards.loading.locate import real
from cards.names import COPY
from mission.core.home import home
from mission.session.backup.archive import BackedUpFile, check_size, portable

COPY_TITLE = re.compile(r" \(copy(?: \d+)?\)")
LITTER = ("__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini")


def free_name(name: str, is_taken: Callable[[str], bool], *, is_folder: bool = False) -> str:
    """Returns the name, or else one such as NAME-copy or NAME-copy-2, with the same extension."""
    suffix = "" if is_folder else PurePosixPath(name).suffix
    stem = COPY.sub("", name).removesuffix(suffix)
    copies = (f"{stem}-copy{f'-{number}' if number > 1 else ''}{suffix}" for number in count(1))
    return next(each for each in copies if not is_taken(each)) if is_taken(name) else name


def copy_title(title: str, taken: Iterable[str], longest: int = 60) -> str:
    """Returns a title such as "TITLE (copy)" that is not taken."""
    stem, others = COPY_TITLE.sub("", title)[: longest - 10], set(taken)
    titles = (f"{stem} (copy{f' {number}' if number > 1 else ''})" for number in count(1))
    return next(each for each in titles if each not in others)


class HomeContents:
    """The files of this home, under the names that a backup gives them."""

    def __init__(self, unsaved: Mapping[Path, bytes]) -> None:
        self.unsaved = unsaved  # The saves of open games that could not be written.
        self.places: set[str] = set()
        self.files: dict[str, BackedUpFile] = {}
        self.paths: dict[str, Path] = {}  # Where each file or folder really is. It need not exist.
        self._names: dict[Path, str] = {}
        self._taken: set[str] = set()
        self._size = 0

    def path(self, name: str) -> Path:
        return self.paths.get(name) or home().absolute() / name

    def name(self, path: Path, wanted: str, *, is_folder: bool = False) -> str:
        """Gives the path a name that no other has, even where case is ignored."""
        name = free_name(portable(wanted), lambda each: each.casefold() in self._taken, is_folder=is_folder)
        self._taken.add(name.casefold())
        self._names.setdefault(real(path), name)
        self.paths[name] = path.absolute()
        return name

    def name_of(self, path: Path) -> str | None:
        return self._names.get(real(path))

    def add_place(self, place: str) -> None:
        """Adds a file or a folder of the home, if it is there."""
        self.places.add(place)
        self.add(home() / place, place)

    def add(self, path: Path, wanted: str) -> None:
        if path.is_dir():
            name = self.name(path, wanted, is_folder=True)
            for inner in _kept_entries(path, follow_links="/" not in name):
                self.add(inner, f"{name}/{inner.name}")
        elif path.is_file():
            self.read(self.name(path, wanted))

    def read(self, name: str) -> None:
        with contextlib.suppress(FileNotFoundError), self.paths[name].open("rb") as file:
            status = os.fstat(file.fileno())
            self._size += status.st_size
            check_size(len(self.files) + 1, self._size)
            self.files[name] = BackedUpFile(file.read(), max(0, status.st_mtime_ns))

    def put(self, name: str, data: bytes) -> None:
        self.files[name] = BackedUpFile(data, time.time_ns())


def _kept_entries(folder: Path, follow_links: bool) -> Iterator[Path]:
    """Locks and drafts are hidden, but so is an import's report. A link inside a pack may lead to anything at all."""
    for path in sorted(folder.iterdir()):
        is_hidden = path.name.startswith(".") and (path.suffix != ".json" or path.name.startswith("._"))
        is_safe = follow_links or not path.is_symlink() or (path.is_file() and real(folder) in real(path).parents)
        if is_safe and not is_hidden and path.name not in LITTER:
            yield path
