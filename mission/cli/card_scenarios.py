"""The part of `mission cards check` that needs the game: the scenarios inside packs."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from cards.errors import BadInput
from cards.places import SCENARIOS
from mission.core.module import Request
from mission.core.scenarios import prepare


def scenario_faults(places: Sequence[Path]) -> Iterator[tuple[Path, str]]:
    for place in places:
        for file in sorted((place / SCENARIOS).glob("*.toml")):
            try:
                prepare(Request(scenario=str(file), packs=(str(place),)))
            except BadInput as error:
                yield file, str(error).removeprefix(f"{file}: ")
