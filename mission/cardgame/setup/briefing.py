"""A Mission with its Objective and its enemy, and the cards that a game of it needs."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from cards.effects import Find
from cards.kinds import (
    ActionCard,
    AnyCard,
    EquipmentCard,
    EventCard,
    GearCard,
    HostileCard,
    LocationCard,
    MissionCard,
    ObjectiveCard,
    SituationCard,
    WeaponCard,
    cards_named,
)
from cards.names import in_words, slug
from cards.notation import bracketed
from cards.pack import Pack
from mission.cardgame.rules.state.opening import Opening
from mission.cardgame.rules.state.setup import CardSetup, Recruit
from mission.cardgame.rules.team.buying import nation_of, resources, team_nation
from mission.cardgame.rules.team.legality import Roster, repeats, team_refusals
from mission.cardgame.setup.firepower import team_hits
from mission.cardgame.setup.opening_decks import with_opening
from mission.cardgame.setup.pool import CardPool
from mission.cardgame.setup.side_cards import side_cards_for
from mission.core.errors import Refusal


class Briefing(NamedTuple):
    """Everything that a set-up needs except its team."""

    pool: CardPool
    mission: MissionCard
    objective: ObjectiveCard
    deck: str | None = None  # With None, the team may meet any deck that fits.
    situation: SituationCard | None = None
    opening: Opening | None = None
    roster: Roster | None = None

    @property
    def resources(self) -> int:
        return resources(self.mission, self.situation)

    def refusals(self, team: Sequence[Recruit]) -> Iterator[Refusal]:
        return team_refusals(self.pool.pack.cards, self.mission, team, self.situation, self.roster)

    def warnings(self, team: Sequence[Recruit]) -> list[str]:
        return team_warnings(self.pool.pack.cards, team, self.objective)

    def decks(self, team: Sequence[Recruit] = ()) -> list[str]:
        """Returns the Hostile decks that the team may meet."""
        if self.deck:
            return [self.deck]
        return self.pool.decks(self.mission.region, team_nation(self.pool.pack.cards, team))

    def changed(self, changes: Mapping[str, str]) -> "Briefing":
        """Applies those of the changes that concern the Mission or the Objective."""
        route: dict[str, AnyCard] = {self.mission.id: self.mission, self.objective.id: self.objective}
        own = {name: text for name, text in changes.items() if name.split(".")[0] in (*self._roles(), *route)}
        pack = Pack(self._changed(route, own))
        mission, objective = pack.get(MissionCard, self.mission.id), pack.get(ObjectiveCard, self.objective.id)
        return self._replace(mission=mission, objective=objective)

    def _roles(self) -> dict[str, str]:
        return {"mission": self.mission.id, "objective": self.objective.id}

    def _changed(self, cards: dict[str, AnyCard], changes: Mapping[str, str]) -> dict[str, AnyCard]:
        if not changes:
            return cards
        from mission.cardgame.setup.changes import changed_cards

        return cards | changed_cards(cards, self._roles(), changes)

    def set_up(self, team: Sequence[Recruit], deck: str, changes: Mapping[str, str] | None = None) -> CardSetup:
        """Makes the set-up with the default options. It does not check that the set-up is legal."""
        pool, mission, objective = self.pool, self.mission, self.objective
        drawn = [*pool.ids(ActionCard, mission.region), *pool.ids(LocationCard, mission.region)]
        hostiles, events = [card.id for card in pool.hostiles(deck)], pool.events(mission.region)
        if quarry := next(
            (card_id for card_id in (objective.quarry, *objective.or_quarry) if card_id in hostiles), None
        ):
            objective = replace(objective, quarry=quarry)
        members = [card_id for recruit in team for card_id in (recruit.card, *recruit.gear, *recruit.skills)]
        situation = [self.situation] if self.situation else []
        laid = self.opening.cards if self.opening else []
        named = map(pool.pack.cards.__getitem__, (*drawn, *hostiles, *members, *events, *laid))
        cards = self._changed(self._gathered([mission, objective, *named, *situation], team), changes or {})
        cards |= {card.id: card for card in side_cards_for(pool, team, pool.hostiles(deck))}
        actions = [card for card_id in drawn if isinstance(card := cards[card_id], ActionCard)]
        locations = _deck(cards[card_id] for card_id in drawn if isinstance(cards[card_id], LocationCard))
        own_deck = any(card.marker and card.copies for card in actions)
        setup = CardSetup(
            scenario=f"{mission.id}+{objective.id}+{slug(deck)}",
            title=f"{mission.name}: {objective.name}, against {in_words(deck)}",
            cards=cards,
            mission=mission.id,
            objective=objective.id,
            team=tuple(team),
            action_deck=_deck(actions) + (() if own_deck else locations),
            location_deck=locations if own_deck else None,
            hostile_deck=_deck((cards[card_id] for card_id in hostiles), set_aside=objective.quarries),
            event_deck=_deck(cards[card_id] for card_id in events),
            situation=self.situation.id if self.situation else None,
            packs=pool.pack_names(cards),
        )
        return with_opening(setup, self.opening) if self.opening else setup

    def _gathered(self, first: Iterable[AnyCard], team: Sequence[Recruit]) -> dict[str, AnyCard]:
        """Returns these cards, and every other that play may fetch because of them (KEY-5)."""
        pack, cards, waiting, dearest = self.pool.pack, {}, list(first), -1
        for card in waiting:
            if card.id in cards:
                continue
            cards[card.id] = card
            waiting += map(pack.cards.__getitem__, cards_named(card))
            finds = [
                bracketed(effect.points, True)
                for effect in card.every_effect
                if isinstance(effect, Find) and not effect.card
            ]
            if max(finds, default=-1) > dearest:
                dearest = max(finds)
                waiting += self._findable(team, dearest)
        return cards

    def _findable(self, team: Sequence[Recruit], dearest: int) -> list[AnyCard]:
        gear: list[GearCard] = [*self.pool.all(WeaponCard), *self.pool.all(EquipmentCard)]
        nations = (None, team_nation(self.pool.pack.cards, team))
        return [card for card in gear if card.cost <= dearest and not card.printed_only and nation_of(card) in nations]


def team_warnings(cards: Mapping[str, AnyCard], team: Sequence[Recruit], objective: ObjectiveCard) -> list[str]:
    warnings = [str(each) for each in repeats(cards, team)]
    if (printed := objective.targets) and not team_hits(cards, team, objective):
        only = f"{' or '.join(printed.attacks)} attacks only, " if printed.attacks else ""
        needs = f"{only}Cover {printed.cover}"
        warnings.append(f"The team cannot damage the target, {printed.name}, with its weapons ({needs}). [OBJ-8]")
    return warnings


def _deck(cards: Iterable[AnyCard], set_aside: Sequence[str] = ()) -> tuple[str, ...]:
    drawn = [card for card in cards if isinstance(card, ActionCard | LocationCard | HostileCard | EventCard)]
    return tuple(sorted(card.id for card in drawn for _ in range(card.copies - set_aside.count(card.id))))
