"""The base class of tabletop moves, and the moves that pass time, name a unit or end a battle."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from mission.core.errors import Refusal
from mission.core.events import Corrected
from mission.core.moves import Move
from mission.core.parsing import pick_name, unreadable
from mission.tabletop.rules.parsing import Typed, leading_side, read_side, read_unit

if TYPE_CHECKING:
    from mission.tabletop.rules.game import TableGame

THE_END = 1000


class Order(Move, frozen=True):
    """A tabletop move. Each subclass parses, checks and plays itself, and a mission lists those that it allows."""

    usage: ClassVar[str]
    help: ClassVar[str]
    table: ClassVar[Literal["any", "real", "virtual"]] = "any"

    @classmethod
    def read(cls, game: Any, words: Typed) -> Order:
        if words:
            raise unreadable(f"'{cls.verb}' takes no other words.")
        return cls()

    @classmethod
    def offers(cls, game: Any) -> Iterable[Order]:
        """The legal moves of this kind that are worth listing."""
        return ()

    def refusal(self, game: Any) -> Refusal | None:
        return None

    def carry_out(self, game: Any) -> None:
        raise NotImplementedError


class Next(Order, frozen=True):
    verb = "next"
    usage = "next"
    help = "End this phase; at a real table, go to the next checkpoint."

    def refusal(self, game: TableGame) -> Refusal | None:
        return game.duty()

    def carry_out(self, game: TableGame) -> None:
        game.end_phase()


class Turn(Order, frozen=True):
    """Passes until the given turn and phase, so that a script need not know which phases are skipped."""

    verb = "turn"
    usage = "turn N [SIDE] [PHASE], turn end"
    help = "Pass everything until then."
    number: int
    side: str = ""
    phase: str = ""

    def __str__(self) -> str:
        number = "end" if self.number == THE_END else str(self.number)
        return " ".join(filter(None, ("turn", number, self.side, self.phase)))

    @classmethod
    def read(cls, game: TableGame, words: Typed) -> Order:
        if [word.lower() for word in words] == ["end"]:
            return cls(THE_END)
        if not words or not words[0].isdecimal() or len(words[0]) > 3:
            raise unreadable(f"Give the turn's number: {cls.usage}.")
        side, rest = leading_side(game, words[1:])
        if words[1:] and not game.acting_phases:
            raise unreadable("Sides alternate here, so give the number alone.")
        return cls(int(words[0]), side, pick_name(" ".join(rest), game.acting_phases, "phase") if rest else "")

    def refusal(self, game: TableGame) -> Refusal | None:
        return Refusal(f"It is {game.period} {game.turn} already.", "TAB-9") if self.number < game.turn else None

    def carry_out(self, game: TableGame) -> None:
        while game.result is None and game.state.step_done and not self._reached(game):
            game.decline()

    def _reached(self, game: TableGame) -> bool:
        state = game.state
        if state.turn != self.number or not (self.side or self.phase):
            return state.turn >= self.number
        if state.refereed:  # A referee stops once in each turn, or once for each side.
            return self.side != game.setup.enemy(state.first) or state.side == self.side or not game.turn_each
        wanted = game.moment(self.side or state.first, self.phase or game.acting_phases[0])
        return game.moment(state.side, state.phase) >= wanted


class ChooseUnit(Order, frozen=True):
    verb = "choose"
    usage = "choose UNIT"
    help = "Name the unit that the mission asks for at the start."
    unit: str

    @classmethod
    def read(cls, game: TableGame, words: Typed) -> Order:
        return cls(read_unit(game, words, game.named_from(game.actor)).key)

    @classmethod
    def offers(cls, game: TableGame) -> Iterable[Order]:
        moves = (cls(unit.key) for unit in game.state.units) if game.state.phase == "naming" else ()
        return [move for move in moves if not move.refusal(game)]

    def refusal(self, game: TableGame) -> Refusal | None:
        if game.state.phase != "naming" or game.actor in game.state.named:
            return Refusal(f"The {game.naming.title} is named only at the start.", game.naming.rule)
        return game.naming_refusal(game.actor, game.state.unit(self.unit))

    def carry_out(self, game: TableGame) -> None:
        game.name_unit(game.actor, game.state.unit(self.unit))


class ConcedeBattle(Order, frozen=True):
    verb = "concede"
    usage = "concede [SIDE]"
    help = "Give the game up."
    side: str

    @classmethod
    def read(cls, game: TableGame, words: Typed) -> Order:
        return cls(read_side(game, words) if words or game.state.refereed else game.actor)

    def carry_out(self, game: TableGame) -> None:
        game.conclude(game.setup.enemy(self.side), "concession", "TAB-6")


class DeclareWinner(Order, frozen=True):
    verb = "declare"
    usage = "declare SIDE|draw"
    help = "Settle the result yourselves."
    winner: str

    @classmethod
    def read(cls, game: TableGame, words: Typed) -> Order:
        if not words:
            raise unreadable(f"Name the winner, {' or '.join(game.sides)}, or say draw.")
        return cls(pick_name(words[0], (*game.sides, "draw"), "side"))

    def carry_out(self, game: TableGame) -> None:
        winner = None if self.winner == "draw" else self.winner
        game.record(Corrected(f"{winner} is declared the winner" if winner else "a draw is declared", rule="TAB-8"))
        game.conclude(winner, "declared", "TAB-8")
