import io
import itertools
import json
import shutil

import pytest
from click.testing import CliRunner
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from mission.cli import commands
from mission.console.console import make_console
from mission.core import registry
from mission.core.errors import AmbiguousMove
from mission.core.module import Request
from mission.core.scenarios import list_scenarios
from mission.play.controller import BUG
from mission.play.hints import suggest
from mission.rulebook.book import load_rules
from mission.terminal.menu import folded
from mission.terminal.new_game import ask_setup, choose_scenario
from mission.terminal.prompt import Prompt
from mission.terminal.screen import Screen
from tests.cardgame.test_view import leaves
from tests.session.games import MARSH, PATROL, begun
from tests.terminal.typed import REAL, mission, moves, play, saved


def at_terminal(session, lines, height=24):
    """The output, and each prompt with the number of lines that were printed since the one before."""
    console, waiting, prompts, printed = make_console(io.StringIO(), width=80), list(lines), [], [0]
    console.height = height

    def keys(prompt, completions, erase):
        printed.append(console.file.getvalue().count("\n"))
        prompts.append((prompt, printed[-1] - printed[-2]))
        if not erase and not waiting:
            raise EOFError
        return "" if erase else waiting.pop(0)

    Prompt(session, Screen(console, keys)).run()
    return console.file.getvalue(), prompts


def test_with_no_scenario_enter_starts_first_contact():
    assert "burn-the-depot" in mission("play", lines=["nothing", ""])
    assert saved().game.setup.scenario == "first-contact"


def test_a_mistake_is_answered_with_the_cause_and_changes_nothing():
    output = play("atack", "activate kit", "99", "re", "undo", "redo")
    for cause in ("Did you mean 'attack'?", "[OBJ-", "no entry 99", "could be", "nothing to undo", "nothing to redo"):
        assert cause in output
    assert moves() == []


