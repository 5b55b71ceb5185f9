"""What the Hostile deck will bring, worked out once for a set-up from the cards that it holds."""

from cards.kinds import HostileCard, RouteCard
from cards.notation import numbers
from mission.cardgame.bot.odds import harm
from mission.cardgame.rules.state.setup import CardSetup

RETICLE = 0.45  # Killing one reticle costs the team this much.
USUAL_TROUBLE = dict.fromkeys(range(5), 0.22)  # For a real deck that has not been described.


def reinforcement_cost(setup: CardSetup, card: RouteCard | None) -> float:
    """What the card's reinforcements are expected to cost in one turn."""
    if card is None or card.reinforce is None:
        return 0.0
    trouble: dict[int, float] | None = setup.__dict__.get("tactical.trouble")
    if trouble is None:
        trouble = setup.__dict__["tactical.trouble"] = _trouble(setup)
    span = numbers(card.reinforce)
    return sum([cost for value, cost in trouble.items() if value in span])


def _trouble(setup: CardSetup) -> dict[int, float]:
    """What the cards of each value add to the cost of one draw."""
    deck = [card for name in setup.hostile_deck if not (card := setup.card(HostileCard, name)).unknown]
    trouble: dict[int, float] = {}
    for card in deck:
        cost = RETICLE * card.reticles + 1.5 * harm(card, card.reticles)
        trouble[card.value] = trouble.get(card.value, 0.0) + cost / len(deck)
    return trouble or USUAL_TROUBLE
