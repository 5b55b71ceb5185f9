"""What each card did in one game, for a designer's figures."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from cards.kinds import HostileCard
from mission.cardgame.rules import events as e
from mission.cardgame.rules.effect_events import EventDrawn, Struck
from mission.cardgame.rules.game import CardGame
from mission.core.events import Event
from mission.core.result import CardUse


def card_uses(game: CardGame, events: Sequence[Event]) -> dict[str, CardUse]:
    """By name. Kills count only the reticles that were there to kill, and Hits on a target."""
    cards = game.known_cards().values()
    hostiles = {card.name: card for card in cards if isinstance(card, HostileCard)}
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    reticles: dict[int, int] = {}  # That each Hostile has left.
    striking = "unknown"
    for event in events:
        match event:
            case e.Drew():
                for name in event.cards:
                    counts[name]["drawn"] += 1
            case EventDrawn():
                counts[event.name]["drawn"] += 1
            case e.Arrived():
                card = hostiles.get(event.hostile) or hostiles[re.sub(r" \d+$", "", event.hostile)]
                counts[card.name]["drawn"] += 1
                reticles[event.id] = card.reticles
            case e.Placed():
                counts[event.location]["played"] += 1
            case e.Played():
                counts[event.card]["played"] += 1
            case e.Attacked():
                striking = event.weapon
                counts[striking]["attacks"] += 1
            case Struck():
                striking = event.source
            case e.Reticles() | e.Eliminated() if event.id in reticles:
                left = event.active + event.suppressed if isinstance(event, e.Reticles) else 0
                if left < reticles[event.id]:
                    counts[striking]["kills"] += reticles[event.id] - left
                reticles[event.id] = left
            case e.TargetHit():
                counts[striking]["kills"] += event.hits
            case e.Wounded():
                counts[event.cause]["wounds"] += event.wounds
    # A card that attacks is played once, and a weapon once for each attack.
    return {
        name: CardUse(count["drawn"], max(count["played"], count["attacks"]), count["kills"], count["wounds"])
        for name, count in counts.items()
    }
