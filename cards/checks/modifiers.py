"""Whether anything reads a modifier where it is printed, and can test its condition."""

from collections.abc import Sequence

from cards import effects as fx
from cards import kinds as k
from cards.terms import ATTACK_STATS, HOSTILE_ROLL, HOSTILE_TURN, OF_A_SOLDIER, OF_THE_TABLE, SPACE_STATS, parts_of

OF_HOSTILES = ("attack", "cover-roll", "cover")  # The only numbers that a Hostile has too.
AGAINST_IT = ("suppress-kills", "attack-cost", "xp", "ban-attack-into")  # On a Hostile, these concern attacks on it.
ON_A_HOSTILE = (*OF_HOSTILES, *AGAINST_IT, "fixed-attack", "fixed-cover", "no-cover", "entrance", "reinforcements")
OF_THE_SET_UP = ("ban-buy", "ban-buy-ammo")

# The parts of a condition that each kind of roll can test.
OF_A_HOSTILE = ("location", "target", "value", "suppressed", "quarry", "fresh", "stands_in")
OF_A_HOSTILE_ATTACK = (*OF_A_HOSTILE, "range", "weapon")
OF_AN_ATTACK = (*OF_A_HOSTILE_ATTACK, "modes")
STANDING_FACTS = tuple(part for part in OF_THE_TABLE if part != "first")
OF_THE_SPACE = tuple(part for part in STANDING_FACTS if part not in OF_A_SOLDIER)
TESTED_BY: dict[str, Sequence[str]] = {
    "ban-buy": ("card", "cost"),
    "ban-buy-ammo": ("card", "cost"),
    "ban-place": ("card", "location", "space", "turn", "timer", "hostiles_in_play", *OF_A_SOLDIER),
    "ban-play": ("card", "location", *STANDING_FACTS),
    "ban-activate": ("card", "location", *STANDING_FACTS),
    "ban-attack-into": (*OF_AN_ATTACK, *STANDING_FACTS),
    "reload-cost": ("weapon", "location", *STANDING_FACTS),
    "hostile-value": ("location", *OF_THE_SPACE),
    "hostile-multiple": ("location", *OF_THE_SPACE),
    "place-cost": ("card", "location", "space", "turn", "timer", *OF_A_SOLDIER),
    "incoming": (*OF_A_HOSTILE_ATTACK, *STANDING_FACTS),
    "reinforcements": ("location", *OF_THE_SPACE),
    "loadout": ("location",),
}

# The (stat, side) pairs that each moment reads.
SOLDIER_ATTACK = {*((stat, "soldiers") for stat in ATTACK_STATS), ("cover", "hostiles")}
HOSTILE_ATTACK = {
    *((stat, "hostiles") for stat in ("attack", "cover-roll", "fixed-attack", "fixed-cover")),
    ("cover", "soldiers"),
}
DECLARED = SOLDIER_ATTACK - {(stat, "soldiers") for stat in ("attack-cost", "xp", "reload-cost", "ban-attack")}
MOVE = {(stat, "soldiers") for stat in ("movement", "entrance", "penalties")}
READ_AT = {
    "attack": {*DECLARED, ("actions", "soldiers")},
    "rolled": {*DECLARED, ("actions", "soldiers")}
    - {(stat, "soldiers") for stat in ("dice", "screening", "bolt-action")},
    "entrance": {*MOVE, ("actions", "soldiers")},
    **{timing: {*HOSTILE_ATTACK, ("no-suppress", "soldiers"), ("incoming", "soldiers")} for timing in HOSTILE_TURN},
}


def why_it_never_stays(card: k.Card) -> str | None:
    if isinstance(card, k.ActionCard) and card.retain is None and "retain" not in card.unknown:
        return "an Action card without 'retain' never stays in play; put this under 'effects'."
    if isinstance(card, k.EventCard) and card.stays is None:
        return "an Event without 'stays' never stays in play; put this under 'effects'."
    return None


def _stat(modifier: fx.Modifier) -> str:
    return fx.bonus_of("", modifier).stat


def _reads(modifier: fx.Modifier) -> set[tuple[str, str]]:
    bonus = fx.bonus_of("", modifier)
    return {(bonus.stat, side) for side in ("soldiers", "hostiles") if bonus.side in (side, "both")}


def _is_laid(modifier: fx.Modifier) -> bool:
    """Whether the modifier applies to spaces of the route, whoever holds the card."""
    stat = _stat(modifier)
    return fx.reach_of(modifier) != "this" or (stat in SPACE_STATS and stat not in ("entrance", "reinforcements"))


def played_problem(modifier: fx.Modifier, timing: str, on_space: bool) -> str:
    """Why a modifier among a card's effects would do nothing."""
    if fx.sharing_of(modifier) != "holder":
        return "'whom' counts only under 'always'; put this within 'soldiers'."
    if _stat(modifier) in OF_THE_SET_UP:
        return "the team is bought before any effect happens; put this under 'always'."
    if fx.duration_of(modifier) == "once":
        if on_space or _is_laid(modifier) or not _reads(modifier) & (DECLARED | MOVE):
            return "only a bonus to a Soldier's own attack or Move can last 'once'."
        if timing in (*HOSTILE_TURN, "hostile-turn-end") and _reads(modifier) & MOVE:
            return f"no Move follows timing '{timing}' in that turn."
        return _modifier_problem(modifier, is_laid=False)
    is_laid = on_space or _is_laid(modifier) or fx.duration_of(modifier) != "usual"
    return _modifier_problem(modifier, is_laid) or ("" if is_laid else _timing_problem(modifier, timing))


