"""Squad lists, in each of their forms."""

import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from cards.errors import BadInput
from mission.cardgame.rules.state.setup import Recruit
from mission.cardgame.setup.chosen_packs import load_game_packs
from mission.cardgame.teams.squad_lists.packs import read_with_its_packs
from mission.cardgame.teams.squad_lists.reading import read_squad
from mission.cardgame.teams.strength import recruit_key
from mission.cli import commands
from mission.core.home import pack_folder
from mission.core.module import Request
from mission.core.scenarios import prepare

PACK = str(Path(__file__).parents[1] / "data/nations.toml")
TEAM = [
    Recruit("rene", ("tern-rifle", "clay-bomb", "clay-bomb", "tube"), ammo={"tube": 2}),
    Recruit("pim", skills=("long-winter",)),
]
TEXT = """Squad: Low Water
Nation: Teal
Mission: Shore Walk [T-01] — 30/46 RP
Objective: Net Loft [T-02]
Situation: Thin Soup [T-03]

René [T-10] — 12 RP
  1* Tern Rifle [T-20] — 3 RP
  2* Clay Bomb [T-22] — 1 RP
  1* Tube [T-23] — 2 RP
  2* Shot (RP2 L1) [AM-R2L1] — 2 RP
  (Included: Clay Bomb)

Pim [T-12] (NPS) — 6 RP
  1* TL-Long Winter (2/9) [T-30] — 1 RP
  (Included: Tern Rifle)
""".replace("*", "\u00d7")
SPANISH = TEXT.replace("Mission: Shore Walk", "Misión: Paseo").replace("Clay Bomb [", "Bomba [").replace("T-20", "t-21")
TYPED = """Low Water
mission: shore walk
Net Loft
Plan: keep left
thin soup
rene - 12 RP
- tern rifle
* 1 X Clay Bomb
\tclay bombs x1
+ 2 Rocket (RP2 L1)
tube
Pim (NPS)
- Long Winter (2/9)

Strategy Notes:
Ola
"""
CSV = """section,soldier_number,number,name,type,quantity,rp_each
squad,,,Low Water,Teal,,
mission,,T-01,Shore Walk,Mission,1,40
Objective,,,Net Loft,Objective,1,
situation,,T-03,,Situation,,
soldier,,T-10,René,Player,1,12
soldier,,T-12,Pim,NPS,1,6
gear,T-10,T-20,Tern Rifle,Weapon,0,3
gear,T-10,T-22,"Bomb, clay",Weapon,2,1
gear,T-10,T-23,Tube,Weapon,some,2
gear,T-10,AM-R2L1,Rocket,Weapon,2,2
included,T-10,T-22,Clay Bomb,Weapon,1,0
gear,,T-30,Long Winter,Service Record,1,1
"""


def table():
    def card(number):
        return {"Name": "Card", "Nickname": "", "Description": f"{number} · Card"}

    rene = ["T-10", "T-20", "T-22", "T-22", "T-23", "AM-R2L1", "AM-R2L1", "T-22"]
    decks = [{"Name": "Deck", "ContainedObjects": list(map(card, held))} for held in (rene, ["T-12", "T-30", "T-20"])]
    return json.dumps({"SaveName": "Low Water", "ObjectStates": [*map(card, ["T-01", "T-02", "T-03"]), *decks]})


def read(text, encoding="utf-8"):
    return read_squad(load_game_packs([PACK]), text.encode(encoding), "list")


def team(*words):
    return CliRunner().invoke(commands, ["team", "--pack", PACK, *map(str, words)])


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (TEXT, "utf-8"),
        (TEXT.replace("\n", "\r\n"), "cp1252"),
        (SPANISH, "utf-16"),
        (TYPED, "utf-8"),
        (CSV, "utf-8-sig"),
        ("My squad\n\n" + CSV.replace(",", ";").replace("section", "Section"), "utf-8"),
        (f"```json\n{table()}\n```", "utf-8"),
    ],
    ids=["text", "windows", "spanish", "typed", "csv", "spreadsheet", "table"],
)
def test_every_form_gives_the_same_squad(text, encoding):
    squad = read(text, encoding)
    assert list(map(recruit_key, squad.team)) == list(map(recruit_key, TEAM))
    assert (squad.warnings, squad.name) == ([], "Low Water")
    assert (squad.mission.id, squad.objective.id, squad.situation.id) == ("shore-walk", "net-loft", "thin-soup")


