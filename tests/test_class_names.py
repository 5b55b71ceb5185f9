"""A class's name has one meaning in the whole product."""

import ast
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_no_class_name_is_defined_twice():
    files = [*ROOT.glob("mission/**/*.py"), *ROOT.glob("cards/**/*.py")]
    bodies = (ast.parse(file.read_text(encoding="utf-8")).body for file in files)
    names = Counter(node.name for body in bodies for node in body if isinstance(node, ast.ClassDef))
    assert names and [name for name, count in names.items() if count > 1] == []
