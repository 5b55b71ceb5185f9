"""What is fixed for one mission: its cards, its team and its options."""

from collections.abc import Sequence
from functools import cached_property
from typing import Annotated, Literal, TypeVar, cast, get_args

from msgspec import Struct

from cards.effects import Add, Alter, Ban
from cards.kinds import AnyCard, Card, EventCard, Guarded, HostileCard, ObjectiveCard, PlaceCard, Playable, WeaponCard
from cards.side_card import SideCard
from cards.terms import Timing
from cards.wording.stats import group_of
from mission.cardgame.rules.seam import ObjectiveKind, RouteRule, objective_kind, route_rule
from mission.cardgame.rules.state.opening import Opening
from mission.core.game import Setup
from mission.core.options import option

CardT = TypeVar("CardT", bound=Card)
OWN_CARDS = "my-cards"  # The pack, deck and region of the real cards that a player describes in play.
COMMON = "common"  # The name of a deck whose cards have no region.
NO_CUP = "no-cup"  # This physical part means that the Hostile deck is real, but the seed draws the targets.
TERRAIN = ("obstructed", "elevated", "isolated", "collateral-damage")


def with_obstacles(cards: dict[str, AnyCard]) -> dict[str, AnyCard]:
    obstacles = [each for card in cards.values() if isinstance(card, Guarded) and (each := card.obstacle_card)]
    return {each.id: each for each in obstacles} | cards if obstacles else cards


def asks_of_the_past(card: Card) -> bool:
    """Whether it asks when a Hostile arrived, or what killed it."""
    return not card.condition_parts.isdisjoint(("fresh", "only_by"))


def bans(card: Card) -> bool:
    """Whether it forbids something, or puts a price on an attack."""
    return any(
        isinstance(each, Ban) or (isinstance(each, Add) and each.to == "attack-cost") for each in card.every_modifier
    )


def with_abilities(cards: dict[str, AnyCard]) -> dict[str, AnyCard]:
    """The cards and their abilities by id, because a move names an ability as it names a card."""
    cards = with_obstacles(cards)
    powers = {power.id: cast(AnyCard, power) for card in cards.values() for power in card.powers}
    return {**cards, **powers, **cards} if powers else cards


def _adds_engaging(card: Card) -> bool:
    return any(isinstance(each, Alter) and each.engage for each in card.every_effect)


def restricts(card: Card) -> bool:
    """Whether it forbids an attack or a Move by one of the keywords that `Restrictions` runs."""
    if bans(card) or (isinstance(card, Guarded) and card.obstacle) or _adds_engaging(card):
        return True
    if isinstance(card, ObjectiveCard) and (card.capture or (card.targets and card.targets.range is not None)):
        return True
    if isinstance(card, PlaceCard):
        return bool(card.sheltered or card.pins or card.engage)
    if isinstance(card, HostileCard):
        return bool(card.attacks or card.bars)
    if isinstance(card, EventCard):
        return card.target is not None
    return isinstance(card, WeaponCard) and not card.is_plain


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
    opening: Opening | None = None
    packs: tuple[str, ...] = ()  # The cards came from these packs.

    def sources(self) -> list[tuple[str, str]]:
        drawn = [self.cards[card_id] for card_id in (*self.action_deck, *(self.location_deck or ()))]
        decks: dict[str, Sequence[Card]] = {
            "Action deck": [card for card in drawn if not isinstance(card, PlaceCard)],
            "Locations": [card for card in drawn if isinstance(card, PlaceCard)],
            "Hostile deck": [self.cards[card_id] for card_id in self.hostile_deck],
            "Events": [self.cards[card_id] for card_id in self.event_deck],
        }
        groups = {label: sorted(set(map(group_of, cards)) - {""}) for label, cards in decks.items() if cards}
        named = [(label, ", ".join(names) or COMMON) for label, names in groups.items()]
        return [("Packs", ", ".join(self.packs)), *named] if self.packs else named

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
        named = [name for card in self.cards.values() if isinstance(card, PlaceCard) for name in card.rules]
        rules = (self.kind, *map(route_rule, dict.fromkeys((*TERRAIN, *named))))
        if self.opening:
            from mission.cardgame.rules.turn.opening_rule import OpeningRule

            rules += (OpeningRule(self.opening),)
        if any(isinstance(card, SideCard) for card in self.cards.values()):
            from mission.cardgame.rules.side_decks import SideDecks

            rules += (SideDecks(),)
        if not (self.physical or any(map(restricts, self.cards.values()))):
            return rules
        from mission.cardgame.rules.combat.restrictions import Restrictions

        return (*rules, Restrictions())

    @cached_property
    def known(self) -> dict[str, AnyCard]:
        return with_abilities(self.cards)

    @cached_property
    def moments(self) -> frozenset[str]:
        """The timings at which some card can act, so that the others are skipped. A real card may act at any."""
        if self.physical:
            return frozenset(get_args(Timing))
        return frozenset().union(*[card.moments for card in self.cards.values()])

    @cached_property
    def shared_cards(self) -> list[Card]:
        """The cards with abilities for Soldiers who do not hold them."""
        cards = with_obstacles(self.cards).values()
        return [
            card
            for card in cards
            if card.abilities and (not isinstance(card, Playable) or any(each.reach for each in card.abilities))
        ]

    @cached_property
    def has_bans(self) -> bool:
        return bool(self.physical) or any(map(bans, self.cards.values()))

    @cached_property
    def tracks_hostiles(self) -> bool:
        return any(map(asks_of_the_past, self.cards.values()))

    @cached_property
    def has_shared_abilities(self) -> bool:
        """Whether a card that no Soldier holds may offer an ability."""
        return bool(self.physical or self.shared_cards)

    @cached_property
    def shared_ability_timings(self) -> frozenset[str]:
        """When the abilities of those cards can be used, apart from cards that are described in play."""
        return frozenset(timing for card in self.shared_cards for power in card.powers for timing in power.timings)

    @cached_property
    def varies(self) -> bool:
        return any(card.varies for card in self.cards.values())

    @cached_property
    def has_tactics(self) -> bool:
        """Whether a Soldier may ever deploy, engage or evade."""
        fields = ("deployed", "mounts", "engage", "evade")
        return bool(self.physical) or any(
            _adds_engaging(card) or any(getattr(card, field, None) for field in fields) for card in self.cards.values()
        )

    @cached_property
    def only_terrain_limits_fire(self) -> bool:
        """Terrain limits an attack only through the rules of the cards on the route."""
        terrain = self.rules[1 : 1 + len(TERRAIN)]
        return all(rule in terrain for rule in (*self.hooked["blocks_fire"], *self.hooked["forbids_attack"]))

    @cached_property
    def hooked(self) -> dict[str, tuple[RouteRule, ...]]:
        """The rules that override each hook, for the checks that run for every listed move."""
        return {
            hook: tuple(rule for rule in self.rules if getattr(type(rule), hook) is not default)
            for hook, default in vars(RouteRule).items()
            if not hook.startswith("_")
        }
