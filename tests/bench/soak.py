"""Random games across all scenarios, options and campaigns: python -m tests.bench.soak [GAMES] [MODULE|campaign...]"""

import random
import sys
import tempfile
import traceback
from collections import Counter
from contextlib import suppress
from itertools import cycle
from pathlib import Path

import msgspec
from joblib import Parallel, delayed
from msgspec import inspect

from mission.bots.lineup import OTHERS, make_bot
from mission.campaign.bot import Habits, Run
from mission.campaign.files.reading import GENERATED, campaign_files, open_campaign
from mission.campaign.terminal import lines
from mission.core import registry
from mission.core.errors import BadInput, Crash
from mission.core.module import Request
from mission.core.scenarios import create_game, list_scenarios, prepare
from mission.session.session import Session
from tests.contract import MOST_MOVES, play_and_check

BATCH = 10  # Games that share one set of options. A campaign counts as many.
SAVED = 23  # One game in so many is saved, replayed and looked at.
CONTRACT = 97  # One in so many has the whole contract checked.
LOOKS = 0.15  # The share of a watched game's moves at which its view model is made.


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


class Wanderer:
    """Pure chance seldom reaches the Objective, so some games Remove nobody, and some mix in `tactical`'s moves."""

    def __init__(self, seed, guided=True):
        self.seed, self.guided, self.chance, self.turn = seed, guided, random.Random(seed), None

    def choose(self, game):
        if game.turn != self.turn:
            self.turn = game.turn
            game.check()
        if self.guided and self.chance.random() < 0.9:
            return make_bot("tactical", game.setup.module, self.chance.getrandbits(32)).choose(game)
        removes = self.seed % 2 and not self.guided
        return self.chance.choice([move for move in game.moves() if removes or move.verb != "remove"])


def play(game, seed, guided, make_move):
    bot = Wanderer(seed, guided)
    for _ in range(MOST_MOVES):
        assert all(map(str, make_move(bot.choose(game) if game.state.begun else "begin")))
        if game.result:
            return game.check()
    raise AssertionError("no end")


def look_at(game):
    view, before = registry.module(game.setup.module).load_view(), game.dump()
    choices = view.choices(game)
    assert [choice.move for choice in choices] == list(map(str, game.moves()))
    msgspec.json.encode([view.board(game), choices])
    assert game.dump() == before, "looking changed the game"


def reopen(session):
    session.save()
    opened = Session.open(session.path, to_play=False)
    assert opened.game.dump() == session.game.dump(), "the save is not the game"
    assert opened.game.moves() == session.game.moves()
    return opened


def play_and_save(game, seed, guided):
    chance = random.Random(-seed)

    def make_move(move):
        events = session.play(move)
        if game.result or chance.random() < LOOKS:
            look_at(game)
        if chance.random() < LOOKS / 10:
            reopen(session)
        return events

    with tempfile.TemporaryDirectory() as folder, Session(game, Path(folder, "game.json"), autosave=False) as session:
        play(game, seed, guided, make_move)
        opened = reopen(session)
    assert all(opened.replayed_moves()), "the record does not replay"
    if opened.can_undo:
        assert opened.undo(turn=True).exact
        opened.redo()
        assert opened.game.dump() == game.dump(), "undo and redo changed the game"


def play_scenario(listing, first):
    chance, setup = random.Random(first), None
    while setup is None:
        options = random_options(listing.module, chance)
        with suppress(BadInput):  # Some options leave no legal table.
            setup = prepare(Request(scenario=listing.id, options=options))
    ends = Counter()
    for seed in range(first, first + BATCH):
        game = create_game(setup, seed)
        try:
            if seed % CONTRACT == 0:
                play_and_check(game, seed)
            elif seed % SAVED == 1:
                play_and_save(game, seed, guided=chance.random() < 0.5)
                ends["of these, saved and replayed"] += 1
            else:
                play(game, seed, seed % 10 == 0, game.play)
            ends[f"{listing.module}: {game.result.reason}"] += 1
        except Exception:
            print(f"{listing.id}, seed {seed}, {options}\n{traceback.format_exc()}", flush=True)
            ends["BUG"] += 1
    return ends


def play_campaign(name, seed):
    """To its grade. Its last mission, which carries the most from the others, is then played again and saved."""
    chance = random.Random(seed)
    habits = Habits(rests=chance.random() < 0.7, takes_rewards=chance.random() < 0.9)
    try:
        run = Run(open_campaign(name, (), seed)[1].cards, seed, {OTHERS: Wanderer}, habits).play()
        progress = run.campaign.progress
        assert msgspec.json.decode(msgspec.json.encode(progress), type=type(progress)) == progress
        msgspec.json.encode([run.summary(), *lines.journal(run.campaign), *lines.roster(run.campaign)])
        play_and_save(create_game(run.games[-1].setup, seed), seed, guided=True)
    except Exception as error:
        print(f"{name}, seed {seed}\n{error.trace if isinstance(error, Crash) else traceback.format_exc()}", flush=True)
        return Counter(BUG=1)
    return Counter([f"campaign: {progress.ending}"])


def main(games="20000", *parts):
    subjects = [(play_scenario, each) for each in list_scenarios() if not parts or each.module in parts]
    if not parts or "campaign" in parts:
        subjects += [(play_campaign, name) for name in (*campaign_files(), GENERATED)]
    batches = zip(cycle(subjects), range(0, int(games), BATCH))
    ends = sum(Parallel(-1)(delayed(soak)(subject, first) for (soak, subject), first in batches), Counter())
    for end, count in sorted(ends.items()):
        print(f"{count:6} {end}")
    return bool(ends["BUG"])


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
