"""The error for a form that has faults in particular fields."""

from collections.abc import Mapping

from mission.core.errors import BadInput


class BadFields(BadInput):
    """The page shows each fault at its field, with all that was typed."""

    def __init__(self, faults: Mapping[str, str], typed: Mapping[str, str]) -> None:
        super().__init__(" ".join(faults.values()))
        self.faults, self.typed = faults, typed
