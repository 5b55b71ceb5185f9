"""A finished game as a story: its turning points, each Soldier's deeds, and what to play next."""

import contextlib
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from cards.errors import BadInput
from cards.names import plural
from mission.cardgame.module import MODULE
from mission.cardgame.rules.state import log_events as e
from mission.cardgame.rules.state.game_state import Soldier
from mission.cardgame.view.deeds import Deeds, SoldierDeeds
from mission.core.events import Event
from mission.core.scenarios import Listing, read_listing, scenario_files
from mission.session.history import read_history
from mission.session.session import Session
from mission.web.pages.next_scenario import unwon

MOST_MOMENTS = 8
CLOSE_CALL = 3  # A Soldier who fell to this Health or lower had a close call.
# Each title goes to the one Soldier who did the most of that deed. They are given in this order.
HONOURS = {"hits": "Wrecker", "kills": "Top shot", "wounds": "Took the brunt", "locations": "Pathfinder"}


class TurningPoint(NamedTuple):
    turn: int
    sign: str  # The name of its icon.
    text: str
    tone: str
    weight: int  # How much it matters. A long story leaves out those that matter least.


class Debrief(NamedTuple):
    moments: list[TurningPoint]
    deeds: Mapping[str, SoldierDeeds]
    honours: dict[str, str]
    next_game: Listing | None
    whole: bool  # False if some of the saved moves no longer replay.


def debrief_of(session: Session, won: bool) -> Debrief:
    events = list(_dated(session))
    moments = list(_moments(events))
    kept = sorted(moments, key=lambda moment: -moment.weight)[:MOST_MOMENTS]
    deeds = Deeds(session.events()).soldiers
    next_game = _next_game(session.game.setup.scenario) if won else None
    in_order = [moment for moment in moments if moment in kept]
    return Debrief(
        in_order, deeds, honours_of(deeds, session.game.state.soldiers), next_game, whole=all(session.replayed_moves())
    )


def _dated(session: Session) -> Iterator[tuple[int, Event]]:
    for told in filter(None, session.replayed_moves()):
        turn = told.before.turn
        for event in told.events:
            turn = event.turn if isinstance(event, e.TurnBegan) else turn
            yield turn, event


def _moments(events: Sequence[tuple[int, Event]]) -> Iterator[TurningPoint]:
    values = {event.id: event.value for _, event in events if isinstance(event, e.Arrived)}
    kills = [event for _, event in events if isinstance(event, e.Eliminated) and event.by]
    greatest = max(kills, key=lambda kill: values.get(kill.id, 0), default=None)
    wounds = [event for _, event in events if isinstance(event, e.Wounded) and 0 < event.health <= CLOSE_CALL]
    closest = min(wounds, key=lambda wound: wound.health, default=None)
    shots = [event for _, event in events if isinstance(event, e.Reticles | e.Eliminated) and event.by]
    deadliest = max((shot for shot in shots if shot.kills > 1), key=lambda shot: shot.kills, default=None)
    placed = [event for _, event in events if isinstance(event, e.Placed)]
    attacker = None
    for turn, event in events:
        if event is deadliest:
            text = f"{deadliest.by} killed {deadliest.kills} of {deadliest.hostile} at once, with {deadliest.source}."
            yield TurningPoint(turn, "blast", text, "good", 3)
        match event:
            case e.HostileRolled():
                attacker = event.hostile
            case e.Placed() if event is placed[0]:
                yield TurningPoint(turn, "map", f"{event.soldier} led the way, by {event.location}.", "plain", 1)
            case e.Eliminated() if not event.by:
                pass
            case e.Eliminated() if event is kills[0]:
                yield TurningPoint(
                    turn, "reticle", f"{event.by} eliminated the first Hostile, {event.hostile}.", "good", 2
                )
            case e.Eliminated() if event is greatest:
                text = f"{event.by} brought down {event.hostile}, the strongest foe to fall."
                yield TurningPoint(turn, "star", text, "good", 4)
            case e.Eliminated() if event is kills[-1]:
                yield TurningPoint(
                    turn, "reticle", f"{event.by} eliminated {event.hostile}, the last to fall.", "good", 2
                )
            case e.Wounded() if event is closest:
                source = f"{attacker} left" if event.rule in ("HOS-5", "HOS-6") else "Wounds left"
                yield TurningPoint(turn, "heart", f"{source} {event.soldier} at Health {event.health}.", "bad", 3)
            case e.LeftPlay():
                yield TurningPoint(turn, "skull", f"{event.text().replace(' is ', ' was ')}.", "bad", 6)
            case e.Activated():
                yield TurningPoint(turn, "flag", f"{event.soldier} opened the fight for {event.objective}.", "plain", 7)
            case e.TargetHit() if not event.left:
                yield TurningPoint(turn, "blast", f"{event.target} was destroyed.", "good", 5)
            case e.Completed(rule="ESC-4"):
                yield TurningPoint(turn, "check", f"The last of the team got clear of {event.objective}.", "good", 8)
            case e.Completed():
                yield TurningPoint(turn, "check", f"The work at {event.objective} was done.", "good", 8)


def told_deeds(deeds: SoldierDeeds) -> list[str]:
    lines = [
        (deeds.kills or deeds.attacks, plural(deeds.kills, "Kill")),
        (deeds.hits, f"{plural(deeds.hits, 'Hit')} on targets"),
        (deeds.attacks, plural(deeds.attacks, "attack")),
        (deeds.eliminated, f"{plural(deeds.eliminated, 'Hostile')} eliminated"),
        (deeds.xp, f"{deeds.xp} XP earned"),
        (deeds.locations, f"{plural(deeds.locations, 'Location')} placed"),
        (deeds.cards, f"{plural(deeds.cards, 'card')} played"),
        (deeds.wounds, f"{plural(deeds.wounds, 'Wound')} taken"),
    ]
    return [line for count, line in lines if count]


def honours_of(deeds: Mapping[str, SoldierDeeds], soldiers: Sequence[Soldier]) -> dict[str, str]:
    def share_left(soldier: Soldier) -> float:
        return soldier.health / soldier.card.health

    worst_off = min(map(share_left, soldiers))
    honours: dict[str, str] = {}
    for deed, title in HONOURS.items():
        counts = {soldier.name: getattr(deeds[soldier.name], deed) for soldier in soldiers}
        best = [each for each in soldiers if counts[each.name] == max(counts.values()) > 0 and each.name not in honours]
        if deed == "wounds":  # A Soldier cannot have "taken the brunt" if a team-mate came off worse.
            best = [each for each in best if share_left(each) == worst_off]
        if best:
            honours[best[0].name] = title
    return honours


def _next_game(played: str) -> Listing | None:
    listings = []
    for path in scenario_files().values():
        with contextlib.suppress(BadInput):  # Home says what is wrong with it.
            listings.append(read_listing(path))
    others = (listing for listing in listings if listing.module == MODULE.name and listing.id != played)
    return next(iter(unwon(others, MODULE.first_scenario, read_history()[0])), None)
