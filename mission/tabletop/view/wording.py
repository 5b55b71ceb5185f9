"""Smooths an event's words for a page. Scenarios and programs match the event's own text, so that stays as it is."""

import re

from mission.core.events import Event
from mission.tabletop.rules.game import TableGame
from mission.tabletop.rules.log_events import Scored
from mission.tabletop.rules.missions.booby_trap import BoobyTrap
from mission.tabletop.rules.units.forces import Profile

PLURAL_NAME = re.compile(r"[^\Wisu]s( \d+)?$")
IRREGULAR = {"is": "are", "has": "have", "was": "were", "carries": "carry", "rallies": "rally", "does": "do"}
REGULAR = (
    *("arrive", "attack", "board", "bring", "come", "deploy", "drop", "fall", "fight", "flee", "get", "hold", "land"),
    *("leave", "lose", "move", "outflank", "pick", "save", "scout", "start", "stay", "stop"),
)
PLURAL_VERBS = IRREGULAR | {f"{verb}s": verb for verb in REGULAR}


def counted(count: int, points: str) -> str:
    """Returns the name of the points as it follows this number: "1 Kill Point", but "1 morale"."""
    return points.removesuffix("s") if abs(count) == 1 else points


def _is_plural(profile: Profile) -> bool:
    return profile.models > 1 and bool(PLURAL_NAME.search(profile.name))


def worded(event: Event, game: TableGame) -> str:
    text = event.text()
    if isinstance(event, Scored):
        text = text.replace(f" {event.tally},", f" {counted(event.points, event.tally)},", 1)
    if event.rule == "BTR-4" and isinstance(game, BoobyTrap) and game.helpers_roll:
        text = re.sub("one model goes to (.+), and the rest", r"each model that touches \1 rolls, and the rest", text)
    for unit in game.state.units:
        if _is_plural(unit.profile) and unit.name in text:
            verb = rf"(?<={re.escape(unit.name)} )\w+"
            text = re.sub(verb, lambda word: PLURAL_VERBS.get(word[0], word[0]), text)
    return text
