"""Draws the board to fit a given height and width: the goals, the Hostiles, the route, the team and the hands.

The layout is chosen by what the mission may come to hold, not by what it holds now, and the Hostiles, which come and
go, are on top. So the rest keeps its place above the prompt. A tall screen also keeps unused rows blank; a small one
needs them for the events of a move.
"""

from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text

from mission.cardgame.terminal import hostile_lines, route_lines, team_lines
from mission.cardgame.terminal.lines import cut, fill, joined
from mission.cardgame.view.model import Board
from mission.cardgame.view.query_results import Danger

WIDE = 100
FEWEST_HOSTILES, MOST_HOSTILES = 4, 8  # The Hostiles get from four to eight reserved rows.
SMALL_SCREEN = 19  # On a taller screen, one in four of the extra lines is left for the events of a move.
LEGEND = "o active  s suppressed  x killed  * marked  W Wounds"


class BoardDensity(NamedTuple):
    hands: int  # The number of columns of cards with their effects. With 0, only their names are shown.
    kit: bool  # Shows all of a Soldier's gear and skills, even if they wrap, and gives each target a row.
    gaps: bool = False  # Puts a blank line between the sections.
    sight: int | None = None  # Spaces farther than this from every Soldier share a line.
    packed: bool = False  # The Hostiles in a space share a line, and show fewer numbers.
    bare: bool = False  # Each hand is cut to a line, and so are the goals.


LAYOUTS = (
    BoardDensity(1, kit=True, gaps=True),
    BoardDensity(1, kit=True),
    BoardDensity(2, kit=True, gaps=True),
    BoardDensity(2, kit=True),
    BoardDensity(0, kit=True, gaps=True),
    BoardDensity(0, kit=True),
    BoardDensity(0, kit=False),
    BoardDensity(0, kit=False, sight=1),
    BoardDensity(0, kit=False, sight=1, packed=True),
    BoardDensity(0, kit=False, sight=0, packed=True),
    BoardDensity(0, kit=False, sight=0, packed=True, bare=True),
)


class BoardSection(NamedTuple):
    lines: list[Text]
    room: int  # The rows that are set aside for it.


def draw_board(board: Board, danger: Danger, width: int, height: int) -> Text:
    """Uses the roomiest layout that fits. The tightest still shows every piece, even if it is too tall."""
    wanted = min(height, SMALL_SCREEN + max(0, height - SMALL_SCREEN) // 4 * 3)
    layouts = [layout for layout in LAYOUTS if layout.hands < 2 or width >= WIDE]
    usual = next((at for at, each in enumerate(layouts) if not each.kit or _rows(board, each, width) <= wanted))
    # A crowded board first uses the lines left for events, and only then changes to a tighter layout.
    for layout in layouts[usual:]:
        parts = _parts(board, danger, layout, width)
        if sum(len(part.lines) for part in parts) <= height:
            break
    if wanted <= SMALL_SCREEN:
        return Text("\n").join(line for part in parts for line in part.lines)
    return Text("\n").join(_spaced(parts, wanted, height))


def _rooms(board: Board, layout: BoardDensity, width: int) -> list[int]:
    return [
        2 if width >= WIDE else 3,
        1 + (len(board.targets) if layout.kit else min(1, len(board.targets))) + FEWEST_HOSTILES,
        len(board.route),
        team_lines.team_rows(board, layout.kit and width < WIDE),
        team_lines.hand_rows(board, layout.hands, width),
    ]


def _rows(board: Board, layout: BoardDensity, width: int) -> int:
    rooms = [room for room in _rooms(board, layout, width) if room]
    return sum(rooms) + (len(rooms) - 1 if layout.gaps else 0)


def _parts(board: Board, danger: Danger, layout: BoardDensity, width: int) -> list[BoardSection]:
    gap = "  " if width >= WIDE else " "
    drawn = [
        [*_header(board, width), *_goals(board, width, layout.bare)],
        hostile_lines.packed(board, width) if layout.packed else hostile_lines.table(board, width, gap, not layout.kit),
        route_lines.route(board, width, layout.sight),
        team_lines.team(board, danger, width, gap, layout.kit),
        team_lines.hands(board, width, layout.hands, layout.bare),
    ]
    parts = [BoardSection(lines, room) for lines, room in zip(drawn, _rooms(board, layout, width), strict=True)]
    if layout.gaps:
        return [BoardSection([*part.lines, Text()], part.room + 1) for part in parts[:-1]] + parts[-1:]
    return parts


def _spaced(parts: Sequence[BoardSection], wanted: int, height: int) -> list[Text]:
    """Pads the team and the hands to their reserved height. Any other blank rows go above the Hostiles."""
    head, hostiles, route, team, hands = parts
    used = sum(len(part.lines) for part in parts)
    below = max(0, min(height - used, team.room + hands.room - len(team.lines) - len(hands.lines)))
    most = sum(part.room for part in parts) + MOST_HOSTILES - FEWEST_HOSTILES
    above = [Text()] * (min(wanted, most) - used - below)
    return [*head.lines, *above, *hostiles.lines, *route.lines, *team.lines, *hands.lines, *[Text()] * below]


def _header(board: Board, width: int) -> list[Text]:
    cells = [
        Text(f"Turn {board.turn}", "bold"),
        Text(f"Timer {board.timer}", "bold red" if board.timer <= 2 else "bold"),
    ]
    cells += [Text(f"{meter.name} {meter.value}/{meter.limit}", "bold") for meter in board.meters]
    if board.escaping:
        cells.append(Text("ESCAPE", "bold yellow"))
    if board.situation:
        cells.append(Text(board.situation.name, "green"))
    cells += [Text(effect, "green") for effect in board.effects]
    lines = fill("", cells, width, " | ")
    if board.hostiles and lines[-1].cell_len + len(LEGEND) + 3 <= width:
        lines[-1] = joined([lines[-1], Text(LEGEND, "dim")], " | ")
    return lines


def _goals(board: Board, width: int, bare: bool) -> list[Text]:
    words = "; ".join(goal.text for goal in board.goals if not goal.done).split()
    if board.over or not words:
        return []
    start = Text("To win: ", "bold")
    return [cut(Text.assemble(start, " ".join(words)), width)] if bare else fill(start, words, width, " ")
