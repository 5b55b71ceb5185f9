"""What each Soldier and each card did in a game. The debrief, campaigns, the review and `simulate` all count here."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec import Struct

from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.state import log_events as e
from mission.cardgame.rules.state.effect_log_events import EventDrawn, GainedXp
from mission.core.events import Event
from mission.core.result import CardUse


class SoldierDeeds(Struct):
    attacks: int = 0
    kills: int = 0  # The reticles that were there to kill, whether by a weapon or by a card.
    hits: int = 0  # On targets.
    eliminated: int = 0
    xp: int = 0  # Earned, whether or not it was spent.
    wounds: int = 0  # Taken.
    locations: int = 0
    cards: int = 0


class CardDeeds(Struct):
    drawn: int = 0
    played: int = 0
    attacks: int = 0
    kills: int = 0
    hits: int = 0
    wounds: int = 0  # Caused.


class Deeds:
    """Both tables are by name. What no Soldier caused, such as a trap's Kills, counts only for its card."""

    def __init__(self, events: Iterable[Event]) -> None:
        self.soldiers: defaultdict[str, SoldierDeeds] = defaultdict(SoldierDeeds)
        self.cards: defaultdict[str, CardDeeds] = defaultdict(CardDeeds)
        for event in events:
            self._count(event)
        self.soldiers.pop("", None)

    def _count(self, event: Event) -> None:
        soldiers, cards = self.soldiers, self.cards
        match event:
            case e.Drew():
                for name in event.cards:
                    cards[name].drawn += 1
            case EventDrawn():
                cards[event.name].drawn += 1
            case e.Arrived():
                cards[event.card].drawn += 1
            case e.Placed():
                soldiers[event.soldier].locations += 1
                cards[event.location].played += 1
            case e.Played():
                soldiers[event.soldier].cards += 1
                cards[event.card].played += 1
            case e.Attacked():
                soldiers[event.soldier].attacks += 1
                cards[event.weapon].attacks += 1
            case e.Reticles() | e.Eliminated() if event.kills:
                soldiers[event.by].kills += event.kills
                cards[event.source].kills += event.kills
                if isinstance(event, e.Eliminated):
                    soldiers[event.by].eliminated += 1
                    soldiers[event.soldier].xp += max(event.xp, 0)
            case e.TargetHit():
                soldiers[event.by].hits += event.hits
                cards[event.source].hits += event.hits
            case GainedXp():
                soldiers[event.soldier].xp += max(event.xp, 0)
            case e.Wounded():
                soldiers[event.soldier].wounds += event.wounds
                cards[event.cause].wounds += event.wounds

    def team(self) -> SoldierDeeds:
        every = self.soldiers.values()
        return SoldierDeeds(*(sum(getattr(each, deed) for each in every) for deed in SoldierDeeds.__struct_fields__))


def card_uses(game: CardGame, events: Iterable[Event]) -> dict[str, CardUse]:
    """A card that attacks is played once, and a weapon once for each attack."""
    return {
        name: CardUse(card.drawn, max(card.played, card.attacks), card.kills, card.wounds, card.hits)
        for name, card in Deeds(events).cards.items()
    }
