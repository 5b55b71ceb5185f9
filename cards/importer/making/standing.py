"""Makes the modifiers that apply while a card is in play, and says for whom and where each does."""

from msgspec.structs import replace

from cards import effects as fx
from cards.importer.grammar.modifiers import OF_SPACES
from cards.importer.grammar.parts import MODIFIERS, Usage, VerbClause, combined
from cards.importer.grammar.words import ROUTE
from cards.importer.making.card_draft import CardDraft
from cards.importer.making.complete_effects import is_exact

OF_THE_MISSION = ("mission", "situation")
# The kinds of card on which each ban has a clear meaning.
BANNED_ON = {
    "move": (*ROUTE, "situation", "event", "skill", "equipment", "weapon"),
    "enter": (*ROUTE, "situation", "event"),
    "attack": (*ROUTE, "situation", "event", "skill", "equipment"),
    "attack-into": ("location", "objective", "event"),
    "play": (*OF_THE_MISSION, "location", "skill"),
    "place": (*OF_THE_MISSION, "objective"),
    "activate": ("objective",),
    "buy": OF_THE_MISSION,
    "buy-ammo": OF_THE_MISSION,
}


def standing_modifiers(use: Usage, card: CardDraft) -> tuple[fx.Modifier, ...] | None:
    """Returns None if the modifiers cannot be run as printed."""
    always = []
    for clause in use.clauses:
        whom = clause.effect if isinstance(clause.effect, fx.ForSoldiers) else None
        for modifier in clause.inner if whom else [clause]:
            when = use.when
            is_own_roll = modifier.stat in ("attack", "cover-roll") and modifier.whose in (None, "it") and not whom
            if when and use.stood_in and card.kind == "hostile" and is_own_roll:
                when = replace(when, location="", stands_in=when.location)
            tested = _with_condition(modifier, when)
            standing = tested and _standing(tested, whom, card)
            if not standing or not isinstance(standing.effect, MODIFIERS):
                return None
            if standing.stat == "actions" and not card.is_held and not (use.each_turn or standing.when):
                return None  # It could be once, or each turn.
            if use.each_turn and standing.stat not in ("actions", "reinforcements"):
                return None
            always.append(standing.effect)
    return tuple(always)


def _with_condition(modifier: VerbClause, when: fx.Condition | None) -> VerbClause | None:
    """Returns None if the modifier can have no condition, or has one that contradicts this."""
    if when is None:
        return modifier
    both = combined(modifier.when or fx.Condition(), when)
    return modifier.but(when=both) if both and hasattr(modifier.effect, "when") else None


def _standing(modifier: VerbClause, whom: fx.ForSoldiers | None, card: CardDraft) -> VerbClause | None:
    if not modifier.is_a(*MODIFIERS) or modifier.is_a(fx.FixRoll):
        return None if whom else modifier
    if modifier.duration == "once" and not card.is_held:
        return None
    is_theirs = card.kind == "hostile" or (modifier.side != "soldiers" and not card.is_held)
    if is_theirs and modifier.stat in ("attack", "cover-roll") and modifier.when and modifier.when.location:
        return None  # For a Hostile's attack the engine tests the Location of the target, and not its own.
    if card.kind == "hostile":
        return _on_hostile(modifier, whom, card)
    if isinstance(modifier.effect, fx.Ban) and card.kind not in BANNED_ON[modifier.effect.what]:
        return None
    shared = _for_soldiers(modifier, whom, card) if whom else modifier
    if not shared or shared.becomes or (shared.whose == "it" and card.kind != "event"):
        return None
    return _placed(shared, card, here=whom is not None and whom.where == "here")


def _for_soldiers(modifier: VerbClause, whom: fx.ForSoldiers, card: CardDraft) -> VerbClause | None:
    if whom.pick != "each" or whom.where not in ("any", "here") or (whom.other and not card.is_held):
        return None
    here = whom.where == "here"
    modifier = replace(modifier, whose=modifier.whose or "you")
    if card.is_held:
        modifier = modifier.but(
            whom=("others-here" if here else "others") if whom.other else "here" if here else "team"
        )
    elif card.kind == "event" and not here:
        return None
    if whom.kinds and (whom.kinds, modifier.stat) != (("player",), "hand-size"):  # Only they have a hand.
        return _with_condition(modifier, fx.Condition(soldier=whom.kinds))
    return modifier


