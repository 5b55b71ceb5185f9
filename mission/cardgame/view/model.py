"""The board as data. Its numbers are those in force, and None is a number of a real card that is not known yet."""

from typing import Literal

from msgspec import Struct

from cards.kinds import AnyCard
from mission.cardgame.rules.state.game_state import Status


class ViewPart(Struct, frozen=True, kw_only=True):
    """Any part of the view model."""


class CardFace(ViewPart, frozen=True, kw_only=True):
    id: str
    name: str
    kind: str  # "action", "location", "hostile", "weapon" and so on.
    group: str  # Its region or Hostile deck.
    traits: tuple[str, ...]
    figures: tuple[tuple[str, str], ...]  # The printed numbers, each with its label.
    text: tuple[str, ...]  # All its rules text, with upgrades in brackets.
    brief: str  # Only what it does, with upgrades in brackets.
    does: str  # The same, without its upgrade.
    upgrade: str | None  # What it does instead for 1 XP.
    timing: str | None  # "turn", "attack", "wounds" and so on, if a Soldier can set it off.
    when: str | None  # The timing in a few words.
    flavour: str
    printed: AnyCard


class HeldCard(ViewPart, frozen=True, kw_only=True):
    """A card in hand, a skill or a retained card."""

    card: CardFace
    copies: int = 1
    used: bool = False  # It has worked this turn.
    hostile_value: int | None = 0  # Of a Location, if it were placed next.


class GearPiece(ViewPart, frozen=True, kw_only=True):
    card: CardFace
    weapon: bool
    counters: int | None  # Ammo with the loaded counter, uses left, or copies of an expended weapon.
    full: int  # As printed; 0 for gear that has none.
    spare: int | None  # Reloads that are left.
    empty: bool
    expended: bool
    hits: tuple[tuple[str, int | None], ...]  # A weapon's ranges, each with its roll to hit.


class SoldierPiece(ViewPart, frozen=True, kw_only=True):
    id: int  # Its place in the team.
    name: str
    card: CardFace
    kind: Literal["player", "non-player", "squad"]
    status: Status
    fell_to: str | None
    space: int
    health: int | None
    full_health: int | None
    actions: int | None
    full_actions: int | None
    suppress: int
    xp: int
    cover: int | None
    movement: int | None
    hth: int  # Added to attacks hand to hand.
    gear: tuple[GearPiece, ...]
    squad_hits: tuple[int, ...]  # A Squad Soldier's roll to hit, from range 0 outward.
    skills: tuple[HeldCard, ...]
    retained: tuple[HeldCard, ...]
    hand: tuple[HeldCard, ...]  # Locations first. Real cards are only counted.
    hand_count: int
    hand_size: int
    effects: tuple[str, ...]  # What lasts for now, such as "free move".


class AttackBand(ViewPart, frozen=True, kw_only=True):
    roll: int  # The lowest d10 that gives it, after the modifiers in force.
    result: str  # "2 Wounds", "Kill, All"
    wounds: int
    kill: bool


class HostilePiece(ViewPart, frozen=True, kw_only=True):
    id: int  # Unlike its name, the id is never used again in the game.
    name: str
    card: CardFace
    space: int
    value: int | None
    reticles: int | None
    active: int
    suppressed: int
    killed: int
    marked: bool
    cover: int | None
    close_cover: int | None  # At range 0, where that differs.
    range: str | None
    attack: tuple[AttackBand, ...] | None  # The column in force. Empty when it cannot attack.
    target: str
    in_reach: bool | None  # Whether it can reach its target.
    screened_by: tuple[str, ...]  # The Hostiles that screen it from some Soldier.
    screened_from: tuple[str, ...]  # Those Soldiers.
    keywords: tuple[str, ...]
    effects: tuple[str, ...]  # What lasts on it, such as an Event.


class TargetPiece(ViewPart, frozen=True, kw_only=True):
    id: int
    name: str
    space: int
    hits: int | None  # This many Hits destroy it.
    hits_taken: int
    destroyed: bool
    cover: int | None
    only: tuple[str, ...]  # The kinds of attack that can damage it; empty for any.
    only_from: str | None  # The ranges from which it can be attacked, if not any.
    screened_by: tuple[str, ...]
    close_cover: int | None = None  # Its Cover at range 0, if that differs.


class RouteSpace(ViewPart, frozen=True, kw_only=True):
    number: int
    card: CardFace | None  # None while it is empty.
    entrance: int | None  # With the Hostiles' penalties, before any Soldier's Movement.
    discards: dict[str, int | None]  # The cards that each Soldier in play would pay to enter.
    hostile_value: int | None  # Of the team's Resource row; 0 where none are drawn.
    reinforce: str | None  # "?" when it is not known, and None when it has none.
    objective: str | None  # On the Objective: "inactive", "active" or "complete".
    notes: tuple[str, ...]  # Terrain, Environ, abilities, markers, Events and shields.
    modifiers: tuple[str, ...]  # Such as "Soldiers' Cover +1".
    soldiers: tuple[str, ...]


class EventPiece(ViewPart, frozen=True, kw_only=True):
    """An Event that stays: on a space, on a Hostile, or else with the team."""

    id: int
    card: CardFace
    space: int | None
    hostile: int | None  # Its id.


class Goal(ViewPart, frozen=True, kw_only=True):
    text: str
    done: bool = False


class Meter(ViewPart, frozen=True, kw_only=True):
    """A count that the Objective keeps, such as points or morale."""

    name: str
    value: int
    limit: int  # The value that wins.


class PhaseStep(ViewPart, frozen=True, kw_only=True):
    phase: str
    name: str
    now: bool


class PileCount(ViewPart, frozen=True, kw_only=True):
    name: str
    cards: int
    discards: int


class Underway(ViewPart, frozen=True, kw_only=True):
    """What is being decided, when it is not the open Soldier turn."""

    kind: str  # "attack", "entering", "redrawing", "attack-step", "incoming", "demand", "retain", "event" or "choice".
    text: str
    soldier: str | None = None
    foe: str | None = None  # Who attacks or is attacked, or the card that demands.
    space: int | None = None
    due: int = 0  # Cards or XP.
    stage: str | None = None  # Of a Hostile's attack: "before-roll", "after-roll" or "wounds".
    dice: tuple[int, ...] = ()  # An attack's d10s and then its d6, once they are rolled.
    result: str | None = None  # If nothing more is played: an attack's odds, or "2 Wounds".


class Board(ViewPart, frozen=True, kw_only=True):
    mission: CardFace
    objective: CardFace
    objective_rule: str
    situation: CardFace | None
    turn: int
    timer: int
    time: int  # What the timer began at.
    resources: int
    escaping: bool
    over: bool
    physical: tuple[str, ...]  # The parts that are on a real table.
    steps: tuple[PhaseStep, ...]
    route: tuple[RouteSpace, ...]
    hostiles: tuple[HostilePiece, ...]
    targets: tuple[TargetPiece, ...]  # The Objective's, then the Events that can be attacked.
    events: tuple[EventPiece, ...]
    side_cards: tuple[str, ...] = ()  # The names of those in play.
    soldiers: tuple[SoldierPiece, ...]
    goals: tuple[Goal, ...]
    meters: tuple[Meter, ...]
    effects: tuple[str, ...]  # What lasts for now, for the whole table.
    piles: tuple[PileCount, ...]  # Those that the game tracks.
    underway: Underway | None
