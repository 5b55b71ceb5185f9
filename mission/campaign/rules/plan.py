"""A campaign as its file gives it (CMP-1). The fields are those of the TOML."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta, Struct

from cards.notation import Count, Positive, Signed
from mission.cardgame.rules.state.opening import Laid

FORMAT = 1

Total = Annotated[int, Meta(ge=0, le=999)]


class PlanPart(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Change(PlanPart, frozen=True, kw_only=True):
    """A change to a mission's set-up (CMP-6, CMP-7). Each number is added to the printed one."""

    resources: Signed = 0
    time: Signed = 0
    loadout: Signed = 0
    hostile_value: Signed = 0  # It is added at every Location and at the Objective.
    objective_value: Signed = 0
    recon: Count = 0
    hand: tuple[str, ...] = ()
    add: tuple[str, ...] = ()
    remove: tuple[str, ...] = ()
    locations: tuple[Laid, ...] = ()
    hostiles: tuple[Laid, ...] = ()
    events: tuple[Laid, ...] = ()


class Consequence(Change, frozen=True, kw_only=True):
    """An advantage or a setback, which waits for a later mission."""

    label: str = ""
    text: str = ""
    at: tuple[str, ...] = ()  # It applies to these missions, or with none to the next that is played.


class MissionLink(PlanPart, frozen=True, kw_only=True):
    to: str
    when: Literal["success", "failure", "always", "choice"] = "success"
    label: str = ""


class ManualRules(PlanPart, frozen=True, kw_only=True):
    """A mission's rules that only a player can apply (CMP-9)."""

    requirements: str = ""
    setup: str = ""
    victory: str = ""
    rewards: str = ""


class Stage(PlanPart, frozen=True, kw_only=True):
    """One mission of the campaign."""

    id: str = ""
    code: str = ""
    title: str = ""
    mission: str = ""
    objective: str = ""
    hostiles: str | None = None  # With none, the player chooses the deck.
    actions: str | None = None  # The region of its Action deck, where that is not the Mission's.
    situation: str | None = None
    resources: Annotated[int, Meta(ge=1, le=300)] | None = None
    time: Annotated[int, Meta(ge=1, le=50)] | None = None
    loadout: Annotated[int, Meta(ge=-10, le=10)] | None = None
    points: Count | None = None  # The points for skills, in place of those that CMP-5 gives.
    briefing: str = ""
    debrief: str = ""
    success: str = ""
    failure: str = ""
    entry: bool = False
    needs: tuple[str, ...] = ()  # In a free campaign, the missions to win first.
    next: tuple[MissionLink, ...] = ()
    setup: Change = Change()
    rewards: tuple[Consequence, ...] = ()  # After a success the player chooses one.
    setbacks: tuple[Consequence, ...] = ()  # After a failure all of them apply.
    prose: ManualRules = ManualRules()


class Carry(PlanPart, frozen=True, kw_only=True):
    xp: bool = True
    wounds: bool = True
    skills: bool = True
    soldiers: bool = True
    casualties: bool = True
    gear: bool = False


class OutcomeTable(PlanPart, frozen=True, kw_only=True):
    """The highest d10 result of each row (CMP-3)."""

    dead: Count = 2
    out: Count = 5
    removed_bonus: Signed = 3


class Grade(PlanPart, frozen=True, kw_only=True):
    label: str = ""
    epilogue: str = ""
    wins: Total = 0
    won: tuple[str, ...] = ()
    most_dead: Count | None = None
    condition: str = ""  # The player judges this condition.


class Rank(PlanPart, frozen=True, kw_only=True):
    name: str
    xp: Total = 0


class Medal(PlanPart, frozen=True, kw_only=True):
    """A medal is awarded when a mission ends, if every condition that it gives holds."""

    name: str
    kills: Count = 0  # The Kills in that one mission.
    served: Count = 0
    health: Positive | None = None  # The Soldier is still in play at a success, with at most this Health.
    dead: bool = False


class SpecialRule(PlanPart, frozen=True, kw_only=True):
    title: str = ""
    body: str = ""


class Plan(PlanPart, frozen=True, kw_only=True):
    format: int = FORMAT
    title: str = ""
    summary: str = ""
    intro: str = ""
    packs: tuple[str, ...] = ()
    flow: Literal["linear", "branching", "free"] = "linear"
    nation: str | None = None
    enemy: str = ""  # Where a mission names no deck, those with these words in their names come first.
    roster: tuple[str, ...] = ()
    carry: Carry = Carry()
    outcomes: OutcomeTable = OutcomeTable()
    rules: tuple[SpecialRule, ...] = ()
    scoring: str = ""
    ranks: tuple[Rank, ...] = ()
    medals: tuple[Medal, ...] = ()
    grades: tuple[Grade, ...] = ()  # The best grade comes first.
    missions: tuple[Stage, ...] = ()

    def stage(self, stage_id: str) -> Stage:
        return next(stage for stage in self.missions if stage.id == stage_id)

    @property
    def graded_by_hand(self) -> bool:
        return any(grade.condition for grade in self.grades)

    @property
    def has_prose(self) -> bool:
        """Whether the player may have rules to apply that the data does not hold."""
        unsaid = any(stage.prose != ManualRules() or stage.hostiles is None for stage in self.missions)
        return unsaid or bool(self.rules) or self.graded_by_hand

    def entries(self) -> list[Stage]:
        if self.flow == "free":
            return [stage for stage in self.missions if not stage.needs]
        marked = [stage for stage in self.missions if stage.entry and self.flow == "branching"]
        return marked or list(self.missions[:1])

    def links(self, stage: Stage) -> Iterator[MissionLink]:
        """Returns every link that leads on from this mission, whatever the flow."""
        if self.flow == "branching":
            yield from stage.next
        elif self.flow == "free":
            yield from (MissionLink(to=other.id) for other in self.missions if stage.id in other.needs)
        else:
            place = self.missions.index(stage)
            yield from (MissionLink(to=other.id, when="always") for other in self.missions[place + 1 : place + 2])

    def tiers(self) -> list[list[Stage]]:
        """Groups the reachable missions in tiers. Unless links loop, each comes after all that lead to it."""
        by_id = {stage.id: stage for stage in self.missions}
        order: list[str] = []
        seen: set[str] = set()

        def visit(stage_id: str) -> None:
            if stage_id in by_id and stage_id not in seen:
                seen.add(stage_id)
                for link in self.links(by_id[stage_id]):
                    visit(link.to)
                order.insert(0, stage_id)

        for stage in self.entries():
            visit(stage.id)
        depth = dict.fromkeys(order, 0)
        for place, stage_id in enumerate(order):
            for link in self.links(by_id[stage_id]):
                if link.to in order[place + 1 :]:
                    depth[link.to] = max(depth[link.to], depth[stage_id] + 1)
        levels = sorted(set(depth.values()))
        return [[stage for stage in self.missions if depth.get(stage.id) == level] for level in levels]
