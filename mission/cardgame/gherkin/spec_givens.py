"""Writes a game's position, and the dice and draws of one move, as Givens for the `spec` command."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import msgspec
from msgspec import structs

from cards.effects import Effect, FetchLocation, Find
from cards.kinds import ActionCard, AnyCard, Gear, LocationCard, cards_named, finds_gear
from cards.names import plural
from cards.writing import inline_toml, toml_key
from mission.cardgame.gherkin.scripted_answers import has_cover_die
from mission.cardgame.gherkin.step_patterns import roll_text
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.moves import Fix
from mission.cardgame.rules.state.effect_steps import Choosing
from mission.cardgame.rules.state.game_state import Pile, Redrawing, Soldier
from mission.cardgame.rules.state.log_events import DeckEmpty, DeckRemade
from mission.cardgame.rules.state.setup import TERRAIN, Options
from mission.core.events import Event
from mission.core.gherkin_names import quote
from mission.core.moves import Move
from mission.core.questions import Answer, Dice, Question, Roll
from mission.core.written_steps import WrittenGiven

Asked = Sequence[tuple[Question, Answer]]
DECKS = ("hostile", "action", "location", "event")


def position_steps(
    game: CardGame, moves: Sequence[Move] | None, asked: Asked, events: Sequence[Event]
) -> list[WrittenGiven]:
    """Returns the Givens that the moves need or, if `moves` is None, that any move might need.

    The cards' definitions come last, since they interest a reader least.
    """
    whole = {event.deck.lower() for event in events if isinstance(event, DeckRemade | DeckEmpty)}
    if moves is None or any(isinstance(move, Fix) and move.what == "add" for move in moves):
        whole.add("hostile")
    if moves is None:
        whole |= {"action", "event"}
    if moves is None or _searches(game, moves):
        whole.add("location")
    if game.setup.location_deck is None and "location" in whole:
        whole = whole - {"location"} | {"action"}
    steps = [*_route(game), *_team(game), *_hostiles(game, "hostile" in whole)]
    for deck in DECKS:
        steps += _pile(game, deck, asked, deck in whole)
    steps += _answers(asked, whole, game)
    return [*steps, definitions(_cards(game, moves, asked, steps))]


def definitions(cards: Iterable[AnyCard]) -> WrittenGiven:
    return WrittenGiven("these cards:", block="\n\n".join(map(_toml, cards)))


def _on_offer(game: CardGame) -> list[Effect]:
    choices = (each for each in game.state.pending if isinstance(each, Choosing))
    return [step.effect for choice in choices for offer in choice.options for step in offer.steps]


def _searches(game: CardGame, moves: Sequence[Move]) -> bool:
    """Whether a move, or a choice that is open, looks through all the Locations."""
    cards = (game.known_cards().get(getattr(move, "card", "")) for move in moves)
    effects = (*_on_offer(game), *(effect for card in cards if card for effect in card.every_effect))
    return any(isinstance(effect, FetchLocation) and effect.search for effect in effects)


def _row(**cells: object) -> dict[str, str]:
    return {name.replace("_", " "): "yes" if cell is True else str(cell or "") for name, cell in cells.items()}


def _cell(name: str) -> str:
    """Quotes a name only if it needs quotes in a table's cell."""
    return name if quote(name) == f'"{name.strip()}"' else quote(name)


def _route(game: CardGame) -> Iterator[WrittenGiven]:
    state = game.state
    for name, value in structs.asdict(game.setup.options).items():
        if value != getattr(Options(), name):
            yield WrittenGiven(f"the option {name} is {str(value).lower()}")
    yield from (WrittenGiven(f"the {part} are real cards") for part in game.setup.physical if part != "dice")
    if game.setup.situation:
        yield WrittenGiven(f"the Situation is {quote(game.setup.situation)}")
    yield WrittenGiven(f"turn {state.turn} is under way")
    yield WrittenGiven(f"the timer shows {state.timer}")
    for space in state.route:
        name = {1: "the Mission", len(state.route): "the Objective"}.get(space.number, f"space {space.number}")
        yield (
            WrittenGiven(f"{name} has:", [_row(card=space.card.id)]) if space.card else WrittenGiven(f"{name} is empty")
        )
    if state.objective.phase != "inactive":
        yield WrittenGiven(f"the Objective is {state.objective.phase}")


def _team(game: CardGame) -> Iterator[WrittenGiven]:
    rows = [
        _row(
            name=_cell(soldier.name),
            card=soldier.card.id,
            space=soldier.space,
            status="" if soldier.status == "in play" else soldier.status,
            wounds=soldier.card.health - soldier.health,
            suppress=soldier.suppress,
            actions=str(soldier.actions),
            xp_now=str(soldier.xp),
        )
        for soldier in game.state.soldiers
    ]
    yield WrittenGiven("these Soldiers:", rows)
    for soldier in game.state.soldiers:
        yield from _holdings(soldier)


