"""What bonuses gain: on the roll or the Entrance cost that is under way, or on those still to come this turn."""

from itertools import product
from statistics import fmean

from msgspec.structs import replace

from cards.effects import Bonus, Reroll
from mission.cardgame.bot.fire import gain, shooter_of, shot_gain
from mission.cardgame.bot.hand import hand_worths
from mission.cardgame.bot.odds import SUPPRESS, odds_of
from mission.cardgame.bot.outlook import CARD, Outlook
from mission.cardgame.bot.travel import next_step
from mission.cardgame.bot.upkeep import is_blocked
from mission.cardgame.rules.combat.hostile_attacks import incoming_situation, outcome_of
from mission.cardgame.rules.combat.soldier_attacks import terms_of
from mission.cardgame.rules.effects.modifiers import MOVE_STATS, holds
from mission.cardgame.rules.route.movement import cards_to_enter, owed, payers
from mission.cardgame.rules.state.effect_steps import Choosing, Resolving
from mission.cardgame.rules.state.game_state import CardState, Declared, Entering, Hostile, Incoming, Pending, Soldier


def _under_way(state: CardState) -> Pending | None:
    """The roll or payment that a card's effects would change, even while a choice among them is pending."""
    return next((waiting for waiting in state.pending if not isinstance(waiting, Choosing | Resolving)), None)


def bonus_worth(look: Outlook, soldier: Soldier, bonuses: tuple[Bonus, ...], once: bool) -> float:
    state = look.state
    match waiting := _under_way(state):
        case Declared() if waiting.faces:
            return _attack_gain(look, replace(waiting, bonuses=waiting.bonuses + bonuses)) - _attack_gain(look, waiting)
        case Declared() if foe := state.foe(waiting.foe):
            attacker, before = look.soldiers[waiting.soldier], waiting.bonuses
            after = shot_gain(look, attacker, foe, waiting.shot, before + bonuses)
            return after - shot_gain(look, attacker, foe, waiting.shot, before)
        case Entering():
            due = owed(state, waiting)
            saved = due - max(0, owed(state, waiting, bonuses))
            mover = look.soldiers[waiting.soldier]
            cards = sorted([worth for payer in payers(state, mover) for worth in hand_worths(look, payer)])
            return sum(cards[max(0, due - saved) : due]) + max(0, min(saved, due - len(cards)))
        case Incoming():
            more = tuple([replace(bonus, soldier=soldier.name) for bonus in bonuses])
            return blow_price(look, waiting) - blow_price(look, replace(waiting, bonuses=waiting.bonuses + more))
    return _ahead(look, soldier, bonuses, once)


def _attack_gain(look: Outlook, declared: Declared) -> float:
    foe = look.state.foe(declared.foe)
    return gain(look, foe, odds_of(terms_of(look.state, declared))) if foe else 0.0


def reroll_worth(look: Outlook, effect: Reroll) -> float:
    """The average over the new dice, less the present result. Several d10s are taken to fall alike."""
    rolled, d10s, d6s = look.state.answered(), range(1, 11), range(1, 7)
    if isinstance(rolled, Declared) and rolled.faces:
        dice, last = rolled.faces[:-1], rolled.faces[-1]
        attacks = [dice] if effect.roll == "cover" else [(die,) * len(dice) for die in d10s]
        throws = [(*each, die) for each in attacks for die in ([last] if effect.roll == "attack" else d6s)]
        return fmean(_attack_gain(look, replace(rolled, faces=each)) for each in throws) - _attack_gain(look, rolled)
    if isinstance(rolled, Incoming) and rolled.stage == "after-roll":
        pairs = product(
            [rolled.roll] if effect.roll == "cover" else d10s, [rolled.cover_roll] if effect.roll == "attack" else d6s
        )
        prices = [blow_price(look, replace(rolled, roll=die, cover_roll=cover_die)) for die, cover_die in pairs]
        return blow_price(look, rolled) - fmean(prices)
    return 0.0


