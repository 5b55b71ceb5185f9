import json
import shlex

import pytest

from cards.kinds import KINDS, KeywordCard
from mission.cardgame.setup import rules_of_cards
from mission.cardgame.setup.searchable_cards import available_cards
from mission.core import registry
from mission.rulebook.book import load_rules
from mission.rulebook.search import find

PACK = """format = 1
[action.zoes-lantern]
name = "Zoë's [b]Lantern"
effects = [{ do = "heal" }]
"""


@pytest.mark.parametrize(
    "query, card",
    [
        ("what does Enfilade do", "enfilade"),
        ("WHAT DOES ENFILADE DO?", "enfilade"),
        ("what does enfalade do", "enfilade"),
        ("infilade", "enfilade"),
        ("enfilade's effect", "enfilade"),
        ("does Enfilade work against huts", "enfilade"),
        ("whats the heron carbines range", "heron-carbine"),
        ("what does the heron do", "heron-carbine"),
        ("medics roll", "medics-roll"),
        ("how does the Medic\u2019s Role work", "medics-roll"),
        ("zig zag", "zigzag"),
        ("what does bulls eye do", "bullseye"),
        ("when can I play another go", "another-go"),
        ("what does My Turn do", "my-turn"),
        ("the bunker card", "bunker"),
        ("how do hounds attack", "hounds"),
        ("armored car", "armoured-car"),
        ("what does Ada do", "ada"),
    ],
)
def test_a_card_is_found_as_people_type_its_name(query, card):
    assert find(query).entries[0].id == card


@pytest.mark.parametrize(
    "query",
    [
        "bunker",
        "what can I do on my turn",
        "how do I destroy the bunker",
        "can a tank hold the village objective in epic",
        "do I get another go after a kill",
        "can I attack two hostiles all at once",
        "how do wounds work",
        "grenade",
    ],
)
def test_a_question_about_a_rule_is_not_taken_for_a_card(query):
    assert find(query).entries[0].kind == "Rule"


def test_a_card_comes_with_its_wording_and_its_rules(mission):
    card, *rules = json.loads(mission("rule", "what does Enfilade do", "--json").stdout)
    assert (card["kind"], card["card_kind"], card["pack"]) == ("card", "Action", "starter")
    assert "Add 2[4] to your Cover rolls." in card["text"]
    assert [rule["id"] for rule in rules] == card["rules"] and {"ATK-2", "CRD-1", "CRD-2"} <= set(card["rules"])


def test_the_rest_of_the_question_is_answered_too():
    shown, _ = find("can I play Enfilade while suppressed").to_show(brief=True)
    assert [each.id for each in shown[:2]] == ["enfilade", "TRN-4"]


def test_a_tabletop_game_finds_no_cards():
    assert not find("Enfilade", registry.module("epic")).entries


def test_the_tables_of_rules_name_real_rules_and_every_kind_of_card():
    tables = (rules_of_cards.BY_KIND, rules_of_cards.BY_FIELD, rules_of_cards.BY_EFFECT, rules_of_cards.BY_WORD)
    assert {rule for table in tables for each in table.values() for rule in each} <= {each.id for each in load_rules()}
    assert set(rules_of_cards.BY_KIND) == {name for name, kind in KINDS.items() if kind is not KeywordCard}
    assert set(rules_of_cards.BY_FIELD) <= {name for kind in KINDS.values() for name in kind.__struct_fields__}


@pytest.mark.parametrize(
    "query, played",
    [("enfilade", "Ada plays Enfilade"), ("zoe's lantern", "Lantern [CRD-1]"), ("hounds", "Hounds attacks")],
)
def test_the_command_that_is_offered_prints_a_scenario_that_holds(mission, tmp_path, query, played):
    (tmp_path / "my cards.toml").write_text(PACK.replace("[b]", ""), encoding="utf-8")
    shown = mission("rule", query, "--pack", "my cards.toml").stdout
    command = next(line for line in shown.splitlines() if "--try" in line).partition(": ")[2]
    (tmp_path / "trial.feature").write_text(mission(*shlex.split(command)[1:]).stdout, encoding="utf-8")
    done = mission("check", "trial.feature", "--explain")
    assert done.exit_code == 0 and played in done.stdout


def test_a_cards_name_is_not_read_as_markup(mission, tmp_path):
    (tmp_path / "mine.toml").write_text(PACK, encoding="utf-8")
    assert mission("rule", "zoes-lantern", "--pack", "mine.toml").stdout.startswith("Action: Zoë's [b]Lantern")


def test_trying_what_is_no_card_is_bad_input(mission):
    done = mission("rule", "--try", "xylophone")
    assert done.exit_code == 2 and "No card is named 'xylophone'." in done.stderr


@pytest.mark.slow
def test_each_kind_of_card_has_a_scenario_that_runs(mission, tmp_path):
    kinds = {}
    for card in available_cards(()):
        kinds.setdefault(type(card.card), []).append(card)
    for card in (cards[at] for cards in kinds.values() for at in (0, -1)):
        trial = registry.module(card.module).trial_of(card)
        assert card.title in trial or card.id in trial
        (tmp_path / f"{card.id}.feature").write_text(trial, encoding="utf-8")
    assert mission("check", ".").exit_code == 0
