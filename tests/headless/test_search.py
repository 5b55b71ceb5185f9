import random
from types import SimpleNamespace

import pytest

import mission
from cards.kinds import LocationCard
from mission.bots.lineup import make_bot
from mission.bots.search import SearchBot
from mission.cardgame.bot.prospects import prospects
from mission.core.questions import Dice
from mission.core.result import Result


class Wager:
    """One choice, which is won with that move's chance. The second side is the one to choose."""

    actor, turn, result = "blue", 1, None

    def __init__(self, chances, seed=0, seeds=None):
        self.chances, self.seed, self.seeds = chances, seed, [] if seeds is None else seeds

    def moves(self):
        return list(self.chances)

    def clone(self, seed):
        self.seeds.append(seed)
        return Wager(self.chances, seed, self.seeds)

    def play(self, move):
        won = random.Random(self.seed).random() < self.chances[move]
        self.result = Result("win", "luck", "X-1", {"red": float(not won), "blue": float(won)})


def first_move(seed):
    return SimpleNamespace(choose=lambda game: game.moves()[0])


def test_search_finds_a_much_better_move_for_its_own_side_and_says_why():
    game, bot = Wager({"usual": 0.0, "bad": 0.0, "good": 1.0}), SearchBot(1, first_move)
    assert bot.choose(game) == "good"
    assert "100%, against 0% for 'usual'" in bot.explain(game, "good")


def test_search_keeps_the_usual_move_when_luck_is_all_that_differs():
    assert {SearchBot(seed, first_move).choose(Wager({"usual": 0.5, "same": 0.5})) for seed in range(40)} == {"usual"}


@pytest.mark.parametrize("budget", [1, 16, 50, 200])
def test_search_keeps_within_its_budget(budget):
    for seed in range(10):
        game = Wager({"a": 0.1, "b": 0.5, "c": 0.6, "d": 0.7})
        SearchBot(seed, first_move, budget).choose(game)
        assert len(game.seeds) <= budget


def test_search_tries_only_the_shortlist():
    def narrow(seed):
        return SimpleNamespace(shortlist=lambda game: ["usual", "bad"])

    assert SearchBot(1, narrow).choose(Wager({"usual": 0.5, "bad": 0.0, "good": 1.0})) == "usual"


@pytest.mark.parametrize(("usual", "choice"), [("place", "place"), ("activate", "place"), ("wait", "wait")])
def test_search_puts_no_danger_off_on_the_word_of_an_estimate(usual, choice):
    """Waiting looks best and comes least far. Placing comes as far as activating, and looks better."""
    looks, comes = {"wait": 0.8, "place": 0.6, "activate": 0.4}, {"wait": 0, "place": 1, "activate": 1}

    class Turn(Wager):
        def clone(self, seed):
            return Turn(self.chances)

        def play(self, move):
            self.played, self.turn = move, 2

    def hopeful(seed):
        return SimpleNamespace(
            shortlist=lambda game: [usual, *looks],
            prospects=lambda game: looks[game.played],
            progress=lambda game: comes[game.played],
        )

    assert SearchBot(1, hopeful).choose(Turn(looks)) == choice


def test_search_goes_on_placing_locations_that_hold_more_hostiles_than_its_estimate_knows():
    setup = mission.new_game("first-contact", 1).setup
    crowded = {
        f"{card.id}.hostiles": [10] * len(card.hostiles)
        for card in setup.cards.values()
        if isinstance(card, LocationCard)
    }
    game, bot = mission.new_game("first-contact", 3, changes=crowded), make_bot("search", "cardgame", 1)
    while game.turn == 1:
        game.play(bot.choose(game))
    assert game.state.has_card(2)


def test_search_neither_changes_the_game_nor_sees_its_dice(patrol):
    game = mission.new_game(patrol, 5)
    before, other_dice = game.dump(), game.clone(seed=6)
    bots = [make_bot("search:32", "cardgame", 1) for _ in range(2)]
    assert bots[0].choose(game) == bots[1].choose(other_dice)
    tried = [[trial.values for trial in bot.trials] for bot in bots]
    assert tried[0] == tried[1] and tried[0][0]
    assert game.dump() == before and bots[0].explain(game, bots[0].choose(game))


def test_prospects_fall_as_time_runs_out(depot):
    game = mission.new_game(depot, 1)
    chances = []
    for timer in (12, 7, 1):
        game.state.timer = timer
        chances.append(prospects(game))
    assert 1 > chances[0] > chances[1] > chances[2] >= 0 and chances[2] < 0.05


@pytest.mark.parametrize("scenario", ["burn-the-depot", "route-hardpoint", "free-water"])
def test_what_search_remembers_is_what_it_would_work_out_again(scenario):
    game, bot = mission.new_game(scenario, 2), make_bot("search:16", "cardgame", 1)
    forgetful = make_bot("search:16", "cardgame", 1)
    forgetful.position, compared = None, 0
    while game.turn < 3 and compared < 30:
        move = bot.choose(game)
        forgetful.memory.counts = bot.memory.counts
        for trial in bot.trials:
            for seed, score in zip(bot.memory.seeds, trial.scores[:2], strict=False):
                assert forgetful._play_out(game, trial.move, seed) == score
                compared += 1
        game.play(move)
    assert compared > 20 and bot.memory.met


def test_in_a_play_out_one_soldiers_attack_does_not_shift_anothers_dice():
    def bos_dice(seed, by_roller, ada_first):
        game = mission.new_game("first-contact", 3).clone(seed)
        game.dice_by_roller = by_roller
        if ada_first:
            game.roll(Dice(subject="", rule="", group=(10, 6), roller="Ada"))
        return game.roll(Dice(subject="", rule="", group=(10, 10, 6), roller="Bo"))

    assert all(bos_dice(seed, True, True) == bos_dice(seed, True, False) for seed in range(5))
    assert all(bos_dice(seed, False, True) != bos_dice(seed, False, False) for seed in range(5))


def test_prospects_are_less_sure_far_from_the_end_of_a_long_mission():
    games = [mission.new_game("first-contact", 1, changes={"mission.time": time}) for time in (10, 28)]
    for game in games:
        game.state.timer = 10
    near, far = map(prospects, games)
    assert near > far > 0.5
