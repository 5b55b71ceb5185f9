"""Tells when a mission can no longer be won. It assumes perfect luck, so it is never wrong, but it is often late."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from cards import effects as fx
from cards.kinds import Bought, Card, EventCard, HostileCard, LocationCard, SideCard, Targets, WeaponCard, trait_set
from cards.names import plural
from mission.cardgame.rules.combat.soldier_attacks import weapon_shot
from mission.cardgame.rules.effects.triggers import cards_at_work
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.route.objective import ON_SITE
from mission.cardgame.rules.route.objective_kinds import Destroy, KeepClear
from mission.cardgame.rules.state.game_state import CardState, Soldier
from mission.cardgame.rules.turn.result import goals, turns_to_deadline

ANY_NUMBER = 999
# These effects are accounted for. Any other, such as a new one, is taken to be able to save any mission.
UNDERSTOOD = """
add alter attack ban breach cancel choose counter discard discard-event discard-hostile down draw draw-hostiles
environ event exchange fetch-location find fix-roll gain-ammo gain-xp grant hazard heal hits hold hostile-attack
hostiles if ignore later locations look lose-action lose-gear lose-xp lower-entrance move-hostile pay-or present
prevent redirect regain reload remove-suppress reroll retarget roll shield skill soldiers spare spray
stop-reinforcements suppress suppress-kills survive take-suppress task test timer transfer wound
""".split()  # noqa: SIM905
Remedy = Callable[[fx.Effect], bool]


class LostCause(NamedTuple):
    reason: str
    rule: str
    hopes: tuple[str, ...]  # Only these cards could still save the mission. With none, it is lost for certain.


class Shortfall(NamedTuple):
    reason: str
    rule: str
    remedy: Remedy  # It says whether an effect could make up for this.


def lost_cause(game: CardGame) -> LostCause | None:
    """Judges the open Soldier turn."""
    if game.result or game.state.pending or game.state.phase != "soldier turn":
        return None
    found = [
        LostCause(each.reason, each.rule, _hopes(game, each.remedy))
        for check in (_no_hands, _no_weapon, _no_time)
        for each in check(game)
    ]
    return min(found, key=lambda each: len(each.hopes)) if found and not _is_beyond_judging(game) else None


def _is_beyond_judging(game: CardGame) -> bool:
    """Whether real cards, a side deck or another package's rules could do anything."""
    setup = game.setup
    return (
        game.state.objective.card.declared
        or bool(set(setup.physical) - {"dice"})
        or any(isinstance(card, SideCard) for card in game.known_cards().values())
        or not all(type(rule).__module__.startswith("mission.") for rule in setup.rules)
    )


def _no_hands(game: CardGame) -> Iterator[Shortfall]:
    state = game.state
    has_hands = any(soldier.card.kind == "player" or soldier.hand for soldier in state.team)
    if not has_hands and any(space.card is None for space in state.route):
        reason = "The route still needs a Location, and no Player Soldier is left to hold one."
        yield Shortfall(reason, "LOC-1", lambda effect: False)


def _no_weapon(game: CardGame) -> Iterator[Shortfall]:
    state, printed = game.state, game.state.objective.card.targets
    if not (printed and printed.attacks and state.standing() and state.objective.phase != "complete"):
        return
    if Destroy not in map(type, goals(game)) or any(_can_damage(soldier, printed) for soldier in state.team):
        return
    kinds = " or ".join(kind.title() for kind in printed.attacks)
    reason = f"Only {kinds} attacks can damage {printed.name}, and the team has no such weapon left."

    def remedy(effect: fx.Effect) -> bool:
        return isinstance(effect, fx.Find | fx.GainSkill) or (
            isinstance(effect, fx.Aimed) and printed.permits(effect.mode, trait_set(effect.traits))
        )

    yield Shortfall(reason, "OBJ-8", remedy)


def _can_damage(soldier: Soldier, targets: Targets) -> bool:
    weapons = [item.card for item in soldier.gear if isinstance(item.card, WeaponCard)]
    weapons += [soldier.card.fists, *soldier.card.squad_fire.values()]
    shots = (weapon_shot(each, mode, distance) for each in weapons for mode in each.modes for distance in each.reach)
    return any(targets.permits(shot.mode, shot.traits) for shot in shots)


def _no_time(game: CardGame) -> Iterator[Shortfall]:
    state = game.state
    # The Moves that a card's bonus could add are not counted, but taken to be enough.
    modifiers = (each for card in game.known_cards().values() for each in card.every_modifier) if state.varying else ()
    adds_moves = any(isinstance(each, fx.Add) and each.to == "moves" for each in modifiers)
    needed, task = _turns_needed(game, ANY_NUMBER if adds_moves else game.setup.options.moves_per_turn)
    deadline = turns_to_deadline(state)
    if needed <= min(state.timer, ANY_NUMBER if deadline is None else deadline):
        return
    hurried = _turns_needed(game, ANY_NUMBER)[0]
    gains = state.mission.time - state.turns_gained  # LOC-9
    limits = [(state.timer, gains, "the timer leaves", "END-3")]
    limits += [] if deadline is None else [(deadline, 0, "the Objective's deadline leaves", "END-5")]
    for turns, more, limit, rule in limits:
        if needed > turns:
            reason = f"It takes at least {plural(needed, 'turn')} to {task}, and {limit} {turns}."
            yield Shortfall(reason, rule, _hastens(time=more > 0 and hurried <= turns + more, moves=hurried <= turns))


