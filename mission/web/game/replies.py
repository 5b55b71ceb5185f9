"""What the page says back to one player: a refusal, a hint, or the answer to a typed command."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from mission.console.plain import WIDTH, as_text
from mission.console.terminal_view import BOARD_LINES, terminal_view_of
from mission.core.errors import AmbiguousMove, BadInput, IllegalMove
from mission.core.faces import Choice
from mission.play.commands import Block, CitedEvents, Definitions, FoundRules, ModuleOutput, Paragraph, Story
from mission.play.controller import Controller
from mission.play.frames import Choose, Frame, Hint, Notice
from mission.rulebook.book import Rule
from mission.rulebook.search import see_also
from mission.web.server.field_faults import BadFields

MOST_MOVES = 24


class Reply(NamedTuple):
    text: str = ""
    rule: str = ""
    refused: bool = False
    moves: Sequence[tuple[str, str]] = ()  # Each move is offered as a button, and has a text and a label.
    parts: Sequence[tuple[str, object]] = ()  # Each part is a (kind, content) pair that reply.html draws.
    faults: Mapping[str, str] = {}  # Maps a form's field to the error that is shown beside it.
    typed: Mapping[str, str] = {}


def labelled(controller: Controller, moves: Sequence[str]) -> list[tuple[str, str]]:
    waiting = controller.frame().waiting
    choices: Sequence[Choice] = waiting.choices if isinstance(waiting, Choose) else ()
    labels = {choice.move: choice.label for choice in choices}
    return [(move, labels.get(move, move)) for move in moves]


def refusal(error: BadInput) -> Reply:
    if isinstance(error, BadFields):
        return Reply(faults=error.faults, typed=error.typed)
    if isinstance(error, AmbiguousMove) and error.moves:
        moves = list(dict.fromkeys(map(str, error.moves)))
        offered = [(move, move) for move in moves[:MOST_MOVES]]
        return Reply(f"That fits {len(moves)} moves.", refused=True, moves=offered)
    if isinstance(error, IllegalMove):
        return Reply(error.reason, error.rule, refused=True)
    return Reply(str(error), refused=True)


def hint(controller: Controller) -> Reply:
    return reply_from(controller, [controller.hint()])


def reply_from(controller: Controller, blocks: Sequence[Block]) -> Reply:
    """Turns what a command returned into a reply."""
    match blocks:
        case [Hint(move, reason, caveat)]:
            text = f"Hint: {reason or 'the bot would play this.'} {caveat}".rstrip()
            return Reply(text, moves=labelled(controller, [move]))
    return Reply(parts=[part for block in blocks for part in _parts(controller, block)])


def _parts(controller: Controller, block: Block) -> Iterator[tuple[str, object]]:
    match block:
        case Paragraph(text):
            yield "text", text
        case Definitions(rows):
            yield "terms", [row for row in rows if row[0]]
        case CitedEvents(events):
            yield from (("event", event) for event in events)
        case Story(news):
            yield "drawing", "\n".join(item.text if isinstance(item, Notice) else str(item) for item in news)
        case ModuleOutput(drawing):
            yield "drawing", as_text(drawing)
        case Frame(board=board):
            view = terminal_view_of(controller.module)
            yield "drawing", as_text(view.draw_board(controller.visible_game, board, WIDTH, BOARD_LINES))
        case FoundRules(query, found, brief):
            in_full, others = found.to_show(brief)
            yield "text", found.caveat(query)
            for entry in in_full:
                yield "rule", entry
                if not brief and isinstance(entry, Rule):
                    yield from (("text", line) for line in entry.facts())
                    examples = (*entry.backgrounds, *entry.scenarios) if found.by_id else ()
                    yield "drawing", "\n\n".join(each.source for each in examples)
            yield "text", others and see_also(others)
