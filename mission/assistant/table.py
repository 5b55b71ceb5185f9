"""Carries moves through to their end: asks what they ask, plays the bots, and keeps what is still to be told."""

from collections.abc import Callable, Sequence
from functools import partial
from hashlib import shake_128

from mission.assistant.amending import CARD_VERBS, Answers, amend, rolls_in, spell_out
from mission.assistant.event_lines import Item, tell
from mission.assistant.questions import Asker, Back
from mission.assistant.screen import Screen
from mission.core import registry
from mission.core.errors import BadInput, Refusal
from mission.core.events import Event
from mission.core.faces import Bot
from mission.core.game import AnyGame
from mission.core.moves import Begin, Move, Pass
from mission.core.questions import Dice, Unanswered
from mission.session.history import update_history
from mission.session.record import Asked, Given, take_alike
from mission.session.session import Session


class Amended(Exception):
    """An earlier roll was changed at a question."""

    def __init__(self, answers: Answers) -> None:
        self.answers = answers


class Table:
    def __init__(self, session: Session, screen: Screen) -> None:
        self.session = session
        self.game = session.game
        self.screen = screen
        self.module = registry.module(self.game.setup.module)
        self.view = self.module.load_view()
        self.asker = Asker(screen)
        self.asker.real_hands = "hands" in self.game.setup.physical
        self.look: Callable[[str], bool] = lambda line: False  # Runs a command that only reads, if the line is one.
        self.untold: list[Item] = []
        self.recent: list[Event] = []  # Since the player's last choice.
        self.refusal: Refusal | None = None  # The last, if nothing has been played since.
        self.changed = True  # Since the board was drawn.
        self.passing: int | None = None  # The turn in which `pass all` was typed.
        self._earlier: list[Asked] = []  # Answers that were undone, on offer again.
        self._result = self.game.result
        self._save_error: str | None = None

    def flush(self) -> None:
        untold, self.untold = self.untold, []
        tell(self.screen, untold)

    def warn(self) -> None:
        """Say when saving stops working, and when it works again."""
        error = self.session.save_error
        if error and error != self._save_error:
            self.screen.say(f"Warning: {error} Play goes on; 'save FILE' saves elsewhere.", "bold red")
        elif self._save_error and not error:
            self.screen.say("The game is being saved again.")
        self._save_error = error

    # Playing.

    def choose(self, moves: Sequence[Move | str]) -> None:
        """The moves of one line: all of them, or none."""
        mark, told = self.session.bookmark(), len(self.untold)
        try:
            for number, move in enumerate(moves):
                self.play(self.game.parse(move) if isinstance(move, str) else move, joined=number > 0)
        except BadInput:
            if len(self.session.moves) > len(mark.moves):
                self.session.go_to(mark)
                del self.untold[told:]
                self._settle()
            raise

    def play_on(self) -> None:
        """Play all that is not the player's to choose."""
        game = self.game
        if unfinished := self.session.unfinished:
            try:
                self.play(game.parse(unfinished.move), Answers(unfinished.answers), joined=unfinished.joined)
            except BadInput as error:
                self.session.drop_unfinished()
                self.untold.append(f"The unfinished move '{unfinished.move}' cannot go on, and is dropped: {error}")
        while game.result is None:
            if not game.state.begun:
                self.play(Begin())
            elif game.actor in self.view.bot_sides(game):
                self.play_for(game.actor, joined=True)
            elif self.passing == game.turn and Pass() in game.moves():
                self.play(Pass(), joined=True)
            else:
                break

    def suggest(self) -> tuple[Bot, AnyGame, Move]:
        """The bot's move. It is shown a copy with other dice, so it neither sees nor uses up the game's."""
        from mission.bots.lineup import DEFAULT_BOT, make_bot

        if self.game.result:
            raise BadInput("The game is over.")
        if "table" in self.game.setup.physical:
            raise BadInput("The bot cannot see a real table.")
        seed = int.from_bytes(shake_128(f"bot {self.game.state.seed} {len(self.session.moves)}".encode()).digest(7))
        bot = make_bot(DEFAULT_BOT, self.module.name, seed)
        copy = self.game.clone(seed)
        try:
            return bot, copy, bot.choose(copy)
        except Unanswered:
            raise BadInput("The bot cannot choose here: too much of the game is on the real table.") from None

    def play_for(self, name: str, *, joined: bool) -> None:
        move = self.suggest()[2]
        self.untold.append(f"{name}: {move}")
        self.play(move, joined=joined)

    def play(
        self, move: Move, answers: Answers | None = None, *, joined: bool = False, seen: Sequence[Event] = ()
    ) -> None:
        """Play a move, asking until it is done. `seen` are events that need not be told again."""
        session, answers = self.session, answers or Answers()
        accepted: Answers | None = None
        earlier = self.recent if joined else []
        self.asker.listed = []
        while True:
            try:
                events = session.play(move, given=answers.given, spare=answers.spare, joined=joined)
                break
            except Unanswered as waiting:
                self._note(earlier, waiting.events, seen)
                accepted, seen = Answers([each.given for each in session.asked], answers.spare), waiting.events
                answers = self._ask(move, waiting, accepted)
            except BadInput as error:
                try:
                    answers = spell_out(self.screen, answers, error)
                except BadInput as refused:
                    if accepted is None:
                        raise
                    self.untold = []
                    self.screen.show(str(refused), "red")
                    answers, accepted = accepted, None
        self._note(earlier, events, seen)
        if not joined:
            self._earlier = []
        self._settle()
        if (after_move := self.module.load_after_move()) and (told := session.told(len(session.moves) - 1)):
            try:
                after_move(self.game, told.before)
            except (BadInput, OSError) as error:
                self.screen.say(f"Warning: {error}", "bold red")

    def _note(self, earlier: list[Event], events: Sequence[Event], seen: Sequence[Event]) -> None:
        same = 0
        while same < min(len(events), len(seen)) and events[same] == seen[same]:
            same += 1
        self.untold += events[same:]
        self.recent, self.refusal = [*earlier, *events], None

    def _ask(self, move: Move, waiting: Unanswered, so_far: Answers) -> Answers:
        self.flush()
        self.warn()
        question, asked = waiting.question, self.session.asked
        offered = list(self._earlier)
        for each in asked:
            take_alike(offered, each.question)
        earlier = take_alike(offered, question)
        name = partial(self.view.answer_name, self.game, question)
        aside = partial(self._aside, move, isinstance(question, Dice) and question.amendable)
        try:
            answer = self.asker.ask(waiting, name, earlier.answer if earlier else None, aside)
        except Amended as amended:
            return amended.answers
        except Back as back:
            typed = [index for index, each in enumerate(asked) if each.given.typed]
            if back.turn or not typed:
                raise
            self._earlier = self._earlier or list(asked)
            return Answers(so_far.given[: typed[-1]])
        return Answers([*so_far.given, Given(answer, typed=True)], so_far.spare)

    def _aside(self, move: Move, amendable: bool, line: str) -> bool:
        verb, _, rest = line.lower().partition(" ")
        if verb != "amend" and not self.names_card(verb):
            if verb == "fix" and verb in self.game.verbs:
                raise BadInput("A correction must wait until this move is done; 'undo' goes back to before it.")
            return self.look(line)
        if amendable and not rolls_in(self.session.asked):
            raise BadInput(f"Give this roll's dice first, as in 'DICE {rest}' or 'roll {rest}'.")
        answers = amend(self.screen, self.game, move, self.session.asked, rest if verb == "amend" else line)
        self.untold.append("Resolved again:")
        raise Amended(answers)

    def names_card(self, verb: str) -> bool:
        return self.asker.real_hands and verb in CARD_VERBS

    def amend(self, text: str) -> None:
        """Change a roll of the last move, and resolve that move again."""
        session, index = self.session, len(self.session.moves) - 1
        told = session.told(index)
        if told is None:
            raise BadInput("The last move no longer replays, so it cannot be amended; 'fix' still works.")
        answers = amend(self.screen, session.game_at(told.before), told.move, told.asked, text)
        mark, joined = session.bookmark(), session.moves[index].joined
        session.rewind(index)
        self.untold.append("Resolved again:")
        try:
            self.play(told.move, answers, joined=joined, seen=told.events)
        except Back:
            session.go_to(mark)
            self.untold.append("The amendment is taken back.")
            self._settle()
        except BadInput:
            session.go_to(mark)
            self.untold = []
            raise

    # Taking back.

    def back_out(self, turn: bool) -> None:
        """`undo` at a move's first question, or `undo turn` at any."""
        session, unfinished = self.session, self.session.unfinished
        assert unfinished is not None
        self._earlier = self._earlier or list(session.asked)
        session.drop_unfinished()
        self.passing = None
        if not session.moves:
            raise BadInput("This is the first question of the game.")
        if unfinished.joined or (turn and session.moves[session.last_choice()].turn == unfinished.turn):
            self.undo(turn)
        else:
            self.untold.append(f"Undone: {unfinished.move}")
            self._settle()

    def undo(self, turn: bool = False) -> None:
        taken = self.session.undo(turn=turn)
        self._earlier = [each for each in taken.asked if each.given.typed]
        moves = [played.move for played in taken.moves]
        self.untold.append(f"Undone: {'; '.join(moves[:3])}" + f" and {len(moves) - 3} more" * (len(moves) > 3))
        if not taken.exact:
            self.untold.append("The record no longer replays there, so this is the snapshot from the turn's start.")
        self.passing, self.recent, self.refusal = None, [], None
        self._settle()

    def redo(self) -> None:
        self.recent, self.refusal, self._earlier = [], None, []
        for index in self.session.redo():
            told = self.session.told(index)
            self.untold += [f"Redone: {self.session.moves[index].move}", *(told.events if told else ())]
            self.recent += told.events if told else ()
        self._settle()

    def _settle(self) -> None:
        self.changed = True
        if self.game.result or self._result:
            self._result = self.game.result
            try:
                update_history(self.session)
            except OSError as error:
                self.screen.say(f"Warning: the history cannot be written: {error.strerror}.", "bold red")
