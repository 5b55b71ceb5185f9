"""Fog: an attack at range needs a spotting roll until the fog lifts (RTE-11)."""

from collections.abc import Iterable
from fractions import Fraction

from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.state.game_state import Space
from mission.core.events import Note
from mission.crossover.rules.base import Crossover
from mission.tabletop.rules.dice import FOG_GONE_BY, chance_to_spot, fog_lifts, spotting_distance

RULE = "RTE-11"


class Fog(Crossover):
    name = "fog"
    defaults = {"inches": 18}  # How far one space is.

    def is_fogged(self, game: CardGame, space: int) -> bool:
        return game.state.turn < FOG_GONE_BY and self.covers(game, space) and not self.recall(game, space)

    def _inches_through_fog(self, game: CardGame, origin: int, space: int) -> int:
        """How far the attacker must see; 0 when no fog is in the way."""
        crossed = range(min(origin, space), max(origin, space) + 1)
        fogged = [number for number in crossed if self.is_fogged(game, number)]
        return abs(space - origin) * max((self.setting(game, "inches", number) for number in fogged), default=0)

    def on_turn_start(self, game: CardGame) -> None:
        state = game.state
        for number in range(1, state.objective_space + 1) if state.turn <= FOG_GONE_BY else ():
            lying = self.covers(game, number) and not self.recall(game, number)
            if lying and fog_lifts(game, f"Fog in space {number}", RULE, state.turn):
                self.remember(game, number, 1)
                if state.turn == FOG_GONE_BY:
                    game.record(Note(f"The last fog lifts from space {number}", rule=RULE))

    def spoils_attack(self, game: CardGame, attacker: str, origin: int, space: int) -> bool:
        inches = self._inches_through_fog(game, origin, space)
        lost = inches > 0 and spotting_distance(game, f"{attacker} peers {inches} in through fog", RULE) < inches
        if lost:
            game.record(Note(f"{attacker} sees nothing, and the attack is lost", rule=RULE))
        return lost

    def chance_to_attack(self, game: CardGame, origin: int, space: int) -> Fraction:
        return chance_to_spot(self._inches_through_fog(game, origin, space))

    def notes(self, game: CardGame, space: Space) -> Iterable[str]:
        return ["fog"] if self.is_fogged(game, space.number) else []
