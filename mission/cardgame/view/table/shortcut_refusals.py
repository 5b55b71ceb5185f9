"""Explains why a keyboard shortcut does nothing just now."""

from collections.abc import Callable, Mapping

from cards.kinds import WeaponCard
from mission.cardgame.rules import moves as m
from mission.cardgame.rules.combat.soldier_attacks import ready_weapons
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.state.game_state import Foe, Soldier
from mission.cardgame.view import queries
from mission.cardgame.view.query_results import WhyNot
from mission.core.moves import Move

NOT_NOW = WhyNot(reason="That cannot be done now.")


def _refused(game: CardGame, move: Move) -> WhyNot:
    refusal = game.refusal(move)
    return WhyNot(reason=refusal.reason, rule=refusal.rule) if refusal else NOT_NOW


def _move(game: CardGame, soldier: Soldier) -> WhyNot:
    state = game.state
    ahead = soldier.space + (-1 if state.escaping else 1)
    if not 1 <= ahead <= len(state.route):
        return WhyNot(reason=f"{soldier.name} is at the end of the route.")
    return _refused(game, m.Activate(soldier.name) if state.is_closed(ahead) else m.Walk(soldier.name, ahead))


def _team_walk(game: CardGame, soldier: Soldier) -> WhyNot:
    own = _move(game, soldier)
    return WhyNot(reason=f"No other Soldier can move with {soldier.name}.") if own is NOT_NOW else own


def _target(game: CardGame, soldier: Soldier) -> WhyNot:
    """Says why the Soldier cannot attack the nearest foe."""
    foes: list[Foe] = [*game.state.hostiles, *game.state.targets]
    if not foes:
        return WhyNot(reason="There is nothing to attack.")
    if not (ready_weapons(soldier) or any(isinstance(item.card, WeaponCard) for item in soldier.gear)):
        return WhyNot(reason=f"{soldier.name} has no weapon.")
    return queries.why_not(game, [soldier.name, min(foes, key=lambda foe: abs(foe.space - soldier.space)).name])


def _routine(game: CardGame, soldier: Soldier) -> WhyNot:
    if empty := next((item for item in soldier.gear if item.empty), None):
        return _refused(game, m.Reload(soldier.name, empty.card.id))
    if soldier.suppress:
        return _refused(game, m.Recover(soldier.name))
    return WhyNot(reason=f"{soldier.name} has no empty weapon to reload, and is not suppressed.")


REASONS: dict[str, Callable[[CardGame, Soldier], WhyNot]] = {
    "m": _move,
    "w": _team_walk,
    "t": _target,
    "r": _routine,
    "d": lambda game, soldier: _refused(game, m.Redraw(soldier.name)),
    "e": lambda game, _: _refused(game, m.EndTurn()),
}


def why_key_is_idle(game: CardGame, params: Mapping[str, str]) -> Mapping[str, object]:
    soldier = next((each for each in game.state.team if each.name == params.get("soldier")), None)
    if game.result or game.state.pending:
        why = _refused(game, m.EndTurn())
    elif soldier is None:
        why = WhyNot(reason="Select a Soldier who is in play first.")
    else:
        why = REASONS.get(params.get("key", ""), lambda *_: NOT_NOW)(game, soldier)
    return {"why": why if why.reason else NOT_NOW}
