"""A searched team against the first release's automatic one: python -m tests.bench.teams [EFFORT] [JOBS] [NUMBER...]

No scenario uses these combinations, and the quick estimate was not fitted on them. NUMBERs pick some of them. The
earlier team and today's quick one play as many fresh seeds as the search's pick does.
"""

import sys

from mission.cardgame.rules.setup import Recruit
from mission.cardgame.setup.purchases import with_card
from mission.cardgame.setup.team_search import TeamSearch
from mission.cardgame.setup.trials import Trials
from tests.bench.fit_strength import briefing

RELEASED = {
    "river-patrol radio-mast brigands": (
        "bo bittern-gun powder-keg",
        "dara bittern-gun",
        "kit",
    ),
    "night-crossing boatyard legion": (
        "bo tin-grenade tin-grenade tin-grenade tin-grenade powder-keg swift can-opener",
        "dara bittern-gun can-opener",
        "lev",
        "kit",
    ),
    "in-and-out sluice-gate brigands": (
        "bo bittern-gun can-opener",
        "dara bittern-gun",
        "gus bittern-gun",
        "lev",
    ),
    "dawn-climb gun-battery brigands": (
        "bo tin-grenade tin-grenade tin-grenade heron-carbine tin-grenade reed-hook can-opener",
        "lev",
        "vera",
    ),
    "goat-track hill-fort smugglers": (
        "bo bittern-gun can-opener",
        "dara heron-carbine can-opener",
        "lev",
        "kit",
    ),
    "high-pass beacon legion": (
        "bo bittern-gun",
        "dara bittern-gun",
        "gus bittern-gun",
        "ines",
    ),
}


def recruit(cards, words):
    soldier, *held = words.split()
    made = Recruit(soldier)
    for card_id in held:
        made = with_card(made, cards[card_id])
    return made


def rates(combination, effort, jobs):
    trials = Trials(briefing(combination), jobs)
    search = TeamSearch(trials, effort, seed=0)
    search.run()
    released = tuple(recruit(trials.briefing.pool.pack.cards, words) for words in RELEASED[combination])
    others = [trials.rate(team, search.fresh.games, seed=1) for team in (released, search.quick)]
    return [rate.chance for rate in (*others, search.fresh)]


def line(name, released, quick, searched):
    print(f"{name}: released {released:.1%}, quick {quick:.1%}, searched {searched:.1%}", flush=True)


def main(effort="600", jobs=None, *numbers):
    table = []
    for number, combination in enumerate(RELEASED, 1):
        if not numbers or str(number) in numbers:
            table.append(rates(combination, int(effort), jobs and int(jobs)))
            line(combination, *table[-1])
    line("mean", *(sum(column) / len(table) for column in zip(*table, strict=True)))


if __name__ == "__main__":
    main(*sys.argv[1:])
