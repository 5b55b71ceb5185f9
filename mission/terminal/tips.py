"""One-line tips, each shown once to a player."""

import contextlib
from collections.abc import Iterable

from rich.text import Text

from cards.files import replace_file
from mission.console.hanging_indent import Hanging
from mission.core.faces import Tip
from mission.core.home import home

OFF = "(off)"

FIRST = Tip("prompt", "Type a number or a command. 'help' lists them, and 'undo' mends any slip.")
WHY = Tip("why", "'why' explains the last outcome or refusal, and 'hint' suggests a move.")
PASS_ALL = Tip("pass-all", "'pass' declines this one; 'stops' sets when you are asked.")
DICE = Tip("dice", "Type all the dice on one line; a d10's 0 is 10. Enter rolls for you.")
PICK = Tip("pick", "Give its number, or part of its name. Enter draws for you.")
REAL_HAND = Tip("real-hand", "Name a card after the dice ('8 4 CARD'), or after the result ('play CARD').")


class Tips:
    def __init__(self) -> None:
        self.path = home() / "tips.txt"
        try:
            self.seen = set(self.path.read_text(encoding="utf-8", errors="replace").splitlines())
        except OSError:
            self.seen = set()

    def take(self, tips: Iterable[Tip]) -> Hanging | None:
        """Returns the first tip that the player has not seen, and marks it as seen."""
        tip = None if OFF in self.seen else next((tip for tip in tips if tip.id not in self.seen), None)
        if tip is None:
            return None
        self._keep(self.seen | {tip.id})
        return Hanging(Text(f"Tip: {tip.text}", "yellow"), hang=5)

    def switch(self, on: bool) -> None:
        """Turns tips on or off. Turning them on shows every tip again."""
        self._keep(set() if on else {OFF})

    def _keep(self, seen: set[str]) -> None:
        self.seen = seen
        with contextlib.suppress(OSError):
            replace_file(self.path, "".join(f"{tip}\n" for tip in sorted(seen)).encode())
