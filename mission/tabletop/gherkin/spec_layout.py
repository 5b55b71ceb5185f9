"""Lays out a battle by taps. A change is made to a copy of the game, which is then written as Givens."""

import math
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from itertools import chain, count, product
from string import ascii_uppercase

import msgspec
from msgspec.structs import replace

from cards.errors import BadInput
from cards.names import slug
from mission.core.errors import IllegalMove
from mission.core.module import Request
from mission.core.scenarios import create_game
from mission.core.written_steps import WrittenGiven
from mission.rulebook.checking.written_scenarios import game_of
from mission.tabletop.gherkin.spec import DECIMALS, saved_battle
from mission.tabletop.gherkin.spec_givens import changed_options, describe, extra_kills
from mission.tabletop.modules import MODULES
from mission.tabletop.rules.game import TableGame
from mission.tabletop.rules.missions.epic.game import Epic
from mission.tabletop.rules.missions.fog_of_war import KILLS, FogOfWar, FogState
from mission.tabletop.rules.missions.skirmish import ACTIVATIONS, Skirmish
from mission.tabletop.rules.table.geometry import Point, rectangle
from mission.tabletop.rules.table.terrain_and_zones import Marker, Terrain, Zone
from mission.tabletop.rules.units.forces import Profile, Unit, muster, unit_key
from mission.tabletop.setup.scenario import prepare
from mission.tabletop.setup.scenario_keys import USUAL

BEFORE_THE_BATTLE = ("naming", "objectives", "deployment")


def in_sentences(game: TableGame, decimals: int = DECIMALS[-1]) -> list[WrittenGiven]:
    first, *rest = describe(game, decimals)
    options = [f"the option {name} is {value}" for name, value in changed_options(game).items()]
    return list(map(WrittenGiven, (first, *options, *rest)))


def built(module: str, givens: Sequence[WrittenGiven]) -> TableGame:
    game = game_of(module, givens)
    assert isinstance(game, TableGame)
    return game


def described(game: TableGame) -> list[WrittenGiven]:
    """Describes the battle in sentences if they give it the same moves, and otherwise as a saved battle."""
    if not game.state.step_done:  # A scenario has halted it.
        (game := game.clone()).play_on()
    if game.result:
        raise BadInput("The battle would be over. Set the table as it is just before that.")
    with suppress(BadInput):
        if built(game.setup.module, givens := in_sentences(game)).moves() == game.moves():
            return givens
    return [saved_battle(game)]


@cache
def simple_position(module: str) -> tuple[WrittenGiven, ...]:
    """The mission's own scenario in its first turn, with two units a side that stand clear of every objective."""
    game = create_game(prepare(MODULES[module].scenarios / f"{module}.toml", Request()), 1)
    assert isinstance(game, TableGame)
    game.set_up()
    state, editor = game.state, BattleEditor(game)
    kept = {side: state.army(side)[:2] for side in game.sides}
    state.units = []
    for unit in chain(*kept.values()):
        editor.set_down(unit)
    for side in game.sides if "naming" in game.flow.phases else ():
        state.named[side] = kept[game.named_from(side)][0].key
    state.scores = dict.fromkeys(game.sides, game.setup.armies[0].morale * isinstance(game, Epic))
    if isinstance(game, Epic):
        game.state.last_turn = game.setup.last_turn
    editor.phase("movement" if game.acting_phases else "activations")
    return tuple(in_sentences(built(module, in_sentences(game))))


