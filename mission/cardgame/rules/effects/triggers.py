"""Moments of play: the triggers that they set off, and the cards that may answer them (CRD-11)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from cards.effects import Remind, Trigger
from cards.kinds import Card, Gear, WeaponCard
from cards.terms import STEPS_OF_PLAY
from mission.cardgame.rules.effects.conditions import about
from mission.cardgame.rules.effects.copies import Owner, spend_item, trigger_key
from mission.cardgame.rules.effects.modifiers import cards_in_play, holds, table_holds, traits_of
from mission.cardgame.rules.state.effect_log_events import Triggered
from mission.cardgame.rules.state.effect_steps import (
    NO_TRAITS,
    Cause,
    EffectStep,
    Resolving,
    Situation,
    Window,
    steps_of,
)
from mission.cardgame.rules.state.game_state import CardState, Hostile, Soldier, names_of
from mission.core.events import Note

if TYPE_CHECKING:
    from mission.cardgame.rules.game import CardGame


MOST_CHAINED = 1000  # Effects can set off at most this many others in one turn.
# These concern every Soldier, wherever they happen.
AT_LARGE = ("hostile-drawn", "event", "reinforced", "hostile-moves")
# At these, "this Location" is the moment's own.
OF_THE_PLACE = ("placed", "activated", "entrance", "cleared", "vacated", "left", *AT_LARGE)
PROMPTS = {
    "start": "The mission starts.",
    "turn-start": "The Soldier turn begins.",
    "turn-end": "The Soldier turn ends.",
    "hostile-turn-end": "The Hostile turn ends.",
    "timer": "The timer has moved.",
    "placed": "{place} is placed.",
    "activated": "{place} is activated.",
    "entered": "{soldier} has entered {place}.",
    "cleared": "{place} is clear of Hostiles.",
    "vacated": "No Hostile is left in {place}.",
    "wounded": "{soldier} is wounded.",
    "downed": "{soldier} is Downed.",
    "kill": "{soldier} has inflicted a Kill on {hostile}.",
    "eliminated": "{hostile} is eliminated.",
    "hostile-drawn": "{hostile} is drawn.",
    "hostile-enters": "{hostile} has entered {place}.",
    "event": "An Event is drawn for {place}.",
    "healed": "{soldier} is healed.",
    "suppressed": "{soldier} is suppressed.",
    "falling": "{soldier} is about to be Downed.",
    "left": "{soldier} has left {place}.",
    "reinforced": "{hostile} arrives as a reinforcement.",
    "hostile-moves": "{hostile} is about to move.",
    "missed": "{hostile} has inflicted no Wound.",
}


class Happening(NamedTuple):
    at: str
    soldiers: Sequence[Soldier]
    space: int | None
    hostile: Hostile | None
    situation: Situation | None


class InPlay(NamedTuple):
    """A card in play, with the piece or space that it belongs to. A card with neither concerns the whole game."""

    card: Card
    soldier: Soldier | None = None
    hostile: Hostile | None = None
    space: int | None = None
    event: int = 0  # An Event's number, if its effects refer to it.

    @property
    def owner(self) -> Owner:
        return self.soldier.name if self.soldier else self.hostile.id if self.hostile else self.space


def announce(
    game: CardGame,
    at: str,
    soldiers: Sequence[Soldier] = (),
    space: int | None = None,
    hostile: Hostile | None = None,
    situation: Situation | None = None,
) -> None:
    """Queues the triggers and reactions for this moment in `state.due`. They resolve after the caller's work."""
    if at not in game.setup.moments:
        return
    state, happening = game.state, Happening(at, soldiers, space, hostile, situation)
    steps = _take_waiting(game, happening)
    copies: dict[tuple[str, int, Owner], int] = {}
    for held in cards_at_work(game, inactive=at == "start"):
        for index, trigger in enumerate(held.card.all_triggers):
            if trigger.at == at:
                key = (held.card.id, index, held.owner)
                copies[key] = copies.get(key, 0) + 1
                if copies[key] == 1 or not _is_own_attack(held, happening):  # Only one copy of a weapon is fired.
                    steps += _set_off(game, held, index, trigger, happening)
    queue(game, steps)
    if at not in STEPS_OF_PLAY:
        place = state.space(space).card if space else None
        prompt = PROMPTS[at].format(
            soldier=", ".join(names_of(soldiers)), hostile=hostile and hostile.name, place=place and place.name
        )
        tested = _situation(game, happening, space)
        state.due += (Window(prompt, at, names_of(soldiers), space, hostile.id if hostile else 0, tested),)


def queue(game: CardGame, steps: Sequence[EffectStep]) -> None:
    if steps and may_chain(game, len(steps)):
        game.state.due += (Resolving(tuple(steps)),)


def may_chain(game: CardGame, effects: int = 0, draws: int = 0) -> bool:
    """Counts the effects and draws that other effects set off, and stops at a limit, so that no pack can loop."""
    state = game.state
    if _is_capped(state):
        return False
    state.chained += effects
    state.chained_draws += draws
    if _is_capped(state):
        game.record(Note(f"Cards have set off {MOST_CHAINED} effects this turn: no more are resolved", rule="CRD-11"))
    return not _is_capped(state)


