"""What is wrong with a pack."""

from collections.abc import Sequence
from typing import NamedTuple

from cards.errors import BadInput
from cards.names import plural

MOST_SHOWN = 20


class Flaw(NamedTuple):
    """A fault within one card. The field is a path, such as `effects[2].amount`, that counts from 1."""

    field: str
    problem: str


class Fault(NamedTuple):
    file: str
    card: str  # As its heading has it, such as `soldier.ada`.
    field: str
    problem: str

    def __str__(self) -> str:
        return ": ".join(part for part in self if part)


class FaultyPack(BadInput):
    def __init__(self, faults: Sequence[Fault]) -> None:
        lines = [str(fault) for fault in faults[:MOST_SHOWN]]
        if len(faults) > MOST_SHOWN:
            lines.append(f"And {plural(len(faults) - MOST_SHOWN, 'more fault')}; 'mission cards check' lists them all.")
        super().__init__("\n".join(lines))
        self.faults = faults

    def __reduce__(self) -> tuple[type["FaultyPack"], tuple[Sequence[Fault]]]:
        return FaultyPack, (self.faults,)
