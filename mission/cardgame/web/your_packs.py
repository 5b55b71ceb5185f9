"""The player's own packs, described cards and taught keywords: listing, renaming and removing them."""

from collections import Counter
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.responses import Response

from cards.errors import BadInput
from cards.keywords import by_name, meaning_of
from cards.kinds import Card, SideCard
from cards.loading.locate import pack_name
from mission.cardgame.real_cards import renaming
from mission.cardgame.rules.state.setup import OWN_CARDS
from mission.cardgame.setup.catalog import OWN_KEYWORDS, pack_places
from mission.cardgame.web.library import shelves
from mission.cardgame.web.real_cards.collection import MOST_LISTED
from mission.core.home import pack_folder
from mission.session.standing_packs import keep_standing_packs, standing_packs
from mission.session.trash import move_to_trash, trashed
from mission.web.server.requests import PageRequest, get, go_to, post

URL = "/cardgame/packs"


def _places() -> dict[str, Path]:
    """Returns where each pack in the player's folder is, faulty ones included."""
    places = {pack_name(place): place for place in pack_places() if place.parent == pack_folder()}
    return {name: place for name, place in places.items() if name not in (OWN_CARDS, OWN_KEYWORDS)}


def _place(request: PageRequest) -> Path:
    if (place := _places().get(request.path["name"])) is None:
        raise HTTPException(404, "There is no such pack. It may have been renamed, or moved to the trash.")
    return place


def listing(request: PageRequest) -> Response:
    catalog = shelves(request.site.packs).catalog
    sizes = {each.name: len(each.ids(Card)) for each in catalog.packs}
    return request.page(
        "cardgame/your_packs.html",
        here="/cardgame/cards",
        packs={name: sizes.get(name) for name in _places()},
        standing=standing_packs(),
        own={name: renaming.cards_in(name) for name in (OWN_CARDS, OWN_KEYWORDS)},
        warnings=catalog.warnings,
        folder=pack_folder(),
    )


def _numbered(card: Card) -> str:
    return f"{card.name} ({', '.join(card.numbers)})" if card.numbers else card.name


def show(request: PageRequest) -> Response:
    """The lines to apply and the keywords come from the cards as they are now, so the report follows any edit."""
    from cards.importer.collection import manual_lines, side_deck_notes
    from cards.importer.pack_writing import stored_report
    from mission.cardgame.real_cards import playable

    place, name = _place(request), request.path["name"]
    found = next((each for each in shelves(request.site.packs).catalog.packs if each.place == place), None)
    cards = [found.pack.cards[card_id] for card_id in found.ids(Card)] if found else []
    meanings = by_name(found.pack.cards) if found else {}
    keywords = Counter(keyword for card in cards for keyword in card.keywords).most_common(MOST_LISTED)
    report, played = stored_report(place), [card for card in cards if not isinstance(card, SideCard)]
    return request.page(
        "cardgame/your_pack.html",
        here="/cardgame/cards",
        name=name,
        size=len(cards) if found else None,
        report=report,
        regions=playable.playable_in(place) if found else None,
        no_mission=playable.NO_MISSION,
        no_rules=playable.NO_RULES,
        side=side_deck_notes(report.side) if report else (),
        manual=[(_numbered(card), line) for card in played for line in manual_lines(card)],
        keywords=[(keyword, copies, meaning_of(keyword, meanings) is not None) for keyword, copies in keywords],
        replaced=next(
            (item for item in trashed() if (item.kind, item.title, item.replaced) == ("pack", name, True)), None
        ),
        most=MOST_LISTED,
    )


def _refuse_if_extended(request: PageRequest, name: str) -> None:
    catalog = shelves(request.site.packs).catalog
    if heirs := [each.name for each in catalog.packs if each.name != name and name in each.pack.family(each.name)]:
        raise BadInput(
            f"The pack '{heirs[0]}' extends '{name}', and would stop working. Remove or edit that one first."
        )


def remove(request: PageRequest) -> Response:
    place, name = _place(request), request.path["name"]
    _refuse_if_extended(request, name)
    request.tell(f"The pack '{name}' is in the trash.", undo=move_to_trash("pack", name, [place]))
    return go_to(URL)


def rename(request: PageRequest) -> Response:
    place, old, standing = _place(request), request.path["name"], standing_packs()
    _refuse_if_extended(request, old)
    new = renaming.rename_pack(place, request.text("name"))
    if old in standing:
        keep_standing_packs([new if name == old else name for name in standing])
    request.tell(f"The pack is now called '{new}'.")
    return go_to(URL)


def stop_adding(request: PageRequest) -> Response:
    keep_standing_packs([name for name in standing_packs() if name != request.path["name"]])
    request.tell(f"The pack '{request.path['name']}' is no longer added to every game.")
    return go_to(URL)


def remove_card(request: PageRequest) -> Response:
    item = renaming.remove_card(request.path["name"], request.path["card"])
    request.tell(f"{item.title} is in the trash.", undo=item)
    return go_to(URL)


def rename_card(request: PageRequest) -> Response:
    request.tell(f"The card is now called {renaming.rename_card(request.path['card'], request.text('name'))}.")
    return go_to(URL)


ROUTES = (
    get(URL, listing),
    get(f"{URL}/{{name}}", show),
    post(f"{URL}/{{name}}/remove", remove),
    post(f"{URL}/{{name}}/rename", rename),
    post(f"{URL}/{{name}}/stop-adding", stop_adding),
    post(f"{URL}/{{name}}/{{card}}/remove", remove_card),
    post(f"{URL}/{OWN_CARDS}/{{card}}/rename", rename_card),
)
