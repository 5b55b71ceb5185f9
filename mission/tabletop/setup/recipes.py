"""What the tabletop missions add to game codes."""

from mission.core.game import Setup
from mission.session.codes.recipes import Recipes
from mission.tabletop.rules.state import TableSetup
from mission.tabletop.setup.scenario import REFEREED


class BattleRecipes(Recipes):
    def scenario_of(self, setup: Setup) -> str:
        assert isinstance(setup, TableSetup)
        return setup.scenario.removesuffix(REFEREED) if setup.refereed else setup.scenario

    def team(self, setup: Setup) -> list[tuple[str, str]]:
        assert isinstance(setup, TableSetup)
        armies = () if setup.refereed else setup.armies  # At a real table, the players field their own.
        return [(army.side.capitalize(), ", ".join(unit.name for unit in army.units)) for army in armies]
