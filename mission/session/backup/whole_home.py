"""Makes a backup of the whole home, and restores one."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from pkgutil import resolve_name
from typing import NamedTuple

from cards.errors import BadInput
from cards.loading.locate import real
from mission.core import registry
from mission.core.home import home
from mission.session.backup.archive import BackedUpFile, checked_name, portable, read_archive, write_archive
from mission.session.backup.contents import HomeContents
from mission.session.backup.games import SAVES, GamesPart, HistoryPart, save_name
from mission.session.backup.merging import HEADINGS, BackupPart, HomeMerge, PathChange, RestoreNote, write_together
from mission.session.backup.named_things import PACKS, PacksPart
from mission.session.backup.settings import SettingsPart
from mission.session.backup.trashed import TrashPart, former_names
from mission.session.lock import Claim, InUse
from mission.session.series import series_of

MOST_NAMED = 8  # A line of the result names this many things, and counts the rest.
NOTHING_NEW = "Everything in the backup was here already, so nothing has changed."


class MadeBackup(NamedTuple):
    data: bytes
    files: int


def make_backup(unsaved: Mapping[Path, bytes] = {}) -> MadeBackup:
    """`unsaved` has the saves of open games that could not be written."""
    try:
        files = _gathered(_parts(), unsaved).files
        return MadeBackup(write_archive(files), len(files))
    except BadInput as error:
        raise BadInput(f"No backup was made, because {error} Remove some things, and empty the trash.") from None
    except OSError as error:
        raise BadInput(f"No backup was made, because {error.filename} cannot be read: {error.strerror}.") from None


def restore_backup(
    data: bytes, label: str, unsaved: Mapping[Path, bytes] = {}, open_saves: Collection[Path] = ()
) -> list[RestoreNote]:
    """Merges the backup into the home. If it raises, nothing has changed. `label` names the file in an error."""
    parts = _parts()
    try:
        theirs = read_archive(data)
        _check_places(parts, theirs)
        with ExitStack() as claims:
            if home().is_dir():
                claims.callback(Claim(home() / "restoring").release)
            merge = HomeMerge(_gathered(parts, unsaved), theirs, open_saves, claims)
            for part in parts:
                part.merge(merge)
            files = _with_paths(parts, merge.writes, lambda place, name: _path_here(merge.contents, place, name))
            write_together({real(merge.contents.path(name)): file for name, file in files.items()})
    except InUse:
        raise BadInput(f"{label} was not restored, because another restore is under way.") from None
    except BadInput as error:
        raise BadInput(f"{label} was not restored: {error} Nothing has changed.") from None
    except OSError as error:
        raise BadInput(f"{label} was not restored: {error.strerror}, in {home()}. Nothing has changed.") from None
    return merge.notes


def result_lines(notes: Sequence[RestoreNote]) -> dict[str, list[str]]:
    """Says what a restore did, as lines under headings."""
    said: dict[str, list[str]] = {}
    for effect, heading in HEADINGS.items():
        for kind in dict.fromkeys(note.kind for note in notes if note.effect == effect):
            titles = Counter(note.title for note in notes if (note.effect, note.kind) == (effect, kind))
            named = [title if times == 1 else f"{title} ({times} times)" for title, times in titles.items()]
            most = MOST_NAMED if effect == "added" else len(named)
            more = [f"and {len(named) - most} more"] if named[most:] else []
            said.setdefault(heading, []).append(f"{_counted(titles.total(), kind)}: {'; '.join(named[:most] + more)}.")
    return said


def _counted(number: int, kind: str) -> str:
    noun, rest = kind.split(" ", 1) if " the " in kind else (kind, "")
    return f"{number} {noun}{'s' if number > 1 else ''} {rest}".strip()


def _parts() -> list[BackupPart]:
    parts = [PacksPart(), GamesPart(), HistoryPart(), SettingsPart(), TrashPart()]
    for module in registry.modules():
        parts += [resolve_name(name)() for name in (*module.backup_parts, *series_of(module).backup_parts)]
    return sorted(parts, key=lambda part: part.order)


def _gathered(parts: Sequence[BackupPart], unsaved: Mapping[Path, bytes]) -> HomeContents:
    contents = HomeContents(unsaved)
    for place in dict.fromkeys(place for part in parts for place in part.places):
        contents.add_place(place)
    for part in parts:
        part.gather(contents)
    contents.files = _with_paths(parts, contents.files, lambda place, path: _path_in_backup(contents, place, path))
    return contents


def _with_paths(
    parts: Sequence[BackupPart], files: Mapping[str, BackedUpFile], change: PathChange
) -> dict[str, BackedUpFile]:
    owners, former, changed = {place: part for part in parts for place in part.places}, former_names(files), {}
    for name, file in list(files.items()):
        original = former.get(name, name)
        owner = owners.get(original.partition("/")[0], BackupPart())
        changed[name] = file._replace(data=owner.with_paths(original, file.data, change))
    return changed


def _path_in_backup(contents: HomeContents, place: str, path: str) -> str:
    """A pack is also known by a bare name, or by a path outside the home. Those stay as they are."""
    if place == SAVES:
        return save_name(contents, Path(path))
    pack, folder = Path(path), real(home() / PACKS)
    if not pack.is_absolute():
        return path
    inside = portable(f"{PACKS}/{pack.relative_to(folder).as_posix()}") if pack.is_relative_to(folder) else path
    return contents.name_of(pack) or inside


def _path_here(contents: HomeContents, place: str, name: str) -> str:
    if place == SAVES:
        return str(contents.path(name))
    return str(real(contents.path(name))) if name.startswith(f"{PACKS}/") else name


def _check_places(parts: Sequence[BackupPart], files: Mapping[str, BackedUpFile]) -> None:
    """Mission writes to the paths that some files hold, so those are checked like the files' own names."""
    places = {place for part in parts for place in part.places}
    for name in (*files, *former_names(files).values()):
        place = checked_name(name).partition("/")[0]
        if place not in places or (name == place) != ("." in place):
            raise BadInput(f"it holds {name[:200]!r}, which this release has no place for. Upgrade Mission.")

    def checked(place: str, name: str) -> str:
        if place == SAVES and not checked_name(name).startswith(f"{SAVES}/"):
            raise BadInput(f"it names a path outside the folder of saves: {name[:200]!r}.")
        return checked_name(name) if name.startswith(f"{PACKS}/") else name

    _with_paths(parts, files, checked)
