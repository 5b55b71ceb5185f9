"""A row that can be shown is never rejected, and a mistyped number is never guessed."""

import pytest

from cards.effects import Present
from cards.kinds import EquipmentCard, HostileCard, SideCard, WeaponCard
from cards.wording.rules_text import effect_lines
from tests.cards.test_imported_rows import ATTACK, GUN, MISSION, cards, imported


@pytest.mark.parametrize(
    ("type_name", "stats", "notes", "deck", "cause"),
    [
        ("Squad Vehicle", "RC:09", "", "teal-squad-vehicle", "own vehicles"),
        ("Anti-Vehicle Frontline", "N:1", "", "teal-anti-vehicle-frontline", "Anti-Vehicle deck"),
        ("Mission-Shore Invasion Fen", MISSION, "", "teal-mission-shore-invasion-fen", "Shore Invasion"),
        ("Airborne Mission Fen", MISSION, "", "teal-airborne-mission-fen", "Airborne"),
        ("Objective Fen", "EN:1", "Holding Action Mission.", "teal-holding-action-objective-fen", "Holding Action"),
        ("Mission Fen", MISSION, "Hold the Line Mission.", "teal-hold-the-line-mission-fen", "Hold the Line"),
        ("Mission Fen", "R:30\nT:8\nOB:#02#05", "", "teal-multiple-objectives-mission-fen", "Multiple Objectives"),
        ("Ribbon", "", "Wear it.", "teal-ribbon", "the Type 'Ribbon'"),
        ("Station", "", "Wait here.", "teal-station", "the Type 'Station'"),
        ("Hostile Elite", "EV:1\nH#:-\nC:-", "Resolve at once.", "teal-hostile-elite", "C has '-'"),
        ("Hostile Elite", "EV:2", "Roll when a Soldier enters.", "teal-hostile-elite", "lack C"),
        ("Location Fen", "EN:*", "* The turn's number.", "teal-location-fen", "EN has '*'"),
        ("Weapon Melee", "RC:01", "Mode Rs H P\nTwirl 1 7 0", "teal-weapon-melee", "the mode 'twirl'"),
    ],
)
def test_a_row_with_no_rules_is_a_side_card_that_keeps_every_word(type_name, stats, notes, deck, cause):
    sheet = imported(*[["Thing", type_name, "Teal", stats, notes]] * 2)
    (card,) = (printing.card for printing in sheet.cards)
    assert (type(card), card.deck, card.copies, card.numbers, sheet.rejected) == (SideCard, deck, 2, ("Q-1", "Q-2"), [])
    assert cause in sheet.report()["side"][0]["reason"]
    notice, *shown = effect_lines(card)
    assert notice.startswith("Mission runs no rules for")
    assert " ".join(shown).replace(",", "").split() == f"{stats} {notes}".split()


@pytest.mark.parametrize(
    ("type_name", "stats", "notes", "reason"),
    [
        ("Hostile", "EV:1\nC:2", "Roll Attack (Range 0)\n5- Miss\n4+ 1 Wound", "overlap"),
        ("Hostile", "EV:1\nC:2o", ATTACK, "C has '2o'"),
        ("Hostile", "EV:1\nH#:1", ATTACK, "lack C"),
        ("Squad Soldier", "H:2\nC:1", "Health Actions Range0\n2 1 7", "do not go down to 1"),
        ("", "RC:01", "", "no Type"),
        ("Ribbon", "", "Wear it.\n" * 101, "limit of 100 lines"),
    ],
)
def test_a_mistyped_row_is_rejected_and_no_number_is_guessed(type_name, stats, notes, reason):
    sheet = imported(["Thing", type_name, "", stats, notes])
    assert not sheet.cards
    assert reason in sheet.rejected[0].reason


def test_an_alternate_deck_is_an_ordinary_deck_apart_from_the_usual_one():
    types = ("Alternate Hostiles Elite", "Hostile Elite")
    alternate, usual = cards(*(["Owls", type_name, "Teal", "EV:1\nC:2", ATTACK] for type_name in types))
    assert (type(alternate), alternate.deck, alternate.manual) == (HostileCard, "teal-alternate-elite", ())
    assert (usual.deck, alternate.attack) == ("teal-elite", usual.attack)


@pytest.mark.parametrize("type_name", ["Ribbon", "Alternate Weapon\nRanged", "Wepon Ranged"])
def test_a_card_that_an_earlier_release_imported_keeps_its_id(type_name):
    _, known = cards(["Punt", type_name, "", "RC:01", GUN], ["Punt", "Location Fen", "", "EN:1", ""])
    assert known.id == "punt"


def test_a_misspelt_type_is_read_with_a_note():
    sheet = imported(["Punt Rifle", "Wepon Ranged", "", "RC:01", GUN])
    assert isinstance(sheet.cards[0].card, WeaponCard)
    assert sheet.notes == ["Q-1 Punt Rifle has the Type 'Wepon Ranged', which is read as 'weapon ranged'."]


