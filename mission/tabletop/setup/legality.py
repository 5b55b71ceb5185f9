"""Whether a mission allows a set-up (TAB-4)."""

from typing import cast

from msgspec.structs import replace

from cards.errors import BadInput, unknown
from mission.core.errors import IllegalMove, Refusal
from mission.tabletop.modules import MODULES
from mission.tabletop.rules.game import TableGame
from mission.tabletop.rules.state import TableSetup
from mission.tabletop.rules.table.placement import place_markers
from mission.tabletop.rules.units.deployment import deploy_forces, zone_refusal
from mission.tabletop.rules.units.forces import FROM_RESERVE, Army, muster, unit_key


def game_type(module: str) -> type[TableGame]:
    if module not in MODULES:
        raise unknown("tabletop module", module, MODULES)
    return cast(type[TableGame], MODULES[module].game_type())


def checked(setup: TableSetup) -> TableSetup:
    """Adds the mission's own objectives to the set-up. Raises BadInput for whatever the mission does not allow."""
    game = game_type(setup.module)
    layout = game.layout
    armies = tuple(replace(army, units=tuple(layout.squad(setup, army.units))) for army in setup.armies)
    setup = replace(setup, armies=armies, markers=tuple(layout.markers(setup)))
    fixed = [marker for marker in setup.markers if marker.fixed]
    for marker in fixed:
        _refuse(layout.refusal(setup, marker, marker.at, fixed))
    setup = replace(setup, warnings=tuple(layout.warnings(setup)))
    if not setup.refereed:
        place_markers(layout, setup, 0)
        for army in setup.armies:
            _check_army(game, setup, army)
    return setup


def _refuse(fault: Refusal | None) -> None:
    if fault:
        raise IllegalMove(fault)


def _check_army(kind: type[TableGame], setup: TableSetup, army: Army) -> None:
    if not army.units:
        raise BadInput(f"{army.side} has no units; only a real table (--physical table) needs none.")
    _refuse(kind.layout.force_refusal(setup, army.side, army.units))
    game = kind(setup)
    game.state.units = [muster(each.side, unit, setup.table) for each in setup.armies for unit in each.units]
    units = game.state.army(army.side)
    for unit in units:
        if unit.profile.arrives != "deployed" and "reserves" not in kind.flow.phases:
            raise BadInput(f"{unit.name}: only booby-trap and fog-of-war have reserves and infiltrators. [FOG-12]")
        if unit.aboard:
            seats = sum(each.profile.seats for each in units if each.key == unit.aboard and not each.aboard)
            if sum(each.aboard == unit.aboard for each in units) > seats or unit.profile.is_machine:
                raise BadInput(f"{unit.name} has no seat aboard '{unit.profile.aboard}'. [TAB-9]")
        elif unit.profile.at and unit.profile.arrives not in FROM_RESERVE:
            _refuse(zone_refusal(setup, unit, unit.models, kind.layout.rule))
    deploy_forces(kind.layout, setup, units, 0)
    if army.named:
        owner = game.named_from(army.side)
        named = game.state.find(unit_key(owner, army.named))
        if named is None:
            raise unknown(kind.naming.title, army.named, [unit.profile.name for unit in game.state.army(owner)])
        _refuse(game.naming_refusal(army.side, game.state.unit(unit_key(owner, army.named))))
