"""Answers to what is under way: reactions, payments and discards."""

from mission.cardgame.bot.effect_choices import BARELY, choice_options, free_action_options
from mission.cardgame.bot.hand import card_worth, hand_worths, must_dig, usual_worth
from mission.cardgame.bot.outlook import Option, Outlook
from mission.cardgame.bot.plays import Occasion, effects_worth, play_option
from mission.cardgame.bot.travel import next_step
from mission.cardgame.bot.upkeep import STALE
from mission.cardgame.rules.legal import REACTIONS
from mission.cardgame.rules.moves import Discard, Pay
from mission.cardgame.rules.route.movement import cards_to_enter
from mission.cardgame.rules.state.effect_steps import Acting, Choosing, Unfolding
from mission.cardgame.rules.state.game_state import Entering, Pending, Redrawing, Soldier, Upkeep
from mission.cardgame.rules.turn.pending import Bill, bill

KEPT_WHEN_DIGGING = 0.9


def answers(look: Outlook, waiting: Pending) -> list[Option]:
    if isinstance(waiting, Choosing):
        return choice_options(look, waiting)
    if isinstance(waiting, Acting):
        return free_action_options(look)
    options: list[Option] = []
    worths: dict[str, dict[str, float]] = {}
    limit = KEPT_WHEN_DIGGING if isinstance(waiting, Redrawing) and must_dig(look) else STALE
    for move in look.game.moves():
        if isinstance(move, Discard):
            if move.soldier not in worths:
                worths[move.soldier] = _discard_prices(look, look.soldiers[move.soldier], waiting)
            price = worths[move.soldier][move.card]
            if isinstance(waiting, Entering):  # A discard must be made, unless a card gains more than it costs.
                options.append((0.01 / (1 + price), move, "pay fare"))
            elif move.card:  # It never throws away a real card, which it cannot see.
                options.append((limit - price, move, "discard"))
        elif isinstance(move, REACTIONS):
            options.append(play_option(look, move))
        elif isinstance(move, Pay) and isinstance(waiting, Bill):
            options.append((_payment_worth(look, waiting), move, "pay"))
        else:
            options.append((BARELY, move, "draw" if isinstance(waiting, Redrawing) else "pass"))
    if isinstance(waiting, Entering) and all(worth <= 0 for worth, _, _ in options):
        return [(BARELY / (1 - worth), move, why) for worth, move, why in options]
    return options


def _discard_prices(look: Outlook, soldier: Soldier, waiting: Pending) -> dict[str, float]:
    """The cost of discarding the last copy of each card, by id. A real card has no id, and gets the usual cost."""
    prices = {card.id: worth for card, worth in zip(soldier.hand, hand_worths(look, soldier), strict=True)}
    prices[""] = 0.4
    if isinstance(waiting, Entering) and waiting.soldier != soldier.name:
        space = next_step(look, soldier)
        short = space is not None and cards_to_enter(look.state, soldier, space) >= soldier.hand_count
        scarcity = 0.3 / soldier.hand_count + short * look.haste
        return {card: price + scarcity for card, price in prices.items()}
    return prices


def _payment_worth(look: Outlook, waiting: Bill) -> float:
    if isinstance(waiting, Unfolding):
        card, first = waiting.card, look.team[0]
        worth = effects_worth(look, card.effects, Occasion(first, first)) + usual_worth(card.always)
        return -worth - look.xp_price(card.evade or 0)
    if isinstance(waiting, Upkeep):
        state = look.state
        busy = state.hostiles or state.objective.phase == "active"
        worth = max(card_worth(waiting.card), 0.2) * (1.0 if busy else 0.6) + 0.2 * waiting.card.pay.xp
        return worth - look.xp_price(bill(state, waiting)[1] or 0)
    threatened = [soldier for soldier in look.team if soldier.name in waiting.soldiers]
    shares = [
        effects_worth(look, waiting.effects, Occasion(each, each, subject=waiting.subject))
        for each in threatened or look.team[:1]
    ]
    return -sum(shares) - look.xp_price(waiting.xp or 0)
