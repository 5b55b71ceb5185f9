"""Puts the site's files together. All that changes between versions lies in a folder named for the version."""

import gzip
import json
import re
import shutil
import zipfile
from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from importlib.metadata import distribution
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory

from cards.errors import BadInput
from cards.files import replace_file, writing
from cards.progress import report_progress
from mission.rulebook.book import own_features
from mission.web.device.building import downloads
from mission.web.device.pages import DevicePages, site_pages
from mission.web.pages.judge import MOST_SECONDS
from mission.web.server.guard import PAGE_POLICY
from mission.web.server.site import Site

DEVICE = DevicePages.folder
ENVIRONMENT = {"MISSION_HOME": "/home/mission", "XDG_CACHE_HOME": "/cache", "PYTHONPATH": "/lib/python3.14"}
ENTRY_FILES = ("manifest.webmanifest", "index.html", "service-worker.js")
VERSION_FOLDER = re.compile(r"version-[0-9a-f]{12}")
SERVED_APART = shutil.ignore_patterns("__pycache__", ".*", "static", "workers", "building", "entry")
LICENCE = re.compile(r"\.dist-info/(licenses/|LICEN[CS]E|COPYING)")
PYODIDE_LICENCE = "Pyodide is under the Mozilla Public License 2.0, and Python under the PSF License. See pyodide.org."

Files = dict[str, bytes]


def build_site(folder: Path, extra: Sequence[str]) -> int:
    """Returns the site's size in bytes. `extra` names the classes of the pages that belong to no module."""
    _check_folder(folder)
    downloads.find_program("node")
    with TemporaryDirectory(prefix="mission-site-") as scratch:
        runtime = _runtime(Path(scratch), extra)
    files = site_files(runtime, extra)
    write_site(folder, files)
    return sum(map(len, files.values()))


def _versions_in(folder: Path) -> list[Path]:
    return [path for path in folder.glob("*/") if VERSION_FOLDER.fullmatch(path.name)]


def _check_folder(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise BadInput(f"{folder}: this is a file. Name a new folder for the site.")
    taken = [name for name in ENTRY_FILES if (folder / name).exists()]
    if taken and not _versions_in(folder):
        raise BadInput(f"{folder}: it has another site's {taken[0]}, which would be lost. Name a new folder.")


def _runtime(scratch: Path, extra: Sequence[str]) -> Files:
    """Returns Python, with Mission and its libraries."""
    report_progress("Fetching Pyodide")
    pyodide = downloads.fetch_pyodide(scratch)
    report_progress("Fetching the libraries")
    licences = [_unpack(wheel, scratch / "packages") for wheel in downloads.fetch_wheels(scratch)]
    _stage_mission(scratch / "packages")
    report_progress("Compiling")
    for name in ("bundle.js", "bundling.py"):
        shutil.copy(downloads.FOLDER / name, scratch)
    settings = json.dumps({"environment": ENVIRONMENT, "pages": extra})
    downloads.run([downloads.find_program("node"), "bundle.js", settings], scratch, "Node could not compile Mission.")
    release = {"info": json.loads((pyodide / "pyodide-lock.json").read_bytes())["info"], "packages": {}}
    return {
        # Some hosts give a wrong type to .mjs files, and some unpack a .gz on the way.
        "python/pyodide.js": (pyodide / "pyodide.mjs").read_bytes(),
        "python/pyodide.asm.js": (pyodide / "pyodide.asm.mjs").read_bytes(),
        "python/pyodide.asm.wasm": (pyodide / "pyodide.asm.wasm").read_bytes(),
        "python/pyodide-lock.json": json.dumps(release).encode(),
        "python/bundle.bin": gzip.compress((scratch / "bundle").read_bytes(), mtime=0),
        "licences.txt": "\n\n".join([PYODIDE_LICENCE, *licences]).encode(),
    }


def _unpack(wheel: Path, packages: Path) -> str:
    """Returns the library's licence."""
    with zipfile.ZipFile(wheel) as archive:
        names = [name for name in archive.namelist() if not name.endswith("/")]
        archive.extractall(packages, [name for name in names if not re.search(r"\.dist-info/|linux|\.(c|pyi)$", name)])
        texts = [archive.read(name).decode(errors="replace") for name in names if LICENCE.search(name)]
    return "\n\n".join([f"==== {' '.join(wheel.name.split('-')[:2])}", *texts])


def _stage_mission(packages: Path) -> None:
    """Copies Mission's own packages, and nothing of the builder's home or of other installed modules."""
    for name in ("cards", "mission"):
        shutil.copytree(DEVICE.parents[2] / name, packages / name, ignore=SERVED_APART)
    shutil.copytree(own_features(), packages / "mission" / "features", ignore=SERVED_APART, dirs_exist_ok=True)
    installed = distribution("mission-engine")
    metadata = packages / f"mission_engine-{installed.version}.dist-info"
    replace_file(metadata / "METADATA", f"Name: mission-engine\nVersion: {installed.version}\n".encode())
    replace_file(metadata / "entry_points.txt", (installed.read_text("entry_points.txt") or "").encode())


def _page_files(extra: Sequence[str]) -> Files:
    site = Site((), site_pages(extra))
    folders = {f"static/{name}": folder for name, folder in site.static_folders().items()}
    files: Files = {}
    for prefix, folder in {**folders, "workers": DEVICE / "workers"}.items():
        for path in sorted(folder.rglob("[!.]*.*")):
            name = f"{prefix}/{path.relative_to(folder).as_posix()}"
            files[name] = path.read_bytes()
            if path.suffix in (".js", ".css"):
                files[name] = files[name].replace(b'"/static/', b'"%sstatic/' % (b"../" * name.count("/")))
    return files


def _filled(name: str, **values: str) -> bytes:
    return Template((DEVICE / "entry" / name).read_text("utf-8")).substitute(policy=PAGE_POLICY, **values).encode()


def site_files(runtime: Files, extra: Sequence[str]) -> Files:
    """Returns every file by its path, with the entry files last."""
    files = {**runtime, **_page_files(extra), "frame.html": _filled("frame.html")}
    settings = {
        "environment": ENVIRONMENT,
        "pages": extra,
        "judgeSeconds": MOST_SECONDS,
        "sizes": {name: len(data) for name, data in runtime.items()},
    }
    files["settings.json"] = json.dumps(settings).encode()
    hashes = {name: f"sha256-{b64encode(sha256(data).digest()).decode()}" for name, data in files.items()}
    sources = [(DEVICE / "entry" / name).read_bytes() for name in ENTRY_FILES]
    version = f"version-{sha256(b''.join([json.dumps(hashes).encode(), *sources])).hexdigest()[:12]}"
    listed = json.dumps({"version": version, "hashes": hashes})
    return {
        **{f"{version}/{name}": data for name, data in files.items()},
        "manifest.webmanifest": _filled("manifest.webmanifest", version=version),
        "index.html": _filled("index.html", version=version),
        "service-worker.js": b"const SITE = %s;\n" % listed.encode() + sources[-1],
    }


def write_site(folder: Path, files: Files) -> None:
    """An earlier version stays whole until the new one is. Files that are not the site's are left alone."""
    with writing(folder):
        earlier = [path for path in _versions_in(folder) if f"{path.name}/frame.html" not in files]
        for name, data in files.items():
            replace_file(folder / name, data)
        for path in earlier:
            shutil.rmtree(path)
