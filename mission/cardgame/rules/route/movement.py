"""Moving, and paying to enter (LOC-4 to LOC-6)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from cards.effects import Bonus
from cards.names import plural
from mission.cardgame.rules.effects.lasting import on_moving
from mission.cardgame.rules.effects.modifiers import MOVE_STATS, Situation, bonus_to, in_force, total
from mission.cardgame.rules.effects.playing_cards import bonuses_from, card_moves, has_card_for
from mission.cardgame.rules.effects.triggers import announce
from mission.cardgame.rules.moves import CardMove, Discard, Play, UpgradeBonus, Walk
from mission.cardgame.rules.real_cards.learn import learn
from mission.cardgame.rules.state.game_state import CardState, Entering, Soldier
from mission.cardgame.rules.state.log_events import Moved
from mission.cardgame.rules.turn.costs import action_refusal, actions_refusal, spend_action, xp_within_reach
from mission.cardgame.rules.turn.hands import discardable, give_up
from mission.cardgame.rules.turn.piles import discard
from mission.cardgame.rules.turn.timing import entering_moment
from mission.core.errors import Refusal
from mission.core.events import Note

if TYPE_CHECKING:
    from mission.cardgame.rules.game import CardGame


def entrance_cost(state: CardState, space: int, bonuses: Sequence[Bonus] = ()) -> int:
    """The Entrance cost, including the Location's modifiers, the mover's bonuses and the Hostiles' penalties."""
    entered = state.route[space - 1]
    if entered.card is None:
        return 0
    cost = entered.card.entrance + total(bonuses, "entrance") if bonuses else entered.card.entrance
    if on_space := in_force(state, space, Situation(entered.card.trait_set)):
        cost += total(on_space, "entrance")
    for hostile in state.hostiles:
        penalties = hostile.card.entrance
        if hostile.space == space and hostile.active and not total(bonuses, "penalties"):
            if penalties:
                cost += penalties[min(hostile.card.column_index(hostile.active), len(penalties) - 1)]
            if hostile.card.always:
                cost += total(in_force(state, hostile, Situation(entered.card.trait_set)), "entrance")
    return max(0, cost)


def cards_to_enter(state: CardState, soldier: Soldier, space: int, played: Sequence[Bonus] = ()) -> int:
    card = state.route[space - 1].card
    assert card is not None
    bonuses = in_force(state, soldier, Situation(card.trait_set), stats=MOVE_STATS, played=(*soldier.readied, *played))
    movement = soldier.card.movement + total(bonuses, "movement") if bonuses else soldier.card.movement
    return max(0, entrance_cost(state, space, bonuses) - movement)


def owed(state: CardState, entering: Entering, more: Sequence[Bonus] = ()) -> int:
    soldier = state.soldier(entering.soldier)
    return cards_to_enter(state, soldier, entering.space, (*entering.bonuses, *more)) - entering.paid


def payers(state: CardState, mover: Soldier) -> list[Soldier]:
    return [mover] if mover.card.kind == "player" else [mate for mate in state.team if mate.card.kind == "player"]


class Help(NamedTuple):
    """A card or upgrade that may ease an Entrance cost."""

    move: CardMove | UpgradeBonus
    bonuses: list[Bonus]
    xp: int
    copies: int


def _helps(game: CardGame, entering: Entering) -> list[Help]:
    team = game.state.team
    if game.setup.hidden_hands or not any(has_card_for(game, soldier, "entrance") for soldier in team):
        return []
    moment = entering_moment(game, entering)
    return [
        Help(move, *bonuses_from(game, move, moment), sum(card.id == move.card for card in soldier.hand) or 1)
        for soldier in team
        for move in card_moves(game, soldier, moment)
    ]


def _can_pay(game: CardGame, entering: Entering, helps: Sequence[Help], spare: int, taken: Sequence[Help] = ()) -> bool:
    """Whether the payers' `spare` cards cover the cost, after the help already `taken` and the best that is left."""
    short = _shortfall(game.state, entering, spare, taken)
    if short <= 0:
        return True
    gains = [
        (each, left, gain)
        for each in helps
        if (left := _copies_left(game, each, taken)) > 0
        and (gain := short - _shortfall(game.state, entering, spare, (*taken, each))) > 0
    ]
    if sum(left * gain for _, left, gain in gains) < short:  # Cards never do more together than apart.
        return False
    useful = [each for each, _, _ in gains]
    return any(_can_pay(game, entering, useful[at:], spare, (*taken, each)) for at, each in enumerate(useful))


def _shortfall(state: CardState, entering: Entering, spare: int, taken: Sequence[Help]) -> int:
    names = [payer.name for payer in payers(state, state.soldier(entering.soldier))]
    played = sum(isinstance(each.move, Play) and each.move.soldier in names for each in taken)
    return owed(state, entering, [bonus for each in taken for bonus in each.bonuses]) + played - spare


def _copies_left(game: CardGame, help: Help, taken: Sequence[Help]) -> int:
    """How many more times this help can be used. It is 0 when its XP can no longer be paid."""
    user = help.move.soldier
    spent = sum(other.xp for other in taken if game.setup.options.shared_xp or other.move.soldier == user)
    if spent + help.xp > xp_within_reach(game, game.state.soldier(user)):
        return 0
    return help.copies - sum((other.move.soldier, other.move.card) == (user, help.move.card) for other in taken)


