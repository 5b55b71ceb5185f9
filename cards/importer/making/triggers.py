"""Makes a trigger, or an effect on arrival, of a use that nobody chooses."""

from msgspec.structs import replace

from cards import effects as fx
from cards.importer.grammar.clauses import PERSONAL
from cards.importer.grammar.parts import (
    Clauses,
    Usage,
    VerbClause,
    built,
    changed,
    for_soldiers,
    given,
    has_any,
    optional,
    walk,
    within,
)
from cards.importer.grammar.timing import ARRIVAL
from cards.importer.grammar.words import ROUTE
from cards.importer.making.card_draft import CardDraft, CardEffects
from cards.importer.making.complete_effects import completed_clauses, tests_a_soldier
from cards.terms import ABOUT_A_HOSTILE, FREE, Condition, Timing

EVERY_TURN = ("turn", "turn-end", "attack-step", "timer", "hostile-turn-end")
ABOUT_A_SOLDIER = (
    "attack",
    "entrance",
    "entered",
    "kill",
    "wounded",
    "downed",
    "rolled",
    "healed",
    "suppressed",
    "falling",
    "left",
)
IN_ONE_SPACE = ("location", "objective", "hostile", "event")
KNOWN_ON_ARRIVAL = {"location", "hostiles", "hostile_cards"}


def automatic_text(use: Usage, card: CardDraft) -> CardEffects | None:
    clauses, kind = completed_clauses(use, card), card.kind
    timing = use.timing or ("turn" if use.each_turn else ARRIVAL)
    if clauses is None or isinstance(use.who, tuple):
        return None
    if (use.each_turn and timing not in EVERY_TURN) or (timing == ARRIVAL and (use.who or use.uses)):
        return None
    if not card.is_held and timing not in ABOUT_A_SOLDIER and tests_a_soldier(use):
        return None  # The moment has no one Soldier to test.
    if not use.timing and timing == ARRIVAL and kind != "event" and _may_mean_later(use, kind):
        return None
    if kind in ("mission", "situation") and timing in EVERY_TURN and _draws_for_a_space(clauses):
        return None  # It does not say which Location they are for.
    if kind in ROUTE and timing in ("entered", "left") and use.once != "mission" and not use.who:
        use, clauses = _for_whoever_enters(use, clauses)
    if kind in ("location", "objective") and timing not in (ARRIVAL, "activated", "placed", "start"):
        clauses = changed(clauses, _in_this_location)
    if not card.is_held and kind != "location" and timing not in ABOUT_A_SOLDIER and not use.by_you:
        clauses = tuple(map(_for_one, clauses))
    if not card.is_held and timing not in ABOUT_A_HOSTILE:
        clauses = _at_a_chosen_hostile(clauses)
    if kind in IN_ONE_SPACE and timing in ("placed", "activated") and use.anywhere and _acts_on_a_space(clauses):
        if timing == "placed":
            return None  # The engine would act in the card's own space, and not in the one just placed.
        clauses = (within(fx.ForLocations(effects=(), where="objective"), *clauses),)
    if use.pay or (use.may and has_any(clauses, fx.Check, fx.DiscardHostile, fx.RollTable) and not card.is_held):
        clauses = (optional(clauses, use.pay, use.anyone),)
    if not card.is_held and timing not in ABOUT_A_SOLDIER:
        clauses = tuple(map(_paid_by_the_team, clauses))
    if use.now_too:
        text = _trigger(use, "turn", clauses, kind) if kind in IN_ONE_SPACE else None
        return replace(text, effects=built(clauses)) if text and not use.when else None
    if timing != ARRIVAL and (timing, kind) != ("activated", "objective"):
        return _trigger(use, timing, clauses, kind)
    if kind == "situation":
        return _trigger(use, "start", clauses, kind)
    if card.is_held or (use.when and not given(use.when) <= KNOWN_ON_ARRIVAL):
        return None
    return CardEffects(effects=built([within(fx.If(effects=(), when=use.when), *clauses)] if use.when else clauses))


