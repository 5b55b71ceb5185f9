"""The packs that a player has chosen to add to every game."""

import json
from collections.abc import Sequence
from pathlib import Path

from cards.errors import BadInput
from cards.files import check_format, read_toml, write_atomically
from cards.loading.locate import SHIPPED, find_pack, pack_name, user_packs
from mission.core.home import home, pack_folder

FORMAT = 1


def _path() -> Path:
    return home() / "standing-packs.toml"


def pack_names() -> list[str]:
    """The names of the shipped packs and of those in the player's folder."""
    return list(dict.fromkeys(map(pack_name, (*user_packs(SHIPPED), *user_packs(pack_folder())))))


def standing_packs() -> tuple[str, ...]:
    """A pack that has been removed is left out, and counts again if it is restored."""
    if not (path := _path()).is_file():
        return ()
    data = read_toml(path)
    check_format(path, data, FORMAT)
    if not isinstance(names := data.get("packs", []), list):
        raise BadInput(f"{path}: packs: must be a list of names.")
    there = pack_names()
    return tuple(name for name in names if name in there)


def standing_text(names: Sequence[str]) -> bytes:
    listed = json.dumps(list(dict.fromkeys(names)), ensure_ascii=False)
    return f"format = {FORMAT}\npacks = {listed}\n".encode()


def keep_standing_packs(names: Sequence[str]) -> None:
    write_atomically(_path(), standing_text(names))


def with_named_packs(names: Sequence[str], given: Sequence[str]) -> tuple[str, ...]:
    """The packs with these names, then the given ones, which replace any of the same name."""
    replaced = {pack_name(Path(each)) for each in given}
    # A name is read as a path first, so a pack goes by its own path if the current folder has such a file.
    named = (
        str(find_pack(name, pack_folder())) if Path(name).exists() else name for name in names if name not in replaced
    )
    return (*named, *given)


def with_standing_packs(given: Sequence[str]) -> tuple[str, ...]:
    return with_named_packs(standing_packs(), given)
