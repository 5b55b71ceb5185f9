"""An embedded Hostile is in no deck. The card that it names puts it in play (HOS-12)."""

from msgspec.structs import replace

from cards.effects import Present
from cards.importer.grammar.words import has, pattern
from cards.importer.sheet.rows import SheetRow
from cards.kinds import AnyCard, HostileCard, cards_named

LINE = r"(?im)^[ \t]*embedded(?:[ :]*\([ \"“]*([^()\n]+?)[ \"”]*\))?[ .]*$"


def is_embedded(row: SheetRow) -> bool:
    return "embedded" in row.type.lower() or ("mbedded" in row.notes and has(LINE, row.notes))


def host_name(row: SheetRow) -> str:
    """The name in `Embedded (NAME)`. It is empty if the other card names the Hostile instead."""
    found = pattern(LINE).search(row.notes)
    return (found and found[1]) or ""


def as_plain_hostile(row: SheetRow) -> SheetRow:
    """The row without that line. A dash for its value means that it has none."""
    stats = pattern(r"(?i)\bEV ?: ?(?:-|none|n/a)(?!\S)").sub("EV:0", row.stats)
    return row._replace(stats=stats, notes=pattern(LINE).sub("", row.notes, count=1))


def with_embedded(host: AnyCard, hostile: HostileCard) -> AnyCard:
    """A card that already names the Hostile, as an Objective names its quarry, must not bring a second one."""
    if hostile.id in cards_named(host):
        return host
    return replace(host, effects=(*host.effects, Present(hostile.id)))
