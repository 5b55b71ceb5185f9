"""The table's pages and parts, with no browser."""

import re
from collections import Counter
from random import Random
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

from cards.kinds import Column, LocationCard
from cards.pack import load_packs
from mission.cardgame.rules.state.game_state import Incoming
from mission.cardgame.rules.state.log_events import (
    Arrived,
    Attacked,
    HostileRolled,
    HostileTurnBegan,
    ModifiedDie,
    TimerMoved,
    Wounded,
)
from mission.cardgame.view.board import board_of
from mission.cardgame.view.choices import choices_of
from mission.cardgame.view.table.animation_beats import beats_of, roll_of
from mission.cardgame.view.table.card_tiles import wasted_plays
from mission.cardgame.view.table.idle_upgrades import worth_offering
from mission.cardgame.view.table.move_buttons import lay_out
from mission.cardgame.web.art import picture
from mission.cardgame.web.pages import CardPages
from mission.cardgame.web.table.debrief import debrief_of
from mission.cardgame.web.table.fetched_parts import part_of
from mission.core.faces import Choice
from tests.web.browsing import SCRIPT, command, moves_on
from tests.web.clicking import controller_of, legal_moves, new_game, play_until


def test_every_card_has_a_picture_that_is_plain_svg():
    cards = load_packs(["starter", "crossover"]).cards.values()
    pictures = [picture(card) for card in cards]
    for drawn in pictures:
        shapes = list(ElementTree.fromstring(drawn).iter())
        assert len(shapes) > 5
        assert not any({"id", "style"} & set(shape.attrib) or shape.text for shape in shapes)
    assert len(set(pictures)) > 0.9 * len(pictures)


def test_an_imported_card_is_drawn_from_its_data_and_holds_none_of_its_text():
    card = LocationCard(id="x", name='<b>"Bridge"</b>', region="Jungle")
    assert "Bridge" not in picture(card)
    assert picture(card) == picture(replace(card))
    assert len({picture(card), picture(replace(card, region="Desert")), picture(replace(card, name="Hut"))}) == 3


@pytest.mark.slow
@pytest.mark.parametrize("scenario", ["long-way-home", "burn-the-depot", "route-booby-traps"])
def test_each_frame_of_a_game_has_a_button_for_each_move(server, scenario):
    url, chance = server.start_game(scenario, 2), Random(1)
    text = server.client.get(url, headers=SCRIPT).text
    while moves := legal_moves(server, url):
        assert set(moves) <= set(moves_on(text))
        assert not [id for id, count in Counter(re.findall(r' id="([^"]+)"', text)).items() if count > 1]
        with controller_of(server, url) as controller:
            move = controller.hint().move if chance.random() < 0.9 else chance.choice(moves)
            revision = controller.session.revision
        response = server.client.post(url, data={"revision": revision, "move": move}, headers=SCRIPT)
        assert response.status_code == 200, response.text
        text = response.text
    assert 'id="debrief"' in text


def test_a_move_that_the_table_does_not_know_still_gets_a_button(server):
    with controller_of(server, server.start_game()) as controller:
        game = controller.game
    own, loose = Choice("dance ada", "dance", {"soldier": "Ada"}, "Ada dances"), Choice("rain", "rain", {}, "Rain")
    layout = lay_out(board_of(game), [own, loose], game.state, ())
    assert (layout.team["Ada"].others, layout.answers) == ([own], [loose])


def test_dice_show_which_of_them_succeeded():
    shot = Attacked("Ada", "Mob", "Gun", (6, 5), (("Marksman", 1),), 7, ModifiedDie(1), 2, 0, 1, id=1, rule="ATK-3")
    assert [(die.total, die.succeeds) for die in roll_of(shot).dice] == [(7, True), (6, False), (1, False)]
    assert roll_of(shot).result == "Suppress"
    held = HostileRolled("Mob", "Ada", ModifiedDie(9), ModifiedDie(1), 2, "2 Wounds", id=1, rule="HOS-4")
    assert roll_of(held).result == "Cover holds"


def test_the_hostile_turn_is_cut_into_beats_by_step():
    rolled = HostileRolled("Mob", "Ada", ModifiedDie(9), ModifiedDie(5), 2, "2 Wounds", id=4, rule="HOS-4")
    wounded = Wounded("Ada", 2, 4, rule="HOS-5")
    news = [HostileTurnBegan(rule="TRN-1"), rolled, wounded, TimerMoved(3, rule="HOS-9")]
    beats = beats_of(news, "soldier turn", {"Ada": "s0"})
    assert [(beat.step, beat.actor, beat.target, beat.outcomes) for beat in beats] == [
        ("attack", "h4", "s0", [wounded]),
        ("timer", None, None, []),
    ]


