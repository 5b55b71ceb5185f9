"""Where each Soldier should be, and when to open the way."""

from cards.effects import Check
from cards.kinds import LocationCard, WeaponCard
from cards.notation import numbers
from mission.cardgame.bot.fire import damages_targets, firepower, shots_left
from mission.cardgame.bot.hand import is_dead_end, toll
from mission.cardgame.bot.odds import chance, harm
from mission.cardgame.bot.outlook import ACTION, CARD, Option, Outlook, per_soldier
from mission.cardgame.bot.reinforcements import reinforcement_cost
from mission.cardgame.rules.combat.hostiles import hostile_value
from mission.cardgame.rules.combat.targeting import fire_refusal
from mission.cardgame.rules.combat.wounds import is_protected
from mission.cardgame.rules.moves import Activate, Deed, Place
from mission.cardgame.rules.route.further_goals import carriers, tasks_done
from mission.cardgame.rules.route.locations import next_empty_space
from mission.cardgame.rules.route.movement import cards_to_enter
from mission.cardgame.rules.state.game_state import Hostile, Soldier
from mission.cardgame.rules.turn.environ import number_for

KILLS_PER_ACTION = 0.4
LIGHT_FIRE = 0.5  # This much harm in a turn is no reason to wait.
HEAVY_REINFORCEMENTS = 0.9


@per_soldier
def goal(look: Outlook, soldier: Soldier) -> int:
    state, advice = look.state, look.advice(soldier)
    last = len(state.route)
    if advice is not None:
        return soldier.space if isinstance(advice, Deed) else advice
    if state.escaping:
        return 1
    if state.objective.phase == "active" and _must_arrive(look, soldier):
        return last
    if is_protected(state, soldier) and len(look.team) > 1:
        return min(last - 1, max([mate.space for mate in look.team if mate is not soldier]))
    if state.objective.phase == "inactive":
        return last - 1
    early = _is_too_early(look)
    manned = any(mate.space == last for mate in look.team if mate is not soldier)
    if state.objective.card.on_site and not (early or manned):
        return last
    weapons = [item.card for item in soldier.gear if isinstance(item.card, WeaponCard) and shots_left(item) > 0]
    if fire := soldier.card.squad_fire.get(soldier.health):
        weapons.append(fire)
    printed = state.objective.card.targets
    if state.standing() and printed and printed.range is not None:
        return max(1, last - min(numbers(printed.range)))
    if state.standing() and (wreckers := [weapon for weapon in weapons if damages_targets(look, weapon)]):
        return _firing_place(look, soldier, wreckers, last, printed.cover if printed else 3, early)
    needed = [hostile for hostile in state.hostiles if look.must_go(hostile)]
    if not state.standing() and state.objective.card.quarry:
        needed = [hostile for hostile in needed if hostile.quarry] or needed
    if state.objective.card.capture and (wanted := [hostile for hostile in needed if hostile.quarry]):
        return wanted[0].space
    foe = min(needed, key=lambda hostile: abs(hostile.space - soldier.space), default=None)
    aim, cover = (foe.space, foe.card.cover) if foe else (last, 3)
    weapons.append(soldier.card.fists)
    place = _firing_place(look, soldier, weapons, aim, cover, early)
    if place < soldier.space and len(needed) > 1:
        # Falling back for one foe loses the shots at the others, and they come on in any case.
        distances = {abs(hostile.space - soldier.space) for hostile in needed}
        if any(distance in weapon.reach for weapon in weapons[:-1] for distance in distances):
            return soldier.space
    return place


def _must_arrive(look: Outlook, soldier: Soldier) -> bool:
    """Whether the goal needs this Soldier in the Objective. One who must be kept safe waits until the way is clear."""
    state = look.state
    card = state.objective.card
    if card.escort and soldier.card.id == card.protect:
        return look.turns_left <= 2 + len(state.route) - soldier.space or not state.hostiles_in(len(state.route))
    if card.deliver and soldier in carriers(state):
        return True
    skills = {each.skill for each in card.every_effect if isinstance(each, Check)}
    return tasks_done(state) < card.tasks and (not skills or any(number_for(soldier, skill) for skill in skills))


def _is_too_early(look: Outlook) -> bool:
    """Whether a Soldier in the Objective would bring heavy reinforcements before the team can clear it."""
    state, setup = look.state, look.game.setup
    card = state.objective.card
    if look.turns_left <= 1 + (card.entrance > 1) or card.always_reinforces:
        return False
    if reinforcement_cost(setup, card) < HEAVY_REINFORCEMENTS:
        return False
    work = sum([each.active + each.suppressed for each in state.hostiles if look.must_go(each)])
    work += sum([target.hits_left for target in state.targets])
    return work > KILLS_PER_ACTION * sum([max(0, mate.actions - mate.suppress) for mate in look.team])