def test_any_letter_case_and_unique_prefixes_work():
    play("FIX Timer 3", "EN", "Und", "Q", "end", physical="hands")
    assert moves() == ["fix timer 3"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_script_from_windows_is_read_like_any_other(encoding):
    CliRunner().invoke(commands, ["play", PATROL], input="fix timer 3\r\n# A note\rfix ada xp 2".encode(encoding))
    assert (saved().game.state.timer, len(moves())) == (3, 2)


def test_a_blank_game_asks_for_its_set_up_and_undo_goes_back_one_answer():
    answers = {"Time": ["9", "6"], "space": ["undo", "2"], "Soldier 1": ["Rex"], "Health": ["5"], "spent": ["20"]}
    asked = itertools.count()

    def keys(prompt, completions, erase):
        assert next(asked) < 40
        return next((lines.pop(0) for word, lines in answers.items() if word in prompt and lines), "")

    setup = ask_setup(Screen(make_console(io.StringIO()), keys), Request(choices={"blank": "true"}))
    assert (setup.cards[setup.mission].time, len(setup.team)) == (6, 1)


def test_numbers_open_a_group_and_choose_from_it_or_from_the_moves_that_fit():
    play("fix add lookouts 1", "1", "1", "undo", "1 1", "attack bo", "1", physical="hands")
    assert [move.split()[0] for move in moves()] == ["fix", "attack", "attack"]
    assert moves()[-1].startswith("attack bo")


def test_a_line_of_small_moves_is_one_undo():
    play("redraw ada 2", physical="hands")
    assert moves() == ["redraw ada", "discard ada", "discard ada", "draw"]
    mission("resume", lines=["undo"])
    assert moves() == []


def test_a_line_whose_last_part_is_refused_plays_no_part(monkeypatch):
    session = begun()
    before = session.game.dump()
    monkeypatch.setattr("mission.cardgame.view.view.CardModel.split", lambda *_: ["fix timer 2", "activate kit"])
    output, _ = at_terminal(session, ["fix it"])
    assert (session.game.dump(), len(session.moves)) == (before, 1)
    assert "Correction" not in output


def test_pass_all_declines_every_reaction_until_the_turn_ends():
    session = begun()
    session.game.state.soldier("Ada").hand += (session.game.setup.cards["burning-reeds"],)
    at_terminal(session, ["fix add lookouts 1", "fix add lookouts 1", "fix add punt 1", "end", "pass all", "end"])
    assert session.game.turn == 2
    assert [played.move for played in session.moves].count("pass") > 1
    assert "pass" in map(str, session.game.moves())


def test_a_hint_changes_nothing_and_is_the_move_that_auto_makes():
    output = play("hint", "auto")
    assert f"Hint: {moves()[0]}" in output
    assert saved().game.turn == 2
    hinted = saved().game.dump()
    play("auto")
    assert saved().game.dump() == hinted
    mission("resume", lines=["undo"])
    assert moves() == []


def test_the_bot_is_shown_other_dice_than_the_games():
    session = begun(seed=7)
    copy = suggest(session.game, 1).copy
    assert copy is not session.game
    assert copy.state.seed != 7


def test_why_gives_the_rule_of_the_last_refusal_or_outcome(monkeypatch):
    assert "TRN-5" in play("rule discard and draw").split("> rule")[1]
    monkeypatch.setattr("mission.rulebook.printing.draw_found", lambda query, *how, more: f"<{query}>")
    assert "<TRN-5>" in play("redraw kit", "draw", "why")
    assert "<HOS-5>" in play("fix add lookouts 1", "ada", "end", "6 6", "why", physical=REAL)
    assert "<HOS-9>" in mission("resume", lines=["why timer goes"])


def test_log_tells_the_story_after_a_resume():
    play("fix timer 3", "end", "fix ada xp 5", physical="hands")
    assert "> fix timer 3 Correction" in mission("resume", lines=["log"])
    assert "> fix timer 3" not in mission("resume", lines=["log 2"])


def test_options_shows_the_house_rules_in_force():
    output = mission("play", PATROL, "--option", "moves_per_turn=2", lines=["options"])
    assert "moves_per_turn=2" in output
    assert "(default: 1)" in output


def test_a_tip_is_shown_once_until_tips_are_switched_on_again():
    assert "Tip: Type a number" in play()
    assert "Tip: Type a number" not in play()
    assert "Tip:" not in play("tips off", "", "").split("Tips are off")[1]
    assert "Tip: Type a number" in play("tips on", "")


def test_spec_writes_a_scenario_that_holds_and_never_overwrites_unasked(tmp_path):
    path = tmp_path / "surprise.feature"
    path.write_text("mine")
    play("fix add lookouts 1", "attack kit fire", "9 6", f"spec {path}", "", physical="dice,hands")
    assert path.read_text() == "mine"
    mission("resume", lines=[f"spec {path}", "y"])
    assert "Scenario:" in path.read_text()
    mission("check", path)


def test_a_folder_that_cannot_be_written_to_warns_once_and_play_goes_on(tmp_path):
    (tmp_path / "file").touch()
    lines = ["fix timer 3", "fix timer 4", f"save {tmp_path / 'rescued.json'}", "fix timer 5"]
    output = mission("play", PATROL, "--save", tmp_path / "file" / "game.json", lines=lines)
    assert output.count("Warning") == 1
    assert moves() == ["fix timer 3", "fix timer 4", "fix timer 5"]


def test_markup_and_escapes_in_names_stay_text(tmp_path):
    pack = shutil.copytree(MARSH, tmp_path / "pack")
    play("fix add lookouts 1", "ada", physical=REAL, scenario=pack / "scenarios" / "patrol.toml")
    (path,) = tmp_path.glob("home/saves/*.json")
    path.write_text(path.read_text().replace("Lookouts", "[bold]Look\\u001b[2Jouts[/x]"))
    output = mission("resume", lines=["end", "help", "6 6", "log", "concede"]) + mission("replay", path)
    assert "[bold]Look?[2Jouts[/x] attacks Ada (d10 d6)" in output
    assert "\x1b" not in output


def test_a_fault_in_a_module_does_not_end_the_game(monkeypatch):
    monkeypatch.setattr("mission.cardgame.terminal.view.CardView.tips", lambda *_: 1 / 0)
    session = begun()
    output, _ = at_terminal(session, ["fix timer 3", "fix timer 4"])
    assert BUG in output
    assert session.game.state.timer == 4


def test_nothing_scrolls_out_of_sight_in_a_long_hostile_turn():
    session = begun(physical=("hands",))
    for name in ["lookouts"] * 5 + ["deckhand"] * 4 + ["flare"] * 2:
        session.play(f"fix add {name} 1")
    _, prompts = at_terminal(session, ["end"], height=12)
    start = [prompt for prompt, _ in prompts].index("> ") + 1
    pauses = [count for prompt, count in prompts[start:] if prompt.startswith("--")]
    assert len(pauses) > 1
    assert max(pauses) < 12


def test_what_is_typed_at_a_pause_is_the_next_command():
    lines = iter(["fix timer 3"])
    screen = Screen(make_console(io.StringIO()), lambda *_: next(lines))
    screen.pause()
    screen.pause()
    assert screen.read("> ") == "fix timer 3"


def test_completion_offers_commands_and_then_the_next_word_of_legal_moves():
    session = begun(physical=("hands",))
    session.play("fix add lookouts 1")
    prompt = Prompt(session, Screen(make_console(io.StringIO())))
    assert {"attack", "undo", "odds"} <= set(prompt.completions([]))
    assert set(prompt.completions(["att", "bo"])) == {"lookouts"}
    assert "punt-gun" in prompt.completions(["show"])


def test_replay_retells_a_game_and_history_counts_it():
    told = play("fix add lookouts 1", "ada", "end", "6 6", "concede", physical=REAL)
    path = next(word for word in told.split() if word.endswith(".json"))
    assert "Ada takes 1 Wound" in mission("replay", path)
    replayed = json.loads(mission("replay", path, "--json"))
    assert (replayed["outcome"], replayed["replays"]) == ("failure", True)
    assert replayed["moves"][2]["answers"][-1] == {"faces": [6, 6]}
    play("declare success")
    play("concede", "undo", "declare success")
    assert "patrol 3 success 2, failure 1" in mission("history")
    assert [game["outcome"] for game in json.loads(mission("history", "patrol", "--json"))] == [
        "failure",
        "success",
        "success",
    ]


def test_a_bad_history_file_is_named_and_the_rest_are_shown(mission_home):
    play("concede")
    (mission_home / "history" / "new.json").write_text('{"format": 2}')
    (mission_home / "history" / "cut.json").write_text('{"form')
    output = mission("history")
    for part in ("new.json: format 2 is newer", "cut.json: not a record", "failure 1"):
        assert part in output


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["play", "frist-contact"], "Did you mean 'first-contact'?"),
        (["play", PATROL, "--physical", "dise"], "Did you mean 'dice'?"),
        (["play", PATROL, "--option", "x=1"], "shared_xp"),
        (["play", PATROL, "--save", PATROL], "exists already"),
        (["resume"], "no saved game"),
        (["resume", "missing.json"], "cannot be read"),
    ],
)
def test_bad_arguments_exit_2_with_the_cause(arguments, cause):
    result = CliRunner().invoke(commands, arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


WORDS = """attack move place play use fix end pass all undo redo turn amend why log show odds deck help board redraw
    discard ada bo kit lookouts dyke flat health timer add new cancel roll 0 1 2 3 6 9 10 -1 +2 #1 99999999999 + ,"""
LINES = st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=4), max_size=4).map(" ".join)
STEPS = st.sampled_from(["", "1", "end", "undo", "undo turn", "redo", "9 6", "attack kit", "play ada flat", "amend +1"])


