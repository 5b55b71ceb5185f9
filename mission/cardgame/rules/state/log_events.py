"""The events of a mission's log, each with its text."""

from typing import NamedTuple

from cards.names import plural
from mission.cardgame.rules.state.game_state import STATUS_WORDS
from mission.core.events import Event


class ModifiedDie(NamedTuple):
    """A die with its modifiers, each of which names its source."""

    die: int
    changes: tuple[tuple[str, int], ...] = ()

    @property
    def total(self) -> int:
        return self.die + sum([amount for _, amount in self.changes]) if self.changes else self.die

    def __str__(self) -> str:
        if not self.changes:
            return str(self.die)
        return f"{self.total} ({self.die} {_listed(self.changes)})"


def _listed(changes: tuple[tuple[str, int], ...]) -> str:
    return " ".join(f"{amount:+} {source}" for source, amount in changes)


def results(kills: int, suppresses: int, kill: str = "Kill") -> str:
    words = [kill if kills == 1 else plural(kills, kill)] if kills else []
    if suppresses:
        words.append("Suppress" if suppresses == 1 else f"{suppresses} Suppresses")
    return ", ".join(words) or "nothing"


class OfHostile(Event, kw_only=True):
    """An event about one Hostile card."""

    id: int = 0  # This is the Hostile's id, or 0 for a target.
    tag = "OfHostile"

    def results(self, kills: int, suppresses: int) -> str:
        """What is a Kill on a Hostile card is a Hit on a target (OBJ-8)."""
        return results(kills, suppresses, "Kill" if self.id else "Hit")


class TurnBegan(Event):
    turn: int
    timer: int
    tag = "TurnBegan"
    template = "Turn {turn}: the timer shows {timer}"
    tone = "heading"


class HostileTurnBegan(Event):
    tag = "HostileTurnBegan"
    template = "Hostile turn"
    tone = "heading"


class Drew(Event):
    soldier: str
    cards: tuple[str, ...]
    unseen: int = 0
    tag = "Drew"
    tone = "quiet"

    def text(self) -> str:
        return f"{self.soldier} draws {', '.join(self.cards) or plural(self.unseen, 'card')}"


class Discarded(Event):
    soldier: str
    card: str
    tag = "Discarded"
    template = "{soldier} discards {card}"
    tone = "quiet"


class DeckRemade(Event):
    deck: str
    tag = "DeckRemade"
    template = "The {deck} deck is remade from its discards"
    tone = "quiet"


class DeckEmpty(Event):
    deck: str
    tag = "DeckEmpty"
    template = "The {deck} deck and its discards are empty: the draw stops"


class Placed(Event):
    soldier: str
    location: str
    space: int
    tag = "Placed"
    template = "{soldier} places {location} in space {space}"


class HostilesDue(Event):
    location: str
    value: int
    resources: int
    tag = "HostilesDue"
    tone = "quiet"

    def text(self) -> str:
        return f"{self.location} has Hostile value {max(0, self.value)} at {self.resources} Resources"


class Moved(Event):
    soldier: str
    space: int
    location: str
    tag = "Moved"
    template = "{soldier} moves to space {space}, {location}"


class Activated(Event):
    soldier: str
    objective: str
    tag = "Activated"
    template = "{soldier} activates the Objective, {objective}"


class Attacked(OfHostile):
    soldier: str
    foe: str
    weapon: str
    dice: tuple[int, ...]
    changes: tuple[tuple[str, int], ...]
    needs: int
    cover_roll: ModifiedDie
    cover: int
    kills: int
    suppresses: int
    tag = "Attacked"

    def text(self) -> str:
        if len(self.dice) == 1:
            rolled = str(ModifiedDie(self.dice[0], self.changes))
        else:
            rolled = ", ".join(map(str, self.dice)) + (f" (each {_listed(self.changes)})" if self.changes else "")
        verb = "hits" if ModifiedDie(max(self.dice), self.changes).total >= self.needs else "misses"
        return (
            f"{self.soldier} {verb} {self.foe} with {self.weapon}: {rolled} needs {self.needs}; "
            f"cover {self.cover_roll} needs {self.cover}: {self.results(self.kills, self.suppresses)}"
        )


