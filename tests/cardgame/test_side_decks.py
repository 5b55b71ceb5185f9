"""Side cards in a game that is set up from an imported sheet."""

import pytest

from cards.kinds import SideCard
from mission.cardgame.rules.side_decks import table_row
from mission.cardgame.setup.scenario import prepare
from mission.cardgame.terminal.side_decks import side_deck_lines
from mission.cardgame.view.side_decks import side_decks
from mission.core.errors import IllegalMove
from mission.core.module import Request
from mission.core.moves import Begin
from mission.core.scenarios import create_game
from tests.cards import sheet

MUD = "Roll for this Vehicle:\n4-   No effect.\n5+   It is stuck."
ROWS = [
    ["Tin Crab", "Squad Vehicle", "Blue", "RC:09\nN:2", "Health 2."],
    ["Iron Eel", "Squad Vehicle", "Green", "RC:09", "Health 3."],
    ["Soft Mud", "Anti-Vehicle Elite", "Red", "N:1-4", MUD],
    *([name, "Anti-Vehicle Elite", "Red", "N:2", "Pay 1 XP."] for name in ("Ditch", "Ditch", "Stump", "Ford")),
    ["Long Swell", "Surf-Shore Invasion Coast", "", "EN:2", "Surf."],
    ["Short Swell", "Surf-Shore Invasion Fen", "", "EN:2", "Surf."],
    ["Reeds", "Location Fen", "", "EN:1", ""],
]


def side_pack(folder):
    rows = [*sheet.example_rows(), *(["", f"S-{number}", *row] for number, row in enumerate(ROWS, 1))]
    sheet.mission("cards", "import", sheet.save(folder / "c.csv", rows), "--out", folder / "coast")
    return folder / "coast"


@pytest.fixture
def start(tmp_path):
    pack = side_pack(tmp_path)
    choices = {"mission": "dawn-walk", "hostiles": "red-frontline"}
    setup = prepare(None, Request(seed=1, packs=(str(pack),), choices=choices))

    def begun(seed=1):
        game = create_game(setup, seed)
        game.play(Begin())
        return game

    return begun


def said(game, line):
    return [event.text() for event in game.play(game.parse(line))]


def test_a_game_has_the_side_decks_of_its_own_nations_and_region(start):
    game = start()
    decks = [(deck.name, deck.left) for deck in side_decks(game)]
    assert decks == [("blue-squad-vehicle", 1), ("red-anti-vehicle-elite", 5), ("surf-shore-invasion-coast", 1)]
    assert not any("Tin Crab" in warning for warning in game.setup.warnings)
    assert not any(move.verb == "side" for move in game.moves())


def test_the_seed_decides_the_draws_and_each_copy_comes_once(start):
    def drawn(seed):
        game = start(seed)
        return [said(game, "side draw anti")[0].partition(" is drawn")[0] for _ in range(5)]

    assert sorted(drawn(1)) == ["Ditch", "Ditch", "Ford", "Soft Mud", "Stump"]
    assert drawn(1) == drawn(1) != drawn(2)


def test_a_card_says_that_it_has_no_rules_and_is_recalled_until_it_is_discarded(start):
    game = start()
    assert said(game, "side bring tin crab") == [
        "Tin Crab is brought in. Mission runs no rules for the team's own vehicles. You apply: RC:09, N:2 | Health 2."
    ]
    assert "    Health 2." in map(str, side_deck_lines(game, "blue"))
    assert "Remember the side card Tin Crab" in said(game, "end")
    said(game, "side discard")
    assert not any("Tin Crab" in line for line in said(game, "end"))


def test_a_roll_names_its_row_and_leaves_the_games_own_dice_alone(start):
    game = start()
    said(game, "side bring S-3")
    for _ in range(12):
        (rolled,) = game.play(game.parse("side roll"))
        assert rolled.row == ("4- No effect." if rolled.die <= 4 else "5+ It is stuck.")
    (small,) = game.play(game.parse("side roll mud d6"))
    assert (small.sides, small.row) == (6, "")
    assert game.state.counts.get("dice") == start().state.counts.get("dice")


@pytest.mark.parametrize(
    ("lines", "row"),
    [
        (("2 Actions.", "3- = Nothing.", "4-7 = 2 Wounds.", "8 Stuck.", "9+ Lost."), "4-7 = 2 Wounds."),
        (("2 1", "Roll Roll Attacks", "3- 5- Miss", "4+ 6+ 1 Wound"), ""),
        (("4- Miss", "4+ 1 Wound"), ""),
        (("4- Miss", "5+ 1 Wound", "Then:", "2- Miss", "3+ Kill"), ""),
    ],
)
def test_a_row_is_named_only_if_no_other_could_be_meant(lines, row):
    assert table_row(SideCard(id="a", name="A", manual=lines), 5) == row


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("side", "Say 'side draw DECK'"),
        ("side draw", "Name the side deck"),
        ("side draw boats", "no side deck 'boats'"),
        ("side bring iron eel", "no side card 'iron-eel'"),
        ("side bring s", "could be"),
        ("side roll ford", "Ford is not in play"),
    ],
)
def test_a_wrong_command_is_refused_with_its_cause(start, line, reason):
    with pytest.raises(IllegalMove, match=reason):
        said(start(), line)


def test_side_moves_are_saved_and_undone_at_the_prompt(tmp_path):
    def play(*arguments, typed):
        return sheet.CliRunner().invoke(sheet.commands, [*map(str, arguments)], input=typed).stdout

    route = ("--pack", side_pack(tmp_path), "--mission", "dawn-walk", "--hostiles", "red-frontline", "--seed", 1)
    save = tmp_path / "game.json"
    play("play", *route, "--save", save, typed="side bring tin\nside bring ford\nside bring stump\nundo\nquit\n")
    listed = play("resume", save, typed="deck side\nquit\n")
    assert [line.strip() for line in listed.splitlines() if "In play:" in line] == [
        "In play: Tin Crab",
        "In play: Ford",
    ]


def test_a_damaged_count_is_a_fault(start):
    game = start()
    game.state.memory["side.play.tin-crab"] = 2
    assert list(game.faults()) == ["there are more copies of Tin Crab than its side deck has"]
