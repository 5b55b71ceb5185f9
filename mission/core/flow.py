"""A game's phases and the transitions between them, run by the `transitions` library."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol

import transitions
from transitions import EventData

from mission.core.errors import BrokenState


class Phased(Protocol):
    phase: str


class Transition(NamedTuple):
    source: str  # "*" for any phase.
    trigger: str
    dest: str
    guard: Callable[[Any], bool] | None = None  # This is called with the state. Its name appears in the diagram.


class _BareTransition(transitions.Transition):
    """Skips the library's search for callbacks, which is slow. A flow has only guards."""

    def execute(self, event_data: EventData) -> bool:
        for condition in self.conditions:
            if not condition.check(event_data):
                return False
        assert self.dest is not None
        event_data.machine.set_state(event_data.machine.states[self.dest], event_data.model)
        return True


class _BareEvent(transitions.Event):
    """Skips the library's queue and its callbacks around a trigger, since a flow uses neither."""

    def trigger(self, model: Any, *args: Any, **kwargs: Any) -> bool:
        event_data = EventData(None, self, self.machine, model, args, kwargs)
        for transition in self.transitions.get(model.phase, ()):
            if transition.execute(event_data):
                return True
        return False


class _Machine(transitions.Machine):
    transition_cls = _BareTransition
    event_cls = _BareEvent


class Flow:
    """A state machine that keeps no state itself, so that a game's state can stay plain data.

    Only `fire` changes a phase. Do the new phase's work after `fire` returns, in a loop of your own.
    A callback that fired the next trigger would recurse without end.
    """

    def __init__(self, name: str, table: Sequence[Transition]) -> None:
        self.name = name
        self.table = tuple(table)
        named = (phase for row in table for phase in (row.source, row.dest) if phase != "*")
        self.phases = tuple(dict.fromkeys(named))
        self._machine = _Machine(
            model=None,
            states=list(self.phases),
            initial=self.phases[0],
            auto_transitions=False,
            model_attribute="phase",
        )
        for row in table:
            self._machine.add_transition(row.trigger, row.source, row.dest, conditions=row.guard)

    def fire(self, state: Phased, trigger: str) -> None:
        if not self._machine.events[trigger].trigger(state, state):  # The second argument is what the guards get.
            raise BrokenState(f"{self.name}: '{trigger}' cannot follow '{state.phase}'")

    def diagram(self) -> str:
        """The table as a Mermaid state diagram."""
        nodes = {phase: phase.replace(" ", "_").replace("-", "_") for phase in self.phases}
        if any(row.source == "*" for row in self.table):
            nodes["*"] = "any"
        lines = ["stateDiagram-v2"]
        lines += [f"{node}: {'any phase' if phase == '*' else phase}" for phase, node in nodes.items()]
        lines.append(f"[*] --> {nodes[self.phases[0]]}")
        for row in self.table:
            guard = f" [{row.guard.__name__.strip('_').replace('_', ' ')}]" if row.guard else ""
            lines.append(f"{nodes[row.source]} --> {nodes[row.dest]}: {row.trigger}{guard}")
        return "\n    ".join(lines)
