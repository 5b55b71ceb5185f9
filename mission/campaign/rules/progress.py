"""A campaign under way, as plain data, and its flow."""

from typing import Literal

from msgspec import Struct

from mission.campaign.rules.plan import Consequence, MissionLink
from mission.cardgame.rules.state.setup import Recruit
from mission.core.flow import Flow, Transition

Outcome = Literal["dead", "out", "back"]
OUTCOME_WORDS = {"dead": "is dead", "out": "misses the next mission", "back": "is back"}


class Data(Struct, kw_only=True, forbid_unknown_fields=True):
    pass


class Veteran(Data, kw_only=True):
    """A Soldier who has served. Names and numbers are kept here, so that a roster can be read without its pack."""

    card: str
    name: str
    player: bool
    health: int  # The Health with no Wounds.
    status: Outcome = "back"
    wounds: int = 0
    xp: int = 0
    earned: int = 0
    kills: int = 0
    served: int = 0
    skills: dict[str, str] = {}  # Names, by id.
    gear: tuple[str, ...] = ()
    medals: tuple[str, ...] = ()
    fell_at: str | None = None  # The title of the mission in which the Soldier died.


class Fate(Data, kw_only=True):
    """What became of a Soldier who left play."""

    card: str
    left: str  # "downed", "kia" or "removed".
    cause: str = ""
    die: int | None = None
    outcome: Outcome | None = None


class Service(Data, kw_only=True):
    """What one Soldier did in one mission."""

    card: str
    kills: int
    earned: int
    health: int


class JournalEntry(Data, kw_only=True):
    """A mission in the journal."""

    stage: str
    won: bool
    reason: str
    turns: int
    team: list[Service]
    fates: list[Fate]
    points: int = 0
    honours: list[str] = []  # Promotions and medals.
    notes: list[str] = []  # Setbacks, the advantage and the skills learnt.
    save: str | None = None


class CampaignProgress(Data, kw_only=True):
    phase: str = "choice"
    offered: list[MissionLink] = []
    stage: str | None = None  # The current mission, or else the last.
    deck: str | None = None
    team: tuple[Recruit, ...] = ()  # The team that last set out.
    situation: str | None = None
    roster: dict[str, Veteran] = {}  # Keyed by the id of the Soldier's card.
    points: int = 0
    rewards: tuple[Consequence, ...] = ()  # The advantages that the player may choose from now.
    waiting: list[Consequence] = []
    journal: list[JournalEntry] = []
    ending: str | None = None  # Why it ended.
    grade: int | None = None  # An index into the plan's grades.


class MusterDraft(Data, kw_only=True):
    """The team as the player has changed it at the muster, until it sets out."""

    stage: str
    team: tuple[Recruit, ...]
    situation: str | None = None
    resting: tuple[Recruit, ...] = ()  # The rested Soldiers, with what had been bought for them.


def fates_are_known(progress: CampaignProgress) -> bool:
    return all(fate.outcome for fate in progress.journal[-1].fates)


def reward_is_chosen(progress: CampaignProgress) -> bool:
    return not progress.rewards


def has_grade(progress: CampaignProgress) -> bool:
    return progress.grade is not None


FLOW = Flow(
    "The campaign",
    [
        Transition("choice", "choose", "briefing"),
        Transition("briefing", "back", "choice"),
        Transition("briefing", "muster", "muster"),
        Transition("muster", "back", "briefing"),
        Transition("muster", "set out", "mission"),
        Transition("mission", "bank", "outcomes"),
        Transition("outcomes", "next", "rewards", fates_are_known),
        Transition("rewards", "next", "choice", reward_is_chosen),
        Transition("choice", "end", "grading"),
        Transition("grading", "grade", "over", has_grade),
    ],
)
