"""The printed Location rules (LOC-7, LOC-8)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mission.cardgame.rules.seam import RouteRule
from mission.cardgame.rules.state.game_state import Foe, Shot, Soldier
from mission.core.errors import Refusal

if TYPE_CHECKING:
    from mission.cardgame.rules.game import CardGame

COLLATERAL_MODES = frozenset(("explosion", "spray", "auto"))


def _named(game: CardGame, space: int, rule: str) -> str | None:
    """The name of the card in the space, if it has the rule."""
    card = game.state.route[space - 1].card
    return card.name if card and rule in card.rules else None


class Obstructed(RouteRule):
    def blocks_fire(self, game: CardGame, origin: int, space: int, indirect: bool) -> Refusal | None:
        if abs(space - origin) < 2 or indirect or _named(game, origin, "elevated"):
            return None
        for between in range(min(origin, space) + 1, max(origin, space)):
            if name := _named(game, between, "obstructed"):
                return Refusal(f"No attack passes through {name}, which is Obstructed.", "LOC-7")
        return None


class Elevated(RouteRule):
    """Elevated does nothing by itself. It only makes an exception to Obstructed."""


class Isolated(RouteRule):
    def blocks_fire(self, game: CardGame, origin: int, space: int, indirect: bool) -> Refusal | None:
        if origin != space and (name := _named(game, origin, "isolated") or _named(game, space, "isolated")):
            return Refusal(f"No attack goes into or out of {name}, which is Isolated.", "LOC-7")
        return None


class CollateralDamage(RouteRule):
    def forbids_attack(self, game: CardGame, soldier: Soldier, foe: Foe, shot: Shot) -> Refusal | None:
        if shot.mode in COLLATERAL_MODES and (name := _named(game, foe.space, "collateral-damage")):
            return Refusal(f"{name} has Collateral Damage: no {shot.mode.title()} attacks against it.", "LOC-8")
        return None
