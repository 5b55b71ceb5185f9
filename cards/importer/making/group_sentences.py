"""Groups a card's sentences into uses. A use is some effects with their moment, price and limits."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from cards import effects as fx
from cards.importer.grammar.clauses import is_threat
from cards.importer.grammar.parts import (
    MODIFIERS,
    Clauses,
    Usage,
    VerbClause,
    choice,
    combined,
    given,
    optional,
    roll_table,
    walk,
)
from cards.importer.grammar.words import HELD_KINDS
from cards.importer.making.notes_column import Passage
from cards.terms import FREE

QUALIFYING = frozenset(
    ("profile", "free", "no_xp", "restates", "limit", "per_location", "uses", "chosen", "then", "may")
)
OF_AN_OPTION = frozenset(("clauses", "pay", "chosen", "one_attack", "same_attack"))


class Unplayable(Exception):
    """Raised with the indexes of passages that were understood, but cannot be run on this card."""

    def __init__(self, indexes: Sequence[int]) -> None:
        self.indexes = indexes


@dataclass
class PrintedUse:
    use: Usage
    indexes: list[int]  # The passages that it came from.
    announced: bool = False  # Its moment or price stood alone, and so governs all the lines after it.

    def absorb(self, more: Usage, indexes: Sequence[int]) -> None:
        self.indexes = [*self.indexes, *indexes]
        if (both := combined(self.use, more)) is None:
            raise Unplayable(self.indexes)
        self.use = both


def has_head(use: Usage) -> bool:
    """Whether it says when or on what terms its effects happen."""
    return bool(use.timing or use.pay or use.when or use.name or use.each_turn or use.rolls or use.chosen)


def group_into_uses(passages: Sequence[Passage], kind: str) -> list[PrintedUse]:
    groups: list[PrintedUse] = []
    for index, passage in enumerate(passages):
        for use in passage.uses:
            if use.menu:
                return _with_menu(groups, passages, index, kind)
            if groups and use.same_attack and _grants_an_attack(groups[-1].use) and not has_head(use):
                groups[-1] = _with_bonus(groups[-1], use, index)
            elif groups and groups[-1].use.row and use.row and not has_head(use):
                groups[-1] = _with_row(groups[-1], use.clauses[0], index)
            elif groups and _continues(groups[-1], use, index, kind):
                groups[-1].absorb(_as_continuation(groups[-1], use, index), [index])
            else:
                groups.append(PrintedUse(use, [index], announced=not (use.clauses or use.name or use.alternative)))
    if len(groups) > 1 and not groups[-1].use.clauses and not has_head(groups[-2].use) and kind in HELD_KINDS:
        last = groups.pop()  # `Play when ...` may come last.
        groups[-1].absorb(last.use, last.indexes)
    return _with_alternatives(groups, kind)


def _with_menu(groups: list[PrintedUse], passages: Sequence[Passage], start: int, kind: str) -> list[PrintedUse]:
    """Makes a choice of the lines after `Choose one:`. Each must be one option, and say nothing more."""
    rest = {index: each for index, each in enumerate(passages) if index > start and (each.uses or not each.sentences)}
    options, indexes = [use for each in rest.values() for use in each.uses], [start, *rest]
    head = passages[start].uses[-1]
    is_plain = all(len(each.uses) == 1 for each in (passages[start], *rest.values())) and all(
        given(use) <= OF_AN_OPTION and (use.clauses or use.pay) for use in options
    )
    if not all(use.clauses for use in options):  # A bare price is an option only if it averts the others.
        is_plain &= all(is_threat(use.clauses) for use in options if use.clauses)
    if not is_plain or len(options) < 2:
        raise Unplayable(indexes)
    prices = tuple(fx.EffectOption(pay=use.pay or FREE) for use in options)
    menu = replace(head, menu=False, clauses=(choice(*(use.clauses for use in options)).but(options=prices),))
    if groups and _continues(groups[-1], menu, start, kind):
        groups[-1].absorb(_as_continuation(groups[-1], menu, start), indexes)
    else:
        groups.append(PrintedUse(menu, indexes))
    return _with_alternatives(groups, kind)


def _grants_an_attack(use: Usage) -> bool:
    return any(isinstance(each.effect, fx.Grant) and each.effect.action == "attack" for each in walk(use.clauses))


def _with_bonus(group: PrintedUse, bonus: Usage, index: int) -> PrintedUse:
    """A bonus to a granted attack comes first. It lasts for the turn, so it is exact only if the Soldier then falls."""
    indexes = [*group.indexes, index]
    if group.use.timing != "falling" or not given(bonus) <= {"clauses", "same_attack", "one_attack"}:
        raise Unplayable(indexes)
    return PrintedUse(replace(group.use, clauses=(*bonus.clauses, *group.use.clauses)), indexes)


def _with_row(group: PrintedUse, more: VerbClause, index: int) -> PrintedUse:
    """Several sentences may give the results of one roll."""
    *before, table = group.use.clauses
    indexes = [*group.indexes, index]
    old, new = _by_face(table), _by_face(more)
    if not old or not new or any(first and second for first, second in zip(old, new, strict=True)):
        raise Unplayable(indexes)
    faces = [first or second for first, second in zip(old, new, strict=True)]
    rows = {face: result for face, result in enumerate(faces, 1) if result != (faces[face - 2] if face > 1 else ())}
    return PrintedUse(replace(group.use, clauses=(*before, roll_table(rows))), indexes, group.announced)


def _by_face(table: VerbClause) -> list[Clauses]:
    """The result for each face of a d10. It is empty if the clause is no table."""
    if not isinstance(table.effect, fx.RollTable):
        return []
    results = dict(zip(table.effect.table, table.branches, strict=True))
    return [results.get(table.effect.row(face), ()) for face in range(1, 11)]


def _continues(group: PrintedUse, use: Usage, index: int, kind: str) -> bool:
    last, same_line = group.use, index in group.indexes
    if use.name or use.alternative or ((use.to_play or last.to_play) and kind != "action"):
        return False
    if last.name:
        return same_line or use.reward or bool(use.failure)
    if kind == "action" or not last.clauses or given(use) <= QUALIFYING or use.restates:
        return True
    if not use.clauses or has_head(use) or not has_head(last):
        return False
    standing = all(each.is_a(*MODIFIERS, fx.ForSoldiers) for each in walk(use.clauses))
    return same_line or group.announced or use.then or use.same_attack or (kind in HELD_KINDS and not standing)


def _as_continuation(group: PrintedUse, use: Usage, index: int) -> Usage:
    """Keeps a later sentence's own price or moment from applying to the effects before it."""
    if not group.use.clauses or not use.clauses:
        return use
    is_unclear = group.use.row and not use.then  # It may be part of the last result, or follow any roll.
    if use.timing not in (None, group.use.timing) or use.when or use.afterwards or is_unclear:
        raise Unplayable([*group.indexes, index])
    return replace(use, pay=None, clauses=(optional(use.clauses, use.pay),)) if use.pay else use


def _with_alternatives(groups: list[PrintedUse], kind: str) -> list[PrintedUse]:
    """Joins the uses around `-or-` into one choice. An item's uses stay separate if each has its own price."""
    joined: list[PrintedUse] = []
    for group in groups:
        use = replace(group.use, alternative=False)
        if not group.use.alternative:
            joined.append(group)
        elif not joined or not use.clauses or not joined[-1].use.clauses:
            raise Unplayable([*group.indexes, *(joined[-1].indexes if joined else ())])
        elif kind != "action" and use.pay and joined[-1].use.pay:
            joined.append(PrintedUse(use, [*joined[-1].indexes, *group.indexes]))
            joined[-2].indexes = joined[-1].indexes
        else:
            first = joined[-1]
            if use.pay or use.timing not in (None, first.use.timing):
                raise Unplayable([*first.indexes, *group.indexes])
            first.use = replace(first.use, clauses=(choice(first.use.clauses, use.clauses),))
            first.absorb(replace(use, clauses=()), group.indexes)
    return joined
