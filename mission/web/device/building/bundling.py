"""Runs in Pyodide, under Node, to make the one file that holds Python's library, Mission and their warm caches.

Compiled code and warm caches take a device from cold to its first game in a third of the time.
"""

import json
import marshal
import os
import shutil
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from urllib.parse import urlencode

LIBRARY = Path("/lib/python3.14")
PACKAGES = LIBRARY / "site-packages"
UNUSED = (
    *("_pyrepl", "bdb.py", "doctest.py", "ftplib.py", "imaplib.py", "mailbox.py", "optparse.py", "pdb.py", "pstats.py"),
    *("pydoc.py", "smtplib.py", "unittest", "wsgiref", "xmlrpc"),
)
READ_THEIR_DOCSTRINGS = {"_pyodide", "pyodide", "cards", "mission"}
UNCHECKED_HASH = (1).to_bytes(4, "little") + bytes(8)


def bundle(staged: str, out: str, extra: Sequence[str]) -> None:
    """The file is one line of JSON, which lists each path with its size, followed by all their bytes."""
    with zipfile.ZipFile("/lib/python314.zip") as standard:
        standard.extractall(LIBRARY, [name for name in standard.namelist() if not name.startswith(UNUSED)])
    shutil.copytree(staged, PACKAGES, dirs_exist_ok=True)
    stamp = 0
    for path in _files(LIBRARY):
        stamp = zlib.crc32(path.read_bytes(), stamp)
        # anyio reads the source of its own packages, to import them lazily.
        if path.suffix == ".py" and not path.full_match("**/anyio/**/__init__.py"):  # type: ignore[attr-defined]
            _compile(path)
    # The packs' cache tells one version from another by its files' times.
    for path in _files(LIBRARY):
        os.utime(path, (stamp, stamp))
    _warm_caches(extra)
    caches = Path(os.environ["XDG_CACHE_HOME"]), Path(os.environ["MISSION_HOME"], "cache")
    files = {str(path): path.read_bytes() for folder in (LIBRARY, *caches) for path in _files(folder)}
    index = json.dumps({"stamp": stamp, "sizes": {path: len(data) for path, data in files.items()}})
    Path(out).write_bytes(b"".join([index.encode(), b"\n", *files.values()]))


def _files(folder: Path) -> Iterator[Path]:
    return (path for path in sorted(folder.rglob("*")) if path.is_file())


def _compile(source: Path) -> None:
    optimize = 0 if READ_THEIR_DOCSTRINGS & set(source.parts) else 2
    code = compile(source.read_bytes(), str(source), "exec", dont_inherit=True, optimize=optimize)
    source.with_suffix(".pyc").write_bytes(MAGIC_NUMBER + UNCHECKED_HASH + marshal.dumps(code))
    source.unlink()


def _warm_caches(extra: Sequence[str]) -> None:
    """Compiles every template and reads the shipped packs. A page that does not open fails the build."""
    from mission.core.home import home
    from mission.core.scenarios import scenario_files
    from mission.web.device.bridge import Bridge

    home().mkdir(parents=True, exist_ok=True)
    bridge = Bridge(extra, lambda doing, share: True)
    for name in bridge.site.templates.list_templates():
        bridge.site.templates.get_template(name)
    for address in ("/", *(f"/new?{urlencode({'scenario': each})}" for each in scenario_files())):
        if (status := bridge.fetch("GET", address, "{}", b"").status) != 200:
            raise RuntimeError(f"{address} has the status {status}.")