def _holdings(soldier: Soldier) -> Iterator[WrittenGiven]:
    gear = [
        _row(card=item.card.id, left=item.counters, empty=item.empty, printed=item.printed) for item in soldier.gear
    ]
    if gear:
        yield WrittenGiven(f"{quote(soldier.name)} carries:", gear)
    for how, cards in (("knows", soldier.skills), ("retains", soldier.retained), ("holds", soldier.hand)):
        if cards:
            yield WrittenGiven(f"{quote(soldier.name)} {how}:", [_row(card=card.id) for card in cards])
    if soldier.unseen:
        yield WrittenGiven(f"{quote(soldier.name)} holds {plural(soldier.unseen, 'card')}")


def _hostiles(game: CardGame, of_deck: bool) -> Iterator[WrittenGiven]:
    rows = [
        _row(
            name=_cell(hostile.name),
            card=hostile.card.id,
            space=hostile.space,
            target=_cell(hostile.target),
            suppressed=hostile.suppressed,
            killed=hostile.card.reticles - hostile.active - hostile.suppressed,
            marked=hostile.marked,
            of_deck=of_deck and hostile.card.id in game.setup.hostile_deck,
        )
        for hostile in game.state.hostiles
    ]
    if rows:
        yield WrittenGiven("these Hostiles are in play:", rows)


def _drawn(deck: str, asked: Asked) -> list[str]:
    return [str(answer) for question, answer in asked if question.stream == f"{deck} deck"]


def _is_plain(game: CardGame, deck: str, asked: Asked) -> bool:
    """Whether every card that was drawn came from the deck itself, so that the Given need list only those."""
    pile: Pile = getattr(game.state, f"{deck}_deck")
    return Counter(_drawn(deck, asked)) <= Counter(pile.cards)


def _pile(game: CardGame, deck: str, asked: Asked, whole: bool) -> Iterator[WrittenGiven]:
    pile: Pile = getattr(game.state, f"{deck}_deck")
    if not whole and _is_plain(game, deck, asked):
        if drawn := _drawn(deck, asked):
            yield WrittenGiven(f"the {deck.title()} deck starts with:", [_row(card=card_id) for card_id in drawn])
        return
    for part, cards in (("deck starts", pile.cards), ("discards start", pile.discards)):
        if cards:
            rows = [_row(card=card_id, copies=copies) for card_id, copies in Counter(cards).items()]
            yield WrittenGiven(f"the {deck.title()} {part} with:", rows)


def _answers(asked: Asked, whole: set[str], game: CardGame) -> Iterator[WrittenGiven]:
    for question, answer in asked:
        deck = question.stream.removesuffix(" deck")
        if isinstance(question, Dice) and isinstance(answer, Roll):
            roller = quote(question.roller) if question.roller else "the game"
            yield WrittenGiven(f"{roller} will roll {roll_text(answer, has_cover_die(question))}")
        elif question.stream == "cup":
            yield WrittenGiven(f"the cup will give {quote(str(answer))}")
        elif deck not in DECKS or deck in whole or not _is_plain(game, deck, asked):
            yield WrittenGiven(f"the answer to {quote(question.subject)} will be {_answer(answer) or 'nothing'}")


def _answer(answer: Answer) -> str:
    if isinstance(answer, tuple):
        return ", ".join(map(_answer, answer))
    return quote(answer) if isinstance(answer, str) and answer else str(answer)


def _cards(
    game: CardGame, moves: Sequence[Move] | None, asked: Asked, steps: Iterable[WrittenGiven]
) -> Iterator[AnyCard]:
    known, state = game.known_cards(), game.state
    ids = [row["card"] for step in steps for row in step.table or ()]
    ids += [str(part) for move in moves or () for part in structs.astuple(move)]
    ids += [*(str(answer) for _, answer in asked), *state.played, game.setup.situation or ""]
    ids += [state.objective.card.quarry, *game.setup.event_deck]
    ids = [getattr(known.get(card_id), "printed_on", card_id) for card_id in ids]  # An ability goes with its card.
    ids += [card.id for each in state.pending if isinstance(each, Redrawing) for card in each.discarded]
    any_card = moves is None and game.setup.hidden_hands
    if any_card or any(isinstance(answer, Roll) and answer.cards for _, answer in asked):
        ids += [card.id for card in known.values() if isinstance(card, ActionCard)]
    # A route rule is in force as soon as any card in use names it.
    ids += [card.id for card in known.values() if isinstance(card, LocationCard) and set(card.rules) - set(TERRAIN)]
    for card in [known[card_id] for card_id in ids if card_id in known]:
        ids += cards_named(card)
    finders = (finds_gear(known[card_id]) for card_id in ids if card_id in known)
    if any(finders) or any(isinstance(effect, Find) for effect in _on_offer(game)):
        ids += [card.id for card in known.values() if isinstance(card, Gear)]
    return (known[card_id] for card_id in dict.fromkeys(ids) if card_id in known)


def _toml(card: AnyCard) -> str:
    fields = msgspec.to_builtins(card)
    heading = f"[{fields.pop('type')}.{toml_key(fields.pop('id'))}]"
    return "\n".join(
        [heading, *(f"{name} = {inline_toml(value)}" for name, value in fields.items() if name != "flavour")]
    )
