"""The seam for kinds of Objective and for Location rules, built in or not.

A card names one, and the entry-point group `mission.route_rules` finds its class. An instance serves
many games, so it keeps what it must remember in `game.state.memory`, under keys that start with its name.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cache
from typing import TYPE_CHECKING, ClassVar

from cards.errors import BadInput, did_you_mean
from cards.kinds import HostileCard, ObjectiveCard, PlaceCard
from mission.cardgame.rules.moves import Deed
from mission.cardgame.rules.state.game_state import Foe, Hostile, Shot, Soldier, Space, Target
from mission.core.errors import Refusal
from mission.core.registry import load_plugin

if TYPE_CHECKING:
    from mission.cardgame.rules.game import CardGame


BETWEEN_TURNS = (
    *("on_soldier_turn_end", "on_turn_end", "on_turn_start"),
    *("on_settled", "on_soldier_left", "on_hostile_left"),
)


class RouteRule:
    """Hooks at the flow's checkpoints. Each does nothing until it is overridden."""

    defaults: ClassVar[Mapping[str, int | str]] = {}  # The `settings` that a card may give it.

    def on_setup(self, game: CardGame) -> None:
        """The route is laid out and the Soldiers stand on the Mission. Nothing has been drawn."""

    def on_turn_start(self, game: CardGame) -> None:
        """A Soldier turn has begun."""

    def on_placed(self, game: CardGame, space: Space) -> None:
        """A Location was placed, and its Hostiles drawn."""

    def on_activation(self, game: CardGame) -> None:
        """The Objective was activated, and its Hostiles drawn."""

    def on_entered(self, game: CardGame, soldier: Soldier) -> None:
        """The Soldier has moved into a Location."""

    def on_soldier_left(self, game: CardGame, soldier: Soldier) -> None:
        """The Soldier was Downed or Removed."""

    def on_hostile_left(self, game: CardGame, hostile: Hostile) -> None:
        """The Hostile has left play."""

    def on_target_hit(self, game: CardGame, target: Target, hits: int) -> None:
        """The target has taken Hits, and still stands."""

    def chance_to_destroy(self, game: CardGame, hits: int) -> Fraction:
        """The chance that `on_target_hit` destroys the target. The odds use it."""
        return Fraction(0)

    def on_settled(self, game: CardGame) -> None:
        """An Action, card or step has resolved in full; the result is checked next."""

    def on_soldier_turn_end(self, game: CardGame) -> None:
        """The Soldier turn is ending, and the Objective is checked next."""

    def on_turn_end(self, game: CardGame) -> None:
        """The timer has gone down, and there is time left."""

    def acts_between_turns(self, game: CardGame) -> bool:
        """Whether a hook might change a Soldier's risk before the next turn. If so, the risk is found by trials."""
        return any(self in game.setup.hooked[hook] for hook in BETWEEN_TURNS)

    def hostile_value(self, game: CardGame, space: Space, value: int) -> int:
        """The value to draw for a space, given the value so far."""
        return value

    def turns_away(self, game: CardGame, card: HostileCard) -> bool:
        """Whether a reinforcement is discarded instead of placed."""
        return False

    def blocks_fire(self, game: CardGame, origin: int, space: int, indirect: bool) -> Refusal | None:
        """Why no attack of either side can go from one space to another."""
        return None

    def forbids_attack(self, game: CardGame, soldier: Soldier, foe: Foe, shot: Shot) -> Refusal | None:
        """Why a Soldier may not make this attack."""
        return None

    def forbids_move(self, game: CardGame, soldier: Soldier, space: int) -> Refusal | None:
        """Why a Soldier may not make this Move."""
        return None

    def spoils_attack(self, game: CardGame, attacker: str, origin: int, space: int) -> bool:
        """Whether an attack of either side is lost just before its roll. It may roll dice."""
        return False

    def chance_to_attack(self, game: CardGame, origin: int, space: int) -> Fraction:
        """The chance that `spoils_attack` lets an attack go ahead. The odds use it."""
        return Fraction(1)

    def deeds(self, game: CardGame, soldier: Soldier) -> Iterable[Deed]:
        """The extra moves that this rule knows, legal now or not."""
        return ()

    def deed_refusal(self, game: CardGame, soldier: Soldier, deed: Deed) -> Refusal | None:
        """Why one of its deeds cannot be done now."""
        return None

    def do(self, game: CardGame, soldier: Soldier, deed: Deed) -> None:
        """Carry out one of its deeds."""

    def faults(self, game: CardGame) -> Iterable[str]:
        """Describes anything impossible in what the rule has stored, as in a damaged save."""
        return ()

    def notes(self, game: CardGame, space: Space) -> Iterable[str]:
        """A word or two to show on a space of the route."""
        return ()

    def advice(self, game: CardGame, soldier: Soldier) -> Deed | int | None:
        """Advises a bot of a deed to do, or of a space to move toward."""
        return None


class ObjectiveKind(RouteRule):
    """What completes an Objective. On Site and a named Hostile are checked on top of it."""

    rule: ClassVar[str]  # The log cites this rule when the Objective is completed.
    escape: ClassVar[bool] = False

    def card_faults(self, card: ObjectiveCard) -> Iterable[str]:
        """What a card of this kind lacks."""
        return ()

    def is_met(self, game: CardGame) -> bool:
        """Checked after every Action, card and step, while the Objective is active."""
        return False

    def is_met_at_turn_end(self, game: CardGame) -> bool:
        """Checked only as the Soldier turn ends."""
        return False

    def failure(self, game: CardGame) -> Refusal | None:
        """A failure condition that holds: a few fixed words, and the rule."""
        return None

    def turns_of_work(self, game: CardGame) -> float:
        """About how many more turns it needs, apart from the Hostiles and targets in play. Bots use it."""
        return 0.0

    def needs(self, game: CardGame) -> Iterable[str]:
        """What is still to do once the Objective is active, in the player's words."""
        return ()

    def meters(self, game: CardGame) -> Iterable[tuple[str, int, int]]:
        """The counts that it keeps, such as points: each one's name, its value, and the value that wins."""
        return ()


@cache
def route_rule(name: str) -> RouteRule:
    found = load_plugin("mission.route_rules", name, "route rule or kind of Objective")
    if not (isinstance(found, type) and issubclass(found, RouteRule)):
        raise BadInput(f"The entry point '{name}' does not name a RouteRule.")
    return found()


def setting_faults(card: PlaceCard) -> Iterable[str]:
    """Describes each of the card's settings that none of its rules reads, or that has the wrong type."""
    names = (*card.rules, card.kind) if isinstance(card, ObjectiveCard) else card.rules
    known = {key: default for name in names for key, default in route_rule(name).defaults.items()}
    for key, value in card.settings.items():
        if key not in known:
            yield f"has the setting '{key}', which none of its rules reads.{did_you_mean(key, known)}".rstrip(".")
        elif type(value) is not type(known[key]) or (isinstance(value, int) and not 0 <= value <= 999):
            yield f"needs {'text' if isinstance(known[key], str) else 'a number from 0 to 999'} for the setting '{key}'"


def objective_kind(name: str) -> ObjectiveKind:
    kind = route_rule(name)
    if not isinstance(kind, ObjectiveKind):
        raise BadInput(f"'{name}' is a route rule, not a kind of Objective.")
    return kind
