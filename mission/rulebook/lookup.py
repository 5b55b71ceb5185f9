"""Shows rules, for `mission rule` and the prompt. It must stay quick, so it never imports pytest."""

from collections.abc import Iterator
from itertools import groupby
from textwrap import indent

from rich.console import Group, RenderableType
from rich.text import Text

from cards.errors import BadInput
from mission.console.hanging import Hanging
from mission.core import registry
from mission.core.module import Module
from mission.core.options import describe
from mission.rulebook.book import Rule, features_of, load_rules
from mission.rulebook.search import by_id, search

STANDINGS = {
    "printed": ("Printed rule: ", "green"),
    "base": ("Base rule (not read in the rulebook): ", "cyan"),
    "ruling": ("Ruling (this project's, not the publisher's): ", "yellow"),
    "": ("", ""),
}
MOST_TOLD, MOST_NAMED = 3, 8


def draw_rules(query: str, brief: bool = False, playing: Module | None = None) -> RenderableType:
    """The rules with these ids, or the best matches for these words, or for no query the index.

    `brief` gives only a rule's text. The rules of the module that is being played are preferred.
    Raises BadInput when nothing matches.
    """
    rules = load_rules()
    if not query.strip():
        return Group(*_draw_index(rules))
    parts: list[RenderableType] = []
    if named := by_id(query, rules):
        for rule in named:
            parts += [Text(), *_draw_text(rule), *(() if brief else (*_draw_facts(rule), *_draw_scenarios(rule)))]
        return Group(*parts[1:])
    found = search(query, rules, features_of(playing) if playing else None)
    if not found:
        raise BadInput(f"No rule matches '{query.strip()}'. Try other words; 'rule' alone lists every rule.")
    if brief:
        return Group(*_draw_text(found[0]))
    for rule in found[:MOST_TOLD]:
        parts += [*_draw_text(rule), *_draw_facts(rule), Text()]
    if others := found[MOST_TOLD:MOST_NAMED]:
        parts.append(Hanging(Text("See also: " + "; ".join(f"{rule.id} {rule.title}" for rule in others))))
    return Group(*parts, Text(f"'rule {found[0].id}' shows a rule with its scenarios.", "dim"))


def _draw_index(rules: tuple[Rule, ...]) -> Iterator[RenderableType]:
    for feature, group in groupby(rules, key=lambda rule: rule.feature):
        yield Text(feature, "bold")
        for rule in group:
            yield Hanging(Text(f"{rule.id:8}{rule.standing:9}{rule.title}"), 2, 17)


def _draw_text(rule: Rule) -> Iterator[RenderableType]:
    yield Hanging(Text(f"{rule.id} {rule.title}", "bold"))
    for clause in rule.clauses:
        yield Hanging(Text.assemble(STANDINGS[clause.standing], clause.text), 2)


def _draw_facts(rule: Rule) -> Iterator[RenderableType]:
    if rule.pages:
        yield Hanging(Text(f"Pages: {rule.pages}"), 2)
    if rule.options:
        known = {each.name: each for module in registry.modules() for each in describe(module.options_type())}
        for name in rule.options:
            option = known.get(name)
            facts = f" ({option.allowed}; default {str(option.default).lower()}): {option.help}" if option else ""
            yield Hanging(Text(f"Option {name}{facts}"), 2)


def _draw_scenarios(rule: Rule) -> Iterator[RenderableType]:
    for example in (*rule.backgrounds, *rule.scenarios):
        source = Text(indent(example.source, "  "))
        source.highlight_regex(r"\A.*", "bold")
        source.highlight_regex(r"(?m)^ +(Given|When|Then|And|But) ", "cyan")
        yield from (Text(), source)
