from fractions import Fraction
from pathlib import Path

import pytest
from icepool import d6, d10
from icepool import map as map_dice
from msgspec.structs import replace

import mission
from cards.kinds import Band, Column, HostileCard
from mission.cardgame.odds.attacks import attack_odds, spread_of
from mission.cardgame.odds.danger import forecast
from mission.cardgame.rules.combat.soldier_attacks import Terms
from mission.cardgame.rules.state.effect_steps import Lasting
from mission.cardgame.rules.state.game_state import Hostile, Shot

DEPOT = Path(__file__).parents[1] / "data/marsh/scenarios/depot.toml"


@pytest.fixture
def game():
    return mission.new_game(DEPOT, seed=1)


def face(game, target, *bands, suppressed=0, **fields):
    card = HostileCard(id="foe", name="Foe", value=1, attack=(Column(1, bands),), **fields)
    hostiles = game.state.hostiles
    hostiles.append(Hostile(f"Foe {len(hostiles)}", card, 1, target, 1 - suppressed, suppressed))


@pytest.mark.parametrize("mode", ["burst", "explosion"])
@pytest.mark.parametrize(("dice", "hit", "fixed"), [(1, 7, None), (3, 12, None), (4, 1, None), (3, 8, 9), (20, 9, 2)])
def test_the_spread_of_results_is_that_of_icepool(mode, dice, hit, fixed):
    terms = Terms(Shot("Gun", mode, frozenset(), dice, hit), (("aim", 1),), (("punch", 1),), 4, fixed, None)
    one = (d10 + 1 >= hit).if_else(1, 0)
    hits = (dice - 1) @ one + (one if fixed is None else int(fixed + 1 >= hit))
    hits, results = (hits, dice) if mode == "explosion" else (hits.map(lambda count: min(count, 1)), 1)
    model = map_dice(lambda count, cover: (count, results - count) if cover + 1 >= 4 else (0, count), hits, d6)
    assert spread_of(terms) == {result: model.probability(result) for result in model.outcomes()}


def test_odds_count_skills_penetration_and_the_unmodified_reload_die(game):
    game.play("fix add punt-gun 1")
    odds = attack_odds(game, game.parse("attack ada punt heron burst"))
    hit, through = (d10.highest(2) + 1 >= 6), (d6 + 1 >= 4)
    assert odds.kill == (hit & through).probability(True)
    assert odds.suppress == (hit != through).probability(True)
    assert odds.empty == (d10.lowest(2) <= 1).probability(True)


def test_a_cards_attack_has_odds_and_a_fearless_card_is_never_suppressed(game):
    game.play("fix add deckhand 1")
    game.state.soldier("Bo").hand += (game.setup.cards["gunboat"],)
    game.play("fix bo xp 2")
    odds = attack_odds(game, game.parse("play bo gunboat deckhand"))
    assert (odds.kill, odds.suppress, odds.empty) == ((d10.highest(4) >= 7).probability(True), 0, 0)


def test_there_are_no_odds_on_a_number_that_is_not_known(game):
    game.play("fix add lookouts 1")
    move = game.parse("attack ada lookouts heron semi")
    game.state.hostiles[0].card = replace(game.state.hostiles[0].card, unknown=("cover", "attack.2"))
    assert attack_odds(game, move) is None
    assert forecast(game) is None


def test_again_and_all_give_the_wounds_that_icepool_does(game):
    face(game, "Ada", Band(5, 1), Band(8, 2, all=True, again=True))
    second = map_dice(lambda roll, cover: (cover >= 2) * (2 if roll >= 8 else int(roll >= 5)), d10, d6)
    wounds = map_dice(lambda r, cover: second + 2 * (cover >= 2) if r >= 8 else int(r >= 5 and cover >= 2), d10, d6)
    dangers = forecast(game).dangers
    assert (dangers["Ada"].wounds, dangers["Ada"].wounded) == (wounds.mean(), wounds.probability(">", 0))
    assert dangers["Ines"].downed == Fraction(1, 4) ** 2
    assert dangers["Bo"].suppressed == Fraction(3, 10) * (Fraction(1, 6) + Fraction(5, 6) * Fraction(1, 20))


def test_a_hostile_whose_target_falls_draws_another_from_the_cup(game):
    for _ in range(2):
        face(game, "Ada", Band(6, kill=True), penetration=1)
    game.state.cup = ("Ada", "Bo", "Bo", "Ines")
    downed = {name: danger.downed for name, danger in forecast(game).dangers.items()}
    assert downed == {"Ada": Fraction(3, 4), "Bo": Fraction(1, 6), "Ines": Fraction(1, 12)}


def test_inspire_wakes_a_suppressed_hostile_and_a_shield_stops_outside_fire(game):
    face(game, "Bo", Band(1, 1), suppressed=1, penetration=1, range="0-9")
    assert forecast(game).dangers["Bo"].wounded == 0
    face(game, "Ada", inspire=True)
    assert forecast(game).dangers["Bo"].wounded == 1
    game.state.hostiles[0].space, game.state.lasting = 2, (Lasting("Smoke", "shield", space=1),)
    assert forecast(game).dangers["Bo"].wounded == 0
