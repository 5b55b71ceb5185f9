"""The card game's entry point."""

from pathlib import Path

from mission.core.module import Module

MODULE = Module(
    name="cardgame",
    title="The card game",
    game="mission.cardgame.rules.game:CardGame",
    options="mission.cardgame.rules.setup:Options",
    prepare="mission.cardgame.faces.scenario:prepare",
    scenarios=Path(__file__).parent / "scenarios",
    physical=("dice", "hostiles", "hands"),
    choices=("mission", "objective", "hostiles", "team", "random", "blank"),
    view="mission.cardgame.faces.view:CardView",
    bots={"tactical": "mission.cardgame.faces.bot:TacticalBot"},
    steps="mission.cardgame.faces.steps:VOCABULARY",
    spec="mission.cardgame.faces.spec:write_spec",
    formats="mission.cardgame.formats:FORMATS",
    after_move="mission.cardgame.faces.blank:keep_described_cards",
)
