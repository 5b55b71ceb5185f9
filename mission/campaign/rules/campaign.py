"""The rules of a campaign in play (CMP-1 to CMP-9). They read no file and no pack."""

from collections.abc import Iterable, Iterator
from hashlib import shake_128
from math import ceil

from msgspec.structs import replace

from cards.errors import BadInput, unknown
from cards.kinds import SkillCard
from cards.names import plural
from mission.campaign.rules import roster
from mission.campaign.rules.plan import Consequence, Grade, MissionLink, Plan, Stage
from mission.campaign.rules.progress import FLOW, CampaignProgress, Fate, JournalEntry, Outcome, Veteran
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.state.setup import CardSetup
from mission.core.events import Event
from mission.core.questions import Dice

BEFORE_A_MISSION = ("choice", "briefing", "muster")
BETWEEN_MISSIONS = ("rewards", *BEFORE_A_MISSION)


def skill_price(skill: SkillCard) -> int:
    return max(skill.cost, 1)


def _still_waiting(waiting: Iterable[Consequence], played: JournalEntry) -> Iterator[Consequence]:
    """A consequence that names missions lasts until each of them is won. Any other lasts one mission (CMP-6)."""
    for each in waiting:
        if at := tuple(stage for stage in each.at if not (played.won and stage == played.stage)):
            yield replace(each, at=at)


