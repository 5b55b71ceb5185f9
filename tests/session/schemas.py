"""The schemas of saves and campaign records. `python -m tests.session.schemas` writes that of a new format."""

import json
from functools import cache
from itertools import groupby

import msgspec
from msgspec import NODEFAULT, inspect

from mission.campaign.store.formats import FORMATS as RECORD_FORMATS
from mission.campaign.store.record import CampaignRecord
from mission.core import registry


def schema_of(stored):
    """`stored` gives the type of each part, by module."""
    classes, types = {}, {}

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


def as_text(schema):
    """A line for each field, so that a diff shows just what changed."""
    types = []
    for name, entry in schema["types"].items():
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


if __name__ == "__main__":
    for formats, stored in families():
        path = formats.folder / f"{formats.newest}.json"
        if not path.exists():  # A released schema says what its files mean, so it is never written again.
            path.write_text(as_text(schema_of(stored)), encoding="utf-8")
            print(f"Wrote {path}")
