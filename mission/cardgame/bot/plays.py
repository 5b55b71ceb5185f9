"""What a card's effects would gain if it were played now."""

import math
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from cards import effects as fx
from cards.kinds import ActionCard, Playable, WeaponCard
from cards.notation import bracketed, numbers
from mission.cardgame.bot import hand
from mission.cardgame.bot.effect_gains import present_worth, quiet_worth
from mission.cardgame.bot.fire import gain, reload_worth, shooter_of, shot_gain, shots_left
from mission.cardgame.bot.odds import certain, chance
from mission.cardgame.bot.outlook import ACTION, CARD, Option, Outlook, per_soldier
from mission.cardgame.bot.rolls import bonus_worth, parry_worth, reroll_worth
from mission.cardgame.bot.tactics import may_close
from mission.cardgame.bot.travel import next_step, step_worth
from mission.cardgame.bot.upkeep import is_blocked, redraw_worth
from mission.cardgame.rules.combat.tactics import engage_cost
from mission.cardgame.rules.effects.handlers.compound import fails, hostiles_for, soldiers_for
from mission.cardgame.rules.effects.handlers.hostiles import card_shot
from mission.cardgame.rules.effects.handlers.locations import spaces_for
from mission.cardgame.rules.effects.modifiers import bonus_to, spaces_reached
from mission.cardgame.rules.effects.playing_cards import bonuses_from, card_of
from mission.cardgame.rules.effects.staying_events import nearest_event
from mission.cardgame.rules.effects.using_cards import home_of
from mission.cardgame.rules.effects.xp_upgrades import UPGRADE_XP
from mission.cardgame.rules.moves import CardMove, Play, UpgradeBonus
from mission.cardgame.rules.route.movement import cards_held, cards_to_enter
from mission.cardgame.rules.state.effect_steps import Cause, Unfolding
from mission.cardgame.rules.state.game_state import Entering, Incoming, Soldier
from mission.cardgame.rules.turn.costs import cost_refusal
from mission.cardgame.rules.turn.environ import number_for
from mission.cardgame.rules.turn.gear import lowest_on_ammo
from mission.cardgame.rules.turn.timing import present_moment

PATIENCE = 0.35  # The share of its usual worth that a card must gain to be played now.
PATIENCE_IN_DEFENCE = 0.55  # It is higher in defence, because a worse attack is likely to come.
USELESS = -2.0
MODIFIERS = (fx.Add, fx.Ignore, fx.FixRoll, fx.Spray, fx.SuppressKills)


class Occasion(Struct, frozen=True):
    user: Soldier
    served: Soldier
    on: str = ""
    upgraded: bool = False
    timing: str = "turn"
    subject: int = 0  # The id of the Hostile in question.
    event: int = 0  # The number of the Event whose effects they are.
    space: int = 0  # An outer effect has chosen this space.

    def cause(self) -> Cause:
        names, user = (self.served.name,), self.user.name
        return Cause(
            "",
            names,
            self.space or self.served.space,
            user,
            self.on,
            self.upgraded,
            self.timing,
            subject=self.subject,
            event=self.event,
        )


def play_option(look: Outlook, move: CardMove | UpgradeBonus) -> Option:
    user = look.soldiers[move.soldier]
    if isinstance(move, UpgradeBonus):
        bonuses, xp = bonuses_from(look.game, move, present_moment(look.game))
        return bonus_worth(look, user, tuple(bonuses), once=True) - look.xp_price(xp), move, "upgrade"
    card = card_of(look.game, user, move)
    assert card is not None
    return card_option(look, move, card)


def card_option(look: Outlook, move: CardMove, card: Playable) -> Option:
    worth = effects_worth(look, card.effects, occasion_of(look, move, card))
    return (worth - _price(look, card, move) if worth > 0 else USELESS), move, "card"


def occasion_of(look: Outlook, move: CardMove, card: Playable) -> Occasion:
    user = look.soldiers[move.soldier]
    served = look.soldiers[move.on] if move.on and card.aim == "soldier" else user
    subject = present_moment(look.game).subject if card.may_do_nothing and look.state.pending else 0
    event = nearest_event(look.state, card.printed_on, user.space) if look.state.lasting else 0
    return Occasion(
        user,
        served,
        move.on,
        move.upgraded,
        card.timing,
        subject,
        event,
        home_of(look.state, card, served.space) if getattr(card, "reach", None) else 0,
    )


