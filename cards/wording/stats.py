"""A card's numbers and tables, as text. What the player has not been asked for yet shows as `?`."""

from typing import NamedTuple

from cards import kinds as k
from cards.notation import numbers
from cards.wording.effects import roll_spans
from cards.wording.terms import band_result

SOLDIER_KINDS = {"player": "Player Soldier", "non-player": "Non-Player Soldier", "squad": "Squad Soldier"}


class Grid(NamedTuple):
    headings: list[str]
    rows: list[list[str]]


def is_unknown(card: k.Card, *fields: str) -> bool:
    """Whether the player has not been asked for one of these yet. A field may name one row, as "ranges.1" does."""
    return any(field in card.unknown or field.partition(".")[0] in card.unknown for field in fields)


def shown(card: k.Card, field: str, value: object, part: int | None = None) -> str:
    """The value, unless the field, or this row or column of it, is unknown."""
    return "?" if is_unknown(card, f"{field}.{part}") else str(value)


def kind_name(card: k.Card) -> str:
    return SOLDIER_KINDS[card.kind] if isinstance(card, k.SoldierCard) else str(card.__struct_config__.tag).title()


def group_of(card: k.Card) -> str:
    """The card's region or Hostile deck, if it has one."""
    if isinstance(card, k.HostileCard | k.SideCard):
        return card.deck
    return card.region if isinstance(card, k.PlaceCard | k.ActionCard | k.EventCard) else ""


def figures(card: k.Card) -> list[tuple[str, str]]:
    """The numbers at the head of the card, each with its label."""
    found: list[tuple[str, str]] = []

    def show(label: str, field: str, always: bool = True, value: object = None) -> None:
        value = getattr(card, field) if value is None else value
        if always or value or field in card.unknown:
            found.append((label, shown(card, field, "none" if value is None else value)))

    if isinstance(card, k.SoldierCard | k.Bought):
        show("Cost", "cost")
    if isinstance(card, k.Gear):
        show("Weight", "weight", value=card.weighs)
    match card:
        case k.SoldierCard():
            for field in ("health", "movement", "cover"):
                show(field.title(), field)
            show("Loadout", "loadout", card.kind == "player")
            show("Unarmed", "unarmed")
            show("XP", "xp", False)
            show("CX", "cx", False)
        case k.WeaponCard():
            show("Penetration", "penetration", False)
            show("Ammo", "ammo", False)
        case k.EquipmentCard():
            show("Counters", "counters", False)
        case k.HostileCard():
            for field in ("value", "reticles", "cover", "range"):
                show(field.title(), field)
            show("Penetration", "penetration", False)
        case k.MissionCard():
            show("Resources", "resources")
            show("Time", "time")
            show("Objective space", "objective_space")
            show("Loadout", "loadout", False, f"{card.loadout:+}" if card.loadout else 0)
    if isinstance(card, k.PlaceCard):
        show("Entrance", "entrance", isinstance(card, k.Contested))
        show("Reinforce", "reinforce", isinstance(card, k.Contested) or card.reinforce is not None)
    return found


def grids(card: k.Card) -> list[Grid]:
    match card:
        case k.WeaponCard() if card.styles:
            return [_styles(card)] if card.melee and len(card.ranges) == 1 else [_ranges(card), _styles(card)]
        case k.WeaponCard():
            modes = [[mode.title(), str(dice)] for mode, dice in card.modes.items()]
            return [_ranges(card), Grid(["Mode", "Rolls"], [["?", "?"]] if "modes" in card.unknown else modes)]
        case k.SoldierCard() if card.by_health or _unknown_parts(card, "by_health"):
            return [_by_health(card)]
        case k.HostileCard() if card.attack or _unknown_parts(card, "attack") or "attack" in card.unknown:
            return [_attack(card)]
        case k.Contested() if card.hostiles or "hostiles" in card.unknown:
            return [_hostile_values(card)]
    return []


