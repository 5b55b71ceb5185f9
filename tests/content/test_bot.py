"""The tactical bot, on the frozen pack."""

import os
import subprocess
import sys
from functools import cache
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from cards.kinds import AnyCard
from mission.bots.lineup import RandomBot
from mission.cardgame.bot import TacticalBot
from mission.cardgame.rules import moves as m
from mission.cardgame.rules.combat.hostiles import arrive
from mission.cardgame.rules.seam import RouteRule
from mission.cardgame.rules.state.game_state import Demand, Incoming
from mission.cardgame.rules.state.setup import Recruit
from mission.core import scenarios
from mission.core.module import Request
from mission.core.moves import Begin, Pass

SCENARIOS = Path(__file__).parents[1] / "data" / "marsh" / "scenarios"
BOT = TacticalBot(0)


@cache
def setup_of(name):
    return scenarios.prepare(Request(scenario=str(SCENARIOS / f"{name}.toml"), seed=0))


def start(setup, seed=0):
    game = scenarios.create_game(setup, seed)
    game.play(Begin())
    return game


def play_out(game, bot=BOT):
    played = []
    while game.result is None:
        played.append(bot.choose(game))
        assert played[-1] in game.moves()
        assert len(played) < 2000
        game.play(played[-1])
    return played


def arranged(hand=(), hostiles=(), setup=None):
    """Ada alone can act, holding these cards; the Hostiles are in her space, and all target her."""
    game = start(setup or setup_of("patrol"))
    state, cards = game.state, game.setup.cards
    for soldier in state.soldiers:
        soldier.hand, soldier.actions, soldier.xp = (), 0, 0
    ada = state.soldier("Ada")
    ada.hand, ada.actions = tuple(cards[card] for card in hand), 2
    for card in hostiles:
        arrive(game, cards[card], 1, "HOS-2", target="Ada")
    state.pending = ()
    return game, ada


def choice(game):
    game.restore(game.state)
    return BOT.choose(game)


@pytest.mark.parametrize("name", ["patrol", "depot", "way-home"])
def test_it_wins_far_more_often_than_random_play(name):
    def wins(maker):
        games = [start(setup_of(name), seed) for seed in range(12)]
        for seed, game in enumerate(games):
            play_out(game, maker(seed))
        return sum(game.result.outcome == "success" for game in games)

    assert wins(TacticalBot) >= wins(RandomBot) + 5


def test_it_places_the_easier_location_once_the_team_is_ready():
    game, _ = arranged(hand=["dyke-road", "reed-beds"])
    assert not isinstance(choice(game), m.Place), "nobody else could fire on what it brings"
    for soldier in game.state.soldiers:
        soldier.actions = 2
    assert choice(game) == m.Place("Ada", "reed-beds")


def test_it_digs_for_a_location_when_it_holds_none():
    game, _ = arranged(hand=["slow-squeeze"] * 6)
    assert choice(game) == m.Redraw("Ada")
    game.play(m.Redraw("Ada"))
    assert choice(game) == m.Discard("Ada", "slow-squeeze")


def test_it_recovers_before_anything_else():
    game, ada = arranged(hostiles=["lookouts"])
    ada.suppress = 1
    assert choice(game) == m.Recover("Ada")


def test_it_reloads_an_empty_weapon():
    game, ada = arranged(hand=["dyke-road"] + ["flat-in-the-mud"] * 5)
    game.state.locations_placed = 1
    ada.gear = (replace(ada.gear[0], empty=True),)
    assert choice(game) == m.Reload("Ada", "heron-carbine")


def test_it_heals_the_badly_wounded_and_not_the_whole():
    game, ada = arranged(hand=["dyke-road"] + ["flat-in-the-mud"] * 5)
    game.state.locations_placed = 1
    assert choice(game) == m.EndTurn()
    ada.health = 2
    assert choice(game) == m.Use("Ada", "medics-roll")


def test_it_attacks_the_hostile_that_threatens_the_weakest_soldier():
    game, ada = arranged(hand=["dyke-road"] + ["flat-in-the-mud"] * 5, hostiles=["lookouts", "lookouts"])
    ada.gear = ada.gear[:1]
    game.state.hostiles[1].target, game.state.soldier("Bo").health = "Bo", 1
    assert choice(game).foe == "Lookouts 2"


def test_it_pays_to_enter_with_the_card_that_it_needs_least():
    game, _ = arranged(hand=["flat-in-the-mud", "over-here", "dyke-road"])
    game.state.space(2).card = game.setup.cards["reed-beds"]
    game.restore(game.state)
    game.play(m.Walk("Ada", 2))
    assert choice(game) == m.Discard("Ada", "over-here")


