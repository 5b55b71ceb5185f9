import json
import re
from pathlib import Path

import pytest

from mission.core import registry
from mission.rulebook.book import feature_files, load_rules
from mission.rulebook.questions import read_questions
from mission.rulebook.search import find

PACK = """format = 1
[event.leaky-canoe]
name = "Leaky Canoe"
effects = [{ do = "draw-hostiles" }]
[keyword.overkill]
name = "Overkill"
manual = ["Spare Kills go to the next card."]
"""


def ids(query, module=None):
    return [entry.id for entry in find(query, registry.module(module) if module else None).entries]


def bare(question):
    return re.sub(r"\W", "", question.lower())


def test_every_rule_has_questions_and_all_questions_have_a_rule():
    asked = {rule_id: each for file in feature_files() for rule_id, each in read_questions(file).items()}
    assert sorted(asked) == sorted(rule.id for rule in load_rules())
    assert not [rule_id for rule_id, each in asked.items() if len(each.questions) < 3]


def test_the_development_questions_find_their_rules(monkeypatch):
    monkeypatch.setattr("mission.core.module.Module.terms", lambda *_: ())
    lines = Path(__file__).with_name("development_questions.txt").read_text().splitlines()[1:]
    rows = [[part.strip() for part in line.split("|")] for line in lines]
    right = [[found in wanted.split() for found in ids(question, module)] for wanted, module, question in rows]
    assert sum(any(each[:1]) for each in right) >= 0.8 * len(rows)
    assert sum(any(each[:3]) for each in right) >= 0.93 * len(rows)


def test_questions_that_were_never_tuned_on_find_their_rules():
    lines = Path(__file__).with_name("held_out_questions.tsv").read_text(encoding="utf-8").splitlines()[1:]
    rows = [line.split("\t") for line in lines]
    samples = [each for file in feature_files() for each in read_questions(file).values()]
    indexed = {bare(question) for each in samples for question in each.questions}
    rows = [(wanted, question) for wanted, question in rows if bare(question) not in indexed]
    right = [[found in wanted.split("|") for found in ids(question)] for wanted, question in rows]
    first, top_three = sum(any(each[:1]) for each in right), sum(any(each[:3]) for each in right)
    print(f"Of {len(rows)} questions, {first} find their rule first, and {top_three} among the first three.")
    assert first >= 0.6 * len(rows) and top_three >= 0.85 * len(rows)


@pytest.mark.parametrize(
    "query, module, best",
    [
        ("when does hardpoint end", None, "HRD-4"),
        ("do tanks set off the bombs", None, "BTR-2"),
        ("the unit carrying the spy got killed", "epic", "EPC-8"),
        ("when is the game over", "epic", "EPC-16"),
        ("when is the game over", "slayer", "SKM-4"),
        ("when does the fog lift", None, "FOG-4"),
        ("when does the fog lift", "cardgame", "RTE-11"),
        ("how do booby traps work in the card game", None, "RTE-10"),
    ],
)
def test_printed_rules_come_before_their_imitations_unless_the_game_is_another(query, module, best):
    assert ids(query, module)[0] == best


def test_json_lists_the_best_first(mission):
    found = json.loads(mission("rule", "who starts", "--module", "epic", "--json").stdout)
    assert (found[0]["id"], found[0]["title"], found[0]["fits"]) == ("TAB-9", "Order of play", True)
    assert len(json.loads(mission("rule", "--json").stdout)) == len(load_rules())


def test_a_poor_fit_is_said_to_be_one(mission):
    assert mission("rule", "can my wizard swim across lava").stdout.startswith("No rule fits that well.")
    assert "No rule fits" not in mission("rule", "can I move twice").stdout
    done = mission("rule", "xylophone", "--json")
    assert json.loads(done.stdout) == [] and "No rule matches" in done.stderr


@pytest.mark.parametrize(
    "query",
    ['"cover', "cover AND (NOT*", "text:cover -^", "cover \x00 \udcff é", pytest.param("cover " * 9999, id="long")],
)
def test_no_query_is_read_as_search_syntax(query):
    assert ids(query)


def test_events_and_taught_keywords_are_found_by_name(mission, tmp_path):
    (tmp_path / "mine.toml").write_text(PACK)
    assert mission("rule", "what does leaky canoe do", "--pack", "mine.toml").stdout.startswith("Event: Leaky Canoe")
    found = json.loads(mission("rule", "overkill", "--pack", "mine.toml", "--json").stdout)
    assert [each["id"] for each in found[:2]] == ["overkill", "KEY-7"]
    assert "Spare Kills go to the next card." in found[0]["text"]
