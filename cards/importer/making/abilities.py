"""Makes an ability of a use that the player chooses."""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from cards import effects as fx
from cards.card import Ability, Who
from cards.importer.grammar.parts import Clauses, Usage, VerbClause, built, combined, has_any, walk
from cards.importer.grammar.subjects import as_who
from cards.importer.grammar.timing import ARRIVAL
from cards.importer.grammar.words import is_name, singulars
from cards.importer.making.card_draft import CardDraft
from cards.importer.making.complete_effects import completed_clauses
from cards.terms import FREE, Cost

GAINS_AND_LOSSES = (
    *(fx.GainXp, fx.LoseXp, fx.Draw, fx.DiscardCards),
    *(fx.FetchLocation, fx.GainAmmo, fx.GainCounter, fx.TakeSuppress),
)
HELPS = (fx.Grant, fx.Heal, fx.RemoveSuppress, fx.ReloadWeapon)


def keeps_limits(use: Usage, card: CardDraft) -> bool:
    """Whether the engine can enforce the printed limits. It counts uses only on a card that stays in play."""
    by_turn = use.limit == "turn" or (use.each_turn and not use.timing)
    if use.each_soldier and (by_turn or use.per_location):
        return False
    if card.kind == "action" and "retain" not in card.fields:
        return not (by_turn or use.uses or use.once or (use.each_turn and not use.the_turn))
    spends = "counters" in card.fields and use.pay and (use.pay.counters or use.pay.expend)
    return not (by_turn and (spends or (use.uses or 1) > 1))


def ability_for(use: Usage, card: CardDraft) -> Ability | None:
    use = _once_for_each(use) if not card.is_held else use
    clauses, pay, who = completed_clauses(replace(use, chosen=True), card), _price(use, card), use.who
    if (
        clauses is None
        or pay is None
        or use.once in ("soldier", "turn")
        or (use.timing == ARRIVAL and card.kind != "action")
    ):
        return None
    timing = None if use.timing == ARRIVAL else "turn-start" if use.at_start else use.timing
    if timing == "downed":
        # Whoever is Downed has left play, so only the others can answer, and each for themselves.
        if who not in ("any", "other"):
            return None
        who = None
    elif timing and isinstance(who, str) and _is_for_its_user(who, timing, clauses):
        return None  # `When another Soldier attacks, draw 1` is for the card's user, but `who` would make it theirs.
    if who and any(each.is_a(fx.Wound) for each in clauses):  # Wounds always go to the card's user.
        return None
    if len(clauses) == 1 and (sole := _sole_soldier(clauses[0])):
        if who not in (None, sole):
            return None
        who, clauses = sole, clauses[0].inner
    is_task = has_any(clauses, fx.DoTask)  # It can be tried once each turn, until it is done.
    ability = Ability(
        name=use.name,
        timing=timing or "turn",
        pay=replace(pay, expend=False) if card.kind == "action" else pay,
        who=who or use.serves or "you",
        when=use.when,
        effects=built(clauses),
        uses=None if is_task else 1 if use.once else use.uses,
        repeats=card.kind != "action" and not is_task and _repeats(use),
        per_location=use.per_location,
        each=use.each_soldier and bool(use.uses),
        reach=None if who == "here" else _reach(clauses, card),
    )
    return _only_when_it_helps(ability)


def _once_for_each(use: Usage) -> Usage:
    """In `Once per Mission, each Soldier may ...` each has a use, and they need not use it together."""
    match use.clauses:
        case [VerbClause(fx.ForSoldiers(pick="each", where="any", kinds=kinds)) as everyone] if use.uses and use.may:
            when = replace(use.when or fx.Condition(), soldier=kinds) if kinds else use.when
            return replace(use, clauses=everyone.inner, when=when, each_soldier=True)
    return use


def _reach(clauses: Clauses, card: CardDraft) -> Literal["near", "anywhere"] | None:
    """An offer that helps Soldiers to get to its card must be open before they are there."""
    if card.kind == "objective" and has_any(clauses, fx.FetchLocation):
        return "anywhere"
    lowers = any(each.stat == "entrance" and each.space in (None, "this") for each in walk(clauses))
    return "near" if lowers and card.kind in ("location", "objective") else None


def _price(use: Usage, card: CardDraft) -> Cost | None:
    """Resolves a price like `Expend 1 Flare`: it spends a counter of that name, or else the card of that name."""
    pay, has_counters = use.pay or FREE, "counters" in card.fields
    if not use.counter_name:
        return replace(pay, expend=False, counters=1) if pay.expend and has_counters else pay
    if not is_name(use.counter_name):
        return None
    forms = singulars(use.counter_name.split()[-1])
    if has_counters:
        names = (each for word in card.said.counters_named.split() for each in singulars(word))
        return pay if any(name in forms for name in names) else None
    is_itself = pay.counters == 1 and any(each in card.fields["name"].lower() for each in forms)
    return replace(pay, expend=True, counters=0) if is_itself else None


def _is_for_its_user(who: Who, timing: str, clauses: Clauses) -> bool:
    """Whether the effects are probably meant for the card's user, though the moment is about any Soldier."""
    own = (each for each in _own(clauses) if not (each.is_a(fx.Heal) and timing in ("wounds", "wounded")))
    return any(each.is_a(*GAINS_AND_LOSSES, *(HELPS if who.startswith("other") else ())) for each in own)


def _own(clauses: Clauses) -> Iterator[VerbClause]:
    """Yields each clause, except for those inside a `soldiers` effect."""
    for clause in clauses:
        if not clause.is_a(fx.ForSoldiers):
            yield clause
            yield from _own(clause.inner)


def _sole_soldier(clause: VerbClause) -> Who | None:
    if not isinstance(clause.effect, fx.ForSoldiers) or has_any([clause], fx.Wound):
        return None
    return as_who(clause.effect)


def _repeats(use: Usage) -> bool:
    """An ability with no printed limit can be used whenever it is paid for, or whenever its moment comes."""
    if use.limit == "turn" or use.each_turn:
        return False
    return use.pay not in (None, FREE) or bool(use.uses) or use.timing not in (None, "turn")


def _only_when_it_helps(ability: Ability) -> Ability:
    """Moves a lone modifier's condition to its ability, so that the ability is offered only when it helps."""
    match ability:
        case Ability(timing="attack" | "entrance", effects=[fx.Add() | fx.Spray() | fx.Ignore() as modifier]):
            if when := combined(ability.when or fx.Condition(), modifier.when):
                return replace(ability, when=when, effects=(replace(modifier, when=None),))
    return ability
