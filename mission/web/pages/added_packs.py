"""The packs that a game in the browser adds to its own: the server's, and those that are ticked."""

from cards.errors import unknown
from mission.session.standing_packs import keep_standing_packs, pack_names, standing_packs, with_named_packs
from mission.web.server.requests import PageRequest

SEPARATOR = "/"  # Between names in one field. No pack's name has it.


def ticked(request: PageRequest) -> tuple[str, ...]:
    """Those that the form names, or else the standing choice. A name is never tried as a path."""
    if "packs" not in request.fields:
        return standing_packs()
    names = [name for field in request.fields.getlist("packs") for name in field.split(SEPARATOR) if name]
    known = pack_names()
    for name in names:
        if name not in known:
            raise unknown("pack", name[:80], known)
    return tuple(dict.fromkeys(names))


def added_packs(request: PageRequest) -> tuple[str, ...]:
    return with_named_packs(ticked(request), request.site.packs)


def carried(request: PageRequest) -> dict[str, str]:
    """The fields that take the ticks to another page."""
    fields = {"packs": SEPARATOR.join(ticked(request))} if "packs" in request.fields else {}
    return fields | ({"keep-packs": "yes"} if request.text("keep-packs") else {})


def keep_if_asked(request: PageRequest) -> None:
    if request.text("keep-packs"):
        keep_standing_packs(ticked(request))
