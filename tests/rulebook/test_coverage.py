"""The code and the rulebook name the same rules."""

import re
from collections import Counter
from pathlib import Path

from mission.core import registry
from mission.core.options import describe
from mission.rulebook.book import STANDINGS, feature_files, load_rules
from mission.rulebook.checking.step_matching import Languages

ROOT = Path(__file__).parents[2]
AN_ID = re.compile(r"\b(?!UTF-|ISO-|SHA-)[A-Z]{3}-\d+\b")


def ids_in(files):
    return {found for file in files for found in AN_ID.findall(file.read_text(encoding="utf-8"))}


def ids_in_the_code():
    files = [file for package in ("mission", "cards") for file in (ROOT / package).rglob("*.py")]
    return ids_in(file for file in files if "rulebook" not in file.relative_to(ROOT).parts)


def test_every_id_in_the_code_has_a_rule_with_a_scenario():
    assert sorted(ids_in_the_code() - {rule.id for rule in load_rules() if rule.scenarios}) == []


def test_every_rule_is_named_in_the_code():
    assert sorted({rule.id for rule in load_rules()} - ids_in_the_code()) == []


def test_every_id_in_the_rulebook_leads_to_one_rule():
    counts = Counter(rule.id for rule in load_rules())
    assert {each: counts[each] for each in ids_in(feature_files()) if counts[each] != 1} == {}


def test_every_rule_has_its_tag_a_title_a_text_and_one_standing():
    def is_whole(rule):
        return rule.id in rule.tags and rule.title and rule.text and sum(tag in STANDINGS for tag in rule.tags) == 1

    assert [rule.id for rule in load_rules() if not is_whole(rule)] == []


def test_every_option_is_named_by_its_rule_and_no_rule_names_an_unknown_one():
    defined = {(each.rule, each.name) for module in registry.modules() for each in describe(module.options_type())}
    named = {(rule.id, name) for rule in load_rules() for name in rule.options}
    assert sorted(defined - named) == []
    assert {name for _, name in named} <= {name for _, name in defined}


def test_each_example_of_a_step_fits_its_own_pattern_and_no_other():
    languages = Languages()
    assert [fault for language in languages for fault in language.faults] == []
    assert languages.broken == {}
