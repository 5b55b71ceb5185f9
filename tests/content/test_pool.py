"""The starter pack is a whole game, and all of it can be played."""

import json
import re
from collections import Counter
from typing import get_args

import pytest
from click.testing import CliRunner

from cards import effects as fx
from cards import kinds
from cards.names import slug
from cards.pack import load_packs
from mission.cardgame.bot import TacticalBot
from mission.cardgame.module import MODULE
from mission.cardgame.rules.state.setup import TERRAIN
from mission.cardgame.rules.team.legality import pairing_refusals
from mission.cli import commands
from mission.core import scenarios
from mission.core.module import Request
from mission.core.moves import Begin

FIRST_TYPES = json.loads((MODULE.load_formats().folder / "1.json").read_bytes())["types"]
PACK = load_packs(["starter"])
MISSIONS, OBJECTIVES = PACK.all(kinds.MissionCard), PACK.all(kinds.ObjectiveCard)
ACTIONS, HOSTILES = PACK.all(kinds.ActionCard), PACK.all(kinds.HostileCard)
REGIONS = sorted({mission.region for mission in MISSIONS})
DECKS = sorted({hostile.deck for hostile in HOSTILES} - {""})
EFFECTS = [effect for card in PACK.cards.values() for effect in fx.walk((*card.effects, *card.always))]
PAIRS = [
    (mission.id, objective.id)
    for mission in MISSIONS
    for objective in OBJECTIVES
    if mission.region == objective.region and not list(pairing_refusals(mission, objective))
]
SHIPPED = [scenarios.read_listing(path) for path in sorted(MODULE.scenarios.glob("*.toml"))]


def unused(cards, fields):
    """The fields that every one of the cards leaves empty."""
    return [field for field in fields.split() if not any(getattr(card, field) for card in cards)]


def finish(setup, seed):
    game, bot = scenarios.create_game(setup, seed), TacticalBot(seed)
    game.play(Begin())
    for _ in range(3000):
        if game.result is not None:
            break
        game.play(bot.choose(game))
    game.check()
    return game.result


def test_the_pool_is_a_full_game():
    assert (len(REGIONS), len(DECKS), len(MISSIONS), len(OBJECTIVES)) == (2, 3, 8, 16)
    assert min(Counter(card.region for card in PACK.all(kinds.LocationCard))[region] for region in REGIONS) >= 12
    assert min(Counter(card.deck for card in HOSTILES)[deck] for deck in DECKS) >= 8
    assert sum(not card.region for card in ACTIONS) >= 20
    assert len(PACK.all(kinds.Bought)) >= 20
    escorts = {objective.protect for objective in OBJECTIVES}
    soldiers = [card for card in PACK.all(kinds.SoldierCard) if card.id not in escorts]
    assert len(soldiers) >= 18
    assert {card.kind for card in soldiers} == {"player", "non-player", "squad"}


def test_one_region_has_location_markers_and_the_other_none():
    assert [card.region in REGIONS for card in ACTIONS if card.marker] == [True]


def first_values(kind, field):
    return set(re.findall(r"'([\w-]+)'", FIRST_TYPES[kind]["fields"][field]["type"]))


def test_every_effect_and_timing_is_used():
    """The starter pack stays as it was released, so this is the vocabulary of format 1."""
    assert {effect.__struct_config__.tag for effect in EFFECTS} == {
        kind["tag"]["do"] for kind in FIRST_TYPES.values() if "do" in kind.get("tag", ())
    }
    assert {effect.to for effect in EFFECTS if isinstance(effect, fx.Add)} == first_values("Add", "to")
    assert {effect.action for effect in EFFECTS if isinstance(effect, fx.Grant)} == first_values("Grant", "action")
    assert {card.timing for card in ACTIONS} == first_values("ActionCard", "timing")
    conditions = [effect.when for effect in EFFECTS if getattr(effect, "when", None)]
    assert not unused(conditions, "range modes weapon location target")


def test_every_keyword_is_used():
    assert {card.place for card in HOSTILES} == set(get_args(kinds.Placement))
    assert not unused(HOSTILES, "close_cover size penetration entrance reinforce screened_by screens ambush")
    assert not unused(HOSTILES, "immobile fearless inspire indirect pins leaves")
    assert not unused([band for card in HOSTILES for column in card.attack for band in column.bands], "kill all again")
    assert {rule for card in PACK.all(kinds.LocationCard) for rule in card.rules} == set(TERRAIN)
    weapons = PACK.all(kinds.WeaponCard)
    assert {mode for card in weapons for mode in card.modes} == first_values("Condition", "modes")
    assert not unused(weapons, "expended single_shot indirect no_xp calibre")


def test_every_rule_of_the_objective_can_come_up():
    assert {card.kind for card in OBJECTIVES} == {"eliminate", "destroy", "keep-clear", "escape"}
    assert not unused(OBJECTIVES, "on_site quarry deadline protect effects always_reinforces")
    assert not unused([card.pay for card in OBJECTIVES], "actions xp")
    assert not unused(MISSIONS, "raid")
    targets = [card.targets for card in OBJECTIVES if card.targets]
    assert not unused(targets, "attacks size screened_by suppress_damages")
    assert {printed.defenders for printed in targets} == {"ignored", "suppressed", "eliminated"}
    assert any(printed.count > 1 and printed.hits > 1 for printed in targets)


def test_cards_are_short_to_type_and_need_no_player_to_apply_them():
    for card in PACK.cards.values():
        assert card.id == slug(card.name) and len(card.name) <= 16
        assert card.flavour and card.flavour.isascii() and not card.manual


def test_three_letters_tell_apart_the_cards_that_a_player_chooses_among():
    groups = [PACK.all(kinds.SoldierCard), PACK.all(kinds.Gear), PACK.all(kinds.SkillCard)]
    groups += [[card for card in HOSTILES if card.deck in (deck, "")] for deck in DECKS]
    for region in REGIONS:
        groups.append([card for card in ACTIONS if card.region in (region, "")])
        groups.append([card for card in PACK.all(kinds.LocationCard) if card.region == region])
    for group in groups:
        assert not [start for start, count in Counter(card.id[:3] for card in group).items() if count > 1]


def test_the_pack_passes_its_own_check():
    checked = CliRunner().invoke(commands, ["cards", "check"])
    assert checked.exit_code == 0 and "No faults" in checked.output


def test_seventeen_scenarios_span_the_difficulties():
    labels = Counter(listing.difficulty for listing in SHIPPED if not listing.id.startswith("route-"))
    assert labels.total() == 17 and set(labels) == {"easy", "standard", "hard"}


@pytest.mark.parametrize("scenario", [listing.id for listing in SHIPPED])
def test_a_scenario_is_legal_and_plays_to_a_result(scenario):
    setup = scenarios.prepare(Request(scenario=scenario, seed=0))
    assert not setup.warnings
    assert finish(setup, 0)


@pytest.mark.parametrize(("mission", "objective"), PAIRS)
def test_a_mission_plays_with_every_objective_that_it_allows(mission, objective):
    seed = PAIRS.index((mission, objective))
    choices = {"mission": mission, "objective": objective, "hostiles": DECKS[seed % len(DECKS)]}
    assert finish(scenarios.prepare(Request(seed=seed, choices=choices)), seed)
