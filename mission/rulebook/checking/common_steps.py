"""The steps that every module understands."""

import re
from collections.abc import Callable, Sequence

from cards.errors import BadInput, unknown
from cards.names import matching, slug
from mission.core.errors import IllegalMove, Refusal, UnreadableMove
from mission.core.events import Note
from mission.core.game import AnyGame
from mission.core.gherkin import StepDefinition, Untrue, World, expect
from mission.core.gherkin_names import unescaped
from mission.core.module import Module
from mission.core.options import describe, read_options
from mission.core.parsing import nothing_to, pick_name

RULE = r"\[?(?P<rule>[a-z][a-z0-9]*-\d+)\]?"
MOVE = r"""the move ["'](?P<move>.*)["']"""
BECAUSE = rf"(?: (?:because of(?: rule)?|under|by rule) {RULE})?"
NOT_SO = "it is not so that "  # Any Then may follow.
TRIED = "this is tried: "  # Any When may follow.


def common_steps(modules: Sequence[Module]) -> list[StepDefinition]:
    """The steps for a vocabulary that these modules share."""

    def set_option(world: World, name: str, value: str) -> None:
        name = name.lower().replace("-", "_")
        owners = {each.name: module for module in modules for each in describe(module.options_type())}
        if name not in owners:
            raise unknown("option", name, owners)
        read_options(owners[name].options_type(), {name: value})  # This reports a bad value at this step.
        world.options[name] = value

    option = r'(?:the )?(?:option|house rule) "?(?P<name>[\w-]+)"?(?: is set to | is | ?= ?)"?(?P<value>.+?)"?'
    return [
        StepDefinition(
            "given", option, "the option shared_xp is false", set_option, ("the house rule shared_xp is set to false",)
        ),
        StepDefinition("when", f"{MOVE} is played", 'the move "end" is played', play_move),
        StepDefinition(
            "when", r"""(?:I|we) (?:play|type) ["'](?P<move>.*)["']""", 'I type "end"', play_move, ('we play "end"',)
        ),
        StepDefinition("when", r"play reaches the (?P<phase>.+) step", "play reaches the close range step", play_to),
        StepDefinition("when", f"{TRIED}(?P<step>.+)", f'{TRIED}the move "end" is played', try_step),
        StepDefinition(
            "then",
            f"{MOVE} is (?:legal|allowed|accepted)",
            'the move "end" is legal',
            move_is_legal,
            ('the move "end" is allowed', 'the move "end" is accepted'),
        ),
        StepDefinition(
            "then",
            f"{MOVE} is (?:refused|illegal){BECAUSE}",
            'the move "move ada 3" is refused because of OBJ-1',
            move_is_refused,
            (
                'the move "move ada 3" is refused',
                'the move "move ada 3" is illegal under OBJ-1',
                'the move "draw" is refused by rule TRN-1',
            ),
        ),
        StepDefinition(
            "then",
            f"the attempt is (?:(?P<allowed>allowed)|refused{BECAUSE})",
            "the attempt is refused because of OBJ-1",
            attempt_is,
            ("the attempt is allowed", "the attempt is refused under OBJ-1", "the attempt is refused by rule OBJ-1"),
        ),
        StepDefinition("then", f"{NOT_SO}(?P<step>.+)", f"{NOT_SO}OBJ-6 is cited", deny_step),
        StepDefinition(
            "then", f"(?:rule )?{RULE} (?:is cited|applies)", "OBJ-6 is cited", rule_is_cited, ("rule OBJ-6 applies",)
        ),
        StepDefinition("then", r"what happens ?\??", "what happens?", what_happens),
    ]


def try_step(world: World, step: Callable[[], None]) -> None:
    """Plays a When if the rules allow it, and otherwise keeps their refusal for a Then."""
    if world.game_so_far and (result := world.game_so_far.result):
        raise BadInput(f"Nothing can be tried, because the game is over: {result.reason}.")
    world.trying = True
    try:
        step()
        world.attempt = ""
    except UnreadableMove:
        raise
    except (IllegalMove, Untrue) as error:
        world.attempt = str(error.refusal if isinstance(error, IllegalMove) else error)
        cited = re.fullmatch(r"(?s)(.*?)\.? \[([\w-]+)\]", world.attempt)
        reason, rule = cited.groups() if cited else (world.attempt, "")
        world.events.append(Note(f"The attempt is refused. {reason}", rule=rule))
    finally:
        world.trying = False


def attempt_is(world: World, allowed: str | None, rule: str | None) -> None:
    if world.attempt is None:
        raise BadInput("No When tries anything. Write one with 'tries to'.")
    expect(bool(world.attempt) != bool(allowed), f"It is refused. {world.attempt}" if allowed else "It is allowed.")
    expect(not rule or f"[{rule.upper()}]" in world.attempt, f"It is refused for another reason. {world.attempt}")


def deny_step(world: World, step: Callable[[], None]) -> None:
    try:
        step()
    except Untrue:
        return
    raise Untrue("It is so.")


def play_move(world: World, move: str) -> None:
    try:
        world.play(_some(move))
    except IllegalMove as error:
        game = world.game_so_far
        raise IllegalMove((game and _refusal(game, _some(move))) or error.refusal) from None


def play_to(world: World, phase: str) -> None:
    phases = {slug(each): each for each in world.game.flow.phases}
    if slug(phase) not in phases:
        raise unknown("step of the flow", phase, phases.values())
    world.play_to(phases[slug(phase)])


def move_is_legal(world: World, move: str) -> None:
    refusal = _refusal(world.game, _some(move))
    expect(refusal is None, f"It is refused: {refusal}")


def move_is_refused(world: World, move: str, rule: str | None) -> None:
    refusal = _refusal(world.game, _some(move))
    if refusal is None:
        raise Untrue("It is legal.")
    expect(rule is None or refusal.rule.upper() == rule.upper(), f"It is refused for another reason: {refusal}")


def _refusal(game: AnyGame, text: str) -> Refusal | None:
    """Why the rules refuse the move. Text that names no move is a mistake in the scenario, and raises BadInput."""
    word, *words = text.split()
    try:
        if game.result is None or word.lower() == "begin":
            return game.refusal(game.parse(text))
        # Once the game is over, `parse` refuses any text unread.
        return game.refusal(game.read(pick_name(word, game.verbs, "command"), words))
    except UnreadableMove as error:
        verbs = matching(word, game.verbs)
        none_at_all = not words and len(verbs) == 1 and error.reason == nothing_to(verbs[0])
        if error.rule or none_at_all:
            return error.refusal if game.result is None else game.refusal(text)
        raise BadInput(f"'{text}' is no move that the rules could judge. {error.reason}") from None
    except IllegalMove as error:
        return error.refusal


def rule_is_cited(world: World, rule: str) -> None:
    world.game  # noqa: B018 - Set-up has events too.
    cited = dict.fromkeys(event.rule.upper() for event in world.events if event.rule)
    expect(rule.upper() in cited, f"No event cites {rule.upper()}. Cited so far: {', '.join(cited) or 'nothing'}.")


def what_happens(world: World) -> None:
    """Checks nothing. The scenario is reported as answered, and its events are printed."""
    world.game  # noqa: B018 - Set-up has events too.


def _some(move: str) -> str:
    if not move.strip():
        raise BadInput("There is no move between the quotes.")
    return unescaped(move)
