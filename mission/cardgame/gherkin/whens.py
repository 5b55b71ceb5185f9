"""The Whens, which play legal moves of the real engine.

Ending the Soldier turn plays the rest of the turn too, so a later step may refer to a part that is already over.
"""

from collections.abc import Callable
from typing import get_args

from cards.errors import BadInput, unknown
from cards.names import slug
from mission.cardgame.gherkin.chosen_dice import OUTCOME, StatedOutcome
from mission.cardgame.gherkin.move_phrases import MOVE_PHRASES, MovePhrase, can_fire
from mission.cardgame.gherkin.name_lookup import soldier_named
from mission.cardgame.gherkin.scenario_game import CardWorld, Ending
from mission.cardgame.gherkin.scripted_answers import GivenRoll
from mission.cardgame.gherkin.step_patterns import PAIRED, QUOTED_SUBJECT, N, listed, mentions, number, read_roll
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.moves import ChooseOption, Pay
from mission.cardgame.rules.team.legality import setup_refusals
from mission.core.gherkin import Untrue, Vocabulary, expect
from mission.core.moves import Move

STEPS = Vocabulary("cardgame", CardWorld)

# The subject ends at the first verb, so a card called "Drops of Rain" makes no second step match.
VERBS = "|".join(["will roll", "ends?", *(phrase.verbs for phrase in MOVE_PHRASES if phrase.verb not in ("be", "do"))])
SUBJECT = rf'{PAIRED}(?P<who>{QUOTED_SUBJECT}|(?:(?! (?:{VERBS}) )[^"])+?)'
OUTCOMES = (
    *("scores 3 Hits", "scores 1 Kill", "scores 2 Suppresses", "misses", "eliminates it"),
    "destroys it and is Downed in the same Action",
)
ATTACK = next(phrase for phrase in MOVE_PHRASES if phrase.verb == "attack")
ENDINGS = get_args(Ending)  # In the order of play.
NOT_ONE_SOLDIER = r"(?!(?:the (?:Soldiers|Hostiles|team)|everyone) end)"


def _step_for(phrase: MovePhrase) -> Callable[..., None]:
    def run(
        world: CardWorld,
        who: str,
        roll: str | None = None,
        outcome: str | None = None,
        falls: str | None = None,
        **words: str | None,
    ) -> None:
        given = GivenRoll(who, read_roll(roll), roll) if roll else None

        def make(game: CardGame) -> Move | None:
            soldier = soldier_named(game.state, who)
            # With nothing to fire, "shoots" is just "attacks", unless the question is whether the Soldier can shoot.
            is_loose = phrase.verb == "shoot" and not (world.trying or can_fire(soldier))
            move = (ATTACK if is_loose else phrase).make(game, soldier, **words)
            if given and move and game.refusal(move) is None:
                world.script.rolls.insert(0, given)  # If added sooner, an attack that is still open would use it.
            if outcome and move and game.refusal(move) is None:
                world.script.outcomes.append(StatedOutcome(soldier.name, outcome, bool(falls)))
            return move

        world.take(make, f"{who} cannot {phrase.verb}{' Removed' if phrase.verb == 'be' else ''}")

    return run


for _phrase in MOVE_PHRASES:
    _rolls = r"(?: and rolls (?P<roll>.+))?" if _phrase.verb in ("play", "use", "do") else ""
    _examples = [f"Ada {_phrase.verbs}{form}" for form in (_phrase.example, *_phrase.forms)]
    if _phrase.verb in ("attack", "shoot", "throw"):
        _rolls = f"(?: and rolls (?P<roll>.+)|{OUTCOME})?"
        _examples += [f"{_examples[-1]} and {outcome}" for outcome in ("rolls 9 with cover die 6", *OUTCOMES)]
    STEPS.when(f"{SUBJECT} {_phrase.verbs}{_phrase.rest}{_rolls}", *_examples)(_step_for(_phrase))


@STEPS.when(r"the XP is paid", "the XP is paid")
def pay(world: CardWorld) -> None:
    """Pays for Retain, an ambush or any other demand."""
    world.take(lambda game: Pay(), "No XP can be paid")


@STEPS.when(r"the mission is set up", "the mission is set up")
def set_up(world: CardWorld) -> None:
    """Sets up as a real game does, and draws the opening hands. An illegal set-up is kept for a Then to check."""
    if world.started:
        raise BadInput("Play has started: make this the first When.")
    faults = setup_refusals(world.scenario_cards().setup)
    if faults:
        world.set_up_refusal = f"The set-up is refused: {' '.join(map(str, faults))}"
        return
    world.deal = True
    _ = world.game
    world.opening = 0  # The set-up's events are reported under this step.


@STEPS.when(r'the choice is "(?P<words>.+)"', 'the choice is "Heal 1"')
def choose(world: CardWorld, words: str) -> None:
    """Chooses the first of a card's options that has these words."""
    offered: list[str] = []

    def make(game: CardGame) -> Move | None:
        options = [move for move in game.moves() if isinstance(move, ChooseOption)]
        offered.extend(move.label for move in options)
        return next((move for move in options if mentions(move.label, words)), None)

    try:
        world.take(make, f'"{words}" cannot be chosen')
    except Untrue:
        if offered:
            raise unknown("option", words, offered) from None
        raise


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
    """Straight after "the timer advances", it means the turn in which the timer did so."""
    is_told = world.ended == "turn" and world.half_told == "timer"
    if not is_told:
        _end(world, "turn")
    world.half_told = None if is_told else "turn"


@STEPS.when(rf"(?P<count>{N}) turns? pass(?:es)?", "3 turns pass", "one turn passes")
def turns_pass(world: CardWorld, count: str) -> None:
    for _ in range(number(count)):
        world.end_turn("turn")
    world.half_told = None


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
