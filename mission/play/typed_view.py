"""How a module reads a line that a player types, at the prompt or in the browser."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from pkgutil import resolve_name

from mission.core.errors import BadInput
from mission.core.faces import Command, Drawing, GameT, View
from mission.play.plans import MovePlan


class TypedView(View[GameT]):
    commands: Sequence[Command] = ()
    move_help: Sequence[tuple[str, str]] = ()  # `help` lists the usage and meaning of each kind of move.
    corrections: Sequence[str] = ()  # These verbs overrule the state.

    def split(self, game: GameT, line: str) -> Sequence[str]:
        """Returns the moves that a typed line stands for, in order."""
        return [line]

    def words(self, game: GameT) -> Iterable[str]:
        """Returns the names that a player may type, besides those in the listed moves."""
        return ()

    def plan(self, game: GameT, name: str, fields: Mapping[str, Sequence[str]], others: Collection[str]) -> MovePlan:
        """Reads the plan that comes with a move. `others` are the seats that other players hold."""
        raise BadInput(f"This game has no plan called '{name[:40]}'.")


def load_when_run(name: str) -> Callable[..., Drawing]:
    """Stands for the function "package.module:name", which is imported only when a player types its command."""
    return lambda game, words: resolve_name(name)(game, words)
