"""Which packs a game loads."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from cards.kinds import MissionCard
from cards.loading.locate import find_pack, pack_name
from cards.names import COPY
from cards.pack import Pack, load_packs
from mission.cardgame.setup.catalog import (
    STARTER,
    WantedCard,
    is_shipped,
    read_catalog,
    skipped_warnings,
    taught_keywords,
)
from mission.core.home import pack_folder


class LoadedPacks(NamedTuple):
    pack: Pack
    named: frozenset[str]  # The packs that a scenario or a campaign names.
    given: frozenset[str]  # The packs that the player adds.
    warnings: tuple[str, ...] = ()

    def families(self, names: Iterable[str]) -> set[str]:
        """Returns these packs and all that they extend."""
        return {member for name in names for member in self.pack.family(name)}

    @property
    def chosen(self) -> set[str]:
        """All the loaded packs but those that are loaded only because one of their cards was named."""
        return self.families((self.named or {STARTER}) | self.given)


def load_game_packs(
    given: Sequence[str], named: Sequence[str | Path] | None = None, wanted: Iterable[WantedCard] = ()
) -> LoadedPacks:
    """The packs that a file names, or else the starter, and those that the player gives.

    A wanted card that these lack brings in the pack that has it. No other pack in the folder is used.
    """
    folder = pack_folder()
    added = [find_pack(Path(name), folder) for name in given]
    base = [find_pack(name, folder) for name in named or [STARTER]]
    names = frozenset(map(pack_name, base if named else ())), frozenset(map(pack_name, added))
    lenders: list[Path] = []
    warnings = list(skipped_warnings())

    def load() -> Pack:
        # A later pack's card replaces an earlier one's, so a pack that only lends a card is loaded first.
        keywords, faults = ([], ()) if all(map(is_shipped, (*lenders, *base, *added))) else taught_keywords()
        warnings.extend(faults)
        return load_packs([*lenders, *base, *keywords, *added], folder)

    pack, catalog = load(), None
    for each in dict.fromkeys(wanted):
        if not each.text or each.packs_in(pack):
            continue
        catalog = catalog or read_catalog()
        if not (found := catalog.packs_with(each)):
            warnings += (*catalog.near_matches(each, pack.names), *catalog.warnings)
            continue
        *others, source = sorted(found, key=lambda other: not COPY.search(other.name))  # A restored copy never wins.
        if others:
            listed = ", ".join(f"'{other.name}'" for other in others)
            warnings.append(
                f"'{each.text}' is taken from the pack '{source.name}', but is also in {listed}. "
                "To play with another of them, add that pack to the game."
            )
        (base if each.kind is MissionCard and not named else lenders).append(source.place)
        pack = load()
    return LoadedPacks(pack, *names, tuple(dict.fromkeys(warnings)))
