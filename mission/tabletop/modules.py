"""The six tabletop missions' entry points."""

from pathlib import Path

from mission.core.module import Module

RULES = "mission.tabletop.rules.missions"


def _module(
    name: str, title: str, file: str, game: str, options: str, *families: str, options_file: str = ""
) -> Module:
    return Module(
        name=name,
        title=title,
        game=f"{RULES}.{file}:{game}",
        options=f"{RULES}.{options_file or file}:{options}",
        prepare="mission.tabletop.setup.scenario:prepare",
        scenarios=Path(__file__).parent / "scenarios",
        physical=("dice", "table"),
        view="mission.tabletop.view.view:TableModel",
        terminal_view="mission.tabletop.terminal.view:TableView",
        pages="mission.tabletop.web.pages:TabletopPages",
        bots={"tactical": "mission.tabletop.bot:BattleBot"},
        steps="mission.tabletop.gherkin.vocabulary:VOCABULARY",
        rule_families=families,
        formats="mission.tabletop.formats:FORMATS",
        recipes="mission.tabletop.setup.recipes:BattleRecipes",
        spec="mission.tabletop.gherkin.spec:write_spec",
    )


EPIC = _module("epic", "Epic objectives", "epic.game", "Epic", "EpicOptions", "EPC")
HARDPOINT = _module("hardpoint", "Hardpoint", "hardpoint", "Hardpoint", "HardpointOptions", "SKM", "HRD")
ASSAULT = _module("assault", "Assault", "assault", "Assault", "KillOptions", "SKM", "ASL", options_file="skirmish")
SLAYER = _module("slayer", "Slayer", "slayer", "Slayer", "SlayerOptions", "SKM", "SLY")
BOOBY_TRAP = _module("booby-trap", "Booby-trapped objectives", "booby_trap", "BoobyTrap", "BoobyOptions", "BTR")
FOG_OF_WAR = _module("fog-of-war", "Fog of War", "fog_of_war", "FogOfWar", "FogOptions", "FOG")
MODULES = {module.name: module for module in (EPIC, HARDPOINT, ASSAULT, SLAYER, BOOBY_TRAP, FOG_OF_WAR)}
