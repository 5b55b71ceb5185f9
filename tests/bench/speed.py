"""Choices per CPU second and the cost of a clone, against catanatron: python -m tests.bench.speed [SECONDS]

The contenders take short turns, so a change in the machine's load meets them all alike.
"""

import random
import sys
import time
from collections import Counter
from functools import partial
from itertools import count

from catanatron import Color, RandomPlayer
from catanatron import Game as Catan

import mission
from mission.bots.lineup import make_bot

SCENARIO = "first-contact"
TURN_SECONDS = 0.25
POSITIONS = 10


def new_catan(seed):
    return Catan([RandomPlayer(color) for color in Color], seed=seed)


def play_catan(game, most=20_000):
    """Random play. Like `play_mission`, it counts only choices among two or more moves."""
    choices = 0
    while game.winning_color() is None and game.state.num_turns < 1000 and choices < most:
        choices += len(game.state.playable_actions) > 1
        game.play_tick()
    return choices


def play_mission(name, seed, game, most=20_000):
    bot, choices = make_bot(name, "cardgame", seed), 0
    while game.result is None and choices < most:
        choices += len(game.moves()) > 1
        game.play(bot.choose(game))
    return choices


def halfway(start, play):
    """A game after half of the choices that it takes."""
    half = play(start(), 20_000) // 2
    game = start()
    play(game, half)
    return game


def copier(copies):
    def work(_):
        for copy in copies * 20:
            copy()
        return len(copies) * 20

    return work


def race(contenders, seconds):
    """Work done per CPU second. Each contender is called with a new seed, and returns how much it did."""
    done, spent, seeds = Counter(), Counter(), {name: count(1) for name in contenders}
    for work in contenders.values():
        work(0)  # Imports happen once in a process.
    while min(spent[name] for name in contenders) < seconds:
        for name, work in contenders.items():
            began = time.process_time()
            while time.process_time() - began < TURN_SECONDS:
                done[name] += work(next(seeds[name]))
            spent[name] += time.process_time() - began
    return {name: done[name] / spent[name] for name in contenders}


def main(seconds=4.0):
    rates = race(
        {
            "catanatron": lambda seed: play_catan(new_catan(seed + 1)),
            "random": lambda seed: play_mission("random", seed, mission.new_game(SCENARIO, seed)),
            "tactical": lambda seed: play_mission("tactical", seed, mission.new_game(SCENARIO, seed)),
        },
        seconds,
    )
    seeds = random.Random(1).sample(range(1, 10**6), POSITIONS)
    theirs = [halfway(partial(new_catan, seed), play_catan) for seed in seeds]
    ours = [halfway(partial(mission.new_game, SCENARIO, seed), partial(play_mission, "tactical", 1)) for seed in seeds]
    copies = race(
        {"copy": copier([game.copy for game in theirs]), "clone": copier([game.clone for game in ours])}, seconds / 4
    )
    for name, rate in rates.items():
        print(f"{name:10} {rate:8,.0f} choices a CPU second, {rate / rates['catanatron']:.2f} of catanatron")
    print(f"tactical / random: {rates['tactical'] / rates['random']:.2f}")
    print(f"clone() {1e6 / copies['clone']:.1f} us, catanatron's copy() {1e6 / copies['copy']:.1f} us")
    print(f"clone / copy: {copies['copy'] / copies['clone']:.2f}")


if __name__ == "__main__":
    main(*map(float, sys.argv[1:]))
