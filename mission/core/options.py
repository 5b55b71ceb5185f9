"""House rules: a module's options, and reading them from text."""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec import Struct, inspect

from cards.errors import BadInput, unknown

OptionsT = TypeVar("OptionsT", bound=Struct)
SWITCHES = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class Option(NamedTuple):
    name: str
    default: Any
    rule: str
    help: str
    allowed: str


def option(rule: str, help: str, **limits: Any) -> msgspec.Meta:
    """Returns the annotation for one field of a module's options: its rule, its help and its limits."""
    return msgspec.Meta(description=help, extra={"rule": rule}, **limits)


def describe(options: type[Struct]) -> list[Option]:
    info = inspect.type_info(options)
    assert isinstance(info, inspect.StructType)
    described = []
    for field in info.fields:
        meta = field.type
        assert isinstance(meta, inspect.Metadata), f"annotate {field.name} with option()"
        rule, schema = (meta.extra or {})["rule"], meta.extra_json_schema or {}
        described.append(Option(field.name, field.default, rule, schema["description"], _allowed(meta.type)))
    return described


def _allowed(kind: inspect.Type) -> str:
    if isinstance(kind, inspect.BoolType):
        return "true or false"
    if isinstance(kind, inspect.LiteralType):
        return " or ".join(map(str, kind.values))
    if isinstance(kind, inspect.IntType):
        limited = kind.ge is not None and kind.le is not None
        return f"a whole number from {kind.ge} to {kind.le}" if limited else "a whole number"
    return "written like its default"


def read_options(options: type[OptionsT], given: Mapping[str, object]) -> OptionsT:
    """Returns the default options with the given ones changed. Values may be text, as a player typed them."""
    known = {each.name: each for each in describe(options)}
    values: dict[str, object] = {}
    for typed, value in given.items():
        name = typed.strip().lower().replace("-", "_")
        if name not in known:
            raise unknown("option", typed, known)
        values[name] = value.strip().lower() if isinstance(value, str) else value
        if isinstance(known[name].default, bool):
            values[name] = SWITCHES.get(str(values[name]), value)
        try:
            msgspec.convert({name: values[name]}, options, strict=False)
        except msgspec.ValidationError:
            each = known[name]
            raise BadInput(
                f"The option {name} cannot be '{value}': it must be {each.allowed} (default: {each.default})."
            ) from None
    return msgspec.convert(values, options, strict=False)
