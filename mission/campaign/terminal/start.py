"""Which campaign `mission campaign play` starts, or goes on with."""

from collections.abc import Sequence
from pathlib import Path

from cards.errors import BadInput
from cards.loading.locate import find_pack, real
from mission.campaign.files.reading import GENERATED, find_campaign, listed_plans, open_campaign
from mission.campaign.store import record
from mission.campaign.store.stored_campaign import changing, stored_campaigns
from mission.campaign.terminal.prompt import CampaignPrompt, numbered_choice
from mission.cardgame.module import MODULE
from mission.core.home import pack_folder
from mission.core.scenarios import read_seed
from mission.session.standing_packs import with_standing_packs
from mission.terminal.screen import Leave, Screen, open_screen


def play_campaign(
    name: str | None, new: bool, seed: int | None, physical: Sequence[str], packs: Sequence[str], actions: str
) -> None:
    MODULE.check_physical(physical)
    for pack in packs:
        find_pack(Path(pack), pack_folder())
    screen = open_screen()
    path = None if new else _under_way(screen, name, seed, packs)
    if path is None:
        try:
            name = name or _ask_which(screen, packs)
        except (Leave, KeyboardInterrupt):
            screen.say("No campaign was started.")
            return
        seed = read_seed(seed)
        source, checked = open_campaign(name, with_standing_packs(packs), seed, actions)
        for warning in (*checked.cards.loaded.warnings, *checked.lines("flaw", "warning")):
            screen.show(f"Warning: {warning}", "yellow")
        path = record.start(record.new_record(source, checked.cards, seed, checked.added, physical))
    elif physical or packs or actions:
        with changing(path) as stored:
            stored.record.physical = tuple(physical) or stored.record.physical
            stored.record.packs = tuple(dict.fromkeys([*stored.record.packs, *map(record.lasting_name, packs)]))
            stored.record.actions = actions or stored.record.actions
            stored.cards().soldiers()  # It refuses a pack or an Action deck that cannot be used.
    CampaignPrompt(path, screen).run()


def _under_way(screen: Screen, name: str | None, seed: int | None, packs: Sequence[str]) -> Path | None:
    """Finds the run to continue, even if its campaign file has gone. A run with another seed does not match."""
    if name and (path := record.record_paths().get(name)):
        return path
    stored, faults = stored_campaigns()
    for fault in faults:
        screen.show(f"Warning: {fault}", "yellow")
    stored = [each for each in stored if each.campaign.phase != "over" and seed in (None, each.record.seed)]
    if name is None:
        return stored[0].path if stored else None
    if named := [each.path for each in stored if each.record.name.lower() == name.lower()]:
        return named[0]
    sources = {name, name.lower(), str(real(Path(name)))}
    if not any(each.record.source in sources for each in stored) and name.lower() != GENERATED:
        sources = {find_campaign(name, packs)[0]}
    return next((each.path for each in stored if each.record.source in sources), None)


def _ask_which(screen: Screen, packs: Sequence[str]) -> str:
    plans = listed_plans(packs)[0]
    ids = [*plans, GENERATED]
    about = [f"{plan.title}. {plan.summary}" for plan in plans.values()] + ["One made from the seed."]
    for number, text in enumerate(about, 1):
        screen.show(f"{number:>2} {text}")
    while (line := screen.read(f"Campaign (Enter: {ids[0]}) > ", lambda before: ids)).lower() not in ("q", "quit"):
        try:
            return ids[numbered_choice(line or "1", ids, "campaign")]
        except BadInput as error:
            screen.show(str(error), "red")
    raise Leave
