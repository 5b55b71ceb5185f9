"""Where an imported collection goes among the player's packs, and what it would replace there."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from cards.importer.collection import ImportedSheet
from cards.importer.pack_writing import files_replaced, is_imported, write_collection
from cards.names import slug
from cards.pack import check_packs, user_packs
from mission.cardgame.real_cards.renaming import is_reserved, is_taken
from mission.core.home import pack_folder
from mission.session.game_names import LONGEST_NAME
from mission.session.trash import Trashed, copy_to_trash, delete_for_good


class EarlierImport(NamedTuple):
    """An earlier import that a new one might be meant to replace."""

    folder: Path
    cards: int
    shared: int  # How many of its cards the new import has too.

    @property
    def is_alike(self) -> bool:
        return self.shared * 2 >= self.cards > 0


def name_for(file_name: str) -> str:
    """Makes a pack's name from the file name's letters and digits, avoiding the names that Mission reserves."""
    name = slug(PurePosixPath(file_name).stem)[:LONGEST_NAME].strip("-") or "collection"
    return f"{name}-sheet" if is_reserved(name) else name


def free_name(name: str) -> str:
    """Returns the name, with a number added if it is taken."""
    return name if not is_taken(name) else next(f"{name}-{n}" for n in count(2) if not is_taken(f"{name}-{n}"))


def earlier_imports(sheet: ImportedSheet, name: str) -> Iterator[EarlierImport]:
    """Yields the import that has this name, and any that seems to be another version of the same sheet."""
    ids = {printing.card.id for printing in sheet.cards}
    for folder in sorted(filter(is_imported, user_packs(pack_folder())), key=lambda folder: folder.name != name):
        pack = check_packs([folder], pack_folder())[0]
        own = {card_id for card_id in pack.cards if pack.origin(card_id) == folder.name}
        earlier = EarlierImport(folder, len(own), len(own & ids))
        if folder.name == name or earlier.is_alike:
            yield earlier


def store(sheet: ImportedSheet, folder: Path, force: bool = False) -> tuple[list[str], Trashed | None]:
    """Writes the pack. If that replaces any cards, a copy of the old pack goes to the trash."""
    copy = copy_to_trash("pack", folder.name, [folder]) if files_replaced(sheet, folder) else None
    try:
        return write_collection(sheet, folder, force), copy
    except BaseException:
        if copy and files_replaced(sheet, folder):
            delete_for_good(copy)
        raise
