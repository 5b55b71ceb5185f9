from collections.abc import Sequence

import click

from mission.cli.flags import json_flag, pack_flag
from mission.console.output import say, say_json


@click.command("rule")
@click.argument("words", metavar="[QUERY]...", nargs=-1)
@click.option("--module", metavar="NAME", help="Prefer this module's rules, as inside a game of it.")
@click.option("--try", "trial", is_flag=True, help="Print a scenario that tries the card, for 'mission check'.")
@pack_flag
@json_flag
def command(words: Sequence[str], module: str | None, trial: bool, packs: Sequence[str], as_json: bool) -> None:
    """Look a rule up by its id, or ask in your own words.

    'mission rule OBJ-6' shows a rule with its scenarios, 'mission rule do tanks set off the bombs' searches, and
    'mission rule' alone lists every rule. Cards and taught keywords are found by name, as in
    'mission rule what does Enfilade do'.
    """
    from mission.core import registry
    from mission.rulebook.book import load_rules
    from mission.rulebook.search import SearchResult, find, trial_of

    query, playing = " ".join(words).strip(), registry.module(module) if module else None
    if trial:
        if as_json:
            raise click.UsageError("--try prints Gherkin, so it cannot be given with --json.")
        say(trial_of(query, packs).rstrip())
        return
    found = find(query, playing, packs) if query else SearchResult(load_rules())
    if as_json:
        say_json(found.to_json())
        if caveat := found.caveat(query):
            say(caveat, err=True)
        return
    from mission.console.console import make_console
    from mission.rulebook.printing import draw_found, draw_index

    # Prose is wrapped already, and a step must stay on one line to be pasted.
    make_console().print(draw_found(query, found, packs=packs) if query else draw_index(), soft_wrap=True)
