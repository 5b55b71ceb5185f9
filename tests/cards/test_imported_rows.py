"""What a row's Type, Name and Stats give, and how rows find each other."""

import json

import pytest

from cards.importer.collection import collection_from
from cards.wording.rules_text import effect_lines
from mission.cardgame.rules.state.setup import Recruit
from mission.cardgame.rules.team.legality import muster
from tests.cards.sheet import HEADER, as_text, mission, save

ATTACK = "Roll Attack (Range 0)\n4- Miss\n5+ 1 Wound"
GUN = "Range Hit\n0 7\nMode Rolls\nSemi 1"
MISSION = "R:30\nT:8\nOB:#4"


def numbered(rows):
    return [HEADER, *([f"Q-{number}", *row] for number, row in enumerate(rows, 1))]


def imported(*rows):
    return collection_from(as_text(numbered(rows)).encode(), "cards.csv")


def cards(*rows):
    return [printing.card for printing in imported(*rows).cards]


def test_only_the_marked_copies_of_a_hostile_bring_an_event():
    names = (("Owls", ""), ("Owls-Event", ""), ("Owls", "\nE"), ("Owls", ""))
    rows = [
        [f"TealElite-(Fen) {name}", "Hostile Elite Fen", "Teal", f"EV:1\nC:2{mark}", ATTACK] for name, mark in names
    ]
    found = [(card.id, card.name, card.event, card.numbers, card.region) for card in cards(*rows)]
    assert found == [
        ("owls", "Owls", False, ("Q-1", "Q-4"), "fen"),
        ("owls-event", "Owls", True, ("Q-2", "Q-3"), "fen"),
    ]


def test_a_support_cost_is_a_price():
    (card,) = cards(["Flare", "Action (Fen)", "", "SUP:3\nCV:5", "Pay 1 XP to play.\nHeal 1."])
    assert (card.pay.support, card.pay.xp, card.traits, card.keywords) == (3, 1, ("Support", "Covert"), ("Covert 5",))


def test_no_stat_is_dropped_and_unknown_keywords_are_not_manual(tmp_path):
    stats = "RC:02\nZZ:7\n1951+\nOnly ever issued to ferrymen on Sundays"
    sheet = save(tmp_path / "c.csv", numbered([["Punt Rifle", "Weapon Ranged", "Teal", stats, f"{GUN}\nKicks."]]))
    report = json.loads(mission("cards", "import", sheet, "--out", tmp_path / "p", "--json").stdout)
    assert report["keywords"] == [{"number": "Q-1", "keyword": word} for word in ("ZZ:7", "Kicks")]
    assert report["manual"] == [{"number": "Q-1", "text": "Only ever issued to ferrymen on Sundays"}]
    (shown,) = json.loads(mission("cards", "show", "q-1", "--pack", tmp_path / "p", "--json").stdout)
    assert (shown["id"], shown["year"], shown["nation"], shown["traits"]) == (
        "punt-rifle",
        "1951+",
        "Teal",
        ["Ranged", "Rifle"],
    )


def test_a_keyword_is_taught_once_for_an_imported_pack(tmp_path):
    sheet = save(tmp_path / "c.csv", numbered([["Punt Rifle", "Weapon Ranged", "", "RC:02", f"{GUN}\nKicks 2."]]))
    mission("cards", "import", sheet, "--out", tmp_path / "p")
    (tmp_path / "p" / "mine.toml").write_text('[keyword.kicks]\nmanual = ["Rub your shoulder."]\n')
    assert mission("cards", "import", sheet, "--out", tmp_path / "p").exit_code == 0
    assert "Rub your shoulder" in mission("cards", "show", "Q-1", "--pack", tmp_path / "p", "--json").stdout


def test_a_melee_table_gives_each_mode_its_numbers():
    (card,) = cards(["Billhook", "Weapon 2-Handed", "", "RC:01", "Mode Rs H P\nStrong 2 9 -4\nSkillful 1 +3 2, 5 XP"])
    assert (card.melee, card.modes) == (True, {"strong": 2, "skillful": 1})
    assert [(style.hit, style.penetration, style.xp) for style in card.styles.values()] == [(9, -4, 0), (6, 2, 5)]


