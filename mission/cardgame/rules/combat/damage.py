"""What Kills and Suppresses do to Hostile cards and to targets (ATK-5, ATK-6, OBJ-9 to OBJ-12)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mission.cardgame.rules.combat.hostiles import leave_play
from mission.cardgame.rules.combat.targeting import from_both
from mission.cardgame.rules.effects.conditions import about, traits_of
from mission.cardgame.rules.effects.staying_events import overcome
from mission.cardgame.rules.effects.triggers import announce
from mission.cardgame.rules.state.effect_steps import Situation
from mission.cardgame.rules.state.game_state import Foe, Hostile, Shot, Soldier, Target
from mission.cardgame.rules.state.log_events import Eliminated, Reticles, TargetHit
from mission.core.events import Note

if TYPE_CHECKING:
    from mission.cardgame.rules.game import CardGame


def apply_results(
    game: CardGame, soldier: Soldier, foe: Foe, shot: Shot, kills: int, suppresses: int, credited: bool = True
) -> None:
    """If the results are not `credited`, as with a trap's, the Soldier named as the attacker earns nothing."""
    if not kills and not suppresses:
        return
    by = soldier.name if credited else ""
    if isinstance(foe, Hostile):
        _strike_hostile(game, soldier, foe, shot, kills, suppresses, by)
    else:
        _strike_target(game, foe, shot, kills, suppresses, by)


def _strike_hostile(
    game: CardGame, soldier: Soldier, hostile: Hostile, shot: Shot, kills: int, suppresses: int, by: str
) -> None:
    state = game.state
    if kills and hostile.quarry and state.objective.card.capture and (shot.melee or shot.weapon == "unarmed"):
        game.record(Note(f"{soldier.name} captures {hostile.name}", rule="OBJ-19"))
        kills = hostile.card.reticles
    if kills and game.tracks_hostiles():
        hostile.killed_by = tuple(sorted({*hostile.killed_by, "/".join((shot.mode, *sorted(shot.traits)))}))
    kills = min(kills, hostile.active + hostile.suppressed)
    more_xp = from_both(state, soldier, hostile, shot, "xp")
    of_active = min(kills, hostile.active)
    hostile.active -= of_active
    hostile.suppressed -= kills - of_active
    if not hostile.active and not hostile.suppressed:
        xp = 0 if shot.no_xp else max(0, hostile.card.value + more_xp)
        soldier.xp += xp
        game.record(Eliminated(hostile.name, soldier.name, xp, kills, by, shot.name, id=hostile.id, rule="ATK-6"))
        # The Hostile is gone by the time that its effects are resolved, so what they may ask is kept for them.
        last = about(state, hostile, Situation(traits_of(state, hostile.space))) if state.varying else None
        announce(game, "eliminated", [soldier], hostile.space, hostile, last)
        leave_play(game, hostile)
        if "cleared" in game.setup.moments and not game.state.hostiles_in(hostile.space):
            announce(game, "cleared", space=hostile.space)
        return
    if suppresses and hostile.card.fearless:
        game.record(Note(f"{hostile.name} is Fearless, and ignores Suppress", rule="HOS-10"))
    else:
        pinned = min(suppresses, hostile.active)
        hostile.active -= pinned
        hostile.suppressed += pinned
    game.record(
        Reticles(hostile.name, hostile.active, hostile.suppressed, kills, by, shot.name, id=hostile.id, rule="ATK-5")
    )


def _strike_target(game: CardGame, aimed_at: Target, shot: Shot, hits: int, suppresses: int, by: str) -> None:
    state = game.state
    printed = state.printed(aimed_at)
    if printed.suppress_damages:
        hits += suppresses
    elif suppresses:
        game.record(Note(f"A Suppress does no damage to {aimed_at.name}", rule="OBJ-11"))
    if aimed_at.event is not None:
        _strike_event(game, aimed_at, shot, hits, by)
        return
    others = [target for target in state.standing() if target is not aimed_at]
    spreads = not shot.weapon and game.setup.options.card_attacks_spread
    for target in [aimed_at, *others] if spreads else [aimed_at]:
        if taken := min(hits, target.hits_left):
            hits -= taken
            target.hits_left -= taken
            rule = "OBJ-12" if not shot.weapon else "OBJ-9" if taken > 1 else "OBJ-8"
            game.record(TargetHit(target.name, taken, target.hits_left, by, shot.name, rule=rule))
            for route_rule in game.setup.rules if target.hits_left else ():
                route_rule.on_target_hit(game, target, taken)
    if hits and state.standing():
        game.record(Note(f"Spare Hits on {aimed_at.name} do not pass to the next target", rule="OBJ-10"))


def _strike_event(game: CardGame, obstacle: Target, shot: Shot, hits: int, by: str) -> None:
    if taken := min(hits, obstacle.hits_left):
        obstacle.hits_left -= taken
        game.record(TargetHit(obstacle.name, taken, obstacle.hits_left, by, shot.name, rule="EVT-1"))
    if not obstacle.hits_left:
        overcome(game, obstacle.event or 0, (by,) if by else ())
