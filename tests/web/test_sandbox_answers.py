"""What can be set at the table, and what its answer and its scenario then say."""

import html
import math
import re

import pytest

from mission.cardgame.gherkin.spec_layout import built as card_game
from mission.cardgame.gherkin.spec_starts import simple_position as card_position
from mission.cardgame.view.queries import why_not
from mission.cardgame.web.sandbox import CardSandbox
from mission.tabletop.gherkin.spec_layout import built, edited, simple_position
from mission.tabletop.view.board import board_of
from mission.tabletop.view.sandbox_trays import sandbox_trays
from mission.tabletop.web.map_drawing import BADGE_ROOM, chart_context
from tests.web.browsing import command, moves_on
from tests.web.test_sandbox import opened, tap, written

DEPOT = ("objective @oil-depot@starter", "phase active")
ESCAPE = "objective @wrecked-convoy@starter"


def said(page):
    log = page[page.index('id="log"') : page.index("</aside>")]
    return " ".join(re.sub("<[^>]+>", " ", log).split())


def in_short(page):
    return said(page[: page.index('id="log"') + 8] + page[page.index('aria-label="In short"') :])


def battle(module, *taps):
    """Each tap must be a button that the trays offer at that moment, unless it puts a piece on the map."""
    game = built(module, simple_position(module))
    for text in taps:
        trays = list(sandbox_trays(game))
        offered = [button.move for tray in trays for row in tray.rows for button in row.buttons]
        offered += [move for tray in trays for each in tray.counters for move in (each.less, each.more)]
        assert text in offered or text.startswith("put "), text
        game = built(module, edited(game, text))
    return game


def test_kill_points_that_were_set_follow_the_units_that_are_destroyed():
    taps = ("fix red kills 4", "fix blue kills 6", "status red-pikes destroyed")
    assert battle("fog-of-war", *taps).tallies("Kill Points") == {"red": 4, "blue": 7}
    assert battle("fog-of-war", *taps, "status red-pikes steady").tallies("Kill Points") == {"red": 4, "blue": 6}


def test_the_other_quantities_of_the_printed_rules_can_be_set():
    sappers = battle("booby-trap", "profile red-sappers toughness 7", "profile red-sappers invulnerable 5")
    assert (sappers.state.units[0].profile.toughness, sappers.state.units[0].profile.invulnerable) == (7, 5)
    game = battle("booby-trap", "mark a status ticking red-sappers", "touch red-sappers a 3")
    unit, trap = game.state.unit("red-sappers"), game.state.marker("A")
    assert sum(trap.gap(model) <= unit.profile.base / 2 for model in unit.models) == 3
    game = battle("booby-trap", "status red-sappers reserve", "profile red-sappers arrives deep-strike", "first blue")
    assert (game.state.unit("red-sappers").profile.arrives, game.state.first) == ("deep strike", "blue")
    assert battle("slayer", "mark alpha radius 2").state.marker("Alpha").radius == 2
    assert battle("epic", "enters red west").setup.zone("red").enters == "west"
    assert battle("epic", "enters red west", "enters red zone").setup.zone("red").enters is None


@pytest.mark.parametrize(
    ("taps", "reason", "rule"),
    [
        (DEPOT, "Tank 1 is at range 1, which Tin Grenade does not reach.", "ATK-1"),
        ((*DEPOT, "take 0 gear 1", "fix space ada 1"), "Only explosion attacks can damage Tank 1.", "OBJ-8"),
    ],
)
def test_a_foe_is_refused_for_what_stops_the_weapon_that_could_hurt_it(taps, reason, rule):
    game = card_game(card_position())
    for text in taps:
        game = card_game(CardSandbox().edit(game, text, ()))
    why = why_not(game, ["Ada", "Tank 1"])
    assert (why.reason, why.rule) == (reason, rule)


