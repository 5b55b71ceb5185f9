"""A finished game as a story: its turning points, each Soldier's deeds, and what to play next."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from cards.names import plural
from mission.cardgame.rules import events as e
from mission.cardgame.rules.state import CardState, Hostile
from mission.core.events import Event
from mission.core.game import State
from mission.core.scenarios import Listing, list_scenarios
from mission.session.history import read_history
from mission.session.session import Session

MOST_MOMENTS = 8
CLOSE_CALL = 3  # Health.
DIFFICULTIES = ("easy", "standard", "hard")
# Each goes to the one Soldier who did most of it, in this order.
HONOURS = {"Hits": "Wrecker", "Kills": "Top shot", "Wounds": "Took the brunt", "Locations": "Pathfinder"}


class Moment(NamedTuple):
    turn: int
    sign: str  # An icon.
    text: str
    tone: str
    weight: int  # The lightest are left out of a long story.


class Debrief(NamedTuple):
    moments: list[Moment]
    deeds: dict[str, Counter[str]]
    honours: dict[str, str]
    next_game: Listing | None
    whole: bool  # False where part of the record no longer replays.


def debrief_of(session: Session, won: bool) -> Debrief:
    events = list(_dated(session))
    moments = list(_moments(events))
    kept = sorted(moments, key=lambda moment: -moment.weight)[:MOST_MOMENTS]
    deeds = _deeds([event for _, event in events])
    next_game = _next_game(session.game.setup.scenario) if won else None
    in_order = [moment for moment in moments if moment in kept]
    return Debrief(in_order, deeds, _honours(deeds), next_game, whole=all(session.story()))


def _dated(session: Session) -> Iterator[tuple[int, Event]]:
    for told in filter(None, session.story()):
        turn = told.before.turn
        for event in told.events:
            turn = event.turn if isinstance(event, e.TurnBegan) else turn
            yield turn, _without_overkill(event, told.before)


def _without_overkill(event: Event, before: State) -> Event:
    """An attack may roll more Kills than its foe had left."""
    if isinstance(event, e.Attacked) and isinstance(before, CardState) and (foe := before.foe(event.foe)):
        left = foe.active + foe.suppressed if isinstance(foe, Hostile) else foe.hits_left
        return replace(event, kills=min(event.kills, left))
    return event


def _moments(events: Sequence[tuple[int, Event]]) -> Iterator[Moment]:
    values = {event.id: event.value for _, event in events if isinstance(event, e.Arrived)}
    kills = [event for _, event in events if isinstance(event, e.Eliminated)]
    greatest = max(kills, key=lambda kill: values.get(kill.id, 0), default=None)
    wounds = [event for _, event in events if isinstance(event, e.Wounded) and 0 < event.health <= CLOSE_CALL]
    closest = min(wounds, key=lambda wound: wound.health, default=None)
    shots = [event for _, event in events if isinstance(event, e.Attacked) and event.id and event.kills > 1]
    deadliest = max(shots, key=lambda shot: shot.kills, default=None)
    placed = [event for _, event in events if isinstance(event, e.Placed)]
    attacker = None
    for turn, event in events:
        match event:
            case e.HostileRolled():
                attacker = event.hostile
            case e.Placed() if event is placed[0]:
                yield Moment(turn, "map", f"{event.soldier} led the way, by {event.location}.", "plain", 1)
            case e.Eliminated() if event is kills[0]:
                yield Moment(turn, "reticle", f"First blood: {event.soldier} eliminated {event.hostile}.", "good", 2)
            case e.Eliminated() if event is greatest:
                text = f"{event.soldier} brought down {event.hostile}, the strongest foe to fall."
                yield Moment(turn, "star", text, "good", 4)
            case e.Eliminated() if event is kills[-1]:
                yield Moment(turn, "reticle", f"{event.soldier} made the last kill: {event.hostile}.", "good", 2)
            case e.Attacked() if event is deadliest:
                text = f"{event.soldier} killed {event.kills} of {event.foe} at once, with {event.weapon}."
                yield Moment(turn, "blast", text, "good", 3)
            case e.Wounded() if event is closest:
                source = f"{attacker} left" if event.rule in ("HOS-5", "HOS-6") else "Wounds left"
                yield Moment(turn, "heart", f"{source} {event.soldier} at Health {event.health}.", "bad", 3)
            case e.LeftPlay():
                yield Moment(turn, "skull", f"{event.text().replace(' is ', ' was ')}.", "bad", 6)
            case e.Activated():
                yield Moment(turn, "flag", f"{event.soldier} opened the fight for {event.objective}.", "plain", 7)
            case e.TargetHit() if not event.left:
                yield Moment(turn, "blast", f"{event.target} was destroyed.", "good", 5)
            case e.Completed(rule="ESC-4"):
                yield Moment(turn, "check", f"The last of the team got clear of {event.objective}.", "good", 8)
            case e.Completed():
                yield Moment(turn, "check", f"The work at {event.objective} was done.", "good", 8)


def _deeds(events: Sequence[Event]) -> dict[str, Counter[str]]:
    deeds: dict[str, Counter[str]] = defaultdict(Counter)
    for event in events:
        match event:
            case e.Attacked():
                deeds[event.soldier].update({"attacks": 1, "Kills" if event.id else "Hits": event.kills})
            case e.Eliminated():
                deeds[event.soldier].update(eliminated=1, XP=event.xp)
            case e.Wounded():
                deeds[event.soldier]["Wounds"] += event.wounds
            case e.Placed():
                deeds[event.soldier]["Locations"] += 1
            case e.Played():
                deeds[event.soldier]["cards"] += 1
    return deeds


def told_deeds(deeds: Counter[str]) -> list[str]:
    lines = {
        "attacks": f"{plural(deeds['Kills'], 'Kill')} in {plural(deeds['attacks'], 'attack')}",
        "Hits": f"{plural(deeds['Hits'], 'Hit')} on targets",
        "eliminated": f"{plural(deeds['eliminated'], 'Hostile')} eliminated, for {deeds['XP']} XP",
        "Locations": f"{plural(deeds['Locations'], 'Location')} placed",
        "cards": f"{plural(deeds['cards'], 'card')} played",
        "Wounds": f"{plural(deeds['Wounds'], 'Wound')} taken",
    }
    return [line for deed, line in lines.items() if deeds[deed]]


def _honours(deeds: dict[str, Counter[str]]) -> dict[str, str]:
    honours: dict[str, str] = {}
    for deed, title in HONOURS.items():
        most = max((each[deed] for each in deeds.values()), default=0)
        if best := [name for name, each in deeds.items() if most and each[deed] == most and name not in honours]:
            honours[best[0]] = title
    return honours


def _next_game(played: str) -> Listing | None:
    """The easiest scenario that has not been won."""
    won = {played, *(game.scenario for game in read_history()[0] if game.outcome == "success")}
    left = [
        listing
        for listing in list_scenarios()
        if listing.module == "cardgame" and listing.id not in won and listing.difficulty in DIFFICULTIES
    ]
    return min(left, key=lambda listing: DIFFICULTIES.index(listing.difficulty), default=None)
