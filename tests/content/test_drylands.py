"""The third region shows the wider rules, and stays out of the two that were released before it."""

import json
from collections import Counter
from pathlib import Path

import pytest

from cards import kinds
from cards.names import slug
from cards.pack import load_packs
from mission.cardgame.rules.team.legality import pairing_refusals
from mission.core import scenarios
from mission.core.module import Request
from tests.cardgame.test_vocabulary import at_random, played

PACK = load_packs(["drylands"])
CARDS = [card for card in PACK.cards.values() if PACK.origin(card.id) == "drylands"]
RELEASED = json.loads((Path(__file__).parent / "released_decks.json").read_text())  # Written by dc77cc2.
RELEASED_CARDS = set(RELEASED["cards"].split())


def own(kind):
    return [card for card in CARDS if isinstance(card, kind)]


@pytest.mark.parametrize("stored", RELEASED["combinations"], ids=lambda stored: stored["choices"]["mission"])
def test_a_released_combination_has_its_old_decks_and_no_new_card(stored):
    setup = scenarios.prepare(Request(seed=1, choices=stored["choices"]))
    for deck in ("action_deck", "location_deck", "hostile_deck"):
        assert list(getattr(setup, deck) or ()) == stored[deck].split()
    assert not setup.event_deck and set(setup.cards) <= RELEASED_CARDS


@pytest.mark.parametrize(("seed", "drawn"), RELEASED["random"].items())
def test_a_random_game_is_the_one_that_its_seed_always_gave(seed, drawn):
    setup = scenarios.prepare(Request(seed=int(seed), choices={"random": "1"}))
    assert setup.scenario == drawn and set(setup.cards) <= RELEASED_CARDS


def test_a_mission_of_the_region_needs_no_pack_named_and_meets_its_own_deck():
    setup = scenarios.prepare(Request(seed=1, choices={"mission": "water-run"}))
    assert setup.scenario.endswith("+bailiffs") and setup.cards[setup.objective].region == "drylands"
    assert set(setup.event_deck) == {card.id for card in own(kinds.EventCard)}


def test_the_region_is_whole():
    least = {"event": 12, "location": 12, "action": 15, "hostile": 8, "weapon": 8, "mission": 3, "objective": 5}
    assert Counter(card.__struct_config__.tag for card in CARDS) >= Counter(least)
    assert not [
        pair for m in own(kinds.MissionCard) for o in own(kinds.ObjectiveCard) for pair in pairing_refusals(m, o)
    ]


def test_its_cards_are_short_to_type_and_need_no_player_to_apply_them():
    for card in CARDS:
        assert card.id == slug(card.name) and len(card.name) <= 16
        assert card.flavour and card.flavour.isascii() and not card.manual
    groups = [PACK.all(kind) for kind in (kinds.SoldierCard, kinds.Gear, kinds.SkillCard)]
    groups += [own(kinds.HostileCard), own(kinds.LocationCard), own(kinds.ActionCard) + PACK.all(kinds.ActionCard, "")]
    for group in groups:
        assert not [start for start, count in Counter(card.id[:3] for card in group).items() if count > 1]


@pytest.mark.parametrize("scenario", ["free-water", "the-six-oclock", "walking-back", "final-demand"])
def test_random_play_keeps_the_invariants_and_can_be_saved_and_replayed(scenario):
    assert played(scenarios.prepare(Request(scenario=scenario, seed=3)), 3, at_random(3)).turn > 1
