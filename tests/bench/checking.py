"""Times `mission check` beside any git revision: python -m tests.bench.checking REVISION [SCENARIOS] [ROUNDS]"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from tests.bench.release import ROOT, unpack

LIMIT = 1.5
# Every revision knows these steps. The numbers differ from one scenario to the next, so that little can be cached.
MANUAL = (
    """Given a mission with {turns} turns and the Objective in space 3
    And these Soldiers:
      | name | space |
      | Ada{n} | 2 |
    And Ada{n} carries:
      | name | hit |
      | rifle | 5 |
    And these Hostiles are in play:
      | name | space |
      | Guards{n} | 2 |
    When Ada{n} attacks Guards{n} with rifle and rolls 9 with cover die 6
    Then Guards{n} is not in play
    And Ada{n} cannot move to space 3 because of OBJ-1""",
    """Given a mission with {turns} turns
    And these Soldiers:
      | name | space |
      | Bo{n} | 2 |
    When Bo{n} activates the Objective
    And the Soldier turn ends
    Then the mission succeeds""",
    """Given a game of hardpoint
    And red has "Scout{n}" at (0, 0)
    Then the battle goes on""",
)
BY_PARTS = (
    """Given the timer is at {turns}
    And a soldier is next to the inactive objective
    When she tries to walk into it
    Then the move should be rejected""",
    """Given the timer is at {turns}
    And an objective with 4 huts needing 1 hit each
    When a soldier throws a grenade at a hut and scores 3 hits
    Then 3 huts remain""",
)
MISSES = (
    """Given we dawdled so much that the timer is showing {turns}, and nobody has done a stroke of work
    When Ada{n} sashays up to the objective
    Then the timer stubbornly shows {n}""",
    """Given we're enjoying a cosy game of Hardpoint, with me languishing on {n} VP
    When the round grinds to a halt
    Then I gleefully pocket {turns} VP""",
)


def write(path, kinds, count):
    scenarios = (f"Scenario: {n}\n{kinds[n % len(kinds)].format(n=n, turns=2 + n % 97)}\n" for n in range(count))
    path.write_text("Feature: Many\n" + "".join(scenarios), encoding="utf-8")
    return path


def cpu_seconds(folder, path, status=0):
    before = os.times()
    environment = {**os.environ, "PYTHONPATH": str(folder), "MISSION_HOME": str(path.with_name("home"))}
    command = [sys.executable, "-m", "mission", "check", path]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, check=False)
    assert done.returncode == status, done.stderr[-2000:]
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def main(scratch, revision, scenarios="1000", rounds="3"):
    release = unpack(revision, Path(scratch, "release"))
    manual = write(Path(scratch, "manual.feature"), MANUAL, int(scenarios))
    few = -(-int(scenarios) // 10)
    by_parts = write(Path(scratch, "parts.feature"), BY_PARTS, few)
    runs = ((release, manual), (ROOT, manual), (ROOT, by_parts))
    seconds = [[cpu_seconds(*run) for run in runs] for _ in range(int(rounds) + 1)][1:]  # The first compiles.
    same, loose = (median(each[at] / each[0] for each in seconds) for at in (1, 2))
    print(f"Checking {scenarios} scenarios takes {same:.2f} of the time at {revision} (at most {LIMIT})")
    print(f"Checking {few} in a newcomer's words takes {loose:.2f} of that time")
    misses = write(Path(scratch, "misses.feature"), MISSES, int(scenarios))
    refusing = cpu_seconds(ROOT, misses, 2) / median(each[0] for each in seconds)
    print(f"Refusing {scenarios} whose every step misses takes {refusing:.2f} of that time")
    return same <= LIMIT


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        sys.exit(0 if main(temporary, *sys.argv[1:]) else 1)
