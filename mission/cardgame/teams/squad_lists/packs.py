"""Finding the packs that a squad list was written for."""

from collections.abc import Sequence
from pathlib import Path

from cards.errors import BadInput
from mission.cardgame.setup.catalog import WantedCard, read_catalog
from mission.cardgame.setup.chosen_packs import LoadedPacks, load_game_packs
from mission.cardgame.teams.squad_lists.reading import Squad, read_squad


def read_with_its_packs(
    given: Sequence[str], named: Sequence[Path] | None, wanted: Sequence[WantedCard], data: bytes, source: str
) -> tuple[LoadedPacks, Squad]:
    """While some of the list's cards are lacking, the pack that supplies most of them is added to the game."""

    def read_with(added: Sequence[str]) -> tuple[LoadedPacks, Squad]:
        loaded = load_game_packs([*given, *added], named, wanted)
        return loaded, read_squad(loaded, data, source)

    chosen = load_game_packs(given, named, wanted).chosen
    others = [each.name for each in read_catalog().playable() if each.name not in chosen]
    best, refusal, added = None, None, list[str]()
    choices = [added, *([name] for name in others)]
    while choices:
        before = added
        for choice in choices:
            try:
                tried = read_with(choice)
            except BadInput as error:
                refusal = refusal or error
                continue
            if best is None or _cards_found(tried[1]) > _cards_found(best[1]):
                best, added = tried, choice
            if not best[1].warnings:
                return best
        choices = [[*added, name] for name in others if name not in added] if added != before else []
    if best is None:
        assert refusal is not None
        raise refusal
    return best


def _cards_found(squad: Squad) -> int:
    route = sum(card is not None for card in (squad.mission, squad.objective, squad.situation))
    return route + sum(1 + len(recruit.gear) + len(recruit.skills) for recruit in squad.team)
