"""An event records something that happened in a game, with its numbers and its rule."""

from typing import Any, ClassVar, Literal

import msgspec
from msgspec import Struct, structs

Tone = Literal["plain", "quiet", "good", "bad", "heading"]


class Event(Struct, kw_only=True):
    """A subclass adds its facts as fields, and sets `template` or overrides `text` to put them into words."""

    rule: str
    tag: ClassVar[str]  # This names the event in JSON, even if the class is renamed. It defaults to the class name.
    template: ClassVar[str] = ""
    tone: ClassVar[Tone] = "plain"

    def text(self) -> str:
        return self.template.format_map(structs.asdict(self))

    def __str__(self) -> str:
        return f"{self.text()} [{self.rule}]"

    def to_json(self) -> dict[str, Any]:
        tag = vars(type(self)).get("tag", type(self).__name__)
        return {**msgspec.to_builtins(self), "event": tag, "text": self.text()}


class Note(Event):
    """An event that is only a line of text, with no separate facts."""

    words: str
    tag = "Note"
    template = "{words}"


class Corrected(Event):
    """The player overruled the state."""

    what: str
    tag = "Corrected"
    template = "Correction: {what}"


class Ended(Event):
    outcome: str
    reason: str
    winner: str | None = None
    tag = "Ended"
    tone = "heading"

    def text(self) -> str:
        return f"{f'{self.winner} wins' if self.winner else self.outcome.capitalize()}: {self.reason}"
