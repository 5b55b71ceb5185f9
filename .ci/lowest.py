"""Prints each dependency, pinned at its floor."""

import re
import sys
import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text(encoding="utf-8"))["project"]
floors = {each: re.match(r"([^>]+)>=([^,;]+)", each) for each in project["dependencies"]}
if bare := [each for each, floor in floors.items() if not floor]:
    sys.exit(f"No floor is declared for {', '.join(bare)}.")
print(*(f"{floor[1]}=={floor[2]}" for floor in floors.values()))