def _placed(modifier: VerbClause, card: CardDraft, here: bool) -> VerbClause | None:
    """Says in which spaces the modifier counts."""
    kind, what = card.kind, getattr(modifier.effect, "what", "") if modifier.is_a(fx.Ban) else ""
    if (modifier.stat, kind) == ("xp", "objective") and not modifier.duration:
        return None  # It may mean Hostiles anywhere.
    if modifier.space == "previous" and kind not in ("objective", "location"):
        return None
    drawn = {"event": (None, "this"), "location": ("previous",)}.get(kind, ())
    if modifier.stat.startswith("hostile-") and modifier.space in drawn:
        return None  # That Location's Hostiles have been drawn.
    if (what, kind) == ("attack", "objective") and not here:
        return None  # It may mean attacks on the Objective, or from it.
    if what == "attack-into" and modifier.whose == "hostiles" and "targets" in card.fields:
        return None  # The ban would shelter the targets too.
    if kind in OF_THE_MISSION and getattr(modifier.effect, "per", None):
        modifier = replace(modifier, every=True)
    if modifier.stat == "incoming" and not (
        card.is_held if modifier.whose == "you" else kind in ("location", "objective", "event")
    ):
        return None
    if kind == "event" and card.fields.get("stays") == "hostile":
        is_its_own = modifier.stat and modifier.whose in ("hostiles", "it") and not modifier.every
        return modifier.but(side="soldiers") if is_its_own else None
    if kind == "event" and (modifier.side != "soldiers" or modifier.whose == "it") and not modifier.space:
        return None
    if modifier.every and not modifier.whose and not card.is_held and modifier.stat in ("attack", "cover-roll"):
        by_mode = modifier.when and modifier.when.modes  # Only Soldiers' attacks have modes.
        modifier = replace(modifier.but(side="soldiers" if by_mode else "both"), whose="both")
    if not card.is_held and modifier.every and modifier.stat in OF_SPACES and not modifier.space:
        if kind not in OF_THE_MISSION:
            return None
        modifier = replace(modifier.but(where="every"), names_space=True)
    if modifier.stat and not is_exact(modifier, card):
        return None
    everywhere = (kind in OF_THE_MISSION and not what.startswith("buy")) or (
        kind == "objective" and (what == "place" or (what in ("move", "enter") and modifier.every))
    )
    everywhere |= kind == "objective" and modifier.stat in ("moves", "place-cost", "environ-rolls")
    everywhere |= kind in ROUTE and modifier.duration == "mission" and modifier.stat not in OF_SPACES
    if everywhere and not here and not modifier.space:
        modifier = modifier.but(where="every")
    # By the time that an Objective is activated, the Locations have been placed and have drawn their Hostiles.
    too_late = what == "place" or (
        modifier.stat.startswith("hostile-") and modifier.space not in (None, "this", "objective")
    )
    from_the_start = modifier.duration or (kind == "objective" and too_late)
    return modifier.but(lasts="mission") if kind in ROUTE and from_the_start else modifier


def _on_hostile(modifier: VerbClause, whom: fx.ForSoldiers | None, card: CardDraft) -> VerbClause | None:
    """A Hostile's text is about itself, unless it names other Hostiles or the Soldiers in its Location."""
    here = modifier.space == "this"
    if whom:
        is_aura = whom == fx.ForSoldiers(effects=(), where="here") and modifier.stat and modifier.side == "soldiers"
        return modifier.but(whom="here") if is_aura and not modifier.space else None
    if modifier.stat and modifier.space in (None, "this"):
        if modifier.whose == "others":
            return modifier.but(whom="others-here" if here else "others")
        if modifier.whose == "hostiles" and modifier.every:
            return modifier.but(whom="here" if here else "team")
    if isinstance(modifier.effect, fx.Add) and modifier.becomes and isinstance(modifier.effect.amount, int):
        return modifier.but(amount=modifier.effect.amount - card.fields.get("cover", 1))
    is_armed = modifier.when and (modifier.when.weapon or modifier.when.modes)
    if modifier.stat in ("attack", "cover-roll") and not modifier.whose and (modifier.every or is_armed):
        return None  # It may mean the Soldiers' rolls.
    if modifier.is_a(fx.Ban):
        return modifier if modifier.whose == "it" else None
    return None if modifier.whose == "you" or (modifier.stat and not is_exact(modifier, card)) else modifier
