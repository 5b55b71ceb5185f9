"""The printed kinds of Objective."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from cards.kinds import ObjectiveCard
from cards.names import plural
from mission.cardgame.rules.route.objective import bring_defenders, extend_text, read_objective
from mission.cardgame.rules.seam import ObjectiveKind
from mission.cardgame.rules.turn.flow import OBJECTIVE_FLOW
from mission.cardgame.rules.turn.result import has_escaped
from mission.core.events import Note

if TYPE_CHECKING:
    from mission.cardgame.rules.game import CardGame


def _occupied(game: CardGame) -> bool:
    return bool(game.state.hostiles_in(game.state.objective_space))


class Eliminate(ObjectiveKind):
    rule = "OBJ-6"

    def is_met_at_turn_end(self, game: CardGame) -> bool:
        state = game.state
        if marked := [hostile.name for hostile in state.hostiles if hostile.marked]:
            game.record(Note(f"Objective check: still marked and in play: {', '.join(marked)}", rule="OBJ-5"))
        elif others := [hostile.name for hostile in state.hostiles_in(state.objective_space)]:
            game.record(Note(f"Objective check: unmarked, but in the way: {', '.join(others)}", rule="OBJ-7"))
        return not marked and not _occupied(game)

    def needs(self, game: CardGame) -> Iterable[str]:
        if marked := [hostile.name for hostile in game.state.hostiles if hostile.marked]:
            yield f"eliminate {', '.join(marked)}"
        yield "end a turn with the Objective clear"


class Destroy(ObjectiveKind):
    rule = "OBJ-8"

    def card_faults(self, card: ObjectiveCard) -> Iterable[str]:
        if card.targets is None and not card.has_further_goal and "targets" not in card.unknown:
            yield "names neither targets nor a Hostile to destroy"

    def is_met(self, game: CardGame) -> bool:
        return not game.state.standing()

    def needs(self, game: CardGame) -> Iterable[str]:
        printed, standing = game.state.objective.card.targets, game.state.standing()
        if printed and standing:
            hits = plural(sum(target.hits_left for target in standing), "more Hit")
            only = f" ({' or '.join(printed.attacks)} only)" if printed.attacks else ""
            first = f", defenders {printed.defenders} first" if printed.defenders != "ignored" else ""
            yield f"{hits} on {', '.join(target.name for target in standing)}{only}{first}"


class KeepClear(ObjectiveKind):
    rule = "OBJ-13"

    def _clear_turns(self, game: CardGame) -> int:
        return int(game.state.memory.get("keep-clear.turns", 0))

    def is_met_at_turn_end(self, game: CardGame) -> bool:
        turns = game.state.memory["keep-clear.turns"] = 0 if _occupied(game) else self._clear_turns(game) + 1
        needed = game.state.objective.card.turns
        game.record(Note(f"Objective check: clear for {turns} of {plural(needed, 'turn')} in a row", rule=self.rule))
        return turns >= needed

    def meters(self, game: CardGame) -> Iterable[tuple[str, int, int]]:
        return [("Clear turns", self._clear_turns(game), game.state.objective.card.turns)]

    def needs(self, game: CardGame) -> Iterable[str]:
        left = max(1, game.state.objective.card.turns - self._clear_turns(game))
        yield f"end {plural(left, 'more turn')} in a row with the Objective clear"


class Escape(ObjectiveKind):
    rule = "ESC-4"
    escape = True

    def on_setup(self, game: CardGame) -> None:
        state = game.state
        state.escaping = True
        for soldier in state.soldiers:
            soldier.space = state.objective_space
        game.record(Note("The team starts on the Objective and must reach the Mission", rule="ESC-1"))
        OBJECTIVE_FLOW.fire(state.objective, "start active")
        state.objective.activated_on = 1
        game.record(Note("The Objective starts active", rule="ESC-2"))
        extend_text(game)

    def on_turn_end(self, game: CardGame) -> None:
        if game.state.turn == 1:
            game.record(Note("The pursuit begins", rule="ESC-3"))
            read_objective(game)
            bring_defenders(game)

    def acts_between_turns(self, game: CardGame) -> bool:
        return game.state.turn == 1

    def is_met(self, game: CardGame) -> bool:
        return has_escaped(game.state)
