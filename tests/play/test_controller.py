"""The controller, on its frames alone."""

import random

import msgspec
import pytest

from mission.core.errors import BadInput, IllegalMove
from mission.core.faces import View
from mission.core.module import Request
from mission.core.questions import Roll
from mission.core.scenarios import create_game, prepare
from mission.play.controller import BUG, Controller
from mission.play.frames import Ask, Choose, Clarify, Notice, Over, StaleFrame
from mission.play.setup_questions import SetupQuestions
from mission.play.stops import Stops
from mission.session.history import read_history
from mission.session.session import Session
from tests.session.games import PATROL, begun

REAL = ("dice", "hands")


def at_a_question(path=None):
    """Two Hostiles attack, and the first has wounded."""
    controller = Controller(begun(path, physical=REAL))
    controller.play(["fix add lookouts 1", "fix add deckhand 1", "end"])
    controller.answer(Roll((10, 6)))
    return controller


def everything(controller):
    session = controller.session
    return controller.frame(), controller.game.dump(), session.moves, session.unfinished, session.path.read_bytes()


@pytest.mark.parametrize("scenario", [PATROL, "hardpoint", "fog-of-war"])
def test_a_whole_game_is_played_from_its_frames(scenario):
    controller = Controller(Session(create_game(prepare(Request(scenario=scenario)), 987654321)), Stops())
    frame, chance = controller.frame(), random.Random(1)
    while isinstance(frame.waiting, Choose):
        assert [choice.move for choice in frame.waiting.choices] == [str(move) for move in controller.game.moves()]
        assert b"987654321" not in msgspec.json.encode(frame, enc_hook=str)
        before, frame = frame, controller.play([chance.choice(frame.waiting.choices).move], revision=frame.revision)
        assert frame.revision == before.revision + 1
        assert controller.frame() is frame
        assert not [item for item in frame.news if isinstance(item, Notice) and item.kind == "error"]
    assert frame.waiting == Over(controller.game.result)
    assert len(read_history()[0]) == 1
    assert isinstance(controller.undo().waiting, Choose)
    assert read_history()[0] == []


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (lambda c: c.play(["end"], revision=c.frame().revision - 1), "moved on"),
        (lambda c: c.undo(revision=c.frame().revision + 1), "moved on"),
        (lambda c: c.play(["fix timer 2", "activate kit"]), "OBJ-"),
        (lambda c: c.play([]), "one move or more"),
        (lambda c: c.answer(Roll((1, 1))), "not waiting for an answer"),
        (lambda c: c.clarify(0), "nothing to clarify"),
        (lambda c: c.amend("+2"), "rolled no dice"),
        (lambda c: c.redo(), "nothing to redo"),
    ],
)
def test_a_refused_command_changes_nothing(tmp_path, command, cause):
    controller = Controller(begun(tmp_path / "game.json"))
    controller.play(["fix timer 5"])
    before = everything(controller)
    with pytest.raises(BadInput, match=cause):
        command(controller)
    assert everything(controller) == before


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (lambda c: c.answer("lookouts"), "it takes d10 d6"),
        (lambda c: c.answer(Roll((11, 1))), "cannot show 11"),
        (lambda c: c.answer(Roll((5, 1), cards=("no such card",))), "names nothing"),
        (lambda c: c.play(["end"]), "First answer this"),
        (lambda c: c.auto(), "First answer this"),
        (lambda c: c.redo(), "no earlier answer"),
    ],
)
def test_an_answer_of_the_wrong_kind_changes_nothing(tmp_path, command, cause):
    controller = at_a_question(tmp_path / "game.json")
    before = everything(controller)
    with pytest.raises(BadInput, match=cause):
        command(controller)
    assert everything(controller) == before


def test_a_double_tap_plays_once():
    controller = Controller(begun())
    revision = controller.frame().revision
    controller.play(["fix add lookouts 1"], revision=revision)
    with pytest.raises(StaleFrame):
        controller.play(["fix add lookouts 1"], revision=revision)
    assert len(controller.game.state.hostiles) == 1


def test_at_a_question_the_board_shows_the_move_so_far():
    controller = at_a_question()
    wounded = controller.game.state.hostiles[0].target
    assert isinstance(controller.frame().waiting, Ask)
    assert controller.visible_game.state.soldier(wounded).health < controller.game.state.soldier(wounded).health
    assert (
        controller.frame().board
        == controller.view.board(controller.visible_game)
        != controller.view.board(controller.game)
    )


