"""Games and teams are renamed, removed and restored."""

from mission.core.home import home
from mission.session.history import read_history
from mission.session.saves import save_folder
from mission.session.session import Session
from mission.session.trash import trashed
from tests.web.browsing import command, start_game

TEAM = {"scenario": "first-contact", "team": '[["ada",[],[],{}]]'}


def restore_latest(client):
    assert client.post(f"/trash/{trashed()[0].id}/restore").status_code == 303


def test_a_finished_game_goes_with_its_name_and_result_and_comes_back(client):
    url = start_game(client)
    command(client, url, line="concede")
    client.post(f"{url}/rename", data={"name": "Friday <night>"})
    assert all("Friday &lt;night&gt;" in client.get(page).text for page in ("/", "/record", url))
    client.post(f"{url}/remove")
    assert (read_history()[0], list(save_folder().glob("*.json")), client.get(url).status_code) == ([], [], 404)
    restore_latest(client)
    assert "Friday &lt;night&gt;" in client.get("/record").text
    assert (len(read_history()[0]), client.get(url).status_code) == (1, 200)


def test_a_result_without_a_save_and_a_damaged_save_can_be_removed(server, client):
    url = start_game(client)
    command(client, url, line="concede")
    server.site.games.close_unused(grace=0)
    next(save_folder().glob("*.json")).rename(save_folder() / "torn.json")
    (save_folder() / "torn.json").write_text("{")
    for address in (f"{url}/remove", "/games/torn/remove"):
        assert f'action="{address}"' in client.get("/record").text
        client.post(address)
    assert "/remove" not in client.get("/record").text


def test_a_game_that_the_prompt_holds_is_not_removed(server, client):
    url = start_game(client)
    server.site.games.close_unused(grace=0)
    with Session.open(next(save_folder().glob("*.json"))):
        assert "in use at the prompt" in client.post(f"{url}/remove").text
    assert not trashed()


def test_a_team_is_replaced_renamed_and_removed_without_loss(client):
    owls, larks = home() / "teams" / "owls.toml", home() / "teams" / "larks.toml"
    client.post("/cardgame/team/save", data={**TEAM, "name": "Owls"})
    first, other = owls.read_text(), {**TEAM, "team": '[["bo",[],[],{}]]', "name": "Owls"}
    assert client.post("/cardgame/team/save", data=other).status_code == 400
    assert "Restore the old one" in client.post("/cardgame/team/save", data={**other, "replace": "yes"}).text
    assert owls.read_text() != first
    restore_latest(client)
    client.post("/cardgame/team/save", data={**other, "name": "Wrens"})
    assert client.post("/cardgame/teams/owls/rename", data={"name": "Wrens"}).status_code == 400
    client.post("/cardgame/teams/owls/rename", data={"name": "Larks"})
    client.post("/cardgame/teams/larks/remove")
    assert not owls.exists() and not larks.exists()
    restore_latest(client)
    assert larks.read_text() == first