def _hastens(time: bool, moves: bool) -> Remedy:
    def remedy(effect: fx.Effect) -> bool:
        if isinstance(effect, fx.MoveTimer):
            return time and effect.direction == "backward"
        return moves and isinstance(effect, fx.Grant) and effect.action == "move"

    return remedy


def _turns_needed(game: CardGame, pace: int) -> tuple[int, str]:
    """The fewest turns, counting this one, if each Soldier can make `pace` Moves a turn and nothing is in the way."""
    state, card = game.state, game.state.objective.card
    if state.escaping:
        # Unless everyone must escape, those who lag may fall, and the rest still win.
        walkers = [[soldier] for soldier in state.team] if game.setup.options.escape_needs_everyone else []
        walks = [_turns_to_reach(game, each, 1, pace, lays=False) for each in walkers]
        return max([_turns_to_reach(game, state.team, 1, pace), *walks]), "bring the team to space 1"
    last, turns, tasks = state.objective_space, 1, []
    if state.objective.phase == "inactive":
        turns, tasks = _turns_to_reach(game, state.team, last - 1, pace), ["reach the Objective"]
    for goal in goals(game):
        if type(goal) is KeepClear:
            _, clear, wanted = next(iter(goal.meters(game)))
            if wanted - clear > 1:
                turns += wanted - clear - 1
                tasks.append("keep it clear" if tasks else "keep the Objective clear")
    if card.on_site and (on_site := _turns_to_reach(game, state.team, last, pace)) > turns:
        return on_site, ON_SITE
    return turns, " and ".join(tasks)


def _turns_to_reach(game: CardGame, walkers: list[Soldier], goal: int, pace: int, lays: bool = True) -> int:
    """The turn in which the first of the walkers can be there. With `lays`, they must lay the route as they go."""
    state, per_turn, way = game.state, game.setup.options.locations_per_turn, game.state.direction
    at = way * max(way * soldier.space for soldier in walkers)
    moves = max(
        way * (soldier.space - at) + max(0, pace - soldier.moves) + soldier.grants.count("move") for soldier in walkers
    )
    turns, placings = 1, per_turn - state.locations_placed
    while way * (goal - at) > 0:
        is_empty = lays and state.space(at + way).card is None
        if is_empty and placings > 0 and moves <= 0:  # It is laid now, and entered next turn.
            turns, moves, placings = turns + 1, pace, per_turn
        elif moves <= 0 or (is_empty and placings <= 0):
            turns, moves, placings = turns + 1, pace, per_turn - is_empty
        else:
            placings -= is_empty
        at, moves = at + way, moves - 1
    return turns


def _hopes(game: CardGame, remedy: Remedy) -> tuple[str, ...]:
    """The names of the cards that have the remedy, or text that only the player can apply, and may yet be used."""
    names = [
        card.name
        for card in _within_reach(game)
        if card.manual
        or card.keywords
        or card.unknown
        or any(ability.manual for ability in card.abilities)
        or any(remedy(effect) or effect.__struct_config__.tag not in UNDERSTOOD for effect in card.every_effect)
    ]
    waiting = (step for each in game.state.lasting for step in each.steps)
    names += [step.cause.source for step in waiting if any(map(remedy, fx.walk([step.effect])))]
    return tuple(dict.fromkeys(names))


def _within_reach(game: CardGame) -> list[Card]:
    state, known = game.state, game.known_cards()
    is_turned = state.objective.phase != "inactive" and not (game.setup.kind.escape and state.turn == 1)
    # A card that is in place has had its first effects. A Soldier's cards can be used again.
    cards: list[Card] = [] if is_turned else [state.objective.card]
    cards += [held.card if held.soldier else replace(held.card, effects=()) for held in cards_at_work(game)]
    cards += [card for card in known.values() if isinstance(card, HostileCard | EventCard)]
    cards += _playable(state, [card for soldier in state.team for card in soldier.hand])
    if _may_draw(state, cards):
        piles = (state.action_deck, state.location_deck)
        undrawn = {*state.played, *(card_id for pile in piles for card_id in (*pile.cards, *pile.discards))}
        cards += _playable(state, [known[card_id] for card_id in sorted(undrawn)])
    if _has(cards, lambda effect: isinstance(effect, fx.Find | fx.GainSkill)):
        cards += [card for card in known.values() if isinstance(card, Bought)]
    return cards


def _playable(state: CardState, cards: Iterable[Card]) -> list[Card]:
    has_room = any(space.card is None for space in state.route)
    return [card for card in cards if has_room or not isinstance(card, LocationCard)]


def _may_draw(state: CardState, cards: Iterable[Card]) -> bool:
    players = [soldier for soldier in state.team if soldier.card.kind == "player"]
    if not players or state.timer > 1 or any(soldier.actions or soldier.grants for soldier in players):
        return bool(players)
    return any(each.steps for each in state.lasting) or _has(cards, _leads_to_a_draw)


def _leads_to_a_draw(effect: fx.Effect) -> bool:
    """Healing can give an Action, and so can a later turn."""
    return (
        isinstance(effect, fx.Draw | fx.FetchLocation | fx.Find | fx.GainSkill | fx.Heal | fx.Survive)
        or (isinstance(effect, fx.Grant) and effect.action == "redraw")
        or (isinstance(effect, fx.Add) and effect.to == "actions")
        or (isinstance(effect, fx.MoveTimer) and effect.direction == "backward")
    )


def _has(cards: Iterable[Card], wanted: Remedy) -> bool:
    return any(wanted(effect) for card in cards for effect in card.every_effect)
