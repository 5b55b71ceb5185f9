"""Morale as the goal, and the three ways to earn it: Take & Hold, Cleanse and Capture (RTE-1 to RTE-4)."""

from collections.abc import Iterable

from cards.kinds import HostileCard, ObjectiveCard
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.moves import Deed
from mission.cardgame.rules.seam import ObjectiveKind, route_rule
from mission.cardgame.rules.state.game_state import Soldier, Space
from mission.core.errors import Refusal
from mission.core.events import Note
from mission.crossover.rules.base import Crossover, explain_unheld, is_held, nearest
from mission.tabletop.rules.dice import roll_morale


def morale(game: CardGame) -> int:
    return int(game.state.memory.get("morale.earned", 0))


def earn(game: CardGame, amount: int, why: str, rule: str) -> None:
    game.state.memory["morale.earned"] = morale(game) + amount
    game.record(Note(f"{why}: +{amount} morale, {morale(game)} in all", rule=rule))


class RouteMorale(Crossover, ObjectiveKind):
    name = "morale"
    rule = "RTE-1"
    defaults = {"morale": 6}

    def card_faults(self, card: ObjectiveCard) -> Iterable[str]:
        if not {TakeAndHold.name, Cleanse.name, RouteCapture.name} & set(card.rules):
            yield "needs take-and-hold, cleanse or capture among its rules, or it can earn no morale"

    def is_met(self, game: CardGame) -> bool:
        return morale(game) >= self.setting(game, "morale")

    def _sources(self, game: CardGame) -> list["MoraleSource"]:
        return [rule for rule in map(route_rule, game.state.objective.card.rules) if isinstance(rule, MoraleSource)]

    def turns_of_work(self, game: CardGame) -> float:
        lacking = max(0, self.setting(game, "morale") - morale(game))
        return lacking / (sum(rule.pace for rule in self._sources(game)) or 1)

    def meters(self, game: CardGame) -> Iterable[tuple[str, int, int]]:
        return [("Morale", morale(game), self.setting(game, "morale"))]

    def needs(self, game: CardGame) -> Iterable[str]:
        ways = "; ".join(rule.way for rule in self._sources(game))
        if not self.is_met(game):
            yield f"raise morale from {morale(game)} to {self.setting(game, 'morale')} ({ways})"


class MoraleSource(Crossover):
    way: str
    pace: float  # The morale that it earns in a good turn.


class TakeAndHold(MoraleSource):
    name = "take-and-hold"
    way = "D3 a turn for holding the Objective"
    pace = 2

    def on_soldier_turn_end(self, game: CardGame) -> None:
        state = game.state
        if not self.is_in_play(game) or state.is_closed(state.objective_space):
            return
        if not is_held(state, state.objective_space):
            explain_unheld(game, state.objective_space, "morale", "RTE-2")
        else:
            earn(game, roll_morale(game, "Morale for Take & Hold", "RTE-2", sides=3), "The Objective is held", "RTE-2")

    def advice(self, game: CardGame, soldier: Soldier) -> int:
        return game.state.objective_space


class Cleanse(MoraleSource):
    name = "cleanse"
    way = "1 a turn for a clear Mission card"
    pace = 1

    def on_soldier_turn_end(self, game: CardGame) -> None:
        if not self.is_in_play(game):
            return
        if game.state.hostiles_in(1):
            game.record(Note("There are Hostiles on the Mission card: no morale", rule="RTE-3"))
        else:
            earn(game, 1, "The Mission card is clear", "RTE-3")

    def advice(self, game: CardGame, soldier: Soldier) -> int | None:
        state = game.state
        if TakeAndHold.name in state.objective.card.rules or RouteCapture.name in state.objective.card.rules:
            return None
        if state.objective.phase == "inactive" and soldier is nearest(state, state.objective_space):
            return state.objective_space
        return 1


class RouteCapture(MoraleSource):
    """The sites to capture are the Locations that this rule covers, and the Objective if its card names the rule."""

    name = "capture"
    way = "D6 for each site that you capture"
    pace = 3.5

    def sites(self, game: CardGame) -> list[int]:
        state = game.state
        sites = [space.number for space in state.route if self.covers(game, space.number)]
        sites += [state.objective_space] * (self.name in state.objective.card.rules)
        return [site for site in sites if not self.recall(game, site)]

    def deeds(self, game: CardGame, soldier: Soldier) -> Iterable[Deed]:
        return (Deed(soldier.name, "capture"), Deed(soldier.name, "wreck"))

    def deed_refusal(self, game: CardGame, soldier: Soldier, deed: Deed) -> Refusal | None:
        if soldier.space not in self.sites(game):
            return Refusal(f"There is nothing to take in space {soldier.space}.", "RTE-4")
        if not is_held(game.state, soldier.space):
            return Refusal("The site must be clear of Hostiles first.", "RTE-4")
        return None

    def do(self, game: CardGame, soldier: Soldier, deed: Deed) -> None:
        self.remember(game, soldier.space, 1)
        rolled = roll_morale(
            game, f"D6 as {soldier.name} {deed.deed}s the site in space {soldier.space}", "RTE-4", sides=6
        )
        if deed.deed == "capture":
            earn(game, rolled, "The site is captured", "RTE-4")
        else:
            self.remember(game, "setback", self.recall(game, "setback") + rolled)
            game.record(Note(f"{self.recall(game, 'setback')} comes off the enemy's next draws", rule="RTE-4"))

    def hostile_value(self, game: CardGame, space: Space, value: int) -> int:
        spent = min(max(value, 0), self.recall(game, "setback"))
        if spent:
            self._spend(game, spent, f"The Hostile value drops by {spent}")
        return value - spent

    def turns_away(self, game: CardGame, card: HostileCard) -> bool:
        setback = self.recall(game, "setback")
        turned = setback > 0 and card.value <= setback
        if turned:
            self._spend(game, card.value, f"{card.name} (value {card.value}) never arrives")
        return turned

    def _spend(self, game: CardGame, spent: int, text: str) -> None:
        self.remember(game, "setback", self.recall(game, "setback") - spent)
        game.record(Note(f"{text}; {self.recall(game, 'setback')} of the wrecking is left", rule="RTE-4"))

    def notes(self, game: CardGame, space: Space) -> Iterable[str]:
        return ["site"] if space.number in self.sites(game) else []

    def advice(self, game: CardGame, soldier: Soldier) -> Deed | int | None:
        sites = self.sites(game)
        if soldier.space in sites and is_held(game.state, soldier.space):
            kind = game.setup.kind
            wanted = isinstance(kind, RouteMorale) and not kind.is_met(game)
            return Deed(soldier.name, "capture" if wanted else "wreck")
        return sites[0] if sites and isinstance(game.setup.kind, RouteMorale) else None
