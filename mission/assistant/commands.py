"""The prompt's own commands, the same in every module."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from rich.console import Group
from rich.text import Text

from cards.errors import BadInput, unknown
from cards.files import replace_file
from cards.loading.locate import real
from cards.names import slug
from mission.assistant.event_lines import retell, tell
from mission.assistant.screen import Leave
from mission.assistant.table import Table
from mission.console.hanging import Hanging
from mission.core.events import Event
from mission.core.faces import Command, Drawing
from mission.core.moves import Pass
from mission.core.options import describe
from mission.session.saves import remember_latest

MOST_RULES = 2
WIDEST_TERM = 28


class Own(NamedTuple):
    name: str
    usage: str
    help: str
    run: Callable[[Table, str], None]
    only_reads: bool = True  # So that it can be typed at a question too.


def commands_of(table: Table) -> dict[str, Own]:
    """The module's commands, then the prompt's."""
    return {each.name: each for each in (*map(_adopted, table.view.commands), *COMMANDS)}


def _adopted(command: Command) -> Own:
    def run(table: Table, text: str) -> None:
        table.screen.show(command.run(table.game, text.split()))

    return Own(command.name, command.usage, command.help, run)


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


def help_(table: Table, text: str) -> None:
    moves = list(table.view.move_help) or [(verb, "") for verb in table.game.verbs]
    if Pass.verb in table.game.verbs:
        moves.append(("pass all", "Pass everything until the turn ends."))
    own = [(each.usage, each.help) for each in commands_of(table).values()]
    if text:
        rows = [row for row in (*moves, *own) if any(word.startswith(slug(text)) for word in slug(row[0]).split("-"))]
        if not rows:
            raise unknown("command", text, dict.fromkeys(usage.split()[0] for usage, _ in (*moves, *own)))
        table.screen.show(_grid([row for row in rows if row[0].startswith(slug(text))] or rows))
        return
    table.screen.show("Type a menu number or a line. Any letter case and the start of a word will do.")
    table.screen.show(_grid([*moves, ("", ""), *own]))


def board(table: Table, text: str) -> None:
    _alone("board", text)
    if not table.game.state.begun:
        raise BadInput("There is no board until the set-up is done.")
    table.screen.show(table.view.draw(table.game, table.screen.console.width))


def undo(table: Table, text: str) -> None:
    if not "turn".startswith(text.lower()):
        raise BadInput("Type 'undo' or 'undo turn'.")
    table.undo(turn=bool(text))


def redo(table: Table, text: str) -> None:
    _alone("redo", text)
    table.redo()


def hint(table: Table, text: str) -> None:
    _alone("hint", text)
    bot, copy, move = table.suggest()
    reason = explain(copy, move) if (explain := getattr(bot, "explain", None)) else ""
    table.screen.show(Hanging(Text(f"Hint: {move}" + (f" - {reason}" if reason else ""), "yellow"), hang=6))
    if table.asker.real_hands:
        table.screen.show("The bot cannot see the cards in your hand.", "dim")


def auto(table: Table, text: str) -> None:
    _alone("auto", text)
    game, turn = table.game, table.game.turn
    table.play_for("auto", joined=False)
    while game.result is None and game.turn == turn:
        table.play_for(game.actor if game.actor in table.view.bot_sides(game) else "auto", joined=True)


def rule(table: Table, text: str, brief: bool = False) -> None:
    from mission.rulebook.lookup import draw_rules

    if not text:
        raise BadInput("Give a rule's id or a few words, as in 'rule cover'.")
    table.screen.show(draw_rules(text, brief=brief, playing=table.module))


def why(table: Table, text: str) -> None:
    if table.refusal and not text:
        table.screen.show(str(table.refusal))
        if table.refusal.rule:
            rule(table, table.refusal.rule, brief=True)
        else:
            table.screen.show("No rule of the game is at stake there; 'help' lists what can be typed.")
        return
    story = () if table.recent and not text else table.session.story()
    events = table.recent or next((list(told.events) for told in reversed(story) if told and told.events), [])
    if text:
        events = [*(event for told in story if told for event in told.events), *events]
        events = [event for event in events if f"-{slug(text)}" in f"-{slug(str(event))}"][-1:]
    if not events:
        raise BadInput(f"Nothing so far mentions '{text}'; try 'rule {text}'." if text else "Nothing has happened yet.")
    chosen = [events[-1].rule] if table.game.result and not text else _telling_rules(events)
    for cited in chosen:
        tell(table.screen, [event for event in events if event.rule == cited][-3:])
        rule(table, cited, brief=True)
    if others := [cited for cited in dict.fromkeys(event.rule for event in events) if cited not in chosen]:
        table.screen.show(f"Also cited: {', '.join(others)}. 'why {others[-1]}' explains one.", "dim")


def _telling_rules(events: Sequence[Event]) -> list[str]:
    """The rules of the last events that did something, rather than of the book-keeping after them."""
    weights = {"good": 2, "bad": 2, "plain": 1}
    ranked = sorted(events, key=lambda event: weights.get(event.tone, 0))
    chosen = list(dict.fromkeys(event.rule for event in reversed(ranked)))[:MOST_RULES]
    return [cited for cited in dict.fromkeys(event.rule for event in events) if cited in chosen]


def log(table: Table, text: str) -> None:
    session = table.session
    pairs = list(zip(session.moves, session.story(), strict=True))
    if text:
        pairs = [(played, told) for played, told in pairs if str(played.turn) == text]
        if not pairs:
            raise BadInput(f"No move was made in turn '{text}'. This is turn {table.game.turn}.")
    tell(table.screen, retell([played for played, _ in pairs], [told for _, told in pairs]))


def options(table: Table, text: str) -> None:
    _alone("options", text)
    setup, rows = table.game.setup, []
    for each in describe(table.module.options_type()):
        value = getattr(setup.options, each.name)
        default = "" if value == each.default else f" (default: {str(each.default).lower()})"
        rows.append((f"{each.name}={str(value).lower()}", f"{each.help}{default} [{each.rule}]"))
    table.screen.show(_grid(rows))
    table.screen.show(f"Seed {table.game.state.seed}. On the real table: {', '.join(setup.physical) or 'nothing'}.")


def _named_file(text: str) -> Path:
    try:
        return Path(text.strip("'\"")).expanduser()
    except RuntimeError:
        raise BadInput(f"{text}: there is no such home folder.") from None


def spec(table: Table, text: str) -> None:
    session, write = table.session, table.module.load_spec()
    if write is None:
        raise BadInput(f"The module {table.module.name} cannot write specs.")
    if not text:
        raise BadInput("Name a file, as in 'spec surprise.feature'.")
    index = len(session.moves) - 1
    if table.view.bot_sides(table.game):
        index = session.last_choice()
    told = session.told(index)
    if told is None or index == 0:
        raise BadInput("No move has been made yet." if told else "The last move no longer replays.")
    asked = [(each.question, each.given.answer) for each in told.asked]
    feature, path = write(session.game_at(told.before), told.move, asked), _named_file(text)
    try:
        path = path if path.suffix or path.is_dir() else path.with_suffix(".feature")
        if path.exists() and (not path.is_file() or (session.path and path.resolve() == session.path.resolve())):
            raise BadInput(f"{path}: is not a file that a spec may replace.")
        if path.exists() and not table.screen.confirm(f"{path} exists. Replace it?"):
            raise BadInput("Nothing was written.")
        replace_file(real(path), feature.encode())
    except OSError as error:
        raise BadInput(f"{path}: cannot be written: {error.strerror}.") from None
    table.screen.say(f"Wrote '{told.move}' as a scenario. Run it with: mission check {path}")


def save(table: Table, text: str) -> None:
    session = table.session
    if text:
        session.save_as(_named_file(text))
    else:
        session.save()
    assert session.path is not None
    remember_latest(session.path)
    table.screen.say(f"Saved, as after every move, in {session.path}")


def tips(table: Table, text: str) -> None:
    if text.lower() not in ("on", "off"):
        raise BadInput("Type 'tips off', or 'tips on' to see them all again.")
    table.asker.tips.switch(text.lower() == "on")
    table.screen.show(f"Tips are {text.lower()}.")


def quit_(table: Table, text: str) -> None:
    raise Leave


COMMANDS = (
    Own("board", "board", "Draw the board; Enter does too.", board),
    Own("hint", "hint", "The bot's move, and its reason.", hint, only_reads=False),
    Own("auto", "auto", "Let the bot play until the turn ends.", auto, only_reads=False),
    Own("why", "why [WORD]", "Explain the last outcome or refusal.", why),
    Own("rule", "rule QUERY", "Look a rule up, by id or by words.", rule),
    Own("log", "log [TURN]", "The story so far.", log),
    Own("options", "options", "The house rules in force.", options),
    Own("undo", "undo [turn]", "Take back the last choice, or the turn.", undo, only_reads=False),
    Own("redo", "redo", "Put back what was undone, with its dice.", redo, only_reads=False),
    Own("amend", "amend [#N] TEXT", "Change a roll of the last move: dice, +2, cancel or a card.", Table.amend, False),
    Own("spec", "spec FILE", "Write the last move as a Gherkin scenario.", spec, only_reads=False),
    Own("save", "save [FILE]", "Say where the game is saved, or save it elsewhere.", save),
    Own("tips", "tips on|off", "Show the tips again, or no more.", tips),
    Own("help", "help [WORD]", "This list, or one command.", help_),
    Own("quit", "quit", "Leave; 'mission resume' goes on from here.", quit_),
)