class BattleEditor:
    """Each method that EDITS names is one kind of tap. Its arguments are words."""

    def __init__(self, game: TableGame) -> None:
        self.game, self.state = game, game.state

    def _marker(self, name: str) -> Marker:
        return next(marker for marker in self.state.markers if slug(marker.name) == name)

    def _free_place(self, side: str) -> Point:
        """Returns the place nearest the middle of the side's own edge that is clear of every piece."""
        table, home = self.game.table, -1 if side == self.game.sides[0] else 1
        room, taken = table.width / 8, [each.at for each in self.state.in_play()]
        taken += [each.at for each in self.state.on_table()]
        shares = product((0.4, 0.3, 0.2, 0.1), (-0.1, 0.1, -0.25, 0.25, -0.4, 0.4))
        places = [(round(across * table.width), round(home * up * table.depth)) for up, across in shares]
        return next((at for at in places if all(math.dist(at, each) > room for each in taken)), places[-1])

    def set_down(self, unit: Unit) -> None:
        if not self.state.refereed:
            unit.models = unit.shifted(self._free_place(unit.side), self.game.table)
        self.state.units.append(unit)

    def add_unit(self, side: str, kind: str) -> None:
        names = (f"{kind.capitalize()} {number}".removesuffix(" 1") for number in count(1))
        name = next(name for name in names if self.state.find(unit_key(side, name)) is None)
        table = None if self.state.refereed else self.game.table
        fields = {"name": name, "type": kind, "cost": 50, **(USUAL[table.measure] if table else {})}
        self.set_down(muster(self.game.sides[self.game.sides.index(side)], msgspec.convert(fields, Profile), table))

    def remove(self, name: str) -> None:
        state = self.state
        state.markers = [marker for marker in state.markers if slug(marker.name) != name]
        if isinstance(unit := state.find(name), Unit):
            self.status(name, "destroyed")
            state.units.remove(unit)
            state.named = {side: key for side, key in state.named.items() if key != name}

    def keep_only(self, name: str) -> None:
        self.state.markers = [self._marker(name)]

    def put(self, name: str, x: str, y: str) -> None:
        at = self.game.table.clamp((round(float(x) * 2) / 2, round(float(y) * 2) / 2))
        if isinstance(unit := self.state.find(name), Unit):
            self.status(name, "table")
            unit.models = unit.shifted(at, self.game.table)
        else:
            self._marker(name).put(at)

    def near(self, key: str, name: str, gap: str) -> None:
        """Puts the unit that far from the objective, on its own side of it if there is room."""
        unit, marker, table = self.state.unit(key), self._marker(name), self.game.table
        self.status(key, "table")
        home = -1 if unit.side == self.game.sides[0] else 1
        for across, up in ((0, home), (home, 0), (-home, 0), (0, -home)):
            near, far = 0.0, table.width * 2
            for _ in range(48):
                between = (near + far) / 2
                unit.models = unit.shifted((marker.at[0] + across * between, marker.at[1] + up * between))
                near, far = (between, far) if unit.gap(marker) <= float(gap) else (near, between)
            near = math.floor(near * 1e7 + 0.01) / 1e7  # Rounding must not take it further than was asked.
            unit.models = unit.shifted((marker.at[0] + across * near, marker.at[1] + up * near))
            others = [each for each in self.state.on_table() if each is not unit and math.dist(each.at, unit.at) < 0.5]
            if all(map(table.holds, unit.models)) and not others:
                return
        raise BadInput(f"There is no room for {unit.name} that far from {marker.name}.")

    def touch(self, key: str, name: str, models: str) -> None:
        """Rings the objective with the unit, so that this many models touch it and the others stand back."""
        unit, marker = self.state.unit(key), self._marker(name)
        (x, y), base, size = marker.at, unit.profile.base, len(unit.models)
        rings = [marker.radius + base * (0.49 if index < int(models) else 1.5) for index in range(size)]
        turns = [math.tau * index / size for index in range(size)]
        unit.models = tuple(
            self.game.table.clamp((x + far * math.cos(turn), y + far * math.sin(turn)))
            for far, turn in zip(rings, turns, strict=True)
        )

    def profile(self, key: str, field: str, value: str) -> None:
        unit, value = self.state.unit(key), value.replace("-", " ") if field == "arrives" else value
        fields = msgspec.to_builtins(unit.profile) | {
            "models": len(unit.models) or 1,
            "at": unit.models[:1],
            field: value,
        }
        unit.profile = msgspec.convert(fields | {"items": unit.items} | {field: value}, Profile, strict=False)
        unit.items, unit.wounds = unit.profile.items, min(unit.wounds, unit.profile.wounds - 1)
        if field == "models" and unit.models:
            unit.models = muster(unit.side, unit.profile, self.game.table).models

    def status(self, key: str, status: str) -> None:
        unit = self.state.unit(key)
        unit.fleeing, unit.entry, unit.aboard = status == "fleeing" or (unit.fleeing and status == "table"), "", ""
        unit.status = "destroyed" if status == "destroyed" else "reserve" if status == "reserve" else "table"
        unit.fleeing &= status != "steady"
        arrives = unit.profile.arrives
        if unit.status == "reserve" and arrives in ("deployed", "infiltrate"):
            unit.profile = replace(unit.profile, arrives="reserve")
        for marker in self.state.markers if unit.status != "table" else ():
            if marker.unit == key:
                marker.status, marker.unit = "dropped" if marker.status == "carried" else "armed", ""
        for passenger in self.state.units if not unit.alive else ():
            if passenger.aboard == key:
                self.status(passenger.key, "steady")

    def name(self, side: str, key: str) -> None:
        unit, named = self.state.unit(key), self.state.named
        named.pop(side, None)
        if refusal := self.game.naming_refusal(side, unit):
            raise IllegalMove(refusal)
        named[side] = key

    def add_marker(self, side: str, kind: str) -> None:
        taken = {slug(marker.name) for marker in self.state.markers}
        name = next(letter for letter in ascii_uppercase if slug(letter) not in taken)
        self.state.markers.append(
            Marker(name=name, kind=kind, side=side, at=self._free_place(self.game.setup.enemy(side)))
        )

    def mark(self, name: str, field: str, value: str, key: str = "") -> None:
        """Sets one field of an objective. `key` is the unit that carries it, or that started its countdown."""
        marker = self._marker(name)
        changed = msgspec.convert(msgspec.to_builtins(marker) | {field: value}, Marker, strict=False)
        if field in ("status", "kind"):
            changed.unit, changed.hits = key, 0
            changed.status = changed.status if field == "status" else "placed"
        if field == "number":
            for other in self.state.markers:
                other.number *= other.number != changed.number
        self.state.markers[self.state.markers.index(marker)] = changed

    def cover(self, name: str) -> None:
        """Puts cover under the piece, or takes away the cover that it stands in."""
        table, (x, y) = self.game.table, (self.state.find(name) or self._marker(name)).at
        rest = tuple(each for each in table.terrain if not replace(table, terrain=(each,)).in_cover((x, y)))
        half = table.inches(2)
        corners = (*table.clamp((x - half, y - half)), *table.clamp((x + half, y + half)))
        added = () if rest != table.terrain else (Terrain("Cover", rectangle(*corners)),)
        self.game.setup = replace(self.game.setup, table=replace(table, terrain=rest + added))

    def score(self, side: str, points: str) -> None:
        self.state.scores[self.game.sides[self.game.sides.index(side)]] = int(points)

    def turn(self, number: str) -> None:
        self.state.turn = int(number)
        if isinstance(self.game, Skirmish):
            self.state.first = self.game.goes_first()

    def last_turn(self, number: str) -> None:
        if isinstance(self.game, Epic):
            self.game.state.last_turn = int(number)

    def first(self, side: str) -> None:
        self.state.first = self.game.sides[self.game.sides.index(side)]

    def enters(self, side: str, edge: str) -> None:
        """The side comes on from a table edge or, given "zone", deploys in its usual zone."""
        game, index = self.game, self.game.sides.index(side)
        zones = [army.zone for army in game.setup.armies]
        usual = game.layout.zones(game.table)[index]
        zones[index] = usual if edge == "zone" else msgspec.convert(msgspec.to_builtins(usual) | {"enters": edge}, Zone)
        first, second = (replace(army, zone=zone) for army, zone in zip(game.setup.armies, zones, strict=True))
        game.setup = replace(game.setup, armies=(first, second))

    def side(self, side: str) -> None:
        self.state.side = side
        self.phase(self.state.phase)

    def phase(self, phase: str) -> None:
        """Nobody has acted in it yet."""
        state = self.state
        state.phase, state.turn = phase, 0 if phase in BEFORE_THE_BATTLE else max(state.turn, 1)
        for unit in state.units:
            unit.done, unit.profile = (), replace(unit.profile, at=())
        for marker in state.markers:
            marker.fixed &= not marker.side
        if phase == "naming":
            state.named.pop(state.side, None)
        if isinstance(self.game, Skirmish):
            self.game.state.activations, self.game.state.active = ACTIVATIONS, ""

    def fog(self, quarter: str, lies: str) -> None:
        if isinstance(self.game, FogOfWar):
            state, banks = self.game.state, self.game.new_state(0)
            assert isinstance(banks, FogState)
            state.fog = tuple(each for each in banks.fog if (lies == "true" if each == quarter else each in state.fog))


