"""The base class of the crossover's rules: where a rule applies, its settings, and what it remembers."""

from collections.abc import Iterable
from typing import ClassVar

from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.seam import RouteRule
from mission.cardgame.rules.state.game_state import CardState, Soldier, Space
from mission.core.events import Event


def is_held(state: CardState, space: int) -> bool:
    """Whether the space has a Soldier in it and no Hostile."""
    return bool(state.soldiers_in(space)) and not state.hostiles_in(space)


class Unscored(Event):
    """The event that says why a space earned nothing this turn."""

    space: int
    lost: str  # What it would have paid.
    hostiles: tuple[str, ...]  # The Hostiles that contest it. It is empty if no Soldier is there.
    tag = "Unscored"

    def text(self) -> str:
        why = f"is contested by {', '.join(self.hostiles)}" if self.hostiles else "has no Soldier in it"
        return f"Space {self.space} {why}: no {self.lost}"


def explain_unheld(game: CardGame, space: int, lost: str, rule: str) -> None:
    state = game.state
    contesting = state.hostiles_in(space) if state.soldiers_in(space) else []
    game.record(Unscored(space, lost, tuple(hostile.name for hostile in contesting), rule=rule))


def nearest(state: CardState, space: int) -> Soldier:
    return min(state.team, key=lambda soldier: (abs(soldier.space - space), -soldier.health))


class Crossover(RouteRule):
    name: ClassVar[str]  # The name of its entry point.

    def _spaces_naming_it(self, game: CardGame) -> list[Space]:
        route = game.state.route
        return [each for each in route if each.card and self.name in (*each.card.rules, getattr(each.card, "kind", ""))]

    def is_in_play(self, game: CardGame) -> bool:
        return bool(self._spaces_naming_it(game))

    def setting(self, game: CardGame, key: str, space: int | None = None) -> int:
        """Reads a setting from the card in that space, or else from the Objective, the Mission or the defaults."""
        order = (space, game.state.objective_space, 1)
        naming = {each.number: each.card for each in self._spaces_naming_it(game)}
        given = (card.settings[key] for number in order if (card := naming.get(number or 0)) and key in card.settings)
        return int(next(given, self.defaults[key]))

    def faults(self, game: CardGame) -> Iterable[str]:
        soldiers = ("", *(soldier.name for soldier in game.state.soldiers))
        for key, value in game.state.memory.items():
            name, _, about = key.partition(".")
            about = about.partition(".")[0]
            sound = (
                value in soldiers
                if about in ("carrier", "defuser")
                else isinstance(value, str) == (about in ("captor", "target"))
            )
            if name == self.name and not sound:
                yield f"{key} cannot be {value!r}"

    def covers(self, game: CardGame, space: int) -> bool:
        """A rule on the Mission or the Objective covers every space between them. One on a Location covers that."""
        state = game.state
        cards = (state.mission, state.objective.card, state.space(space).card)
        return 1 < space < state.objective_space and any(card and self.name in card.rules for card in cards)

    def recall(self, game: CardGame, key: object) -> int:
        return int(game.state.memory.get(f"{self.name}.{key}", 0))

    def recall_name(self, game: CardGame, key: object) -> str:
        return str(game.state.memory.get(f"{self.name}.{key}", ""))

    def remember(self, game: CardGame, key: object, value: int | str) -> None:
        game.state.memory[f"{self.name}.{key}"] = value
