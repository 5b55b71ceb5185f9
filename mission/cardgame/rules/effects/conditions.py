"""Whether a card's condition holds (CRD-15)."""

from collections.abc import Sequence

from msgspec.structs import replace

from cards.effects import Condition
from cards.notation import numbers
from cards.terms import OF_A_SOLDIER, parts_of
from mission.cardgame.rules.state.effect_steps import NO_TRAITS, Situation
from mission.cardgame.rules.state.game_state import CardState, Hostile, Soldier
from mission.cardgame.rules.state.kit_cache import kit_of

KILLED_BY = "killed by "  # A mark that starts with this names one kind of attack that has killed a reticle.
STANDS_IN = "stands in "  # This one names a trait of the Hostile's Location.


def traits_of(state: CardState, space: int) -> frozenset[str]:
    card = state.route[space - 1].card
    return card.trait_set if card else NO_TRAITS


def has_trait(wanted: str, traits: frozenset[str]) -> bool:
    """A `wanted` such as "Rifle/Carbine" matches either trait, and "not Rifle/Carbine" matches neither."""
    wanted = wanted.lower()
    if wanted in traits:
        return True
    if wanted.startswith("not "):
        return not has_trait(wanted[4:], traits)
    return "/" in wanted and any(each.strip() in traits for each in wanted.split("/"))


def marks_of(state: CardState, hostile: Hostile) -> frozenset[str]:
    """What a condition can ask about a Hostile, beyond what its card prints."""
    if not state.varying:
        return NO_TRAITS
    facts = (("suppressed", hostile.suppressed), ("quarry", hostile.quarry), ("fresh", hostile.fresh))
    marks = [mark for mark, is_true in facts if is_true] + [KILLED_BY + each for each in hostile.killed_by]
    return frozenset(marks + [STANDS_IN + trait for trait in traits_of(state, hostile.space)])


def about(state: CardState, hostile: Hostile, situation: Situation) -> Situation:
    """The situation, with this Hostile as the one in question."""
    marks = marks_of(state, hostile) | (situation.marks & {"downs"})
    return replace(situation, target=hostile.card.trait_set, value=hostile.card.value, marks=marks)


def holds(when: Condition | None, situation: Situation) -> bool:
    """Tests the parts of a condition that are about one roll, Move or card."""
    return when is None or (
        (when.range is None or situation.range in numbers(when.range))
        and (not when.modes or situation.mode in when.modes)
        and (not when.weapon or has_trait(when.weapon, situation.weapon | {situation.weapon_id}))
        and (not when.location or has_trait(when.location, situation.location))
        and (not when.target or has_trait(when.target, situation.target))
        and (when.value is None or situation.value in numbers(when.value))
        and (when.suppressed is None or when.suppressed == ("suppressed" in situation.marks))
        and (when.quarry is None or when.quarry == ("quarry" in situation.marks))
        and (not when.fresh or "fresh" in situation.marks)
        and (not when.downs or "downs" in situation.marks)
        and (not when.only_by or _killed_only_by(when.only_by, situation.marks))
        and (not when.stands_in or _stands_in(when.stands_in, situation.marks))
        and (when.natural is None or not numbers(when.natural).isdisjoint(situation.naturals))
        and (not when.card or has_trait(when.card, situation.marks))
        and (when.cost is None or situation.value in numbers(when.cost))
    )


def _stands_in(wanted: str, marks: frozenset[str]) -> bool:
    return has_trait(wanted, frozenset(mark.removeprefix(STANDS_IN) for mark in marks if mark.startswith(STANDS_IN)))


def _killed_only_by(wanted: str, marks: frozenset[str]) -> bool:
    attacks = [mark.removeprefix(KILLED_BY).split("/") for mark in marks if mark.startswith(KILLED_BY)]
    return bool(attacks) and all(has_trait(wanted, frozenset(attack)) for attack in attacks)


def table_holds(state: CardState, when: Condition, soldiers: Sequence[Soldier], space: int, timing: str | None) -> bool:
    """Tests the parts of a condition that are about the state of the game. A modifier has no `timing`."""
    place = state.route[space - 1]
    is_personal = any(part in OF_A_SOLDIER for part in parts_of(when))
    return (
        (not is_personal or any(_fits(state, when, soldier) for soldier in soldiers))
        and (not (when.first and timing) or place.entries == (1 if timing == "entered" else 0))
        and (when.hostiles is None or when.hostiles == bool(state.hostiles_in(space)))
        and (when.hostile_cards is None or len(state.hostiles_in(space)) in numbers(when.hostile_cards))
        and (when.timer is None or state.timer in numbers(when.timer))
        and (when.turn is None or state.turn in numbers(when.turn))
        and (when.space is None or space in numbers(when.space))
        and (when.reinforces is None or when.reinforces == bool(place.card and place.card.reinforce is not None))
        and (when.environ is None or when.environ == bool(place.card and place.card.environ))
        and (when.objective is None or when.objective == (space == state.objective_space))
        and (when.placed is None or when.placed == bool(state.locations_placed))
        and (when.hostiles_in_play is None or len(state.hostiles) in numbers(when.hostiles_in_play))
        and (when.entrance is None or (place.card is not None and place.card.entrance in numbers(when.entrance)))
        and (
            when.behind is None or when.behind == any((each.space - space) * state.direction < 0 for each in state.team)
        )
    )


def _fits(state: CardState, when: Condition, soldier: Soldier) -> bool:
    return (
        (not when.soldier or soldier.card.kind in when.soldier)
        and (when.health is None or soldier.health in numbers(when.health))
        and (when.wounded is None or when.wounded == (soldier.health < soldier.card.health))
        and (when.carrying is None or max(0, kit_of(soldier).weight) in numbers(when.carrying))
        and (when.alone is None or when.alone == (len(state.soldiers_in(soldier.space)) == 1))
        and (not when.has or has_trait(when.has, _holdings(state, soldier)))
    )


def _holdings(state: CardState, soldier: Soldier) -> frozenset[str]:
    counters = [each.source.lower() for each in state.lasting if (each.what, each.soldier) == ("counter", soldier.name)]
    return frozenset(counters).union(*[card.called for card in kit_of(soldier).cards])
