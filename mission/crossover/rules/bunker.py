"""Bunker: three Hits or one critical, with nearby defenders in support (RTE-6)."""

from collections.abc import Iterable
from fractions import Fraction

from cards.kinds import ObjectiveCard
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.route.objective_kinds import Destroy
from mission.cardgame.rules.state.game_state import Target
from mission.core.events import Note
from mission.crossover.rules.base import Crossover
from mission.tabletop.rules.dice import BUNKER_CAPACITY, CRITICAL_ON, bunker_assault, chance_of_critical, is_critical


class Bunker(Crossover, Destroy):
    name = "bunker"
    rule = "RTE-6"
    defaults = {"critical_on": CRITICAL_ON}

    def card_faults(self, card: ObjectiveCard) -> Iterable[str]:
        if card.targets is None or card.targets.hits != BUNKER_CAPACITY:
            yield f"needs a target that takes {BUNKER_CAPACITY} Hits"

    def on_settled(self, game: CardGame) -> None:
        state = game.state
        supporters = sum(each.active > 0 and state.objective_space - each.space <= 1 for each in state.hostiles)
        for target in state.targets:
            target.extra_cover = bunker_assault(supporters) - bunker_assault(0)

    def on_target_hit(self, game: CardGame, target: Target, hits: int) -> None:
        if is_critical(game, f"Critical hit on {target.name}", self.rule, hits, self.setting(game, "critical_on")):
            target.hits_left = 0
            game.record(Note(f"{target.name} is destroyed at a stroke", rule=self.rule))

    def chance_to_destroy(self, game: CardGame, hits: int) -> Fraction:
        return chance_of_critical(hits, self.setting(game, "critical_on"))

    def needs(self, game: CardGame) -> Iterable[str]:
        yield from (f"{need}, or one critical" for need in super().needs(game))
