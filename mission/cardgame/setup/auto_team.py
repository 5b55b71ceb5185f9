"""A sensible legal team for any Mission and Objective, chosen by the cards' numbers and effects."""

from collections.abc import Container, Iterator, Mapping, Sequence
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from cards.errors import BadInput
from cards.kinds import (
    Bought,
    EquipmentCard,
    LocationCard,
    MissionCard,
    ObjectiveCard,
    SkillCard,
    SoldierCard,
    WeaponCard,
)
from cards.pack import Pack
from mission.cardgame.rules.setup import Recruit
from mission.cardgame.rules.team import soldier_card, team_refusals
from mission.cardgame.setup.briefing import Briefing
from mission.cardgame.setup.firepower import hits_on_target
from mission.cardgame.setup.pool import Collection, Pool
from mission.cardgame.setup.strength import WEIGHTS, Share, Strength

MOST_PLAYERS, MOST_SOLDIERS = 4, 8
SHORTLIST = 6
LEADERS = 3
LEAST_SPENT = 0.8  # Of the Resources. Whether a smaller team pays, by meeting fewer Hostiles, is for a search to show.

Team = tuple[Recruit, ...]
Weights = Mapping[str, float]


def auto_team(pack: Pack, mission: MissionCard, objective: ObjectiveCard) -> Team:
    pool = Pool(Collection(pack, frozenset(), frozenset()), mission.id)
    return Market(Briefing(pool, mission, objective)).best_team()


class Offer(NamedTuple):
    """A new Soldier, or the one in that place with one more card."""

    recruit: Recruit
    place: int | None = None
    instead_of: Recruit | None = None
    card: Bought | None = None

    def taken_by(self, team: Team) -> Team:
        if self.place is None:
            return (*team, self.recruit)
        return (*team[: self.place], self.recruit, *team[self.place + 1 :])


