import io
import random
from contextlib import suppress
from pathlib import Path

import pytest
from msgspec.structs import replace

import mission
from cards.kinds import ActionCard
from mission.cardgame.bot import TacticalBot
from mission.cardgame.terminal.board import MOST_HOSTILES
from mission.cardgame.terminal.view import CardView
from mission.console.console import make_console
from mission.core.module import Request
from mission.core.scenarios import create_game, prepare
from tests.cardgame.tables import arranged

SCENARIOS = Path(__file__).parents[1] / "data/marsh/scenarios"
VIEW = CardView()


def start(name="depot", **request):
    game = create_game(prepare(Request(scenario=str(SCENARIOS / f"{name}.toml"), **request)), 1)
    game.play("begin")
    return game


def printed(drawing):
    file = io.StringIO()
    make_console(file, width=80).print(drawing)
    return file.getvalue()


def leaves(entries):
    return [move for entry in entries for move in ([entry.move] if entry.move else leaves(entry.entries))]


def run(game, line):
    name, *words = line.split()
    return printed(next(command for command in VIEW.commands if command.name == name).run(game, words))


@pytest.fixture
def game():
    game = start()
    cards = game.setup.cards
    game.state.route[1].card = cards["peat-cuttings"]
    game.state.soldier("Ada").hand = tuple(cards[each] for each in ("reed-beds", "rummage", "rummage", "old-chart"))
    game.restore(game.state)
    return game


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "asked"),
    [
        ("patrol", {}),
        ("way-home", {}),
        ("depot", {"physical": ("hands",)}),
        ("depot", {"changes": {"mission.objective_space": "11"}}),
    ],
)
def test_the_board_and_top_menu_fit_the_screen_and_the_menu_holds_every_move(name, asked):
    game, chance = start(name, **asked), random.Random(1)
    while not game.result:
        menu, board = VIEW.menu_of(game, VIEW.choices(game)), VIEW.draw_board(game, VIEW.board(game), 80, 20).plain
        assert sorted(map(str, leaves(menu))) == sorted(map(str, game.moves()))
        assert bool(VIEW.situation(game)) == bool(game.state.pending)
        assert game.state.pending or board.count("\n") < 20
        assert all(piece.name in board for piece in (*game.state.soldiers, *game.state.hostiles))
        assert all(len(tip.text) < 90 for tip in VIEW.tips(game, game.events))
        game.play(chance.choice([move for move in game.moves() if move.verb not in ("remove", "drop", "give")]))
    assert game.result.reason in printed(VIEW.debrief(game))


@pytest.mark.parametrize(
    ("line", "opening", "cards", "closing"),
    [
        ("move ada 2 Reed Beds, rum rum", ["move ada 2"], ["reed-beds", "rummage", "rummage"], []),
        ("redraw ada old", ["redraw ada"], ["old-chart"], ["draw"]),
        ("redraw ada none", ["redraw ada"], [], ["draw"]),
        ("redraw ada all", ["redraw ada"], ["reed-beds", "rummage", "rummage", "old-chart"], []),
    ],
)
def test_one_line_stands_for_a_run_of_moves(game, line, opening, cards, closing):
    moves = VIEW.split(game, line)
    assert moves == [*opening, *(f"discard ada {card}" for card in cards), *closing]
    for move in moves:
        game.play(move)
    assert not game.state.pending


def test_real_cards_are_redrawn_by_number():
    assert VIEW.split(start(physical=("hands",)), "redraw bo 2") == ["redraw bo", "discard bo", "discard bo", "draw"]


@pytest.mark.parametrize(
    ("line", "told"),
    [("move ada 2 all", "takes 3 cards"), ("redraw ada rumage", "mean 'rummage'"), ("redraw ada old old", "No more")],
)
def test_a_line_whose_cards_do_not_fit_is_refused_whole(game, line, told):
    with pytest.raises(mission.IllegalMove, match=told):
        VIEW.split(game, line)


