"""mission review"""

from pathlib import Path

import pytest
from msgspec.structs import replace

from cards.progress import Stopped, watching_progress
from mission.cardgame.bot import TacticalBot
from mission.cardgame.review import review as reviews
from mission.cardgame.review.luck import Throw, Throws, luck_of
from mission.cardgame.review.play_outs import corrected, correction
from mission.cardgame.review.review import Review
from mission.cardgame.rules.state.log_events import Attacked, HostileRolled
from mission.core.module import Request
from mission.core.scenarios import create_game, prepare
from mission.session.session import Session

FIXTURES = Path(__file__).parents[1] / "session" / "fixtures"


@pytest.fixture(autouse=True)
def few_play_outs(monkeypatch):
    monkeypatch.setattr(reviews, "PLAY_OUTS", 4)
    monkeypatch.setattr(reviews, "TEST", reviews.TEST._replace(pairs=8))
    monkeypatch.setattr(reviews, "WHOLE", reviews.WHOLE._replace(pairs=8))


def begun(*moves, **request):
    session = Session(create_game(prepare(Request(scenario="first-contact", **request)), 1), "game.json")
    session.close()
    for move in ("begin", *moves):
        session.play(move)
    return session


def bot_plays(session, until):
    with session.unsaved():
        while session.game.result is None and session.game.turn < until:
            session.play(TacticalBot().choose(session.game))
    session.save()
    return session


def test_it_finds_a_blunder_and_gives_the_same_answer_on_two_jobs(cli, cli_json):
    session = bot_plays(begun(), until=2)
    better = TacticalBot().choose(session.game)
    session.play("concede")
    before = Path("game.json").read_bytes()
    found = cli_json("review", "game.json", "-j", 1)
    [costly] = found["costliest"]
    assert (costly["move_number"], costly["played"], costly["better"]) == (len(session.moves), "concede", str(better))
    assert 0.2 < costly["interval"][0] <= costly["cost"] <= costly["interval"][1] <= 1
    assert [(each["turn"], each["play_outs"]) for each in found["chances"]] == [(1, 4), (2, 4)]
    assert cli_json("review", "game.json", "-j", 2) == found
    assert "Turn 2: 'Concede' cost about" in cli("review", "game.json").stdout
    assert Path("game.json").read_bytes() == before


def test_a_choice_that_only_looked_costly_is_not_reported(monkeypatch):
    real = reviews.play_out

    def lucky_at_first(task):
        pair = (0.5, 0.5) if task.name.startswith("test") else (0.0, 1.0)
        return real(task._replace(numbers=()))._replace(pairs=[pair] * len(task.numbers))

    monkeypatch.setattr(reviews, "play_out", lucky_at_first)
    review = Review(begun("end"))
    review.run(1, None, lambda _: None)
    assert review.tested and not review.findings().costliest


@pytest.mark.parametrize(
    ("games", "costs"),
    [
        ([(0.0, 1.0), (1.0, 1.0), (1.0, 1.0), (0.0, 0.0)], [0.4]),  # Near enough to the estimate.
        ([(0.0, 1.0)] * 4, [1.0]),
        ([(1.0, 1.0), (0.0, 0.0)] * 2, []),
    ],
)
def test_whole_games_overrule_an_estimate_that_they_rule_out(monkeypatch, games, costs):
    real = reviews.play_out

    def staged(task):
        pairs = games if task.name.startswith("whole") else [(0.3, 0.7) if task.moves else (0.5, 0.5)] * len(games)
        return real(task._replace(numbers=()))._replace(pairs=pairs)

    monkeypatch.setattr(reviews, "play_out", staged)
    review = Review(begun("end"))
    review.run(1, None, lambda _: None)
    assert [costly.cost for costly in review.findings().costliest] == pytest.approx(costs)


def test_an_unfinished_game_of_the_bots_own_has_chances_and_no_blame(cli):
    bot_plays(begun(), until=2)
    text = cli("review", "game.json").stdout
    assert "not finished" in text and "Turn 2" in text and "would have made the same" in text


def test_ctrl_c_reports_what_there_is(cli, monkeypatch):
    def interrupted(task):
        if task.moves:
            raise KeyboardInterrupt
        return real(task)

    real = reviews.play_out
    monkeypatch.setattr(reviews, "play_out", interrupted)
    begun("concede")
    result = cli("review", "game.json", status=130)
    assert "Turn 1" in result.stdout and "not all been weighed" in " ".join(result.stdout.split())
    assert "Interrupted" in result.stderr


def test_what_cannot_be_told_is_said(cli, cli_json):
    assert "Only the card game" in cli("review", FIXTURES / "slayer.json", status=2).stderr
    begun(physical=("hands",))
    found = cli_json("review", "game.json")
    assert (found["chances"], found["choices"]) == ([], 0)
    assert "the hands were real cards" in found["notes"][0]
    assert "from 1" in cli("review", "game.json", "--effort", 0, status=2).stderr


def test_a_correction_is_not_judged():
    session = begun()
    session.play(f"fix health {session.game.state.team[0].name} 1")
    found = Review(session).findings()
    assert found.choices == 0 and "1 correction" in found.notes[0]


def test_a_turn_that_no_longer_replays_keeps_its_chance(cli_json):
    session = bot_plays(begun(), until=2)
    session.moves = (session.moves[0], replace(session.moves[1], move="dance"), *session.moves[2:])
    session.save()
    found = cli_json("review", "game.json")
    assert (len(found["chances"]), found["choices"]) == (2, 0)
    assert "no longer replays in turn 1" in found["notes"][0]


def test_every_attack_is_counted_with_what_it_rolled():
    session, throws = bot_plays(begun(), until=99), Throws()
    for told in session.replayed_moves():
        throws.watch(session.game_at(told.before), told)
    events = [event for told in session.replayed_moves() for event in told.events]
    attacks = [event for event in events if isinstance(event, Attacked)]
    assert [bool(throw.rolled) for throw in throws.team] == [bool(attack.kills) for attack in attacks]
    assert 0 < len(throws.hostile) <= sum(isinstance(event, HostileRolled) for event in events)
    for throw in throws.team + throws.hostile:
        assert sum(throw.chances.values()) == pytest.approx(1) and throw.chances[throw.rolled]


def test_luck_is_exact():
    throws = [Throw(1, {0: 0.75, 1: 0.25}), Throw(0, {0: 0.5, 2: 0.5})]
    luck = luck_of(throws, more_is_kind=True)
    assert (luck.rolled, luck.expected, luck.kinder, luck.harsher) == (1, 1.25, 0.5, 0.375)
    assert luck_of(throws, more_is_kind=False).kinder == 0.375


def test_estimates_that_the_results_belie_are_brought_down():
    assert correction([(0.5, 1.0), (0.5, 0.0)] * 20) == 1
    factor = correction([(0.6, 0.0)] * 36 + [(0.6, 1.0)] * 4)
    assert corrected(0.6, factor) == pytest.approx(0.14, abs=0.02)
    assert (corrected(0.0, factor), corrected(1.0, factor)) == (0, 1)


def test_a_stopped_review_goes_on_to_the_same_findings():
    session, shares = begun("concede"), []
    whole, halting = Review(session), Review(session)
    whole.run(1)

    def stop_in_the_third_task(doing, share):
        if share is not None:
            shares.append(share)
        elif len(shares) == 2:
            raise Stopped

    with pytest.raises(Stopped), watching_progress(stop_in_the_third_task):
        halting.run(1)
    assert len(shares) == 2 and 0 < shares[0] < shares[1] < 1 and not halting.is_complete
    halting.run(1)
    assert halting.findings() == whole.findings()
