"""What only a browser can show: reloads, restarts, two tabs, double taps and axe."""

import re
from pathlib import Path

import pytest

from mission.session.saves import latest_save
from mission.session.session import Session
from tests.terminal.typed import play
from tests.web.browsing import ServerProcess, check_axe, command, settled, start_game

MANUAL = Path(__file__).parents[2] / "docs" / "writing-a-module.md"


def moves():
    return [played.move for played in Session.open(latest_save(), to_play=False).moves]


def type_line(page, line):
    page.fill("#line", line)
    page.press("#line", "Enter")
    settled(page)


def at_revision(page, revision):
    page.wait_for_selector(f'html:not([data-cut-off]) #live[data-revision="{revision}"]')
    settled(page)


def test_two_tabs_keep_in_step_and_a_reload_changes_nothing(page, server):
    other, game = page.context.new_page(), server.start_game()
    for tab in (page, other):
        tab.goto(game)
        settled(tab)
    other.fill("#line", "half a li")
    type_line(page, "end")
    at_revision(other, 2)
    assert (other.input_value("#line"), other.evaluate("document.activeElement.id")) == ("half a li", "line")
    assert page.input_value("#line") == ""
    other.click("#undo")
    at_revision(page, 3)
    page.reload()
    at_revision(page, 3)
    page.click("#redo")
    at_revision(other, 4)
    assert moves() == ["begin", "end"]
    page.click("#lines >> text=The timer goes to")
    page.click("#lines >> text=HOS-9")
    page.wait_for_selector("#rule-sheet[open] >> text=The timer")
    assert page.url == game


def test_a_double_tap_plays_once_even_when_the_answer_comes_between(page, server):
    page.goto(server.start_game())
    settled(page)
    for xp in (3, 4, 5):
        type_line(page, f"fix ada xp {xp}")
    page.dblclick("#undo")
    at_revision(page, 5)
    page.hover("#undo")
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        settled(page)
    assert moves() == ["begin", "fix xp ada 3"]


@pytest.fixture
def hill(tmp_path):
    """The manual's module, where a server can find it."""
    for name, text in re.findall(r'```\w+ title="(.+?)"\n(.*?)```', MANUAL.read_text(encoding="utf-8"), re.DOTALL):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    (tmp_path / "hill-1.0.dist-info").mkdir()
    (tmp_path / "hill-1.0.dist-info" / "METADATA").write_text("Name: hill\nVersion: 1.0\n")
    (tmp_path / "hill-1.0.dist-info" / "entry_points.txt").write_text("[mission.modules]\nhill = hill:MODULE\n")
    return {"PYTHONPATH": str(tmp_path)}


def test_the_manuals_module_plays_on_after_the_server_is_killed(context, hill):
    page = context.new_page()
    with ServerProcess(**hill) as server:
        page.goto(server.first_line)
        assert page.url == f"{server.url}/"
        page.click("text=Other games")
        page.click('a[href="/new?scenario=hill"]')
        page.click("text=House rules and seed")
        page.fill("#option-top", "4")
        page.click("text=Begin")
        settled(page)
        page.click("button[value=walk]")
        at_revision(page, 2)
        check_axe(page)
        shown = page.inner_text("main")
    page.wait_for_selector("#cut-off >> text=Cut off")
    with ServerProcess(server.port, **hill):
        at_revision(page, 2)
        assert page.inner_text("main") == shown
        while page.locator("button[value=walk]").count():
            page.click("button[value=walk]")
            settled(page)
        assert "reached the top" in page.inner_text(".result")


def test_questions_are_answered_by_tapping(page, server):
    play("fix add lookouts 1", "ada", "end", physical="dice,hostiles,hands")
    page.goto(server.url)
    page.click("text=Go on")
    settled(page)
    check_axe(page)
    page.click('[data-face="9"]')
    page.click('[data-face="6"]')
    page.wait_for_selector('#live[data-kind="choose"]')
    page.fill("#line", "amend flat")
    page.press("#line", "Enter")
    page.click('[name=clarify][value="0"]')
    page.wait_for_selector('#live[data-kind="choose"]')
    assert moves()[-1] == "end"


def test_a_team_is_built_undone_reloaded_and_played(page, server):
    page.goto(f"{server.url}/cardgame/team?scenario=first-contact")
    page.click("text=Dismiss all")
    page.wait_for_selector("#faults >> text=no Player Soldier")
    page.click("text=Add Bo")
    page.click("[name=to-shelf][value=weapons]")
    page.fill("#search-weapons", "wren")
    page.wait_for_selector("#good-heron-carbine", state="detached")
    page.dblclick("#good-wren-pistol button")
    page.wait_for_selector("#purse strong >> text=12")
    check_axe(page)
    page.click("#undo")
    page.wait_for_selector("#purse strong >> text=11")
    page.reload()
    page.click("text=Play with this team")
    settled(page)
    (recruit,) = Session.open(latest_save(), to_play=False).game.setup.team
    assert (recruit.card, recruit.gear) == ("bo", ("wren-pistol",))


def test_every_other_page_passes_axe_and_fits_a_phone(page, server):
    game = start_game(server.client, "assault")
    command(server.client, game, line="concede")
    start_game(server.client)
    paths = ["/", "/record", "/new?scenario=first-contact", "/rules/ATK-3", "/cardgame/new", "/nowhere"]
    for path in [*paths, "/cardgame/cards?q=heron", f"{game}/replay", f"{game}/log"]:
        page.set_viewport_size({"width": 390, "height": 844})
        page.goto(server.url + path)
        assert page.evaluate("document.documentElement.scrollWidth") == 390, path
        check_axe(page)
