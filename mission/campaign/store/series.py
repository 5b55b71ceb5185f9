"""Keeps each campaign's record in step with the games of its missions, wherever they are played (CMP-9)."""

import os
from pathlib import Path
from typing import NamedTuple

from cards.loading.locate import real
from mission.campaign.store.record import CampaignRecord, lasting_name, readable_records, save_path
from mission.campaign.store.stored_campaign import changing
from mission.session.series import Series
from mission.session.session import Session


class Membership(NamedTuple):
    """The campaign that a game is a mission of."""

    path: Path
    record: CampaignRecord
    save: str  # The game's save, as the record names it.


def membership(session: Session, file: Path | None = None) -> Membership | None:
    """Finds the game's campaign. A moved save still belongs to its campaign, but a copy of it does not."""
    if (file := file or session.path) is None:
        return None
    for path, record in readable_records():
        for save in record.saves():
            moved = record.game_ids.get(save) == session.id and not os.path.lexists(save_path(save))
            if moved or real(save_path(save)) == real(file):
                return Membership(path, record, save)
    return None


def _update(session: Session, found: Membership | None) -> None:
    if found is None or session.path is None:
        return
    with changing(found.path) as stored:
        if real(save_path(found.save)) != real(session.path):
            stored.record.move_save(found.save, lasting_name(session.path))
            stored.follow_save()


class Campaigns(Series):
    backup_parts = ("mission.campaign.store.backup:CampaignsPart",)

    def follow_result(self, session: Session) -> None:
        _update(session, membership(session))

    def follow_save(self, session: Session, former: Path) -> None:
        _update(session, membership(session, former))

    def check_undo(self, session: Session) -> None:
        if found := membership(session):
            found.record.check_undo(found.save)

    def saves(self) -> list[Path]:
        return [save_path(save) for _, record in readable_records() for save in record.saves()]
