"""What the screens and the typed line make of Support costs, abilities, Situations and moments."""

import pytest
from msgspec.structs import replace

import mission
from cards.effects import GainXp, RemoveSuppress
from cards.pack import load_packs
from cards.wording.rules_text import one_line
from cards.wording.stats import grids
from mission.cardgame.gherkin.spec import write_spec
from mission.cardgame.parsing import typed_lines
from mission.cardgame.terminal.view import CardView
from mission.cardgame.view import queries
from mission.cardgame.view.card_faces import face_of
from mission.cardgame.view.table.move_buttons import lay_out
from mission.core.errors import IllegalMove
from tests.cardgame.test_spec import faults, play_and_record, run

VIEW, CARDS = CardView(), load_packs(["drylands"]).cards


def holding(*hand):
    game = mission.new_game("the-six-oclock", seed=1)
    for soldier in game.state.soldiers:
        soldier.hand = tuple(CARDS[card] for card in hand if soldier.name == "Wanda")
    game.restore(game.state)
    return game


def drawn(game):
    return VIEW.draw_board(game, VIEW.board(game), 120, 36).plain


def spec_of(game, line):
    return write_spec(*play_and_record(game, game.parse(line)))


def on_the_page(game):
    return lay_out(VIEW.board(game), VIEW.choices(game), game.state, ())


def test_on_the_page_an_ability_is_a_card_and_support_is_paid_with_cards():
    game = holding("got-the-range", "jolt", "bullseye", "zigzag")
    wanda = on_the_page(game).team["Wanda"]
    assert not wanda.others and wanda.tiles[-1].card.name == "Down the Line: Ask the Stationmaster"
    game.play("play wanda got-the-range")
    layout = on_the_page(game)
    assert not layout.answers
    assert {tile.card.id for tile in layout.tiles if tile.discard} == {"jolt", "bullseye", "zigzag"}


def test_a_search_and_a_find_are_written_as_scenarios_that_hold(tmp_path):
    game = holding("very-close")
    texts = [spec_of(game, line) for line in ("use wanda ask", "choose trestle")]
    game.state.space(2).card = CARDS["engine-shed"]
    game.restore(game.state)
    for line in ("drop wanda forked-rest", "fix wanda space 2", "fix add meter-reader 2"):
        game.play(line)
    texts += [spec_of(game, line) for line in ("play wanda very-close", "choose fog")]
    report = run(tmp_path, texts)
    assert not faults(report) and report.counts["holds"] == 4


def test_an_attack_shows_its_price_in_xp_and_discards():
    game = holding("jolt")
    game.play("fix add track-gang 1")
    game.play("attack wanda track lanner bolt")
    labels = {choice.move: choice.label for choice in VIEW.choices(game)}
    assert "(1 XP from Wanda) (1 discard)" in labels["attack wanda track-gang lanner-rifle aimed"]
    assert on_the_page(game).team["Wanda"].ready["h1"].parts["mode"] == "bolt"


def test_the_route_warns_of_a_trigger():
    game = holding("trestle")
    game.play("place wanda trestle")
    assert any(note.startswith("when a Soldier has entered here") for note in VIEW.board(game).route[1].notes)


def test_a_target_says_from_where_it_can_be_attacked():
    assert "from range 0-1" in drawn(holding())


@pytest.mark.parametrize("line", ["discard wanda jolt zigzag", "zig, jolt"])
def test_a_support_cost_is_paid_by_naming_the_cards(line):
    game = holding("got-the-range", "jolt", "bullseye", "zigzag")
    game.play("play wanda got-the-range")
    with pytest.raises(IllegalMove, match="takes 2 cards, and that names 3"):
        typed_lines.split(game, "discard all")
    for each in typed_lines.split(game, line):
        game.play(each)
    assert [card.id for card in game.state.soldier("Wanda").hand] == ["bullseye"] and not game.state.pending


def test_the_board_has_the_situation_and_what_is_left_of_an_ability():
    assert "Third Dry Year" in drawn(mission.new_game("walking-back", seed=1))
    game = holding()
    assert "use: Ask the Stationmaster" in drawn(game)
    game.play("use wanda down-the-line-ask-the-stationmaster")
    assert not [note for note in VIEW.board(game).route[0].notes if note.startswith("use")]


def test_why_not_tries_the_abilities_of_a_card():
    game = holding()
    assert "would do nothing" in queries.why_not(game, ["Pia", "goatskin"]).reason
    assert queries.why_not(game, ["Wanda", "down-the-line"]).reason is None
    game.play("fix wanda actions 0")
    assert "Action" in queries.why_not(game, ["Wanda", "down-the-line"]).reason


@pytest.mark.parametrize(("effect", "matters"), [(GainXp(), True), (RemoveSuppress(), False)])
def test_a_moment_stops_the_game_only_for_a_card_that_would_do_something(effect, matters):
    game = holding("very-close")
    card = replace(CARDS["word-gets-round"], effects=(effect,))
    game.setup = replace(game.setup, cards=game.setup.cards | {card.id: card})
    game.state.soldier("Wanda").hand += (card,)
    game.restore(game.state)
    game.play("fix add meter-reader 1")
    game.play("play wanda very-close meter-reader")
    assert VIEW.window(game) == "moment" and VIEW.matters(game) == matters


@pytest.mark.parametrize(
    ("card", "words"),
    [
        ("ganger", "When it is eliminated:"),
        ("rock-cutting", "When the first Soldier has entered here:"),
        ("heliograph", "When the timer moves:"),
        ("third-dry-year", "Environ rolls in every Location."),
        ("engine-shed", "Find: Fog Signal."),
        ("last-mouthful", "heal 1; or remove 1 Suppress and gain 2 Hardy (Hot)."),
        ("seven-palms", "Drink: Use in the Soldier turn."),
        ("lanner-rifle", "Aimed 1 (4+, Penetration 1, 1 XP)"),
    ],
)
def test_a_card_says_what_the_engine_does(card, words):
    assert words in one_line(CARDS[card], CARDS)


def test_gear_that_only_works_deployed_says_so_in_brief():
    assert face_of(CARDS["forked-rest"], CARDS).brief == "Deployed: Add 2 to your Attack rolls."


def test_a_gun_with_a_mode_of_its_own_still_shows_its_ranges():
    ranges, modes = grids(CARDS["lanner-rifle"])
    assert [row[:2] for row in ranges.rows] == [["0", "8"], ["1-2", "6"]]
    assert [row[2] for row in modes.rows] == ["by range", "4"]
