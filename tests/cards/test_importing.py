import json
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from cards.errors import BadInput
from cards.importer.collection import read_collection
from cards.importer.pack_writing import write_collection
from cards.pack import load_packs
from cards.writing import card_text
from tests.cards.sheet import EXAMPLE, HEADER, as_text, example_rows, mission, save

EXPECTED = EXAMPLE.parents[1] / "data" / "coast.toml"


def cards_of(path, **more):
    return {printing.card.id: printing.card for printing in read_collection(path, **more).cards}


def test_the_example_imports_with_one_row_left_out_and_one_line_left_to_the_player(tmp_path):
    result = mission("cards", "import", EXAMPLE, "--out", tmp_path / "coast", "--json")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["imported"]) == (0, 36)
    assert [each["number"] for each in report["rejected"]] == ["X-035"]
    assert "4- and 4-8 overlap" in report["rejected"][0]["reason"]
    assert report["manual"] == [{"number": "X-029", "text": example_rows()[29][6]}]
    assert mission("cards", "check", tmp_path / "coast").exit_code == 0


def test_every_card_of_the_example_has_its_printed_values(tmp_path):
    write_collection(read_collection(EXAMPLE), tmp_path / "coast")
    assert dict(load_packs([tmp_path / "coast"]).cards) == dict(load_packs([EXPECTED]).cards)


@pytest.mark.parametrize("objective", ["Signal House", "Fuel Barge", "Crossroads", "Cut Off"])
def test_a_mission_is_played_from_the_imported_pack_with_an_automatic_team(tmp_path, objective):
    mission("cards", "import", EXAMPLE, "--out", tmp_path / "coast")
    choices = ("--mission", "Dawn Walk", "--objective", objective, "--hostiles", "red-frontline")
    result = mission("run", "--pack", tmp_path / "coast", *choices, "--seed", 1, "--bot", "random", "--json")
    assert result.exit_code == 0, result.output
    assert json.loads(result.stdout)["outcome"] in ("success", "failure")


ROWS = example_rows()
SAVED = {
    "byte-order mark": as_text(ROWS).encode("utf-8-sig"),
    "Windows-1252": as_text(ROWS).encode("cp1252"),
    "UTF-16 with tabs": as_text(ROWS, delimiter="\t").encode("utf-16"),
    "CRLF": as_text(ROWS).replace("\n", "\r\n").encode(),
    "semicolons": ("sep=;\n" + as_text(ROWS, delimiter=";")).encode(),
    "title and empty rows": as_text([["My cards, by name"], [], ROWS[0], [""] * 9, *ROWS[1:], []]).encode(),
    "reordered and extra columns": as_text([["Mine", *reversed(row)] for row in ROWS]).encode(),
    "full-width letters": as_text(ROWS).replace(",Red,", ",\uff32ed,", 1).encode(),
    "stray spaces": as_text([[f" {cell} " for cell in row] for row in ROWS]).encode(),
    "upper case": as_text(
        [[c if "Two" in c or index in (2, 4) else c.upper() for index, c in enumerate(row)] for row in ROWS]
    ).encode(),
}


@pytest.mark.parametrize("way", SAVED)
def test_however_it_was_saved_the_file_gives_the_same_cards(tmp_path, way):
    (tmp_path / "c.csv").write_bytes(SAVED[way])
    assert cards_of(tmp_path / "c.csv") == cards_of(EXAMPLE)


