"""The questions that describe a real card, one number at a time (CRD-10).

`card.unknown` lists what has not been asked: a field, "field.N" for one row or column, and "effects" for the text.
"""

import re
from collections.abc import Callable, Sequence
from typing import Any, TypeVar, cast, get_args

from msgspec.structs import replace

from cards.kinds import (
    RESOURCE_BANDS,
    ActionCard,
    Band,
    Card,
    Column,
    Contested,
    HealthRow,
    HostileCard,
    LocationCard,
    MissionCard,
    ObjectiveCard,
    Reach,
    SoldierCard,
    Targets,
    WeaponCard,
)
from cards.names import plural
from cards.notation import numbers
from cards.terms import FireMode
from mission.cardgame.rules.setup import OWN_CARDS
from mission.core.questions import Answer, Number, Pick, Question, Words

CardT = TypeVar("CardT", bound=Card)
T = TypeVar("T")
Changes = dict[str, Any]
RULE = "CRD-10"
ROWS = tuple(f"hostiles.{row}" for row in range(len(RESOURCE_BANDS) + 1))
SPAN = re.compile(r"\d{1,2}(-\d{1,2})?(,\d{1,2}(-\d{1,2})?)*")
BAND = re.compile(r"(\d{1,2})(?:\+|-\d{1,2})? *[: ] *(\d|kill)(?: *wounds?)?( +all)?( +again)?")

# Fields that are one plain number: its words and its limits.
NUMBERS = {
    "value": ("Value", 0, 99),
    "cover": ("Cover", 0, 99),
    "entrance": ("Entrance cost", 0, 99),
    "movement": ("Movement", -9, 99),
    "unarmed": ("Unarmed to-hit number", 1, 99),
    "penetration": ("Penetration", 0, 99),
    "ammo": ("Ammo counters (with the loaded one; 0 if it needs none)", 0, 99),
    "turns": ("Turns of Keep Clear", 1, 99),
}


def undescribed(kind: type[CardT], card_id: str, name: str) -> CardT:
    """A card of which only the name is known."""
    on_route = {"region": OWN_CARDS, "hostiles": (0,) * len(ROWS)}
    fields: dict[type[Card], Changes] = {
        HostileCard: {"deck": OWN_CARDS, "value": 0, "unknown": ("value", "effects", "reticles", "cover", "range")},
        LocationCard: {**on_route, "unknown": ("effects", "entrance", "reinforce", *ROWS)},
        ObjectiveCard: {**on_route, "unknown": ("kind", "effects", "entrance", "reinforce", *ROWS)},
        ActionCard: {"region": OWN_CARDS, "unknown": ("effects",)},
        MissionCard: {
            **{"region": OWN_CARDS, "resources": 999, "time": 1, "objective_space": 2},
            "unknown": ("time", "effects", "entrance", "reinforce"),
        },
        SoldierCard: {"health": 1, "loadout": 99, "unknown": ("kind", "effects", "movement", "cover", "unarmed")},
        WeaponCard: {"ranges": (Reach(0, 10),), "unknown": ("modes", "penetration", "expended")},
    }
    return kind(id=card_id, name=name, **fields[kind])


