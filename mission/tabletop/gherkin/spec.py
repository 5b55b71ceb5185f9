"""Writes the last move as a scenario that `mission check` runs."""

import json
from collections.abc import Sequence
from textwrap import indent

import msgspec

from cards.errors import BadInput
from mission.core.gherkin import Untrue
from mission.core.gherkin_names import escaped, quote, text_block
from mission.core.moves import Move
from mission.core.questions import Answer, Question, Roll
from mission.core.written_steps import WrittenGiven
from mission.tabletop.gherkin.scenario_game import TableWorld
from mission.tabletop.gherkin.spec_givens import changed_options, describe
from mission.tabletop.gherkin.vocabulary import VOCABULARY
from mission.tabletop.modules import MODULES
from mission.tabletop.rules.game import TableGame

DECIMALS = (2, 7)  # Two decimals are tried first, and seven if rounding changes the outcome.


def write_spec(before: TableGame, move: Move, asked: Sequence[tuple[Question, Answer]]) -> str:
    """Describes the position in sentences if replaying them gives the same events, and otherwise as JSON."""
    after, answers = before.clone(), iter([answer for _, answer in asked])
    after.source = lambda question, seeded: next(answers, seeded)
    log = [event.text() for event in after.play(move)]
    script = script_of(asked)
    for decimals in DECIMALS if before.state.begun else ():
        first, *rest = describe(before, decimals)
        options = changed_options(before)
        world = _replay([first, *rest, *script], options, move)
        replayed = [event.text() for event in world.events] if world else []
        # A scenario stops short of a new turn that needs no dice.
        if world and replayed == log[: len(replayed)] and outcome_of(world.game) == outcome_of(after):
            givens = [first, *(f"the option {name} is {value}" for name, value in options.items()), *rest]
            log = replayed
            break
    else:
        givens = ["this saved battle:\n" + indent(text_block(saved_battle(before).block), " " * 6)]
    thens = [*(f"the referee says {quote(text)}" for text in log), *outcome_of(after)]
    lines = [
        *_steps("Given", [*givens, *script]),
        f"When the move {quote(str(move))} is played",
        *_steps("Then", thens),
    ]
    title = escaped(" ".join(before.setup.title.split()))
    return f"Feature: {title}\n\n  Scenario: {escaped(str(move))}\n" + "".join(f"    {line}\n" for line in lines)


def saved_battle(game: TableGame) -> WrittenGiven:
    newest = MODULES[game.setup.module].load_formats().newest
    position = {"format": newest, "setup": msgspec.to_builtins(game.setup), "state": game.dump()}
    return WrittenGiven("this saved battle:", block=json.dumps(position))


def script_of(asked: Sequence[tuple[Question, Answer]]) -> list[str]:
    typed = ", ".join(quote(_typed(answer)) for _, answer in asked)
    return [f"the table's dice and answers are {typed}"] if asked else []


def _typed(answer: Answer) -> str:
    if isinstance(answer, Roll):
        return " ".join(map(str, answer.faces)) + (f" {answer.modifier:+}" if answer.modifier else "")
    return str(answer)


def _steps(keyword: str, texts: Sequence[str]) -> list[str]:
    return [f"{'And' if index else keyword} {text}" for index, text in enumerate(texts)]


def outcome_of(game: TableGame) -> list[str]:
    first, second = game.state.scores.values()
    facts = [f"the score is {first} to {second}"]
    if result := game.result:
        facts.append(f"the battle is {f'won by {result.winner}' if result.winner else 'drawn'}: {result.reason}")
    return facts


def described(givens: Sequence[str], options: dict[str, str]) -> TableWorld:
    world = TableWorld()
    world.options = options
    for text in givens:
        VOCABULARY.take_given(world, text)
    return world


def _replay(givens: Sequence[str], options: dict[str, str], move: Move) -> TableWorld | None:
    """The world after the move, or None if these sentences do not get that far."""
    try:
        world = described(givens, options)
        world.play(str(move))
        world.finish()
    except (BadInput, Untrue):
        return None
    return world
