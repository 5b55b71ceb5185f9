"""Builds and plays the game of one Gherkin scenario.

A When leaves its reaction windows open, so that the next When can play a reaction. They are declined as soon as
anything else is played, or the game is read.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal

from msgspec.structs import replace

from cards.errors import BadInput, unknown
from mission.cardgame.gherkin.chosen_dice import choose_dice
from mission.cardgame.gherkin.described_setup import GivenFacts, ScenarioCards
from mission.cardgame.gherkin.name_lookup import CountedGame, check_roller, soldier_named
from mission.cardgame.gherkin.place_pieces import arrange, lay_route, set_actions, skip_to_turn, stack_decks
from mission.cardgame.gherkin.scripted_answers import CUP, GivenRoll, NotGiven, ScriptedAnswers
from mission.cardgame.gherkin.state_details import apply_details
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.moves import Discard, DrawUp, EndTurn
from mission.cardgame.rules.state.game_state import CardState, Declared, Pile
from mission.cardgame.rules.state.log_events import DeckEmpty, Drew
from mission.cardgame.rules.state.setup import CardSetup
from mission.cardgame.rules.turn.result import check_result
from mission.cardgame.rules.turn.sequence import play_on
from mission.core.errors import BrokenState, Refusal
from mission.core.gherkin import Keyword, Untrue, World, expect
from mission.core.gherkin_names import quote
from mission.core.moves import Begin, Move, Pass
from mission.core.questions import Answer, Pick, Question, Unanswered

Ending = Literal["Soldiers", "Soldier turn", "Hostile turn", "turn"]  # Whose turn a step says has ended.


class ScriptedGame(CountedGame):
    def __init__(self, setup: CardSetup, script: ScriptedAnswers) -> None:
        super().__init__(setup)
        self.source = self.script = script
        self.next_halt: str | None = None

    @property
    def halted(self) -> bool:
        return self.result is None and not self.state.step_done and not self.state.pending

    @property
    def open_turn(self) -> bool:
        return self.state.phase == "soldier turn" and self.state.step_done and not self.state.pending

    def apply(self, move: Move) -> Sequence[Move] | None:
        if self.halted and isinstance(move, Pass):
            self.halt_at, self.next_halt = self.next_halt, None
            return play_on(self)
        return super().apply(move)

    def ask(self, question: Question) -> Answer:
        if self.source and isinstance(question, Pick) and question.stream == "cup":
            wanted = self.script.wanted_target(question)
            soldier = soldier_named(self.state, wanted) if wanted else self.state.team[0]
            name = self.script.first_soldier = (soldier if soldier.status == "in play" else self.state.team[0]).name
            if name not in question.answers and self.script.given_for(question) is None:
                self.state.cup += (name,)  # The cup's limit applies only if the scenario lists its draws.
                question = replace(question, answers=self.state.cup)
        declared = self.state.pending[0] if self.state.pending else None
        stated = self.script.outcomes[0].soldier if self.source and self.script.outcomes else None
        if isinstance(declared, Declared) and question.rule == "ATK-2" and declared.soldier == stated:
            roll = choose_dice(self, declared, self.script.outcomes.pop(0))
            self.script.rolls.insert(0, GivenRoll(quote(declared.soldier), roll, ""))
        return super().ask(question)


class CardWorld(World):
    at_start: CardState

    def __init__(self) -> None:
        super().__init__()
        self._declining = False
        self.facts = GivenFacts()
        self.script = ScriptedAnswers()
        self.deal = False  # Whether the opening hands are drawn.
        self.ended: Ending | None = None  # How the last turn was ended. The next move clears it.
        self.half_told: Literal["turn", "timer"] | None = None  # Which of the two the last When said has passed.
        self.finished: set[str] = set()  # The Soldiers who have ended their own part of this turn.
        self.first_hostiles: list[str] = []
        self.set_up_refusal = ""  # Why a step could not set the mission up.
        self.expects_refusal = False
        self.has_played = self._is_new_step = False
        self.before_last: CardState | None = None  # Before the last When. It is None until there is a second.

    def before_step(self, keyword: Keyword) -> None:
        if keyword == "when":
            self.has_played, self._is_new_step = True, self.started
        else:
            self.half_told = None

    def _remember(self, game: ScriptedGame) -> None:
        """Keeps the state as a When begins to act, which is after the open choices of the last one are declined."""
        if self._is_new_step:
            self.before_last, self._is_new_step = game.state.copy(), False

    def scenario_cards(self) -> ScenarioCards:
        return ScenarioCards(self.facts, self.options, self.packs)

    @property
    def game(self) -> ScriptedGame:
        for _ in self.choices():
            pass
        return self._open_game

    @property
    def _open_game(self) -> ScriptedGame:
        game: ScriptedGame = super().game
        return game

    def start(self) -> ScriptedGame:
        if self.set_up_refusal:
            raise Untrue(self.set_up_refusal)
        game = self.described()
        if self.facts.details:
            apply_details(game, self.facts.details)
        try:
            game.check()
        except BrokenState as error:
            raise BadInput(f"The Givens describe a game that cannot be: {error}.") from None
        game.count_hostiles()
        self.at_start = game.state.copy()
        self.first_hostiles += [hostile.name for hostile in game.state.hostiles]
        return game

    def described(self) -> ScriptedGame:
        """Builds the game from all the Givens except "these details"."""
        cards, turn = self.scenario_cards(), self.facts.turn_under_way
        game = ScriptedGame(cards.setup, self.script)
        for fault in game.setup.kind.card_faults(game.state.objective.card):
            raise BadInput(f"The Objective {fault}.")
        self.script.decks = {
            f"{deck} deck": cards.piles[deck, "cards"] + cards.piles[deck, "discards"]
            for deck in ("hostile", "action", "location", "event")
        }
        for piece in self.script.decks["hostile deck"]:
            if "target" in piece.state:
                soldier_named(game.state, piece.state["target"])
        for name in (answer for words, answer in self.script.answers if words == CUP):
            soldier_named(game.state, name)
        lay_route(game.state, cards)
        stack_decks(game.state, cards)
        if turn is None:
            self._set_up(game)
            arrange(game, cards)
            game.restore(game.state)
            self._play(game, Pass())
            self._declining = bool(game.state.pending)
        else:
            skip_to_turn(game, turn, self.facts)
            arrange(game, cards)
        set_actions(game.state, cards)
        game.restore(game.state)
        return game

    def _set_up(self, game: ScriptedGame) -> None:
        state = game.state
        decks = state.action_deck, state.location_deck
        if not self.deal:
            state.action_deck = state.location_deck = Pile()
        game.halt_at = "soldier turn"
        self._play(game, Begin())
        while game.state.pending:
            self._play(game, _decline(game))
        if not self.deal:
            state.action_deck, state.location_deck = decks
            self.events = [event for event in self.events if not isinstance(event, DeckEmpty | Drew)]
            for soldier in state.soldiers:
                soldier.unseen = 0

    def _play(self, game: ScriptedGame, move: Move | str) -> None:
        if game.open_turn:
            move = game.parse(move) if isinstance(move, str) else move
            self.ended = "Soldier turn" if isinstance(move, EndTurn) else None
            self.finished -= self.finished if self.ended else {getattr(move, "soldier", "")}
        try:
            self.events += game.play(move)
        except Unanswered as error:
            self.events += error.events
            raise self.script.missing(error.question) from None

    def choices(self, past_halt: bool = False) -> Iterator[ScriptedGame]:
        """Yields the game now, and again after declining each open choice. Stop early to keep a choice open."""
        game = self._open_game
        declining, self._declining = self._declining, False
        if past_halt and game.halted:
            self._play(game, Pass())
            declining = True
        yield game
        while declining and game.result is None and game.state.pending:
            self._play(game, _decline(game))
            yield game

    def keep_open(self) -> None:
        self._declining = True

    def take(self, make: Callable[[ScriptedGame], Move | None], what: str) -> None:
        """Plays the move at the first moment that allows it."""
        _ = self._open_game  # Start the game first, so that a fault in the set-up is not blamed on this step.
        refusals: list[Refusal] = []
        moments = self.choices(past_halt=not self.trying or self._open_game.state.phase == "soldier turn")
        while True:
            try:
                game = next(moments, None)
            except NotGiven as error:  # Play went on in search of the moment, and lacked a roll.
                why = refusals[-1] if refusals else "that moment had not come."
                message = f"{what}, so this step had no effect: {why} Play went on without it. {error}"
                raise NotGiven(message) from None
            if game is None:
                raise Untrue(f"{what}: {refusals[-1] if refusals else 'that moment never comes.'}")
            if (move := make(game)) is None:
                continue
            if (refusal := game.refusal(move)) is None:
                self._remember(game)
                self._play(game, move)
                return self.keep_open()
            refusals.append(refusal)

    def play(self, move: Move | str) -> None:
        """Plays exactly this move, and does not decline the choices that it opens."""
        for game in self.choices():
            if game.refusal(move) is None:
                break
        self._remember(self._open_game)
        self._play(self._open_game, move)

    def happen(self, event: Callable[[ScriptedGame], None]) -> None:
        """Carries out something that is no move, and plays on to the next choice."""
        game = self.game
        expect(game.result is None, f"The mission is already over: {game.result and game.result.reason}.")
        self._remember(game)
        game.events = []
        try:
            event(game)
            if game.halted:
                check_result(game)
            else:
                play_on(game)
        except Unanswered as error:
            raise self.script.missing(error.question) from None
        finally:
            game.restore(game.state)
        self.events += game.events
        self.keep_open()

    def end_turn(self, ending: Ending = "Soldier turn") -> None:
        game = self.game
        expect(game.result is None, f"The mission is already over: {game.result and game.result.reason}.")
        self._remember(game)
        while game.state.pending and game.state.phase == "soldier turn" and game.result is None:
            self._play(game, _decline(game))
        if game.halted and game.state.phase == "soldier turn":
            self._play(game, Pass())
        if game.result is None:
            self._play(game, EndTurn() if game.open_turn else _decline(game))
        self.ended = ending
        self.keep_open()

    def play_to(self, phase: str) -> None:
        game = self.game
        if phase not in game.flow.phases:
            raise unknown("step", phase, game.flow.phases)
        self._remember(game)
        if game.halted and game.state.phase == phase:
            self._play(game, Pass())
        while game.result is None and not (game.halted and game.state.phase == phase):
            if game.halted:
                game.next_halt = phase
            else:
                game.halt_at = phase
            self._play(game, EndTurn() if game.open_turn else _decline(game))
        self.ended = None
        if game.result and phase != "over":
            raise Untrue(f"The mission ends before the {phase} step: {game.result.reason} [{game.result.rule}]")

    def check_names(self) -> None:
        if self.started:
            for given in self.script.rolls:
                check_roller(self._open_game, given.roller)

    def finish(self) -> None:
        if self.set_up_refusal and not self.expects_refusal:
            raise Untrue(self.set_up_refusal)
        if self.started:
            _ = self.game
        if unused := self.script.unused():
            raise BadInput(" ".join(unused))


def _decline(game: CardGame) -> Move:
    """Returns the most passive move: pass, draw, or pay an Entrance cost with the first card in hand."""
    moves = game.moves()
    return next((move for move in moves if isinstance(move, Pass | DrawUp | Discard)), moves[0])
