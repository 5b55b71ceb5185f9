"""An imported pack's page, and its cards and side decks at the table, without a browser."""

import html
import re

from mission.core.home import pack_folder
from tests.cardgame.test_side_decks import side_pack
from tests.cards.sheet import example_rows, mission, save
from tests.web.browsing import SCRIPT, command, moves_on


def test_a_mission_is_started_from_the_report_and_its_side_cards_are_used_from_the_decks(client):
    pack_folder().mkdir(parents=True, exist_ok=True)
    side_pack(pack_folder())
    report = client.get("/cardgame/packs/coast").text
    assert report.index("What you can play now") < report.index("Side decks") < report.index("Tin Crab")
    link = html.unescape(re.search(r'href="(/cardgame/new\?[^"]*mission=dawn-walk)"', report)[1])
    briefing = client.get(link)
    assert briefing.status_code == 200
    assert "hostiles=red-frontline" in link
    assert ", by chance" not in briefing.text
    fields = {"module": "cardgame", "packs": "coast", "mission": "dawn-walk", "hostiles": "red-frontline", "seed": 1}
    url = client.post("/games", data=fields).headers["location"]

    def buttons():
        sheet = client.get(f"{url}/parts/piles", headers=SCRIPT).text
        return {label: move for move, label in re.findall(r'value="(side [^"]*)" aria-label="([^"]*)"', sheet)}

    assert "Roll a d10 for Soft Mud" not in buttons()
    for label, says in (
        ("Bring in Soft Mud", "Mission runs no rules for the Anti-Vehicle deck"),
        ("Roll a d10 for Soft Mud", "its table says"),
        ("Discard Soft Mud", "Soft Mud is discarded"),
        ("Draw a card from blue squad vehicle", "Tin Crab is drawn"),
    ):
        assert says in command(client, url, move=buttons()[label]).text
    assert "Draw a card from blue squad vehicle" not in buttons()
    table = client.get(url).text
    assert re.findall(r'data-side-chip="([^"]*)"', table) == ["Tin Crab"]
    assert "against Red Frontline" in re.search("<title>(.*)</title>", table)[1]
    assert re.search("<h1>Dawn Walk: [^,]*</h1>", table)


def test_the_link_to_upload_a_spreadsheet_leads_to_its_section(client):
    page, section = re.search(
        r'href="([^"#]*)#(\w+)">Upload a spreadsheet', client.get("/cardgame/packs").text
    ).groups()
    assert re.search(f'id="{section}"[^>]*>\\s*<h2[^>]*>Upload a spreadsheet', client.get(page).text)


def test_the_table_offers_an_ability_that_no_soldier_holds(client, tmp_path):
    text = "Once per Soldier Turn, pay 1 XP to Recon: 1 Location."
    rows = [*example_rows(), ["", "S-1", "Wide Sweep", "Mission Coast", "", "R:40\nT:8\nOB:#4", text]]
    mission("cards", "import", save(tmp_path / "coast.csv", rows))
    fields = {"module": "cardgame", "packs": "coast", "mission": "wide-sweep", "seed": 1}
    table = client.get(client.post("/games", data=fields).headers["location"])
    assert table.status_code == 200
    assert any(move.startswith("use ") and "wide-sweep" in move for move in moves_on(table.text))
