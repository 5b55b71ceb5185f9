"""The missions' own dice rules. Each takes any game, the words for what is rolled, and the rule to cite."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from cards.names import plural
from mission.core.events import Event
from mission.core.game import AnyGame
from mission.core.questions import Answer, Dice, Pick, Roll

BUNKER_ARMOUR = 6
BUNKER_CAPACITY = 3
BUNKER_ASSAULT = 2
CRITICAL_ON = 6
FIRST_LAST_ROUND = 5
TRAP_NUMBERS = (1, 2, 3, 4, 5, 6)
SIGHT_PER_PIP = 3
FOG_LIFTS_ON = 4
FOG_GONE_BY = 5


class MissionDice(Dice, frozen=True, kw_only=True):
    """Dice that may take a modifier, but that nothing cancels."""

    def fault(self, answer: Answer) -> str | None:
        if self.amendable and isinstance(answer, Roll) and (answer.cancelled or answer.cards):
            return "this roll takes its dice and a modifier, and nothing else"
        return super().fault(answer)


class Rolled(Event):
    subject: str
    faces: tuple[int, ...]
    modifier: int = 0
    outcome: str = ""
    tag = "Rolled"

    def text(self) -> str:
        shown = " ".join(map(str, self.faces)) + (f" {self.modifier:+}" if self.modifier else "")
        return f"{self.subject}: {shown}" + (f", {self.outcome}" if self.outcome else "")


class Revealed(Event):
    subject: str
    number: int
    tag = "Revealed"
    template = "{subject}: {number}"


class Shelling(NamedTuple):
    hits: int
    critical: bool

    def destroys(self, earlier_hits: int = 0) -> bool:
        return self.critical or earlier_hits + self.hits >= BUNKER_CAPACITY


def throw(game: AnyGame, subject: str, rule: str, count: int = 1, sides: int = 6, *, amendable: bool = False) -> Roll:
    """Rolls dice of one size without recording an event."""
    return game.roll(MissionDice(subject=subject, rule=rule, group=(sides,) * count, amendable=amendable))


def record_roll(game: AnyGame, subject: str, rule: str, roll: Roll, outcome: str = "") -> None:
    game.record(Rolled(subject, roll.faces, roll.modifier, outcome, rule=rule))


def reaching(roll: Roll, needed: int) -> int:
    """How many dice reach a number, each with the modifier."""
    return sum(face + roll.modifier >= needed for face in roll.faces)


def reaches(needed: int) -> Fraction:
    """The chance that a D6 reaches a number."""
    return Fraction(sum(face >= needed for face in range(1, 7)), 6)


def passes(game: AnyGame, subject: str, rule: str, needed: int, yes: str, no: str, count: int = 1) -> bool:
    """Whether any of some D6 reaches a number. `yes` and `no` are the outcome in words."""
    subject = f"{subject} ({needed}+)"
    roll = throw(game, subject, rule, count, amendable=True)
    passed = reaching(roll, needed) > 0
    record_roll(game, subject, rule, roll, yes if passed else no)
    return passed


def roll_morale(game: AnyGame, subject: str, rule: str, *, sides: int) -> int:
    """Rolls the morale that an objective pays or costs (EPC-6, EPC-13, EPC-14)."""
    roll = throw(game, subject, rule, sides=sides, amendable=True)
    record_roll(game, subject, rule, roll)
    return max(0, roll.faces[0] + roll.modifier)


def _count_successes(game: AnyGame, subject: str, rule: str, dice: int, needed: int, noun: str) -> int:
    subject = f"{subject} ({needed}+)"
    roll = throw(game, subject, rule, dice, amendable=True)
    count = reaching(roll, needed)
    record_roll(game, subject, rule, roll, plural(count, noun))
    return count


def shell_bunker(game: AnyGame, subject: str, rule: str, dice: int, critical_on: int = CRITICAL_ON) -> Shelling:
    """A die hits on reaching the Bunker's Armour, and each hit then tests for a critical (EPC-11)."""
    hits = _count_successes(game, subject, rule, dice, BUNKER_ARMOUR, "hit")
    return Shelling(hits, hits > 0 and is_critical(game, "Critical hit on the Bunker", rule, hits, critical_on))


def is_critical(game: AnyGame, subject: str, rule: str, hits: int, critical_on: int = CRITICAL_ON) -> bool:
    return passes(game, subject, rule, critical_on, "critical", "not critical", hits)


def chance_of_critical(hits: int, critical_on: int = CRITICAL_ON) -> Fraction:
    return 1 - (1 - reaches(critical_on)) ** hits


def bunker_assault(supporters: int) -> int:
    """A Bunker's Assault value with its support (EPC-12)."""
    return BUNKER_ASSAULT + supporters


def is_last_round(game: AnyGame, subject: str, rule: str, finished_round: int) -> bool:
    """Hardpoint's random length: from the end of round 5, a D6 of 1-3 ends the game (HRD-4)."""
    return finished_round >= FIRST_LAST_ROUND and not goes_on(game, subject, rule, 4)


def goes_on(game: AnyGame, subject: str, rule: str, needed: int) -> bool:
    return passes(game, subject, rule, needed, "play goes on", "the game ends")


def draw_trap_number(game: AnyGame, subject: str, rule: str, seen: Iterable[int], kind: str = "dice") -> int:
    """One of the numbers not yet turned over (BTR-1). `kind` is the physical part that holds the markers."""
    left = sorted(set(TRAP_NUMBERS).difference(seen))
    number = int(game.pick(Pick(kind=kind, subject=subject, rule=rule, stream="traps", answers=tuple(map(str, left)))))
    game.record(Revealed(subject, number, rule=rule))
    return number


def defuses(game: AnyGame, subject: str, rule: str, number: int, dice: int = 1) -> bool:
    """Number 1 needs no roll; otherwise one of the dice must reach the number (BTR-5, BTR-9)."""
    return number == 1 or passes(game, subject, rule, number, "success", "failure", dice)


def blast_wounds_on(toughness: int) -> int:
    """Returns the roll that a Strength 7 blast needs to wound (BTR-7)."""
    return min(6, max(2, toughness - 3))


def blast_wounds(game: AnyGame, subject: str, rule: str, toughness: int, models: int = 1) -> int:
    """How many of the models under a booby trap's blast it wounds, before saves."""
    return _count_successes(game, subject, rule, models, blast_wounds_on(toughness), "wound")


def spotting_distance(game: AnyGame, subject: str, rule: str) -> int:
    """How many inches a unit sees under Night Fight: 2D6 x 3 (FOG-5)."""
    roll = throw(game, subject, rule, 2, amendable=True)
    inches = SIGHT_PER_PIP * max(0, sum(roll.faces) + roll.modifier)
    record_roll(game, subject, rule, roll, f"sees {inches} in")
    return inches


@cache
def chance_to_spot(inches: float) -> Fraction:
    faces = range(1, 7)
    return Fraction(sum(SIGHT_PER_PIP * (one + other) >= inches for one in faces for other in faces), 36)


def fog_lifts(game: AnyGame, subject: str, rule: str, turn: int) -> bool:
    """Whether a bank of fog clears as a turn begins: on 4+ from turn 2, and surely on turn 5 (FOG-4)."""
    return turn >= FOG_GONE_BY or (turn > 1 and passes(game, subject, rule, FOG_LIFTS_ON, "it clears", "it stays"))
