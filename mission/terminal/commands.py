"""The prompt's own commands, the same in every module."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from rich.console import Group
from rich.text import Text

from cards.errors import BadInput, unknown
from cards.files import replace_file
from cards.loading.locate import real
from cards.names import matching, slug
from mission.console.hanging import Hanging
from mission.core.faces import Command, Drawing
from mission.core.moves import Pass
from mission.core.options import describe
from mission.core.shell import quoted
from mission.play.stops import STOPS, keep_stops
from mission.play.typed_lines import log_line, stops_line, undo_line
from mission.session.saves import remember_latest
from mission.terminal.event_lines import tell
from mission.terminal.narrator import Narrator
from mission.terminal.screen import Leave

WIDEST_TERM = 28


class PromptCommand(NamedTuple):
    name: str
    usage: str
    help: str
    run: Callable[[Narrator, str], None]
    only_reads: bool = True  # So that it can be typed at a question too.


def commands_of(desk: Narrator) -> dict[str, PromptCommand]:
    """The module's commands, then the prompt's."""
    return {each.name: each for each in (*map(_adopted, desk.view.commands), *COMMANDS)}


def _adopted(command: Command) -> PromptCommand:
    def run(desk: Narrator, text: str) -> None:
        desk.screen.show(command.run(desk.controller.shown, text.split()))

    return PromptCommand(command.name, command.usage, command.help, run)


def _alone(name: str, text: str) -> None:
    if text:
        raise BadInput(f"'{name}' takes no more words.")


def _grid(rows: Sequence[tuple[str, str]]) -> Drawing:
    """Terms with their meanings beside them, or below a term that is too long."""
    column = max((len(term) for term, _ in rows if len(term) <= WIDEST_TERM), default=0) + 2
    parts = []
    for term, meaning in rows:
        if len(term) <= WIDEST_TERM:
            parts.append(Hanging(Text.assemble((term.ljust(column), "bold"), meaning), hang=column))
        else:
            parts += [Hanging(Text(term, "bold")), Hanging(Text(meaning), column, hang=0)]
    return Group(*parts)


def help_(desk: Narrator, text: str) -> None:
    moves = list(desk.view.move_help) or [(verb, "") for verb in desk.game.verbs]
    if Pass.verb in desk.game.verbs:
        moves.append(("pass all", "Pass everything until the turn ends."))
    own = [(each.usage, each.help) for each in commands_of(desk).values()]
    if text:
        rows = [row for row in (*moves, *own) if matching(text, row[:1])]
        if not rows:
            raise unknown("command", text, dict.fromkeys(usage.split()[0] for usage, _ in (*moves, *own)))
        desk.screen.show(_grid([row for row in rows if row[0].startswith(slug(text))] or rows))
        return
    desk.screen.show("Type a menu number or a line. Any letter case and the start of a word will do.")
    desk.screen.show(_grid([*moves, ("", ""), *own]))


def board(desk: Narrator, text: str) -> None:
    _alone("board", text)
    if not desk.game.state.begun:
        raise BadInput("There is no board until the set-up is done.")
    desk.screen.show(desk.draw_board(desk.frame()))


def undo(desk: Narrator, text: str) -> None:
    undo_line(desk.controller, text)


def redo(desk: Narrator, text: str) -> None:
    _alone("redo", text)
    desk.controller.redo()


def amend(desk: Narrator, text: str) -> None:
    desk.controller.amend(text)


def hint(desk: Narrator, text: str) -> None:
    _alone("hint", text)
    found = desk.controller.hint()
    line = f"Hint: {found.move} - {found.reason}" if found.reason else f"Hint: {found.move}"
    desk.screen.show(Hanging(Text(line, "yellow"), hang=6))
    if found.caveat:
        desk.screen.show(found.caveat, "dim")


def auto(desk: Narrator, text: str) -> None:
    _alone("auto", text)
    desk.controller.auto()


def stops(desk: Narrator, text: str) -> None:
    controller, windows, words = desk.controller, desk.view.windows, text.lower().split()
    if not windows:
        raise BadInput("This game never stops for a reaction.")
    if words:
        controller.set_stops(controller.stops.changed(desk.view, *stops_line(controller, text)))
        if desk.screen.keys:  # A script's choice is its own affair.
            keep_stops(controller.stops)
    desk.screen.show(_grid([(f"{kind}: {controller.stops.at(kind)}", meaning) for kind, meaning in windows.items()]))
    if not words:
        desk.screen.show("'stops KIND CHOICE' changes one, and 'stops CHOICE' all. Either ends a 'pass all'.", "dim")
        desk.screen.show(_grid(list(STOPS.items())))


def rule(desk: Narrator, text: str) -> None:
    words = text.split()
    more = len(words) > 1 and words[-1].lower() in ("more", "full")
    if not words:
        raise BadInput("Give a rule's id or a few words, as in 'rule cover'.")
    _show_rule(desk, " ".join(words[:-1]) if more else text, brief=not more)
    if not more:
        desk.screen.show(f"'rule {text} more' adds its examples, or the other rules that fit.", "dim")


def _show_rule(desk: Narrator, query: str, brief: bool = True) -> None:
    from mission.rulebook.printing import draw_rules

    desk.screen.show(draw_rules(query, brief=brief, playing=desk.game.setup))


def why(desk: Narrator, text: str) -> None:
    found = desk.controller.why(text)
    if found.refusal:
        desk.screen.show(str(found.refusal))
        if found.refusal.rule:
            _show_rule(desk, found.refusal.rule)
        else:
            desk.screen.show("No rule of the game is at stake there; 'help' lists what can be typed.")
    for cited, events in found.events.items():
        tell(desk.screen, events)
        _show_rule(desk, cited)
    if others := found.also_cited:
        desk.screen.show(f"Also cited: {', '.join(others)}. 'why {others[-1]}' explains one.", "dim")


def log(desk: Narrator, text: str) -> None:
    tell(desk.screen, log_line(desk.controller, text))


def options(desk: Narrator, text: str) -> None:
    _alone("options", text)
    setup, rows = desk.game.setup, []
    for each in describe(desk.controller.module.options_type()):
        value = getattr(setup.options, each.name)
        default = "" if value == each.default else f" (default: {str(each.default).lower()})"
        rows.append((f"{each.name}={str(value).lower()}", f"{each.help}{default} [{each.rule}]"))
    desk.screen.show(_grid(rows))
    desk.screen.show(f"Seed {desk.game.state.seed}. On the real table: {', '.join(setup.physical) or 'nothing'}.")


def _named_file(text: str) -> Path:
    try:
        return Path(text.strip("'\"")).expanduser()
    except RuntimeError:
        raise BadInput(f"{text}: there is no such home folder.") from None


def spec(desk: Narrator, text: str) -> None:
    session, module = desk.session, desk.controller.module
    if module.spec is None:
        raise BadInput(f"The module {module.name} cannot write specs.")
    if not text:
        raise BadInput("Name a file, as in 'spec surprise.feature'.")
    index = len(session.moves) - 1
    if desk.view.bot_sides(desk.game):
        index = session.last_choice()
    told = session.replayed_move(index)
    if told is None or index == 0:
        raise BadInput("No move has been made yet." if told else "The last move no longer replays.")
    feature, path = session.spec_of(index, module), _named_file(text)
    try:
        path = path if path.suffix or path.is_dir() else path.with_suffix(".feature")
        if path.exists() and (not path.is_file() or (session.path and path.resolve() == session.path.resolve())):
            raise BadInput(f"{path}: is not a file that a spec may replace.")
        if path.exists() and not desk.screen.confirm(f"{path} exists. Replace it?"):
            raise BadInput("Nothing was written.")
        replace_file(real(path), feature.encode())
    except OSError as error:
        raise BadInput(f"{path}: cannot be written: {error.strerror}.") from None
    desk.screen.say(f"Wrote '{told.move}' as a scenario. Run it with: mission check {quoted(path)}")


def save(desk: Narrator, text: str) -> None:
    session = desk.session
    if text:
        session.save_as(_named_file(text))
    else:
        session.save()
    assert session.path is not None
    remember_latest(session.path)
    desk.screen.say(f"Saved, as after every move, in {session.path}")


def tips(desk: Narrator, text: str) -> None:
    if text.lower() not in ("on", "off"):
        raise BadInput("Type 'tips off', or 'tips on' to see them all again.")
    desk.asker.tips.switch(text.lower() == "on")
    desk.screen.show(f"Tips are {text.lower()}.")


def quit_(desk: Narrator, text: str) -> None:
    raise Leave


COMMANDS = (
    PromptCommand("board", "board", "Draw the board; Enter does too.", board),
    PromptCommand("hint", "hint", "The bot's move, and its reason.", hint, only_reads=False),
    PromptCommand("auto", "auto", "Let the bot play until the turn ends.", auto, only_reads=False),
    PromptCommand(
        "stops", "stops [KIND] [WHEN]", "When the game stops for a reaction: always, never or default.", stops
    ),
    PromptCommand("why", "why [WORD]", "Explain the last outcome or refusal.", why),
    PromptCommand("rule", "rule QUERY [more]", "Look a rule up, by id or by words.", rule),
    PromptCommand("log", "log [TURN]", "The story so far.", log),
    PromptCommand("options", "options", "The house rules in force.", options),
    PromptCommand("undo", "undo [turn]", "Take back the last choice, or the turn.", undo, only_reads=False),
    PromptCommand("redo", "redo", "Put back what was undone, with its dice.", redo, only_reads=False),
    PromptCommand(
        "amend", "amend [#N] TEXT", "Change a roll of the last move: dice, +2, cancel or a card.", amend, False
    ),
    PromptCommand("spec", "spec FILE", "Write the last move as a Gherkin scenario.", spec, only_reads=False),
    PromptCommand("save", "save [FILE]", "Say where the game is saved, or save it elsewhere.", save),
    PromptCommand("tips", "tips on|off", "Show the tips again, or no more.", tips),
    PromptCommand("help", "help [WORD]", "This list, or one command.", help_),
    PromptCommand("quit", "quit", "Leave; 'mission resume' goes on from here.", quit_),
)
