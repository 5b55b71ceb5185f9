import random
from fractions import Fraction

import msgspec
import pytest

import mission
from mission.cardgame.bot import TacticalBot
from mission.cardgame.odds.attacks import attack_odds, percent
from mission.cardgame.rules.moves import Attack
from mission.cardgame.rules.state.effect_steps import Lasting
from mission.cardgame.view.view import CardModel
from mission.core.module import Request
from mission.core.scenarios import create_game, prepare
from mission.play.controller import Controller
from mission.play.frames import Ask, Over
from mission.session.session import Session
from tests.cardgame.tables import arranged, rolling

VIEW = CardModel()
LOOKOUTS = ("fix add lookouts 1", "fix lookouts target ada")


def choice(game, move):
    return next(each for each in VIEW.choices(game) if each.move == move)


def test_a_hostile_shows_the_numbers_in_force():
    game = arranged(*LOOKOUTS)
    (whole,) = VIEW.board(game).hostiles
    assert (whole.cover, whole.range, whole.target, whole.in_reach) == (2, "0-1", "Ada", True)
    assert [(band.roll, band.result) for band in whole.attack] == [(6, "1 Wound"), (10, "2 Wounds")]
    game.play("fix lookouts reticles 1 0")
    game.play("fix lookouts cover 5")
    (hurt,) = VIEW.board(game).hostiles
    assert (hurt.id, hurt.active, hurt.killed, hurt.cover) == (whole.id, 1, 1, 5)
    assert [band.roll for band in hurt.attack] == [8]


def test_a_card_in_hand_shows_its_timing_and_its_upgrade():
    (held,) = VIEW.board(arranged(ada=["lucky-buckle"] * 2)).soldiers[0].hand
    assert (held.copies, held.card.timing) == (2, "wounds")
    assert (held.card.does, held.card.upgrade) == ("Prevent 1 Wound.", "Prevent 2 Wounds.")


def test_a_reaction_shows_its_result_and_who_pays():
    game = arranged(*LOOKOUTS, "fix bo xp 2", ada=["lucky-buckle"])
    rolling(game, 10, 6)
    game.play("end")
    assert (VIEW.window(game), VIEW.board(game).underway.dice) == ("defence", (10, 6))
    assert choice(game, "play ada lucky-buckle").facts["change"] == "2 Wounds to 1 Wound"
    upgraded = choice(game, "play ada lucky-buckle upgraded")
    assert upgraded.label == "Ada plays Lucky Buckle, upgraded (1 XP from Ada): 2 Wounds to no harm"
    (other,) = upgraded.facts["other_payers"]
    game.play(other.move)
    assert [(each.health, each.xp) for each in VIEW.board(game).soldiers[:2]] == [(6, 1), (5, 1)]


def test_the_boosts_of_an_attack_are_those_that_it_then_offers():
    game, attack = arranged(*LOOKOUTS, ada=["slow-squeeze"]), "attack ada lookouts heron-carbine semi"
    before = game.dump()
    offered = VIEW.query(game, "boosts", [attack])
    chosen = VIEW.query(game, "boosts", [attack, "play ada slow-squeeze"])
    assert game.dump() == before
    assert offered.odds == choice(game, attack).facts["odds"]
    game.play(attack)
    assert {boost.move: boost.odds for boost in offered.boosts} == {
        each.move: each.facts["odds"] for each in VIEW.choices(game) if each.verb != "pass"
    }
    assert chosen.odds == choice(game, "play ada slow-squeeze").facts["odds"]
    assert chosen.odds.kill == pytest.approx(offered.odds.kill + 0.2)


@pytest.mark.parametrize(
    ("words", "told"),
    [
        (["Ada", "lucky-buckle"], "is played on taking Wounds"),
        (["Ada", "2"], "Space 2 is empty"),
        (["Ada", "old-chart"], None),
        (["Bo", "Lookouts"], None),
    ],
)
def test_why_not(words, told):
    reason = VIEW.query(arranged(*LOOKOUTS, ada=["lucky-buckle", "old-chart"]), "why-not", words).reason
    assert told in reason if told else reason is None


