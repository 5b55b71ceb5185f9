"""The danger to each Soldier if the turn ends now and no card is played.

It is worked out exactly where only the Hostiles in play can do harm and the fight is not too large. It is
otherwise estimated by trials.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cache
from itertools import product
from math import lcm
from typing import NamedTuple

from msgspec.structs import replace

from cards.wording.stats import is_unknown
from mission.cardgame.odds.attacks import chance_to_attack
from mission.cardgame.odds.threats import BEFORE_REINFORCING, Threats, has_unlisted_hostiles, may_reinforce, threats
from mission.cardgame.odds.trials import TRIALS, trials
from mission.cardgame.rules.combat.hostile_attacks import can_reach, is_commanded, outcome_of
from mission.cardgame.rules.combat.hostiles import COUNTERS_PER_SOLDIER
from mission.cardgame.rules.effects.lasting import has
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.state.effect_steps import Lasting
from mission.cardgame.rules.state.game_state import Incoming
from mission.cardgame.rules.turn.hostile_turn import begin_attacks
from mission.cardgame.rules.turn.result import check_objective
from mission.core.questions import Unanswered

ROLLS = tuple(product(range(1, 11), range(1, 7)))
MOST_POSITIONS = 5000
UNSEEN = Fraction(1, 2 * TRIALS)  # Harm that is possible, but happened in no trial, gets this chance.


class SoldierDanger(NamedTuple):
    wounded: Fraction
    downed: Fraction
    suppressed: Fraction  # Takes at least one more Suppress.
    wounds: Fraction  # Health lost, on average.


class Forecast(NamedTuple):
    dangers: dict[str, SoldierDanger]  # By Soldier.
    estimated: bool = False
    reinforcements: bool = True  # False where they are left out, because their cards are not known.


class RollHarm(NamedTuple):
    """What one roll does, with Soldiers by their place in the team."""

    wounds: tuple[tuple[int, int], ...] = ()
    suppressed: tuple[int, ...] = ()
    again: bool = False


class Position(NamedTuple):
    healths: tuple[int, ...]
    cup: tuple[int, ...]  # Counters of each Soldier.
    target: int | None = None  # Of the attack that is due.


# For each position: the ways to reach it, then those that leave each Soldier without a new Suppress.
Ways = dict[Position, list[int]]


class TooLarge(Exception):
    pass


def forecast(game: CardGame, most_positions: int = MOST_POSITIONS) -> Forecast | None:
    """Gives None if the danger depends on an unknown number, or on a move that is half made."""
    if game.result or not game.state.begun:
        return Forecast({soldier.name: SoldierDanger(*[Fraction(0)] * 4) for soldier in game.state.team})
    found = threats(game)
    if not found.any and not _wins_first(game):
        with suppress(TooLarge):
            exact = attack_forecast(game, most_positions)
            if exact is None or not _retargets_oddly(game, exact):
                return exact
    if not game.moves():  # It is shown in the middle of a move, from where it cannot be played on.
        try:
            attacks = attack_forecast(game, most_positions)
        except TooLarge:
            return None
        return attacks and attacks._replace(reinforcements=False)
    if may_reinforce(game) and has_unlisted_hostiles(game):
        return _without_reinforcements(game, most_positions)
    try:
        return _by_trials(game, found)
    except Unanswered:
        return _without_reinforcements(game, most_positions) if may_reinforce(game) else None


def _retargets_oddly(game: CardGame, exact: Forecast) -> bool:
    """Whether a Hostile aims or refills the cup. The exact count assumes that targets come from the cup as it is."""
    odd = any(hostile.card.aims != "cup" or hostile.card.leaves for hostile in game.state.hostiles)
    return odd and any(danger.downed for danger in exact.dangers.values())


def _wins_first(game: CardGame) -> bool:
    """Whether the team wins at the Objective check, which comes before anything can do harm."""
    if game.state.phase != "soldier turn" or game.state.objective.phase != "active":
        return False
    trial = game.clone()
    check_objective(trial)
    return trial.result is not None


def _without_reinforcements(game: CardGame, most_positions: int) -> Forecast | None:
    quiet = game.clone()
    quiet.state.lasting += (Lasting("the forecast", "no-reinforcements"),)
    found = forecast(quiet, most_positions)
    return found and found._replace(reinforcements=False)


def _by_trials(game: CardGame, found: Threats) -> Forecast:
    """Estimates the danger by trials. Only harm that cannot happen gets a chance of 0."""
    harms = trials(game)
    estimated, dangers = len(harms) > 1, {}
    # An attack that is due may turn on any Soldier, once its target has fallen.
    anyone = estimated and (found.general or any(attacks_due(game) or ()))
    for soldier in game.state.team:
        name = soldier.name
        environ = found.environ.get(name, ()) if estimated else ()
        wounded = Fraction(sum(harm.wounds[name] > 0 for harm in harms), len(harms))
        suppressed = Fraction(sum(name in harm.suppressed for harm in harms), len(harms))
        dangers[name] = SoldierDanger(
            wounded or UNSEEN * (anyone or "wound" in environ),
            Fraction(sum(name in harm.downed for harm in harms), len(harms)),
            suppressed or UNSEEN * (anyone or "suppress" in environ),
            Fraction(sum(min(harm.wounds[name], soldier.health) for harm in harms), len(harms)),
        )
    return Forecast(dangers, estimated=estimated)


def attack_forecast(game: CardGame, most_positions: int = MOST_POSITIONS) -> Forecast | None:
    """The exact danger from the attacks of the Hostiles in play, and from nothing else. Raises TooLarge."""
    step = _Step(game.clone(), most_positions)
    return None if step.is_unknown() else Forecast(step.dangers())


def attacks_due(game: CardGame) -> list[dict[RollHarm, Fraction]] | None:
    """The results of each attack that is due, with their chances, in the order of the attacks. Misses are left out."""
    step = _Step(game.clone(), MOST_POSITIONS)
    if step.is_unknown():
        return None
    return [step.results(incoming) for incoming in step.attacks]


class _Step:
    def __init__(self, trial: CardGame, most_positions: int) -> None:
        state = trial.state
        if state.phase in ("set-up", *BEFORE_REINFORCING, "reinforce"):
            begin_attacks(trial)  # Inspire acts here.
        self.game, self.team, self.most_positions = trial, state.team, most_positions
        self.places = {soldier.name: place for place, soldier in enumerate(self.team)}
        due = [waiting for waiting in state.pending if isinstance(waiting, Incoming) and not waiting.cancelled]
        due += [
            Incoming(name, each.target, again=again) for name, again in state.attackers if (each := state.hostile(name))
        ]
        self.attacks = [each for each in due if (hostile := state.hostile(each.hostile)) and hostile.active]
        chances = (chance_to_attack(trial, each.space, mate.space) for each in state.hostiles for mate in self.team)
        # Under a Commander, a face is the higher of two dice in 2n - 1 ways (KEY-1).
        self.faces = {face: 2 * face - 1 if is_commanded(state) else 1 for face in range(1, 11)}
        self.ways = 6 * sum(self.faces.values())
        self.rolls = self.ways * lcm(*(chance.denominator for chance in chances))  # The ways of one attack.
        self.strikes = cache(self._strikes)
        # Every draw from the cup divides this, so whole numbers of ways stay exact.
        self.draws = lcm(*range(1, max(len(state.cup), COUNTERS_PER_SOLDIER * len(self.team)) + 1))

    def is_unknown(self) -> bool:
        return bool(self.attacks) and (
            any(incoming.target not in self.places for incoming in self.attacks)  # A new target is being drawn.
            or any(is_unknown(soldier.card, "cover", "health") for soldier in self.team)
            or any(
                is_unknown(hostile.card, f"attack.{hostile.active}", "range", "penetration", "reticles")
                for hostile in self.game.state.hostiles
                if hostile.active
            )
        )

    def _strikes(self, incoming: Incoming, place: int) -> list[tuple[RollHarm, int]]:
        """Each different result of an attack on that Soldier, with how many of the rolls give it."""
        hostile, target = self.game.state.hostile(incoming.hostile), self.team[place]
        assert hostile is not None
        rolled = incoming.stage != "before-roll"
        held = has(self.game.state, "no-attack", hostile=hostile.id)
        if not rolled and (held or not (hostile.card.attack and can_reach(self.game, hostile, target))):
            return [(RollHarm(), self.rolls)]
        spoilt = 0 if rolled else int(self.rolls * (1 - chance_to_attack(self.game, hostile.space, target.space)))
        found = Counter({RollHarm(): spoilt} if spoilt else {})
        for roll, cover_roll in [(incoming.roll, incoming.cover_roll)] if rolled else ROLLS:
            outcome = outcome_of(self.game, replace(incoming, target=target.name, roll=roll, cover_roll=cover_roll))
            blows = [(self.places[blow.soldier.name], blow) for blow in outcome.blows]
            strike = RollHarm(
                tuple((at, blow.wounds or blow.soldier.health) for at, blow in blows if blow.wounds or blow.downed),
                tuple(at for at, blow in blows if blow.suppressed),
                bool(outcome.band and outcome.band.again and not incoming.again),
            )
            found[strike] += self.rolls if rolled else (self.rolls - spoilt) // self.ways * self.faces[roll]
        return list(found.items())

    def results(self, incoming: Incoming) -> dict[RollHarm, Fraction]:
        found: dict[RollHarm, Fraction] = defaultdict(Fraction)
        for strike, rolls in self.strikes(incoming, self.places[incoming.target]):
            if strike != RollHarm():
                lost = tuple((place, min(wounds, self.team[place].health)) for place, wounds in strike.wounds)
                found[strike._replace(wounds=lost)] += Fraction(rolls, self.rolls)
        return dict(found)

    def dangers(self) -> dict[str, SoldierDanger]:
        cup = tuple(self.game.state.cup.count(soldier.name) for soldier in self.team)
        ways = {Position(tuple(soldier.health for soldier in self.team), cup): [1] * (len(self.team) + 1)}
        for incoming in self.attacks:
            target = self.places[incoming.target]
            ways = {position._replace(target=target): counts for position, counts in ways.items()}
            ways = self._attack(ways, incoming)
            if any(position.target is not None for position in ways):
                ways = self._attack(ways, Incoming(incoming.hostile, incoming.target, again=True))
        return {name: self._danger(ways, place) for name, place in self.places.items()}

    def _attack(self, before: Ways, incoming: Incoming) -> Ways:
        after: Ways = {}
        for position, counts in before.items():
            for target, cup, draws in self._aims(position):
                for strike, rolls in [(RollHarm(), self.rolls)] if target is None else self.strikes(incoming, target):
                    healths = list(position.healths)
                    for place, wounds in strike.wounds:
                        healths[place] = max(0, healths[place] - wounds)
                    more = [count * draws * rolls for count in counts]
                    for place in strike.suppressed:
                        more[place + 1] *= not position.healths[place]
                    reached = Position(tuple(healths), cup, target if strike.again else None)
                    known = after.get(reached)
                    after[reached] = [a + b for a, b in zip(known, more, strict=True)] if known else more
            if len(after) > self.most_positions:
                raise TooLarge
        return after

    def _aims(self, position: Position) -> Iterator[tuple[int | None, tuple[int, ...], int]]:
        """Whom the attack falls on, the cup after that, and its share of `draws` (HOS-1)."""
        healths, cup, target = position
        if target is None or healths[target]:
            yield target, cup, self.draws
        elif not any(healths):
            yield None, cup, self.draws
        else:
            # The cup has no order, so a new target may as well be drawn only when the attack is due.
            left = [count if health else 0 for count, health in zip(cup, healths, strict=True)]
            left = left if any(left) else [COUNTERS_PER_SOLDIER if health else 0 for health in healths]
            for place, count in enumerate(left):
                if count:
                    yield place, (*left[:place], count - 1, *left[place + 1 :]), self.draws * count // sum(left)

    def _danger(self, ways: Ways, place: int) -> SoldierDanger:
        health, total = self.team[place].health, sum(counts[0] for counts in ways.values())
        lost: Counter[int] = Counter()
        for position, counts in ways.items():
            lost[health - position.healths[place]] += counts[0]
        return SoldierDanger(
            1 - Fraction(lost[0], total),
            Fraction(lost[health], total),
            1 - Fraction(sum(counts[place + 1] for counts in ways.values()), total),
            Fraction(sum(wounds * count for wounds, count in lost.items()), total),
        )
