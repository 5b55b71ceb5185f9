"""A simulation's totals, for a terminal or a pipe."""

from collections.abc import Iterator, Sequence
from textwrap import wrap

from rich.cells import cell_len, set_cell_size

from mission.headless.charts import Chart, charts, conditions, measure, point_span, points, span, verdict
from mission.headless.tally import Tally

BAR = 20


def text_report(tallies: Sequence[Tally], width: int = 80) -> Iterator[str]:
    for number, tally in enumerate(tallies):
        if number:
            yield ""
        yield from wrap(f"{tally.variant.name}: {conditions(tally)}", width, subsequent_indent="    ")
        for rate in tally.rates():
            yield f"  {measure(tally, rate.side)} {rate.rate:.1%} (95% interval {span(rate.interval)})"
        for chart in charts(tally):
            yield ""
            yield from _bars(chart, width)
    if len(tallies) > 1:
        yield from _comparison(tallies)


def _bars(chart: Chart, width: int) -> Iterator[str]:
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


def _comparison(tallies: Sequence[Tally]) -> Iterator[str]:
    yield ""
    yield "Side by side, with 95% intervals"
    room = max(cell_len(tally.variant.name) for tally in tallies)
    for tally in tallies:
        for rate in tally.rates():
            name = set_cell_size(tally.variant.name, room)
            yield f"  {name}  {measure(tally, rate.side)} {rate.rate:6.1%} ({span(rate.interval)})"
    if any(tally.pairs for tally in tallies):
        yield ""
        yield "Differences on the same seeds, with 95% intervals"
    for tally in tallies:
        against = ""
        for each in tally.differences():
            if each.against != against:
                against = each.against
                yield f"  {tally.variant.name} against {against}"
            figures = f"{points(each.difference)} points ({point_span(each.interval)})"
            yield f"    {measure(tally, each.side)} {figures}: {verdict(each)}"
