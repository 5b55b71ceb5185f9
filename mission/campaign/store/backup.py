"""Campaigns in a backup. A run and the games of its missions are merged as one thing."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from cards.errors import BadInput
from cards.files import check_format
from cards.names import COPY
from mission.campaign.store.formats import FORMATS
from mission.campaign.store.record import KIND, CampaignRecord, parse_record, readable_records, save_path
from mission.session.backup.archive import BackedUpFile
from mission.session.backup.contents import COPY_TITLE, HomeContents, copy_title
from mission.session.backup.games import (
    IN_USE,
    SAVES,
    SaveSummary,
    add_copy,
    add_unreadable,
    place_save,
    read_json,
    save_name,
    summaries,
)
from mission.session.backup.merging import BackupPart, HomeMerge, PathChange, paired, stem, within
from mission.session.backup.named_things import PACKS, merge_named
from mission.session.saves import save_folder

FILES, RECORDS = "campaigns", "campaign-records"


class _Run(NamedTuple):
    name: str
    record: CampaignRecord
    games: Mapping[str, SaveSummary]  # Every save on its side.

    @property
    def saves(self) -> list[str | None]:
        """Each mission's save, in order."""
        progress = self.record.progress
        return [
            *(entry.save for entry in progress.journal),
            *([self.record.save] if progress.phase == "mission" else []),
        ]

    def game(self, number: int) -> SaveSummary | None:
        return self.games.get(self.saves[number] or "") if number < len(self.saves) else None

    def facts(self, other: "_Run") -> set[object]:
        """All that has happened in the run. A finished mission's moves count only if both sides still have them."""
        progress = self.record.progress
        facts: set[object] = {("mission", number) for number in range(len(self.saves))}
        for number in range(len(self.saves)):
            game, is_past = self.game(number), number < min(len(progress.journal), len(other.record.progress.journal))
            if game and (other.game(number) or not is_past):
                facts |= {(number, fact) for fact in (game.id, *game.facts)}
        for number, entry in enumerate(progress.journal):
            facts.add(("ended", number, entry.stage, entry.won, entry.reason, entry.turns))
            facts |= {("fate", number, fate.card, fate.die, fate.outcome) for fate in entry.fates if fate.outcome}
            facts |= {("note", number, note) for note in entry.notes}
        return facts | {
            each for each in (("ending", progress.ending), ("grade", progress.grade)) if each[1] is not None
        }


def _facts(one: _Run, other: _Run) -> tuple[set[object], set[object]] | None:
    return (one.facts(other), other.facts(one)) if _is_same_run(one, other) else None


def _is_same_run(one: _Run, other: _Run) -> bool:
    return COPY.sub("", one.name) == COPY.sub("", other.name) and one.record.seed == other.record.seed


def _runs(files: Mapping[str, BackedUpFile]) -> dict[str, _Run]:
    games = summaries(files)
    records = {name: _record(name, file.data) for name, file in within(RECORDS, files).items()}
    return {name: _Run(name, record, games) for name, record in records.items() if record}


def _record(name: str, data: bytes) -> CampaignRecord | None:
    try:
        return parse_record(Path(name), data)
    except BadInput:
        return None


def _change_paths(record: CampaignRecord, save: Callable[[str], str], pack: Callable[[str], str]) -> bytes:
    record.move_saves(save)
    record.packs = tuple(map(pack, record.packs))
    record.plan = msgspec.structs.replace(record.plan, packs=tuple(map(pack, record.plan.packs)))
    return msgspec.json.encode(record) + b"\n"


class CampaignsPart(BackupPart):
    places = (FILES, RECORDS)
    order = 30

    def gather(self, contents: HomeContents) -> None:
        for _, record in readable_records():
            for save in record.saves():
                save_name(contents, save_path(save))

    def with_paths(self, name: str, data: bytes, change: PathChange) -> bytes:
        if not name.startswith(RECORDS) or (record := _record(name, data)) is None:
            return data

        def save(old: str) -> str:
            """Here, a save in the folder of saves goes by its bare name."""
            new = Path(change(SAVES, old if old.startswith(f"{SAVES}/") else str(save_path(old).absolute())))
            return (
                new.name
                if new.parent == save_folder().absolute()
                else str(new)
                if new.is_absolute()
                else new.as_posix()
            )

        return _change_paths(record, save, lambda pack: change(PACKS, pack))

    def merge(self, merge: HomeMerge) -> None:
        merge_named(merge, FILES, "campaign file")
        theirs, ours = _runs(merge.theirs), _runs(merge.ours)
        merge.spoken_for |= {save for run in ours.values() for save in run.record.saves()}
        pairs = paired(theirs, ours, _facts)
        titles = [run.record.title for run in ours.values()]
        for name, file in within(RECORDS, merge.theirs).items():
            if name in pairs:
                _merge_pair(merge, theirs[name], ours[pairs[name]], titles)
            elif name in theirs:
                _add(merge, theirs[name], titles, any(_is_same_run(theirs[name], run) for run in ours.values()))
            else:
                head = read_json(file.data, dict[str, Any]) or {}
                if head.get("kind") == KIND and isinstance(head.get("format"), int):
                    check_format(Path(name), {"format": max(1, head["format"])}, FORMATS.newest)
                add_unreadable(merge, name, "file among the campaigns")


