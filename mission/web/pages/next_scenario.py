"""Which scenario to play next, for Home and for a debrief."""

from collections.abc import Iterable

from mission.core.scenarios import Listing
from mission.session.history import FinishedGame

DIFFICULTIES = ("easy", "standard", "hard")


def in_order_of_play(listings: Iterable[Listing], first: str | None) -> list[Listing]:
    """Sorts the newcomers' scenario first, and the rest from easiest to hardest."""

    def place(listing: Listing) -> tuple[bool, int, str]:
        rank = DIFFICULTIES.index(listing.difficulty) if listing.difficulty in DIFFICULTIES else len(DIFFICULTIES)
        return listing.id != first, rank, listing.title

    return sorted(listings, key=place)


def unwon(listings: Iterable[Listing], first: str | None, history: Iterable[FinishedGame]) -> list[Listing]:
    won = {game.scenario for game in history if game.outcome == "success"}
    return [listing for listing in in_order_of_play(listings, first) if listing.id not in won]
