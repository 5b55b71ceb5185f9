"""Lets a program in any language play, by exchanging lines of JSON."""

import json
from collections.abc import Mapping, Sequence
from typing import IO, Any

import msgspec

from cards.errors import BadInput
from mission.bots.playing import play_on
from mission.core.errors import IllegalMove
from mission.core.events import Event
from mission.core.faces import Bot
from mission.core.game import AnyGame
from mission.core.moves import Move
from mission.play.commands import commands_for
from mission.play.controller import Controller
from mission.play.frames import Ask, Choose, Frame, Hint
from mission.session.session import Session

FORMAT = 1
SECRETS = ("seed", "counts")  # These are never sent, because together they would predict every roll.
LONGEST_LINE = 10_000


class ProgramLeft(BadInput):
    """The program left before the game was over."""


class Program:
    """The outside program that plays through standard input and output."""

    def __init__(self, game: AnyGame, source: IO[str], sink: IO[str]) -> None:
        self.game = game
        self.source = source
        self.sink = sink
        self.events: list[Event] = []  # These events have not been sent yet.
        self.opening: dict[str, Any] = {
            "format": FORMAT,
            "sides": list(game.sides),
            "setup": _public(msgspec.json.decode(msgspec.json.encode(game.setup))),
        }

    def hear(self, side: str, move: Move, events: Sequence[Event]) -> None:
        self.events += events

    def play(self, session: Session, bots: Mapping[str, Bot]) -> None:
        """Plays until the game ends."""
        controller = Controller(session, for_program=True)
        self._collect_events(controller.frame())
        while True:
            play_on(self.game, bots, lambda move: self._collect_events(controller.play([move], joined=True)))
            if self.game.result:
                return
            self._collect_events(self._ask(controller))

    def _collect_events(self, frame: Frame) -> None:
        if isinstance(frame.waiting, Ask):
            raise RuntimeError(f"only a person can answer this: {frame.waiting.question.subject}")
        self.events += [item for item in frame.news if isinstance(item, Event)]

    def _ask(self, controller: Controller) -> Frame:
        """Send the choice, and read until a line changes the game."""
        game = self.game
        moves = [str(move) for move in game.moves()]
        self._send_with_state({"type": "choice", "side": game.actor, "turn": game.turn, "moves": moves})
        while line := self.source.readline():
            if not (text := line.lstrip("\ufeff").strip()):
                continue
            try:
                reply = _carry_out(controller, _move_text(text))
            except BadInput as error:
                reason, rule = (error.reason, error.rule) if isinstance(error, IllegalMove) else (str(error), "")
                reply = {"type": "error", "error": reason, "rule": rule}
            if isinstance(reply, Frame):
                return reply
            self._send({**reply, "moves": moves})
        raise ProgramLeft(f"Standard input ended in turn {game.turn}, before the game did.")

    def finish(self) -> None:
        self._send_with_state({"type": "result", "result": _public(self.game.summary())})

    def _send_with_state(self, message: dict[str, Any]) -> None:
        events = [event.to_json() for event in self.events]
        self._send({**message, "events": events, "state": _public(self.game.dump()), **self.opening})
        self.events, self.opening = [], {}

    def _send(self, message: dict[str, Any]) -> None:
        self.sink.write(json.dumps(message) + "\n")
        self.sink.flush()


def _carry_out(controller: Controller, text: str) -> Frame | dict[str, Any]:
    """Returns the next frame, or the reply to a read-only command. A module's verb wins over a command of that name."""
    verb, *words = text.lower().split() or [""]
    command = commands_for(controller, "stdio").get(verb)
    if command is None or verb in controller.game.verbs:
        return controller.play([text])
    match command.run(controller, " ".join(words)):
        case [Hint(move, reason)]:
            return {"type": "hint", "move": move, "reason": reason}
        case [Choose(choices=choices)]:
            return {"type": "odds", "choices": msgspec.to_builtins(choices, enc_hook=float)}
    return controller.frame()


def _public(data: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in data.items() if name not in SECRETS}


def _move_text(line: str) -> str:
    if len(line) > LONGEST_LINE:
        raise BadInput(f"A line may have at most {LONGEST_LINE} characters.")
    if line[0].isalpha():
        return line
    try:
        sent = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"Not valid JSON: {error}.") from None
    text = sent.get("move") if isinstance(sent, dict) else sent
    if not isinstance(text, str):
        raise BadInput('Send a move as {"move": "its text"}.')
    return text