EDITS: dict[str, Callable[..., None]] = {
    "unit": BattleEditor.add_unit,
    "marker": BattleEditor.add_marker,
    "last-turn": BattleEditor.last_turn,
    "remove": BattleEditor.remove,
    "only": BattleEditor.keep_only,
    "put": BattleEditor.put,
    "near": BattleEditor.near,
    "profile": BattleEditor.profile,
    "status": BattleEditor.status,
    "name": BattleEditor.name,
    "mark": BattleEditor.mark,
    "cover": BattleEditor.cover,
    "score": BattleEditor.score,
    "turn": BattleEditor.turn,
    "first": BattleEditor.first,
    "enters": BattleEditor.enters,
    "touch": BattleEditor.touch,
    "side": BattleEditor.side,
    "phase": BattleEditor.phase,
    "fog": BattleEditor.fog,
}


def _recount_kills(game: TableGame, extra: Mapping[str, int]) -> None:
    """A unit that is set as destroyed adds a Kill Point to those that were set, and takes it away if it comes back."""
    for side, now in extra_kills(game).items() if isinstance(game, FogOfWar) else ():
        game.award(side, max(extra[side] - now, -game.state.tally(side, KILLS)), "so far", "TAB-8", KILLS)


def edited(game: TableGame, text: str) -> list[WrittenGiven]:
    """`text` is a correction, or a key of EDITS with its arguments."""
    verb, *words = text.split() or [""]
    try:
        if verb == "fix":
            game.play(text)
        else:
            extra = extra_kills(game)
            EDITS[verb](BattleEditor(game), *words)
            _recount_kills(game, extra)
    except (LookupError, TypeError, ValueError, StopIteration, OverflowError):
        raise BadInput(f"The table cannot be changed by '{text[:60]}'.") from None
    if game.result:
        raise BadInput("The battle would be over. Set the table as it is just before that.")
    return in_sentences(built(game.setup.module, in_sentences(game)))
