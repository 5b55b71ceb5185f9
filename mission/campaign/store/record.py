"""A campaign's record on disk, and how a mission's result is entered in it (CMP-9)."""

import contextlib
import os
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from hashlib import sha256
from itertools import count
from pathlib import Path

import msgspec
from msgspec import Struct

from cards.errors import BadInput
from cards.files import check_format, decode, read_bytes, write_atomically
from cards.loading.locate import real
from cards.names import unaccented
from mission.campaign.rules.campaign import Campaign
from mission.campaign.rules.plan import Plan
from mission.campaign.rules.progress import FLOW, CampaignProgress, MusterDraft
from mission.campaign.setup.campaign_cards import CampaignCards
from mission.campaign.store.formats import FORMATS
from mission.cardgame.module import MODULE
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.state.setup import CardSetup
from mission.core.home import home
from mission.session.game_names import LONGEST_NAME
from mission.session.saves import save_folder
from mission.session.session import Session

KIND = "mission campaign"


class UndoneEnding(Struct, forbid_unknown_fields=True):
    """An ending that was taken back, with the rolls and choices that had followed it. `redo` brings them back."""

    ending: str
    progress: CampaignProgress


class CampaignRecord(Struct, kw_only=True, forbid_unknown_fields=True):
    kind: str = KIND
    format: int = FORMATS.newest
    name: str = ""  # The name of this run, if it differs from the campaign's title.
    source: str  # The campaign's id.
    plan: Plan  # The plan is stored whole, so the run goes on if the campaign's file changes.
    packs: tuple[str, ...]  # The packs that the player added.
    actions: str = ""  # The Action deck that the player chose for Missions whose region has none.
    seed: int
    physical: tuple[str, ...]
    leaders: tuple[str, ...]
    progress: CampaignProgress
    draft: MusterDraft | None = None
    at_setting_out: CampaignProgress | None = None
    save: str | None = None  # The last mission's save: a name in the folder of saves, or a whole path.
    game_ids: dict[str, str] = {}  # Each save's game id, by which a moved file is recognised.
    banked: str | None = None  # A hash of the moves whose result has been entered.
    undone: UndoneEnding | None = None
    digest: str | None = None  # A hash of the save as it was last read. While it matches, the save is not opened.

    @property
    def title(self) -> str:
        return self.name or self.plan.title

    def saves(self) -> list[str]:
        return [save for save in (self.save, *(entry.save for entry in self.progress.journal)) if save]

    def check_undo(self, save: str | None) -> None:
        if save != self.save:
            raise BadInput(
                f"The end of this mission cannot be undone, because a later mission of {self.title} has begun. [CMP-9]"
            )

    def move_save(self, old: str, new: str) -> None:
        self.move_saves(lambda save: new if save == old else save)

    def move_saves(self, moved: Callable[[str], str]) -> None:
        for progress in filter(
            None, (self.progress, self.at_setting_out, self.undone.progress if self.undone else None)
        ):
            for entry in progress.journal:
                entry.save = entry.save and moved(entry.save)
        self.save = self.save and moved(self.save)
        self.game_ids = {moved(save): game_id for save, game_id in self.game_ids.items()}

    def rename(self, name: str) -> None:
        name = " ".join(name.split())
        if not (0 < len(name) <= LONGEST_NAME and name.isprintable()):
            raise BadInput(f"A campaign's name needs from 1 to {LONGEST_NAME} printable characters.")
        self.name = name


def record_folder() -> Path:
    return home() / "campaign-records"


def save_path(save: str) -> Path:
    return save_folder() / save


def record_paths() -> dict[str, Path]:
    """Returns the records by id, with the last played first."""
    times = {}
    for path in record_folder().glob("[!.]*.json"):
        with contextlib.suppress(OSError):
            times[path] = path.stat().st_mtime_ns
    return {path.stem: path for path in sorted(times, key=times.__getitem__, reverse=True)}


def _copied(progress: CampaignProgress) -> CampaignProgress:
    return msgspec.json.decode(msgspec.json.encode(progress), type=CampaignProgress)


def read_record(path: Path) -> CampaignRecord:
    return parse_record(path, read_bytes(path))


