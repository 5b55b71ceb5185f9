"""Slayer: a priority target among the three highest-valued Hostiles (RTE-9)."""

from collections.abc import Iterable

from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.moves import Deed
from mission.cardgame.rules.seam import ObjectiveKind
from mission.cardgame.rules.state.game_state import Foe, Hostile, Shot, Soldier, Space
from mission.core.errors import Refusal
from mission.core.events import Note
from mission.crossover.rules.base import Crossover


class RouteSlayer(Crossover, ObjectiveKind):
    name = "slayer"
    rule = "RTE-9"

    def candidates(self, game: CardGame) -> list[Hostile]:
        """Returns the Hostiles that may be named as the target now. All that tie for third place qualify."""
        state = game.state
        if state.objective.phase != "active" or self.recall_name(game, "target") or not state.hostiles:
            return []
        third = sorted((hostile.card.value for hostile in state.hostiles), reverse=True)[:3][-1]
        return [hostile for hostile in state.hostiles if hostile.card.value >= third]

    def target(self, game: CardGame) -> Hostile | None:
        return None if self.is_met(game) else game.state.hostile(self.recall_name(game, "target"))

    def deeds(self, game: CardGame, soldier: Soldier) -> Iterable[Deed]:
        return [Deed(soldier.name, f"hunt {hostile.name}") for hostile in game.state.hostiles]

    def deed_refusal(self, game: CardGame, soldier: Soldier, deed: Deed) -> Refusal | None:
        names = [hostile.name for hostile in self.candidates(game)]
        if not names:
            return Refusal("The priority target is named once, when the Objective is active.", self.rule)
        if deed.deed.removeprefix("hunt ") not in names:
            return Refusal(f"The priority target must be one of {', '.join(names)}.", self.rule)
        return None

    def do(self, game: CardGame, soldier: Soldier, deed: Deed) -> None:
        self._name(game, deed.deed.removeprefix("hunt "))

    def _name(self, game: CardGame, hostile: str) -> None:
        self.remember(game, "target", hostile)
        game.record(Note(f"{hostile} is the priority target", rule=self.rule))

    def forbids_attack(self, game: CardGame, soldier: Soldier, foe: Foe, shot: Shot) -> Refusal | None:
        if self.candidates(game):
            return Refusal(f"Name the priority target first: do {soldier.name} hunt HOSTILE.", self.rule)
        return None

    def on_soldier_turn_end(self, game: CardGame) -> None:
        if candidates := self.candidates(game):
            self._name(game, max(candidates, key=lambda hostile: hostile.card.value).name)

    def on_hostile_left(self, game: CardGame, hostile: Hostile) -> None:
        if hostile.name == self.recall_name(game, "target"):
            self.remember(game, "slain", 1)

    def is_met(self, game: CardGame) -> bool:
        return bool(self.recall(game, "slain"))

    def turns_of_work(self, game: CardGame) -> float:
        target = self.target(game)
        return 2 * _toughness(target) if target else 1

    def needs(self, game: CardGame) -> Iterable[str]:
        target = self.target(game)
        yield f"eliminate {target.name}" if target else "name a priority target, and eliminate it"

    def notes(self, game: CardGame, space: Space) -> Iterable[str]:
        target = self.target(game)
        return [f"hunt {target.name}"] if target and target.space == space.number else []

    def advice(self, game: CardGame, soldier: Soldier) -> Deed | int | None:
        if candidates := self.candidates(game):
            easiest = min(candidates, key=_toughness)
            return Deed(soldier.name, f"hunt {easiest.name}")
        target = self.target(game)
        return target.space if target else None


def _toughness(hostile: Hostile) -> float:
    screened = 2 if hostile.card.screened_by is not None else 1
    return screened * (hostile.active + hostile.suppressed) / max(1, 8 - hostile.card.cover)
