"""Merges things that are known only by their names: packs, scenarios, teams and the like.

If two differ, the backup's is added as NAME-copy. That mark is ignored when things are compared, so a copy is
recognised when it comes back.
"""

import re
from collections.abc import Callable, Mapping
from pathlib import Path, PurePosixPath

from cards.errors import BadInput
from cards.files import decode
from cards.loading.locate import CAMPAIGNS, SCENARIOS
from cards.names import COPY
from mission.session.backup.archive import BackedUpFile
from mission.session.backup.contents import COPY_TITLE, free_name
from mission.session.backup.merging import BackupPart, HomeMerge, stem, within

PACKS = "packs"
PACK_LIST = re.compile(r"""^[ \t]*(?:packs|extends)[ \t]*=[ \t]*(?:\[[^\]]*\]|"[^"\n]*"|'[^'\n]*')""", re.M)
QUOTED = re.compile(r"""(["'])((?:\.\./)?)([^"'\n]*?)((?:\.toml)?)\1""")
TITLE = re.compile(r"""^([ \t]*title[ \t]*=[ \t]*(["']))([^"'\n].*?)(\2[ \t]*(?:#.*)?)$""", re.M)

Thing = dict[str, BackedUpFile]  # Its files, by their paths from the home.


def pack_names_here(merge: HomeMerge) -> dict[str, str]:
    """Returns the name here of each pack in the backup."""
    packs = ((old, new) for old, new in within(PACKS, merge.moved).items() if new and old.count("/") == 1)
    return {_pack_name(old): _pack_name(new) for old, new in packs}


def _pack_name(name: str) -> str:
    return PurePosixPath(name).name.removesuffix(".toml")


def _things(folder: str, files: Mapping[str, BackedUpFile]) -> dict[str, Thing]:
    things: dict[str, Thing] = {}
    for name, file in within(folder, files).items():
        things.setdefault(f"{folder}/{name.removeprefix(f'{folder}/').partition('/')[0]}", {})[name] = file
    shelves = (f"{PACKS}/{SCENARIOS}", f"{PACKS}/{CAMPAIGNS}")  # These folders are not packs.
    return {name: thing for name, thing in things.items() if name not in shelves}


def _text(name: str, data: bytes) -> str | None:
    try:
        return decode(Path(name), data) if name.lower().endswith((".toml", ".yaml", ".yml")) else None
    except BadInput:
        return None


def _with_packs(text: str, rename: Callable[[str], str]) -> str:
    def renamed(found: re.Match[str]) -> str:
        return f"{found[1]}{found[2]}{rename(found[3])}{found[4]}{found[1]}"

    return PACK_LIST.sub(lambda listed: QUOTED.sub(renamed, listed[0]), text)


def _substance(name: str, thing: Thing) -> list[tuple[str, bytes]]:
    """What the thing says, without the marks of a copy, an editor's encoding or an import's hidden records."""
    said = []
    for path, (data, _) in thing.items():
        if (text := _text(path, data)) is not None:
            data = COPY_TITLE.sub("", _with_packs(text, lambda pack: COPY.sub("", pack))).encode()
        if "/." not in path.removeprefix(name):
            said.append((COPY.sub("", path.removeprefix(name)), data))
    return sorted(said)


def _listed_as(name: str) -> tuple[str, str] | None:
    """Scenarios share one list, whichever folders they are in, and so do campaigns."""
    folder = PurePosixPath(name).parent.name
    return (folder, stem(name).casefold()) if folder in (SCENARIOS, CAMPAIGNS) else None


def merge_named(merge: HomeMerge, folder: str, kind: str) -> None:
    """Merges each file or folder that is directly in the folder."""
    theirs, ours = _things(folder, merge.theirs), _things(folder, merge.ours)
    names = {_pack_name(name).casefold() for name in ours}  # NAME and NAME.toml would be one pack.
    listed = set(filter(None, map(_listed_as, merge.ours)))
    added = []
    for name, thing in theirs.items():
        family, substance = COPY.sub("", name).casefold(), _substance(name, thing)
        alike = [each for each in ours if COPY.sub("", each).casefold() == family]
        same = [each for each in alike if _substance(each, ours[each]) == substance]
        if same:
            merge.moved[name] = name if name in same else same[0]
            continue

        def is_taken(each: str, own: str = name) -> bool:
            is_coming = each != own and each in theirs
            return (
                merge.is_taken(each) or is_coming or _pack_name(each).casefold() in names or _listed_as(each) in listed
            )

        merge.moved[name] = new = merge.take(free_name(name, is_taken, is_folder=name not in thing))
        added.append((name, new))
        old_title, title = (stem(each) if name in thing else PurePosixPath(each).name for each in (name, new))
        merge.note("added", kind, title) if new == name else merge.note(
            "copied", kind, f"the backup's '{old_title}' is now '{title}'"
        )
    packs = pack_names_here(merge)
    for name, new in added:
        for path, file in theirs[name].items():
            target = new + path.removeprefix(name)
            target = free_name(target, lambda each: _listed_as(each) in listed or each in merge.writes)
            merge.moved[path] = target
            merge.write(target, _as_added(path, target, file.data, packs), file.written_ns)


def _as_added(old: str, new: str, data: bytes, packs: Mapping[str, str]) -> bytes:
    """The file names its packs as they are called here. A copy that is listed by its title says that it is one."""
    if (text := _text(old, data)) is None:
        return data
    edited = _with_packs(text, lambda pack: packs.get(pack, pack))
    if _listed_as(old) != _listed_as(new) and (mark := COPY.search(new)):
        words = mark[0].replace("-", " ").strip()
        edited = TITLE.sub(lambda found: f"{found[1]}{COPY_TITLE.sub('', found[3])} ({words}){found[4]}", edited, 1)
    return data if edited == text else edited.encode()


class PacksPart(BackupPart):
    places = (PACKS,)
    order = 10

    def merge(self, merge: HomeMerge) -> None:
        merge_named(merge, PACKS, "pack")
        merge_named(merge, f"{PACKS}/{SCENARIOS}", "scenario")
        merge_named(merge, f"{PACKS}/{CAMPAIGNS}", "campaign file")
