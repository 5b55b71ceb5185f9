"""Reads and writes a team as a form's field, and keeps the teams that the player has saved."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta

from cards.errors import BadInput, unknown
from cards.files import read_bytes, write_atomically, writing
from cards.kinds import Gear, SituationCard, SkillCard, SoldierCard, WeaponCard
from cards.names import in_words, slug
from cards.pack import Pack
from mission.cardgame.rules.state.setup import Recruit
from mission.cardgame.setup.scenario_and_team_files import MOST_SOLDIERS, team_text
from mission.cardgame.teams.purchases import MOST_AMMO, MOST_CARDS
from mission.core.home import home
from mission.session.game_names import LONGEST_NAME
from mission.session.trash import Trashed, copy_to_trash

_Ids = Annotated[tuple[str, ...], Meta(max_length=MOST_CARDS)]
_Row = tuple[str, _Ids, _Ids, dict[str, Annotated[int, Meta(ge=0, le=MOST_AMMO)]]]


class NameTaken(BadInput):
    """Another team has been saved under that name."""


def write_field(team: Sequence[Recruit]) -> str:
    return msgspec.json.encode([(each.card, each.gear, each.skills, each.ammo) for each in team]).decode()


def written_in_field(text: str) -> list[Recruit]:
    """Reads the team in a form's field, without checking that its cards exist."""
    try:
        rows = msgspec.json.decode(text, type=Annotated[list[_Row], Meta(max_length=MOST_SOLDIERS)])
    except (ValueError, RecursionError) as error:
        raise BadInput(f"That is no team: {error}.") from None
    return [Recruit(*row) for row in rows]


def read_field(pack: Pack, text: str) -> tuple[Recruit, ...]:
    return tuple(
        Recruit(
            pack.get(SoldierCard, each.card).id,
            tuple(pack.get(Gear, card_id).id for card_id in each.gear),
            tuple(pack.get(SkillCard, card_id).id for card_id in each.skills),
            {pack.get(WeaponCard, card_id).id: count for card_id, count in each.ammo.items()},
        )
        for each in written_in_field(text)
    )


def team_files() -> dict[str, Path]:
    return {path.stem: path for path in sorted((home() / "teams").glob("[!.]*.toml"))}


def saved_team(name: str) -> Path:
    if name not in (teams := team_files()):
        raise unknown("saved team", name[:80], teams)
    return teams[name]


def _path_for(name: str) -> Path:
    """The file's name is made of the name's letters and digits alone."""
    if not 0 < len(slug(name)) <= LONGEST_NAME:
        raise BadInput(f"Give the team a name of 1 to {LONGEST_NAME} letters or digits.")
    return home() / "teams" / f"{slug(name)}.toml"


def save_team(
    name: str, team: Sequence[Recruit], replace: bool, situation: SituationCard | None = None
) -> tuple[Path, Trashed | None]:
    """Returns the team's file, and the trash's entry for any team that it replaced."""
    path, data, replaced = _path_for(name), team_text(team, situation).encode(), None
    if path.exists() and read_bytes(path) != data:
        if not replace:
            raise NameTaken(f"Another team is saved as '{in_words(path.stem)}'. Replace it, or give another name.")
        replaced = copy_to_trash("team", in_words(path.stem), [path])
    write_atomically(path, data)
    return path, replaced


def rename_team(old: Path, name: str) -> Path:
    path = _path_for(name)
    if path.exists() and not path.samefile(old):
        raise BadInput(f"Another team is saved as '{in_words(path.stem)}'.")
    with writing(path):
        return old.rename(path)
