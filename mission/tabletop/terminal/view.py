"""The six missions at the prompt."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from rich.console import Group
from rich.table import Table
from rich.text import Text

from mission.console.terminal_view import TerminalView
from mission.core.events import Event
from mission.core.faces import Choice, Drawing, Entry, Tip
from mission.tabletop.rules.game import TableGame
from mission.tabletop.rules.missions.booby_trap_orders import ChooseVariant
from mission.tabletop.rules.parsing import tags
from mission.tabletop.terminal.board import KEY, draw_table, objective_words
from mission.tabletop.view.board import GOALS, board_of
from mission.tabletop.view.model import BattleBoard
from mission.tabletop.view.queries import look_at, odds_of, score_of
from mission.tabletop.view.reports import offers_variant, reports_line
from mission.tabletop.view.view import TableModel


def score_sheet(game: TableGame, words: Sequence[str] = ()) -> Drawing:
    score = score_of(game)
    sheet = Table(score.period.capitalize(), "Side", "Points", "For", "Rule", box=None, pad_edge=False)
    for line in score.entries:
        cells = (str(line.turn), line.side, f"{line.points:+} {line.tally}".strip(), line.reason, line.rule)
        sheet.add_row(*map(Text, cells))
    return Group(sheet if score.entries else Text("Nothing has scored yet."), Text(score.standing))


def show(game: TableGame, words: Sequence[str]) -> Drawing:
    """Shows the large map, the mission's moves, or one piece with its distances."""
    typed = " ".join(words).lower()
    if typed == "moves":
        return "\n".join(f"{each.usage}\n    {each.help}" for each in game.orders if game.takes(each) and each.usage)
    if typed in ("", "map"):
        return Group(draw_table(board_of(game), 80, 72, 23), Text("" if game.state.refereed else KEY))
    look = look_at(game, words)
    lines = [objective_words(look.objective)] if look.objective else look.lines
    return "\n".join([*lines, ", ".join(f"{name} {far}" for name, far in look.distances)]).rstrip()


def show_odds(game: TableGame, words: Sequence[str]) -> Drawing:
    return "\n".join(odds_of(game).lines) or "No roll is in sight."


class TableView(TableModel, TerminalView[TableGame]):
    def draw_board(self, game: TableGame, board: Struct, width: int, height: int) -> Drawing:
        assert isinstance(board, BattleBoard)
        when = f"{board.when}, {board.step}" if board.step else board.when
        parts: list[Drawing] = [Text(f"{when} | {board.standing}", "bold"), draw_table(board, width)]
        if board.takes_reports:
            parts.append(Text(reports_line(game), "dim"))
        elif board.duty:
            parts.append(Text(f"{board.duty} [{board.duty_rule}]"))
        return Group(*parts)

    def menu_of(self, game: TableGame, choices: Sequence[Choice]) -> Sequence[Entry]:
        """Groups the orders by unit, unless only one unit has any."""
        groups: dict[str, list[Entry]] = {}
        for move, choice in zip(game.moves(), choices, strict=True):
            key = choice.parts.get("unit", "") if move.verb != "choose" else ""
            groups.setdefault(key, []).append(Entry(choice.label, move))
        if offers_variant(game):  # This entry comes last, so that the listed moves keep their numbers.
            groups.setdefault("", []).append(
                Entry("variant: several defusers, a die for each model [BTR-9]", ChooseVariant())
            )
        plain, short = groups.pop("", []), tags(game)
        if len(groups) == 1:
            return [*groups.popitem()[1], *plain]
        return [
            *(Entry(f"{short[key]} {game.state.unit(key).profile.name}", None, each) for key, each in groups.items()),
            *plain,
        ]

    def tips(self, game: TableGame, events: Sequence[Event]) -> Iterable[Tip]:
        yield Tip(f"goal-{game.setup.module}", GOALS[game.setup.module])
        if game.state.refereed:
            yield Tip("referee", "'show moves' lists the reports; 'score' is the score sheet; 'undo' takes one back.")
            return
        yield Tip("map", f"On the map: {KEY}. 'show' draws it larger.")
        if game.state.phase == "objectives":
            yield Tip("place", "'next' accepts your objectives; 'place NAME X Y' moves one.")
        elif game.state.phase == "deployment":
            yield Tip("deploy", "'next' accepts this deployment; 'deploy r1 X Y' changes it.")
        elif game.turn:
            yield Tip("any-point", "A unit can go to any point in reach: 'move r1 to 3 -8'.")

    def debrief(self, game: TableGame) -> Drawing:
        result = game.result
        if result is None:
            return ""
        verdict = f"{result.winner} wins" if result.winner else "A draw"
        lost = ", ".join(each.name for each in game.casualties())
        head = Text(f"{verdict} in {game.period} {game.turn}: {result.reason} [{result.rule}]", "bold")
        return Group(score_sheet(game), *([Text(f"Destroyed: {lost}")] if lost else []), head)
