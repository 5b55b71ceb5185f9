"""The set-up of real cards as one form. Its fields are named as in "soldier-2-weapon-1-modes"."""

from collections.abc import Mapping

from msgspec.structs import replace

from cards.errors import BadInput
from cards.kinds import MissionCard, ObjectiveCard, SoldierCard, WeaponCard
from cards.names import slug
from mission.cardgame.real_cards.blank_setup import MOST_SPENT, SetupAnswers
from mission.cardgame.real_cards.described_cards import UNNAMED, keep_retyped_cards
from mission.cardgame.rules.real_cards.form import filled
from mission.cardgame.rules.real_cards.interview import CardT, undescribed
from mission.cardgame.rules.state.setup import CardSetup, Recruit
from mission.cardgame.setup.scenario_and_team_files import MOST_SOLDIERS
from mission.core.module import Request

WEAPONS = 5  # The form takes this many different weapons for each Soldier.
MOST_COPIES = 20


class SetupForm:
    """Reads the form. A card that has been described before needs only its name."""

    def __init__(self, fields: Mapping[str, str]) -> None:
        self.fields = {name: " ".join(text.split()) for name, text in fields.items()}
        self.answers = SetupAnswers(())
        self.faults: dict[str, str] = {}  # Keyed by the field's name.

    def set_up(self, request: Request) -> CardSetup | None:
        """Returns None if the form has faults."""
        mission = self._card(MissionCard, "mission-", UNNAMED[MissionCard], "time")
        objective = self._card(ObjectiveCard, "objective-", UNNAMED[ObjectiveCard], "kind")
        rows = [row for number in range(1, MOST_SOLDIERS + 1) if self.is_used(row := f"soldier-{number}-")]
        soldiers = {row: self._soldier(row) for row in rows or ["soldier-1-"]}
        for row, card in soldiers.items():
            if card != self.answers.cards[card.id]:
                self.faults[f"{row}name"] = "A later Soldier has this name and other numbers. Give each its own name."
        if self.faults:
            return None
        setup = self.answers.set_up(request, mission, objective, [Recruit(card.id) for card in soldiers.values()])
        try:
            keep_retyped_cards(self.answers.own, setup.cards)
        except BadInput as error:
            setup = replace(setup, warnings=(*setup.warnings, f"What you retyped serves only this game: {error}"))
        return setup

    def _within(self, row: str) -> dict[str, str]:
        return {name.removeprefix(row): text for name, text in self.fields.items() if name.startswith(row) and text}

    def is_used(self, row: str) -> bool:
        return bool(self._within(row))

    def _card(self, kind: type[CardT], row: str, unnamed: str | None, needed: str) -> CardT:
        typed = self._within(row)
        name = typed.get("name", unnamed or "")
        if not slug(name):
            self.faults[f"{row}name"] = "A name needs a letter or a digit."
        card = self.answers.named(kind, name or "card")
        if needed == "kind" and "kind" in typed and typed["kind"] != getattr(card, "kind", None):
            card = undescribed(kind, card.id, card.name)
        if typed.keys() & {"time", "space"} and "time" not in card.unknown and isinstance(card, MissionCard):
            typed = {"time": str(card.time), "space": str(card.objective_space), **typed}
            card = replace(card, unknown=(*card.unknown, "time"))
        card, faults = filled(card, typed)
        if not faults:
            card, faults = filled(card, {}, [needed])
        self.faults |= {row + entry: fault for entry, fault in faults.items()}
        return self.answers.keep(card)

    def _number(self, field: str, default: int | None, low: int, high: int) -> int:
        text = self.fields.get(field, "")
        if not text and default is not None:
            return default
        if text.isdecimal() and len(text) < 5 and low <= int(text) <= high:
            return int(text)
        self.faults[field] = f"It must be a number from {low} to {high}."
        return low

    def _soldier(self, row: str) -> SoldierCard:
        card = self._card(SoldierCard, row, None, "kind")
        spent = self._number(f"{row}spent", card.cost or None, 0, MOST_SPENT)
        gear: list[str] = []
        for number in range(1, WEAPONS + 1):
            if self.is_used(weapon := f"{row}weapon-{number}-"):
                copies = self._number(f"{weapon}copies", 1, 1, MOST_COPIES)
                gear += [self._card(WeaponCard, weapon, None, "modes").id] * copies
        if gear and card.kind == "squad":
            self.faults[f"{row}weapon-1-name"] = "A Squad Soldier has no weapons: its to-hit numbers are asked in play."
        return self.answers.keep(replace(card, cost=spent, gear=tuple(gear) or card.gear))
