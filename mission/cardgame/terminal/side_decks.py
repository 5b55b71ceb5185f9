"""The side decks at the prompt (SID-1)."""

from collections.abc import Iterator

from rich.text import Text

from cards.names import plural
from mission.cardgame.rules.game import CardGame
from mission.cardgame.view.lasting import copies_of
from mission.cardgame.view.side_decks import side_decks
from mission.core.parsing import pick_name


def side_summary(game: CardGame) -> Iterator[Text]:
    if decks := side_decks(game):
        yield Text.assemble(("Side decks: ", "bold"), f"{len(decks)}, which 'deck side' lists.")


def side_deck_lines(game: CardGame, wanted: str = "") -> Iterator[Text]:
    """Each deck, or the named one, and the whole text of its cards in play."""
    decks = side_decks(game)
    if not decks:
        yield Text("This game has no side decks. They come with an imported collection.")
        return
    name = pick_name(wanted, [deck.name for deck in decks], "side deck") if wanted else None
    for deck in (each for each in decks if name in (None, each.name)):
        left = ", ".join(copies_of(card.name, card.left) for card in deck.cards if card.left) or "none"
        title = f"{deck.name}, {plural(deck.left, 'card')} ({sum(card.discarded for card in deck.cards)} discarded): "
        yield Text.assemble((title, "bold"), f"{left}. {deck.notice}")
        for card in (each for each in deck.cards if each.in_play):
            yield Text(f"  In play: {copies_of(card.name, card.in_play)}", "bold")
            yield from (Text(f"    {line}") for line in card.lines)
    yield Text("Type 'side draw DECK', 'side bring CARD', 'side roll CARD [d6]' or 'side discard CARD'.", "dim")
