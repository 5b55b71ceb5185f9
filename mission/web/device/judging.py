"""Judges scenarios in a second worker, which the shell can end at the time limit.

A worker cannot wait for another. So the request is given up, and is made again once the result is known.
"""

import pickle
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar, cast

from cards.errors import BadInput
from cards.files import replace_file
from mission.core.home import home
from mission.session.saves import save_folder
from mission.session.trash import trash_folder
from mission.web.pages.judge import MOST_SECONDS, Judge

T = TypeVar("T")


class NotJudged(BaseException):
    """`call` is what the second worker must be given. Like Stopped, this passes every `except Exception`."""

    def __init__(self, call: bytes) -> None:
        self.call = call


class DeviceJudge(Judge):
    verdicts: list[bytes]  # The results of this request's calls, in order. An empty one ran out of time.

    def call(self, function: Callable[..., T], *arguments: object) -> T:
        if not self.verdicts:
            raise NotJudged(pickle.dumps((function, arguments, _files_for_judging())))
        if not (verdict := self.verdicts.pop(0)):
            raise BadInput(f"That was stopped at the limit of {MOST_SECONDS} seconds.")
        result, error = pickle.loads(verdict)
        if error:
            raise error
        return cast(T, result)


def judge(call: bytes) -> bytes:
    """Runs in the second worker, on a copy of the user's files."""
    function, arguments, files = pickle.loads(call)
    present = _files_for_judging()
    for path in present.keys() - files.keys():
        path.unlink()
    for path, data in files.items() - present.items():
        replace_file(path, data)
    try:
        return pickle.dumps((function(*arguments), None))
    except Exception as error:
        return pickle.dumps((None, error))


def _files_for_judging() -> dict[Path, bytes]:
    """A scenario may name a user's pack or campaign, but never a save."""
    tops = set(home().iterdir()) - {save_folder(), trash_folder()}
    return {path: path.read_bytes() for top in tops for path in (top, *top.rglob("*")) if path.is_file()}
