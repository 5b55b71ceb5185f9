"""Hardpoint and Assault: holding spaces earns points, and a die decides which turn is last (RTE-7, RTE-8)."""

from collections.abc import Iterable

from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.seam import ObjectiveKind
from mission.cardgame.rules.state.game_state import Hostile, Soldier, Space
from mission.cardgame.rules.turn.result import fail
from mission.core.events import Note
from mission.crossover.rules.base import Crossover, explain_unheld, is_held
from mission.tabletop.rules.dice import FIRST_LAST_ROUND, is_last_round


class HoldGround(Crossover, ObjectiveKind):
    defaults = {"points": 12, "last_turn": FIRST_LAST_ROUND}

    def worth(self, game: CardGame) -> dict[int, int]:
        """Returns the points that holding each space earns in a turn."""
        raise NotImplementedError

    def score(self, game: CardGame, points: int, why: str) -> None:
        self.remember(game, "points", self.recall(game, "points") + points)
        game.record(Note(f"{why}: +{points}, {self.recall(game, 'points')} points in all", rule=self.rule))

    def on_soldier_turn_end(self, game: CardGame) -> None:
        for space, points in self.worth(game).items():
            if is_held(game.state, space):
                self.score(game, points, f"Space {space} is held")
            elif game.state.has_card(space) and not game.state.is_closed(space):
                explain_unheld(game, space, "points", self.rule)

    def is_met(self, game: CardGame) -> bool:
        return self.recall(game, "points") >= self.setting(game, "points")

    def on_turn_end(self, game: CardGame) -> None:
        as_round = game.state.turn - self.setting(game, "last_turn") + FIRST_LAST_ROUND
        if game.state.objective.phase != "complete" and is_last_round(game, "One more turn", self.rule, as_round):
            fail(game, "the last turn came", self.rule)

    def turns_of_work(self, game: CardGame) -> float:
        return max(0, self.setting(game, "points") - self.recall(game, "points")) / sum(self.worth(game).values())

    def needs(self, game: CardGame) -> Iterable[str]:
        if self.is_met(game):
            return
        yield (
            f"raise points from {self.recall(game, 'points')} to {self.setting(game, 'points')} by holding ground; "
            f"turn {self.setting(game, 'last_turn')} may be the last"
        )

    def meters(self, game: CardGame) -> Iterable[tuple[str, int, int]]:
        return [("Points", self.recall(game, "points"), self.setting(game, "points"))]

    def notes(self, game: CardGame, space: Space) -> Iterable[str]:
        points = self.worth(game).get(space.number)
        return [f"pays {points}"] if points else []

    def advice(self, game: CardGame, soldier: Soldier) -> int:
        """Sends everyone to the Objective until it is taken, and then the weaker Soldiers to other scoring spaces."""
        state = game.state
        last = state.objective_space
        if state.objective.phase == "inactive" or state.hostiles_in(last):
            return last
        worth = self.worth(game)
        posts = sorted(worth, key=lambda space: -worth[space])
        ranked = sorted(state.team, key=lambda mate: -mate.points)
        rank = ranked.index(soldier)
        return posts[rank] if rank < len(posts) else last


class RouteHardpoint(HoldGround):
    name = "hardpoint"
    rule = "RTE-7"

    def worth(self, game: CardGame) -> dict[int, int]:
        return {space: space - 1 for space in range(2, game.state.objective_space + 1)}


class RouteAssault(HoldGround):
    name = "assault"
    rule = "RTE-8"

    def worth(self, game: CardGame) -> dict[int, int]:
        last = game.state.objective_space
        return {(1 + last) // 2: 2, 1: 1, last: 3}

    def on_hostile_left(self, game: CardGame, hostile: Hostile) -> None:
        if hostile.card.value and not hostile.active and not hostile.suppressed:
            self.score(game, hostile.card.value, f"{hostile.name} is destroyed")
