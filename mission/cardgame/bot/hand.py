"""What a card is worth in the hand, before its moment has come."""

from collections.abc import Sequence

from cards import effects as fx
from cards.kinds import ActionCard, Card, HandCard, LocationCard, Playable
from cards.notation import bracketed
from mission.cardgame.bot.odds import chance, per_card
from mission.cardgame.bot.outlook import ACTION, CARD, Outlook, per_soldier
from mission.cardgame.bot.reinforcements import reinforcement_cost
from mission.cardgame.rules.combat.hostiles import current_resources
from mission.cardgame.rules.combat.soldier_attacks import ONE_RESULT_PER_DIE
from mission.cardgame.rules.state.game_state import Soldier

USUAL_CARD = 0.42

# Each point that a card adds to one of these is usually worth this much.
STAT_WORTH = {
    "attack": 0.17,
    "cover-roll": 0.17,
    "cover": 0.22,
    "movement": 0.17,
    "actions": 0.55,
    "hand-size": 0.1,
    "healing": 0.1,
    "entrance": -0.17,
    "hostile-value": -0.5,
    "dice": 0.25,
    "engage": -0.1,
    "retain": -0.15,
    "support": -CARD,
    "loadout": 0.02,
    "reinforcements": -0.4,
    **dict.fromkeys(("environ", "pick", "shadow", "hack"), 0.05),
}


def table_shares(table: Sequence[fx.RollRow]) -> list[tuple[float, fx.RollRow]]:
    rows = sorted(table, key=lambda row: row.roll)
    tops = [chance(row.roll) for row in rows[1:]] + [0.0]
    return [(chance(row.roll) - top, row) for row, top in zip(rows, tops, strict=False)]


def usual_worth(effects: Sequence[fx.Effect | fx.CompoundEffect]) -> float:
    worth = 0.0
    for effect in effects:
        amount = bracketed(getattr(effect, "amount", 1), False)
        if isinstance(effect, fx.Add):
            side = 1 if effect.side == "soldiers" or effect.to == "hostile-value" else -(effect.side == "hostiles")
            worth += side * amount * STAT_WORTH[effect.to] * (0.8 if effect.when else 1)
        elif isinstance(effect, fx.Strike):
            dice = bracketed(effect.dice, False) if effect.mode in ONE_RESULT_PER_DIE else 1
            worth += 0.7 * dice * chance(bracketed(effect.hit, False))
        elif isinstance(effect, fx.MoveTimer):
            worth += amount * (1.5 if effect.direction == "backward" else -1.5)
        elif isinstance(effect, fx.RollTable):
            worth += sum(share * usual_worth(row.effects) for share, row in table_shares(effect.table))
        elif isinstance(effect, fx.PayOr):
            worth += max(-0.3 * effect.xp, usual_worth(effect.effects))
        elif isinstance(effect, fx.ChooseOne):
            best = max(usual_worth(option.effects) - usual_price(option.pay) for option in effect.options)
            worth += max(best, 0.0) if effect.may else best
        elif isinstance(effect, fx.CompoundEffect):
            worth += _usual_times(effect) * usual_worth(effect.effects)
        else:
            worth += min(amount, 3 if isinstance(effect, fx.Prevent) else 99) * effect.worth
    return worth


def _usual_times(effect: fx.CompoundEffect) -> float:
    """How many times the effects inside it are usually resolved."""
    if isinstance(effect, fx.ForSoldiers | fx.ForHostiles):
        many = effect.pick == "each" and not getattr(effect, "kinds", ())
        return (2.0 if many else 1.0) * min(getattr(effect, "times", 1), 2)
    return 0.9 if isinstance(effect, fx.Later) else 0.5


def usual_price(cost: fx.Cost) -> float:
    return 0.2 * cost.xp + 0.6 * ACTION * cost.actions + other_price(cost)


def other_price(cost: fx.Cost, haste: float = 1.0) -> float:
    """The price of the parts of a cost other than XP, Actions and the card itself."""
    return 0.2 * cost.support + 0.2 * cost.ammo + (0.3 + 1.2 * haste) * cost.time + (0.3 if cost.counter else 0.0)


@per_card
def card_worth(card: Playable) -> float:
    return max(
        CARD, usual_worth(card.effects) - 0.2 * card.pay.xp - 0.6 * ACTION * card.pay.actions - other_price(card.pay)
    )


@per_card
def fetches(card: Card) -> bool:
    return isinstance(card, ActionCard) and any(isinstance(effect, fx.FetchLocation) for effect in card.effects)


@per_card
def _only_travels(card: ActionCard) -> bool:
    return all(
        isinstance(effect, fx.LowerEntrance)
        or (isinstance(effect, fx.Add) and effect.to in ("movement", "entrance", "hostile-value"))
        or (isinstance(effect, fx.Grant) and effect.action == "move")
        or card.timing == "entrance"
        for effect in card.effects
    )


@per_card
def _terrain_cost(card: LocationCard) -> float:
    text = sum(usual_worth(trigger.effects) for trigger in card.triggers) - sum(
        0.1 * each.roll for each in card.environ
    )
    return 0.35 * card.entrance - usual_worth(card.effects) - usual_worth(card.always) - text


def toll(look: Outlook, card: LocationCard) -> float:
    """What it will cost to fight through the Location."""
    hostiles = 0.5 * max(0, card.hostile_value(current_resources(look.game)))
    # The Objective is fought from the last one, so the team stays there longest.
    turns = 3.0 if empty_spaces(look) == 1 and not look.state.escaping else 1.2
    hostiles += 0.6 * reinforcement_cost(look.game.setup, card) * (turns + 2 * card.always_reinforces)
    return _terrain_cost(card) + hostiles + 0.1 * look.haste * card.entrance


def empty_spaces(look: Outlook) -> int:
    return sum([space.card is None for space in look.state.route])


def locations_held(look: Outlook) -> list[LocationCard]:
    """The Locations in the team's hands that it could pay to place."""
    xp = sum([soldier.xp for soldier in look.team])
    return [
        card for soldier in look.team for card in soldier.hand if isinstance(card, LocationCard) and card.pay.xp <= xp
    ]


def must_dig(look: Outlook) -> bool:
    """Whether the route needs a Location and the team has no known way to one."""
    if not empty_spaces(look) or locations_held(look):
        return False
    return not any(fetches(card) for soldier in look.team for card in soldier.hand)


@per_soldier
def hand_worths(look: Outlook, soldier: Soldier) -> list[float]:
    """The worth of each card in the hand. Only as many Locations as the route will soon need are worth keeping."""
    worths = []
    wanted: list[HandCard] | None = None
    for card in soldier.hand:
        if isinstance(card, ActionCard) and not fetches(card):
            worths.append(CARD if _only_travels(card) and look.is_last_fight else card_worth(card))
            continue
        if wanted is None:
            wanted = _wanted_for_route(look)
        rank = next((rank for rank, other in enumerate(wanted) if other is card), None)
        if rank is None:
            worths.append(card_worth(card) if isinstance(card, ActionCard) else CARD / 2)
        else:
            worths.append((2.5, 1.0, 0.5)[rank])
            wanted[rank] = _TAKEN
    return worths


_TAKEN = ActionCard(id="", name="")


def _wanted_for_route(look: Outlook) -> list[HandCard]:
    empty = empty_spaces(look)
    if not empty:
        return []
    locations = locations_held(look)
    if len(locations) > 1:
        locations.sort(key=lambda card: toll(look, card))
    held: list[HandCard] = [*locations]
    held += [card for soldier in look.team for card in soldier.hand if fetches(card)]
    return held[: min(empty, 3)]
