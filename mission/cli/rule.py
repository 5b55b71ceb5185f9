"""mission rule"""

from collections.abc import Sequence

import click


@click.command("rule")
@click.argument("query", nargs=-1)
def command(query: Sequence[str]) -> None:
    """Look a rule up by its id or by words.

    'mission rule OBJ-6' shows a rule with its scenarios, 'mission rule grenade huts' searches, and
    'mission rule' alone lists every rule.
    """
    from mission.console.console import make_console
    from mission.rulebook.lookup import draw_rules

    # Prose is wrapped already, and a step must stay on one line to be pasted.
    make_console().print(draw_rules(" ".join(query)), soft_wrap=True)
