"""Finds modules, built in or not, through their entry points."""

from functools import cache
from importlib.metadata import EntryPoint, distributions

from cards.errors import BadInput, unknown
from mission.core.module import Module


@cache
def _installed() -> list[EntryPoint]:
    """Lists every entry point. It is cached because it reads the metadata of every installed package."""
    return [entry for package in distributions() for entry in package.entry_points]


@cache
def plugins(group: str) -> dict[str, EntryPoint]:
    found: dict[str, EntryPoint] = {}
    for entry in _installed():
        if entry.group == group:
            found.setdefault(entry.name, entry)  # As with imports, the first on the path counts.
    return found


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
