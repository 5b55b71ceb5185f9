"""Building a team a line at a time."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from cards.errors import BadInput
from cards.kinds import Bought, Card, EquipmentCard, SituationCard, SkillCard, SoldierCard, WeaponCard
from cards.names import plural, slug
from cards.pack import CardT
from cards.wording.rules_text import one_line
from mission.cardgame.rules.state.setup import Recruit
from mission.cardgame.rules.team import buying
from mission.cardgame.setup.briefing import Briefing
from mission.cardgame.setup.scenario_and_team_files import MOST_SOLDIERS
from mission.cardgame.teams.automatic import TeamShopper
from mission.cardgame.teams.purchases import less_card, with_card
from mission.cardgame.teams.swaps import Swap, best_swap
from mission.core.parsing import pick_name

if TYPE_CHECKING:
    from mission.cardgame.teams.trials import Advice

SHELVES: dict[str, type[Card]] = {
    "soldiers": SoldierCard,
    "weapons": WeaponCard,
    "equipment": EquipmentCard,
    "skills": SkillCard,
    "situations": SituationCard,
}


GAMES = 60  # An estimate plays few games, because a person waits for it.


class TeamBuilder:
    """A team may break the rules while it is built; `faults` says how."""

    def __init__(self, briefing: Briefing, team: Sequence[Recruit] = ()) -> None:
        self.briefing, self.pool, self.cards = briefing, briefing.pool, briefing.pool.pack.cards
        self.mission, self.objective = briefing.mission, briefing.objective
        self.team = list(team)
        self.chosen = 0  # The Soldier for whom things are bought.
        self._before: list[tuple[Briefing, list[Recruit], int]] = []

    def start_from(self, team: Sequence[Recruit], situation: SituationCard | None) -> None:
        self.team, self.briefing = list(team), self.briefing._replace(situation=situation)

    def changes(self) -> dict[str, Callable[[str], None]]:
        """What each verb does with the text that follows it."""
        return {
            "add": self.add,
            "select": self.select,
            "dismiss": self.dismiss,
            "buy": self.buy,
            "sell": self.sell,
            "ammo": self.ammo,
            "situation": self.situation,
            "auto": self.auto,
            "swap": self.swap,
        }

    def change(self, verb: str, text: str) -> None:
        """Makes one of the `changes`, so that `undo` can take it back."""
        if verb == "undo":
            if not self._before:
                raise BadInput("There is nothing to undo.")
            self.briefing, self.team, self.chosen = self._before.pop()
            return
        briefing, team, chosen = self.briefing, list(self.team), self.chosen
        self.changes()[verb](text)
        if (self.briefing, self.team) != (briefing, team):
            self._before.append((briefing, team, chosen))

    def faults(self) -> list[str]:
        return [str(fault) for fault in self.briefing.refusals(self.team)]

    def loadout(self, recruit: Recruit) -> int:
        holdings = (*buying.held(self.cards, recruit), self.briefing.situation)
        return buying.loadout(buying.soldier_card(self.cards, recruit), self.mission, holdings)

    def lines(self) -> list[str]:
        spent, situation = sum(buying.points(self.cards, recruit) for recruit in self.team), self.briefing.situation
        lines = [f"Resources {spent} of {self.briefing.resources}" + (f", with {situation.name}" if situation else "")]
        for place, recruit in enumerate(self.team):
            card = buying.soldier_card(self.cards, recruit)
            carried = f"Loadout {buying.packed_weight(self.cards, recruit)} of {self.loadout(recruit)}"
            held = Counter(each.name for each in buying.held(self.cards, recruit))
            kit = [name if count == 1 else f"{name} x{count}" for name, count in held.items()]
            kit += [_ammo_words(self.cards[weapon], count) for weapon, count in recruit.ammo.items()]
            mark, cost = ">" if place == self.chosen else " ", buying.points(self.cards, recruit)
            room = carried if card.kind == "player" else card.kind
            lines.append(f"{mark} {place + 1} {card.name}: cost {cost}, {room}")
            if kit:
                lines.append(f"      {', '.join(kit)}")
        if self.team:
            lines += [f"Not legal: {fault}" for fault in self.faults()]
            lines += [f"Warning: {each}" for each in self.briefing.warnings(self.team)]
        return lines

    def best_swap(self) -> Swap | None:
        """The one change that would help a legal team most, by the cards' numbers. It plays no games."""
        if self.faults():
            return None
        return best_swap(TeamShopper(self.briefing, self.team), tuple(self.team))

    def chance(
        self,
        games: int = GAMES,
        jobs: int | None = None,
        cluster: str | None = None,
        advance: Callable[[int], None] = lambda _: None,
    ) -> "Advice":
        """Has the bot play that many games with the team, and as many with the best swap made."""
        from mission.cardgame.teams.trials import Trials

        if faults := self.faults():
            raise BadInput("\n  ".join(["The team is not legal yet:", *faults]))
        swap = self.best_swap()
        advance(0)
        return Trials(self.briefing, jobs, cluster).advise(tuple(self.team), swap, games, advance)

    def on_shelf(self, kind: type[CardT]) -> list[CardT]:
        """Returns the cards that the team could buy, which leaves out flaws and other nations' cards."""
        nation = buying.team_nation(self.cards, self.team)
        is_free = nation is None or buying.mixes_nations(self.cards, self.team, self.briefing.situation)
        cards = [card for card in self.pool.all(kind) if not (isinstance(card, Bought) and card.printed_only)]
        return [card for card in cards if is_free or buying.nation_of(card) in (None, nation)]

    def shelf(self, text: str) -> list[str]:
        names = [pick_name(text, SHELVES, "kind of card")] if text else SHELVES
        lines = []
        for name in names:
            cards = self.on_shelf(SHELVES[name])
            if not cards and not text:
                continue
            lines += [
                f"{name.title()} ({len(cards)})",
                *(f"  {each.name}: {one_line(each, self.cards)}" for each in cards),
            ]
        return lines

    def find(self, kind: type[CardT], text: str, among: Sequence[str] = ()) -> CardT:
        """Finds a card by its id, its name or the start of its name."""
        kinds = [each for each in SHELVES.values() if issubclass(each, kind)]
        ids = among or [card_id for each in kinds for card_id in self.pool.ids(each)]
        nations = (None, buying.team_nation(self.cards, self.team))
        ids = sorted(ids, key=lambda card_id: buying.nation_of(self.cards[card_id]) not in nations)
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
        card = self.find(SoldierCard, text)
        if any(recruit.card == card.id for recruit in self.team):
            raise BadInput(f"{card.name} is on the team already, and a Soldier card is one person. [TEM-5]")
        self.team.append(Recruit(card.id))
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
        self.team[self.chosen] = with_card(self._recruit(), self.find(Bought, name), copies)

    def sell(self, text: str) -> None:
        recruit = self._recruit()
        if not recruit.gear and not recruit.skills:
            raise BadInput("Nothing was bought for this Soldier.")
        name, copies = _counted(text)
        sold = self.find(Bought, name, (*recruit.gear, *recruit.skills)).id
        for _ in range(min(copies, (*recruit.gear, *recruit.skills).count(sold))):
            recruit = less_card(recruit, sold)
        self.team[self.chosen] = recruit

    def ammo(self, text: str) -> None:
        name, counters = _counted(text)
        recruit = self._recruit()
        fed = [card.id for card in buying.held(self.cards, recruit) if buying.sells_ammo(card)]
        if not fed:
            raise BadInput("This Soldier has no weapon that takes ammo.")
        ammo = recruit.ammo | {self.find(WeaponCard, name or fed[0], fed).id: counters}
        self.team[self.chosen] = replace(recruit, ammo={weapon: count for weapon, count in ammo.items() if count})

    def situation(self, text: str) -> None:
        card = None if text.lower() == "none" else self.find(SituationCard, text)
        self.briefing = self.briefing._replace(situation=card)

    def auto(self, text: str = "") -> None:
        self.team, self.chosen = list(TeamShopper(self.briefing, self.team).best_team()), 0

    def swap(self, text: str = "") -> None:
        if (swap := self.best_swap()) is None:
            raise BadInput("The team is not legal yet." if self.faults() else "No one swap looks any better.")
        self.team, self.chosen = list(swap.team), 0


def _ammo_words(weapon: Card, count: int) -> str:
    is_launcher = isinstance(weapon, WeaponCard) and weapon.shot_cost is not None
    return f"{plural(count, 'shot') if is_launcher else f'{count} extra ammo'} for {weapon.name}"


def _counted(text: str) -> tuple[str, int]:
    """Splits the text into a name and a count. The count comes first, or last as in "x2"."""
    words = text.split()
    for place, number in ((0, words[0]), (-1, words[-1].lower().removeprefix("x"))) if words else ():
        if number.isdecimal() and len(number) < 3:
            del words[place]
            return " ".join(words), int(number)
    return text, 1
