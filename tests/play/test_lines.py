import pytest

import mission
from mission.core.module import Request
from mission.core.scenarios import create_game, prepare
from mission.play.controller import Controller
from mission.play.typed_lines import read_line
from mission.session.session import Session

COMMANDS = ("stops", "show", "deck")


def controller_of(scenario):
    return Controller(Session(create_game(prepare(Request(scenario=scenario)), 1)))


@pytest.mark.parametrize(
    ("scenario", "word", "verb"),
    [
        ("first-contact", "e", "end"),
        ("first-contact", "eng", "engage"),
        ("first-contact", "st", "stops"),
        ("fog-of-war", "stop", "stop"),
    ],
)
def test_the_start_of_a_word_is_enough(scenario, word, verb):
    assert read_line(controller_of(scenario), word, COMMANDS) == (verb, "")


def test_a_start_that_fits_several_words_names_them():
    with pytest.raises(mission.IllegalMove, match="'c' could be concede or choose"):
        read_line(controller_of("first-contact"), "c", COMMANDS)


def test_the_rest_of_the_line_decides_between_verbs():
    assert read_line(controller_of("first-contact"), "de success", COMMANDS) == ("declare", "success")
