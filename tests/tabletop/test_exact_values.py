"""Probabilities, found by putting every roll of the dice through the rules themselves."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from mission.core.questions import Dice, Roll, Unanswered
from mission.tabletop import odds
from mission.tabletop.gherkin.scenario_game import TableWorld
from mission.tabletop.rules import dice
from mission.tabletop.rules.units import reserves


def battle(module, turn=1, objective=(), red=(), **options):
    world = TableWorld()
    world.data |= {"module": module, "objective": list(objective)}
    world.side_row("red")["unit"] += red
    world.physical, world.history.turn, world.options = ("table",), turn, options
    return world.game


def chances(game, act, **answers):
    """The distribution of what `act` returns. `answers` settles questions by their rule."""
    found, open_lines = Counter(), [((), Fraction(1))]
    while open_lines:
        line, chance = open_lines.pop()
        twin, script = game.clone(), iter(line)
        twin.source = lambda q, _, script=script: answers.get(q.rule.replace("-", "_")) or next(script, None)
        try:
            found[act(twin)] += chance
        except Unanswered as asked:
            q = asked.question
            every = [Roll(f) for f in product(range(1, 7), repeat=len(q.group))] if isinstance(q, Dice) else q.answers
            open_lines += [((*line, answer), chance / len(every)) for answer in every]
    return found


def test_hardpoints_die_halves_the_chance_of_each_later_round():
    def last_round(game):
        for game.state.turn in range(1, 9):
            game.end_round()
            if game.result:
                return game.turn
        return "later"

    halves = {n: Fraction(1, 2 ** (n - 4)) for n in range(5, 9)}
    assert chances(battle("hardpoint"), last_round) == {**halves, "later": Fraction(1, 16)}


@pytest.mark.parametrize("size", ["quick", "standard", "epic"])
def test_three_hardpoints_reach_the_limit_in_round_five(size):
    game = battle("hardpoint", objective=[{"name": name} for name in "ABC"], size=size)
    game.source = lambda question, seeded: seeded or "red"
    game.play("turn end")
    assert (game.turn, game.result.reason) == (5, "points limit")


@pytest.mark.parametrize(("turn", "clear"), list(enumerate(["0", "1/2", "3/4", "7/8", "1"], 1)))
def test_a_quarter_clears(turn, clear):
    def is_clear(game):
        game.state.fog = ("north-west",)
        for _ in range(turn):
            game.new_turn()
        return not game.state.fog

    assert chances(battle("fog-of-war", turn=0), is_clear)[True] == Fraction(clear)


def defused(game):
    game.play("trigger red A")
    game.play("next")
    return game.state.marker("A").status == "defused"


@pytest.mark.parametrize(("number", "count"), list(product(range(1, 7), (1, 2))))
def test_defusing_a_known_number(number, count):
    game = battle("booby-trap", objective=[{"name": "A"}], helpers_roll=True)
    assert chances(game, defused, BTR_1=str(number), BTR_9=count)[True] == 1 - Fraction(number - 1, 6) ** count


def test_defusing_an_unknown_number():
    assert chances(battle("booby-trap", objective=[{"name": "A"}]), defused)[True] == Fraction(7, 12)


@pytest.mark.parametrize(("inches", "seen"), [(6, "1"), (12, "11/12"), (24, "5/12"), (36, "1/36"), (37, "0")])
def test_night_fight(inches, seen):
    found = chances(battle("fog-of-war"), lambda game: game.night_fight(inches))[True]
    assert found == Fraction(seen) == dice.chance_to_spot(inches)


@pytest.mark.parametrize(("turn", "arrived"), [(1, "0"), (2, "1/2"), (3, "5/6"), (4, "35/36"), (5, "1")])
def test_a_reserve_arrives(turn, arrived):
    def has_arrived(game):
        for game.state.turn in range(1, turn + 1):
            reserves.roll_arrivals(game)
        return game.state.units[0].status == "table"

    game = battle("fog-of-war", red=[{"name": "Late", "arrives": "reserve"}])
    assert chances(game, has_arrived)[True] == Fraction(arrived)


@pytest.mark.parametrize(("count", "falls"), [(1, "1/36"), (2, "71/1296"), (3, "217/2592")])
def test_a_bunker_falls(count, falls):
    def has_fallen(game):
        game.play(f"bunker dice {count}")
        return not game.state.in_play()

    game = battle("epic", objective=[{"name": "Fort", "kind": "bunker", "side": "red"}])
    assert chances(game, has_fallen, EPC_13=Roll((1,)))[True] == Fraction(falls)
    assert odds.chance_bunker_falls(game, game.state.marker("Fort"), count) == Fraction(falls)


def test_the_blast_wounds_by_toughness():
    assert [dice.blast_wounds_on(toughness) for toughness in range(1, 11)] == [2, 2, 2, 2, 2, 3, 4, 5, 6, 6]


@pytest.mark.parametrize(
    ("red", "blue", "winner", "reason", "points"),
    [
        (3, 0, "red", "massacre", (20, 0)),
        (2, 0, "red", "major victory", (17, 3)),
        (2, 1, "red", "minor victory", (13, 7)),
        (1, 0, "red", "minor victory", (13, 7)),
        (1, 1, None, "tie", (10, 10)),
        (0, 0, None, "tie", (10, 10)),
        (0, 1, "blue", "minor victory", (7, 13)),
        (1, 2, "blue", "minor victory", (7, 13)),
        (0, 2, "blue", "major victory", (3, 17)),
        (0, 3, "blue", "massacre", (0, 20)),
    ],
)
def test_every_split_of_the_three_objectives(red, blue, winner, reason, points):
    game = battle("fog-of-war", turn=6, objective=[{"name": name} for name in "ABC"])
    holders = iter(["red"] * red + ["blue"] * blue + ["nobody"] * 3)
    game.source = lambda question, _: "yes" if "yes" in question.answers else next(holders)
    game.play("turn end")
    assert (game.result.winner, game.result.reason, tuple(game.summary()["scores"].values())) == (
        winner,
        reason,
        points,
    )
