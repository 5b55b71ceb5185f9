import subprocess
import sys

import pytest


@pytest.mark.parametrize("query", ["LAD-1", "lad 1", "[lad1]"])
def test_a_rule_is_shown_with_each_clauses_standing_its_pages_and_its_scenarios(ladder, mission, query):
    shown = " ".join(mission("rule", query).stdout.split())
    assert "Printed rule: A climber goes up" in shown
    assert (
        "Ruling (this project's, not the publisher's): A climber never goes down. Pages: Ladder Manual, p. 3" in shown
    )
    assert "Given the climber is on rung 1 Scenario: A four is four rungs" in shown


def test_a_ruling_has_its_option_and_none_of_the_publishers_pages(ladder, mission):
    shown = mission("rule", "LAD-2").stdout
    assert "Option top_rung (a whole number from 1 to 50; default 10)" in shown
    assert "Pages" not in shown and "Printed" not in shown


@pytest.mark.parametrize("query, best", [("scrmable", "LAD-1 "), ("rests", "LAD-10 "), ("top rung", "LAD-2 ")])
def test_a_search_puts_the_best_match_first(ladder, mission, query, best):
    assert mission("rule", query).stdout.startswith(best)


@pytest.mark.parametrize("query, cause", [("LDA-2", "Did you mean 'LAD-2'?"), ("xylophone", "No rule matches")])
def test_no_match_is_bad_input(ladder, mission, query, cause):
    done = mission("rule", query)
    assert done.exit_code == 2 and cause in done.stderr


@pytest.mark.parametrize("query", ["grenade huts", "grenaed huts"])
def test_the_question_of_the_grenade_finds_its_rules(mission, query):
    assert mission("rule", query).stdout.split()[0] in ("OBJ-8", "OBJ-9", "OBJ-10")


def test_a_lookup_never_imports_pytest():
    script = (
        "import sys; from mission.rulebook import printing, search; printing.draw_found('OBJ-6', search.find('OBJ-6'));"
        "assert 'pytest' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize(
    "query, best",
    [
        ("out of ammo", "ATK-7"),
        ("my gun jammed", "ATK-7"),
        ("who do enemies shoot at", "HOS-1"),
        ("enemy movement", "HOS-7"),
        ("run out of cards", "TRN-8"),
        ("how many actions", "SET-3"),
        ("how do I win", "END-1"),
    ],
)
def test_a_players_own_words_find_the_rule(mission, query, best):
    assert mission("rule", query).stdout.split()[0] == best
