from pathlib import Path

from click.testing import CliRunner

from mission.cli import commands


def test_rules_hold_where_they_meet():
    done = CliRunner().invoke(commands, ["check", str(Path(__file__).with_name("interactions.feature"))])
    assert done.exit_code == 0, done.output
