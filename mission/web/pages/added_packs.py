"""Finds the extra packs for a game in the browser: the server's packs, and those that the player ticked."""

from cards.errors import unknown
from mission.session.standing_packs import keep_standing_packs, pack_names, standing_packs, with_named_packs
from mission.web.server.requests import PageRequest

SEPARATOR = "/"  # This separates the names in one field. No pack's name contains it.


def ticked(request: PageRequest) -> tuple[str, ...]:
    """Returns the packs that the form names, or else the player's saved choice. A name is never used as a path."""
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
    """Returns the form fields that carry the ticked packs to another page."""
    fields = {"packs": SEPARATOR.join(ticked(request))} if "packs" in request.fields else {}
    return fields | ({"keep-packs": "yes"} if request.text("keep-packs") else {})


def keep_if_asked(request: PageRequest) -> None:
    if request.text("keep-packs"):
        keep_standing_packs(ticked(request))