class Campaign:
    """A method raises BadInput for a bad argument, and changes nothing. `commands.STEPS` says when each is allowed."""

    def __init__(self, plan: Plan, seed: int, leaders: Iterable[str], progress: CampaignProgress | None = None) -> None:
        """`leaders` are the cards of the Player Soldiers who may serve."""
        self.plan, self.seed, self.leaders = plan, seed, tuple(leaders)
        self.progress = progress or CampaignProgress(offered=[MissionLink(to=stage.id) for stage in plan.entries()])
        if progress is None:
            self._take_the_only_way()

    @property
    def phase(self) -> str:
        return self.progress.phase

    @property
    def stage(self) -> Stage:
        assert self.progress.stage is not None
        return self.plan.stage(self.progress.stage)

    @property
    def last(self) -> JournalEntry:
        return self.progress.journal[-1]

    @property
    def won(self) -> list[str]:
        return [entry.stage for entry in self.progress.journal if entry.won]

    @property
    def dead(self) -> list[Veteran]:
        return [veteran for veteran in self.progress.roster.values() if veteran.status == "dead"]

    @property
    def grade(self) -> Grade | None:
        return None if self.progress.grade is None else self.plan.grades[self.progress.grade]

    @property
    def mission_seed(self) -> int:
        """The seed of the current mission's game."""
        return int.from_bytes(shake_128(f"campaign {self.seed} {len(self.progress.journal)}".encode()).digest(4))

    def can_serve(self, card_id: str) -> bool:
        veteran = self.progress.roster.get(card_id)
        return veteran is None or veteran.status == "back"

    def consequences(self, stage: Stage) -> list[Consequence]:
        """Returns the advantages and setbacks that would apply to this mission, if it were played next."""
        return [each for each in self.progress.waiting if not each.at or stage.id in each.at]

    def expect(self, *phases: str) -> None:
        if self.phase not in phases:
            raise BadInput(f"That is not for now: the campaign is at '{self.phase}'.")

    # Before a mission.

    def open_missions(self) -> list[str]:
        """Returns the missions that may be chosen. A rule in prose may send the team where no link leads (CMP-9)."""
        offered = [link.to for link in self.progress.offered]
        others = [stage.id for stage in self.plan.missions] if self.plan.has_prose and self.leaders_left() else []
        return list(dict.fromkeys([*offered, *others]))

    def leaders_left(self) -> bool:
        return any(map(self.can_serve, self.leaders))

    def choose(self, stage_id: str) -> None:
        if stage_id not in self.open_missions():
            raise unknown("way on", stage_id[:80], self.open_missions())
        self._back_to_the_choice()
        self.progress.stage, self.progress.deck = stage_id, self.plan.stage(stage_id).hostiles
        FLOW.fire(self.progress, "choose")

    def _back_to_the_choice(self) -> None:
        while self.phase != "choice":
            FLOW.fire(self.progress, "back")

    def back(self) -> None:
        FLOW.fire(self.progress, "back")

    def apply(self, change: Consequence) -> None:
        """Adds a change by which the player applies a rule in prose (CMP-9)."""
        self.progress.waiting.append(change)

    def withdraw(self, place: int) -> None:
        """Takes back what was applied by hand, or gives up what was won."""
        if not 0 <= place < len(self.progress.waiting):
            raise BadInput("There is no such change to take back.")
        del self.progress.waiting[place]

    def begin_muster(self, deck: str) -> None:
        self.progress.deck = deck
        FLOW.fire(self.progress, "muster")

    def set_out(self, setup: CardSetup) -> None:
        self.progress.team, self.progress.situation = setup.team, setup.situation
        FLOW.fire(self.progress, "set out")

    # After a mission.

    def record_result(self, game: CardGame, events: Iterable[Event], save: str | None = None) -> None:
        """Enters a finished game in the journal and the roster. This happens once for each mission (CMP-9)."""
        self.expect("mission")
        assert game.result is not None
        progress, stage, won = self.progress, self.stage, game.result.outcome == "success"
        entry = JournalEntry(
            stage=stage.id, won=won, reason=game.result.reason, turns=game.turn, team=[], fates=[], save=save
        )
        progress.journal.append(entry)
        progress.waiting = list(_still_waiting(progress.waiting, entry))
        roster.record_service(self.plan, progress, game, events, entry)
        if won:
            printed = ceil(game.state.mission.objective_space / 2)  # CMP-5
            entry.points = printed if stage.points is None else stage.points
            progress.points += entry.points
            progress.rewards = stage.rewards
        else:
            progress.waiting += stage.setbacks
            entry.notes += [f"Setback: {setback.label}." for setback in stage.setbacks]
        FLOW.fire(progress, "bank")
        if all(fate.outcome for fate in entry.fates):
            self._after_the_fates()

    def unsettled(self) -> list[Fate]:
        return [fate for fate in self.last.fates if not fate.outcome] if self.phase == "outcomes" else []

    def _fate_of(self, card_id: str) -> Fate:
        fate = next((fate for fate in self.unsettled() if fate.card == card_id), None)
        if fate is None:
            raise BadInput("That Soldier has no outcome to roll. [CMP-3]")
        return fate

    def roll(self, card_id: str, die: int | None = None) -> None:
        """Rolls a Soldier's outcome. `die` is the face of a real die; without it, the seed rolls."""
        fate = self._fate_of(card_id)
        if die is None:
            dice = Dice(subject="Outcome", rule="CMP-3", stream=f"outcome {card_id}", group=(10,))
            die = dice.seeded(self.seed, len(self.progress.journal)).faces[0]
        if not 1 <= die <= 10:
            raise BadInput(f"A d10 cannot show {die}. [CMP-3]")
        fate.die = die
        self.enter(card_id, roster.outcome_of(self.plan.outcomes, fate, die))

    def enter(self, card_id: str, outcome: Outcome) -> None:
        """Sets a Soldier's outcome, which may come from the player's own table."""
        roster.settle(self.plan, self.progress, self.last, self._fate_of(card_id), outcome)
        if not self.unsettled():
            self._after_the_fates()

    def _after_the_fates(self) -> None:
        self.last.honours += roster.award_medals(self.plan, self.progress, self.last)
        self.progress.offered = self._ways_on()
        if not self.progress.offered:  # There is no later mission for a reward to serve.
            self.progress.rewards = ()
        FLOW.fire(self.progress, "next")

    def take(self, place: int) -> None:
        if not 0 <= place < len(self.progress.rewards):
            raise BadInput("There is no such reward on offer. [CMP-6]")
        reward = self.progress.rewards[place]
        self.progress.waiting.append(reward)
        self.progress.rewards = ()
        self.last.notes.append(f"Advantage: {reward.label}.")

    def teach(self, card_id: str, skill: SkillCard) -> None:
        """Spends the points. `CampaignCards.teach` checks first that the Soldier may have the skill."""
        progress, price = self.progress, skill_price(skill)
        if price > progress.points:
            raise BadInput(f"{skill.name} costs {plural(price, 'point')}, and the team has {progress.points}. [CMP-5]")
        veteran = progress.roster[card_id]
        progress.points -= price
        veteran.skills = veteran.skills | {skill.id: skill.name}
        self.last.notes.append(f"{veteran.name} learns {skill.name}.")

    def give_points(self, points: int) -> None:
        self.progress.points = max(0, self.progress.points + points)

    def go_on(self) -> None:
        FLOW.fire(self.progress, "next")
        self._take_the_only_way()

    def _take_the_only_way(self) -> None:
        offered = self.progress.offered
        if not self.leaders_left():
            self.end("no Player Soldier can serve")
        elif not offered:
            self.end("the last mission has been played")
        elif len(offered) == 1:
            self.choose(offered[0].to)

    def _ways_on(self) -> list[MissionLink]:
        plan, won = self.plan, self.last.won
        if not self.leaders_left():
            return []
        if plan.flow == "free":
            played = {entry.stage for entry in self.progress.journal}
            ready = (stage for stage in plan.missions if stage.id not in played and set(stage.needs) <= set(self.won))
            return [MissionLink(to=stage.id) for stage in ready]
        links = list(plan.links(self.stage))
        applying = {"always", "success" if won else "failure"}
        if won or all(link.when != "failure" for link in links):
            applying.add("choice")
        ways: dict[str, MissionLink] = {}
        for link in links:
            if link.when in applying:
                ways.setdefault(link.to, link)
        return list(ways.values())

    # The end.

    def end(self, why: str = "the team was stood down") -> None:
        self._back_to_the_choice()
        self.progress.ending = why
        FLOW.fire(self.progress, "end")
        if not self.plan.graded_by_hand:
            grades = self.plan.grades
            self.give_grade(next((place for place, each in enumerate(grades) if self.meets(each)), len(grades) - 1))

    def meets(self, grade: Grade) -> bool:
        few_dead = grade.most_dead is None or len(self.dead) <= grade.most_dead
        return few_dead and len(set(self.won)) >= grade.wins and set(grade.won) <= set(self.won)

    def give_grade(self, place: int) -> None:
        if not 0 <= place < len(self.plan.grades):
            raise BadInput("The campaign has no such grade. [CMP-8]")
        self.progress.grade = place
        FLOW.fire(self.progress, "grade")
