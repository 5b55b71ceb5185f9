"""`mission site`: what it needs, what it leaves alone, and what the site holds."""

import gzip
import socket
from pathlib import Path

import pytest

import mission
from cards.errors import BadInput
from mission.cli.site import PAGES
from mission.web.device.building.assembling import build_site, site_files, write_site
from tests.device.conftest import SECRET


def test_it_says_that_node_is_missing(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(BadInput, match=r"needs Node\.js 18"):
        build_site(tmp_path / "site", PAGES)
    assert not (tmp_path / "site").exists()


def test_it_refuses_to_replace_another_site_or_a_file(tmp_path):
    (tmp_path / "index.html").write_text("Mine")
    with pytest.raises(BadInput, match=r"another site's index\.html"):
        build_site(tmp_path, PAGES)
    with pytest.raises(BadInput, match="this is a file"):
        build_site(tmp_path / "index.html", PAGES)
    assert (tmp_path / "index.html").read_text() == "Mine"


def test_building_again_replaces_the_old_version_and_nothing_else(tmp_path):
    write_site(tmp_path, site_files({"python/bundle.bin": b"old"}, PAGES))
    (old,) = tmp_path.glob("version-*")
    (tmp_path / "CNAME").write_text("games.example")
    (tmp_path / "version-notes").mkdir()
    write_site(tmp_path, site_files({"python/bundle.bin": b"new"}, PAGES))
    (new,) = tmp_path.glob("*/python/bundle.bin")
    assert not old.exists() and new.parts[-3] in (tmp_path / "index.html").read_text()
    assert (tmp_path / "CNAME").exists() and (tmp_path / "version-notes").exists()


@pytest.mark.slow
@pytest.mark.usefixtures("site")  # It skips the test where there is no Node.
def test_it_says_that_the_network_is_missing(tmp_path, monkeypatch):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        monkeypatch.setenv("npm_config_registry", f"http://127.0.0.1:{silent.getsockname()[1]}")
        monkeypatch.setenv("npm_config_noproxy", "127.0.0.1")
        monkeypatch.setenv("npm_config_cache", str(tmp_path / "cache"))
        with pytest.raises(BadInput, match="needs the network"):
            build_site(tmp_path / "site", PAGES)
    assert not (tmp_path / "site").exists()


@pytest.mark.slow
def test_the_site_holds_nothing_of_its_builder(site):
    files = [path for path in site.rglob("*") if path.is_file()]
    whole = b"".join(
        gzip.decompress(path.read_bytes()) if path.suffix == ".bin" else path.read_bytes() for path in files
    )
    assert b"Heron Carbine" in whole
    for private in (SECRET, site.parent, Path(mission.__file__).parent):
        assert str(private).encode() not in whole