class Interview:
    """Asks the person who holds the cards."""

    def __init__(self, ask: Callable[[Question], Answer]) -> None:
        self.ask = ask

    def number(self, subject: str, low: int, high: int, default: int | None = None) -> int:
        return int(
            cast(int, self.ask(Number(kind="cards", subject=subject, rule=RULE, low=low, high=high, default=default)))
        )

    def choice(self, subject: str, answers: Sequence[str], default: str | None = None) -> str:
        return str(self.ask(Pick(kind="cards", subject=subject, rule=RULE, answers=answers, default=default)))

    def words(self, subject: str, read: Callable[[str], T], default: str | None = None) -> T:
        """`read` raises ValueError, with the fault, for a line that will not do."""

        def fault(text: str) -> str | None:
            try:
                read(text.strip())
            except ValueError as error:
                return str(error)
            return None

        return read(
            str(self.ask(Words(kind="cards", subject=subject, rule=RULE, check=fault, default=default))).strip()
        )

    def describe(self, card: CardT, *fields: str) -> CardT:
        """The card with these fields known. Only those that were not are asked for."""
        for field in fields:
            if field in card.unknown:
                card = replace(card, unknown=tuple(other for other in card.unknown if other != field))
                card = self._text(card) if field == "effects" else replace(card, **self._changes(card, field))
        return card

    def _text(self, card: CardT) -> CardT:
        from cards.importer.printed import with_printed_text

        example = EXAMPLES[type(card)]
        text = self.words(f"Keywords and text of {card.name}, as in '{example}'", str, default="none")
        return card if text.lower() in ("", "none") else with_printed_text(card, text)

    def _changes(self, card: Card, field: str) -> Changes:
        name, _, index = field.partition(".")
        if name in NUMBERS:
            words, low, high = NUMBERS[name]
            return {name: self.number(f"{words} of {card.name}", low, high)}
        if name == "reinforce":
            return {name: self.words(f"Reinforcement range of {card.name}, as in '0-2'", _span_or_none, "none")}
        if isinstance(card, HostileCard):
            return self._hostile(card, name, int(index or 0))
        if isinstance(card, WeaponCard):
            return self._weapon(card, name, int(index or 0))
        if isinstance(card, SoldierCard):
            return self._soldier(card, name, int(index or 0))
        if isinstance(card, Contested) and name == "hostiles":
            return self._hostile_value(card, int(index or 0))
        if isinstance(card, ObjectiveCard):
            return self._objective(card, name)
        if isinstance(card, MissionCard) and name == "time":
            return {"time": self.number("Time", 1, 99), "objective_space": self.number("The Objective's space", 2, 30)}
        return {}

    def _hostile_value(self, card: Contested, row: int) -> Changes:
        tops = card.bands
        band = f"{tops[row - 1] + 1 if row else 0}{f'-{tops[row]}' if row < len(tops) else ' and more'}"
        value = self.number(f"Hostile value of {card.name} for Resources {band}", -99, 99)
        return {"hostiles": (*card.hostiles[:row], value, *card.hostiles[row + 1 :])}

    def _hostile(self, card: HostileCard, name: str, active: int) -> Changes:
        if name == "range":
            return {name: self.words(f"Range of {card.name}, as in '0-1'", _span)}
        if name == "reticles":
            counts = range(self.number(f"Reticles of {card.name}", 1, 20), 0, -1)
            unknown = (*card.unknown, *(f"attack.{count}" for count in counts))
            return {name: counts[0], "attack": tuple(Column(count, ()) for count in counts), "unknown": unknown}
        subject = f"Attack of {card.name} with {plural(active, 'reticle')}: each lowest roll and its Wounds"
        bands = self.words(
            f"{subject}, as in '5:1, 9:2 all, 10:kill', or 'none'", _bands, _nearest_column(card, active)
        )
        if not bands:
            return {"attack": (), "unknown": tuple(other for other in card.unknown if not other.startswith("attack."))}
        return {"attack": tuple(Column(active, bands) if old.reticles == active else old for old in card.attack)}

    def _weapon(self, card: WeaponCard, name: str, distance: int) -> Changes:
        if name == "modes":
            modes = self.words(f"Modes and dice of {card.name}, as in 'semi 1, burst 2'", _modes, "semi 1")
            reach = sorted(numbers(self.words(f"Ranges of {card.name}, as in '0-1'", _span)))
            return {
                "modes": modes,
                "ranges": tuple(Reach(each, 10) for each in reach),
                "traits": ("Ranged",) if reach != [0] or "explosion" in modes else (),
                "unknown": (*card.unknown, *(f"ranges.{each}" for each in reach)),
            }
        if name == "expended":
            use = self.choice(f"How {card.name} is fed", ("reloads", "single shot", "expended", "no ammo"), "reloads")
            unknown = (*card.unknown, "ammo") if use in ("reloads", "single shot") else card.unknown
            return {"expended": use == "expended", "single_shot": use == "single shot", "unknown": unknown}
        hit = self.number(f"To-hit number of {card.name} at range {distance}", 1, 99)
        reloads = ("ammo" in card.unknown or card.takes_ammo) and not card.single_shot
        reload = self.number(f"Reload number of {card.name} at range {distance}", 0, 10) if reloads else 0
        return {"ranges": tuple(Reach(distance, hit, reload) if old.range == distance else old for old in card.ranges)}

    def _soldier(self, card: SoldierCard, name: str, health: int) -> Changes:
        if name == "kind":
            kind = self.choice(f"Kind of Soldier that {card.name} is", ("player", "non-player", "squad"), "player")
            health = self.number(f"Health of {card.name}", 1, 99)
            rows = range(health, 0, -1) if kind != "player" else ()
            return {
                "kind": kind,
                "health": health,
                "by_health": tuple(HealthRow(row, 0, (10,) if kind == "squad" else ()) for row in rows),
                "unknown": (*card.unknown, *(f"by_health.{row}" for row in rows)),
            }
        actions = self.number(f"Actions of {card.name} at Health {health}", 0, 9)
        subject = f"To-hit numbers of {card.name} at Health {health}, from range 0, as in '7 8'"
        row = HealthRow(health, actions, self.words(subject, _to_hit) if card.kind == "squad" else ())
        return {"by_health": tuple(row if old.health == health else old for old in card.by_health)}

    def _objective(self, card: ObjectiveCard, name: str) -> Changes:
        if name == "kind":
            kind = self.choice("Kind of Objective", ("eliminate", "destroy", "keep-clear", "escape"), "eliminate")
            more = {"destroy": ("targets",), "keep-clear": ("turns",)}.get(kind, ())
            return {"kind": kind, "unknown": (*card.unknown, *more)}
        targets = Targets(
            count=self.number("Number of targets", 1, 20, default=1),
            hits=self.number("Hits that each target takes", 1, 99),
            cover=self.number("Cover of a target", 0, 99),
            size=self.number("Size of a target", -9, 99, default=0),
            attacks=self.words("Modes that can damage a target, as in 'explosion'", _permitted, "any"),
        )
        return {"targets": targets}


