"""What an attack of either side is likely to do. Everything here is a pure function, worked out once."""

from collections.abc import Callable
from functools import lru_cache
from math import comb
from typing import Any, NamedTuple, TypeVar, cast

from cards.kinds import Card, HostileCard
from mission.cardgame.rules.combat.soldier_attacks import ONE_RESULT_PER_DIE, Terms

T = TypeVar("T")
CardT = TypeVar("CardT", bound=Card)

SUPPRESS = 0.45  # A Suppress costs a Soldier one Action.
KILL = 4.0
ALL = 1.9  # An All result usually finds a second Soldier.


def per_card(analyse: Callable[[CardT], T]) -> Callable[[CardT], T]:
    """Caches a function's result on the card itself, because a card cannot be hashed."""
    key = f"tactical.{analyse.__name__}"

    def cached(card: CardT) -> T:
        try:
            return card.__dict__[key]  # type: ignore[no-any-return]
        except KeyError:
            return cast(T, card.__dict__.setdefault(key, analyse(card)))

    return cached


@per_card
def notes(card: Card) -> dict[object, Any]:
    return {}


def chance(needs: int, sides: int = 10) -> float:
    return min(max(sides + 1 - needs, 0), sides) / sides


class AttackResults:
    """An attack's results, each as a chance, Kills and Suppresses. Equal odds are one object, so it hashes quickly."""

    __slots__ = ("empties", "results")

    def __init__(self, results: tuple[tuple[float, int, int], ...], empties: float = 0.0) -> None:
        self.results = results
        self.empties = empties  # The chance that the weapon needs a Reload afterwards.


def odds_of(terms: Terms) -> AttackResults:
    shot = terms.shot
    if terms.rolled:
        return certain(*terms.results(*terms.faces(terms.rolled)))
    needs = shot.hit - sum([amount for _, amount in terms.changes])
    cover = terms.cover - sum([amount for _, amount in terms.cover_changes])
    defeats = chance(cover, 6) if terms.fixed_cover_die is None else float(terms.fixed_cover_die >= cover)
    first = chance(needs) if terms.fixed_die is None else float(terms.fixed_die >= needs)
    odds = _odds(shot.dice, first, chance(needs), defeats, shot.spray or shot.mode in ONE_RESULT_PER_DIE, shot.reload)
    return _all_kills(odds) if terms.suppress_kills else odds


@lru_cache(maxsize=4096)
def _all_kills(odds: AttackResults) -> AttackResults:
    return AttackResults(tuple((share, kills + pins, 0) for share, kills, pins in odds.results), odds.empties)


@lru_cache(maxsize=4096)
def _odds(dice: int, first: float, rest: float, defeats: float, per_die: bool, reload: int) -> AttackResults:
    by_hits = [0.0] * (dice + 1)
    for hits in range(dice):
        share = comb(dice - 1, hits) * rest**hits * (1 - rest) ** (dice - 1 - hits)
        by_hits[hits] += share * (1 - first)
        by_hits[hits + 1] += share * first
    if not per_die:
        by_hits = [by_hits[0], 1 - by_hits[0]]
    most = len(by_hits) - 1
    results = [(share * defeats, hits, most - hits) for hits, share in enumerate(by_hits)]
    results += [(share * (1 - defeats), 0, hits) for hits, share in enumerate(by_hits)]
    return AttackResults(tuple(result for result in results if result[0] > 0), 1 - chance(reload + 1) ** dice)


@lru_cache(maxsize=256)
def certain(kills: int, suppresses: int) -> AttackResults:
    return AttackResults(((1.0, kills, suppresses),))


def harm(card: HostileCard, active: int, cover: int = 2, modifier: int = 0) -> float:
    """What one attack of the card is expected to cost a Soldier with that Cover."""
    known, key = notes(card), (active, cover, modifier)
    found: float | None = known.get(key)
    if found is None:
        found = known[key] = _harm(card, active, cover, modifier) if active and card.attack else 0.0
    return found


def _harm(card: HostileCard, active: int, cover: int, modifier: int) -> float:
    column, defeats = card.columns[card.column_index(active)], chance(cover - card.penetration, 6)
    modifier += sum(bonus.amount for bonus in card.bonuses if bonus.stat == "attack" and not bonus.when)
    expected = again = 0.0
    for roll in range(1, 11):
        band = column.band(roll + modifier)
        if band and (band.wounds or band.kill):
            blow = defeats * (KILL if band.kill else band.wounds) + (1 - defeats) * SUPPRESS
            expected += blow * (ALL if band.all else 1) / 10
            again += band.again / 10
    return expected * (1 + again)


class ExpectedDamage(NamedTuple):
    """What an attack is expected to take from a Hostile card."""

    harm_now: float  # This much harm is removed from its next attack.
    harm_later: float  # This much is removed from each attack after it has recovered.
    active: float
    reticles: float
    silenced: float  # The chance that it is left with no active reticle.
    eliminated: float


def expected_damage(card: HostileCard, active: int, suppressed: int, odds: AttackResults) -> ExpectedDamage:
    known, key = notes(card), (odds, active, suppressed)
    found: ExpectedDamage | None = known.get(key)
    if found is None:
        sums, whole = [0.0] * len(ExpectedDamage._fields), active + suppressed
        for share, kills, suppresses in odds.results:
            left = max(0, whole - kills)
            still = max(0, active - kills - (0 if card.fearless else suppresses))
            now, later = harm(card, active) - harm(card, still), harm(card, whole) - harm(card, left)
            parts = (now, later, active - still, whole - left, active > 0 and not still, not left)
            sums = [total + share * part for total, part in zip(sums, parts, strict=True)]
        found = known[key] = ExpectedDamage(*sums)
    return found


@lru_cache(maxsize=4096)
def hits_on_target(odds: AttackResults, hits_left: int, suppress_damages: bool) -> tuple[float, float]:
    """The Hits to expect, and the chance that they are all that it takes."""
    dealt = [(share, kills + suppresses * suppress_damages) for share, kills, suppresses in odds.results]
    return (
        sum(share * min(hits, hits_left) for share, hits in dealt),
        sum(share for share, hits in dealt if hits >= hits_left),
    )
