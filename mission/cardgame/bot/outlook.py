"""The bot's reading of a position: how much time is left, what things cost, and what each Hostile threatens."""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec import Struct

from cards.notation import numbers
from mission.cardgame.bot.odds import harm
from mission.cardgame.rules.combat.hostile_attacks import can_reach
from mission.cardgame.rules.combat.wounds import is_protected
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.moves import Deed
from mission.cardgame.rules.route.further_goals import must_be_cleared
from mission.cardgame.rules.route.objective_kinds import Destroy, KeepClear
from mission.cardgame.rules.state.game_state import Hostile, Soldier
from mission.cardgame.rules.turn.result import turns_to_deadline
from mission.core.moves import Move

T = TypeVar("T")
Option = tuple[float, Move, str]  # What a move gains, and why.

ACTION = 0.45
CARD = 0.14  # Any card is worth this much, since it pays toward an Entrance cost.
DOWNED = 4.0  # A Downed Soldier costs this much on top of the Wounds.
TURNS_PER_SPACE = 1.35
TURNS_TO_FIGHT = 3.0


class Stakes(Struct):
    """What each part of an `ExpectedDamage` to one Hostile is worth."""

    harm_now: float
    harm_later: float
    active: float
    reticles: float
    silenced: float
    eliminated: float


