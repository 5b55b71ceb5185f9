"""Finds a campaign's file by its name, and reads its plan and all its faults."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, get_args

import msgspec
from msgspec import Struct
from msgspec.structs import fields, replace

from cards.errors import BadInput, unknown
from cards.files import check_format, read_text, read_toml
from cards.loading.locate import SHIPPED as SHIPPED_PACKS
from cards.loading.locate import pack_name, real
from cards.names import matching
from mission.campaign.files.checks import CampaignFault, Checker
from mission.campaign.rules.plan import FORMAT, Plan
from mission.campaign.setup.campaign_cards import CampaignCards
from mission.campaign.setup.packs import plan_wanted
from mission.cardgame.setup.catalog import route_wanted
from mission.cardgame.setup.chosen_packs import load_game_packs
from mission.cardgame.setup.scenario import pack_places
from mission.core.home import home, pack_folder

SHIPPED = Path(__file__).parents[1] / "campaigns"
YAML = (".yaml", ".yml")
GENERATED = "random"  # The name of the campaign that is made from the seed.
MOST_ENTRIES = 100  # A file may have this many missions, and this many entries in any other list.

StructT = TypeVar("StructT", bound=Struct)


def campaign_folder() -> Path:
    return home() / "campaigns"


def _as_text(file_name: str) -> str:
    return file_name.encode(errors="replace").decode()


def campaign_files(packs: Sequence[str] = ()) -> dict[str, Path]:
    """Returns the files by id: the shipped ones, the user's, then those in a pack's `campaigns` folder."""
    folders = [SHIPPED, campaign_folder(), *(Path(pack) / "campaigns" for pack in packs)]
    files: dict[str, Path] = {}
    for folder in (*folders, *sorted(pack_folder().glob("*/campaigns"))):
        for path in sorted(folder.glob("[!.~]*")):
            if path.suffix.lower() in (".toml", *YAML) and path.is_file():
                stem = _as_text(path.stem)
                taken = stem == GENERATED or files.get(stem, path) != path
                files.setdefault(_as_text(path.name) if taken else stem, path)
    return files


def find_campaign(name: str, packs: Sequence[str] = ()) -> tuple[str, Path]:
    """Returns the campaign's id and its file. The id of a file from elsewhere is its whole path."""
    files = campaign_files(packs)
    if name in files:
        return name, files[name]
    if Path(name).suffix or os.path.isfile(name):  # noqa: PTH113 - pathlib raises for an over-long name.
        listed = (each for each, path in files.items() if real(path) == real(Path(name)))
        return next(listed, str(real(Path(name)))), Path(name)
    if len(found := matching(name, files)) == 1:
        return found[0], files[found[0]]
    raise unknown("campaign", name, [*files, GENERATED])


def read_plan(path: Path) -> tuple[Plan, list[CampaignFault]]:
    """Reads as much of the plan as it can. Its cards are not looked up yet."""
    if path.suffix.lower() in YAML:
        from mission.campaign.files.builder_yaml import Translation, parse_yaml

        translated = Translation(parse_yaml(read_text(path), path))
        data, faults = translated.data, [CampaignFault(warning, "warning") for warning in translated.warnings]
    else:
        data, faults = read_toml(path), []
        check_format(path, data, FORMAT)
        if "missions" not in data and ("mission" in data or "soldier" in data):
            raise BadInput(f"{path}: not a campaign, which lists each mission under [[missions]].")
    plan, unread = plan_from(data, path)
    return plan, faults + unread


def plan_from(data: dict[str, Any], path: Path) -> tuple[Plan, list[CampaignFault]]:
    faults = []
    if long := _long_list(data, 0):
        raise BadInput(f"{path}: {long[:80]}: has more than the limit of {MOST_ENTRIES} entries.")
    try:
        plan = msgspec.convert(data, Plan)
    except msgspec.ValidationError as error:
        from cards.checks.field_types import field_flaws

        faults += [CampaignFault(f"{at}: {problem}") for at, problem in field_flaws(data, Plan)] or [
            CampaignFault(f"{error}.")
        ]
        plan = _salvaged(data, Plan) or Plan()
    return replace(plan, title=plan.title or _as_text(path.stem)), faults


