"""Completes a use's effects from the rest of its card, and refuses any that would not work as printed."""

from collections.abc import Iterator

import msgspec
from msgspec.structs import replace

from cards import effects as fx
from cards.importer.grammar.modifiers import OF_SPACES
from cards.importer.grammar.parts import (
    MODIFIERS,
    AttackProfile,
    Clauses,
    Usage,
    VerbClause,
    changed,
    for_soldiers,
    given,
    walk,
    within,
)
from cards.importer.making.card_draft import CardDraft
from cards.terms import FREE, HOSTILE_ROLL, HOSTILE_TURN, Band

# At these moments a free Action must be taken at once, or it would be lost.
AFTER_THE_TURN = (
    *HOSTILE_TURN,
    "turn-end",
    "hostile-turn-end",
    "hostile-drawn",
    "hostile-enters",
    "wounded",
    "downed",
    "falling",
    "suppressed",
    "reinforced",
    "hostile-moves",
)
OF_THE_GAME = ("retain", "support", "reinforcements", "environ", "engage", "pick", "shadow", "hack")
# Hostiles have none of these numbers, so a card need not say whose they are.
OF_SOLDIERS = (
    *("dice", "movement", "actions", "hand-size", "healing", "loadout"),
    *("moves", "reload-number", "xp", "environ-rolls", "environ-wounds", "place-cost", "move-cost", "incoming"),
)
SELDOM_READ = ("hand-size", "loadout", "environ", "healing", "pick", "shadow", "hack")
THIS_TURN = ("turn", "hostile turn")


def completed_clauses(use: Usage, card: CardDraft) -> Clauses | None:
    """Returns the clauses of an ability or a trigger, or None if they cannot be run as printed."""
    clauses = (*use.clauses, *use.afterwards)
    if use.rolls_for:
        clauses = (within(use.rolls_for, *clauses),)
    if use.test:
        clauses = (VerbClause(use.test, (clauses, use.failure)),)
    if not card.is_held:
        clauses = changed(
            clauses, lambda clause: _laid_here(_for_the_whole_route(_of_its_place(clause, use), use), use)
        )
    if card.kind == "event" and any(map(_is_for_nobody, _outside(clauses, fx.ForSoldiers, fx.ForLocations))):
        return None
    if tests_a_soldier(use) and any(
        getattr(each.effect, "pick", "") == "each" and each.is_a(fx.ForSoldiers) for each in use.clauses
    ):
        return None  # The condition is probably about each of them, but would be tested only once.
    if card.kind not in ("event", "hostile") and not use.chosen and _lacks_duration(clauses, use):
        return None
    if use.chosen and len(clauses) > 1 and clauses[0].is_a(fx.DiscardCards, fx.LoseXp):
        return None  # This is really a price. As an effect, it would be waived for a Soldier who cannot pay.
    clauses = tuple(map(_against_everyone, clauses))
    if not all(_is_expressible(each, use, card) for each in walk(clauses)):
        return None
    return changed(clauses, lambda clause: _completed(clause, use, card))


def _for_the_whole_route(clause: VerbClause, use: Usage) -> VerbClause:
    """Reads `Subtract 1 from all Attack rolls` as everyone's. In a table that is rolled each turn, it lasts for one."""
    is_weather = clause.duration == "turn" or (use.each_turn and use.rolls and not clause.duration)
    if not (is_weather and clause.every and clause.stat in ("attack", "cover-roll") and not clause.whose):
        return clause
    return replace(clause.but(side="both", where="every"), whose="both", duration="turn", names_space=True)


def _of_its_place(clause: VerbClause, use: Usage) -> VerbClause:
    """In `When a Location is placed, add 1 to its Entrance cost`, `its` is that Location's."""
    if clause.whose == "it" and clause.stat in OF_SPACES and use.timing == "placed":
        return replace(clause, whose=None, names_space=True)
    return clause


