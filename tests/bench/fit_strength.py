"""Fits the weights of a team's quick estimate: python -m tests.bench.fit_strength RECORD [TEAMS] [SEED]

It plays two games each of TEAMS varied teams on every combination below, adds them to the file RECORD, and prints the
logistic fit to all that the file holds. Each combination has a constant of its own.
"""

import json
import sys
from pathlib import Path
from random import Random

import numpy as np

from cards.kinds import MissionCard, ObjectiveCard
from mission.cardgame.setup.briefing import Briefing
from mission.cardgame.setup.chosen_packs import load_game_packs
from mission.cardgame.setup.pool import CardPool
from mission.cardgame.teams.automatic import TeamShopper
from mission.cardgame.teams.search import varied
from mission.cardgame.teams.strength import WEIGHTS
from mission.cardgame.teams.trials import Trials

COMBINATIONS = (
    "river-patrol ferry-post legion",
    "river-patrol counting-house brigands",
    "night-crossing oil-depot legion",
    "night-crossing downed-glider brigands",
    "night-crossing sluice-gate legion",
    "in-and-out boatyard brigands",
    "dawn-climb beacon legion",
    "high-pass viaduct legion",
    "goat-track wrecked-convoy brigands",
    "goat-track landing-strip brigands",
)
PULL = 1.0  # Toward the present weights, since several strengths rise together.


def briefing(combination, packs=()):
    mission, objective, deck = combination.split(maxsplit=2)
    loaded = load_game_packs(packs)
    cards = loaded.pack.get(MissionCard, mission), loaded.pack.get(ObjectiveCard, objective)
    return Briefing(CardPool(loaded, mission), *cards, deck)


def games(combination, count, seed):
    trials, chance = Trials(briefing(combination), jobs=1), Random(f"{combination} {seed}")
    market, played = TeamShopper(trials.briefing), []
    teams = [varied(market, chance) for _ in range(count)]

    def note(team, outcome):
        played.append([combination, market.strength.features(map(market.strength.share, team)), outcome.won])

    trials.play(teams, 2, 10**6 * seed, note)
    return played


def fit(played):
    signs = np.array(
        [[*(features[name] for name in WEIGHTS), *(at == each for each in COMBINATIONS)] for at, features, _ in played]
    )
    won = np.array([won for _, _, won in played])
    start = np.array([*WEIGHTS.values(), *(0 for _ in COMBINATIONS)])
    pull = np.diag([*(PULL for _ in WEIGHTS), *(1e-6 for _ in COMBINATIONS)])
    weights = np.zeros(len(start))
    for _ in range(30):
        chances = 1 / (1 + np.exp(-signs @ weights))
        curve = signs.T * (chances * (1 - chances)) @ signs + pull
        weights += np.linalg.solve(curve, signs.T @ (won - chances) - pull @ (weights - start))
    return zip(WEIGHTS, weights, np.sqrt(np.diag(np.linalg.inv(curve))), strict=False)


def main(record, count="50", seed="1"):
    record = Path(record)
    played = json.loads(record.read_text()) if record.exists() else []
    for combination in COMBINATIONS if int(count) else ():
        played += games(combination, int(count), int(seed))
        record.write_text(json.dumps(played))
    print(f"{len(played)} games")
    for name, weight, error in fit(played):
        print(f"{name}: {weight:.2f} +- {error:.2f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