@pytest.mark.parametrize(
    ("name", "words"), [("why-not", []), ("why-not", ["Ada", "x"]), ("boosts", []), ("boosts", ["end"]), ("x", [])]
)
def test_a_bad_query_is_refused(name, words):
    with pytest.raises(mission.BadInput):
        VIEW.query(arranged(), name, words)


def test_the_quick_risk_is_exact_or_an_estimate_that_counts_new_targets():
    game = arranged(*LOOKOUTS)
    game.state.lasting += (Lasting("Jammer", "no-reinforcements"),)
    assert VIEW.query(game, "risk") == VIEW.query(game, "danger")
    assert VIEW.query(game, "risk").risks["Ada"].wounded == float(Fraction(5, 10) * Fraction(5, 6))
    for name in ("carriers", "snarers", "lookouts", "lookouts", "carriers", "lookouts"):
        game.play(f"fix add {name} 1")
    game.state.pending = ()  # An unpaid Ambush would call for trials.
    for hostile in game.state.hostiles:
        hostile.target = "Ada"
    game.state.soldier("Ada").health = 1
    quick, exact = VIEW.query(game, "risk"), VIEW.query(game, "danger")
    assert quick.estimated and not quick.is_floor and not exact.estimated
    assert exact.risks["Bo"].wounded > 0.2  # Only a new target puts Bo in danger.
    for name, risk in quick.risks.items():
        assert risk.wounded == pytest.approx(exact.risks[name].wounded, abs=0.1)


def test_points_are_a_meter_and_done_goals_stay_on_the_list():
    game = mission.new_game("route-hardpoint", seed=1)
    bot = TacticalBot(1)
    while game.state.objective.phase == "inactive" or "hardpoint.points" not in game.state.memory:
        game.play(bot.choose(game))
    score = VIEW.query(game, "score")
    assert [goal.text for goal in score.goals if goal.done] == ["route laid", "Objective activated"]
    assert [(meter.name, meter.value) for meter in score.meters] == [("Points", game.state.memory["hardpoint.points"])]


@pytest.mark.parametrize("scenario", ["burn-the-depot", "route-fog"])
def test_every_frame_is_json_without_the_seed_even_at_a_question(scenario):
    seed, chance = 987654321, random.Random(1)
    controller = Controller(
        Session(create_game(prepare(Request(scenario=scenario, physical=("dice", "hostiles"))), seed))
    )
    frame, asked = controller.frame(), 0
    for _ in range(120):
        assert str(seed).encode() not in msgspec.json.encode([frame.board, getattr(frame.waiting, "choices", ())])
        assert not [item for item in frame.news if getattr(item, "kind", None) == "error"]
        if isinstance(frame.waiting, Over):
            break
        if isinstance(frame.waiting, Ask):
            asked += 1
            controller.query("risk")
            frame = controller.answer(controller.read(""))
        else:
            moves = [each.move for each in frame.waiting.choices if each.verb not in ("remove", "drop", "give")]
            frame = controller.play([chance.choice(moves)])
    assert asked > 5


def test_a_hint_gives_the_exact_odds_in_fog():
    game, bot, hinted = mission.new_game("route-fog", seed=9), TacticalBot(9), 0
    while game.turn < 3:
        if isinstance(move := bot.choose(game), Attack):
            hinted += 1
            assert f": {percent(attack_odds(game, move).kill)} for a" in bot.explain(game, move)
        game.play(move)
    assert hinted


def test_the_board_and_the_risk_cope_while_a_fallen_soldiers_hostile_draws_a_new_target():
    game = arranged(*LOOKOUTS)
    game.state.soldier("Ada").status = "downed"
    assert VIEW.board(game).hostiles[0].in_reach is False
    assert VIEW.query(game, "risk").risks is None
