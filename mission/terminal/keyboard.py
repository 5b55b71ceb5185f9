"""Line editing, completion and history on a terminal."""

import contextlib
import select
import sys
from collections.abc import Iterable

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.output.vt100 import Vt100_Output
from prompt_toolkit.shortcuts import CompleteStyle

from mission.console.escapes import printable
from mission.core.home import home
from mission.terminal.screen import Completions


class WordCompleter(Completer):
    def __init__(self, completions: Completions | None) -> None:
        self.completions = completions

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterable[Completion]:
        *before, start = document.text_before_cursor.lower().split(" ")
        words = self.completions([word for word in before if word]) if self.completions else ()
        for word in dict.fromkeys(printable(word).lower() for word in words):
            if word.startswith(start):
                yield Completion(f"{word} ", -len(start), display=word)


class Typed(FileHistory):
    """The history of typed lines, saved if its file can be written. It leaves out dice and menu numbers."""

    def load_history_strings(self) -> Iterable[str]:
        try:
            return list(super().load_history_strings())[:1000]
        except OSError:
            return ()

    def append_string(self, string: str) -> None:
        if any(letter.isalpha() for letter in string):
            super().append_string(string)

    def store_string(self, string: str) -> None:
        with contextlib.suppress(OSError, UnicodeError):
            super().store_string(string)


class Keyboard:
    def __init__(self) -> None:
        keys = KeyBindings()
        keys.add("c-@")(self._early_end)
        # A drop-down menu would reserve lines that the board needs.
        self.session: PromptSession[str] = PromptSession(
            history=Typed(home() / "typed.txt"),
            complete_style=CompleteStyle.READLINE_LIKE,
            reserve_space_for_menu=0,
            key_bindings=keys,
        )
        if isinstance(output := self.session.app.output, Vt100_Output):
            output.enable_cpr = False  # Only such a menu needs the cursor's position, and some terminals never tell.
        self.typed_ahead: bool | None = None  # Whether keys were waiting when the prompt took the terminal.
        self.session.app.before_render += self._note_keys_waiting

    def _note_keys_waiting(self, _: object) -> None:
        if self.typed_ahead is None:
            self.typed_ahead = sys.platform != "win32" and bool(select.select([sys.stdin], [], [], 0)[0])

    def _early_end(self, event: KeyPressEvent) -> None:
        """Treats a NUL as Ctrl-D if it was typed before the prompt appeared. A later NUL is only Ctrl-Space."""
        if self.typed_ahead is not False and not event.current_buffer.text:
            event.app.exit(exception=EOFError)

    def read(self, prompt: str, completions: Completions | None, erase: bool) -> str:
        self.session.app.erase_when_done, self.typed_ahead = erase, None
        return self.session.prompt(prompt, completer=WordCompleter(completions))