def _timing_problem(modifier: fx.Modifier, timing: str) -> str:
    if isinstance(modifier, fx.FixRoll) and modifier.side == "hostiles" and timing not in HOSTILE_ROLL:
        return f"a Hostile's roll is fixed at timing {', '.join(HOSTILE_ROLL)}, not '{timing}'."
    if timing in READ_AT and not _reads(modifier) & READ_AT[timing]:
        bonus = fx.bonus_of("", modifier)
        return f"nothing at timing '{timing}' reads '{bonus.stat}' of the side '{bonus.side}'."
    return ""


def _tested(modifier: fx.Modifier, is_laid: bool, on_hostile: bool) -> Sequence[str]:
    stat = _stat(modifier)
    reads = {(stat, "hostiles")} if on_hostile and stat not in AGAINST_IT else _reads(modifier)
    if stat == "entrance" and (is_laid or on_hostile):  # A space's Entrance cost is the same for all.
        return ("location", *OF_THE_SPACE)
    if reads & SOLDIER_ATTACK:
        return TESTED_BY.get(stat, (*OF_AN_ATTACK, *STANDING_FACTS))
    is_incoming = reads & HOSTILE_ATTACK or stat == "no-cover"
    return TESTED_BY.get(stat, (*(OF_A_HOSTILE_ATTACK if is_incoming else ("location",)), *STANDING_FACTS))


def _modifier_problem(modifier: fx.Modifier, is_laid: bool, on_hostile: bool = False) -> str:
    if isinstance(modifier, fx.FixRoll):
        sides = 10 if modifier.roll == "attack" else 6
        values = modifier.value if isinstance(modifier.value, tuple) else (modifier.value,)
        return "" if all(1 <= value <= sides for value in values) else f"the value must be a face of a d{sides}."
    tested = _tested(modifier, is_laid, on_hostile)
    if isinstance(modifier, fx.Add):
        is_theirs = modifier.side == "hostiles" or (modifier.side == "both" and modifier.to in AGAINST_IT)
        if is_theirs and modifier.to not in (*OF_HOSTILES, "hostile-value"):
            return f"Hostiles have no '{modifier.to}'."
        if modifier.per == "wound" and "health" not in tested:
            return "no Soldier's Wounds are known when this is counted."
    untested = [part for part in parts_of(modifier.when) if part not in tested]
    return f"its condition never holds: '{untested[0]}' is not known when this is counted." if untested else ""


def standing_problem(card: k.Card, modifier: fx.Modifier) -> str:
    """Why an entry of `always` would do nothing on this card."""
    stat, where = _stat(modifier), fx.reach_of(modifier)
    is_hostile, is_shared = isinstance(card, k.HostileCard), fx.sharing_of(modifier) != "holder"
    if fx.has_brackets(modifier) and not (
        isinstance(card, k.Playable | k.KeywordCard) and isinstance(modifier, fx.Add)
    ):
        return "has an upgraded value, but nobody can upgrade it here."
    if problem := why_it_never_stays(card) or _ban_problem(card, modifier):
        return problem
    if fx.duration_of(modifier) == "once":
        return "a standing modifier cannot last 'once'; put this under 'effects'."
    if is_shared and not isinstance(card, k.Playable | k.KeywordCard | k.HostileCard):
        return "'whom' counts only on a Soldier's cards and on Hostiles; here, use 'where'."
    if is_hostile and stat == "hostile-value" and where == "every":
        return _modifier_problem(modifier, is_laid=True)
    guards = is_hostile and where == "this" and stat in ("ban-enter", "ban-attack-into")
    if isinstance(card, k.Playable | k.HostileCard) and _is_laid(modifier) and not guards:
        return "only a card of the route changes Locations while in play; put this under 'effects'."
    if is_hostile and not is_shared and stat not in ON_A_HOSTILE:
        return f"a Hostile's text is about itself, and it has no '{stat}'. For an aura, set 'whom'."
    if isinstance(card, k.HostileCard) and stat == "reinforcements" and not is_shared and card.reinforce is None:
        return "does nothing without a 'reinforce' range. For its Location's draws, set 'whom'."
    if (isinstance(card, k.PlaceCard) or is_hostile) and stat == "penalties":
        return "only a Soldier's own cards ignore Entrance penalties."
    if isinstance(card, k.MissionCard) and stat.startswith("hostile-") and where == "this":
        return "no Hostiles are drawn for the Mission; set 'where' to 'next' or 'every'."
    is_laid = not isinstance(card, k.Playable | k.KeywordCard)
    return _modifier_problem(modifier, is_laid, on_hostile=is_hostile and not is_shared)


def _ban_problem(card: k.Card, modifier: fx.Modifier) -> str:
    stat, where = _stat(modifier), fx.reach_of(modifier)
    if isinstance(card, k.KeywordCard):
        return ""
    if stat in OF_THE_SET_UP and not isinstance(card, k.MissionCard | k.SituationCard):
        return "only a Mission or a Situation limits what the team buys."
    if isinstance(card, k.SituationCard) or getattr(card, "stays", None) == "team":
        return ""
    if stat in ("ban-place", "place-cost") and where in ("this", "objective"):
        return "no Location is ever placed there; set 'where' to 'next' or 'every'."
    if stat == "ban-activate" and isinstance(card, k.ObjectiveCard) and where != "this":
        return "this would start only once the Objective is active; leave out 'where'."
    if stat == "ban-activate" and not isinstance(card, k.ObjectiveCard) and where in ("this", "locations"):
        return "only the Objective is activated; set 'where' to 'objective'."
    return ""
