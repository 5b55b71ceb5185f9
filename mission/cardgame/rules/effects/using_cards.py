"""Which cards in play a Soldier can use, and how often (CRD-4, CRD-9, CRD-12)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cards.kinds import ActionCard, EquipmentCard, Playable
from cards.names import plural
from mission.cardgame.rules.effects.copies import spend_item, unspent_item
from mission.cardgame.rules.effects.lasting import expire, on_parting
from mission.cardgame.rules.effects.modifiers import cards_in_play
from mission.cardgame.rules.effects.triggers import cards_at_work
from mission.cardgame.rules.state.game_state import CardState, Soldier, Upkeep
from mission.cardgame.rules.state.kit_cache import kit_of
from mission.cardgame.rules.turn.gear import items, spend_counters
from mission.cardgame.rules.turn.piles import set_aside, without
from mission.cardgame.rules.turn.timing import Moment
from mission.core.errors import Refusal
from mission.core.events import Note

if TYPE_CHECKING:
    from mission.cardgame.rules.game import CardGame


MOST_REPEATS = 20  # This limits one card's uses in a turn, so that a card that pays for itself cannot loop.
REACHES = {None: 0, "near": 1, "anywhere": 99}


def shared_abilities(game: CardGame, soldier: Soldier) -> dict[str, Playable]:
    """The abilities of the Mission, the Situation, and the Soldier's Location and its Events."""
    if not game.setup.has_shared_abilities:
        return {}
    found: dict[str, Playable] = {}
    for held in cards_at_work(game):
        space = held.soldier.space if held.soldier else held.space
        for power in held.card.powers if held.card.abilities else ():
            if held.soldier and (not power.reach or power.id in kit_of(soldier).usable):
                continue
            if space is None or abs(space - soldier.space) <= REACHES[power.reach]:
                found[power.id] = power
    if game.state.objective.phase == "inactive":
        found.update({power.id: power for power in game.state.objective.card.powers if power.reach == "anywhere"})
    return found


def home_of(state: CardState, card: Playable, space: int) -> int:
    """Where a card that is used in this space acts. An ability with a reach acts where its card lies."""
    if not getattr(card, "reach", None):
        return space
    spaces = [each.number for each in state.route[1:] if each.card and each.card.id == card.printed_on]
    spaces += [each.space for each in state.lasting if each.card and each.space and each.card.id == card.printed_on]
    return min(spaces, key=lambda each: abs(each - space), default=space)


def usable_now(game: CardGame, soldier: Soldier) -> dict[str, Playable]:
    usable = kit_of(soldier).usable
    return shared_abilities(game, soldier) | usable if game.setup.has_shared_abilities else usable


def _spends_counters(soldier: Soldier, card: Playable) -> bool:
    for item in soldier.gear if card.pay.counters > 0 else ():
        if item.card.id == card.printed_on and isinstance(item.card, EquipmentCard):
            return True
    return False


def _copies(soldier: Soldier, card: Playable) -> int:
    return max(1, [other.id for other in cards_in_play(soldier)].count(card.printed_on))


def _shared_key(state: CardState, card: Playable, space: int) -> str:
    """Each Location counts its own uses. Those of the Mission, the Situation and Events are counted game-wide."""
    place = state.space(space).card
    own = place is not None and place.id == card.printed_on != state.mission.id and not getattr(card, "reach", None)
    return f"{card.id} {space if own else 0}"


def shared_uses(state: CardState, card: Playable, space: int) -> int:
    return state.spent.count(_shared_key(state, card, space))


def _is_on_gear(soldier: Soldier, card: Playable) -> bool:
    return bool(items(soldier, card.printed_on))


def _allowance(game: CardGame, soldier: Soldier, card: Playable) -> tuple[str, int]:
    """The key in `state.spent` that counts the uses of a card that is not gear, and how many copies share it."""
    if any(other.id == card.printed_on for other in cards_in_play(soldier)):
        return f"{card.id} {soldier.name}", _copies(soldier, card)
    key = _shared_key(game.state, card, soldier.space) + (f" {soldier.name}" if getattr(card, "each", False) else "")
    return key, _events(game.state, card.printed_on) or 1


