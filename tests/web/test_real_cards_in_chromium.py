"""Whole turns and a whole mission beside real cards."""

import pytest

from mission.cardgame.real_cards.described_cards import read_own_cards
from mission.core.home import pack_folder
from tests.web.browsing import check_axe, settled
from tests.web.clicking import controller_of, open_table, played
from tests.web.real_table import ALL_REAL, attack, describe, drew, fill, roll, roll_all, tap

pytestmark = pytest.mark.slow

COUNT_TAPS = """window.taps = { dice: 0, others: 0 };
addEventListener("pointerdown", (event) => taps[event.target.closest("[data-face]") ? "dice" : "others"]++, true);"""
SET_UP = {
    "mission-time": 6,
    "mission-space": 3,
    "objective-name": "Mill",
    "soldier-1-name": "Ada",
    "soldier-1-health": 5,
    "soldier-1-spent": 20,
    "soldier-1-weapon-1-name": "Carbine",
    "soldier-1-weapon-1-modes": "semi 1",
    "soldier-1-weapon-1-reach": "0-1",
}


def test_a_turn_takes_at_most_24_taps_apart_from_one_for_each_die(server, page):
    url = server.start_game(physical=ALL_REAL)
    page.add_init_script(COUNT_TAPS)
    open_table(page, url, pace="Normal")
    page.click("#pick-p2")
    tap(page, "#real-found .tile:has-text('Peat Cuttings')")
    for name in ("Carriers", "Ada", "Lookouts", "Bo"):
        drew(page, name)
    for soldier, foe in (("s0", "h1"), ("s1", "h2")):
        page.click(f"#token-{soldier}")
        tap(page, ".go[data-on][data-walk]")
        while page.is_visible("#decision"):
            tap(page, "#decision .option .button")
        attack(page, foe)
        roll_all(page, 5, 1)
    page.click("#token-s2")
    attack(page, "h1")
    roll_all(page, 5, 1)
    tap(page, "#end-turn")
    while page.is_visible(".drawn"):
        drew(page, "Motor Skiff")
    roll(page, 9, 6)
    roll(page, 2, 1)
    with controller_of(server, url) as controller:
        story = [event.tag for told in controller.session.replayed_moves() for event in told.events]
        dice = sum(len(getattr(each.answer, "faces", ())) for move in controller.session.moves for each in move.answers)
        assert controller.game.turn == 2
    assert [story.count(tag) for tag in ("Placed", "Arrived", "Moved", "Attacked", "HostileRolled")] == [1, 2, 2, 3, 2]
    taps = page.evaluate("taps")
    assert taps["dice"] == dice
    assert taps["others"] <= 24


def test_a_mission_is_played_from_an_empty_pack_folder(server, page):
    assert not pack_folder().exists()
    page.add_init_script("localStorage.pace = 'Instant'")
    page.goto(server.url)
    page.click("a:has-text('Beside real cards')")
    page.click("text=Set up my table")
    fill(page, SET_UP | {"soldier-1-weapon-1-reach": "near"})
    page.click("button:has-text('Begin')")
    assert page.inner_text("#fault-soldier-1-weapon-1-reach") == "Give a number, or a span such as 0-2."
    assert page.input_value("[name=soldier-1-weapon-1-name]") == "Carbine"
    check_axe(page)
    fill(page, {"soldier-1-weapon-1-reach": "0-1"})
    page.click("button:has-text('Begin')")
    settled(page)

    page.click("#pick-p2")
    page.fill("#real-search", "sea wall")
    tap(page, "[data-new]:has-text('sea wall')")
    describe(
        page, "Sea Wall", {"entrance": 1, "reinforce": "none", "hostiles.0": 1, "text": "Gulls spoil every attack"}
    )
    page.fill("[data-narrows]", "Pickets")
    tap(page, "[value=answer-new]")
    fill(page, {"value": 1, "reticles": 2, "cover": "thick", "range": "0-1", "attack.2": "5:1, 9:2"})
    assert not page.is_visible('[name="attack.3"]')
    page.click(".card-form [value=answer]")
    assert page.inner_text("#fault-cover") == "It must be a number from 0 to 99."
    assert page.input_value('[name="attack.2"]') == "5:1, 9:2"
    check_axe(page)
    describe(page, "Pickets", {"cover": 5})
    describe(page, "Pickets", {})  # Its text was left blank, so it is asked for, and "none" is proposed.

    attack(page, "h1")
    describe(page, "Carbine", {"penetration": 0, "hit.1": 7, "reload.1": 1})
    assert page.inner_text(".asking .by-hand") == "Sea Wall: Gulls spoil every attack"
    roll(page, 6, 3)
    assert page.inner_text(".made:visible strong") == "Miss"
    tap(page, ".made button:text-is('+1')")
    assert page.inner_text(".made:visible strong") == "Suppress"

    page.click("#foe-h1 .reticles i")
    tap(page, "#tray-h1 button:has-text('Edit Pickets')")
    assert page.input_value("[name=cover]") == "5"
    describe(page, "Pickets", {"cover": 2})
    tap(page, "#end-turn")
    describe(page, "Your Mission", {})
    describe(page, "Pickets", {})  # Its column for one reticle, which is offered as the other was typed.
    describe(page, "Ada", {"cover": 2, "movement": 1})
    roll(page, 9, 6)
    assert page.inner_text("#health-s0 b") == "3"
    page.click(".made [data-cards]:visible")
    page.fill("#real-search", "hit the dirt")
    tap(page, "[data-new]:has-text('hit the dirt')")
    describe(page, "Hit The Dirt", {"text": "Play after a Hostile's attack roll. Cancel the attack"})
    assert page.inner_text("#health-s0 b") == "5"

    for _ in range(2):
        attack(page, "h1")
        roll(page, 9, 6)
    tap(page, "#end-turn")
    tap(page, ".go[data-on][data-walk]")
    tap(page, ".go[data-on]:has-text('Activate')")
    describe(page, "Mill", {"entrance": 0, "reinforce": "none", "hostiles.0": 0})
    tap(page, "#end-turn")
    assert page.get_attribute("#live", "data-kind") == "over"
    with controller_of(server, page.url) as controller:
        assert controller.game.result.outcome == "success"
        assert all(controller.session.detached().replayed_moves())
    own = read_own_cards()
    assert not own.faults
    assert (own.cards["pickets"].cover, own.cards["carbine"].reach[1].hit) == (2, 7)


