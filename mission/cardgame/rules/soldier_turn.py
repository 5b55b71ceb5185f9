"""Setting up, and the start and end of the Soldier turn (SET-1, SET-5, TRN-2, TRN-5, TRN-7)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from cards.effects import Modifier
from cards.kinds import MissionCard, ObjectiveCard
from mission.cardgame.rules.bonuses import bonus_to, lay_bonus, reach_of
from mission.cardgame.rules.effect_events import Recovered
from mission.cardgame.rules.effects import Cause, resolve
from mission.cardgame.rules.events import TurnBegan
from mission.cardgame.rules.hostiles import show_manual_text
from mission.cardgame.rules.moves import Recover
from mission.cardgame.rules.objective import lay_objective_text, targets_of
from mission.cardgame.rules.piles import draw_cards
from mission.cardgame.rules.real_cards.learn import learn
from mission.cardgame.rules.result import check_objective, check_result
from mission.cardgame.rules.setup import CardSetup, Recruit
from mission.cardgame.rules.state import CardState, Objective, Pile, Soldier, Space, Upkeep
from mission.cardgame.rules.team import muster, situation_of
from mission.core.errors import Refusal
from mission.core.events import Note

if TYPE_CHECKING:
    from mission.cardgame.rules.game import CardGame


def lay_out(setup: CardSetup, seed: int) -> CardState:
    mission, objective = setup.card(MissionCard, setup.mission), setup.card(ObjectiveCard, setup.objective)
    last = mission.objective_space
    soldiers = muster(setup.cards, (*setup.team, *_escorts(setup, mission, objective)), situation_of(setup))
    for escort in soldiers[len(setup.team) :]:
        escort.points = 0
    return CardState(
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
    )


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
    for card in (mission, *(card for soldier in state.soldiers for card in (soldier.card, *soldier.skills))):
        show_manual_text(game, card)


def lay_opening_text(state: CardState) -> None:
    """What the Mission and the Objective say from the start, once the Soldiers stand where they begin."""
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
    state.played, state.locations_placed, state.reinforcements_stopped = (), 0, False
    for space in state.route:
        space.shielded = False
    for soldier in state.team:
        _refresh(game, soldier)
    if state.turn == 1:
        resolve(game, state.mission.effects, Cause(state.mission.name, state.team, state.soldiers[0].space))
    for rule in game.setup.rules:
        rule.on_turn_start(game)


def _refresh(game: CardGame, soldier: Soldier) -> None:
    if soldier.card.unknown:
        learn(game, soldier.card, f"by_health.{soldier.health}")
    soldier.moves = 0
    soldier.used, soldier.grants, soldier.bonuses, soldier.readied = (), (), (), ()
    if any(item.received or item.received_ammo for item in soldier.gear):
        soldier.gear = tuple(replace(item, received=False, received_ammo=0) for item in soldier.gear)
    soldier.actions = max(0, soldier.card.row(soldier.health).actions + bonus_to(game.state, soldier, "actions"))
    for card in soldier.retained:
        # A retained card that only gives its holder bonuses needs no decision (CRD-4).
        if (
            card.timing == "turn"
            and card.who == "you"
            and not card.upgradable
            and not card.when
            and all(isinstance(effect, Modifier) for effect in card.effects)
        ):
            soldier.used += (card.id,)
            resolve(game, card.effects, Cause(card.name, [soldier], soldier.space, soldier))
    draw_cards(game, soldier, soldier.card.cx, "TRN-5")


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
        state.pending += tuple([Upkeep(soldier.name, card) for soldier in state.team for card in soldier.retained])
