"""Saved games in a backup, with their names and their entries in the history."""

import contextlib
import os
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any

import msgspec
from msgspec import Struct

from cards.errors import BadInput
from cards.files import check_format, decode, read_bytes
from cards.names import COPY
from mission.core import registry
from mission.session import history, saves
from mission.session.backup.archive import BackedUpFile
from mission.session.backup.contents import COPY_TITLE, HomeContents, copy_title
from mission.session.backup.merging import BackupPart, HomeMerge, PathChange, paired, stem, within
from mission.session.game_names import encoded_name, game_id, name_file, name_in
from mission.session.record import RecordedMove

SAVES, NAMES, HISTORY = "saves", "game-names", "history"
IN_USE = "is being played, and the backup has got further. Leave it, and restore again"


class _SetupTitle(Struct):
    scenario: str
    title: str = ""


class SaveSummary(Struct, dict=True):
    id: str
    setup: _SetupTitle
    moves: tuple[RecordedMove, ...]
    unfinished: RecordedMove | None = None

    @property
    def title(self) -> str:
        return self.setup.title or self.setup.scenario

    @cached_property
    def facts(self) -> set[object]:
        """Every move and answer, with its place. One game has only got further if it has all of the other's."""
        facts: set[object] = set(range(len(self.moves)))
        for index, played in enumerate(filter(None, (*self.moves, self.unfinished))):
            facts |= {(index, played.move), *((index, at, repr(each.answer)) for at, each in enumerate(played.answers))}
        return facts


class _SaveFormats(Struct):
    kind: str
    module: str = ""
    format: int = 1
    module_format: int = 1


def read_json(data: bytes, kind: Any) -> Any:
    """Returns None for a damaged file, which a backup carries as it is."""
    with contextlib.suppress(ValueError, RecursionError):
        return msgspec.json.decode(data, type=kind)
    with contextlib.suppress(BadInput, ValueError, RecursionError):  # It may have been through an editor.
        return msgspec.json.decode(decode(Path(), data), type=kind)
    return None


def summaries(files: Mapping[str, BackedUpFile]) -> dict[str, SaveSummary]:
    found = {name: read_json(file.data, SaveSummary) for name, file in within(SAVES, files).items()}
    return {name: summary for name, summary in found.items() if summary}


def save_name(contents: HomeContents, path: Path) -> str:
    """Returns a save's name in the backup. A game that was saved outside the home is brought in."""
    if known := contents.name_of(path):
        return known
    name = contents.name(path, f"{SAVES}/{path.stem.lstrip('.')}.json")
    with contextlib.suppress(BadInput):
        if os.path.isfile(path) and read_json(read_bytes(path), SaveSummary):  # noqa: PTH113 - it never raises.
            contents.read(name)
    return name


def _name_file(save: str) -> str:
    return f"{NAMES}/{save.removeprefix(f'{SAVES}/')}"


def _given_name(files: Mapping[str, BackedUpFile], save: str) -> str | None:
    file = files.get(_name_file(save))
    return name_in(file.data) if file else None


def _give_name(merge: HomeMerge, save: str, name: str) -> None:
    merge.contents.paths[_name_file(save)] = name_file(game_id(merge.contents.path(save)))
    merge.write(_name_file(save), encoded_name(name))


def place_save(merge: HomeMerge, theirs: str, ours: str, *, write: bool) -> None:
    """Notes which save of ours is theirs, and carries over any name that the player gave it."""
    merge.moved[theirs] = ours
    if write:
        merge.write(ours, *merge.theirs[theirs])
    given, own = _given_name(merge.theirs, theirs), _given_name(merge.ours, ours)
    if not given or given == COPY_TITLE.sub("", own or "") or (ours in merge.ours and COPY_TITLE.search(given)):
        return
    if own:
        merge.note("left", "game", f"'{own}' is called '{given}' in the backup")
    else:
        _give_name(merge, ours, given)
        if ours in merge.ours and not write:
            merge.note("updated", "game", f"'{given}' has its name from the backup")


def add_copy(merge: HomeMerge, theirs: str, title: str) -> str:
    """Adds their save under a title that tells it from ours, and returns that title."""
    names = (name_in(file.data) or "" for files in (merge.ours, merge.writes) for file in within(NAMES, files).values())
    copy, title = merge.free_name(theirs), copy_title(_given_name(merge.theirs, theirs) or title, names)
    place_save(merge, theirs, copy, write=True)
    _give_name(merge, copy, title)
    return title


