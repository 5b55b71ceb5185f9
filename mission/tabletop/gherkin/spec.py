"""The last move as a scenario that runs."""

import json
import re
from collections.abc import Sequence

import msgspec

from cards.errors import BadInput
from mission.core.moves import Move
from mission.core.questions import Answer, Question, Roll
from mission.core.steps import Untrue
from mission.tabletop.gherkin.givens import changed_options, describe
from mission.tabletop.gherkin.steps import VOCABULARY
from mission.tabletop.gherkin.world import TableWorld
from mission.tabletop.rules.game import TableGame

DECIMALS = (2, 7)  # Short coordinates, unless the move turns on the rest.


def write_spec(before: TableGame, move: Move, asked: Sequence[tuple[Question, Answer]]) -> str:
    """In sentences, if they are seen to give the same events. A position that they cannot say is given whole."""
    after, answers = before.clone(), iter([answer for _, answer in asked])
    after.source = lambda question, seeded: next(answers, seeded)
    told = [event.text() for event in after.play(move)]
    typed = ", ".join(f'"{_typed(answer)}"' for _, answer in asked)
    script = [f"the table's dice and answers are {typed}"] if asked else []
    for decimals in DECIMALS if before.state.begun else ():
        first, *rest = describe(before, decimals)
        options = changed_options(before)
        world = _replay([first, *rest, *script], options, move)
        retold = [event.text() for event in world.events] if world else []
        # A scenario stops short of a new turn that needs no dice.
        if world and retold == told[: len(retold)] and _outcome(world.game) == _outcome(after):
            givens, told = [first, *(f"the option {name} is {value}" for name, value in options.items()), *rest], retold
            break
    else:
        position = json.dumps({"setup": msgspec.to_builtins(before.setup), "state": before.dump()})
        givens = [f'this saved battle:\n      """\n      {position}\n      """']
    thens = [*(f'the referee says "{text}"' for text in told), *_outcome(after)]
    lines = [*_steps("Given", [*givens, *script]), f'When the move "{move}" is played', *_steps("Then", thens)]
    title = re.sub(r"\s+", " ", before.setup.title)
    return f"Feature: {title}\n\n  Scenario: {move}\n" + "".join(f"    {line}\n" for line in lines)


def _typed(answer: Answer) -> str:
    if isinstance(answer, Roll):
        return " ".join(map(str, answer.faces)) + (f" {answer.modifier:+}" if answer.modifier else "")
    return str(answer).replace('"', "'")


def _steps(keyword: str, texts: Sequence[str]) -> list[str]:
    return [f"{'And' if index else keyword} {text}" for index, text in enumerate(texts)]


def _outcome(game: TableGame) -> list[str]:
    first, second = game.state.scores.values()
    facts = [f"the score is {first} to {second}"]
    if result := game.result:
        facts.append(f"the battle is {f'won by {result.winner}' if result.winner else 'drawn'}: {result.reason}")
    return facts


def _replay(givens: Sequence[str], options: dict[str, str], move: Move) -> TableWorld | None:
    """The world after the move, or None if these sentences do not get that far."""
    world = TableWorld()
    world.options = options
    steps = [step for step in VOCABULARY.steps if step.keyword == "given"]
    try:
        for text in givens:
            fits = [(step, found) for step in steps if (found := re.fullmatch(step.pattern, text, re.IGNORECASE))]
            if len(fits) != 1:
                return None
            fits[0][0].run(world, **fits[0][1].groupdict())
        world.play(str(move))
        world.finish()
    except (BadInput, Untrue):
        return None
    return world