def _trigger(use: Usage, timing: Timing, clauses: Clauses, kind: str) -> CardEffects | None:
    """Builds a trigger. It fires for the card's own Soldier, Hostile or space, unless `anywhere` is set."""
    if (use.uses or 1) > 1 or (use.who not in (None, "any") and (kind not in ROUTE or use.who != "here")):
        return None
    if timing == "wounds" and not has_any(clauses, fx.Prevent, fx.Heal, fx.Cancel, fx.Spare, fx.Transfer):
        timing = "wounded"  # This moment covers Wounds from any cause.
    if kind == "objective" and (timing == "placed" or (timing in ("eliminated", "kill") and not use.anywhere)):
        return None  # It may mean anywhere, even before the Objective is activated.
    if timing == "entered" and use.when and use.when.objective and not use.who and has_any(clauses, fx.Find):
        use = replace(use, once="mission")  # `You` is the team, which finds the gear once.
    if use.this_place and kind in ("mission", "situation"):
        return None  # Their triggers hold in every space.
    is_entered = timing in ("entered", "left") and (kind in ROUTE or use.this_place)
    far = kind in ("mission", "situation") or (use.who == "any" and not is_entered)
    if kind in ("location", "event") and (far or use.anywhere) and timing not in ("placed", "activated"):
        return None  # It may mean only in this Location.
    if kind == "event" and use.the_turn and not has_any(clauses, fx.DiscardEvent):
        return None
    trigger = fx.Trigger(timing, built(clauses), use.when, far or use.anywhere, "mission" if use.uses else use.once)
    return CardEffects(triggers=(trigger,))


def _for_whoever_enters(use: Usage, clauses: Clauses) -> tuple[Usage, Clauses]:
    """Applies `Upon entering, each Soldier ...` only to the Soldier who enters."""
    match clauses:
        case [VerbClause(fx.ForSoldiers(pick="each", where="any", other=False, kinds=kinds)) as everyone]:
            when = replace(use.when or Condition(), soldier=kinds) if kinds else use.when
            return replace(use, when=when), everyone.inner
    return use, clauses


def _in_this_location(clause: VerbClause) -> VerbClause:
    """A Location's text is about the Soldiers who are in it."""
    anywhere = isinstance(clause.effect, fx.ForSoldiers) and clause.effect.where == "any" and not clause.names_space
    return clause.but(where="here") if anywhere else clause


def _may_mean_later(use: Usage, kind: str) -> bool:
    """Whether a line with no moment could be meant for some other time than its card's arrival."""
    can_change = use.when is not None and given(use.when) != {"location"}
    if (
        kind == "location"
        and not use.pay
        and not use.reward
        and has_any(use.clauses, fx.Heal, fx.Wound, fx.TakeSuppress, fx.GainCounter)
    ):
        return True  # It is likely to be for those who enter.
    return can_change or (kind == "hostile" and (use.pay is not None or has_any(use.clauses, fx.GainXp)))


def _acts_on_a_space(clauses: Clauses) -> bool:
    return has_any(clauses, fx.Alter, fx.DrawHostiles, fx.DrawEvent, fx.Present) or any(
        each.space == "this" or getattr(each.effect, "where", None) == "here" for each in walk(clauses)
    )


def _draws_for_a_space(clauses: Clauses) -> bool:
    return any(
        each.is_a(fx.DrawHostiles, fx.DrawEvent, fx.Present) or _draws_for_a_space(each.inner)
        for each in clauses
        if not each.is_a(fx.ForLocations)
    )


def _at_a_chosen_hostile(clauses: Clauses) -> Clauses:
    """With no Soldier to aim them, Hits and Suppresses go to a Hostile that the player picks."""

    def aimed(clause: VerbClause) -> VerbClause:
        match clause.effect:
            case fx.InflictHits(range=None | 0, values=None) | fx.InflictSuppress(range=None | 0, values=None) as hits:
                foes = fx.ForHostiles(effects=(), pick="one", where="any" if hits.range is None else "here")
                return within(foes, clause.but(range=None))
            case fx.ForHostiles():
                return clause
        return replace(clause, branches=tuple(map(_at_a_chosen_hostile, clause.branches)))

    return tuple(map(aimed, clauses))


def _paid_by_the_team(clause: VerbClause) -> VerbClause:
    """At a moment that concerns no one Soldier, any of them may pay."""
    if not isinstance(clause.effect, fx.ChooseOne) or all(each.pay == FREE for each in clause.effect.options):
        return clause
    options = (
        replace(each, pay=replace(each.pay, cards=0, support=each.pay.cards)) if each.pay.cards else each
        for each in clause.effect.options
    )
    return clause.but(options=tuple(options), anyone=True)


def _for_one(clause: VerbClause) -> VerbClause:
    """`Gain 2 XP` on a card that no Soldier holds is for one of them."""
    if clause.is_a(fx.Draw, fx.DiscardCards, fx.FetchLocation):
        return for_soldiers(clause, pick="one", kinds=("player",))
    if clause.is_a(*PERSONAL):
        return for_soldiers(clause, pick="one")
    if clause.is_a(fx.PayOr, fx.ChooseOne, fx.RollTable):
        return replace(clause, branches=tuple(tuple(map(_for_one, branch)) for branch in clause.branches))
    return clause
