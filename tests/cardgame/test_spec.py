import random
import re
from itertools import islice, repeat
from pathlib import Path

import pytest
from msgspec.structs import replace

from mission import new_game
from mission.cardgame.gherkin.spec import givens_for, world_of, write_spec
from mission.cardgame.module import MODULE
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.route.objective import still_needed
from mission.cardgame.rules.turn import hostile_turn, sequence
from mission.core.module import Request
from mission.rulebook.checking.check import check
from tests.cardgame.test_real_cards import Player
from tests.rulebook.odd_names import odd_names

SCENARIOS = Path(__file__).parents[1] / "data/marsh/scenarios"
IDLE = ("drop", "give", "remove")


def fresh(scenario, seed, **request):
    return CardGame(MODULE.load_setup(SCENARIOS / f"{scenario}.toml", Request(**request)), seed)


def play_and_record(game, move, player=None):
    before, asked = game.clone(), []

    def source(question, seeded):
        asked.append((question, player(question) if player else seeded))
        return asked[-1][1]

    game.source = source
    game.play(move)
    return before, move, asked


def random_turns(game, seed):
    """Each move of a random game that lasts a while, with the game before it and its answers."""
    chance = random.Random(seed)
    while game.result is None:
        moves = game.moves()
        weights = [0.02 if move.verb in IDLE else 0.3 if move.verb == "end" else 1 for move in moves]
        yield play_and_record(game, chance.choices(moves, weights)[0])


def run(folder, texts):
    for number, text in enumerate(texts):
        (folder / f"{number}.feature").write_text(text, encoding="utf-8")
    return check([folder])


def faults(report):
    return [*map(str, report.problems), *(f"{v.case.file}:{v.line}: {v.message}" for v in report.verdicts if v.message)]


@pytest.mark.parametrize(
    ("scenario", "request_"),
    [
        ("patrol", {}),
        ("depot", {"options": {"shared_xp": False}}),
        ("way-home", {}),
        ("patrol", {"physical": ("hands",)}),
    ],
)
def test_a_move_of_each_kind_and_moment_is_written_as_a_scenario_that_holds(tmp_path, scenario, request_):
    kinds = {}
    for seed in (1, 2):
        for before, move, asked in random_turns(fresh(scenario, seed, **request_), seed):
            waiting = tuple(type(each).__name__ for each in before.state.pending[:1])
            kinds[move.verb, waiting] = before, move, asked
    report = run(tmp_path, [write_spec(*turn) for turn in kinds.values()])
    assert not faults(report)
    assert report.counts["holds"] == len(kinds) >= 8
    assert request_.get("physical") or any("Incoming" in waiting for _, waiting in kinds)


def short_of_cards(scenario, seed):
    setup = fresh(scenario, seed).setup
    return CardGame(replace(setup, action_deck=setup.action_deck[::3], hostile_deck=setup.hostile_deck[::5]), seed)


def test_a_move_in_which_a_deck_runs_out_is_written_too(tmp_path):
    texts = []
    for seed in range(3):
        game = short_of_cards("way-home", seed)
        texts += [write_spec(*turn) for turn in random_turns(game, seed) if "TRN-8" in {e.rule for e in game.events}]
    report = run(tmp_path, texts[:20])
    assert not faults(report)
    assert all(any(f"{deck} deck is remade" in text for text in texts[:20]) for deck in ("Action", "Hostile"))


def test_corrections_and_conceding_are_written_too(tmp_path):
    game = fresh("patrol", 1)
    game.play("begin")
    texts = ["fix add punt-gun 1", "fix punt gun cover 6", "fix ada xp 5", "fix entrance 4 0", "end", "concede"]
    report = run(tmp_path, [write_spec(*play_and_record(game, game.parse(text))) for text in texts])
    assert not faults(report)
    assert report.counts["holds"] == len(texts)


def test_real_cards_that_are_described_in_mid_move_are_written_too(tmp_path):
    player = Player()
    game, shot = player.start(), "attack ada pickets carbine"
    moves = ["place ada new sea wall", shot, shot, "end", "move ada 2", "activate ada", shot, "end", shot, "end"]
    report = run(tmp_path, [write_spec(*play_and_record(game, game.parse(text), player)) for text in moves])
    assert not faults(report)
    assert report.counts["holds"] == len(moves)


