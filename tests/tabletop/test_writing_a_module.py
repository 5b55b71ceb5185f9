import json
import os
import re
import subprocess
import sys
from pathlib import Path

PAGE = Path(__file__).parents[2] / "docs" / "writing-a-module.md"


def test_the_pages_package_installs_and_plays(tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    for name, text in re.findall(r'```\w+ title="(.+?)"\n(.*?)```', PAGE.read_text(), re.DOTALL):
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        (source / name).write_text(text)
    offline = ["--no-deps", "--no-build-isolation", "--no-index", "--disable-pip-version-check"]
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", *offline, "--target", site, source], check=True)

    def run(*words, typed=""):
        environment = os.environ | {"PYTHONPATH": str(site)}
        command = [sys.executable, "-m", "mission", *words]
        return subprocess.run(command, input=typed, env=environment, text=True, capture_output=True, check=True).stdout

    assert json.loads(run("run", "hill", "--bot", "random", "--json"))["reason"] == "reached the top"
    assert "reached the top [HIL-2]" in run("play", "hill", "--option", "top=3", typed="walk\n")
