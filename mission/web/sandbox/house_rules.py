"""A sandbox's tray of house rules. Every module sets an option with the same Given."""

from mission.core.game import AnyGame
from mission.core.options import describe
from mission.core.trays import Tray, alternatives, counter, switch
from mission.core.written_steps import WrittenGiven
from mission.web.sandbox import Givens

OPTION = "the option "


def house_rules(game: AnyGame) -> Tray:
    """An option that is neither a number nor one of a few words can be changed in the scenario's text."""
    options, counters, rows = game.setup.options, [], []
    for option in describe(type(options)):
        command, present = f"{OPTION}{option.name} is", getattr(options, option.name)
        if isinstance(present, bool):
            rows.append(switch(option.help, command, present))
        elif isinstance(present, int):
            counters.append(counter(option.name.replace("_", " ").capitalize(), present, command, most=999))
        elif present in (words := option.allowed.split(" or ")):
            rows.append(alternatives(option.help, command, {word: word.capitalize() for word in words}, present))
    return Tray("options", "House rules", counters, rows=rows)


def with_option(givens: Givens, step: str) -> Givens:
    same = step.rpartition(" ")[0] + " "
    return [*(given for given in givens if not given.text.startswith(same)), WrittenGiven(" ".join(step.split()))]
