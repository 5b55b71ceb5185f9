"""What is fixed for one mission: its cards, its team and its options."""

from functools import cached_property
from typing import Annotated, Literal, TypeVar

from msgspec import Struct

from cards.kinds import AnyCard, Card, ObjectiveCard, Place
from mission.cardgame.rules.seam import ObjectiveKind, RouteRule, objective_kind, route_rule
from mission.core.game import Setup
from mission.core.options import option

CardT = TypeVar("CardT", bound=Card)
OWN_CARDS = "my-cards"  # The pack, deck and region of the real cards that a player describes in play.
TERRAIN = ("obstructed", "elevated", "isolated", "collateral-damage")


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    resource_basis: Annotated[Literal["spent", "budget"], option("LOC-3", "What the Resource row is counted from.")] = (
        "spent"
    )
    locations_per_turn: Annotated[int, option("LOC-1", "Locations placed in a turn.", ge=1, le=30)] = 1
    moves_per_turn: Annotated[int, option("LOC-4", "Moves that a Soldier buys in a turn.", ge=1, le=30)] = 1
    shared_xp: Annotated[bool, option("CRD-3", "Team-mates may pay a Soldier's XP costs.")] = True
    miss_can_suppress: Annotated[bool, option("HOS-5", "A Hostile's miss that defeats Cover suppresses.")] = False
    card_attacks_spread: Annotated[bool, option("OBJ-12", "A card's Hits go on to the next target.")] = True
    escape_needs_everyone: Annotated[bool, option("ESC-4", "One KIA fails an escape.")] = False
    events_per_location: Annotated[int, option("EVT-2", "Events that marks bring to one Location.", ge=0, le=10)] = 1
    environ_penalty: Annotated[
        Literal["suppress", "wound", "none"], option("ENV-2", "What a failed Environ roll costs.")
    ] = "suppress"


class Recruit(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A Soldier and what was bought for them, as card ids."""

    card: str
    gear: tuple[str, ...] = ()  # Once per copy.
    skills: tuple[str, ...] = ()
    ammo: dict[str, int] = {}  # Extra counters, by weapon.


class CardSetup(Setup, frozen=True, kw_only=True):
    module: str = "cardgame"
    options: Options = Options()
    cards: dict[str, AnyCard]  # Every card in use, by id.
    mission: str
    objective: str
    team: tuple[Recruit, ...]
    action_deck: tuple[str, ...] = ()  # Each deck lists an id once per copy.
    location_deck: tuple[str, ...] | None = None  # None when the Locations are in the Action deck.
    hostile_deck: tuple[str, ...] = ()
    event_deck: tuple[str, ...] = ()
    situation: str | None = None

    def card(self, kind: type[CardT], card_id: str) -> CardT:
        card = self.cards[card_id]
        if not isinstance(card, kind):
            raise KeyError(f"{card_id} is no {kind.__name__}")
        return card

    @cached_property
    def hidden_hands(self) -> bool:
        """The hands are real cards on a table, of which the game knows only the number."""
        return "hands" in self.physical

    @cached_property
    def kind(self) -> ObjectiveKind:
        return objective_kind(self.card(ObjectiveCard, self.objective).kind)

    @cached_property
    def rules(self) -> tuple[RouteRule, ...]:
        """The Objective's kind, the terrain, and every other route rule that a card in use names."""
        named = [name for card in self.cards.values() if isinstance(card, Place) for name in card.rules]
        return (self.kind, *map(route_rule, dict.fromkeys((*TERRAIN, *named))))

    @cached_property
    def hooked(self) -> dict[str, tuple[RouteRule, ...]]:
        """The rules that override each hook, for the checks that run for every listed move."""
        return {
            hook: tuple(rule for rule in self.rules if getattr(type(rule), hook) is not default)
            for hook, default in vars(RouteRule).items()
            if not hook.startswith("_")
        }
