"""A collection's spreadsheet, sent from the browser and imported as `mission cards import` does."""

from threading import Lock
from urllib.parse import quote

from starlette.responses import PlainTextResponse, Response

from cards.errors import BadInput, unknown
from cards.pack import SHIPPED, load_packs, user_packs
from mission.core.home import pack_folder
from mission.web.server.requests import PageRequest

MOST_LISTED = 300  # Lines of each part of the report.

_storing = Lock()


def import_sheet(request: PageRequest, data: bytes) -> Response:
    """Answers with the address of the pack's page, or else with a question or the reasons for importing nothing.

    The field `replace` names the pack to replace, and `apart` keeps every earlier one.
    """
    from cards.importer.collection import collection_from
    from cards.importer.pack_writing import files_edited, files_replaced
    from mission.cardgame.real_cards.imported_packs import earlier_imports, free_name, name_for, store

    file_name = request.text("name")[:200] or "The file"
    collection = collection_from(data, file_name, taken=load_packs(user_packs(SHIPPED)).cards)
    if not collection.cards:
        if not collection.rejected:
            raise BadInput(f"{file_name}: no card could be imported, so nothing was written.")
        return request.page("cardgame/real/nothing_imported.html", 400, rejected=collection.rejected, most=MOST_LISTED)
    with _storing:
        name = name_for(file_name)
        earlier = {each.folder.name: each for each in earlier_imports(collection, name)}
        replaced = request.text("replace")
        if replaced and replaced not in earlier:
            raise unknown("earlier import of these cards", replaced[:80], earlier)
        if name in earlier and earlier[name].is_alike and not files_replaced(collection, earlier[name].folder):
            replaced = replaced or name  # The same sheet again, or with more kinds of card: nothing would be lost.
        if earlier and not (replaced or "apart" in request.fields):
            offers = [(each, files_edited(collection, each.folder)) for each in earlier.values()]
            return request.page(
                "cardgame/real/replace.html", 409, file_name=file_name, offers=offers, apart=free_name(name)
            )
        folder = pack_folder() / (replaced or free_name(name))
        store(collection, folder, force=True)
    return PlainTextResponse(f"/cardgame/packs/{quote(folder.name)}")