def _laid_here(clause: VerbClause, use: Usage) -> VerbClause:
    """Reads `Soldiers suffer -1 Cover in this Location`, with no duration, as a change to the Location."""
    if clause.effect != fx.ForSoldiers(effects=()) or use.each_turn:
        return clause
    places = ("this", None) if use.reward and not use.test else ("this",)  # An obstacle's reward is about its space.
    if not all(
        each.stat not in ("", "actions") and each.space in places and each.duration in (None, "mission")
        for each in clause.inner
    ):
        return clause
    return within(fx.ForLocations(effects=(), where="here"), *clause.inner)


def _outside(clauses: Clauses, *kinds: type) -> Iterator[VerbClause]:
    for clause in clauses:
        if not clause.is_a(*kinds):
            yield clause
            yield from _outside(clause.inner, *kinds)


def tests_a_soldier(use: Usage) -> bool:
    return use.stood_in or bool(use.when and given(use.when) & {"health", "wounded", "carrying", "alone"})


def _lacks_duration(clauses: Clauses, use: Usage) -> bool:
    """`When placed, Soldiers gain +1 Cover` could be for a turn or for good."""
    if use.each_turn or use.timing in ("attack", "rolled", "entrance", "attack-step", "before-roll", "after-roll"):
        return False
    return any(
        each.stat not in ("", "actions", *OF_SPACES) and not each.duration and each.space in (None, "this")
        for each in _outside(clauses, fx.ForLocations)
    )


def _against_everyone(clause: VerbClause) -> VerbClause:
    """Applies `Hostiles subtract 1 this turn` to their attacks on every Soldier, not only on the card's user."""
    lasting = clause.duration in THIS_TURN and clause.side == "hostiles"
    return for_soldiers(clause) if lasting and not clause.space else clause


def _is_for_nobody(clause: VerbClause) -> bool:
    lasting = clause.side != "soldiers" and clause.duration in THIS_TURN
    return clause.is_a(*MODIFIERS) and clause.stat not in (*OF_SPACES, *OF_THE_GAME) and not lasting


def _lowers_entered(clause: VerbClause, add: fx.Add, use: Usage) -> bool:
    """Whether the clause is `permanently reduce its Entrance cost`, said of the Location just entered."""
    lower = max(add.amount if isinstance(add.amount, tuple) else [add.amount]) < 0
    entered = use.timing in ("entered", "entrance") and clause.duration == "mission"
    return entered and lower and add.to == "entrance" and not clause.space and not add.when


def _has_drawn(add: VerbClause, use: Usage) -> bool:
    """Whether it is too late to change the Hostile value of the space that the clause names."""
    return add.space in (None, "this", "previous") or use.timing == "activated"


def _is_expressible(clause: VerbClause, use: Usage, card: CardDraft) -> bool:
    timing, lasts, profile = use.timing or "turn", clause.duration, use.profile or AttackProfile()
    match effect := clause.effect:
        case fx.Grant() if clause.if_free:
            return use.free or use.pay not in (None, FREE) or timing == "falling"
        case fx.Aimed():
            return given(profile) <= {*effect.__struct_fields__} and clause.is_a(fx.Strike) == bool(profile.hit)
        case fx.Cancel():
            return clause.of_event == (timing == "event")
        case fx.Hazard():
            return len(card.fields.get("attack", ())) == 1
        case fx.Shield():
            return lasts is not None or card.kind == "action"
        case fx.StopReinforcements():
            return lasts != "turn" if effect.where else lasts == "turn" or (lasts is None and card.kind == "action")
        case fx.Add() if clause.becomes or clause.whose == "others":
            return False
        case fx.Add() if effect.to.startswith("hostile-") and _has_drawn(clause, use):
            return False
        case fx.Add() if (
            effect.to in SELDOM_READ and card.is_held and card.kind != "action" and not (lasts or use.name)
        ):
            return False  # It may be for one roll, for the turn or for good.
        case fx.Add("entrance") if timing == "entered" and not (card.is_held or lasts or use.once or clause.space):
            return False  # It may be for the Move just made, or mount up with each Soldier.
        case fx.Add() if not card.is_held and clause.every and effect.to in OF_SPACES and not clause.space:
            return False
        case fx.Add() if card.is_held and _lowers_entered(clause, effect, use):
            return True
        case fx.Add() if lasts == "hostile turn" and effect.to != "cover" and effect.side == "soldiers":
            return False
        case fx.Add():
            own_entrance = effect.to == "entrance" and card.is_held and lasts == "mission"
            return is_exact(clause, card) and not (own_entrance and not clause.space)
        case fx.Ban():
            return lasts == "turn" and effect.what in ("move", "attack")
        case fx.Ignore() | fx.FixRoll() | fx.Spray() | fx.SuppressKills():
            return (lasts != "turn" or timing == "turn") and clause.whose != "it"
        case fx.DiscardEvent():
            return card.kind == "event"
    return True


