"""The game that a Gherkin scenario describes."""

import re
from copy import copy
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from cards.errors import BadInput, unknown
from mission.core.module import Request
from mission.core.moves import Begin, Move
from mission.core.questions import Answer, Dice, Number, Question, Roll
from mission.core.steps import Untrue, World, expect
from mission.tabletop.rules.fog_of_war import KILLS, FogOfWar
from mission.tabletop.rules.forces import Entry, UnitStatus, muster, unit_key
from mission.tabletop.rules.game import AT_THE_TABLE, TableGame
from mission.tabletop.rules.geometry import read_length
from mission.tabletop.rules.reading import read_reported
from mission.tabletop.rules.state import TableSetup
from mission.tabletop.rules.table import MarkerStatus
from mission.tabletop.setup.legality import checked, game_type
from mission.tabletop.setup.rows import read_row
from mission.tabletop.setup.scenario import read_setup

NEW_TURN = "new turn"


class UnitSoFar(Struct):
    """What has happened to a unit: the facts that a Given takes beyond a scenario file's."""

    status: UnitStatus | None = None
    entry: Entry = ""
    wounded: int = 0
    fleeing: bool = False
    acted: tuple[str, ...] = ()


class MarkerSoFar(Struct):
    status: MarkerStatus | None = None
    by: str = ""  # Its carrier, or who started its countdown.
    hits: Annotated[int, Meta(ge=0, le=2)] = 0
    number: int = 0


def _take(row: dict[str, Any], kind: type[Struct]) -> dict[str, Any]:
    return {key: row.pop(key) for key in kind.__struct_fields__ if key in row}


