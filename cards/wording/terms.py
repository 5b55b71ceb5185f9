"""Moments, prices and the other small parts of a card's text."""

from collections.abc import Iterable

from cards.names import plural
from cards.notation import figure
from cards.terms import Band, Cost, Environ

MOMENTS = {
    "turn": "in the Soldier turn",
    "attack": "when you declare an attack",
    "entrance": "when you pay an Entrance cost",
    "attack-step": "as the Hostile attack step begins",
    "before-roll": "before a Hostile's roll",
    "after-roll": "after a Hostile's roll",
    "wounds": "when you take Wounds",
    "start": "as the mission starts",
    "turn-start": "as the Soldier turn begins",
    "turn-end": "as the Soldier turn ends",
    "hostile-turn-end": "as the Hostile turn ends",
    "timer": "when the timer moves",
    "placed": "when a Location is placed",
    "activated": "when the Objective is activated",
    "entered": "when a Soldier has entered a Location",
    "cleared": "when a Location's last Hostile is eliminated",
    "vacated": "when a Location's last Hostile is gone",
    "wounded": "when a Soldier has taken Wounds",
    "downed": "when a Soldier is Downed",
    "kill": "when an attack inflicts a Kill",
    "eliminated": "when a Hostile is eliminated",
    "hostile-drawn": "when a Hostile is drawn",
    "hostile-enters": "when a Hostile enters a Soldier's Location",
    "event": "when an Event is drawn",
    "rolled": "after you roll an attack",
    "healed": "when a Soldier is healed",
    "suppressed": "when a Soldier has taken a Suppress",
    "falling": "when a Soldier is about to be Downed",
    "left": "when a Soldier has left a Location",
    "reinforced": "when a reinforcement is drawn",
    "hostile-moves": "when a Hostile is about to close range",
    "missed": "when a Hostile's attack has inflicted no Wound",
}
SPACES = {
    "this": "this Location",
    "next": "the next Location",
    "every": "every Location",
    "locations": "every Location but the Objective",
    "objective": "the Objective",
    "previous": "the previous Location",
    "next-unplaced": "the next Location to be placed",
}


def counted(amount: int | tuple[int, ...], noun: str) -> str:
    return f"{figure(amount)} {noun}{'' if amount == 1 else 's'}"


def titled(name: str) -> str:
    """An id or a field's name, as words."""
    return name.replace("-", " ").replace("_", " ").title()


def price(cost: Cost) -> str:
    parts = [plural(cost.actions, "Action"), f"{cost.xp} XP", plural(cost.counters, "counter")]
    parts += [plural(cost.support, "discard"), plural(cost.time, "turn")]
    parts.append(f"{cost.ammo} ammo{' or an expended weapon' if cost.or_expended else ''}")
    parts += [f"1 {cost.counter}"] if cost.counter else []
    parts += [f"{plural(cost.cards, 'card')} from your hand", f"{cost.gear} Loadout of gear"]
    parts.append(f"{plural(cost.team_actions, 'Action')} from any Soldiers")
    parts += ["this card"] if cost.expend else []
    return " and ".join(part for part in parts if not part.startswith("0"))


def soldier_kinds(kinds: Iterable[str]) -> str:
    return f"{' or '.join(kind.title() for kind in kinds)} Soldier".strip()


def environ_words(environ: Environ) -> str:
    return f"Environ: {environ.kind} {environ.roll}+" + (f", {environ.times} times" if environ.times > 1 else "")


def band_result(band: Band) -> str:
    harm = "Kill" if band.kill else plural(band.wounds, "Wound") if band.wounds else "Miss"
    harms = [harm] if band.kill or band.wounds or not band.words else []
    return ", ".join([*harms, *["All"] * band.all, *["Again"] * band.again, *[band.words] * bool(band.words)])
