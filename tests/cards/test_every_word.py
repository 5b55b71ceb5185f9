"""Every word of an imported card is run or shown. So to add, change or drop one must change the card."""

import re

import msgspec
import pytest

from cards.importer.collection import manual_lines
from cards.importer.grammar.words import BadCard
from cards.wording.rules_text import effect_lines
from tests.cards import test_sentence_parts, test_sentences
from tests.cards.printed import card_of, read
from tests.cards.sheet import EXAMPLE, example_rows, mission
from tests.cards.test_imported_rows import ATTACK, GUN, cards, imported

NOTES = [(kind, notes) for kind, notes, _ in (*test_sentences.UNDERSTOOD, *test_sentence_parts.UNDERSTOOD)]
NOTES += [
    ("weapon", "Each Shell: costs 1.\nLimit 5 Prowlers per Soldier.\n= Rare =\n9mm Ammo (2)."),
    ("equipment", "Salves (3).\nExpend 1 Salve to Heal 2."),
    ("objective", "Destroy 4 Carts: Cover 3, 2 Hits each.\nHostiles Screen Carts."),
    ("location", "Add 2 to the Entrance cost for Vehicles."),
    ("situation", "If the Objective is in Location #5+, Lose 4 RP."),
]
TITLES = re.compile(r"^[^:\n]+\(x\d\):", re.M)  # Of a Service Record's lines, which may be any words.
# What a sentence means just the same without.
FILLERS = """a all an are attack attacks card card's cost counter counters defeat each environ expended fire first
    for gain has in is its location may mission mode once only pay perform place play printed rolls skill soldier space
    spaces targets the their to value when while wounds you your + -or- front-most heal hostile result rein:none"""
NAMES = "barge carts him hutches prowlers prowlers' rest"
SAID_TWICE = "e grenades"  # The card's name says the same.


def places(notes, shape):
    titles = [range(*title.span()) for title in TITLES.finditer(notes)]
    return [found for found in re.finditer(shape, notes) if not any(found.start() in title for title in titles)]


def from_text(kind):
    def build(notes):
        try:
            return [card_of(kind, notes)]
        except BadCard:
            return []

    return build


def from_row(row, column):
    return lambda text: cards([*row[2:column], text, *row[column + 1 : 7]])


CELLS = [(from_text(kind), notes) for kind, notes in NOTES]
CELLS += [
    (from_row(row, column), row[column])
    for row in {tuple(row[2:7]): row for row in example_rows()[1:]}.values()
    for column in (5, 6)
    if cards(row[2:7])
]


def test_a_word_that_is_slipped_in_anywhere_is_shown_or_its_card_is_left_out():
    hidden = []
    for build, text in CELLS:
        for word in places(text, r"[^\s.]+(?:\.\w+)*"):
            changed = f"{text[: word.end()]} never{text[word.end() :]}"
            hidden += [changed for card in build(changed) if "never" not in " ".join(effect_lines(card)).lower()]
    assert hidden == []


def test_every_number_counts():
    ignored = []
    for build, text in CELLS:
        before = build(text)
        # A Soldier's Actions follow the Health table, whose top row has no upper end.
        for number in places(text, r"(?<!\d)(?<!\nA:)\d+(?!\d|-2 2 9)"):
            changed = f"{text[: number.start()]}{int(number[0]) + 1}{text[number.end() :]}"
            ignored += [changed] * (build(changed) == before)
    assert ignored == []


def test_only_fillers_and_names_can_be_dropped_unnoticed():
    idle = set()
    for build, text in CELLS:
        before = build(text)
        for word in places(text, r"(?<!\S)[^\s\d]+(?!\S)"):
            if build(text[: word.start()] + text[word.end() :]) == before:
                idle.add(word[0].lower().strip(".,:"))
    assert idle - {*FILLERS.split(), *NAMES.split(), *SAID_TWICE.split()} == set()


@pytest.mark.parametrize("limit", ["Twice per Mission, {}.", "{}.\nLimit 2 per Location.", "Once each turn, {}."])
@pytest.mark.parametrize("kind", ["action", "skill", "location", "mission", "situation", "hostile"])
def test_a_limit_is_kept_or_its_line_is_manual(kind, limit):
    for text in ("Add 1 to your Attack rolls", "Gain 1 XP when you inflict a Kill", "Pay 1 XP to Heal 1"):
        plain, limited = card_of(kind, f"{text}."), card_of(kind, limit.format(text))
        assert manual_lines(limited) or msgspec.json.encode(limited) != msgspec.json.encode(plain), text
        assert not (kind == "action" and limited.uses)


