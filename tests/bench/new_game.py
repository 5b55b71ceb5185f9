"""`new_game` from a user's own pack against a shipped scenario, after the first: python -m tests.bench.new_game

The pack is a copy of the starter, written just before.
"""

import os
import shutil
import tempfile
import time
from collections import Counter
from pathlib import Path

import mission
from cards.loading.locate import SHIPPED
from mission.core.scenarios import find_scenario


def ratio(pack):
    starts = {"shipped": ("first-contact", []), "own": ("mine", [pack])}
    spent = Counter()
    for turn in range(11):
        for name, (scenario, packs) in starts.items():
            began = time.process_time()
            for seed in range(20):
                mission.new_game(scenario, seed, packs=packs)
            spent[name] += time.process_time() - began if turn else 0
    return f"{spent['own'] / spent['shipped']:.2f} ({spent['own'] * 5:.2f} and {spent['shipped'] * 5:.2f} ms)"


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["MISSION_HOME"] = str(Path(folder, "home"))
        pack = shutil.copytree(SHIPPED / "starter", Path(folder, "mine"))
        (pack / "scenarios").mkdir()
        text = find_scenario("first-contact").path.read_text()
        lines = [line for line in text.splitlines() if not line.startswith("packs")]
        (pack / "scenarios/mine.toml").write_text("\n".join(['packs = [".."]', *lines]))
        print(ratio(pack))


if __name__ == "__main__":
    main()