EXAMPLES: dict[type[Card], str] = {
    HostileCard: "Rear-most. Fearless",
    LocationCard: "1 Action to play. Obstructed",
    ObjectiveCard: "On Site",
    MissionCard: "Add 1 to the Hostile value of the Locations",
    SoldierCard: "1 CX. 2 XP",
    ActionCard: "Draw 2 cards",
}


def _span(text: str) -> str:
    span = re.sub(r" *[,&] *| +", ",", re.sub(r" *- *", "-", text))
    if not SPAN.fullmatch(span):
        raise ValueError("give a number, or a span such as 0-2")
    return span.replace(",", ", ")


def _span_or_none(text: str) -> str | None:
    return None if text.lower() in ("none", "no", "-") else _span(text)


def _bands(text: str) -> tuple[Band, ...]:
    if text.lower() == "none":
        return ()
    bands: list[Band] = []
    for part in re.split(r" *[,;] *| +(?=\d+\+?:)", text.lower()):
        found = BAND.fullmatch(part)
        if not found or not int(found[1]) > (bands[-1].roll if bands else 0):
            raise ValueError(f"'{part}' is not ROLL:WOUNDS with a higher roll than the one before")
        kill = found[2] == "kill"
        bands.append(Band(int(found[1]), 0 if kill else int(found[2]), kill, bool(found[3]), bool(found[4])))
    return tuple(bands)


def _nearest_column(card: HostileCard, active: int) -> str | None:
    """As it was typed. One printed column often serves several counts of reticles."""
    told = sorted((column for column in card.attack if column.bands), key=lambda column: abs(column.reticles - active))
    if not told:
        return None
    return ", ".join(
        f"{band.roll}:{'kill' if band.kill else band.wounds}{' all' * band.all}{' again' * band.again}"
        for band in told[0].bands
    )


def _permitted(text: str) -> tuple[str, ...]:
    modes = tuple(re.findall(r"[^\s,]+", text.lower()))
    if modes != ("any",) and not (modes and set(modes) <= set(get_args(FireMode))):
        raise ValueError(f"name any of {', '.join(get_args(FireMode))}")
    return () if modes == ("any",) else modes


def _modes(text: str) -> dict[str, int]:
    modes = {mode: int(dice) for mode, dice in re.findall(r"([a-z]+) *(\d{1,2})\b", text.lower())}
    leftover = re.sub(r"[a-z]+ *\d{1,2}\b|[\s,]", "", text.lower())
    if leftover or not modes or not all(mode in get_args(FireMode) and 1 <= dice <= 20 for mode, dice in modes.items()):
        raise ValueError(f"give each mode ({', '.join(get_args(FireMode))}) with its 1 to 20 dice")
    return modes


def _to_hit(text: str) -> tuple[int, ...]:
    if not re.fullmatch(r"[1-9]\d?([ ,]+[1-9]\d?){0,9}", text):
        raise ValueError("give one number for each range")
    return tuple(map(int, re.findall(r"\d+", text)))
