"""One game, played to its end by bots."""

import traceback
from collections.abc import Callable, Mapping

from cards.progress import allow_stop
from mission.core.errors import BadInput, BrokenState, Crash, IllegalMove
from mission.core.faces import Bot
from mission.core.game import AnyGame
from mission.core.moves import Begin, Move

MOST_MOVES = 100_000  # No real game is this long, but a bot that plays corrections could go on for ever.

Play = Callable[[Move], object]


def crash(error: BaseException, name: str, seed: int, command: str = "") -> Crash:
    message = f"The game of {name} with seed {seed} crashed: {type(error).__name__}: {error}"
    if command:
        message += f"\nTo see it again: {command}"
    return Crash(message, seed, "".join(traceback.format_exception(error)))


def play_on(game: AnyGame, bots: Mapping[str, Bot], play: Play) -> None:
    """Play until the game is over, or a side with no bot is to choose."""
    if not game.state.begun:
        play(Begin())
    for _ in range(MOST_MOVES):
        if game.result is not None or (bot := bots.get(game.actor)) is None:
            return
        allow_stop()
        try:
            move: object = bot.choose(game)
        except BadInput as error:  # Such as an illegal move on a clone: the bot's fault, not the user's input.
            raise RuntimeError(f"the bot raised {type(error).__name__}: {error}") from error
        if not isinstance(move, Move | str):
            raise TypeError(f"the bot's choose() returned {move!r}, not a move")
        try:
            play(game.parse(move) if isinstance(move, str) else move)
        except IllegalMove as error:
            raise ValueError(f"the bot chose '{move}', which was refused: {error}") from None
    raise BrokenState(f"no end after {MOST_MOVES} moves")
