"""The choices that a card puts in the middle of its effects."""

from cards import effects as fx
from cards.kinds import EquipmentCard, EventCard, HostileCard, LocationCard, WeaponCard
from mission.cardgame.bot.fire import attack_options, firepower, reload_option
from mission.cardgame.bot.hand import hand_worths, toll, usual_worth
from mission.cardgame.bot.odds import harm
from mission.cardgame.bot.outlook import Option, Outlook
from mission.cardgame.bot.plays import Occasion, cost_price, effects_worth
from mission.cardgame.bot.travel import walk_worth
from mission.cardgame.bot.upkeep import redraw_worth
from mission.cardgame.rules import moves as m
from mission.cardgame.rules.state.effect_steps import Choosing, EffectStep
from mission.core.moves import Move

BARELY = 1e-6  # Passing is worth this little, so any real gain beats it.


def choice_options(look: Outlook, choosing: Choosing) -> list[Option]:
    options: list[Option] = []
    for move in look.game.moves():
        if isinstance(move, m.ChooseOption):
            offer = choosing.options[move.option - 1]
            options.append(
                (sum(_step_worth(look, step) for step in offer.steps) - cost_price(look, offer.pay), move, "choose")
            )
        else:
            options.append((BARELY, move, "pass"))
    least = min(worth for worth, _, _ in options)
    # Where one must be taken, the least bad still counts as a gain.
    return options if choosing.may else [(worth - least + BARELY, move, why) for worth, move, why in options]


def _step_worth(look: Outlook, step: EffectStep) -> float:
    effect, cause = step.effect, step.cause
    if cause.picked:
        return _pick_worth(look, effect, cause.picked)
    if isinstance(effect, fx.Exchange):
        return 0.0
    worth = 0.0
    soldiers = look.state.named(cause.soldiers) or look.team[:1]
    for soldier in soldiers if isinstance(effect, fx.CountedEffect | fx.Grant | fx.Add) else soldiers[:1]:
        user = look.soldiers[cause.user] if cause.user and not cause.selected else soldier
        worth += effects_worth(
            look, [effect], Occasion(user, soldier, cause.on, cause.upgraded, cause.timing, cause.subject, cause.event)
        )
    return worth


def _pick_worth(look: Outlook, effect: fx.Effect, picked: tuple[str, ...]) -> float:
    if isinstance(effect, fx.DiscardCards):
        payer = look.soldiers[picked[0]]
        prices = {card.id: worth for card, worth in zip(payer.hand, hand_worths(look, payer), strict=True)}
        return -prices.get(picked[1], 0.4) - 0.3 / payer.hand_count
    card = look.game.known_cards().get(picked[-1] if isinstance(effect, fx.LoseGear) else picked[0])
    if isinstance(effect, fx.LoseGear):
        return -1.0 if isinstance(card, WeaponCard) and not card.expended else -0.3
    if isinstance(effect, fx.Look):  # A Hostile that is discarded gives way to another, so only a strong one goes.
        if isinstance(card, HostileCard):
            return harm(card, card.reticles) - 0.3 * max(1, card.value)
        return -usual_worth((*card.always, *card.effects)) if isinstance(card, EventCard) else 0.0
    if isinstance(effect, fx.FetchLocation) and isinstance(card, LocationCard):
        return -toll(look, card)
    if isinstance(effect, fx.Find) and isinstance(card, WeaponCard | EquipmentCard):
        if picked[1:]:
            return float(look.soldiers[picked[1]].health)
        if isinstance(card, EquipmentCard):
            return usual_worth(card.effects) * max(1, card.counters) / max(1, card.cost)
        return max(firepower(card).values(), default=0.0) * (1.0 if card.expended else 0.3)
    return 0.0 if isinstance(effect, fx.Exchange) else 0.1


def free_action_options(look: Outlook) -> list[Option]:
    moves = look.game.moves()
    return attack_options(look, [move for move in moves if isinstance(move, m.Attack)]) + [
        _free_option(look, move) for move in moves if not isinstance(move, m.Attack)
    ]


def _free_option(look: Outlook, move: Move) -> Option:
    if isinstance(move, m.Walk):
        return walk_worth(look, look.soldiers[move.soldier], move.space), move, "move"
    if isinstance(move, m.Reload):
        return reload_option(look, move)
    if isinstance(move, m.Redraw):
        worth, why = redraw_worth(look, look.soldiers[move.soldier])
        return worth, move, why
    return BARELY, move, "pass"
