"""Writes the history and a module's own files after a command. A write that fails is tried again later."""

from mission.core import registry
from mission.core.errors import BadInput
from mission.core.game import State
from mission.session.history import update_history
from mission.session.session import Session


class Saving:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._in_history = session.game.result is not None
        self._history_error: str | None = None
        self._module_error: str | None = None
        self._unwritten_since: State | None = None  # The module's files lack the changes made since this state.

    @property
    def errors(self) -> tuple[str, ...]:
        """The reason for each write that has failed and is still outstanding."""
        return tuple(filter(None, (self._session.save_error, self._history_error, self._module_error)))

    def follow(self, before: State | None) -> list[str]:
        """Writes the files, and returns any new errors. `before` is the earlier state, if any move was played."""
        known = self.errors
        self._write_history()
        self._write_for_module(self._unwritten_since or before)
        return [error for error in self.errors if error not in known]

    def retry(self) -> None:
        if self._session.save_error:
            self._session.keep()
        if self._history_error:
            self._write_history()
        self._write_for_module(self._unwritten_since)

    def _write_history(self) -> None:
        is_over = self._session.game.result is not None
        try:
            if is_over or self._in_history:
                update_history(self._session)
        except OSError as error:
            self._history_error = f"the history cannot be written: {error.strerror}."
        else:
            self._in_history, self._history_error = is_over, None

    def _write_for_module(self, before: State | None) -> None:
        game = self._session.game
        if before is None or (after_move := registry.module(game.setup.module).load_after_move()) is None:
            return
        try:
            after_move(game, before)
        except (BadInput, OSError) as error:
            self._unwritten_since, self._module_error = before, str(error)
        else:
            self._unwritten_since = self._module_error = None
