"""What is refused changes nothing."""

import errno
import io
import itertools
import json
import os
import stat
import struct
import unicodedata
import zipfile
from pathlib import Path

import pytest
from click.testing import CliRunner

from cards.errors import BadInput
from mission.cli import commands
from mission.core.home import home
from mission.session.backup import archive
from mission.session.backup.archive import KIND, MANIFEST
from mission.session.backup.whole_home import make_backup, restore_backup
from tests.backup.homes import RELEASED, files, new_game, play, write

GOOD = (RELEASED / "1.zip").read_bytes()
LINK = zipfile.ZipInfo("packs/link")
LINK.external_attr = (stat.S_IFLNK | 0o777) << 16


def zipped(entries):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as file:
        for name, text in entries.items():
            file.writestr(name, text)
    return data.getvalue()


def backup(entries, **head):
    listed = {getattr(name, "filename", name): 0 for name in entries}
    return zipped({MANIFEST: json.dumps({"kind": KIND, "format": 1, "files": listed, **head}), **entries})


def understated():
    data = bytearray(backup({"teams/a.toml": "x" * 10**6}))
    struct.pack_into("<I", data, data.rindex(b"PK\1\2") + 24, 10)
    return bytes(data)


def label(path):
    return json.dumps({"kind": "team", "title": "t", "when": "2026-01-01T00:00:00Z", "paths": [path]})


REFUSED = [
    (b"", "it is empty"),
    (b"a,b\n", "not a Mission backup"),
    (zipped({"a.txt": ""}), "not a Mission backup"),
    (GOOD[:-100], "damaged"),
    (GOOD[:2000] + bytes(20) + GOOD[2020:], "damaged"),
    (understated(), "damaged"),
    (backup({}, files={"teams/a.toml": 0}), "is missing"),
    (backup({}, format=2), "newer"),
    (backup({"saves/a.json": '{"kind": "mission save", "format": 99}'}), "newer"),
    (backup({"campaign-records/a.json": '{"kind": "mission campaign", "format": 99}'}), "newer"),
    *((backup({name: ""}), "outside") for name in ("../a", "/a", "teams/../../a", "teams\\..\\a", "C:/a", LINK)),
    (backup({"trash/x/label.json": label("../a")}), "outside"),
    (backup({"history/a.json": '{"save": "/a"}'}), "outside"),
    (backup({"teams/a.toml": "", "teams/A.toml": ""}), "only by case"),
    (backup({"packs/a/x.toml": "", "packs/A/y.toml": ""}), "only by case"),
    (backup({"browser-key": ""}), "no place"),
    (backup({"saves": ""}), "no place"),
]


@pytest.mark.parametrize(("data", "cause"), REFUSED, ids=[cause for _, cause in REFUSED])
def test_a_bad_backup_is_refused(data, cause, tmp_path):
    with pytest.raises(BadInput, match=cause):
        restore_backup(data, "it")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("limit", ["MOST_ZIP_BYTES", "MOST_UNPACKED_BYTES", "MOST_FILES"])
def test_a_backup_past_a_limit_is_neither_made_nor_restored(limit, monkeypatch):
    restore_backup(GOOD, "it")
    monkeypatch.setattr(archive, limit, 10)
    for attempt in (make_backup, lambda: restore_backup(GOOD, "it")):
        with pytest.raises(BadInput, match="the limit of"):
            attempt()


def test_a_backup_that_was_zipped_again_restores_the_same(homes):
    restore_backup(GOOD, "it")
    expected = {name: data.replace(bytes(home()), b"") for name, data in files().items()}
    with zipfile.ZipFile(io.BytesIO(GOOD)) as first:
        entries = {unicodedata.normalize("NFD", f"backup 2/{name}"): first.read(name) for name in first.namelist()}
    litter = ["backup 2/", "backup 2/packs/.DS_Store", f"__MACOSX/backup 2/._{MANIFEST}"]
    homes.go("b")
    restore_backup(zipped(dict.fromkeys(litter, "") | entries), "it")
    assert {name: data.replace(bytes(home()), b"") for name, data in files().items()} == expected


@pytest.mark.parametrize(("owner", "call"), [(os, "fsync"), (Path, "replace")])
def test_a_failure_at_any_write_changes_nothing(homes, monkeypatch, owner, call):
    path = new_game()
    homes.carry("a", "b")
    before = files(), sorted(home().rglob("*"))
    homes.go("a")
    play(path, "concede")
    write("packs/mine/a.toml", "")
    data, working = make_backup().data, getattr(owner, call)
    homes.go("b")
    for fatal in range(3):
        calls = itertools.count()

        def failing(*arguments, calls=calls, fatal=fatal):
            if next(calls) == fatal:
                raise OSError(errno.ENOSPC, "No space left on device")
            return working(*arguments)

        monkeypatch.setattr(owner, call, failing)
        with pytest.raises(BadInput, match="No space left"):
            restore_backup(data, "it")
        assert (files(), sorted(home().rglob("*"))) == before


def test_the_commands(homes, tmp_path):
    def mission(*words):
        return CliRunner().invoke(commands, [*map(str, words)], catch_exceptions=False)

    new_game()
    (other := tmp_path / "photos.zip").write_bytes(photos := zipped({"a.jpg": ""}))
    assert "never overwritten" in mission("backup", other).output and other.read_bytes() == photos
    assert [mission("backup", tmp_path / "b.zip").exit_code for _ in range(2)] == [0, 0]
    homes.go("b")
    assert mission("restore", tmp_path / "b.zip").output.startswith("Added:\n  1 game: ")
    assert "here already" in mission("restore", tmp_path / "b.zip").output
    assert [mission("restore", path).exit_code for path in (other, tmp_path, tmp_path / "none")] == [2, 2, 2]
