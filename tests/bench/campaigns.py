"""Campaigns: python -m tests.bench.campaigns speed|grades|habits [RUNS] [CAMPAIGN...]

speed: a headless campaign against the same missions played singly, from ready set-ups, in CPU time. The
    campaign's time includes choosing its teams, most of which is done once however many runs there are.
grades: how often `tactical` reaches each grade, on seeds from 1.
habits: the grades, and what resting the wounded and taking advantages are worth, on the same seeds and over all.
"""

import sys
import time
from collections import Counter
from statistics import fmean, stdev

from mission.bots.lineup import DEFAULT_BOT, OTHERS, seat_bots
from mission.bots.playing import play_on
from mission.campaign.bot import Habits, Run
from mission.campaign.files.reading import SHIPPED, open_campaign
from mission.core.scenarios import create_game
from mission.headless.intervals import Z, wilson

LINEUP = {OTHERS: DEFAULT_BOT}


def speed(name, cards, runs):
    whole = singly = 0.0
    for seed in range(1, runs + 1):
        began = time.process_time()
        run = Run(cards, seed, LINEUP).play()
        between = time.process_time()
        for played in run.games:
            game = create_game(played.setup, played.state.seed)
            play_on(game, seat_bots(LINEUP, game), game.play)
        whole, singly = whole + between - began, singly + time.process_time() - between
    print(f"{name}: {whole / singly:.2f} ({whole / runs:.2f} s a campaign)")


def played(cards, runs, habits):
    return [Run(cards, seed, LINEUP, habits).play().campaign for seed in range(1, runs + 1)]


def grades(name, cards, runs):
    campaigns = played(cards, runs, Habits())
    counts = Counter(campaign.grade.label for campaign in campaigns)
    for grade in cards.plan.grades:
        low, high = wilson(counts[grade.label], runs)
        print(f"{name}: {grade.label} {counts[grade.label] / runs:.0%} ({low:.0%} to {high:.0%})")
    entries = [entry for campaign in campaigns for entry in campaign.progress.journal]
    met, won = Counter(entry.stage for entry in entries), Counter(entry.stage for entry in entries if entry.won)
    print(f"{name}: won", ", ".join(f"{stage} {won[stage]}/{count}" for stage, count in met.items()), flush=True)
    return campaigns


def habits(campaigns_cards, runs):
    usual = [campaign for name, cards in campaigns_cards.items() for campaign in grades(name, cards, runs)]
    for habit in Habits._fields:
        without = [each for cards in campaigns_cards.values() for each in played(cards, runs, Habits(**{habit: False}))]
        for measure in ("won", "dead"):
            gains = [len(getattr(a, measure)) - len(getattr(b, measure)) for a, b in zip(usual, without, strict=True)]
            print(f"{habit}: {measure} {fmean(gains):+.2f} ± {Z * stdev(gains) / len(gains) ** 0.5:.2f}", flush=True)


def main(what="speed", runs="20", *names):
    names = names or sorted(path.stem for path in SHIPPED.glob("*.toml"))
    campaigns_cards = {name: open_campaign(name, (), 0)[1].cards for name in names}
    if what == "habits":
        habits(campaigns_cards, int(runs))
    else:
        for name, cards in campaigns_cards.items():
            {"speed": speed, "grades": grades}[what](name, cards, int(runs))


if __name__ == "__main__":
    main(*sys.argv[1:])
