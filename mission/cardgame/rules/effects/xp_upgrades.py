"""Raising a standing bonus to its bracketed value, for one use (CRD-2)."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from cards import effects as fx
from mission.cardgame.rules.effects.handlers.rolls import grant_bonus
from mission.cardgame.rules.effects.modifiers import applies, cards_in_play
from mission.cardgame.rules.moves import UpgradeBonus
from mission.cardgame.rules.state.game_state import Soldier
from mission.cardgame.rules.state.kit_cache import kit_of
from mission.cardgame.rules.state.log_events import Played
from mission.cardgame.rules.turn.costs import pay_xp, xp_refusal
from mission.cardgame.rules.turn.timing import Moment
from mission.core.errors import Refusal

if TYPE_CHECKING:
    from mission.cardgame.rules.game import CardGame


UPGRADE_XP = 1


class Raise(NamedTuple):
    bonus: fx.Bonus
    timing: str


def raises_of(game: CardGame, soldier: Soldier, card_id: str, moment: Moment) -> list[Raise]:
    """What upgrading a card's standing bonuses would add now."""
    card = kit_of(soldier).raisable.get(card_id)
    return [
        Raise(bonus, timing)
        for timing, bonuses in (card.raises.items() if card else ())
        if timing in moment.timings
        for bonus in bonuses
        if moment.situation is None or applies(bonus, moment.situation)
    ]


def upgrade_refusal(game: CardGame, soldier: Soldier, move: UpgradeBonus, moment: Moment) -> Refusal | None:
    raises = raises_of(game, soldier, move.card, moment)
    if not raises or (moment.soldiers and not any(other is soldier for other in moment.soldiers)):
        return Refusal(f"{soldier.name} has no bonus of '{move.card}' to upgrade now.", "CRD-2")
    given = (*moment.bonuses, *soldier.readied)
    once_a_turn = raises[0].timing == "turn" and f"{move.card} upgraded" in soldier.used
    if once_a_turn or any(
        bonus.source == raises[0].bonus.source and bonus.soldier in ("", soldier.name) for bonus in given
    ):
        return Refusal("That is upgraded already.", "CRD-2")
    return xp_refusal(game, soldier, UPGRADE_XP)


def upgrade(game: CardGame, soldier: Soldier, move: UpgradeBonus, moment: Moment) -> None:
    name = next(card.name for card in cards_in_play(soldier) if card.id == move.card)
    game.record(Played(soldier.name, move.verb, name, rule="CRD-2"))
    pay_xp(game, soldier, UPGRADE_XP)
    soldier.used += (f"{move.card} upgraded",)
    for bonus, timing in raises_of(game, soldier, move.card, moment):
        grant_bonus(game, soldier, bonus, timing)
