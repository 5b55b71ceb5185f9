"""What is being decided, when it is not the open Soldier turn."""

from cards.kinds import ActionCard
from cards.names import plural
from cards.wording.rules_text import one_line
from mission.cardgame.rules.combat.hostile_attacks import Blow, outcome_of, will_attack
from mission.cardgame.rules.combat.soldier_attacks import dice_words
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.route.movement import owed
from mission.cardgame.rules.state.effect_steps import Acting, Choosing, Unfolding, Window
from mission.cardgame.rules.state.game_state import AttackStep, Declared, Demand, Entering, Incoming, Redrawing, Upkeep
from mission.cardgame.rules.turn.hands import hand_size
from mission.cardgame.rules.turn.pending import bill
from mission.cardgame.view.model import Underway
from mission.cardgame.view.previews import is_live, prospect


def underway(game: CardGame) -> Underway | None:
    state = game.state
    match state.pending[0] if state.pending and not game.result else None:
        case Declared() as declared if declared.faces:
            return _rolled(game, declared)
        case Declared() as declared:
            odds = prospect(game).words
            text = f"{declared.soldier} attacks {declared.foe} with {declared.shot.name}{f': {odds}' if odds else ''}."
            return Underway(kind="attack", text=text, soldier=declared.soldier, foe=declared.foe, result=odds)
        case Entering() as entering if card := state.space(entering.space).card:
            due = owed(state, entering)
            cards = plural(due, "more card" if entering.paid else "card")
            text = f"{entering.soldier} is entering {card.name}: discard {cards}."
            return Underway(kind="entering", text=text, soldier=entering.soldier, space=entering.space, due=due)
        case Redrawing() as redrawing:
            soldier = state.soldier(redrawing.soldier)
            text = (
                f"{soldier.name} holds {plural(soldier.hand_count, 'card')}: "
                f"discard any, then draw up to {hand_size(state, soldier)}."
            )
            return Underway(kind="redrawing", text=text, soldier=soldier.name)
        case AttackStep():
            attacks = ", ".join(f"{each.name} > {each.target}" for each in state.hostiles if will_attack(game, each))
            text = f"The Hostile attack step begins: {attacks or 'none of them can attack'}."
            return Underway(kind="attack-step", text=text)
        case Incoming() as incoming:
            return _incoming(game, incoming)
        case Demand() as demand:
            threat = one_line(ActionCard(id="", name=demand.source, effects=demand.effects))
            whom = f" for {', '.join(demand.soldiers)}" if demand.soldiers else ""
            text = f"{demand.source} demands {demand.xp} XP. Otherwise{whom}: {threat}"
            text = f"{demand.source}: {threat}" if demand.xp is None else text
            return Underway(kind="demand", text=text, foe=demand.source, due=demand.xp or 0, result=threat)
        case Upkeep() as upkeep:
            text = f"Retain {upkeep.soldier}'s {upkeep.card.name} for another turn? {one_line(upkeep.card)}"
            return Underway(kind="retain", text=text, soldier=upkeep.soldier, due=bill(state, upkeep)[1] or 0)
        case Unfolding() as drawn:
            text = f"Event: {drawn.card.name}. {one_line(drawn.card)}"
            return Underway(kind="event", text=text, foe=drawn.card.name, space=drawn.space, due=drawn.card.evade or 0)
        case Choosing() | Acting() | Window() as paused:
            return Underway(kind="choice", text=paused.prompt)
    return None


def _rolled(game: CardGame, declared: Declared) -> Underway:
    odds = prospect(game).words
    text = f"{declared.soldier} has rolled {dice_words(declared.faces)} against {declared.foe}"
    text += f": {odds}." if odds else "."
    return Underway(
        kind="attack", text=text, soldier=declared.soldier, foe=declared.foe, dice=declared.faces, result=odds
    )


def _incoming(game: CardGame, incoming: Incoming) -> Underway:
    target, rolled = game.state.soldier(incoming.target), incoming.stage != "before-roll"
    result = prospect(game).words
    if rolled:
        blows = outcome_of(game, incoming).blows if is_live(game, incoming) else ()
        harms = ", ".join(_harm(blow) for blow in blows if blow.downed or blow.wounds or blow.suppressed)
        text = f"Unless a card is played, the attack of {incoming.hostile} {harms or 'does nothing'}."
    else:
        odds = f": {result}" if result else ""
        text = f"{incoming.hostile} is about to attack {target.name}, who has Health {target.health}{odds}."
    return Underway(
        kind="incoming",
        text=text,
        soldier=target.name,
        foe=incoming.hostile,
        stage=incoming.stage,
        dice=(incoming.roll, incoming.cover_roll) if rolled else (),
        result=result,
    )


def _harm(blow: Blow) -> str:
    name, health = blow.soldier.name, blow.soldier.health
    if blow.downed or blow.wounds >= health:
        return f"Downs {name}"
    if blow.wounds:
        return f"wounds {name} (Health {health} to {health - blow.wounds})"
    return f"suppresses {name}"
