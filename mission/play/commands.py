"""The one table of commands. A command returns blocks of data, and each screen draws them in its own way."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Literal, NamedTuple

from cards.errors import BadInput, unknown
from cards.names import matching, slug
from mission.core.events import Event
from mission.core.faces import Command, Drawing
from mission.core.moves import Pass
from mission.core.options import describe
from mission.core.parsing import pick_name
from mission.play.controller import Controller
from mission.play.frames import Frame, Hint, News, Waiting
from mission.play.stops import STOPS

if TYPE_CHECKING:
    from mission.rulebook.search import SearchResult

ScreenName = Literal["prompt", "browser", "stdio"]
ALL: Sequence[ScreenName] = ("prompt", "browser", "stdio")


class Paragraph(NamedTuple):
    text: str
    is_footnote: bool = False


class Definitions(NamedTuple):
    rows: Sequence[tuple[str, str]]  # Each row is a term and its meaning.


class Story(NamedTuple):
    news: Sequence[News]


class CitedEvents(NamedTuple):
    events: Sequence[Event]


class FoundRules(NamedTuple):
    query: str
    found: "SearchResult"
    brief: bool = True


class ModuleOutput(NamedTuple):
    drawing: Drawing


# A screen draws a Frame as its board, and a Waiting as the choices on offer.
Block = Paragraph | Definitions | Story | CitedEvents | FoundRules | ModuleOutput | Hint | Frame | Waiting


class CommandRow(NamedTuple):
    usage: str  # This starts with the command's name. If it is only the name, the command takes no arguments.
    help: str
    handler: Callable[[Controller, str], Iterable[Block] | Frame] | None = None  # None if the prompt handles it.
    screens: Sequence[ScreenName] = ("prompt", "browser")
    changes_game: bool = False  # If this is false, the command may be run on a copy of the game.
    at_questions: bool = True  # The prompt also takes it while a question is open.

    def run(self, controller: Controller, text: str) -> list[Block]:
        """Runs the command on `text`, the words after its name. A handler that returns a Frame gives no blocks."""
        assert self.handler is not None
        if text and " " not in self.usage:
            raise BadInput(f"'{self.usage}' takes no more words.")
        result = self.handler(controller, text)
        return [] if isinstance(result, Frame) else list(result)


def commands_for(controller: Controller, screen: ScreenName) -> dict[str, CommandRow]:
    """Returns the commands that a screen offers, by name. The module's own come first."""
    own = {each.name: CommandRow(each.usage, each.help, partial(_own, each)) for each in controller.view.commands}
    offered = {name: row for name, row in [*own.items(), *COMMANDS.items()] if screen in row.screens}
    if screen == "prompt":
        offered["board"] = offered["board"]._replace(help="Draw the board; Enter does too.")
    if "help" in offered:
        offered["help"] = offered["help"]._replace(handler=partial(_help, screen))
    return offered


def _own(command: Command, controller: Controller, text: str) -> Iterator[Block]:
    if not controller.game.state.begun:
        raise BadInput(f"'{command.name}' must wait until the set-up is done.")
    yield ModuleOutput(command.run(controller.visible_game, text.split()))


def _help(screen: ScreenName, controller: Controller, text: str) -> Iterator[Block]:
    moves = list(controller.view.move_help) or [(verb, "") for verb in controller.game.verbs]
    if Pass.verb in controller.game.verbs:
        moves.append(("pass all", "Pass everything until the turn ends."))
    commands = [(row.usage, row.help) for row in commands_for(controller, screen).values()]
    if not text:
        what = "a menu number or a line" if screen == "prompt" else "a line"
        yield Paragraph(f"Type {what}. Any letter case and the start of a word will do.")
        yield Definitions([*moves, ("", ""), *commands])
    elif rows := [row for row in (*moves, *commands) if matching(text, row[:1])]:
        yield Definitions([row for row in rows if f", {slug(text)}" in f", {row[0]}"] or rows)
    else:
        raise unknown("command", text, dict.fromkeys(usage.split()[0] for usage, _ in (*moves, *commands)))


def _board(controller: Controller, text: str) -> Iterator[Block]:
    if not controller.game.state.begun:
        raise BadInput("There is no board until the set-up is done.")
    yield controller.frame()


def _undo(controller: Controller, text: str) -> Frame:
    if not "turn".startswith(text.lower()):
        raise BadInput("Type 'undo' or 'undo turn'.")
    return controller.undo(turn=bool(text))


def _stops(controller: Controller, text: str) -> Iterator[Block]:
    windows, words = controller.view.windows, text.lower().split()
    if not windows:
        raise BadInput("This game never stops for a reaction.")
    if len(words) > 2:
        raise BadInput(f"Type 'stops [KIND] {'|'.join(STOPS)}'. The kinds are {', '.join(windows)}.")
    if words:
        window = pick_name(words[0], [*windows, "all"], "kind of stop") if words[1:] else "all"
        controller.set_stops(controller.stops.changed(controller.view, window, pick_name(words[-1], STOPS, "choice")))
    yield Definitions([(f"{kind}: {controller.stops.at(kind)}", meaning) for kind, meaning in windows.items()])
    if not words:
        yield Paragraph("'stops KIND CHOICE' changes one, and 'stops CHOICE' all. Either ends a 'pass all'.", True)
        yield Definitions(list(STOPS.items()))


