"""Prints rules for `mission rule` and the prompt. It must stay quick, so it never imports pytest."""

import shlex
from collections.abc import Iterator, Sequence
from itertools import groupby
from textwrap import indent

from rich.console import Group, RenderableType
from rich.text import Text

from cards.errors import BadInput
from mission.console.hanging_indent import Hanging
from mission.core.card_terms import CardTerm
from mission.core.module import Term
from mission.rulebook.book import Rule, load_rules
from mission.rulebook.search import SearchResult, heading, rules_used, see_also

STANDINGS = {
    "printed": ("Printed rule: ", "green"),
    "base": ("Base rule (not read in the rulebook): ", "cyan"),
    "ruling": ("Ruling (this project's, not the publisher's): ", "yellow"),
    "": ("", ""),
}


def draw_found(
    query: str, found: SearchResult, brief: bool = False, more: str = "", packs: Sequence[str] = ()
) -> RenderableType:
    """`brief` gives only a rule's text, and `more` is what is typed after an id for all of it. Raises BadInput."""
    caveat = found.caveat(query)
    if not found.entries:
        raise BadInput(caveat)
    parts: list[RenderableType] = [Hanging(Text(caveat, "yellow"), hang=0), Text()] if caveat else []
    in_full, others = found.to_show(brief)
    for entry in in_full:
        if isinstance(entry, CardTerm):
            parts += [*_draw_card(entry, packs), Text()]
            continue
        parts += [*_draw_entry(entry, with_facts=not brief, with_scenarios=found.by_id and not brief), Text()]
    if found.by_id or brief:
        parts.pop()
    if others:
        parts.append(Hanging(Text(see_also(others))))
    if not (found.by_id or brief):
        best = found.entries[0]
        cited = best.id if isinstance(best, Rule) else best.rule if isinstance(best, Term) else best.rules[0]
        parts.append(Text(f"'rule {cited}{more}' shows a rule with its scenarios.", "dim"))
    return Group(*parts)


def _draw_entry(entry: Rule | Term, with_facts: bool, with_scenarios: bool) -> Iterator[RenderableType]:
    yield Hanging(Text(heading(entry), "bold"))
    if isinstance(entry, Term):
        yield Hanging(Text(f"{entry.text} [{entry.rule}]"), 2)
        return
    for clause in entry.clauses:
        yield Hanging(Text.assemble(STANDINGS[clause.standing], clause.text), 2)
    if with_facts:
        yield from (Hanging(Text(line), 2) for line in entry.facts())
    if with_scenarios:
        yield from _draw_scenarios(entry)


def _draw_card(card: CardTerm, packs: Sequence[str]) -> Iterator[RenderableType]:
    _, figures, grids, lines = card.wording
    yield Hanging(Text.assemble((heading(card), "bold"), (f" ({card.pack})" * bool(card.pack), "dim")))
    if figures:
        yield Hanging(Text(", ".join(f"{label} {value}" for label, value in figures)), 2)
    for grid in grids:
        widths = [max(map(len, column)) for column in zip(grid.headings, *grid.rows, strict=True)]
        for row in (grid.headings, *grid.rows):
            cells = (cell.ljust(width) for cell, width in zip(row, widths, strict=True))
            yield Text(f"    {'  '.join(cells)}".rstrip(), "dim" if row is grid.headings else "")
    yield from (Hanging(Text(line), 2) for line in lines)
    yield Text("  The rules that it uses:", "cyan")
    yield from (Hanging(Text(f"{rule.id:8}{rule.title}"), 4, 8) for rule in rules_used(card))
    if card.pack:
        command = ["mission", "rule", "--try", f"{card.pack}:{card.id}", *(f"--pack={each}" for each in packs)]
        yield Text.assemble(("  To see it in a scenario: ", "cyan"), shlex.join(command))


def draw_index() -> RenderableType:
    parts: list[RenderableType] = []
    for feature, group in groupby(load_rules(), key=lambda rule: rule.feature):
        parts.append(Text(feature, "bold"))
        parts += [Hanging(Text(f"{rule.id:8}{rule.standing:9}{rule.title}"), 2, 17) for rule in group]
    return Group(*parts)


def _draw_scenarios(rule: Rule) -> Iterator[RenderableType]:
    for example in (*rule.backgrounds, *rule.scenarios):
        source = Text(indent(example.source, "  "))
        source.highlight_regex(r"\A.*", "bold")
        source.highlight_regex(r"(?m)^ +(Given|When|Then|And|But) ", "cyan")
        yield from (Text(), source)
