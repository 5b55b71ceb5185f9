import html
import re

import pytest

from mission.rulebook.book import load_rules
from mission.rulebook.checking.plan import plan_text
from mission.rulebook.checking.step_matching import Languages
from mission.rulebook.checking.walkthrough import StepPosition, walk_through
from mission.web.pages.asking import FIRST_QUESTION
from tests.web.browsing import SCRIPT, check_axe, command, start_game


def written_on(response):
    return html.unescape(re.search(r"<textarea[^>]*>(.*)</textarea>", response.text, re.DOTALL)[1])


def test_every_example_is_understood_alone_and_each_family_has_a_board():
    languages, families = Languages(), {}
    for rule in load_rules():
        plan = plan_text(text := rule.as_feature(rule.scenarios[0]), languages)
        assert not plan.problems, rule.id
        families[rule.file.parent if rule.file.parent.name != "tabletop" else rule.family] = text
    for text in families.values():
        walk = walk_through(text, (), None)
        assert {told.outcome for told in walk.scenarios} == {"holds"}, text
        assert walk.game() or "campaign" in text, text


def test_the_board_is_that_after_the_chosen_step():
    before, after = (walk_through(FIRST_QUESTION, (), StepPosition(0, step)).game() for step in (3, 4))
    assert (before.state.foe_names(), after.state.foe_names()) == ([], ["Guards"])


@pytest.mark.parametrize("scenario", ["first-contact", "hardpoint"])
def test_a_move_of_the_log_opens_as_a_scenario_that_holds(client, scenario):
    game = start_game(client, scenario)
    command(client, game, line="auto")
    link = re.findall(r'class="ask-about" href="([^"]+)"', client.get(f"{game}/log").text)[-1]
    assert [told.outcome for told in walk_through(written_on(client.get(link)), (), None).scenarios] == ["holds"]
    assert client.get(f"{game}/ask?move=99999").status_code == 400


def test_text_stays_text_and_limits_are_kept(client, monkeypatch):
    def judge(text):
        return client.post("/ask", data={"text": text}, headers=SCRIPT)

    monkeypatch.setattr("mission.web.pages.judge.MOST_SECONDS", 0)
    assert "stopped at the limit" in judge(FIRST_QUESTION).text
    monkeypatch.setattr("mission.web.pages.judge.MOST_SECONDS", 60)
    answer = judge("\ufeffGiven <b>bold</b>\r\nThen what happens?").text
    assert "Unknown step" in answer and "&lt;b&gt;bold" in answer and "<b>" not in answer
    assert "at most 30 scenarios" in judge("".join(f"Scenario: {n}\nThen what happens?\n" for n in range(31))).text
    assert judge("x" * 70_000).status_code == 413
    assert judge(" ").status_code == 400


def test_an_example_is_opened_changed_with_completion_and_judged(page, server):
    page.goto(f"{server.url}/rules/OBJ-1")
    page.click(".example:has(.try) summary")
    page.click("text=Run it, or change it")
    page.wait_for_selector('[data-outcome="holds"] #board .token')
    page.fill("#scenario", FIRST_QUESTION.rstrip())
    page.press("#scenario", "Enter")
    page.keyboard.type("And the mission succ")
    page.wait_for_selector("#completions li")
    check_axe(page)
    page.keyboard.press("Tab")
    assert "\n    And the mission succeeds" in page.input_value("#scenario")
    page.keyboard.press("Control+Enter")
    page.wait_for_selector('[data-outcome="false"] >> text=Instead')
    page.click("#step-0-3")
    page.wait_for_selector("#step-0-3 ~ #board .token")
    assert page.locator("#board .foe").count() == 0
    page.click("#step-0-4")
    page.wait_for_selector("#step-0-4 ~ #board .foe >> text=Guards")
    page.set_viewport_size({"width": 390, "height": 844})
    page.reload()
    page.wait_for_selector('[data-outcome="false"]')
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    check_axe(page)


def test_the_verdict_says_how_a_step_was_read_and_what_was_assumed(client):
    answer = client.post(
        "/ask", data={"text": "When a soldier is Downed\nThen the mission should fail"}, headers=SCRIPT
    )
    assert re.search(r"Read as</span><pre[^>]*>Then the mission fails", answer.text)
    assert "What was assumed" in answer.text
    assert "Read as" not in client.post("/ask", data={"text": FIRST_QUESTION}, headers=SCRIPT).text


def verdict_on(client, text):
    return html.unescape(client.post("/ask", data={"text": text}, headers=SCRIPT).text)


@pytest.mark.parametrize("headings", ["", "Scenario: S\n", "Feature: F\nScenario: S\n"])
def test_lines_are_numbered_as_they_were_written(client, headings):
    first = headings.count("\n") + 1
    answer = verdict_on(client, f"{headings}Given a mission with 5 turns\nThen the timer shows 4")
    assert re.findall(r"<small>(\d+)</small>", answer) == [str(first), str(first + 1)]
    assert f"Line {first + 1} is not so." in answer
    late = verdict_on(client, f'{headings}When the move "end" is played\nGiven the timer shows 3\nThen what happens?')
    assert f"on line {first}. Move it up." in late
    assert f'data-line="{first + 1}"' in verdict_on(client, f"{headings}Given turn 2 is under way\nThne what happens?")


def test_the_answer_comes_first_and_a_long_reading_is_folded(client):
    steps = "Given an Escape mission on turn 4\nWhen an effect adds a Hostile to every Location\nThen what happens?"
    answer = verdict_on(client, steps)
    assert answer.index("would be placed on the Mission") < answer.index("What was assumed")
    assert '<details class="read-as">' in answer and not re.search(r"Read as</span><pre[^>]*>[^<]*\|", answer)


def test_a_step_under_the_wrong_keyword_is_told_where_to_go(client):
    answer = verdict_on(client, "When the option shared_xp is true\nThen what happens?")
    assert "cannot be a When. It describes the table, so begin it with 'Given'" in answer


def test_prose_is_mended_on_a_phone_from_the_keyboard(page, server):
    page.set_viewport_size({"width": 390, "height": 844})
    page.goto(f"{server.url}/ask")
    page.wait_for_selector(".outcome")
    page.get_by_label("Your scenario").fill("Given the timer has dwindled to 3\nThen the timer stubbornly shows 3")
    page.get_by_role("button", name="Judge it").click()
    first = page.get_by_role("group", name="Steps to put in its place").get_by_role("button").first
    assert first.bounding_box()["height"] >= 44 and page.evaluate("document.documentElement.scrollWidth") <= 390
    check_axe(page)
    first.press("Enter")
    page.wait_for_selector('button:focus:text("Then the timer shows 3")')
    page.keyboard.press("Enter")
    page.wait_for_selector('.told[data-outcome="holds"]')


def test_a_tap_puts_a_suggestion_in_place_of_the_refused_step(page, server):
    page.goto(f"{server.url}/ask")
    page.wait_for_selector(".outcome")
    page.get_by_label("Your scenario").fill("Given a mission with 5 turns\nThen the timer zzz 5\nAnd what happens?")
    page.get_by_role("button", name="Judge it").click()
    offered = page.get_by_role("group", name="Steps to put in its place").get_by_role(
        "button", name="Then the timer shows"
    )
    step = offered.inner_text()
    offered.click()
    page.wait_for_selector('.told:not([data-outcome="unclear"])')
    assert f"with 5 turns\n{step}\nAnd what happens?" in page.get_by_label("Your scenario").input_value()