def listed_plans(packs: Sequence[str] = ()) -> tuple[dict[str, Plan], list[str]]:
    """Returns the unchecked plans by id, and the reason for each file that cannot be read."""
    plans, faults = {}, []
    for campaign_id, path in campaign_files(packs).items():
        try:
            plans[campaign_id] = read_plan(path)[0]
        except BadInput as error:
            faults.append(str(error))
    return plans, faults


def _long_list(value: object, depth: int, key: str = "the file") -> str | None:
    if not isinstance(value, list | dict) or depth > 6:  # No field lies deeper.
        return None
    if len(value) > MOST_ENTRIES:
        return key
    parts = value.items() if isinstance(value, dict) else ((key, each) for each in value)
    return next(filter(None, (_long_list(each, depth + 1, name) for name, each in parts)), None)


def _salvaged(data: Any, kind: type[StructT]) -> StructT | None:
    """Converts the data without its faulty fields, so that the rest can be checked in the same run."""
    if not isinstance(data, dict):
        return None
    values: dict[str, Any] = {}
    for field in (field for field in fields(kind) if field.name in data):
        value, inner = data[field.name], (get_args(field.type) or (field.type,))[0]
        try:
            values[field.name] = msgspec.convert(value, field.type)
        except msgspec.ValidationError:
            if isinstance(inner, type) and issubclass(inner, Struct):
                if inner is field.type:
                    values[field.name] = _salvaged(value, inner) or field.default
                elif isinstance(value, list):
                    values[field.name] = tuple(filter(None, (_salvaged(each, inner) for each in value)))
    return kind(**values) if all(field.name in values for field in fields(kind) if field.required) else None


class CheckedCampaign(NamedTuple):
    cards: CampaignCards  # Its plan names every card by id.
    faults: list[CampaignFault]
    added: tuple[str, ...] = ()  # The packs that it is played with besides its own.

    def lines(self, *kinds: str) -> list[str]:
        return [fault.text for fault in self.faults if fault.kind in kinds]


def check_campaign(path: Path, packs: Sequence[str] = (), actions: str = "") -> CheckedCampaign:
    plan, faults = read_plan(path)
    places: list[Path] = []
    try:
        places = pack_places(path, plan.packs)
    except BadInput as error:
        faults.append(CampaignFault(str(error).removeprefix(f"{path}: ")))
    holder = real(path).parent.parent
    is_in_pack = path.parent.name == "campaigns" and holder.parent == real(pack_folder())
    added = tuple(dict.fromkeys([*packs, *([str(holder)] if is_in_pack else [])]))
    loaded = load_game_packs(added, places or None, plan_wanted(plan, actions))
    # A shipped pack is recorded by name, not by path, because Mission may be reinstalled elsewhere.
    names = tuple(pack_name(place) if place.is_relative_to(SHIPPED_PACKS) else str(real(place)) for place in places)
    checker = Checker(loaded, lenient=path.suffix.lower() in YAML, unread=[fault.text for fault in faults])
    plan = checker.checked(replace(plan, packs=names))
    faults = [CampaignFault(f"{path}: {text}", kind) for text, kind in faults + checker.faults]
    return CheckedCampaign(CampaignCards(loaded, plan, actions), faults, added)


def open_campaign(name: str, packs: Sequence[str], seed: int, actions: str = "") -> tuple[str, CheckedCampaign]:
    """Returns the campaign's id and the checked campaign. Raises BadInput if it cannot be played."""
    if name.lower() == GENERATED:
        from mission.campaign.setup.random_campaign import generate

        loaded = load_game_packs(packs, None, route_wanted({"actions": actions}))
        return GENERATED, CheckedCampaign(CampaignCards(loaded, generate(loaded, seed), actions), [], tuple(packs))
    source, path = find_campaign(name, packs)
    checked = check_campaign(path, packs, actions)
    if checked.lines("fault"):
        raise BadInput("\n".join(checked.lines("fault", "flaw")))
    return source, checked
