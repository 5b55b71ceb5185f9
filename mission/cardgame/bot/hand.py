"""What a card is worth in the hand, before its moment has come."""

from collections.abc import Sequence

from cards import effects as fx
from cards.kinds import ActionCard, Card, HandCard, LocationCard, Playable
from cards.notation import bracketed
from cards.terms import is_of_the_table
from mission.cardgame.bot.odds import chance, per_card
from mission.cardgame.bot.outlook import ACTION, CARD, Outlook, per_soldier
from mission.cardgame.bot.reinforcements import reinforcement_cost
from mission.cardgame.rules.combat.hostiles import current_resources
from mission.cardgame.rules.combat.soldier_attacks import ONE_RESULT_PER_DIE
from mission.cardgame.rules.effects.bans import placing_ban
from mission.cardgame.rules.effects.modifiers import Situation, holds
from mission.cardgame.rules.route.locations import next_empty_space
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
    "moves": 0.2,
    "reload-number": -0.08,
    "reload-cost": -0.15,
    "attack-cost": -0.25,
    "xp": 0.25,
    "incoming": -0.17,
    "move-cost": -ACTION,
    "place-cost": -ACTION,
    "hostile-multiple": -1.5,
    "environ-rolls": -0.2,
    "environ-wounds": -0.3,
}


def table_shares(table: fx.RollTable) -> list[tuple[float, fx.RollRow]]:
    """Each number that the table subtracts is taken to be 2."""
    rows = sorted(table.table, key=lambda row: row.roll)
    reached = [chance(row.roll + 2 * len(table.minus), table.die or 10) for row in rows]
    return [(share - top, row) for row, share, top in zip(rows, reached, [*reached[1:], 0.0], strict=False)]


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
            worth += sum(share * usual_worth(row.effects) for share, row in table_shares(effect))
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
    if isinstance(effect, fx.ForSoldiers | fx.ForHostiles | fx.ForLocations):
        many = effect.pick == "each" and not getattr(effect, "kinds", ())
        return (2.0 if many else 1.0) * min(getattr(effect, "times", 1), 2)
    return 0.9 if isinstance(effect, fx.Later) else 0.5


def usual_price(cost: fx.Cost) -> float:
    return 0.2 * cost.xp + 0.6 * ACTION * cost.actions + other_price(cost)


def other_price(cost: fx.Cost, haste: float = 1.0) -> float:
    """The price of the parts of a cost other than XP, Actions and the card itself."""
    holdings = 0.2 * (cost.support + cost.cards) + 0.2 * cost.ammo + 0.3 * cost.gear + ACTION * cost.team_actions
    return holdings + (0.3 + 1.2 * haste) * cost.time + (0.3 if cost.counter else 0.0)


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
    space = next_empty_space(look.state) if look.game.setup.has_bans else None
    return [
        card
        for soldier in look.team
        for card in soldier.hand
        if isinstance(card, LocationCard) and card.pay.xp <= xp
        if not (space and (placing_ban(look.state, soldier, card, space.number) or is_dead_end(look, card)))
    ]


def is_dead_end(look: Outlook, card: LocationCard) -> bool:
    """Whether the Objective could never be activated if this were the next Location, or if it were used up now."""
    state, situation = look.state, Situation(card.trait_set, marks=card.called)
    bans = [
        each for each in state.objective.card.bonuses if each.stat == "ban-activate" and not is_of_the_table(each.when)
    ]
    if not bans or state.escaping:
        return False
    if empty_spaces(look) == 1:
        return any(holds(each.when, situation) for each in bans)
    return is_called_for(look, card.id) and card.copies == 1


def is_called_for(look: Outlook, card_id: str) -> bool:
    """Whether the Mission or the Objective bans something unless this Location is there."""
    cards = (look.state.mission, look.state.objective.card)
    bans = (each.when for card in cards for each in card.always if isinstance(each, fx.Ban) and each.when)
    return any(when.card == f"not {card_id}" for when in bans)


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
        if look.game.setup.has_bans and empty_spaces(look) and is_called_for(look, card.id):
            worths.append(3.0)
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
