"""Looks up the numbers and conditions that a Then asks about. Each comes with a sentence for a failed step."""

import re

from cards.errors import BadInput, unknown
from cards.names import slug
from mission.cardgame.gherkin.card_rows import DECK_KINDS
from mission.cardgame.gherkin.name_lookup import card_named, piece_named, soldier_named, space_named
from mission.cardgame.gherkin.scenario_game import CardWorld
from mission.cardgame.gherkin.step_patterns import NAME, is_word, key, named
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.route.movement import entrance_cost
from mission.cardgame.rules.state.game_state import STATUS_WORDS, Hostile, Item, Soldier, Target
from mission.cardgame.rules.state.log_events import Arrived, Eliminated
from mission.core.gherkin import Untrue
from mission.core.gherkin_names import quote

OF_SOLDIERS = ("downed", "kia", "removed")
OF_THE_OBJECTIVE = ("inactive", "active", "complete")
ADJECTIVES = ("in play", "marked", "suppressed", "destroyed", "empty", *OF_SOLDIERS, *OF_THE_OBJECTIVE)
SURVIVAL_WORDS = ("eliminated", "killed", "dead", "alive", "gone")


def whereabouts(piece: Soldier | Hostile | Target | str) -> int | None:
    if isinstance(piece, str) or (isinstance(piece, Soldier) and piece.status != "in play"):
        return None
    return None if isinstance(piece, Target) and not piece.hits_left else piece.space


def condition_of(game: CardGame, who: str, word: str) -> tuple[bool, str]:
    state = game.state
    if word in OF_THE_OBJECTIVE and is_word(who, "objective"):
        return state.objective.phase == word, f"The Objective is {state.objective.phase}."
    if word == "empty":
        return _emptiness(game, who)
    piece = piece_named(game, who, foes_first=word in ("marked", "destroyed"))
    if isinstance(piece, str):
        actual = f"{who} is not in play."
        if word in ("marked", "suppressed"):
            return False, actual
    elif isinstance(piece, Soldier) and piece.status != "in play":
        actual = f"{piece.name} is {STATUS_WORDS[piece.status]}."
    else:
        actual = f"{piece.name} is in play, in space {piece.space}." if whereabouts(piece) else f"{who} is destroyed."
    match word, piece:
        case "in play", _:
            return whereabouts(piece) is not None, actual
        case "downed", Soldier():
            return piece.status in ("downed", "kia"), actual
        case "kia" | "removed", Soldier():
            return piece.status == word, actual
        case "suppressed", Soldier():
            return piece.suppress > 0, f"{piece.name} has {piece.suppress} Suppress."
        case "suppressed", Hostile():
            return not piece.active, f"{piece.name} has {piece.active} active and {piece.suppressed} suppressed."
        case "marked", Hostile():
            return piece.marked, f"{piece.name} is {'' if piece.marked else 'not '}marked."
        case "destroyed", Target():
            return not piece.hits_left, f"{piece.name} needs {piece.hits_left} more to be destroyed."
    advice = f" Write '{who} is not in play'." if word in ("destroyed", *OF_SOLDIERS) else ""
    raise BadInput(f"'{word}' is not said of {who}.{advice}")


def _emptiness(game: CardGame, who: str) -> tuple[bool, str]:
    if space := space_named(game.state, who):
        return space.card is None, f"Space {space.number} holds {space.card.name if space.card else 'nothing'}."
    owned = re.fullmatch(f"({NAME})'s? (.+)", who)
    if owned is None:
        raise BadInput("Only a space or a Soldier's weapon can be empty, as in: Ada's rifle is empty.")
    items = _items(game, soldier_named(game.state, owned[1]), owned[2])
    if not items:
        raise Untrue(f"{owned[1]} has no {owned[2]}.")
    empty = all(item.empty for item in items)
    return empty, f"{who} is {'empty' if empty else 'loaded'}."


def _items(game: CardGame, soldier: Soldier, name: str) -> list[Item]:
    card = card_named(game, name, [item.card for item in soldier.gear])
    return [item for item in soldier.gear if item.card.id == card.id]


