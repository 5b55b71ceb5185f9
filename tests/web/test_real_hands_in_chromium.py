"""With real hands, a whole team can be entered and every stop can be answered, by what a player can see."""

from functools import cache
from random import Random
from typing import get_args

import pytest

from mission.cardgame.rules.moves import Concede, Fix, Remove
from mission.cardgame.rules.state import game_state
from mission.core.module import Request
from mission.core.moves import Begin, Pass
from mission.core.scenarios import create_game, prepare
from mission.play.stops import ALWAYS
from tests.web.browsing import check_axe, settled
from tests.web.clicking import controller_of, next_frame, open_table, played

pytestmark = pytest.mark.slow

PHONE = {"width": 390, "height": 844}
# With real hands the game never stops at these: a card for a roll is named on the roll itself.
NO_STOP = {"ClosingRange", "Declared", "Incoming", "AttackStep", "Resolving"}
# No shipped card gives an Action that must be taken at once.
AT_ONCE = {"new-plan.effects": '[{ do = "grant", action = "redraw", now = true }]'}
STOPS = sorted({kind.__name__ for kind in get_args(game_state.Pending)} - NO_STOP)


def test_a_team_of_three_is_entered_from_an_empty_home(server, page):
    page.set_viewport_size(PHONE)
    page.goto(server.url)
    page.get_by_role("link", name="Beside real cards").first.click()
    page.get_by_role("link", name="Set up my table").click()
    page.get_by_label("Time").select_option("6")
    page.get_by_label("Objective's space").select_option("3")
    for number, name in enumerate(("Ada", "Wrong", "Bo", "Cy"), 1):
        if number > 1:
            page.get_by_role("button", name="Add a Soldier").click()
        row = page.get_by_role("group", name=f"Soldier {number}", exact=True)
        row.get_by_role("combobox", name=f"Soldier {number}").fill(name)
        row.get_by_label("Health").select_option("5")
        row.get_by_label("Resources spent").fill("12")
        row.get_by_role("combobox", name="Weapon 1").fill("Carbine")
        row.get_by_role("combobox", name="Ranges").fill("0-1")
    row.get_by_role("button", name="Add a weapon").click()
    row.get_by_role("combobox", name="Weapon 2").fill("Knife")
    row.get_by_role("combobox", name="Ranges").last.fill("0")
    page.get_by_role("button", name="Leave Soldier 2 out").click()
    check_axe(page)
    page.get_by_role("button", name="Begin").click()
    settled(page)
    with controller_of(server, page.url) as controller:
        team = {each.name: [item.card.name for item in each.gear] for each in controller.game.state.soldiers}
    assert team == {"Ada": ["Carbine"], "Bo": ["Carbine"], "Cy": ["Carbine", "Knife"]}


@cache
def ways_to_stops():
    """For each kind of stop that random play meets: a set-up, a seed and the fewest moves that lead to it."""
    found = {}
    for scenario in ("walking-back", "long-way-home"):
        setup = prepare(Request(scenario=scenario, physical=("hands",), changes=AT_ONCE))
        for seed in range(10):
            game, chance, moves = create_game(setup, seed), Random(seed), []
            game.play(Begin())
            while not game.result and len(moves) < 80:
                if game.state.pending:
                    kind = type(game.state.pending[0]).__name__
                    if kind not in found or len(moves) < len(found[kind][2]):
                        found[kind] = (setup, seed, list(moves))
                from_hands = [move for verb in ("place", "play") for move in game.candidates(verb)]
                legal = [move for move in chance.sample(from_hands, min(8, len(from_hands))) if not game.refusal(move)]
                listed = [move for move in game.moves() if not isinstance(move, Concede | Fix | Remove)]
                game.play(move := chance.choice(legal + listed))
                moves.append(move)
    return found


def test_random_play_meets_every_kind_of_stop_and_no_other():
    assert sorted(ways_to_stops()) == STOPS


@pytest.mark.parametrize("stop", STOPS)
def test_a_stop_is_answered_with_more_than_pass(server, page, stop):
    setup, seed, moves = ways_to_stops()[stop]
    url = f"{server.url}/games/{server.site.games.start(setup, seed)}"
    with controller_of(server, url) as controller:
        controller.set_stops(ALWAYS)
        controller.play(moves)
    open_table(page, url)
    panel, before = page.locator("#decision"), len(played(server, url))
    from_hand = panel.get_by_role("button", name="Play a card")
    with next_frame(page):
        if stop == "Window":
            from_hand.click()
            page.get_by_role("dialog").get_by_role("button").filter(has=page.locator(".tile-go")).first.click()
        else:
            panel.get_by_role("button").filter(has_not_text="Pass").filter(has_not_text="Take back").first.click()
    assert played(server, url)[before] != str(Pass())


def test_a_card_for_a_roll_against_a_soldier_with_no_hand_opens_on_one_who_has(server, page):
    url = server.start_game(physical=["dice", "hostiles", "hands"])
    with controller_of(server, url) as controller:
        handless = next(each.name for each in controller.game.state.team if each.card.kind != "player")
        controller.play(["fix add lookouts 1"])
        controller.answer(handless)
        controller.play(["end"])
        controller.answer(controller.read("9 6"))
    open_table(page, url)
    page.get_by_role("button", name="Card", exact=True).click()
    with next_frame(page):
        page.get_by_role("dialog").get_by_role("button", name="Flat Down").first.click()
    with controller_of(server, url) as controller:
        soldier = controller.game.state.soldier(handless)
        assert soldier.health == soldier.card.health
