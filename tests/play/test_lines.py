import pytest

import mission
from mission.core.module import Request
from mission.core.scenarios import create_game, prepare
from mission.play.controller import Controller
from mission.play.typed_lines import read_line
from mission.session.session import Session

COMMANDS = ("stops", "show", "deck")


@pytest.mark.parametrize(
    ("scenario", "word", "verb"),
    [
        ("first-contact", "e", "end"),
        ("first-contact", "c", "concede"),
        ("first-contact", "eng", "engage"),
        ("first-contact", "st", "stops"),
        ("fog-of-war", "sto", "stop"),
    ],
)
def test_a_rare_word_gives_way_to_a_common_one_that_starts_alike(scenario, word, verb):
    controller = Controller(Session(create_game(prepare(Request(scenario=scenario)), 1)))
    assert read_line(controller, word, COMMANDS) == (verb, "")


def test_the_start_of_a_verb_that_the_first_release_read_is_still_read():
    game = mission.new_game("first-contact", 1)
    assert [str(game.parse(text)) for text in ("e", "en", "c", "de success")] == [
        "end",
        "end",
        "concede",
        "declare success",
    ]
