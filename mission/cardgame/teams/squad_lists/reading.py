"""Makes a team from a squad list."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from cards.errors import BadInput, nearest
from cards.files import decode
from cards.kinds import Bought, Card, MissionCard, ObjectiveCard, SituationCard, SoldierCard, WeaponCard
from cards.names import unaccented
from cards.progress import with_progress
from mission.cardgame.rules.state.setup import Recruit
from mission.cardgame.rules.team.buying import held, nation_of, team_nation
from mission.cardgame.setup.catalog import STARTER
from mission.cardgame.setup.chosen_packs import LoadedPacks
from mission.cardgame.setup.scenario_and_team_files import MOST_SOLDIERS
from mission.cardgame.teams.purchases import with_ammo, with_card
from mission.cardgame.teams.squad_lists.layouts import ListLine, squad_lines

MOST_BYTES = 2 * 2**20
MOST_COPIES = 99
MOST_WARNINGS = 30
LISTED = (MissionCard, ObjectiveCard, SituationCard, SoldierCard, Bought)
# The builder has a card for a launcher's shot at each price, as "Rocket (RP2 L1)" or AM-R2L1.
SHOT = re.compile(r"\bAM-R(\d{1,2})L\d{1,2}\b|\(RP ?(\d{1,2}) L ?\d{1,2}\)", re.I)
NATION_PREFIX = re.compile(r"^[A-Z]{2,3}-")


@dataclass
class Squad:
    name: str | None = None
    mission: MissionCard | None = None
    objective: ObjectiveCard | None = None
    situation: SituationCard | None = None
    team: list[Recruit] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)  # Each names a line that was left out, or read with doubt.


def read_squad(loaded: LoadedPacks, data: bytes, source: str) -> Squad:
    """`source` names the file in messages. Whether the team is legal is not checked."""
    if len(data) > MOST_BYTES:
        raise BadInput(f"{source}: larger than the limit of {MOST_BYTES // 2**20} MB for a squad list.")
    text = decode(Path(source), data)
    try:
        squad = _SquadReader(loaded).read(squad_lines(text))
    except BadInput as error:
        raise BadInput(f"{source}: {error}") from None
    squad.warnings = [f"{source}: {warning}" for warning in squad.warnings]
    if not squad.team:
        nobody = f"{source}: it names no Soldier of any of your packs. Has its collection been imported?"
        raise BadInput("\n".join([*squad.warnings, nobody]))
    return squad


@contextmanager
def _naming(line: ListLine) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{line.place}: {error}") from None


class _SquadReader:
    def __init__(self, loaded: LoadedPacks) -> None:
        pack = loaded.pack
        self.cards, self.squad = pack.cards, Squad()
        ids = [card_id for kind in LISTED for card_id in pack.ids(kind)]
        ids.sort(key=lambda card_id: (pack.origin(card_id) not in loaded.given, pack.origin(card_id) == STARTER))
        self.by_number: dict[str, Card] = {}
        self.by_name: dict[str, list[Card]] = {}
        for card in map(self.cards.__getitem__, ids):
            for number in card.numbers:
                self.by_number.setdefault(unaccented(number), card)
            self.by_name.setdefault(unaccented(card.name), []).append(card)
        for card_id in ids:
            card = self.cards[card_id]
            for other_name in (card_id, unaccented(NATION_PREFIX.sub("", card.name))):
                self.by_name.setdefault(other_name, [card])
        self.unknown_soldier: ListLine | None = None  # What is indented under that line belongs to nobody.
        self.printed: Counter[str] = Counter()  # The latest Soldier's printed cards that the list has not named yet.
        self.shots: list[tuple[ListLine, int, int]] = []  # Each has its Soldier's index and the cost of a shot.

    def read(self, lines: Sequence[ListLine]) -> Squad:
        for line in with_progress("Reading the list", lines):
            if line.role == "name":
                self.squad.name = line.readings[0][0] or None
            elif shot := SHOT.search(f"{line.text} {line.number}"):
                if (place := self._owner(line)) is not None:
                    self.shots.append((line, place, int(shot[1] or shot[2])))
            elif found := self._find(line):
                self._place(line, *found)
            elif line.role != "maybe":
                self._not_found(line)
        for line, place, cost in self.shots:
            self._load(line, place, cost)
        return self.squad

    def _warn(self, line: ListLine, problem: str) -> None:
        warnings = self.squad.warnings
        if len(warnings) < MOST_WARNINGS:
            warnings.append(f"{line.place}: {problem}")
        elif len(warnings) == MOST_WARNINGS:
            warnings.append(f"{line.place}: from here on, further faults are not listed.")

    def _named(self, line: ListLine) -> Iterator[tuple[list[Card], int]]:
        for name, count in line.readings:
            bare = unaccented(NATION_PREFIX.sub("", name))
            for key in (unaccented(name), bare, bare.removesuffix("s"), bare.removesuffix("es")):
                if key in self.by_name:
                    yield self.by_name[key], count

    def _find(self, line: ListLine) -> tuple[Card, int] | None:
        """Finds a card by its number, since names may be in another language, or else by its name."""
        named, count = next(self._named(line), ([], line.readings[-1][1]))
        if card := self.by_number.get(unaccented(line.number or "")):
            return card, count
        if not named:
            return None
        nation = team_nation(self.cards, self.squad.team)
        fitting = [card for card in named if nation is None or nation_of(card) in (None, nation)] or named
        card = min(fitting, key=lambda card: line.indented != isinstance(card, Bought))
        if line.number and card.numbers:
            self._warn(line, f"no card has the number {line.number}, so {card.name} [{card.numbers[0]}] is taken.")
        return card, count

    def _not_found(self, line: ListLine) -> None:
        squad, name = self.squad, line.readings[-1][0]
        is_first = not (squad.name or squad.mission or squad.team or line.indented or line.number or ":" in line.text)
        near = None
        if len(squad.warnings) < MOST_WARNINGS:
            names = (cards[0].name for cards in self.by_name.values())
            near = nearest(name, names, 0.8 if is_first else 0.6)
        if is_first and not near:
            squad.name = line.text
            return
        hint = f" Did you mean '{near}'?" if near else ""
        self._warn(line, f"'{line.text}' names no card, and is left out.{hint}")
        meant = self.by_name[unaccented(near)][0] if near else None
        if not line.indented and (isinstance(meant, SoldierCard) or not meant):
            self.unknown_soldier = line

    def _place(self, line: ListLine, card: Card, count: int) -> None:
        """The card's kind, not its label, says where it goes."""
        squad = self.squad
        if count > MOST_COPIES:
            raise BadInput(f"{line.place}: {count} copies are more than the limit of {MOST_COPIES}.")
        if isinstance(card, MissionCard):
            if squad.mission not in (None, card):
                self._warn(line, f"a team has one Mission, so {card.name} replaces the earlier.")
            squad.mission = card
        elif isinstance(card, SituationCard):
            if squad.situation not in (None, card):
                self._warn(line, f"a team takes one Situation, so {card.name} replaces the earlier. [TEM-4]")
            squad.situation = card
        elif isinstance(card, ObjectiveCard):
            if squad.objective not in (None, card):
                self._warn(line, f"a Mission is played with one Objective, so {card.name} is left out.")
            squad.objective = squad.objective or card
        elif isinstance(card, SoldierCard):
            squad.team += [Recruit(card.id)] * count
            self.printed, self.unknown_soldier = Counter(card.gear), None
            if len(squad.team) > MOST_SOLDIERS:
                raise BadInput(f"{line.place}: a team has at most {MOST_SOLDIERS} Soldiers.")
        elif isinstance(card, Bought):
            self._buy(line, card, count)

    def _buy(self, line: ListLine, card: Bought, count: int) -> None:
        team = self.squad.team
        if line.role == "held" and (own := self._printed_like(card)):
            self.printed[own] -= 1
        elif (place := self._owner(line)) is None:
            return
        elif "ammunition" in card.trait_set and card.printed_only:
            self.shots.append((line._replace(readings=[(card.name, count)]), place, card.cost))
        else:
            with _naming(line):
                recruit = team[place]
                team[place] = (
                    with_ammo(recruit, card.id, count) if line.role == "ammo" else with_card(recruit, card, count)
                )

    def _printed_like(self, card: Card) -> str | None:
        return next((each for each in +self.printed if self.cards[each].name == card.name), None)

    def _owner(self, line: ListLine) -> int | None:
        team, wanted = self.squad.team, unaccented(line.owner or "")
        numbered = [at for at, each in enumerate(team) if wanted in map(unaccented, self.cards[each.card].numbers)]
        if numbered:
            return numbered[-1]
        if self.unknown_soldier:
            self._warn(line, f"'{line.text}' is left out with {self.unknown_soldier.place}, which it is under.")
        elif not team:
            self._warn(line, f"'{line.text}' comes before any Soldier, and is left out.")
        else:
            return len(team) - 1
        return None

    def _load(self, line: ListLine, place: int, cost: int) -> None:
        """Gives the shots to the launcher whose shots have that cost. The launcher may be listed after them."""
        recruit = self.squad.team[place]
        weapons = [card for card in held(self.cards, recruit) if isinstance(card, WeaponCard)]
        launchers = [card for card in weapons if card.shot_cost is not None]
        if not launchers:
            self._warn(line, f"'{line.text}' is left out: {self.cards[recruit.card].name} has no launcher. [TEM-3]")
            return
        launcher = min(launchers, key=lambda card: card.shot_cost != cost)
        lots = min(line.readings[-1][1], MOST_COPIES)
        with _naming(line):
            self.squad.team[place] = with_ammo(recruit, launcher.id, lots * launcher.shots_each)
