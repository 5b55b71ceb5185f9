"""From a scenario file to a set-up."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import msgspec
from msgspec import Struct

from cards.errors import BadInput, unknown
from cards.files import check_format, read_toml
from cards.kinds import (
    ActionCard,
    Card,
    Gear,
    HostileCard,
    LocationCard,
    MissionCard,
    ObjectiveCard,
    SkillCard,
    SoldierCard,
)
from cards.pack import Pack, load_packs
from mission.cardgame.rules.setup import CardSetup, Options, Recruit
from mission.cardgame.rules.team import setup_faults
from mission.core.home import pack_folder
from mission.core.module import Request
from mission.core.options import read_options

FORMAT = 1


class Scenario(Struct, forbid_unknown_fields=True, kw_only=True):
    format: int = FORMAT
    module: str = "cardgame"
    title: str = ""
    difficulty: str = "unrated"
    packs: tuple[str, ...] = ("starter",)
    mission: str
    objective: str
    hostiles: str  # The name of a deck.
    options: dict[str, object] = {}
    soldier: tuple[Recruit, ...]


def prepare(path: Path | None, request: Request) -> CardSetup:
    if path is None:
        raise BadInput("Name a scenario.")
    data = read_toml(path)
    check_format(path, data, FORMAT)
    try:
        scenario = msgspec.convert(data, Scenario)
        named = [path.parent / name if (path.parent / name).exists() else name for name in scenario.packs]
        pack = load_packs([*named, *map(Path, request.packs)], pack_folder())
        return build_setup(path.stem, scenario, pack, request)
    except (msgspec.ValidationError, BadInput) as error:
        raise BadInput(f"{path}: {error}") from None


def build_setup(scenario_id: str, scenario: Scenario, pack: Pack, request: Request) -> CardSetup:
    mission, objective = pack.get(MissionCard, scenario.mission), pack.get(ObjectiveCard, scenario.objective)
    actions = [card for card in pack.all(ActionCard) if card.region in ("", mission.region)]
    locations = [card for card in pack.all(LocationCard) if card.region in ("", mission.region)]
    hostiles = [card for card in pack.all(HostileCard) if card.deck == scenario.hostiles]
    if not hostiles:
        raise unknown("Hostile deck", scenario.hostiles, sorted({card.deck for card in pack.all(HostileCard)} - {""}))
    used: list[Card] = [mission, objective, *actions, *locations, *hostiles]
    escorts = [Recruit(card.protect) for card in (mission, objective) if card.protect]
    used += _team_cards(pack, (*scenario.soldier, *escorts))
    if objective.quarry:
        used.append(pack.get(HostileCard, objective.quarry))
    own_deck = any(card.marker for card in actions)
    setup = CardSetup(
        scenario=scenario_id,
        title=scenario.title or scenario_id,
        physical=request.physical,
        options=read_options(Options, {**scenario.options, **request.options}),
        cards={card.id: pack.cards[card.id] for card in used},
        mission=mission.id,
        objective=objective.id,
        team=scenario.soldier,
        action_deck=_deck(actions) + (() if own_deck else _deck(locations)),
        location_deck=_deck(locations) if own_deck else None,
        hostile_deck=_deck(hostiles, set_aside=objective.quarry),
    )
    if faults := setup_faults(setup):
        raise BadInput("\n".join(["This set-up is not legal:", *(f"  {fault}" for fault in faults)]))
    return setup


def _team_cards(pack: Pack, team: Sequence[Recruit]) -> Iterable[Card]:
    for recruit in team:
        soldier = pack.get(SoldierCard, recruit.card)
        yield soldier
        yield from (pack.get(Card, card_id) for card_id in soldier.gear)
        yield from (pack.get(Gear, card_id) for card_id in recruit.gear)
        yield from (pack.get(SkillCard, card_id) for card_id in recruit.skills)


def _deck(cards: Sequence[ActionCard | LocationCard | HostileCard], set_aside: str = "") -> tuple[str, ...]:
    return tuple(sorted(card.id for card in cards for _ in range(card.copies - (card.id == set_aside))))
