"""A simulation's totals as one page, with no script and nothing to fetch."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape

from mission.console.escapes import printable
from mission.headless import charts
from mission.headless.card_figures import CAUTION, CardFigures
from mission.headless.intervals import Interval
from mission.headless.tally import Tally

STYLE = """
:root { color-scheme: light dark; --ink: #1d2630; --soft: #5a6673; --line: #d9dee4; --mark: #2166ac; --page: #fff }
@media (prefers-color-scheme: dark) {
  :root { --ink: #e6eaee; --soft: #9aa6b2; --line: #36404a; --mark: #74b0ec; --page: #14191e }
}
body { font: 15px/1.45 system-ui, sans-serif; color: var(--ink); background: var(--page);
  max-width: 62rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: break-word }
h2 { margin: 2rem 0 .2rem; padding-top: 1rem; border-top: 1px solid var(--line) }
h3 { margin: 1rem 0 .3rem; font-size: 1rem }
p, small, thead { color: var(--soft) }
p { margin: .2rem 0 .6rem }
table { width: 100%; border-collapse: collapse }
th { text-align: left; font-weight: normal }
th, td { padding: .2rem .8rem .2rem 0 }
td { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums }
td { width: 3.2rem }
td:last-child { width: 38%; padding-right: 0 }
svg { display: block; width: 100%; min-width: 4rem; height: 1.1rem; overflow: visible; fill: var(--mark) }
line { stroke: var(--mark); stroke-width: 2.5 }
line.grid { stroke: var(--line); stroke-width: 1 }
line.zero { stroke: var(--soft); stroke-width: 1.5 }
text { fill: var(--soft); font-size: 11px; text-anchor: middle }
.charts { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(26rem, 100%), 1fr)); gap: 0 3rem }
.charts div { break-inside: avoid }
.cards { overflow-x: auto }
.cards tr + tr { border-top: 1px solid var(--line) }
.cards td:last-child { width: 25%; padding-right: .5rem }
.cards svg { height: .7rem }
.cards svg + svg { opacity: .5 }
"""
TICKS = range(5)


def html_report(tallies: Sequence[Tally], note: str = "") -> str:
    names = _text(", ".join(dict.fromkeys(tally.variant.scenario for tally in tallies)))
    page = [
        '<!DOCTYPE html><html lang="en"><head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">',
        f"<title>Mission: {names}</title><style>{STYLE}</style></head><body>",
        f"<h1>Simulation of {names}</h1>",
        f"<p><strong>{_text(note)}</strong></p>" if note else "",
        *_rates(tallies),
        *_differences(tallies),
        *(line for tally in tallies for line in _details(tally)),
        "</body></html>\n",
    ]
    return "\n".join(page)


def _text(words: str) -> str:
    return escape(printable(words))


def _rates(tallies: Sequence[Tally]) -> Iterator[str]:
    yield "<h2>Rates</h2><p>The dot is the measured rate, and the line its 95% Wilson interval.</p>"
    rows = (
        f"<tr><th>{_text(tally.variant.name)} <small>{_text(charts.measure(tally, rate.side))}</small></th>"
        f"<td><b>{rate.rate:.1%}</b><br><small>{charts.span(rate.interval)}</small></td>"
        f"<td>{_whisker(rate.rate, rate.interval, (0, 1))}</td></tr>"
        for tally in tallies
        for rate in tally.rates()
    )
    yield _table(rows, [f"{tick / 4:.0%}" for tick in TICKS])


def _differences(tallies: Sequence[Tally]) -> Iterator[str]:
    pairs = [(tally, each) for tally in tallies for each in tally.differences()]
    if not pairs:
        return
    furthest = max(abs(end) for _, each in pairs for end in each.interval)
    reach = next((reach for reach in (0.04, 0.1, 0.2, 0.4, 0.6) if reach >= furthest), 1.0)
    yield "<h2>Differences</h2><p>In points, on the same seeds. A 95% interval that crosses 0 may be mere chance.</p>"
    rows = (
        f"<tr><th>{_text(tally.variant.name)} <small>against</small> {_text(each.against)}<br>"
        f"<small>{_text(charts.measure(tally, each.side))}: {charts.verdict(each)}</small></th>"
        f"<td><b>{charts.points(each.difference)}</b><br><small>{charts.point_span(each.interval)}</small></td>"
        f"<td>{_whisker(each.difference, each.interval, (-reach, reach))}</td></tr>"
        for tally, each in pairs
    )
    yield _table(rows, [f"{50 * reach * (tick - 2):+.0f}" if tick != 2 else "0" for tick in TICKS])


def _table(rows: Iterable[str], scale: Sequence[str]) -> str:
    labels = "".join(f'<text x="{25 * tick}%" y="80%">{label}</text>' for tick, label in enumerate(scale))
    return f"<table><thead><tr><th></th><td></td><td><svg>{labels}</svg></td></tr></thead>{''.join(rows)}</table>"


def _whisker(value: float, interval: Interval, scale: Interval) -> str:
    def across(number: float) -> str:
        return f"{(number - scale[0]) / (scale[1] - scale[0]):.2%}"

    grid = "".join(
        f'<line class="{"zero" if scale[0] < 0 and tick == 2 else "grid"}" x1="{25 * tick}%" x2="{25 * tick}%" '
        'y1="-90%" y2="190%"/>'
        for tick in TICKS
    )
    line = f'<line x1="{across(interval[0])}" x2="{across(interval[1])}" y1="50%" y2="50%"/>'
    return f'<svg aria-hidden="true">{grid}{line}<circle cx="{across(value)}" cy="50%" r="4.5"/></svg>'


def _details(tally: Tally) -> Iterator[str]:
    yield f"<h2>{_text(tally.variant.name)}</h2><p>{_text(charts.conditions(tally))}. To replay one:<br>"
    yield f"<code>{_text(tally.variant.command())} --seed SEED</code></p>"
    yield from (f"<p>Warning: {_text(warning)}</p>" for warning in tally.variant.setup.warnings)
    yield f'<div class="charts">{"".join(map(_bars, charts.bar_charts(tally)))}</div>'
    if cards := tally.cards.figures():
        yield f"<h3>Cards</h3><p>{CAUTION} Each line is a 95% interval: with the card above, without it below.</p>"
        heads = "".join(f"<td>{column}</td>" for column in charts.CARD_COLUMNS)
        yield f'<div class="cards"><table><thead><tr><th></th>{heads}<td></td></tr></thead>'
        yield from map(_card_row, cards)
        yield "</table></div>"


def _card_row(card: CardFigures) -> str:
    whiskers = _whisker(card.success_with, card.interval_with, (0, 1))
    if card.success_without is not None and card.interval_without:
        whiskers += _whisker(card.success_without, card.interval_without, (0, 1))
    cells = "".join(f"<td>{cell}</td>" for cell in charts.card_cells(card))
    return f"<tr><th>{_text(card.name)}</th>{cells}<td>{whiskers}</td></tr>"


def _bars(chart: charts.BarChart) -> str:
    most = max(chart.bars.values())
    rows = "".join(
        f"<tr><th>{_text(label)}</th><td>{count:,}</td><td><small>{count / chart.whole:.1%}</small></td>"
        f'<td><svg aria-hidden="true"><rect width="{count / most:.2%}" height="100%" rx="2"/></svg></td></tr>'
        for label, count in chart.bars.items()
    )
    return f"<div><h3>{_text(chart.title)}</h3><table>{rows}</table></div>"
