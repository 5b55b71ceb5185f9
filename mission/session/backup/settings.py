"""Settings in a backup. Where both sides have made a choice, the one made here stands."""

import contextlib
from pathlib import Path
from typing import Any

import msgspec

from cards.errors import BadInput
from cards.files import decode, parse_toml
from cards.names import COPY
from mission.session.backup.games import read_json
from mission.session.backup.merging import BackupPart, HomeMerge
from mission.session.backup.named_things import pack_names_here
from mission.session.standing_packs import standing_text

STANDING, STOPS, TIPS = "standing-packs.toml", "stops.json", "tips.txt"


class SettingsPart(BackupPart):
    places = (STANDING, STOPS, TIPS)
    order = 60

    def merge(self, merge: HomeMerge) -> None:
        for name, title, combine in (
            (STANDING, "the packs added to every game", _standing),
            (STOPS, "stops", _stops),
            (TIPS, "the tips already seen", _tips),
        ):
            own = merge.ours[name].data if name in merge.ours else None
            if name in merge.theirs and (data := combine(merge, own, merge.theirs[name].data)):
                merge.write(name, data)
                merge.note("added" if own is None else "updated", "setting", title)


def _listed_packs(data: bytes) -> list[str] | None:
    with contextlib.suppress(BadInput, ValueError):
        return msgspec.convert(parse_toml(decode(Path(), data), STANDING).get("packs", []), list[str])
    return None


def _standing(merge: HomeMerge, own: bytes | None, theirs: bytes) -> bytes | None:
    """A pack and its copy have the same cards, so only one of them is added to every game."""
    if (ours := _listed_packs(own or b"")) is None:
        return None
    here, families = pack_names_here(merge), {COPY.sub("", name) for name in ours}
    more = [here.get(name, name) for name in _listed_packs(theirs) or () if COPY.sub("", name) not in families]
    return standing_text([*ours, *more]) if more else None


def _stops(merge: HomeMerge, own: bytes | None, theirs: bytes) -> bytes | None:
    ours, other = read_json(own or b"", dict[str, Any]), read_json(theirs, dict[str, Any])
    if own is None or not ours or not other:
        return theirs if own is None else None
    filled = _filled(ours, other)
    if filled != _filled(other, ours):
        merge.note("left", "setting", "the stops that the backup sets differently")
    return msgspec.json.encode(filled) + b"\n" if filled != ours else None


def _filled(ours: Any, theirs: Any) -> Any:
    if not (isinstance(ours, dict) and isinstance(theirs, dict)):
        return ours
    return theirs | {key: _filled(value, theirs.get(key)) for key, value in ours.items()}


def _tips(merge: HomeMerge, own: bytes | None, theirs: bytes) -> bytes | None:
    ours, other = set((own or b"").split()), set(theirs.split())
    return None if other <= ours else b"".join(tip + b"\n" for tip in sorted(ours | other))
