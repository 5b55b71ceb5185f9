"""Gherkin steps for campaigns. A scenario states how a mission ends, and the real rules do all that follows."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import get_args

import msgspec

from cards.errors import BadInput, unknown
from cards.files import parse_toml
from cards.kinds import Gear, SkillCard, SoldierCard
from mission.campaign import words
from mission.campaign.commands import CampaignCommands, option_labels
from mission.campaign.files.checks import Checker
from mission.campaign.files.reading import plan_from
from mission.campaign.rules.campaign import Campaign
from mission.campaign.rules.progress import FLOW, Outcome, Veteran
from mission.campaign.rules.roster import rank_of
from mission.campaign.setup.campaign_cards import CampaignCards
from mission.campaign.setup.packs import plan_wanted
from mission.campaign.store.record import RecordedCampaign, new_record
from mission.cardgame.rules.combat.hostiles import current_resources
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.state.game_state import STATUS_WORDS, Status
from mission.cardgame.rules.state.setup import Recruit
from mission.cardgame.rules.turn.result import fail, succeed
from mission.cardgame.setup.chosen_packs import load_game_packs
from mission.core.gherkin import DataTable, Vocabulary, World, expect
from mission.core.moves import Begin, Move
from mission.core.parsing import pick_name
from mission.session.session import Session

USUAL_CARDS = {"mission": "river-patrol", "objective": "ferry-post", "hostiles": "smugglers"}
FIGURES = "Resources|Time|Resource row|cards in hand|Hostile cards"
LIST = r",? and |, "
NAME = r"(?P<name>[\w' -]+?)"


class CampaignWorld(World):
    def __init__(self) -> None:
        super().__init__()
        self._commands: CampaignCommands | None = None
        self._session: Session | None = None

    def describe(self, text: str) -> None:
        data = parse_toml(text, "The campaign")
        missions = data.get("missions")
        if isinstance(missions, list):
            data["missions"] = [USUAL_CARDS | each if isinstance(each, dict) else each for each in missions]
        plan, faults = plan_from(data, Path("The campaign"))
        checker = Checker(load_game_packs(self.packs, plan.packs or ["starter"], plan_wanted(plan, "")))
        cards = CampaignCards(checker.loaded, checker.checked(plan))
        if faults := faults + checker.faults:
            raise BadInput(" ".join(fault.text for fault in faults))
        self._commands = CampaignCommands(RecordedCampaign(new_record("spec", cards, 1, ())), lambda: cards)

    @property
    def commands(self) -> CampaignCommands:
        if self._commands is None:
            raise BadInput("Begin with 'Given this campaign:'.")
        return self._commands

    @property
    def cards(self) -> CampaignCards:
        return self.commands.load_cards()

    @property
    def campaign(self) -> Campaign:
        return self.commands.campaign

    @property
    def session(self) -> Session:
        if self._session is None:
            raise BadInput("No team has set out yet.")
        return self._session

    def start(self) -> CardGame:
        assert isinstance(self.session.game, CardGame)
        return self.session.game

    def play(self, move: Move | str) -> None:
        self.events += self.session.play(move)
        self.follow()

    def play_to(self, phase: str) -> None:
        raise BadInput("In a campaign, say how the mission ends: 'the mission is won'.")

    def follow(self) -> None:
        self.commands.run.follow(self.session)

    def go_on(self) -> None:
        if self.campaign.phase == "rewards":
            self.commands.take("next")

    def set_out(self, names: str) -> None:
        cards, campaign = self.cards, self.campaign
        self.go_on()
        if campaign.phase != "muster":
            campaign.expect("briefing")  # Until then there may be no mission whose decks could be looked up.
            self.commands.take("muster", cards.decks(campaign.stage)[0])
        team = [self._recruit(*each.split(" with ")) for each in re.split(LIST, names)]
        self.commands.run.set_out(setup := cards.set_up(campaign, cards.briefing(campaign), team))
        self.commands.run.record.save = f"mission {len(campaign.progress.journal) + 1}"
        self._session = Session(CardGame(setup, campaign.mission_seed))
        self._game = self._session.game
        self.play(Begin())
        self.before_the_end = self._session.bookmark()

    def _recruit(self, name: str, *gear: str) -> Recruit:
        pack = self.cards.pack
        ids = {card.name: card.id for card in pack.cards.values() if isinstance(card, Gear)}
        return Recruit(
            pack.find(SoldierCard, name).id, tuple(ids[pick_name(each, ids, "gear called")] for each in gear)
        )

    def check_undo(self, number: int) -> None:
        journal = self.campaign.progress.journal
        if not 0 < number <= len(journal):
            raise BadInput(f"Mission {number} has not ended.")
        self.commands.run.record.check_undo(journal[number - 1].save)

    def veteran(self, name: str) -> Veteran:
        veterans = {veteran.name: veteran for veteran in self.campaign.progress.roster.values()}
        return veterans[pick_name(name, veterans, "veteran called")]


VOCABULARY = steps = Vocabulary("campaign", CampaignWorld)


@steps.given(r"this campaign:", 'this campaign:\n  """\n  missions = [{ id = "a" }, { id = "b" }]\n  """')
def describe(world: CampaignWorld, docstring: str) -> None:
    world.describe(docstring)


@steps.when(r"(?P<names>.+?) sets? out", "Ada and Bo set out", "Ada with Flak Vest sets out")
def set_out(world: CampaignWorld, names: str) -> None:
    world.set_out(names)


@steps.when(
    r"the mission is (?P<result>won|lost)(?:, leaving:)?", "the mission is won", "the mission is lost, leaving:"
)
def end_mission(world: CampaignWorld, result: str, table: DataTable | None = None) -> None:
    game = world.start()
    soldiers = {soldier.name: soldier for soldier in game.state.soldiers}
    statuses = dict(zip((each.lower() for each in STATUS_WORDS.values()), get_args(Status), strict=True))
    for row in table or ():
        if odd := row.keys() - {"name", "health", "xp", "status"}:
            raise unknown("column", min(odd), ("name", "health", "xp", "status"))
        soldier = soldiers[pick_name(row.get("name", ""), soldiers, "Soldier called")]
        soldier.status = statuses[pick_name(row.get("status") or "in play", statuses, "status")]
        soldier.xp = _number(row.get("xp"), soldier.xp)
        soldier.health = _number(row.get("health"), 0 if soldier.status in ("downed", "kia") else soldier.health)
    if result.lower() == "won":
        succeed(game, "the Objective is complete", "END-1")
    else:
        fail(game, "time ran out", "END-3")
    world.follow()


def _number(cell: str | None, otherwise: int) -> int:
    try:
        return msgspec.convert(cell, int, strict=False) if cell else otherwise
    except msgspec.ValidationError:
        raise BadInput(f"'{cell}' is no whole number.") from None


@steps.when(r"the end of the mission is undone", "the end of the mission is undone")
def undo_the_end(world: CampaignWorld) -> None:
    world.session.go_to(world.before_the_end)
    world.follow()
    world.commands.run.record.undone = None  # A stated end has no moves, so the next would be taken for a redo of it.


@steps.when(
    r'the move "(?P<move>.+)" is made in the mission', 'the move "give ada flak-vest bo" is made in the mission'
)
def make_move(world: CampaignWorld, move: str) -> None:
    world.play(move)


@steps.when(r"the campaign is opened again", "the campaign is opened again")
def open_again(world: CampaignWorld) -> None:
    world.follow()


@steps.when(rf"the outcome roll for {NAME} is (?P<die>\d\d?)", "the outcome roll for Ada is 4")
def roll(world: CampaignWorld, name: str, die: str) -> None:
    world.commands.take("settle", world.veteran(name).card, die)


@steps.when(
    rf"the owner's table says that {NAME} is (?P<outcome>dead|out|back)",
    *(f"the owner's table says that Ada is {outcome}" for outcome in get_args(Outcome)),
)
def enter(world: CampaignWorld, name: str, outcome: str) -> None:
    world.commands.take("settle", world.veteran(name).card, outcome.lower())


@steps.when(rf"{NAME} learns (?P<skill>.+)", "Ada learns Planner")
def teach(world: CampaignWorld, name: str, skill: str) -> None:
    world.commands.take("teach", world.veteran(name).card, world.cards.pack.find(SkillCard, skill).id)


@steps.when(
    r'the (?P<what>advantage|mission|grade) "(?P<label>.+)" is chosen',
    'the mission "b" is chosen',
    'the advantage "Stores" is chosen',
    'the grade "Victory" is chosen',
)
def choose(world: CampaignWorld, what: str, label: str) -> None:
    step = {"advantage": "take", "mission": "choose", "grade": "grade"}[what.lower()]
    if step != "take":
        world.go_on()
    labels = option_labels(world.campaign, step)
    world.commands.take(step, label if step == "choose" else labels.index(pick_name(label, labels, what)))


@steps.when(r'the player applies "(?P<line>.+)"', 'the player applies "resources +5"')
def apply(world: CampaignWorld, line: str) -> None:
    world.commands.take("apply", line)


def _is(what: str, found: object, stated: object) -> None:
    expect(str(found).lower() == str(stated).lower(), f"{what} is {found}.")


@steps.then(r"the ways on are (?P<ids>.+)", "the ways on are b and c")
def ways_on(world: CampaignWorld, ids: str) -> None:
    known, offered = [stage.id for stage in world.campaign.plan.missions], world.campaign.progress.offered
    stated = [] if ids.lower() == "none" else [pick_name(each, known, "mission") for each in re.split(LIST, ids)]
    found = [link.to for link in offered]
    expect(set(found) == set(stated), f"What is open is {words.listed(found) or 'none'}.")


@steps.then(r'the campaign ends with the grade "(?P<label>.+)"', 'the campaign ends with the grade "Victory"')
def graded(world: CampaignWorld, label: str) -> None:
    label = pick_name(label, option_labels(world.campaign, "grade"), "grade")
    world.go_on()
    _is("The grade", world.campaign.grade.label if world.campaign.grade else "not given yet", label)


@steps.then(r"the campaign is at (?:the )?(?P<phase>\w+)", "the campaign is at the rewards")
def at_phase(world: CampaignWorld, phase: str) -> None:
    _is("The step", world.campaign.phase, pick_name(phase, FLOW.phases, "step"))


@steps.then(r"the team has (?P<points>\d+) points? for skills", "the team has 2 points for skills")
def has_points(world: CampaignWorld, points: str) -> None:
    _is("The number of points", world.campaign.progress.points, points)


@steps.then(rf'on the roster {NAME} is "(?P<text>.+)"', 'on the roster Ada is "Health 3 of 6"')
def on_roster(world: CampaignWorld, name: str, text: str) -> None:
    _is(name, words.condition(world.veteran(name)), text)


@steps.then(rf'the honours of {NAME} are "(?P<text>.+)"', 'the honours of Ada are "Private, Ribbon"')
def honours(world: CampaignWorld, name: str, text: str) -> None:
    veteran = world.veteran(name)
    _is("The list", ", ".join(filter(None, (rank_of(world.campaign.plan, veteran), *veteran.medals))) or "none", text)


def _refused(act: Callable[[], None], rule: str) -> None:
    try:
        act()
    except BadInput as error:
        if not re.search(r"\[[A-Z]+-\d+\]", str(error)):  # No rule refused it: the step names something unknown.
            raise
        return expect(f"[{rule.upper()}]" in str(error), f"It is refused for another reason: {error}")
    return expect(False, "It is allowed.")


@steps.then(r"(?P<names>.+?) cannot set out, because of (?P<rule>\w+-\d+)", "Ada cannot set out, because of CMP-3")
def cannot_serve(world: CampaignWorld, names: str, rule: str) -> None:
    _refused(lambda: world.set_out(names), rule)


@steps.then(
    rf"{NAME} cannot learn (?P<skill>.+), because of (?P<rule>\w+-\d+)", "Kit cannot learn Guide, because of CMP-5"
)
def cannot_learn(world: CampaignWorld, name: str, skill: str, rule: str) -> None:
    _refused(lambda: teach(world, name, skill), rule)


@steps.then(
    r"the end of mission (?P<number>\d\d?) cannot be undone, because of (?P<rule>\w+-\d+)",
    "the end of mission 1 cannot be undone, because of CMP-9",
)
def cannot_undo(world: CampaignWorld, number: str, rule: str) -> None:
    _refused(lambda: world.check_undo(int(number)), rule)


@steps.then(rf"{NAME} starts with (?P<health>\d+) Health and (?P<xp>\d+) XP", "Ada starts with 6 Health and 1 XP")
def starts_with(world: CampaignWorld, name: str, health: str, xp: str) -> None:
    soldier = world.start().state.soldier(world.cards.pack.find(SoldierCard, name).name)
    expect(
        (soldier.health, soldier.xp) == (int(health), int(xp)), f"It is {soldier.health} Health and {soldier.xp} XP."
    )


@steps.then(rf"{NAME} starts with the card (?P<card>.+)", "Ada starts with the card Planner")
def starts_holding(world: CampaignWorld, name: str, card: str) -> None:
    soldier = world.start().state.soldier(world.cards.pack.find(SoldierCard, name).name)
    card = pick_name(card, [each.name for each in world.cards.pack.cards.values()], "card called")
    held = [each.name for each in (*soldier.skills, *soldier.hand, *(item.card for item in soldier.gear))]
    expect(card.lower() in map(str.lower, held), f"{name} has {words.listed(held) or 'no cards'}.")


@steps.then(
    rf"the mission's (?P<what>{FIGURES}) (?:is|are|counts) (?P<number>\d+)",
    "the mission's Time is 8",
    "the mission's Resources are 48",
    "the mission's Resource row counts 13",
    "the mission's cards in hand are 7",
    "the mission's Hostile cards are 26",
)
def figure(world: CampaignWorld, what: str, number: str) -> None:
    game = world.start()
    figures = {
        "resources": game.state.mission.resources,
        "time": game.state.timer,
        "resource row": current_resources(game),
        "cards in hand": sum(soldier.hand_count for soldier in game.state.soldiers),
        "hostile cards": len(game.setup.hostile_deck),
    }
    _is("It", figures[what.lower()], number)


@steps.then(r'space (?P<space>\d\d?) starts with "(?P<text>.+)"', 'space 2 starts with "Culvert and Bosun"')
def space_holds(world: CampaignWorld, space: str, text: str) -> None:
    state = world.start().state
    laid = [each.card.name for each in state.route if each.number == int(space) and each.card]
    _is(
        "What it holds",
        words.listed([*laid, *(each.name for each in state.hostiles_in(int(space)))]) or "nothing",
        text,
    )
