"""A restore is planned in memory, part by part, and then written whole or not at all."""

import contextlib
import os
import shutil
import time
from collections.abc import Callable, Collection, Iterator, Mapping, Set
from pathlib import Path, PurePosixPath
from typing import Literal, NamedTuple, TypeVar

from cards.files import move_into_place
from cards.loading.locate import real
from cards.progress import with_progress
from mission.core.home import home
from mission.session.backup.archive import BackedUpFile
from mission.session.backup.contents import HomeContents, free_name
from mission.session.lock import Claim, InUse

T = TypeVar("T")
Effect = Literal["added", "updated", "copied", "left"]
HEADINGS: Mapping[Effect, str] = {
    "added": "Added",
    "updated": "Updated, because the backup had more",
    "copied": "Kept as a copy, because it differs from the one that was here",
    "left": "Left as it is here",
}
PathChange = Callable[[str, str], str]  # Takes "saves" or "packs", and a path that a file holds. Gives the new path.


class RestoreNote(NamedTuple):
    effect: Effect
    kind: str  # As a player would say it: "game", "team", "described card".
    title: str


class BackupPart:
    """One kind of thing that a user has. A module names its own in `Module.backup` and `Series.backup_parts`."""

    places: tuple[str, ...] = ()  # Its files and folders in the home.
    order = 0  # Parts merge from the lowest to the highest.

    def gather(self, contents: HomeContents) -> None:
        """Adds whatever it keeps outside its places."""

    def with_paths(self, name: str, data: bytes, change: PathChange) -> bytes:
        """Returns one of its files, with each path that it holds changed."""
        return data

    def merge(self, merge: "HomeMerge") -> None:
        """Plans its changes. It raises BadInput to refuse the whole backup."""


class HomeMerge:
    """`ours` is what is here, and `theirs` is what the backup has. Both hold paths as a backup does."""

    def __init__(
        self,
        contents: HomeContents,
        theirs: Mapping[str, BackedUpFile],
        open_saves: Collection[Path],
        claims: contextlib.ExitStack,
    ) -> None:
        self.contents, self.ours, self.theirs = contents, dict(contents.files), dict(theirs)
        self.writes: dict[str, BackedUpFile] = {}
        self.moved: dict[str, str | None] = {}  # Each of their things' names here, or None if it was left out.
        self.spoken_for: set[str] = set()  # Our saves that belong to something longer, such as a campaign.
        self.notes: list[RestoreNote] = []
        self._claims = claims
        self._open = set(map(real, open_saves))
        # The name of a file that has gone is free again, unless it stands for a place outside the home.
        used = (name for name, path in contents.paths.items() if path.exists() or path != home().absolute() / name)
        self._taken = {name.casefold() for name in (*self.ours, *used)}

    def note(self, effect: Effect, kind: str, title: str) -> None:
        self.notes.append(RestoreNote(effect, kind, title))

    def is_taken(self, name: str) -> bool:
        return name.casefold() in self._taken or os.path.lexists(self.contents.path(name))

    def take(self, name: str) -> str:
        self._taken.add(name.casefold())
        return name

    def free_name(self, name: str) -> str:
        """A copy never takes the name of another file in the backup, which may yet be added."""
        return self.take(free_name(name, lambda each: self.is_taken(each) or (each != name and each in self.theirs)))

    def write(self, name: str, data: bytes, written_ns: int | None = None) -> None:
        self.writes[name] = BackedUpFile(data, time.time_ns() if written_ns is None else written_ns)

    def claim(self, name: str) -> bool:
        """Locks one of our files until the restore ends. False if it is in use, or has changed since it was read."""
        path = self.contents.path(name)
        if real(path) in self._open:
            return False
        try:
            self._claims.callback(Claim(path).release)
        except InUse:
            return False
        return max(0, path.stat().st_mtime_ns) == self.ours[name].written_ns


def within(folder: str, files: Mapping[str, T]) -> dict[str, T]:
    return {name: file for name, file in files.items() if name.startswith(f"{folder}/")}


def stem(name: str) -> str:
    return PurePosixPath(name).stem


def paired(
    theirs: Mapping[str, T], ours: Mapping[str, T], facts: Callable[[T, T], tuple[Set[object], Set[object]] | None]
) -> dict[str, str]:
    """Pairs each of theirs with one of ours that is level with it, or else that is only behind it or ahead of it.

    `facts` gives what has happened in each of two things, or None if they are unrelated.
    """
    ranked = []
    for their_name, one in theirs.items():
        for our_name, other in ours.items():
            if (both := facts(one, other)) and (both[0] <= both[1] or both[1] <= both[0]):
                distance = abs(len(both[0]) - len(both[1]))
                ranked.append((distance > 0, their_name != our_name, distance, their_name, our_name))
    pairs: dict[str, str] = {}
    for *_, their_name, our_name in sorted(ranked):
        if their_name not in pairs and our_name not in pairs.values():
            pairs[their_name] = our_name
    return pairs


def write_together(files: Mapping[Path, BackedUpFile]) -> None:
    """Every file is first written beside its place, so a full disk is met before anything has changed."""
    with contextlib.ExitStack() as undo, contextlib.ExitStack() as drafts:
        moves = []
        for path in with_progress("Restoring", list(files)):
            for folder in _missing_folders(path):
                folder.mkdir()
                undo.callback(_quietly, folder.rmdir)
            new, old = (path.with_name(f".restoring.{os.urandom(6).hex()}.tmp") for _ in range(2))
            drafts.callback(_quietly, new.unlink)
            drafts.callback(_quietly, old.unlink)
            with new.open("xb") as file:
                file.write(files[path].data)
                file.flush()
                os.fsync(file.fileno())
            os.utime(new, ns=(files[path].written_ns,) * 2)
            if path.exists():
                shutil.copy2(path, old)
                shutil.copymode(path, new)
            moves.append((new, old, path))
        with contextlib.ExitStack() as put_back:
            for new, old, path in moves:
                move_into_place(new, path)
                put_back.callback(move_into_place, old, path) if old.exists() else put_back.callback(path.unlink)
            put_back.pop_all()
        undo.pop_all()


def _missing_folders(path: Path) -> Iterator[Path]:
    return (folder for folder in reversed(path.parents) if not folder.exists())


def _quietly(remove: Callable[[], None]) -> None:
    with contextlib.suppress(OSError):
        remove()
