"""Reads clauses that are joined by `and`, `or` or `pay ... or`, with their subject and their duration."""

from functools import lru_cache

from msgspec.structs import replace

from cards import effects as fx
from cards.importer.grammar.bans import read_ban
from cards.importer.grammar.modifiers import OF_SPACES, read_modifiers
from cards.importer.grammar.parts import (
    MODIFIERS,
    Clauses,
    Duration,
    VerbClause,
    changed,
    choice,
    given,
    has_any,
    optional,
    walk,
    within,
)
from cards.importer.grammar.prices import read_price
from cards.importer.grammar.subjects import take_soldiers
from cards.importer.grammar.verbs import read_verb
from cards.importer.grammar.words import CACHE_SIZE, SPAN, N, fits, has, pattern, span
from cards.terms import Cost

HARMFUL = (
    *(fx.Wound, fx.TakeSuppress, fx.Down, fx.DiscardCards, fx.LoseXp),
    *(fx.DrawHostiles, fx.DrawEvent, fx.MoveTimer, fx.RollEnviron, fx.LoseAction, fx.LoseGear),
)
# Each of these effects applies to a single Soldier.
PERSONAL = (
    *(fx.Heal, fx.RemoveSuppress, fx.TakeSuppress, fx.Wound, fx.Down, fx.GainXp, fx.GainAmmo, fx.LoseXp),
    *(fx.GainCounter, fx.Draw, fx.DiscardCards, fx.ReloadWeapon, fx.Grant, fx.RollEnviron),
    *(fx.LoseAction, fx.LoseGear, fx.GainSkill),
)
OWN_PRICES = {"xp", "ammo", "actions", "cards", "gear"}  # One option of a choice can cost these.
YOU = r"^(?:(?:you|then|may|can|must|immediately|automatically|freely|also|either) )*"
# The words for each duration, where None puts the effects off for a turn. LASTING lists what can last that long.
DURATIONS: dict[str, Duration | None] = {
    r"(?:(?:for (?:the rest of )?|during )(?:this|the)|this) (?:soldier )?turn"
    r"|until the end of (?:the|this) (?:soldier )?turn": "turn",
    r"(?:during|until the end of) (?:the|this) (?:next )?hostile turn": "hostile turn",
    r"(?:during|in|on) (?:the|your) next (?:soldier )?turn": None,
    r"permanently|(?:until the end|for the rest) of the (?:mission|game)|(?:during|for) the (?:entire"
    r"|whole) mission|throughout the mission": "mission",
    r"(?:for|on) (?:this|the|that) (?:attack|move)": "once",
}
LASTING: dict[Duration, tuple[type, ...]] = {
    "turn": (*MODIFIERS, fx.Shield, fx.StopReinforcements, fx.Grant, fx.Hold, fx.Alter),
    "hostile turn": (fx.Shield, fx.Hold, fx.Add),
    "mission": (fx.Add, fx.Ban, fx.GainSkill, fx.LowerEntrance, fx.Alter, fx.StopReinforcements),
    "once": MODIFIERS,
}


@lru_cache(maxsize=CACHE_SIZE)  # The cache also stops a line with many `and`s from being split in every way.
def read_effects(text: str) -> Clauses | None:
    """Returns None unless every clause is understood."""
    clauses = _clause(text) or _lasting(text) or _pay_or(text) or _about_soldiers(text)
    return clauses or _either(text) or _joined(text) or _in_a_space(text)


def _bare(text: str) -> Clauses | None:
    lead = pattern(YOU).match(text)
    assert lead
    rest = text[lead.end() :]
    clauses = read_ban(text) or read_verb(rest) or read_modifiers(text) or (lead[0] and read_modifiers(rest)) or None
    if clauses and has(r"\b(?:may|can)\b", lead[0]) and clauses[0].is_a(*HARMFUL):
        return (optional(clauses),)
    return clauses


def _clause(text: str) -> Clauses | None:
    if clauses := _bare(text):
        return clauses
    if (about := take_soldiers(text)) and (clauses := _bare(about[0])):
        return (
            VerbClause(
                about[1], (clauses,), subject_last=not about[0].startswith("you"), names_space="anywhere" in text
            ),
        )
    return None


def _lasting(text: str) -> Clauses | None:
    if (found := fits(r"(.+) at the end of the next soldier turn", text)) and (clauses := read_effects(found[1])):
        return (within(fx.Later(effects=()), within(fx.Later(effects=(), at="turn-end"), *clauses)),)
    for words, duration in DURATIONS.items():
        rest, count = pattern(rf"^(?P<you>you (?:may )?)?(?:{words}),? |,? (?:{words})$").subn(r"\g<you>", text, 1)
        if count and (clauses := read_effects(rest)):
            return _with_duration(clauses, duration) if duration else (within(fx.Later(effects=()), *clauses),)
    return None


def _with_duration(clauses: Clauses, duration: Duration) -> Clauses | None:
    def lasts(clause: VerbClause) -> bool:
        return clause.is_a(*LASTING[duration]) and not clause.duration

    if not any(map(lasts, walk(clauses))):
        return None
    return changed(clauses, lambda clause: replace(clause, duration=duration) if lasts(clause) else clause)


