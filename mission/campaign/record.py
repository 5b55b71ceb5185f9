"""A campaign's record on disk, and how it follows its mission's save (CMP-9).

The save alone says how a mission ended. The record keeps the campaign as it was when that mission set out, and
which ending it has banked; each time it is opened it is made to agree with the save. So no two writes need happen
together, and a kill between any two neither loses a result nor counts it twice.
"""

import contextlib
import os
from collections.abc import Iterator, Sequence
from datetime import datetime
from hashlib import sha256
from itertools import count
from pathlib import Path
from threading import Lock

import msgspec
from msgspec import Struct

from cards.errors import BadInput, unknown
from cards.files import check_format, read_bytes, read_text, write_atomically, writing
from cards.loading.locate import real
from cards.names import unaccented
from mission.campaign.campaign import Campaign
from mission.campaign.depot import Depot
from mission.campaign.plan import Plan
from mission.campaign.progress import FLOW, Progress
from mission.cardgame.module import MODULE
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.setup import CardSetup
from mission.cardgame.setup.pool import load_collection
from mission.core.home import home
from mission.core.moves import Begin
from mission.core.questions import Unanswered
from mission.session.lock import Claim
from mission.session.saves import save_folder
from mission.session.session import Session

FORMAT = 1
KIND = "mission campaign"

_changing = Lock()  # The server's threads wait their turn; another process is refused by the file's lock.


class Record(Struct, kw_only=True, forbid_unknown_fields=True):
    kind: str = KIND
    format: int = FORMAT
    source: str  # The campaign's id.
    plan: Plan  # Whole, so that its file may change.
    packs: tuple[str, ...]  # Those of --pack.
    seed: int
    physical: tuple[str, ...]
    leaders: tuple[str, ...]
    progress: Progress
    at_setting_out: Progress | None = None
    save: str | None = None  # Of the last mission to set out: a name in the folder of saves, or a whole path.
    banked: str | None = None  # Tells one ending of that save from another.
    digest: str | None = None  # Of that save when it was last followed; while that holds, it need not be opened.

    def campaign(self) -> Campaign:
        return Campaign(self.plan, self.seed, self.leaders, self.progress)


def record_folder() -> Path:
    return home() / "campaign-records"


def save_path(save: str) -> Path:
    return save_folder() / save


def record_paths() -> dict[str, Path]:
    """By id, the last played first."""
    times = {}
    for path in record_folder().glob("[!.]*.json"):
        with contextlib.suppress(OSError):
            times[path] = path.stat().st_mtime_ns
    return {path.stem: path for path in sorted(times, key=times.__getitem__, reverse=True)}


def _copied(progress: Progress) -> Progress:
    return msgspec.json.decode(msgspec.json.encode(progress), type=Progress)


def read_record(path: Path) -> Record:
    try:
        data = msgspec.json.decode(read_text(path))
        if not isinstance(data, dict) or data.get("kind") != KIND:
            raise BadInput(f"{path}: not the record of a campaign.")
        check_format(path, data, FORMAT)
        record = msgspec.convert(data, Record)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{path}: the campaign's record is damaged: {error}.") from None
    if not all(_fits(record, each) for each in (record.progress, record.at_setting_out) if each):
        raise BadInput(f"{path}: the campaign's record is damaged: its progress does not fit its missions.")
    return record


def _fits(record: Record, progress: Progress) -> bool:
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


def follow(record: Record, campaign: Campaign, session: Session) -> None:
    """Banks the game's ending, in place of any other that it has had."""
    game = session.game
    ending = sha256(msgspec.json.encode(session.moves)).hexdigest() if game.result else None
    if ending == record.banked or record.at_setting_out is None or not isinstance(game, CardGame):
        return
    record.progress = campaign.progress = _copied(record.at_setting_out)
    record.banked = ending
    if ending:
        campaign.bank(game, (event for told in session.story() if told for event in told.events), record.save)


def set_out(record: Record, campaign: Campaign, setup: CardSetup) -> None:
    campaign.set_out(setup)
    record.at_setting_out, record.banked, record.digest = _copied(campaign.progress), None, None


