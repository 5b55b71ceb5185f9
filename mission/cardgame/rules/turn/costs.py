"""Paying Actions and XP (TRN-3, TRN-4, CRD-3)."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from msgspec.structs import replace

from cards.effects import Cost, DiscardCards, Effect, ForSoldiers, LoseAction, LoseGear, MoveTimer
from cards.kinds import FREE, WeaponCard
from cards.names import plural
from mission.cardgame.rules.combat.targeting import fire_refusal
from mission.cardgame.rules.effects.lasting import counter_named, counters_of, take
from mission.cardgame.rules.effects.modifiers import bonus_to
from mission.cardgame.rules.state.effect_log_events import CountersChanged
from mission.cardgame.rules.state.effect_steps import Cause, EffectStep, Lasting
from mission.cardgame.rules.state.game_state import CardState, Incoming, Item, Soldier
from mission.cardgame.rules.state.log_events import PaidXp
from mission.cardgame.rules.team.buying import weight
from mission.cardgame.rules.turn.piles import without
from mission.core.errors import Refusal
from mission.core.events import Note

if TYPE_CHECKING:
    from mission.cardgame.rules.game import CardGame


def suppressed(soldier: Soldier) -> Refusal:
    return Refusal(f"{soldier.name} is suppressed, and must recover first.", "TRN-4")


def actions_refusal(soldier: Soldier, actions: int = 1) -> Refusal | None:
    if actions and soldier.suppress:
        return suppressed(soldier)
    if soldier.actions < actions:
        return Refusal(f"That takes {plural(actions, 'Action')}, and {soldier.name} has {soldier.actions}.", "TRN-3")
    return None


def action_refusal(soldier: Soldier, action: str) -> Refusal | None:
    """Why the Soldier can neither use a grant for this nor spend an Action on it."""
    if action not in soldier.grants:
        return actions_refusal(soldier)
    return suppressed(soldier) if soldier.suppress and action in ("move", "attack") else None


def spend_action(soldier: Soldier, action: str) -> bool:
    """Uses a free Action from a card if there is one. Gives True if it spent an ordinary Action."""
    if action in soldier.grants:
        soldier.grants = without(soldier.grants, action)
        return False
    soldier.actions -= 1
    return True


def xp_within_reach(game: CardGame, soldier: Soldier) -> int:
    if not game.setup.options.shared_xp:
        return soldier.xp
    xp = 0
    for mate in game.state.soldiers:
        if mate.status == "in play":
            xp += mate.xp
    return xp


def xp_refusal(game: CardGame, soldier: Soldier, xp: int) -> Refusal | None:
    if xp > soldier.xp and xp > (has := xp_within_reach(game, soldier)):
        who = "the team" if game.setup.options.shared_xp else soldier.name
        return Refusal(f"That takes {xp} XP, and {who} has {has}.", "CRD-3")
    return None


def xp_shares(state: CardState, soldier: Soldier, xp: int, named: str | None = None) -> dict[str, int]:
    """Who pays how much: a named payer first, then the acting Soldier, then the team-mates in team order."""
    shares = {}
    for name in dict.fromkeys((named or soldier.name, soldier.name, *(mate.name for mate in state.team))):
        if paid := min(xp, state.soldier(name).xp):
            shares[name] = paid
            xp -= paid
    return shares


def pay_xp(game: CardGame, soldier: Soldier, xp: int) -> None:
    for name, paid in xp_shares(game.state, soldier, xp, game.payer).items() if xp else ():
        payer = game.state.soldier(name)
        payer.xp -= paid
        game.record(PaidXp(name, paid, payer.xp, rule="CRD-3"))


def cost_refusal(game: CardGame, soldier: Soldier, cost: Cost, extra_xp: int = 0, held: bool = False) -> Refusal | None:
    """`held` is for a card that is still in the hand, where it does not count toward its own Support cost."""
    if cost is FREE and not extra_xp:
        return None
    if refusal := actions_refusal(soldier, cost.actions) or xp_refusal(game, soldier, cost.xp + extra_xp):
        return refusal
    state = game.state
    if cost.support and (due := support_due(state, soldier, cost)) > (spare := team_cards(state) - held):
        return Refusal(
            f"That takes {plural(due, 'discard')}, and the team has {plural(spare, 'card')} to spare.", "CST-1"
        )
    if cost.ammo and not _ammo_source(game, soldier, cost):
        reaching = " in a weapon that reaches the Hostile" if isinstance(state.answered(), Incoming) else ""
        return Refusal(f"That takes {cost.ammo} ammo{reaching}, which {soldier.name} lacks.", "CST-2")
    if cost.time and cost.time >= state.timer:
        return Refusal(f"That takes {plural(cost.time, 'turn')}, and the timer shows {state.timer}.", "CST-2")
    if cost.counter and not counter_named(state, soldier, cost.counter):
        return Refusal(f"{soldier.name} has no {cost.counter}.", "CST-2")
    return _holdings_refusal(state, soldier, cost, held) if cost.cards or cost.gear or cost.team_actions else None


def _holdings_refusal(state: CardState, soldier: Soldier, cost: Cost, held: bool) -> Refusal | None:
    if cost.cards and cost.cards > (spare := soldier.hand_count - held):
        return Refusal(f"That takes {plural(cost.cards, 'discard')}, and {soldier.name} has {spare} to spare.", "CST-3")
    if cost.gear > (weighs := sum(map(weight, droppable(state, soldier)))):
        return Refusal(f"That takes {cost.gear} Loadout of gear, and {soldier.name} has {weighs}.", "CST-3")
    actions = sum(mate.actions for mate in state.team if not mate.suppress) - cost.actions
    if cost.team_actions and cost.team_actions > actions:
        return Refusal(f"That takes {plural(cost.team_actions, 'Action')}, and the team has {actions}.", "CST-3")
    return None


def droppable(state: CardState, soldier: Soldier) -> list[Item]:
    """The gear whose weight a Soldier can discard."""
    return [item for item in soldier.gear if weight(item) > 0 and item.card.id != state.objective.card.deliver]


def owed_steps(unpaid: Iterable[Effect], cause: Cause, payer: Soldier) -> list[EffectStep]:
    """What `pay` has left to do. A Soldier's own cards and gear are the payer's, whomever the card serves."""
    own = replace(cause, soldiers=(payer.name,))
    return [EffectStep(each, cause if getattr(each, "team", isinstance(each, MoveTimer)) else own) for each in unpaid]


def team_cards(state: CardState) -> int:
    return sum([soldier.hand_count for soldier in state.team])


def support_due(state: CardState, soldier: Soldier, cost: Cost) -> int:
    return max(0, cost.support + bonus_to(state, soldier, "support"))


def _ammo_source(game: CardGame, soldier: Soldier, cost: Cost) -> Item | None:
    """The weapon that can best spare the ammo. One that takes ammo comes before one that is expended."""
    incoming = game.state.answered()
    hostile = game.state.hostile(incoming.hostile) if isinstance(incoming, Incoming) else None

    def serves(item: Item) -> bool:
        card = item.card
        if not isinstance(card, WeaponCard) or item.counters - item.empty < cost.ammo:
            return False
        if hostile and (
            abs(hostile.space - soldier.space) not in card.reach
            or fire_refusal(game, soldier.space, hostile.space, card.indirect)
        ):
            return False
        return card.takes_ammo or (cost.or_expended and (card.expended or card.spends_singly))

    return max(filter(serves, soldier.gear), key=lambda item: (item.takes_ammo, item.counters), default=None)


def _spend_ammo(game: CardGame, soldier: Soldier, cost: Cost) -> None:
    item = _ammo_source(game, soldier, cost)
    assert item is not None and isinstance(item.card, WeaponCard)
    left, at = item.counters - cost.ammo, soldier.gear.index(item)
    kept: tuple[Item, ...] = (replace(item, counters=left, received_ammo=0),)
    if not left and item.card.takes_ammo:  # An empty weapon keeps its spent counter (ATK-7).
        kept = (replace(item, counters=1, empty=True, received_ammo=0),)
    elif not left and not item.card.spends_singly:
        kept = ()
    soldier.gear = (*soldier.gear[:at], *kept, *soldier.gear[at + 1 :])
    game.record(Note(f"{soldier.name} spends {cost.ammo} ammo of {item.card.name}", rule="CST-2"))


def spend_counter(game: CardGame, soldier: Soldier, counter: Lasting, rule: str) -> None:
    take(game.state, counter)
    left = counters_of(game.state, soldier)[counter.source]
    game.record(CountersChanged(soldier.name, counter.source, -1, left, rule=rule))


def pay(game: CardGame, soldier: Soldier, cost: Cost, extra_xp: int = 0) -> tuple[Effect, ...]:
    """Pays the cost. Any discards are returned as effects, because the player chooses the cards."""
    soldier.actions -= cost.actions
    pay_xp(game, soldier, cost.xp + extra_xp)
    if cost.ammo:
        _spend_ammo(game, soldier, cost)
    if cost.counter and (counter := counter_named(game.state, soldier, cost.counter)):
        spend_counter(game, soldier, counter, "CST-2")
    left: tuple[Effect, ...] = (MoveTimer("forward", cost.time),) if cost.time else ()
    if cost.team_actions:
        left += (ForSoldiers(pick="one", times=cost.team_actions, effects=(LoseAction(),)),)
    left += (DiscardCards(cost.cards),) * bool(cost.cards) + (LoseGear(cost.gear),) * bool(cost.gear)
    return (*left, DiscardCards(support_due(game.state, soldier, cost), team=True)) if cost.support else left
