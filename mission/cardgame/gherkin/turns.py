"""The Whens that end a turn, or a part of one.

Ending the Soldier turn plays all the rest of the turn, so a step that follows it may speak of what has been played.
"""

from typing import get_args

from cards.errors import BadInput, unknown
from cards.names import slug
from mission.cardgame.gherkin.names import soldier_named
from mission.cardgame.gherkin.whens import SUBJECT
from mission.cardgame.gherkin.words import N, listed, number
from mission.cardgame.gherkin.world import CardWorld, Ending
from mission.core.gherkin import Vocabulary, expect

STEPS = Vocabulary("cardgame", CardWorld)
ENDINGS = get_args(Ending)  # In the order of play.
NOT_ONE_SOLDIER = r"(?!(?:the (?:Soldiers|Hostiles|team)|everyone) end)"


def _could_be_the_same_turn(world: CardWorld, ending: Ending) -> bool:
    return world.ended is not None and ENDINGS.index(world.ended) < ENDINGS.index(ending)


def _end(world: CardWorld, ending: Ending) -> None:
    if _could_be_the_same_turn(world, ending):
        raise BadInput(
            "An earlier step has played this turn to its end. Leave this step out, or to play the next turn too, "
            "write: When 1 turn passes"
        )
    world.end_turn(ending)


@STEPS.when(
    rf"the Soldier turn ends(?: (?P<times>{N}) times?)?", "the Soldier turn ends", "the Soldier turn ends 3 times"
)
def soldier_turn_ends(world: CardWorld, times: str | None) -> None:
    for _ in range(number(times or "1")):
        _end(world, "Soldier turn")


@STEPS.when(r"the Hostile turn ends", "the Hostile turn ends")
def hostile_turn_ends(world: CardWorld) -> None:
    if _could_be_the_same_turn(world, "Hostile turn"):
        world.ended = "Hostile turn"
        world.keep_open()
    else:
        world.end_turn("Hostile turn")


@STEPS.when(r"the turn ends", "the turn ends")
def turn_ends(world: CardWorld) -> None:
    _end(world, "turn")


@STEPS.when(rf"(?P<count>{N}) turns? pass(?:es)?", "3 turns pass", "one turn passes")
def turns_pass(world: CardWorld, count: str) -> None:
    for _ in range(number(count)):
        world.end_turn("turn")


@STEPS.when(
    rf"{NOT_ONE_SOLDIER}{SUBJECT} ends? (?:(?P<own>his|her|their) |the (?:Soldier )?)turns?",
    "Ada ends her turn",
    *("Bo ends his turn", "Ada and Bo end their turns", "Ada ends the Soldier turn"),
)
def soldiers_finish(world: CardWorld, who: str, own: str | None) -> None:
    """The Soldier turn ends when every Soldier in play has ended their own."""
    state = world.game.state
    soldiers = [soldier_named(state, name) for name in listed(who, [each.name for each in state.soldiers])]
    for soldier in soldiers:
        expect(soldier.status == "in play", f"{soldier.name} is not in play.")
        if own and soldier.name in world.finished:
            raise BadInput(f"{soldier.name} has finished this turn already. Write: When the Soldier turn ends")
    world.ended = None
    world.finished |= {soldier.name for soldier in soldiers}
    if not own or world.finished >= {soldier.name for soldier in state.team}:
        world.end_turn("Soldiers")
        world.finished.clear()


@STEPS.when(
    r"the (?P<phase>[a-z -]+) (?:step|phase) (?:begins|starts)", "the reinforce step begins", "the attack phase starts"
)
def step_begins(world: CardWorld, phase: str) -> None:
    phases = {slug(each): each for each in world.game.flow.phases}
    if slug(phase) not in phases:
        raise unknown("step of the flow", phase, phases.values())
    if world.ended:
        raise BadInput(
            f"An earlier step has played this turn to its end. Leave that step out, or to go on into the next turn, "
            f"write: When play reaches the {phase} step"
        )
    world.play_to(phases[slug(phase)])
