"""What has become of a piece. For a Hostile that is not in play, only the events can tell."""

from cards.errors import BadInput
from mission.cardgame.gherkin.facts import condition_of
from mission.cardgame.gherkin.names import piece_named
from mission.cardgame.gherkin.words import named
from mission.cardgame.gherkin.world import CardWorld
from mission.cardgame.rules.state.game_state import Hostile, Soldier, Target
from mission.cardgame.rules.state.log_events import Arrived, Eliminated
from mission.core.gherkin_names import quote

FATES = ("eliminated", "killed", "dead", "alive", "gone")


def fate_of(world: CardWorld, who: str, word: str) -> tuple[bool, str]:
    """Whether the word is true of the piece, and a sentence that says what is so."""
    game = world.game
    piece = piece_named(game, who, foes_first=word == "eliminated")
    if isinstance(piece, str):
        return _fate_of_absent(world, piece, word)
    in_play, told = condition_of(game, who, "in play")
    match piece, word:
        case Soldier(), "eliminated":
            raise BadInput(f"A Soldier is never eliminated. Write '{who} is Downed' or '{who} is KIA'.")
        case Soldier(), "killed" | "dead" | "alive":
            return (piece.status == "kia") != (word == "alive"), told
        case Hostile() | Target(), "alive":
            return in_play, told
    return not in_play, told


def _fate_of_absent(world: CardWorld, name: str, word: str) -> tuple[bool, str]:
    visits = [event for event in world.events if isinstance(event, Arrived | Eliminated)]
    if not (seen := named(quote(name), [*world.first_hostiles, *(event.hostile for event in visits)], str)):
        if word == "alive":
            raise BadInput(f"{name} has never been in play. Write '{name} is in play' or '{name} is not eliminated'.")
        return False, f"{name} has never been in play."
    last = next((event for event in reversed(visits) if event.hostile == seen), None)
    eliminated = isinstance(last, Eliminated)
    told = f"{seen} was eliminated." if eliminated else f"{seen} left play without being eliminated."
    return word == "gone" or eliminated != (word == "alive"), told
