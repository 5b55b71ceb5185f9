"""Reads invented text as if it were printed on a card."""

import msgspec

from cards.importer.making.card_from_text import build_card
from cards.importer.making.notes_column import passages

NUMBERS = {
    "hostile": {"value": 1, "reticles": 3},
    "soldier": {"health": 3},
    "mission": {"resources": 30, "time": 8, "objective_space": 4},
    "weapon": {"ranges": [{"range": 0, "hit": 7}], "modes": {"semi": 1}},
}
NAME = "Prowlers"
KNOWN = {"captain": "captain", "guide": "guide", "knives": "knife", "knife": "knife", "grit": "grit"}
KNOWN |= {"ford": "ford", "lamp": "lamp", "cook": "cook"}


class Sheet:
    def find(self, named):
        return KNOWN.get(named.name)

    def hostiles(self, name):
        return [KNOWN[name]] if name in KNOWN else []

    def launcher(self, shots, held):
        return None


def card_of(kind, notes):
    numbers = {"name": NAME, **NUMBERS.get(kind, {})}
    return build_card(kind, numbers, passages(notes, kind, NAME), Sheet()).card


def read(kind, notes):
    fields = msgspec.json.decode(msgspec.json.encode(card_of(kind, notes)))
    usual = {"type": kind, "id": "card", "name": NAME, **NUMBERS.get(kind, {})}
    return {name: value for name, value in fields.items() if usual.get(name) != value and value != {}}


def add(to, amount, **more):
    return {"do": "add", "to": to, "amount": amount, **more}


def does(verb, **more):
    return {"effects": [{"do": verb, **more}]}


def always(*modifiers):
    return {"always": list(modifiers)}
