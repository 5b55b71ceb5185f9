"""A force as the players type it at a real table: "Sniper 45, Medic 30+10, Truck 90 vehicle"."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import count
from typing import TYPE_CHECKING, Any, get_args

from msgspec.structs import replace

from cards.errors import BadInput, did_you_mean
from cards.names import slug
from mission.core.errors import Refusal
from mission.core.questions import Words
from mission.tabletop.rules.units.forces import FROM_RESERVE, Profile, UnitType, muster

if TYPE_CHECKING:
    from mission.tabletop.rules.game import TableGame

ENTRY = re.compile(r"(?P<name>.*\S)\s+(?P<cost>\d{1,5})(?:\s*\+\s*(?P<items>\d{1,5}))?(?P<marks>(?:\s+[a-zA-Z-]+)*)")
COPIES = re.compile(r"^([1-9]\d?) ?x\s+|(?<=\d)\s+x ?([1-9]\d?)(?=[\sa-z-]*$)", re.IGNORECASE)
TYPES = get_args(UnitType)
MOST_UNITS = 60
LONGEST_NAME = 40


class ForceList(Words, frozen=True, kw_only=True):
    """Asks for a side's units, so that a screen can offer a form."""

    side: str


def read_roster(line: str) -> list[Profile]:
    units = []
    for entry in filter(None, map(str.strip, re.split("[,;]", line))):
        copies = COPIES.search(entry)
        units += [_read_unit(COPIES.sub("", entry, count=1))] * (int(copies[1] or copies[2]) if copies else 1)
    if not 1 <= len(units) <= MOST_UNITS:
        raise BadInput(f"name from 1 to {MOST_UNITS} units, with commas between them")
    return _numbered(units)


def _numbered(units: Sequence[Profile]) -> list[Profile]:
    """Units of one name become Grunt 1, Grunt 2 and so on."""
    counts = Counter(slug(unit.name) for unit in units)
    taken, numbered = set(counts), []
    for unit in units:
        name = unit.name
        if counts[slug(name)] > 1:
            name = next(free for number in count(1) if slug(free := f"{unit.name} {number}") not in taken)
            taken.add(slug(name))
        numbered.append(replace(unit, name=name))
    return numbered


def _read_unit(entry: str) -> Profile:
    found = ENTRY.fullmatch(re.sub(r"\s*\+\s*", "+", entry)) if len(entry) <= 3 * LONGEST_NAME else None
    if not found or not slug(found["name"]) or len(found["name"]) > LONGEST_NAME:
        raise BadInput(f"'{entry[:60]}' needs a short name and then a cost, as in 'Sniper 45'")
    marks: dict[str, Any] = {}
    for mark in re.findall("deep strike|[a-z]+", found["marks"].lower().replace("-", " ")):
        if mark not in (known := (*TYPES, *FROM_RESERVE)):
            raise BadInput(f"'{mark}' is not one of {', '.join(known)}.{did_you_mean(mark, known)}".removesuffix("."))
        marks["type" if mark in TYPES else "arrives"] = mark
    return Profile(name=found["name"], cost=int(found["cost"]), items=int(found["items"] or 0), **marks)


def write_roster(units: Sequence[Profile]) -> str:
    def entry(unit: Profile) -> str:
        cost = f"{unit.cost}+{unit.items}" if unit.items else str(unit.cost)
        marks = [mark for mark in (unit.type, unit.arrives) if mark in ("vehicle", "walker", *FROM_RESERVE)]
        return " ".join((re.sub("[,;]", "", unit.name), cost, *marks))

    return ", ".join(map(entry, units))


def ask_roster(
    game: TableGame, side: str, rule: str, usual: Sequence[Profile], fault: Callable[[list[Profile]], Refusal | None]
) -> None:
    """Asks for a side's units. Enter takes the scenario's own force."""

    def check(line: str) -> str | None:
        try:
            refusal = fault(read_roster(line))
        except BadInput as error:
            return str(error)
        if refusal is None:
            return None
        return refusal.reason.removesuffix(".") if refusal.rule == rule else str(refusal)

    default = write_roster(usual)
    subject = f"{side.capitalize()}'s units and their costs"
    line = game.ask(
        ForceList(
            kind="table",
            subject=subject,
            rule=rule,
            side=side,
            check=check,
            default=None if check(default) else default,
        )
    )
    game.state.units += [muster(side, profile, None) for profile in read_roster(str(line))]