def test_the_board_and_the_commands_show_the_present_state(game):
    for line in ("fix add punt-gun 2", "fix punt reticles 1 1", "fix punt mark on", "fix punt target bo"):
        game.play(line)
    assert "*Punt Gun 2 [osx] 4 0-2" in " ".join(printed(VIEW.draw_board(game, VIEW.board(game), 80, 20)).split())
    assert "1 active, 1 suppressed, marked; targets Bo" in run(game, "show punt")
    assert "Entrance cost 5" in run(game, "show 2")
    assert "In Ada's hand" in run(game, "show old chart")
    assert "Lookouts (1) x5" in run(game, "deck hostiles")
    assert "Danger" in run(game, "odds")
    assert "Bo >" not in run(game, "odds ada")
    with pytest.raises(mission.BadInput, match="mean 'gunboat'"):
        run(game, "show gunbaot")


def test_no_typed_line_crashes_the_splitter_or_a_command(game):
    words = [
        "ada",
        "bo",
        "ines",
        "2",
        "0",
        "99999",
        "\u00b2",
        "all",
        "none",
        "r",
        "old",
        "rummage",
        "s",
        "+",
        "tank",
        ",",
    ]
    chance, read = random.Random(1), 0
    paying, real = game.clone(), start(physical=("hands",))
    paying.play("move ada 2")
    for _ in range(300):
        some = " ".join(chance.choices(words, k=chance.randrange(4)))
        played = chance.choice([game, paying, real])
        with suppress(mission.BadInput):
            read += len(VIEW.split(played, f"{chance.choice(['move ada', 'redraw', 'discard'])} {some}")) > 1
        with suppress(mission.BadInput):
            run(played, f"{chance.choice(['show', 'deck'])} {some}")
    assert read


def test_a_cards_text_wraps_under_itself(game):
    game.state.soldier("Ada").hand = tuple(card for card in game.setup.cards.values() if isinstance(card, ActionCard))
    lines = run(game, "show hands").splitlines()
    assert any(line.startswith("    ") for line in lines)
    assert all(line.startswith("  ") or " holds " in line for line in lines)


def test_the_objective_is_shown_with_what_is_left_to_do_and_its_rule(game):
    told = " ".join(run(game, "show objective").split())
    assert "To win: place" in told and "'rule OBJ-8' explains it." in told


def drawn(game, width, height):
    return VIEW.draw_board(game, VIEW.board(game), width, height).plain.split("\n")


def test_a_large_screen_shows_what_a_player_would_look_up():
    game = arranged("fix add lookouts 1", "fix lookouts target ada", ada=["lucky-buckle"])
    told = " ".join(" ".join(drawn(game, 120, 36)).split())
    assert "Lookouts 1 [oo] 2 0-1 6+ 1W, 10+ 2W Ada" in told
    assert "Ada 6/6 2 1 2 42% Heron Carbine (4), Tin Grenade x2, Medic's Roll (3), Marksman" in told
    assert "Lucky Buckle (on Wounds) Prevent 1[2] Wounds." in told


def test_a_screened_hostile_says_so_even_on_a_small_screen():
    game = arranged("fix add lookouts 1", "fix add bosun 1")
    game.state.hostiles[1].card = replace(game.state.hostiles[1].card, screened_by=1)
    assert "screened by Lookouts" in " ".join(" ".join(drawn(game, 80, 20)).split())


def test_on_a_large_screen_the_route_and_the_team_keep_their_rows_through_a_game():
    game, bot, places = mission.new_game("first-contact", seed=3), TacticalBot(1), set()
    while not game.result:
        if not game.state.pending and len(game.state.hostiles) <= MOST_HOSTILES:  # More take the blank rows below.
            lines = drawn(game, 120, 36)
            rows = [at - len(lines) for at, line in enumerate(lines) if "| 1 River" in line or line.startswith("Team")]
            places.add(tuple(rows))
        game.play(bot.choose(game))
    assert [len(rows) for rows in places] == [2]


@pytest.mark.parametrize(("width", "height"), [(60, 20), (80, 20), (100, 26), (200, 60)])
def test_no_line_is_wider_than_the_screen_and_soldiers_stand_left_of_the_bar(game, width, height):
    for line in ("fix add punt-gun 2", "fix add poachers 2", "fix ada suppress 2"):
        game.play(line)
    lines = drawn(game, width, height)
    assert max(len(line.rstrip()) for line in lines) <= width
    assert next(line for line in lines if "Night Crossing" in line).startswith("Ada Bo Ines | 1 Night")
