"""The default stops, against a judge that knows no odds: it plays each option out under every roll."""

from itertools import product

import pytest
from msgspec.structs import replace

import mission
from mission.cardgame.bot import TacticalBot
from mission.cardgame.rules.state.log_events import Suppressed, Wounded
from mission.cardgame.view.view import CardModel
from mission.core.moves import Pass
from mission.core.questions import Dice, Roll
from tests.cardgame.tables import arranged

VIEW = CardModel()
ROLLS = list(product(range(10, 0, -1), range(6, 0, -1)))


def outcome(game, moves, d10, d6):
    """The harm that is done by the next open turn, if nothing more is played."""

    def dice(question, seeded):
        if isinstance(question, Dice):
            return Roll(tuple(d10 if sides == 10 else min(d6, sides) for sides in question.group))
        return seeded

    trial = game.clone()
    trial.source = dice
    events = [event for move in moves for event in trial.play(move)]
    while Pass() in trial.moves():
        events += trial.play(Pass())
    wounds = [(event.soldier, event.health) for event in events if isinstance(event, Wounded)]
    pinned = [event.soldier for event in events if isinstance(event, Suppressed)]
    foes = [(each.name, each.active, each.suppressed) for each in trial.state.hostiles]
    return wounds, pinned, foes, [target.hits_left for target in trial.state.targets]


def runs(game):
    """Each option, and each run of them within the same window."""
    for move in game.moves():
        if move != Pass():
            yield [move]
            trial = game.clone()
            trial.play(move)
            if trial.state.pending and _is_same(trial, game):
                yield from ([move, *rest] for rest in runs(trial))


def _is_same(trial, game):
    now, then = trial.state.pending[0], game.state.pending[0]
    if type(now) is type(then) and hasattr(then, "bonuses"):
        now = replace(now, bonuses=then.bonuses)
    return now == then and trial.turn == game.turn


def some_option_changes_the_outcome(game):
    options = list(runs(game))
    for roll in ROLLS:
        passed = outcome(game, [Pass()], *roll)
        if any(outcome(game, moves, *roll) != passed for moves in options):
            return True
    return False


def windows(scenario, seed):
    game, bot = mission.new_game(scenario, seed=seed), TacticalBot(seed)
    while not game.result:
        if VIEW.window(game):
            yield game
        game.play(bot.choose(game))


@pytest.mark.slow
def test_first_contact_stops_when_and_only_when_an_option_changes_something():
    judged = [
        (seed, VIEW.situation(game), VIEW.matters(game), some_option_changes_the_outcome(game))
        for seed in range(3, 7)
        for game in windows("first-contact", seed)
        if VIEW.window(game) != "retain"
    ]
    assert [each for each in judged if each[2] != each[3]] == []
    assert {each[2] for each in judged} == {True, False}


def declared(*hand, cover):
    game = arranged("fix add lookouts 1", f"fix lookouts cover {cover}", "fix ada xp 0", bo=hand)
    game.play("attack bo lookouts heron semi")
    assert VIEW.window(game) == "attack"
    return game


@pytest.mark.parametrize(("cover", "matters"), [(2, False), (3, True), (9, True), (10, False)])
def test_a_cover_bonus_matters_only_while_the_cover_roll_can_go_either_way(cover, matters):
    assert VIEW.matters(declared("enfilade", cover=cover)) is matters


def test_two_cards_matter_when_they_do_together_what_neither_does_alone():
    game = declared("enfilade", "enfilade", cover=10)
    assert VIEW.matters(game)
    assert [choice.facts.get("matters") for choice in VIEW.choices(game)] == [None, False]
