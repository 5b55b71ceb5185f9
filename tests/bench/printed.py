"""A pack's own game as a check on the rulings: python -m tests.bench.printed CHECK PACK DECK SEEDS ...

missions PACK DECK SEEDS EFFORT [MISSION...]: each Mission's rate with a searched team, and how its games were lost.
options PACK DECK SEEDS [MISSION...]: what each option moves the rate by, with quick teams and `tactical`.

SEEDS is for each legal pairing of a Mission with an Objective.
"""

import sys
from collections import Counter
from itertools import count

from joblib import Parallel, delayed
from msgspec.structs import replace

from cards.kinds import MissionCard, ObjectiveCard
from mission.bots.lineup import OTHERS, seat_bots
from mission.bots.playing import play_on
from mission.cardgame.rules.state.setup import Options
from mission.cardgame.rules.team.legality import setup_refusals
from mission.cardgame.setup.briefing import Briefing
from mission.cardgame.setup.chosen_packs import load_game_packs
from mission.cardgame.setup.pool import CardPool
from mission.cardgame.teams.automatic import TeamShopper
from mission.cardgame.teams.search import TeamSearch
from mission.cardgame.teams.trials import Trials, WinCount
from mission.core.scenarios import create_game
from mission.headless.charts import point_span, points
from mission.headless.intervals import lead

FIRST_SEED = 7 * 10**8  # No bot was fitted or tuned on these.
DOUBTS = (
    ("resource_basis", "budget"),
    ("locations_per_turn", 2),
    ("moves_per_turn", 2),
    ("shared_xp", False),
    ("miss_can_suppress", True),
    ("card_attacks_spread", False),
    ("escape_needs_everyone", True),
    ("events_per_location", 0),
)


def pairings(pack, deck, wanted):
    """For each Mission: its first seed, and the market and quick team of each Objective that goes with it."""
    loaded = load_game_packs([pack])
    missions = [card for card in loaded.pack.all(MissionCard) if loaded.pack.origin(card.id) in loaded.given]
    for number, mission in enumerate(missions):
        if mission.id in (wanted or [mission.id]):
            pool = CardPool(loaded, mission.id)
            markets = [
                TeamShopper(Briefing(pool, mission, each, deck)) for each in pool.all(ObjectiveCard, mission.region)
            ]
            teams = [(market, market.best_team()) for market in markets]
            legal = [(market, team) for market, team in teams if not any(setup_refusals(set_up(market, team)))]
            yield mission, FIRST_SEED + number * 10**6, legal


def set_up(market, team):
    return market.briefing.set_up(team, market.briefing.deck)


def deal(setups, first, seeds):
    numbers = count(first)
    return [(setup, next(numbers)) for setup in setups for _ in range(seeds)]


def play(setup, seed, bot):
    """Empty for a win, or else how the game was lost."""
    game = create_game(setup, seed)
    play_on(game, seat_bots({OTHERS: bot}, game), game.play)
    return "" if game.result.outcome == "success" else f"{game.result.reason} (Objective {game.state.objective.phase})"


def losses(games, bot="tactical"):
    return Parallel(-1)(delayed(play)(setup, seed, bot) for setup, seed in games)


def rate(results):
    return WinCount(results.count(""), len(results))


def missions(pack, deck, seeds, effort, *wanted):
    """One team is searched for a Mission. An Objective whose target it cannot destroy keeps its own quick team."""
    every = {}
    for mission, first, teams in pairings(pack, deck, wanted):
        plainest = min(
            teams, key=lambda each: (each[0].strength.hits_needed, each[0].briefing.objective.kind != "eliminate")
        )
        search = TeamSearch(Trials(plainest[0].briefing), int(effort), seed=0)
        search.run()
        best = search.best()
        quick = deal([set_up(*each) for each in teams], first, int(seeds))
        picks = [set_up(market, best if market.can_destroy(best) else team) for market, team in teams]
        searched = deal(picks, first, int(seeds))
        print(f"{mission.name}: {search.shopper.cost(best)} Resources on", *(recruit.card for recruit in best))
        print(f"  it serves {sum(setup.team == best for setup in picks)} of {len(picks)} Objectives")
        results = {"quick": losses(quick), "searched": losses(searched), "search": losses(searched, "search")}
        for name, lost in results.items():
            print(f"  {name}: {rate(lost)}", dict(Counter(filter(None, lost))), flush=True)
            every.setdefault(name, []).extend(lost)
        lost_at = Counter(setup.objective for (setup, _), lost in zip(searched, results["search"], strict=True) if lost)
        print("  search lost at", dict(lost_at), flush=True)
    print("in all:", ", ".join(f"{name} {rate(lost)}" for name, lost in every.items()))


def options(pack, deck, seeds, *wanted):
    games = []
    for _, first, teams in pairings(pack, deck, wanted):
        games += deal([set_up(*each) for each in teams], first, int(seeds))
    usual = losses(games)
    print(f"as shipped: {rate(usual)}", flush=True)
    for name, value in DOUBTS:
        changed = losses([(replace(setup, options=Options(**{name: value})), seed) for setup, seed in games])
        table = Counter((not now, not then) for now, then in zip(changed, usual, strict=True))
        gain, interval = lead(table)
        print(f"{name}={value}: {points(gain)} points ({point_span(interval)})", flush=True)


if __name__ == "__main__":
    {"missions": missions, "options": options}[sys.argv[1]](*sys.argv[2:])
