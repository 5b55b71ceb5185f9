"""A simulation's totals, for a terminal or a pipe."""

from collections.abc import Iterator, Sequence
from textwrap import wrap

from rich.cells import cell_len, set_cell_size

from mission.headless import charts
from mission.headless.card_figures import CAUTION
from mission.headless.tally import Tally

BAR = 20
FEW_CARDS = 8


def text_report(tallies: Sequence[Tally], width: int = 80, all_cards: bool = False) -> Iterator[str]:
    for number, tally in enumerate(tallies):
        if number:
            yield ""
        yield from wrap(f"{tally.variant.name}: {charts.conditions(tally)}", width, subsequent_indent="    ")
        for rate in tally.rates():
            yield f"  {charts.measure(tally, rate.side)} {rate.rate:.1%} (95% interval {charts.span(rate.interval)})"
        for chart in charts.bar_charts(tally):
            yield ""
            yield from _bars(chart, width)
        if all_cards or len(tallies) == 1:
            yield from _cards(tally, width, all_cards)
    if len(tallies) > 1:
        yield from _side_by_side(tallies, width)
        yield from _differences(tallies, width)


def _bars(chart: charts.BarChart, width: int) -> Iterator[str]:
    yield f"  {chart.title}"
    most = max(chart.bars.values())
    figures = len(f" {most} 100.0% ")
    room = min(max(map(cell_len, chart.bars)), max(width - 4 - figures - BAR // 2, 10))
    longest = max(min(BAR, width - 4 - figures - room), 1)
    for label, count in chart.bars.items():
        first, *rest = wrap(label, room) or [""]
        bar = "#" * max(round(longest * count / most), count > 0)
        yield f"    {set_cell_size(first, room)} {count:{len(str(most))}} {count / chart.whole:6.1%} {bar}".rstrip()
        yield from (f"      {line}" for line in rest)


def _cards(tally: Tally, width: int, every: bool) -> Iterator[str]:
    cards = tally.cards.figures()
    if not cards:
        return
    shown = cards if every else cards[:FEW_CARDS]
    rows = [["Cards", *charts.CARD_COLUMNS], *([f"  {card.name}", *charts.card_cells(card)] for card in shown)]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    room = min(widths[0], max(width - 2 - sum(widths[1:]) - len(charts.CARD_COLUMNS), 10))
    yield ""
    for name, *cells in rows:
        yield f"  {set_cell_size(name, room)} {' '.join(map(str.rjust, cells, widths[1:]))}"
    more = f" --cards shows all {len(cards)}." if len(shown) < len(cards) else ""
    yield from wrap(CAUTION + more, width, initial_indent="    ", subsequent_indent="    ")


def _side_by_side(tallies: Sequence[Tally], width: int) -> Iterator[str]:
    yield ""
    yield "Side by side, with 95% intervals"
    rows = [(tally.variant.name, charts.measure(tally, rate.side), rate) for tally in tallies for rate in tally.rates()]
    room, measures = max(cell_len(name) for name, _, _ in rows), max(cell_len(what) for _, what, _ in rows)
    figures = [
        f"{set_cell_size(what, measures)} {rate.rate:6.1%} ({charts.span(rate.interval)})" for _, what, rate in rows
    ]
    fits = room + max(map(cell_len, figures)) + 4 <= width
    for (name, _, _), figure in zip(rows, figures, strict=True):
        yield from [f"  {set_cell_size(name, room)}  {figure}"] if fits else [f"  {name}", f"    {figure}"]


def _differences(tallies: Sequence[Tally], width: int) -> Iterator[str]:
    if any(tally.pairs for tally in tallies):
        yield ""
        yield "Differences on the same seeds, with 95% intervals"
    for tally in tallies:
        against = ""
        for each in tally.differences():
            if each.against != against:
                against = each.against
                heading = f"  {tally.variant.name} against {against}"
                yield from (
                    [heading] if cell_len(heading) <= width else [f"  {tally.variant.name}", f"  against {against}"]
                )
            figures = f"{charts.points(each.difference)} points ({charts.point_span(each.interval)})"
            yield f"    {charts.measure(tally, each.side)} {figures}: {charts.verdict(each)}"
