"""What every form shares: it acts once, a refusal gives it again, and its slow work can be stopped."""

import re
import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from starlette.responses import PlainTextResponse

from cards.progress import Stopped, report_progress
from mission.core.home import home
from mission.session.saves import save_folder
from mission.session.trash import move_to_trash, trashed
from mission.web.server.requests import get, go_to, post


def token_on(client, url):
    return {"form-token": re.search(r'name="form-token" value="(\w+)"', client.get(url).text)[1]}


def saves():
    return list(save_folder().glob("*.json"))


def add_route(server, route):
    server.server.config.app.router.routes.append(route)


def test_a_form_acts_once_and_a_fresh_page_acts_again(client):
    form = {"scenario": "first-contact", **token_on(client, "/")}
    with ThreadPoolExecutor() as pool:
        answers = list(pool.map(lambda _: client.post("/games", data=form), range(3)))
    answers.append(client.post("/games", data=form))
    assert len({each.headers["location"] for each in answers}) == len(saves()) == 1
    client.post("/games", data=form | token_on(client, "/new?scenario=first-contact"))
    assert len(saves()) == 2


def test_a_refused_form_comes_back_with_the_reason_once(server, client):
    page = "/new?scenario=first-contact"
    form = {"scenario": "first-contact", "seed": "<two>", **token_on(client, page)}
    answer = client.post("/games", data=form, headers={"Referer": server.url + page}, follow_redirects=True)
    assert answer.url == server.url + page
    assert "The seed must be" in answer.text
    assert "<two>" not in answer.text
    assert "The seed must be" not in client.get(page).text


def test_a_removal_is_announced_and_can_be_taken_back(server, client):
    path = home() / "teams" / "owls.toml"
    path.parent.mkdir(parents=True)
    path.write_text("kept")

    def remove(request):
        request.tell("It is gone.", undo=move_to_trash("team", "Owls", [path]))
        return go_to("/record")

    add_route(server, post("/remove", remove))
    page = client.post("/remove", follow_redirects=True).text
    assert "It is gone." in page
    assert not path.exists()
    assert "Owls" in client.get("/trash").text
    client.post(re.search(r'action="(/trash/[^"]*)"', page)[1])
    assert (path.read_text(), trashed()) == ("kept", [])


@pytest.mark.parametrize("ending", ["the page closes", "the server stops"])
def test_slow_work_shows_progress_and_stops(server, client, ending):
    begun, stopped = threading.Event(), threading.Event()

    def work(request):
        try:
            for _ in range(3000):
                report_progress("Counting", 0.25)
                begun.set()
                stopped.wait(0.01)
        except Stopped:
            stopped.set()
            raise
        return PlainTextResponse("done")

    add_route(server, get("/slow", work))
    cookie = "; ".join(f"{name}={value}" for name, value in client.cookies.items())
    with socket.create_connection(("127.0.0.1", server.port)) as page:
        page.sendall(f"GET /slow HTTP/1.1\r\nHost: localhost\r\nCookie: {cookie}\r\nMission-Work: a\r\n\r\n".encode())
        assert begun.wait(20)
        assert client.get("/progress/a").json() == {"doing": "Counting", "share": 0.25}
        if ending == "the page closes":
            page.close()
        else:
            server.server.should_exit = True
        assert stopped.wait(20)
