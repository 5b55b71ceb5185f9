"""Decides which lines are left to the player as manual text, and at which moments to show them."""

from collections.abc import Sequence
from textwrap import wrap

from cards import effects as fx
from cards.checks.field_types import MAX_LETTERS
from cards.importer.grammar.parts import given, has_any
from cards.importer.grammar.sentences import counted_line, timing_in
from cards.importer.grammar.words import HELD_KINDS, Fields, fits, has, plain
from cards.importer.making.group_sentences import PrintedUse, has_head
from cards.importer.making.notes_column import Passage

# A line like this says when or whether the lines after it apply.
LEADS = (
    r"(?:you may |you must )?(?:play|use|only(?! play)|pay|spend|expend|discard|choose|select|or"
    r"|otherwise|instead|roll|once)\b.*"
    r"|.*(?::|\binstead|\bor)|(?:if|when|after|before|at the)\b[^,]*|.* to play\b.*"
)
# A line like this changes the meaning of the line before it.
FOLLOWS = (
    r"^(?:then|also|but|success|fail(?:ure)?|instead|otherwise|or|only|limit|except|no|not|cannot"
    r"|does not|do not|it|they|this|that|these"
    r"|those|on an?|if (?:\d+|you roll|you do|it|they|this|so|not)|after(?:wards?| looking| that| this| doing))\b"
    r"|\b(?:(?:this|that|the same) (?:attack|move|effect|bonus|roll|soldier|hostile)|them|instead)\b"
)
RESTRICTS = r"\b(?:cannot|only|unless|except|never|must|may not|instead|limit|requires?|(?:does|do) not|no effect)\b"
# Places and Hostiles often forbid things that are unrelated to their other lines, so fewer words count.
RESTRICTS_ITSELF = r"\b(?:only|unless|except|(?:does|do) not apply|no effect|this (?:bonus|penalty|effect|text))\b"
OF_BUYING = r"\b(?:purchased?|buy|bought|pre-?req\w*)\b"  # Buying is over before play begins.
# A line like this says who may have the card at all.
PREREQUISITE = (
    r"\bpre-?req|\b(?:only|cannot|may not)\b.*\b(?:(?:purchased|bought) (?:by|for|if|with)|(?:purchase|buy) this)\b"
    r"|\bto (?:purchase|buy)(?: this\b|$)"
)
CHANGES_A_ROLL = r"\b(?:the|this|that|your|its) (?:die |dice |table )?(?:roll|die|result)\b|\bre-?roll"
OF_PLACING = r"\b(?:play(?:ed|ing)?|plac(?:e|ed|ing)|activat\w+|free|xp)\b"
ROLLS = (fx.RollTable, fx.Hazard, fx.RollEnviron)
COSTS = {"reload-cost": "reload", "move-cost": r"\bmov", "attack-cost": r"\bxp\b"}
TIMING_HINTS = (
    (r"hostile(?:'s|s')? attack|suffer(?:s|ing)? (?:an attack|wounds)", "after-roll"),
    (r"hostile.* mov(?:e|es|ing)\b", "attack-step"),
    (r"\benter|\bentrance\b|\bmov(?:e|ing|ement)\b", "entrance"),
    (r"\battack|cover roll|\bre-roll|\breload", "attack"),
    (r"\beach (?:soldier )?turn", "turn"),
)


def tied_to_manual(passages: Sequence[Passage], uses: Sequence[PrintedUse], kind: str) -> list[int]:
    """Returns the passages that must become manual too, because a manual line changes their meaning."""
    bound: list[int] = []
    uses = [each for each in uses if not _is_unaffected_cost(each, passages, kind)]
    for index, passage in enumerate(passages):
        text = plain(passage.lines[0][:MAX_LETTERS])
        if passage.sentences is not None or counted_line(passage.lines[0]):
            continue
        leads, follows = fits(LEADS, text) is not None, has(FOLLOWS, text)
        if kind == "action" and (leads or follows or has(RESTRICTS, text)):
            return [each for use in uses for each in use.indexes if not _is_head(passages[each])]
        if kind != "action" and uses and _restricts(text, kind):
            return [each for use in uses for each in use.indexes]
        if has(CHANGES_A_ROLL, text):
            bound += [each for use in uses if use.use.test or has_any(use.use.clauses, *ROLLS) for each in use.indexes]
        for use in uses if kind != "action" else ():
            headless = not has_head(passages[use.indexes[0]].uses[0])
            # A line that ends with a colon leads a whole list.
            led = use.indexes[0] > index if text.endswith(":") else use.indexes[0] == index + 1 and headless
            if (leads and led) or ((follows or use.announced) and min(use.indexes) < index <= max(use.indexes) + 1):
                bound += use.indexes
    return bound