class Market:
    """What can be had for a Mission, cut down to what is worth a look."""

    def __init__(self, briefing: Briefing) -> None:
        pool, mission, objective = briefing.pool, briefing.mission, briefing.objective
        pack = pool.pack
        self.cards, self.mission, self.objective = pack.cards, mission, objective
        self.resources = mission.resources
        hostiles = [card for deck in briefing.decks() for card in pool.hostiles(deck)]
        self.strength = Strength(pack.cards, mission, objective, pool.all(LocationCard, mission.region), hostiles)
        escorts = (mission.protect, objective.protect)
        soldiers = [card for card in pool.all(SoldierCard) if card.id not in escorts and not card.unknown]
        if all(card.kind != "player" for card in soldiers):
            soldiers += [card for card in pack.all(SoldierCard) if card.kind == "player" and not card.unknown]
        self.soldiers = soldiers
        goods: list[Bought] = [*pool.all(WeaponCard), *pool.all(SkillCard), *pool.all(EquipmentCard)]
        self.goods = [card for card in goods if not card.unknown and card.cost >= 0]
        self._shortlist()

    def _shortlist(self) -> None:
        weapons = [card for card in self.goods if isinstance(card, WeaponCard)]
        kills = {card.id: sum(self.strength.shot(card, each).kills for each in (0, 1)) for card in weapons}
        weapons.sort(key=lambda card: -kills[card.id] / (card.cost + 8))
        guns = [card for card in weapons if kills[card.id] and not (card.expended or card.single_shot)][:4]
        blasts = [card for card in weapons if kills[card.id] and (card.expended or card.single_shot)][:4]
        power = {card.id: hits_on_target(card, self.objective) for card in weapons if self.objective.targets}
        breakers = sorted(
            (card for card in weapons if power.get(card.id)),
            key=lambda card: -power[card.id] * (card.counters if card.expended else 2) / (card.cost + 1),
        )
        armed = [
            recruit
            for card in self.soldiers
            for recruit in (Recruit(card.id), *(Recruit(card.id, (gun.id,)) for gun in guns if card.kind == "player"))
            if not any(self._refusals_alone(recruit))
        ]
        players = [recruit for recruit in armed if self._is_player(recruit)]
        if not players:
            raise BadInput(self._too_poor())
        # Each is judged by what it adds to a plain team of the size that the Resources allow.
        middling = sorted(players, key=lambda each: -self.strength.score([self.strength.share(each)]))[
            len(players) // 3
        ]
        share = self.strength.share(middling)
        plain = [share] * max(1, round(self.mission.resources / 2 / max(share.cost, 1)))
        armed.sort(key=lambda recruit: -self._bargain(plain, [*plain, self.strength.share(recruit)]))
        self.leaders = [recruit for recruit in armed if self._is_player(recruit)]
        best = list(dict.fromkeys(recruit.card for recruit in self.leaders))[:SHORTLIST]
        self.hires = [recruit for recruit in self.leaders if recruit.card in best]
        self.hires += [recruit for recruit in armed if not self._is_player(recruit)][: 2 * SHORTLIST]
        kit = [card for card in self.goods if not isinstance(card, WeaponCard) and (card.always or card.effects)]
        kit.sort(key=lambda card: -self._bargain(plain, [*plain[1:], self.strength.share(with_card(middling, card))]))
        self.extras: list[Bought] = list({card.id: card for card in (*blasts, *breakers[:4], *guns, *kit[:8])}.values())

    def _bargain(self, before: Sequence[Share], after: Sequence[Share]) -> float:
        weights = {**WEIGHTS, "enemy": 0.0}
        price = sum(each.cost for each in after) - sum(each.cost for each in before)
        return (self.strength.score(after, weights) - self.strength.score(before, weights)) / max(price, 0.5)

    def _refusals_alone(self, recruit: Recruit) -> Iterator[object]:
        refusals = team_refusals(self.cards, self.mission, [recruit])
        return (each for each in refusals if self._is_player(recruit) or each.rule != "SET-2")

    def _too_poor(self) -> str:
        players = [card for card in self.soldiers if card.kind == "player"]
        if not players:
            return "These packs hold no Player Soldier, and a team needs one. [SET-2]"
        cheapest = min(players, key=lambda card: card.cost)
        return (
            f"No Player Soldier can be had for the {self.mission.resources} Resources of {self.mission.name}, so no "
            f"team can: the cheapest, {cheapest.name}, costs {cheapest.cost}. [SET-2]"
        )

    def _is_player(self, recruit: Recruit) -> bool:
        return soldier_card(self.cards, recruit).kind == "player"

    def cost(self, team: Sequence[Recruit]) -> int:
        return int(sum(self.strength.share(recruit).cost for recruit in team))

    def score(self, team: Sequence[Recruit], weights: Weights = WEIGHTS) -> float:
        return self.strength.score(map(self.strength.share, team), weights)

    def budgets(self, least: float = LEAST_SPENT) -> list[int]:
        """All the Resources, and the top of each lower Resource row, which meets fewer Hostiles (LOC-3)."""
        most = self.mission.resources
        return [most, *(top for top in reversed(self.objective.bands) if least * most <= top < most)]

    def best_team(self) -> Team:
        firsts = list({recruit.card: recruit for recruit in reversed(self.leaders)}.values())
        firsts.sort(key=self.leaders.index)
        teams = [self.filled((leader,), budget) for budget in self.budgets() for leader in firsts[:LEADERS]]
        if not any(map(self._can_destroy, teams)):
            # The best leaders may leave no Resources or Loadout for the weapon that the target needs.
            cards = [soldier_card(self.cards, recruit) for recruit in firsts]
            cheapest, strongest = (
                sorted(cards, key=lambda card: card.cost),
                sorted(cards, key=lambda card: -card.loadout),
            )
            bare = [Recruit(card.id) for card in (*cheapest[:SHORTLIST], *strongest[:SHORTLIST])]
            teams += [self.filled((leader,), self.mission.resources) for leader in bare]
        enough = LEAST_SPENT * self.mission.resources
        legal = [team for team in teams if self.is_legal(team)]
        return max(legal, key=lambda team: (self._can_destroy(team), self.cost(team) >= enough, self.score(team)))

    def _can_destroy(self, team: Team) -> bool:
        return sum(self.strength.share(recruit).target_hits for recruit in team) >= self.strength.hits_needed

    def is_legal(self, team: Team) -> bool:
        """As an automatic team, which is no more than one player can run."""
        return len(team) <= MOST_SOLDIERS and sum(map(self._is_player, team)) <= MOST_PLAYERS and self.keeps_rules(team)

    def keeps_rules(self, team: Team) -> bool:
        people = {self.cards[recruit.card].name for recruit in team}
        return len(people) == len(team) and not any(team_refusals(self.cards, self.mission, team))

    def filled(self, team: Team, budget: int, weights: Weights = WEIGHTS, shunned: Container[str] = ()) -> Team:
        """The team, after buying whatever adds most for its price until nothing more helps or fits.

        Gains shrink as a team grows, so an offer is priced again only when its old price would make it the best.
        """
        weights = {**weights, "enemy": 0.0}  # The budget has settled that.
        waiting: list[tuple[float, int, Offer, Team]] = []
        order, score, spent = count(), self.score(team, weights), self.cost(team)

        def price(offer: Offer) -> None:
            if (offer.card.id if offer.card else offer.recruit.card) in shunned:
                return
            cost = self.strength.share(offer.recruit).cost
            cost -= self.strength.share(offer.instead_of).cost if offer.instead_of else 0
            if spent + cost <= budget and (gain := self.score(offer.taken_by(team), weights) - score) > 0:
                heappush(waiting, (-gain / max(cost, 0.5), next(order), offer, team))

        for offer in self.offers(team):
            price(offer)
        while waiting:
            _, _, offer, priced_for = heappop(waiting)
            if offer.place is not None and team[offer.place] is not offer.instead_of:
                continue
            if priced_for is not team:
                price(offer)
            elif self.is_legal(offer.taken_by(team)):
                team = offer.taken_by(team)
                score, spent = self.score(team, weights), self.cost(team)
                for more in self._extras_for(team, len(team) - 1 if offer.place is None else offer.place):
                    price(more)
        return tuple(sorted(team, key=lambda recruit: not self._is_player(recruit)))

    def offers(self, team: Team) -> Iterator[Offer]:
        yield from map(Offer, self.hires)
        for place in range(len(team)):
            yield from self._extras_for(team, place)

    def _extras_for(self, team: Team, place: int) -> Iterator[Offer]:
        if self._is_player(team[place]):
            yield from (Offer(with_card(team[place], card), place, team[place], card) for card in self.extras)


def with_card(recruit: Recruit, card: Bought) -> Recruit:
    if isinstance(card, SkillCard):
        return replace(recruit, skills=(*recruit.skills, card.id))
    return replace(recruit, gear=(*recruit.gear, card.id))
