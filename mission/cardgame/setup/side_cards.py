"""Which side cards a game has at hand (SID-1)."""

from collections.abc import Iterable, Sequence

from cards.kinds import HostileCard, LocationCard
from cards.side_card import SideCard
from mission.cardgame.rules.state.setup import Recruit
from mission.cardgame.rules.team.buying import nation_of, team_nation
from mission.cardgame.setup.pool import CardPool


def side_cards_for(pool: CardPool, team: Sequence[Recruit], enemy: Iterable[HostileCard]) -> list[SideCard]:
    """A save holds every card of its game, so those of other nations and other regions stay in the box."""
    cards = pool.all(SideCard)
    if not cards:
        return []
    ours = team_nation(pool.pack.cards, team)
    nations = {None, ours, *map(nation_of, enemy)}
    endings = [f"-{region}" for region in pool.pack.groups(LocationCard)]

    def suits_region(card: SideCard) -> bool:
        ending = max((each for each in endings if card.deck.endswith(each)), key=len, default=None)
        return ending in (None, f"-{pool.region}")

    return [card for card in cards if (ours is None or nation_of(card) in nations) and suits_region(card)]