@pytest.mark.parametrize(
    ("kind", "notes"),
    [
        ("skill", "Night Missions only.\nAdd 2 to your Attack rolls."),
        ("equipment", "Add 1 to your Cover.\nLoses its charm unless it is polished."),
        ("location", "Soldiers gain +1 Cover.\nSnipers excepted, except at dawn."),
        ("action", "Gain 1 XP each turn."),
        ("skill", "When you are Downed, Heal 2."),
        ("skill", "Pay 1 XP to have each Soldier gain a Foxhole."),
        ("equipment", "Expend to gain a Foxhole."),
    ],
)
def test_text_that_would_run_otherwise_than_printed_is_all_manual(kind, notes):
    fields = read(kind, notes)
    assert fields["manual"] == notes.split("\n")
    assert fields.keys() <= {"manual", "recall"}


def test_a_card_that_answers_a_fall_serves_its_user():
    fields = read("action", "Play when another Soldier is Downed.\nDraw 2 cards.")
    assert fields == {"timing": "downed", "effects": [{"do": "draw", "amount": 2}]}


@pytest.mark.parametrize(
    "moment", ["you are Downed", "another Soldier declares an Attack", "a Soldier in your Location suffers a Wound"]
)
def test_a_gain_that_would_go_to_the_wrong_soldier_is_manual(moment):
    fields = read("action", f"Play when {moment}.\nDraw 2 cards.")
    assert ("effects" in fields, fields["manual"][-1]) == (False, "Draw 2 cards.")


def test_help_that_would_go_to_another_soldier_is_manual():
    fields = read("action", "Play when another Soldier declares an Attack.\nRemove 1 Suppress from your Soldier.")
    assert "effects" not in fields


def test_a_later_clause_may_have_a_subject_of_its_own():
    effects = read("action", "Each Soldier draws 1 card and you gain 2 XP.")["effects"]
    assert effects == [{"do": "soldiers", "effects": [{"do": "draw"}]}, {"do": "gain-xp", "amount": 2}]


def test_entering_this_location_is_not_entering_any():
    line = "When a Soldier enters this Location, move the Timer 1 forward."
    (trigger,) = card_of("hostile", line).triggers
    assert (trigger.at, trigger.anywhere) == ("entered", False)
    assert card_of("mission", line).manual == (line,)


def test_a_result_in_doubt_is_not_half_run():
    card = card_of("hostile", "Roll Attack (Range 0)\n4- Jams\n5-8 1 Wound, Jams\n9+ 2 Wounds, if it is dark")
    assert [(band.wounds, band.words) for band in card.attack[0].bands] == [
        (0, "Jams"),
        (1, "Jams"),
        (0, "2 wounds, if it is dark"),
    ]
    assert (card.manual, card.keywords) == (("9+ 2 Wounds, if it is dark",), ("Jams",))


def test_a_lasting_change_to_a_location_ends_when_it_says():
    (effect,) = read("action", "Subtract 2 from the next Location's Entrance cost this turn.")["effects"]
    assert effect["lasts"] == "turn"


def test_a_last_word_is_dropped_only_if_it_names_the_cards_counters():
    assert read("weapon", "Expended.\nOverheats.")["keywords"] == ["Overheats"]
    assert "keywords" not in read("weapon", "Each Dart: costs 1.\nExpended.\nSteel Darts.")


def test_a_line_does_not_overrule_the_stats_in_silence():
    (card,) = cards(["Owls", "Hostile", "", "EV:1\nC:2\nREIN:0", f"{ATTACK}\nReinforce (0-3)."])
    assert (card.reinforce, card.manual) == (0, ("Reinforce (0-3).",))
    found = imported(["Ann", "Non Player Soldier", "", "H:1\nC:1\nA:3", "Health Actions\n1 2"])
    assert "has A:3 in its Stats, but follows its Health table" in found.notes[0]


def test_a_situations_stats_wait_for_its_text():
    (card,) = cards(["Thaw", "Situation", "", "Gain: 9 RP", "If it rains, Gain only 2 RP."])
    assert (card.resources, card.manual) == (0, ("Gain: 9 RP", "If it rains, Gain only 2 RP."))
    (card,) = cards(["Thaw", "Situation", "", "Lose: 2 Boots", ""])
    assert (card.keywords, card.manual) == ((), ("Lose: 2 Boots",))


def test_a_long_line_and_every_word_of_a_type_are_kept():
    line = "Sing " * 700 + "loudly."
    (card,) = cards(["Horn", "Weapon Ranged Silent", "", "RC:1", f"{GUN}\n{line}"])
    assert (" ".join(card.manual), card.traits) == (line, ("Ranged", "Silent"))


def test_imported_cards_play_as_they_are_printed(tmp_path):
    assert mission("cards", "import", EXAMPLE.with_name("as-printed.csv"), "--out", tmp_path / "fen").exit_code == 0
    result = mission("check", EXAMPLE.with_name("as-printed.feature"), "--pack", tmp_path / "fen")
    assert "9 scenarios: 9 hold" in result.output
