"""Building a team a line at a time."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from cards.errors import BadInput
from cards.kinds import Bought, Card, EquipmentCard, MissionCard, ObjectiveCard, SkillCard, SoldierCard, WeaponCard
from cards.names import slug
from cards.pack import CardT
from cards.wording.rules_text import one_line
from mission.cardgame.rules import team as rules
from mission.cardgame.rules.piles import without
from mission.cardgame.rules.setup import Recruit
from mission.cardgame.setup.auto_team import Market, with_card
from mission.cardgame.setup.briefing import Briefing
from mission.cardgame.setup.pool import Pool
from mission.cardgame.setup.scenario import team_warnings
from mission.cardgame.setup.team_files import MOST_SOLDIERS
from mission.core.parsing import pick_name

SHELVES: dict[str, type[Card]] = {
    "soldiers": SoldierCard,
    "weapons": WeaponCard,
    "equipment": EquipmentCard,
    "skills": SkillCard,
}


class TeamBuilder:
    """A team may break the rules while it is built; `faults` says how."""

    def __init__(
        self, pool: Pool, mission: MissionCard, objective: ObjectiveCard, team: Sequence[Recruit] = ()
    ) -> None:
        self.pool, self.cards, self.mission, self.objective = pool, pool.pack.cards, mission, objective
        self.team = list(team)
        self.chosen = 0  # The Soldier for whom things are bought.
        self._before: list[tuple[list[Recruit], int]] = []

    def change(self, verb: str, text: str) -> None:
        """Run the method of that name, so that `undo` can take it back."""
        if verb == "undo":
            if not self._before:
                raise BadInput("There is nothing to undo.")
            self.team, self.chosen = self._before.pop()
            return
        team, chosen = list(self.team), self.chosen
        getattr(self, verb)(text)
        if self.team != team:
            self._before.append((team, chosen))

    def faults(self) -> list[str]:
        return [str(fault) for fault in rules.team_refusals(self.cards, self.mission, self.team)]

    def lines(self) -> list[str]:
        spent = sum(rules.points(self.cards, recruit) for recruit in self.team)
        lines = [f"Resources {spent} of {self.mission.resources}"]
        for place, recruit in enumerate(self.team):
            card = rules.soldier_card(self.cards, recruit)
            carried = f"Loadout {rules.packed_weight(self.cards, recruit)} of {rules.loadout(card, self.mission)}"
            held = Counter(self.cards[card_id].name for card_id in (*card.gear, *recruit.gear, *recruit.skills))
            kit = [name if count == 1 else f"{name} x{count}" for name, count in held.items()]
            kit += [f"{count} extra ammo for {self.cards[weapon].name}" for weapon, count in recruit.ammo.items()]
            mark, cost = ">" if place == self.chosen else " ", rules.points(self.cards, recruit)
            room = carried if card.kind == "player" else card.kind
            lines.append(f"{mark} {place + 1} {card.name}: cost {cost}, {room}")
            lines += [f"      {', '.join(kit)}"] * bool(kit)
        if self.team:
            lines += [f"Not legal: {fault}" for fault in self.faults()]
            lines += [f"Warning: {each}" for each in team_warnings(self.cards, self.team, self.objective)]
        return lines

    def shelf(self, text: str) -> list[str]:
        names = [pick_name(text, SHELVES, "kind of card")] if text else SHELVES
        lines = []
        for name in names:
            cards = self.pool.all(SHELVES[name])
            lines += [
                f"{name.title()} ({len(cards)})",
                *(f"  {each.name}: {one_line(each, self.cards)}" for each in cards),
            ]
        return lines

    def find(self, kind: type[CardT], text: str, among: Sequence[str] = ()) -> CardT:
        """By id, or by a name or its start."""
        kinds = [each for each in SHELVES.values() if issubclass(each, kind)]
        ids = among or [card_id for each in kinds for card_id in self.pool.ids(each)]
        if not slug(text):
            raise BadInput("Name a card; 'list' shows them.")
        if slug(text) in ids:
            return self.pool.pack.get(kind, slug(text))
        names = {self.cards[card_id].name: card_id for card_id in reversed(ids)}
        plurals = {f"{slug(name)}{ending}": name for name in names for ending in ("s", "es")}
        if slug(text) not in map(slug, names):
            text = plurals.get(slug(text), text)
        return self.pool.pack.get(kind, names[pick_name(text, names, "such card as")])

    def _recruit(self) -> Recruit:
        if not self.team:
            raise BadInput("Add a Soldier first: 'add NAME'.")
        return self.team[self.chosen]

    def add(self, text: str) -> None:
        if len(self.team) >= MOST_SOLDIERS:
            raise BadInput(f"A team has at most {MOST_SOLDIERS} Soldiers.")
        self.team.append(Recruit(self.find(SoldierCard, text).id))
        self.chosen = len(self.team) - 1

    def select(self, text: str) -> None:
        self._recruit()
        ids = [recruit.card for recruit in self.team]
        numbers = [str(place + 1) for place in range(len(ids))]
        if text.isdecimal() and text not in numbers:
            raise BadInput(f"The team has no Soldier {text}.")
        self.chosen = numbers.index(text) if text in numbers else ids.index(self.find(SoldierCard, text, ids).id)

    def dismiss(self, text: str) -> None:
        self.select(text or str(self.chosen + 1))
        del self.team[self.chosen]
        self.chosen = 0

    def buy(self, text: str) -> None:
        name, copies = _counted(text)
        recruit, card = self._recruit(), self.find(Bought, name)
        for _ in range(copies):
            recruit = with_card(recruit, card)
        self.team[self.chosen] = recruit

    def sell(self, text: str) -> None:
        recruit = self._recruit()
        if not recruit.gear and not recruit.skills:
            raise BadInput("Nothing was bought for this Soldier.")
        name, copies = _counted(text)
        sold = self.find(Bought, name, (*recruit.gear, *recruit.skills)).id
        gear, skills = _less(recruit.gear, sold, copies), _less(recruit.skills, sold, copies)
        ammo = {weapon: count for weapon, count in recruit.ammo.items() if weapon != sold or weapon in gear}
        self.team[self.chosen] = replace(recruit, gear=gear, skills=skills, ammo=ammo)

    def ammo(self, text: str) -> None:
        name, counters = _counted(text)
        recruit = self._recruit()
        held = (*rules.soldier_card(self.cards, recruit).gear, *recruit.gear)
        fed = [each for each in held if isinstance(card := self.cards[each], WeaponCard) and card.takes_ammo]
        if not fed:
            raise BadInput("This Soldier has no weapon that takes ammo.")
        ammo = recruit.ammo | {self.find(WeaponCard, name or fed[0], fed).id: counters}
        self.team[self.chosen] = replace(recruit, ammo={weapon: count for weapon, count in ammo.items() if count})

    def auto(self, text: str = "") -> None:
        self.team, self.chosen = list(Market(Briefing(self.pool, self.mission, self.objective)).best_team()), 0


def _less(ids: tuple[str, ...], card_id: str, copies: int) -> tuple[str, ...]:
    for _ in range(min(copies, ids.count(card_id))):
        ids = without(ids, card_id)
    return ids


def _counted(text: str) -> tuple[str, int]:
    """A name with a count before it, or as "x2" after it."""
    words = text.split()
    for place, number in ((0, words[0]), (-1, words[-1].lower().removeprefix("x"))) if words else ():
        if number.isdecimal() and len(number) < 3:
            del words[place]
            return " ".join(words), int(number)
    return text, 1
