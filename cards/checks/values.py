"""Faults in cards whose fields all have the right type."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from cards import effects as fx
from cards import kinds as k
from cards.checks.effects import sense_flaws
from cards.checks.faults import Flaw
from cards.errors import did_you_mean
from cards.names import slug
from cards.notation import numbers

RESERVED_IDS = ("unarmed", "fire")
MAX_NAME = 100
MAX_RANGE = 30  # The longest route.
PRINTED_KINDS = ("eliminate", "destroy", "keep-clear", "escape")
# The fields that hold ids, and the kinds of card that each may name.
REFERENCES = {
    "gear": ("weapon", "equipment", "skill"),
    "protect": ("soldier",),
    "quarry": ("hostile",),
    "or_quarry": ("hostile",),
    "more_quarry": ("hostile",),
    "deliver": ("weapon", "equipment"),
    "mounts": ("weapon", "equipment"),
}
NAMED_BY_EFFECTS: dict[type, tuple[str, ...]] = {
    fx.Find: ("weapon", "equipment"),
    fx.FetchLocation: ("location",),
    fx.GainSkill: ("skill",),
    fx.Present: ("hostile", "event"),
}


class RouteRules(NamedTuple):
    """The route rules and kinds of Objective that are installed. The game supplies them."""

    kinds: Mapping[str, Callable[[k.ObjectiveCard], Iterable[str]]]  # Each with its own check of a card.
    rules: Sequence[str]


def id_flaws(card_id: str) -> Iterator[Flaw]:
    if card_id in RESERVED_IDS:
        yield Flaw("", f"the id '{card_id}' is reserved for a Soldier's own attack.")
    elif len(card_id) > MAX_NAME:
        yield Flaw("", f"the id is longer than the limit of {MAX_NAME} characters.")
    elif not card_id or slug(card_id) != card_id:
        near = f" Did you mean '{slug(card_id)}'?" if slug(card_id) else ""
        yield Flaw("", f"an id is typed in play, so it must be lower-case letters and digits joined by hyphens.{near}")


def card_flaws(card: k.Card) -> list[Flaw]:
    """The faults that show in the card alone. A field that the player has not described yet is not checked."""
    flaws = [*_number_flaws(card), *sense_flaws(card)]
    unasked = {name.partition(".")[0] for name in card.unknown}
    flaws = [flaw for flaw in flaws if root_field(flaw) not in unasked]
    if not slug(card.name) or len(card.name) > MAX_NAME or "\n" in card.name:
        flaws.append(Flaw("name", f"must be one line of at most {MAX_NAME} characters, with a letter or a digit."))
    return flaws


def root_field(flaw: Flaw) -> str:
    return flaw.field.partition(".")[0].partition("[")[0]


def _repeated(values: Sequence[int]) -> int | None:
    return max(values, key=values.count) if len(set(values)) < len(values) else None


def _span_flaws(field: str, span: int | str | None) -> Iterator[Flaw]:
    if span not in (None, "any") and max(numbers(span)) > MAX_RANGE:
        yield Flaw(field, f"{span} goes past the limit of {MAX_RANGE}.")


def _number_flaws(card: k.Card) -> Iterator[Flaw]:
    for field in ("range", "reinforce", "screened_by", "screens"):
        yield from _span_flaws(field, getattr(card, field, None))
    for effect in card.every_effect:
        if isinstance(effect, fx.Aimed):
            yield from _span_flaws("effects", effect.range)
    match card:
        case k.WeaponCard():
            for index, row in enumerate(card.ranges, 1):
                yield from _span_flaws(f"ranges[{index}].range", row.range)
                if shared := numbers(row.range) & {n for each in card.ranges[: index - 1] for n in numbers(each.range)}:
                    yield Flaw(f"ranges[{index}].range", f"overlapping rows: range {min(shared)} is given twice.")
            for mode in card.styles.keys() - card.modes.keys():
                yield Flaw(f"styles.{mode}", "is not one of the weapon's modes.")
        case k.SoldierCard():
            healths = [row.health for row in card.by_health]
            if twice := _repeated(healths):
                yield Flaw("by_health", f"overlapping rows: Health {twice} is given twice.")
            if max(healths, default=0) > card.health and "health" not in card.unknown:
                yield Flaw("by_health", f"has a row for Health {max(healths)}, but the card's Health is {card.health}.")
        case k.HostileCard():
            yield from _attack_flaws(card)
        case k.PlaceCard():
            yield from _place_flaws(card)


def _attack_flaws(card: k.HostileCard) -> Iterator[Flaw]:
    if twice := _repeated([column.reticles for column in card.attack]):
        yield Flaw("attack", f"overlapping columns: two start at {twice} reticles.")
    if card.reinforce_in and card.reinforce is None:
        yield Flaw("reinforce_in", "replaces the 'reinforce' range, so the card needs one.")
    if card.sweeps and (card.leaves or any(band.again for column in card.attack for band in column.bands)):
        yield Flaw("sweeps", "cannot be combined with 'leaves' or with an Again result.")
    for index, column in enumerate(card.attack, 1):
        if column.reticles > card.reticles and "reticles" not in card.unknown:
            yield Flaw(f"attack[{index}].reticles", f"is {column.reticles}, but the card has only {card.reticles}.")
        if twice := _repeated([band.roll for band in column.bands]):
            yield Flaw(f"attack[{index}].bands", f"overlapping bands: two start at {twice}.")
        for number, band in enumerate(column.bands, 1):
            if band.kill and band.wounds:
                yield Flaw(f"attack[{index}].bands[{number}]", "gives either Wounds or a Kill, not both.")


def _place_flaws(card: k.PlaceCard) -> Iterator[Flaw]:
    if card.always_reinforces and card.reinforce is None and "reinforce" not in card.unknown:
        yield Flaw("always_reinforces", "does nothing without a 'reinforce' range.")
    if isinstance(card, k.Contested) and "bands" not in card.unknown:
        if any(low >= high for low, high in pairwise(card.bands)):
            yield Flaw("bands", "overlapping bands: each must be higher than the one before.")
        if len(card.hostiles) > len(card.bands) + 1:
            yield Flaw("hostiles", f"has {len(card.hostiles)} values for {len(card.bands) + 1} Resource rows.")
    if isinstance(card, k.Contested) and (card.pay.counters or card.pay.expend):
        yield Flaw("pay.counters", "only equipment has counters to spend.")
    if isinstance(card, k.ObjectiveCard) and card.kind in PRINTED_KINDS and "kind" not in card.unknown:
        if card.targets and "destroy" not in (card.kind, *card.also) and not card.declared:
            yield Flaw("targets", f"need not be destroyed for kind '{card.kind}'; set kind = \"destroy\".")
        if card.turns != 1 and "keep-clear" not in (card.kind, *card.also):
            yield Flaw("turns", f"counts only for kind 'keep-clear', not '{card.kind}'.")
        if card.kind == "escape" and card.pay != k.FREE:
            yield Flaw("pay", "is never paid: an Escape Objective starts active.")
    if isinstance(card, k.ObjectiveCard):
        yield from _goal_flaws(card)


def _goal_flaws(card: k.ObjectiveCard) -> Iterator[Flaw]:
    for field, needed in (("more_quarry", "quarry"), ("capture", "quarry"), ("escort", "protect")):
        if getattr(card, field) and not getattr(card, needed):
            yield Flaw(field, f"does nothing without '{needed}'.")
    if not card.tasks and any(isinstance(each, fx.DoTask) for each in card.every_effect):
        yield Flaw("tasks", "must be at least 1, or the effect 'task' does nothing.")
    picked = fx.walk((*card.effects, *card.further_effects), (fx.ForHostiles,))
    if card.targets is None and any(isinstance(each, fx.Breach) for each in picked):
        yield Flaw("targets", "'breach' has no targets to open; for a Hostile, put it within 'hostiles'.")


def references(card: k.Card) -> Iterator[tuple[str, str, tuple[str, ...]]]:
    """Yields the field, the id and the allowed kinds of card, for each id that the card names."""
    held = {field: getattr(card, field, None) or () for field in REFERENCES}
    named = [(field, each) for field, ids in held.items() for each in ([ids] if isinstance(ids, str) else ids)]
    found = [(field, card_id, REFERENCES[field]) for field, card_id in named]
    for effect in card.every_effect:
        ids = (getattr(effect, "card", ""), *getattr(effect, "or_cards", ()))
        found += [("effects", card_id, NAMED_BY_EFFECTS[type(effect)]) for card_id in ids if card_id]
    yield from dict.fromkeys(found)


def reference_flaws(card: k.Card, kinds: Mapping[str, str]) -> Iterator[Flaw]:
    """Ids that name no card of the right kind. `kinds` has the kind of every card, by id."""
    for field, card_id, wanted in references(card):
        if card_id not in kinds:
            near = did_you_mean(card_id, (other for other, kind in kinds.items() if kind in wanted))
            yield Flaw(field, f"no {' or '.join(wanted)} has the id '{card_id}'.{near}")
        elif kinds[card_id] not in wanted:
            yield Flaw(field, f"'{card_id}' is of the kind {kinds[card_id]}, not {' or '.join(wanted)}.")


def rule_flaws(card: k.Card, installed: RouteRules) -> Iterator[Flaw]:
    def unknown(what: str, name: str, known: Iterable[str]) -> str:
        return f"unknown {what} '{name}'.{did_you_mean(name, known) or ' Known: ' + ', '.join(sorted(known)) + '.'}"

    if isinstance(card, k.PlaceCard):
        for name in card.rules:
            if name not in installed.rules:
                yield Flaw("rules", unknown("route rule", name, installed.rules))
    if isinstance(card, k.ObjectiveCard):
        if card.kind not in installed.kinds:
            yield Flaw("kind", unknown("kind of Objective", card.kind, installed.kinds))
        elif not card.unknown:
            yield from (Flaw("kind", f"the card {fault}.") for fault in installed.kinds[card.kind](card))
