"""The browser's typed line. It takes moves, and the prompt's commands except those that name a file."""

from collections.abc import Callable

from mission.core.errors import BadInput
from mission.play.commands import commands_for
from mission.play.controller import Controller
from mission.play.frames import Ask
from mission.play.typed_lines import amendment_in, play_line, read_line
from mission.web.game.replies import Reply, reply_from

LONGEST_LINE = 500
PROMPT_ONLY = {
    "save": "The game is saved after every move. Saving it elsewhere is for the prompt.",
    "spec": "'spec' writes a file, so it is for the prompt.",
    "tips": "'tips' is for the prompt.",
    "quit": "The game is saved, so just close the page.",
}

# A ReplyMaker only reads the game. It may be slow, so it runs on a copy and delays no move.
ReplyMaker = Callable[[Controller], Reply]


def do_line(controller: Controller, line: str) -> ReplyMaker | None:
    """Runs a line that changes the game. A read-only command is returned, for the caller to run later."""
    if not line or len(line) > LONGEST_LINE:
        raise BadInput(f"Type a move or a command of at most {LONGEST_LINE} characters; 'help' lists them.")
    commands, waiting = commands_for(controller, "browser"), controller.frame().waiting
    word, _, rest = line.partition(" ")
    if isinstance(waiting, Ask) and word.lower() not in (*commands, *PROMPT_ONLY):
        if (change := amendment_in(controller, waiting, line)) is not None:
            controller.amend(change)
        else:
            controller.answer(controller.read(line))
        return None
    verb, rest = read_line(controller, line, [*commands, *PROMPT_ONLY])
    if verb in controller.game.verbs or verb not in (*commands, *PROMPT_ONLY):
        play_line(controller, verb, rest)
    elif verb in PROMPT_ONLY:
        raise BadInput(PROMPT_ONLY[verb])
    elif not commands[verb].changes_game:
        return lambda copy: reply_from(copy, commands[verb].run(copy, rest))
    elif blocks := commands[verb].run(controller, rest):
        return lambda copy: reply_from(copy, blocks)
    return None
