"""How importing scales, and how fast a game starts from a large collection.

python -m tests.bench.collection [ROWS [REVISION]]; with a git revision, the import is timed there too.
"""

import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

from tests.bench.release import ROOT, unpack
from tests.cards.sheet import example_rows, save

START = "import sys; from mission.cli import main; sys.argv[0] = 'mission'; main()"


def collection(path, count):
    """The example over and over, each time with names, a region and a Nation of its own, so no set merges."""
    header, *cards = example_rows()
    rows = []
    for index in range(count):
        batch, row = index // len(cards), list(cards[index % len(cards)])
        row[1] = f"N-{index}"
        if batch:
            row[2] += f" {batch}"
            row[3], row[4] = row[3].replace("Coast", f"Coast{batch}"), f"{row[4]}{batch}"
            for name in ("Sharp Eye", "K7 Carbine", "Stick Grenade"):
                row[6] = row[6].replace(name + ("s." if "Gren" in name else "."), f"{name} {batch}.")
            row[6] = row[6].replace("Two Soldiers", f"{batch} Soldiers")
        rows.append(row)
    return save(path, [header, *rows])


def measure(home, *arguments, code=ROOT):
    """The CPU seconds and peak memory of one command, in a process of its own (Linux and macOS)."""
    command = [sys.executable, "-c", START, *map(str, arguments)]
    quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL}
    with subprocess.Popen(command, cwd=code, env={**os.environ, "MISSION_HOME": str(home)}, **quiet) as process:
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss


def beside(revision, folder, count, rounds):
    """The median ratio of this checkout's import to the revision's, run at once under one load. The first compiles."""
    sheet, codes = collection(folder / "beside.csv", count), (ROOT, unpack(revision, folder / "revision"))

    def seconds(number, code):
        home = folder / f"beside-{number}-{code.name}"
        return measure(home, "cards", "import", sheet, "--out", home / "pack", code=code)[0]

    with ThreadPoolExecutor(2) as both:
        pairs = [list(both.map(seconds, (number, number), codes)) for number in range(rounds + 1)][1:]
    return median(now / then for now, then in pairs)


def main(count="6500", revision=None):
    count = int(count)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # The small import runs before and after the large one, so that a change in the machine's load evens out.
        (before, memory), (more_seconds, more_memory), (after, _) = (
            measure(folder, "cards", "import", collection(folder / "c.csv", rows), "--out", folder / out)
            for rows, out in ((count, f"p{count}"), (10 * count, "large"), (count, "again"))
        )
        seconds = (before + after) / 2
        ratios = {"import time": (more_seconds / seconds, 11), "import memory": (more_memory / memory, 12)}
        if revision:
            ratios[f"import beside {revision}"] = (beside(revision, folder, count, 3 if count > 1000 else 1), 1.3)
        print(f"import: {seconds:.2f} s for {count} rows, {more_seconds:.2f} s for {10 * count}")
        starter = ("play", "first-contact", "--seed", 1)
        large = ("play", "--pack", folder / f"p{count}", "--mission", "dawn-walk", "--objective", "signal-house")
        large += ("--hostiles", "red-frontline", "--seed", 1)
        first = measure(folder, *large)[0]
        small, big = (min(measure(folder, *each)[0] for _ in range(3)) for each in (starter, large))
        print(f"start: {small:.2f} s from the starter pack, {big:.2f} s from the collection ({first:.2f} s at first)")
        ratios["start"] = (big / small, 2)
    for label, (ratio, most) in ratios.items():
        print(f"{label}: {ratio:.2f} times (at most {most})")
    sys.exit(any(ratio > most for ratio, most in ratios.values()))


if __name__ == "__main__":
    main(*sys.argv[1:])
