"""A sensible legal team for any Mission and Objective, chosen by the cards' numbers and effects."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from cards.errors import BadInput
from cards.kinds import Bought, Card, EquipmentCard, LocationCard, SkillCard, SoldierCard, WeaponCard
from cards.pack import CardT
from cards.progress import report_progress
from mission.cardgame.rules.state.setup import Recruit
from mission.cardgame.rules.team.buying import held, nation_of, recruit_refusals, soldier_card, team_nation
from mission.cardgame.rules.team.mission_terms import buying_ban, least_soldiers
from mission.cardgame.setup.briefing import Briefing
from mission.cardgame.setup.firepower import hits_on_target, is_soon_spent
from mission.cardgame.teams.purchases import with_ammo, with_card
from mission.cardgame.teams.strength import WEIGHTS, Share, Strength

MOST_PLAYERS, MOST_SOLDIERS = 4, 8
MOST_PURCHASES = 16  # The limit for one Soldier is needed because a card may cost and weigh nothing.
LONG_LIST = 24  # In a large collection, only this many cards of each sort are scored in full.
SHORTLIST = 6
LEADERS = 3
LEAST_SPENT = 0.8  # A team spends at least this share. Only a search can show that a smaller team does better.

Team = tuple[Recruit, ...]
Weights = Mapping[str, float]


class Purchase(NamedTuple):
    """One purchase: a new Soldier, or one more card for a Soldier on the team."""

    recruit: Recruit
    place: int | None = None
    instead_of: Recruit | None = None
    card: Bought | None = None

    def taken_by(self, team: Team) -> Team:
        if self.place is None:
            return (*team, self.recruit)
        return (*team[: self.place], self.recruit, *team[self.place + 1 :])


class TeamShopper:
    """Buys teams for a Mission from a shortlist of one nation's cards. The nation is that of `team`, if given."""

    def __init__(self, briefing: Briefing, team: Sequence[Recruit] = ()) -> None:
        pool, mission, objective = briefing.pool, briefing.mission, briefing.objective
        self.briefing, self.cards, self.resources = briefing, pool.pack.cards, briefing.resources
        hostiles = [card for deck in briefing.decks() for card in pool.hostiles(deck)]
        self.strength = Strength(self.cards, mission, objective, pool.all(LocationCard, mission.region), hostiles)
        escorts = (mission.protect, objective.protect)
        soldiers = [card for card in pool.all(SoldierCard) if card.id not in escorts and not card.unknown]
        if all(card.kind != "player" for card in soldiers):
            anyone = (pool.pack.get(SoldierCard, card_id) for card_id in pool.loaded(SoldierCard))
            soldiers += [card for card in anyone if card.kind == "player" and not card.unknown]
        goods: list[Bought] = [*pool.all(WeaponCard), *pool.all(SkillCard), *pool.all(EquipmentCard)]
        goods = [card for card in goods if not (card.unknown or card.printed_only) and card.cost >= 0]
        soldiers = [card for card in soldiers if not buying_ban(card, mission, briefing.situation)]
        goods = [card for card in goods if not buying_ban(card, mission, briefing.situation)]
        nation = team_nation(self.cards, team) or self._nation(soldiers, goods, hostiles)
        self.soldiers = _likely_soldiers([card for card in soldiers if nation_of(card) in (None, nation)])
        goods = [card for card in goods if nation_of(card) in (None, nation)]
        guns, others = self._weapons([card for card in goods if isinstance(card, WeaponCard) and not card.mounts])
        plain, middling = self._shortlist_soldiers(guns)
        kit = _likely_kit([card for card in goods if not isinstance(card, WeaponCard) and not card.manual])
        kit.sort(key=lambda card: -self._bargain(plain, [*plain[1:], self.strength.share(with_card(middling, card))]))
        self.extras: list[Bought] = [*others, *guns, *_one_of_each_name(kit)[: 2 * SHORTLIST]]

    def _nation(self, soldiers: Sequence[SoldierCard], goods: Sequence[Card], hostiles: Sequence[Card]) -> str | None:
        """Picks a nation with a Player Soldier: the Mission's, or else the largest that is not the enemy's."""
        sizes = Counter(nation_of(card) for card in (*soldiers, *goods) if card.nation)
        led = {nation_of(card) for card in soldiers if card.kind == "player" and card.cost <= self.resources}
        enemies, own = set(map(nation_of, hostiles)), nation_of(self.briefing.mission)
        able = [nation for nation in sizes if nation in led] or list(sizes)
        return max(able, key=lambda nation: (nation not in enemies, nation == own, sizes[nation]), default=None)

    def _weapons(self, weapons: Sequence[WeaponCard]) -> tuple[list[WeaponCard], list[WeaponCard]]:
        """Shortlists the best guns for their price, the best that are soon spent, and the best against the target."""
        objective = self.strength.objective
        weapons = _first_of_each(
            weapons,
            lambda card: repr(
                (
                    card.cost,
                    card.weight,
                    card.ranges,
                    card.modes,
                    card.penetration,
                    card.traits,
                    card.needs,
                    is_soon_spent(card),
                )
            ),
        )
        kills = {card.id: sum(self.strength.shot(card, distance).kills for distance in (0, 1)) for card in weapons}
        useful = sorted(
            (card for card in weapons if kills[card.id]), key=lambda card: -kills[card.id] / (card.cost + 8)
        )
        guns = _one_of_each_name(card for card in useful if not is_soon_spent(card) and not card.needs)[:4]
        power = {card.id: hits_on_target(card, objective) for card in weapons if objective.targets}
        breakers = sorted(
            (card for card in weapons if power.get(card.id)),
            key=lambda card: -power[card.id] * (card.counters if card.expended else 2) / (card.cost + 1),
        )
        others = _one_of_each_name([*[card for card in useful if is_soon_spent(card)][:SHORTLIST], *breakers[:4]])
        return guns, [card for card in others if card not in guns]

    def _shortlist_soldiers(self, guns: Sequence[WeaponCard]) -> tuple[list[Share], Recruit]:
        """Scores each Soldier by what they add to a team of average ones. Returns that team and its Soldier."""
        share, briefing = self.strength.share, self.briefing
        armed = [
            recruit
            for card in self.soldiers
            for recruit in (Recruit(card.id), *(Recruit(card.id, (gun.id,)) for gun in guns if card.kind == "player"))
            if share(recruit).cost <= self.resources
            and not any(recruit_refusals(self.cards, briefing.mission, recruit, briefing.situation))
        ]
        players = sorted(filter(self._is_player, armed), key=lambda recruit: -self.score([recruit]))
        if not players:
            raise BadInput(self._too_poor())
        middling = players[len(players) // 3]
        plain = [share(middling)] * max(1, round(self.resources / 2 / max(share(middling).cost, 1)))
        armed.sort(key=lambda recruit: -self._bargain(plain, [*plain, share(recruit)]))
        self.leaders = list(filter(self._is_player, armed))
        best = list(dict.fromkeys(recruit.card for recruit in self.leaders))[:SHORTLIST]
        self.hires = [recruit for recruit in self.leaders if recruit.card in best]
        others = [recruit for recruit in armed if not self._is_player(recruit)]
        # If the team fills up before the budget is spent, the strongest are worth trying at any price.
        strongest = sorted(others[2 * SHORTLIST :], key=lambda recruit: -self._gain(plain, [*plain, share(recruit)]))
        self.hires += others[: 2 * SHORTLIST] + strongest[:SHORTLIST]
        return plain, middling

    def _bargain(self, before: Sequence[Share], after: Sequence[Share]) -> float:
        price = sum(each.cost for each in after) - sum(each.cost for each in before)
        return self._gain(before, after) / max(price, 0.5)

    def _gain(self, before: Sequence[Share], after: Sequence[Share]) -> float:
        weights = {**WEIGHTS, "enemy": 0.0}
        return self.strength.score(after, weights) - self.strength.score(before, weights)

    def _too_poor(self) -> str:
        players = [card for card in self.briefing.pool.all(SoldierCard) if card.kind == "player"]
        if not players:
            return "These packs hold no Player Soldier, and a team needs one. [SET-2]"
        cheapest = min(players, key=lambda card: card.cost)
        return (
            f"No Player Soldier can be had for the {self.resources} Resources of {self.briefing.mission.name}, which "
            f"is too few for any team: the cheapest, {cheapest.name}, costs {cheapest.cost}. [SET-2]"
        )

    def _is_player(self, recruit: Recruit) -> bool:
        return soldier_card(self.cards, recruit).kind == "player"

    def cost(self, team: Sequence[Recruit]) -> int:
        return int(sum(self.strength.share(recruit).cost for recruit in team))

    def score(self, team: Sequence[Recruit], weights: Weights = WEIGHTS) -> float:
        return self.strength.score(map(self.strength.share, team), weights)

    def budgets(self, least: float = LEAST_SPENT) -> list[int]:
        """Returns all the Resources, and the top of each lower Resource row, which meets fewer Hostiles (LOC-3)."""
        most = self.resources
        return [most, *(top for top in reversed(self.briefing.objective.bands) if least * most <= top < most)]

    def best_team(self) -> Team:
        firsts = list({recruit.card: recruit for recruit in reversed(self.leaders)}.values())
        firsts.sort(key=self.leaders.index)
        teams = [self.filled((leader,), budget) for budget in self.budgets() for leader in firsts[:LEADERS]]
        if not any(map(self.can_destroy, teams)):
            # The best leaders may leave no Resources or Loadout for the weapon that the target needs.
            cards = [soldier_card(self.cards, recruit) for recruit in firsts]
            cheapest, strongest = (
                sorted(cards, key=lambda card: card.cost),
                sorted(cards, key=lambda card: -card.loadout),
            )
            bare = [Recruit(card.id) for card in (*cheapest[:SHORTLIST], *strongest[:SHORTLIST])]
            teams += [self.filled((leader,), self.resources) for leader in bare]
        enough = LEAST_SPENT * self.resources
        legal = [team for team in teams if self.is_legal(team)]
        if not legal:
            refusal = next(self.briefing.refusals(teams[0]), "It would have more Soldiers than one player can run.")
            raise BadInput(f"No automatic team was found for {self.briefing.mission.name}. {refusal}")
        return max(legal, key=lambda team: (self.can_destroy(team), self.cost(team) >= enough, self.score(team)))

    def can_destroy(self, team: Team) -> bool:
        return sum(self.strength.share(recruit).target_hits for recruit in team) >= self.strength.hits_needed

    def is_legal(self, team: Team) -> bool:
        """An automatic team must also be small enough for one player to run."""
        return len(team) <= MOST_SOLDIERS and sum(map(self._is_player, team)) <= MOST_PLAYERS and self.keeps_rules(team)

    def keeps_rules(self, team: Team) -> bool:
        people = {self.cards[recruit.card].name for recruit in team}
        return len(people) == len(team) and not any(self.briefing.refusals(team))

    def filled(self, team: Team, budget: int, weights: Weights = WEIGHTS, shunned: Iterable[str] = ()) -> Team:
        """The best that the team can be made within the budget.

        Bargains can take every place and leave the budget nothing worth buying. So a full team is bought again without
        its cheapest new Soldier, until places are no longer what is short.
        """
        team = self._up_to_size(team)
        shunned, own = set(shunned), {recruit.card for recruit in team}
        teams = [self._bought(team, budget, weights, shunned)]
        while len(teams[-1]) >= MOST_SOLDIERS > len(team):
            hired = [recruit for recruit in teams[-1] if recruit.card not in own]
            shunned.add(min(hired, key=lambda recruit: self.cost([recruit])).card)
            teams.append(self._bought(team, budget, weights, shunned))
        return max(teams, key=lambda each: self.score(each, weights))

    def _up_to_size(self, team: Team) -> Team:
        """The team, with the cheapest Soldiers that it needs to reach the least size that is asked for (TEM-6)."""
        least = least_soldiers(self.briefing.mission, self.briefing.situation)
        for card in sorted(self.soldiers, key=lambda card: card.cost) if len(team) < least else ():
            has_place = card.kind != "player" or sum(map(self._is_player, team)) < MOST_PLAYERS
            if len(team) < least and has_place and all(self.cards[each.card].name != card.name for each in team):
                team = (*team, Recruit(card.id))
        return team

    def _bought(self, team: Team, budget: int, weights: Weights, shunned: Container[str]) -> Team:
        """The team, after buying whatever adds most for its price until nothing more helps or fits.

        Gains shrink as a team grows, so an offer is priced again only when its old price would make it the best.
        """
        weights = {**weights, "enemy": 0.0}  # The budget has fixed the Resource row already.
        waiting: list[tuple[float, int, Purchase, Team]] = []
        strength, order = self.strength, count()
        shares = list(map(strength.share, team))
        score, spent = strength.score(shares, weights), self.cost(team)

        def price(offer: Purchase) -> None:
            if (offer.card.id if offer.card else offer.recruit.card) in shunned:
                return
            share, place = strength.share(offer.recruit), offer.place
            if place is None:
                cost, others = share.cost, shares
            else:
                cost, others = share.cost - shares[place].cost, shares[:place] + shares[place + 1 :]
            if spent + cost <= budget and (gain := strength.score([*others, share], weights) - score) > 0:
                heappush(waiting, (-gain / max(cost, 0.5), next(order), offer, team))

        for offer in self.offers(team):
            price(offer)
        while waiting:
            report_progress("Choosing a team")
            _, _, offer, priced_for = heappop(waiting)
            if offer.place is None and any(recruit.card == offer.recruit.card for recruit in team):
                continue
            if offer.place is not None and team[offer.place] is not offer.instead_of:
                continue
            if priced_for is not team:
                price(offer)
            elif self.is_legal(offer.taken_by(team)):
                team = offer.taken_by(team)
                shares = list(map(strength.share, team))
                score, spent = strength.score(shares, weights), self.cost(team)
                for more in self._extras_for(team, len(team) - 1 if offer.place is None else offer.place):
                    price(more)
        return tuple(sorted(team, key=lambda recruit: not self._is_player(recruit)))

    def offers(self, team: Team) -> Iterator[Purchase]:
        yield from map(Purchase, self.hires)
        for place in range(len(team)):
            yield from self._extras_for(team, place)

    def _extras_for(self, team: Team, place: int) -> Iterator[Purchase]:
        recruit = team[place]
        holding = {card.name for card in held(self.cards, recruit)}
        purchases = len(recruit.gear) + len(recruit.skills) + sum(recruit.ammo.values())
        for card in self.extras if self._is_player(recruit) and purchases < MOST_PURCHASES else ():
            if isinstance(card, WeaponCard) and card.shot_cost is not None:  # A launcher needs at least one shot.
                armed = recruit if card.name in holding else with_card(recruit, card)
                yield Purchase(with_ammo(armed, card.id, card.shots_each), place, recruit, card)
            elif card.name not in holding or (isinstance(card, WeaponCard) and card.expended):
                yield Purchase(with_card(recruit, card), place, recruit, card)


def _likely_soldiers(cards: Sequence[SoldierCard]) -> list[SoldierCard]:
    def worth(card: SoldierCard) -> float:
        body = card.health + card.cover + card.xp + 2 * (card.cx + len(card.gear))
        return (body + 3 * card.row(card.health).actions) / (max(card.cost, 0) + 4)

    players = sorted((card for card in cards if card.kind == "player"), key=worth, reverse=True)
    others = sorted((card for card in cards if card.kind != "player"), key=worth, reverse=True)
    cheapest = sorted(players, key=lambda card: card.cost)[:SHORTLIST]
    dearest = sorted(others, key=lambda card: -card.cost)[:SHORTLIST]
    kept = {card.id for card in (*players[:LONG_LIST], *cheapest, *others[:LONG_LIST], *dearest)}
    return [card for card in cards if card.id in kept]


def _likely_kit(cards: Sequence[Bought]) -> list[Bought]:
    useful = [card for card in cards if card.always or card.effects or card.xp or card.cx or card.gear]
    unlike = _first_of_each(useful, lambda card: repr((card.cost, card.always, card.effects, card.xp, card.cx)))
    return sorted(unlike, key=lambda card: card.cost)[: 2 * LONG_LIST]


def _one_of_each_name(cards: Iterable[CardT]) -> list[CardT]:
    return _first_of_each(cards, lambda card: card.name)


def _first_of_each(cards: Iterable[CardT], likeness: Callable[[CardT], str]) -> list[CardT]:
    first: dict[str, CardT] = {}
    for card in cards:
        first.setdefault(likeness(card), card)
    return list(first.values())
