import html
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from mission.campaign.store.stored_campaign import stored_campaigns
from mission.session.session import Session
from tests.campaign.samples import TWO, YAML
from tests.web.browsing import check_axe, command


@pytest.fixture(autouse=True)
def own_campaigns(mission_home):
    (mission_home / "campaigns").mkdir(parents=True)
    (mission_home / "campaigns/two.toml").write_text(TWO.replace('"Two"', '"<b>Two</b>"'))
    (mission_home / "campaigns/loop.yaml").write_text(YAML)


def field(text, name):
    return html.unescape(re.search(rf'name="{name}" value="([^"]*)"', text)[1])


def step(client, url, do, **fields):
    return client.post(url, data={"do": do, "revision": field(client.get(url).text, "revision"), **fields})


def set_out(client, url, **fields):
    step(client, url, "muster", deck="smugglers")
    page = client.get(f"{url}/muster").text
    return client.post(f"{url}/muster", data={name: field(page, name) for name in ("team", "revision")} | fields)


def test_a_campaign_goes_from_its_briefing_to_its_grade(client):
    url = client.post("/campaigns", data={"campaign": "two"}).headers["location"]
    assert "&lt;b&gt;Two" in client.get("/").text and "<b>Two" not in client.get(url).text
    assert set_out(client, url, team='[["kit",[],[],{}]]').status_code == 400
    for _ in range(2):
        table = set_out(client, url).headers["location"]
        assert f'href="{url}"' in command(client, table, move="concede").text
        revision = field(client.get(url).text, "revision")
        for _ in range(2):  # A form that is sent twice acts once.
            assert client.post(url, data={"do": "next", "revision": revision}).status_code == 303
    assert "<h2>Defeat</h2>" in client.get(url).text
    assert len(stored_campaigns()[0][0].campaign.progress.journal) == 2


def test_a_request_names_no_path_and_takes_no_step_out_of_turn(client, mission_home):
    assert client.post("/campaigns", data={"campaign": mission_home / "campaigns/two.toml"}).status_code == 400
    assert client.get("/campaigns/nothing").status_code == 404
    url = client.post("/campaigns", data={"campaign": "two"}).headers["location"]
    for do in ("take 0", "grade 0", "teach ada planner", "settle ada", "choose b", "play", "withdraw 0", "dance"):
        assert step(client, url, do).status_code == 400, do
    assert step(client, url, "apply", kind="resources", text="+50").status_code == 400


def test_prose_is_applied_on_a_phone(server, page):
    page.set_viewport_size({"width": 390, "height": 844})
    page.goto(server.url + server.client.post("/campaigns", data={"campaign": "loop"}).headers["location"])
    page.fill("[name=text]", "+5")
    page.get_by_role("button", name="Apply", exact=True).click()
    page.wait_for_selector(".changes")
    check_axe(page)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.get_by_role("button", name="Muster the team").click()
    assert "of 25" in page.inner_text("#purse")


def after_a_mission(client, team, *moves):
    url = client.post("/campaigns", data={"campaign": "two"}).headers["location"]
    table = set_out(client, url, team=team).headers["location"]
    for move in moves:
        command(client, table, move=move)
    return url


def test_a_mission_that_was_saved_elsewhere_still_opens(client, tmp_path):
    url = after_a_mission(client, '[["ada",[],[],{}]]')
    with Session.open(stored_campaigns()[0][0].save_path) as session:
        session.save_as(tmp_path / "mine.json")
    table = step(client, url, "play").headers["location"]
    assert f'href="{url}"' in command(client, table, move="concede").text


