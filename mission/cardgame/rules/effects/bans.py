"""What the cards in play forbid (CRD-16)."""

from cards.kinds import Card, LocationCard
from mission.cardgame.rules.effects.modifiers import Situation, in_force, traits_of
from mission.cardgame.rules.state.game_state import CardState, Foe, Hostile, Soldier
from mission.core.errors import Refusal


def _refusal(
    state: CardState, what: str, subject: Soldier | Hostile | int, situation: Situation, soldier: Soldier, deed: str
) -> Refusal | None:
    bans = in_force(state, subject, situation, stats=(f"ban-{what}",), weapon=situation.weapon_id, opponent=soldier)
    return Refusal(f"{bans[0].source} forbids {soldier.name} to {deed}.", "CRD-16") if bans else None


def leaving_ban(state: CardState, soldier: Soldier) -> Refusal | None:
    return _refusal(state, "move", soldier, Situation(traits_of(state, soldier.space)), soldier, "move")


def moving_ban(state: CardState, soldier: Soldier, space: int) -> Refusal | None:
    entering = Situation(traits_of(state, space))
    return leaving_ban(state, soldier) or _refusal(state, "enter", space, entering, soldier, f"enter space {space}")


def attacking_ban(state: CardState, soldier: Soldier, foe: Foe, situation: Situation) -> Refusal | None:
    deed = f"make that attack on {foe.name}"
    return (
        _refusal(state, "attack", soldier, situation, soldier, deed)
        or _refusal(state, "attack-into", foe.space, situation, soldier, deed)
        or (_refusal(state, "attack-into", foe, situation, soldier, deed) if isinstance(foe, Hostile) else None)
    )


def playing_ban(state: CardState, soldier: Soldier, card: Card) -> Refusal | None:
    situation = Situation(traits_of(state, soldier.space), marks=card.called)
    return _refusal(state, "play", soldier, situation, soldier, f"play {card.name}")


def placing_ban(state: CardState, soldier: Soldier, card: LocationCard, space: int) -> Refusal | None:
    situation = Situation(card.trait_set, marks=card.called)
    return _refusal(state, "place", space, situation, soldier, f"place {card.name} in space {space}")


def activating_ban(state: CardState, soldier: Soldier) -> Refusal | None:
    """Its `location` and `card` are those of the Location in which the Soldier stands."""
    card = state.space(soldier.space).card
    assert card is not None
    situation = Situation(card.trait_set, marks=card.called)
    return _refusal(state, "activate", state.objective_space, situation, soldier, f"activate from {card.name}")
