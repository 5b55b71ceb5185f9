"""Writes the last move and its outcome as a scenario that `mission check` runs."""

import json
import re
from collections.abc import Iterator, Sequence

from mission.cardgame.gherkin import VOCABULARY
from mission.cardgame.gherkin.name_lookup import written_name
from mission.cardgame.gherkin.piece_checks import amount_sentence, amounts
from mission.cardgame.gherkin.scenario_game import CardWorld
from mission.cardgame.gherkin.spec_givens import Asked, position_steps
from mission.cardgame.gherkin.state_details import PIECES, parts
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.state.game_state import STATUS_WORDS
from mission.cardgame.rules.state.log_events import DeckRemade
from mission.cardgame.rules.state.state_json import to_plain
from mission.core.events import Event
from mission.core.gherkin_names import quote
from mission.core.moves import Move
from mission.core.written_steps import WrittenGiven, WrittenScenario, played_exactly

# These fields are left out of "these details": other Givens set them, or no outcome depends on them.
OMITTED_FIELDS = {"seed", "counts", "cup", "learned", "card", "mission", "objective", "route", "memory", *PIECES}
OMITTED_FIELDS |= {"action_deck", "location_deck", "hostile_deck", "event_deck", "wounded_by", "id", "hostiles_seen"}
OMITTED_AMOUNTS = ("Wounds", "counters in the cup")  # Wounds follow from Health, and the cup is not described.


def write_spec(before: CardGame, move: Move, asked: Asked) -> str:
    after = before.clone()
    answers = iter([answer for _, answer in asked])
    after.source = lambda question, seeded: next(answers, seeded)
    events = after.play(move)
    whens, thens = [played_exactly(move)], list(outcome_steps(before, after, events))
    name, feature = f"Turn {before.turn}: {move}", f"A move from {before.setup.title or before.setup.scenario}"
    return str(WrittenScenario("cardgame", givens_for(before, [move], asked, events), whens, thens, name, feature))


def givens_for(
    before: CardGame, moves: Sequence[Move] | None, asked: Asked, events: Sequence[Event]
) -> list[WrittenGiven]:
    """With `moves` as None, the Givens describe the position well enough for any move."""
    givens = position_steps(before, moves, asked, events)
    remade = moves is None or any(isinstance(event, DeckRemade) for event in events)
    omitted = OMITTED_FIELDS if remade else OMITTED_FIELDS | {"played"}
    if any(question.stream == "cup" for question, _ in asked):
        omitted = omitted - {"cup"}  # The Givens alone would fill it from the Hostiles still in play.
    if details := list(_details(before, givens, omitted)):
        givens.insert(-1, WrittenGiven("these details:", details))
    return givens


def world_of(givens: Sequence[WrittenGiven]) -> CardWorld:
    world = CardWorld()
    for given in givens:
        if option := re.fullmatch(r"the option (\w+) is (.+)", given.text):
            world.options[option[1]] = option[2]
        else:
            extra = {"table": given.table} if given.table else {"docstring": given.block} if given.block else {}
            VOCABULARY.take_given(world, given.text, **extra)
    return world


def _details(before: CardGame, givens: Sequence[WrittenGiven], omitted: set[str]) -> Iterator[dict[str, str]]:
    """Yields a row for each field in which the real game differs from the one that the Givens describe."""
    described = world_of(givens).described()
    if before.state.lasting or before.setup.moments or before.setup.event_deck:
        omitted = omitted - {"id", "hostiles_seen"}  # Lasting effects may refer to a Hostile's id.
    known = before.known_cards()  # These have their flavour text, which the Givens leave out.
    real = to_plain(
        before.state, {card_id: known.get(card_id, card) for card_id, card in described.setup.cards.items()}
    )
    for (name, part), (_, rebuilt) in zip(parts(real), parts(described.dump()), strict=True):
        for field, value in part.items():
            if (field not in omitted or part is real["memory"]) and value != rebuilt.get(field):
                yield {"of": name, "detail": field, "value": re.sub("(?<= ) ", r"\\u0020", json.dumps(value))}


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
            if words not in OMITTED_AMOUNTS:
                yield (name, words), amount_sentence(name, amount, words)