def _pay_or(text: str) -> Clauses | None:
    found = fits(rf"(?:you |must |either )*(?:pay|spend) (?P<xp>{N}) xp,? or (?P<threat>.+)", text)
    if found and not has(" xp,? or ", found["threat"]) and (threats := read_effects(found["threat"])):
        return (within(fx.PayOr(int(found["xp"]), ()), *threats),)
    text = pattern(r"^(you )?(discard|pay|spend|expend)s\b").sub(r"\1\2", text)
    found = fits(r"(?P<price>[^,]+?)(?P<more>(?:, [^,]+)*),? or (?P<last>.+)", text)
    price = read_price(found["price"]) if found and (not found["more"] or ", or " in text) else None
    if not found or not price or not price.pay or not given(price.pay) or not given(price.pay) <= OWN_PRICES:
        return None
    if given(price) - {"pay", "chosen", "anyone"} or has(r"\b(?:may|can)\b", found["price"]):
        return None
    options = [read_effects(each) or () for each in (*found["more"].split(", ")[1:], found["last"])]
    if not all(map(is_threat, options)):
        return None
    return (_paid_or(price.pay, *options).but(anyone=price.anyone),)


def is_threat(clauses: Clauses) -> bool:
    return has_any(clauses, *HARMFUL, fx.Add, fx.HostileAttack) and not has_any(clauses, fx.ChooseOne, fx.PayOr)


def _paid_or(pay: Cost, *threats: Clauses) -> VerbClause:
    return choice((), *threats).but(options=(fx.EffectOption(pay=pay), *(fx.EffectOption(),) * len(threats)))


def _about_soldiers(text: str) -> Clauses | None:
    """Applies a subject at the start to every clause, unless a later clause has its own."""
    about = None if has(r"(?:,| and| then| or) you ", text) else take_soldiers(text, leading=True)
    clauses = read_effects(about[0]) if about else None
    if clauses and isinstance(paid := clauses[0].effect, fx.PayOr) and has(r"\bmust (?:pay|spend)\b", text):
        clauses = (_paid_or(Cost(xp=paid.xp), clauses[0].inner),)  # Each Soldier pays for themselves.
    if (
        about
        and clauses
        and not has_any(clauses, fx.ForSoldiers, fx.PayOr, fx.MoveTimer, fx.DrawHostiles, fx.DrawEvent)
    ):
        return (within(about[1], *clauses),)
    return None


def _in_a_space(text: str) -> Clauses | None:
    """Reads a clause about the Soldiers or Hostiles in a numbered Location."""
    found = fits(rf"(.*\b(?:soldier|hostile)s?) in locations? ?#? ?({SPAN})((?: .+)?)", text)
    clauses = read_effects(f"{found[1]} here{found[3]}") if found else None
    if not found or not clauses or len(clauses) > 1 or has_any(clauses, *MODIFIERS):
        return None
    is_local = isinstance(clauses[0].effect, fx.ForSoldiers | fx.ForHostiles) and clauses[0].effect.where == "here"
    return (within(fx.ForLocations(effects=(), space=span(found[2])), *clauses),) if is_local else None


def _either(text: str) -> Clauses | None:
    for joint in pattern(r",? or ").finditer(text):
        first = read_effects(pattern(YOU).sub("", text[: joint.start()]))
        if ", " in text[: joint.start()]:  # `A, B or C` could be a list of three, or a pair and another.
            return None
        if first and (rest := read_effects(text[joint.end() :])):
            if rest[-1].subject_last and first[-1].is_a(*PERSONAL):  # Those Soldiers may be meant for both.
                return None
            if all(each.is_a(fx.Grant) for each in first + rest):
                first = (_shared(first, rest, in_order=False) or first)[: len(first)]
            more = rest[0].branches if len(rest) == 1 and rest[0].is_a(fx.ChooseOne) else (rest,)
            return (choice(first, *more, may=has(r"^(?:you )?(?:may|can) ", text) and has_any(first + rest, *HARMFUL)),)
    return None


def _joined(text: str) -> Clauses | None:
    for joint in pattern(r",? (?:and then|and|then) |, ").finditer(text):
        before = text[: joint.start()]
        if first := _clause(before) or _lasting(before):
            rest = read_effects(text[joint.end() :])
            if rest and joint[0] == ", " and rest[0].is_a(fx.ChooseOne):
                return None
            return _shared(first, rest, in_order="then" in joint[0]) if rest else None
    return None


def _shared(first: Clauses, rest: Clauses, in_order: bool) -> Clauses | None:
    """Joins clauses, and applies the last one's closing words to the first. Returns None if that is ambiguous."""
    last = rest[-1]
    if getattr(first[0].effect, "may", False) or (last.subject_last and first[-1].is_a(*PERSONAL)):
        return None
    if last.stat and last.when and any(each.stat and not each.when for each in first):
        return None

    if first[-1].stat in OF_SPACES and first[-1].space and last.stat in OF_SPACES and not last.space:
        if len(rest) > 1 or first[-1].when or last.when:
            return None
        rest = (replace(last.but(where=first[-1].space), names_space=True, whose=None),)

    def share(clause: VerbClause) -> VerbClause:
        if clause.stat in OF_SPACES and last.stat in OF_SPACES and last.space and not clause.space:
            return replace(clause.but(where=last.space), names_space=True)
        if clause.is_a(fx.Grant) and last.is_a(fx.Grant) and not last.if_free:
            return replace(clause, if_free=False)
        return clause

    return tuple(
        each.but(now=True) if in_order and each.is_a(fx.Grant) else each for each in (*map(share, first), *rest)
    )
