"""The card browser."""

from starlette.responses import Response

from cards.errors import unknown
from cards.kinds import KINDS, Card
from cards.loading.locate import SHIPPED, pack_name, user_packs
from mission.cardgame.web.library import leaf, library
from mission.web.visits import Visit


def browse(visit: Visit) -> Response:
    cards = library(visit.site.packs)
    shipped = {pack_name(place): place for place in user_packs(SHIPPED)}
    packs = list(dict.fromkeys([*cards.pack.names, *shipped]))
    kind, pack, group = visit.text("kind"), visit.text("pack"), visit.text("group")
    if kind and kind not in KINDS:
        raise unknown("kind of card", kind[:40], KINDS)
    groups = cards.pack.groups(Card)
    if pack in shipped and pack not in cards.pack.names:  # Only its own scenarios load it.
        cards = library((), [shipped[pack]])
    ids = [card_id for each in ([kind] if kind else KINDS) for card_id in cards.pack.ids(KINDS[each], group or None)]
    ids = [card_id for card_id in ids if not pack or cards.pack.origin(card_id) == pack]
    return visit.page(
        "cardgame/browser_found.html" if visit.from_script else "cardgame/browser.html",
        leaf=leaf(cards.pack, cards.search(ids, visit.text("q")), visit.number("page", 1)),
        names=cards.pack.cards,
        asked={"q": visit.text("q"), "kind": kind, "group": group, "pack": pack},
        kinds=KINDS,
        groups=groups,
        packs=packs,
        warnings=cards.collection.warnings,
    )
