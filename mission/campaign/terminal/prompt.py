"""A campaign at the prompt. Enter leads to the next phase, and each step is saved as it is taken."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import get_args

from rich.text import Text

from cards.errors import BadInput
from cards.names import leading, plural
from mission.campaign import words
from mission.campaign.commands import CampaignCommands, offered_steps, option_labels
from mission.campaign.rules.campaign import Campaign
from mission.campaign.rules.progress import Outcome
from mission.campaign.setup.by_hand import BY_HAND
from mission.campaign.setup.campaign_cards import CampaignCards
from mission.campaign.setup.muster import MusterBuilder
from mission.campaign.store.stored_campaign import StoredCampaign, changing, opened
from mission.campaign.terminal import lines
from mission.campaign.terminal.mission_prompt import ONWARD, MissionPrompt
from mission.cardgame.terminal import team_prompt
from mission.console.escapes import printable
from mission.console.hanging_indent import Hanging
from mission.core.parsing import pick_name
from mission.session.saves import remember_latest
from mission.session.session import Session
from mission.terminal.screen import Leave, Screen

HELP = {
    "Enter": "Go on.",
    "roster": "Who has served, and how they are.",
    "map": "The missions, and where each leads.",
    "journal": "The story so far.",
    "rules": "What carries over, the campaign's own rules, and its grades.",
    "skills": "What the points can buy.",
    "teach SOLDIER SKILL": "Spend points on a skill.",
    "goto MISSION": "Take another mission that is open.",
    "apply [CHANGE]": "Apply a rule that the campaign states in prose; 'apply undo' takes it back.",
    "back": "From the muster to the briefing, or from there to the choice.",
    "undo": "Open the last mission again, where 'undo' takes back its end and all that it gave.",
    "retire": "End the campaign now, and have it graded.",
    "quit": "Leave. All is saved.",
}
VERBS = ("help", *(usage.split()[0] for usage in HELP if usage != "Enter"))
TEAM_HELP = {usage: does for usage, does in team_prompt.HELP.items() if not usage.startswith(("save", "quit"))} | {
    "rest SOLDIER": "Leave a Soldier out, and remember their gear.",
    "take SOLDIER": "Add a Soldier with the gear that they last had.",
}
TEAM_VERBS = tuple(usage.split()[0] for usage in TEAM_HELP)


def numbered_choice(line: str, names: Sequence[str], what: str) -> int:
    if line in map(str, range(1, len(names) + 1)):
        return int(line) - 1
    if not line or line.isdecimal():
        raise BadInput(f"Choose the {what}, by its number from 1 to {len(names)} or by its name.")
    return names.index(pick_name(line, names, what))


class CampaignPrompt:
    def __init__(self, path: Path, screen: Screen) -> None:
        self.path, self.screen = path, screen
        self.stored = opened(path)
        self.muster: MusterBuilder | None = None
        self._shown: object = None  # The phase and mission that were last drawn.

    @property
    def campaign(self) -> Campaign:
        return self.stored.campaign

    @cached_property
    def cards(self) -> CampaignCards:
        return self.stored.cards()

    def run(self) -> None:
        plan = self.campaign.plan
        self.screen.show(f"{self.stored.record.title}, seed {self.campaign.seed}", "bold")
        self._show((f"Warning: {warning}" for warning in self.stored.warnings()), "yellow")
        if self.campaign.progress.journal:
            self._show(lines.journal(self.campaign))
        elif self.campaign.phase != "mission":
            self._show([*lines.paragraphs(plan.intro or plan.summary), *lines.rules(plan)])
        self.screen.show("Enter goes on; 'help' lists the rest.", "dim")
        try:
            while True:
                try:
                    self._step()
                except BadInput as error:
                    self.screen.show(str(error), "red")
        except (Leave, KeyboardInterrupt):
            again = "Read it again" if self.campaign.phase == "over" else "Go on"
            self.screen.say(f"Saved. {again} with: mission campaign play {self.stored.id}")

    def _show(self, texts: Iterable[str], style: str = "") -> None:
        for text in texts:
            indent = len(text) - len(text.lstrip(" "))
            line = Hanging(Text(printable(text.strip()), style=style), min(indent, 8), hang=2 if indent else 0)
            self.screen.show(line if text.strip() else " ")

    def _heading(self, text: str) -> None:
        self._show(["", text], "bold")

    def _take(self, step: str, *arguments: object) -> None:
        with self._changing() as stored:
            CampaignCommands(stored, lambda: self.cards).take(step, *arguments)

    @contextmanager
    def _changing(self) -> Iterator[StoredCampaign]:
        with changing(self.path) as stored:
            if stored.revision != self.stored.revision:
                self.stored, self._shown, self.muster = stored, None, None
                raise BadInput("The campaign has moved on elsewhere, so that was not done.")
            yield stored
        self.stored = stored

    def _step(self) -> None:
        campaign = self.campaign
        step = (campaign.phase, campaign.progress.stage, len(campaign.progress.journal))
        if step != self._shown:
            self._shown, self.muster = step, None
            DRAW_PHASE[campaign.phase](self)
            if self.campaign is not campaign:
                return
        self._do(self.screen.read(f"{self._asking()}> ", lambda before: () if before else VERBS))

    def _asking(self) -> str:
        campaign = self.campaign
        if fates := campaign.unsettled():
            name = campaign.progress.roster[fates[0].card].name
            return f"Outcome for {name} (Enter rolls; or a d10, or dead, out or back) "
        if campaign.phase == "briefing" and len(self._decks()) > 1:
            return "Hostile deck (Enter: 1) "
        return {"muster": "muster (Enter sets out) "}.get(campaign.phase, f"{campaign.phase} ")

    def _decks(self) -> list[str]:
        with suppress(BadInput):  # The briefing says what the packs lack.
            return self.cards.decks(self.campaign.stage)
        return []

    def _roster(self) -> Iterator[str]:
        with suppress(BadInput):  # The roster can be read without its packs.
            return lines.roster(self.campaign, self.cards.pack.cards)
        return lines.roster(self.campaign)

    # What each phase shows.

    def _draw_choice(self) -> None:
        self._heading("Where next?")
        for number, link in enumerate(self.campaign.progress.offered, 1):
            stage = self.campaign.plan.stage(link.to)
            self._show([f"{number:>2} {stage.title}. {link.label} {stage.prose.requirements}".rstrip()])

    def _draw_briefing(self) -> None:
        self._heading(f"Mission {len(self.campaign.progress.journal) + 1}: {self.campaign.stage.title}")
        self._show(lines.briefing(self.cards, self.campaign))
        if len(self._decks()) > 1:
            self._show(f"{number:>2} {deck}" for number, deck in enumerate(self._decks(), 1))

    def _draw_muster(self) -> None:
        self._heading("Muster")
        if self.campaign.progress.roster:
            self._show([*self._roster(), "Whoever sits this mission out heals fully. [CMP-2]", ""])
        team_prompt.show_team(self._muster())

    def _muster(self) -> MusterBuilder:
        if self.muster is None:
            self.muster = MusterBuilder(self.campaign, self.cards.briefing(self.campaign), self.stored.record.draft)
            self.muster.draft()
        return self.muster

    def _draw_mission(self) -> None:
        self.stored = opened(self.path)  # The mission may have been played in the browser meanwhile.
        if self.campaign.phase == "mission":
            self._take("play")
        self._open_mission()

    def _open_mission(self) -> None:
        path = self.stored.save_path
        if path is None:
            raise BadInput("No mission has been played yet.")
        with Session.open(path) as session:
            remember_latest(path)
            self._heading(session.game.setup.title)
            self._show((f"Warning: {warning}" for warning in session.game.setup.warnings), "yellow")
            prompt = MissionPrompt(session, self.screen)
            prompt.run()
        self.stored, self._shown = opened(self.path), None
        if not prompt.goes_on:
            raise Leave

    def _draw_outcomes(self) -> None:
        self._heading("Outcomes")
        table = self.campaign.plan.outcomes
        self._show(words.fate_line(self.campaign, fate) for fate in self.campaign.last.fates)
        self._show([f"{words.outcome_terms(table)} [CMP-3]"])

    def _draw_rewards(self) -> None:
        campaign, last = self.campaign, self.campaign.last
        self._heading("After the mission")
        self._show([*lines.paragraphs(words.aftermath(campaign.plan, last)), *lines.entry(campaign, last)])
        if last.won and campaign.stage.prose.rewards:
            self._show(["Rewards, which are yours to apply at their briefing: [CMP-9]"])
            self._show(f"  {line}" for line in campaign.stage.prose.rewards.splitlines())
        if not last.won:
            self._show(lines.consequence(self.cards, each) for each in campaign.stage.setbacks)
        if campaign.progress.points and campaign.progress.offered:
            self._show([f"{plural(campaign.progress.points, 'point')} to spend: 'skills' shows on what."])
        if campaign.progress.rewards:
            self._show(["Choose an advantage:"], "bold")
            for number, reward in enumerate(campaign.progress.rewards, 1):
                self._show([f"{number:>2} {lines.consequence(self.cards, reward)}"])

    def _draw_grading(self) -> None:
        campaign = self.campaign
        self._heading(f"It is over: {campaign.progress.ending}. Which grade has been earned?")
        self._show([*campaign.plan.scoring.splitlines(), *lines.mission_map(campaign), ""])
        self._show(f"{n:>2} {grade.label}: {grade.condition}" for n, grade in enumerate(campaign.plan.grades, 1))

    def _draw_over(self) -> None:
        grade = self.campaign.grade
        assert grade is not None
        self._heading(f"Grade: {grade.label}")
        self._show([*lines.paragraphs(grade.epilogue), *self._roster()])
        self._show([f"It is over: {self.campaign.progress.ending}. Enter leaves."], "dim")

    # What the player types.

    def _do(self, line: str) -> None:
        word, _, text = line.partition(" ")
        word, phase = word.lower(), self.campaign.phase
        verbs = (*VERBS, *TEAM_VERBS) if phase == "muster" else VERBS
        if word in ONWARD or word.isdecimal() or (self._onward_step() == "settle" and word in get_args(Outcome)):
            return self._go_on(word if word not in ONWARD else "")
        if word in ("q", "exit", "?"):
            word = "help" if word == "?" else "quit"
        if not any(verb.startswith(word) for verb in verbs) and self._options():
            return self._go_on(line)
        verb = pick_name(word, dict.fromkeys(verbs), "command")
        if phase == "muster" and verb in TEAM_VERBS:
            return self._change_team(verb, text.strip())
        return self._commands(text.strip())[verb]()

    def _change_team(self, verb: str, text: str) -> None:
        muster = self._muster()
        before = muster.as_draft()
        team_prompt.obey(muster, verb, text)
        if muster.as_draft() != before:
            with self._changing() as stored:
                stored.record.draft = muster.as_draft()

    def _commands(self, text: str) -> dict[str, Callable[[], None]]:
        campaign = self.campaign
        return {
            "help": self._help,
            "roster": lambda: self._show(self._roster()),
            "map": lambda: self._show(lines.mission_map(campaign)),
            "journal": lambda: self._show(lines.journal(campaign)),
            "rules": lambda: self._show(lines.rules(campaign.plan)),
            "skills": lambda: self._show(lines.skills(self.cards, campaign)),
            "teach": lambda: self._teach(text),
            "goto": lambda: self._goto(text),
            "apply": lambda: self._apply(text),
            "back": lambda: self._take("back"),
            "undo": self._open_mission,
            "retire": self._retire,
            "quit": self._quit,
        }

    def _onward_step(self) -> str:
        """The step that Enter, a number or a name takes. It is "quit" once the campaign is over."""
        return next(iter(offered_steps(self.campaign)), "quit")

    def _options(self) -> list[str]:
        """What a number or a name chooses among now."""
        if (step := self._onward_step()) == "muster" and len(self._decks()) > 1:
            return self._decks()
        return option_labels(self.campaign, step)

    def _go_on(self, line: str) -> None:
        campaign, options = self.campaign, self._options()

        def place(what: str) -> int:
            return numbered_choice(line or ("1" if len(options) == 1 else ""), options, what)

        handlers: dict[str, Callable[[], None]] = {
            "choose": lambda: self._take("choose", campaign.progress.offered[place("mission")].to),
            "muster": lambda: self._choose_deck(line),
            "set out": lambda: self._take("set out", self._muster()),
            "play": lambda: self._redraw("mission"),
            "settle": lambda: self._settle(line),
            "take": lambda: self._take_advantage(place("advantage")),
            "next": lambda: self._take("next"),
            "grade": lambda: self._take("grade", place("grade")),
            "quit": self._quit,
        }
        handlers[self._onward_step()]()

    def _choose_deck(self, line: str) -> None:
        decks = self.cards.decks(self.campaign.stage)
        self._take("muster", decks[numbered_choice(line or "1", decks, "Hostile deck")])

    def _take_advantage(self, place: int) -> None:
        self._take("take", place)
        self._show([self.campaign.last.notes[-1]])

    def _settle(self, line: str) -> None:
        card = self.campaign.unsettled()[0].card
        self._take("settle", card, line)
        self._show(words.fate_line(self.campaign, fate) for fate in self.campaign.last.fates if fate.card == card)

    def _help(self) -> None:
        helps = HELP | TEAM_HELP if self.campaign.phase == "muster" else HELP
        self._show(f"{usage:20} {does}" for usage, does in helps.items())

    def _teach(self, text: str) -> None:
        typed = text.split()
        learners, used = leading(typed, self.cards.learners(self.campaign), lambda learner: (learner.name,))
        if len(learners) != 1 or not typed[used:]:
            raise BadInput("Name one Player Soldier who has served, then the skill; 'skills' lists them. [CMP-5]")
        skills = {each.name: each for each in self.cards.skills_for(self.campaign, learners[0])}
        skill = skills[pick_name(" ".join(typed[used:]), skills, f"skill for {learners[0].name} called")]
        self._take("teach", learners[0].card, skill.id)
        self._show([f"{self.campaign.last.notes[-1]} {plural(self.campaign.progress.points, 'point')} left."])
        self._redraw("muster")

    def _goto(self, text: str) -> None:
        ids = self.campaign.open_missions()
        stage_id = ids[numbered_choice(text, [self.campaign.plan.stage(each).title for each in ids], "open mission")]
        self._take("choose", stage_id)

    def _apply(self, text: str) -> None:
        if not text:
            return self._show(f"apply {f'{word} {shape}':28} {does}" for word, (shape, does) in BY_HAND.items())
        if text.lower() == "undo":
            self._take("withdraw", len(self.campaign.progress.waiting) - 1)
        else:
            self._take("apply", text)
        self._show([f"Done. {plural(self.campaign.progress.points, 'point')} for skills."])
        return self._redraw("briefing", "muster")

    def _redraw(self, *phases: str) -> None:
        if self.campaign.phase in phases:
            self._shown = None

    def _retire(self) -> None:
        if self.screen.confirm("End the campaign here?"):
            self._take("retire")

    def _quit(self) -> None:
        raise Leave


DRAW_PHASE = {
    "choice": CampaignPrompt._draw_choice,
    "briefing": CampaignPrompt._draw_briefing,
    "muster": CampaignPrompt._draw_muster,
    "mission": CampaignPrompt._draw_mission,
    "outcomes": CampaignPrompt._draw_outcomes,
    "rewards": CampaignPrompt._draw_rewards,
    "grading": CampaignPrompt._draw_grading,
    "over": CampaignPrompt._draw_over,
}
