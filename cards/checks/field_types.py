"""Checks a card's fields against its type. msgspec stops at the first fault; this finds them all, and says more."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from msgspec import inspect as types

from cards.checks.faults import Flaw
from cards.errors import did_you_mean

MAX_DEPTH = 20  # This limits nested tables and lists. Effects have a lower limit of their own.
MAX_ITEMS = 100
MAX_LETTERS = 2000
MAX_NUMBER = 10**9
PYTHON_TYPES: dict[type, type] = {
    types.IntType: int,
    types.StrType: str,
    types.BoolType: bool,
    types.VarTupleType: list,
    types.DictType: dict,
    types.StructType: dict,
}


def size_flaws(value: object, path: str = "", depth: int = 0) -> Iterator[Flaw]:
    """This check runs first, so that no other meets a value that is too deep or too long."""
    if isinstance(value, str):
        if len(value) > MAX_LETTERS:
            yield Flaw(path, f"longer than the limit of {MAX_LETTERS} characters.")
    elif isinstance(value, int):
        if abs(value) > MAX_NUMBER:
            yield Flaw(path, f"beyond the limit of {MAX_NUMBER}.")
    elif isinstance(value, list | dict):
        if depth > MAX_DEPTH:
            yield Flaw(re.split(r"[.\[]", path)[0], f"nested deeper than the limit of {MAX_DEPTH}.")
        elif len(value) > MAX_ITEMS:
            yield Flaw(path, f"has {len(value)} entries; the limit is {MAX_ITEMS}.")
        else:
            for key, item in value.items() if isinstance(value, dict) else enumerate(value):
                yield from size_flaws(item, _below(path, key), depth + 1)


def field_flaws(fields: dict[str, Any], card_type: type) -> list[Flaw]:
    return list(_check_struct(fields, _struct_info(card_type), ""))


def wrong_value(value: object, annotation: Any) -> str:
    """Why a field of any file cannot have a value that msgspec has refused."""
    info = types.type_info(annotation)
    near = did_you_mean(str(value), map(str, info.values)) if isinstance(info, types.LiteralType) else ""
    return f"must be {_wanted(info)}, not {_quoted(value)}.{near}"


@cache
def _struct_info(card_type: type) -> types.StructType:
    info = types.type_info(card_type)
    assert isinstance(info, types.StructType)
    return info


def _below(path: str, key: str | int) -> str:
    return f"{path}[{key + 1}]" if isinstance(key, int) else f"{path}.{key}" if path else key


def _quoted(value: object) -> str:
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a table"
    text = str(value).lower() if isinstance(value, bool) else f"'{value}'" if isinstance(value, str) else str(value)
    return text if len(text) < 60 else f"{text[:57]}..."


def _wanted(info: types.Type) -> str:
    match info:
        case types.Metadata(extra_json_schema={"description": str(words)}):
            return words
        case types.IntType():
            return "a whole number" + (f" from {info.ge} to {info.le}" if info.le is not None else "")
        case types.StrType():
            return 'a span such as "0-2", "0, 5-9" or "any"' if info.pattern else "text in quotes"
        case types.BoolType():
            return "true or false"
        case types.LiteralType():
            return "one of " + ", ".join(map(str, info.values))
        case types.VarTupleType():
            return "a pair [plain, upgraded]" if info.max_length == 2 else "a list in [ ]"
        case types.UnionType():
            written = (each for each in info.types if not isinstance(each, types.NoneType))
            return " or ".join(dict.fromkeys(map(_wanted, written)))
    return "a table in { }"


def _takes(info: types.Type, value: object) -> bool:
    return type(value) is (str if isinstance(info, types.LiteralType) else PYTHON_TYPES.get(type(info)))


def _check(value: Any, info: types.Type, path: str) -> Iterator[Flaw]:
    options = [each for each in (info.types if isinstance(info, types.UnionType) else (info,)) if _takes(each, value)]
    match options[0] if options else None:
        case types.StructType() as struct if struct.tag_field:
            yield from _check_effect(value, [each for each in options if isinstance(each, types.StructType)], path)
        case types.StructType() as struct:
            yield from _check_struct(value, struct, path)
        case types.LiteralType() as literal if value not in literal.values:
            near = did_you_mean(value, map(str, literal.values))
            yield Flaw(path, f"must be {_wanted(literal)}, not {_quoted(value)}.{near}")
        case types.VarTupleType() | types.DictType() as many if len(value) < (many.min_length or 0) and not value:
            yield Flaw(path, "must not be empty.")
        case types.VarTupleType() as items if items.max_length in (None, len(value)):
            for index, item in enumerate(value):
                yield from _check(item, items.item_type, _below(path, index))
        case types.DictType() as table:
            for key, item in value.items():
                yield from _check(key, table.key_type, path)
                yield from _check(item, table.value_type, _below(path, key))
        case types.IntType(ge=low, le=high) if (-MAX_NUMBER if low is None else low) <= value <= (high or MAX_NUMBER):
            pass
        case types.StrType(pattern=pattern) if not pattern or re.search(pattern, value):
            pass
        case types.BoolType() | types.LiteralType():
            pass
        case _:
            yield Flaw(path, f"must be {_wanted(info)}, not {_quoted(value)}.")


def _check_effect(value: dict[str, Any], verbs: list[types.StructType], path: str) -> Iterator[Flaw]:
    by_name = {str(verb.tag): verb for verb in verbs}
    name = value.get("do")
    if isinstance(name, str) and name in by_name:
        yield from _check_struct({key: item for key, item in value.items() if key != "do"}, by_name[name], path)
    elif name is None:
        yield Flaw(f"{path}.do", "missing: it names the effect.")
    else:
        near = did_you_mean(str(name), by_name) if isinstance(name, str) else ""
        if path.startswith("always"):
            yield Flaw(f"{path}.do", f"must be one of {', '.join(by_name)} here, not {_quoted(name)}.{near}")
        else:
            yield Flaw(f"{path}.do", f"unknown effect {_quoted(name)}.{near or ' Known: ' + ', '.join(by_name) + '.'}")


def _check_struct(value: dict[str, Any], info: types.StructType, path: str) -> Iterator[Flaw]:
    fields = {field.name: field for field in info.fields}
    meant = ""
    for key, item in value.items():
        if key in fields:
            yield from _check(item, fields[key].type, _below(path, key))
        else:
            known = [name for name in fields if name != "id"]
            near = did_you_mean(key, known)
            meant += near
            yield Flaw(_below(path, key), f"unknown field.{near or ' Known: ' + (', '.join(known) or 'none') + '.'}")
    for field in info.fields:
        if field.required and field.name not in value and f"'{field.name}'" not in meant:
            yield Flaw(_below(path, field.name), f"missing: it must be {_wanted(field.type)}.")
