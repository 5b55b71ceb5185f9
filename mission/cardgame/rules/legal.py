"""Which moves are legal, and where each is carried out."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from mission.cardgame.rules import moves as m
from mission.cardgame.rules.combat import soldier_attacks, tactics, wounds
from mission.cardgame.rules.combat.hostile_attacks import record_roll
from mission.cardgame.rules.combat.targeting import foe_refusal
from mission.cardgame.rules.corrections.numbers import fix, fix_refusal
from mission.cardgame.rules.effects import choices
from mission.cardgame.rules.effects.playing_cards import card_moves, play_card, play_refusal
from mission.cardgame.rules.effects.xp_upgrades import upgrade, upgrade_refusal
from mission.cardgame.rules.real_cards import new_cards
from mission.cardgame.rules.route import locations, movement, objective
from mission.cardgame.rules.seam import RouteRule
from mission.cardgame.rules.side_decks import SideMove, play_side, side_refusal
from mission.cardgame.rules.state.effect_steps import Acting, Choosing
from mission.cardgame.rules.state.game_state import Declared, Entering, Foe, Incoming, Soldier
from mission.cardgame.rules.state.kit_cache import hand_of, kit_of
from mission.cardgame.rules.turn import gear, hands, pending, soldier_turn
from mission.cardgame.rules.turn.flow import TURN_FLOW
from mission.cardgame.rules.turn.result import fail, succeed
from mission.cardgame.rules.turn.timing import SOLDIER_TURN, present_moment
from mission.cardgame.rules.turn.xp_payers import payer_refusal
from mission.core.errors import Refusal
from mission.core.moves import Move, Pass

if TYPE_CHECKING:
    from mission.cardgame.rules.game import CardGame


class MoveRule(NamedTuple):
    refusal: Callable[[CardGame, Soldier, Any], Refusal | None]
    apply: Callable[[CardGame, Soldier, Any], None]


def _owner(game: CardGame, soldier: Soldier, deed: m.Deed) -> RouteRule | None:
    return next((rule for rule in game.setup.rules if deed in rule.deeds(game, soldier)), None)


def _deed_refusal(game: CardGame, soldier: Soldier, deed: m.Deed) -> Refusal | None:
    rule = _owner(game, soldier, deed)
    return rule.deed_refusal(game, soldier, deed) if rule else Refusal(f"This mission has no '{deed.deed}'.", "TRN-3")


def _do(game: CardGame, soldier: Soldier, deed: m.Deed) -> None:
    rule = _owner(game, soldier, deed)
    assert rule is not None
    rule.do(game, soldier, deed)


IN_THE_SOLDIER_TURN: dict[type[Move], MoveRule] = {
    m.Walk: MoveRule(movement.walk_refusal, movement.walk),
    m.Attack: MoveRule(soldier_attacks.attack_refusal, soldier_attacks.attack),
    m.Reload: MoveRule(gear.reload_refusal, gear.reload),
    m.Recover: MoveRule(soldier_turn.recover_refusal, soldier_turn.recover),
    m.Redraw: MoveRule(hands.redraw_refusal, hands.redraw),
    m.Place: MoveRule(locations.place_refusal, locations.place),
    m.PlaceNew: MoveRule(new_cards.new_card_refusal, new_cards.place_new),
    m.PlayNew: MoveRule(new_cards.new_card_refusal, new_cards.play_new),
    m.Activate: MoveRule(objective.activate_refusal, objective.activate),
    m.Drop: MoveRule(gear.drop_refusal, gear.drop),
    m.Give: MoveRule(gear.give_refusal, gear.give),
    m.Remove: MoveRule(wounds.remove_refusal, wounds.remove),
    m.Deed: MoveRule(_deed_refusal, _do),
    m.Deploy: MoveRule(tactics.deploy_refusal, tactics.deploy),
    m.Engage: MoveRule(tactics.engage_refusal, tactics.engage),
    m.Evade: MoveRule(tactics.evade_refusal, tactics.evade),
}


REACTIONS = (m.CardMove, m.UpgradeBonus)
GOING_ON = (Pass, m.DrawUp)
END_TURN = m.EndTurn()


def list_moves(game: CardGame) -> list[Move]:
    state = game.state
    if state.pending:
        return pending.choices(game, state.pending[0])
    if not _is_open_turn(game):
        return [Pass()]  # This happens only where a Gherkin scenario has stopped play.
    foes: list[Foe] = []
    foe: Foe
    for foe in state.hostiles + state.all_targets:
        if not foe_refusal(game, foe):
            foes.append(foe)
    team, may_place = state.team, locations.may_place(game)
    moves: list[Move] = []
    for soldier in team:
        if foes and (soldier.actions or soldier.grants) and not soldier.suppress:
            moves += soldier_attacks.attack_moves(game, soldier, foes)
        moves += _simple_moves(game, soldier, may_place)
        kit = kit_of(soldier)
        if soldier.hand or kit.timings or game.setup.has_shared_abilities:
            moves += card_moves(game, soldier, SOLDIER_TURN, kit)
        if soldier.gear:
            moves += gear.gear_moves(game, soldier, kit, team)
    moves.append(END_TURN)
    return moves


def _is_open_turn(game: CardGame) -> bool:
    return game.state.phase == "soldier turn" and game.state.step_done


def _simple_moves(game: CardGame, soldier: Soldier, may_place: bool) -> list[Move]:
    """Each candidate goes through its own check, unless a quick test has ruled it out."""
    state, setup, name, space = game.state, game.setup, soldier.name, soldier.space
    moves: list[Move] = []
    may_recover = soldier.suppress and soldier.actions
    if may_recover and not soldier_turn.recover_refusal(game, soldier, recover := m.Recover(name)):
        moves.append(recover)
    if (
        space + 1 == len(state.route)
        and state.is_closed(space + 1)
        and not objective.activate_refusal(game, soldier, activate := m.Activate(name))
    ):
        moves.append(activate)
    if may_place and soldier.hand and hand_of(soldier).locations:
        moves += locations.place_moves(game, soldier)
    for rule in setup.hooked["deeds"]:
        moves += [deed for deed in rule.deeds(game, soldier) if not _deed_refusal(game, soldier, deed)]
    if soldier.actions or soldier.grants:
        if not soldier.suppress and (soldier.moves < setup.options.moves_per_turn or soldier.grants or state.varying):
            for to in (space - 1, space + 1) if state.escaping else (space + 1, space - 1):
                if state.has_card(to) and not movement.walk_refusal(game, soldier, walk := m.Walk(name, to)):
                    moves.append(walk)
        if soldier.card.kind == "player" and not hands.redraw_refusal(game, soldier, redraw := m.Redraw(name)):
            moves.append(redraw)
    if setup.has_tactics:
        for move in tactics.tactic_moves(game, soldier):
            if not IN_THE_SOLDIER_TURN[type(move)].refusal(game, soldier, move):
                moves.append(move)
    for hostile in state.hostiles:
        if hostile.space == space:
            return moves
    if not wounds.remove_refusal(game, soldier, remove := m.Remove(name)):
        moves.append(remove)
    return moves


def check_move(game: CardGame, move: Move) -> Refusal | None:
    state = game.state
    if isinstance(move, m.Concede | m.Declare):
        return None
    if isinstance(move, m.PaidBy):
        return check_move(game, move.move) or payer_refusal(game, move)
    if isinstance(move, m.Fix):
        return fix_refusal(game, move)
    if isinstance(move, SideMove):
        return side_refusal(game, move)
    if isinstance(move, m.SoldierMove):
        soldier = next((soldier for soldier in state.team if soldier.name == move.soldier), None)
        if soldier is None:
            return Refusal(f"{move.soldier} is not in play.", "WND-1")
        if isinstance(move, m.CardMove | m.UpgradeBonus):
            if refusal := reaction_refusal(game, soldier, move):
                return refusal
            if not state.pending or not isinstance(state.pending[0], Entering) or move in game.moves():
                return None
            return Refusal("The Entrance cost could not be paid after that.", "LOC-5")
        if not state.pending and _is_open_turn(game) and type(move) in IN_THE_SOLDIER_TURN:
            return IN_THE_SOLDIER_TURN[type(move)].refusal(game, soldier, move)
    if move in game.moves():
        return None
    if state.pending:
        return pending.unfinished(game, state.pending[0])
    if not _is_open_turn(game):
        return Refusal("It is not the Soldier turn.", "TRN-1")
    if isinstance(move, m.Discard | m.DrawUp):
        return Refusal(
            "Cards are discarded to enter a Location, or in a Discard and Draw: 'redraw' begins one.", "TRN-5"
        )
    return Refusal(f"There is nothing to {move.verb} now; 'end' ends the Soldier turn.", "TRN-2")


def reaction_refusal(game: CardGame, soldier: Soldier, move: m.CardMove | m.UpgradeBonus) -> Refusal | None:
    moment = present_moment(game)
    if isinstance(move, m.UpgradeBonus):
        return upgrade_refusal(game, soldier, move, moment)
    return play_refusal(game, soldier, move, moment)


def react(game: CardGame, move: m.CardMove | m.UpgradeBonus) -> None:
    soldier, moment = game.state.soldier(move.soldier), present_moment(game)
    if isinstance(move, m.UpgradeBonus):
        upgrade(game, soldier, move, moment)
    else:
        play_card(game, soldier, move, moment)


def apply(game: CardGame, move: Move) -> None:
    state = game.state
    first = state.pending[0] if state.pending else None
    if first is None and (rule := IN_THE_SOLDIER_TURN.get(type(move))) and isinstance(move, m.SoldierMove):
        rule.apply(game, state.soldier(move.soldier), move)
    elif type(move) is m.EndTurn:  # The commonest moves come first, with the quickest test of a type.
        TURN_FLOW.fire(state, "end")
        state.step_done = False
    elif type(move) is m.Discard and first is not None:
        pending.discard_for(game, first, move)
    elif type(move) in GOING_ON and first is not None:
        pending.go_on(game, first)
    elif isinstance(move, REACTIONS):
        react(game, move)
        _retell_roll(game, first)
        if isinstance(first, Incoming) and first.stage == "before-roll":  # A card's own attack strikes first.
            state.pending = tuple(sorted(state.pending, key=lambda waiting: not isinstance(waiting, Declared)))
    elif isinstance(move, m.PaidBy):
        game.payer = move.payer
        try:
            apply(game, move.move)
        finally:
            game.payer = None
    elif isinstance(move, m.Concede):
        fail(game, "the team gave up", "END-8")
    elif isinstance(move, m.Fix):
        fix(game, move)
    elif isinstance(move, SideMove):
        play_side(game, move)
    elif isinstance(move, m.Declare):
        (succeed if move.outcome == "success" else fail)(game, "declared by the player", "CRD-7")
    elif first is None:
        game.halt_at = None
    elif isinstance(move, m.ChooseOption) and isinstance(first, Choosing):
        choices.choose(game, first, move)
    elif isinstance(move, m.SoldierMove) and isinstance(first, Acting):
        soldier = state.soldier(move.soldier)
        choices.act(game, first, lambda: IN_THE_SOLDIER_TURN[type(move)].apply(game, soldier, move))
    elif isinstance(move, m.Pay) and isinstance(first, pending.Bill):
        pending.pay_up(game, first)
    else:
        pending.go_on(game, first)


def _retell_roll(game: CardGame, before: object) -> None:
    """Logs a Hostile's roll again if a card has changed its numbers."""
    if isinstance(before, Incoming) and before.stage == "after-roll":
        after = game.state.pending[0]
        if (
            isinstance(after, Incoming)
            and after != before
            and not after.cancelled
            and game.state.hostile(after.hostile)
        ):
            record_roll(game, after)
