"""When to deploy, engage or evade."""

from msgspec.structs import replace

from cards.kinds import WeaponCard
from mission.cardgame.bot.effect_gains import removal_worth
from mission.cardgame.bot.fire import Shooter, shooter_of
from mission.cardgame.bot.outlook import Option, Outlook
from mission.cardgame.bot.travel import next_step
from mission.cardgame.rules.combat import tactics
from mission.cardgame.rules.combat.soldier_attacks import ready_weapons
from mission.cardgame.rules.effects.bans import leaving_ban
from mission.cardgame.rules.moves import Deploy, Drop, Engage, Evade
from mission.cardgame.rules.state.game_state import Soldier
from mission.cardgame.rules.team.buying import weight
from mission.cardgame.rules.turn.gear import items


def evade_option(look: Outlook, move: Evade) -> Option:
    """Only a card that the team could hardly hurt is worth the XP."""
    hostile = look.state.hostile(move.foe)
    assert hostile is not None and hostile.card.evade is not None
    share = min(1.0, max(0, hostile.card.cover - 3) / 3)
    return share * removal_worth(look, hostile) - look.xp_price(hostile.card.evade), move, "evade"


def may_close(look: Outlook, soldier: Soldier) -> bool:
    """Bare hands are not worth a trial while the Soldier has a gun that reaches, unless a Hostile must be captured."""
    if look.state.objective.card.capture:
        return True
    weapons = [card for card in ready_weapons(soldier).values() if card.id != "unarmed" and 0 in card.reach]
    return not weapons or any(card.melee for card in weapons)


def shedding_options(look: Outlook, drops: list[Drop]) -> list[Option]:
    """A Soldier whose load forbids a Move that is wanted drops the gear that is worth least for its weight."""
    options: list[Option] = []
    for move in drops:
        soldier = look.soldiers[move.soldier]
        item = items(soldier, move.card)[0]
        if weight(item) <= 0 or next_step(look, soldier) is None or not leaving_ban(look.state, soldier):
            continue
        if not leaving_ban(look.state, replace(soldier, gear=())):
            is_gun = isinstance(item.card, WeaponCard) and not item.card.expended
            options.append((weight(item) / (1 + max(0, item.card.cost) + 20 * is_gun), move, "shed"))
    return options


def preparing_option(look: Outlook, move: Deploy | Engage) -> Option:
    """Tries deploying or engaging on a copy. It must gain more than the attacks that its Actions could buy."""
    soldier = look.soldiers[move.soldier]
    if isinstance(move, Engage) and not may_close(look, soldier):
        return -0.5, move, move.verb
    trial = look.game.clone()
    twin = trial.state.soldier(move.soldier)
    if isinstance(move, Deploy):
        tactics.deploy(trial, twin, move)
    else:
        tactics.engage(trial, twin, move)
    before, after = shooter_of(look, soldier).best(), Shooter(Outlook(trial), twin).best()
    stays = look.turns_left > 1 and next_step(look, soldier) is None
    # An empty weapon makes any other attack look good, but only until it is reloaded.
    later = 1.0 if stays and not any(item.empty and item.counters > 1 for item in soldier.gear) else 0.0
    gained = (after - before) * (twin.actions + later) - before * (soldier.actions - twin.actions)
    return (before + gained if gained > 0 else -0.5), move, move.verb