def _events(state: CardState, card_id: str) -> int:
    return sum(each.card is not None and each.card.id == card_id for each in state.lasting)


def _has_use_left(game: CardGame, soldier: Soldier, card: Playable, uses: int) -> bool:
    if _is_on_gear(soldier, card):
        return unspent_item(soldier, card.printed_on, card.id, uses) is not None
    key, copies = _allowance(game, soldier, card)
    return game.state.spent.count(key) < uses * copies


def _is_the_teams(game: CardGame, card: Playable) -> bool:
    """Whether it is an ability of a card that no Soldier holds, which the team has once a turn."""
    if not game.setup.has_shared_abilities or card.pay.expend or getattr(card, "each", False):
        return False
    return all(held.id != card.printed_on for each in game.state.team for held in cards_in_play(each))


def use_refusal(game: CardGame, soldier: Soldier, card: Playable, moment: Moment) -> Refusal | None:
    used = soldier.used.count(card.id)
    if card.uses and not _has_use_left(game, soldier, card, card.uses):
        return Refusal(f"{card.name} has had its {plural(card.uses, 'use')}.", "CRD-12")
    if _spends_counters(soldier, card):
        if not [item for item in items(soldier, card.printed_on) if item.counters >= card.pay.counters]:
            return Refusal(f"{card.name} has too few counters left.", "CRD-5")
    elif card.repeats or card.uses:
        played = (*moment.bonuses, *soldier.readied)
        if f"{soldier.name} {card.id}" in moment.used or any(bonus.source == card.name for bonus in played):
            return Refusal(f"{card.name} has answered this already.", "CRD-12")
        if used >= MOST_REPEATS:
            return Refusal(f"No card works more than {MOST_REPEATS} times a turn.", "CRD-12")
    elif _is_the_teams(game, card):
        if sum(each.used.count(card.id) for each in game.state.team) >= (_events(game.state, card.printed_on) or 1):
            return Refusal(f"{card.name} has worked once this turn.", "CRD-12")
    elif used and not card.pay.expend and used >= _copies(soldier, card):
        return Refusal(f"{card.name} has worked once this turn.", "CRD-4" if isinstance(card, ActionCard) else "CRD-9")
    return None


def note_use(game: CardGame, soldier: Soldier, card: Playable) -> None:
    if card.uses and _is_on_gear(soldier, card):
        spend_item(soldier, card.printed_on, card.id, card.uses)
    elif card.uses:
        game.state.spent += (_allowance(game, soldier, card)[0],)
    if _spends_counters(soldier, card):
        item = next(item for item in items(soldier, card.printed_on) if item.counters >= card.pay.counters)
        spend_counters(soldier, item, card.pay.counters)
    elif card.pay.expend and not isinstance(card, ActionCard):
        _expend(game, soldier, card)
    else:
        soldier.used += (card.id,)


def _expend(game: CardGame, soldier: Soldier, card: Playable) -> None:
    state, owner = game.state, card.printed_on
    if held := items(soldier, owner):
        soldier.gear = without(soldier.gear, min(held, key=lambda item: item.counters))
        on_parting(game, soldier, held[0].card.name)
    elif skill := next((each for each in soldier.skills if each.id == owner), None):
        soldier.skills = without(soldier.skills, skill)
    elif retained := next((each for each in soldier.retained if each.id == owner), None):
        soldier.retained = without(soldier.retained, retained)
        state.pending = tuple(each for each in state.pending if each != Upkeep(soldier.name, retained))
        set_aside(game, retained)
    else:
        events = (each for each in state.lasting if each.card and each.card.id == owner)
        first = next((each for each in events if each.space in (None, soldier.space)), None)
        expire(game, lambda each: each is first)
        return
    game.record(Note(f"{soldier.name} expends {game.known_cards()[owner].name}", rule="CST-2"))
