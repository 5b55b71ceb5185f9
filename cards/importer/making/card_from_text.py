"""Makes a card from its Stats and its text. Whatever the engine could not run as printed is kept as manual text."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar, cast

import msgspec

from cards.checks.faults import Flaw
from cards.checks.field_types import MAX_ITEMS
from cards.checks.moments import moment_flaws
from cards.checks.values import root_field
from cards.importer.grammar.parts import ParsedSentence, combined, given
from cards.importer.grammar.words import HELD_KINDS, BadCard, Fields, has, merged, pattern, plain, singulars
from cards.importer.making.card_draft import PLACES, CardDraft, as_written, new_draft
from cards.importer.making.card_lookup import CardLookup, OtherCards
from cards.importer.making.card_references import with_ids
from cards.importer.making.classify_uses import text_for_use
from cards.importer.making.complete_card import finish
from cards.importer.making.dropped_words import with_dropped_words
from cards.importer.making.group_sentences import PrintedUse, Unplayable, group_into_uses
from cards.importer.making.manual_lines import manual_fields, tied_to_manual, within_limit
from cards.importer.making.notes_column import Passage, read_printed
from cards.kinds import AnyCard, Card, ObjectiveCard
from cards.loading.reader import make_card

CardT = TypeVar("CardT", bound=Card)

TABLES = ("attack", "ranges", "modes", "by_health", "hostiles")
NOTHING = ParsedSentence()
OF_A_USE = ("timing", "when", "pay", "who", "uses", "repeats", "per_location", "effects")
GOAL_WORDS = r"\b(?:destroy|kill|eliminate|clear|capture|rescue|complete|must|have|win|succeed|fails?|present|hits)\b"


class BuiltCard(NamedTuple):
    card: AnyCard
    notes: list[str]  # They tell the user how the card was read.


def build_card(kind: str, numbers: Fields, printed: Iterable[Passage], sheet: OtherCards) -> BuiltCard:
    """Makes passages manual until the rest can be played. Raises BadCard if the Stats or tables are wrong."""
    passages = _without_counter_name(with_ids(list(printed), kind, sheet), kind, numbers["name"])
    while True:
        try:
            return _attempt(kind, numbers, passages)
        except Unplayable as unfit:
            for index in unfit.indexes:
                passages[index] = Passage(passages[index].lines, None)


def _without_counter_name(passages: list[Passage], kind: str, name: str) -> list[Passage]:
    """Drops an expendable item's last line if that only names the item's counter (KEY-7)."""
    last = passages[-1].sentences if passages and kind in ("weapon", "equipment") else None
    if not last or len(last) > 1 or not last[0].guessed:
        return passages
    word = plain(passages[-1].lines[0]).split()[-1]
    before = plain(" ".join([name, *(line for passage in passages[:-1] for line in passage.lines)]))
    known = {form for each in pattern("[a-z]+").findall(before) for form in singulars(each)}
    is_name = not known.isdisjoint(singulars(word))
    return passages[:-1] if is_name and has("expend|counter", before) else passages


def _attempt(kind: str, numbers: Fields, passages: Sequence[Passage]) -> BuiltCard:
    draft = _keywords(kind, numbers, passages)
    uses = group_into_uses(passages, kind)
    if bound := with_dropped_words(passages, draft) or tied_to_manual(passages, uses, kind):
        raise Unplayable(bound)
    sources = _add_uses(draft, uses, passages)
    if (lacking := finish(draft)) is not None:
        raise Unplayable(_passages_giving(lacking, passages))
    card = draft.fields | as_written(draft.text)
    _inline_sole_ability(card, kind, sources)
    manual = manual_fields(passages, kind, card)
    card |= manual | {name: [*card.get(name, ()), *manual[name]] for name in ("manual", "abilities")}
    notes = list(draft.said.notes)
    if kind == "objective" and ("kind" not in card or any(has(GOAL_WORDS, plain(line)) for line in manual["manual"])):
        if card.get("kind") == "eliminate" and "eliminate" in draft.said.goals:
            card["manual"].insert(0, "Eliminate Hostiles.")  # The kind cannot show this, since it is the default.
        card["declared"] = True
        notes.append("has a goal that is not understood, so you settle it with `declare`")
    for name in ("traits", "rules", "keywords"):
        card |= {name: list(dict.fromkeys(card[name]))} if name in card else {}
    made, flaws = make_card(card.pop("id", "card"), kind, card)
    flaws = flaws or ([*moment_flaws(made)] if made and sources else [])
    if made and not flaws:
        return BuiltCard(made, notes)
    raise Unplayable(_blamed(flaws, sources, passages))


def _keywords(kind: str, numbers: Fields, passages: Sequence[Passage]) -> CardDraft:
    said: Fields = {}
    rest = NOTHING
    for index, passage in enumerate(passages):
        for sentence in passage.sentences or ():
            both, more = merged(said, sentence.fields), msgspec.structs.replace(sentence, fields={}, use=None)
            if both is None and not sentence.fields.keys().isdisjoint(TABLES):
                raise BadCard("a table is given twice, or disagrees with another line")
            if both is None or (joined := rest if more == NOTHING else combined(rest, more)) is None:
                raise Unplayable([index])
            said, rest = both, joined
    lists = {
        name: [*numbers[name], *said[name]]
        for name in said
        if isinstance(numbers.get(name), list) and name not in (*TABLES, "bought_by")
    }
    targets = {"targets": numbers["targets"] | said["targets"]} if "targets" in numbers and "targets" in said else {}
    return new_draft(kind, numbers | said | lists | targets, rest)


def _add_uses(card: CardDraft, groups: Sequence[PrintedUse], passages: Sequence[Passage]) -> dict[str, list[int]]:
    """Adds the uses to the card. Returns the passages that each field came from, by a path like `abilities[1]`."""
    sources: dict[str, list[int]] = {}
    unread = any(passage.sentences is None for passage in passages)
    for group in groups:
        use, parts = group.use, given(group.use)
        if use.to_play and card.kind in ("location", "objective"):
            if not use.pay or not parts <= {"to_play", "pay", "chosen", "may"}:
                raise Unplayable(group.indexes)
            card.fields["pay"], sources["pay"] = as_written(use.pay), group.indexes
        elif parts != {"restates"}:
            text = text_for_use(use, card)
            if text is None or (not use.clauses and card.kind == "action" and not unread):
                raise Unplayable(group.indexes)
            if card.kind == "action" and len(use.clauses) == 1 and use.clauses[0].from_deck:
                card.fields["marker"] = True
            for name in PLACES:
                for entry in getattr(text, name):
                    setattr(card.text, name, (*getattr(card.text, name), entry))
                    sources[f"{name}[{len(getattr(card.text, name))}]"] = group.indexes
    for group in groups:
        if group.use.restates and not {*map(type, card.text.every_effect())}.issuperset(group.use.restates):
            raise Unplayable(group.indexes)
    return sources


def _inline_sole_ability(card: Fields, kind: str, sources: dict[str, list[int]]) -> None:
    """Moves the fields of a card's only ability onto the card itself."""
    abilities = card.get("abilities", ())
    if kind not in HELD_KINDS or len(abilities) != 1 or "name" in abilities[0] or "abilities[1]" not in sources:
        return
    (ability,) = card.pop("abilities")
    pay, effects = card.get("pay", {}) | ability.get("pay", {}), [*card.get("effects", ()), *ability.get("effects", ())]
    card |= ability | {"effects": effects} | ({"pay": pay} if pay else {})
    sources |= dict.fromkeys(OF_A_USE, sources["abilities[1]"])


