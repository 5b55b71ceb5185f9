import secrets
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from typing import IO, Any

import click

from cards.errors import BadInput
from mission.bots.lineup import DEFAULT_BOT, OTHERS, Lineup, by_side, lineup_words, read_lineup, seat_bots
from mission.bots.playing import crash, play_on
from mission.cli.bot_flags import bot_flag, changed_request, set_flag
from mission.cli.flags import code_flag, game_flags, json_flag, refuse_beside_code, team_flag
from mission.console.escapes import printable
from mission.console.output import say, say_json, warn
from mission.console.redirected import decode_redirected_input
from mission.console.terminal_view import terminal_view_of
from mission.core import registry
from mission.core.events import Event
from mission.core.game import AnyGame
from mission.core.moves import Move
from mission.core.scenarios import create_game, fresh_seed, prepare
from mission.headless.rows import check_writable
from mission.headless.script import MoveScript, Tell
from mission.headless.stdio import Program, ProgramLeft
from mission.session.record import RecordedMove
from mission.session.session import Session

FILE = click.Path(path_type=Path, readable=False)
SECRET_BITS = 52  # Such a seed cannot be guessed from the first dice, and is still exact in any JSON reader.


@click.command("run")
@click.argument("scenario", required=False)
@bot_flag
@click.option("--seed", type=int, metavar="N", help="Fixes the dice and the bots.")
@click.option("--moves", type=FILE, metavar="FILE", help="Play these moves first, one a line.")
@click.option("--save", type=FILE, metavar="FILE", help="Save the game, for 'mission replay'.")
@click.option("--stdio", is_flag=True, help="Let a program play, through lines of JSON.")
@team_flag
@game_flags
@set_flag
@code_flag
@json_flag
def command(
    scenario: str | None,
    bots: Sequence[str],
    seed: int | None,
    moves: Path | None,
    save: Path | None,
    stdio: bool,
    changes: Sequence[str],
    code: str | None,
    as_json: bool,
    **flags: Any,
) -> None:
    """Resolve one mission, with bots or written moves."""
    played: Sequence[RecordedMove] = ()
    if code is not None:
        refuse_beside_code({"scenario": scenario, "seed": seed, "changes": changes, **flags})
        game, played = _shared_game(code, flags["packs"], has_player=bool(moves or stdio))
        seed = game.state.seed
    else:
        if seed is None:
            seed = secrets.randbits(SECRET_BITS) if stdio else fresh_seed()
        game = create_game(prepare(changed_request(scenario, seed, changes, flags)), seed)
    script = MoveScript(moves) if moves else None
    lineup = _beside_program(read_lineup(bots), game) if stdio else {OTHERS: DEFAULT_BOT, **read_lineup(bots)}
    warn(game.setup.warnings)
    out = sys.stdout
    if stdio:
        decode_redirected_input()
    program = Program(game, sys.stdin, out) if stdio else None
    tell: Tell = program.hear if program else (lambda *_: None) if as_json else partial(_narrate, out, game)
    # What a user's bot prints must not land among the JSON.
    with Session(game, save, autosave=False) as session, redirect_stdout(sys.stderr):
        if save and save.parent.is_dir():
            check_writable(save)
        try:
            _retell(session, played, tell)
            _resolve(session, lineup, script, program, tell)
        except (ProgramLeft, KeyboardInterrupt):
            if save and game.state.begun:
                session.save()
            raise
        except (BadInput, BrokenPipeError):
            raise
        except (Exception, SystemExit) as error:
            raise crash(error, game.setup.scenario, seed) from error
        if save:
            session.save()
    if program:
        program.finish()
        say(f"The seed was {seed}.", err=True)
    elif as_json:
        say_json(game.summary())
    else:
        _debrief(game)


def _shared_game(code: str, packs: Sequence[str], has_player: bool) -> tuple[AnyGame, Sequence[RecordedMove]]:
    """Returns a code's game, which has not begun, and its moves. Nobody is here to roll real dice, so the seed does."""
    from mission.session.codes.game_codes import open_code

    shared = open_code(code, packs)
    if shared.played and has_player:
        raise BadInput("This code has its own moves, so it cannot go with --moves or --stdio. Ask for the deal alone.")
    setup = shared.setup if shared.played else shared.without_real_dice()
    if setup.physical and not (shared.played and shared.played.game.result):
        raise BadInput("This code's game goes on at a real table, so no bot can play it. Use 'mission play --code'.")
    return create_game(setup, shared.seed), shared.played.moves if shared.played else ()


def _retell(session: Session, played: Sequence[RecordedMove], tell: Tell) -> None:
    game = session.game
    for each in played:
        side, move = game.actor if game.state.begun else "", game.parse(each.move)
        tell(side, move, session.play(move, given=each.answers, joined=each.joined))
    if played and game.result is None:
        say(f"The code's moves end in turn {game.turn}; a bot plays on.", err=True)


def _beside_program(lineup: Lineup, game: AnyGame) -> Lineup:
    """The program plays each side that has no bot. A bot that names no side leaves it the first."""
    bots = by_side(lineup, game.sides)
    if OTHERS in lineup:
        named = by_side({side: bot for side, bot in lineup.items() if side != OTHERS}, game.sides)
        if game.sides[1:] and (free := [side for side in game.sides if side not in named]):
            del bots[free[0]]
    if len(bots) == len(game.sides):
        raise BadInput("--bot leaves no side for the program on --stdio to play.")
    return bots


def _resolve(session: Session, lineup: Lineup, script: MoveScript | None, program: Program | None, tell: Tell) -> None:
    game = session.game
    bots = seat_bots(lineup, game)

    def play(move: Move) -> None:
        side = game.actor if game.state.begun else ""
        tell(side, move, session.play(move))

    if script:
        script.play(session, tell)
        if game.result is None and not program:
            say(
                f"{script.path} ended in turn {game.turn}; the bot {' '.join(lineup_words(lineup))} plays on.", err=True
            )
    if program:
        program.play(session, bots)
    else:
        play_on(game, bots, play)


def _narrate(out: IO[str], game: AnyGame, side: str, move: Move, events: Sequence[Event]) -> None:
    title = f"{game.setup.title or game.setup.scenario}, seed {game.state.seed}"
    opening = "" if side else f"{title}\n{game.setup.sources_line()}".rstrip()
    lines = [f"{side if game.sides[1:] else ''}> {move}" if side else opening]
    lines += (f"  {event}" for event in events)
    click.echo(printable("\n".join(lines)), out)


def _debrief(game: AnyGame) -> None:
    from mission.console.console import make_console

    console = make_console()
    console.print()
    console.print(terminal_view_of(registry.module(game.setup.module)).debrief(game))
    console.print(f"Seed {game.state.seed}.")
