"""`search` takes two states with one key for the same position, so the key must tell apart all that play depends on."""

from msgspec import Struct
from msgspec.structs import replace

import mission
from cards.kinds import ActionCard, Card
from mission.cardgame.bot.position import position
from mission.cardgame.rules.state.effect_steps import Lasting
from mission.cardgame.rules.state.game_state import Hostile, Redrawing, Target, Upkeep

LEFT_OUT = {
    "only the dice": {"CardState.seed", "CardState.counts"},
    "search looks only at games under way": {"CardState.begun", "CardState.result"},
    "fixed for the game": {"CardState.mission", "Objective.card", "Space.number", "Soldier.name", "Soldier.points"},
    "only told to the player": {"Soldier.wounded_by"},
    "only in games with real cards, which have no key": {"Soldier.unseen"},
}


class Other:
    """Unlike any value of a field, and usable as whatever the field holds."""

    def __getattr__(self, name):
        return self

    def __call__(self):
        return self

    def __iter__(self):
        yield self


def unlike(value):
    if isinstance(value, bool):
        return not value
    if isinstance(value, int):
        return value + 1
    if isinstance(value, Card):
        return replace(value, id="other")
    if isinstance(value, tuple | list) and value:
        return value[1:]
    return Other()


def variations(value):
    """For each field of each part of the value: its name, and the whole value with only that field changed."""
    if isinstance(value, tuple | list):
        for at, part in enumerate(value):
            yield from ((name, type(value)([*value[:at], new, *value[at + 1 :]])) for name, new in variations(part))
    elif isinstance(value, Struct) and not isinstance(value, Card):
        for field in value.__struct_fields__:
            held = getattr(value, field)
            yield f"{type(value).__name__}.{field}", replace(value, **{field: unlike(held)})
            yield from ((name, replace(value, **{field: new})) for name, new in variations(held))


def with_a_part_of_every_kind():
    game = mission.new_game("first-contact", 1)
    state, cards = game.state, game.setup.cards
    action = next(card for card in cards.values() if isinstance(card, ActionCard))
    state.soldiers = [replace(state.soldiers[0], retained=(action,))]
    state.hostiles = [Hostile("Foe", cards[game.setup.hostile_deck[0]], 1, "Ada", 1)]
    state.targets, state.obstacles = [Target("Pump", 2, 1)], [Target("Wire", 1, 1, event=1)]
    state.lasting = (Lasting("Smoke", "shield"),)
    state.pending = (Redrawing("Ada", (action,)), Upkeep("Ada", action))
    return game


def test_a_position_covers_every_field_of_the_state():
    """A new field must join `position`, or be named in LEFT_OUT with the reason."""
    game = with_a_part_of_every_kind()
    key, ignored = position(game), set()
    assert key is not None
    for name, state in list(variations(game.state)):
        game.restore(state)
        if position(game) in {key}:
            ignored.add(name)
    assert ignored == set().union(*LEFT_OUT.values())
