"""Fits the weights with which `search` judges a position: python -m tests.bench.fit_prospects [GAMES]"""

import json
import random
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np
from joblib import Parallel, delayed

from mission.cardgame.bot import TacticalBot
from mission.cardgame.bot.prospects import WEIGHTS, read_signs
from mission.cardgame.teams.automatic import TeamShopper
from mission.cardgame.teams.search import varied
from mission.core.module import Request
from mission.core.scenarios import create_game, list_scenarios, prepare
from tests.bench.fit_strength import COMBINATIONS, briefing

FIRST_SEED = 10**9  # Far from the seeds that bots are measured on.
WHIMS = 0.03  # The share of choices made at random from the shortlist, to meet the positions that search meets.
TRACE = 0.5  # TD(lambda): how much of a turn's target is later targets, rather than the next turn's estimate.
RIDGE = 1.5
BATCH = 25
INVENTED = 0.3  # The share of games that are of no scenario, since owners' Missions and teams vary far more.


def play(setup, seeds):
    """For each game, its signs at each turn's start and its value."""
    games = []
    for seed in seeds:
        chance, game, bot, turns = random.Random(seed), create_game(setup, seed), TacticalBot(), []
        game.play("begin")
        game.state.timer = max(3, game.state.timer + chance.randint(-2, 1))
        while game.result is None:
            if game.turn > len(turns) + 1:
                turns.append(read_signs(game))
            game.play(chance.choice(bot.shortlist(game)) if chance.random() < WHIMS else bot.choose(game))
        games.append((turns, game.result.values["team"]))
    return games


def regress(signs, targets):
    weights = np.zeros(signs.shape[1])
    for _ in range(12):
        guess = (1 + np.tanh(signs @ weights / 2)) / 2
        curve = (signs.T * (guess * (1 - guess))) @ signs + RIDGE * np.eye(len(weights))
        weights += np.linalg.solve(curve, signs.T @ (targets - guess) - RIDGE * weights)
    return weights


def fit(games):
    turns = [turn for turns, _ in games for turn in turns]
    names = list(turns[0][1])
    signs = np.array([list(turn[1].values()) for turn in turns])
    stages = defaultdict(list)
    for row, (stage, _) in enumerate(turns):
        stages[stage].append(row)
    values = np.array([value for turns, value in games for _ in turns])
    targets, guesses = values.copy(), values.copy()
    for _ in range(6):
        weights = {stage: regress(signs[rows], targets[rows]) for stage, rows in stages.items()}
        for stage, rows in stages.items():
            guesses[rows] = (1 + np.tanh(signs[rows] @ weights[stage] / 2)) / 2
        end = 0
        for played, _ in games:
            start, end = end, end + len(played)
            for row in range(end - 2, start - 1, -1):
                targets[row] = TRACE * targets[row + 1] + (1 - TRACE) * guesses[row + 1]
    for stage, rows in stages.items():
        error = np.mean((guesses[rows] - values[rows]) ** 2)
        print(f"{stage}: {len(rows)} turns, Brier score {error:.3f} (a constant: {values[rows].var():.3f})")
    return {stage: dict(zip(names, weights[stage].round(3).tolist(), strict=True)) for stage in sorted(stages)}


def invented(chance):
    """A set-up with a team of any size, on a route of any length."""
    plain = briefing(chance.choice(COMBINATIONS))
    mission, more = plain.mission, chance.choice((0, 0, 1, 2, 4, 6))
    changes = {
        "mission.objective_space": mission.objective_space + more,
        "mission.time": mission.time + round(more * chance.uniform(1.3, 2.3) * (1 + mission.raid)),
        "mission.resources": chance.randint(25, 105),
    }
    changes = {name: str(value) for name, value in changes.items()}
    changed = plain.changed(changes)
    return changed.set_up(varied(TeamShopper(changed), chance), changed.deck, changes=changes)


def gather(count, jobs=-1):
    shipped = [listing.id for listing in list_scenarios() if listing.module == "cardgame"]
    own = sorted(Path(__file__).parents[1].glob("data/marsh/scenarios/*.toml"))
    setups = [prepare(Request(scenario=str(scenario))) for scenario in (*shipped, *own)]
    split, chance = round(count * INVENTED), random.Random(FIRST_SEED)
    seeds = range(FIRST_SEED, FIRST_SEED + count)
    batches = [(invented(chance), part) for _, part in _parts(seeds[:split], 5)]
    batches += [(setups[number % len(setups)], part) for number, part in _parts(seeds[split:], BATCH)]
    return [game for games in Parallel(jobs)(delayed(play)(*batch) for batch in batches) for game in games]


def _parts(seeds, size):
    return enumerate(seeds[start : start + size] for start in range(0, len(seeds), size))


def main(count=4000):
    WEIGHTS.write_text(json.dumps(fit(gather(count)), indent=1) + "\n")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
