"""When cards can be played (CRD-1)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from cards.effects import Bonus
from cards.wording.terms import MOMENTS
from mission.cardgame.rules.combat.hostile_attacks import incoming_situation, outcome_of, rolled_situation
from mission.cardgame.rules.combat.targeting import attack_situation
from mission.cardgame.rules.effects.modifiers import Situation, traits_of
from mission.cardgame.rules.state.effect_steps import Window
from mission.cardgame.rules.state.game_state import AttackStep, Declared, Entering, Incoming, Soldier, id_of

if TYPE_CHECKING:
    from mission.cardgame.rules.game import CardGame

TIMING_WORDS = {
    **MOMENTS,
    "turn": "freely in the Soldier turn",
    "attack": "on declaring an attack",
    "entrance": "on paying an Entrance cost",
    "attack-step": "as the Hostile attack step begins",
    "before-roll": "before a Hostile's roll",
    "after-roll": "after a Hostile's roll",
    "wounds": "on taking Wounds",
}


class Moment(Struct, frozen=True):
    timings: tuple[str, ...]
    soldiers: Sequence[Soldier] = ()  # A reaction concerns these Soldiers.
    situation: Situation | None = None
    bonuses: Sequence[Bonus] = ()  # These have been played in reaction already.
    entered: int | None = None  # The space whose Entrance cost is being paid.
    space: int | None = None  # Where it happened, if that is not where its Soldier stands.
    subject: int = 0  # The id of the Hostile in question.
    used: tuple[str, ...] = ()  # The cards that have answered it.


NEVER = Moment(())
SOLDIER_TURN = Moment(("turn",))
# With real hands there are no reaction prompts, so these cards are named ahead of their moment.
SOLDIER_TURN_UNSEEN = Moment(("turn", "attack", "entrance", "attack-step"))


def present_moment(game: CardGame) -> Moment:
    state = game.state
    if not state.pending:
        if state.phase != "soldier turn":
            return NEVER
        return SOLDIER_TURN_UNSEEN if game.setup.hidden_hands else SOLDIER_TURN
    match waiting := state.pending[0]:
        case Declared() if foe := state.foe(waiting.foe):
            soldier = state.soldier(waiting.soldier)
            situation = attack_situation(state, soldier, foe, waiting.shot)
            timing = "rolled" if waiting.faces else "attack"
            situation = replace(situation, naturals=waiting.faces[:-1]) if waiting.faces else situation
            return Moment((timing,), [soldier], situation, waiting.bonuses, subject=id_of(foe))
        case Entering():
            return entering_moment(game, waiting)
        case AttackStep():
            return Moment(("attack-step",))
        case Incoming():
            return _incoming_moment(game, waiting)
        case Window():
            about = state.named(waiting.soldiers)
            return Moment(
                (waiting.timing,), about, waiting.situation, (), None, waiting.space, waiting.subject, waiting.used
            )
    return NEVER


def entering_moment(game: CardGame, entering: Entering) -> Moment:
    situation = Situation(traits_of(game.state, entering.space))
    return Moment(("entrance",), [game.state.soldier(entering.soldier)], situation, entering.bonuses, entering.space)


def _incoming_moment(game: CardGame, incoming: Incoming) -> Moment:
    state = game.state
    hostile, target = state.hostile(incoming.hostile), state.soldier(incoming.target)
    if hostile is None or not hostile.active or incoming.cancelled:
        return NEVER
    situation = incoming_situation(state, hostile, target)
    if incoming.stage == "before-roll":
        return Moment((incoming.stage,), [target], situation, incoming.bonuses, subject=hostile.id)
    blows = outcome_of(game, incoming).blows
    situation = rolled_situation(state, situation, incoming, blows)
    if game.setup.hidden_hands:  # Every card is named on the dice line.
        return Moment(
            ("before-roll", "after-roll", "wounds"),
            [blow.soldier for blow in blows],
            situation,
            incoming.bonuses,
            subject=hostile.id,
        )
    # A roll that harms nobody is not worth a prompt (CRD-8).
    struck = [
        blow.soldier
        for blow in blows
        if blow.wounds or (incoming.stage == "after-roll" and (blow.downed or blow.suppressed))
    ]
    return Moment((incoming.stage,), struck, situation, incoming.bonuses, subject=hostile.id) if struck else NEVER
