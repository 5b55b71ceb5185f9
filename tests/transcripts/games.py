"""Whole games of every module, with their output. `python -m tests.transcripts.games` stores the output again.

Each `.in` file is what is typed. Read the diff of what this rewrites: it is every change that a player would see.
"""

import gzip
import json
import os
import re
import tempfile
from pathlib import Path

from click.testing import CliRunner

from mission.cli import commands

FOLDER = Path(__file__).parent


def run(typed):
    """The first line of the file is a comment with the command's arguments."""
    first, _, lines = typed.read_text(encoding="utf-8").partition("\n")
    with tempfile.TemporaryDirectory() as home:
        env = {"MISSION_HOME": home, "COLUMNS": "80", "LINES": "24"}
        done = CliRunner().invoke(commands, first.split()[2:], input=lines, env=env, catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.stdout.partition(f"mission replay {home}{os.sep}")[0]


def messages(typed):
    """The lines of --stdio, with only what the manual shows. The state and the set-up follow the save's format."""
    for line in run(typed).splitlines():
        message = json.loads(line)
        if "state" in message:
            message["state"] = {}
            message["events"] = [{name: each[name] for name in ("event", "text", "rule")} for each in message["events"]]
        if "setup" in message:
            message["setup"] = {"module": message["setup"]["module"]}
        yield message


def _is_hit_for_kill(stored, now):
    """Releases worded a roll's Hits on a target as Kills."""
    return isinstance(now, str) and re.sub(r"(: (?:\d+ )?)Hit", r"\1Kill", now) == stored


def differences(stored, now, place="$"):
    """Where a field that was stored is now missing or has another value. New fields are no difference."""
    if isinstance(stored, dict) and isinstance(now, dict):
        for name, value in stored.items():
            yield from differences(value, now[name], f"{place}.{name}") if name in now else [f"{place}.{name} is gone"]
    elif isinstance(stored, list) and isinstance(now, list) and len(stored) == len(now):
        for index, (value, twin) in enumerate(zip(stored, now, strict=True)):
            yield from differences(value, twin, f"{place}[{index}]")
    elif stored != now and not _is_hit_for_kill(stored, now):
        yield f"{place} was {stored!r}, and is {now!r}"


if __name__ == "__main__":
    for path in sorted(FOLDER.glob("prompt/*.in")):
        path.with_suffix(".txt").write_text(run(path), encoding="utf-8")
    for path in sorted(FOLDER.glob("stdio/*.in")):
        stored = path.with_suffix(".jsonl.gz")
        if not stored.exists():  # Programs rely on these, so a released one is never made again.
            lines = "".join(f"{json.dumps(each)}\n" for each in messages(path))
            stored.write_bytes(gzip.compress(lines.encode(), mtime=0))