def test_a_game_is_taken_up_at_the_same_question_and_revision(tmp_path):
    controller = at_a_question(tmp_path / "game.json")
    frame, saved = controller.frame(), controller.session.path.read_bytes()
    controller.session.close()
    with Session.open(tmp_path / "game.json") as session:
        again = Controller(session).frame()
    assert (again.revision, again.waiting, again.board) == (frame.revision, frame.waiting, frame.board)
    assert session.path.read_bytes() == saved


def test_undo_goes_back_an_answer_and_then_out_of_the_move():
    controller = at_a_question()
    second = controller.frame().waiting
    assert controller.undo().waiting.earlier == Roll((10, 6))
    assert controller.redo().waiting == second
    controller.undo()
    assert isinstance(controller.undo().waiting, Choose)
    assert (controller.game.state.hostiles, controller.session.unfinished) == ([], None)


def test_an_amendment_that_fits_two_rolls_asks_which():
    controller = Controller(begun(physical=("hands",)))
    controller.play(["fix add lookouts 1", "fix add deckhand 1", "end"])
    before = controller.game.dump()
    assert isinstance(controller.amend("cancel").waiting, Clarify)
    assert isinstance(controller.clarify(None).waiting, Choose)
    assert controller.game.dump() == before
    controller.amend("cancel")
    controller.clarify(0)
    rolls = [given.answer for given in controller.session.moves[-1].answers if isinstance(given.answer, Roll)]
    assert [roll.cancelled for roll in rolls[:2]] == [True, False]


def with_a_reaction(stops, monkeypatch, matters):
    controller = Controller(begun(), stops)
    controller.game.state.soldier("Ada").hand += (controller.game.setup.cards["burning-reeds"],)
    monkeypatch.setattr(controller.view, "window", lambda game: "defend" if game.state.pending else "")
    monkeypatch.setattr(controller.view, "matters", lambda game: matters)
    controller.play(["fix add lookouts 1", "end"])
    return controller


@pytest.mark.parametrize(
    ("stop", "matters", "stopped"),
    [("always", False, True), ("never", True, False), ("default", True, True), ("default", False, False)],
)
def test_stops_decide_where_the_game_waits(monkeypatch, stop, matters, stopped):
    controller = with_a_reaction(Stops({"defend": stop}), monkeypatch, matters)
    assert (controller.game.turn, controller.frame().waiting.window) == ((1, "defend") if stopped else (2, ""))


def test_undo_comes_back_to_a_window_that_the_stops_would_now_pass(monkeypatch):
    controller = with_a_reaction(Stops(), monkeypatch, True)
    controller.set_stops(Stops({"defend": "never"}))
    assert controller.play(["pass"]).turn == 2
    frame = controller.undo()
    assert (frame.waiting.window, frame.can_redo) == ("defend", True)


def test_setting_the_stops_ends_pass_all():
    controller = Controller(begun())
    controller.game.state.soldier("Ada").hand += (controller.game.setup.cards["burning-reeds"],)
    controller.pass_all()
    controller.set_stops(controller.stops)
    assert controller.play(["fix add lookouts 1", "end"]).turn == 1


def test_a_fork_leaves_the_game_and_its_file_alone(tmp_path):
    controller = Controller(begun(tmp_path / "game.json"))
    before = everything(controller)
    assert controller.fork().auto().turn == 2
    assert everything(controller) == before


def test_why_explains_a_refusal_and_replays_only_the_end_of_a_long_game(tmp_path):
    with begun(tmp_path / "game.json", physical=("hands",)) as session:
        for _ in range(6):
            session.play("fix timer 8")
            session.play("end")
    controller = Controller(Session.open(session.path, to_play=False))
    assert "HOS-9" in controller.why("timer").events | controller.why().events
    assert controller.session._replayed[:8] == (None,) * 8
    with pytest.raises(IllegalMove) as refused:
        controller.play(["activate kit"])
    assert controller.why().refusal == refused.value.refusal


def test_a_bug_in_a_view_leaves_the_plain_one(monkeypatch):
    controller = Controller(begun())
    monkeypatch.setattr(controller.view, "choices", lambda game: 1 / 0)
    frame = controller.frame()
    assert BUG in frame.news[-1].text
    assert list(frame.waiting.choices) == View().choices(controller.game)


def test_an_opening_is_answered_like_a_game():
    opening = SetupQuestions(Request(choices={"blank": "true"}))
    first = opening.waiting
    assert opening.answer(opening.read(""), revision=0).question.subject == "Time"
    with pytest.raises(StaleFrame):
        opening.answer(8, revision=0)
    with pytest.raises(BadInput, match="must be a number"):
        opening.answer("eight")
    assert opening.undo().question.subject == first.question.subject
