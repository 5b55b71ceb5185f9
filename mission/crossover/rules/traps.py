"""Booby traps: whoever enters first must defuse instead of attacking (RTE-10)."""

from collections.abc import Iterable

from mission.cardgame.rules.combat.damage import apply_results
from mission.cardgame.rules.combat.wounds import wound
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.moves import Deed
from mission.cardgame.rules.state.game_state import Foe, Shot, Soldier, Space
from mission.cardgame.rules.turn.costs import actions_refusal
from mission.core.errors import Refusal
from mission.core.events import Note
from mission.crossover.rules.base import Crossover
from mission.tabletop.rules.dice import TRAP_NUMBERS, blast_wounds, defuses, draw_trap_number

RULE = "RTE-10"
BLAST = Shot("a booby trap", "explosion", frozenset(), no_xp=True)


class BoobyTraps(Crossover):
    name = "booby-traps"
    defaults = {"wounds": 2, "toughness": 4}

    def ticking(self, game: CardGame) -> dict[int, str]:
        """Maps each space whose trap is counting down to the Soldier who must defuse it."""
        named = {space.number: self.recall_name(game, f"defuser.{space.number}") for space in game.state.route}
        return {space: defuser for space, defuser in named.items() if defuser}

    def _busy(self, game: CardGame, soldier: Soldier) -> Refusal | None:
        if self.recall_name(game, f"defuser.{soldier.space}") == soldier.name:
            return Refusal(f"{soldier.name} must defuse the trap first: do {soldier.name} defuse.", RULE)
        return None

    def on_entered(self, game: CardGame, soldier: Soldier) -> None:
        space = soldier.space
        if self.covers(game, space) and not self.recall(game, f"sprung.{space}"):
            self.remember(game, f"sprung.{space}", game.state.turn)
            self.remember(game, f"defuser.{space}", soldier.name)
            game.record(Note(f"{soldier.name} sets a trap ticking, and must defuse it by next turn's end", rule=RULE))

    def forbids_attack(self, game: CardGame, soldier: Soldier, foe: Foe, shot: Shot) -> Refusal | None:
        return self._busy(game, soldier)

    def forbids_move(self, game: CardGame, soldier: Soldier, space: int) -> Refusal | None:
        return self._busy(game, soldier)

    def deeds(self, game: CardGame, soldier: Soldier) -> Iterable[Deed]:
        return (Deed(soldier.name, "defuse"),)

    def deed_refusal(self, game: CardGame, soldier: Soldier, deed: Deed) -> Refusal | None:
        if not self._busy(game, soldier):
            return Refusal(f"{soldier.name} has set no trap ticking here.", RULE)
        return actions_refusal(soldier)

    def do(self, game: CardGame, soldier: Soldier, deed: Deed) -> None:
        soldier.actions -= 1
        seen = [number for number in TRAP_NUMBERS if self.recall(game, f"seen.{number}")]
        number = draw_trap_number(game, f"Number of the trap in space {soldier.space}", RULE, seen)
        for each in (*seen, number):  # The seventh trap starts a new set.
            self.remember(game, f"seen.{each}", int(len(seen) + 1 < len(TRAP_NUMBERS)))
        self.remember(game, f"defuser.{soldier.space}", "")
        if defuses(game, f"{soldier.name} defuses", RULE, number):
            game.record(Note(f"The trap in space {soldier.space} is safe", rule=RULE))
        else:
            self._explode(game, soldier.space, soldier)

    def on_soldier_turn_end(self, game: CardGame) -> None:
        for space, defuser in self.ticking(game).items():
            if self.recall(game, f"sprung.{space}") < game.state.turn:
                self.remember(game, f"defuser.{space}", "")
                self._explode(game, space, game.state.soldier(defuser))

    def _explode(self, game: CardGame, space: int, defuser: Soldier) -> None:
        game.record(Note(f"The trap in space {space} explodes", rule=RULE))
        toughness = self.setting(game, "toughness", space)
        for soldier in game.state.soldiers_in(space):
            if blast_wounds(game, f"The blast on {soldier.name}", RULE, toughness):
                wound(game, soldier, self.setting(game, "wounds", space), "a booby trap", RULE)
        for hostile in game.state.hostiles_in(space):
            if blast_wounds(game, f"The blast on {hostile.name}", RULE, toughness):
                apply_results(game, defuser, hostile, BLAST, kills=1, suppresses=0, credited=False)

    def notes(self, game: CardGame, space: Space) -> Iterable[str]:
        if space.number in self.ticking(game):
            return ["ticking"]
        return ["trap"] if self.covers(game, space.number) and not self.recall(game, f"sprung.{space.number}") else []

    def advice(self, game: CardGame, soldier: Soldier) -> Deed | None:
        return Deed(soldier.name, "defuse") if self._busy(game, soldier) else None
