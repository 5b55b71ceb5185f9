"""The card game's entry point."""

from pathlib import Path

from mission.core.module import Module

MODULE = Module(
    name="cardgame",
    title="The card game",
    game="mission.cardgame.rules.game:CardGame",
    options="mission.cardgame.rules.state.setup:Options",
    prepare="mission.cardgame.setup.scenario:prepare",
    scenarios=Path(__file__).parent / "scenarios",
    physical=("dice", "hostiles", "hands", "no-cup"),
    choices=("mission", "objective", "hostiles", "actions", "team", "random", "blank"),
    whole_choices=("mission", "objective", "hostiles", "random", "blank"),
    uses_packs=True,
    first_scenario="first-contact",
    view="mission.cardgame.view.view:CardModel",
    terminal_view="mission.cardgame.terminal.view:CardView",
    pages="mission.cardgame.web.pages:CardPages",
    bots={"tactical": "mission.cardgame.bot:TacticalBot"},
    steps="mission.cardgame.gherkin:VOCABULARY",
    spec="mission.cardgame.gherkin.spec:write_spec",
    card_uses="mission.cardgame.view.deeds:card_uses",
    rule_families=("RTE", "CMP"),
    glossary="mission.cardgame.setup.searchable_cards:terms",
    card_trial="mission.cardgame.gherkin.card_trial:write_trial",
    formats="mission.cardgame.formats:FORMATS",
    recipes="mission.cardgame.setup.recipes:CardRecipes",
    backup_parts=("mission.cardgame.real_cards.backup:OwnCardsPart",),
    after_move="mission.cardgame.real_cards.described_cards:keep_described_cards",
)
