"""Rescue: carry the prisoner from the Objective back to the Mission (RTE-5)."""

from collections.abc import Iterable

from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.moves import Deed
from mission.cardgame.rules.seam import ObjectiveKind
from mission.cardgame.rules.state.game_state import Hostile, Soldier, Space
from mission.core.errors import Refusal
from mission.core.events import Note
from mission.crossover.rules.base import Crossover


class Rescue(Crossover, ObjectiveKind):
    name = "rescue"
    rule = "RTE-5"

    def carrier(self, game: CardGame) -> Soldier | None:
        name = self.recall_name(game, "carrier")
        return game.state.soldier(name) if name else None

    def captor(self, game: CardGame) -> Hostile | None:
        return game.state.hostile(self.recall_name(game, "captor"))

    def prisoner_space(self, game: CardGame) -> int:
        holder = self.carrier(game) or self.captor(game)
        return holder.space if holder else self.recall(game, "dropped") or game.state.objective_space

    def is_met(self, game: CardGame) -> bool:
        return self.carrier(game) is not None and self.prisoner_space(game) == 1

    def deeds(self, game: CardGame, soldier: Soldier) -> Iterable[Deed]:
        return (Deed(soldier.name, "pickup"),)

    def deed_refusal(self, game: CardGame, soldier: Soldier, deed: Deed) -> Refusal | None:
        if holder := self.carrier(game) or self.captor(game):
            return Refusal(f"{holder.name} has the prisoner.", self.rule)
        if soldier.space != self.prisoner_space(game):
            return Refusal(f"The prisoner is in space {self.prisoner_space(game)}.", self.rule)
        if guard := next((each for each in game.state.hostiles_in(soldier.space) if each.active), None):
            return Refusal(f"{guard.name} guards the prisoner, and has an active reticle.", self.rule)
        return None

    def do(self, game: CardGame, soldier: Soldier, deed: Deed) -> None:
        self.remember(game, "carrier", soldier.name)
        game.record(Note(f"{soldier.name} picks up the prisoner", rule=self.rule))

    def on_soldier_left(self, game: CardGame, soldier: Soldier) -> None:
        self._drop(game, "carrier", soldier)

    def on_hostile_left(self, game: CardGame, hostile: Hostile) -> None:
        self._drop(game, "captor", hostile)

    def _drop(self, game: CardGame, role: str, holder: Soldier | Hostile) -> None:
        if self.recall_name(game, role) == holder.name:
            self.remember(game, role, "")
            self.remember(game, "dropped", holder.space)
            game.record(Note(f"{holder.name} drops the prisoner in space {holder.space}", rule=self.rule))

    def on_turn_end(self, game: CardGame) -> None:
        # As at the table, the enemy takes the prisoner only after a first pick-up.
        if self.recall(game, "dropped") and not self.carrier(game) and not self.captor(game):
            for hostile in game.state.hostiles_in(self.prisoner_space(game)):
                if hostile.active:
                    self.remember(game, "captor", hostile.name)
                    game.record(Note(f"{hostile.name} takes the prisoner", rule=self.rule))
                    break

    def turns_of_work(self, game: CardGame) -> float:
        return 0 if self.carrier(game) else self.prisoner_space(game) - 1

    def needs(self, game: CardGame) -> Iterable[str]:
        if captor := self.captor(game):
            yield f"eliminate {captor.name}, who has the prisoner"
        if carrier := self.carrier(game):
            yield f"bring {carrier.name} and the prisoner to space 1"
        else:
            yield f"pick up the prisoner in space {self.prisoner_space(game)} and carry them to space 1"

    def notes(self, game: CardGame, space: Space) -> Iterable[str]:
        return ["prisoner"] if space.number == self.prisoner_space(game) else []

    def advice(self, game: CardGame, soldier: Soldier) -> Deed | int:
        if self.carrier(game):
            return 1
        pickup = Deed(soldier.name, "pickup")
        return self.prisoner_space(game) if self.deed_refusal(game, soldier, pickup) else pickup