def _firing_place(look: Outlook, soldier: Soldier, weapons: list[WeaponCard], aim: int, cover: int, early: bool) -> int:
    """The space from which the Soldier's weapons do most to that foe, allowing for the walk there."""
    state, best, most = look.state, aim, -99.0
    tables = [(firepower(weapon), weapon.indirect, _piercing(weapon, cover)) for weapon in weapons]
    for space in range(max(1, min(aim - 2, soldier.space)), min(max(aim + 1, soldier.space), len(state.route)) + 1):
        power, distance = 0.0, abs(aim - space)
        for table, indirect, piercing in tables:
            kills = table.get(distance, 0.0) * piercing
            if kills > power and (space == aim or not fire_refusal(look.game, space, aim, indirect)):
                power = kills
        worth = power - 0.2 * abs(space - soldier.space) - 0.5 * (early and space == len(state.route))
        if power and worth > most:
            best, most = space, worth
    return best


def _piercing(weapon: WeaponCard, cover: int) -> float:
    """The weapon's effect against that Cover, as a share of its effect against the usual Cover."""
    return chance(cover - weapon.penetration, 6) / max(chance(3 - weapon.penetration, 6), 0.1)


@per_soldier
def next_step(look: Outlook, soldier: Soldier) -> int | None:
    """The space to enter next, if it has a card and is open."""
    state, aim = look.state, goal(look, soldier)
    space = soldier.space + (1 if aim > soldier.space else -1)
    return space if aim != soldier.space and state.has_card(space) and not state.is_closed(space) else None


def step_worth(look: Outlook, soldier: Soldier, space: int) -> float:
    """What the Move gains, before the cards that it costs."""
    state, aim = look.state, goal(look, soldier)
    if abs(aim - space) >= abs(aim - soldier.space):
        if state.escaping:  # No shelter is worth a step back toward the pursuit.
            return -look.haste
        worth = -look.haste - 0.5 * ACTION - CARD * cards_to_enter(state, soldier, soldier.space)  # It must come back.
    else:
        lags = any((mate.space - soldier.space) * (space - soldier.space) > 0 for mate in look.team)
        worth = look.haste + 0.8 * lags + 0.03 * (soldier.card.kind == "player")  # Others are paid for last.
        left = state.route[soldier.space - 1].card
        if left and not left.always_reinforces and len(state.soldiers_in(soldier.space)) == 1:
            worth += reinforcement_cost(look.game.setup, left)  # The last to leave ends its reinforcements.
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


def _danger(look: Outlook, hostile: Hostile, origin: int) -> float:
    """What a Hostile in play would add to the next fight."""
    danger = harm(hostile.card, hostile.active + hostile.suppressed)
    if look.state.is_closed(hostile.space):  # Waiting does nothing about it.
        return 0.0
    if (hostile.space - origin) * look.state.direction < 0:
        return 0.2 * danger  # The team is moving away from it.
    return danger


def is_ready_to_place(look: Outlook) -> bool:
    space = next_empty_space(look.state)
    return space is not None and _readiness(look, space.number - look.state.direction) > 0


def _readiness(look: Outlook, origin: int) -> float:
    """A score above 0 means that the team should meet new Hostiles now: it is ready for them, or cannot wait."""
    fresh = whole = 0.0
    for soldier in look.team:
        actions = soldier.card.row(soldier.health).actions
        whole += actions
        if soldier.space == origin or (soldier.space - origin) * look.state.direction > 0:
            fresh += min(actions, max(0, soldier.actions - soldier.suppress))
        elif abs(soldier.space - origin) == 1:
            fresh += 0.5 * min(actions, max(0, soldier.actions - soldier.suppress))
    engaged = sum([_danger(look, hostile, origin) for hostile in look.state.hostiles])
    share = fresh / whole if whole else 1.0
    return share - 0.7 * min(max(engaged - LIGHT_FIRE, 0.0), 1.5) - min(0.72, 0.3 * look.slack) if fresh else -0.5


def place_options(look: Outlook, places: list[Place]) -> list[Option]:
    state, space = look.state, next_empty_space(look.state)
    assert space is not None
    ready = _readiness(look, space.number - state.direction)
    options: list[Option] = []
    for move in places:
        card = next(card for card in look.soldiers[move.soldier].hand if card.id == move.card)
        assert isinstance(card, LocationCard)
        if is_dead_end(look, card):
            continue
        quiet = hostile_value(look.game, space, card) <= 0
        price = toll(look, card) + look.xp_price(card.pay.xp) + ACTION * card.pay.actions
        options.append((1 / (1 + max(0.0, price + 3)) - (0 if ready > 0 or quiet else 0.9), move, "place"))
    return options


def activate_option(look: Outlook, move: Activate) -> Option:
    ready = _readiness(look, len(look.state.route) - 1)
    last_chance = look.turns_left <= 1
    return (0.5 if ready > 0 or last_chance else -0.5), move, "activate"
