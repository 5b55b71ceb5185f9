"""One typed line for a run of small moves: a Move with its payment, or a whole Discard and Draw."""

from collections.abc import Sequence

from cards.errors import did_you_mean
from cards.names import plural, slug
from cards.wording.stats import is_untold
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.movement import cards_to_enter, owed, payers
from mission.cardgame.rules.moves import Discard, DrawUp, Redraw, Walk
from mission.cardgame.rules.state import Entering, Redrawing, Soldier
from mission.core.errors import AmbiguousMove, IllegalMove, Refusal
from mission.core.moves import Move
from mission.core.parsing import FILLERS, pick_name, unreadable

SKIPPED = FILLERS | {"and", "discard", "discarding", "pay", "paying", "card", "cards"}
MOST_WORDS = 60


def split(game: CardGame, line: str) -> Sequence[str]:
    """Raises IllegalMove, before anything is played, when the named cards do not fit."""
    words = line.replace(",", " ").lower().split()
    if not 2 <= len(words) <= MOST_WORDS or game.result:
        return [line]
    try:
        verb = pick_name(words[0], game.verbs, "command")
    except IllegalMove:
        return [line]
    moves: Sequence[Move] = ()
    if verb == "discard":
        moves = _discards(game, words[1:])
    elif verb in ("move", "redraw"):
        opening, rest = _opening(game, verb, words[1:])
        if opening and rest and game.refusal(opening):
            moves = [opening]
        elif isinstance(opening, Walk) and rest:
            moves = _paid_walk(game, opening, rest)
        elif isinstance(opening, Redraw) and rest:
            moves = _whole_redraw(game, opening, rest)
    return [str(move) for move in moves] or [line]


def _opening(game: CardGame, verb: str, words: Sequence[str]) -> tuple[Move | None, Sequence[str]]:
    """The move that the most leading words name, and the words after it."""
    for length in range(len(words), -1, -1):
        rest = words[length:]
        if verb == "move" and any(word.isdecimal() for word in rest[:2]) and length < 2:
            break  # A mistyped Soldier or space, not a card.
        try:
            return game.parse(" ".join([verb, *words[:length]])), rest
        except AmbiguousMove as error:
            if rest and length:
                raise IllegalMove(error.refusal) from None
            break
        except IllegalMove:
            continue
    return None, ()


def _paid_walk(game: CardGame, walk: Walk, words: Sequence[str]) -> list[Move]:
    state = game.state
    mover, card = state.soldier(walk.soldier), state.space(walk.space).card
    if game.setup.hidden_hands:
        raise unreadable(f"Real cards are only counted: '{walk}' is enough.")
    discards = _named(payers(state, mover), words)
    if card and not is_untold(card, "entrance"):
        _check_payment(discards, cards_to_enter(state, mover, walk.space), walk.space)
    return [walk, *discards]


def _check_payment(discards: Sequence[Discard], due: int, space: int) -> None:
    if len(discards) > due:
        reason = f"Entering space {space} takes {plural(due, 'card')}, and that names {len(discards)}."
        raise IllegalMove(Refusal(reason, "LOC-5"))


def _whole_redraw(game: CardGame, redraw: Redraw, words: Sequence[str]) -> list[Move]:
    soldier = game.state.soldier(redraw.soldier)
    discards = _named([soldier], words)
    # With nothing left to discard, the draw follows by itself.
    return [redraw, *discards, *([DrawUp()] if len(discards) < soldier.hand_count else [])]


def _discards(game: CardGame, words: Sequence[str]) -> Sequence[Move]:
    state = game.state
    waiting = state.pending[0] if state.pending else None
    if isinstance(waiting, Redrawing):
        return _named([state.soldier(waiting.soldier)], words)
    if not isinstance(waiting, Entering):
        return ()
    discards = _named(payers(state, state.soldier(waiting.soldier)), words)
    _check_payment(discards, owed(state, waiting), waiting.space)
    return discards


def _named(holders: Sequence[Soldier], typed: Sequence[str]) -> list[Discard]:
    """The discards that the words name. A Soldier's name says whose the cards after it are."""
    left = [Discard(each.name, card.id) for each in holders for card in each.hand]
    left += [Discard(each.name) for each in holders for _ in range(each.unseen)]
    cards = {key: card.id for each in holders for card in each.hand for key in (slug(card.name), slug(card.id))}
    soldiers = {slug(each.name): each.name for each in holders}
    words, owner = list(typed), ""
    named: list[Discard] = []
    while words:
        theirs = [move for move in left if owner in ("", move.soldier)]
        key, length = _longest_name(words, [*soldiers, *cards])
        word, words = words[0], words[length:]
        taken: list[Discard] = []
        if key in soldiers:
            owner = soldiers[key]
        elif key:
            taken = [move for move in theirs if move.card == cards[key]][:1]
            if not taken:
                raise unreadable(
                    f"No {'more ' * any(move.card == cards[key] for move in named)}'{key}' is there to discard."
                )
        elif word == "all":
            taken = theirs
        elif word.isdecimal() and len(word) < 4 and not cards:
            taken = theirs[: int(word)]
            if len(taken) < int(word):
                raise unreadable(f"That is more than the {plural(len(theirs), 'card')} in hand.")
        elif word not in SKIPPED and word != "none":
            hint = did_you_mean(word, cards) if cards else " Give a number of cards, or 'all'."
            raise unreadable(f"There is no card '{word}' to discard.{hint}")
        for move in taken:
            left.remove(move)
        named += taken
    return named


def _longest_name(words: Sequence[str], names: Sequence[str]) -> tuple[str, int]:
    """The name that the most leading words spell or begin, and how many they are."""
    for length in range(min(len(words), 8), 0, -1):
        typed = slug(" ".join(words[:length]))
        if typed in names:
            return typed, length
        if not typed or typed.isdecimal() or (length == 1 and (typed in SKIPPED or typed in ("all", "none"))):
            continue
        fitting = [name for name in names if name.startswith(typed)] or [name for name in names if f"-{typed}" in name]
        if fitting:
            return pick_name(typed, fitting, "card"), length
    return "", 1
