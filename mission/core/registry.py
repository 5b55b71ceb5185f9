"""Finds modules, built in or not, through their entry points."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points

from cards.errors import BadInput, unknown
from mission.core.module import Module


@cache
def plugins(group: str) -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group=group)}


def load_plugin(group: str, name: str, what: str) -> object:
    known = plugins(group)
    if name not in known:
        raise unknown(what, name, sorted(known))
    try:
        return known[name].load()
    except (ImportError, AttributeError) as error:
        raise BadInput(f"The {what} '{name}' is installed but cannot be loaded: {error}.") from error


@cache
def module(name: str) -> Module:
    found = load_plugin("mission.modules", name, "module")
    if not isinstance(found, Module):
        raise BadInput(f"The entry point of the module '{name}' does not name a Module.")
    return found


def modules() -> list[Module]:
    """Every module, the card game first."""
    names = sorted(plugins("mission.modules"), key=lambda name: (name != "cardgame", name))
    return [module(name) for name in names]