def is_exact(add: VerbClause, card: CardDraft) -> bool:
    """Whether an `add` effect on this kind of card would do exactly what is printed, no more and no less."""
    whose, where, stat = add.whose, add.space, add.stat
    if card.kind == "hostile":
        laid = where == "next-unplaced" or (stat, where) == ("hostile-value", "every")
        return (whose in (None, "it", "you") and not where) or laid
    if whose in ("it", "others"):
        return False
    if card.is_held:
        if where and where != "this":
            return stat in OF_SPACES
        return whose in (None, "you", "hostiles") and not where and stat != "hostile-value"
    if stat in OF_SPACES:
        return where is not None or card.kind not in ("mission", "situation")
    by_mode = add.when is not None and bool(add.when.modes)
    return whose is not None or by_mode or stat in (*OF_THE_GAME, *OF_SOLDIERS) or card.kind == "situation"


def _completed(clause: VerbClause, use: Usage, card: CardDraft) -> VerbClause:
    match effect := clause.effect:
        case fx.Aimed():
            profile = use.profile or AttackProfile()
            numbers = {name: getattr(profile, name) for name in given(profile)}
            numbers |= {} if effect.range is None else {"range": effect.range}
            traits = tuple(card.fields.get("traits", ())) if card.kind == "action" else ()
            return clause.but(**numbers, traits=traits, no_xp=use.no_xp)
        case fx.Grant() if use.timing in AFTER_THE_TURN or use.at_once:
            return clause.but(now=True)
        case fx.Hazard():
            bands = msgspec.convert(card.fields["attack"][0]["bands"], tuple[Band, ...])
            return clause.but(bands=bands, penetration=card.fields.get("penetration", 0))
        case fx.Ban() | fx.Alter() if clause.duration == "turn":
            return clause.but(lasts="turn")
        case fx.RollTable() if use.serves:
            return clause.but(plus="healing")
        case fx.Add(amount=less) if card.is_held and _lowers_entered(clause, effect, use):
            return VerbClause(fx.LowerEntrance(tuple(-n for n in less) if isinstance(less, tuple) else -less, "here"))
        case fx.Add():
            return _completed_add(clause, use, card)
    return clause


def _completed_add(add: VerbClause, use: Usage, card: CardDraft) -> VerbClause:
    timing, lasts = use.timing or "turn", add.duration
    if add.stat in OF_SPACES and lasts == "turn" and (add.space or add.stat != "entrance"):
        return add.but(lasts="turn")  # Otherwise a modifier on a space is permanent.
    if add.space in ("next", "next-unplaced"):
        return add
    if timing in HOSTILE_ROLL and not add.whose and add.stat in ("attack", "cover-roll"):
        add = add.but(side="hostiles")  # Only a Hostile rolls at this moment.
    on_the_ground = card.kind == "event" or (not card.is_held and add.stat == "entrance" and timing != "entrance")
    if lasts == "mission" or (lasts is None and on_the_ground and add.stat in OF_SPACES and not add.whose):
        return add.but(lasts="mission")
    if add.stat == "movement" and lasts is None and timing == "turn" and use.chosen:
        return add.but(lasts="once")  # It helps with one Move.
    usual = use.chosen and card.is_held and timing in ("turn", "attack-step")
    return add.but(lasts="turn") if lasts in THIS_TURN and not usual else add