def _ahead(look: Outlook, soldier: Soldier, bonuses: tuple[Bonus, ...], once: bool) -> float:
    worth, state = 0.0, look.state
    actions = 0 if soldier.suppress else soldier.actions
    attacks = actions + soldier.grants.count("attack")
    aiming = tuple([bonus for bonus in bonuses if _helps_attacks(bonus)])
    if aiming and attacks and (state.hostiles or state.targets):
        shooter = shooter_of(look, soldier)
        lasting = not once and not any(bonus.stat.startswith("fixed") for bonus in aiming)
        worth += (shooter.best(aiming) - shooter.best()) * (min(attacks, 1.7) if lasting else 1)
    moving = [bonus for bonus in bonuses if bonus.stat in MOVE_STATS]
    can_move = (actions and not soldier.moves) or "move" in soldier.grants
    if moving and can_move and (space := next_step(look, soldier)):
        saved = cards_to_enter(state, soldier, space) - cards_to_enter(state, soldier, space, moving)
        worth += saved * (1.5 * CARD + 0.3 * look.haste * is_blocked(look, soldier))
    for bonus in bonuses:
        if bonus.stat == "hand-size" and actions and soldier.hand_count < 3:
            worth += 1.5 * CARD * bonus.amount
        elif bonus.stat == "moves" and actions and soldier.moves and next_step(look, soldier):
            worth += look.haste * bonus.amount
        elif bonus.stat == "no-suppress":
            worth += SUPPRESS * 0.3 * len(look.attackers_of(soldier))
        elif bonus.stat == "healing" and actions and any(mate.health < mate.card.health - 1 for mate in look.team):
            worth += CARD * bonus.amount
    if any(bonus.stat in ("cover", "incoming") or bonus.side != "soldiers" for bonus in bonuses):
        for hostile in look.attackers_of(soldier):
            worth += look.threat(hostile, soldier) - _threat(look, hostile, soldier, bonuses)
    return worth


def _helps_attacks(bonus: Bonus) -> bool:
    return bonus.is_for_attack or (bonus.stat, bonus.side) == ("cover", "both")


def _threat(look: Outlook, hostile: Hostile, soldier: Soldier, bonuses: tuple[Bonus, ...]) -> float:
    """The expected cost of an attack that is not rolled yet, with these bonuses."""
    cover = modifier = 0
    for bonus in bonuses:
        if bonus.when and not holds(bonus.when, incoming_situation(look.state, hostile, soldier)):
            continue
        if bonus.stat == "cover" and bonus.side != "hostiles" and bonus.soldier in ("", soldier.name):
            cover += bonus.amount
        elif bonus.stat == "incoming":
            modifier += bonus.amount
        elif bonus.side != "soldiers":
            # A fixed die counts as a change from the middle of its range.
            modifier += {"attack": bonus.amount, "fixed-attack": 2 * (bonus.amount - 6)}.get(bonus.stat, 0)
            cover -= {"cover-roll": bonus.amount, "fixed-cover": 2 * (bonus.amount - 3)}.get(bonus.stat, 0)
    return look.threat(hostile, soldier, cover, modifier)


def blow_price(look: Outlook, incoming: Incoming) -> float:
    """What a Hostile's attack will cost: expected before its roll, and exact after it."""
    hostile = look.state.hostile(incoming.hostile)
    if hostile is None:
        return 0.0
    if incoming.stage == "before-roll":
        return _threat(look, hostile, look.soldiers[incoming.target], incoming.bonuses)
    outcome = outcome_of(look.game, incoming)
    price = 0.0
    for blow in outcome.blows:
        if blow.downed or blow.wounds:
            price += look.wound_price(blow.soldier, blow.wounds or blow.soldier.health)
        elif blow.suppressed:
            price += SUPPRESS + 0.1 * look.haste
    if outcome.band and outcome.band.again and not incoming.again:
        price += look.threat(hostile, outcome.blows[0].soldier)
    return price


def parry_worth(look: Outlook, turned_on: str = "") -> float:
    """What it gains to cancel the attack that is under way, or to turn it on another Soldier."""
    incoming = _under_way(look.state)
    if not isinstance(incoming, Incoming):
        return 0.0
    left = blow_price(look, replace(incoming, target=turned_on)) if turned_on in look.soldiers else 0.0
    return blow_price(look, incoming) - left
