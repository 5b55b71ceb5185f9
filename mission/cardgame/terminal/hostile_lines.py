"""The Hostiles and the Objective's targets, in the order of the route."""

from rich.text import Text

from mission.cardgame.terminal.lines import Cell, cut, fill, in_columns, joined, number, widths_of
from mission.cardgame.view.model import AttackBand, Board, HostilePiece, TargetPiece

HEADINGS = ("Hostile", "In", "Reticles", "Cover", "Range", "Attack", "Target")
LEAST_WIDTHS = (15, 2, 8, 5, 5, 14)
MOST_RETICLES = 8  # More are counted, not drawn.


def table(board: Board, width: int, gap: str, folded: bool) -> list[Text]:
    rows = [(hostile.space, _hostile_row(hostile)) for hostile in board.hostiles]
    below = _targets(board, width) if folded else []
    rows += [] if folded else [(target.space, _target_row(target)) for target in board.targets]
    if not rows:
        return [Text("No Hostile is in play.", "dim"), *below]
    cells = [
        [Text(heading, "underline") for heading in HEADINGS],
        *(row for _, row in sorted(rows, key=lambda row: row[0])),
    ]
    widths = widths_of(cells, LEAST_WIDTHS)
    lines = []
    for row in cells:
        # The target is never cut off, as it would be after a very long attack.
        start = in_columns(row[:-1], widths, gap)
        if start.cell_len + 8 > width:
            lines += fill("", [cell for cell in row if cell], width, "  ")
        else:
            lines.append(cut(in_columns(row, widths, gap), width))
    return lines + below


def _targets(board: Board, width: int) -> list[Text]:
    if not board.targets:
        return []
    covers = "/".join(dict.fromkeys(number(target.cover) for target in board.targets))
    cells = [Text(f"{target.name} {_hits(target)}", "yellow") for target in board.targets]
    return fill("", [*cells, f"Cover {covers}"], width)


def packed(board: Board, width: int) -> list[Text]:
    """Only names, reticles, Cover and targets, for a fight that has no room for more."""
    lines = []
    for space in board.route:
        cells = [
            Text.assemble(_name(hostile), " ", reticles(hostile), f" cover {number(hostile.cover)} > {hostile.target}")
            for hostile in board.hostiles
            if hostile.space == space.number
        ]
        if cells:
            lines += fill(Text(f"In {space.number}: ", "dim"), cells, width, " | ", indent=6)
    return lines + _targets(board, width)


def reticles(hostile: HostilePiece) -> str:
    if hostile.reticles is None:
        return "[?]"
    counts = {"o": hostile.active, "s": hostile.suppressed, "x": hostile.killed}
    if hostile.reticles > MOST_RETICLES:
        return f"[{' '.join(f'{count}{sign}' for sign, count in counts.items() if count)}]"
    return f"[{''.join(sign * count for sign, count in counts.items())}]"


def _name(hostile: HostilePiece) -> Text:
    return Text(f"*{hostile.name}" if hostile.marked else hostile.name, "red" if hostile.active else "yellow")


def cover(hostile: HostilePiece) -> str:
    close = "" if hostile.close_cover is None else f" ({hostile.close_cover} at 0)"
    return number(hostile.cover) + close


def attack(hostile: HostilePiece) -> str:
    if hostile.attack is None:
        return "?"
    return ", ".join(map(_band, hostile.attack)) or "none"


def _band(band: AttackBand) -> str:
    result = band.result.replace(" Wounds", "W").replace(" Wound", "W").replace(",", "")
    return f"{band.roll}+ {result}"


def _hostile_row(hostile: HostilePiece) -> list[Cell]:
    threatens = hostile.in_reach is not False
    notes: list[Cell] = [hostile.target if threatens else Text(f"{hostile.target} (out of reach)", "dim")]
    if hostile.screened_by:
        notes.append(Text(f"screened by {', '.join(hostile.screened_by)}", "yellow"))
    if hostile.close_cover is not None:
        notes.append(Text(f"Cover {hostile.close_cover} at range 0", "dim"))
    notes += [Text(keyword, "dim") for keyword in hostile.keywords]
    return [
        _name(hostile),
        str(hostile.space),
        reticles(hostile),
        number(hostile.cover),
        number(hostile.range),
        Text(attack(hostile), "" if threatens and hostile.active else "dim"),
        joined(notes),
    ]


def _hits(target: TargetPiece) -> str:
    return "destroyed" if target.destroyed else f"{target.hits_taken}/{number(target.hits)} Hits"


def _target_row(target: TargetPiece) -> list[Cell]:
    screened = f"screened by {', '.join(target.screened_by)}" if target.screened_by else ""
    name = Text(target.name, "dim" if target.destroyed else "yellow")
    return [name, str(target.space), _hits(target), number(target.cover), "", "", Text(screened, "yellow")]