def _price(look: Outlook, card: Playable, move: CardMove) -> float:
    held, upgrade = isinstance(move, Play), UPGRADE_XP * move.upgraded
    if not held and isinstance(card, ActionCard):  # The card is retained, so its price has been paid.
        return 0.01 + look.xp_price(upgrade)
    price = 0.01 + look.xp_price(card.pay.xp + upgrade) + hand.other_price(card.pay, look.haste)
    if card.pay.actions:  # Such a card competes with the Soldier's other Actions for the first one.
        price += ACTION * (card.pay.actions - 1)
    if look.turns_left > 1 and (held or card.pay.counters or card.pay.expend or card.uses):
        price += max(CARD, (PATIENCE_IN_DEFENCE if card.timing == "after-roll" else PATIENCE) * hand.card_worth(card))
        user = look.soldiers[move.soldier]
        if held and look.slack < 2 and _needs_every_card(look, user) and not hand.fetches(card):
            price += 0.3 * look.haste
    return price


def _needs_every_card(look: Outlook, soldier: Soldier) -> bool:
    if soldier.hand_count > 3 or (space := next_step(look, soldier)) is None:
        return False
    return cards_to_enter(look.state, soldier, space) == soldier.hand_count


def effects_worth(look: Outlook, effects: Sequence[fx.Effect], occasion: Occasion) -> float:
    worth, bonuses = 0.0, []
    for effect in effects:
        if type(effect) not in MODIFIERS:
            worth += _effect_worth(look, effect, occasion)
        elif isinstance(effect, fx.Add) and effect.to == "actions":
            amount = bracketed(effect.amount, occasion.upgraded)
            worth += _action_worth(look, occasion.served) * min(amount, 1.7) if amount > 0 else ACTION * amount
        elif isinstance(effect, fx.Add) and (effect.where != "this" or effect.to == "hostile-value"):
            worth += _route_worth(look, effect, occasion)
        elif isinstance(effect, MODIFIERS):
            bonuses.append(fx.bonus_of("", effect, occasion.upgraded))
    if bonuses:
        worth += bonus_worth(
            look,
            occasion.served,
            tuple(bonuses),
            once=occasion.timing not in ("turn", "turn-start")
            or any(getattr(each, "lasts", None) == "once" for each in effects),
        )
    return worth


def _effect_worth(look: Outlook, effect: fx.Effect, occasion: Occasion) -> float:
    state, served = look.state, occasion.served
    amount = bracketed(getattr(effect, "amount", 1), occasion.upgraded)
    match effect:
        case fx.Grant():
            return _grant_worth(look, served, effect.action) * min(amount, 1.7)
        case fx.Aimed():
            return _aimed_worth(look, effect, occasion, amount)
        case fx.Cancel() if occasion.timing == "event":
            drawn = [each.card for each in state.pending if isinstance(each, Unfolding)][:1]
            return -sum(
                effects_worth(look, card.effects, Occasion(served, served)) + hand.usual_worth(card.always)
                for card in drawn
            )
        case fx.Cancel():
            return parry_worth(look)
        case fx.Spare() if isinstance(state.answered(), Incoming):
            return bonus_worth(look, served, (fx.Bonus("", "spared", 1),), once=True)
        case fx.Reroll():
            return reroll_worth(look, effect)
        case fx.Survive():
            return 0.0 if served.health else 3.0 + 3.0 * (len(look.team) == 1)
        case fx.Redirect():
            return parry_worth(look, occasion.on)
        case fx.Heal() | fx.Prevent() if occasion.timing in ("after-roll", "wounds") and _absorbs(
            look, effect, occasion
        ):
            return bonus_worth(look, served, (fx.Bonus("", "absorb", amount),), once=True)
        case fx.Heal():
            return 0.85 * min(amount, served.card.health - served.health) * look.frailty(served)
        case fx.RemoveSuppress():
            return min(amount, served.suppress) * (ACTION + 0.2 * look.haste)
        case fx.TakeSuppress():
            return -amount * (ACTION + 0.2 * look.haste)
        case fx.Wound():
            return -look.wound_price(occasion.user, amount)
        case fx.Down():
            return -look.wound_price(occasion.user, occasion.user.health)
        case fx.FetchLocation() if effect.card:
            return (
                3.0 if hand.empty_spaces(look) and hand.is_called_for(look, effect.card) else 0.3 * hand.must_dig(look)
            )
        case fx.FetchLocation():
            return (
                2.0
                if len(hand.locations_held(look)) < min(hand.empty_spaces(look) + 1, 3 * hand.empty_spaces(look))
                else 0.0
            )
        case fx.Draw():
            return amount * hand.USUAL_CARD * (served.card.kind == "player")
        case fx.GainXp():
            return amount * (1.0 if look.xp_price(1) > 1 else 0.25)
        case fx.GainAmmo(fuel=True):
            return 0.08 * amount if lowest_on_ammo(served, effect.at_most, fuel=True) else 0.0
        case fx.GainAmmo():
            loads = [shots_left(i) for i in served.gear if isinstance(i.card, WeaponCard) and i.card.takes_ammo]
            return min(amount, 2) * math.pow(1 + min(loads), -1.5) if loads else 0.0
        case fx.Shield():
            if state.is_shielded(served.space):
                return 0.0
            return sum(
                look.threat(hostile, soldier)
                for soldier in state.soldiers_in(served.space)
                for hostile in look.attackers_of(soldier)
                if hostile.space != served.space
            )
        case fx.StopReinforcements():
            if effect.where:
                return quiet_worth(look, served.space + state.direction * (effect.where == "next"))
            return 0.0 if state.reinforcements_stopped else reinforcements_due(look)
        case fx.LowerEntrance():
            here = (
                entering.space if isinstance(entering := state.answered(), Entering) else occasion.space or served.space
            )
            return _shortcut_worth(look, int(occasion.on) if occasion.on.isdigit() else here, amount)
        case fx.MoveTimer() if effect.direction == "forward":
            return -amount * (50 if amount >= state.timer else 0.3 + 1.2 * look.haste)
        case fx.MoveTimer():
            return min(amount, state.mission.time - state.turns_gained) * (0.8 + look.haste)
        case fx.RollTable():
            shares = hand.table_shares(effect)
            return sum(share * effects_worth(look, row.effects, occasion) for share, row in shares)
        case fx.PayOr():
            can_pay = sum(soldier.xp for soldier in look.team) >= effect.xp
            return max(effects_worth(look, effect.effects, occasion), -look.xp_price(effect.xp) if can_pay else -99)
        case fx.ChooseOne() | fx.CompoundEffect():
            return _compound_worth(look, effect, occasion)
    return present_worth(look, effect, occasion.cause())


