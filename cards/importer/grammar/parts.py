"""What the grammar finds in a line. A sentence may give a Usage, whose clauses are the effects."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Literal, TypeVar

from msgspec import Struct
from msgspec.structs import astuple, replace

from cards import effects as fx
from cards.card import Who, Whom
from cards.importer.grammar.words import Fields, merged
from cards.kinds import Obstacle
from cards.notation import Amount, Numbers
from cards.terms import FREE, Condition, Cost, Mode, Timing

StructT = TypeVar("StructT", bound=Struct)
Duration = Literal["turn", "hostile turn", "mission", "once"]
Owner = Literal["both", "hostiles", "soldiers", "you", "it", "others"]
Goal = Literal["eliminate", "destroy", "keep-clear", "escape", "other"]  # Fields of the card give an `other`.
PrintedTiming = Timing | Literal["arrival"]  # At `arrival` the card itself comes into play.
Clauses = tuple["VerbClause", ...]

MODIFIERS = (fx.Add, fx.Ignore, fx.FixRoll, fx.Spray, fx.SuppressKills, fx.Ban)
# When two pieces of text give one of these fields, their values are joined. Any other must agree.
JOINED = (
    *("clauses", "afterwards", "restates", "notes", "refers_to", "goals", "deployed"),
    *("own_names", "more_quarries", "about_quarry"),
)


class VerbClause(Struct, frozen=True):
    """An effect, with what its words say that the effect cannot hold until the rest of the card is known."""

    effect: fx.Effect  # Any effects within it are left empty, and are in `branches`.
    branches: tuple[Clauses, ...] = ()  # They are in the order of the effect's `parts`.
    duration: Duration | None = None
    whose: Owner | None = None  # Whose number a modifier changes.
    names_space: bool = False  # Its `where` is printed, and is not just the default.
    if_free: bool = False  # A granted Action must be said to be free, or have a price.
    of_event: bool = False  # It cancels an Event, not an attack.
    subject_last: bool = False  # Its Soldiers are named after the verb.
    from_deck: bool = False  # It names the Location deck, as a Location Marker does.
    only_wounds: bool = False  # It applies only if the attack inflicts Wounds.
    every: bool = False  # It says `all` or is in the plural, or is a ban that names no Location.
    becomes: bool = False  # The amount of an `add` is the whole number, and not what is added to the printed one.

    def is_a(self, *kinds: type) -> bool:
        return isinstance(self.effect, kinds)

    def but(self, **fields: object) -> "VerbClause":
        """A copy whose effect has these fields."""
        return replace(self, effect=replace(self.effect, **fields))

    @property
    def inner(self) -> Clauses:
        return tuple(each for branch in self.branches for each in branch)

    @property
    def stat(self) -> str:
        """The number that it adds to, or else nothing."""
        return self.effect.to if isinstance(self.effect, fx.Add) else ""

    @property
    def space(self) -> str | None:
        """The spaces that a modifier names."""
        return fx.reach_of(self.effect) if self.names_space and isinstance(self.effect, MODIFIERS) else None

    @property
    def when(self) -> Condition | None:
        return getattr(self.effect, "when", None)

    @property
    def side(self) -> str:
        return getattr(self.effect, "side", "soldiers")

    def built(self) -> fx.Effect:
        """The effect, with those within it."""
        effect, branches = self.effect, [built(branch) for branch in self.branches]
        match effect:
            case fx.RollTable():
                rows = zip(effect.table, branches, strict=True)
                return replace(effect, table=tuple(replace(row, effects=each) for row, each in rows))
            case fx.ChooseOne():
                options = zip(effect.options, branches, strict=True)
                return replace(effect, options=tuple(replace(option, effects=each) for option, each in options))
        return replace(effect, **dict(zip(effect.parts(), branches, strict=True))) if branches else effect


class AttackProfile(Struct, frozen=True):
    """The numbers of a card's own attack."""

    hit: Amount | None = None
    dice: Amount | None = None
    penetration: Amount | None = None
    mode: Mode | None = None
    range: Numbers | None = None
    hostiles_only: bool = False


class Usage(Struct, frozen=True):
    """Some effects, with their moment, condition, price and limits. One sentence may give only a few of these."""

    clauses: Clauses = ()
    name: str = ""
    timing: PrintedTiming | None = None
    each_turn: bool = False
    at_start: bool = False  # The moment is the start of the turn, and not any time in it.
    the_turn: bool = False  # It says `the Turn`, which on an Event may mean only this one.
    now_too: bool = False  # It happens on arrival, as well as at its moment.
    all_hits: int | None = None  # The number of Hits that the moment says the Hostile has.
    anywhere: bool = False  # The moment need not be about the card's own Soldier, Hostile or space.
    this_place: bool = False  # The moment is about `this Location`.
    by_you: bool = False  # The moment is something that `you` do, so the effects are for whoever does it.
    on_itself: bool = False  # The moment is about the Hostile whose card it is.
    after_hostiles: bool = False  # The moment follows the draw of the card's own Hostiles.
    who: Whom | None = None
    serves: Who | None = None  # Whom it is for, unless `who` is printed.
    when: Condition | None = None
    stood_in: bool = False  # The condition is about the Location where the Soldier stands.
    pay: Cost | None = None
    anyone: bool = False  # Any Soldier may pay.
    counter_name: str = ""  # What the price calls the counters that it spends.
    afterwards: Clauses = ()  # The part of the price that is an effect.
    to_play: bool = False  # The price is for playing the card.
    at_once: bool = False  # The price replaces an Action, which is taken now.
    free: bool = False  # The Action that it grants costs nothing.
    uses: int | None = None
    each_soldier: bool = False  # Each Soldier has that many uses.
    per_location: int | None = None
    once: Literal["mission", "soldier", "turn"] | None = None
    limit: Literal["turn", "attack"] | None = None
    chosen: bool = False  # The player decides whether to use it.
    may: bool = False
    then: bool = False  # It starts with `then` or `also`.
    one_attack: bool = False  # It speaks of a single attack or Entrance cost.
    same_attack: bool = False  # It speaks of `the Attack roll`, which an earlier sentence has named.
    alternative: bool = False  # It is the line `-or-`.
    menu: bool = False  # It says to choose one of the lines after it.
    rolls: bool = False  # It calls for a roll, whose table follows.
    row: bool = False  # It gives a result, as `On a 7+, ...` does, of a roll that another sentence calls for.
    rolls_for: fx.ForSoldiers | fx.ForHostiles | None = None
    test: fx.Check | None = None
    reward: bool = False  # Its clauses are for passing the test.
    failure: Clauses = ()
    profile: AttackProfile | None = None
    no_xp: bool = False
    restates: tuple[type, ...] = ()  # It only repeats what effects of these kinds do anyway.


