"""The schemas of saves and campaign records.

`python -m tests.session.schemas` writes the schema of a new format, or records additions in the newest one.
"""

import ast
import json
import sys
from functools import cache
from itertools import groupby

import msgspec
from msgspec import NODEFAULT, inspect

from cards.effects import Effect, Modifier
from cards.terms import Mode, Stat, Timing
from mission.campaign.store.formats import FORMATS as RECORD_FORMATS
from mission.campaign.store.record import CampaignRecord
from mission.cardgame.rules.state.game_state import Pending
from mission.core import registry

# A schema spells each of these unions out once, and elsewhere gives its name.
UNIONS = {"Effect": Effect, "Modifier": Modifier, "Pending": Pending, "Mode": Mode, "Stat": Stat, "Timing": Timing}


def schema_of(stored):
    """`stored` gives the type of each part, by module."""
    classes, types = {}, {}
    union_names = {_members(type_info(union)): name for name, union in UNIONS.items()}

    def struct(info):
        name = info.cls.__name__
        if classes.setdefault(name, info.cls) is not info.cls:
            name = f"{info.cls.__module__.rpartition('.')[2]}.{name}"
        if name not in types:
            entry = types[name] = {"tag": {info.tag_field: info.tag}} if info.tag_field else {}
            entry["fields"] = {field.encode_name: described(field) for field in info.fields}
        return name

    def described(field):
        default = field.default if field.default_factory is NODEFAULT else field.default_factory()
        stated = {} if default is NODEFAULT else {"default": json.loads(msgspec.json.encode(default))}
        return {"type": written(field.type), **stated}

    def written(info):
        name = union_names.get(_members(info))
        if name and name not in types:
            types[name] = {}  # A member may contain the union itself.
            types[name]["union"] = spelled_out(info)
        return name or spelled_out(info)

    def spelled_out(info):
        match info:
            case inspect.Metadata():
                return written(info.type)
            case inspect.StructType():
                return struct(info)
            case inspect.UnionType():
                return " | ".join(map(written, info.types))
            case inspect.LiteralType():
                return " | ".join(sorted(map(repr, info.values)))
            case inspect.DictType():
                return f"dict[{written(info.value_type)}]"
            case inspect.CollectionType():
                return f"list[{written(info.item_type)}]"
            case inspect.TupleType():
                return f"tuple[{', '.join(map(written, info.item_types))}]"
        return type(info).__name__.removesuffix("Type").lower()

    roots = {name: {part: written(type_info(kind)) for part, kind in parts.items()} for name, parts in stored.items()}
    return {"modules": roots, "types": dict(sorted(types.items()))}


type_info = cache(inspect.type_info)


def _members(info):
    """The values of a literal type, or the classes of a union."""
    if isinstance(info, inspect.LiteralType):
        return frozenset(info.values)
    return frozenset(getattr(member, "cls", None) for member in getattr(info, "types", ()))


def breaking_changes(old, new):
    """The differences between two schemas that need an upgrade.

    Only a new member of a tagged union and a new literal value need none, because no old file can hold them.
    """

    def only_grew(before, after):
        had, has = set(_alternatives(before, old["types"])), set(_alternatives(after, new["types"]))
        extensible = {(place, label) for place, _, label in had if label}
        return had <= has and all((place, label) in extensible for place, _, label in has - had)

    for module, parts in old["modules"].items():
        if parts != new["modules"].get(module):
            yield f"the module {module} stores other types"
    for name, before in old["types"].items():
        if "union" in before:  # It is compared in each field that has it.
            continue
        after = new["types"].get(name)
        if after is None:
            yield f"{name} is gone"
            continue
        if before.get("tag") != after.get("tag"):
            yield f"{name} has another tag"
        for field in sorted({*before["fields"], *after["fields"]}):
            was, now = before["fields"].get(field), after["fields"].get(field)
            if not (was and now):
                yield f"{name}.{field} is {'gone' if was else 'new'}"
            elif repr(was.get("default", NODEFAULT)) != repr(now.get("default", NODEFAULT)):
                yield f"{name}.{field} has another default"
            elif not only_grew(was["type"], now["type"]):
                yield f"{name}.{field} has another type"


def _alternatives(kind, types, place=()):
    """Each thing that a type allows: its place within lists and dicts, its name, and what tells it from the others."""
    match ast.parse(kind, mode="eval").body:
        case ast.BinOp(left=left, right=right):
            for side in (left, right):
                yield from _alternatives(ast.unparse(side), types, place)
        case ast.Subscript(value=container, slice=inner):
            for index, item in enumerate(getattr(inner, "elts", [inner])):
                yield from _alternatives(ast.unparse(item), types, (*place, container.id, index))
        case ast.Constant():
            yield place, kind, "its value"
        case _ if "union" in types.get(kind, {}):
            for member in types[kind]["union"].split(" | "):
                yield from _alternatives(member, types, place)
        case _:
            yield place, kind, next(iter(types.get(kind, {}).get("tag", ())), None)


def as_text(schema):
    """A line for each field, so that a diff shows just what changed."""
    types = []
    for name, entry in schema["types"].items():
        if "union" in entry:
            types.append(f'"{name}": {json.dumps(entry)}')
            continue
        tag = f'"tag": {json.dumps(entry["tag"])}, ' if "tag" in entry else ""
        fields = ",".join(f'\n  "{field}": {json.dumps(facts)}' for field, facts in entry["fields"].items())
        types.append(f'"{name}": {{{tag}"fields": {{{fields}\n}}}}')
    return f'{{"modules": {json.dumps(schema["modules"])}, "types": {{\n' + ",\n".join(types) + "\n}}\n"


def families():
    """Each chain of formats, with the types that it stores."""
    modules = sorted((module for module in registry.modules() if module.formats), key=lambda module: module.formats)
    chains = [list(group) for _, group in groupby(modules, key=lambda module: module.formats)]
    saves = [(chain[0].load_formats(), {module.name: _parts(module) for module in chain}) for chain in chains]
    return [*saves, (RECORD_FORMATS, {"campaign": {"record": CampaignRecord}})]


def _parts(module):
    game = module.game_type()
    return {"setup": game.setup_type, "state": game.state_type}


def write_schema(path, schema):
    """A schema says what the files of its format mean, so an existing one only ever gains additions."""
    stored = json.loads(path.read_bytes()) if path.exists() else None
    if stored and (changes := list(breaking_changes(stored, schema))):
        sys.exit(f"{path} is left as it is. These changes need an Upgrade: {'; '.join(changes)}.")
    if stored != schema:
        path.write_text(as_text(schema), encoding="utf-8")
        print(f"Wrote {path}")


if __name__ == "__main__":
    for formats, stored in families():
        write_schema(formats.folder / f"{formats.newest}.json", schema_of(stored))