def _is_capped(state: CardState) -> bool:
    return state.chained + state.chained_draws > MOST_CHAINED


def cards_at_work(game: CardGame, inactive: bool = False) -> Iterator[InPlay]:
    """The Mission, the Situation, the route, the Events that stay, the Hostiles and the Soldiers' cards, in order."""
    state = game.state
    yield InPlay(state.mission)
    if game.setup.situation:
        yield InPlay(game.setup.cards[game.setup.situation])
    for space in state.route[1:]:
        if space.card and (inactive or not state.is_closed(space.number)):
            yield InPlay(space.card, space=space.number)
    for lasting in state.lasting:
        if lasting.card:
            number = (lasting.event or 0) if lasting.card.refers_to_itself else 0
            yield InPlay(lasting.card, None, state.hostile_with(lasting.hostile), lasting.space, number)
    yield from (InPlay(hostile.card, hostile=hostile) for hostile in state.hostiles)
    yield from (InPlay(card, soldier) for soldier in state.team for card in cards_in_play(soldier))


def _take_waiting(game: CardGame, happening: Happening) -> list[EffectStep]:
    state = game.state
    due = [
        each
        for each in state.lasting
        if each.what == "later" and each.steps[0].cause.timing == happening.at and each.space in (None, happening.space)
        if not (each.soldier and happening.soldiers) or each.soldier in names_of(happening.soldiers)
    ]
    if due:
        state.lasting = tuple([each for each in state.lasting if each not in due])
    return [step for each in due for step in each.steps]


def _is_own_attack(held: InPlay, happening: Happening) -> bool:
    return isinstance(held.card, WeaponCard) and happening.at in ("attack", "rolled", "kill")


def _concerns(held: InPlay, happening: Happening) -> bool:
    if held.soldier:
        weapon = happening.situation.weapon_id if happening.situation else None
        if _is_own_attack(held, happening) and weapon != held.card.id:
            return False
        if happening.soldiers:
            return held.soldier.name in names_of(happening.soldiers)
        return happening.at in AT_LARGE or happening.space in (None, held.soldier.space)
    if held.hostile:
        if happening.hostile:
            return happening.hostile is held.hostile
        return happening.space in (None, held.hostile.space)
    return held.space is None or happening.space in (None, held.space)


def _situation(game: CardGame, happening: Happening, space: int | None) -> Situation:
    if happening.situation:
        return happening.situation
    situation = Situation(traits_of(game.state, space) if space else NO_TRAITS)
    if hostile := happening.hostile:
        return about(game.state, hostile, situation)
    return situation


def _set_off(game: CardGame, held: InPlay, index: int, trigger: Trigger, happening: Happening) -> list[EffectStep]:
    if not (trigger.anywhere or _concerns(held, happening)):
        return []
    state, cause = game.state, _cause(game, held, happening)
    if trigger.when:
        concerned, space = happening.soldiers or state.named(cause.soldiers), happening.space or cause.space
        if not (
            holds(trigger.when, _situation(game, happening, space))
            and table_holds(state, trigger.when, concerned, space, trigger.at)
        ):
            return []
    if trigger.once:
        period = {"mission": "", "soldier": names_of(happening.soldiers), "turn": state.turn}[trigger.once]
        if not _spend_once(game, held, index, period):
            return []
    if not _is_capped(state) and not all(isinstance(effect, Remind) for effect in trigger.effects):
        game.record(Triggered(held.card.name, trigger.at, rule="CRD-11"))
    return steps_of(trigger.effects, cause)


def copies_at_work(game: CardGame, card: Card, owner: Owner) -> int:
    return sum(held.card.id == card.id and held.owner == owner for held in cards_at_work(game))


def _spend_once(game: CardGame, held: InPlay, index: int, period: object) -> bool:
    """Uses up one copy's trigger for this period. Gives False if every copy has fired already."""
    if held.soldier and isinstance(held.card, Gear):
        return spend_item(held.soldier, held.card.id, f"{index} {period}", 1)
    key = trigger_key(held.card, index, held.owner, period)
    if game.state.spent.count(key) >= copies_at_work(game, held.card, held.owner):
        return False
    game.state.spent += (key,)
    return True


def _cause(game: CardGame, held: InPlay, happening: Happening) -> Cause:
    state, hostile = game.state, held.hostile or happening.hostile
    user = held.soldier or (happening.soldiers[0] if happening.at in ("kill", "rolled") else None)
    if held.soldier:
        soldiers: Sequence[Soldier] = [held.soldier]
        space = happening.space if happening.space and happening.at in OF_THE_PLACE else held.soldier.space
    elif own := held.hostile.space if held.hostile else held.space:
        space, soldiers = own, happening.soldiers or (state.team if happening.at == "start" else state.soldiers_in(own))
    else:
        soldiers = happening.soldiers or state.team
        space = happening.space or soldiers[0].space
    return Cause(
        held.card.name,
        names_of(soldiers),
        space,
        user.name if user else None,
        timing=happening.at,
        subject=hostile.id if hostile else 0,
        situation=happening.situation,
        event=held.event,
    )
