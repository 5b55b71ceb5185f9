"""The packs that a game in the browser adds to its own: the server's, and those that are ticked."""

from cards.errors import unknown
from mission.session.standing_packs import keep_standing_packs, pack_names, standing_packs, with_named_packs
from mission.web.server.requests import Visit

SEPARATOR = "/"  # Between names in one field. No pack's name has it.


def ticked(visit: Visit) -> tuple[str, ...]:
    """Those that the form names, or else the standing choice. A name is never tried as a path."""
    if "packs" not in visit.fields:
        return standing_packs()
    names = [name for field in visit.fields.getlist("packs") for name in field.split(SEPARATOR) if name]
    known = pack_names()
    for name in names:
        if name not in known:
            raise unknown("pack", name[:80], known)
    return tuple(dict.fromkeys(names))


def added_packs(visit: Visit) -> tuple[str, ...]:
    return with_named_packs(ticked(visit), visit.site.packs)


def carried(visit: Visit) -> dict[str, str]:
    """The fields that take the ticks to another page."""
    fields = {"packs": SEPARATOR.join(ticked(visit))} if "packs" in visit.fields else {}
    return fields | ({"keep-packs": "yes"} if visit.text("keep-packs") else {})


def keep_if_asked(visit: Visit) -> None:
    if visit.text("keep-packs"):
        keep_standing_packs(ticked(visit))
