"""The muster, where the team for a mission is chosen: the suggested team, and the builder that changes it."""

from collections.abc import Callable, Collection, Iterable
from copy import copy

from msgspec.structs import replace

from cards.errors import BadInput
from cards.kinds import SituationCard, SoldierCard, WeaponCard
from mission.campaign.rules.campaign import Campaign
from mission.campaign.rules.progress import MusterDraft
from mission.cardgame.rules.state.setup import Recruit
from mission.cardgame.rules.team.buying import held
from mission.cardgame.setup.briefing import Briefing
from mission.cardgame.setup.firepower import is_soon_spent
from mission.cardgame.teams.automatic import LEAST_SPENT, Team, TeamShopper
from mission.cardgame.teams.builder import TeamBuilder

VETERANS_SHARE = 0.7  # Veterans may take this share of the Resources, and the rest buys what the mission needs.
LOWER_ROW = 0.92  # The team keeps to a lower Resource row if it can still spend this share of the Resources.
WORTH_RESTING = 1 / 3  # A Soldier who has lost this share of their Health needs a rest.


def in_need_of_rest(campaign: Campaign) -> set[str]:
    roster = campaign.progress.roster.values()
    return {veteran.card for veteran in roster if veteran.wounds >= WORTH_RESTING * veteran.health}


def _without(briefing: Briefing, resting: Collection[str]) -> Briefing:
    """Hides the resting Soldiers, unless that would leave no Player Soldier who can be paid for."""
    pool = copy(briefing.pool)
    pool.pack = pool.pack.changed({}, hidden=resting)
    can_lead = (card.kind == "player" and card.cost <= briefing.resources for card in pool.all(SoldierCard))
    return briefing._replace(pool=pool) if any(can_lead) else briefing


def suggested_team(campaign: Campaign, briefing: Briefing, resting: Collection[str]) -> Team:
    """Builds a team around the most seasoned Player Soldiers. If Soldiers do not carry over, any will do."""
    briefing = _without(briefing, resting)
    shopper = TeamShopper(briefing, _served(campaign, briefing)[:1])
    if campaign.plan.carry.soldiers and (core := _core(campaign, shopper)):
        team = shopper.filled(core, shopper.budgets(LOWER_ROW)[-1])
        if shopper.is_legal(team) and shopper.can_destroy(team):
            return team
    return shopper.best_team()


def _served(campaign: Campaign, briefing: Briefing) -> list[Recruit]:
    serving = set(briefing.pool.ids(SoldierCard))
    roster = [each for each in campaign.progress.roster.values() if each.player and each.card in serving]
    return [Recruit(each.card) for each in sorted(roster, key=lambda each: (-len(each.skills), -each.xp))]


def _core(campaign: Campaign, shopper: TeamShopper) -> Team:
    team: Team = ()
    for veteran in _served(campaign, shopper.briefing):
        has_gun = any(isinstance(each, WeaponCard) and not is_soon_spent(each) for each in held(shopper.cards, veteran))
        armed = next((each for each in shopper.leaders if each.card == veteran.card), None)
        more = (*team, veteran if has_gun or armed is None else armed)
        if shopper.cost(more) <= VETERANS_SHARE * shopper.resources and shopper.is_legal(more):
            team = more
    return team


def _as_now(campaign: Campaign, briefing: Briefing, team: Iterable[Recruit]) -> Team:
    """Returns the members who can still serve, without the bought skills that they have since been taught."""
    cards, serving, roster = briefing.pool.pack.cards, set(briefing.pool.ids(SoldierCard)), campaign.progress.roster
    able = []
    for recruit in team:
        if recruit.card in serving and all(each in cards for each in (*recruit.gear, *recruit.skills)):
            taught = roster[recruit.card].skills if recruit.card in roster else {}
            able.append(replace(recruit, skills=tuple(each for each in recruit.skills if each not in taught)))
    return tuple(able)


def _last_team(campaign: Campaign, briefing: Briefing) -> Team:
    """Returns the last mission's team. Gear that carries over is not bought again."""
    team = _as_now(campaign, briefing, campaign.progress.team)
    return tuple(Recruit(each.card, skills=each.skills) for each in team) if campaign.plan.carry.gear else team


class MusterBuilder(TeamBuilder):
    """A team builder that offers only the Soldiers who can serve."""

    def __init__(self, campaign: Campaign, briefing: Briefing, stored: MusterDraft | None = None) -> None:
        super().__init__(briefing)
        self.campaign = campaign
        self.stored = stored if stored and stored.stage == campaign.stage.id else None
        resting = _as_now(campaign, briefing, stored.resting if stored else ())
        self.resting = {recruit.card: recruit for recruit in resting}

    def changes(self) -> dict[str, Callable[[str], None]]:
        return super().changes() | {"rest": self.rest, "take": self.take}

    def as_draft(self) -> MusterDraft:
        situation = self.briefing.situation
        return MusterDraft(
            stage=self.campaign.stage.id,
            team=tuple(self.team),
            situation=situation.id if situation else None,
            resting=tuple(self.resting.values()),
        )

    def rest(self, text: str) -> None:
        """Dismisses the Soldier, and remembers what was bought for them."""
        self.select(text or str(self.chosen + 1))
        recruit = self.team[self.chosen]
        self.resting[recruit.card] = recruit
        self.dismiss("")

    def take(self, text: str) -> None:
        """Adds the Soldier with what they had when they were rested, or else in the last mission."""
        self.add(text)
        kits = {recruit.card: recruit for recruit in _last_team(self.campaign, self.briefing)} | self.resting
        self.team[-1] = kits.get(self.team[-1].card, self.team[-1])

    def draft(self) -> None:
        """Starts from the stored draft, or else from the last team if it still suits (CMP-2), or else a new one."""
        if self.stored:
            chosen = self.cards.get(self.stored.situation or "")
            situation = chosen if isinstance(chosen, SituationCard) else self.briefing.situation
            self.start_from(_as_now(self.campaign, self.briefing, self.stored.team), situation)
            return
        team = _last_team(self.campaign, self.briefing) if self.campaign.plan.carry.soldiers else ()
        if team and not any(self.briefing.refusals(team)) and not self.briefing.warnings(team):
            shopper = TeamShopper(self.briefing, team)
            is_small = shopper.cost(team) < LEAST_SPENT * shopper.resources
            team = shopper.filled(team, shopper.budgets(LOWER_ROW)[-1]) if is_small else team
            if shopper.can_destroy(team):
                self.team = list(team)
                return
        self.team = list(suggested_team(self.campaign, self.briefing, ()))

    def auto(self, text: str = "") -> None:
        self.team, self.chosen = list(suggested_team(self.campaign, self.briefing, in_need_of_rest(self.campaign))), 0

    def situation(self, text: str) -> None:
        if self.campaign.stage.situation:
            raise BadInput("The campaign sets this mission's Situation. [CMP-1]")
        super().situation(text)
