"""Draws what a command returns, and carries out the commands that only the prompt has."""

from collections.abc import Sequence
from pathlib import Path

from rich.console import Group
from rich.text import Text

from cards.errors import BadInput
from cards.files import replace_file
from cards.loading.locate import real
from mission.console.hanging_indent import Hanging
from mission.core.faces import Drawing
from mission.core.shell import quoted
from mission.play.commands import (
    Block,
    CitedEvents,
    CommandRow,
    Definitions,
    FoundRules,
    ModuleOutput,
    Paragraph,
    Story,
)
from mission.play.frames import Frame, Hint
from mission.session.saves import remember_latest
from mission.terminal.event_lines import tell
from mission.terminal.narrator import Narrator
from mission.terminal.screen import Leave

WIDEST_TERM = 28


def run_command(narrator: Narrator, name: str, row: CommandRow, text: str) -> None:
    if row.handler is None:
        PROMPT_ONLY[name](narrator, text)
    else:
        for block in row.run(narrator.controller, text):
            _draw(narrator, block)


def _draw(narrator: Narrator, block: Block) -> None:
    screen = narrator.screen
    match block:
        case Paragraph(text, is_footnote):
            screen.show(text, "dim" if is_footnote else "")
        case Definitions(rows):
            screen.show(_grid(rows))
        case Story(news) | CitedEvents(news):
            tell(screen, news)
        case FoundRules(query, found, brief):
            from mission.rulebook.printing import draw_found

            screen.show(draw_found(query, found, brief, more=" more"))
        case ModuleOutput(drawing):
            screen.show(drawing)
        case Frame():
            screen.show(narrator.draw_board(narrator.frame()))
        case Hint(move, reason, caveat):
            screen.show(Hanging(Text(f"Hint: {move} - {reason}" if reason else f"Hint: {move}", "yellow"), hang=6))
            if caveat:
                screen.show(caveat, "dim")


def _grid(rows: Sequence[tuple[str, str]]) -> Drawing:
    """Lays out each term with its meaning beside it, or below it if the term is too long."""
    column = max((len(term) for term, _ in rows if len(term) <= WIDEST_TERM), default=0) + 2
    parts = []
    for term, meaning in rows:
        if len(term) <= WIDEST_TERM:
            parts.append(Hanging(Text.assemble((term.ljust(column), "bold"), meaning), hang=column))
        else:
            parts += [Hanging(Text(term, "bold")), Hanging(Text(meaning), column, hang=0)]
    return Group(*parts)


def _named_file(text: str) -> Path:
    try:
        return Path(text.strip("'\"")).expanduser()
    except RuntimeError:
        raise BadInput(f"{text}: there is no such home folder.") from None


def spec(narrator: Narrator, text: str) -> None:
    session, module = narrator.session, narrator.controller.module
    if module.spec is None:
        raise BadInput(f"The module {module.name} cannot write specs.")
    if not text:
        raise BadInput("Name a file, as in 'spec surprise.feature'.")
    index = len(session.moves) - 1
    if narrator.view.bot_sides(narrator.game):
        index = session.last_choice()
    replayed = session.replayed_move(index)
    if replayed is None or index == 0:
        raise BadInput("No move has been made yet." if replayed else "The last move no longer replays.")
    feature, path = session.spec_of(index, module), _named_file(text)
    try:
        path = path if path.suffix or path.is_dir() else path.with_suffix(".feature")
        if path.exists() and (not path.is_file() or (session.path and path.resolve() == session.path.resolve())):
            raise BadInput(f"{path}: is not a file that a spec may replace.")
        if path.exists() and not narrator.screen.confirm(f"{path} exists. Replace it?"):
            raise BadInput("Nothing was written.")
        replace_file(real(path), feature.encode())
    except OSError as error:
        raise BadInput(f"{path}: cannot be written: {error.strerror}.") from None
    narrator.screen.say(f"Wrote '{replayed.move}' as a scenario. Run it with: mission check {quoted(path)}")


def save(narrator: Narrator, text: str) -> None:
    session = narrator.session
    if text:
        session.save_as(_named_file(text))
    else:
        session.save()
    assert session.path is not None
    remember_latest(session.path)
    narrator.screen.say(f"Saved, as after every move, in {session.path}")


def tips(narrator: Narrator, text: str) -> None:
    if text.lower() not in ("on", "off"):
        raise BadInput("Type 'tips off', or 'tips on' to see them all again.")
    narrator.asker.tips.switch(text.lower() == "on")
    narrator.screen.show(f"Tips are {text.lower()}.")


def quit_(narrator: Narrator, text: str) -> None:
    raise Leave


PROMPT_ONLY = {"spec": spec, "save": save, "tips": tips, "quit": quit_}
