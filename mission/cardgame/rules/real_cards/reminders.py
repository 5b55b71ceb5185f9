"""Reminds the player, at a roll, of any card text that they must apply to it (CRD-6)."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import TYPE_CHECKING

from cards.kinds import Card, WeaponCard
from mission.cardgame.rules.effects.modifiers import cards_in_play
from mission.cardgame.rules.state.effect_log_events import Recalled
from mission.cardgame.rules.state.game_state import Foe, Hostile, Soldier
from mission.cardgame.rules.state.log_events import Attacked, HostileRolled, ManualText
from mission.core.events import Event

if TYPE_CHECKING:
    from mission.cardgame.rules.game import CardGame

OF_A_HOSTILES_ROLL = ("before-roll", "after-roll", "wounds")


def texts_before(events: Sequence[Event]) -> list[tuple[str, str]]:
    """Each card and text that has been shown since the last roll among the events."""
    since = list(takewhile(lambda event: not isinstance(event, Attacked | HostileRolled), reversed(events)))
    shown = (event for event in reversed(since) if isinstance(event, ManualText | Recalled))
    return list(dict.fromkeys((event.card, event.words) for event in shown))


def recall_for_attack(game: CardGame, soldier: Soldier, weapon: str, foe: Foe) -> None:
    held = [card for card in cards_in_play(soldier) if not isinstance(card, WeaponCard) or card.id == weapon]
    _recall(game, held, soldier, foe, ("attack",))


def recall_for_defence(game: CardGame, soldier: Soldier, hostile: Hostile) -> None:
    held = [card for card in cards_in_play(soldier) if not isinstance(card, WeaponCard)]
    _recall(game, held, soldier, hostile, OF_A_HOSTILES_ROLL)


def _recall(game: CardGame, held: Iterable[Card], soldier: Soldier, foe: Foe, moments: Sequence[str]) -> None:
    """Text with no timing may affect any roll of the attacker or the defender, or any roll in their Locations."""
    state, shown = game.state, texts_before(game.events)
    places = (state.space(soldier.space).card, state.space(foe.space).card)
    for card in (*held, foe.card if isinstance(foe, Hostile) else None, *places):
        if card is None or (card.recall and set(card.recall).isdisjoint(moments)):
            continue
        for words in card.manual:
            if (card.name, words) not in shown:
                shown.append((card.name, words))
                game.record(Recalled(card.name, words, moments[0], rule="CRD-6"))
