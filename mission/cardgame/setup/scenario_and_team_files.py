"""Scenario files and team files, which list their Soldiers in the same way."""

import json
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any, NamedTuple, TypeVar

import msgspec
from msgspec import Meta, Struct

from cards.errors import BadInput
from cards.files import check_format, read_toml
from cards.kinds import KINDS, Card, Gear, SituationCard, SkillCard, SoldierCard, WeaponCard
from cards.pack import Pack
from mission.cardgame.rules.state.setup import Recruit
from mission.cardgame.setup.catalog import WantedCard

FORMAT = 1
MOST_SOLDIERS = 20


class TeamFile(Struct, forbid_unknown_fields=True, kw_only=True):
    format: int = FORMAT
    situation: str | None = None
    soldier: Annotated[tuple[Recruit, ...], Meta(min_length=1)]


class Scenario(Struct, forbid_unknown_fields=True, kw_only=True):
    format: int = FORMAT
    module: str = "cardgame"
    title: str = ""
    difficulty: str = "unrated"
    story: str = ""
    packs: tuple[str, ...] = ("starter",)
    mission: str
    objective: str
    hostiles: str  # The name of a deck.
    actions: str = ""  # The region of the Action deck, if it is not the Mission's.
    options: dict[str, bool | int | str] = {}
    situation: str | None = None
    soldier: tuple[Recruit, ...] = ()  # With none, the team is automatic.


class SavedTeam(NamedTuple):
    soldiers: tuple[Recruit, ...] = ()
    situation: SituationCard | None = None


FileT = TypeVar("FileT", TeamFile, Scenario)


def read_file(path: Path, kind: type[FileT]) -> FileT:
    data = read_toml(path)
    check_format(path, data, FORMAT)
    if any(isinstance(data.get(heading), dict) and _holds_cards(data[heading]) for heading in KINDS):
        what = "a team" if kind is TeamFile else "a scenario"
        raise BadInput(f"{path}: this is a pack of cards, not {what}; give it with --pack.")
    try:
        read = msgspec.convert(data, kind)
    except msgspec.ValidationError as error:
        from cards.checks.field_types import field_flaws, size_flaws

        flaws = list(size_flaws(data)) or field_flaws(data, kind)
        raise BadInput("\n".join(f"{path}: {at}: {problem}" for at, problem in flaws) or f"{path}: {error}.") from None
    if len(read.soldier) > MOST_SOLDIERS:
        raise BadInput(f"{path}: soldier: there are {len(read.soldier)}; the limit is {MOST_SOLDIERS}.")
    return read


def _holds_cards(table: dict[str, Any]) -> bool:
    return bool(table) and all(isinstance(value, dict) for value in table.values())


def find_team(pack: Pack, path: Path, written: TeamFile | Scenario) -> SavedTeam:
    """The team with each card by id, though the file may give its name. Every unknown card is reported."""
    faults = []

    def find(kind: type[Card], text: str, place: str) -> str:
        try:
            return pack.find(kind, text).id
        except BadInput as error:
            faults.append(f"{path}: {place}: {error}")
            return text

    team = tuple(_found(recruit, f"soldier[{number}]", find) for number, recruit in enumerate(written.soldier, 1))
    situation = None if written.situation is None else find(SituationCard, written.situation, "situation")
    if faults:
        raise BadInput("\n".join(dict.fromkeys(faults)))
    return SavedTeam(team, None if situation is None else pack.get(SituationCard, situation))


def cards_wanted(team: Sequence[Recruit], situation: str | None = None) -> Iterator[WantedCard]:
    """The cards that a team names, so that their packs can be loaded."""
    for recruit in team:
        yield WantedCard(SoldierCard, recruit.card)
        yield from (WantedCard(Gear, text) for text in recruit.gear)
        yield from (WantedCard(SkillCard, text) for text in recruit.skills)
    yield WantedCard(SituationCard, situation or "")


def _found(recruit: Recruit, place: str, find: Callable[[type[Card], str, str], str]) -> Recruit:
    return Recruit(
        find(SoldierCard, recruit.card, f"{place}.card"),
        tuple(find(Gear, text, f"{place}.gear") for text in recruit.gear),
        tuple(find(SkillCard, text, f"{place}.skills") for text in recruit.skills),
        {find(WeaponCard, text, f"{place}.ammo"): count for text, count in recruit.ammo.items()},
    )


def team_text(team: Sequence[Recruit], situation: SituationCard | None = None) -> str:
    head = [f"format = {FORMAT}", *([f'situation = "{situation.id}"'] if situation else [])]
    return "\n".join([*head, *(line for recruit in team for line in _lines(recruit)), ""])


def _lines(recruit: Recruit) -> Iterator[str]:
    def toml(value: Any) -> str:
        return json.dumps(value, ensure_ascii=False)

    yield from ("", "[[soldier]]", f"card = {toml(recruit.card)}")
    yield from (f"{key} = {toml(ids)}" for key, ids in (("gear", recruit.gear), ("skills", recruit.skills)) if ids)
    if recruit.ammo:
        yield f"ammo = {{ {', '.join(f'{toml(weapon)} = {count}' for weapon, count in recruit.ammo.items())} }}"
