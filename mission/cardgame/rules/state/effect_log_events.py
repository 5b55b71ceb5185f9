"""The log's events for what cards and keywords do."""

from cards.names import plural
from mission.cardgame.rules.state.log_events import ModifiedDie, OfHostile
from mission.core.events import Event


class GainedXp(Event):
    soldier: str
    xp: int
    total: int
    tag = "GainedXp"
    template = "{soldier} gains {xp} XP"


class SuppressRemoved(Event):
    soldier: str
    counters: int  # This many are left.
    tag = "SuppressRemoved"
    template = "{soldier} now has Suppress {counters}"


class Recovered(Event):
    soldier: str
    counters: int  # This many are left.
    tag = "Recovered"
    template = "{soldier} recovers: Suppress {counters}"


class Granted(Event):
    soldier: str
    action: str
    amount: int
    tag = "Granted"

    def text(self) -> str:
        return f"{self.soldier} has {plural(self.amount, 'free ' + self.action)} this turn"


class Shielded(Event):
    space: int
    tag = "Shielded"
    template = "Space {space} is shielded from outside fire this turn"


class EntranceLowered(Event):
    space: int
    amount: int
    tag = "EntranceLowered"
    template = "The Entrance cost of space {space} drops by {amount}"


class Reloaded(Event):
    soldier: str
    weapon: str
    ammo: int
    tag = "Reloaded"

    def text(self) -> str:
        left = f": {self.ammo} ammo left" if self.ammo else ""
        return f"{self.soldier} reloads {self.weapon}{left}"


class Expended(Event):
    soldier: str
    weapon: str
    left: int
    tag = "Expended"
    template = "{soldier} expends {weapon}: {left} left"


class GainedAmmo(Event):
    soldier: str
    weapon: str
    ammo: int
    tag = "GainedAmmo"
    template = "{soldier} gains {ammo} ammo for {weapon}"


class TableRolled(Event):
    source: str
    die: int
    idle: bool  # Its row does nothing.
    tag = "TableRolled"

    def text(self) -> str:
        return f"The roll for {self.source} is {self.die}{': nothing happens' if self.idle else ''}"


class AttackCancelled(OfHostile):
    hostile: str
    tag = "AttackCancelled"
    template = "The attack of {hostile} is cancelled"


class AttackRedirected(OfHostile):
    hostile: str
    target: str
    tag = "AttackRedirected"
    template = "The attack of {hostile} turns on {target}"


class Retargeted(OfHostile):
    hostile: str
    target: str
    tag = "Retargeted"
    template = "{hostile} now targets {target}"


class Struck(OfHostile):
    """Results that a card inflicts with no roll."""

    source: str
    foe: str
    kills: int
    suppresses: int
    tag = "Struck"

    def text(self) -> str:
        return f"{self.source} strikes {self.foe}: {self.results(self.kills, self.suppresses)}"


class HostileLeft(OfHostile):
    hostile: str
    how: str
    tag = "HostileLeft"
    template = "{hostile} leaves play {how}"


class Triggered(Event):
    """A moment has set off a card's text."""

    card: str
    moment: str
    tag = "Triggered"
    template = "{card} takes effect"
    tone = "quiet"


class Recalled(Event):
    """Manual text, shown again at the roll or step that it touches."""

    card: str
    words: str
    moment: str
    tag = "Recalled"
    template = "Remember {card}: {words}"
    tone = "heading"


class Chose(Event):
    card: str
    option: str
    tag = "Chose"
    template = "{card}: {option}"
    tone = "quiet"


class EventDrawn(Event):
    name: str
    card: str  # Its id.
    space: int
    says: str
    tag = "EventDrawn"
    template = "Event in space {space}, {name}: {says}"
    tone = "heading"


class EventEnded(Event):
    name: str
    how: str = "is discarded"
    tag = "EventEnded"
    template = "{name} {how}"


class CountersChanged(Event):
    soldier: str
    counter: str
    change: int
    left: int
    tag = "CountersChanged"

    def text(self) -> str:
        verb = "gains" if self.change > 0 else "spends"
        return f"{self.soldier} {verb} {abs(self.change)} {self.counter} and has {self.left}"


class Tested(Event):
    """A d10 against a number: Environ, Pick and their like."""

    soldier: str
    test: str
    roll: ModifiedDie
    needs: int
    tag = "Tested"

    def text(self) -> str:
        verb = "passes" if self.roll.total >= self.needs else "fails"
        return f"{self.soldier} {verb} {self.test}: {self.roll} needs {self.needs}"


class GearFound(Event):
    soldier: str
    gear: str
    tag = "Found"
    template = "{soldier} finds {gear}"
    tone = "good"


class Deployed(Event):
    soldier: str
    gear: str
    tag = "Deployed"
    template = "{soldier} deploys {gear}"


class Engaged(OfHostile):
    soldier: str
    hostile: str
    tag = "Engaged"
    template = "{soldier} engages {hostile} hand to hand"
