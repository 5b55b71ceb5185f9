"""The addresses of the pages for real cards."""

from cards.files import MAX_BYTES
from mission.cardgame.web.real_cards import collection, keywords, start
from mission.web.server.requests import get, post
from mission.web.server.uploads import upload

ROUTES = (
    get("/cardgame/real", start.ways),
    get("/cardgame/blank", start.blank_form),
    post("/cardgame/blank", start.start_blank),
    upload("/cardgame/import", collection.import_sheet, MAX_BYTES),
    get("/cardgame/keyword", keywords.show),
    post("/cardgame/keyword", keywords.teach),
)