@pytest.mark.parametrize(
    "part", ["nothing", "boosts", "boosts?moves=end", "boosts?moves=attack+x", "look?card=99", "why-not?soldier=x"]
)
def test_a_bad_request_for_a_part_is_refused_plainly(server, part):
    assert 400 <= server.client.get(f"{server.start_game()}/parts/{part}", headers=SCRIPT).status_code < 500


def test_points_are_shown_where_the_objective_counts_them(server):
    url = server.start_game("route-hardpoint", 1)
    assert play_until(server, url, lambda game: game.state.memory.get("hardpoint.points"))
    text = server.client.get(url).text
    assert re.search(r"Points <b>[1-9]\d*</b> of \d+", text)
    assert "<mark>pays " in text


def test_a_conceded_game_has_a_debrief_that_offers_another_try(server):
    text = command(server.client, server.start_game(), line="concede").text
    assert "Mission failed" in text
    assert "Left to do:" in text
    assert "Try again" in text


def test_the_debrief_counts_no_more_kills_than_there_were_enemies(server):
    url = server.start_game("first-contact", 3)
    assert play_until(server, url, lambda game: game.result)
    with controller_of(server, url) as controller:
        session, cards = controller.session, controller.game.known_cards().values()
    arrived = [
        event.hostile for told in session.replayed_moves() for event in told.events if isinstance(event, Arrived)
    ]
    enemies = sum(card.reticles for name in arrived for card in cards if card.name == name.rstrip(" 23456789"))
    assert 0 < sum(deeds.kills for deeds in debrief_of(session, won=True).deeds.values()) <= enemies


def test_only_the_first_game_of_the_first_mission_has_the_gentle_deal(server):
    seeds = []
    for scenario in ("long-way-home", "first-contact", "first-contact"):
        with controller_of(server, server.start_game(scenario, seed="")) as controller:
            seeds.append(controller.game.state.seed)
    assert [seed == CardPages.first_seed for seed in seeds] == [False, True, False]


def test_a_card_that_would_change_nothing_is_not_lit():
    controller = new_game("long-way-home", 11)
    plays = {"use ada medics-roll", "use ada medics-roll bo", "play bo another-go", "play bo rummage"}
    assert plays - wasted_plays(controller.game, board_of(controller.game)) == {"play bo rummage"}
    controller.play(["fix health bo 2", "fix add hounds 5"])
    assert plays & wasted_plays(controller.game, board_of(controller.game)) == {"use ada medics-roll"}


def test_an_escape_warns_of_the_pursuit_and_of_a_hostile_that_pins(server):
    url = server.start_game("long-way-home", 11)
    assert "The pursuit reaches space 5 after this turn: Hostile value 12" in server.client.get(url).text
    text = command(server.client, url, move="place ada reed-beds").text
    assert text.count("Pinned") == 4
    assert "A threat from Waylayers: 1 XP buys it off" in text
    assert "Ada, Bo, Ines, Kit: Suffer 1 Suppress." in text


def test_an_attack_that_asks_for_a_discard_first_is_sent_without_boosts():
    controller, attack = new_game("first-contact", 3), "attack ada carriers heron-carbine semi"
    controller.play(["place ada tidal-creek"])
    game = controller.game
    assert part_of("boosts", game, {"moves": attack})[1]["line"] == [attack, "pass"]
    ada = game.state.soldier("Ada")
    ada.gear = (replace(ada.gear[0], card=replace(ada.gear[0].card, bolt_action=True)), *ada.gear[1:])
    ada.used = ("heron-carbine fired",)
    game.restore(game.state)
    panel = part_of("boosts", game, {"moves": attack})[1]
    assert (panel["line"], panel["offered"]) == ([attack], [])
    controller.play(panel["line"])
    assert "Bolt Action" in controller.frame().board.underway.text


def test_an_answer_to_an_attack_on_all_says_only_what_it_changes():
    controller = new_game("first-contact", 3)
    controller.play(["place ada tidal-creek"])
    game, state = controller.game, controller.game.state
    band = replace(state.hostiles[0].card.attack[0].bands[0], roll=1, all=True)
    state.hostiles[0].card = replace(state.hostiles[0].card, attack=(Column(reticles=2, bands=(band,)),))
    state.soldier("Ada").hand = (game.setup.cards["flat-down"], game.setup.cards["iron-trough"])
    state.soldier("Bo").hand = ()
    state.pending = (Incoming("Lookouts", "Ada", stage="after-roll", roll=7, cover_roll=3),)
    game.restore(state)
    offered = {each.move: each.facts.get("change") for each in worth_offering(game, choices_of(game))}
    assert [change for move, change in offered.items() if "flat-down" in move] == ["no harm"]
    assert offered["play ada iron-trough bo"] == "Bo: 1 Wound to Suppress"