@pytest.mark.parametrize(
    "table", ["Mode Rs H P\nSlash 2 8 -1", "Range Hit\n0 8\nMode Rolls\nSlash 2"], ids=["melee", "by range"]
)
def test_slash_is_a_mode(table):
    (card,) = cards(["Scythe", "Weapon", "", "RC:01", table])
    assert (card.modes, card.ranges[0].hit, card.manual) == ({"slash": 2}, 8, ())


def test_a_weapon_with_no_table_is_gear_that_keeps_its_text():
    text = "Bury it by the ferry before the tide turns."
    sheet = imported(["Eel Mine", "Weapon", "", "RC:02\nL:01", text])
    card = sheet.cards[0].card
    assert (type(card), card.cost, card.weight, card.manual) == (EquipmentCard, 2, 1, (text,))
    assert "makes no attack" in sheet.notes[0]


def chain(line, type_name="Hostile Embedded Fen", cover=5):
    return ["TLElite-(Fen) Chain", type_name, "Teal", f"EV:-\nH#:2\nC:{cover}", f"{line}\nImmobile."]


@pytest.mark.parametrize("type_name", ["Hostile Embedded Fen", "Embedded Hostile Fen", "Hostile Elite Fen"])
def test_an_embedded_hostile_is_in_no_deck_and_comes_with_the_card_that_it_names(type_name):
    hostile, lock, reeds = cards(
        chain("Embedded (Old Lock).", type_name),
        *([name, "Location Fen", "", "", ""] for name in ("Old Lock", "Reeds")),
    )
    assert (hostile.name, hostile.deck, hostile.value, hostile.manual, hostile.keywords) == ("Chain", "", 0, (), ())
    assert (lock.effects, reeds.effects) == ((Present("chain"),), ())


def test_an_embedded_hostile_comes_once_and_a_missing_card_is_told():
    goal = 'Eliminate Present "Chain".'
    sheet = imported(chain("Embedded (Old Lock)."), ["Old Lock", "Objective Fen", "", "", goal])
    assert (sheet.cards[1].card.quarry, sheet.cards[1].card.effects) == ("chain", ())
    sheet = imported(
        *(chain("Embedded (Weir).", cover=cover) for cover in (4, 5)), ["Weir", "Location Fen", "", "", ""]
    )
    assert sheet.cards[2].card.effects == (Present("chain"),)
    assert "already has an embedded Hostile of that name" in sheet.notes[-1]
    sheet = imported(chain("Embedded (Weir)."))
    assert sheet.cards[0].card.manual == ("Embedded (Weir).",)
    assert "no card in the sheet" in sheet.notes[0]


@pytest.mark.parametrize(
    ("stats", "field", "value"),
    [
        ("Loss: 3 Turns", "time", -3),
        ("Gain: 1 Turn", "time", 1),
        ("Gain; 2 XP per Soldier", "xp", 2),
        ("Lose 4 RP", "resources", -4),
    ],
)
def test_a_situations_stat_is_read_however_it_is_spelt(stats, field, value):
    (card,) = cards(["Wet Week", "Situation", "", stats, ""])
    assert (getattr(card, field), card.manual, card.keywords) == (value, (), ())


@pytest.mark.parametrize(("nation", "manual"), [("Marines", ()), ("Teal Marines", ("Marines Only",))])
def test_a_limit_on_buyers_stays_manual_unless_the_nation_enforces_it(nation, manual):
    assert cards(["Long Wade", "Service Record", nation, "RC:02\nMarines Only", ""])[0].manual == manual


def test_an_embedded_objective_is_the_hostile_that_an_objective_names():
    goal = ["Old Lock", "Objective Fen", "", "", 'Eliminate Present "Chain".']
    hostile, lock = cards(chain("", "Objective Embedded Fen"), goal)
    assert (hostile.deck, lock.quarry, lock.declared) == ("", "chain", False)


def test_gear_with_a_dash_for_its_cost_cannot_be_bought():
    (gear,) = cards(["Relic", "Equipment", "", "RC:-", ""])
    assert gear.printed_only


def test_a_hostile_with_a_multiplier_is_in_its_deck_and_shows_it_as_printed():
    (hostile,) = cards(["Herd", "Hostile Elite", "Red", "EV:2\nH#:4x3\nC:2", ""])
    assert (hostile.reticles, hostile.deck) == (4, "red-elite")
    assert hostile.manual == ("H#:4x3",)


def test_a_mark_may_be_spelt_out_and_another_nations_gear_is_noted():
    sheet = imported(
        ["Mk7 Lamp", "Equipment", "Green", "RC:01", ""],
        ["Oak", "Player Soldier", "Red", "RC:09\nC:2\nH:5", "Mark 7 Lamp."],
        ["Elm", "Player Soldier", "Red", "RC:09\nC:2\nH:5", "Mk7 Lamp."],
    )
    assert [each.card.gear for each in sheet.cards[1:]] == [("mk7-lamp",)] * 2
    assert "it has the Green card" in sheet.notes[-1]
