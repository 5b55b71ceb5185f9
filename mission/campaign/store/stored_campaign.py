"""A campaign together with its record, and the lock under which the record is changed.

A mission's save is written first, and the record straight after it. Each time the record is opened it is also made to
agree with that save, so a kill between the two writes neither loses a result nor counts it twice.
"""

import contextlib
import os
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from hashlib import sha256
from itertools import count
from pathlib import Path
from threading import Lock

import msgspec

from cards.errors import BadInput
from cards.files import read_bytes, writing
from cards.kinds import SoldierCard
from mission.campaign.setup.campaign_cards import CampaignCards
from mission.campaign.setup.packs import plan_wanted, progress_wanted
from mission.campaign.store.record import (
    RecordedCampaign,
    lasting_name,
    read_record,
    record_paths,
    save_path,
    write_record,
)
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.state.setup import CardSetup
from mission.cardgame.setup.catalog import WantedCard
from mission.cardgame.setup.chosen_packs import load_game_packs
from mission.core.moves import Begin
from mission.core.questions import Unanswered
from mission.session.lock import Claim
from mission.session.session import Session
from mission.session.standing_packs import pack_names

LOCK_SECONDS = 2  # Another process holds a record only for one step.

_changing = Lock()  # The server's threads wait their turn here, and other processes at the file's lock.


class StoredCampaign(RecordedCampaign):
    """A campaign read from its record file and brought up to date with its save. `changing` writes it back."""

    def __init__(self, path: Path) -> None:
        super().__init__(read_record(path))
        self.path, self.id = path, path.stem
        self.played = datetime.fromtimestamp(path.stat().st_mtime).astimezone()
        self.fault: str | None = None  # Why the save of the mission under way cannot be read.
        banked = self.record.banked
        self.follow_save()
        self.is_ahead = self.record.banked != banked  # The save has a result that the file lacks.

    @property
    def save_path(self) -> Path | None:
        return save_path(self.record.save) if self.record.save else None

    @property
    def revision(self) -> str:
        """A hash of the progress. Each form carries it, so a form that is sent twice acts once."""
        return sha256(msgspec.json.encode(self.campaign.progress)).hexdigest()[:16]

    def follow_save(self) -> None:
        record, path = self.record, self.save_path
        if path is None or record.save is None or record.at_setting_out is None or not path.exists():
            return
        try:
            if (digest := sha256(read_bytes(path)).hexdigest()) == record.digest:
                return
            session = Session.open(path, to_play=False)
        except BadInput as error:  # A result that was entered already stands.
            self.fault = None if record.banked else f"{error} Remove that file to play the mission again."
            return
        self.follow(session)
        record.digest, record.game_ids[record.save] = digest, session.id

    def _packs_gone(self) -> list[str]:
        return [pack for pack in (*self.record.packs, *self.record.plan.packs) if not _is_there(pack)]

    def warnings(self) -> list[str]:
        gone = self._packs_gone() if self.campaign.phase != "over" else ()
        return [f"The pack '{pack}' is no longer there, so later missions are played without it." for pack in gone]

    def given_packs(self, more: Sequence[str]) -> list[str]:
        """Returns the run's added packs. The server's packs, `more`, are used only if one of the run's has gone."""
        gone = self._packs_gone()
        there = [pack for pack in self.record.packs if pack not in gone]
        return list(dict.fromkeys([*there, *map(lasting_name, more if gone else ())]))

    def wanted(self) -> list[WantedCard]:
        record = self.record
        leaders = (WantedCard(SoldierCard, card_id) for card_id in record.leaders)
        return [*plan_wanted(record.plan, record.actions), *progress_wanted(record.progress), *leaders]

    def named_packs(self) -> list[str | Path] | None:
        there = filter(_is_there, self.record.plan.packs)
        return [Path(pack) if Path(pack).is_absolute() else pack for pack in there] or None

    def cards(self) -> CampaignCards:
        loaded = load_game_packs(self.given_packs(()), self.named_packs(), self.wanted())
        return CampaignCards(loaded, self.record.plan, self.record.actions)

    def write(self) -> None:
        write_record(self.path, self.record)

    def set_out(self, setup: CardSetup) -> None:
        """Writes the record before the save, because `ensure_save` can make a missing save from the record."""
        super().set_out(setup)
        record, number = self.record, len(self.campaign.progress.journal) + 1
        names = (f"{self.id}-{number}{f'-{tries}' if tries else ''}.json" for tries in count())
        record.save = next(name for name in names if not os.path.lexists(save_path(name)))
        self.write()
        self._begin(setup)

    def ensure_save(self, load_cards: Callable[[], CampaignCards]) -> None:
        """Writes the current mission's save if it is missing, with the same team and the same deal."""
        campaign, path = self.campaign, self.save_path
        if self.fault:
            raise BadInput(self.fault)
        if path and not path.exists():
            cards = load_cards()
            briefing = cards.briefing(campaign, situation=campaign.progress.situation)
            self._begin(cards.set_up(campaign, briefing, campaign.progress.team, self.record.physical))

    def _begin(self, setup: CardSetup) -> None:
        with Session(CardGame(setup, self.campaign.mission_seed), self.save_path, autosave=False) as session:
            with contextlib.suppress(Unanswered):  # With real cards, the first question waits in the save.
                session.play(Begin())
            session.save()
        self.follow_save()


def _is_there(pack: str) -> bool:
    return Path(pack).exists() if Path(pack).is_absolute() else pack in pack_names()


@contextlib.contextmanager
def locked(path: Path) -> Iterator[None]:
    with _changing:
        with writing(path):
            claim = Claim(path, LOCK_SECONDS)
        try:
            yield
        finally:
            claim.release()


@contextlib.contextmanager
def changing(path: Path) -> Iterator[StoredCampaign]:
    """Locks and opens the campaign, and writes its record if the block raises nothing."""
    with locked(path):
        stored = StoredCampaign(path)
        yield stored
        stored.write()


def opened(path: Path) -> StoredCampaign:
    """Opens the campaign for reading. If its record lacks a mission's result, that is written first."""
    stored = StoredCampaign(path)
    if stored.is_ahead:
        try:
            with changing(path) as stored:
                pass
        except BadInput as error:
            stored.fault = f"{error} Until it can, the last mission's result is only in that mission's save."
    return stored


def stored_campaigns() -> tuple[list[StoredCampaign], list[str]]:
    """Returns the campaigns, with the last played first, and the reason for each record that cannot be opened."""
    campaigns, faults = [], []
    for path in record_paths().values():
        try:
            campaigns.append(opened(path))
        except BadInput as error:
            faults.append(str(error))
    return campaigns, faults