def test_picks_and_the_changed_muster_are_kept(server, page):
    team = '[["ada",["wren-pistol"],[],{}],["bo",[],[],{}]]'
    page.goto(server.url + after_a_mission(server.client, team, "fix ada health 0", "fix bo health 0"))
    page.get_by_label("The outcome of Ada").select_option("9")
    page.get_by_label("The outcome of Bo").select_option("7")
    page.get_by_role("button", name="Find out about Ada").click()
    page.wait_for_selector(".d10")
    page.get_by_role("button", name="Find out about Bo").click()
    page.get_by_role("button", name="Go on").click()
    assert [fate.die for fate in stored_campaigns()[0][0].campaign.last.fates] == [9, 7]
    page.get_by_role("button", name="Muster the team").click()
    members = page.locator("#members")
    expect(members).to_contain_text("Wren Pistol")
    page.get_by_role("button", name="Rest Ada").click()
    expect(members).not_to_contain_text("Ada")
    page.get_by_role("link", name="The briefing").click()
    page.get_by_role("button", name="Muster the team").click()
    page.get_by_role("button", name="Take Ada").click()
    expect(members.locator(".member", has_text="Ada")).to_contain_text("Wren Pistol")


def test_looking_at_a_muster_changes_nothing(client):
    url = client.post("/campaigns", data={"campaign": "two", "seed": 1}).headers["location"]
    step(client, url, "muster", deck="smugglers")
    (stored,), _ = stored_campaigns()
    before, change = stored.path.read_bytes(), {"team": '[["bo",[],[],{}]]', "change": "add kit"}
    assert "Dismiss Kit" in client.get(f"{url}/muster", params=change).text
    assert stored.path.read_bytes() == before
    with ThreadPoolExecutor() as pool:  # The form carries the whole team, so a repeat adds nobody.
        assert all(pool.map(lambda _: client.post(f"{url}/draft", data=change).is_success, range(2)))
    assert [recruit.card for recruit in stored_campaigns()[0][0].record.draft.team] == ["bo", "kit"]
    assert "Dismiss Kit" in client.get(f"{url}/muster").text


def test_a_run_is_begun_once_with_its_packs_then_renamed_stood_down_removed_and_restored(server, page):
    page.goto(f"{server.url}/campaigns/new?campaign=two")
    page.get_by_label("drylands").check()
    expect(page.locator("#sources")).to_contain_text("drylands")
    page.get_by_role("button", name="Begin").dblclick()
    expect(page.locator(".dispatch .sources")).to_contain_text("drylands")
    page.get_by_role("button", name="Muster the team").click()
    members = page.locator("#members .member")
    count = members.count()
    members.get_by_role("button", name="Dismiss").first.dblclick()
    expect(members).to_have_count(count - 1)
    page.get_by_role("button", name="Dismiss all").click()
    expect(members).to_have_count(0)
    with page.expect_response("**/draft"):
        page.get_by_role("button", name="Undo").click()
    page.get_by_role("link", name="The briefing").click()
    page.get_by_text("End it here").click()
    page.get_by_role("button", name="Stand the team down").click()
    (stored,), _ = stored_campaigns()
    assert (stored.campaign.phase, len(stored.record.draft.team)) == ("muster", count - 1)
    page.get_by_role("button", name="Stand down", exact=True).click()
    page.get_by_role("link", name="Another campaign").click()
    page.locator(".manage summary").click()
    page.get_by_label("A new name").fill("<i>Ours</i>")
    page.get_by_role("button", name="Rename").click()
    expect(page.locator(".row")).to_contain_text("<i>Ours</i>: Defeat")
    page.locator(".manage summary").click()
    page.get_by_role("button", name="Remove <i>Ours").click()
    expect(page.locator(".row")).to_have_count(0)
    page.get_by_role("button", name="Restore").click()
    expect(page.locator(".row")).to_contain_text("<i>Ours</i>: Defeat")


def test_the_debrief_and_home_suggest_the_same_scenario_though_another_is_faulty(client, mission_home):
    (mission_home / "packs/scenarios").mkdir(parents=True)
    (mission_home / "packs/scenarios/broken.toml").write_text("title = ")
    table = client.post("/games", data={"scenario": "first-contact"}).headers["location"]
    title = re.search(r">Next: ([^<]*)<", command(client, table, move="declare success").text)[1]
    assert re.search(r"<h1>([^<]*)</h1>", client.get("/").text)[1] == title
