"""The steps that every module understands."""

from collections.abc import Sequence

from cards.errors import BadInput, unknown
from cards.names import matching, slug
from mission.core.errors import IllegalMove, Refusal, UnreadableMove
from mission.core.game import AnyGame
from mission.core.gherkin import Rewording, StepDefinition, Untrue, World, expect
from mission.core.gherkin_names import unescaped
from mission.core.module import Module
from mission.core.options import describe, read_options
from mission.core.parsing import nothing_to, pick_name

RULE = r"\[?(?P<rule>[a-z][a-z0-9]*-\d+)\]?"
MOVE = r"""the move ["'](?P<move>.*)["']"""
COMMON_REWORDINGS = [
    Rewording("then", r"(.+?) should (not )?be (.+)", r"\1 is \2\3", ('the move "end" should be legal',)),
    Rewording("then", r"(.+?) should have (.+)", r"\1 has \2", ()),
    Rewording("given", r"there (?:is|are) (.+)", r"\1", ()),
    Rewording(
        "given",
        r"(?:the )?(?:option|house rule) ([^\s=]+)(?: ?= ?| is set to | is )(.+)",
        r"the option \1 is \2",
        ("the house rule shared_xp is set to false", "option shared_xp = false"),
    ),
    Rewording(
        "when", r"""(?:I|we) (?:play|type) (["'].*["'])""", r"the move \1 is played", ('I type "end"', 'we play "end"')
    ),
    Rewording(
        "then",
        r"""(the move ["'].*["']) is (?:allowed|accepted)""",
        r"\1 is legal",
        ('the move "end" is allowed', 'the move "end" is accepted'),
    ),
    Rewording(
        "then",
        r"""(the move ["'].*["']) is (?:illegal|not legal|not allowed)(.*)""",
        r"\1 is refused\2",
        ('the move "draw" is illegal', 'the move "draw" is not legal', 'the move "draw" is not allowed'),
    ),
    Rewording(
        "then",
        r"(.*) (?:under|by rule|because of rule) ([a-z]+-\d+)",
        r"\1 because of \2",
        tuple(f'the move "move ada 3" is refused {why} OBJ-1' for why in ("under", "by rule", "because of rule")),
    ),
    Rewording(
        "then", r"(?:rule )?(\S+-\d+) (?:is cited|applies)", r"\1 is cited", ("rule OBJ-6 is cited", "OBJ-6 applies")
    ),
]


def common_steps(modules: Sequence[Module]) -> list[StepDefinition]:
    """The steps for a vocabulary that these modules share."""

    def set_option(world: World, name: str, value: str) -> None:
        name = name.lower().replace("-", "_")
        owners = {each.name: module for module in modules for each in describe(module.options_type())}
        if name not in owners:
            raise unknown("option", name, owners)
        read_options(owners[name].options_type(), {name: value})  # This reports a bad value at this step.
        world.options[name] = value

    option = r'the option "?(?P<name>[\w-]+)"? is "?(?P<value>.+?)"?'
    return [
        StepDefinition("given", option, "the option shared_xp is false", set_option),
        StepDefinition("when", f"{MOVE} is played", 'the move "end" is played', play_move),
        StepDefinition("when", r"play reaches the (?P<phase>.+) step", "play reaches the close range step", play_to),
        StepDefinition("then", f"{MOVE} is legal", 'the move "end" is legal', move_is_legal),
        StepDefinition(
            "then",
            f"{MOVE} is refused(?: because of {RULE})?",
            'the move "move ada 3" is refused because of OBJ-1',
            move_is_refused,
            ('the move "move ada 3" is refused',),
        ),
        StepDefinition("then", f"{RULE} is cited", "OBJ-6 is cited", rule_is_cited),
        StepDefinition("then", r"what happens ?\??", "what happens?", what_happens),
    ]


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