def test_a_workbook_gives_the_same_cards_from_whichever_sheet_has_them(tmp_path):
    book = Workbook()
    book.active.append(["Read me"])
    sheet = book.create_sheet()
    for row in [["My cards"], *ROWS]:
        sheet.append([int(cell) if cell.isdigit() else cell or None for cell in row])
    book.save(tmp_path / "c.xlsx")
    assert cards_of(tmp_path / "c.xlsx") == cards_of(EXAMPLE)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"0" * 5_000_000, "times its size"),
        (b'<!DOCTYPE a [<!ENTITY b "c">]><a/>', "entities"),
        (b"<a/>", "not a readable"),
    ],
    ids=["bomb", "entities", "no workbook"],
)
def test_a_workbook_that_is_none_is_refused(tmp_path, content, cause):
    with zipfile.ZipFile(tmp_path / "c.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", content)
    with pytest.raises(BadInput, match=cause):
        read_collection(tmp_path / "c.xlsx")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no header"),
        ("Number,Name,Type,Stats,Notez\n", "Is it 'Notez'"),
        ("Name,Type,Stats,Notes,name\n", "two columns are named Name"),
        ("Name,Type,Stats,Notes\n", "no cards"),
        ('Name,Type,Stats,Notes\nA,Action,,"Draw 1 card.\nB,Action,,Gain 1 XP.\n', "line 2.*quote"),
        (EXAMPLE.read_text(encoding="utf-8").replace('Sharp Eye.",', "Sharp Eye.,"), "line 2.*quote"),
    ],
    ids=range(6),
)
def test_an_ambiguous_file_is_refused_with_the_cause(tmp_path, text, cause):
    (tmp_path / "c.csv").write_bytes(text.encode())
    with pytest.raises(BadInput, match=cause):
        read_collection(tmp_path / "c.csv")


def test_copies_merge_and_namesakes_stay_apart(tmp_path):
    rows = [[f"A-{n}", "Fire", "Action (Coast)", "", "", "Draw 1 card."] for n in range(120)]
    rows += [["B-1", "Fire", "Action (Coast)", "", "", "Draw 2 cards."], ["B-2", "Dash", "Action", "", "", ""]]
    cards = cards_of(save(tmp_path / "c.csv", [HEADER, *rows]), taken={"dash"})
    assert {each: card.copies for each, card in cards.items()} == {
        "fire-coast": 99,
        "fire-a-99": 21,
        "fire-b-1": 1,
        "dash-b-2": 1,
    }


def test_printed_gear_is_the_card_of_the_soldiers_nation(tmp_path):
    rows = [["1", "Ann", "Non Player Soldier", "Green", "H:2\nC:1", "Rifle."]]
    rows += [
        [nation, "Rifle", "Weapon Ranged", nation, "RC:02", f"Range Hit\n0 {hit}"]
        for nation, hit in (("Blue", 6), ("Green", 8))
    ]
    cards = cards_of(save(tmp_path / "c.csv", [HEADER, *rows]))
    assert cards[cards["ann"].gear[0]].ranges[0].hit == 8


def test_importing_again_overwrites_edits_only_when_asked_and_keeps_them(tmp_path):
    arguments = ("cards", "import", EXAMPLE, "--out", tmp_path / "coast")
    assert mission(*arguments).exit_code == mission(*arguments).exit_code == 0
    file = tmp_path / "coast" / "soldiers.toml"
    clean = file.read_bytes()
    file.write_bytes(edited := clean.replace(b"health = 6", b"health = 7"))
    refused = mission(*arguments)
    assert (refused.exit_code, file.read_bytes()) == (2, edited)
    assert "soldiers.toml" in refused.stderr
    assert mission(*arguments, "--force").exit_code == 0
    assert (file.read_bytes(), file.with_suffix(".toml.bak").read_bytes()) == (clean, edited)


def test_importing_a_changed_sheet_replaces_what_was_not_edited(tmp_path):
    mission("cards", "import", EXAMPLE, "--out", tmp_path / "coast")
    mission("cards", "import", save(tmp_path / "c.csv", ROWS[:1] + ROWS[2:3]), "--out", tmp_path / "coast")
    assert list(load_packs([tmp_path / "coast"]).cards) == ["lindqvist"]


@settings(max_examples=60)
@given(
    st.lists(
        st.tuples(st.integers(0, 7000), st.integers(0, 9), st.text('09,"\n-+[]: a\x00\u00e9', max_size=3)), max_size=12
    )
)
def test_a_damaged_file_gives_a_pack_that_loads_or_a_message(tmp_path, damage):
    text = EXAMPLE.read_text(encoding="utf-8")
    for start, length, new in damage:
        text = text[:start] + new + text[start + length :]
    (tmp_path / "c.csv").write_bytes(text.encode())
    try:
        cards = cards_of(tmp_path / "c.csv")
    except BadInput as error:
        assert "c.csv" in str(error)
        assert text != EXAMPLE.read_text(encoding="utf-8"), "the undamaged file was refused"
    else:
        (tmp_path / "p.toml").write_bytes("\n".join(map(card_text, cards.values())).encode())
        assert dict(load_packs([tmp_path / "p.toml"]).cards) == cards
