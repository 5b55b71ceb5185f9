"""The card browser, combinations and the team builder, over HTTP."""

import html
import re
import shutil
from collections import Counter

from cards.pack import load_packs
from mission.cardgame.web.library import PER_PAGE
from mission.session.saves import latest_save
from mission.session.session import Session
from tests.terminal.typed import mission
from tests.web.browsing import SCRIPT

TEAM = "/cardgame/team"
PLACE = {"module": "cardgame", "mission": "river-patrol", "objective": "oil-depot", "hostiles": "brigands"}


def names_on(response):
    return [html.unescape(name) for name in re.findall(r'class="card-name">([^<]*)', response.text)]


def setup():
    return Session.open(latest_save(), to_play=False).game.setup


def build(client, *changes):
    """The fields that hold the team after those changes, and the last page."""
    fields = {**PLACE, "team": "[]"}
    for change in changes:
        text = client.get(TEAM, params={**fields, "change": change}, headers=SCRIPT).text
        fields |= {
            name: html.unescape(re.search(f'name="{name}" value="([^"]*)"', text)[1]) for name in ("team", "chosen")
        }
    return fields, html.unescape(text)


def test_the_browser_pages_through_every_card_and_searches_their_text(client):
    cards = load_packs(["starter", "drylands", "crossover"]).cards
    pages = [client.get("/cardgame/cards", params={"page": page + 1}) for page in range(-(-len(cards) // PER_PAGE))]
    assert Counter(name for page in pages for name in names_on(page)) == Counter(card.name for card in cards.values())
    found = names_on(client.get("/cardgame/cards?q=HERON+carb"))
    assert (found[0], "Ines" in found) == ("Heron Carbine", True)  # She comes with one.
    assert "Heron Carbine" not in names_on(client.get("/cardgame/cards?q=heron&kind=soldier"))
    assert "Bell Buoy" in names_on(client.get("/cardgame/cards?pack=crossover&kind=objective"))
    assert client.get("/cardgame/cards?kind=spell").status_code == 400


def test_a_pack_of_thousands_that_arrives_while_serving_is_shown_a_page_at_a_time(client, mission_home):
    assert not names_on(client.get("/cardgame/cards?q=knack"))
    pack = mission_home / "packs" / "many"
    pack.mkdir(parents=True)
    skills = "".join(f'[skill.knack-{number}]\nname = "Knack {number}"\ncost = 1\n' for number in range(2000))
    (pack / "cards.toml").write_text(f'format = 1\nextends = ["starter"]\n{skills}')
    assert len(names_on(client.get("/cardgame/cards?q=knack&page=3"))) == PER_PAGE
    place = {"scenario": "first-contact", "shelf": "skills", "q": "knack 1999"}
    assert "buy knack" not in client.get(TEAM, params=place).text
    shelf = client.get(TEAM, params=place | {"packs": "many"}).text
    assert re.findall(r'class="button take"[^>]*value="buy ([^"]+)"', shelf) == ["knack-1999"]
    shutil.rmtree(pack)
    assert not names_on(client.get("/cardgame/cards?q=knack"))


def test_any_combination_starts_and_the_rest_is_left_to_the_seed(client):
    assert client.post("/games", data=PLACE).status_code == 303
    assert setup().scenario == "river-patrol+oil-depot+brigands"
    assert client.post("/games", data={"module": "cardgame", "mission": "", "hostiles": "legion"}).status_code == 303
    assert setup().scenario.endswith("+legion")
    unsuited = client.get("/cardgame/new?mission=in-and-out&objective=downed-glider", headers=SCRIPT).text
    assert ("cannot be an Escape" in unsuited, " disabled>" in unsuited) == (True, True)


def test_the_builder_counts_and_names_each_broken_rule(client):
    text = build(client, "add ada", "buy heron-carbine", "ammo 2 heron-carbine")[1]
    assert ("<strong>19</strong> of 48" in text, "Loadout 6 of 12" in text) == (True, True)
    assert "cannot damage the target" in text
    fields, text = build(client, "add ada", *["buy heron-carbine"] * 9, "buy marksman", "buy marksman")
    assert all(words in text for words in ("has 48 Resources", "has a Loadout of 12", "2 of Marksman"))
    assert "not legal" in client.post(f"{TEAM}/play", data=fields).text
    for team in ("{", '[["ada",["bo"],[],{}]]', '[["ada",[],[],{"heron-carbine":-1}]]'):
        assert client.get(TEAM, params={**PLACE, "team": team}).status_code == 400


def test_a_built_team_is_played_and_saved_for_the_prompt_too(client, mission_home):
    fields = build(client, "add bo", "buy tin-grenade", "add kit")[0]
    assert client.post(f"{TEAM}/play", data=fields).status_code == 303
    team = setup().team
    assert [(recruit.card, recruit.gear) for recruit in team] == [("bo", ("tin-grenade",)), ("kit", ())]
    assert "My Team</button>" in client.post(f"{TEAM}/save", data={**fields, "name": "../My Team"}).text
    path = mission_home / "teams" / "my-team.toml"
    mission("play", "first-contact", "--team", path)
    assert setup().team == team
    other, kept = {**build(client, "auto")[0], "name": "my team"}, path.read_text()
    assert "Another team is saved" in client.post(f"{TEAM}/save", data=other).text
    assert "Dismiss Kit" in client.get(TEAM, params={**PLACE, "saved": "my-team"}).text
    assert path.read_text() == kept
    client.post(f"{TEAM}/save", data={**other, "replace": "yes"})
    assert path.read_text() != kept
