"""Splits a typed line into small moves: a Move and its payment, a Support cost, or a whole Discard and Draw."""

from collections.abc import Sequence

from cards import effects as fx
from cards.errors import did_you_mean
from cards.names import leading, matching, plural, slug
from cards.notation import bracketed
from cards.wording.stats import is_unknown
from mission.cardgame.parsing.corrections import read_fix
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.moves import Discard, DrawUp, Redraw, Walk
from mission.cardgame.rules.route.movement import cards_to_enter, owed, payers
from mission.cardgame.rules.state.effect_steps import Choosing, Offer
from mission.cardgame.rules.state.game_state import Entering, Redrawing, Soldier
from mission.core.errors import AmbiguousMove, IllegalMove, Refusal
from mission.core.moves import Move
from mission.core.parsing import FILLERS, pick_name, unreadable

SKIPPED = FILLERS | {"and", "discard", "discarding", "pay", "paying", "card", "cards"}
MOST_WORDS = 60


def split(game: CardGame, line: str) -> Sequence[str]:
    """Raises IllegalMove, before anything is played, when the named cards do not fit."""
    words = line.replace(",", " ").lower().split()
    if not words or len(words) > MOST_WORDS or game.result:
        return [line]
    if any(move.verb == words[0] and str(move) == line for move in game.moves()):
        return [line]  # A legal move's exact text is never split, whatever else its names could mean.
    verbs = matching(words[0], game.verbs)
    verb = verbs[0] if len(verbs) == 1 else None
    moves: Sequence[Move | str] = ()
    if words[0] != "discard" and _names_a_discard(game, words, is_command=bool(verbs)):
        moves = _discards(game, words)
    elif verb == "fix":
        moves = [read_fix(game, line.split()[1:], by_person=True)]
    elif len(words) == 1:
        return [line]
    elif verb == "discard":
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


def _names_a_discard(game: CardGame, words: Sequence[str], is_command: bool) -> bool:
    """During a discard, a card's name is enough. If it starts like a command, it must be typed in full."""
    names = [name for soldier in _discarders(game) for card in soldier.hand for name in (card.name, card.id)]
    if is_command:
        return len(words) > 1 and bool(matching(" ".join(words), names, whole=True))
    return bool(leading(words, names)[0])


def _discarders(game: CardGame) -> Sequence[Soldier]:
    state = game.state
    waiting = state.pending[0] if state.pending else None
    if isinstance(waiting, Redrawing):
        return [state.soldier(waiting.soldier)]
    if isinstance(waiting, Entering):
        return payers(state, state.soldier(waiting.soldier))
    return [state.soldier(name) for name in dict.fromkeys(offer.discarded[0] for offer in _discards_on_offer(game))]


def _discards_on_offer(game: CardGame) -> list[Offer]:
    """Returns the discards that the player may choose from, while a card's price or effect asks for some."""
    waiting = game.state.pending[0] if game.state.pending else None
    return [offer for offer in waiting.options if offer.discarded] if isinstance(waiting, Choosing) else []


def _as_choices(offered: Sequence[Offer], discards: Sequence[Discard]) -> list[str]:
    """Writes the discards as 'choose' moves. They use labels, because the options' numbers change with each discard."""
    first = offered[0].steps[0]
    assert isinstance(first.effect, fx.DiscardCards)
    if len(discards) > (due := bracketed(first.effect.amount, first.cause.upgraded)):
        reason = f"{first.cause.source} takes {plural(due, 'card')}, and that names {len(discards)}."
        raise IllegalMove(Refusal(reason, "CST-1"))
    labels = {offer.discarded: offer.label for offer in offered}
    return [f"choose {slug(labels[move.soldier, move.card])}" for move in discards]


def _opening(game: CardGame, verb: str, words: Sequence[str]) -> tuple[Move | None, Sequence[str]]:
    """Parses as many leading words as possible into a move. Returns it and the remaining words."""
    for length in range(len(words), -1, -1):
        rest = words[length:]
        if verb == "move" and any(word.isdecimal() for word in rest[:2]) and length < 2:
            break  # The number shows that a Soldier or space was mistyped, so it is not read as a card.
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
    if card and not is_unknown(card, "entrance"):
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


def _discards(game: CardGame, words: Sequence[str]) -> Sequence[Move | str]:
    if not (holders := _discarders(game)):
        return ()
    discards, waiting = _named(holders, words), game.state.pending[0]
    if isinstance(waiting, Entering):
        _check_payment(discards, owed(game.state, waiting), waiting.space)
    if offered := _discards_on_offer(game):
        return _as_choices(offered, discards)
    return discards


def _named(holders: Sequence[Soldier], typed: Sequence[str]) -> list[Discard]:
    """Returns the discards that the words name. The cards after a Soldier's name come from that Soldier's hand."""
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
        if key and key in soldiers:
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


def _longest_name(words: Sequence[str], names: Sequence[str]) -> tuple[str | None, int]:
    """Returns the name that matches the most leading words, and the number of those words."""
    fitting, length = leading(words, names)
    typed = slug(" ".join(words[:length]))
    if not fitting or (typed not in names and (typed.isdecimal() or typed in (*SKIPPED, "all", "none"))):
        return None, 1
    return pick_name(typed, fitting, "card"), length
