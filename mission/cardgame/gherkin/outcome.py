"""Writes what a move changed as Thens."""

from collections.abc import Iterator, Sequence

from mission.cardgame.gherkin.facts import amounts, told_amount
from mission.cardgame.gherkin.names import written_name
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.state.game_state import STATUS_WORDS
from mission.core.events import Event
from mission.core.gherkin_names import quote

UNTOLD = ("Wounds", "counters in the cup")  # Health says the first, and the Givens leave the cup unsaid.


def outcome_steps(before: CardGame, after: CardGame, events: Sequence[Event]) -> Iterator[str]:
    earlier, now = dict(_facts(before)), dict(_facts(after))
    for event in dict.fromkeys(map(str, events)):
        yield f"the log says {quote(event)}"
    yield from (text for about, text in now.items() if earlier.get(about) != text)
    for hostile in before.state.hostiles:
        if after.state.hostile(hostile.name) is None:
            yield f"{written_name(before.state, 'Hostile', hostile.name)} is not in play"
    if after.result is None:
        yield "the mission is in progress"
        if after.state.pending:
            yield f"the move {quote(str(after.moves()[0]))} is legal"
    else:
        verb = "succeeds" if after.result.outcome == "success" else "fails"
        yield f"the mission {verb} because of {after.result.rule}"


def _facts(game: CardGame) -> Iterator[tuple[tuple[str, str], str]]:
    state = game.state
    yield ("", "timer"), f"the timer shows {state.timer}"
    yield ("", "objective"), f"the Objective is {state.objective.phase}"
    counted = [written_name(state, "target", target.name) for target in state.targets]
    for soldier in state.soldiers:
        name = written_name(state, "Soldier", soldier.name)
        where = f"in space {soldier.space}" if soldier.status == "in play" else STATUS_WORDS[soldier.status]
        yield (name, "where"), f"{name} is {where}"
        if soldier.status == "in play":
            counted.append(name)
    for hostile in state.hostiles:
        name = written_name(state, "Hostile", hostile.name)
        yield (name, "where"), f"{name} is in space {hostile.space}"
        yield (name, "target"), f"{name} targets {quote(hostile.target)}"
        counted.append(name)
    for name in counted:
        for words, amount in amounts(game, name).items():
            if words not in UNTOLD:
                yield (name, words), told_amount(name, amount, words)