@settings(max_examples=30, phases=[Phase.generate])
@given(st.lists(LINES | STEPS, min_size=10, max_size=25), st.sampled_from([(), tuple(REAL.split(","))]))
def test_no_line_breaks_the_prompt_the_state_or_the_record(lines, physical):
    session = begun(physical=physical)
    writers = ("sp", "sa")  # `spec` and `save` would write files.
    lines = [line for line in lines if not line.strip().lower().startswith(writers)]
    output, _ = at_terminal(session, ["fix add lookouts 1", "ada", *lines], height=200)
    assert BUG not in output
    session.game.check()
    assert all(session.replayed_moves())


def test_the_list_of_scenarios_fits_one_screen_and_is_numbered_straight_through():
    console = make_console(io.StringIO(), width=80)
    last = str(len(list_scenarios()))
    chosen = choose_scenario(Screen(console, lambda *asked: last), registry.module("cardgame"), ())
    assert len(console.file.getvalue().splitlines()) < 24
    assert f"{last} {chosen} (" in console.file.getvalue()


@pytest.mark.parametrize("line", ["bo drops reed hook", "Bo drop reed"])
def test_a_line_may_start_with_the_soldier_even_one_whose_name_begins_a_command(line):
    play(line)
    assert moves() == ["drop bo reed-hook"]


def test_a_players_word_for_a_command_gets_the_games_word_and_plays_nothing():
    output = play("shoot ada", "done", "hand")
    assert "Did you mean 'show hand'?" in output
    assert "Did you mean 'attack'?" in output and "Did you mean 'end'?" in output
    assert moves() == []


def test_a_line_that_fits_many_moves_is_answered_with_groups_that_lead_to_each():
    assert "moves: 1 play ada ... 2 play bo ... Type a number" in play("play", physical="hands")
    with pytest.raises(AmbiguousMove) as many:
        saved().game.parse("play")
    assert sorted(map(str, leaves(folded(many.value.moves, {})))) == sorted(map(str, many.value.moves))


def test_with_real_hands_the_board_says_how_to_name_a_card_while_that_can_be_done():
    before, after = play("tips off", "place ada reed beds", physical="hands").split("> place")
    assert "type 'place ada LOCATION' or 'play ada CARD'." in before
    assert "type 'play ada CARD'." in after
    assert "real hand" not in play()


def test_help_breaks_no_word_of_a_long_usage():
    assert "health|suppress|xp|actions|cover|space|hand N Set a Soldier's number" in play("help fix")


@pytest.mark.parametrize(("scenario", "of_cards"), [(PATROL, True), ("hardpoint", False)])
def test_a_search_at_the_prompt_prefers_the_rules_of_the_game_in_play(scenario, of_cards):
    best = play("rule cover", scenario=scenario).split("> rule cover ")[1].split()[0]
    assert next(rule.file.parent.name == "cardgame" for rule in load_rules() if rule.id == best) == of_cards
