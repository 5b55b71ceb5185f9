"""A collection's spreadsheet, sent from the browser and imported as `mission cards import` does."""

from collections import Counter
from pathlib import PurePosixPath

from starlette.responses import Response

from cards.errors import BadInput
from cards.names import slug
from cards.pack import SHIPPED, load_packs, user_packs
from mission.cardgame.rules.setup import OWN_CARDS
from mission.cardgame.setup.catalog import OWN_KEYWORDS
from mission.core.home import pack_folder
from mission.web.visits import Visit

MOST_LISTED = 300  # Lines of each part of the report.
LONGEST_NAME = 60


def _pack_name(file_name: str) -> str:
    """Of the name's letters and digits alone, and none that Mission uses itself."""
    name = slug(PurePosixPath(file_name).stem)[:LONGEST_NAME].strip("-") or "collection"
    is_taken = name in (OWN_CARDS, OWN_KEYWORDS, "scenarios") or (SHIPPED / name).exists()
    return f"{name}-sheet" if is_taken else name


def import_sheet(visit: Visit, data: bytes) -> Response:
    from cards.importer.collection import collection_from
    from cards.importer.output import EditedFiles, write_collection

    file_name = visit.text("name")[:200] or "The file"
    name, notes, edited = _pack_name(file_name), [], []
    collection = collection_from(data, file_name, taken=load_packs(user_packs(SHIPPED)).cards)
    if collection.cards:
        try:
            notes = write_collection(collection, pack_folder() / name, force="replace" in visit.fields)
        except EditedFiles as error:
            edited = error.names
    elif not collection.rejected:
        raise BadInput(f"{file_name}: no card could be imported, so nothing was written.")
    return visit.page(
        "cardgame/real/report.html",
        409 if edited else 200,
        pack=name,
        collection=collection,
        edited=edited,
        notes=[*notes, *collection.notes],
        keywords=Counter(each.keyword for each in collection.keywords).most_common(MOST_LISTED),
        most=MOST_LISTED,
    )