def test_a_written_scenario_turns_false_when_the_rules_change(tmp_path, monkeypatch):
    game = fresh("patrol", 1)
    game.play("begin")
    text = write_spec(*play_and_record(game, game.parse("end")))
    while "the timer shows 7" not in text:
        text = write_spec(*play_and_record(game, game.parse("pass")))
    monkeypatch.setitem(sequence.STEPS, "timer", lambda game: [hostile_turn.advance_timer(game) for _ in range(2)])
    assert run(tmp_path, [text]).counts["false"] == 1


def test_a_move_that_draws_a_target_brings_the_cup_as_it_was(tmp_path):
    game = fresh("patrol", 1)
    game.play("begin")
    first = game.state.soldiers[0].name
    for _ in range(4):  # These would have taken all four of her counters.
        game.play(f"fix add {game.state.hostile_deck.cards[0]} 1")
    for hostile in game.state.hostiles:
        hostile.target = first
    game.state.cup = (first,)
    text = write_spec(*play_and_record(game, game.parse(f"fix add {game.state.hostile_deck.cards[0]} 1")))
    assert "the cup will give" in text and not faults(run(tmp_path, [text]))


def test_a_card_with_flavour_is_written_once():
    game = new_game("first-contact", 1)
    assert "flavour" not in write_spec(*play_and_record(game, game.parse("fix timer 7")))


def test_a_written_scenario_carries_its_own_cards(tmp_path):
    game = fresh("patrol", 1)
    game.play("begin")
    text = write_spec(*play_and_record(game, game.parse("drop ada heron-carbine")))
    assert "[weapon.heron-carbine]" in text
    assert not re.search(r"\[hostile\.", text), "cards that play no part are left out"


def renamed(scenario, seed, names):
    setup = fresh(scenario, seed).setup
    cards = {card.id: replace(card, name=name) for card, name in zip(setup.cards.values(), names, strict=False)}
    return CardGame(replace(setup, cards=cards, title=cards[setup.mission].name), seed)


def specs_of_each_verb(game, seed):
    turns = {turn[1].verb: turn for turn in islice(random_turns(game, seed), 60)}
    return [write_spec(*turn) for turn in turns.values()]


@pytest.mark.parametrize("seed", range(4))
def test_whatever_the_cards_are_called_the_scenario_holds_and_is_plain_text(tmp_path, seed):
    texts = specs_of_each_verb(renamed(("patrol", "depot")[seed % 2], seed, odd_names(seed)), seed)
    report = run(tmp_path, texts)
    assert not faults(report)
    assert report.counts["holds"] == len(texts) > 3
    assert all(line.isprintable() for text in texts for line in text.split("\n"))


def test_a_soldier_and_a_hostile_may_share_a_name(tmp_path):
    texts = specs_of_each_verb(renamed("patrol", 1, repeat("Lookouts")), 1)
    assert not faults(run(tmp_path, texts))
    assert any('the Hostile "Lookouts' in text for text in texts)


def test_a_real_hostile_that_is_added_by_hand_brings_its_card(tmp_path):
    player = Player()
    game = player.start()
    for text in ("place ada new sea wall", "fix remove pickets"):
        play_and_record(game, game.parse(text), player)
    report = run(tmp_path, [write_spec(*play_and_record(game, game.parse("fix add pickets 2"), player))])
    assert (faults(report), report.counts["holds"]) == ([], 1)


def answers_of(game):
    notes = [note for rule in game.setup.rules for space in game.state.route for note in rule.notes(game, space)]
    return sorted(map(str, game.moves())), list(still_needed(game)), notes


@pytest.mark.parametrize("scenario", sorted(path.stem for path in MODULE.scenarios.glob("*.toml")))
def test_a_position_in_givens_answers_as_it_does_in_play(scenario):
    turns = list(islice(random_turns(new_game(scenario, 2), 2), 60))
    for before, move, _ in turns[9::25]:
        assert answers_of(world_of(givens_for(before, [move], (), ())).start()) == answers_of(before)
    assert len(turns) > 9