def test_a_line_that_names_no_card_is_told_with_a_near_match_and_shifts_nothing():
    squad = read("Mission: Shore Wlak\nOla\n- Tern Rifel\n\nRenne\n- Tube\nPim [T-99]")
    assert squad.team == [Recruit("ola"), Recruit("pim")]
    assert [warning.removeprefix("list: ") for warning in squad.warnings] == [
        "line 1: 'Mission: Shore Wlak' names no card, and is left out. Did you mean 'Shore Walk'?",
        "line 3: '- Tern Rifel' names no card, and is left out. Did you mean 'Tern Rifle'?",
        "line 5: 'Renne' names no card, and is left out. Did you mean 'René'?",
        "line 6: '- Tube' is left out with line 5, which it is under.",
        "line 7: no card has the number T-99, so Pim [T-12] is taken.",
    ]


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("", "is empty"),
        ("Shore Walk", "names no Soldier"),
        ("Ola\n- 100000x Tube", "line 2: 100000 copies"),
        ("Ola\n" * 21, "line 21: a team has at most 20"),
        ("x\n" * 2001, "limit of 2000 lines"),
        ("x" * 2**22, "limit of 2 MB"),
        ('{"ObjectStates": 3}', "no saved object"),
        ('number,name\nT-11,"Ola\n', "cannot be read as CSV"),
        ('[[soldier]]\ncard = "ola"', "give it with --team"),
    ],
    ids=lambda value: value[:20],
)
def test_a_list_that_cannot_be_used_is_refused_with_its_cause(text, told):
    with pytest.raises(BadInput, match=f"(?s)^list: .*{told}"):
        read(text)


def test_a_list_becomes_a_team_file_that_plays_and_is_written_back(tmp_path):
    listed, saved = tmp_path / "squad.csv", tmp_path / "team.toml"
    listed.write_text(CSV, "utf-8")
    assert "Resources 30 of 46, with Thin Soup" in team("--from", listed, "--out", saved).output
    setup = prepare(Request(packs=(PACK,), choices={"mission": "shore-walk", "team": str(saved)}))
    assert (list(setup.team), setup.situation) == (TEAM, "thin-soup")
    assert team("--from", listed, "--text").stdout == TEXT
    assert team("--team", saved, "--mission", "shore-walk", "--text").stdout == TEXT.replace("Low Water", "Shore Walk")


def test_a_list_finds_its_cards_in_several_of_the_players_packs():
    pack_folder().mkdir(parents=True)
    shutil.copy(PACK, pack_folder())
    for name in ("Oilskin", "Waders"):
        (pack_folder() / f"{name.lower()}.toml").write_text(f'[equipment.{name.lower()}]\nname = "{name}"\ncost = 1\n')
    _, squad = read_with_its_packs((), None, (), b"Mission: Shore Walk\nRene\n- Oilskin\n- Waders\n", "list")
    assert (squad.warnings, squad.team[0].gear) == ([], ("oilskin", "waders"))


def test_extra_ammo_survives_the_builders_text(tmp_path):
    (tmp_path / "team.toml").write_text('[[soldier]]\ncard = "ola"\ngear = ["tern-rifle"]\nammo = { tern-rifle = 2 }')
    text = team("--team", tmp_path / "team.toml", "--text").stdout
    assert read(text).team == [Recruit("ola", ("tern-rifle",), ammo={"tern-rifle": 2})]


def test_an_illegal_squad_is_refused_with_every_rule_and_nothing_is_saved(tmp_path):
    (tmp_path / "squad.txt").write_text("Shore Walk\nOla\n- Jitters\nZed")
    result = team("--from", tmp_path / "squad.txt", "--out", tmp_path / "team.toml")
    assert result.exit_code == 2 and "[TEM-1]" in result.output and "[TEM-2]" in result.output
    assert not (tmp_path / "team.toml").exists()
