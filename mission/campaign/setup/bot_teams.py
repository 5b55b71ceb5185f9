"""A bot's teams. Buying one takes as long as a game, so it is bought once a mission and then fitted to the roster."""

from collections import Counter
from collections.abc import Collection

from msgspec.structs import replace

from cards.kinds import SoldierCard
from mission.campaign.rules.campaign import Campaign
from mission.campaign.setup.campaign_cards import CampaignCards
from mission.campaign.setup.muster import suggested_team
from mission.cardgame.rules.state.setup import Recruit
from mission.cardgame.rules.team import buying
from mission.cardgame.setup.briefing import Briefing
from mission.cardgame.teams.automatic import MOST_SOLDIERS, Team, TeamShopper
from mission.cardgame.teams.purchases import less_card


def bot_team(cards: CampaignCards, campaign: Campaign, briefing: Briefing, resting: Collection[str]) -> Team:
    pattern = _pattern(cards, campaign, briefing)
    team = _fitted(campaign, briefing, pattern, resting)
    if any(briefing.refusals(team)) or briefing.warnings(team):
        return suggested_team(campaign, briefing, resting)
    return team


def _pattern(cards: CampaignCards, campaign: Campaign, briefing: Briefing) -> Team:
    """Returns the best team of fresh Soldiers. It depends only on its cache key, so earlier runs cannot affect it."""
    stage, mission = campaign.stage, briefing.mission
    key = (stage.id, briefing.deck, mission.resources, mission.loadout)
    if key not in cards.patterns:
        fresh = cards.briefing(Campaign(campaign.plan, 0, campaign.leaders), stage)
        mission = replace(fresh.mission, resources=mission.resources, loadout=mission.loadout)
        cards.patterns[key] = TeamShopper(fresh._replace(mission=mission, deck=briefing.deck)).best_team()
    return cards.patterns[key]


def _fitted(campaign: Campaign, briefing: Briefing, pattern: Team, resting: Collection[str]) -> Team:
    """Gives the pattern's gear and skills to the veterans, and spends the rest of its cost on other Soldiers."""
    cards, roster = briefing.pool.pack.cards, campaign.progress.roster
    budget, nations = _cost(cards, pattern), (None, buying.team_nation(cards, pattern))
    free = [
        card for card in briefing.pool.all(SoldierCard) if card.id not in resting and buying.nation_of(card) in nations
    ]
    wanted = [recruit.card for recruit in pattern]
    leaders = [recruit for recruit in pattern if buying.soldier_card(cards, recruit).kind == "player"]

    def claim(card: SoldierCard) -> tuple[int, bool, int]:
        veteran = roster.get(card.id)
        return -len(veteran.skills) if veteran else 0, card.id not in wanted, card.cost

    chosen = _different(sorted((card for card in free if card.kind == "player"), key=claim))[: len(leaders)]
    kits = {recruit.card: recruit for recruit in leaders}
    spare = [recruit for recruit in leaders if all(recruit.card != card.id for card in chosen)]
    team = [_kitted(briefing, card, kits.get(card.id) or spare.pop(0)) for card in chosen]
    while _cost(cards, team) > budget and (laden := [each for each in team if len(each.gear + each.skills) > 1]):
        most = max(laden, key=lambda each: len(each.gear + each.skills))
        team[team.index(most)] = less_card(most, (*most.gear, *most.skills)[-1])
    others = (card for card in free if card.kind != "player" and (card.id in wanted or card.gear or card.squad_fire))
    for card in _different(sorted(others, key=lambda card: (card.id not in wanted, -card.cost))):
        if len(team) < MOST_SOLDIERS and _cost(cards, team) + card.cost <= budget:
            team.append(Recruit(card.id))
    return tuple(team)


def _cost(cards: buying.Cards, team: Collection[Recruit]) -> int:
    return sum(buying.points(cards, recruit) for recruit in team)


def _different(cards: list[SoldierCard]) -> list[SoldierCard]:
    """Keeps the first card of each name, because cards with one name are the same person."""
    first = {card.name: card for card in reversed(cards)}
    return [card for card in cards if first[card.name] is card]


def _kitted(briefing: Briefing, card: SoldierCard, kit: Recruit) -> Recruit:
    """Returns the Soldier with as much of the kit as they lack and may carry."""
    cards, recruit = briefing.pool.pack.cards, replace(kit, card=card.id)
    has = Counter(each.id for each in buying.held(cards, Recruit(card.id)))
    for card_id in (Counter((*kit.gear, *kit.skills)) & has).elements():
        recruit = less_card(recruit, card_id)
    while (bought := recruit.gear + recruit.skills) and any(
        buying.recruit_refusals(cards, briefing.mission, recruit, briefing.situation)
    ):
        recruit = less_card(recruit, bought[-1])
    return recruit
