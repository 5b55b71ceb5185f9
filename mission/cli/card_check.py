"""mission cards check: the faults of the cards, and those that only the game can find."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from cards.checks.faults import Fault
from cards.checks.values import RouteRules
from cards.errors import BadInput
from cards.files import read_toml
from cards.loading.locate import SCENARIOS, find_pack, pack_name
from cards.names import plural
from cards.pack import SHIPPED, check_packs, user_packs
from mission.cli.flags import json_flag
from mission.cli.output import say, say_json
from mission.core.home import pack_folder
from mission.core.module import Request
from mission.core.scenarios import prepare


@click.command("check")
@click.argument("paths", metavar="[PACK]...", nargs=-1)
@click.option("--pack", "packs", multiple=True, metavar="PATH", help="A pack, by path or name; may be repeated.")
@json_flag
def check(paths: Sequence[str], packs: Sequence[str], as_json: bool) -> None:
    """Report every fault in these packs or scenario files, or else in your own packs and the shipped ones."""
    folder = pack_folder()
    named = [find_pack(Path(name), folder) for name in (*paths, *packs)]
    loose = [place for place in named if _is_scenario(place)]
    places = [place for place in named if place not in loose] if named else [*user_packs(SHIPPED), *user_packs(folder)]
    pack, faults = check_packs(places, folder, _installed_rules())
    own = {pack_name(place) for place in places}
    cards = [pack.cards[card_id] for card_id in pack.cards if pack.origin(card_id) in own]
    unreadable = not cards and bool(faults) and not any(fault.card or fault.field for fault in faults)
    scenarios = {file: [place] for place in places for file in sorted((place / SCENARIOS).glob("*.toml"))}
    scenarios |= dict.fromkeys(loose, places)
    if faults:  # A scenario would only repeat the faults of its cards.
        scenarios = {}
    faults += [fault for file, with_packs in scenarios.items() for fault in _scenario_faults(file, with_packs)]
    if as_json:
        say_json({"cards": len(cards), "faults": [fault._asdict() for fault in faults]})
    else:
        say(*map(str, faults))
        read = [plural(len(cards), "card")] * bool(cards or not scenarios)
        read += [plural(len(scenarios), "scenario")] * bool(scenarios)
        manual = sum(bool(card.manual) for card in cards)
        note = f"; {plural(manual, 'card')} with text for the player to apply" if manual else ""
        say(f"{plural(len(faults), 'fault') if faults else 'No faults'} in {' and '.join(read)}{note}.")
    if faults:
        raise click.exceptions.Exit(2 if unreadable else 1)


def _installed_rules() -> RouteRules:
    from mission.cardgame.rules.seam import ObjectiveKind, route_rule
    from mission.core.registry import plugins

    rules = {name: route_rule(name) for name in plugins("mission.route_rules")}
    kinds = {name: rule.card_faults for name, rule in rules.items() if isinstance(rule, ObjectiveKind)}
    return RouteRules(kinds, [name for name in rules if name not in kinds])


def _is_scenario(place: Path) -> bool:
    try:
        data = read_toml(place) if place.is_file() else {}
    except BadInput:
        return False
    return any(isinstance(data.get(key), str) for key in ("module", "mission", "objective", "hostiles"))


def _scenario_faults(file: Path, packs: Sequence[Path]) -> Iterator[Fault]:
    try:
        prepare(Request(scenario=str(file), packs=tuple(map(str, packs))))
    except BadInput as error:
        for problem in str(error).removeprefix(f"{file}: ").split(f"\n{file}: "):
            field, colon, rest = problem.partition(": ")
            yield Fault(str(file), "", field, rest) if colon and " " not in field else Fault(str(file), "", "", problem)
