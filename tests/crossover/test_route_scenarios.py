from fractions import Fraction

import pytest
from icepool import d6, d10
from icepool import map as map_dice

import mission
from mission.cardgame.bot import TacticalBot
from mission.cardgame.odds.attacks import attack_odds
from mission.core import registry
from mission.core.module import Request
from mission.core.questions import Dice, Roll
from mission.core.scenarios import create_game, list_scenarios, prepare

ROUTES = [listing.id for listing in list_scenarios() if listing.id.startswith("route-")]


def test_every_crossover_rule_has_a_scenario():
    offered = {name for name, entry in registry.plugins("mission.route_rules").items() if "crossover" in entry.value}
    objectives = [mission.new_game(scenario, 1).state.objective.card for scenario in ROUTES]
    assert {name for card in objectives for name in (card.kind, *card.rules)} >= offered


@pytest.mark.parametrize("scenario", ROUTES)
def test_the_tactical_bot_both_wins_and_loses(scenario):
    outcomes = set()
    for seed in range(40):
        game, bot = mission.new_game(scenario, seed), TacticalBot(seed)
        while game.result is None:
            game.play(bot.choose(game))
        outcomes.add(game.result.outcome)
        if len(outcomes) == 2:
            break
    assert outcomes == {"success", "failure"}


def test_no_trap_number_comes_up_twice_until_all_six_have(tmp_path):
    changes = {"mission.objective_space": "10", "mission.time": "30"}
    request = Request(scenario="route-booby-traps", changes=changes, options={"moves_per_turn": 9})
    game = create_game(prepare(request), 1)
    game.play("begin")
    game.source = lambda question, seeded: Roll((6,)) if isinstance(question, Dice) else seeded
    location = next(card for card in game.setup.cards.values() if card.id == "dyke-road")
    numbers = []
    for space in range(2, 10):
        game.state.space(space).card = location
        for move in ("fix ada actions 2", f"fix entrance {space} 0", f"move ada {space}", "do ada defuse"):
            numbers += [event.number for event in game.play(move) if hasattr(event, "number")]
    assert sorted(numbers[:6]) == [1, 2, 3, 4, 5, 6]
    assert len(set(numbers[6:])) == 2


def test_fog_scales_the_odds_by_the_chance_to_spot():
    def chance_to_kill(turn):
        game = mission.new_game("route-fog", 1)
        game.state.space(2).card = game.setup.cards["dyke-road"]
        game.state.turn = turn
        game.play("fix add lookouts 2")
        return attack_odds(game, game.parse("attack bo lookouts heron semi")).kill

    assert chance_to_kill(1) == chance_to_kill(5) * Fraction(26, 36) > 0


def test_the_odds_of_finishing_a_bunker_count_its_critical():
    game = mission.new_game("route-bunker", 1)
    bot, attack = TacticalBot(1), "attack bo bunker stovepipe explosion"
    while attack not in map(str, game.moves()):
        game.play(bot.choose(game))
    game.state.hostiles.clear()
    game.state.targets[0].extra_cover = 0
    hits = map_dice(lambda count, cover: count * (cover + 2 >= 5), 3 @ (d10 >= 7).if_else(1, 0), d6)
    falls = hits.map(lambda count: count == 3 or (count > 0 and d6.highest(count) == 6))
    assert attack_odds(game, game.parse(attack)).finish == falls.probability(True)


@pytest.mark.parametrize(
    ("settings", "cause"), [("{ moral = 4 }", "Did you mean 'morale'"), ('{ morale = "lots" }', "a number from 0")]
)
def test_a_bad_setting_names_its_cause(tmp_path, settings, cause):
    pack = tmp_path / "mine.toml"
    pack.write_text(f'extends = "crossover"\n[objective.church-knoll]\nsettings = {settings}\n')
    with pytest.raises(mission.BadInput, match=cause):
        mission.new_game("route-take-and-hold", packs=[pack])


def test_a_damaged_memory_is_refused():
    game = mission.new_game("route-rescue", 1)
    for memory in ({"rescue.carrier": "Nobody"}, {"rescue.dropped": "here"}):
        with pytest.raises(mission.core.errors.BrokenState):
            game.load(game.dump() | {"memory": memory})
