"""Finding the pack that a squad list was written for."""

from collections.abc import Sequence
from pathlib import Path

from cards.errors import BadInput
from mission.cardgame.setup.catalog import WantedCard, read_catalog
from mission.cardgame.setup.chosen_packs import LoadedPacks, load_game_packs
from mission.cardgame.teams.squad_lists.reading import Squad, read_squad


def read_with_its_pack(
    given: Sequence[str], named: Sequence[Path] | None, wanted: Sequence[WantedCard], data: bytes, source: str
) -> tuple[LoadedPacks, Squad]:
    """If the game's packs lack some of the list's cards, the pack that has most of them is added to the game."""
    loaded, best, refusal = load_game_packs(given, named, wanted), None, None
    others = [each.name for each in read_catalog().playable() if each.name not in loaded.chosen]
    for added in ([], *([name] for name in others)):
        try:
            tried = load_game_packs([*given, *added], named, wanted)
            squad = read_squad(tried, data, source)
        except BadInput as error:
            refusal = refusal or error
            continue
        if best is None or _cards_found(squad) > _cards_found(best[1]):
            best = tried, squad
        if not squad.warnings:
            break
    if best is None:
        assert refusal is not None
        raise refusal
    return best


def _cards_found(squad: Squad) -> int:
    route = sum(card is not None for card in (squad.mission, squad.objective, squad.situation))
    return route + sum(1 + len(recruit.gear) + len(recruit.skills) for recruit in squad.team)
