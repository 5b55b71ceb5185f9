"""Finds scenarios by name, and makes set-ups and games from them."""

import os
from collections.abc import Iterable, Sequence
from functools import cache
from os import PathLike
from pathlib import Path
from typing import NamedTuple, SupportsIndex

from msgspec.structs import replace

from cards.errors import BadInput, unknown
from cards.files import read_toml
from cards.loading.locate import SCENARIOS, pack_name
from cards.loading.watch import FileCache
from mission.core import registry
from mission.core.game import AnyGame, Setup
from mission.core.home import pack_folder
from mission.core.module import Request
from mission.core.shell import quoted

SEED_DIGITS = 4000  # Python prints no number that is much longer.
SEED_LIMIT = 10**SEED_DIGITS


class Listing(NamedTuple):
    id: str
    module: str
    title: str
    difficulty: str
    path: Path
    story: str = ""


def scenario_files(packs: Sequence[str] = ()) -> dict[str, Path]:
    """Scenario files by id: the modules' own, then those in a `scenarios` folder of the user's packs."""
    folders = [module.scenarios for module in registry.modules()]
    folders += [Path(pack) / "scenarios" for pack in packs]
    folders += [pack_folder() / "scenarios", *sorted(pack_folder().glob("*/scenarios"))]
    files: dict[str, Path] = {}
    for folder in dict.fromkeys(folders):
        for path in sorted(folder.glob("*.toml")):
            files.setdefault(path.stem, path)
    return files


def read_listing(path: Path, packs: Sequence[str] = ()) -> Listing:
    """Reads a scenario's listing. It is "unrated" if `packs` add cards that its difficulty was not measured with."""
    data = read_toml(path)
    module, title = str(data.get("module", "cardgame")), str(data.get("title", path.stem))
    named = data["packs"] if isinstance(data.get("packs"), list) else ["starter"]
    own = {pack_name(path.parent.parent), *(pack_name(path.parent / name) for name in named if _is_name(name))}
    added = {pack_name(Path(name)) for name in packs} - own
    is_changed = added and any(each.uses_packs for each in registry.modules() if each.name == module)
    difficulty = "unrated" if is_changed else str(data.get("difficulty", "unrated"))
    return Listing(path.stem, module, title, difficulty, path, str(data.get("story", "")))


def _is_name(name: object) -> bool:
    return isinstance(name, str) and "\0" not in name


def list_scenarios(packs: Sequence[str] = ()) -> list[Listing]:
    return [read_listing(path, packs) for path in scenario_files(packs).values()]


def find_scenario(name: str, packs: Sequence[str] = ()) -> Listing:
    files = scenario_files(packs)
    if name.lower() in files or name in files:
        return read_listing(files.get(name) or files[name.lower()])
    if os.path.isdir(name):  # noqa: PTH112 - pathlib raises for an over-long name.
        raise BadInput(f"{name} is a folder, not a scenario. To play from a pack, give --random --pack {quoted(name)}.")
    if Path(name).suffix or os.path.isfile(name):  # noqa: PTH113
        return read_listing(Path(name))
    raise unknown("scenario", name, files)


def prepare(request: Request) -> Setup:
    """Builds the set-up that a request asks for. One set-up can be used for any number of games."""
    listing = None if request.scenario is None else find_scenario(request.scenario, request.packs)
    module = registry.module(listing.module if listing else request.module)
    module.check_physical(request.physical)
    for choice in request.choices:
        if choice not in module.choices:
            raise BadInput(f"--{choice} does not apply to the module {module.name}.")
    try:
        return module.load_setup(listing.path if listing else None, request)
    except BadInput as error:
        if listing is None or "module" in (data := read_toml(listing.path)) or "mission" in data:
            raise
        modules = ", ".join(each.name for each in registry.modules())
        raise BadInput(f"{error}\nIt has no 'module', so it was read as {module.name}. Known: {modules}.") from None


_prepared: FileCache[Setup] = FileCache(64)


def prepare_once(request: Request) -> Setup:
    """Caches `prepare` until a file changes. The request's set-up must not depend on its seed."""
    key = repr((replace(request, seed=0), str(pack_folder()), os.getcwd()))  # noqa: PTH109 - it runs for every game.
    setup = _prepared.get(key, lambda: prepare(request), lambda: pack_folders(request.packs))
    # A third-party module may use the seed or read other files, so its set-up is not cached.
    if setup.module != request.module and request.scenario not in _shipped():
        _prepared.forget(key)
    return setup


def pack_folders(given: Iterable[str | Path]) -> list[Path]:
    """The folders in which a new file could be a pack, a part of one, or a scenario."""
    packs = [pack_folder(), *pack_folder().glob("*/"), *map(Path, given)]
    return [*packs, *(pack / SCENARIOS for pack in packs if os.path.isdir(pack))]  # noqa: PTH112


@cache
def _shipped() -> frozenset[str]:
    return frozenset(path.stem for module in registry.modules() for path in module.scenarios.glob("*.toml"))


def create_game(setup: Setup, seed: int) -> AnyGame:
    """Makes a game that has not begun."""
    return registry.module(setup.module).game_type()(setup, read_seed(seed))


def read_seed(seed: object) -> int:
    """Converts any kind of whole number, such as numpy's, to an int. None gives a fresh seed."""
    if seed is None:
        return fresh_seed()
    if not isinstance(seed, (int, SupportsIndex)):  # The test for a protocol is slow.
        raise BadInput(f"A seed is a whole number, not {seed!r}.")
    if abs(number := int(seed.__index__())) >= SEED_LIMIT:
        raise BadInput(f"A seed has at most {SEED_DIGITS:,} digits.")
    return number


def listed_paths(paths: str | PathLike[str] | Iterable[str | PathLike[str]]) -> tuple[str, ...]:
    """Returns one path, or several, as a tuple of strings."""
    return (str(paths),) if isinstance(paths, str | PathLike) else tuple(map(str, paths))


def fresh_seed() -> int:
    from random import SystemRandom

    return SystemRandom().randrange(1_000_000)