def test_an_objective_that_pays_nobody_says_why_with_the_distances_that_were_set(client):
    url = opened(client, "module=epic")
    assert "set before play" not in client.get(url).text
    answer = said(tap(client, url, "near red-levy ridge 9", "near blue-militia ridge 5", "try", "turn 2"))
    assert "5 cm against 9 cm" in answer and "Only red, who placed Ridge, can gain morale from it" in answer
    assert "Morale: red stays at 20, and blue stays at 20." in answer
    assert 'red has "Levy" 9 cm from "Ridge"' in written(client, url)


@pytest.mark.parametrize(
    ("taps", "reason"),
    [
        (("fix red kills 4", "fix blue kills 6"), "tied (red 0, blue 0), so Kill Points decide it (red 4, blue 6)"),
        (("fix blue kills 6", "near red-pikes centre 1"), "Objectives decide it (red 1, blue 0)"),
        ((), "and so are Kill Points (red 0, blue 0)"),
    ],
)
def test_fog_of_war_says_what_decided_it(client, taps, reason):
    url = opened(client, "module=fog-of-war")
    answer = said(tap(client, url, "turn 6", *taps, "try", "turn 7"))
    assert reason in answer and "+1 battle point," in answer and "+1 battle points" not in answer
    assert "the side red has" not in written(client, url)


def test_a_unit_with_a_plural_name_takes_a_plural_verb(client):
    url = opened(client, "module=booby-trap")
    assert "red Sappers are destroyed" in said(tap(client, url, "try", "destroyed red-sappers"))


def test_the_next_rounds_initiative_is_neither_asked_for_nor_written(client):
    url = opened(client, "module=assault")
    page = tap(client, url, "near red-warden alpha 1", "try", "turn 2")
    assert "data-keypad" not in page and "red goes from 0 to 40, and blue stays at 0" in said(page)
    assert not re.search("dice and answers|next round", written(client, url))


def test_activating_says_that_it_is_free_and_its_scenario_claims_no_placements(client):
    url = opened(client, "module=cardgame")
    answer = said(tap(client, url, "soldier @bo@starter", "try", "activate ada", "chance"))
    assert "Activating the Objective costs no Action" in answer and "Ada: no Action spent and 2 left" in answer
    text = written(client, url)
    assert "Ferry Post [OBJ-2]" in text and "placed in" not in text and text.count("the cup will give") == 1


def test_an_attacks_outcome_is_said_in_place_of_its_dice(client):
    url = opened(client, "module=cardgame")
    tap(client, url, *DEPOT, "reprint targets.count 1", "reprint targets.hits 2", "fix space ada 4", "try")
    assert command(client, url, move="outcome 0 Misses").status_code == 400
    assert "Say the outcome" in tap(client, url, "attack ada tank tin-grenade explosion")
    assert "Still needed to win: 1 more Hit" in said(tap(client, url, "outcome 0 Scores 1 Hit"))
    tap(client, url, "undo", "outcome 1 Scores 2 Hits")
    answer = said(html.unescape(client.get(url).text))
    assert "Success" in answer and "Ada: Downed" in answer
    assert "and scores 2 Hits and is Downed in the same Action" in written(client, url)


def test_the_selected_soldiers_moves_come_first_and_the_others_are_folded(client):
    url = opened(client, "module=cardgame")
    tap(client, url, "soldier @bo@starter", "try")
    shown, folded = client.get(f"{url}/parts/tries?selected=Bo").text.split("<details>", 1)
    assert "activate bo" in shown and "activate ada" not in shown and "activate ada" in folded
    assert "Bo: Downed" in said(tap(client, url, re.search(r'value="([^"]+)">Is Downed', shown)[1]))
    written(client, url)


def test_a_badge_stands_where_its_unit_does_and_the_objectives_flag_makes_way():
    game = battle("assault", "near red-warden alpha 1", "near blue-captain alpha 1", "put red-sniper 1 -2")
    drawn = chart_context(board_of(game))
    chart, badges, flag = drawn["chart"], drawn["badges"], drawn["flags"]["Alpha"]
    centre = chart.xy((0, 0))
    assert badges["red-warden"] == badges["blue-captain"] == (0, 0) != badges["red-sniper"]
    for key in ("red-warden", "blue-captain", "red-sniper"):
        at = [place + offset for place, offset in zip(chart.xy(game.state.unit(key).at), badges[key], strict=True)]
        x, y = centre[0] + flag.offset[0], centre[1] + flag.offset[1]
        assert math.dist(at, centre) < chart.size(3)
        assert math.dist(at, (x, y)) >= BADGE_ROOM and math.dist(at, (x, y + flag.name_at)) >= BADGE_ROOM / 2


