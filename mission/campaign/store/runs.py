"""Finds a run of a campaign by its id or name, and moves it to the trash or finds it there."""

from collections.abc import Mapping
from pathlib import Path
from typing import TypeVar

from cards.errors import BadInput, unknown
from cards.names import matching
from mission.campaign.store.record import read_record, record_paths, save_path
from mission.campaign.store.stored_campaign import locked
from mission.session.lock import is_held
from mission.session.trash import Trashed, move_to_trash, trashed

KIND = "campaign"

T = TypeVar("T")


def _one(text: str, runs: Mapping[str, tuple[str, T]], what: str) -> T:
    """`runs` maps each id to a name and a value. The name must be given whole, because a run may be removed by it."""
    found = [text] if text in runs else matching(text, runs, lambda run_id: (runs[run_id][0],), whole=True)
    if not found:
        raise unknown(what, text[:80], [*runs, *(name for name, _ in runs.values())])
    if found[1:]:
        raise BadInput(f"Several runs are called '{text}'. Give one of their ids: {', '.join(found)}.")
    return runs[found[0]][1]


def _title(path: Path) -> str:
    try:
        return read_record(path).title
    except BadInput:
        return path.stem


def find_run(text: str) -> Path:
    return _one(text, {run_id: (_title(path), path) for run_id, path in record_paths().items()}, "run")


def removed_runs() -> dict[str, Trashed]:
    """Returns the runs in the trash by id, with the latest first."""
    return {Path(item.paths[0]).stem: item for item in trashed() if item.kind == KIND and item.paths}


def find_removed(text: str) -> Trashed:
    return _one(text, {run_id: (item.title, item) for run_id, item in removed_runs().items()}, "removed run")


def remove_run(path: Path) -> Trashed:
    """Moves the run to the trash with its saves, except any that is being played or was saved elsewhere."""
    with locked(path):
        try:
            saves = [save_path(save) for save in dict.fromkeys(read_record(path).saves()) if Path(save).name == save]
        except BadInput:  # A damaged record can be removed too.
            saves = []
        return move_to_trash(KIND, _title(path), [path, *(save for save in saves if not is_held(save))])
