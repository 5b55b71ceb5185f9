"""One request's view of a sandbox: its game, rebuilt from the file, and the commands that change it."""

from collections.abc import Mapping

from msgspec.structs import replace

from mission.core.errors import BadInput, IllegalMove, Refusal, UnreadableMove
from mission.core.game import AnyGame
from mission.core.questions import Answer, Pick
from mission.core.trays import ButtonRow, TrayButton
from mission.play.controller import Controller
from mission.play.frames import Ask, Clarify, check_revision
from mission.session.record import ReplayedMove
from mission.session.session import Session
from mission.web.game.commands import carry_out
from mission.web.sandbox import Givens
from mission.web.sandbox.house_rules import OPTION, with_option
from mission.web.sandbox.starts import kit_of, started
from mission.web.sandbox.store import SandboxMoment, StoredSandbox, keep_sandbox, read_sandbox
from mission.web.server.requests import PageRequest

CHOSEN = ("dice", "hostiles")  # The person chooses these answers, as if they were on a real table.
MOST_MOVES = 200
OUTCOME = "outcome "
TITLE = "Ask at the table"


class Sandbox:
    def __init__(self, request: PageRequest) -> None:
        self.request, self.id = request, request.path["id"]
        self.stored = read_sandbox(self.id) or started(request.site, self.id)
        self.kit = kit_of(request.site, self.stored.module)
        self._open(self.stored.now)

    def _game(self, givens: Givens) -> AnyGame:
        from mission.rulebook.checking.written_scenarios import game_of

        game: AnyGame = self.kit.playable(game_of(self.stored.module, givens))
        game.setup = replace(game.setup, title=TITLE)
        return game

    def _open(self, moment: SandboxMoment) -> None:
        """The session has no file, and the controller lets the person play every side and records nothing."""
        self.start = self._game(moment.givens)
        session = Session(self.start.clone())
        session.physical = (*session.physical, *CHOSEN)
        for played in moment.moves:
            session.play(played.move, given=played.answers, joined=played.joined)
        session.unfinished = moment.unfinished
        self.controller = Controller(session, for_program=True)

    @property
    def played(self) -> list[ReplayedMove]:
        return [each for each in self.controller.session.replayed_moves() if each]

    def _outcomes(self) -> Mapping[str, Mapping[str, Answer]]:
        waiting = self.controller.frame().waiting
        return self.kit.outcomes(self.controller.visible_game, waiting.question) if isinstance(waiting, Ask) else {}

    def outcome_rows(self) -> list[ButtonRow]:
        return [
            ButtonRow(row, [TrayButton(label, f"{OUTCOME}{number} {label}") for label in answers])
            for number, (row, answers) in enumerate(self._outcomes().items())
        ]

    def _say(self, text: str) -> None:
        for number, answers in enumerate(self._outcomes().values()):
            for label, answer in answers.items():
                if text == f"{OUTCOME}{number} {label}":
                    self.controller.answer(answer)
                    return
        raise BadInput("No roll is waiting that could end in that way.")

    def refused(self) -> tuple[str, Refusal] | None:
        game, tried = self.controller.game, self.stored.now.tried
        if not tried or (refusal := game.refusal(tried)) is None:
            return None
        labels = {each.move: f"{row.label}: {each.label}" for row in self.kit.tries(game) for each in row.buttons}
        return labels.get(tried, tried), refusal

    def command(self) -> None:
        """Carries out the request's command, and saves. BadInput leaves the file as it was."""
        request, now, wanted = self.request, self.stored.now, self.request.text("do")
        check_revision(request.number("revision"), self.stored.revision)
        if wanted in ("undo", "redo"):
            self._show(self.stored.stepped(-1 if wanted == "undo" else 1))
        elif wanted in ("set", "try"):
            self._show(self.stored.followed_by(SandboxMoment(now.givens, setting=wanted == "set")))
        elif wanted == "go-on":
            self._lay_out(self.kit.givens_of(self.controller.game))
        elif now.setting and (text := request.text("move")).startswith(OPTION):
            self._lay_out(self.kit.givens_of(self._game(with_option(now.givens, text))))
        elif now.setting:
            self._lay_out(self.kit.edit(self.start.clone(), request.text("move"), request.site.packs))
        else:
            self._keep(self.stored.followed_by(self._play()))

    def _lay_out(self, givens: Givens) -> None:
        self._show(self.stored.followed_by(SandboxMoment(tuple(givens))))

    def _show(self, stored: StoredSandbox) -> None:
        self._open(stored.now)
        self._keep(stored)

    def _keep(self, stored: StoredSandbox) -> None:
        keep_sandbox(self.id, stored)
        self.stored = stored

    def _play(self) -> SandboxMoment:
        """A move that the rules refuse is an answer too, so it is kept."""
        request, controller, session = self.request, self.controller, self.controller.session
        if len(session.moves) >= MOST_MOVES:
            raise BadInput(f"A question takes at most {MOST_MOVES} moves. Undo, or change the table from here.")
        session.revision, rest_by_chance = self.stored.revision, request.text("do") == "chance"
        try:
            if request.text("move").startswith(OUTCOME):
                self._say(request.text("move"))
            elif not rest_by_chance and carry_out(request, controller):
                raise BadInput("That command is for a game, not for a question.")
        except IllegalMove as error:
            tried = request.fields.getlist("move")
            if isinstance(error, UnreadableMove) or len(tried) != 1 or controller.game.result:
                raise
            if controller.game.refusal(tried[0]) != error.refusal:
                raise
            return replace(self.stored.now, tried=tried[0])
        self._answer_the_obvious(rest_by_chance)
        return SandboxMoment(self.stored.now.givens, False, session.moves, session.unfinished)

    def _answer_the_obvious(self, by_chance: bool) -> None:
        """Answers each draw that has only one result, each roll that is an aside or, `by_chance`, all of them."""
        controller = self.controller
        while isinstance(waiting := controller.frame().waiting, Ask | Clarify):
            if isinstance(waiting, Clarify):
                controller.clarify(waiting.default)
            elif waiting.random and (by_chance or _has_one_answer(waiting) or self.kit.is_aside(waiting.question)):
                controller.answer(controller.read(""))
            else:
                return


def _has_one_answer(ask: Ask) -> bool:
    return isinstance(ask.question, Pick) and len(set(ask.question.answers)) == 1
