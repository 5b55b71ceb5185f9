"""Turns a typed line into a change to a mission's set-up, for rules that a file states only in prose (CMP-9)."""

import re

from msgspec.structs import replace

from cards.errors import BadInput
from mission.campaign.files.checks import Checker, misplaced
from mission.campaign.rules.campaign import Campaign
from mission.campaign.rules.plan import Consequence
from mission.campaign.setup.campaign_cards import CampaignCards, summed
from mission.cardgame.rules.state.opening import Laid
from mission.core.parsing import pick_name

# What a player may apply by hand: its word, what follows it, and what it does.
BY_HAND = {
    "resources": ("+5", "Resources"),
    "time": ("-1", "Time"),
    "loadout": ("-2", "Loadout"),
    "hostile-value": ("+1", "Hostile value everywhere"),
    "objective-value": ("-2", "Hostile value at the Objective"),
    "recon": ("1", "Recon"),
    "hand": ("CARD", "A card in hand"),
    "add": ("CARD", "Add a Hostile or Event to its deck"),
    "remove": ("CARD", "Take a Hostile or Event from its deck"),
    "location": ("CARD SPACE", "A Location in a space"),
    "active-location": ("CARD SPACE", "A Location that draws only reinforcements"),
    "hostile": ("CARD SPACE", "A Hostile in a space"),
    "event": ("CARD SPACE", "An Event in a space"),
    "points": ("+1", "Points for skills"),
}


def apply_by_hand(cards: CampaignCards, campaign: Campaign, line: str) -> None:
    """Applies a line such as "resources +5" or "hostile Nest 3" to the current mission (CMP-9)."""
    word, _, text = line.strip().partition(" ")
    what, text = pick_name(word, BY_HAND, "change"), text.strip()
    shape = BY_HAND[what][0]
    pattern = {"CARD": r"(?P<card>.+)", "CARD SPACE": r"(?P<card>.+?) #?(?P<number>[12]?\d)"}.get(
        shape, r"(?P<number>\+?\d{1,2})" if what == "recon" else r"(?P<number>[+-]?\d{1,2})"
    )
    if not (found := re.fullmatch(pattern, text)):
        raise BadInput(f"Write it as: {what} {shape}")
    card, number = found.groupdict().get("card", ""), int(found.groupdict().get("number", 0))
    if what == "points":
        return campaign.give_points(number)
    campaign.expect("briefing", "muster")
    checker = Checker(cards.loaded)
    change = checker.change(_change(what, card, number), what)
    faults = [fault.text.partition(": ")[2] for fault in checker.faults if fault.kind == "fault"]
    before = summed([campaign.stage.setup, *campaign.consequences(campaign.stage)])
    last_space = cards.briefing(campaign).mission.objective_space
    known = misplaced(before, last_space)
    if faults := faults or [each for each in misplaced(summed([before, change]), last_space) if each not in known]:
        raise BadInput(f"{faults[0][0].upper()}{faults[0][1:]}")
    return campaign.apply(change)


def _change(what: str, card: str, number: int) -> Consequence:
    values = {"CARD": (card,), "CARD SPACE": (Laid(card, number, clear=what == "active-location"),)}
    shape = BY_HAND[what][0]
    field = f"{what.removeprefix('active-')}s" if shape == "CARD SPACE" else what.replace("-", "_")
    return replace(Consequence(label="Applied by hand"), **{field: values.get(shape, number)})