def _gives(sentence: ParsedSentence, field: str) -> bool:
    return field in sentence.fields or field in given(sentence)


def _passages_giving(field: str, passages: Sequence[Passage]) -> list[int]:
    indexes = [
        index
        for index, each in enumerate(passages)
        if any(_gives(sentence, field) for sentence in each.sentences or ())
    ]
    if not indexes:
        raise BadCard(f"its {field} cannot be used")
    return indexes


def _blamed(flaws: list[Flaw], sources: dict[str, list[int]], passages: Sequence[Passage]) -> list[int]:
    for flaw in flaws:
        field, place = root_field(flaw), flaw.field.partition(".")[0]
        entries = [index for path, indexes in sources.items() if path.partition("[")[0] == field for index in indexes]
        said = [
            index
            for index, passage in enumerate(passages)
            if len(passage.lines) == 1
            and any(_gives(each, field) or _gives(each, f"{field}s") for each in passage.sentences or ())
        ]
        if blamed := sources.get(place) or entries or said:
            return blamed
    raise BadCard("; ".join(f"{flaw.field or 'the card'}: {flaw.problem.rstrip('.')}" for flaw in flaws))


def with_printed_text(card: CardT, text: str) -> CardT:
    """Adds the keywords and sentences of one typed line to a card. What is not understood becomes manual text."""
    numbers = as_written(card)
    kind = numbers.pop("type")
    numbers["unknown"] = [name for name in card.unknown if name != "effects"]  # Unknown effects would go unchecked.
    numbers |= {name: getattr(card, name) for name in ("kind", "range") if hasattr(card, name)}
    if isinstance(card, ObjectiveCard) and card.targets:  # Encoding omits defaults, but these are needed.
        numbers["targets"] |= {name: getattr(card.targets, name) for name in ("name", "cover", "hits")}
    pieces = [piece.strip(" .") for piece in pattern(r"\.\s|[;\n]").split(text)]
    pieces = [part for piece in pieces for part in within_limit(piece)][: MAX_ITEMS - len(card.manual)]
    passages = []
    for piece in pieces:
        parts = [read_printed(part.strip(), kind, card.name) for part in piece.split(",")]
        whole = read_printed(piece, kind, card.name)
        passages += parts if whole.sentences is None and all(part.sentences for part in parts) else [whole]
    try:
        built = build_card(kind, numbers, passages, OtherCards(CardLookup())).card
    except BadCard:
        return msgspec.structs.replace(card, manual=(*card.manual, *pieces))
    return cast(CardT, msgspec.structs.replace(built, unknown=card.unknown))