@pytest.mark.parametrize(
    ("taps", "space", "answer"),
    [((), 2, "placed in space 2"), ((ESCAPE,), 1, "would be placed on the Mission, and is discarded. ESC-7")],
)
def test_an_effect_adds_a_hostile_by_the_rules(client, taps, space, answer):
    url = opened(client, "module=cardgame")
    tap(client, url, *taps, "try")
    offered = moves_on(client.get(f"{url}/parts/tries").text)
    assert f"reinforce {space}" in offered and ("reinforce 4" in offered) == bool(taps)
    tap(client, url, f"reinforce {space}")
    assert answer in said(command(client, url, pick="lookouts").text)
    assert f"When Lookouts is drawn to reinforce space {space}" in written(client, url)
    tap(client, url, "reinforce 3", "chance", "end", "chance")
    assert written(client, url).count("is drawn to reinforce space 3\n") == 1


def test_an_escape_says_what_its_rules_make_of_the_table_that_is_set(client):
    url = opened(client, "module=cardgame")
    assert not re.search("ESC-[37]", client.get(url).text)
    page = tap(client, url, ESCAPE, "hostile 1 @lookouts@starter")
    trays = dict(re.findall(r'<dialog class="tray" id="tray-(\w+)"(.*?)</dialog>', page, re.DOTALL))
    assert {key for key, tray in trays.items() if "ESC-7" in tray} == {"p1", "h1", "hostiles"}
    assert "ESC-3" in trays["timer"]
    assert "The pursuit begins. ESC-3" in in_short(tap(client, url, "try", "end", "chance"))
    assert "set after that, in turn 3. ESC-3" in in_short(tap(client, url, "set", "turn 3", "try", "end", "chance"))


def test_the_box_carries_the_objective_check_until_another_move_is_chosen(client):
    url = opened(client, "module=cardgame")
    tap(client, url, "phase active", "hostile 4 @lookouts@starter", "fix space ada 1", "try")
    assert "in the way: Lookouts. OBJ-7" in in_short(tap(client, url, "end", "chance"))
    later = in_short(tap(client, url, "fix remove lookouts"))
    assert "Objective check" not in later and "with the Objective clear. OBJ-6" in later


def test_the_box_carries_what_scored_and_what_was_contested(client):
    url = opened(client, "module=assault")
    tap(client, url, "near red-warden alpha 1", "try")
    assert re.search(r"Red \+40 VP, now 40: [^.]*Alpha[^.]*\. [A-Z]{3}-\d", in_short(tap(client, url, "turn 2")))
    page = tap(client, url, "set", "near blue-captain alpha 2", "try", "turn 2")
    assert "Alpha is held by nobody: both sides are within 3 in. SKM-3" in in_short(page)


def test_some_of_a_units_models_defuse_a_trap_and_the_words_follow_what_happened(client):
    url = opened(client, "module=booby-trap")
    tap(client, url, "the option helpers_roll is true", "near red-sappers a 1", "mark a status ticking red-sappers")
    page = tap(client, url, "mark a number 5", "try")
    assert re.findall(r"Bring (\d) to A", page) == list("12345")
    assert "is busy defusing" in tap(client, url, "fire red-sappers at blue-tinkers")
    page = tap(client, url, "gather a 3", "next", (2, 4, 5))
    assert "each model that touches A rolls" in said(page) and "one model goes" not in page
    assert "A is defused, and Troops can now hold it. BTR-6" in in_short(page)
    assert "spent the turn on defusing" in tap(client, url, "fire red-sappers at blue-tinkers")
    written(client, url)