def _add(merge: HomeMerge, run: _Run, titles: list[str], has_diverged: bool) -> None:
    """A copy gets its own saves of every mission, so that playing or removing one run never touches the other."""
    record, title = run.record, run.record.title
    if has_diverged or title in titles:
        record.name = copy_title(title, titles)
    titles.append(record.title)
    for save in dict.fromkeys(record.saves()):
        if has_diverged and save in run.games:
            add_copy(merge, save, run.games[save].title)
        elif save in run.games:
            place_save(merge, save, merge.free_name(save), write=True)
    _write(merge, run, merge.free_name(run.name))
    if record.title == title:
        merge.note("added", "campaign", title)
    else:
        merge.note("copied", "campaign", f"the backup's '{title}' is now '{record.title}'")


def _merge_pair(merge: HomeMerge, theirs: _Run, ours: _Run, titles: list[str]) -> None:
    """If both have got as far, the later one has the player's latest choice of mission, team and name."""
    their_facts, our_facts, own = theirs.facts(ours), ours.facts(theirs), ours.record
    if COPY_TITLE.search(theirs.record.name) or theirs.record.name in ("", *titles):
        theirs.record.name = own.name
    is_later = merge.theirs[theirs.name].written_ns > merge.ours[ours.name].written_ns
    is_further = their_facts > our_facts or (
        their_facts == our_facts and is_later and _choices(theirs) != _choices(ours)
    )
    places: dict[str, tuple[str, bool]] = {}  # Where each of their saves goes, and whether it is written there.
    for number, save in enumerate(theirs.saves):
        if save and (game := theirs.game(number)):
            here = ours.saves[number] if number < len(ours.saves) else None
            own_game = ours.game(number)
            is_free = here is not None and not merge.contents.path(here).exists()
            places[save] = (
                here or merge.free_name(save),
                game.facts > own_game.facts if own_game else is_free or not here,
            )
    replaced = [here for here, write in places.values() if write and here in merge.ours]
    if not all(map(merge.claim, [*replaced, *([ours.name] if is_further else [])])):
        merge.moved |= dict.fromkeys(places)
        merge.note("left", "campaign", f"'{own.title}' {IN_USE}")
        return
    for save, (here, write) in places.items():
        place_save(merge, save, here, write=write)
    if is_further:
        for save, here_too in zip(theirs.saves, ours.saves, strict=False):
            if save and here_too:
                merge.moved.setdefault(save, here_too)
        _write(merge, theirs, ours.name)
    if is_further or any(write for _, write in places.values()):
        merge.note("updated", "campaign", own.title)


def _choices(run: _Run) -> tuple[object, ...]:
    record = run.record
    return record.name, record.progress.phase, record.progress.stage, record.progress.deck, record.draft


def _write(merge: HomeMerge, run: _Run, name: str) -> None:
    def save(old: str) -> str:
        if old not in merge.moved:  # The file is missing or damaged, and another game may have its name here.
            if old in merge.theirs:
                add_unreadable(merge, old, "file among the saves")
            else:
                merge.moved[old] = merge.free_name(old)
        return merge.moved[old] or old

    def pack(old: str) -> str:
        top = "/".join(old.split("/")[:2])
        if "/" not in old:
            return stem(merge.moved.get(f"{PACKS}/{old}") or merge.moved.get(f"{PACKS}/{old}.toml") or old)
        return (merge.moved.get(top) or top) + old.removeprefix(top)

    files = (new for old, new in merge.moved.items() if new and f"{FILES}/" in old and stem(old) == run.record.source)
    run.record.source = next(map(stem, files), run.record.source)
    merge.write(name, _change_paths(run.record, save, pack), merge.theirs[run.name].written_ns)
