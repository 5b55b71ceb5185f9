"""Decides whether each use is a standing modifier, an effect on arrival, a trigger or an ability."""

from msgspec.structs import replace

from cards import effects as fx
from cards.importer.grammar.clauses import HARMFUL
from cards.importer.grammar.modifiers import OF_SPACES
from cards.importer.grammar.parts import MODIFIERS, Clauses, Usage, given, has_any, walk
from cards.importer.grammar.timing import ARRIVAL
from cards.importer.making.abilities import ability_for, keeps_limits
from cards.importer.making.card_draft import CardDraft, CardEffects
from cards.importer.making.complete_effects import THIS_TURN
from cards.importer.making.dropped_words import AUTOMATIC, CHOSEN, STANDING
from cards.importer.making.standing import standing_modifiers
from cards.importer.making.triggers import IN_ONE_SPACE, automatic_text
from cards.terms import Cost, Timing

OF_AN_ATTACK = (
    "attack",
    "cover-roll",
    "dice",
    "screening",
    "bolt-action",
    "spray",
    "no-cover",
    "suppress-kills",
    "fixed-attack",
    "fixed-cover",
)
OF_A_MOVE = ("movement", "entrance", "penalties")
IMPLIED: dict[type, Timing] = {
    fx.Reroll: "rolled",
    fx.Survive: "falling",
    fx.Cancel: "after-roll",
    fx.Spare: "after-roll",
}
DEFENCES = (fx.Cancel, fx.Spare, fx.Prevent, fx.Redirect)
STATS_AT: dict[Timing, tuple[str, ...]] = {"attack": OF_AN_ATTACK, "entrance": OF_A_MOVE}


def text_for_use(use: Usage, card: CardDraft) -> CardEffects | None:
    """Returns None if the use cannot be run as printed. An Action card's use goes in `abilities` too."""
    if not _is_complete(use, card):
        return None
    use = _with_default_timing(use, card)
    if use.stood_in and card.kind != "hostile" and _tests_another_location(use):
        return None
    chosen = card.kind == "action" or _is_chosen(use, card)
    if use.limit == "attack":  # Nothing works twice for one attack (CRD-12).
        use = replace(use, limit=None)
    if chosen:
        ability = ability_for(use, card) if given(use) <= CHOSEN and keeps_limits(use, card) else None
        return CardEffects(abilities=(ability,)) if ability else None
    if _is_standing(use, card):
        if use.same_attack and not use.timing:
            return None
        if use.timing and card.kind in IN_ONE_SPACE and "movement" in _changed_stats(use.clauses):
            return None  # It is for those who enter, but a space's Movement is for those who leave.
        always = standing_modifiers(use, card) if given(use) <= STANDING else None
        return None if always is None else CardEffects(always=always)
    return automatic_text(use, card) if given(use) <= AUTOMATIC else None


def _is_complete(use: Usage, card: CardDraft) -> bool:
    """Whether each of the use's sentences has what it depends on. For example, a test needs a reward."""
    aimed = has_any(use.clauses, fx.Aimed)
    return (
        (bool(use.clauses) or card.kind == "action")
        and (not use.profile or aimed)
        and (not use.no_xp or aimed or has_any(use.clauses, fx.DiscardHostile))
        and (not use.rolls or has_any(use.clauses, fx.RollTable, fx.RollEnviron))
        and (use.rolls or not use.row)
        and bool(use.test) == use.reward
        and (bool(use.test) or not use.failure)
        and (not use.on_itself or card.kind == "hostile")
        and (not use.after_hostiles or card.kind in ("location", "objective"))
        and use.all_hits in (None, card.fields.get("reticles", card.said.most_reticles))
        and (not _spends_itself(use) or card.fields.get("stays") == "team")
        and not ((use.anyone or use.each_soldier) and card.is_held)
    )


def _changed_stats(clauses: Clauses) -> set[str]:
    """Returns the stats that the modifiers change. Any other effect counts as `other`."""
    own = (each for each in walk(clauses) if not each.is_a(fx.ForSoldiers))
    return {fx.bonus_of("", each.effect).stat if isinstance(each.effect, MODIFIERS) else "other" for each in own}


def _tests_another_location(use: Usage) -> bool:
    """Whether the engine would test the Location that is attacked or entered, not where the Soldier stands."""
    if use.timing:
        return use.timing in ("attack", "entrance", "kill", "eliminated")
    return not _changed_stats(use.clauses).isdisjoint((*OF_AN_ATTACK, *OF_A_MOVE))


def _is_only(kind: type, clauses: Clauses) -> bool:
    return {type(each.effect) for each in walk(clauses)} - {fx.ForSoldiers} == {kind}


