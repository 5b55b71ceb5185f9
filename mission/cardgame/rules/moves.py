"""The card game's moves. Soldiers, Hostiles and targets go by name, and cards by id."""

from msgspec.structs import replace

from cards.effects import Mode
from cards.names import slug
from mission.core.moves import Move


class SoldierMove(Move, frozen=True, gc=False):  # A game lists thousands of moves, and none is in a reference cycle.
    soldier: str


class Walk(SoldierMove, frozen=True):
    verb = "move"
    space: int


class Attack(SoldierMove, frozen=True):
    verb = "attack"
    foe: str
    weapon: str
    mode: Mode


class Reload(SoldierMove, frozen=True):
    verb = "reload"
    weapon: str


class Recover(SoldierMove, frozen=True):
    """Remove one of the Soldier's own Suppress counters."""

    verb = "recover"


class Redraw(SoldierMove, frozen=True):
    """Begin a Discard and Draw."""

    verb = "redraw"


class Discard(SoldierMove, frozen=True):
    """Discard one card, for an Entrance cost or a Discard and Draw. A real card is not named."""

    verb = "discard"
    card: str = ""


class DrawUp(Move, frozen=True):
    """Finish a Discard and Draw."""

    verb = "draw"


class Place(SoldierMove, frozen=True):
    verb = "place"
    card: str


class NewCard(SoldierMove, frozen=True):
    """Play or place a real card that the game does not know yet."""

    new: bool
    name: str

    def __str__(self) -> str:
        """The name is spelt out, since it becomes the card's own."""
        is_plain = self.name == slug(self.name).replace("-", " ")
        return f"{self.verb} {slug(self.soldier)} new {slug(self.name) if is_plain else self.name}".rstrip()


class PlaceNew(NewCard, frozen=True):
    verb = "place"


class PlayNew(NewCard, frozen=True):
    verb = "play"


class Activate(SoldierMove, frozen=True):
    verb = "activate"


class CardMove(SoldierMove, frozen=True):
    card: str
    on: str = ""  # A Soldier, a Hostile, a target or a space's number, where the card needs one.
    upgraded: bool = False


class Play(CardMove, frozen=True):
    """Play an Action card from the hand."""

    verb = "play"


class Use(CardMove, frozen=True):
    """Use a skill, a piece of gear or a retained card."""

    verb = "use"


class UpgradeBonus(SoldierMove, frozen=True):
    """Raise a standing bonus to its bracketed value, for one use."""

    verb = "upgrade"
    card: str


class Drop(SoldierMove, frozen=True):
    verb = "drop"
    card: str


class Give(SoldierMove, frozen=True):
    verb = "give"
    card: str
    to: str
    ammo: bool = False  # One spare counter of that weapon, not the weapon.


class Remove(SoldierMove, frozen=True):
    verb = "remove"


class Deed(SoldierMove, frozen=True):
    """A move that an Objective's kind or a route rule adds."""

    verb = "do"
    deed: str


class Deploy(SoldierMove, frozen=True):
    verb = "deploy"
    card: str


class Engage(SoldierMove, frozen=True):
    """Close with a Hostile, to fight it hand to hand."""

    verb = "engage"
    foe: str


class Evade(SoldierMove, frozen=True):
    """Pay a Hostile's Evade cost to be rid of it."""

    verb = "evade"
    foe: str


class ChooseOption(Move, frozen=True):
    """Choose one of the options that a card offers, counted from 1."""

    verb = "choose"
    option: int
    label: str


class Pay(Move, frozen=True):
    """Pay the XP that is demanded, or a card's Retain cost."""

    verb = "pay"


class PaidBy(Move, frozen=True):
    """A move whose XP a named Soldier pays first (CRD-3). It is accepted, but never listed."""

    verb = "pay"
    move: Move
    payer: str

    def __str__(self) -> str:
        return f"{self.move} paid by {slug(self.payer)}"


class EndTurn(Move, frozen=True):
    verb = "end"


class Fix(Move, frozen=True):
    """A correction: set `what` of `subject` to the value."""

    verb = "fix"
    what: str
    subject: str = ""
    detail: str = ""  # A weapon's id, a Soldier's name, or "on" or "off".
    value: int | None = None
    second: int | None = None
    whose: str = ""  # "soldier" or "hostile", where one of each has the subject's name.

    def __str__(self) -> str:
        if not self.whose:
            return super().__str__()
        verb, what, rest = str(replace(self, whose="")).split(" ", 2)
        return f"{verb} {what} {self.whose} {rest}"


class Declare(Move, frozen=True):
    """The player declares the result of a condition that the engine cannot check."""

    verb = "declare"
    outcome: str


class Concede(Move, frozen=True):
    verb = "concede"
