"""The facts of a choice, and the answers to queries, as data. A chance is from 0 to 1."""

from typing import TypedDict

from mission.cardgame.odds.attacks import percent
from mission.cardgame.view.model import CardFace, Goal, HostilePiece, Meter, RouteSpace, SoldierPiece, ViewPart


class AttackOdds(ViewPart, frozen=True, kw_only=True):
    kill: float  # At least one Kill; on a target, at least one Hit.
    suppress: float  # No Kill, but a Suppress that takes effect.
    finish: float  # The card is eliminated, or the target destroyed.
    empty: float  # The weapon runs empty, or the last one is expended.
    on_target: bool
    text: str


class AttackTerms(ViewPart, frozen=True, kw_only=True):
    dice: int
    hit: int  # On a d10, before the modifiers.
    modifiers: tuple[tuple[str, int], ...]  # Each with its source.
    cover: int
    cover_modifiers: tuple[tuple[str, int], ...]  # To the d6.
    range: int
    fixed: int | None = None  # What a card has made the first d10.
    fixed_cover: int | None = None


class OtherPayer(ViewPart, frozen=True, kw_only=True):
    soldier: str
    move: str


class Payment(ViewPart, frozen=True, kw_only=True):
    soldier: str
    xp: int


class Facts(TypedDict, total=False):
    """The `facts` of a card game's `Choice`. A key is there only where it applies, and None means not known."""

    odds: AttackOdds | None
    terms: AttackTerms | None
    actions: int
    discards: int | None
    xp: int
    payers: tuple[Payment, ...]
    other_payers: tuple[OtherPayer, ...]
    card: CardFace
    space: int
    entrance: int | None
    hostile_value: int | None
    before: str  # The result without the reaction, in words.
    after: str | None
    change: str
    matters: bool
    brief: str  # The label without the card's text.


class Boost(ViewPart, frozen=True, kw_only=True):
    move: str
    soldier: str
    card: CardFace
    upgraded: bool
    xp: int
    payers: tuple[Payment, ...]
    other_payers: tuple[OtherPayer, ...]
    odds: AttackOdds | None  # These are the odds with this boost.
    matters: bool


class Boosts(ViewPart, frozen=True, kw_only=True):
    """What would be on offer once an attack is declared."""

    odds: AttackOdds | None  # With the boosts that were named, and no more.
    terms: AttackTerms | None  # With those boosts too.
    boosts: tuple[Boost, ...]


class Risk(ViewPart, frozen=True, kw_only=True):
    """The risk to one Soldier from all that ending the turn brings."""

    wounded: float
    downed: float
    suppressed: float
    wounds: float  # On average.

    @property
    def is_of_suppress(self) -> bool:
        """Whether Suppress is the chance to show, where there is room for only one."""
        return self.suppressed > self.wounded and self.wounded < 0.005


class Danger(ViewPart, frozen=True, kw_only=True):
    risks: dict[str, Risk] | None  # By Soldier. None when it hangs on a number that is not known.
    estimated: bool = False  # By trials, because more than the Hostiles in play can do harm, or the fight is large.
    reinforcements: bool = True  # False where their cards are not known: they are left out, so the risks are a floor.

    @property
    def is_floor(self) -> bool:
        return not self.reinforcements

    def chance(self, value: float) -> str:
        """A chance as every screen writes it: `~` marks an estimate, and `+` a floor."""
        text = percent(value)
        if not text[0].isdigit():
            return "0%+" if self.is_floor and text[0] == "<" else text
        return f"{text}+" if self.is_floor and value < 1 else f"~{text}" if self.estimated and value else text


class AttackRow(ViewPart, frozen=True, kw_only=True):
    name: str
    move: str | None  # None for the attack that is declared already.
    odds: AttackOdds | None


class AllOdds(ViewPart, frozen=True, kw_only=True):
    attacks: tuple[AttackRow, ...]


class CardCount(ViewPart, frozen=True, kw_only=True):
    name: str
    copies: int
    card: CardFace | None = None  # None for the cup's counters.


class PileContents(ViewPart, frozen=True, kw_only=True):
    name: str
    cards: tuple[CardCount, ...] = ()
    discards: tuple[CardCount, ...] = ()
    note: str | None = None  # Why it is not listed.


class Decks(ViewPart, frozen=True, kw_only=True):
    piles: tuple[PileContents, ...]


class Lookup(ViewPart, frozen=True, kw_only=True):
    """A card, with the piece that it is if it is in play."""

    card: CardFace
    soldier: SoldierPiece | None = None
    hostile: HostilePiece | None = None
    space: RouteSpace | None = None


class MissionProgress(ViewPart, frozen=True, kw_only=True):
    goals: tuple[Goal, ...]
    meters: tuple[Meter, ...]
    timer: int
    xp: dict[str, int]


class WhyNot(ViewPart, frozen=True, kw_only=True):
    reason: str | None  # None when it can be done.
    rule: str | None = None