def _unknown_parts(card: k.Card, field: str) -> list[int]:
    parts = [name.removeprefix(f"{field}.") for name in card.unknown]
    return sorted(int(part) for part in parts if part.isdecimal())


def _ranges(card: k.WeaponCard) -> Grid:
    if "ranges" in card.unknown:
        return Grid(["Range", "Hit"], [["?", "?"]])
    unasked = _unknown_parts(card, "ranges")
    known = [row for row in card.ranges if not numbers(row.range) <= set(unasked)]
    rows = [[str(row.range), str(row.hit), str(row.reload or "-")] for row in known]
    rows += [[str(distance), "?", "?"] for distance in unasked]
    width = 3 if any(row.reload for row in known) else 2
    return Grid(["Range", "Hit", "Reload"][:width], [row[:width] for row in rows])


def _styles(card: k.WeaponCard) -> Grid:
    rows = []
    for mode, dice in card.modes.items():
        style = card.styles.get(mode, k.Style(card.ranges[0].hit, card.penetration))
        needs = ([f"{style.xp} XP"] if style.xp else []) + ([" or ".join(style.needs)] if style.needs else [])
        hit = str(style.hit) if mode in card.styles or len(card.ranges) == 1 else "by range"
        rows.append([mode.title(), str(dice), hit, str(style.penetration), ", ".join(needs)])
    width = 5 if any(row[4] for row in rows) else 4
    return Grid(["Mode", "Rolls", "Hit", "Pen", "Needs"][:width], [row[:width] for row in rows])


def _by_health(card: k.SoldierCard) -> Grid:
    reach = max((len(row.hit) for row in card.by_health), default=0)
    rows = []
    for health in range(card.health, 0, -1):
        row = card.row(health)
        cells = [row.actions, *row.hit, *["-"] * (reach - len(row.hit))]
        rows.append([str(health), *(shown(card, "by_health", cell, health) for cell in cells)])
    return Grid(["Health", "Actions", *(f"Range {distance}" for distance in range(reach))], rows)


def _attack(card: k.HostileCard) -> Grid:
    """A column of rolls for each count of reticles, and a row for each result."""
    unasked = _unknown_parts(card, "attack")
    columns: dict[int, dict[str, list[str]] | None] = dict.fromkeys(unasked)
    severity: dict[str, tuple[bool, int, bool, bool]] = {}
    for column in card.columns:
        if column.reticles in unasked or "attack" in card.unknown:
            continue
        bands = sorted(column.bands, key=lambda band: band.roll)
        if not bands or bands[0].roll > 1:
            bands.insert(0, k.Band(1))
        spans = columns[column.reticles] = {}
        for band, span in zip(bands, roll_spans(band.roll for band in bands), strict=True):
            spans.setdefault(band_result(band), []).append(span)
            severity[band_result(band)] = (band.kill, band.wounds, band.all, band.again)
    columns = columns or {1: None}
    lows = sorted(columns, reverse=True)
    highs = [card.reticles, *(low - 1 for low in lows[:-1])]
    headings = [f"{high}-{low}" if high > low else str(low) for high, low in zip(highs, lows, strict=True)]
    rows = [
        ["?" if (rolls := columns[low]) is None else ", ".join(rolls.get(result, ())) for low in lows] + [result]
        for result in sorted(severity, key=severity.__getitem__) or ["?"]
    ]
    return Grid([*(["Roll"] if len(lows) == 1 else [f"Roll ({each})" for each in headings]), "Attack"], rows)


def _hostile_values(card: k.Contested) -> Grid:
    values = card.hostiles or (0,)
    rows = len(card.bands) + 1 if card.unknown else len(values)
    spans = roll_spans([1, *(top + 1 for top in card.bands[: rows - 1])]) if rows > 1 else ["any"]
    cells = [shown(card, "hostiles", values[min(row, len(values) - 1)], row) for row in range(len(spans))]
    return Grid(["Resources", "Hostiles"], [list(pair) for pair in zip(spans, cells, strict=True)])
