"""The typed line: the prompt's commands, but none that names a file."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from mission.console.plain import WIDTH, as_text
from mission.core.errors import BadInput
from mission.core.faces import Command
from mission.core.options import describe
from mission.play.controller import Controller
from mission.play.frames import Ask
from mission.play.stops import keep_stops, own_stops
from mission.play.typed_lines import amendment_in, log_line, play_line, read_line, stops_line, undo_line
from mission.rulebook.book import load_rules
from mission.rulebook.search import find
from mission.web.game import replies
from mission.web.game.replies import Reply

LONGEST_LINE = 500
MOST_RULES = 3
PROMPT_ONLY = {
    "save": "The game is saved after every move. Saving it elsewhere is for the prompt.",
    "spec": "'spec' writes a file, so it is for the prompt.",
    "tips": "'tips' is for the prompt.",
    "quit": "The game is saved, so just close the page.",
}

# What only reads the game. It may be slow, so it is given a copy and holds up no move.
Look = Callable[[Controller], Reply]


class TypedCommand(NamedTuple):
    usage: str
    help: str
    look: Callable[[Controller, str], Reply] | None = None
    change: Callable[[Controller, str], object] | None = None


def do_line(controller: Controller, line: str) -> Look | None:
    """Carry out a line that changes the game. One that only reads is handed back, to be run later."""
    if not line or len(line) > LONGEST_LINE:
        raise BadInput(f"Type a move or a command of at most {LONGEST_LINE} characters; 'help' lists them.")
    commands, waiting = commands_of(controller), controller.frame().waiting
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
    elif look := commands[verb].look:
        return lambda twin: look(twin, rest)
    elif run := commands[verb].change:
        run(controller, rest)
    return None


def commands_of(controller: Controller) -> dict[str, TypedCommand]:
    return {
        each.name: TypedCommand(each.usage, each.help, partial(_adopted, each)) for each in controller.view.commands
    } | OWN


def _adopted(command: Command, controller: Controller, text: str) -> Reply:
    if not controller.game.state.begun:
        raise BadInput(f"'{command.name}' must wait until the set-up is done.")
    return Reply(drawing=as_text(command.run(controller.shown, text.split())))


def _help(controller: Controller, text: str) -> Reply:
    moves = list(controller.view.move_help) or [(verb, "") for verb in controller.game.verbs]
    terms = [*moves, *((each.usage, each.help) for each in commands_of(controller).values())]
    return Reply(terms=[term for term in terms if term[0].startswith(text.lower())] or terms)


def _board(controller: Controller, text: str) -> Reply:
    if not controller.game.state.begun:
        raise BadInput("There is no board until the set-up is done.")
    return Reply(drawing=as_text(controller.view.draw(controller.game, WIDTH)))


def _why(controller: Controller, text: str) -> Reply:
    why = controller.why(text)
    cited = [why.refusal.rule] if why.refusal else list(why.events)
    return Reply(
        why.refusal.reason if why.refusal else "",
        events=[event for events in why.events.values() for event in events],
        rules=[rule for rule in load_rules() if rule.id in cited],
    )


def _rule(controller: Controller, text: str) -> Reply:
    if not text:
        raise BadInput("Give a rule's id or a few words, as in 'rule cover'.")
    found = find(text, controller.module, setup=controller.game.setup)
    if not found.entries:
        raise BadInput(found.caveat(text))
    return Reply(found.caveat(text) or "", rules=found.entries[:MOST_RULES])


def _log(controller: Controller, text: str) -> Reply:
    news = log_line(controller, text)
    return Reply(drawing="\n".join(item.text if isinstance(item.text, str) else str(item) for item in news))


def _options(controller: Controller, text: str) -> Reply:
    game = controller.game
    terms = [
        (f"{each.name} = {str(getattr(game.setup.options, each.name)).lower()}", each.help)
        for each in describe(controller.module.options_type())
    ]
    return Reply(
        f"Seed {game.state.seed}. On the real table: {', '.join(game.setup.physical) or 'nothing'}.", terms=terms
    )


def _stops(controller: Controller, text: str) -> None:
    stops = own_stops().changed(controller.view, *stops_line(controller, text))
    keep_stops(stops)
    controller.set_stops(stops)


OWN = {
    "board": TypedCommand("board", "The board, as the prompt draws it.", _board),
    "hint": TypedCommand("hint", "The bot's move, and its reason.", lambda controller, _: replies.hint(controller)),
    "auto": TypedCommand(
        "auto", "Let the bot play until the turn ends.", change=lambda controller, _: controller.auto()
    ),
    "why": TypedCommand("why [WORD]", "Explain the last outcome or refusal.", _why),
    "rule": TypedCommand("rule QUERY", "Look a rule up, by id or by words.", _rule),
    "log": TypedCommand("log [TURN]", "The story so far.", _log),
    "options": TypedCommand("options", "The house rules in force.", _options),
    "undo": TypedCommand("undo [turn]", "Take back the last choice, or the turn.", change=undo_line),
    "redo": TypedCommand(
        "redo", "Put back what was undone, with its dice.", change=lambda controller, _: controller.redo()
    ),
    "amend": TypedCommand("amend [#N] TEXT", "Change a roll of the last move.", change=Controller.amend),
    "stops": TypedCommand("stops [KIND] WHEN", "Where the game waits for a reaction.", change=_stops),
    "help": TypedCommand("help [WORD]", "This list, or one command.", _help),
}
