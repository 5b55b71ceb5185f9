"""The Whens: each plays legal moves of the real engine."""

from collections.abc import Callable

from cards.errors import BadInput, unknown
from mission.cardgame.gherkin.deeds import DEEDS, MovePhrase
from mission.cardgame.gherkin.names import soldier_named
from mission.cardgame.gherkin.script import GivenRoll
from mission.cardgame.gherkin.words import PAIRED, QUOTED_SUBJECT, mentions, read_roll
from mission.cardgame.gherkin.world import CardWorld
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.moves import ChooseOption, Pay
from mission.cardgame.rules.team.legality import setup_refusals
from mission.core.gherkin import Untrue, Vocabulary
from mission.core.moves import Move

STEPS = Vocabulary("cardgame", CardWorld)

# The subject ends at the first verb, so a card called "Drops of Rain" makes no second step match.
VERBS = "|".join(["will roll", "ends?", *(deed.verbs for deed in DEEDS if deed.verb not in ("be", "do"))])
SUBJECT = rf'{PAIRED}(?P<who>{QUOTED_SUBJECT}|(?:(?! (?:{VERBS}) )[^"])+?)'


def _step_for(deed: MovePhrase) -> Callable[..., None]:
    def run(world: CardWorld, who: str, roll: str | None = None, **words: str | None) -> None:
        given = GivenRoll(who, read_roll(roll), roll) if roll else None

        def make(game: CardGame) -> Move | None:
            move = deed.make(game, soldier_named(game.state, who), **words)
            if given and move and game.refusal(move) is None:
                world.script.rolls.insert(0, given)  # Only now, or an attack that is still open would take it.
            return move

        world.take(make, f"{who} cannot {deed.verb}{' Removed' if deed.verb == 'be' else ''}")

    return run


for _deed in DEEDS:
    _rolls = r"(?: and rolls (?P<roll>.+))?" if _deed.verb in ("attack", "shoot", "play", "use", "do") else ""
    _examples = (f"Ada {_deed.verbs}{form}" for form in (_deed.example, *_deed.forms))
    STEPS.when(f"{SUBJECT} {_deed.verbs}{_deed.rest}{_rolls}", *_examples)(_step_for(_deed))


@STEPS.when(r"the XP is paid", "the XP is paid")
def pay(world: CardWorld) -> None:
    """For Retain, an ambush or any other demand."""
    world.take(lambda game: Pay(), "No XP can be paid")


@STEPS.when(r"the mission is set up", "the mission is set up")
def set_up(world: CardWorld) -> None:
    """As in a real game: the opening hands are drawn. After an illegal set-up, only its refusal can hold."""
    if world.started:
        raise BadInput("Play has started: make this the first When.")
    faults = setup_refusals(world.cast().setup)
    if faults:
        world.set_up_refusal = f"The set-up is refused: {' '.join(map(str, faults))}"
        return
    world.deal = True
    _ = world.game
    world.opening = 0  # The set-up is this step's own doing.


@STEPS.when(r'the choice is "(?P<words>.+)"', 'the choice is "Heal 1"')
def choose(world: CardWorld, words: str) -> None:
    """The first option of a card that has these words."""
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
