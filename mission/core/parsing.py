"""Finds the move that a player means from part of its text."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from cards.errors import did_you_mean
from cards.names import matching, slug, unaccented
from mission.core.errors import AmbiguousMove, Refusal, UnreadableMove
from mission.core.moves import Move

FILLERS = frozenset(("a", "at", "for", "in", "into", "on", "space", "the", "to", "with"))


def unreadable(reason: str) -> UnreadableMove:
    return UnreadableMove(Refusal(reason))


def nothing_to(verb: str) -> str:
    return f"There is nothing to {verb} now."


def pick_name(word: str, names: Iterable[str], what: str) -> str:
    """Returns the one name that `word` fits. It raises UnreadableMove if none fits, or several do."""
    known = list(dict.fromkeys(names))
    fitting = matching(word, known)
    if len(fitting) == 1:
        return fitting[0]
    if fitting:
        raise unreadable(f"'{word}' could be {' or '.join(fitting)}.")
    raise unreadable(f"There is no {what} '{word}'.{did_you_mean(word, known)}")


def pick_move(
    verb: str,
    words: Sequence[str],
    candidates: Iterable[Move],
    refusal: Callable[[Move], Refusal | None],
    names: Mapping[str, str] | None = None,
) -> Move:
    """Returns the candidate that the words fit. A word may be shortened, or left out if only one move is legal.

    If only illegal moves fit, one of them is returned, so that its refusal can say why. `names` maps each id
    in a move to its display name, so that a player can type either.
    """
    texts = {move: str(move).split()[1:] for move in candidates}
    if not texts:
        raise unreadable(nothing_to(verb))
    for move, text in texts.items():
        if text == list(words) and refusal(move) is None:
            return move
    try:
        return _best_fit(verb, _parts(words), {move: _parts(text) for move, text in texts.items()}, refusal)
    except AmbiguousMove:
        raise
    except UnreadableMove:
        named = {
            move: [part for word in text for part in _every_part(word, names or {})] for move, text in texts.items()
        }
        return _best_fit(verb, _parts(map(unaccented, words)), named, refusal)


def _every_part(word: str, names: Mapping[str, str]) -> Iterable[str]:
    return dict.fromkeys(_parts([unaccented(names.get(word, word)), unaccented(word)]))


def _best_fit(
    verb: str, words: Sequence[str], parts: Mapping[Move, Sequence[str]], refusal: Callable[[Move], Refusal | None]
) -> Move:
    known = {part for found in parts.values() for part in found}
    typed = [word for word in words if word in known or word not in FILLERS]
    for word in typed:
        if not any(_fits(word, part, known) for part in known):
            raise unreadable(f"'{word}' names nothing that '{verb}' can take.{did_you_mean(word, sorted(known))}")
    fitting = [move for move, found in parts.items() if _in_order(typed, found, known)] or [
        move for move, found in parts.items() if _in_any_order(typed, found, known)
    ]
    if not fitting:
        raise unreadable(f"Those words make no move together. One that reads well is '{next(iter(parts))}'.")
    spelt = {move: _spelt_in_full(typed, move) for move in fitting}
    most = max(spelt.values())
    fitting = [move for move in fitting if spelt[move] == most]
    legal = [move for move in fitting if refusal(move) is None]
    if not legal:
        return fitting[0]
    plainest = min(legal, key=lambda move: len(parts[move]))
    if all(_in_order(parts[plainest], parts[move], known) for move in legal):
        return plainest
    examples = "; ".join(str(move) for move in legal[:6]) + ("; ..." if len(legal) > 6 else "")
    raise AmbiguousMove(Refusal(f"That fits {len(legal)} moves: {examples}"), legal)


def _parts(words: Iterable[str]) -> list[str]:
    return [part for word in words for part in slug(word).split("-") if part]


def _fits(word: str, part: str, known: set[str]) -> bool:
    # A number or a complete name must match exactly. Any other word may be a prefix.
    return word == part if word in known or word.isdigit() else part.startswith(word)


def _in_order(typed: Sequence[str], parts: Sequence[str], known: set[str]) -> bool:
    rest = iter(parts)
    return all(any(_fits(word, part, known) for part in rest) for word in typed)


def _in_any_order(typed: Sequence[str], parts: Sequence[str], known: set[str]) -> bool:
    return len(typed) <= len(parts) and all(any(_fits(word, part, known) for part in parts) for word in typed)


def _spelt_in_full(typed: Sequence[str], move: Move) -> int:
    """Counts the typed words that spell out whole names, so that 'pickets' does not mean 'pickets-2'."""
    line = f"-{'-'.join(typed)}-"
    return sum(name.count("-") + 1 for name in set(str(move).split()[1:]) if f"-{name}-" in line)
