"""How far `mission review` can be trusted: python -m tests.bench.review chances|blunders|quiet [GAMES]"""

import sys
import time
from collections import defaultdict
from math import sqrt
from random import Random
from statistics import fmean, stdev

from mission.bots.lineup import make_bot
from mission.cardgame.review.play_outs import PlayOuts, play_out
from mission.cardgame.review.review import Review
from mission.core.module import Request
from mission.core.scenarios import create_game, prepare
from mission.headless.charts import span
from mission.headless.intervals import Z, wilson
from mission.session.session import Session
from tests.bench.strength import standard_scenarios

FIRST_SEED = 5 * 10**8  # No bot was fitted or measured on these.
BANDS = ("under 33%", "33% to 67%", "over 67%")
CHECKS = 40  # Pairs of whole games with which a reported cost is checked.
NEVER = 10**6


def fresh_games(games):
    standard = standard_scenarios()
    for seed in range(FIRST_SEED, FIRST_SEED + games):
        chance = Random(seed)
        session = Session(create_game(prepare(Request(scenario=chance.choice(standard))), seed))
        session.play("begin")
        yield session, chance


def play(session, until=NEVER, bot="tactical"):
    game, player = session.game, make_bot(bot, "cardgame", 1)
    while game.result is None and game.turn < until:
        session.play(player.choose(game))


def reviewed(session):
    review = Review(session)
    review.run(1, None, lambda _: None)
    return review


def chances(games):
    """One turn of each game, so that the outcomes are independent. The bot plays on with the game's own dice."""
    bands, errors = defaultdict(list), []
    for session, chance in fresh_games(games):
        play(session, until=chance.randint(1, 7))
        if session.game.result:
            continue
        seen = session.detached()
        seen.snapshots = seen.snapshots[-1:]
        [said] = reviewed(seen).findings().chances
        play(session)
        won = session.game.result.outcome == "success"
        bands[min(int(3 * said.chance), 2)].append((said.chance, won))
        errors.append(((said.chance - won) ** 2, won))
    for band, pairs in sorted(bands.items()):
        wins, said = sum(won for _, won in pairs), fmean(chance for chance, _ in pairs)
        rate = f"{wins / len(pairs):.0%} ({span(wilson(wins, len(pairs)))})"
        print(f"{BANDS[band]}: {len(pairs)} games, said {said:.0%}, won {rate}")
    if not errors:
        sys.exit("No game reached its turn; give more games.")
    rate = fmean(won for _, won in errors)
    print(f"Brier score {fmean(error for error, _ in errors):.3f}; the best constant has {rate * (1 - rate):.3f}")


def checked(review, fork):
    """A choice's cost by whole games, in which no estimate has a part."""
    task = PlayOuts(review.game.setup, fork.state, "check", range(CHECKS), NEVER, (fork.played, fork.other))
    gains = [other - played for played, other in play_out(task).pairs]
    return f"{100 * fmean(gains):.0f} ± {100 * Z * stdev(gains) / sqrt(CHECKS):.0f} in whole games"


def blunders(games):
    """The bot's game, but for one turn that is ended before anything is done."""
    for session, chance in fresh_games(games):
        game = session.game
        play(session, until=chance.randint(3, 5))
        while game.result is None and game.refusal("end"):
            session.play(game.moves()[0])
        if game.result:
            continue
        planted = len(session.moves)
        session.play("end")
        play(session)
        review = reviewed(session)
        said = {each.move_number - 1: f"{100 * each.cost:.0f}" for each in review.findings().costliest}
        for fork in review.record.forks:
            if fork.number == planted:
                print(
                    f"{game.setup.scenario}: said {said.get(planted, 'nothing')}; {checked(review, fork)}", flush=True
                )


def quiet(games):
    """Games of `search`, whose departures from the reviewing bot's moves are seldom for the worse."""
    for session, _ in fresh_games(games):
        play(session, bot="search")
        began, review = time.process_time(), reviewed(session)
        found, seconds = review.findings(), time.process_time() - began
        counts = f"{found.differing} of {found.choices} choices differ, {len(found.costliest)} reported"
        print(f"{found.scenario}: {counts}, in {seconds:.0f} CPU seconds", flush=True)


if __name__ == "__main__":
    check, games = {"chances": (chances, 200), "blunders": (blunders, 10), "quiet": (quiet, 10)}[sys.argv[1]]
    check(int(sys.argv[2]) if sys.argv[2:] else games)
