"""Names, as they are written and typed."""

import re
from functools import lru_cache


@lru_cache(maxsize=4096)
def slug(name: str) -> str:
    """A name as one lower-case word, as ids and typed moves spell it."""
    return "-".join(re.findall(r"[^\W_]+", re.sub("['\u2019]", "", name.lower())))


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"
