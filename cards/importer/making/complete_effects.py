"""Completes a use's effects from the rest of its card, and refuses any that would not work as printed."""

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
    combined,
    for_soldiers,
    given,
    walk,
    within,
)
from cards.importer.grammar.words import ROUTE
from cards.importer.making.card_draft import CardDraft
from cards.terms import FREE, HOSTILE_ROLL, HOSTILE_TURN, Band

# At these moments a free Action must be taken at once, or it would be lost.
AFTER_THE_TURN = (*HOSTILE_TURN, "turn-end", "hostile-turn-end", "hostile-drawn", "hostile-enters", "wounded", "downed")
OF_THE_GAME = ("retain", "support", "reinforcements", "environ", "engage", "pick", "shadow", "hack")
THIS_TURN = ("turn", "hostile turn")


def completed_clauses(use: Usage, card: CardDraft) -> Clauses | None:
    """Returns the clauses of an ability or a trigger, or None if they cannot be run as printed."""
    clauses = (*use.clauses, *use.afterwards)
    if use.rolls_for:
        clauses = (within(use.rolls_for, *clauses),)
    if use.test:
        clauses = (VerbClause(use.test, (clauses, use.failure)),)
    if card.kind == "event" and any(map(_is_for_nobody, clauses)):
        return None
    if use.chosen and len(clauses) > 1 and clauses[0].is_a(fx.DiscardCards, fx.LoseXp):
        return None  # This is really a price. As an effect, it would be waived for a Soldier who cannot pay.
    clauses = tuple(map(_against_everyone, clauses))
    if not all(_is_expressible(each, use, card) for each in walk(clauses)):
        return None
    return changed(clauses, lambda clause: _completed(clause, use, card))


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
    entered = use.timing == "entered" and clause.duration == "mission"
    return entered and lower and add.to == "entrance" and not clause.space and not add.when


def _is_expressible(clause: VerbClause, use: Usage, card: CardDraft) -> bool:
    timing, lasts, profile = use.timing or "turn", clause.duration, use.profile or AttackProfile()
    match effect := clause.effect:
        case fx.Grant() if clause.if_free:
            return use.free or use.pay not in (None, FREE)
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
        case fx.Add() if card.is_held and _lowers_entered(clause, effect, use):
            return True
        case fx.Add() if lasts == "hostile turn" and effect.to != "cover" and effect.side == "soldiers":
            return False
        case fx.Add():
            own_entrance = effect.to == "entrance" and card.is_held and lasts == "mission"
            return _is_exact(clause, card) and not (own_entrance and not clause.space)
        case fx.Ignore() | fx.FixRoll() | fx.Spray():
            return lasts != "turn" or timing == "turn"
    return True


def _is_exact(add: VerbClause, card: CardDraft) -> bool:
    """Whether an `add` effect on this kind of card would do exactly what is printed, no more and no less."""
    whose, where, stat = add.whose, add.space, add.stat
    if card.kind == "hostile":
        return (whose in (None, "it", "you") and not where) or (stat, where) == ("hostile-value", "every")
    if whose == "it":
        return False
    if card.is_held:
        if where and where != "this":
            return stat in OF_SPACES
        return whose in (None, "you", "hostiles") and not where and stat != "hostile-value"
    if stat in OF_SPACES:
        return where is not None or card.kind not in ("mission", "situation")
    return whose is not None or stat in OF_THE_GAME or card.kind == "situation"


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
    if add.space == "next":
        return add
    if timing in HOSTILE_ROLL and not add.whose and add.stat in ("attack", "cover-roll"):
        add = add.but(side="hostiles")  # Only a Hostile rolls at this moment.
    if lasts == "mission" or (lasts is None and card.kind == "event" and add.stat in OF_SPACES):
        return add.but(lasts="mission")
    usual = use.chosen and card.is_held and timing in ("turn", "attack-step")
    return add.but(lasts="turn") if lasts in THIS_TURN and not usual else add


def standing_modifiers(use: Usage, card: CardDraft) -> tuple[fx.Modifier, ...] | None:
    """Returns the modifiers that apply while the card is in play, or None if they cannot be run as printed."""
    always = []
    for clause in use.clauses:
        whom = clause.effect if isinstance(clause.effect, fx.ForSoldiers) else None
        for modifier in clause.inner if whom else [clause]:
            tested = with_condition(modifier, use.when)
            standing = tested and _standing(tested, whom, card)
            if not standing or not isinstance(standing.effect, MODIFIERS):
                return None
            if use.each_turn and standing.stat != "actions":
                return None
            always.append(standing.effect)
    return tuple(always)


def with_condition(modifier: VerbClause, when: fx.Condition | None) -> VerbClause | None:
    """Returns None if the modifier can have no condition, or has one that contradicts this."""
    if when is None:
        return modifier
    both = combined(modifier.when or fx.Condition(), when)
    return modifier.but(when=both) if both and hasattr(modifier.effect, "when") else None


def _standing(modifier: VerbClause, whom: fx.ForSoldiers | None, card: CardDraft) -> VerbClause | None:
    kind = card.kind
    if not modifier.stat:
        return None if whom else modifier
    here = whom is not None and whom.where == "here"
    if whom:
        if whom.pick != "each" or whom.where not in ("any", "here") or whom.other or kind == "hostile":
            return None
        if whom.kinds and (whom.kinds, modifier.stat) != (("player",), "hand-size"):
            return None
        modifier = replace(modifier, whose=modifier.whose or "you")
        if card.is_held:
            modifier = modifier.but(whom="here" if here else "team")
        elif kind == "event" and not here:
            return None
    if kind == "event" and card.fields.get("stays") == "hostile":
        return modifier.but(side="soldiers") if modifier.whose in ("hostiles", "it") else None
    if kind == "event" and modifier.side != "soldiers" and not modifier.space:
        return None
    if not _is_exact(modifier, card) or (kind == "hostile" and modifier.whose == "you"):
        return None
    if kind in ("mission", "situation") and not here and not modifier.space:
        modifier = modifier.but(where="every")
    return modifier.but(lasts="mission") if kind in ROUTE and modifier.duration else modifier