class Outlook:
    def __init__(self, game: CardGame) -> None:
        self.game = game
        state = self.state = game.state
        self.team = state.team
        self.soldiers = {soldier.name: soldier for soldier in state.soldiers}
        deadline = turns_to_deadline(state)
        self.turns_left = state.timer if deadline is None else min(state.timer, deadline)
        self.slack = self._slack(deadline)
        self.haste: float = 0.4 + 1.7 * 0.55 ** max(self.slack, -1.0)  # What a step toward success is worth.
        self.gains: dict[object, float] = {}  # This caches the gains of attacks that several cards are compared with.
        self.found: dict[object, Any] = {}  # See `per_soldier`.
        self.tokens: dict[str, object] = {}
        self._stakes: dict[str, Stakes] = {}

    def _slack(self, deadline: int | None) -> float:
        """Turns to spare at a usual pace."""
        state = self.state
        spaces = [soldier.space for soldier in self.team] or [1]
        if state.escaping:
            slack = self.turns_left - (max(spaces) - 1) * TURNS_PER_SPACE - 1
            return min(slack, 0.5)  # The pursuit only grows.
        card, last = state.objective.card, len(state.route)
        fight = TURNS_TO_FIGHT - 0.7 * (state.objective.phase == "inactive")  # It pays to arrive in good order.
        needed = fight + card.turns - 1 + max(0, last - 1 - max(spaces)) * TURNS_PER_SPACE
        homeward = (last - 2 + card.on_site) * TURNS_PER_SPACE if state.mission.raid else 0
        slack = state.timer - needed - homeward
        return slack if deadline is None else min(slack, deadline - needed)

    @property
    def is_last_fight(self) -> bool:
        """Whether the mission ends where the team now is."""
        state = self.state
        return state.objective.phase == "active" and not state.escaping and not state.mission.raid

    def xp_price(self, xp: int) -> float:
        """XP is cheap when there is plenty, and priceless when the Objective cannot be activated without it."""
        if not xp:
            return 0.0
        objective = self.state.objective
        held = sum([soldier.xp for soldier in self.team])
        if objective.phase == "inactive":
            held -= objective.card.pay.xp
            if held < xp:
                return 5.0
        return 0.0 if self.turns_left == 1 else xp * 1.2 / (2 + max(held, 1))

    def frailty(self, soldier: Soldier) -> float:
        """What one Wound to this Soldier costs."""
        if is_protected(self.state, soldier):
            return 1.0 + 6 / max(soldier.health, 1)
        return (0.7 + 1.6 / max(soldier.health, 1)) * (1.0 if soldier.card.kind == "player" else 0.75)

    def wound_price(self, soldier: Soldier, wounds: int) -> float:
        if wounds < soldier.health:
            return wounds * self.frailty(soldier)
        decides = is_protected(self.state, soldier) or len(self.team) == 1
        decides = decides or (self.state.escaping and self.game.setup.options.escape_needs_everyone)
        return soldier.health + (50 if decides else DOWNED if soldier.card.kind == "player" else DOWNED / 2)

    def threat(self, hostile: Hostile, soldier: Soldier, cover: int = 0, modifier: int = 0) -> float:
        """What the Hostile's attack on that Soldier is expected to cost, with more Cover or a changed roll."""
        cover += soldier.card.cover + soldier.extra_cover
        return harm(hostile.card, hostile.active, cover, modifier) * self.frailty(soldier)

    def attackers_of(self, soldier: Soldier) -> list[Hostile]:
        return [
            hostile
            for hostile in self.state.hostiles
            if hostile.target == soldier.name and hostile.active and can_reach(self.game, hostile, soldier)
        ]

    def advice(self, soldier: Soldier) -> Deed | int | None:
        for rule in self.game.setup.hooked["advice"]:
            if (advice := rule.advice(self.game, soldier)) is not None:
                return advice
        return None

    def must_go(self, hostile: Hostile) -> bool:
        """Whether the Objective cannot be completed while this card is in play."""
        state = self.state
        if state.objective.phase != "active" or state.escaping:
            return False
        if self.game.setup.hooked["advice"] and any(self.advice(mate) == hostile.space for mate in self.team):
            return True
        if must_be_cleared(state, hostile.space):
            return True
        kind, inside = self.game.setup.kind, hostile.space == len(state.route)
        if isinstance(kind, Destroy) and not state.objective.card.also:
            printed = state.objective.card.targets
            guards = printed is not None and printed.defenders == "eliminated" and bool(state.standing())
            return hostile.quarry or (inside and guards)
        return inside or hostile.quarry or (hostile.marked and not isinstance(kind, KeepClear))

    def must_be_silenced(self, hostile: Hostile) -> bool:
        """Whether its active reticles keep the team from what it has to attack."""
        state, card = self.state, hostile.card
        if state.objective.phase != "active" or state.escaping:
            return False
        if card.value in numbers(state.objective.card.quarry_screened_by) and not hostile.quarry:
            return hostile.space >= len(state.route) - 1
        printed = state.objective.card.targets
        if printed and state.standing():
            inside = hostile.space == len(state.route)
            if inside and printed.defenders == "suppressed":
                return True
            if card.value in numbers(printed.screened_by) and hostile.space >= len(state.route) - 1:
                return True
        return any(
            (card.value in numbers(other.card.screened_by) or other.card.value in numbers(card.screens))
            and other is not hostile
            and abs(other.space - hostile.space) < 2
            and self.must_go(other)
            for other in state.hostiles
            if other.card.screened_by is not None or card.screens is not None
        )

    def stakes(self, hostile: Hostile) -> Stakes:
        found = self._stakes.get(hostile.name)
        if found is None:
            found = self._stakes[hostile.name] = self._weigh(hostile)
        return found

    def _weigh(self, hostile: Hostile) -> Stakes:
        state, card, target = self.state, hostile.card, self.soldiers[hostile.target]
        frailty = 0.75 * self.frailty(target) if self.turns_left > 1 else 0.0
        now = frailty if can_reach(self.game, hostile, target) else 0.0
        ahead = (hostile.space - target.space) * state.direction
        later = frailty * (0.0 if card.leaves and now else 0.6 if ahead < 0 and (card.immobile or not now) else 1.5)
        active, reticles, silenced, eliminated = 0.0, 0.12, 0.0, 0.1 + 0.12 * card.value
        if card.entrance and ahead > 0:
            active += card.entrance[0] * (CARD + 0.15 * self.haste) / card.reticles
        if card.pins and any(soldier.space == hostile.space for soldier in self.team):
            silenced += self.haste
        if card.reinforce is not None:
            silenced += 0.4
            reticles += 0.7 / card.reticles
        if card.inspire or card.commander or card.bars or card.screens is not None:
            reticles += 0.5 / card.reticles
        if any(trigger.at.endswith("turn-end") or trigger.at == "turn" for trigger in card.triggers):
            reticles += (0.5 + self.haste) / card.reticles  # It does something more each turn.
        if state.objective.phase == "active":
            if self.must_go(hostile):
                reticles += 0.3 + 0.6 * self.haste
            if self.must_be_silenced(hostile):
                active += 0.2 + 0.4 * self.haste
        return Stakes(now, later, active, reticles, silenced, eliminated)


def per_soldier(work: Callable[[Outlook, Soldier], T]) -> Callable[[Outlook, Soldier], T]:
    """Caches a function's result for each Soldier in one position."""

    def cached(look: Outlook, soldier: Soldier) -> T:
        key = (work, soldier.name)
        if key not in look.found:
            look.found[key] = work(look, soldier)
        return look.found[key]  # type: ignore[no-any-return]

    return cached
