"""Drawing and discarding (TRN-8)."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, TypeVar

from msgspec.structs import asdict

from cards.kinds import ActionCard, EventCard, HandCard, HostileCard, LocationCard
from cards.names import slug
from mission.cardgame.rules.real_cards.learn import introduce, learn
from mission.cardgame.rules.state.game_state import Pile, Soldier
from mission.cardgame.rules.state.log_events import DeckEmpty, DeckRemade, Drew
from mission.cardgame.rules.state.setup import OWN_CARDS
from mission.core.questions import Answer, Pick

if TYPE_CHECKING:
    from mission.cardgame.rules.game import CardGame

T = TypeVar("T")


def without(things: tuple[T, ...], thing: T) -> tuple[T, ...]:
    """The tuple less one copy of the thing."""
    index = things.index(thing)
    return things[:index] + things[index + 1 :]


def has_cards(game: CardGame, pile: Pile, deck: str) -> bool:
    if not pile.cards and pile.discards:
        pile.cards, pile.discards = pile.discards, ()
        game.record(DeckRemade(deck, rule="TRN-8"))
    elif not pile.cards:
        game.record(DeckEmpty(deck, rule="TRN-8"))
    return bool(pile.cards)


def seen_cards(pile: Pile) -> tuple[str, ...]:
    """The cards that have been looked at, less any that a correction has since taken from the deck."""
    return tuple([each for at, each in enumerate(pile.seen, 1) if pile.seen[:at].count(each) <= pile.cards.count(each)])


def drawable(pile: Pile) -> tuple[str, ...]:
    """The cards among which the next draw falls. A card that has been looked at comes first (CRD-18)."""
    while pile.seen:
        first, pile.seen = pile.seen[0], pile.seen[1:]
        if first in pile.cards:
            return (first,)
    return pile.cards


def take_out(pile: Pile, card_id: str) -> bool:
    """Searches the deck and then its discards for the card. The deck is shuffled afterwards."""
    pile.seen = ()
    if card_id in pile.cards:
        pile.cards = without(pile.cards, card_id)
    elif card_id in pile.discards:
        pile.discards = without(pile.discards, card_id)
    else:
        return False
    return True


def location_pile(game: CardGame) -> Pile:
    return game.state.action_deck if game.setup.location_deck is None else game.state.location_deck


def discard_event(game: CardGame, card: EventCard) -> None:
    if card.id in game.setup.event_deck:
        game.state.event_deck.discards += (card.id,)


class RealDraw(Pick, frozen=True, kw_only=True):
    """The answer may name a card that no pack has. If it names a card of the deck, that must be in the pile."""

    gone: frozenset[str]

    def fault(self, answer: Answer) -> str | None:
        if isinstance(answer, str) and slug(answer) in self.gone:
            return f"no '{answer}' is left in the pile"
        return super().fault(answer)


def draw_hostile(game: CardGame, drawn_for: str, rule: str) -> HostileCard | None:
    pile, subject = game.state.hostile_deck, f"Hostile card drawn for {drawn_for}"
    real = "hostiles" in game.setup.physical and game.source is not None
    if not (real and not game.setup.hostile_deck) and not has_cards(game, pile, "Hostile"):
        return None
    question = Pick(kind="hostiles", subject=subject, rule=rule, stream="hostile deck", answers=drawable(pile))
    name = game.pick(_at_the_table(game, question) if real else question)
    if name in pile.cards:
        pile.cards = without(pile.cards, name)
    elif name not in untracked_hostiles(game):
        name = introduce(game, HostileCard, name).id
    return learn(game, game.card(HostileCard, name), "value")


def _at_the_table(game: CardGame, draw: Pick) -> RealDraw:
    def names(card_ids: Iterable[str]) -> set[str]:
        return {name for card_id in card_ids for name in (card_id, slug(game.setup.cards[card_id].name))}

    gone = frozenset(names(game.setup.hostile_deck) - names(draw.answers))
    fields = asdict(draw)
    fields.update(answers=(*draw.answers, *untracked_hostiles(game)), open=True, gone=gone)
    return RealDraw(**fields)


def untracked_hostiles(game: CardGame) -> list[str]:
    """Real cards that the player has described. How many of each the real deck holds is not known (CRD-10)."""
    if "hostiles" not in game.setup.physical:
        return []
    known = game.known_cards().values()
    return [
        card.id
        for card in known
        if isinstance(card, HostileCard) and card.deck == OWN_CARDS and card.id not in game.setup.hostile_deck
    ]


def discard_hostile(game: CardGame, card: HostileCard) -> None:
    if card.id in game.setup.hostile_deck:
        game.state.hostile_deck.discards += (card.id,)


def draw_cards(game: CardGame, soldier: Soldier, count: int, rule: str, locations: bool = False) -> None:
    """Draw into the hand: Action cards, or only Locations, from whichever deck holds them."""
    if count <= 0 or soldier.card.kind != "player":
        return
    if game.setup.hidden_hands:
        soldier.unseen += count
        game.record(Drew(soldier.name, (), count, rule=rule))
        return
    drawn: list[HandCard] = []
    while len(drawn) < count and (card := _draw_card(game, soldier, rule, locations)):
        drawn.append(card)
    if drawn:
        soldier.hand += tuple(drawn)
        game.record(Drew(soldier.name, tuple([card.name for card in drawn]), rule=rule))


def _draw_card(game: CardGame, soldier: Soldier, rule: str, location: bool) -> HandCard | None:
    state = game.state
    if location and game.setup.location_deck is None:
        return _search_for_location(game, soldier, rule)
    pile, deck = (state.location_deck, "Location") if location else (state.action_deck, "Action")
    if not has_cards(game, pile, deck):
        return None
    card = _pick_for_hand(game, soldier, drawable(pile) if pile.seen else pile.cards, deck, rule)
    pile.cards = without(pile.cards, card.id)
    return card


def _search_for_location(game: CardGame, soldier: Soldier, rule: str) -> HandCard | None:
    pile = game.state.action_deck
    pile.seen = ()
    for part in ("cards", "discards"):
        held: tuple[str, ...] = getattr(pile, part)
        if found := [card_id for card_id in held if isinstance(game.setup.cards[card_id], LocationCard)]:
            card = _pick_for_hand(game, soldier, tuple(found), "Action", rule)
            setattr(pile, part, without(held, card.id))
            return card
    game.record(DeckEmpty("Location", rule="TRN-8"))
    return None


def draw_location_among(game: CardGame, soldier: Soldier, among: tuple[str, ...], rule: str) -> None:
    if among:
        card = _pick_for_hand(game, soldier, among, "Action" if game.setup.location_deck is None else "Location", rule)
        take_out(location_pile(game), card.id)
        soldier.hand += (card,)
        game.record(Drew(soldier.name, (card.name,), rule=rule))


def _pick_for_hand(game: CardGame, soldier: Soldier, among: tuple[str, ...], deck: str, rule: str) -> HandCard:
    subject, stream = f"{deck} card drawn by {soldier.name}", "action deck" if deck == "Action" else "location deck"
    question = Pick(kind="hands", subject=subject, rule=rule, stream=stream, answers=among)
    card = game.setup.cards[game.pick(question)]
    assert isinstance(card, HandCard)
    return card


def take_from_hand(game: CardGame, soldier: Soldier, card: HandCard) -> None:
    if game.setup.hidden_hands:
        soldier.unseen -= 1
    else:
        soldier.hand = without(soldier.hand, card)


def discard(game: CardGame, card: HandCard) -> None:
    if game.setup.hidden_hands:
        return  # The player looks after the real decks.
    own_deck = isinstance(card, LocationCard) and game.setup.location_deck is not None
    pile = game.state.location_deck if own_deck else game.state.action_deck
    pile.discards += (card.id,)


def set_aside(game: CardGame, card: ActionCard) -> None:
    """A played card stays out until the turn ends."""
    if not game.setup.hidden_hands:
        game.state.played += (card.id,)