class Reticles(OfHostile):
    hostile: str
    active: int
    suppressed: int
    kills: int = 0  # The reticles that it has just lost.
    by: str = ""  # The Soldier whose Kills they are, if any.
    source: str = ""  # The weapon or card.
    tag = "Reticles"
    template = "{hostile}: {active} active, {suppressed} suppressed"
    tone = "quiet"


class Eliminated(OfHostile):
    hostile: str
    soldier: str
    xp: int
    kills: int = 0  # These three are as in Reticles.
    by: str = ""
    source: str = ""
    tag = "Eliminated"
    tone = "good"

    def text(self) -> str:
        return f"{self.hostile} eliminated: {self.soldier} gains {self.xp or 'no'} XP"


class TargetHit(Event):
    target: str
    hits: int
    left: int
    by: str = ""  # These two are as in Reticles.
    source: str = ""
    tag = "TargetHit"
    tone = "good"

    def text(self) -> str:
        after = f"{self.left} more to go" if self.left else "destroyed"
        return f"{self.target} takes {plural(self.hits, 'Hit')}: {after}"


class WeaponEmpty(Event):
    soldier: str
    weapon: str
    tag = "WeaponEmpty"
    template = "{soldier}'s {weapon} is empty"
    tone = "bad"


class Played(Event):
    soldier: str
    verb: str
    card: str
    on: str = ""
    upgraded: bool = False
    tag = "Played"

    def text(self) -> str:
        aimed = f" on {'space ' if self.on.isdigit() else ''}{self.on}" if self.on else ""
        return f"{self.soldier} {self.verb}s {self.card}{aimed}{', upgraded' if self.upgraded else ''}"


class PaidXp(Event):
    soldier: str
    xp: int
    left: int
    tag = "PaidXp"
    template = "{soldier} pays {xp} XP and has {left}"
    tone = "quiet"


class Arrived(OfHostile):
    hostile: str
    value: int
    space: int
    target: str
    marked: bool = False
    card: str = ""  # Its name without the number of a copy.
    tag = "Arrived"
    tone = "bad"

    def text(self) -> str:
        mark = ", marked" if self.marked else ""
        return f"{self.hostile} (value {self.value}) placed in space {self.space}, targeting {self.target}{mark}"


class HostileMoved(OfHostile):
    hostile: str
    space: int
    target: str
    way: str
    tag = "HostileMoved"
    template = "{hostile} moves to space {space}, {way} {target}"


class HostileRolled(OfHostile):
    hostile: str
    target: str
    roll: ModifiedDie
    cover_roll: ModifiedDie
    cover: int
    result: str
    tag = "HostileRolled"

    def text(self) -> str:
        return (
            f"{self.hostile} attacks {self.target}: {self.roll} is {self.result}; "
            f"cover {self.cover_roll} needs {self.cover}"
        )


class Wounded(Event):
    soldier: str
    wounds: int
    health: int
    cause: str = ""
    tag = "Wounded"
    tone = "bad"

    def text(self) -> str:
        return f"{self.soldier} takes {plural(self.wounds, 'Wound')}: Health {self.health}"


class Suppressed(Event):
    soldier: str
    cause: str
    counters: int
    tag = "Suppressed"
    template = "{soldier} is suppressed, {cause}: Suppress {counters}"
    tone = "bad"


class Healed(Event):
    soldier: str
    amount: int
    health: int
    tag = "Healed"
    template = "{soldier} heals {amount}: Health {health}"
    tone = "good"


class LeftPlay(Event):
    soldier: str
    status: str
    tag = "LeftPlay"
    tone = "bad"

    def text(self) -> str:
        return f"{self.soldier} is {STATUS_WORDS[self.status]}"


class TimerMoved(Event):
    timer: int
    tag = "TimerMoved"
    template = "The timer goes to {timer}"


class Completed(Event):
    objective: str
    tag = "Completed"
    template = "The Objective, {objective}, is complete"
    tone = "good"


class ManualText(Event):
    card: str
    words: str
    tag = "ManualText"
    template = "Yours to apply, from {card}: {words}"
    tone = "heading"