def test_a_gap_in_an_attack_table_is_noted_and_a_semicolon_is_no_miss():
    collection = imported(
        ["Owls", "Hostile", "", "EV:1\nH#:\nC:2", "Roll Attack (Range 0)\n2- Miss\n7+ 4 Wounds; Again"]
    )
    (band,) = collection.cards[0].card.attack[0].bands
    assert (band.roll, band.wounds, band.again) == (7, 4, True)
    assert "between 2- and 7+" in collection.notes[0]


def test_cards_name_each_other_whatever_their_order_prefix_or_spelling():
    collection = imported(
        ["Ann", "Non Player Soldier", "Teal Guards", "H:2\nC:1", "Z.9 Mortar.\n2 Shells.\nCalm.\nZ9 Mortor."],
        ["Sandbag Rest", "Weapon Ranged", "Teal", "RC:01", "Deploy the Rest to add 1 to the Attack rolls of a Z9."],
        ["Z9 Mortar", "Weapon Indirect Fire", "Teal", "RC:01", f"{GUN}\nEach Shell: costs 4.\nExpended.\nShells."],
        ["TL-Calm", "Skill (Nation)", "Teal", "RC:01", ""],
    )
    ann, rest, mortar, _ = (printing.card for printing in collection.cards)
    assert ann.gear == ("z9-mortar", "z9-mortar", "z9-mortar", "tl-calm")
    assert (rest.needs, rest.deployed[0].when.weapon) == (("z9-mortar",), "z9-mortar")
    assert (mortar.shot_cost, mortar.indirect, mortar.keywords) == (4, True, ())
    assert "read as Z9 Mortar" in collection.notes[0]
    assert "goes without 'Z9 Mortor', which is no card in the sheet (is it Z9 Mortar?)" in collection.notes[1]


@pytest.mark.parametrize(
    ("text", "shots"),
    [
        ("Z9 Mortar.\n3 Mortar Shells.", 3),
        ("3 Z9 Mortar Shells.", 3),
        ("3 Z9 Shells.\nZ9 Mortar.", 3),
        ("Z9 Mortar with 3 Shells.", 3),
        ("Tube, Z9 Mortar, 3 Mortar Shells.", 3),
        ("1 Z9 Mortar.\n1 Shell.", 1),
    ],
)
def test_printed_shots_are_loaded_in_one_launcher(text, shots):
    launcher = f"{GUN}\nEach Shell: costs 4.\nExpended."
    found = cards(
        ["Ann", "Non Player Soldier", "Teal", "H:2\nC:1", text],
        *([name, "Weapon Indirect Fire", "Teal", "RC:01", launcher] for name in ("Z9 Mortar", "Tube")),
    )
    by_id = {card.id: card for card in found}
    [ann] = muster(by_id, [Recruit("ann")])
    assert [item.counters for item in ann.gear if item.card.id == "z9-mortar"] == [shots]
    assert not ann.card.manual
    assert f"Z9 Mortar with {shots} shot" in " ".join(effect_lines(ann.card, by_id))


def test_an_objective_takes_its_quarry_from_the_decks_that_it_names():
    hostiles = [["Heron", f"Hostile {deck}", "Teal", "EV:1\nC:2", ATTACK] for deck in ("Frontline", "Elite")]
    hunt, *_ = cards(["Hunt", "Objective Fen", "", "EN:1", 'Eliminate Present Elite "Heron".'], *hostiles)
    assert (hunt.kind, hunt.quarry, hunt.or_quarry) == ("destroy", "heron-teal-elite", ())


def test_service_records_and_situations_are_cards():
    record, lean, green = cards(
        ["TL-Long Night", "Service Record (Fen)", "Teal", "RC:02\nNPS\nSQ", "Tales (x5): XP."],
        ["Lean Times", "Situation", "", "Lose: 4/Loc", ""],
        ["Old Hands", "Situation", "", "Gain: 3XP/Soldier", ""],
    )
    assert (record.bought_by, record.abilities[0].uses) == (("non-player", "squad"), 5)
    assert (lean.resources_per_space, green.xp) == (-4, 3)
