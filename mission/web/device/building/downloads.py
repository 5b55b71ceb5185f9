"""Fetches Pyodide and the libraries. Each is pinned to one file by its hash, and npm and pip keep their own caches."""

import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from cards.errors import BadInput

FOLDER = Path(__file__).parent
WHEEL_TAGS = (
    "--python-version=3.14",
    "--platform=pyemscripten_2026_0_wasm32",
    "--platform=manylinux_2_28_x86_64",  # See wheels.txt.
)
NEEDS_NETWORK = "Building the site needs the network."


def find_program(name: str) -> str:
    if path := shutil.which(name):
        return path
    raise BadInput(f"Building the site needs Node.js 18 or newer, with npm, but '{name}' is not on the PATH.")


def run(words: Sequence[str], folder: Path, failure: str) -> None:
    done = subprocess.run(words, cwd=folder, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        last_lines = (done.stderr or done.stdout).strip().splitlines()[-12:]
        raise BadInput("\n".join([failure, *(line[:300] for line in last_lines)]))


def fetch_pyodide(folder: Path) -> Path:
    """Returns the folder of Pyodide's files."""
    for name in ("package.json", "package-lock.json"):
        shutil.copy(FOLDER / name, folder)
    npm = [find_program("npm"), "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--fetch-retries=0"]
    run([*npm, "--prefer-offline", "--package-lock"], folder, f"npm could not fetch Pyodide. {NEEDS_NETWORK}")
    return folder / "node_modules" / "pyodide"


def fetch_wheels(folder: Path) -> list[Path]:
    pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:", "--retries=1", *WHEEL_TAGS]
    words = [*pip, "--require-hashes", "-r", str(FOLDER / "wheels.txt"), "-d", "wheels"]
    run(words, folder, f"pip could not fetch the libraries. {NEEDS_NETWORK}")
    return sorted((folder / "wheels").glob("*.whl"))
