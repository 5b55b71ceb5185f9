"""The flags of every command that starts a game."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

import click

from cards.errors import BadInput
from mission.core.module import Request
from mission.session.standing_packs import with_standing_packs

Command = TypeVar("Command", bound=Callable[..., Any])

pack_flag = click.option("--pack", "packs", multiple=True, metavar="PATH", help="Add a pack of cards; may be repeated.")
json_flag = click.option("--json", "as_json", is_flag=True, help="Print only JSON.")
team_flag = click.option("--team", metavar="FILE", help="A team saved by 'mission team'.")
code_flag = click.option("--code", metavar="CODE", help="A code or link from a friend; see 'mission share'.")
actions_flag = click.option("--actions", metavar="REGION", help="The Action deck, if not that of the Mission's region.")

GAME_FLAGS = (
    click.option("--option", "options", multiple=True, metavar="NAME=VALUE", help="A house rule; may be repeated."),
    pack_flag,
    click.option("--mission", metavar="CARD", help="The Mission card."),
    click.option("--objective", metavar="CARD", help="The Objective card."),
    click.option("--hostiles", metavar="DECK", help="The Hostile deck."),
    actions_flag,
    click.option("--random", is_flag=True, help="Choose by the seed whatever is not named."),
)


def game_flags(command: Command) -> Command:
    """The command takes them as `**flags`, and passes those to `make_request`."""
    for flag in reversed(GAME_FLAGS):
        command = flag(command)
    return command


def read_pairs(flag: str, pairs: Sequence[str]) -> dict[str, str]:
    for pair in pairs:
        if "=" not in pair:
            raise BadInput(f"{flag} takes NAME=VALUE, not '{pair}'.")
    return dict(pair.split("=", 1) for pair in pairs)


def physical_parts(values: Sequence[str]) -> list[str]:
    """Splits the values of --physical into the names of parts."""
    return list(dict.fromkeys(" ".join(values).lower().replace(",", " ").split()))


def make_request(scenario: str | None, seed: int, flags: Mapping[str, Any], physical: Sequence[str] = ()) -> Request:
    """Every flag that is given, other than --option and --pack, is one of the module's choices."""
    choices = {
        name: "true" if value is True else str(value)
        for name, value in flags.items()
        if value and name not in ("options", "packs")
    }
    return Request(
        scenario=scenario,
        seed=seed,
        options=read_pairs("--option", flags["options"]),
        packs=with_standing_packs(flags["packs"]),
        physical=tuple(physical),
        choices=choices,
    )


def refuse_beside_code(given: Mapping[str, Any]) -> None:
    """A code fixes the whole set-up. --pack may still say where one of its packs is."""
    names = {"options": "--option", "changes": "--set", "scenario": "a scenario"}
    for name, value in given.items():
        if name != "packs" and value is not False and value not in (None, ()):
            raise BadInput(f"--code gives the whole set-up, so it cannot go with {names.get(name, f'--{name}')}.")
