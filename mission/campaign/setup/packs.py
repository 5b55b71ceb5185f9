"""The cards that a campaign names. Each brings in its own pack, and no other pack of the folder is used."""

from collections.abc import Iterator

from cards import kinds
from mission.campaign.rules.plan import Change, Plan
from mission.campaign.rules.progress import CampaignProgress
from mission.cardgame.setup.catalog import WantedCard, route_wanted
from mission.cardgame.setup.scenario_and_team_files import cards_wanted


def plan_wanted(plan: Plan, actions: str = "") -> Iterator[WantedCard]:
    for stage in plan.missions:
        yield from route_wanted({"mission": stage.mission, "objective": stage.objective, "hostiles": stage.hostiles})
        yield WantedCard(kinds.SituationCard, stage.situation or "")
        yield WantedCard(kinds.ActionCard, stage.actions or actions, is_deck=True)
        for change in (stage.setup, *stage.rewards, *stage.setbacks):
            yield from _change_wanted(change)
    yield from (WantedCard(kinds.SoldierCard, text) for text in plan.roster)


def progress_wanted(progress: CampaignProgress) -> Iterator[WantedCard]:
    yield from cards_wanted(progress.team, progress.situation)
    yield WantedCard(kinds.HostileCard, progress.deck or "", is_deck=True)
    for veteran in progress.roster.values():
        yield WantedCard(kinds.SoldierCard, veteran.card)
        yield from (WantedCard(kinds.Gear, card_id) for card_id in veteran.gear)
        yield from (WantedCard(kinds.SkillCard, card_id) for card_id in veteran.skills)
    for change in progress.waiting:
        yield from _change_wanted(change)


def _change_wanted(change: Change) -> Iterator[WantedCard]:
    yield from (WantedCard(kinds.ActionCard, text) for text in change.hand)
    yield from (WantedCard(kinds.Card, text) for text in change.add)
    for kind, pieces in (
        (kinds.LocationCard, change.locations),
        (kinds.HostileCard, change.hostiles),
        (kinds.EventCard, change.events),
    ):
        yield from (WantedCard(kind, laid.card) for laid in pieces)