def _is_unaffected_cost(printed: PrintedUse, passages: Sequence[Passage], kind: str) -> bool:
    """A weapon or a place can be used whatever else it says, so its costs run unless a manual line is about them."""
    words = [COSTS.get(each.stat) for each in printed.use.clauses]
    if printed.use.to_play and kind in ("location", "objective"):
        words = [OF_PLACING]
    elif given(printed.use) != {"clauses"} or None in words:
        return False
    return not any(
        has(word, plain(each.lines[0])) for each in passages if each.sentences is None for word in words if word
    )


def _restricts(text: str, kind: str) -> bool:
    """Whether the line may say who the rest of its card is for, or when it does not apply."""
    if kind in HELD_KINDS and has(PREREQUISITE, text):
        return True
    return has(RESTRICTS if kind in HELD_KINDS else RESTRICTS_ITSELF, text) and not has(OF_BUYING, text)


def _is_head(passage: Passage) -> bool:
    """Whether the passage gives only a moment or a price, which then applies to the manual text too."""
    allowed = {"timing", "when", "who", "pay", "chosen", "to_play", "anywhere", "by_you"}
    return all(given(use) <= allowed for use in passage.uses)


def within_limit(line: str) -> list[str]:
    """Splits a line that is longer than a card's text may be."""
    return wrap(line, MAX_LETTERS) if len(line) > MAX_LETTERS or not line else [line]


def manual_fields(passages: Sequence[Passage], kind: str, card: Fields) -> Fields:
    """Returns the card's manual lines, and the moments at which to offer them or remind the player of them."""
    lines = [part for each in passages if each.sentences is None for line in each.lines for part in within_limit(line)]
    abilities = [ability for line in lines if kind in HELD_KINDS and kind != "action" and (ability := _counted(line))]
    lines = [line for line in lines if not any(line in each["manual"] for each in abilities)]
    fields: Fields = {"manual": lines, "abilities": abilities}
    moments = [timing_in(line) for line in lines]
    timings = [moment for moment in moments if moment]
    offered = kind == "action" or (
        kind in HELD_KINDS and any(has(r"\b(?:pay|expend|may|spend|use)\b", plain(line)) for line in lines)
    )
    if offered and timings and not card.get("effects") and "timing" not in card:
        fields["timing"] = timings[0]
    elif kind != "action" and kind != "event":
        hinted = [_hinted_timing(line) for line, moment in zip(lines, moments, strict=True) if not moment]
        if kind == "hostile":  # A Hostile's text means its own attack.
            hinted = ["before-roll" if each == "attack" else each for each in hinted]
        if kind == "weapon":  # Its text may be the price of an attack.
            hinted = [each or "attack" for each in hinted]
        fields["recall"] = list(dict.fromkeys([*timings, *filter(None, hinted)]))
    return fields


def _hinted_timing(line: str) -> str | None:
    return next((timing for shape, timing in TIMING_HINTS if has(shape, plain(line))), None)


def _counted(line: str) -> Fields | None:
    """Makes a Service Record's manual line into an ability, so that its uses are still counted."""
    counted = counted_line(line)
    if counted is None or not counted[1]:
        return None
    name, uses, text = counted
    hinted = None if has(r"(?i)^(?:perform|target|attack)", text) else _hinted_timing(text)
    timing = timing_in(text) or hinted or "turn"
    return {"name": name, "uses": uses, "repeats": True, "timing": timing, "manual": [line]}
