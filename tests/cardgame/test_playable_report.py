"""The import's report of what can be played agrees with what a set-up accepts."""

import json

import msgspec
import pytest

from cards.errors import BadInput
from mission.cardgame.real_cards.playable import playable_in
from mission.cardgame.setup.scenario import prepare
from mission.core.module import Request
from tests.cards.sheet import example_rows, mission, save

TABLE = "\nHostiles\n29- 1\n30+ 2"
FEN = [
    ["Short Wade", "Mission Fen", "", "R:30\nT:8\nOB:#4", ""],
    ["Long Wade", "Mission Fen", "", "R:30\nT:8\nOB:#5", ""],
    ["Thin Purse", "Mission Fen", "", "R:1\nT:8\nOB:#3", ""],
    ["Odd Errand", "Mission Fen", "", "R:30\nT:8\nOB:#3", "Hum a tune to the herons as you go."],
    ["Sluice", "Objective Fen", "", "EN:1", f"Eliminate Hostiles.{TABLE}"],
    ["Eel Count", "Objective Fen", "", "EN:1", f"Count all the eels to win.{TABLE}"],
    *[["Reeds", "Location Fen", "", "EN:1", TABLE]] * 2,
    ["Bolt Hole", "Mission Moor", "", "R:30\nT:8\nOB:#3", "Raid Mission."],
    ["Run", "Objective Moor", "", "EN:1", f"Escape Mission.{TABLE}"],
    ["Tin Crab", "Squad Vehicle", "Blue", "RC:09", "Health 2."],
]


def imported(folder, *flags, rows=FEN, base=None):
    numbered = [["", f"F-{number}", *row] for number, row in enumerate(rows, 1)]
    sheet = save(folder / "c.csv", [*(base or example_rows()), *numbered])
    return mission("cards", "import", sheet, "--out", folder / "fen", *flags).stdout


def missions_of(report):
    return {each["id"]: each for region in report["playable"] for each in region["missions"]}


@pytest.mark.parametrize("base", [None, example_rows()[:1]], ids=["with a core set", "alone"])
def test_a_mission_is_playable_exactly_if_it_can_be_set_up(tmp_path, base):
    def sets_up(card_id):
        choices = {role: name for role in ("objective", "hostiles") if (name := missions[card_id][role])}
        try:
            request = Request(seed=1, packs=(str(tmp_path / "fen"),), choices={"mission": card_id, **choices})
            return bool(prepare(None, request))
        except BadInput:
            return False

    report = json.loads(imported(tmp_path, "--json", base=base))
    missions = missions_of(report)
    assert {key: each["playable"] for key, each in missions.items()} == {key: sets_up(key) for key in missions}
    assert [key for key, each in missions.items() if not each["playable"]] == ["long-wade", "thin-purse", "bolt-hole"]
    assert report["playable"] == json.loads(msgspec.json.encode(playable_in(tmp_path / "fen")))
    assert missions["short-wade"]["objective"] == "sluice"
    assert next(iter(report)) == "playable"
    assert {each["region"]: bool(each["actions"]) for each in report["playable"]}["fen"]


def test_the_report_begins_with_each_regions_missions_and_what_they_lack(tmp_path):
    text = imported(tmp_path)
    assert text.startswith("What you can play now\n  coast: ")
    for line in (
        "fen: 2 of 4 Missions can be played.",
        "It has no Action cards, so it borrows those of coast.",
        "Short Wade (short-wade): Ready; its own text is automatic. 2 Objectives, 1 automatic.",
        "Long Wade (long-wade): Cannot be played. There are 2 Locations for 3 empty spaces.",
        "Thin Purse (thin-purse): Cannot be played. No team can be had.",
        "Odd Errand (odd-errand): Ready; you apply 1 line of its text.",
        "Bolt Hole is a raid, so its Objective cannot be an Escape.",
        "blue-squad-vehicle: F-11 Tin Crab, because no source gives the rules for the team's own vehicles.",
    ):
        assert line in text
    assert "Yours to apply on F-11" not in text


def test_the_share_counts_the_regions_route_and_decks(tmp_path):
    decks = [["Heave", "Action (Fen)", "", "", "Heal 1."], ["Owls", "Hostile", "", "EV:1\nC:2", "They hoot all night."]]
    fen = json.loads(imported(tmp_path, "--json", rows=FEN + decks, base=example_rows()[:1]))["playable"][0]
    assert (fen["automatic"], fen["cards"]) == (6, 9)
    assert fen["borrows"] == ["The pack has no Player Soldier, so it borrows the starter's."]


def test_a_card_with_a_keyword_that_has_no_rule_is_not_automatic_until_it_is_taught(tmp_path):
    rows = [
        ["Wet Walk", "Mission Fen", "", "R:30\nT:8\nOB:#3", "Soggy."],
        *FEN[4:8],
        ["Heave", "Action (Fen)", "", "", "Heal 1."],
        ["Owls", "Hostile", "", "EV:1\nC:2", "They hoot all night."],
        ["Waders", "Equipment", "", "RC:01", "Soggy."],
        ["Whistle", "Equipment", "", "RC:01", "Hum a tune to the herons as you go."],
    ]
    text = imported(tmp_path, rows=rows, base=example_rows()[:1])
    for line in (
        "Events and Action cards: 3 of 6 different cards (50%) are automatic. "
        "Of the rest, 1 has a keyword that Mission only shows and 2 have text for you to apply.",
        "Wet Walk (wet-walk): Ready; Mission only shows its Soggy.",
        "gear, skills and Situations: 0 of 2 different cards (0%) are automatic.",
        "Yours to apply on F-9 Whistle: Hum",
    ):
        assert line in text
    (tmp_path / "fen" / "mine.toml").write_text('[keyword.soggy]\nmanual = ["Wring it out."]\n')
    (fen,) = playable_in(tmp_path / "fen")
    assert (fen.keyword_only, fen.team.keyword_only, fen.missions[0].keywords) == (0, 0, ())


def test_the_owners_own_file_counts_and_its_fault_is_told(tmp_path):
    imported(tmp_path)
    own = tmp_path / "fen" / "mine.toml"
    own.write_text('[location.ford]\nregion = "fen"\n')
    assert missions_of(json.loads(imported(tmp_path, "--json")))["long-wade"]["playable"]
    own.write_text('[location.ford]\nentrance = "wet"\n')
    assert "No game can use the pack until you mend a file of your own" in imported(tmp_path)


def test_a_sheet_with_no_mission_says_so(tmp_path):
    assert "The pack has no Mission" in imported(tmp_path, rows=FEN[-1:], base=example_rows()[:1])
