"""What a module adds to game codes. Without it, a code can name any of the module's scenarios."""

from collections.abc import Sequence
from pkgutil import resolve_name
from typing import Any, cast

from cards.errors import BadInput
from mission.core.game import AnyGame, Setup
from mission.core.module import Module, Request

Recipe = dict[str, Any]


class Recipes:
    """`Module.recipes` names a subclass. `packs` are always the paths that the player gave with --pack."""

    def refusal(self, game: AnyGame, with_moves: bool) -> str | None:
        """Returns the reason that this game cannot be shared, if there is one."""
        return None

    def scenario_of(self, setup: Setup) -> str | None:
        """Returns the id of the scenario that may give this set-up. It is tried before a recipe."""
        return setup.scenario

    def write(self, setup: Setup, packs: Sequence[str]) -> Recipe:
        """Describes a set-up that no scenario gives, as JSON data that holds no card and no path."""
        raise BadInput(
            "A code names its scenario, and none of yours gives this set-up. The scenario was changed, "
            "or its file is not in the folder 'scenarios' of your pack folder."
        )

    def read(self, recipe: Recipe, request: Request) -> Setup:
        """Makes the set-up again. The request has the house rules, the physical parts and the packs."""
        raise BadInput("This code holds a set-up that only a newer release knows, so upgrade Mission.")

    def team(self, setup: Setup) -> list[tuple[str, str]]:
        """Says who plays, as pairs of a label and a text."""
        return []


def recipes_of(module: Module) -> Recipes:
    return cast(Recipes, resolve_name(module.recipes)()) if module.recipes else Recipes()
