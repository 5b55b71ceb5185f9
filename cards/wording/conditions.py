"""A condition in words."""

from cards.terms import Condition
from cards.wording.terms import soldier_kinds, titled


def _either(fact: bool | None, if_so: str, if_not: str) -> str:
    return "" if fact is None else f" {if_so if fact else if_not}"


def unless(trait: str) -> tuple[bool, str]:
    """Whether the trait must be missing, and the trait."""
    is_negated = trait.lower().startswith("not ")
    return is_negated, trait[4:] if is_negated else trait


def card_words(name: str) -> str:
    return " or ".join(titled(each) if each.islower() else each for each in name.split("/"))


def _kind_of(trait: str, things: str) -> str:
    is_negated, trait = unless(trait)
    return f"{things} that are not {trait}" if is_negated else f"{trait} {things}"


def condition(when: Condition | None, located: str = "in") -> str:
    """The condition as a phrase that starts with a space. It is empty if there is no condition."""
    if when is None:
        return ""
    lacks, held = unless(when.has)
    parts = [
        f" in {' or '.join(mode.title() for mode in when.modes)} mode" if when.modes else "",
        f" at range {when.range}" if when.range is not None else "",
        f" against {_kind_of(when.target, 'Hostiles')}" if when.target else "",
        f" {located} {_kind_of(when.location, 'Locations')}" if when.location else "",
        f" of value {when.value}" if when.value is not None else "",
        f" for a {soldier_kinds(when.soldier)}" if when.soldier else "",
        " as the first to enter" if when.first else "",
        _either(when.hostiles, "with Hostiles there", "with no Hostiles there"),
        f" with {when.hostile_cards} Hostile cards there" if when.hostile_cards is not None else "",
        _either(when.reinforces, "with a Reinforce range", "with no Reinforce range"),
        _either(when.environ, "with an Environ there", "with no Environ there"),
        _either(when.objective, "in the Objective", "outside the Objective"),
        _either(when.placed, "if a Location was placed this turn", "if no Location was placed this turn"),
        f" with {when.hostiles_in_play} Hostile cards in play" if when.hostiles_in_play is not None else "",
        f" where the printed Entrance cost is {when.entrance}" if when.entrance is not None else "",
        _either(when.behind, "while a Soldier is behind", "while no Soldier is behind"),
        f" in space {when.space}" if when.space is not None else "",
        f" at Health {when.health}" if when.health is not None else "",
        _either(when.wounded, "while wounded", "while unhurt"),
        f" while carrying {when.carrying} Loadout of gear" if when.carrying is not None else "",
        f" {'without' if lacks else 'with'} {card_words(held)}" if held else "",
        _either(when.alone, "while alone", "with another Soldier there"),
        _either(when.suppressed, "if the Hostile is suppressed", "if the Hostile is not suppressed"),
        _either(when.quarry, "if the Objective names the Hostile", "if the Objective does not name the Hostile"),
        f" while the Hostile is in {_kind_of(when.stands_in, 'Locations')}" if when.stands_in else "",
        " in the turn in which the Hostile arrived" if when.fresh else "",
        f" if all its Kills came from {_kind_of(when.only_by, 'attacks')}" if when.only_by else "",
        f" on a natural {when.natural}" if when.natural is not None else "",
        " if the attack would Down a Soldier" if when.downs else "",
        f" while the timer shows {when.timer}" if when.timer is not None else "",
        _turns(when.turn),
        (f" ({when.weapon})" if unless(when.weapon)[0] else f" ({when.weapon} only)") if when.weapon else "",
    ]
    return "".join(parts)


def _turns(span: int | str | None) -> str:
    if isinstance(span, str) and span.removesuffix("+").isdigit() and span.endswith("+"):
        return f" from turn {span[:-1]}"
    return "" if span is None else f" in turn {span}"
