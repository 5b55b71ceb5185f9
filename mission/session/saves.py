"""The save file, and where saves live."""

import contextlib
import os
import re
from collections.abc import Iterator
from datetime import datetime
from itertools import count, pairwise
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from cards.errors import BadInput
from cards.files import check_format, decode, read_bytes, replace_file
from cards.names import slug
from mission.core import registry
from mission.core.game import AnyGame
from mission.core.home import home
from mission.session.record import RecordedMove, Snapshot, Undone
from mission.session.upgrades import Data, Formats

FORMAT = 2  # This is the file's format. Each module numbers the formats of its own set-up and state.
KIND = "mission save"


class Save(Struct, kw_only=True, forbid_unknown_fields=True):
    kind: str = KIND
    format: int = FORMAT
    id: str  # Names the game in the history, wherever its file goes.
    revision: int = 0
    module: str
    module_format: int = 1
    guessed: tuple[str, ...] = ()  # Fields of the state that the game did not have from its start.
    setup: Raw
    state: Raw
    moves: tuple[RecordedMove, ...]
    snapshots: tuple[Snapshot, ...]
    undone: tuple[Undone, ...] = ()  # The last is the first to be redone.
    unfinished: RecordedMove | None = None


def frozen_state(game: AnyGame) -> Raw:
    return Raw(msgspec.json.encode(game.dump()))


def thaw(game: AnyGame, state: Raw) -> None:
    game.load(msgspec.json.decode(state, type=dict[str, Any]))


def read_save(path: Path) -> tuple[Save, AnyGame]:
    """The save and its game, from the stored state. Nothing is replayed, and no pack is read."""
    save = _decode(path, _as_utf8(path))
    try:
        game_type = registry.module(save.module).game_type()
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None
    formats = formats_of(save.module)
    check_format(path, {"format": save.module_format}, formats.newest)
    part = "format"
    try:
        if save.module_format < formats.newest:
            save = _upgraded(save, formats)
        part = "set-up"
        setup = msgspec.json.decode(save.setup, type=game_type.setup_type)
        if setup.module != save.module:
            raise ValueError(f"it is for {setup.module}, not {save.module}")
        game = game_type(setup)
        part = "record"
        for state in _earlier_states(save):
            thaw(game, state)
        part = "state"
        thaw(game, save.state)
        absent = game.dump().keys() - msgspec.json.decode(save.state, type=dict[str, Raw]).keys()
        save.guessed = tuple(sorted({*save.guessed, *absent}))
        if game.state.begun != bool(save.moves) or any(each.turn > game.turn for each in save.moves):
            raise ValueError("it does not follow from the recorded moves")
        if game.result is None and not game.moves():
            raise ValueError("the game is not over, yet has no move")
    except Exception as error:  # Data that no play can reach may trip a module's code in any way.
        raise BadInput(f"{path}: {_fault(part, error)}.") from None
    return save, game


def _fault(part: str, error: Exception) -> str:
    """A later release can add an effect or a value without a new format, so an unknown one need not be damage."""
    if unknown := re.fullmatch(r"Invalid (?:enum )?value (.+) - at `(.+)`", str(error)):
        what = f"the {'effect' if unknown[2].endswith('.do') else 'value'} {unknown[1]}"
        advice = "If a later release wrote the save, upgrade Mission"
        return f"this release does not know {what}, at {unknown[2]} in the save's {part}. {advice}"
    return f"the save is inconsistent, in its {part}: {error}"


def formats_of(module: str) -> Formats:
    return registry.module(module).load_formats() or Formats()


def _upgraded(save: Save, formats: Formats) -> Save:
    stored = {bytes(state) for state in (save.state, *_earlier_states(save))}
    states = {state: msgspec.json.decode(state, type=Data) for state in stored}
    setup = msgspec.json.decode(save.setup, type=Data)
    guessed = formats.upgrade(save.module, save.module_format, setup, list(states.values()))

    def new(state: Raw) -> Raw:
        return Raw(msgspec.json.encode(states[bytes(state)]))

    def snapshots(old: tuple[Snapshot, ...]) -> tuple[Snapshot, ...]:
        return tuple(Snapshot(each.after, new(each.state)) for each in old)

    return replace(
        save,
        module_format=formats.newest,
        guessed=(*save.guessed, *guessed),
        setup=Raw(msgspec.json.encode(setup)),
        state=new(save.state),
        snapshots=snapshots(save.snapshots),
        undone=tuple(Undone(each.moves, snapshots(each.snapshots), new(each.state)) for each in save.undone),
    )


def _as_utf8(path: Path) -> bytes:
    """A save may have been through an editor."""
    data = read_bytes(path)
    with contextlib.suppress(BadInput):  # What is not text is a damaged save or none, and `_decode` says which.
        data = decode(path, data).encode()
    return data


def _decode(path: Path, data: bytes) -> Save:
    try:
        fields = msgspec.json.decode(data, type=dict[str, Raw])
        head: dict[str, Any] = {
            name: msgspec.json.decode(fields[name]) for name in ("kind", "format") if name in fields
        }
    except (ValueError, RecursionError) as error:
        if not data.strip():
            raise BadInput(f"{path}: the file is empty.") from None
        if KIND.encode() in data[:100] or b'{"kind":"mission save"'.startswith(data):
            raise BadInput(f"{path}: the save is truncated or damaged: {error}.") from None
        head = {}
    if head.get("kind") != KIND:
        raise BadInput(f"{path}: not a Mission save.")
    check_format(path, head, FORMAT)
    try:
        return msgspec.json.decode(data, type=Save)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{path}: the save is damaged: {error}.") from None


def _earlier_states(save: Save) -> Iterator[Raw]:
    snapshots, played = list(save.snapshots), len(save.moves)
    if any(snapshot.after > played for snapshot in snapshots):
        raise ValueError("a snapshot comes after the last move")
    for undone in reversed(save.undone):
        start, played = played, played + len(undone.moves)
        if not undone.moves or not all(start < snapshot.after <= played for snapshot in undone.snapshots):
            raise ValueError("the undone moves do not fit")
        snapshots += undone.snapshots
        yield undone.state
    if any(first >= second for first, second in pairwise([0, *(snapshot.after for snapshot in snapshots)])):
        raise ValueError("the snapshots are out of order")
    yield from (snapshot.state for snapshot in snapshots)


def save_folder() -> Path:
    return home() / "saves"


def fresh_paths(scenario: str) -> Iterator[Path]:
    """Names for a new game's file, to try in turn."""
    stem = f"{slug(scenario)[:60] or 'game'}-{datetime.now():%Y%m%d-%H%M%S}"
    return (save_folder() / (f"{stem}-{number}.json" if number > 1 else f"{stem}.json") for number in count(1))


def remember_latest(path: Path) -> None:
    """Notes the path, so that `mission resume` also finds a game that is saved outside the folder."""
    with contextlib.suppress(OSError):
        replace_file(home() / "latest", os.fsencode(path.absolute()))


def latest_save() -> Path:
    """The save that was last opened or played."""
    times: dict[Path, int] = {}
    with contextlib.suppress(OSError):
        for path in save_folder().glob("[!.]*.json"):
            times[path] = path.stat().st_mtime_ns
    with contextlib.suppress(OSError, ValueError):
        pointer = home() / "latest"
        if (path := Path(os.fsdecode(pointer.read_bytes()))).is_file():
            times = {path: 0} | times | {path: max(path.stat().st_mtime_ns, pointer.stat().st_mtime_ns)}
    if not times:
        raise BadInput(f"There is no saved game in {save_folder()}. 'mission play' starts one.")
    return max(times, key=times.__getitem__)
