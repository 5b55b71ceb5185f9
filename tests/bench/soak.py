"""Random games across all scenarios and options: python -m tests.bench.soak [GAMES] [MODULE...]"""

import random
import sys
import traceback
from collections import Counter
from contextlib import suppress

from joblib import Parallel, delayed
from msgspec import inspect

from mission.bots.lineup import make_bot
from mission.core import registry
from mission.core.errors import BadInput
from mission.core.module import Request
from mission.core.scenarios import create_game, list_scenarios, prepare
from tests.contract import MOST_MOVES, play_and_check

BATCH = 10  # Games that share one set of options.


def random_options(module, chance):
    options = {}
    for field in inspect.type_info(registry.module(module).options_type()).fields:
        kind = field.type.type
        if isinstance(kind, inspect.BoolType):
            options[field.name] = chance.random() < 0.5
        elif isinstance(kind, inspect.LiteralType):
            options[field.name] = chance.choice(kind.values)
        elif isinstance(kind, inspect.IntType):
            options[field.name] = chance.randint(kind.ge, min(kind.le, field.default + 2))
    return options


def play(game, seed):
    """Pure chance seldom reaches the Objective, so some games Remove nobody, and some mix in `tactical`'s moves."""
    chance, bot = random.Random(seed), make_bot("tactical", game.setup.module, seed)
    game.play("begin")
    for _ in range(MOST_MOVES):
        moves = [move for move in game.moves() if seed % 2 or move.verb != "remove"]
        turn, guided = game.turn, seed % 10 == 0 and chance.random() < 0.9
        assert all(map(str, game.play(bot.choose(game) if guided else chance.choice(moves))))
        if game.turn != turn or game.result:
            game.check()
        if game.result:
            return
    raise AssertionError("no end")


def play_batch(listing, first):
    chance, setup = random.Random(first), None
    while setup is None:
        options = random_options(listing.module, chance)
        with suppress(BadInput):  # Some options leave no legal table.
            setup = prepare(Request(scenario=listing.id, options=options))
    ends = Counter()
    for seed in range(first, first + BATCH):
        game = create_game(setup, seed)
        try:
            (play_and_check if seed % 97 == 0 else play)(game, seed)
            ends[f"{listing.module}: {game.result.reason}"] += 1
        except Exception:
            print(f"{listing.id}, seed {seed}, {options}\n{traceback.format_exc()}", flush=True)
            ends["BUG"] += 1
    return ends


def main(games="20000", *modules):
    listings = [listing for listing in list_scenarios() if not modules or listing.module in modules]
    firsts = enumerate(range(0, int(games), BATCH))
    ends = sum(Parallel(-1)(delayed(play_batch)(listings[n % len(listings)], first) for n, first in firsts), Counter())
    for end, count in sorted(ends.items()):
        print(f"{count:6} {end}")
    return bool(ends["BUG"])


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
