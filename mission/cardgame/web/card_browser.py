"""The card browser."""

from starlette.responses import Response

from cards.errors import unknown
from cards.kinds import KINDS, Card
from mission.cardgame.web.library import leaf, shelves
from mission.web.server.requests import PageRequest


def browse(request: PageRequest) -> Response:
    catalog, searches = shelves(request.site.packs)
    kind, pack, group, query = map(request.text, ("kind", "pack", "group", "q"))
    if kind and kind not in KINDS:
        raise unknown("kind of card", kind[:40], KINDS)
    found = [
        (each.name, card_id)
        for name in ([kind] if kind else KINDS)
        for each in catalog.packs
        if pack in ("", each.name)
        for card_id in searches[each.name].search(each.ids(KINDS[name], group or None), query)
    ]
    if query:
        found.sort(key=lambda pair: not searches[pair[0]].is_named(pair[1], query))
    return request.page(
        "cardgame/browser_found.html" if request.from_script else "cardgame/browser.html",
        leaf=leaf(found, request.number("page", 1)),
        packs={each.name: each.pack.cards for each in catalog.packs},
        asked={"q": query, "kind": kind, "group": group, "pack": pack},
        kinds=KINDS,
        groups=sorted({group for each in catalog.packs for group in each.pack.groups(Card)}),
        warnings=catalog.warnings,
    )
