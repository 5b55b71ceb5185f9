"""Rules of a whole Mission and further goals: set-up, whole games, the odds and the risk."""

from fractions import Fraction
from functools import cache
from pathlib import Path

import pytest
from msgspec.structs import replace

from cards import effects as fx
from cards.errors import BadInput
from cards.kinds import Band, Column, HostileCard
from cards.pack import load_packs
from cards.terms import Environ
from cards.wording.rules_text import effect_lines
from mission.cardgame.bot import TacticalBot
from mission.cardgame.odds.attacks import attack_odds
from mission.cardgame.rules.effects.modifiers import lay_bonus
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.state.game_state import Hostile
from mission.cardgame.rules.team.legality import setup_refusals
from mission.cardgame.view.queries import risk
from mission.core.module import Request
from mission.core.scenarios import prepare
from tests.cardgame.tables import arranged
from tests.cardgame.test_vocabulary import at_random, played

TERMS = Path(__file__).parents[1] / "data" / "terms.toml"
PAIRS = [
    ("travel-light", "fuse-room"),
    ("travel-light", "trig-point"),
    ("by-the-gate", "fever-ward"),
    ("by-the-gate", "pay-office"),
    ("by-the-gate", "strong-room"),
]


@cache
def set_up(mission, objective):
    return prepare(Request(packs=(str(TERMS),), choices={"mission": mission, "objective": objective}))


@pytest.mark.parametrize(("mission", "objective"), PAIRS)
def test_the_bot_meets_the_goal_and_random_play_stays_sound(mission, objective):
    setup = set_up(mission, objective)
    assert any(played(setup, seed, TacticalBot().choose).result.outcome == "success" for seed in range(3))
    assert played(setup, 0, at_random(0)).result


def test_an_automatic_team_keeps_the_bans_on_buying():
    setup = set_up("travel-light", "fuse-room")
    assert not any(recruit.skills or recruit.ammo for recruit in setup.team)
    armed = replace(setup.team[0], ammo={setup.team[0].gear[0]: 1})
    assert "TEM-6" in {each.rule for each in setup_refusals(replace(setup, team=(armed,)))}


def test_a_situation_and_an_objective_change_the_time_and_the_route():
    setup, situation = set_up("travel-light", "fuse-room"), load_packs([TERMS]).cards["long-way-round"]
    setup = replace(setup, cards=setup.cards | {situation.id: situation}, situation=situation.id, team=setup.team[:1])
    state = CardGame(setup).state
    assert (state.timer, len(state.route)) == (12 + 2 + 2, 4 + 1)
    assert played(setup, 1, TacticalBot().choose).turn > 1


def test_a_ban_that_leaves_a_space_no_location_refuses_the_set_up():
    setup = set_up("by-the-gate", "pay-office")
    deck = tuple(card for card in setup.location_deck if card != "barred-gate")
    assert [each.rule for each in setup_refusals(replace(setup, location_deck=deck))] == ["TEM-6"]


@pytest.mark.parametrize(
    ("card", "line"),
    [
        ("travel-light", "Soldiers cannot move while carrying 4+ Loadout of gear."),
        ("travel-light", "Add 1 to Soldiers' XP for eliminating a Hostile of value 2+."),
        ("by-the-gate", "You cannot place anything but Barred Gate in space 2."),
        ("bugler", "Add 1 to other Hostiles' Attack rolls everywhere."),
        ("pay-office", "Capture Paymaster with one hand-to-hand Kill."),
        ("strong-room", "Door: destroy it (Cover 2, 1 Hit). Then: The target's Cover becomes 1."),
    ],
)
def test_the_card_says_so_in_plain_words(card, line):
    cards = load_packs([TERMS]).cards
    assert line in effect_lines(cards[card], cards)


def facing(*always, laid=(), **fields):
    """Ada, who has Cover 2, faces a Hostile that wounds on 7 or more."""
    game, attack = arranged(), (Column(1, (Band(7, 1),)),)
    card = HostileCard(id="foe", name="Foe", value=1, cover=4, attack=attack, always=always, **fields)
    game.state.admit(Hostile("Foe", card, 1, "Ada", 1))
    game.state.varying = True
    game.state.soldier("Ada").card = replace(game.state.soldier("Ada").card, cover=2)
    for modifier in laid:
        lay_bonus(game.state, 1, "A card", modifier)
    game.restore(game.state)
    return game


def test_the_odds_count_what_changes_an_attack():
    def odds(game):
        return attack_odds(game, game.parse("attack bo foe heron semi"))

    plain = odds(facing())
    hits = plain.kill * Fraction(6, 4)  # With Penetration 1, four faces of the d6 reach Cover 4.
    assert 0 < plain.kill < plain.kill + plain.suppress < 1
    assert odds(facing(laid=[fx.Ignore("cover")])).kill == hits
    assert odds(facing(fx.SuppressKills()))[:2] == (plain.kill + plain.suppress, 0)
    assert odds(facing(laid=[fx.Add("reload-number", 1)])).empty == plain.empty + Fraction(1, 10)
    assert odds(facing(laid=[fx.Add("attack", 9, fx.Condition(suppressed=True))])) == plain


@pytest.mark.parametrize(
    ("always", "laid", "wounded", "suppressed"),
    [
        ((), (), 4 / 10 * 5 / 6, 4 / 10 / 6),
        ((fx.Ignore("cover"),), (), 4 / 10, 0),
        ((), (fx.Ignore("suppress"),), 4 / 10 * 5 / 6, 0),
        ((), (fx.Add("incoming", 2),), 6 / 10 * 5 / 6, 6 / 10 / 6),
        ((fx.Add("cover", -1, whom="here"),), (), 4 / 10, 0),
        ((fx.Add("attack", 2, side="hostiles", whom="others"),), (), 4 / 10 * 5 / 6, 4 / 10 / 6),
    ],
)
def test_the_risk_counts_what_changes_a_hostiles_attack(always, laid, wounded, suppressed):
    found = risk(facing(*always, laid=laid))
    assert not found.estimated
    assert (found.risks["Ada"].wounded, found.risks["Ada"].suppressed) == pytest.approx((wounded, suppressed), abs=0.01)


def test_the_risk_counts_a_sweep_and_a_second_environ_step():
    assert (risk(facing()).risks["Bo"].wounded, risk(facing(sweeps=True)).risks["Bo"].wounded > 0.15) == (0, True)
    game = facing(laid=[fx.Add("environ-rolls", 1)])
    game.state.route[0].card = replace(game.state.mission, environ=(Environ("Cold", 6),))
    assert risk(game).risks["Bo"].suppressed == pytest.approx(0.75, abs=0.1)


def test_the_risk_counts_the_wounds_of_a_failed_environ_roll():
    game = facing(laid=[fx.Add("environ-wounds", 1)])
    game.state.route[0].card = replace(game.state.mission, environ=(Environ("Cold", 6),))
    assert risk(game).risks["Bo"].wounded == pytest.approx(0.5, abs=0.1)


def test_an_automatic_team_has_the_size_that_the_mission_asks_for():
    def team(size):
        choices = {"mission": "travel-light", "objective": "fever-ward"}
        return prepare(Request(packs=(str(TERMS),), choices=choices, changes={"mission.team_size": size})).team

    assert (len(team("1")), len(team("5-6")) in (5, 6)) == (1, True)
    with pytest.raises(BadInput, match="No automatic team was found"):
        team("20")
