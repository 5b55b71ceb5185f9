"""Migrates the saves and campaign records of an earlier release to today's format, as plain data."""

import re
from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

Data = dict[str, Any]


def _unchanged(data: Data, *context: Data) -> None:
    pass


@dataclass(frozen=True, kw_only=True)
class Upgrade:
    """The migration from one format of a module to the next. Each function changes its first argument in place."""

    setup: Callable[[Data], None] = _unchanged
    state: Callable[[Data, Data], None] = _unchanged  # Its second argument is the upgraded set-up.
    record: Callable[[Data], None] = _unchanged  # This is for a campaign's record, which is upgraded whole.
    guessed: Sequence[str] = ()  # New fields of the state whose true values only a replay would know.


@dataclass(frozen=True)
class Formats:
    """A module's upgrades, oldest first, and the folder with the schema of each format: 1.json, 2.json and so on."""

    folder: Path | None = None
    upgrades: Sequence[Upgrade] = ()

    @property
    def newest(self) -> int:
        return len(self.upgrades) + 1

    def upgrade(self, module: str, written_in: int, setup: Data, states: Sequence[Data]) -> list[str]:
        """Changes the set-up and the states in place, and gives the names of the fields that it had to guess."""
        guessed: list[str] = []
        for number, upgrade in enumerate(self.upgrades[written_in - 1 :], written_in):
            self._fill_in(module, number, setup=setup, state=list(states))
            upgrade.setup(setup)
            for state in states:
                upgrade.state(state, setup)
            guessed += upgrade.guessed
        return guessed

    def upgrade_record(self, module: str, written_in: int, record: Data) -> None:
        """Changes the record in place. Afterwards it states every field, so no default of the code is used."""
        self._fill_in(module, written_in, record=record)
        for number, upgrade in enumerate(self.upgrades[written_in - 1 :], written_in + 1):
            upgrade.record(record)
            self._fill_in(module, number, record=record)

    def _fill_in(self, module: str, number: int, **parts: Any) -> None:
        """A file leaves out any field that equals its default, so this adds the defaults of the file's own format."""
        if self.folder is None:
            return
        schema = _schema(self.folder / f"{number}.json")
        for part, value in parts.items():
            _fill(value, schema["modules"][module][part], schema["types"])


@cache
def _schema(path: Path) -> Data:
    return msgspec.json.decode(path.read_bytes(), type=Data)


def _fill(value: Any, kind: str, types: Data) -> None:
    """`kind` is a type as the schema writes it, such as "list[Hostile | Target]"."""
    if isinstance(value, list):
        for each in value:
            _fill(each, kind, types)
    elif isinstance(value, dict) and kind.startswith("dict["):
        _fill(list(value.values()), kind.removeprefix("dict["), types)
    elif isinstance(value, dict) and (fields := _fields_of(value, kind, types)):
        for name, field in fields.items():
            if name not in value and "default" in field:
                value[name] = deepcopy(field["default"])
            _fill(value.get(name), field["type"], types)


def _fields_of(value: Data, kind: str, types: Data) -> Data | None:
    """The fields of the class that the value belongs to, among those that `kind` allows."""
    for entry in (types[name] for name in re.findall(r"[\w.]+", kind) if name in types):
        if "union" in entry:
            if fields := _fields_of(value, entry["union"], types):
                return fields
        elif entry.get("tag", {}).items() <= value.items():
            return dict(entry["fields"])
    return None
