"""What the table does in one go: an attack's answers, the team's walk, and proposed discards."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from cards import effects as fx
from cards.kinds import ActionCard
from mission.cardgame.rules.state.game_state import Incoming
from mission.cardgame.view.table.defence import DOWN, SUPPRESS, WOUND, defence_of
from mission.cardgame.view.table.discards import proposal, quick_redraw
from mission.cardgame.view.table.team_walk import WalkChoices, team_walk
from mission.cardgame.web.table.choice_panels import ranked
from mission.cardgame.web.table.fetched_parts import part_of
from mission.core.errors import BadInput
from mission.core.module import Request
from mission.core.scenarios import create_game, prepare
from mission.play.controller import Controller
from mission.play.frames import Ask, Notice
from mission.play.stops import Stops
from mission.session.session import Session
from tests.web.clicking import new_game

FLAT_DOWN, TROUGH, BUCKLE = "play ada flat-down", "play ada iron-trough", "play ada lucky-buckle"


def deal(controller, **hands):
    game = controller.game
    for soldier in game.state.soldiers:
        soldier.hand = tuple(game.setup.cards[card] for card in hands.get(soldier.name.lower(), "").split())
    game.restore(game.state)


def under_fire(ada, bo="", xp=0):
    """With real dice, Lookouts attacks Ada: 6+ is 1 Wound and 10 is 2, and her Cover is 2."""
    setup = replace(prepare(Request(scenario="first-contact")), physical=("dice",))
    controller = Controller(Session(create_game(setup, 3)), Stops())
    controller.play(["fix add lookouts 1", "fix target lookouts ada", f"fix xp ada {xp}"])
    deal(controller, ada=ada, bo=bo)
    controller.play(["end"])
    return controller


def answer(controller, move="pass", ticked=(), others=(), **more):
    fields = {"if": list(ticked), "shown": defence_of(controller.game).shown, **more}
    controller.play([move], plan=controller.view.plan(controller.game, "defence", fields, others))


def roll(controller, dice):
    assert isinstance(controller.frame().waiting, Ask)
    controller.answer(controller.read(dice))


def cards_played(controller):
    return [each.move for each in controller.session.moves if each.move.startswith("play")]


def test_the_panel_before_the_roll_has_the_later_cards_and_how_often_each_helps():
    defence = defence_of(under_fire("zigzag flat-down iron-trough lucky-buckle").game)
    assert [(each.key, each.share) for each in defence.conditional] == [(TROUGH, 0.4), (FLAT_DOWN, 1), (BUCKLE, 1)]
    assert [words for _, words in defence.thresholds] == ["any harm", "a Wound", "2 Wounds"]
    assert defence.default == WOUND


@pytest.mark.parametrize(
    ("dice", "threshold", "played", "health"),
    [
        ("2 6", WOUND, [], 6),
        ("7 1", WOUND, [], 6),
        ("7 1", SUPPRESS, [FLAT_DOWN], 6),
        ("7 3", WOUND, [TROUGH], 6),
        ("7 6", WOUND, [FLAT_DOWN], 6),
        ("7 6", WOUND + 1, [], 5),
        ("10 6", WOUND + 1, [FLAT_DOWN], 6),
        ("10 6", DOWN, [], 4),
    ],
)
def test_a_ticked_card_is_played_only_when_it_helps_and_the_attack_stops_no_more(dice, threshold, played, health):
    controller = under_fire("zigzag flat-down iron-trough lucky-buckle")
    answer(controller, ticked=[TROUGH, FLAT_DOWN], **{"from": [str(threshold)]})
    roll(controller, dice)
    assert (controller.game.turn, cards_played(controller)) == (2, played)
    assert controller.game.state.soldier("Ada").health == health


def test_a_card_played_before_the_roll_carries_the_plan_and_one_undo_takes_all_back():
    controller = under_fire("zigzag lucky-buckle")
    before = controller.game.dump()
    answer(controller, "play ada zigzag", [BUCKLE])
    roll(controller, "10 6")
    assert cards_played(controller) == ["play ada zigzag", BUCKLE]
    assert controller.game.state.soldier("Ada").health == 6
    controller.session.undo()
    assert controller.game.dump() == before


def test_a_card_for_before_the_roll_cannot_be_put_in_the_plan():
    controller = under_fire("zigzag flat-down")
    answer(controller, ticked=["play ada zigzag"])
    roll(controller, "7 6")
    assert (cards_played(controller), controller.game.state.soldier("Ada").health) == ([], 5)


@pytest.mark.parametrize("fields", [{"ask": ["yes"]}, {"others": ["Bo"]}, {"shown": []}])
def test_the_game_asks_again_when_told_to_and_for_a_card_of_another_player_or_one_not_shown(fields):
    controller = under_fire("zigzag", bo="iron-trough")
    answer(controller, **fields)
    roll(controller, "7 3")
    assert "play bo iron-trough ada" in map(str, controller.game.moves())


def test_a_card_that_serves_only_another_target_is_offered_with_a_redirect():
    controller = under_fire("hey-you", bo="flat-down")
    [offered] = defence_of(controller.game).conditional
    assert (offered.key, offered.if_turned) == ("play bo flat-down", True)
    answer(controller, "play ada hey-you bo", [offered.key])
    roll(controller, "7 6")
    assert cards_played(controller)[1:] == ["play bo flat-down"]


def test_the_panel_after_the_roll_has_the_cards_for_the_wounds_and_one_pass_declines_them_all():
    controller = under_fire("flat-down lucky-buckle", xp=1)
    roll(controller, "7 6")
    # Against 1 Wound, the upgrade would change nothing.
    assert [choice.move for choice in defence_of(controller.game).at_wounds] == [f"pass\n{BUCKLE}"]
    answer(controller)
    assert (controller.game.turn, controller.game.state.soldier("Ada").health) == (2, 5)


def test_no_attack_of_a_whole_game_is_asked_about_after_its_panel_is_answered():
    stops, chance = Counter(), Random(1)
    for seed in range(1):
        controller = new_game("first-contact", seed)
        controller.play(["fix add lookouts 1", "fix add carriers 1", "fix add lookouts 1"])
        game = controller.game
        while not game.result and game.turn < 4:
            if not game.state.pending:
                deal(controller, ada="zigzag flat-down lucky-buckle", bo="hey-you iron-trough lucky-buckle")
                controller.play(["end"])
            elif isinstance(attack := game.state.pending[0], Incoming):
                stops[seed, game.turn, attack.hostile, attack.again] += 1
                answer(controller, ticked=[each.key for each in defence_of(game).conditional if chance.random() < 0.3])
            else:
                controller.play([game.moves()[0]])
    assert len(stops) > 4 and set(stops.values()) == {1}


@pytest.mark.parametrize(("name", "fields"), [("defence", {"from": ["many"]}), ("dance", {})])
def test_a_plan_that_makes_no_sense_is_refused(name, fields):
    controller = under_fire("zigzag")
    with pytest.raises(BadInput, match=r"whole number|no plan called 'dance'"):
        controller.view.plan(controller.game, name, fields, ())


def at_the_creek():
    """To enter space 2, Ada pays 2 cards, Bo 1, and Kit, who has no hand, 1."""
    controller = new_game("first-contact", 3)
    controller.play(["place ada tidal-creek"])
    return controller


def walk(controller, choices):
    first, *rest = team_walk(controller.game, choices, ranked).moves
    return controller.play([first], plan=controller.view.plan(controller.game, "walk", {"rest": rest}, ()))


def spaces(controller):
    return [soldier.space for soldier in controller.game.state.soldiers]


def test_the_team_walks_with_the_proposed_discards_and_one_undo_brings_it_back():
    controller = at_the_creek()
    before = controller.game.dump()
    walk(controller, WalkChoices(2))
    assert spaces(controller) == [2, 2, 2] and not controller.game.state.pending
    controller.undo()
    assert controller.game.dump() == before


def test_a_card_that_is_picked_or_put_back_changes_the_payment_and_a_soldier_can_stay():
    controller = at_the_creek()
    deal(controller, ada="enfilade zigzag flat-down", bo="jolt")

    def paid(choices):
        fares = team_walk(controller.game, choices, ranked).walkers[0].fares
        return {fare.card.id for fare in fares if fare.chosen}, {fare.card.id: fare.toggled for fare in fares}

    chosen, toggles = paid(WalkChoices(2, staying=("Bo", "Kit")))
    assert chosen == {"enfilade", "zigzag"}
    assert paid(toggles["enfilade"])[0] == {"zigzag", "flat-down"}
    assert paid(toggles["flat-down"])[0] == {"enfilade", "flat-down"}
    walk(controller, toggles["enfilade"])
    assert spaces(controller) == [2, 1, 1]
    assert [card.id for card in controller.game.state.soldier("Ada").hand] == ["enfilade"]


def test_whoever_cannot_come_is_told_why_even_if_the_others_spent_the_cards():
    controller = at_the_creek()
    controller.play(["fix suppress bo 1"])
    deal(controller, ada="enfilade zigzag")
    ada, bo, kit = team_walk(controller.game, WalkChoices(2), ranked).walkers
    assert ada.comes and "Bo is suppressed" in bo.refusal.reason
    assert kit.refusal.reason.endswith("takes 1 card, with 0 to pay from.")


def test_a_team_with_real_hands_walks_and_its_cards_are_counted():
    setup = replace(prepare(Request(scenario="first-contact")), physical=("hands",))
    controller = Controller(Session(create_game(setup, 3)), Stops())
    controller.play(["place ada tidal-creek"])
    team = controller.game.state.soldiers
    held = sum(soldier.hand_count for soldier in team)
    due = sum(walker.due for walker in team_walk(controller.game, WalkChoices(2), ranked).walkers)
    walk(controller, WalkChoices(2))
    assert spaces(controller) == [2, 2, 2] and due > 2
    assert sum(soldier.hand_count for soldier in controller.game.state.soldiers) == held - due


@pytest.mark.parametrize("choices", ["", "[", '{"space": 99}', '{"space": 2, "run": true}'])
def test_a_walk_that_makes_no_sense_is_refused(choices):
    with pytest.raises(BadInput, match=r"cannot be read|cannot walk"):
        part_of("walk", at_the_creek().game, {"choices": choices})


def test_the_walk_stops_where_entering_leads_to_a_choice():
    controller = at_the_creek()
    game, toll = controller.game, fx.Trigger("entered", (fx.PayOr(1, (fx.Wound(),)),))
    game.state.space(2).card = replace(game.state.space(2).card, triggers=(toll,))
    game.setup = replace(game.setup, cards=game.setup.cards | {"tidal-creek": game.state.space(2).card})
    game.restore(game.state)
    frame = walk(controller, WalkChoices(2))
    assert spaces(controller) == [2, 1, 1]
    assert frame.news[-1] == Notice("The team's walk stops here. Still to move: Bo, Kit.")


def test_every_proposal_of_a_game_can_be_played_and_settles_its_payment():
    controller, kinds = new_game("free-water", 1), Counter()
    game = controller.game
    while game.turn < 5 and not game.result:
        move = controller.hint().move
        found = proposal(game, ranked)
        if move.startswith("redraw"):
            found = quick_redraw(game, game.parse(move).soldier, ranked)
        if found:
            kinds[found.moves[0].split()[0]] += 1
        controller.play(found.moves if found else [move])
        assert not (found and "discard" in {each.verb for each in game.moves()})
    assert kinds["redraw"] and kinds["discard"]


def test_a_support_cost_is_proposed_whole():
    controller = at_the_creek()
    game, dear = controller.game, ActionCard(id="dear", name="Dear", pay=fx.Cost(support=2), effects=(fx.Draw(),))
    game.setup = replace(game.setup, cards=game.setup.cards | {"dear": dear})
    deal(controller, ada="dear enfilade flat-down", bo="zigzag")
    controller.play(["play ada dear"])
    found = proposal(game, ranked)
    controller.play(found.moves)
    assert sorted(found.names) == ["Enfilade", "Zigzag"] and not game.state.pending
