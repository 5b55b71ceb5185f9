"""A real card as one form (CRD-10). Its entries answer the interview's own questions, so both read a card alike."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Generic, NamedTuple

from msgspec.structs import replace

from cards import kinds
from cards.names import plural
from mission.cardgame.rules.real_cards import interview as asks
from mission.cardgame.rules.real_cards.interview import CardT, Interview
from mission.cardgame.rules.real_cards.readers import write_bands
from mission.core.questions import Answer, Number, Question

LONGEST_ENTRY = 500
LEFT_BLANK = "?"  # This marks a text that was left blank. An answer with no text at all means that the card has none.
SPARE_RETICLES = 8
SPARE_RANGES = 5
# A card keeps these fields when its text is typed again, because no text can set them.
NOT_OF_TEXT = (
    *("id", "name", "unknown", "region", "deck", "value", "reticles", "cover", "range", "attack", "entrance"),
    *("reinforce", "hostiles", "resources", "time", "objective_space", "kind", "targets", "turns", "health", "cost"),
    "bands",
    *("movement", "unarmed", "loadout", "gear", "by_health", "ranges", "modes", "ammo", "expended", "single_shot"),
)


class FormField(NamedTuple):
    name: str
    field: str  # This is its name in `card.unknown`. A field's entries are in the order of its questions.
    label: str
    value: str  # This is the card's present value, if that is known.
    example: str = ""  # A number needs no example.
    options: tuple[str, ...] = ()


class Filled(NamedTuple, Generic[CardT]):
    card: CardT
    faults: dict[str, str]  # By entry.


class BadEntry(ValueError):
    def __init__(self, name: str, fault: str) -> None:
        super().__init__(f"{fault[:1].upper()}{fault[1:]}.")
        self.name = name


def entries(card: kinds.Card, needed: Sequence[str] = ()) -> list[FormField]:
    """The entries for what is not known yet. If no rule is waiting for a field, they cover the whole card."""
    # This is asked first, since the other entries depend on these rows.
    if isinstance(card, kinds.Contested) and "bands" in needed:
        return [FormField("bands", "bands", "Resource rows end at", ", ".join(map(str, card.bands)), "29, 49, 74")]
    every = [each._replace(value="") if is_open(card, each.field) else each for each in _entries(card)]
    if isinstance(card, kinds.ObjectiveCard) and "effects" in card.unknown and "effects" not in needed:
        every = [each for each in every if each.field not in ("targets", "turns", "effects")]  # It is face down.
    return [each for each in every if not needed or is_open(card, each.field)]


def is_open(card: kinds.Card, field: str) -> bool:
    """Whether the field is unknown, or is a row of a table whose size is unknown."""
    leads = {"attack": "reticles", "ranges": "modes", "ammo": "expended"}
    return field in card.unknown or leads.get(field.partition(".")[0]) in card.unknown


def _entries(card: Any) -> Iterator[FormField]:
    def number(name: str, label: str) -> FormField:
        return FormField(name, name, label, str(getattr(card, name)))

    if isinstance(card, kinds.HostileCard):
        yield from (number("value", "Value"), number("reticles", "Reticles"), number("cover", "Cover"))
        yield FormField("range", "range", "Range", str(card.range), "0-1")
        yield from _columns(card)
    elif isinstance(card, kinds.WeaponCard):
        yield from _weapon(card)
    elif isinstance(card, kinds.SoldierCard):
        yield from _soldier(card)
        yield from (number("movement", "Movement"), number("cover", "Cover"), number("unarmed", "Unarmed to-hit"))
    elif isinstance(card, kinds.PlaceCard):
        if isinstance(card, kinds.MissionCard) and "time" in card.unknown:
            yield from (FormField("time", "time", "Time", ""), FormField("space", "time", "The Objective's space", ""))
        if isinstance(card, kinds.ObjectiveCard):
            yield from _objective(card)
        yield number("entrance", "Entrance cost")
        reinforce = "none" if card.reinforce is None else str(card.reinforce)
        yield FormField("reinforce", "reinforce", "Reinforcements", reinforce, "0-2, or none")
        if isinstance(card, kinds.Contested):
            for row, value in enumerate(card.hostiles):
                name = f"hostiles.{row}"
                yield FormField(name, name, f"Resources {asks.resource_band(card, row)}", str(value))
    yield FormField(
        "text", "effects", "Keywords and text", "", asks.EXAMPLES.get(type(card), asks.EXAMPLES[kinds.ActionCard])
    )


def _columns(card: kinds.HostileCard) -> Iterator[FormField]:
    for count in range(max(card.reticles, SPARE_RETICLES), 0, -1):
        bands = card.columns[card.column_index(count)].bands if card.attack else ()
        value = write_bands(bands) if count <= card.reticles else ""
        yield FormField(f"attack.{count}", f"attack.{count}", plural(count, "reticle"), value, "5:1, 9:2 all")


def _weapon(card: kinds.WeaponCard) -> Iterator[FormField]:
    modes = ", ".join(f"{mode} {dice}" for mode, dice in card.modes.items())
    yield FormField("modes", "modes", "Modes and dice", modes, "semi 1, burst 2")
    yield FormField("reach", "modes", "Ranges", ", ".join(map(str, sorted(card.reach))), "0-1")
    yield FormField("feed", "expended", "How it is fed", asks.feed_of(card), options=asks.FEEDS)
    yield FormField("penetration", "penetration", "Penetration", str(card.penetration))
    yield FormField("ammo", "ammo", "Ammo counters", str(card.ammo))
    for distance in sorted({*card.reach, *range(SPARE_RANGES)}):
        row, field = card.reach.get(distance), f"ranges.{distance}"
        yield FormField(f"hit.{distance}", field, f"Range {distance}: to-hit", str(row.hit) if row else "")
        yield FormField(f"reload.{distance}", field, f"Range {distance}: Reload", str(row.reload) if row else "")


def _soldier(card: kinds.SoldierCard) -> Iterator[FormField]:
    yield FormField("kind", "kind", "Kind", card.kind, options=asks.KINDS if "kind" in card.unknown else (card.kind,))
    yield FormField("health", "kind", "Health", str(card.health))
    for row in card.by_health:
        field = f"by_health.{row.health}"
        yield FormField(f"actions.{row.health}", field, f"Health {row.health}: Actions", str(row.actions))
        if card.kind == "squad":
            yield FormField(
                f"hit.{row.health}", field, f"Health {row.health}: to-hit", " ".join(map(str, row.hit)), "7 8"
            )


def _objective(card: kinds.ObjectiveCard) -> Iterator[FormField]:
    if "kind" in card.unknown:
        yield FormField("kind", "kind", "Kind", "", options=asks.GOALS)
    if card.kind == "keep-clear":
        yield FormField("turns", "turns", "Turns of Keep Clear", str(card.turns))
    if card.kind == "destroy":
        for name, label in (("count", "Targets"), ("hits", "Hits on each"), ("cover", "Cover"), ("size", "Size")):
            yield FormField(name, "targets", label, str(getattr(card.targets, name, "")))
        attacks = " ".join(card.targets.attacks if card.targets else ()) or "any"
        yield FormField("attacks", "targets", "Modes that damage them", attacks, "explosion, or any")


def filled(card: CardT, typed: Mapping[str, str], needed: Sequence[str] = ()) -> Filled[CardT]:
    """A blank leaves its field as it is, unless a rule needs it. A text that is LEFT_BLANK is asked for later."""
    by_field: dict[str, list[FormField]] = {}
    for entry in entries(card, needed):
        by_field.setdefault(entry.field, []).append(entry)
    faults = {name: "That is too long." for name, text in typed.items() if len(text) > LONGEST_ENTRY}
    changed = {
        each.field for row in by_field.values() for each in row if typed.get(each.name) not in (None, "", each.value)
    }
    if any(field.startswith("attack.") for field in changed) and not getattr(card, "attack", None):
        changed.add("reticles")  # Its columns are made anew.
    if "expended" in card.unknown and any(field.startswith("ranges.") for field in changed):
        needed = (*needed, "expended")  # It says whether a row has a Reload number.
    for field, row in by_field.items() if not faults else ():
        texts = [(each.name, typed.get(each.name) or each.value) for each in row]
        if field == "effects" and typed.get("text") == LEFT_BLANK:
            is_due = False
            faults |= {"text": "This is needed now. Type 'none' if it has none."} if field in needed else {}
        elif field in card.unknown:
            is_due = field in needed or field == "effects" or any(text for _, text in texts)
        else:
            is_due = field in changed and _has_row(card, field)
        if is_due:
            try:
                card = _described(card, field, iter(texts))
            except BadEntry as error:
                faults[error.name] = str(error)
    return Filled(card, faults)


def _has_row(card: kinds.Card, field: str) -> bool:
    """The form has spare rows, for a table that may grow."""
    name, _, index = field.partition(".")
    if isinstance(card, kinds.HostileCard) and name == "attack":
        return any(column.reticles == int(index) for column in card.attack)
    if isinstance(card, kinds.WeaponCard) and name in ("ranges", "ammo"):
        return int(index) in card.reach if index else not card.expended and "expended" not in card.unknown
    return True


def _described(card: CardT, field: str, texts: Iterator[tuple[str, str]]) -> CardT:
    def answer(question: Question) -> Answer:
        name, text = next(texts)
        given: Answer | None = text or question.default
        if given is None:
            raise BadEntry(name, "this is needed now")
        if isinstance(question, Number) and re.fullmatch(r"[+-]?[0-9]{1,4}", text):
            given = int(text)
        if fault := question.fault(given):
            raise BadEntry(name, fault)
        return given

    if field == "effects" and field not in card.unknown:
        card = _without_text(card)
    return Interview(answer).describe(replace(card, unknown=(*card.unknown, field)), field)


def _without_text(card: CardT) -> CardT:
    kept = {name: getattr(card, name) for name in NOT_OF_TEXT if name in card.__struct_fields__}
    if isinstance(card, kinds.WeaponCard):
        kept |= {"penetration": card.penetration, "traits": tuple(each for each in card.traits if each == "Ranged")}
    return type(card)(**kept)


def write_form(typed: Mapping[str, str]) -> tuple[str, ...]:
    """Writes the filled form as an answer, so that a save can hold it."""
    return tuple(f"{name}={text}" for name, text in typed.items() if text)


def read_form(answer: Sequence[str]) -> dict[str, str]:
    pairs = (line.partition("=") for line in answer)
    return {name.strip().lower(): text.strip() for name, _, text in pairs}


def form_fault(card: kinds.Card, needed: Sequence[str], answer: Sequence[str]) -> str | None:
    typed, names = read_form(answer), [entry.name for entry in entries(card, needed)]
    if strange := [name for name in typed if name not in names]:
        return f"'{strange[0][:40]}' is not one of {', '.join(names)}"
    return next((f"{name}: {fault}" for name, fault in filled(card, typed, needed).faults.items()), None)