def test_counters_and_dice_are_corrected_by_taps(server, page):
    url = server.start_game(physical=ALL_REAL)
    with controller_of(server, url) as controller:
        controller.play(["fix add carriers 1"])
        controller.answer("Ada")
    open_table(page, url)
    for counter, button in (
        ("#health-s0 b", "Health: one less"),
        ("#kit-s0 b", "Heron Carbine: one less"),
        ("#soldier-s1 .soldier-stats > *", "Suppress: one more"),
        ("#foe-h1 .reticles i", "Killed: one more"),
        ("#timer", "Turns left: one less"),
    ):
        page.locator(counter).first.click()
        tap(page, f'.tray[open] [aria-label="{button}"]')
        page.keyboard.press("Escape")
    assert played(server, url)[2:] == [
        "fix health ada 5",
        "fix ammo ada heron-carbine 3",
        "fix suppress bo 1",
        "fix reticles carriers 2 0",
        "fix timer 7",
    ]
    tap(page, "#undo")
    assert page.inner_text("#timer b") == "8"

    tap(page, "#end-turn")
    while page.is_visible(".drawn"):
        drew(page, "Motor Skiff")
    page.keyboard.type("97")
    assert page.inner_text("#dice-fault") == "A d6 cannot show 7."
    assert [die.input_value() for die in page.locator(".thrown-die input").all()] == ["9", "7"]
    check_axe(page)
    page.click('[data-nudge="-1"]')
    roll(page, 6)
    with controller_of(server, url) as controller:
        answer = controller.session.moves[-1].answers[-1].answer
    assert (answer.faces, answer.modifier) == ((9, 6), -1)


def test_uploads_have_limits_and_an_edit_is_replaced_only_when_asked(server, page):
    sheet = b"Number,Name,Type,Stats,Notes\nC-4,Oilskin,Equipment,RC:01,Waterproof.\nC-5,Odd,Skill,RC:2o,\n"
    file = {"name": "Coast.csv", "mimeType": "text/csv", "buffer": sheet}
    page.goto(f"{server.url}/cardgame/real")
    page.click("a:has-text('Open a squad list')")
    page.wait_for_selector("#squad-list[open]")
    page.set_input_files("#list-file", file | {"buffer": bytes(2**21 + 1)})
    assert page.inner_text("#list-fault") == "The file is larger than the limit of 2 MB."
    page.goto(f"{server.url}/cardgame/real")
    page.evaluate("document.getElementById('sheet').dataset.mostBytes = 10")
    page.set_input_files("#sheet", file)
    assert page.inner_text("#sheet-fault") == "The file is larger than the limit of 50 MB."
    page.reload()
    page.set_input_files("#sheet", file)
    assert page.inner_text(".report h2") == "1 row imported as 1 card"
    assert page.inner_text(".report dt") == "C-5"
    check_axe(page)
    written = pack_folder() / "coast" / "equipment.toml"
    written.write_text(edited := written.read_text().replace("cost = 1", "cost = 2"))
    page.goto(f"{server.url}/cardgame/real")
    page.set_input_files("#sheet", file)
    assert "equipment.toml" in page.inner_text(".report")
    assert written.read_text() == edited
    page.get_by_role("button", name="Replace 'coast'").click()
    page.click(".report a:has-text('Waterproof')")
    assert written.read_text() != edited == written.with_suffix(".toml.bak").read_text()
    assert page.input_value("[name=name]") == "Waterproof"
