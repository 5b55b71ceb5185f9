"""The code and the rulebook name the same rules."""

import ast
import re
from collections import Counter
from pathlib import Path

from mission.core import registry
from mission.core.options import describe
from mission.rulebook.book import STANDINGS, feature_files, load_rules
from mission.rulebook.checking.step_matching import Languages

ROOT = Path(__file__).parents[2]
AN_ID = re.compile(r"\b(?!UTF-|ISO-|SHA-)[A-Z]{3}-\d+\b")
# These say how another rule measures or counts, or what does not happen. Only their scenarios hold the code to them.
NEVER_CITED = {
    *(
        "ATK-4",
        "CMP-4",
        "CRD-8",
        "CRD-15",
        "END-2",
        "END-7",
    ),
    *("HOS-11", "HOS-13", "LOC-6", "OBJ-17", "TAB-1", "TAB-2", "WND-3"),
}


def ids_in(files):
    return {found for file in files for found in AN_ID.findall(file.read_text(encoding="utf-8"))}


def source_files(*left_out):
    files = [file for package in ("mission", "cards") for file in (ROOT / package).rglob("*.py")]
    return [file for file in files if not set(left_out) & set(file.relative_to(ROOT).parts)]


def ids_in_the_code():
    return ids_in(source_files("rulebook"))


def ids_cited(source):
    """In strings that the code uses. Comments, docstrings and the examples of Gherkin steps cite nothing."""
    nodes = list(ast.walk(ast.parse(source)))
    steps = [each for node in nodes if isinstance(node, ast.FunctionDef) for each in node.decorator_list]
    unused = {node.value for node in nodes if isinstance(node, ast.Expr)}
    unused |= {node for decorator in steps for node in ast.walk(decorator)}
    strings = [node.value for node in nodes if isinstance(node, ast.Constant) and node not in unused]
    return {found for text in strings if isinstance(text, str) for found in AN_ID.findall(text)}


def test_every_id_in_the_code_has_a_rule_with_a_scenario():
    assert sorted(ids_in_the_code() - {rule.id for rule in load_rules() if rule.scenarios}) == []


def test_every_rule_is_named_in_the_code():
    """A rule is cited by an event, a refusal or an option, or else is listed in NEVER_CITED."""
    files = (file for file in source_files("rulebook", "gherkin") if file.name != "rules_of_cards.py")  # It only lists.
    sources = (file.read_text(encoding="utf-8") for file in files)
    cited = {found for source in sources for found in ids_cited(source)}
    assert {rule.id for rule in load_rules()} - cited == NEVER_CITED


def test_a_comment_or_a_docstring_cites_nothing():
    source = '"""AAA-1"""\n@then("AAA-2")\ndef rule():\n    "AAA-3"\n    return f"{1} [AAA-4]"  # AAA-5'
    assert ids_cited(source) == {"AAA-4"}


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