class GamesPart(BackupPart):
    places = (SAVES, NAMES)
    order = 40

    def gather(self, contents: HomeContents) -> None:
        for path, data in contents.unsaved.items():
            contents.put(save_name(contents, path), data)
        with contextlib.suppress(BadInput):
            save_name(contents, saves.latest_save())
        for entry in history.history_files().values():
            if entry.save:
                save_name(contents, Path(entry.save))
        # Here a name's file may be named after the save's whole path. In a backup it is named after the save.
        names = {contents.paths[name]: contents.files.pop(name) for name in within(NAMES, contents.files)}
        for save, path in within(SAVES, contents.paths).items():
            if file := names.get(name_file(game_id(path)).absolute()):
                contents.files[_name_file(save)] = file

    def merge(self, merge: HomeMerge) -> None:
        theirs, ours = summaries(merge.theirs), summaries(merge.ours)
        for name, file in within(SAVES, merge.theirs).items():
            if name not in merge.ours or merge.ours[name].data != file.data:
                _refuse_newer(name, file.data)
            if name not in theirs:
                add_unreadable(merge, name, "file among the saves")
        loose = {name: game for name, game in theirs.items() if name not in merge.moved}
        free = {name: game for name, game in ours.items() if name not in merge.spoken_for}
        pairs = paired(loose, free, lambda one, other: (one.facts, other.facts) if one.id == other.id else None)
        ids = {game.id for game in ours.values()}
        for name, game in loose.items():
            title = _given_name(merge.theirs, name) or game.title
            if name in pairs:
                _merge_pair(merge, name, pairs[name], title, game.facts > ours[pairs[name]].facts)
            elif game.id in ids:
                merge.note("copied", "game", f"the backup's '{title}' is now '{add_copy(merge, name, title)}'")
            else:
                place_save(merge, name, merge.free_name(name), write=True)
                merge.note("added", "game", title)


def _merge_pair(merge: HomeMerge, theirs: str, ours: str, title: str, is_further: bool) -> None:
    if is_further and not merge.claim(ours):
        merge.moved[theirs] = None
        merge.note("left", "game", f"'{title}' {IN_USE}")
        return
    place_save(merge, theirs, ours, write=is_further)
    if is_further:
        merge.note("updated", "game", title)


def _refuse_newer(name: str, data: bytes) -> None:
    head = read_json(data, _SaveFormats)
    if head and head.kind == saves.KIND:
        check_format(Path(name), {"format": max(1, head.format)}, saves.FORMAT)
        if head.module in (module.name for module in registry.modules()):
            check_format(Path(name), {"format": max(1, head.module_format)}, saves.formats_of(head.module).newest)


def add_unreadable(merge: HomeMerge, name: str, kind: str) -> None:
    """A damaged file may yet be mended, so it is kept like any other."""
    file, family = merge.theirs[name], COPY.sub("", name)
    same = (other for other, own in merge.ours.items() if own.data == file.data and COPY.sub("", other) == family)
    merge.moved[name] = next(same, None)
    if merge.moved[name] is None:
        merge.moved[name] = added = merge.free_name(name)
        merge.write(added, *file)
        merge.note("added", kind, PurePosixPath(added).name)


class HistoryPart(BackupPart):
    places = (HISTORY,)
    order = 50

    def with_paths(self, name: str, data: bytes, change: PathChange) -> bytes:
        entry = read_json(data, dict[str, Any])
        if not entry or not entry.get("save") or not isinstance(entry["save"], str):
            return data
        return msgspec.json.encode(entry | {"save": change(SAVES, entry["save"])}) + b"\n"

    def merge(self, merge: HomeMerge) -> None:
        entries = {
            name: read_json(file.data, history.FinishedGame) for name, file in within(HISTORY, merge.ours).items()
        }
        ours = {name: entry for name, entry in entries.items() if entry}
        endings = {_ending(name, entry) for name, entry in ours.items()}
        our_games, their_games = summaries(merge.ours), summaries(merge.theirs)
        entered = [our_games[entry.save] for entry in ours.values() if entry.save in our_games]
        for name, file in within(HISTORY, merge.theirs).items():
            if (entry := read_json(file.data, history.FinishedGame)) is None:
                add_unreadable(merge, name, "file in the history")
                continue
            save = merge.moved.get(entry.save, entry.save)
            # The same moves may have ended the game on each side, at different times.
            game = their_games.get(entry.save)
            is_entered = game and any(game.id == own.id and game.facts == own.facts for own in entered)
            if save is None or is_entered or _ending(name, entry) in endings:
                continue
            check_format(Path(name), {"format": max(1, entry.format)}, history.FORMAT)
            if save and entry.save not in merge.moved:  # Its save is gone, and another game may have that name here.
                save = merge.free_name(save)
                place_save(merge, entry.save, save, write=False)
            merge.write(
                merge.free_name(name), self.with_paths(name, file.data, lambda *_, to=save: to), file.written_ns
            )
            merge.note("added", "result", entry.title or entry.scenario)


def _game(entry_name: str) -> str:
    """An entry's name starts with the id that is in its game's save."""
    return stem(entry_name).partition("-")[0]


def _ending(name: str, entry: history.FinishedGame) -> tuple[object, ...]:
    return _game(name), entry.finished, entry.outcome, entry.reason, entry.turns
