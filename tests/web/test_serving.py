"""The server on a disk that is full or read-only, and on other systems."""

import asyncio
import contextlib
import errno
import mimetypes
import os
import shutil
import signal
import subprocess
import sys
import threading
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest

from cards import files
from mission.core.home import pack_folder
from mission.session.history import read_history
from mission.session.saves import latest_save
from mission.session.session import Session
from mission.web.server import lan
from mission.web.server.key import load_key
from tests.web.browsing import Served, ServerThread, command, start_game


def fill_disk(patch):
    def refuse(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    patch.setattr(os, "fsync", refuse)


def test_a_game_that_ends_on_a_full_disk_is_saved_and_entered_once_there_is_room(client):
    url = start_game(client)
    with client.stream("GET", f"{url}/events") as stream:
        news = (line for line in stream.iter_lines() if line.startswith("data:"))
        with pytest.MonkeyPatch.context() as patch:
            fill_disk(patch)
            text = command(client, url, line="concede").text
            assert "Not saved" in text and "the history cannot be written" in text
            assert "is not saved" in client.get("/").text
        assert any("Not saved" not in client.get(url).text for _ in zip(range(6), news, strict=False))
    assert Session.open(latest_save(), to_play=False).game.result
    assert len(read_history()[0]) == 1


@pytest.mark.skipif(sys.platform == "win32", reason="It sends signals.")
@pytest.mark.parametrize("ending", ["SIGINT", "SIGTERM"])
def test_a_server_that_stops_with_unsaved_moves_says_so_and_keeps_a_copy(mission_home, tmp_path, ending):
    words = [sys.executable, "-m", "mission", "serve", "--no-open", "--port", "0"]
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, env=environment) as process:
        try:
            server, address = Served(), httpx.URL(process.stdout.readline().strip())
            server.connect(address.port, address.params["key"])
            with contextlib.closing(server.client) as client:
                url = start_game(client)
                shutil.rmtree(mission_home / "saves")
                (mission_home / "saves").write_text("in the way")
                command(client, url, line="fix timer 3")
            process.send_signal(getattr(signal, ending))
            told = process.communicate(timeout=30)[1]
        finally:
            process.kill()
    assert process.returncode == 2 and "First Contact is not saved" in told and "Traceback" not in told
    (copy,) = tmp_path.glob("mission-*/*.json")
    assert Session.open(copy, to_play=False).game.state.timer == 3


def test_a_key_in_a_read_only_home_serves(monkeypatch):
    key = load_key()

    def refuse(*_):
        raise OSError(errno.EROFS, os.strerror(errno.EROFS))

    monkeypatch.setattr(Path, "chmod", refuse)
    assert load_key() == key


@pytest.mark.parametrize("is_blocked", [False, True])
def test_pages_outlive_their_cache(server, client, tmp_path, is_blocked):
    folder = tmp_path / "cleaned"
    server.site.templates.bytecode_cache.directory = str(folder)
    if is_blocked:
        folder.write_text("in the way")
    assert client.get("/record").status_code == 200


def test_the_event_stream_waits_for_no_lock(server, client):
    url = start_game(client)
    games, takers = server.site.games, set()

    class Watched:
        def __enter__(self, lock=games._lock):
            takers.add(threading.current_thread())
            lock.acquire()

        def __exit__(self, *_, lock=games._lock):
            lock.release()

    games._lock = Watched()
    with client.stream("GET", f"{url}/events") as stream:
        next(stream.iter_lines())
    assert takers and server.thread not in takers


def test_a_killed_upload_is_cleared_away_and_a_running_one_is_not():
    left = pack_folder() / "half" / ".import-abc"
    left.mkdir(parents=True)
    (left / "0").write_text("cards")
    (pack_folder() / "busy").mkdir()
    with files.draft_folder(pack_folder() / "busy") as draft:
        ServerThread().stop()
        assert draft.exists()
    assert not left.parent.exists()


def test_a_file_is_replaced_once_windows_lets_go_of_it(tmp_path, monkeypatch):
    refusals, replace = [PermissionError(errno.EACCES, "Access is denied")] * 3, Path.replace

    def as_on_windows(self, target):
        if refusals:
            raise refusals.pop()
        return replace(self, target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    files.write_atomically(tmp_path / "save.json", b"new")
    assert (tmp_path / "save.json").read_bytes() == b"new"


def test_the_registry_and_default_loop_of_windows_do_not_count():
    for suffix in (".css", ".js", ".svg"):
        mimetypes.add_type("text/plain", suffix)
    server = ServerThread()
    try:
        names = ("base.css", "site.js", "icon.svg")
        kinds = [server.client.get(f"/static/web/{name}").headers["content-type"].split(";")[0] for name in names]
    finally:
        server.stop()
    assert kinds == ["text/css", "text/javascript", "image/svg+xml"]
    assert server.server.config.get_loop_factory() is asyncio.SelectorEventLoop


@pytest.mark.parametrize(
    "others",
    [{"VirtualBox Host-Only Ethernet Adapter": "192.168.0.7"}, {"Ethernet 3": "192.168.56.1", "virbr0": "192.168.1.9"}],
)
@pytest.mark.parametrize("own", ["192.168.178.20", "10.0.0.23"])
def test_the_homes_address_comes_before_a_virtual_adapters(monkeypatch, own, others):
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=address, is_IPv4=True)])
        for name, address in (others | {"Wi-Fi": own}).items()
    ]
    monkeypatch.setattr(lan.ifaddr, "get_adapters", lambda: adapters)
    assert lan.own_addresses()[0] == own
