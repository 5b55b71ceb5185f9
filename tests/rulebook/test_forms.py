"""`check --steps` shows every form that a step takes."""

import json
import re
from pathlib import Path

import pytest

from mission.cardgame.gherkin.step_patterns import NUMBER_WORDS
from mission.rulebook.checking.check import check
from mission.rulebook.checking.step_matching import Languages, example_texts

LANGUAGES = {language.vocabulary.name: language for language in Languages()}
LOOKAROUND = (re._constants.ASSERT, re._constants.ASSERT_NOT)
FREE = {*NUMBER_WORDS, "an", "the", "soldier", "hostile", "target"}  # They may stand in any number or name.


def literal_text(tree):
    """A pattern's own letters, with a space wherever it branches, and without what it only looks at."""
    if isinstance(tree, tuple) and len(tree) == 2 and tree[0] is re._constants.LITERAL:
        return chr(tree[1])
    if isinstance(tree, tuple) and tree and any(tree[0] is skipped for skipped in (*LOOKAROUND, re._constants.IN)):
        return " "
    if isinstance(tree, tuple | list | re._parser.SubPattern):
        return " " + "".join(map(literal_text, tree)) + " "
    return ""


def unshown(pattern, examples):
    words = re.findall("[a-z]{2,}", literal_text(re._parser.parse(pattern)).lower())
    return [word for word in words if word not in FREE and word not in " ".join(examples).lower()]


def test_a_form_without_an_example_is_noticed():
    assert unshown("it (?:meets fog|is clear)(?! now)", ["it meets fog"]) == ["is", "clear"]


@pytest.mark.parametrize("name", LANGUAGES)
def test_each_word_of_a_pattern_is_in_one_of_its_examples(name):
    missing = {step.pattern: unshown(step.pattern, example_texts(step)) for step in LANGUAGES[name].steps}
    assert {pattern[-70:]: words for pattern, words in missing.items() if words} == {}


def test_the_list_has_the_forms(mission):
    shown = mission("check", "--steps", "slayer").stdout
    assert all(form in shown for form in ("is clear", "the battle goes on", "is drawn", "Kill point", "is won by"))
    assert "Then the battle is drawn" in str(json.loads(mission("check", "--steps", "drawn", "--json").stdout))


def test_scenarios_in_a_newcomers_words_hold():
    report = check([Path(__file__).parents[1] / f"examples/{name}-words.feature" for name in ("plain", "loose")])
    assert (report.problems, [(each.case.name, each.message) for each in report.verdicts if each.message]) == ([], [])
    assert report.counts["holds"] > 15
