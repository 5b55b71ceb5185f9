"""The work of `mission cards check`: it finds the cards' own faults, and those that only the game can see."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from cards.checks.faults import Fault, Flaw
from cards.checks.moments import moment_flaws
from cards.checks.traits import (
    ATTACK,
    CARD,
    COUNTER,
    ENVIRON,
    GEAR,
    LOCATION,
    TARGET,
    WEAPON,
    Traits,
    traits_of,
    wanted_by,
)
from cards.checks.values import RouteRules, root_field
from cards.errors import BadInput, did_you_mean
from cards.files import read_toml
from cards.importer.grammar.conditions import HOSTILE_TRAITS, LOCATION_TRAITS, TERRAIN, WEAPON_TRAITS
from cards.kinds import AnyCard
from cards.loading.locate import SCENARIOS, find_pack, pack_name
from cards.loading.reader import read_packs
from cards.names import plural
from cards.pack import SHIPPED, load_packs, user_packs
from mission.cardgame.rules.seam import ObjectiveKind, route_rule
from mission.cardgame.setup.catalog import pack_places, skipped_warnings
from mission.console.output import say, say_json
from mission.core.home import pack_folder
from mission.core.module import Request
from mission.core.registry import plugins
from mission.core.scenarios import prepare


def check_packs(names: Sequence[str], as_json: bool) -> int:
    """Prints every fault of these packs and scenario files, or else of all the packs. Returns the exit status."""
    folder = pack_folder()
    named = [find_pack(Path(name), folder) for name in names]
    loose = [place for place in named if _is_scenario(place)]
    given = [place for place in named if place not in loose]
    # Packs that are not used together cannot clash, so each is checked apart unless they are named together.
    places = given if named else pack_places()
    groups = [given] if named else [[place] for place in places]
    reports = [_check_cards(group, folder) for group in groups]
    cards = [card for report in reports for card in report.cards]
    faults = list(dict.fromkeys(fault for report in reports for fault in report.faults))
    notes = [*(() if named else skipped_warnings()), *(str(note) for report in reports for note in report.notes)]
    unreadable = not cards and bool(faults) and not any(fault.card or fault.field for fault in faults)
    scenarios = {file: [place] for place in places for file in sorted((place / SCENARIOS).glob("*.toml"))}
    scenarios |= dict.fromkeys(loose, places)
    if faults:  # A scenario would only repeat the faults of its cards.
        scenarios = {}
    faults += [fault for file, with_packs in scenarios.items() for fault in _scenario_faults(file, with_packs)]
    if as_json:
        say_json({"cards": len(cards), "faults": [fault._asdict() for fault in faults], "notes": notes})
    else:
        say(*map(str, faults), *(f"Note: {note}" for note in notes))
        read = [plural(len(cards), "card")] * bool(cards or not scenarios)
        read += [plural(len(scenarios), "scenario")] * bool(scenarios)
        manual = sum(bool(card.manual) for card in cards)
        note = f"; {plural(manual, 'card')} with text for the player to apply" if manual else ""
        say(f"{plural(len(faults), 'fault') if faults else 'No faults'} in {' and '.join(read)}{note}.")
    return 2 if unreadable else int(bool(faults))


class PackReport(NamedTuple):
    cards: list[AnyCard]
    faults: list[Fault]
    notes: list[Fault]  # These effects do nothing with the loaded cards, but may work with others.


def _check_cards(places: Sequence[Path], folder: Path) -> PackReport:
    reader, own = read_packs(places, folder, _installed_rules()), {pack_name(place) for place in places}
    drafts = {card_id: reader.drafts[card_id] for card_id in reader.cards}
    report = PackReport(
        [reader.cards[card_id] for card_id, draft in drafts.items() if draft.pack in own], reader.faults, []
    )
    loaded, is_whole = traits_of(reader.cards.values()), len(reader.cards) == len(reader.drafts)
    for card_id, draft in drafts.items():
        card = reader.cards[card_id]
        if own.isdisjoint((draft.pack, draft.editor)):
            continue
        found = [(flaw, True) for flaw in moment_flaws(card)] + list(_missing_traits(card, loaded) if is_whole else ())
        for flaw, is_fault in found:
            file = draft.changed_in.get(root_field(flaw), draft.file)
            (report.faults if is_fault else report.notes).append(Fault(str(file), f"{draft.kind}.{card_id}", *flaw))
    return report


def _missing_traits(card: AnyCard, loaded: Traits) -> Iterator[tuple[Flaw, bool]]:
    """Yields each unknown trait, and whether it is a fault. It is not if a shipped or printed card has the trait."""
    for field, sort, trait in wanted_by(card):
        if trait.lower() not in loaded[sort]:
            known = _usual_traits()[sort] | loaded[sort]
            lack = (
                f"no loaded card gives the counter '{trait}'" if sort == COUNTER else f"no loaded {sort} is '{trait}'"
            )
            if trait.lower() in known:
                yield Flaw(field, f"{lack}, so this counts only with other packs."), False
            else:
                yield Flaw(field, f"{lack}, so this never counts.{did_you_mean(trait, known.values())}"), True


@cache
def _usual_traits() -> Traits:
    traits = traits_of(card for place in user_packs(SHIPPED) for card in load_packs([place]).cards.values())
    printed = {TARGET: HOSTILE_TRAITS, LOCATION: LOCATION_TRAITS | TERRAIN, CARD: WEAPON_TRAITS | HOSTILE_TRAITS}
    for sort, names in (printed | dict.fromkeys((WEAPON, ATTACK, GEAR), WEAPON_TRAITS)).items():
        traits[sort].update({name.lower(): name for name in names.values()})
    traits[ENVIRON].update({kind.lower(): kind for kind in ("Hot", "Cold", "Fever")})
    traits[COUNTER]["foxhole"] = "Foxhole"
    return traits


def _installed_rules() -> RouteRules:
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
