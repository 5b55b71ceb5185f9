"""Teaching a keyword from a card that prints it (KEY-7)."""

from collections.abc import Mapping

from starlette.responses import Response

from cards.errors import BadInput
from cards.keywords import by_name, meaning_of, without_number
from cards.wording.terms import MOMENTS
from mission.cardgame.setup.own_cards import read_own_cards
from mission.cardgame.setup.own_keywords import keyword_from, teach_keyword
from mission.cardgame.web.library import library
from mission.web.visits import Visit

LONGEST_NAME = 60
LONGEST_MEANING = 400


def show(visit: Visit, faults: Mapping[str, str] | None = None, is_taught: bool = False) -> Response:
    cards, name = {**read_own_cards().cards, **library(visit.site.packs).pack.cards}, visit.text("name")
    return visit.page(
        "cardgame/real/keyword.html",
        400 if faults else 200,
        name=name if faults or is_taught else without_number(name),
        printed_on=cards.get(visit.text("card")),
        meaning=meaning_of(name, by_name(cards)),
        names=cards,
        moments=MOMENTS,
        typed=visit.fields,
        faults=faults or {},
        is_taught=is_taught,
        longest=LONGEST_MEANING,
    )


def teach(visit: Visit) -> Response:
    name, text, moment = " ".join(visit.text("name").split()), visit.text("text"), visit.text("moment")
    faults = {}
    if not any(map(str.isalpha, name)) or len(name) > LONGEST_NAME:
        faults["name"] = f"Give the keyword as it is printed, in at most {LONGEST_NAME} characters."
    if not any(map(str.isalpha, text)) or len(text) > LONGEST_MEANING:
        faults["text"] = f"Say what it means, in at most {LONGEST_MEANING} characters."
    if moment and moment not in MOMENTS:
        faults["moment"] = "Choose one of the moments."
    if faults:
        return show(visit, faults)
    try:
        teach_keyword(keyword_from(name, text, moment or None))
    except BadInput as error:
        return show(visit, {"text": str(error)})
    return show(visit, is_taught=True)
