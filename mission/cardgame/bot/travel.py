"""Where each Soldier should be, and when to open the way."""

from cards.kinds import LocationCard, WeaponCard
from cards.notation import numbers
from mission.cardgame.bot.fire import damages_targets, firepower, shots_left
from mission.cardgame.bot.hand import toll
from mission.cardgame.bot.odds import harm
from mission.cardgame.bot.outlook import ACTION, CARD, Option, Outlook
from mission.cardgame.rules.hostiles import hostile_value
from mission.cardgame.rules.movement import cards_to_enter
from mission.cardgame.rules.moves import Activate, Deed, Place
from mission.cardgame.rules.route import next_empty_space
from mission.cardgame.rules.state import Soldier
from mission.cardgame.rules.targeting import fire_refusal
from mission.cardgame.rules.wounds import is_protected


def goal(look: Outlook, soldier: Soldier) -> int:
    found = look.goals.get(soldier.name)
    if found is None:
        found = look.goals[soldier.name] = _goal(look, soldier)
    return found


def _goal(look: Outlook, soldier: Soldier) -> int:
    state, advice = look.state, look.advice(soldier)
    last = len(state.route)
    if advice is not None:
        return soldier.space if isinstance(advice, Deed) else advice
    if state.escaping:
        return 1
    if is_protected(state, soldier) and len(look.team) > 1:
        return min(last - 1, max([mate.space for mate in look.team if mate is not soldier]))
    if state.objective.phase == "inactive":
        return last - 1
    if state.objective.card.on_site and not any(mate.space == last for mate in look.team if mate is not soldier):
        return last
    weapons = [item.card for item in soldier.gear if isinstance(item.card, WeaponCard) and shots_left(item) > 0]
    if fire := soldier.card.squad_fire.get(soldier.health):
        weapons.append(fire)
    printed = state.objective.card.targets
    if state.standing() and printed and printed.range is not None:
        return max(1, last - min(numbers(printed.range)))
    if state.standing() and (wreckers := [weapon for weapon in weapons if damages_targets(look, weapon)]):
        return _firing_place(look, soldier, wreckers, last)
    needed = [hostile.space for hostile in state.hostiles if look.must_go(hostile)]
    aim = min(needed, key=lambda space: abs(space - soldier.space), default=last)
    return _firing_place(look, soldier, [*weapons, soldier.card.fists], aim)


def _firing_place(look: Outlook, soldier: Soldier, weapons: list[WeaponCard], aim: int) -> int:
    """The space from which the weapons do most to that one, allowing for the walk."""
    state, best, most = look.state, aim, -99.0
    tables = [(firepower(weapon), weapon.indirect) for weapon in weapons]
    for space in range(max(1, min(aim - 2, soldier.space)), min(max(aim + 1, soldier.space), len(state.route)) + 1):
        power, distance = 0.0, abs(aim - space)
        for table, indirect in tables:
            kills = table.get(distance, 0.0)
            if kills > power and (space == aim or not fire_refusal(look.game, space, aim, indirect)):
                power = kills
        if power and (worth := power - 0.2 * abs(space - soldier.space)) > most:
            best, most = space, worth
    return best


def next_step(look: Outlook, soldier: Soldier) -> int | None:
    """The space to enter next, if it has a card and is open."""
    state, aim = look.state, goal(look, soldier)
    space = soldier.space + (1 if aim > soldier.space else -1)
    return space if aim != soldier.space and state.has_card(space) and not state.is_closed(space) else None


def step_worth(look: Outlook, soldier: Soldier, space: int) -> float:
    """What the Move gains, before the cards that it costs."""
    state, aim = look.state, goal(look, soldier)
    if abs(aim - space) >= abs(aim - soldier.space):
        worth = -look.haste
    else:
        lags = any((mate.space - soldier.space) * (space - soldier.space) > 0 for mate in look.team)
        worth = look.haste + 0.25 * lags + 0.03 * (soldier.card.kind == "player")  # Others are paid for last.
        if state.escaping and look.turns_left <= soldier.space:
            worth += 5.0
    for hostile in state.hostiles:
        if hostile.target == soldier.name and hostile.active:
            reach = numbers(hostile.card.range)
            if exposed := (abs(hostile.space - space) in reach) - (abs(hostile.space - soldier.space) in reach):
                worth -= exposed * look.threat(hostile, soldier)
    return worth


def walk_worth(look: Outlook, soldier: Soldier, space: int) -> float:
    worth = step_worth(look, soldier, space)
    return worth - 0.6 * CARD * cards_to_enter(look.state, soldier, space) if worth > 0 else worth


def _readiness(look: Outlook, origin: int) -> float:
    """Above 0 when the team should meet new Hostiles now: it is fresh, gathered and unengaged, or cannot wait."""
    fresh = whole = 0.0
    for soldier in look.team:
        actions = soldier.card.row(soldier.health).actions
        whole += actions
        if soldier.space == origin or (soldier.space - origin) * look.state.direction > 0:
            fresh += min(actions, max(0, soldier.actions - soldier.suppress))
    engaged = sum([harm(hostile.card, hostile.active + hostile.suppressed) for hostile in look.state.hostiles])
    share = fresh / whole if whole else 1.0
    return share - 0.3 * min(engaged, 2.0) - min(0.72, 0.3 * look.slack) if fresh else -0.5


def place_options(look: Outlook, places: list[Place]) -> list[Option]:
    state, space = look.state, next_empty_space(look.state)
    assert space is not None
    ready = _readiness(look, space.number - state.direction)
    options: list[Option] = []
    for move in places:
        card = next(card for card in look.soldiers[move.soldier].hand if card.id == move.card)
        assert isinstance(card, LocationCard)
        quiet = hostile_value(look.game, space, card) <= 0
        price = toll(look, card) + look.xp_price(card.pay.xp) + ACTION * card.pay.actions
        options.append((1 / (1 + max(0.0, price + 3)) - (0 if ready > 0 or quiet else 0.9), move, "place"))
    return options


def activate_option(look: Outlook, move: Activate) -> Option:
    ready = _readiness(look, len(look.state.route) - 1)
    last_chance = look.turns_left <= 1
    return (0.5 if ready > 0 or last_chance else -0.5), move, "activate"
