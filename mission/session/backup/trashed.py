"""The trash in a backup. Each thing in it has an id of its own, so none can clash."""

from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import Any

import msgspec

from mission.session.backup.archive import BackedUpFile, portable
from mission.session.backup.contents import HomeContents
from mission.session.backup.games import SAVES, read_json
from mission.session.backup.merging import BackupPart, HomeMerge, within
from mission.session.trash import LABEL, Trashed

TRASH = "trash"


def labels(files: Mapping[str, BackedUpFile]) -> dict[str, Trashed]:
    """Returns the labels that can be read, by their folders."""
    named = {name: file for name, file in within(TRASH, files).items() if name.split("/")[2:] == [LABEL]}
    found = {name.removesuffix(f"/{LABEL}"): read_json(file.data, dict[str, Any]) for name, file in named.items()}
    read = {name: read_json(msgspec.json.encode({**data, "id": ""}), Trashed) for name, data in found.items() if data}
    return {name: label for name, label in read.items() if label}


def former_names(files: Mapping[str, BackedUpFile]) -> dict[str, str]:
    """Returns where each file in the trash would go back to."""
    return {
        f"{folder}/{number}/{PurePosixPath(path).name}": path
        for folder, label in labels(files).items()
        for number, path in enumerate(label.paths)
    }


class TrashPart(BackupPart):
    places = (TRASH,)
    order = 70

    def gather(self, contents: HomeContents) -> None:
        """Only a save can have come from a place that is not backed up. It goes back among the other saves."""
        for folder, label in labels(contents.files).items():
            inside = (_inside(contents, PurePosixPath(path)) for path in label.paths)
            if (paths := tuple(map(portable, inside))) != label.paths:
                label.id, label.paths = PurePosixPath(folder).name, paths
                contents.put(f"{folder}/{LABEL}", msgspec.json.encode(label) + b"\n")

    def merge(self, merge: HomeMerge) -> None:
        for folder, label in labels(merge.theirs).items():
            if not merge.is_taken(folder):
                merge.writes |= within(folder, merge.theirs)
                merge.note("added", "thing in the trash", label.title)


def _inside(contents: HomeContents, path: PurePosixPath) -> str:
    is_inside = bool(path.parts[1:]) and path.parts[0] in contents.places and ".." not in path.parts
    return str(path) if is_inside else f"{SAVES}/{path.name}"
