"""The log events that all six missions record."""

from cards.names import plural
from mission.core.events import Event, Note
from mission.tabletop.rules.table.geometry import Point, spot


class Heading(Note):
    tag = "Heading"
    tone = "heading"


class UnitMoved(Event):
    unit: str
    to: Point
    how: str = "moves to"
    tag = "Moved"

    def text(self) -> str:
        return f"{self.unit} {self.how} {spot(self.to)}"


class UnitAttacked(Event):
    unit: str
    target: str
    faces: tuple[int, ...]
    hits: int
    saves: tuple[int, ...]
    wounds: int
    tag = "Attacked"

    def text(self) -> str:
        saves = f"; saves {' '.join(map(str, self.saves))}" if self.saves else ""
        outcome = f"{plural(self.hits, 'hit')}{saves}: {plural(self.wounds, 'wound')}" if self.hits else "no hit"
        return f"{self.unit} attacks {self.target}: {' '.join(map(str, self.faces))}, {outcome}"


class LostModels(Event):
    unit: str
    count: int
    tag = "LostModels"

    def text(self) -> str:
        return f"{self.unit} loses {plural(self.count, 'model')}"


class Destroyed(Event):
    unit: str
    cause: str
    tag = "Destroyed"
    tone = "bad"

    def text(self) -> str:
        """Fire is not mentioned as a cause, since a report that names no cause is assumed to mean it."""
        return f"{self.unit} is destroyed" + ("" if self.cause == "fire" else f" ({self.cause})")


class Judged(Event):
    objective: str
    holder: str | None
    why: str
    tag = "Judged"
    tone = "quiet"

    def text(self) -> str:
        return f"{self.objective} is held by {self.holder or 'nobody'}: {self.why}"


class Scored(Event):
    side: str
    points: int
    tally: str
    reason: str
    total: int
    tag = "Scored"
    template = "{side} {points:+} {tally}, now {total}: {reason}"
    tone = "good"