class Kept:
    """A campaign with its record. It is brought up to date in memory; only `changing` writes."""

    def __init__(self, path: Path) -> None:
        self.path, self.id, self.record = path, path.stem, read_record(path)
        self.fault: str | None = None  # Why the save of the mission under way cannot be read.
        self.campaign = self.record.campaign()
        self._follow_save()

    @property
    def save_path(self) -> Path | None:
        return save_path(self.record.save) if self.record.save else None

    @property
    def revision(self) -> str:
        """Changes with the campaign, so that a form which is sent twice acts once."""
        return sha256(msgspec.json.encode(self.campaign.progress)).hexdigest()[:16]

    def _follow_save(self) -> None:
        record, path = self.record, self.save_path
        if path is None or record.at_setting_out is None or not path.exists():
            return
        try:
            if (digest := sha256(read_bytes(path)).hexdigest()) == record.digest:
                return
            session = Session.open(path, to_play=False)
        except BadInput as error:  # What was banked stands.
            self.fault = None if record.banked else f"{error} Remove that file to play the mission again."
            return
        follow(record, self.campaign, session)
        record.digest = digest

    def given_packs(self, more: Sequence[str]) -> list[str]:
        """Those that are still there, with any that are given now."""
        there = [pack for pack in self.record.packs if not Path(pack).is_absolute() or Path(pack).exists()]
        return list(dict.fromkeys([*there, *map(lasting_name, more)]))

    def named_packs(self) -> list[str | Path] | None:
        places = [Path(pack) if Path(pack).is_absolute() else pack for pack in self.record.plan.packs]
        return [place for place in places if isinstance(place, str) or place.exists()] or None

    def depot(self, more: Sequence[str] = ()) -> Depot:
        return Depot(load_collection(self.given_packs(more), self.named_packs()), self.record.plan)

    def write(self) -> None:
        write_atomically(real(self.path), msgspec.json.encode(self.record) + b"\n")

    def set_out(self, setup: CardSetup) -> None:
        """The record goes first: `ensure_save` can make a missing save from it."""
        set_out(self.record, self.campaign, setup)
        record, number = self.record, len(self.campaign.progress.journal) + 1
        names = (f"{self.id}-{number}{f'-{tries}' if tries else ''}.json" for tries in count())
        record.save = next(name for name in names if not os.path.lexists(save_path(name)))
        self.write()
        self._begin(setup)

    def ensure_save(self, depot: Depot) -> None:
        """For a mission under way whose save was never written, or has been removed: the same team and deal."""
        campaign, path = self.campaign, self.save_path
        campaign.expect("mission")
        if self.fault:
            raise BadInput(self.fault)
        if path and not path.exists():
            briefing = depot.briefing(campaign, situation=campaign.progress.situation)
            self._begin(depot.set_up(campaign, briefing, campaign.progress.team, self.record.physical))

    def _begin(self, setup: CardSetup) -> None:
        with Session(CardGame(setup, self.campaign.mission_seed), self.save_path, autosave=False) as session:
            with contextlib.suppress(Unanswered):  # Real cards: the question waits in the save.
                session.play(Begin())
            session.save()


def lasting_name(pack: str | Path) -> str:
    """A path as it is found from any folder; a pack's name as it is."""
    return str(real(Path(pack))) if os.path.exists(pack) else str(pack)  # noqa: PTH110 - it never raises.


@contextlib.contextmanager
def changing(path: Path) -> Iterator[Kept]:
    """The record is written once, whole, if the block ends well."""
    with _changing:
        with writing(path):
            claim = Claim(path)
        try:
            kept = Kept(path)
            yield kept
            kept.write()
        finally:
            claim.release()


def check_physical(parts: Sequence[str]) -> None:
    for part in parts:
        if part not in MODULE.physical:
            raise unknown("physical part", part[:40], MODULE.physical)


def new_record(source: str, depot: Depot, seed: int, packs: Sequence[str], physical: Sequence[str] = ()) -> Record:
    check_physical(physical)
    campaign = Campaign(depot.plan, seed, depot.leaders())
    return Record(
        source=source,
        plan=depot.plan,
        packs=tuple(map(lasting_name, packs)),
        seed=seed,
        physical=tuple(physical),
        leaders=campaign.leaders,
        progress=campaign.progress,
    )


def start(record: Record) -> Path:
    name = unaccented(Path(record.source).stem).encode("ascii", "ignore").decode()[:40].strip("-") or "campaign"
    path = record_folder() / f"{name}-{datetime.now():%Y%m%d}-{os.urandom(3).hex()}.json"
    write_atomically(path, msgspec.json.encode(record) + b"\n")
    return path


def kept_campaigns() -> tuple[list[Kept], list[str]]:
    """The last played first; and why any record cannot be opened."""
    opened, faults = [], []
    for path in record_paths().values():
        try:
            opened.append(Kept(path))
        except BadInput as error:
            faults.append(str(error))
    return opened, faults
