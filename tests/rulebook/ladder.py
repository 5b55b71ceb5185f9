"""A tiny third-party module: climb a ladder, a d6 at a time."""

from pathlib import Path
from typing import Annotated

from msgspec import Struct

from mission.core.errors import BadInput, Refusal
from mission.core.events import Note
from mission.core.flow import Flow, Transition
from mission.core.game import Game, Setup, State
from mission.core.gherkin import Vocabulary, World, expect
from mission.core.module import Module
from mission.core.moves import Move
from mission.core.options import option, read_options
from mission.core.questions import Dice, Roll


class Options(Struct, frozen=True):
    top_rung: Annotated[int, option("LAD-2", "Where the ladder ends.", ge=1, le=50)] = 10


class LadderSetup(Setup, frozen=True, kw_only=True):
    options: Options


class LadderState(State, kw_only=True):
    rung: int = 0


class Climb(Move, frozen=True):
    verb = "climb"

    def __str__(self):
        return "climb"


class Ladder(Game):
    flow = Flow("Ladder", [Transition("climbing", "next", "deep rest"), Transition("*", "finish", "over")])
    verbs = ("climb",)
    sides = ("climber",)
    actor = "climber"

    def new_state(self, seed):
        return LadderState(seed=seed, phase="climbing")

    def begin(self):
        pass

    def list_moves(self):
        return [] if self.check_move(Climb()) else [Climb()]

    def candidates(self, verb):
        return [Climb()]

    def check_move(self, move):
        return Refusal("There is no higher rung.", "LAD-2") if self.state.rung >= self.setup.options.top_rung else None

    def apply(self, move):
        self.record(Note("The climber takes hold", rule="LAD-3"))
        self.state.rung += self.roll(Dice(subject="The climb", rule="LAD-1", group=(6,))).faces[0]
        self.record(Note(f"The climber reaches rung {self.state.rung}", rule="LAD-1"))

    def faults(self):
        return ()


class LadderWorld(World):
    def __init__(self):
        super().__init__()
        self.rung, self.dice = 0, []

    def start(self):
        game = Ladder(LadderSetup(module="ladder", scenario="spec", options=read_options(Options, self.options)))
        game.source = lambda question, seeded: Roll((self.dice.pop(0),)) if self.dice else None
        game.state.rung = self.rung
        game.play("begin")
        return game

    def play_to(self, phase):
        self.game.state.phase = phase

    def finish(self):
        expect(not self.dice, f"A {self.dice[:1]} was never rolled.")


STEPS = Vocabulary("the ladder", LadderWorld)


@STEPS.given(r"the climber is on rung (?P<rung>\d+)", "the climber is on rung 2")
def stand(world, rung):
    world.rung = int(rung)


@STEPS.given(r"these dice:", "these dice:\n  | face |\n  | 3    |")
def give_dice(world, table):
    if any(set(row) != {"face"} for row in table):
        raise BadInput("The only column is 'face'.")
    world.dice += [int(row["face"]) for row in table]


@STEPS.given(r"this note:", 'this note:\n  """\n  Mind the gap\n  """')
def give_note(world, docstring):
    world.events.append(Note(docstring, rule="LAD-3"))


@STEPS.when(r"the climber rolls (?P<face>\d+)", "the climber rolls 4")
def climb(world, face):
    world.dice.append(int(face))
    world.play("climb")


@STEPS.when(r"the ladder breaks", "the ladder breaks")
def crash(world):
    print("creak")
    raise KeyError("rung")


@STEPS.when(r"the climber lets go", "the climber lets go")
def interrupt(world):
    raise KeyboardInterrupt


@STEPS.then(r"the climber has reached rung (?P<rung>\d+)", "the climber has reached rung 6")
def has_reached(world, rung):
    expect(world.game.state.rung == int(rung), f"The climber is on rung {world.game.state.rung}.")


@STEPS.then(r"the phase is (?P<phase>.+)", "the phase is climbing")
def phase_is(world, phase):
    expect(world.game.state.phase == phase, f"It is {world.game.state.phase}.")


@STEPS.then(r"the packs are (?P<packs>.+)", "the packs are a.toml")
def packs_are(world, packs):
    expect(world.packs == tuple(packs.split()), f"They are {world.packs}.")


# Another module's steps, of which one has the same words and the opposite meaning.
RIVAL_STEPS = Vocabulary("the rope", LadderWorld)
RIVAL_STEPS.given(r"a rope", "a rope")(lambda world: None)
RIVAL_STEPS.then(r"the phase is (?P<phase>.+)", "the phase is x")(lambda world, phase: expect(False, "Not on a rope."))


def make_module(name, steps, features=None):
    here = "tests.rulebook.ladder"
    return Module(
        name=name,
        title=name,
        game=f"{here}:Ladder",
        options=f"{here}:Options",
        prepare="",
        scenarios=Path(),
        steps=f"{here}:{steps}",
        features=features,
    )


MODULES = [make_module("ladder", "STEPS", Path(__file__).parent / "features"), make_module("rope", "RIVAL_STEPS")]
