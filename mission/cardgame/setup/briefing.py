"""A Mission with its Objective and its enemy, and the cards that a game of it needs."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from cards.kinds import ActionCard, AnyCard, HostileCard, LocationCard, MissionCard, ObjectiveCard, SoldierCard
from cards.names import slug
from cards.pack import Pack
from mission.cardgame.rules.setup import CardSetup, Recruit
from mission.cardgame.setup.pool import Pool


class Briefing(NamedTuple):
    """All of a set-up but its team."""

    pool: Pool
    mission: MissionCard
    objective: ObjectiveCard
    deck: str | None = None  # None when any that fits may be met.

    def decks(self) -> list[str]:
        return [self.deck] if self.deck else self.pool.decks()

    def changed(self, changes: Mapping[str, str]) -> "Briefing":
        """With those changes that are to the Mission and Objective."""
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
        """With the usual options. Whether it is legal is not checked."""
        pool, mission, objective = self.pool, self.mission, self.objective
        drawn = [*pool.ids(ActionCard, mission.region), *pool.ids(LocationCard, mission.region)]
        hostiles = [card.id for card in pool.hostiles(deck)]
        escorts = [Recruit(card.protect) for card in (mission, objective) if card.protect]
        used = [
            mission.id,
            objective.id,
            *drawn,
            *hostiles,
            *_team_cards(pool.pack, (*team, *escorts)),
            *filter(None, [objective.quarry]),
        ]
        cards = self._changed({card_id: pool.pack.cards[card_id] for card_id in used}, changes or {})
        actions = [card for card_id in drawn if isinstance(card := cards[card_id], ActionCard)]
        locations = _deck(cards[card_id] for card_id in drawn if isinstance(cards[card_id], LocationCard))
        own_deck = any(card.marker and card.copies for card in actions)
        return CardSetup(
            scenario=f"{mission.id}+{objective.id}+{slug(deck)}",
            title=f"{mission.name}: {objective.name}, against {deck}",
            cards=cards,
            mission=mission.id,
            objective=objective.id,
            team=tuple(team),
            action_deck=_deck(actions) + (() if own_deck else locations),
            location_deck=locations if own_deck else None,
            hostile_deck=_deck((cards[card_id] for card_id in hostiles), set_aside=objective.quarry),
        )


def _team_cards(pack: Pack, team: Sequence[Recruit]) -> Iterator[str]:
    for recruit in team:
        yield from (recruit.card, *pack.get(SoldierCard, recruit.card).gear, *recruit.gear, *recruit.skills)


def _deck(cards: Iterable[AnyCard], set_aside: str = "") -> tuple[str, ...]:
    drawn = [card for card in cards if isinstance(card, ActionCard | LocationCard | HostileCard)]
    return tuple(sorted(card.id for card in drawn for _ in range(card.copies - (card.id == set_aside))))
