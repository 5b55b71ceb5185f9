"""Keeping the team fit to go on: the Discard and Draw, and sharing gear."""

from cards.kinds import WeaponCard
from mission.cardgame.bot.fire import shots_left
from mission.cardgame.bot.hand import USUAL_CARD, hand_worths, must_dig
from mission.cardgame.bot.outlook import Option, Outlook, per_soldier
from mission.cardgame.bot.travel import next_step
from mission.cardgame.rules.moves import Give
from mission.cardgame.rules.route.locations import placing_refusal
from mission.cardgame.rules.route.movement import cards_held, cards_to_enter
from mission.cardgame.rules.state.game_state import Soldier
from mission.cardgame.rules.turn.hands import hand_size

STALE = 0.39  # A card worth less is better exchanged.


@per_soldier
def is_blocked(look: Outlook, mover: Soldier) -> bool:
    """Whether the Soldier should move on, and the cards that would pay for it are too few."""
    space = next_step(look, mover)
    if space is None:
        return False
    return cards_to_enter(look.state, mover, space) > cards_held(look.state, mover)


@per_soldier
def redraw_worth(look: Outlook, soldier: Soldier) -> tuple[float, str]:
    if soldier.card.kind != "player":
        return 0.0, "redraw"
    room = hand_size(look.state, soldier) - soldier.hand_count
    better = sum([USUAL_CARD - worth for worth in hand_worths(look, soldier) if worth < STALE])
    worth = (0.45 * (USUAL_CARD * room + better) - 0.04) * (1.0 if look.turns_left > 1 else 0.1)
    if look.state.hostiles:  # In a fight new cards are played at once, even in the last turn.
        worth *= (1.4 + 0.3 * look.haste) * (1 if look.turns_left > 1 else 4)
    if must_dig(look) and not soldier.unseen:  # A real hand may hold the Location already.
        now = not placing_refusal(look.game)
        return max(worth, 0.0) + (look.haste + 0.2 if now else 0.4 * look.haste), "dig"
    if room > 0:
        for mover in look.team:
            if (mover is soldier or mover.card.kind != "player") and is_blocked(look, mover):
                this_turn = not mover.moves and mover.actions > (mover is soldier)
                return worth + look.haste * (1.0 if this_turn else 0.5) + 0.01 * room, "fare"
    return worth, "redraw"


def _main_weapons(soldier: Soldier) -> list[str]:
    return [
        item.card.id
        for item in soldier.gear
        if isinstance(item.card, WeaponCard) and item.card.takes_ammo and shots_left(item) > 0
    ]


def gift_options(look: Outlook, gifts: list[Give]) -> list[Option]:
    """Gear goes only to a Soldier who has run out, from one who keeps enough, so nothing is ever passed back."""
    options: list[Option] = []
    if not gifts:
        return options
    dry = [soldier.name for soldier in look.team if soldier.card.kind != "squad" and not _main_weapons(soldier)]
    for move in gifts:
        if move.to in dry:
            giver = look.soldiers[move.soldier]
            armed = _main_weapons(giver)
            if move.card in armed and (move.ammo or len(armed) > 1):
                loads = max(shots_left(item) for item in giver.gear if item.card.id == move.card)
                options.append((0.5 if move.ammo and loads > 1 else -0.5 if move.ammo else 0.4, move, "give"))
    return options
