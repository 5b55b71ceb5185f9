"""Reads a typed line as a command or as moves, for any screen that has a line to type in."""

from collections.abc import Collection

from cards.errors import did_you_mean
from cards.names import LONGEST_RUN, matching, slug
from mission.core.errors import AmbiguousMove, BadInput, IllegalMove, Refusal, UnreadableMove
from mission.core.game import AnyGame
from mission.core.moves import Pass
from mission.core.questions import Dice
from mission.play.amend import rolls_in
from mission.play.controller import Controller
from mission.play.frames import Ask, Frame
from mission.rulebook.synonyms import SYNONYMS

ALIASES = {"?": "help", "exit": "quit"}
ROLL_WORDS = ("roll", "rolls", "rolling", "dice")
MOST_WORDS = 60


def names_in(controller: Controller) -> set[str]:
    """Returns every name that a player could type now."""
    game = controller.game
    return {*controller.view.words(game), *(word for move in game.moves() for word in str(move).split()[1:])}


def read_line(controller: Controller, line: str, commands: Collection[str]) -> tuple[str, str]:
    """Splits a line into its verb, spelled in full, and the rest. The verb starts a move or a command."""
    line = _verb_first(controller, line, commands)
    word, _, rest = line.partition(" ")
    try:
        return _verb(controller, word, line, commands), rest
    except IllegalMove as error:
        controller.refusal = error.refusal
        raise


def _verb_first(controller: Controller, line: str, commands: Collection[str]) -> str:
    """Moves the verb to the front, so that 'Ada attacks Guards' becomes 'attack Ada Guards'."""
    verbs, words = controller.game.verbs, line.split()
    first = words[0].lower()
    if first in (*verbs, *commands):
        return line
    spellings = {f"{verb}{ending}": verb for ending in ("s", "es", "") for verb in verbs}
    whole = bool(matching(first, (*verbs, *commands)))  # In 'sh move out', 'sh' is 'show' and not Shona.
    for at, word in enumerate(words[1:LONGEST_RUN], 1):
        if verb := spellings.get(word.lower()):
            subject, names = words[:at], names_in(controller)
            if matching(" ".join(subject), names, whole=whole) or all(slug(each) in names for each in subject):
                return " ".join([verb, *subject, *words[at + 1 :]])
    return line


def _verb(controller: Controller, word: str, line: str, commands: Collection[str]) -> str:
    game = controller.game
    typed, known = ALIASES.get(word.lower(), word.lower()), list(dict.fromkeys((*game.verbs, *commands)))
    fitting = matching(typed, known) if typed.isalpha() else []
    if len(fitting) > 1 and (rest := line.partition(" ")[2]):
        fitting = [name for name in fitting if name in game.verbs and not game.refusal(f"{name} {rest}")] or fitting
    elif len(fitting) > 1 and set(fitting) <= set(game.verbs):  # 'e' is 'end', since that alone is a listed move.
        fitting = [str(move) for move in game.moves() if str(move) in fitting] or fitting
    if (
        typed not in known
        and typed in controller.view.words(game)
        and list(controller.view.split(game, line)) != [line]
    ):
        return word  # In 'red scouts destroyed', 'red' is not 'redo'.
    if len(fitting) == 1:
        return fitting[0]
    if fitting:
        raise UnreadableMove(Refusal(f"'{word}' could be {' or '.join(fitting)}."))
    # A module may read lines that start with something else, such as a name.
    if game.result is None and (list(controller.view.split(game, line)) != [line] or game.refusal(line) is None):
        return word
    if "show" in commands and any(matching(name, names_in(controller), whole=True) for name in (line, f"{line}s")):
        raise UnreadableMove(Refusal(f"There is no command '{word[:40]}'. Did you mean 'show {line}'?"))
    meant = SYNONYMS.get(typed, "")
    near = did_you_mean(meant if meant in known else word, known) or " 'help' lists them."
    raise UnreadableMove(Refusal(f"There is no command '{word[:40]}'.{near}"))


def is_pass_all(verb: str, rest: str) -> bool:
    return verb == Pass.verb and bool(rest) and "all".startswith(rest.lower())


def play_line(controller: Controller, verb: str, rest: str, *, revision: int | None = None) -> Frame:
    """Plays a line of moves. If the player holds real cards, a refused line is also tried on the last roll."""
    game, session, line = controller.game, controller.session, f"{verb} {rest}".rstrip()
    if is_pass_all(verb, rest):
        return controller.pass_all(revision=revision)
    try:
        return controller.play([line] if game.result else controller.view.split(game, line), revision=revision)
    except IllegalMove as error:
        refused, controller.refusal = error, error.refusal
    if isinstance(refused, UnreadableMove) and "dice" in game.setup.physical and (ways := _with_dice(game, line)):
        return _play_with_dice(controller, ways, revision)
    replayed = session.replayed_move(len(session.moves) - 1) if verb in controller.view.roll_verbs(game) else None
    if isinstance(refused, AmbiguousMove) or replayed is None or not rolls_in(replayed.asked):
        raise refused
    try:
        return controller.amend(line, revision=revision)
    except IllegalMove as error:
        if error.refusal != refused.refusal and not isinstance(error, UnreadableMove):
            refused = IllegalMove(Refusal(f"As a move: {refused}\nOn the last roll: {error.reason}", error.rule))
    controller.refusal = refused.refusal
    raise refused


def _with_dice(game: AnyGame, line: str) -> list[tuple[str, str]]:
    """Lists each way to split the line into a move and dice, longest move first, as a name may end in a number."""
    words, ways = line.split()[:MOST_WORDS], []
    for at in reversed(range(1, len(words))):
        if words[at].rstrip(",").isdecimal() or words[at].lower() == "roll":
            move = " ".join(words[: at - 1] if words[at - 1].lower() in ROLL_WORDS else words[:at])
            if move and _names_a_move(game, move):
                ways.append((move, " ".join(words[at:])))
    return ways


def _names_a_move(game: AnyGame, text: str) -> bool:
    try:
        game.parse(text)
    except IllegalMove as error:
        return isinstance(error, AmbiguousMove)
    return True


def _play_with_dice(controller: Controller, ways: list[tuple[str, str]], revision: int | None) -> Frame:
    refusals = []
    for move, dice in ways:
        try:
            return controller.play([move], revision=revision, dice=dice)
        except BadInput as error:
            refusals.append(error)
    raise refusals[0]


def amendment_in(controller: Controller, ask: Ask, line: str) -> str | None:
    """Returns the change to an earlier roll that a line typed at a question asks for, or None."""
    verb, _, rest = line.lower().partition(" ")
    if verb in controller.view.corrections:
        raise BadInput("A correction must wait until this move is done; 'undo' goes back to before it.")
    if verb != "amend" and verb not in controller.view.roll_verbs(controller.game):
        return None
    if isinstance(ask.question, Dice) and ask.question.amendable and not rolls_in(controller.session.asked):
        raise BadInput(f"Give this roll's dice first, as in 'DICE {rest}' or 'roll {rest}'.")
    return rest if verb == "amend" else line