@pytest.mark.parametrize(("cover_roll", "answer"), [(6, m.Play("Ada", "flat-in-the-mud")), (1, Pass())])
def test_it_cancels_wounds_but_bears_a_suppress(cover_roll, answer):
    game, _ = arranged(hand=["flat-in-the-mud"], hostiles=["lookouts"])
    game.state.timer = 20
    game.state.pending = (Incoming("Lookouts", "Ada", "after-roll", roll=10, cover_roll=cover_roll),)
    assert choice(game) == answer


def test_it_pays_xp_rather_than_lose_its_last_turn():
    game, ada = arranged()
    ada.xp, game.state.timer = 2, 1
    (threat,) = msgspec.convert(
        {"type": "action", "id": "x", "name": "X", "effects": [{"do": "timer", "direction": "forward"}]}, AnyCard
    ).effects
    game.state.pending = (Demand("Toll", 2, (threat,), ("Ada",), 1, "CRD-5"),)
    assert choice(game) == m.Pay()


class Errand(RouteRule):
    """Go back to space 1, and ring a bell there."""

    def deeds(self, game, soldier):
        return [m.Deed(soldier.name, "ring")] if soldier.actions else []

    def advice(self, game, soldier):
        return m.Deed(soldier.name, "ring") if soldier.space == 1 else 1


def test_it_follows_a_route_rules_advice_even_backward():
    setup = replace(setup_of("patrol"))
    setup.__dict__["rules"] = (*setup_of("patrol").rules, Errand())
    game, ada = arranged(hand=["dyke-road"] + ["flat-in-the-mud"] * 5, setup=setup)
    assert choice(game) == m.Deed("Ada", "ring")
    game.state.space(2).card, game.state.locations_placed, ada.space = setup.cards["reed-beds"], 1, 2
    assert choice(game) == m.Walk("Ada", 1)


def test_it_plays_on_with_real_hands_and_says_when_to_place():
    game = start(replace(setup_of("patrol"), physical=("hands",)))
    assert "Location" in BOT.explain(game, BOT.choose(game))
    play_out(game)


def test_advice_changes_nothing_and_ignores_the_dice_to_come():
    game = start(setup_of("depot"), 3)
    while game.result is None:
        before = game.state.copy()
        move, shortlist = BOT.choose(game), BOT.shortlist(game)
        assert shortlist[0] == move
        assert len(set(shortlist)) == len(shortlist) and set(shortlist) <= set(game.moves())
        assert BOT.explain(game, move).endswith(".") and "less than it costs" not in BOT.explain(game, move)
        assert game.state == before
        assert BOT.choose(game.clone(seed=99)) == move
        game.play(move)


def renamed(setup):
    """Every id and name replaced, so that they also sort the other way round."""
    ids = {old: f"card{900 - number}" for number, old in enumerate(sorted(setup.cards))}
    cards = {}
    for old, card in setup.cards.items():
        links = {field: ids[getattr(card, field)] for field in ("quarry", "protect") if getattr(card, field, "")}
        if hasattr(card, "gear"):
            links["gear"] = tuple(ids[held] for held in card.gear)
        cards[ids[old]] = replace(card, id=ids[old], name=ids[old].title(), flavour="", **links)

    def each(old):
        return tuple(ids[card] for card in old)

    return replace(
        setup,
        cards=cards,
        mission=ids[setup.mission],
        objective=ids[setup.objective],
        team=tuple(Recruit(ids[one.card], each(one.gear), each(one.skills)) for one in setup.team),
        action_deck=each(setup.action_deck),
        hostile_deck=each(setup.hostile_deck),
    )


@pytest.mark.parametrize("name", ["patrol", "depot", "way-home"])
def test_renaming_every_card_changes_none_of_its_games(name):
    def story(setup, seed):
        game = start(setup, seed)
        verbs = [move.verb for move in play_out(game)]
        return verbs, game.result, [(soldier.health, soldier.xp, soldier.space) for soldier in game.state.soldiers]

    other = renamed(setup_of(name))
    for seed in range(4):
        assert story(other, seed) == story(setup_of(name), seed)


def test_it_plays_the_same_game_in_another_process():
    script = (
        "import sys, mission; from mission.cardgame.bot import TacticalBot\n"
        "game = mission.new_game(sys.argv[1], seed=5)\n"
        "while game.result is None: move = TacticalBot(0).choose(game); print(move); game.play(move)"
    )
    command = [sys.executable, "-c", script, str(SCENARIOS / "depot.toml")]
    told = subprocess.run(
        command, env={**os.environ, "PYTHONHASHSEED": "77"}, capture_output=True, text=True, check=True
    )
    assert told.stdout.splitlines() == [str(move) for move in play_out(start(setup_of("depot"), 5))]


def test_it_never_redraws_a_full_real_hand():
    game = start(replace(setup_of("patrol"), physical=("hands",)))
    played = []
    while game.turn == 1:
        played.append(BOT.choose(game))
        game.play(played[-1])
    assert not {"redraw", "discard"} & {move.verb for move in played}
