"""Finds a bot by its name, and decides which bot plays which side."""

import random
import sys
from collections.abc import Mapping, Sequence
from functools import partial
from hashlib import shake_128
from importlib import import_module
from inspect import signature
from pathlib import Path
from typing import Any, cast

from cards.errors import BadInput, did_you_mean, unknown
from mission.bots.search import BUDGET, SearchBot
from mission.core import registry
from mission.core.faces import Bot, BotMaker
from mission.core.game import AnyGame
from mission.core.moves import Move

DEFAULT_BOT = "tactical"
OTHERS = ""  # In a Lineup, this key stands for every side that is not named.

Lineup = Mapping[str, str | BotMaker]


class RandomBot:
    def __init__(self, seed: int) -> None:
        self.chance = random.Random(seed)

    def choose(self, game: AnyGame) -> Move:
        return self.chance.choice(game.moves())


def make_bot(name: str, module: str, seed: int) -> Bot:
    return find_bot(name, module)(seed)


def find_bot(name: str | BotMaker, module: str, folder: str | None = None) -> BotMaker:
    """Returns the bot's class. A user's own bot is looked for among installed packages, and then in the folder."""
    if not isinstance(name, str):
        return name
    own = registry.module(module)
    if name in own.bots:
        return own.load_bot(name)
    if name in ("random", DEFAULT_BOT):  # A module need not bring a tactical bot.
        return RandomBot
    head, colon, tail = name.rpartition(":")
    if name == "search":
        return partial(SearchBot, policy=find_bot(DEFAULT_BOT, module), budget=BUDGET)
    if head == "search" and not tail.isidentifier():
        if not (tail.isdecimal() and len(tail) < 10 and int(tail) >= 1):
            raise BadInput(f"The bot '{name}' needs a number of play-outs from 1, as in search:{BUDGET}.")
        return partial(SearchBot, policy=find_bot(DEFAULT_BOT, module), budget=int(tail))
    if colon:
        return _import_bot(head, tail, folder or str(Path.cwd()))
    known = dict.fromkeys(["random", DEFAULT_BOT, *own.bots, "search"])
    raise BadInput(f"{unknown('bot', name, known)} Name your own as package.module:name.")


def _import_bot(path: str, name: str, folder: str) -> BotMaker:
    failed = f"The bot '{path}:{name}' cannot be loaded"
    path = path.removesuffix(".py")
    if not all(part.isidentifier() for part in path.split(".")):
        raise BadInput(f"{failed}: name it as package.module:name, as Python would import it.")
    if folder not in sys.path:
        sys.path.append(folder)
    try:
        found = import_module(path)
    except (Exception, SystemExit) as error:
        near = did_you_mean(path, (file.stem for file in Path(folder).glob("*.py") if file.stem != path))
        raise BadInput(f"{failed}: {type(error).__name__}: {error}.{near}") from error
    maker = getattr(found, name, None)
    if maker is None:
        raise BadInput(f"{failed}: {found.__file__ or path} has no '{name}'.{did_you_mean(name, dir(found))}")
    if not _takes_a_seed(maker) or (isinstance(maker, type) and not hasattr(maker, "choose")):
        raise BadInput(f"{failed}: it must be a class that takes a seed and has a method choose(game).")
    return cast(BotMaker, maker)


def _takes_a_seed(maker: Any) -> bool:
    try:
        signature(maker).bind(0)
    except TypeError:
        return False
    except ValueError:  # Compiled code need not tell its signature.
        pass
    return True


def read_lineup(words: Sequence[str]) -> dict[str, str]:
    """Reads the values of --bot, each of which is BOT or SIDE=BOT."""
    lineup: dict[str, str] = {}
    for word in words:
        side, _, name = word.rpartition("=")
        if side in lineup:
            raise BadInput(
                f"--bot names two bots for {side or 'every side'}. To compare them, simulate with "
                f"--vary bot={lineup[side]},{name}; to set one against the other, use --bot SIDE=BOT."
            )
        lineup[side] = name
    return lineup


def by_side(lineup: Lineup, sides: Sequence[str]) -> dict[str, str | BotMaker]:
    """The bot of each side that the lineup covers."""
    spelt = {side.lower(): side for side in sides}
    bots = dict.fromkeys(sides, lineup[OTHERS]) if OTHERS in lineup else {}
    for side, bot in lineup.items():
        if side != OTHERS:
            if side.lower() not in spelt:
                raise unknown("side", side, sides)
            bots[spelt[side.lower()]] = bot
    return bots


def seat_bots(lineup: Lineup, game: AnyGame, folder: str | None = None) -> dict[str, Bot]:
    return {
        side: find_bot(bot, game.setup.module, folder)(bot_seed(game.state.seed, side))
        for side, bot in by_side(lineup, game.sides).items()
    }


def bot_seed(seed: int, side: str) -> int:
    """Derives a bot's seed from the game's. They must differ, or the bot's clones would foresee the real dice."""
    return int.from_bytes(shake_128(f"bot {side} {seed}".encode()).digest(4))


def lineup_words(lineup: Lineup) -> list[str]:
    """Writes the lineup as values of --bot."""
    names = {
        side: bot if isinstance(bot, str) else f"{bot.__module__}:{getattr(bot, '__name__', type(bot).__name__)}"
        for side, bot in lineup.items()
    }
    return [f"{side}={name}" if side else name for side, name in names.items()]
