"""Setting up, and the start and end of the Soldier turn (SET-1, SET-5, TRN-2, TRN-5, TRN-7)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from cards.effects import Effect, ForSoldiers, Grant, Modifier
from cards.kinds import GearCard, MissionCard, ObjectiveCard
from mission.cardgame.rules.combat.hostiles import show_manual_text
from mission.cardgame.rules.effects.lasting import at_new_turn, gain_counters
from mission.cardgame.rules.effects.modifiers import bonus_to, lay_bonus, reach_of
from mission.cardgame.rules.effects.resolving import resolve
from mission.cardgame.rules.effects.triggers import announce
from mission.cardgame.rules.moves import Recover
from mission.cardgame.rules.real_cards.learn import learn
from mission.cardgame.rules.route.further_goals import carriers
from mission.cardgame.rules.route.objective import lay_objective_text, targets_of
from mission.cardgame.rules.state.effect_log_events import Recovered
from mission.cardgame.rules.state.effect_steps import Cause
from mission.cardgame.rules.state.game_state import CardState, Item, Objective, Pile, Soldier, Space, Upkeep, names_of
from mission.cardgame.rules.state.kit_cache import kit_of
from mission.cardgame.rules.state.log_events import TurnBegan
from mission.cardgame.rules.state.setup import CardSetup, Recruit
from mission.cardgame.rules.team.legality import muster, situation_of
from mission.cardgame.rules.team.mission_terms import as_played
from mission.cardgame.rules.turn.environ import hardy, roll_environs
from mission.cardgame.rules.turn.piles import draw_cards
from mission.cardgame.rules.turn.result import check_objective, check_result
from mission.core.errors import Refusal
from mission.core.events import Note

if TYPE_CHECKING:
    from mission.cardgame.rules.game import CardGame


def lay_out(setup: CardSetup, seed: int) -> CardState:
    mission, objective = setup.card(MissionCard, setup.mission), setup.card(ObjectiveCard, setup.objective)
    mission = as_played(mission, objective, situation_of(setup))
    last = mission.objective_space
    if "mustered" not in setup.__dict__:  # One set-up serves many games.
        setup.__dict__["mustered"] = muster(
            setup.cards, (*setup.team, *_escorts(setup, mission, objective)), situation_of(setup)
        )
        for soldier in setup.__dict__["mustered"]:
            kit_of(soldier)
    soldiers: list[Soldier] = [soldier.copy() for soldier in setup.__dict__["mustered"]]
    for escort in soldiers[len(setup.team) :]:
        escort.points = 0
    state = CardState(
        seed=seed,
        phase="set-up",
        mission=mission,
        objective=Objective(objective),
        route=[Space(1, mission), *(Space(number) for number in range(2, last)), Space(last, objective)],
        soldiers=soldiers,
        targets=targets_of(objective, last),
        timer=mission.time,
        action_deck=Pile(setup.action_deck),
        location_deck=Pile(setup.location_deck or ()),
        hostile_deck=Pile(setup.hostile_deck),
        event_deck=Pile(setup.event_deck),
        varying=setup.varies,
    )
    for soldier in soldiers:
        for card in (soldier.card, *soldier.skills, *(item.card for item in soldier.gear)):
            for kind, count in card.hardy.items():
                gain_counters(state, soldier, hardy(kind), count)
    if objective.deliver and not carriers(state):
        cargo = setup.cards[objective.deliver]
        assert isinstance(cargo, GearCard)
        bearer = next((soldier for soldier in soldiers if soldier.card.kind == "player"), soldiers[0])
        bearer.gear += (Item(cargo, cargo.counters, printed=True),)
    if setup.situation:
        situation = setup.cards[setup.situation]
        for modifier in situation.always:
            for number in range(1, last + 1) if reach_of(modifier) == "this" else [1]:
                lay_bonus(state, number, situation.name, modifier)
    return state


def _escorts(setup: CardSetup, mission: MissionCard, objective: ObjectiveCard) -> list[Recruit]:
    """A Soldier who must not be Downed joins for nothing, unless the team has them already (END-9)."""
    named = dict.fromkeys((mission.protect, objective.protect))
    return [Recruit(card) for card in named if card and all(recruit.card != card for recruit in setup.team)]


def set_up(game: CardGame) -> None:
    state = game.state
    mission, objective = state.mission, state.objective.card
    game.record(
        Note(
            f"{mission.name}: Time {state.timer}, with {objective.name} in space {len(state.route)}",
            rule="SET-1",
        )
    )
    for rule in game.setup.rules:
        rule.on_setup(game)
    lay_opening_text(state)
    for soldier in state.soldiers:
        draw_cards(game, soldier, soldier.health, "SET-5")
    held = (card for soldier in state.soldiers for card in (soldier.card, *soldier.skills))
    for card in filter(None, (mission, situation_of(game.setup), *held)):
        show_manual_text(game, card)


def lay_opening_text(state: CardState) -> None:
    """Applies the opening text of the Mission and the Objective, once the Soldiers are in their starting space."""
    mission = state.mission
    start = state.soldiers[0].space
    for modifier in mission.always:
        lay_bonus(state, start if reach_of(modifier) == "next" else 1, mission.name, modifier)
    lay_objective_text(state, elsewhere=False)


def begin_turn(game: CardGame) -> None:
    state = game.state
    state.turn += 1
    game.record(TurnBegan(state.turn, state.timer, rule="TRN-1"))
    state.action_deck.discards += state.played
    state.played, state.locations_placed, state.chained, state.chained_draws = (), 0, 0, 0
    at_new_turn(game)
    for soldier in state.team:
        _refresh(game, soldier)
    if state.turn == 1:
        _start_mission(game)
    for rule in game.setup.rules:
        rule.on_turn_start(game)
    announce(game, "turn")
    if game.awaits("turn-start"):
        announce(game, "turn-start")


def _start_mission(game: CardGame) -> None:
    state, setup = game.state, game.setup
    for card in (state.mission, setup.cards[setup.situation]) if setup.situation else (state.mission,):
        resolve(game, card.effects, Cause(card.name, names_of(state.team), state.soldiers[0].space))
    announce(game, "start")


def _refresh(game: CardGame, soldier: Soldier) -> None:
    if soldier.card.unknown:
        learn(game, soldier.card, f"by_health.{soldier.health}")
    soldier.moves = 0
    if soldier.gear and kit_of(soldier).has_received:
        soldier.gear = tuple([replace(item, received=False, received_ammo=0) for item in soldier.gear])
    soldier.actions = max(0, soldier.card.row(soldier.health).actions + bonus_to(game.state, soldier, "actions"))
    for card in soldier.retained:
        # A retained card that only gives its holder bonuses needs no decision (CRD-4).
        if (
            card.timing == "turn"
            and card.who == "you"
            and not card.upgradable
            and not card.when
            and all(map(_only_gives, card.effects))
        ):
            soldier.used += (card.id,)
            resolve(game, card.effects, Cause(card.name, (soldier.name,), soldier.space, soldier.name))
    draw_cards(game, soldier, kit_of(soldier).cx, "TRN-5")


def _only_gives(effect: Effect) -> bool:
    if isinstance(effect, ForSoldiers) and effect.pick == "each":
        gifts = (each for each in effect.effects if not (isinstance(each, Grant) and not each.now))
        return all(isinstance(each, Modifier) and getattr(each, "to", None) != "actions" for each in gifts)
    return isinstance(effect, Modifier)


def recover_refusal(game: CardGame, soldier: Soldier, move: Recover) -> Refusal | None:
    if not soldier.suppress:
        return Refusal(f"{soldier.name} is not suppressed.", "TRN-3")
    return None if soldier.actions else Refusal(f"{soldier.name} has no Action left.", "TRN-3")


def recover(game: CardGame, soldier: Soldier, move: Recover) -> None:
    soldier.actions -= 1
    soldier.suppress -= 1
    game.record(Recovered(soldier.name, soldier.suppress, rule="TRN-3"))


def end_turn(game: CardGame) -> None:
    """The Objective is checked first, and only then is Retain due."""
    state = game.state
    for soldier in state.soldiers:
        soldier.actions, soldier.grants = 0, ()
    for rule in game.setup.rules:
        rule.on_soldier_turn_end(game)
    check_result(game)
    if state.result is None:
        check_objective(game)
    if state.result is None:
        roll_environs(game)
        announce(game, "turn-end")
        state.pending += tuple([Upkeep(soldier.name, card) for soldier in state.team for card in soldier.retained])