def cards_held(state: CardState, mover: Soldier) -> int:
    held = 0
    for payer in payers(state, mover):
        held += len(payer.hand) + payer.unseen
    return held


def moves_allowed(game: CardGame, soldier: Soldier) -> int:
    """How many Moves the Soldier may buy in a turn."""
    return game.setup.options.moves_per_turn + (bonus_to(game.state, soldier, "moves") if game.state.varying else 0)


def _extra_actions(state: CardState, soldier: Soldier) -> int:
    """The Actions that cards add to the price of a Move, even of a free one."""
    return max(0, bonus_to(state, soldier, "move-cost"))


def walk_refusal(game: CardGame, soldier: Soldier, move: Walk) -> Refusal | None:
    state, space = game.state, move.space
    if abs(space - soldier.space) != 1 or not 1 <= space <= len(state.route):
        return Refusal(f"Space {space} is not next to {soldier.name}, who is in space {soldier.space}.", "LOC-4")
    if state.route[space - 1].card is None:
        return Refusal(f"Space {space} is empty: place a Location there first.", "LOC-4")
    if space == len(state.route) and state.is_closed(space):
        return Refusal("The Objective is Inactive: activate it first.", "OBJ-1")
    if (soldier.suppress or not soldier.actions) and (refusal := action_refusal(soldier, "move")):
        return refusal
    if (
        state.varying
        and (more := _extra_actions(state, soldier))
        and (refusal := actions_refusal(soldier, more + ("move" not in soldier.grants)))
    ):
        return refusal
    if (
        (soldier.moves or state.varying)
        and soldier.moves >= moves_allowed(game, soldier)
        and "move" not in soldier.grants
    ):
        return Refusal(f"{soldier.name} cannot buy another Move this turn.", "LOC-4")
    for hostile in state.hostiles:
        if hostile.card.pins and hostile.active and hostile.space == soldier.space:
            return Refusal(f"{hostile.name} forbids Soldiers to leave its Location.", "HOS-10")
    for rule in game.setup.hooked["forbids_move"]:
        if refusal := rule.forbids_move(game, soldier, space):
            return refusal
    due = cards_to_enter(state, soldier, space)
    held = cards_held(state, soldier) if due else 0
    if due > held and not _can_pay(game, entering := Entering(soldier.name, space), _helps(game, entering), held):
        return Refusal(f"Entering space {space} takes {plural(due, 'card')}, with {held} to pay from.", "LOC-5")
    return None


def walk(game: CardGame, soldier: Soldier, move: Walk) -> None:
    entered = game.state.space(move.space).card
    if entered and (entered.unknown or soldier.card.unknown):
        learn(game, entered, "entrance")
        if entrance_cost(game.state, move.space):
            learn(game, soldier.card, "movement")
        # This is logged and not raised, so that the player's answers are kept.
        if refusal := walk_refusal(game, soldier, move):
            game.record(Note(f"{soldier.name} stays: {refusal.reason.rstrip('.')}", rule=refusal.rule))
            return
    soldier.actions -= _extra_actions(game.state, soldier) if game.state.varying else 0
    soldier.moves += spend_action(soldier, "move")
    game.state.pending += (Entering(soldier.name, move.space),)
    announce(game, "entrance", [soldier], move.space)


def payment_moves(game: CardGame, entering: Entering) -> Iterator[Discard | CardMove | UpgradeBonus]:
    """The discards and cards after which the rest can still be paid."""
    state = game.state
    mover = state.soldier(entering.soldier)
    due = owed(state, entering)
    if due <= 0:
        return
    held, helps = cards_held(state, mover), _helps(game, entering)
    for payer in payers(state, mover):
        for card_id in discardable(payer):
            if due <= held or _can_pay(
                game, replace(entering, paid=entering.paid + 1), _less(helps, payer, card_id), held - 1
            ):
                yield Discard(payer.name, card_id)
    for each in helps:
        if _can_pay(game, entering, helps, held, [each]):
            yield each.move


def _less(helps: Sequence[Help], payer: Soldier, card_id: str) -> list[Help]:
    """The help that is left when one card is discarded."""
    return [
        each._replace(copies=each.copies - ((each.move.soldier, each.move.card) == (payer.name, card_id)))
        for each in helps
    ]


def discard_to_enter(game: CardGame, entering: Entering, payer: Soldier, card_id: str) -> None:
    if card := give_up(game, payer, card_id, "LOC-5"):
        discard(game, card)
    game.state.revise(replace(entering, paid=entering.paid + 1))


def enter(game: CardGame, entering: Entering) -> None:
    state = game.state
    state.pending = state.pending[1:]
    soldier, card = state.soldier(entering.soldier), state.space(entering.space).card
    assert card is not None
    if owed(state, entering) > 0:  # Only a card's side effect can undo what `walk_refusal` found.
        game.record(Note(f"{soldier.name} can no longer pay to enter, and stays", rule="LOC-5"))
        return
    left, soldier.space = soldier.space, entering.space
    soldier.readied = tuple([bonus for bonus in soldier.readied if bonus.stat not in MOVE_STATS])
    game.record(Moved(soldier.name, entering.space, card.name, rule="LOC-4"))
    for rule in game.setup.rules:
        rule.on_entered(game, soldier)
    state.space(entering.space).entries += 1
    on_moving(game, soldier)
    announce(game, "left", [soldier], left)
    announce(game, "entered", [soldier], entering.space)