class ParsedSentence(Struct, frozen=True):
    """What one sentence or table says. `fields` are a pack's own; the rest need the whole card to be understood."""

    fields: Fields = {}
    use: Usage | None = None
    notes: tuple[str, ...] = ()  # They tell the user how it was read.
    refers_to: tuple[str, ...] = ()  # These words must mean the card itself or its targets.
    guessed: bool = False  # It is taken for a keyword only because of its shape.
    goals: tuple[Goal, ...] = ()
    quarries: tuple[str, ...] = ()  # Any one of these Hostiles is the Objective's.
    more_quarries: tuple[str, ...] = ()  # So is each of these.
    about_quarry: tuple[str, ...] = ()  # These names must be those of the Objective's only quarry.
    quarry_if_any: tuple[str, ...] = ()  # A target's name, which may be that of a Hostile.
    own_names: tuple[str, ...] = ()  # Other lines may refer to these.
    obstacle: Obstacle | None = None
    until_overcome: tuple[fx.Ban, ...] = ()  # A later line may say what the obstacle stops.
    overcome: Clauses = ()  # The reward for overcoming the obstacle.
    environ_times: int | None = None
    deployed: Clauses = ()
    deployed_for: tuple[str, ...] = ()
    shots_loaded: int | None = None
    never_reloads: bool = False
    counters_named: str = ""
    discarded: bool = False  # The Event says to discard it, and gives no moment.
    single_use: bool = False
    most_reticles: int | None = None  # The highest heading of the attack table.


def given(part: Struct) -> set[str]:
    """The names of the fields that differ from their defaults."""
    pairs = zip(part.__struct_fields__, astuple(part), part.__struct_defaults__, strict=True)
    return {name for name, value, default in pairs if value != default and value != {}}


def combined(first: StructT | None, second: StructT | None) -> StructT | None:
    """Joins the parts from two pieces of text. Returns None if either is None, or if they contradict each other."""
    if first is None or second is None:
        return None
    changes: dict[str, Any] = {}
    taken = given(first)
    for name in given(second):
        old, new = getattr(first, name), getattr(second, name)
        if name not in taken:
            changes[name] = new
        elif name in JOINED:
            changes[name] = (*old, *new)
        elif isinstance(new, dict):
            changes[name] = merged(old, new)
        elif isinstance(new, Usage | Condition | Cost | AttackProfile):
            changes[name] = combined(old, new)
        elif old != new:
            return None
    return None if any(each is None for each in changes.values()) else replace(first, **changes)


def all_combined(first: StructT, others: Iterable[StructT | None]) -> StructT | None:
    whole: StructT | None = first
    for other in others:
        whole = combined(whole, other)
    return whole


def as_sentence(meaning: Fields | ParsedSentence | None) -> ParsedSentence | None:
    """A table of keywords gives bare fields for a line that says nothing else."""
    return ParsedSentence(meaning) if isinstance(meaning, dict) else meaning


def built(clauses: Iterable[VerbClause]) -> tuple[fx.Effect, ...]:
    return tuple(each.built() for each in clauses)


def walk(clauses: Iterable[VerbClause]) -> Iterator[VerbClause]:
    for clause in clauses:
        yield clause
        for branch in clause.branches:
            yield from walk(branch)


def has_any(clauses: Iterable[VerbClause], *kinds: type) -> bool:
    return any(each.is_a(*kinds) for each in walk(clauses))


def changed(clauses: Iterable[VerbClause], change: Callable[[VerbClause], VerbClause]) -> Clauses:
    """Returns a copy in which `change` has been applied to every clause, including nested ones."""
    return tuple(
        change(replace(each, branches=tuple(changed(branch, change) for branch in each.branches))) for each in clauses
    )


def within(outer: fx.Effect, *clauses: VerbClause) -> VerbClause:
    return VerbClause(outer, (clauses,))


def for_soldiers(*clauses: VerbClause, **whom: Any) -> VerbClause:
    return within(fx.ForSoldiers(effects=(), **whom), *clauses)


def choice(*options: Clauses, may: bool = False) -> VerbClause:
    return VerbClause(fx.ChooseOne((fx.EffectOption(),) * len(options), may), options)


def optional(clauses: Clauses, pay: Cost | None = None, anyone: bool = False) -> VerbClause:
    return VerbClause(fx.ChooseOne((fx.EffectOption(pay=pay or FREE),), may=True, anyone=anyone), (clauses,))


def roll_table(rows: dict[int, Clauses], heals: bool = False) -> VerbClause:
    return VerbClause(fx.RollTable(tuple(map(fx.RollRow, rows)), "healing" if heals else None), tuple(rows.values()))
