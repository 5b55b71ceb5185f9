"""Makes a cache key from a position, so that the `search` bot works nothing out twice."""

from collections.abc import Hashable

from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.state import game_state
from mission.cardgame.rules.state.kit_cache import kit_of


def position(game: CardGame) -> Hashable | None:
    """The key is equal for states that differ only in their dice. It is None if no quick key covers the state."""
    state = game.state
    if state.due or state.learned or game.setup.physical:
        return None
    pending = tuple([_waiting(each) for each in state.pending])
    if None in pending or any(each.steps for each in state.lasting):
        return None
    # Cards cannot be hashed, but in one game an id names one card.
    return (
        pending,
        *[_soldier(each) for each in state.soldiers],
        *[
            (h.name, h.card.id, h.space, h.target, h.active, h.suppressed, h.marked, h.quarry, h.extra_cover, h.id)
            for h in state.hostiles
        ],
        *[(h.spare, h.fresh, h.killed_by, h.card.cover) for h in state.hostiles],
        *[(t.name, t.space, t.hits_left, t.extra_cover, t.event, t.printed) for t in state.all_targets],
        *[(each.card and each.card.id, each.bonuses, each.entries, bool(each.unaltered)) for each in state.route],
        *[
            (e.source, e.what, e.until, e.space, e.soldier, e.hostile, e.bonus, e.event, e.card and e.card.id)
            for e in state.lasting
        ],
        *[
            (each.cards, each.discards, each.seen)
            for each in (state.action_deck, state.location_deck, state.hostile_deck, state.event_deck)
        ],
        (state.turn, state.timer, state.phase, state.step_done, state.objective.phase, state.objective.activated_on),
        (state.cup, state.played, state.attackers, state.spent, state.escaping, state.varying),
        (state.chained, state.chained_draws),
        (state.locations_placed, state.turns_gained, state.hostiles_seen, state.events_seen, *state.memory.items()),
    )


def _waiting(waiting: game_state.Pending) -> Hashable | None:
    if isinstance(waiting, (game_state.Declared, game_state.Incoming, game_state.Entering, game_state.AttackStep)):
        return waiting
    if isinstance(waiting, game_state.Redrawing):
        return waiting.soldier, tuple([card.id for card in waiting.discarded])
    return (waiting.soldier, waiting.card.id) if isinstance(waiting, game_state.Upkeep) else None


def _soldier(soldier: game_state.Soldier) -> Hashable:
    return (
        (soldier.health, soldier.xp, soldier.space, soldier.status, soldier.suppress, soldier.extra_cover),
        (soldier.actions, soldier.moves, soldier.used, soldier.grants, soldier.bonuses, soldier.readied),
        tuple([card.id for card in soldier.hand]),
        _kit(soldier),
    )


def _kit(soldier: game_state.Soldier) -> Hashable:
    kit = kit_of(soldier)
    if kit.key is None:
        gear = [(i.card.id, i.counters, i.empty, i.printed, i.received, i.received_ammo, i.spent) for i in soldier.gear]
        kit.key = repr((gear, [card.id for card in kit.cards]))  # A string caches its hash.
    return kit.key