def _find_rules(controller: Controller, query: str, brief: bool = True) -> FoundRules:
    from mission.rulebook.search import find  # This import is slow, so the first prompt does not wait for it.

    return FoundRules(query, find(query, controller.module, setup=controller.game.setup), brief)


def _rule(controller: Controller, text: str) -> Iterator[Block]:
    if not (words := text.split()):
        raise BadInput("Give a rule's id or a few words, as in 'rule cover'.")
    more = len(words) > 1 and words[-1].lower() in ("more", "full")
    rules = _find_rules(controller, " ".join(words[:-1]) if more else text, brief=not more)
    if not rules.found.entries:
        raise BadInput(rules.found.caveat(rules.query))
    yield rules
    if not more:
        yield Paragraph(f"'rule {text} more' adds its examples, or the other rules that fit.", True)


def _cited_rule(controller: Controller, rule_id: str) -> list[Block]:
    """The list is empty if a module cites a rule that is in no rulebook."""
    rules = _find_rules(controller, rule_id)
    return [rules] if rules.found.by_id else []


def _why(controller: Controller, text: str) -> Iterator[Block]:
    why = controller.why(text)
    if why.refusal:
        yield Paragraph(str(why.refusal))
        if why.refusal.rule:
            yield from _cited_rule(controller, why.refusal.rule)
        else:
            yield Paragraph("No rule of the game is at stake there; 'help' lists what can be typed.")
    for rule_id, events in why.events.items():
        yield from (CitedEvents(events), *_cited_rule(controller, rule_id))
    if others := why.also_cited:
        yield Paragraph(f"Also cited: {', '.join(others)}. 'why {others[-1]}' explains one.", True)


def _log(controller: Controller, text: str) -> Iterator[Block]:
    turns = {str(played.turn): played.turn for played in controller.session.moves}
    if text and text not in turns:
        raise BadInput(f"No move was made in turn '{text}'. This is turn {controller.game.turn}.")
    yield Story(controller.log(turns.get(text)))


def _options(controller: Controller, text: str) -> Iterator[Block]:
    setup, rows = controller.game.setup, []
    for each in describe(controller.module.options_type()):
        value = getattr(setup.options, each.name)
        default = "" if value == each.default else f" (default: {str(each.default).lower()})"
        rows.append((f"{each.name}={str(value).lower()}", f"{each.help}{default} [{each.rule}]"))
    yield Definitions(rows)
    yield Paragraph(f"Seed {controller.game.state.seed}. On the real table: {', '.join(setup.physical) or 'nothing'}.")


_changing = partial(CommandRow, changes_game=True, at_questions=False)
_ROWS = (
    CommandRow("board", "Draw the board.", _board),
    CommandRow(
        "hint", "The bot's move, and its reason.", lambda controller, _: [controller.hint()], ALL, at_questions=False
    ),
    _changing("auto", "Let the bot play until the turn ends.", lambda controller, _: controller.auto()),
    CommandRow(
        "stops [KIND] [WHEN]",
        "When the game stops for a reaction: always, never or default.",
        _stops,
        changes_game=True,
    ),
    CommandRow("why [WORD]", "Explain the last outcome or refusal.", _why),
    CommandRow("rule QUERY [more]", "Look a rule up, by id or by words.", _rule),
    CommandRow("log [TURN]", "The story so far.", _log),
    CommandRow("options", "The house rules in force.", _options),
    _changing("undo [turn]", "Take back the last choice, or the turn.", _undo, ALL),
    _changing("redo", "Put back what was undone, with its dice.", lambda controller, _: controller.redo(), ALL),
    _changing("amend [#N] TEXT", "Change a roll of the last move: dice, +2, cancel or a card.", Controller.amend),
    CommandRow(
        "odds", "Each move with its facts, as data.", lambda controller, _: [controller.frame().waiting], ["stdio"]
    ),
    CommandRow("spec FILE", "Write the last move as a Gherkin scenario.", screens=["prompt"], at_questions=False),
    CommandRow("save [FILE]", "Say where the game is saved, or save it elsewhere.", screens=["prompt"]),
    CommandRow("tips on|off", "Show the tips again, or no more.", screens=["prompt"]),
    CommandRow("help [WORD]", "This list, or one command."),  # `commands_for` gives it a handler for each screen.
    CommandRow("quit", "Leave; 'mission resume' goes on from here.", screens=["prompt"]),
)
COMMANDS = {row.usage.split()[0]: row for row in _ROWS}
