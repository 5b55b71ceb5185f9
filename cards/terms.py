"""When, on what condition and at what price: the parts that any effect can be combined with (CRD-5)."""

from functools import lru_cache
from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta, Struct, structs

from cards.notation import Count, Numbers, Positive, figure

FireMode = Literal["semi", "bolt", "burst", "auto", "explosion", "spray"]
Mode = Literal[FireMode, "standard", "strong", "combo", "aimed", "skillful", "throw", "slash"]
Stat = Literal[
    "attack", "cover-roll", "cover", "movement", "actions", "hand-size", "healing", "entrance", "hostile-value",
    "dice", "engage", "retain", "support", "loadout", "reinforcements", "environ", "pick", "shadow", "hack",
    "moves", "reload-number", "reload-cost", "attack-cost", "xp", "environ-rolls",
    "incoming", "move-cost", "place-cost", "hostile-multiple", "environ-wounds",
]  # fmt: skip
Side = Literal["soldiers", "hostiles", "both"]
Needs = Literal["nothing", "soldier", "user", "hostile"]
SoldierKind = Literal["player", "non-player", "squad"]
# A card is played, and a trigger is set off, at the same moments (CRD-11).
Timing = Literal[
    "turn", "attack", "entrance", "attack-step", "before-roll", "after-roll", "wounds",
    "start", "turn-end", "hostile-turn-end", "timer", "placed", "activated", "entered", "cleared", "vacated",
    "wounded", "downed", "kill", "eliminated", "hostile-drawn", "hostile-enters", "event",
    "rolled", "healed", "suppressed", "falling", "left", "reinforced", "hostile-moves", "missed", "turn-start",
]  # fmt: skip

HOSTILE_ROLL = ("before-roll", "after-roll", "wounds")
HOSTILE_TURN = ("attack-step", *HOSTILE_ROLL)
# The other moments follow something that has happened.
STEPS_OF_PLAY = ("turn", "attack", "rolled", "entrance", *HOSTILE_TURN)
ABOUT_A_HOSTILE = (
    *("attack", "rolled", *HOSTILE_ROLL, "kill", "eliminated"),
    *("hostile-drawn", "hostile-enters", "reinforced", "hostile-moves", "missed"),
)
ATTACK_STATS = frozenset(
    ("attack", "cover-roll", "screening", "fixed-attack", "fixed-cover", "dice", "spray", "reload", "bolt-action")
) | {"no-cover", "suppress-kills", "reload-number", "attack-cost", "xp", "reload-cost", "ban-attack"}
# A modifier to one of these lies on a space, whichever card gives it.
SPACE_STATS = (
    "entrance",
    "hostile-value",
    "hostile-multiple",
    "place-cost",
    "reinforcements",
    "ban-enter",
    "ban-attack-into",
    "ban-place",
    "ban-activate",
)
# The parts of a condition that are about the state of the game, and not about one roll.
OF_A_SOLDIER = ("soldier", "health", "wounded", "carrying", "has", "alone")
MARKS = ("suppressed", "quarry", "fresh", "only_by", "downs", "stands_in")  # These are about a Hostile or its attack.
OF_THE_TABLE = (
    *OF_A_SOLDIER,
    "first",
    "hostiles",
    "timer",
    "turn",
    "space",
    "hostile_cards",
    "reinforces",
    "environ",
    "objective",
    "placed",
    "hostiles_in_play",
    "entrance",
    "behind",
)


