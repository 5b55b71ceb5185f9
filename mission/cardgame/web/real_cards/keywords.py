"""Teaching a keyword from a card that prints it (KEY-7)."""

from collections.abc import Iterator, Mapping

from starlette.responses import Response

from cards.errors import BadInput
from cards.keywords import by_name, meaning_of, taught, without_number
from cards.kinds import AnyCard, Card, SkillCard
from cards.wording.terms import MOMENTS
from mission.cardgame.real_cards.described_cards import read_own_cards
from mission.cardgame.real_cards.renaming import cards_in
from mission.cardgame.real_cards.taught_keywords import keyword_from, prints, teach_keyword
from mission.cardgame.setup.catalog import OWN_KEYWORDS
from mission.cardgame.web.library import shelves
from mission.session.game_names import LONGEST_NAME
from mission.web.server.requests import PageRequest

LONGEST_MEANING = 400


def _every_card(request: PageRequest) -> Iterator[tuple[Card, Mapping[str, AnyCard]]]:
    """The player's own cards, each with the cards that it may name."""
    own = read_own_cards().cards
    yield from ((card, own) for card in own.values())
    for each in shelves(request.site.packs).catalog.playable():
        yield from ((each.pack.cards[card_id], each.pack.cards) for card_id in each.ids(Card))


def show(request: PageRequest, faults: Mapping[str, str] | None = None, is_taught: bool = False) -> Response:
    """The cards are drawn as a game would load them, so the page says what is run and not what was typed."""
    name = request.text("name") if faults or is_taught else without_number(request.text("name"))
    cards = list(_every_card(request))
    meanings = by_name({card.id: card for card, _ in cards} | cards_in(OWN_KEYWORDS))
    printing = sorted(
        (pair for pair in cards if prints(pair[0], name)), key=lambda pair: pair[0].id != request.text("card")
    )
    of_each_kind = {type(card): (card, names) for card, names in reversed(printing)}
    meaning = meaning_of(request.text("name"), meanings)
    return request.page(
        "cardgame/real/keyword.html",
        400 if faults else 200,
        name=name,
        samples=[pair for pair in printing if of_each_kind[type(pair[0])][0] is pair[0]],
        printing=len(printing),
        meaning=meaning,
        on_a_skill=taught(SkillCard(id="skill", name=name, keywords=(name,)), meanings),
        recalled=[MOMENTS[at] for at in meaning.recall or ("turn",)] if meaning else [],
        moments=MOMENTS,
        typed=request.fields,
        faults=faults or {},
        is_taught=is_taught,
        longest=LONGEST_MEANING,
    )


def teach(request: PageRequest) -> Response:
    name, text, moment = " ".join(request.text("name").split()), request.text("text"), request.text("moment")
    faults = {}
    if not any(map(str.isalpha, name)) or len(name) > LONGEST_NAME:
        faults["name"] = f"Give the keyword as it is printed, in at most {LONGEST_NAME} characters."
    if not any(map(str.isalpha, text)) or len(text) > LONGEST_MEANING:
        faults["text"] = f"Say what it means, in at most {LONGEST_MEANING} characters."
    if moment and moment not in MOMENTS:
        faults["moment"] = "Choose one of the moments."
    if faults:
        return show(request, faults)
    keyword = keyword_from(name, text, moment or None, (card for card, _ in _every_card(request) if prints(card, name)))
    if keyword.manual and not keyword.recall:
        return show(request, {"moment": "Mission cannot run that on these cards. Choose when it should remind you."})
    try:
        teach_keyword(keyword)
    except BadInput as error:
        return show(request, {"text": str(error)})
    return show(request, is_taught=True)