def amounts(game: CardGame, who: str) -> dict[str, int]:
    """Returns every number of a piece, a space or a deck, keyed by the words that a step uses for it."""
    state = game.state
    if space := space_named(state, who):
        return {"Entrance cost": entrance_cost(state, space.number), "Hostiles": len(state.hostiles_in(space.number))}
    decks = {f"{deck}-deck": getattr(state, f"{deck}_deck") for deck in DECK_KINDS}
    if is_word(who, *decks):
        if key(who) == "location-deck" and game.setup.location_deck is None:
            raise BadInput("The Locations are in the Action deck, unless a Given lists a Location deck.")
        pile = decks[key(who)]
        return {"cards": len(pile.cards), "discards": len(pile.discards)}
    piece = piece_named(game, who)
    if isinstance(piece, Soldier):
        return {
            "Health": piece.health,
            "Wounds": piece.card.health - piece.health,
            "XP": piece.xp,
            "Actions left": piece.actions,
            "Suppress": piece.suppress,
            "cards": piece.hand_count,
            "counters in the cup": state.cup.count(piece.name),
        }
    if isinstance(piece, Hostile):
        return {"active reticles": piece.active, "suppressed reticles": piece.suppressed}
    if isinstance(piece, Target) and (printed := state.objective.card.targets):
        return {"Hits": printed.hits - piece.hits_left, "Hits to go": piece.hits_left, "Cover": printed.cover}
    raise Untrue(f"{who} is not in play.")


def amount_of(game: CardGame, who: str, what: str) -> tuple[int, str]:
    if gear := re.fullmatch("(?:ammo|counters?) (?:for|on) (.+)", what, re.IGNORECASE):
        amount = sum(item.counters for item in _items(game, soldier_named(game.state, who), gear[1]))
        return amount, f"{who} has {amount} {what}."
    known = amounts(game, who)
    for words, amount in known.items():
        if _stem(words) == _stem(what):
            return amount, f"{amount_sentence(who, amount, words)}."
    raise unknown(f"number of {who}", what, [*known, *(["ammo for GEAR"] if "XP" in known else [])])


def amount_sentence(who: str, amount: int, words: str) -> str:
    return f"{who} has {amount} {re.sub(r'(?<!s)s(?= |$)', '', words) if amount == 1 else words}"


def _stem(words: str) -> str:
    return re.sub("s+(?=-|$)", "", re.sub("-left$|-in-hand$|(?<=suppress)-counters?$", "", slug(words)))


def survival_of(world: CardWorld, who: str, word: str) -> tuple[bool, str]:
    """Whether a word such as "eliminated" is true of the piece, and a sentence that says what happened to it."""
    game = world.game
    piece = piece_named(game, who, foes_first=word == "eliminated")
    if isinstance(piece, str):
        return _survival_of_absent(world, piece, word)
    in_play, actual = condition_of(game, who, "in play")
    match piece, word:
        case Soldier(), "eliminated":
            raise BadInput(f"A Soldier is never eliminated. Write '{who} is Downed' or '{who} is KIA'.")
        case Soldier(), "killed" | "dead" | "alive":
            return (piece.status == "kia") != (word == "alive"), actual
        case Hostile() | Target(), "alive":
            return in_play, actual
    return not in_play, actual


def _survival_of_absent(world: CardWorld, name: str, word: str) -> tuple[bool, str]:
    visits = [event for event in world.events if isinstance(event, Arrived | Eliminated)]
    if not (seen := named(quote(name), [*world.first_hostiles, *(event.hostile for event in visits)], str)):
        if word == "alive":
            raise BadInput(f"{name} has never been in play. Write '{name} is in play' or '{name} is not eliminated'.")
        return False, f"{name} has never been in play."
    last = next((event for event in reversed(visits) if event.hostile == seen), None)
    eliminated = isinstance(last, Eliminated)
    actual = f"{seen} was eliminated." if eliminated else f"{seen} left play without being eliminated."
    return word == "gone" or eliminated != (word == "alive"), actual