class Printed(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Anything printed on a card."""


class BaseEffect(Printed, frozen=True, tag_field="do"):
    """A subclass adds its fields, the facts below, and a `template` or a `sentence`."""

    timings: ClassVar[tuple[str, ...]] = ()  # It works only at these timings. If there are none, it works at any.
    needs: ClassVar[Needs] = "nothing"  # It cannot work without this piece.
    worth: ClassVar[float]  # The bot values each point of its amount at this. An Action is worth 0.45.
    template: ClassVar[str]

    def sentence(self) -> str:
        """The effect as a card prints it."""
        return self.template.format_map({**structs.asdict(self), "amount": figure(getattr(self, "amount", 1))})

    def parts(self) -> dict[str, tuple[Any, ...]]:
        """The effects that it contains, by the path of their field."""
        return {}


class Condition(Printed, frozen=True):
    """Every part that is given must hold. A trait may be several, as in "Rifle/Carbine", of which one will do.

    A trait that starts with "not " must be missing.
    """

    range: Numbers | None = None
    modes: tuple[Mode, ...] = ()
    weapon: str = ""  # A trait of the attack, or the weapon's id.
    location: str = ""  # A trait of the Location that is attacked, entered or stood in.
    target: str = ""  # A trait of the Hostile.
    value: Numbers | None = None  # This is the Hostile's value.
    soldier: tuple[SoldierKind, ...] = ()
    first: bool = False  # No other Soldier has entered the Location.
    hostiles: bool | None = None  # Whether the Location holds any.
    timer: Numbers | None = None
    turn: Numbers | None = None
    space: Numbers | None = None  # The Location's number on the route.
    hostile_cards: Numbers | None = None  # How many the Location holds.
    reinforces: bool | None = None  # Whether the Location has a Reinforce range.
    environ: bool | None = None  # Whether the Location has an Environ.
    objective: bool | None = None  # Whether the Location is the Objective.
    placed: bool | None = None  # Whether a Location has been placed this turn.
    hostiles_in_play: Numbers | None = None  # How many Hostile cards are in play anywhere.
    entrance: Numbers | None = None  # The Entrance cost that the Location prints.
    behind: bool | None = None  # Whether any Soldier is behind the Location.
    health: Numbers | None = None  # This and the next four are about the Soldier.
    wounded: bool | None = None
    carrying: Numbers | None = None  # The Loadout that their gear takes up.
    has: str = ""  # The id or a trait of one of their cards, or the name of one of their counters.
    alone: bool | None = None  # No other Soldier is in their Location.
    suppressed: bool | None = None  # The Hostile has a suppressed reticle.
    quarry: bool | None = None  # The Objective names the Hostile.
    fresh: bool = False  # The Hostile entered play this turn.
    only_by: str = ""  # Every Kill on the Hostile came from an attack with this mode or trait.
    natural: Numbers | None = None  # One of the attack's d10s shows this, before modifiers.
    downs: bool = False  # The Hostile's rolled attack would Down the Soldier.
    card: str = ""  # On a ban: the id, name, kind or a trait of the card.
    cost: Numbers | None = None  # On a ban: the card's printed cost.
    stands_in: str = ""  # A trait of the Hostile's own Location.


@lru_cache(maxsize=4096)
def parts_of(when: Condition | None) -> tuple[str, ...]:
    """The names of the parts that are given."""
    blank = Condition()
    return tuple(part for part in blank.__struct_fields__ if when and getattr(when, part) != getattr(blank, part))


@lru_cache(maxsize=4096)
def is_of_the_table(when: Condition | None) -> bool:
    return any(part in OF_THE_TABLE for part in parts_of(when))


class Cost(Printed, frozen=True):
    actions: Count = 0
    xp: Count = 0
    counters: Count = 0
    support: Count = 0  # Discards, by any Player Soldiers (CST-1).
    ammo: Count = 0  # In answer to a Hostile's attack, from a weapon that reaches it.
    or_expended: bool = False  # An expended weapon may stand in for the ammo.
    expend: bool = False  # The card itself is used up.
    time: Count = 0
    counter: str = ""  # One of the Soldier's own counters, by name.
    cards: Count = 0  # Discards from the Soldier's own hand.
    gear: Count = 0  # The Soldier discards gear of at least this weight.
    team_actions: Annotated[int, Meta(ge=0, le=10)] = 0  # Actions that any Soldiers spend.


FREE = Cost()


class Band(Printed, frozen=True):
    """A Hostile's result from this roll up to the next band's. Below the first band it misses."""

    roll: Positive
    wounds: Count = 0
    kill: bool = False
    all: bool = False
    again: bool = False
    words: str = ""  # The rest of the printed result, which the player applies.


class Environ(Printed, frozen=True):
    """A number that a d10 must reach (ENV-1)."""

    kind: str
    roll: Positive
    times: Positive = 1


class Bonus(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A modifier in play. It has one amount, upgraded or not, and names the card that it came from."""

    source: str
    stat: str  # A Stat, or a name that `bonus_of` gives to another modifier, or "absorb" or "spared".
    amount: int
    when: Condition | None = None
    side: Side = "soldiers"
    soldier: str = ""  # If set, only this one of the attacked Soldiers gets it.
    weapon: str = ""  # If set, it applies only to attacks with the weapon that has this id.
    per: str | None = None  # What its amount is multiplied by.

    @property
    def is_for_attack(self) -> bool:
        """Whether it changes a Soldier's own attack."""
        if self.stat == "cover":
            return self.side == "hostiles"
        return self.stat in ATTACK_STATS and self.side != "hostiles"
