"""What works only so often is counted for each copy of its card (CRD-9, CRD-11, CRD-12).

Gear changes hands, so each piece keeps its own count. Other copies stay where they are, and share one in the state.
"""

from collections import Counter

from msgspec.structs import replace

from cards.card import Card, Playable
from mission.cardgame.rules.state.game_state import CardState, Item, Soldier

Owner = str | int | None  # A Soldier's name, a Hostile's id or a space.


def unspent_item(soldier: Soldier, card_id: str, use: str, most: int) -> Item | None:
    return next((item for item in soldier.gear if item.card.id == card_id and item.spent.count(use) < most), None)


def spend_item(soldier: Soldier, card_id: str, use: str, most: int) -> bool:
    """Counts the use on the first copy that has one left. Gives False if no copy has."""
    item = unspent_item(soldier, card_id, use, most)
    if item:
        at = soldier.gear.index(item)
        soldier.gear = (*soldier.gear[:at], replace(item, spent=(*item.spent, use)), *soldier.gear[at + 1 :])
    return item is not None


def trigger_key(card: Card, index: int, owner: Owner, period: object = "") -> str:
    return f"{card.id} {index} {owner} {period}"


def renew(state: CardState, card: Card, owner: Owner, others: int) -> None:
    """Forgets the uses of copies that have left play, as a new copy joins this many `others`."""
    powers = (card, *card.powers) if isinstance(card, Playable) else card.powers
    uses = {f"{each.id} {owner if isinstance(owner, str) else 0}": each.uses for each in powers if each.uses}
    triggers = tuple(trigger_key(card, index, owner) for index, each in enumerate(card.triggers) if each.once)
    if not (uses or triggers):
        return
    seen: Counter[str] = Counter()
    kept = []
    for key in state.spent:
        seen[key] += 1
        if not (key in uses or key.startswith(triggers)) or seen[key] <= others * uses.get(key, 1):
            kept.append(key)
    state.spent = tuple(kept)


def part_with_uses(soldier: Soldier, card: Playable) -> tuple[str, ...]:
    """Removes one copy's uses this turn from the Soldier who gives the copy away, and returns them."""
    uses = (card.id, f"{card.id} upgraded", *(power.id for power in card.powers))
    taken = tuple(use for use in dict.fromkeys(uses) if use in soldier.used)
    left = list(soldier.used)
    for use in taken:
        left.remove(use)
    soldier.used = tuple(left)
    return taken
