"""The team's chance of success at the start of a turn, so that a play-out of `search` can stop there.

It is a logistic model over the cards' numbers. `python -m tests.bench.fit_prospects` fits its weights.
"""

import json
from functools import cache
from math import log, sqrt, tanh
from pathlib import Path

from cards.kinds import LocationCard, WeaponCard
from mission.cardgame.bot.fire import damages_targets, firepower, shots_left
from mission.cardgame.bot.hand import empty_spaces
from mission.cardgame.bot.odds import harm
from mission.cardgame.bot.outlook import Outlook
from mission.cardgame.bot.travel import goal
from mission.cardgame.rules.combat.wounds import is_protected
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.route.movement import cards_to_enter

WEIGHTS = Path(__file__).with_suffix(".json")
SIGHT = 9  # The model is used within this many turns of the end. Earlier, it is too sure about unfamiliar cards.


@cache
def _weights() -> dict[str, dict[str, float]]:
    weights: dict[str, dict[str, float]] = json.loads(WEIGHTS.read_text(encoding="utf-8"))
    return weights


def prospects(game: CardGame) -> float:
    stage, signs = read_signs(game)
    weights = _weights()[stage]
    log_odds = sum([weights.get(name, 0.0) * value for name, value in signs.items()])
    # This counts turns and not the timer, or gaining time would look like a loss.
    trust = SIGHT / max(game.state.mission.time - game.turn, SIGHT)
    return (1 + tanh(trust * log_odds / 2)) / 2


def read_signs(game: CardGame) -> tuple[str, dict[str, float]]:
    """The mission's stage and the model's features. Each feature appears plain, and scaled by the time left."""
    look, state = Outlook(game), game.state
    stage = "homeward" if state.escaping else "approach" if state.objective.phase == "inactive" else "fight"
    signs = {"base": 1.0, **_way(look), **_enemy(look), **_team(look)}
    turns = max(look.turns_left, 1)
    hurried = {f"{name} / turns": value / turns for name, value in signs.items()}
    return stage, {**signs, **hurried, "log turns": log(turns), "last turn": float(turns == 1)}


def _way(look: Outlook) -> dict[str, float]:
    state, last = look.state, len(look.state.route)
    end = 1 if state.escaping else last - (state.objective.phase == "inactive")
    walks = [abs(goal(look, soldier) - soldier.space) for soldier in look.team] or [0]
    tolls = [
        sum(
            cards_to_enter(state, soldier, space)
            for space in range(soldier.space + state.direction, end + state.direction, state.direction)
            if state.has_card(space)
        )
        for soldier in look.team
    ] or [0]
    unplaced = empty_spaces(look)
    held = sum([isinstance(card, LocationCard) for soldier in look.team for card in soldier.hand])
    objective = state.objective.card
    return {
        "mean walk": sum(walks) / len(walks),
        "longest walk": max(walks),
        "shortest walk": min(walks),
        "too far": max(0, max(walks) + 1 - look.turns_left),
        "entrance costs": sum(tolls) / len(tolls) / 3,
        "unplaced": unplaced,
        "no Location held": float(unplaced > 0 and not held),
        "way home": (last - 2) * (state.mission.raid and not state.escaping),
        "turns to hold": objective.turns - 1 - int(state.memory.get("keep-clear.turns", 0)),
        "work left": (work := look.game.setup.kind.turns_of_work(look.game)),
        "any work left": sqrt(work),
        "on site": float(objective.on_site),
        "XP lacking": max(0, objective.pay.xp - sum([soldier.xp for soldier in look.team])) * (end == last - 1),
    }


def _enemy(look: Outlook) -> dict[str, float]:
    state = look.state
    needed = [hostile for hostile in state.hostiles if look.must_go(hostile)]
    reticles = sum([hostile.active + hostile.suppressed for hostile in needed])
    hits = sum([target.hits_left for target in state.targets])
    return {
        "cards to kill": len(needed),
        "reticles to kill": reticles / 2,
        "any to kill": sqrt(reticles),
        "reticles to silence": sum([each.active for each in state.hostiles if look.must_be_silenced(each)]) / 2,
        "hits to make": hits,
        "any to hit": sqrt(hits),
        "reticles": sum([each.active + each.suppressed for each in state.hostiles]) / 4,
        "harm": sum([harm(each.card, each.active) for each in state.hostiles]),
        "threat": sum([look.threat(each, soldier) for soldier in look.team for each in look.attackers_of(soldier)]),
        "blocking": sum([bool(each.active and (each.card.pins or each.card.entrance)) for each in state.hostiles]),
        "reinforcing": sum([each.card.reinforce is not None for each in state.hostiles]),
    }


def _team(look: Outlook) -> dict[str, float]:
    team, fire, wreckers, empty = look.team, 0.0, 0.0, 0
    for soldier in team:
        items = [(item, item.card) for item in soldier.gear if isinstance(item.card, WeaponCard)]
        ready = [(card, shots) for item, card in items if (shots := shots_left(item)) > 0]
        if squad_fire := soldier.card.squad_fire.get(soldier.health):
            ready.append((squad_fire, 9))
        fire += max([kills for card, _ in ready for kills in firepower(card).values()], default=0.0)
        empty += sum([item.empty for item, _ in items])
        if look.state.objective.card.targets and not look.state.escaping:
            wreckers += sum([min(shots, 4) for card, shots in ready if damages_targets(look, card)])
    protected = [soldier.health for soldier in team if is_protected(look.state, soldier)]
    return {
        "fallen": len(look.state.soldiers) - len(team),
        "health": log(1 + sum([soldier.health for soldier in team])),
        "frailest": 1 / max(min([soldier.health for soldier in team], default=1), 1),
        "frailest protected": 1 / max(min(protected), 1) if protected else 0.0,
        "actions": sum([soldier.actions for soldier in team]) / 3,
        "suppressed": sum([soldier.suppress for soldier in team]) / 2,
        "cards": sqrt(sum([soldier.hand_count for soldier in team])),
        "retained": sum([len(soldier.retained) for soldier in team]),
        "XP": sqrt(sum([soldier.xp for soldier in team])),
        "firepower": fire,
        "empty weapons": empty,
        "spare gear": sqrt(sum([item.counters for soldier in team for item in soldier.gear])),
        "shots at targets": sqrt(wreckers),
        "no shot at targets": float(bool(look.state.standing()) and not wreckers),
    }
