"""Builds and plays the battle of one Gherkin scenario."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec
from msgspec import Struct

from cards.errors import BadInput, unknown
from cards.names import slug
from mission.core.errors import BrokenState
from mission.core.events import Event, Note
from mission.core.gherkin import Keyword, World
from mission.core.module import Request
from mission.core.moves import Begin, Move
from mission.core.questions import Answer, Dice, Number, Question, Roll
from mission.tabletop.gherkin.name_lookup import THE_CENTRE
from mission.tabletop.gherkin.piece_fields import MarkerSoFar, UnitSoFar, read_cells
from mission.tabletop.gherkin.place_pieces import GivenHistory, arrange, first_step, known_phase
from mission.tabletop.gherkin.stated_dice import StatedDice
from mission.tabletop.modules import MODULES
from mission.tabletop.rules.game import TableGame
from mission.tabletop.rules.state import TableSetup
from mission.tabletop.rules.table.geometry import read_length
from mission.tabletop.rules.units.forces import unit_key
from mission.tabletop.setup.legality import checked, game_type
from mission.tabletop.setup.scenario import read_setup

NEW_TURN = "new turn"


def _take(row: dict[str, Any], kind: type[Struct]) -> dict[str, Any]:
    return {key: row.pop(key) for key in kind.__struct_fields__ if key in row}


def _saved_game(saved: Any) -> TableGame:
    try:
        setup, state = saved["setup"], saved["state"]
        kind = game_type(setup["module"])
        MODULES[setup["module"]].load_formats().upgrade(setup["module"], max(1, saved.get("format", 1)), setup, [state])
        game = kind(msgspec.convert(setup, kind.setup_type))  # type: ignore[arg-type]
        game.load(state)
    except (LookupError, TypeError, ValueError, BrokenState) as error:
        raise BadInput(f"This is no saved battle, as 'spec' writes one: {error}.") from None
    return game


class TableWorld(World):
    """Pieces stand where the Givens say, legal or not, and nothing else is on the table."""

    def __init__(self) -> None:
        super().__init__()
        self.data: dict[str, Any] = {"side": [{"name": "red", "unit": []}, {"name": "blue", "unit": []}]}
        self.physical: tuple[str, ...] = ()
        self.from_set_up = False
        self.history = GivenHistory()
        self.script: list[str] = []  # Dice and other answers, in the order of their questions.
        self.saved: dict[str, Any] | None = None
        self.scores_before: dict[str, int] | None = None  # Before the latest run of Whens.
        self.lines_before = 0  # How long the score sheet was then.
        self.dice = StatedDice()
        self._events_before = self._runs_of_whens = 0
        self._keyword: Keyword = "given"

    def before_step(self, keyword: Keyword) -> None:
        if keyword == "when" and self._keyword != "when":
            self.count_from_here()
            self._runs_of_whens += 1
        self._keyword = keyword

    def count_from_here(self) -> None:
        self.scores_before = dict(self.game.state.scores)
        self.lines_before, self._events_before = len(self.game.state.sheet), len(self.events)

    @property
    def latest_events(self) -> list[Event]:
        """Those of the latest run of Whens."""
        return self.events[self._events_before :]

    @property
    def first_step(self) -> str:
        return first_step(self.game)

    def side_row(self, side: str) -> dict[str, Any]:
        rows: dict[str, dict[str, Any]] = {row["name"]: row for row in self.data["side"]}
        if side.lower() not in rows:
            raise unknown("side", side, rows)
        return rows[side.lower()]

    def add_unit(self, side: str, row: dict[str, Any]) -> None:
        self.history.pieces[unit_key(side.lower(), row.get("name", ""))] = _take(row, UnitSoFar)
        self.side_row(side)["unit"].append(row)

    def add_marker(self, row: dict[str, Any]) -> None:
        self.history.pieces[row["name"]] = _take(row, MarkerSoFar)
        self.data.setdefault("objective", []).append(row)

    def piece_row(self, name: str) -> tuple[str, dict[str, Any]]:
        """Finds a piece that a Given has added, and returns its key with its row."""
        rows = [(row["name"], row) for row in self.data.get("objective", ())]
        for side in self.data["side"]:
            rows += [(unit_key(side["name"], row.get("name", "")), row) for row in side["unit"]]
        found = [(key, row) for key, row in rows if slug(name) in (slug(key), slug(row.get("name", "")))]
        if len(found) != 1:
            raise BadInput(f"{'More than one' if found else 'No'} piece is called '{name}' in the Givens above.")
        return found[0]

    def amend(self, name: str, facts: dict[str, Any]) -> None:
        key, row = self.piece_row(name)
        is_marker = any(row is each for each in self.data.get("objective", ()))
        self.history.pieces[key] |= _take(facts, MarkerSoFar if is_marker else UnitSoFar)
        row.update(facts)

    def setup(self) -> TableSetup:
        if "module" not in self.data:
            raise BadInput("Name the mission first, as in 'Given a game of hardpoint'.")
        given = {row["name"].lower() for row in self.data.get("objective", ())}
        wanted = {gap.marker.lower() for gap in self.history.gaps.values()}
        if "alpha" in wanted - given or (THE_CENTRE in wanted and not given):
            self.add_marker(read_cells({"name": "Alpha", "at": "(0, 0)"}))  # Alpha is always central (SKM-2).
        return read_setup("spec", self.data, Request(options=self.options, physical=self.physical))

    def start(self) -> TableGame:
        if self.saved:
            game = _saved_game(self.saved)
        else:
            setup = checked(self.setup()) if self.from_set_up else self.setup()
            game = game_type(setup.module)(setup)
        game.source = self._answer
        if self.from_set_up:
            self.events += game.play(Begin())
        elif not self.saved:
            arrange(game, self.history)
        return game

    def _answer(self, question: Question, seeded: Answer | None) -> Answer:
        if self.started and (stated := self.dice.stated(self.game, question)):
            return stated
        if not self.script and question.rule == "SKM-5":
            return Roll((2, 2) if question.subject.startswith(self.data["side"][0]["name"]) else (1, 1))
        if not self.script and (unstated := self.dice.unstated(question)):
            return unstated
        if not self.script:
            step = """Given the table's dice and answers are "...\""""
            raise BadInput(f"The scenario gives nothing for: {question.subject} [{question.rule}]. Add: {step}")
        typed = self.script.pop(0)
        if not typed and question.default is not None:
            return question.default
        if isinstance(question, Dice):
            die, _, faces = typed.rpartition(": ")  # As in "D3: 2".
            of_this_die = not die or {f"d{sides}" for sides in question.group} == {die.lower()}
            if not (of_this_die and re.fullmatch(r"(\d{1,9}\b ?)++([+-]\d{1,9})?", faces)):
                dice = " ".join(f"D{sides}" for sides in question.group)
                raise BadInput(f"{question.subject} takes dice ({dice}), not '{typed}'.")
            modifier = sum(map(int, re.findall(r"[+-]\d+", typed)))
            return Roll(tuple(int(word) for word in typed.split() if word.isdigit()), modifier)
        return read_length(typed, question.unit or "in") if isinstance(question, Number) else typed

    def resume(self, halt_at: str | None = NEW_TURN) -> None:
        """Runs the step at which play halted, and goes on to a choice or the next halt."""
        game = self.game
        if game.result is None and not game.state.step_done:
            game.halt_at, game.events = halt_at, []
            game.open_phase()
            game.play_on()
            game.restore(game.state)
            self.events += game.events

    @contextmanager
    def acting(self) -> Iterator[None]:
        """Keeps the events of rules that are called directly, outside a move."""
        game = self.game
        game.events = []
        yield
        game.restore(game.state)
        self.events += game.events

    def reach(self, side: str, phase: str) -> None:
        """Plays on to a side's phase of this turn, and stays in it even if the side can do nothing."""
        self.resume()
        game = self.game
        game.halt_at, turn = known_phase(game, phase), game.turn
        with self.acting():
            while game.state.phase != phase or side not in ("", game.state.side):
                if game.result or game.turn != turn:
                    raise BadInput(f"The {phase} step of turn {turn} is over already.")
                if game.state.step_done:
                    game.decline()
                else:
                    game.open_phase()
                    game.play_on()
            if not game.state.step_done:
                game.open_phase()
            game.state.paused = True

    def play(self, move: Move | str) -> None:
        """Plays the move, and halts before a new turn unless the scenario has dice left for it."""
        self.resume()
        runs_on = self.saved or str(move).lower().startswith("turn")
        self.game.halt_at = None if runs_on else NEW_TURN
        super().play(move)
        if self.script:
            self.resume()

    def play_to(self, phase: str) -> None:
        game = self.game
        game.halt_at = known_phase(game, phase)
        if game.result:
            self.events.append(Note("The battle is over already, so this step has no effect", rule=game.result.rule))
        self.resume(game.halt_at)
        game.events = []
        while game.result is None and game.state.step_done:
            game.decline()
        game.restore(game.state)
        self.events += game.events

    def halted_at(self, phase: str) -> bool:
        state = self.game.state
        return state.phase == phase.lower() and not state.step_done

    def check_names(self) -> None:
        self.dice.check_used(self._runs_of_whens)

    def finish(self) -> None:
        self.dice.check_used(self._runs_of_whens)
        if self.script:
            raise BadInput(f"Nothing asked for: {', '.join(self.script)}")
