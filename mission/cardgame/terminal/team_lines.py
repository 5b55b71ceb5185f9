"""The Soldiers, and their hands."""

from math import ceil

from rich.cells import cell_len
from rich.text import Text

from cards.names import plural
from mission.cardgame.rules.state.game_state import STATUS_WORDS
from mission.cardgame.terminal.lines import Cell, cut, fill, fitted, in_columns, joined, number, padded, widths_of
from mission.cardgame.view.lasting import copies_of
from mission.cardgame.view.model import Board, GearPiece, HeldCard, SoldierPiece
from mission.cardgame.view.query_results import Danger

HEADINGS = ("Team", "Health", "Actions", "XP", "Cover", "Risk", "Ammo, gear and skills")
LEAST_WIDTHS = (4, 6, 7, 2, 5, 4)
CARD_NAME = 14  # A card's name takes about this many columns in a list.


def team_rows(board: Board, wraps: bool) -> int:
    return 1 + sum(2 if wraps and soldier.kind == "player" else 1 for soldier in board.soldiers)


def team(board: Board, danger: Danger, width: int, gap: str, kit: bool) -> list[Text]:
    headings = [Text(heading, "underline") for heading in HEADINGS]
    rows = [_numbers(soldier, danger) for soldier in board.soldiers]
    widths = widths_of([headings, *rows], LEAST_WIDTHS)
    lines = [cut(in_columns(headings, widths, gap), width)]
    for soldier, row in zip(board.soldiers, rows, strict=True):
        if soldier.status != "in play":
            lines.append(
                in_columns([Text(soldier.name, "dim"), Text(STATUS_WORDS[soldier.status], "dim")], widths[:1], gap)
            )
            continue
        start, urgent = in_columns(row, widths, gap), condition_cells(board, soldier)
        urgent += [gear_cell(gear) for gear in soldier.gear if gear.empty]
        rest = [gear_cell(gear) for gear in soldier.gear if not gear.empty] + _abilities(soldier)
        if kit:
            lines += fill(start, [*urgent, *rest], width, indent=min(start.cell_len, width // 2))
        else:
            lines += fitted(start, urgent, rest, width)
    return lines


def _numbers(soldier: SoldierPiece, danger: Danger) -> list[Cell]:
    low = soldier.health is not None and soldier.health * 2 <= (soldier.full_health or 0)
    return [
        Text(soldier.name, "bold cyan"),
        Text(health(soldier), "red" if low else ""),
        Text(number(soldier.actions), "dim" if soldier.actions == 0 else "bold"),
        str(soldier.xp),
        number(soldier.cover),
        _risk(soldier, danger),
    ]


def health(soldier: SoldierPiece) -> str:
    return "?" if soldier.health is None else f"{soldier.health}/{soldier.full_health}"


def _risk(soldier: SoldierPiece, danger: Danger) -> Text:
    if danger.risks is None:
        return Text("?")
    risk = danger.risks.get(soldier.name)
    if risk is None or not (risk.wounded or risk.suppressed or danger.is_floor):
        return Text("-", "dim")
    if risk.is_of_suppress:
        return Text(f"{danger.chance(risk.suppressed)} sup", "yellow")
    return Text(danger.chance(risk.wounded), "bold red" if risk.downed else "red")


def condition_cells(board: Board, soldier: SoldierPiece) -> list[Text]:
    cells = [Text(f"SUPPRESS {soldier.suppress}", "bold yellow")] if soldier.suppress else []
    cells += [Text(effect, "green") for effect in soldier.effects]
    cells += [Text(f"retains {copies_of(held.card.name, held.copies)}") for held in soldier.retained]
    if "hands" in board.physical and soldier.kind == "player":
        cells.append(Text(plural(soldier.hand_count, "card")))
    return cells


def gear_cell(gear: GearPiece) -> Text:
    name = gear.card.name
    if gear.expended:
        return Text(copies_of(name, gear.counters or 0))
    if gear.empty:
        spare = f" ({number(gear.spare)} spare)" if gear.full or gear.counters is None else ""
        return Text(f"{name} EMPTY{spare}", "bold yellow")
    return Text(name if gear.counters == 0 else f"{name} ({number(gear.counters)})")


def _abilities(soldier: SoldierPiece) -> list[Text]:
    cells = [Text(held.card.name + (" (used)" if held.used else ""), "italic") for held in soldier.skills]
    if soldier.hth:
        cells.append(Text(f"HtH {soldier.hth:+}"))
    if soldier.squad_hits:
        hits = "/".join(f"{hit}+" for hit in soldier.squad_hits)
        reach = "0" if len(soldier.squad_hits) == 1 else f"0-{len(soldier.squad_hits) - 1}"
        cells.insert(0, Text(f"hits on {hits} at range {reach}"))
    return cells


def _holders(board: Board) -> list[SoldierPiece]:
    return [] if "hands" in board.physical else [soldier for soldier in board.soldiers if soldier.kind == "player"]


def hand_rows(board: Board, columns: int, width: int) -> int:
    """Returns the rows to reserve: enough for full hands, and one spare."""
    rows = [ceil((each.full_health or 0) / (columns or max(1, width // CARD_NAME))) for each in _holders(board)]
    return sum(rows) + 1 if rows else 0


def hands(board: Board, width: int, columns: int, bare: bool) -> list[Text]:
    holders = [soldier for soldier in _holders(board) if soldier.status == "in play"]
    indent = max((cell_len(soldier.name) for soldier in holders), default=0) + len(" holds ")
    lines = []
    for soldier in holders:
        start = padded(Text.assemble((soldier.name, "cyan"), (" holds ", "dim")), indent)
        if not soldier.hand:
            lines.append(start + Text("no cards", "dim"))
        elif bare:
            lines += fitted(start, [], [held_name(held) for held in soldier.hand], width)
        elif not columns:
            lines += fill(start, map(held_name, soldier.hand), width, indent=indent)
        else:
            each = (width - indent - 2 * (columns - 1)) // columns
            cells = [padded(_explained(held, columns), each) for held in soldier.hand]
            for at in range(0, len(cells), columns):
                lines.append((Text(" " * indent) if at else start) + joined(cells[at : at + columns], "  "))
    return lines


def held_name(held: HeldCard) -> Text:
    """Returns the card's name, in angle brackets if it is a Location."""
    if held.card.kind == "location":
        return Text(copies_of(f"<{held.card.name}>", held.copies), "green")
    return Text(copies_of(held.card.name, held.copies))


def _explained(held: HeldCard, columns: int) -> Text:
    name = held_name(held)
    name.stylize("bold")
    name += " " * (CARD_NAME + 2 - name.cell_len) if columns == 1 else ":"
    return joined([name, _gist(held)], " ")


def _gist(held: HeldCard) -> Text:
    card = held.card
    if card.kind == "location":
        entrance = dict(card.figures)["Entrance"]
        return Text(f"enter {entrance}, Hostile value {number(held.hostile_value)}. {card.brief}".rstrip())
    when = "" if card.when in (None, "your turn") else f"({card.when}) "
    return Text.assemble((when, "dim"), card.brief)
