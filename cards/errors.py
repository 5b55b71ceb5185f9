"""The error for anything that a user typed or wrote wrongly."""

from collections.abc import Iterable


class BadInput(Exception):
    """Input that cannot be used. The message names the place and the cause, and is all that a user sees."""


def nearest(word: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    """The known word that `word` is most likely a typo of."""
    from difflib import get_close_matches

    by_lower = {name.lower(): name for name in known}
    matches = get_close_matches(word.lower()[:200], by_lower, n=1, cutoff=likeness)
    return by_lower[matches[0]] if matches else None


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence to append to a message, or nothing when no known word is near."""
    match = nearest(word, known)
    return f" Did you mean '{match}'?" if match else ""


def unknown(what: str, word: str, known: Iterable[str], most: int = 40) -> BadInput:
    """The error for a name that is not among the known ones, which it lists."""
    names = list(known)
    near = did_you_mean(word, names)
    if near and len(names) > most:  # Part of a long list would only bury the match.
        return BadInput(f"Unknown {what} '{word}'.{near}")
    listed = ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")
    return BadInput(f"Unknown {what} '{word}'.{near} Known: {listed or 'none'}.")
