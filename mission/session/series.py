"""What a game owes to something longer that it is part of, such as a campaign."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, cast

from mission.core.module import Module
from mission.core.registry import plugins

if TYPE_CHECKING:
    from mission.session.session import Session


class Series:
    """A `mission.series` entry point, named after its module. A method raises BadInput to refuse or if it fails."""

    backup_parts: tuple[str, ...] = ()  # As in `Module`.

    def follow_result(self, session: Session) -> None:
        """The game has been saved with a result, or with its result taken back."""

    def follow_save(self, session: Session, former: Path) -> None:
        """The game has left its former file for another."""

    def check_undo(self, session: Session) -> None:
        """The game's result is about to be taken back."""

    def saves(self) -> Iterable[Path]:
        """The files of its games, wherever they are."""
        return ()


def series_of(module: Module) -> Series:
    entry = plugins("mission.series").get(module.name)
    return cast(Series, entry.load()()) if entry else Series()
