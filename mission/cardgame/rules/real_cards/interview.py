"""The questions that describe a real card, one number at a time (CRD-10).

`card.unknown` lists what has not been asked: a field, "field.N" for one row or column, and "effects" for the text.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar, cast

from msgspec.structs import replace

from cards import kinds
from cards.names import plural
from cards.notation import numbers
from mission.cardgame.rules.real_cards import readers
from mission.cardgame.rules.real_cards.questions import About, CardNumber, CardPick, CardWords
from mission.cardgame.rules.state.setup import OWN_CARDS
from mission.core.questions import Answer, Question

CardT = TypeVar("CardT", bound=kinds.Card)
T = TypeVar("T")
Changes = dict[str, Any]
RULE = "CRD-10"
ROWS = tuple(f"hostiles.{row}" for row in range(len(kinds.RESOURCE_BANDS) + 1))

FEEDS = ("reloads", "single shot", "expended", "no ammo")
KINDS = ("player", "non-player", "squad")
GOALS = ("eliminate", "destroy", "keep-clear", "escape")

# These fields are single numbers. Each has the words of its question and its limits.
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
    fields: dict[type[kinds.Card], Changes] = {
        kinds.HostileCard: {
            "deck": OWN_CARDS,
            "value": 0,
            "unknown": ("value", "effects", "reticles", "cover", "range"),
        },
        kinds.LocationCard: {**on_route, "unknown": ("effects", "entrance", "reinforce", *ROWS)},
        kinds.ObjectiveCard: {**on_route, "unknown": ("kind", "effects", "entrance", "reinforce", "bands", *ROWS)},
        kinds.ActionCard: {"region": OWN_CARDS, "unknown": ("effects",)},
        kinds.MissionCard: {
            **{"region": OWN_CARDS, "resources": 999, "time": 1, "objective_space": 2},
            "unknown": ("time", "effects", "entrance", "reinforce"),
        },
        kinds.SoldierCard: {"health": 1, "loadout": 99, "unknown": ("kind", "effects", "movement", "cover", "unarmed")},
        kinds.WeaponCard: {"ranges": (kinds.Reach(0, 10),), "unknown": ("modes", "penetration", "expended")},
    }
    return kind(id=card_id, name=name, **fields[kind])


class WholeForm(Exception):
    """The player answered with the card's whole form, so the field's other questions are skipped."""

    def __init__(self, lines: tuple[str, ...]) -> None:
        self.lines = lines


class Interview:
    """Asks the person who holds the cards."""

    def __init__(self, ask: Callable[[Question], Answer], about: About | None = None) -> None:
        self._ask, self.about = ask, about

    def ask(self, question: Question) -> Answer:
        answer = self._ask(question)
        if isinstance(answer, tuple):
            raise WholeForm(answer)
        return answer

    def number(self, subject: str, low: int, high: int, default: int | None = None) -> int:
        question = CardNumber(
            kind="cards", subject=subject, rule=RULE, low=low, high=high, default=default, about=self.about
        )
        return int(cast(int, self.ask(question)))

    def choice(self, subject: str, answers: Sequence[str], default: str | None = None) -> str:
        question = CardPick(
            kind="cards", subject=subject, rule=RULE, answers=answers, default=default, about=self.about
        )
        return str(self.ask(question))

    def words(self, subject: str, read: Callable[[str], T], default: str | None = None) -> T:
        """Asks for a line of text. `read` raises ValueError, with the reason, if the line is not valid."""

        def fault(text: str) -> str | None:
            try:
                read(text.strip())
            except ValueError as error:
                return str(error)
            return None

        question = CardWords(kind="cards", subject=subject, rule=RULE, check=fault, default=default, about=self.about)
        return read(str(self.ask(question)).strip())

    def describe(self, card: CardT, *fields: str) -> CardT:
        """Asks for any of these fields that are unknown, and returns the completed card."""
        for field in fields:
            if field in card.unknown:
                card = Interview(self._ask, About(card, fields))._field(card, field, fields)
        return card

    def _field(self, card: CardT, field: str, needed: Sequence[str]) -> CardT:
        asked = replace(card, unknown=tuple(other for other in card.unknown if other != field))
        try:
            return self._text(asked) if field == "effects" else replace(asked, **self._changes(asked, field))
        except WholeForm as form:
            from mission.cardgame.rules.real_cards.form import filled, read_form

            return filled(card, read_form(form.lines), needed).card

    def _text(self, card: CardT) -> CardT:
        from cards.importer.making.card_from_text import with_printed_text

        example = EXAMPLES[type(card)]
        text = self.words(f"Keywords and text of {card.name}, as in '{example}'", str, default="none")
        return card if text.lower() in ("", "none") else with_printed_text(card, text)

    def _changes(self, card: kinds.Card, field: str) -> Changes:
        name, _, index = field.partition(".")
        if name in NUMBERS:
            words, low, high = NUMBERS[name]
            return {name: self.number(f"{words} of {card.name}", low, high)}
        if name == "reinforce":
            return {
                name: self.words(f"Reinforcement range of {card.name}, as in '0-2'", readers.read_span_or_none, "none")
            }
        if isinstance(card, kinds.HostileCard):
            return self._hostile(card, name, int(index or 0))
        if isinstance(card, kinds.WeaponCard):
            return self._weapon(card, name, int(index or 0))
        if isinstance(card, kinds.SoldierCard):
            return self._soldier(card, name, int(index or 0))
        if isinstance(card, kinds.Contested) and name == "hostiles":
            return self._hostile_value(card, int(index or 0))
        if isinstance(card, kinds.Contested) and name == "bands":
            return self._resource_rows(card)
        if isinstance(card, kinds.ObjectiveCard):
            return self._objective(card, name)
        if isinstance(card, kinds.MissionCard) and name == "time":
            return {"time": self.number("Time", 1, 99), "objective_space": self.number("The Objective's space", 2, 30)}
        return {}

    def _resource_rows(self, card: kinds.Contested) -> Changes:
        """Values that were given for other rows are asked for again."""
        subject = f"Highest Resources in each row of {card.name} but the last"
        tops = self.words(subject, readers.read_tops, default=", ".join(map(str, card.bands)))
        if tops == card.bands:
            return {}
        rows = range(len(tops) + 1)
        return {"bands": tops, "hostiles": (0,) * len(rows), "unknown": _with_rows(card, "hostiles", rows)}

    def _hostile_value(self, card: kinds.Contested, row: int) -> Changes:
        value = self.number(f"Hostile value of {card.name} for Resources {resource_band(card, row)}", -99, 99)
        return {"hostiles": (*card.hostiles[:row], value, *card.hostiles[row + 1 :])}

    def _hostile(self, card: kinds.HostileCard, name: str, active: int) -> Changes:
        if name == "range":
            return {name: self.words(f"Range of {card.name}, as in '0-1'", readers.read_span)}
        if name == "reticles":
            counts = range(self.number(f"Reticles of {card.name}", 1, 20), 0, -1)
            unknown = _with_rows(card, "attack", counts)
            return {name: counts[0], "attack": tuple(kinds.Column(count, ()) for count in counts), "unknown": unknown}
        subject = f"Attack of {card.name} with {plural(active, 'reticle')}: each lowest roll and its Wounds"
        bands = self.words(
            f"{subject}, as in '5:1, 9:2 all, 10:kill', or 'none'", readers.read_bands, _nearest_column(card, active)
        )
        if not bands:
            return {"attack": (), "unknown": tuple(other for other in card.unknown if not other.startswith("attack."))}
        return {"attack": tuple(kinds.Column(active, bands) if old.reticles == active else old for old in card.attack)}

    def _weapon(self, card: kinds.WeaponCard, name: str, distance: int) -> Changes:
        if name == "modes":
            modes = self.words(f"Modes and dice of {card.name}, as in 'semi 1, burst 2'", readers.read_modes, "semi 1")
            reach = sorted(numbers(self.words(f"Ranges of {card.name}, as in '0-1'", readers.read_span)))
            return {
                "modes": modes,
                "ranges": tuple(kinds.Reach(each, 10) for each in reach),
                "traits": ("Ranged",) if reach != [0] or "explosion" in modes else (),
                "unknown": _with_rows(card, "ranges", reach),
            }
        if name == "expended":
            use = self.choice(f"How {card.name} is fed", FEEDS, "reloads")
            unknown = tuple(other for other in card.unknown if other != "ammo")
            unknown += ("ammo",) if use in ("reloads", "single shot") else ()
            return {"expended": use == "expended", "single_shot": use == "single shot", "ammo": 0, "unknown": unknown}
        hit = self.number(f"To-hit number of {card.name} at range {distance}", 1, 99)
        reloads = ("ammo" in card.unknown or card.takes_ammo) and not card.single_shot
        reload = self.number(f"Reload number of {card.name} at range {distance}", 0, 10) if reloads else 0
        return {
            "ranges": tuple(kinds.Reach(distance, hit, reload) if old.range == distance else old for old in card.ranges)
        }

    def _soldier(self, card: kinds.SoldierCard, name: str, health: int) -> Changes:
        if name == "kind":
            kind = self.choice(f"Kind of Soldier that {card.name} is", KINDS, "player")
            health = self.number(f"Health of {card.name}", 1, 99)
            rows = range(health, 0, -1) if kind != "player" else ()
            return {
                "kind": kind,
                "health": health,
                "by_health": tuple(kinds.HealthRow(row, 0, (10,) if kind == "squad" else ()) for row in rows),
                "unknown": _with_rows(card, "by_health", rows),
            }
        actions = self.number(f"Actions of {card.name} at Health {health}", 0, 9)
        subject = f"To-hit numbers of {card.name} at Health {health}, from range 0, as in '7 8'"
        row = kinds.HealthRow(health, actions, self.words(subject, readers.read_to_hit) if card.kind == "squad" else ())
        return {"by_health": tuple(row if old.health == health else old for old in card.by_health)}

    def _objective(self, card: kinds.ObjectiveCard, name: str) -> Changes:
        if name == "kind":
            kind = self.choice("Kind of Objective", GOALS, "eliminate")
            more = {"destroy": ("targets",), "keep-clear": ("turns",)}.get(kind, ())
            return {"kind": kind, "unknown": (*card.unknown, *more)}
        targets = kinds.Targets(
            count=self.number("Number of targets", 1, 20, default=1),
            hits=self.number("Hits that each target takes", 1, 99),
            cover=self.number("Cover of a target", 0, 99),
            size=self.number("Size of a target", -9, 99, default=0),
            attacks=self.words("Modes that can damage a target, as in 'explosion'", readers.read_permitted, "any"),
        )
        return {"targets": targets}


EXAMPLES: dict[type[kinds.Card], str] = {
    kinds.HostileCard: "Rear-most. Fearless",
    kinds.LocationCard: "1 Action to play. Obstructed",
    kinds.ObjectiveCard: "On Site",
    kinds.MissionCard: "Add 1 to the Hostile value of the Locations",
    kinds.SoldierCard: "1 CX. 2 XP",
    kinds.ActionCard: "Draw 2 cards",
    kinds.WeaponCard: "Spray",
}


def _with_rows(card: kinds.Card, table: str, rows: Iterable[int]) -> tuple[str, ...]:
    """The card's unknown fields, once one of its tables has been made again."""
    others = (field for field in card.unknown if not field.startswith(f"{table}."))
    return (*others, *(f"{table}.{row}" for row in rows))


def resource_band(card: kinds.Contested, row: int) -> str:
    tops = card.bands
    return f"{tops[row - 1] + 1 if row else 0}{f'-{tops[row]}' if row < len(tops) else ' and more'}"


def feed_of(card: kinds.WeaponCard) -> str:
    if card.expended or card.single_shot:
        return "expended" if card.expended else "single shot"
    return "reloads" if card.ammo or "ammo" in card.unknown else "no ammo"


def _nearest_column(card: kinds.HostileCard, active: int) -> str | None:
    """The nearest known column, as text. One printed column often serves several counts of reticles."""
    known = sorted((column for column in card.attack if column.bands), key=lambda column: abs(column.reticles - active))
    return readers.write_bands(known[0].bands) if known else None
