"""Checks a campaign's plan: it finds the cards, follows the links and gathers every fault."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, TypeVar

from msgspec.structs import replace

from cards.errors import BadInput, did_you_mean, unknown
from cards.kinds import (
    ActionCard,
    Card,
    EventCard,
    HostileCard,
    LocationCard,
    MissionCard,
    ObjectiveCard,
    SituationCard,
    SoldierCard,
)
from cards.names import matching, unaccented
from mission.campaign.rules.plan import Change, Consequence, Grade, Plan, Stage
from mission.campaign.setup.campaign_cards import CampaignCards, changed_mission, opening_of, summed
from mission.cardgame.rules.state.opening import Laid
from mission.cardgame.rules.state.setup import COMMON
from mission.cardgame.rules.team.legality import pairing_refusals, route_refusals
from mission.cardgame.setup.briefing import Briefing
from mission.cardgame.setup.chosen_packs import LoadedPacks
from mission.cardgame.setup.scenario import find_deck

ChangeT = TypeVar("ChangeT", bound=Change)
MOST_SUGGESTED = 50  # Finding a near match among thousands of cards is slow.


class CampaignFault(NamedTuple):
    text: str
    # Only a fault stops the campaign from being played. A warning says how something unclear was read.
    kind: Literal["fault", "flaw", "warning"] = "fault"


class CardFinder:
    """Finds a card by number, id or whole name. It prefers the packs that were asked for."""

    def __init__(self, loaded: LoadedPacks) -> None:
        self.loaded, self.pack = loaded, loaded.pack
        self._known: dict[type[Card], dict[str, list[Card]]] = {}
        self._suggested = 0

    def _index(self, kind: type[Card]) -> dict[str, list[Card]]:
        if kind not in self._known:
            index: dict[str, list[Card]] = {}
            for card in sorted(self.pack.all(kind), key=self._is_unasked):
                for name in dict.fromkeys(map(unaccented, (*card.numbers, card.id, card.name))):
                    index.setdefault(name, []).append(card)
            self._known[kind] = index
        return self._known[kind]

    def _is_unasked(self, card: Card) -> bool:
        return self.pack.origin(card.id) not in self.loaded.given | self.loaded.named

    def find(self, text: str, *kinds: type[Card]) -> list[Card]:
        """Returns the one card that is meant, or several that share the name."""
        found = [card for kind in kinds for card in self._index(kind).get(unaccented(text), [])]
        if not found:
            raise BadInput(self._not_found(text[:80], kinds))
        found = [card for card in found if not self._is_unasked(card)] or found
        return [card for card in found if card.id == text] or found

    def _not_found(self, text: str, kinds: Sequence[type[Card]]) -> str:
        what = " or ".join(str(kind.__struct_config__.tag).title() for kind in kinds)
        self._suggested += 1
        if self._suggested > MOST_SUGGESTED:
            return f"no {what} is called '{text}'."
        if other := self._index(Card).get(unaccented(text)):
            return f"'{text}' is the {str(other[0].__struct_config__.tag).title()} {other[0].name}, and no {what}."
        names = [name for kind in kinds for card in self.pack.all(kind) for name in (card.name, *card.numbers)]
        return f"no {what} is called '{text}'.{did_you_mean(text, names) or ' Is its pack given with --pack?'}"


class Checker:
    def __init__(self, loaded: LoadedPacks, lenient: bool = False, unread: Sequence[str] = ()) -> None:
        """With `lenient`, a bad link is dropped, as in the builder. `unread` are faults that were found already."""
        self.loaded, self.pack, self.finder = loaded, loaded.pack, CardFinder(loaded)
        self.lenient, self.unread = lenient, {text.partition(": ")[0] for text in unread}
        self.faults: list[CampaignFault] = []
        self.action_decks = [*self.pack.groups(ActionCard), *([COMMON] if self.pack.ids(ActionCard, "") else [])]
        self.stages: Sequence[Stage] = ()

    def _fault(self, place: str, problem: str, kind: Literal["fault", "flaw", "warning"] = "fault") -> None:
        self.faults.append(CampaignFault(f"{place}: {problem}", kind))

    def _card(self, place: str, text: str, *kinds: type[Card]) -> str:
        if not text:
            if self.lenient or place not in self.unread:
                self._fault(place, "missing: it names a card.")
            return text
        try:
            card, *others = self.finder.find(text, *kinds)
        except BadInput as error:
            self._fault(place, str(error))
            return text
        if others:
            self._fault(place, f"several cards are named '{text}'; {card.id} is taken.", "warning")
        return card.id

    def _missions(self, place: str, texts: Iterable[str]) -> tuple[str, ...]:
        """Returns the missions that these ids or codes name, leaving out unknown ones."""
        found = []
        for text in texts:
            named = [stage for stage in self.stages if stage.id == text]
            named = named or matching(text, self.stages, lambda stage: (stage.id, stage.code), whole=True)
            if named:
                found.append(named[0].id)
            else:
                near = did_you_mean(text, (stage.id for stage in self.stages))
                self._fault(place, f"no mission is called '{text[:80]}'.{near}", "flaw" if self.lenient else "fault")
        return tuple(found)

    def checked(self, plan: Plan) -> Plan:
        self.stages = [replace(stage, id=stage.id or f"m{n}") for n, stage in enumerate(plan.missions, 1)]
        if not self.stages:
            self._fault("missions", "a campaign needs at least one.")
        plan = replace(
            plan,
            missions=tuple(self._stage(plan, stage, n) for n, stage in enumerate(self.stages, 1)),
            roster=tuple(dict.fromkeys(self._card("roster", text, SoldierCard) for text in plan.roster)),
            grades=tuple(self._grade(grade, f"grades[{n}]") for n, grade in enumerate(plan.grades, 1)),
        )
        cards, reached = CampaignCards(self.loaded, plan), self._reached(plan)
        for number, stage in enumerate(plan.missions, 1):
            if stage.id not in reached:
                self._fault(f"missions[{number}]", f"'{stage.title}' cannot be reached.", "flaw")
            if cards.has_route(stage):
                self._check_set_up(cards, stage, f"missions[{number}]")
        if all(map(cards.has_route, plan.missions)) and plan.missions and not cards.leaders():
            self._fault("roster", "it has no Player Soldier. [SET-2]")
        return replace(
            plan, grades=plan.grades or usual_grades(len(plan.missions if plan.flow == "free" else plan.tiers()))
        )

    def _reached(self, plan: Plan) -> set[str]:
        if plan.flow != "free":
            return {stage.id for tier in plan.tiers() for stage in tier}
        reached: set[str] = set()
        while more := {stage.id for stage in plan.missions if set(stage.needs) <= reached} - reached:
            reached |= more
        return reached

    def _grade(self, grade: Grade, place: str) -> Grade:
        if not grade.label and f"{place}.label" not in self.unread:
            self._fault(f"{place}.label", "missing: it names the grade.")
        return replace(grade, won=self._missions(f"{place}.won", grade.won))

    def _stage(self, plan: Plan, stage: Stage, number: int) -> Stage:
        place = f"missions[{number}]"
        if any(other.id == stage.id for other in self.stages[: number - 1]):
            self._fault(f"{place}.id", f"'{stage.id}' is the id of an earlier mission.")
        for field, flow in (("next", "branching"), ("needs", "free")):
            if getattr(stage, field) and plan.flow != flow and "flow" not in self.unread:
                self._fault(f"{place}.{field}", f'counts only with flow = "{flow}".')
        deck = stage.hostiles or None
        try:
            deck = deck and find_deck(self.pack, deck)
        except BadInput as error:
            self._fault(f"{place}.hostiles", str(error))
        actions = stage.actions and next(iter(matching(stage.actions, self.action_decks, whole=True)), None)
        if stage.actions and not actions:
            self._fault(f"{place}.actions", str(unknown("Action deck", stage.actions[:80], self.action_decks)))
        return replace(
            stage,
            actions=actions,
            title=stage.title or stage.code or stage.id,
            mission=self._card(f"{place}.mission", stage.mission, MissionCard),
            objective=self._card(f"{place}.objective", stage.objective, ObjectiveCard),
            situation=self._card(f"{place}.situation", stage.situation, SituationCard) if stage.situation else None,
            hostiles=deck,
            needs=self._missions(f"{place}.needs", stage.needs),
            next=tuple(
                replace(link, to=to)
                for n, link in enumerate(stage.next, 1)
                for to in self._missions(f"{place}.next[{n}]", [link.to])
            ),
            setup=self.change(stage.setup, f"{place}.setup"),
            rewards=self._consequences(stage.rewards, f"{place}.rewards"),
            setbacks=self._consequences(stage.setbacks, f"{place}.setbacks"),
        )

    def _consequences(self, written: Sequence[Consequence], place: str) -> tuple[Consequence, ...]:
        found = []
        for number, each in enumerate(written, 1):
            at = f"{place}[{number}]"
            if not each.label and f"{at}.label" not in self.unread:
                self._fault(f"{at}.label", "missing: it is what the player sees.")
            found.append(replace(self.change(each, at), at=self._missions(f"{at}.at", each.at)))
        return tuple(found)

    def change(self, change: ChangeT, place: str) -> ChangeT:
        def cards(field: str, *kinds: type[Card]) -> tuple[str, ...]:
            return tuple(self._card(f"{place}.{field}", text, *kinds) for text in getattr(change, field))

        def laid(field: str, kind: type[Card]) -> tuple[Laid, ...]:
            pieces = getattr(change, field)
            return tuple(replace(each, card=self._card(f"{place}.{field}", each.card, kind)) for each in pieces)

        return replace(
            change,
            hand=cards("hand", ActionCard),
            add=cards("add", HostileCard, EventCard),
            remove=cards("remove", HostileCard, EventCard),
            locations=laid("locations", LocationCard),
            hostiles=laid("hostiles", HostileCard),
            events=laid("events", EventCard),
        )

    def _check_set_up(self, cards: CampaignCards, stage: Stage, place: str) -> None:
        mission, objective = self.pack.get(MissionCard, stage.mission), self.pack.get(ObjectiveCard, stage.objective)
        if decks := cards.decks(stage):
            refusals = list(route_refusals(Briefing(cards.pool(stage), mission, objective).set_up((), decks[0])))
        else:
            refusals = list(pairing_refusals(mission, objective))
            self._fault(place, "the packs hold no Hostile deck for it.")
        for refusal in refusals:
            self._fault(place, str(refusal))
        resources = changed_mission(mission, stage, stage.setup).resources
        costs = [card.cost for card in cards.soldiers() if card.kind == "player"]
        if costs and min(costs) > resources and not stage.situation:
            self._fault(place, f"its {resources} Resources cannot pay for any Player Soldier. [SET-2]", "flaw")
        later = (each for other in cards.plan.missions for each in (*other.rewards, *other.setbacks))
        for extra in (Change(), *(each for each in later if stage.id in each.at)):
            for problem in misplaced(summed([stage.setup, extra]), mission.objective_space):
                if CampaignFault(f"{place}: {problem}") not in self.faults:
                    self._fault(place, problem)


def misplaced(change: Change, last_space: int) -> list[str]:
    opening = opening_of(change, last_space)
    return [
        f"the Location '{laid.card}' cannot start in space {laid.space}: the Mission is in 1, and the Objective in "
        f"{last_space}. [CMP-7]"
        for laid in change.locations
        if not 1 < laid.space < last_space
    ] + [
        f"'{laid.card}' cannot start in space {laid.space}, where no Location is laid. [CMP-7]"
        for laid in (*change.hostiles, *change.events)
        if laid not in (*opening.hostiles, *opening.events)
    ]


def usual_grades(missions: int) -> tuple[Grade, ...]:
    """Makes the grades for a campaign that has none of its own."""
    some = [Grade(label="Hard going", epilogue="It was done, after a fashion.", wins=(missions + 1) // 2)]
    return (
        Grade(label="Victory", epilogue="All that was asked for was done.", wins=missions),
        *(some if missions > 1 else ()),
        Grade(label="Defeat", epilogue="Others will have to finish it."),
    )