def parse_record(path: Path, stored: bytes) -> CampaignRecord:
    try:
        data = msgspec.json.decode(decode(path, stored))
        if not isinstance(data, dict) or data.get("kind") != KIND:
            raise BadInput(f"{path}: not the record of a campaign.")
        check_format(path, data, FORMATS.newest)
        FORMATS.upgrade_record("campaign", data.get("format", 1), data)
        record = msgspec.convert(data | {"format": FORMATS.newest}, CampaignRecord)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{path}: the campaign's record is damaged: {error}.") from None
    if not all(_fits(record, each) for each in (record.progress, record.at_setting_out) if each):
        raise BadInput(f"{path}: the campaign's record is damaged: its progress does not fit its missions.")
    return record


def readable_records() -> Iterator[tuple[Path, CampaignRecord]]:
    for path in record_paths().values():
        with contextlib.suppress(BadInput):  # The list of campaigns says what is wrong with it.
            yield path, read_record(path)


def _fits(record: CampaignRecord, progress: CampaignProgress) -> bool:
    stages = {None, *(stage.id for stage in record.plan.missions)}
    named = {progress.stage, *(link.to for link in progress.offered), *(entry.stage for entry in progress.journal)}
    served = {each.card for entry in progress.journal for each in entry.team}
    return (
        progress.phase in FLOW.phases
        and named <= stages
        and served <= progress.roster.keys()
        and progress.grade in (None, *range(len(record.plan.grades)))
        and (progress.phase != "mission" or bool(record.save and record.at_setting_out))
    )


class RecordedCampaign:
    """A campaign together with its record, in memory. StoredCampaign adds the files."""

    def __init__(self, record: CampaignRecord) -> None:
        self.record, self.campaign = record, Campaign(record.plan, record.seed, record.leaders, record.progress)

    def follow(self, session: Session) -> None:
        """Records how the mission's game ended, in place of any earlier ending that was undone."""
        record, campaign, game = self.record, self.campaign, session.game
        ending = sha256(msgspec.json.encode(session.moves)).hexdigest() if game.result else None
        if ending == record.banked or record.at_setting_out is None or not isinstance(game, CardGame):
            return
        undone, record.undone = record.undone, UndoneEnding(record.banked, record.progress) if record.banked else None
        record.banked, record.draft = ending, None
        if undone and undone.ending == ending:
            record.progress = campaign.progress = undone.progress
            return
        record.progress = campaign.progress = _copied(record.at_setting_out)
        if ending:
            campaign.record_result(game, session.events(), record.save)

    def set_out(self, setup: CardSetup) -> None:
        self.campaign.set_out(setup)
        self.record.at_setting_out = _copied(self.campaign.progress)
        self.record.banked = self.record.digest = self.record.undone = self.record.draft = None

    def ensure_save(self, load_cards: Callable[[], CampaignCards]) -> None:
        """Writes the mission's save if it is missing. A campaign in memory has no saves."""


def lasting_name(pack: str | Path) -> str:
    """Makes a path absolute, so that it works from any folder. A pack's name is returned unchanged."""
    return str(real(Path(pack))) if os.path.exists(pack) else str(pack)  # noqa: PTH110 - it never raises.


def write_record(path: Path, record: CampaignRecord) -> None:
    try:
        data = msgspec.json.encode(record)
        msgspec.json.decode(data, type=CampaignRecord)  # An unreadable record must never replace a good one.
    except ValueError as error:
        raise BadInput(f"{record.title} cannot be recorded: {error}.") from None
    write_atomically(real(path), data + b"\n")


def new_record(
    source: str, cards: CampaignCards, seed: int, packs: Sequence[str], physical: Sequence[str] = ()
) -> CampaignRecord:
    MODULE.check_physical(physical)
    campaign = Campaign(cards.plan, seed, cards.leaders())
    return CampaignRecord(
        source=source,
        plan=cards.plan,
        packs=tuple(map(lasting_name, packs)),
        actions=cards.actions,
        seed=seed,
        physical=tuple(physical),
        leaders=campaign.leaders,
        progress=campaign.progress,
    )


def start(record: CampaignRecord) -> Path:
    name = unaccented(Path(record.source).stem).encode("ascii", "ignore").decode()[:40].strip("-") or "campaign"
    path = record_folder() / f"{name}-{datetime.now():%Y%m%d}-{os.urandom(3).hex()}.json"
    record.name = _free_name(record.plan.title)
    write_record(path, record)
    return path


def _free_name(title: str) -> str:
    """Later runs of one campaign are numbered, so that they can be told apart."""
    taken = {record.title for _, record in readable_records()}
    names = (f"{title} ({number})" for number in count(2))
    return next(name for name in names if name not in taken) if title in taken else ""