def _with_default_timing(use: Usage, card: CardDraft) -> Usage:
    """Adds the moment that the card implies but does not print."""
    clauses, timing, touched = use.clauses, use.timing, _changed_stats(use.clauses)
    if card.said.single_use and not use.pay:
        use = replace(use, pay=Cost(expend=True), chosen=True)
    if timing == "entrance" and touched and touched.isdisjoint(OF_A_MOVE) and card.kind != "action":
        return replace(use, timing="entered")
    if (
        timing == "entered"
        and touched <= {"movement", "penalties"}
        and touched
        and not any(each.duration for each in clauses)
    ):
        return replace(use, timing="entrance")  # Once the Soldier has moved, these would be of no use.
    if touched == {"hostile-value"} and _draws_hostiles(use, card) and _is_standing(replace(use, timing=None), card):
        return replace(use, timing=None)  # The value counts only then, and a trigger would come after the draw.
    if timing == "activated" and card.kind == "objective" and _is_standing(standing := replace(use, timing=None), card):
        return standing if touched.isdisjoint(OF_SPACES) else use  # An Objective's modifiers count from then anyway.
    if timing is None and len(clauses) == 1 and type(clauses[0].effect) in IMPLIED and use.chosen:
        return replace(use, timing=IMPLIED[type(clauses[0].effect)])
    if timing is None and use.when and use.when.placed is False:
        return replace(use, timing="turn-end")  # Only then is it known.
    if timing is None and use.when and isinstance(use.when.turn, int) and "other" in touched and not use.chosen:
        return replace(use, timing="turn")
    if timing == "rolled" and any(each.is_a(*DEFENCES) or each.whose == "hostiles" for each in clauses):
        return replace(use, timing="after-roll")  # `After rolling for an Attack` then means a Hostile's.
    if timing == "after-roll" and clauses and clauses[0].only_wounds:
        return replace(use, timing="wounds")
    if timing is None and card.kind == "hostile" and _is_only(fx.Find, clauses):
        return replace(use, timing="eliminated")
    single = use.name or (use.one_attack and (card.kind == "action" or use.chosen))
    durations = {each.duration for each in walk(clauses) if each.duration}
    elsewhere = any(each.space for each in walk(clauses))
    if timing is None and touched and not elsewhere and (durations == {"once"} or (single and not durations)):
        for moment, stats in STATS_AT.items():
            if touched <= set(stats):
                return replace(use, timing=moment)
    return use


def _spends_itself(use: Usage) -> bool:
    return has_any(use.afterwards, fx.DiscardEvent)


def _draws_hostiles(use: Usage, card: CardDraft) -> bool:
    """Whether the moment is the one at which the Hostiles are drawn for each space that the use names."""
    spaces = {each.space or "this" for each in use.clauses}
    if use.timing == "activated":
        return spaces <= ({"this", "objective"} if card.kind == "objective" else {"objective"})
    return (use.timing, card.kind, spaces) == (ARRIVAL, "location", {"this"})


def _is_chosen(use: Usage, card: CardDraft) -> bool:
    if not card.is_held:  # A Location or a staying Event may offer something to the Soldiers there.
        is_open = card.kind != "event" or _is_only(fx.DiscardEvent, use.clauses)
        priced = use.pay and (use.pay.actions or is_open) and not use.timing
        at_will = use.chosen and use.timing == "turn" and not use.each_turn and not (use.when and use.when.turn)
        return card.kind != "hostile" and bool(
            at_will or use.test or use.limit or use.uses or priced or _spends_itself(use)
        )
    if use.name and use.timing == "timer" and use.clauses[0].is_a(*HARMFUL):
        return False  # This is a Service Record's drawback, which is not optional.
    granted = _is_only(fx.Grant, use.clauses) and use.each_turn
    return use.chosen or (use.may and not granted and not _is_standing(use, card))


def _is_standing(use: Usage, card: CardDraft) -> bool:
    """Whether the use applies all the time, as `When you attack, add 1` does on a card in play."""
    clauses = tuple(each for each in walk(use.clauses) if not each.is_a(fx.ForSoldiers))
    if use.pay or use.who or not all(each.is_a(*MODIFIERS) for each in clauses):
        return False
    durations = {each.duration for each in clauses if each.duration}
    if not durations.isdisjoint(THIS_TURN) or (card.kind == "event" and durations):
        return False
    if card.kind == "event" and any(each.space not in (None, "this") for each in clauses):
        return False
    return not use.timing or any(
        use.timing == at and _changed_stats(clauses) <= {*stats} for at, stats in STATS_AT.items()
    )
