"""What a simulation compares: each scenario, under each mix of the varied values."""

import re
from collections.abc import Callable, Mapping, Sequence, Sized
from itertools import product
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from cards.errors import BadInput
from cards.names import slug
from mission.bots.lineup import DEFAULT_BOT, OTHERS, Lineup, by_side, find_bot, lineup_words
from mission.console.escapes import command_line
from mission.core import registry
from mission.core.game import Setup
from mission.core.module import Request
from mission.core.scenarios import create_game, find_scenario, prepare

MOST_VARIANTS = 200
PROBES = 2
PIECE = re.compile(r"\"[^\"]*\"|(?<!\w)'[^']*'|.", re.DOTALL)
RANGE = re.compile(r"(-?[0-9]{1,9}) ?\.\. ?(-?[0-9]{1,9})")
DEPTHS = {"[": 1, "{": 1, "]": -1, "}": -1}
COMBINED = ("mission", "objective", "hostiles")  # Without a scenario, the seed chooses those that are not named.


class CannotBeSetUp(BadInput):
    """A variant is not legal, as when its Resources are too few for the team."""


class Variant(Struct, frozen=True):
    name: str
    scenario: str
    varied: dict[str, str]
    place: tuple[int, ...]  # The index of its scenario, and then of each varied value.
    request: Request
    lineup: Lineup
    setup: Setup  # The set-up for the first seed.
    sides: tuple[str, ...]
    by_seed: bool  # Whether each seed has a set-up of its own.

    def setup_for(self, seed: int) -> Setup:
        return prepare(replace(self.request, seed=seed)) if self.by_seed else self.setup

    def command(self) -> str:
        """Returns the command that plays one of this variant's games, once --seed is added."""
        request = self.request
        words = ["run", *([request.scenario] if request.scenario else [])]
        flags = [("pack", pack) for pack in request.packs]
        flags += [("option", f"{name}={value}") for name, value in request.options.items()]
        flags += [("set", f"{name}={value}") for name, value in request.changes.items()]
        flags += request.choices.items()
        flags += [("bot", word) for word in lineup_words(self.lineup) if word != DEFAULT_BOT]
        for flag, value in flags:
            words += [f"--{flag}"] if value == "true" else [f"--{flag}", value]
        return command_line(*words)

    def is_beside(self, other: "Variant") -> bool:
        """Whether the two differ in one thing only, so that a difference has one cause."""
        return sum(mine != theirs for mine, theirs in zip(self.place, other.place, strict=True)) == 1


def read_vary(words: Sequence[str]) -> dict[str, list[str]]:
    """Reads the values of --vary."""
    vary: dict[str, list[str]] = {}
    for word in words:
        name, _, listed = word.partition("=")
        values = [value.strip() for value in _split(listed)]
        if not name.strip() or not all(values):
            raise BadInput(f"--vary takes NAME=A,B, as in mission.time=7,8,9, not '{word}'.")
        vary.setdefault(name.strip(), []).extend(each for value in values for each in _counted_out(value))
    return vary


def _counted_out(value: str) -> list[str]:
    """6..9 is 6, 7, 8 and 9."""
    if not (ends := RANGE.fullmatch(value)):
        return [value]
    numbers = range(int(ends[1]), int(ends[2]) + 1)
    if not 1 <= len(numbers) <= MOST_VARIANTS:
        raise BadInput(f"A range goes upward, through at most {MOST_VARIANTS} values, as 6..9 does; not '{value}'.")
    return [str(number) for number in numbers]


def _split(listed: str) -> list[str]:
    """Splits the text at each comma that is outside brackets and quotes."""
    values, depth = [""], 0
    for piece in PIECE.findall(listed):
        depth += DEPTHS.get(piece, 0)
        if piece == "," and depth <= 0:
            values.append("")
        else:
            values[-1] += piece
    return values


def list_variants(
    requests: Sequence[Request],
    lineup: Lineup,
    vary: Mapping[str, Sequence[Any]],
    skip: Callable[[str], object] | None = None,
) -> list[Variant]:
    """Lists and checks every variant, so that bad input is refused before any game is played.

    If `skip` is given, an illegal variant is reported to it and left out, as long as its scenario has another.
    """
    count = len(requests)
    for name, values in vary.items():
        if isinstance(values, str) or not isinstance(values, Sized) or not len(values):
            raise BadInput(f"To vary {name}, give a list of its values.")
        count *= len(values)
    if not 1 <= count <= MOST_VARIANTS:
        raise BadInput(f"A simulation takes from 1 to {MOST_VARIANTS} variants, not {count}.")
    variants: list[Variant] = []
    refused: dict[tuple[int, ...], tuple[str, BadInput]] = {}
    for place in product(range(len(requests)), *(range(len(values)) for values in vary.values())):
        values_here = {name: values[index] for (name, values), index in zip(vary.items(), place[1:], strict=True)}
        try:
            variant = _variant(requests[place[0]], {OTHERS: DEFAULT_BOT, **lineup}, values_here, place)
        except CannotBeSetUp as error:
            if skip is None or any(_is_typo(values_here[name], vary[name]) for name in vary):
                raise
            varied = " ".join(f"{name}={value}" for name, value in values_here.items())
            refused[place] = f"{requests[place[0]].scenario or 'The variant'} {varied}", error
            continue
        if any(variant.name == other.name for other in variants):
            variant = replace(variant, name=f"{variant.name} #{len(variants) + 1}")
        variants.append(variant)
    for place, (_, cause) in refused.items():
        if not any(variant.place[0] == place[0] for variant in variants):
            raise cause
    if skip:
        for name, cause in refused.values():
            skip(f"{name} is skipped: {cause}")
    return variants


def _is_typo(value: object, values: Sequence[object]) -> bool:
    """Whether this value is a word, though the others are numbers."""
    return not _is_number(value) and any(map(_is_number, values))


def _is_number(value: object) -> bool:
    return str(value).removeprefix("-").isdecimal()


def _variant(request: Request, lineup: Lineup, values: Mapping[str, Any], place: tuple[int, ...]) -> Variant:
    module = request.module if request.scenario is None else find_scenario(request.scenario, request.packs).module
    varied = {}
    for name, value in values.items():
        value = value.tolist() if hasattr(value, "tolist") else value  # A numpy value.
        varied[name] = text = str(value)
        if name == "bot":
            lineup = {**lineup, OTHERS: value}
            [varied[name]] = lineup_words({OTHERS: value})
        elif "." in name:
            request = replace(request, changes={**request.changes, name: text})
        elif name == "team" or name in registry.module(module).choices:
            request = replace(request, choices={**request.choices, name: text})
        else:
            request = replace(request, options={**request.options, name: value})
    try:
        setup = prepare(request)
    except BadInput as error:
        raise CannotBeSetUp(error) from None
    sides = tuple(create_game(setup, request.seed).sides)
    for bot in by_side(lineup, sides).values():
        find_bot(bot, module)
    is_open = "random" in request.choices or request.scenario is None
    if is_open and any(part in registry.module(module).choices and part not in request.choices for part in COMBINED):
        scenario, by_seed = "+".join(slug(request.choices.get(part, "any")) for part in COMBINED), True
    else:  # A module from elsewhere may have its own uses for the seed.
        later = (replace(request, seed=request.seed + step) for step in range(1, PROBES + 1))
        scenario, by_seed = setup.scenario, "random" in request.choices or any(prepare(each) != setup for each in later)
    name = " ".join([scenario, *(f"{name}={text}" for name, text in varied.items())])
    return Variant(name, scenario, varied, place, request, lineup, setup, sides, by_seed)
