"""Holds pyproject.toml against what the code imports."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
OWN = {"mission", "cards", "tests"}
DEVELOPERS_EXTRAS = ("dev", "bench")
# Needed at run time, but never imported by the product.
INDIRECT = {"python-multipart": "starlette reads forms with it", "pip": "`mission site` runs it to fetch wheels"}


def canonical(requirement):
    return re.sub(r"[-_.]+", "-", re.match(r"[\w.-]+", requirement)[0]).lower()


def declared(*extras):
    requirements = [each for extra in extras for each in PROJECT["optional-dependencies"][extra]]
    names = set(map(canonical, [*PROJECT["dependencies"], *requirements]))
    return names | ({"distributed"} if any(each.startswith("dask[distributed]") for each in requirements) else set())


def imported(*folders):
    """For each library that is imported, the packages that could provide it."""
    modules = set()
    for path in (path for folder in folders for path in (ROOT / folder).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                modules |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                modules.add(node.module.partition(".")[0])
    providers = packages_distributions()
    libraries = modules - OWN - sys.stdlib_module_names
    return {name: set(map(canonical, providers.get(name, [name]))) for name in libraries}


def test_the_product_declares_what_it_imports_and_imports_what_it_declares():
    libraries = imported("mission", "cards")
    allowed = declared(*(extra for extra in PROJECT["optional-dependencies"] if extra not in DEVELOPERS_EXTRAS))
    assert [name for name, packages in libraries.items() if not packages & allowed] == []
    assert declared() - set().union(*libraries.values()) - set(INDIRECT) == set()


def test_the_tests_import_only_what_is_declared():
    allowed = declared(*PROJECT["optional-dependencies"])
    assert [name for name, packages in imported("tests").items() if not packages & allowed] == []


def test_every_dependency_has_a_floor():
    assert [each for each in PROJECT["dependencies"] if ">=" not in each] == []
