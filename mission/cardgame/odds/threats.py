"""What else could harm the team when the turn ends, apart from the attacks of the Hostiles in play."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from cards import effects as fx
from cards.kinds import Card, HostileCard
from cards.notation import numbers
from cards.terms import HOSTILE_TURN
from mission.cardgame.rules.effects.lasting import counters_of
from mission.cardgame.rules.effects.triggers import cards_at_work
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.state.effect_steps import Window
from mission.cardgame.rules.state.game_state import (
    AttackStep,
    Declared,
    Entering,
    Incoming,
    Redrawing,
    Soldier,
    Upkeep,
)
from mission.cardgame.rules.turn.environ import hardy, printed_wounds, rolls_due
from mission.cardgame.rules.turn.hostile_turn import reinforcement_draws

EVERY_TURN = ("turn-end", "timer", "hostile-turn-end", "turn", "turn-start")
IN_A_FIGHT = (
    *HOSTILE_TURN,
    "wounded",
    "downed",
    "hostile-enters",
    "vacated",
    "falling",
    "suppressed",
    "healed",
    "missed",
    "hostile-moves",
)
HARMLESS = (
    *(fx.GainXp, fx.Draw, fx.DiscardCards, fx.FetchLocation, fx.GainAmmo, fx.ReloadWeapon, fx.Grant, fx.Remind),
    *(fx.ForSoldiers, fx.ForHostiles, fx.If, fx.Later, fx.ChooseOne, fx.RollTable, fx.PayOr, fx.Check),
    *(fx.ForLocations, fx.DoTask, fx.LoseAction),
)
QUIET = (Declared, Entering, Redrawing, AttackStep, Incoming, Upkeep, Window)
BEFORE_REINFORCING = ("soldier turn", "objective check")


class Threats(NamedTuple):
    environ: dict[str, set[str]]  # An Environ may harm these Soldiers, with a "wound", a "suppress" or either.
    general: bool  # Reinforcements, a card's text or a route rule, any of which might reach any Soldier.

    @property
    def any(self) -> bool:
        return self.general or bool(self.environ)


def threats(game: CardGame) -> Threats:
    """It may name a threat that comes to nothing, but it never leaves one out."""
    state = game.state
    rollers = state.team if state.phase == "soldier turn" else ()
    environ = {soldier.name: harms for soldier in rollers if (harms := _environ_harms(game, soldier))}
    moments = (*EVERY_TURN, *IN_A_FIGHT) if state.hostiles or environ else EVERY_TURN
    general = (
        any(not isinstance(effect, HARMLESS) for effect in fx.walk(_effects_at(game, moments)))
        or any(not isinstance(each, QUIET) for each in (*state.due, *state.pending))
        or any(rule.acts_between_turns(game) for rule in game.setup.rules)
        or may_reinforce(game)
        or (bool(state.hostiles) and _attacks_may_change(game, environ))
    )
    return Threats(environ, general)


def _environ_harms(game: CardGame, soldier: Soldier) -> set[str]:
    """The penalty of each Environ for which they have more rolls to make than Hardy counters to spend (ENV-2)."""
    state, usual = game.state, game.setup.options.environ_penalty
    card = state.space(soldier.space).card
    if not (card and card.environ):
        return set()
    rolls = Counter(hardy(each.kind) for each in card.environ for _ in range(rolls_due(state, soldier, each)))
    unguarded = rolls - counters_of(state, soldier)
    kinds = [each.kind for each in card.environ if hardy(each.kind) in unguarded]
    harms: set[str] = {"wound" if printed_wounds(state, soldier, kind) else usual for kind in kinds}
    return harms - {"none"}


def _effects_at(game: CardGame, moments: tuple[str, ...]) -> Iterator[fx.Effect]:
    for held in cards_at_work(game):
        for trigger in held.card.triggers:
            if trigger.at in moments:
                yield from trigger.effects
    for lasting in game.state.lasting:
        yield from (step.effect for step in lasting.steps if step.cause.timing in moments)


def _attacks_may_change(game: CardGame, environ: dict[str, set[str]]) -> bool:
    """An Environ may Down a Hostile's target first, and a retained card may lapse with its bonuses."""
    wounds = any("wound" in harms for harms in environ.values())
    retained = any(card.always for soldier in game.state.team for card in soldier.retained)
    sweeps = any(hostile.card.sweeps for hostile in game.state.hostiles)
    return (
        wounds or retained or sweeps or (game.state.varying and any(map(_follows_wounds, game.known_cards().values())))
    )


def _follows_wounds(card: Card) -> bool:
    """Whether it has a bonus that may change between two attacks of one step."""
    counts = any(getattr(each, "per", None) in ("wound", "soldier") for each in card.every_modifier)
    return counts or not card.condition_parts.isdisjoint(
        ("health", "wounded", "alone", "has", "behind", "hostiles_in_play")
    )


def may_reinforce(game: CardGame) -> bool:
    state = game.state
    if state.phase not in BEFORE_REINFORCING or state.reinforcements_stopped:
        return False
    if any(
        space.card and "reinforce" in space.card.unknown for space in state.route if state.soldiers_in(space.number)
    ):
        return True
    wanted = {value for _, _, span in reinforcement_draws(state) for value in numbers(span)}
    if not wanted or has_unlisted_hostiles(game):
        return bool(wanted)
    pile = {*state.hostile_deck.cards, *state.hostile_deck.discards}
    return any(game.card(HostileCard, card_id).value in wanted for card_id in pile)


def has_unlisted_hostiles(game: CardGame) -> bool:
    """Whether the Hostile deck is a real one whose cards no pack lists."""
    return "hostiles" in game.setup.physical and not game.setup.hostile_deck
