"""Collects what a scenario's Givens say, and builds the cards and the set-up from it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from cards.errors import BadInput, unknown
from cards.keywords import by_name, taught
from cards.kinds import (
    AnyCard,
    Bought,
    LocationCard,
    MissionCard,
    ObjectiveCard,
    SkillCard,
    SoldierCard,
    Targets,
    cards_named,
)
from cards.loading.locate import find_pack
from mission.cardgame.gherkin.card_rows import DECK_KINDS, CardRow, described, make_card, read_row
from mission.cardgame.gherkin.step_patterns import SPELLINGS, bare, key, listed, named
from mission.cardgame.rules.state.setup import CardSetup, Options, Recruit
from mission.cardgame.setup.catalog import STARTER, read_catalog
from mission.core.gherkin import DataTable
from mission.core.home import pack_folder
from mission.core.options import read_options

HOLDINGS = {
    "carries": ("weapon", "equipment"),
    "knows": ("skill",),
    "holds": ("action", "location"),
    "retains": ("action",),
}
MOST_CARDS = 2_000
MOST_PIECES = 200  # Soldiers and Hostiles in play.
THE_OBJECTIVE = 0  # It stands for the Objective's space, which a later Given may still change. -1 is the one before.
SPARE_CARD = "Spare card"  # The name of each card in "Ada holds 3 cards".


@dataclass
class GivenFacts:
    places: list[CardRow] = field(default_factory=list)  # The rows for the Mission and the Objective.
    numbered: list[tuple[int, Mapping[str, str]]] = field(default_factory=list)  # The rows for "space N has".
    targets: dict[str, Any] | None = None
    hits: dict[int, int | None] = field(default_factory=dict)  # By the target's number. None destroys it.
    empty: set[int] = field(default_factory=set)
    objective_phase: str = "inactive"
    soldiers: list[CardRow] = field(default_factory=list)
    holdings: list[tuple[str, str, Sequence[CardRow] | str]] = field(default_factory=list)  # Soldier, verb, cards.
    hostiles: list[CardRow] = field(default_factory=list)
    piles: dict[tuple[str, str], list[CardRow]] = field(default_factory=dict)  # By deck, and "cards" or "discards".
    cards: dict[str, AnyCard] = field(default_factory=dict)  # From text blocks.
    physical: tuple[str, ...] = ()
    situation: str | None = None
    timer: int | None = None
    turn_under_way: int | None = None
    only_listed_gear: bool = False
    details: DataTable = field(default_factory=list)


class GivenPiece(NamedTuple):
    card: Any
    state: Mapping[str, Any]


def unknown_soldier(name: str, known: Sequence[str]) -> BadInput:
    if list(known) == ["Soldier"]:  # This is the default team of a scenario that names none.
        table = "".join(f"\n      | {cell:{max(len(name), 4)}} |" for cell in ("name", name))
        return BadInput(f"Unknown Soldier '{name}'. Name the team first:\n    Given these Soldiers:{table}")
    return unknown("Soldier", name, known)


class ScenarioCards:
    """Builds the cards that the Givens describe, each with a unique id, and the game's set-up."""

    def __init__(self, facts: GivenFacts, options: Mapping[str, str], packs: Sequence[str]) -> None:
        self.facts, self._pack_paths = facts, packs
        if sum(row.copies for row in (*facts.soldiers, *facts.hostiles)) > MOST_PIECES:
            raise BadInput(f"This scenario has more than the limit of {MOST_PIECES} Soldiers and Hostiles in play.")
        meanings = by_name(facts.cards)
        self.cards = {card_id: taught(card, meanings) for card_id, card in facts.cards.items()}
        self._count = 0
        self.piles: dict[tuple[str, str], list[GivenPiece]] = defaultdict(list)
        for pile, rows in facts.piles.items():
            self.piles[pile] = self._pieces(rows)
        self.hostiles = self._pieces(facts.hostiles, apart=True)
        self.holdings: list[dict[str, list[GivenPiece]]] = []
        self.soldiers = self._soldiers()
        self.route = self._route()
        self.setup = self._setup(read_options(Options, options))

    @cached_property
    def _packed(self) -> Mapping[str, AnyCard]:
        """The cards of every pack. A given pack overrides the shipped ones, which override the user's."""
        given = [find_pack(Path(name), pack_folder()) for name in self._pack_paths]
        packs, cards = read_catalog(given).packs, dict[str, AnyCard]()
        for each in sorted(packs, key=lambda each: (each.place in given, each.is_shipped, each.name == STARTER)):
            used = each.pack.family(each.name) if each.place in given else {each.name}
            for card_id in each.pack.cards:
                if each.pack.origin(card_id) in used:
                    cards.pop(card_id, None)  # So that it counts as the later card.
                    cards[card_id] = each.pack.cards[card_id]
        return cards

    def find(self, name: str, kinds: Iterable[str]) -> AnyCard:
        """Finds a card by id or name, among the scenario's own cards and then in the packs, latest first."""
        known: list[AnyCard] = []
        for packed in (False, True):
            cards = reversed(list(self._packed.values())) if packed else self.cards.values()
            fitting = [card for card in cards if str(card.__struct_config__.tag) in kinds]
            if card := named(name, sorted(fitting, key=lambda card: card.id != name), *SPELLINGS):
                return card
            known += fitting
        raise unknown(f"{' or '.join(kinds)} card", bare(name), dict.fromkeys(card.name for card in known))

    def _pieces(self, rows: Iterable[CardRow], apart: bool = False) -> list[GivenPiece]:
        rows = list(rows)
        self._count += sum(row.copies for row in rows)
        if self._count > MOST_CARDS:
            raise BadInput(f"This scenario has more than the limit of {MOST_CARDS:,} cards.")
        return [self._piece(row, apart) for row in rows for _ in range(row.copies)]

    def _piece(self, row: CardRow, apart: bool = False) -> GivenPiece:
        base = self.find(row.card, row.kinds) if row.card else None
        name = row.fields.get("name", "")
        if base and name.removeprefix(f"{base.name} ").isdecimal():  # "Lookouts 2" is a second copy.
            row = CardRow(row.kinds, row.card, row.fields | {"name": base.name}, row.state | {"name": name})
        return GivenPiece(self._register(make_card(row, base), apart and not base), row.state)

    def _register(self, card: AnyCard, apart: bool = False) -> AnyCard:
        stem, number = card.id, 1
        while card.id in self.cards and (apart or self.cards[card.id] != card):
            number += 1
            card = replace(card, id=f"{stem}-{number}")
        self.cards[card.id] = card
        return card

    def _soldiers(self) -> list[GivenPiece]:
        soldiers = self._pieces(self.facts.soldiers or [described("soldier")])
        names = [soldier.state.get("name", soldier.card.name) for soldier in soldiers]
        self.holdings = [{how: [] for how in HOLDINGS} for _ in soldiers]
        # Cards that are described come first, since a list may name them.
        for who, how, what in sorted(self.facts.holdings, key=lambda holding: isinstance(holding[2], str)):
            if (index := named(who, range(len(names)), names.__getitem__)) is None:
                raise unknown_soldier(bare(who), [soldier.card.name for soldier in soldiers])
            rows = self._named_rows(what, HOLDINGS[how]) if isinstance(what, str) else what
            self.holdings[index][how] += self._pieces(rows)
        for piece in (*soldiers, *(piece for held in self.holdings for piece in held["carries"] + held["knows"])):
            self._register_printed_gear(piece.card)
        return soldiers

    def _register_printed_gear(self, card: SoldierCard | Bought) -> None:
        """Registers the gear that is printed on the card, and any gear that is printed on that gear."""
        waiting = list(dict.fromkeys(card.gear))
        for card_id in waiting:
            gear = self.cards[card_id] = replace(self.find(card_id, ("weapon", "equipment", "skill")), id=card_id)
            assert isinstance(gear, Bought)
            waiting += [each for each in dict.fromkeys(gear.gear) if each not in waiting]

    def _named_rows(self, text: str, kinds: tuple[str, ...]) -> list[CardRow]:
        known = [name for card in self.cards.values() for name in (card.id, card.name)]
        if not {key(bare(name)) for name in listed(text, known)} <= set(map(key, known)):
            known += [card.name for card in self._packed.values()]
        return [CardRow(kinds, name, {}, {}) for name in listed(text, known)]

    def _merged(self, kind: str, number: int) -> CardRow:
        row = CardRow((kind,), "", {}, {})
        for later in [each for each in self.facts.places if each.kinds == (kind,)]:
            row = row.amended(later)
        for cells in [cells for space, cells in self.facts.numbered if space == number]:
            row = row.amended(read_row(cells, (kind,)))
        return row

    def _route(self) -> dict[int, AnyCard]:
        mission = self._place(self._merged("mission", 1))
        assert isinstance(mission, MissionCard)
        last = mission.objective_space
        for number in (*self.facts.empty, *(space for space, _ in self.facts.numbered)):
            self.check_space(number, last)
        if self.facts.empty & {1, last}:
            raise BadInput("The first and last spaces hold the Mission and the Objective, and cannot be empty.")
        route = {1: mission, last: self._place(self._merged("objective", last))}
        for number in range(2, last):
            if number not in self.facts.empty:
                row = self._merged("location", number)
                row = row if row.card else described("location", name=f"Location {number}").amended(row)
                route[number] = self._place(row)
        return route

    @staticmethod
    def check_space(number: int, last: int) -> int:
        if not 1 <= number <= last:
            raise BadInput(f"There is no space {number}: the route has spaces 1 to {last}.")
        return number

    def _place(self, row: CardRow) -> AnyCard:
        card = make_card(row, self.find(row.card, row.kinds) if row.card else None)
        if isinstance(card, ObjectiveCard):
            if self.facts.targets is not None:
                card = replace(card, targets=replace(card.targets or Targets(), **self.facts.targets))
            if card.quarry:
                card = replace(card, quarry=self._register(self.find(card.quarry, ("hostile",))).id)
        if isinstance(card, MissionCard | ObjectiveCard) and card.protect:
            escort = self._register(self.find(card.protect, ("soldier",)))
            assert isinstance(escort, SoldierCard)
            self._register_printed_gear(escort)
            card = replace(card, protect=escort.id)
        return self._register(card)

    def _setup(self, options: Options) -> CardSetup:
        objective = self.route[max(self.route)]
        assert isinstance(objective, ObjectiveCard)
        drawn = self.piles["hostile", "cards"]
        if quarry := [each for each in drawn if each.card.id == objective.quarry]:
            drawn.remove(quarry[0])  # It is set aside, as in a scenario file.
        decks = {
            deck: [piece.card for part in ("cards", "discards") for piece in self.piles[deck, part]]
            for deck in DECK_KINDS
        }
        out = [piece for piece in self.hostiles if piece.card.id != objective.quarry]
        shuffled = {card.id for card in decks["hostile"]} | {each.card.id for each in out if each.state.get("of_deck")}
        decks["hostile"] += [piece.card for piece in out if piece.card.id in shuffled]
        own_deck = any(deck == "location" for deck, _ in self.facts.piles)
        held = [piece.card for holding in self.holdings for piece in holding["holds"] + holding["retains"]]
        for card in (*held, *(card for card in self.route.values() if isinstance(card, LocationCard))):
            decks["location" if own_deck and isinstance(card, LocationCard) else "action"].append(card)
        ids = {deck: tuple(card.id for card in cards) for deck, cards in decks.items()}
        situation = self._register(self.find(self.facts.situation, ("situation",))).id if self.facts.situation else None
        waiting = list(self.cards.values())
        for card in waiting:  # Effects may fetch cards that the scenario does not lay out.
            for card_id in cards_named(card):
                if card_id not in self.cards and card_id in self._packed:
                    waiting.append(self._register(self._packed[card_id]))
        return CardSetup(
            scenario="spec",
            physical=self.facts.physical,
            options=options,
            cards=self.cards,
            mission=self.route[1].id,
            objective=objective.id,
            team=tuple(map(_recruit, self.soldiers, self.holdings)),
            action_deck=ids["action"],
            location_deck=ids["location"] if own_deck else None,
            hostile_deck=ids["hostile"],
            event_deck=ids["event"],
            situation=situation,
        )


def _recruit(soldier: GivenPiece, holding: Mapping[str, Sequence[GivenPiece]]) -> Recruit:
    bought = [piece for piece in (*holding["carries"], *holding["knows"]) if not piece.state.get("printed")]
    return Recruit(
        soldier.card.id,
        tuple(piece.card.id for piece in bought if not isinstance(piece.card, SkillCard)),
        tuple(piece.card.id for piece in bought if isinstance(piece.card, SkillCard)),
        {piece.card.id: piece.state["extra_ammo"] for piece in bought if "extra_ammo" in piece.state},
    )
