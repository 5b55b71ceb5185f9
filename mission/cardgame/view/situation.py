"""What is being decided, in a line, when it is not the open Soldier turn."""

from cards.kinds import ActionCard
from cards.names import plural
from cards.wording.rules_text import one_line
from mission.cardgame.odds.attacks import declared_odds
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.hands import hand_size
from mission.cardgame.rules.hostile_attacks import Blow, outcome_of, will_attack
from mission.cardgame.rules.movement import owed
from mission.cardgame.rules.state import AttackStep, Declared, Demand, Entering, Incoming, Redrawing, Upkeep


def situation(game: CardGame) -> str:
    state = game.state
    match state.pending[0] if state.pending and not game.result else None:
        case Declared() as declared:
            odds = declared_odds(game, declared)
            return f"{declared.soldier} attacks {declared.foe} with {declared.shot.name}{f': {odds}' if odds else ''}."
        case Entering() as entering if card := state.space(entering.space).card:
            due = plural(owed(state, entering), "more card" if entering.paid else "card")
            return f"{entering.soldier} is entering {card.name}: discard {due}."
        case Redrawing() as redrawing:
            soldier = state.soldier(redrawing.soldier)
            return (
                f"{soldier.name} holds {plural(soldier.hand_count, 'card')}: "
                f"discard any, then draw up to {hand_size(state, soldier)}."
            )
        case AttackStep():
            due = ", ".join(f"{each.name} > {each.target}" for each in state.hostiles if will_attack(game, each))
            return f"The Hostile attack step begins: {due or 'none of them can attack'}."
        case Incoming() as incoming:
            return _incoming(game, incoming)
        case Demand() as demand:
            threat = one_line(ActionCard(id="", name=demand.source, effects=demand.effects))
            whom = f" for {', '.join(demand.soldiers)}" if demand.soldiers else ""
            return f"{demand.source} demands {demand.xp} XP. Otherwise{whom}: {threat}"
        case Upkeep() as upkeep:
            return f"Retain {upkeep.soldier}'s {upkeep.card.name} for another turn? {one_line(upkeep.card)}"
    return ""


def _incoming(game: CardGame, incoming: Incoming) -> str:
    if incoming.stage == "before-roll":
        target = game.state.soldier(incoming.target)
        return f"{incoming.hostile} is about to attack {target.name}, who has Health {target.health}."
    harms = ", ".join(filter(None, map(_harm, outcome_of(game, incoming).blows)))
    return f"Unless a card is played, the attack of {incoming.hostile} {harms or 'does nothing'}."


def _harm(blow: Blow) -> str:
    name, health = blow.soldier.name, blow.soldier.health
    if blow.downed or blow.wounds >= health:
        return f"Downs {name}"
    if blow.wounds:
        return f"wounds {name} (Health {health} to {health - blow.wounds})"
    return f"suppresses {name}" if blow.suppressed else ""