def _absorbs(look: Outlook, effect: fx.Effect, occasion: Occasion) -> bool:
    return isinstance(look.state.answered(), Incoming) and (
        occasion.timing == "wounds" or isinstance(effect, fx.Prevent)
    )


def cost_price(look: Outlook, cost: fx.Cost) -> float:
    last_turns = 5.0 * cost.time if look.slack < 1 else 0.0
    return look.xp_price(cost.xp) + ACTION * cost.actions + hand.other_price(cost, look.haste) + last_turns


def _compound_worth(look: Outlook, effect: fx.ChooseOne | fx.CompoundEffect, occasion: Occasion) -> float:
    if isinstance(effect, fx.ChooseOne):
        worths = [worth for worth, _ in option_worths(look, effect, occasion)]
        return max([*worths, 0.0] if effect.may else worths, default=0.0)
    if isinstance(effect, fx.If):
        return 0.0 if fails(look.game, effect, occasion.cause()) else effects_worth(look, effect.effects, occasion)
    if isinstance(effect, fx.ForLocations):
        spaces = spaces_for(look.game, effect, occasion.cause())
        worths = [effects_worth(look, effect.effects, replace(occasion, space=each)) for each in spaces] or [0.0]
        return max(worths) if effect.pick == "one" else sum(worths)
    if isinstance(effect, fx.Check) and any(isinstance(each, fx.DoTask | fx.DiscardEvent) for each in effect.effects):
        return _attempt_worth(look, effect, occasion)
    if not isinstance(effect, fx.ForSoldiers | fx.ForHostiles):
        return hand.usual_worth([effect]) if look.turns_left > 1 else 0.0
    worths = [effects_worth(look, effect.effects, each) for each in occasions_for(look, effect, occasion)] or [0.0]
    if effect.pick == "one":
        return sum(sorted(worths, reverse=True)[: getattr(effect, "times", 1)])
    return sum(worths) if effect.pick == "each" else sum(worths) / len(worths)


def _attempt_worth(look: Outlook, effect: fx.Check, occasion: Occasion) -> float:
    """A test that opens the way or meets the goal is priced by the Soldier's own chance, even in the last turn."""
    needs = number_for(occasion.served, effect.skill)
    share = chance(needs - effect.modifier - bonus_to(look.state, occasion.served, effect.skill)) if needs else 0.0
    gained = share * effects_worth(look, effect.effects, occasion)
    # The mission cannot be won without a task, so no price of failure makes the bot give it up.
    is_needed = any(isinstance(each, fx.DoTask) for each in effect.effects)
    return max(gained + (1 - share) * effects_worth(look, effect.failure, occasion), gained * 0.2 if is_needed else -99)


