"""Makes a card from its Stats and its text. Whatever the engine could not run as printed is kept as manual text."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar, cast

import msgspec

from cards.checks.faults import Flaw
from cards.checks.field_types import MAX_ITEMS
from cards.checks.moments import moment_flaws
from cards.checks.values import root_field
from cards.importer.grammar.words import HELD_KINDS, BadCard, Fields, has, merged, pattern, plain, singulars
from cards.importer.making.card_lookup import CardLookup, OtherCards
from cards.importer.making.card_references import with_ids
from cards.importer.making.classify_uses import fields_for_use
from cards.importer.making.complete_card import all_effects, finish
from cards.importer.making.dropped_words import with_dropped_words
from cards.importer.making.group_sentences import PrintedUse, Unplayable, group_into_uses
from cards.importer.making.manual_lines import manual_fields, tied_to_manual, within_limit
from cards.importer.making.notes_column import Passage, read_printed
from cards.kinds import AnyCard, Card, ObjectiveCard
from cards.loading.reader import make_card

CardT = TypeVar("CardT", bound=Card)

TABLES = ("attack", "ranges", "modes", "by_health", "hostiles")
PLACES = ("always", "effects", "triggers", "abilities")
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
    if not last or len(last) > 1 or "guessed" not in last[0]:
        return passages
    word = plain(passages[-1].lines[0]).split()[-1]
    before = plain(" ".join([name, *(line for passage in passages[:-1] for line in passage.lines)]))
    known = {form for each in pattern("[a-z]+").findall(before) for form in singulars(each)}
    is_name = not known.isdisjoint(singulars(word))
    return passages[:-1] if is_name and has("expend|counter", before) else passages


def _attempt(kind: str, numbers: Fields, passages: Sequence[Passage]) -> BuiltCard:
    card = _keywords(numbers, passages)
    uses = group_into_uses(passages, kind)
    if bound := with_dropped_words(passages, kind, card) or tied_to_manual(passages, uses, kind):
        raise Unplayable(bound)
    sources = _add_uses(card, uses, kind, passages)
    if (lacking := finish(card, kind)) is not None:
        raise Unplayable(_passages_giving(lacking, passages))
    _inline_sole_ability(card, kind, sources)
    manual = manual_fields(passages, kind, card)
    card |= manual | {name: [*card.get(name, ()), *manual[name]] for name in ("manual", "abilities")}
    notes = list(card.pop("notes", ()))
    if kind == "objective" and ("kind" not in card or any(has(GOAL_WORDS, plain(line)) for line in manual["manual"])):
        card["declared"] = True
        notes.append("has a goal that is not understood, so you settle it with `declare`")
    for name in ("traits", "rules", "keywords"):
        card |= {name: list(dict.fromkeys(card[name]))} if name in card else {}
    fields = {key: value for key, value in card.items() if " " not in key and key != "guessed"}
    made, flaws = make_card(fields.pop("id", "card"), kind, fields)
    flaws = flaws or ([*moment_flaws(made)] if made and sources else [])
    if made and not flaws:
        return BuiltCard(made, notes)
    raise Unplayable(_blamed(flaws, sources, passages))


def _keywords(numbers: Fields, passages: Sequence[Passage]) -> Fields:
    said: Fields = {}
    for index, passage in enumerate(passages):
        for sentence in passage.sentences or ():
            both = merged(said, {key: value for key, value in sentence.items() if key != "use"})
            if both is None and not sentence.keys().isdisjoint(TABLES):
                raise BadCard("a table is given twice, or disagrees with another line")
            if both is None:
                raise Unplayable([index])
            said = both
    lists = {
        name: [*numbers[name], *said[name]]
        for name in said
        if isinstance(numbers.get(name), list) and name not in (*TABLES, "bought_by")
    }
    targets = {"targets": numbers["targets"] | said["targets"]} if "targets" in numbers and "targets" in said else {}
    return numbers | said | lists | targets


def _add_uses(card: Fields, uses: Sequence[PrintedUse], kind: str, passages: Sequence[Passage]) -> dict[str, list[int]]:
    """Adds the uses to the card. Returns the passages that each field came from, by a path like `abilities[1]`."""
    sources: dict[str, list[int]] = {}
    unread = any(passage.sentences is None for passage in passages)
    for use in uses:
        if use.terms.keys() == {"restates"}:
            continue
        fields = fields_for_use(use.terms, kind, card)
        if fields is None or ("effects" not in use.terms and kind == "action" and not unread):
            raise Unplayable(use.indexes)
        for name, value in fields.items():
            if name not in PLACES:
                card[name], sources[name] = value, use.indexes
            for entry in value if name in PLACES else ():
                card[name] = [*card.get(name, ()), entry]
                sources[f"{name}[{len(card[name])}]"] = use.indexes
    verbs = {each["do"] for each in all_effects(card)}
    for use in uses:
        if not verbs.issuperset(use.terms.get("restates", ())):
            raise Unplayable(use.indexes)
    return sources


def _inline_sole_ability(card: Fields, kind: str, sources: dict[str, list[int]]) -> None:
    """Moves the fields of a card's only ability onto the card itself."""
    abilities = card.get("abilities", ())
    if kind not in HELD_KINDS or len(abilities) != 1 or "name" in abilities[0] or "abilities[1]" not in sources:
        return
    (ability,) = card.pop("abilities")
    pay, effects = card.get("pay", {}) | ability.get("pay", {}), [*card.get("effects", ()), *ability["effects"]]
    card |= ability | {"effects": effects} | ({"pay": pay} if pay else {})
    sources |= dict.fromkeys(OF_A_USE, sources["abilities[1]"])


def _passages_giving(field: str, passages: Sequence[Passage]) -> list[int]:
    indexes = [
        index for index, each in enumerate(passages) if any(field in sentence for sentence in each.sentences or ())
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
            if len(passage.lines) == 1 and any(field in each or f"{field}s" in each for each in passage.sentences or ())
        ]
        if blamed := sources.get(place) or entries or said:
            return blamed
    raise BadCard("; ".join(f"{flaw.field or 'the card'}: {flaw.problem.rstrip('.')}" for flaw in flaws))


def with_printed_text(card: CardT, text: str) -> CardT:
    """Adds the keywords and sentences of one typed line to a card. What is not understood becomes manual text."""
    numbers = msgspec.json.decode(msgspec.json.encode(card))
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
