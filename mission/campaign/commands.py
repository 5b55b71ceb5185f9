"""The table of a campaign's steps: in which phases each is offered, why it may be refused, and what it does.

The prompt, the pages and Gherkin read their own input, and then call `CampaignCommands.take`.
"""

from collections.abc import Callable
from typing import NamedTuple, get_args

from cards.errors import BadInput, unknown
from mission.campaign.rules.campaign import BEFORE_A_MISSION, BETWEEN_MISSIONS, Campaign
from mission.campaign.rules.progress import Outcome
from mission.campaign.setup.by_hand import apply_by_hand
from mission.campaign.setup.campaign_cards import CampaignCards
from mission.campaign.setup.muster import MusterBuilder
from mission.campaign.store.record import RecordedCampaign


class CampaignCommands(NamedTuple):
    """The steps of one run. Its cards are loaded on demand, so most steps still work when a pack has gone."""

    run: RecordedCampaign
    load_cards: Callable[[], CampaignCards]

    @property
    def campaign(self) -> Campaign:
        return self.run.campaign

    def take(self, name: str, *arguments: object) -> None:
        """Takes the step, or raises BadInput and changes nothing."""
        step = STEPS[name]
        self.campaign.expect(*step.phases)
        if refusal := step.refusal(self.campaign):
            raise BadInput(refusal)
        step.action(self, *arguments)


def _muster(commands: CampaignCommands, deck: str, actions: str = "") -> None:
    cards, stage = commands.load_cards(), commands.campaign.stage
    if actions and actions not in cards.action_decks(stage):
        raise unknown("Action deck", actions[:80], cards.action_decks(stage))
    if deck not in cards.decks(stage):
        raise unknown("Hostile deck", deck[:80], cards.decks(stage))
    commands.run.record.actions = actions or commands.run.record.actions
    commands.campaign.begin_muster(deck)


def _set_out(commands: CampaignCommands, builder: MusterBuilder) -> None:
    run = commands.run
    run.set_out(commands.load_cards().set_up(run.campaign, builder.briefing, builder.team, run.record.physical))


def _settle(commands: CampaignCommands, card_id: str, result: str) -> None:
    """`result` is an outcome, the face of the player's own d10, or empty for a roll by the seed."""
    if outcome := next((each for each in get_args(Outcome) if each == result), None):
        commands.campaign.enter(card_id, outcome)
    elif result and not (result.isdecimal() and len(result) < 20):
        raise BadInput(f"A d10 cannot show {result[:20]}. [CMP-3]")
    else:
        commands.campaign.roll(card_id, int(result) if result else None)


def _needs_prose(campaign: Campaign) -> str:
    return "" if campaign.plan.has_prose else "This campaign has no rules in prose to apply. [CMP-9]"


def _needs_a_change(campaign: Campaign) -> str:
    return "" if campaign.plan.has_prose and campaign.progress.waiting else "There is no such change to take back."


def _needs_a_reward(campaign: Campaign) -> str:
    return "" if campaign.progress.rewards else "There is no such reward on offer. [CMP-6]"


def _needs_the_reward_chosen(campaign: Campaign) -> str:
    return "Choose an advantage first. [CMP-6]" if campaign.progress.rewards else ""


class Step(NamedTuple):
    phases: tuple[str, ...]
    action: Callable[..., None]  # It gets the CampaignCommands, and then the step's own arguments.
    refusal: Callable[[Campaign], str] = lambda campaign: ""


# The first step that a phase offers is the one that leads on to the next phase.
STEPS = {
    "muster": Step(("briefing",), _muster),
    "set out": Step(("muster",), _set_out),
    "play": Step(("mission",), lambda on: on.run.ensure_save(on.load_cards)),
    "settle": Step(("outcomes",), _settle),
    "take": Step(("rewards",), lambda on, place: on.campaign.take(place), _needs_a_reward),
    "next": Step(("rewards",), lambda on: on.campaign.go_on(), _needs_the_reward_chosen),
    "grade": Step(("grading",), lambda on, place: on.campaign.give_grade(place)),
    "choose": Step(BEFORE_A_MISSION, lambda on, stage_id: on.campaign.choose(stage_id)),
    "back": Step(("briefing", "muster"), lambda on: on.campaign.back()),
    "retire": Step(BEFORE_A_MISSION, lambda on: on.campaign.end()),
    "teach": Step(BETWEEN_MISSIONS, lambda on, soldier, skill: on.load_cards().teach(on.campaign, soldier, skill)),
    "apply": Step(BETWEEN_MISSIONS, lambda on, line: apply_by_hand(on.load_cards(), on.campaign, line), _needs_prose),
    "withdraw": Step(BETWEEN_MISSIONS, lambda on, place: on.campaign.withdraw(place), _needs_a_change),
}


def offered_steps(campaign: Campaign) -> list[str]:
    return [name for name, step in STEPS.items() if campaign.phase in step.phases and not step.refusal(campaign)]


def option_labels(campaign: Campaign, step: str) -> list[str]:
    """The labels of the missions, advantages or grades that this step chooses among, in the order of their places."""
    return {
        "choose": [campaign.plan.stage(link.to).title for link in campaign.progress.offered],
        "take": [reward.label for reward in campaign.progress.rewards],
        "grade": [grade.label for grade in campaign.plan.grades],
    }.get(step, [])