def option_worths(look: Outlook, effect: fx.ChooseOne, occasion: Occasion) -> list[tuple[float, fx.EffectOption]]:
    able = [each for each in effect.options if not cost_refusal(look.game, occasion.user, each.pay)]
    return [(effects_worth(look, each.effects, occasion) - cost_price(look, each.pay), each) for each in able]


def occasions_for(look: Outlook, effect: fx.ForSoldiers | fx.ForHostiles, occasion: Occasion) -> list[Occasion]:
    """Yields an occasion for each piece that the effect could be resolved on."""
    cause = occasion.cause()
    if isinstance(effect, fx.ForHostiles):
        return [replace(occasion, on=each.on, subject=each.subject) for each in hostiles_for(look.game, effect, cause)]
    harms = all(isinstance(each, fx.Wound | fx.Down) for each in effect.effects)
    soldiers = soldiers_for(look.state, effect, cause)
    return [replace(occasion, served=each, user=each if harms else occasion.user) for each in soldiers]


def _aimed_worth(look: Outlook, effect: fx.Aimed, occasion: Occasion, amount: int) -> float:
    foe = look.state.foe(occasion.on)
    if foe is None:
        return 0.0
    if isinstance(effect, fx.Strike):
        return shot_gain(look, occasion.user, foe, card_shot("", effect, occasion.upgraded), occasion.user.readied)
    odds = certain(amount, 0) if isinstance(effect, fx.InflictHits) else certain(0, amount)
    return gain(look, foe, odds, look.game.setup.options.card_attacks_spread)


def _grant_worth(look: Outlook, soldier: Soldier, action: str) -> float:
    if action in soldier.grants or (soldier.suppress and action in ("move", "attack")):
        return 0.0
    if action == "attack":
        return shooter_of(look, soldier).best() if look.state.hostiles or look.state.targets else 0.0
    if action == "engage":
        closes = look.state.hostiles_in(soldier.space) and may_close(look, soldier)
        return ACTION * engage_cost(look.state, soldier) if closes else 0.0
    if action == "redraw":
        return redraw_worth(look, soldier)[0]
    if action == "reload":
        empty = [item.card for item in soldier.gear if item.empty and shots_left(item) > 0]
        return max([reload_worth(look, soldier, card) for card in empty if isinstance(card, WeaponCard)], default=0.0)
    space = next_step(look, soldier)
    if space is None or any(h.card.pins and h.active and h.space == soldier.space for h in look.state.hostiles):
        return 0.0
    held = cards_held(look.state, soldier)
    fare = cards_to_enter(look.state, soldier, space)
    # The card that grants the Move may be one of those that were to pay for it.
    return step_worth(look, soldier, space) - CARD * fare if fare < held or not fare else 0.0


@per_soldier
def _action_worth(look: Outlook, soldier: Soldier) -> float:
    if soldier.actions:  # The Soldier already has Actions that go unused.
        return 0.0
    if soldier.suppress:
        return ACTION
    uses = ("attack", "redraw", "reload") if soldier.moves else ("attack", "redraw", "reload", "move")
    return max([_grant_worth(look, soldier, action) for action in uses])


def _route_worth(look: Outlook, effect: fx.Add, occasion: Occasion) -> float:
    """The worth of a change to Locations that lasts for the rest of the game."""
    state = look.state
    worth = hand.usual_worth([replace(effect, amount=bracketed(effect.amount, occasion.upgraded))])
    reached = [
        state.space(number) for number in spaces_reached(state, occasion.space or occasion.served.space, effect.where)
    ]
    if effect.to == "hostile-value":
        reached = [space for space in reached if space.card is None or state.is_closed(space.number)]
    return worth * min(len(reached), 3)


def _shortcut_worth(look: Outlook, space: int, amount: int) -> float:
    worth = 0.0
    for soldier in look.team:
        if next_step(look, soldier) == space:
            saved = min(amount, cards_to_enter(look.state, soldier, space))
            worth += saved * (1.3 * CARD + 0.2 * look.haste * is_blocked(look, soldier))
    return worth


def reinforcements_due(look: Outlook) -> float:
    """What this turn's reinforcements are expected to cost."""
    state, worth = look.state, 0.0
    held = [soldier.space for soldier in look.team]
    for space in state.route:
        card = space.card
        if card and (space.number in held or card.always_reinforces) and not state.is_closed(space.number):
            blocks = space.number == len(state.route) and not state.escaping
            worth += 0.22 * min(len(numbers(card.reinforce)), 4) * (1 + blocks * look.haste)
    return worth + sum(0.22 * min(len(numbers(h.card.reinforce)), 4) for h in state.hostiles if h.active)
