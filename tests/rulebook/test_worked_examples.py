"""The worked examples from which suggestions borrow their steps."""

import re
from itertools import groupby

import pytest

from mission.rulebook.checking.feature_file import WrittenStep
from mission.rulebook.checking.step_matching import Languages
from mission.rulebook.checking.suggesting.casting import with_people
from mission.rulebook.checking.suggesting.options import read_on
from mission.rulebook.checking.suggesting.worked_examples import examples_of

LANGUAGES = Languages()


@pytest.mark.parametrize("module", ["cardgame", "hardpoint"])
def test_every_wording_of_every_example_is_read(module):
    language = LANGUAGES.tagged([module])
    examples = examples_of(language).all
    assert len(examples) > 20
    for example in examples:
        scene = language.grammar.new_scene(language.grammar)
        for _, lines in groupby(example.lines, lambda line: line.place):
            steps = [
                WrittenStep(0, "", line.keyword, re.sub(r"[#<>\[\]]", "", each))
                for line in lines
                for each in line.wordings
            ]
            scene, *_ = [read_on(language, scene, step, names_known=False) for step in steps]


@pytest.mark.parametrize(
    "text, said",
    [
        ("<Red> has 2 VP and <Blue> has 3", "I have 2 VP and Tom has 3"),
        ("<Red> kills <Blue>'s squad leader", "I kill Tom's squad leader"),
        ("<Blue> tabled <Red> on turn 4", "Tom tabled me on turn 4"),
        ("the turn ends and <Red> rolls for <Red>'s own objective", "the turn ends and I roll for my own objective"),
    ],
)
def test_the_words_around_a_person_agree_with_them(text, said):
    assert with_people(text, {"Red": "I", "Blue": "Tom"}) == said