class TableWorld(World):
    """Pieces stand where the Givens say, legal or not, and nothing else is on the table."""

    def __init__(self) -> None:
        super().__init__()
        self.data: dict[str, Any] = {"side": [{"name": "red", "unit": []}, {"name": "blue", "unit": []}]}
        self.physical: tuple[str, ...] = ()
        self.from_set_up = False
        self.turn, self.side, self.phase = 1, "", ""
        self.scores: dict[str, int] = {}
        self.first = ""
        self.cleared: set[str] = set()
        self.so_far: dict[str, dict[str, Any]] = {}  # By a unit's key or a marker's name.
        self.script: list[str] = []  # Dice and other answers, in the order of their questions.
        self.saved: dict[str, Any] | None = None

    def side_row(self, side: str) -> dict[str, Any]:
        rows: dict[str, dict[str, Any]] = {row["name"]: row for row in self.data["side"]}
        if side.lower() not in rows:
            raise unknown("side", side, rows)
        return rows[side.lower()]

    def add_unit(self, side: str, row: dict[str, Any]) -> None:
        self.so_far[unit_key(side.lower(), row.get("name", ""))] = _take(row, UnitSoFar)
        self.side_row(side)["unit"].append(row)

    def add_marker(self, row: dict[str, Any]) -> None:
        self.so_far[row["name"]] = _take(row, MarkerSoFar)
        self.data.setdefault("objective", []).append(row)

    def setup(self) -> TableSetup:
        if "module" not in self.data:
            raise BadInput("Name the mission first, as in 'Given a game of hardpoint'.")
        return read_setup("spec", self.data, Request(options=self.options, physical=self.physical))

    def start(self) -> TableGame:
        if self.saved:
            kind = game_type(self.saved["setup"]["module"])
            game = kind(msgspec.convert(self.saved["setup"], kind.setup_type))  # type: ignore[arg-type]
            game.load(self.saved["state"])
        else:
            setup = checked(self.setup()) if self.from_set_up else self.setup()
            game = game_type(setup.module)(setup)
        game.source = self._answer
        if self.from_set_up:
            self.events += game.play(Begin())
        elif not self.saved:
            self._arrange(game)
        return game

    def _arrange(self, game: TableGame) -> None:
        state, setup = game.state, game.setup
        self._set_pieces(game)
        usual = AT_THE_TABLE if setup.refereed else "movement" if game.acting_phases else "activations"
        state.begun = state.step_done = state.paused = True
        state.turn, state.phase = 0, self._known(game, self.phase or usual)
        for army in setup.armies:
            game.award(army.side, self.scores.get(army.side, army.morale * (setup.module == "epic")), "so far", "TAB-8")
            if army.named:
                state.named[army.side] = game.reported(unit_key(game.named_from(army.side), army.named)).key
        if isinstance(game, FogOfWar):
            game.state.fog = tuple(name for name in game.state.fog if name not in self.cleared)
            for unit in state.units:
                game.award(setup.enemy(unit.side), int(not unit.alive), "so far", "FOG-9", KILLS, unit.key)
        state.first = self.first or state.first
        state.turn, state.side = self.turn, self.side or state.first
        for field, value in (("activations", 2), ("last_turn", setup.last_turn)):
            if hasattr(state, field):
                setattr(state, field, value)
        if faults := list(game.faults()):
            raise BadInput(f"No battle can stand so: {'; '.join(faults)}.")

    def _set_pieces(self, game: TableGame) -> None:
        state, setup = game.state, game.setup
        table = None if setup.refereed else setup.table
        state.units = [muster(army.side, profile, table) for army in setup.armies for profile in army.units]
        for unit in state.units:
            past = read_row(UnitSoFar, self.so_far.get(unit.key, {}), unit.name, game.layout)
            unit.status, unit.entry, unit.wounds = past.status or unit.status, past.entry, past.wounded
            unit.fleeing, unit.done = past.fleeing, past.acted
        state.markers = list(map(copy, setup.markers))
        for marker in state.markers:
            story = read_row(MarkerSoFar, self.so_far.get(marker.name, {}), marker.name, game.layout)
            marker.status = story.status or ("armed" if setup.module == "booby-trap" else "placed")
            marker.hits, marker.number = story.hits, story.number
            marker.unit = story.by and game.reported(read_reported(game, story.by.split())).key
            if isinstance(game, FogOfWar) and marker.at == (0, 0) and (marker.fixed or marker.name == "Centre"):
                marker.kind = "centre"

    def _known(self, game: TableGame, phase: str) -> str:
        if phase.lower() not in game.flow.phases:
            raise unknown("step", phase, game.flow.phases)
        return phase.lower()

    def _answer(self, question: Question, seeded: Answer | None) -> Answer:
        if not self.script and question.rule == "SKM-5":
            return Roll((2, 2) if question.subject.startswith(self.data["side"][0]["name"]) else (1, 1))
        if not self.script:
            raise Untrue(f"The scenario gives nothing for: {question.subject} [{question.rule}]")
        typed = self.script.pop(0)
        if not typed and question.default is not None:
            return question.default
        if isinstance(question, Dice):
            expect(bool(re.fullmatch(r"(\d+ ?)+([+-]\d+)?", typed)), f"{question.subject} takes dice, not '{typed}'")
            modifier = sum(map(int, re.findall(r"[+-]\d+", typed)))
            return Roll(tuple(int(word) for word in typed.split() if word.isdigit()), modifier)
        return read_length(typed, question.unit or "in") if isinstance(question, Number) else typed

    def resume(self, halt_at: str | None = NEW_TURN) -> None:
        """Do the work of the step at which play halted, and go on to a choice or the next halt."""
        game = self.game
        if game.result is None and not game.state.step_done:
            game.halt_at, game.events = halt_at, []
            game.open_phase()
            game.play_on()
            game.restore(game.state)
            self.events += game.events

    def play(self, move: Move | str) -> None:
        """Play halts before a new turn unless dice are left for it, so an idle table does not run on to the end."""
        self.resume()
        runs_on = self.saved or str(move).lower().startswith("turn")
        self.game.halt_at = None if runs_on else NEW_TURN
        super().play(move)
        if self.script:
            self.resume()

    def play_to(self, phase: str) -> None:
        game = self.game
        game.halt_at = self._known(game, phase)
        self.resume(game.halt_at)
        game.events = []
        while game.result is None and game.state.step_done:
            game.decline()
        game.restore(game.state)
        self.events += game.events

    def finish(self) -> None:
        expect(not self.script, f"Nothing asked for: {', '.join(self.script)}")
