"""What the plainer effects would gain in the position as it stands."""

from cards import effects as fx
from cards.kinds import WeaponCard
from cards.notation import bracketed, numbers
from mission.cardgame.bot.fire import gain, obstacle_worth, reload_worth
from mission.cardgame.bot.hand import usual_worth
from mission.cardgame.bot.odds import certain
from mission.cardgame.bot.outlook import Outlook
from mission.cardgame.rules.combat.hostile_attacks import outcome_of, will_attack
from mission.cardgame.rules.effects.lasting import counters_of
from mission.cardgame.rules.route.further_goals import tasks_done
from mission.cardgame.rules.state.effect_steps import Cause
from mission.cardgame.rules.state.game_state import Hostile, Incoming, Soldier
from mission.cardgame.rules.turn.gear import can_reload, room


def present_worth(look: Outlook, effect: fx.Effect, cause: Cause) -> float:
    """An effect whose worth does not depend on the position gets its usual worth."""
    state = look.state
    served = look.soldiers[cause.soldiers[0]] if cause.soldiers else look.team[0]
    hostile = state.hostile_with(cause.subject)
    match effect:
        case fx.ReloadWeapon():
            empty = [item.card for item in served.gear if can_reload(item) and isinstance(item.card, WeaponCard)]
            worths = [reload_worth(look, served, card) for card in empty] or [0.0]
            return sum(worths) if effect.all else max(worths)
        case fx.Transfer():
            return _transfer_worth(look, effect, served)
        case fx.Find():
            free = max((room(state, each) for each in state.soldiers_in(cause.space)), default=0)
            return 0.45 * min(bracketed(effect.points, cause.upgraded) or 1, free)
        case fx.GainCounter():
            return _counter_worth(look, effect, served)
        case fx.DiscardEvent():
            return _ending_worth(look, cause.event)
        case fx.DoTask():
            return usual_worth([effect]) + look.haste if tasks_done(state) < state.objective.card.tasks else 0.0
        case fx.Look():
            return 0.4 * effect.discard if effect.deck in ("hostile", "event") else 0.0  # The bot plans no draws.
        case fx.DiscardHostile() if hostile:
            return removal_worth(look, hostile) + fx.DrawHostiles.worth * effect.redraw
        case fx.Hold() | fx.HostileAttack() if hostile:
            threat = look.threat(hostile, look.soldiers[hostile.target]) if will_attack(look.game, hostile) else 0.0
            if isinstance(effect, fx.HostileAttack):
                return -threat
            return (0.0 if effect.what == "move" else threat) + (0.0 if effect.what == "attack" or threat else 0.2)
        case fx.Retarget() if hostile:
            return look.threat(hostile, look.soldiers[hostile.target]) - look.threat(hostile, served)
    return usual_worth([effect])


def _ending_worth(look: Outlook, number: int) -> float:
    """What it gains to be rid of an Event, which is a loss if the Event helps the team."""
    card = next((each.card for each in look.state.lasting if each.card and each.event == number), None)
    if card is None:
        return 0.0
    standing = usual_worth(card.always) + sum(usual_worth(trigger.effects) for trigger in card.triggers)
    keeping = [
        power.effects
        for power in card.powers
        if not any(isinstance(each, fx.DiscardEvent) for each in fx.walk(power.effects))
    ]
    return obstacle_worth(look, number) - 2 * standing - sum(max(0.0, usual_worth(effects)) for effects in keeping)


def removal_worth(look: Outlook, hostile: Hostile) -> float:
    """What it gains to be rid of the card, for no XP."""
    return gain(look, hostile, certain(hostile.active + hostile.suppressed, 0)) - 0.12 * hostile.card.value


def quiet_worth(look: Outlook, space: int) -> float:
    """What it gains if the space never reinforces again."""
    state = look.state
    card = state.space(space).card if state.has_card(space) else None
    if card is None or any((each.what, each.space) == ("no-reinforcements", space) for each in state.lasting):
        return 0.0
    turns = min(look.turns_left - 1, 4 if card.always_reinforces or space == len(state.route) else 2)
    return 0.22 * min(len(numbers(card.reinforce)), 4) * turns


def _counter_worth(look: Outlook, effect: fx.GainCounter, soldier: Soldier) -> float:
    if counters_of(look.state, soldier)[effect.name]:
        return 0.0
    if effect.fixed:  # Such a counter is cover that is left behind on moving.
        return max((look.threat(hostile, soldier) for hostile in look.attackers_of(soldier)), default=0.0)
    environs = [each.kind.lower() for space in look.state.route if space.card for each in space.card.environ]
    return usual_worth([effect]) if any(kind in effect.name.lower() for kind in environs) else 0.01


def _transfer_worth(look: Outlook, effect: fx.Transfer, victim: Soldier) -> float:
    incoming = look.state.answered()
    if not isinstance(incoming, Incoming):
        return 0.0
    wounds = sum(blow.wounds for blow in outcome_of(look.game, incoming).blows if blow.soldier is victim)
    mates = [mate for mate in look.state.soldiers_in(victim.space) if mate is not victim]
    takers = [look.wound_price(mate, wounds) for mate in mates if not effect.kinds or mate.card.kind in effect.kinds]
    return look.wound_price(victim, wounds) - min(takers) if takers else 0.0
