"""Changes to what a Location prints, for good or for a while (LOC-11)."""

from msgspec.structs import replace

from cards.effects import Alter
from cards.kinds import RouteCard
from mission.cardgame.rules.state.effect_steps import Cause, EffectStep, Lasting
from mission.cardgame.rules.state.game_state import CardState


def _altered(card: RouteCard, change: Alter) -> RouteCard:
    environ = change.environ if change.only_environ else (*card.environ, *change.environ)
    numbers = {
        name: value for name in ("entrance", "engage", "reinforce") if (value := getattr(change, name)) is not None
    }
    return replace(
        card,
        traits=tuple(dict.fromkeys((*card.traits, *change.traits))),
        rules=tuple(dict.fromkeys((*card.rules, *change.rules))),
        environ=tuple({each.kind: each for each in environ}.values()),
        always_reinforces=card.always_reinforces or change.always_reinforces,
        **numbers,
    )


def alter_location(state: CardState, change: Alter, cause: Cause) -> None:
    space = state.space(cause.space)
    assert space.card is not None
    if change.lasts:
        space.unaltered = space.unaltered or space.card
        held = Lasting(cause.source, "altered", space=cause.space, steps=(EffectStep(change, cause),))
        state.lasting += (held if change.lasts == "turn" else replace(held, until="mission", event=cause.event),)
    elif space.unaltered:
        space.unaltered = _altered(space.unaltered, change)
    else:
        space.card = _altered(space.card, change)
    refresh_location(state, cause.space)


def refresh_location(state: CardState, number: int) -> None:
    """Makes the space's card agree with the changes that are still in force."""
    space = state.space(number)
    if (card := space.unaltered) is None:
        return
    steps = [step for each in state.lasting if (each.what, each.space) == ("altered", number) for step in each.steps]
    for step in steps:
        assert isinstance(step.effect, Alter)
        card = _altered(card, step.effect)
    space.card, space.unaltered = card, space.unaltered if steps else None
