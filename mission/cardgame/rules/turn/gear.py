"""Ammo, and gear changing hands (ATK-7, TRN-6)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from cards.kinds import Card, WeaponCard
from mission.cardgame.rules.effects.copies import part_with_uses
from mission.cardgame.rules.effects.lasting import on_parting
from mission.cardgame.rules.effects.modifiers import Situation, in_force, total, traits_of
from mission.cardgame.rules.moves import Drop, Give, Reload
from mission.cardgame.rules.real_cards.learn import learn
from mission.cardgame.rules.state.effect_log_events import Expended, GainedAmmo, Reloaded
from mission.cardgame.rules.state.game_state import CardState, Item, Shot, Soldier
from mission.cardgame.rules.state.kit_cache import Kit, kit_of
from mission.cardgame.rules.state.log_events import WeaponEmpty
from mission.cardgame.rules.team.buying import loadout, weight
from mission.cardgame.rules.turn.costs import actions_refusal, spend_action
from mission.cardgame.rules.turn.piles import without
from mission.core.errors import Refusal
from mission.core.events import Note
from mission.core.moves import Move

if TYPE_CHECKING:
    from mission.cardgame.rules.game import CardGame


def items(soldier: Soldier, card_id: str) -> list[Item]:
    return [item for item in soldier.gear if item.card.id == card_id]


def lacks(soldier: Soldier, card_id: str, rule: str) -> Refusal:
    return Refusal(f"{soldier.name} has no '{card_id}'.", rule)


def swap(soldier: Soldier, old: Item, new: Item) -> None:
    index = soldier.gear.index(old)
    soldier.gear = (*soldier.gear[:index], new, *soldier.gear[index + 1 :])


def spend_counters(soldier: Soldier, item: Item, counters: int) -> None:
    """Gear whose last counter is spent is gone."""
    if item.counters > counters:
        swap(soldier, item, replace(item, counters=item.counters - counters))
    else:
        soldier.gear = without(soldier.gear, item)


def loaded_item(soldier: Soldier, card_id: str) -> Item | None:
    """The copy that an attack would use."""
    for item in soldier.gear:
        if item.card.id == card_id and not item.empty and (item.counters or not is_spent_singly(item)):
            return item
    return None


def is_spent_singly(item: Item) -> bool:
    return isinstance(item.card, WeaponCard) and item.card.spends_singly


def use_ammo(game: CardGame, soldier: Soldier, shot: Shot, dice: Sequence[int]) -> None:
    """Spends ammo after an attack, according to its unmodified dice."""
    item = loaded_item(soldier, shot.weapon)
    if item is None or not isinstance(item.card, WeaponCard):
        return
    if item.card.spends_singly:
        left = max(0, item.counters - (len(dice) if item.card.fuel else 1))
        swap(soldier, item, replace(item, counters=left, empty=item.card.single_shot))
        game.record(
            Expended(soldier.name, f"{'fuel' if item.card.fuel else 'a shot'} of {item.card.name}", left, rule="CST-2")
        )
    elif item.card.expended or shot.mode == "throw":
        spend_counters(soldier, item, 1)
        left = sum(other.counters for other in items(soldier, shot.weapon))
        game.record(Expended(soldier.name, item.card.name, left, rule="ATK-7"))
    elif item.card.single_shot or any(die <= shot.reload for die in dice):
        swap(soldier, item, replace(item, empty=True))
        game.record(WeaponEmpty(soldier.name, item.card.name, rule="ATK-7"))
        learn(game, item.card, "ammo")


def can_reload(item: Item) -> bool:
    if is_spent_singly(item):
        return item.empty and item.counters > 0
    return item.empty and (item.counters > 1 or not item.card.counters)


def _reloadable(soldier: Soldier, card_id: str) -> Item | None:
    return next(filter(can_reload, items(soldier, card_id)), None)


def reload_refusal(game: CardGame, soldier: Soldier, move: Reload) -> Refusal | None:
    held = items(soldier, move.weapon)
    if not held:
        return lacks(soldier, move.weapon, "ATK-7")
    if not any(item.empty for item in held):
        return Refusal(f"{soldier.name}'s {held[0].card.name} is not empty.", "ATK-7")
    if _reloadable(soldier, move.weapon) is None:
        return Refusal(f"{soldier.name} has no ammo left for {held[0].card.name}.", "ATK-7")
    if "reload" in soldier.grants:
        return None
    return actions_refusal(soldier, reload_cost(game.state, soldier, held[0].card))


def reload_cost(state: CardState, soldier: Soldier, weapon: Card) -> int:
    """The Actions that a Reload takes, which are at least 1."""
    if not state.varying:
        return 1
    situation = Situation(traits_of(state, soldier.space), weapon=weapon.trait_set, weapon_id=weapon.id)
    return max(1, 1 + total(in_force(state, soldier, situation, weapon=weapon.id), "reload-cost"))


def reload(game: CardGame, soldier: Soldier, move: Reload) -> None:
    item = _reloadable(soldier, move.weapon)
    assert item is not None
    if spend_action(soldier, "reload"):
        soldier.actions -= reload_cost(game.state, soldier, item.card) - 1
    load(game, soldier, item)


def load(game: CardGame, soldier: Soldier, item: Item) -> None:
    counters = item.counters if is_spent_singly(item) else max(0, item.counters - 1)
    swap(
        soldier,
        item,
        replace(item, empty=False, counters=counters, received_ammo=0 if counters < 2 else item.received_ammo),
    )
    game.record(Reloaded(soldier.name, item.card.name, counters, rule="ATK-7"))


def lowest_on_ammo(soldier: Soldier, at_most: int | None = None, fuel: bool = False) -> Item | None:
    weapons = [item for item in soldier.gear if (getattr(item.card, "fuel", 0) if fuel else item.takes_ammo)]
    item = min(weapons, key=lambda item: item.counters - item.empty, default=None)
    return item if item and (at_most is None or item.counters - item.empty <= at_most) else None


def gain_ammo(game: CardGame, soldier: Soldier, counters: int, at_most: int | None = None, fuel: bool = False) -> None:
    if item := lowest_on_ammo(soldier, at_most, fuel):
        swap(soldier, item, replace(item, counters=item.counters + counters))
        game.record(GainedAmmo(soldier.name, item.card.name, counters, rule="CRD-5"))


def drop_refusal(game: CardGame, soldier: Soldier, move: Drop) -> Refusal | None:
    if not items(soldier, move.card):
        return lacks(soldier, move.card, "TRN-6")
    if move.card == game.state.objective.card.deliver:
        return Refusal(f"{items(soldier, move.card)[0].card.name} must be delivered, and cannot be dropped.", "OBJ-20")
    return None


def drop(game: CardGame, soldier: Soldier, move: Drop) -> None:
    drop_item(game, soldier, min(items(soldier, move.card), key=lambda item: item.counters - item.empty))


def drop_item(game: CardGame, soldier: Soldier, item: Item) -> None:
    soldier.gear = without(soldier.gear, item)
    if soldier.used:
        part_with_uses(soldier, item.card)
    on_parting(game, soldier, item.card.name)
    game.record(Note(f"{soldier.name} drops {item.card.name}", rule="TRN-6"))


def room(state: CardState, soldier: Soldier) -> int:
    kit = kit_of(soldier)
    if kit.room is None or kit.room[0] is not state.mission:
        holdings = (*soldier.skills, *[item.card for item in soldier.gear])
        kit.room = state.mission, max(0, loadout(soldier.card, state.mission, holdings) - kit.weight)
    return kit.room[1]


def _passable(soldier: Soldier, card_id: str, ammo: bool) -> Item | None:
    for item in soldier.gear:
        if item.card.id == card_id and not item.received:
            if not ammo and not item.received_ammo:
                return item
            if ammo and item.takes_ammo and item.counters - item.received_ammo > 1:
                return item
    return None


def _same_ammo(soldier: Soldier, source: Item) -> Item | None:
    assert isinstance(source.card, WeaponCard)
    for item in soldier.gear:
        card = item.card
        if (
            isinstance(card, WeaponCard)
            and card.takes_ammo
            and (card.calibre or card.id) == (source.card.calibre or source.card.id)
        ):
            return item
    return None


def _mate_refusal(soldier: Soldier, mate: Soldier) -> Refusal | None:
    if mate is soldier or mate.status != "in play" or mate.space != soldier.space:
        return Refusal(f"{mate.name} is not another Soldier in {soldier.name}'s Location.", "TRN-6")
    if mate.card.kind == "squad":
        return Refusal(f"{mate.name} is a Squad Soldier, and carries no gear.", "TRN-10")
    return None


def receipt_refusal(mate: Soldier, free: int, item: Item, ammo: bool) -> Refusal | None:
    if not ammo:
        weighs, limit = weight(item), item.card.limit_per_soldier
        if limit and len(items(mate, item.card.id)) >= limit:
            return Refusal(f"{mate.name} is at the limit of {limit} for {item.card.name}.", "SET-4")
    elif weapon := _same_ammo(mate, item):
        weighs = int(weapon.counters >= weapon.card.counters)
    else:
        return Refusal(f"{mate.name} has no weapon that takes that ammo.", "TRN-6")
    return Refusal(f"{mate.name} lacks the Loadout for it.", "TRN-6") if weighs > free else None


def give_refusal(game: CardGame, soldier: Soldier, move: Give) -> Refusal | None:
    mate = next((mate for mate in game.state.soldiers if mate.name == move.to), soldier)
    if not items(soldier, move.card):
        return lacks(soldier, move.card, "TRN-6")
    item = _passable(soldier, move.card, move.ammo)
    if item is None:
        spare = "has no spare ammo of that kind, or " if move.ammo else ""
        return Refusal(f"{soldier.name} {spare}received that this turn, and cannot pass it on.", "TRN-6")
    return _mate_refusal(soldier, mate) or receipt_refusal(mate, room(game.state, mate), item, move.ammo)


def give(game: CardGame, soldier: Soldier, move: Give) -> None:
    mate, item = game.state.soldier(move.to), _passable(soldier, move.card, move.ammo)
    assert item is not None
    if move.ammo:
        weapon = _same_ammo(mate, item)
        assert weapon is not None
        swap(soldier, item, replace(item, counters=item.counters - 1))
        swap(
            mate,
            weapon,
            replace(weapon, counters=weapon.counters + 1, received_ammo=weapon.received_ammo + 1),
        )
    else:
        soldier.gear = without(soldier.gear, item)
        on_parting(game, soldier, item.card.name)
        mate.gear += (replace(item, received=True),)
        mate.used += part_with_uses(soldier, item.card)  # It has still worked this turn (CRD-9).
    what = f"ammo for {item.card.name}" if move.ammo else item.card.name
    game.record(Note(f"{soldier.name} passes {what} to {mate.name}", rule="TRN-6"))


def gear_moves(game: CardGame, soldier: Soldier, kit: Kit, team: Sequence[Soldier]) -> list[Move]:
    moves: list[Move] = []
    for move in kit.reloads.values() if kit.reloads and (soldier.actions or soldier.grants) else ():
        if not reload_refusal(game, soldier, move):
            moves.append(move)
    for mate in team:
        if mate is not soldier and mate.space == soldier.space and mate.card.kind != "squad":
            moves += _gifts(game, soldier, kit, mate)
    if game.state.objective.card.deliver:
        return moves + [move for move in kit.drops.values() if not drop_refusal(game, soldier, move)]
    moves += kit.drops.values()
    return moves


def _gifts(game: CardGame, soldier: Soldier, kit: Kit, mate: Soldier) -> list[Give]:
    """Lists the moves that `give_refusal` allows. In one Location they depend only on the two kits and the Mission."""
    mates_kit = kit_of(mate)
    known = kit.gifts.get(mate.name)
    if known and known[0] is mates_kit and known[1] is game.state.mission:
        return known[2]
    gifts = []
    if not _mate_refusal(soldier, mate):
        free = room(game.state, mate)
        for card_id in kit.drops:
            for ammo in (False, True) if card_id in kit.fed else (False,):
                if (item := _passable(soldier, card_id, ammo)) and not receipt_refusal(mate, free, item, ammo):
                    gifts.append(Give(soldier.name, card_id, mate.name, ammo))
    kit.gifts[mate.name] = (mates_kit, game.state.mission, gifts)
    return gifts
