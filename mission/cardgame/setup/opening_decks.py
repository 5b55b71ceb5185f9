"""A set-up's decks, as its Opening changes them."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from cards.kinds import EventCard, HostileCard
from mission.cardgame.rules.state.opening import Opening
from mission.cardgame.rules.state.setup import CardSetup


def with_opening(setup: CardSetup, opening: Opening) -> CardSetup:
    """A card that starts in play is taken from its deck, which gains a copy if it has too few."""

    def deck(held: Iterable[str], kind: type, in_play: Iterable[str]) -> tuple[str, ...]:
        added = [card_id for card_id in opening.added if isinstance(setup.cards[card_id], kind)]
        return _holding((Counter([*held, *added]) - Counter(opening.removed)).elements(), in_play)

    locations = [laid.card for laid in opening.locations]
    own_deck = setup.location_deck is not None
    hostiles = [laid.card for laid in opening.hostiles if laid.card in (*setup.hostile_deck, *opening.added)]
    return replace(
        setup,
        opening=opening,
        action_deck=_holding(setup.action_deck, [*opening.hand, *(() if own_deck else locations)]),
        location_deck=_holding(setup.location_deck or (), locations) if own_deck else None,
        hostile_deck=deck(setup.hostile_deck, HostileCard, hostiles),
        event_deck=deck(setup.event_deck, EventCard, [laid.card for laid in opening.events]),
    )


def _holding(deck: Iterable[str], cards: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted((Counter(deck) | Counter(cards)).elements()))
