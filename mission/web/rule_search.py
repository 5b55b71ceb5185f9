"""Finds rules, for the rulebook's page and the typed line."""

from collections.abc import Sequence

from mission.core import registry
from mission.core.errors import BadInput
from mission.rulebook.book import Rule, features_of, load_rules
from mission.rulebook.search import by_id, search

MOST_FOUND = 12


def find_rules(query: str, module: str = "") -> Sequence[Rule]:
    """Best first. The rules of the module that is being played are preferred."""
    rules = load_rules()
    preferred = features_of(registry.module(module)) if module else None
    found = by_id(query, rules) or search(query, rules, preferred)
    if not found:
        raise BadInput(f"No rule matches '{query[:80]}'. Try other words.")
    return found[:MOST_FOUND]
