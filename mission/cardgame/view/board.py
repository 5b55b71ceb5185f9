"""Builds the board. It also serves a game that a question has stopped in the middle of a move."""

from collections.abc import Iterator
from textwrap import shorten

from msgspec.structs import replace

from cards.effects import Add, Modifier, bonus_of, reach_of
from cards.kinds import Contested
from cards.wording.effects import clause, condition, sentence
from cards.wording.keywords import trigger_line
from cards.wording.rules_text import MANUAL, doings
from cards.wording.stats import is_unknown, shown
from mission.cardgame.rules.combat.hostiles import current_resources
from mission.cardgame.rules.effects.modifiers import in_force
from mission.cardgame.rules.effects.using_cards import shared_uses
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.route.movement import cards_to_enter, entrance_cost
from mission.cardgame.rules.route.objective import ON_SITE, still_needed
from mission.cardgame.rules.state.game_state import Soldier, Space
from mission.cardgame.rules.state.setup import TERRAIN
from mission.cardgame.rules.turn.piles import seen_cards
from mission.cardgame.view.card_faces import face_of
from mission.cardgame.view.lasting import copies_of, on_space
from mission.cardgame.view.model import Board, EventPiece, Goal, Meter, PhaseStep, PileCount, RouteSpace
from mission.cardgame.view.pieces import hostile_piece, if_known, soldier_piece, target_piece, value_drawn
from mission.cardgame.view.side_decks import side_cards_in_play
from mission.cardgame.view.situation import underway

STEPS = {
    "soldier turn": "Soldier turn",
    "objective check": "Check",
    "reinforce": "Reinforce",
    "attack": "Attack",
    "close range": "Close",
    "remove suppress": "Suppress",
    "timer": "Timer",
}
WHOSE = {"soldiers": "Soldiers' ", "hostiles": "Hostiles' ", "both": ""}
MODIFIED = {"cover": "Cover", "attack": "attack", "cover-roll": "cover roll", "movement": "Movement"}
BANNED = {
    "ban-move": "no way out",
    "ban-enter": "no way in",
    "ban-attack": "no attacks",
    "ban-attack-into": "no attacks in",
}
LOCATED = {"attack": "into", "cover-roll": "into", "movement": "to enter"}
NEIGHBOURS = {"next": "next", "previous": "previous", "next-unplaced": "next placed"}
OF_A_PLACE = {"entrance": "Entrance", "hostile-value": "Hostiles"}
LONGEST_MANUAL = 48  # A tile has room for the start of a manual line. The card has it all.


def board_of(game: CardGame) -> Board:
    state, cards = game.state, game.known_cards()
    return Board(
        mission=face_of(state.mission, cards),
        objective=face_of(state.objective.card, cards),
        objective_rule=game.setup.kind.rule,
        situation=face_of(cards[game.setup.situation], cards) if game.setup.situation else None,
        turn=state.turn,
        timer=state.timer,
        time=state.mission.time,
        resources=current_resources(game),
        escaping=state.escaping,
        over=state.result is not None,
        physical=game.setup.physical,
        steps=tuple(PhaseStep(phase=phase, name=name, now=phase == state.phase) for phase, name in STEPS.items()),
        route=tuple(route_space(game, space) for space in state.route),
        hostiles=tuple(hostile_piece(game, hostile) for hostile in state.hostiles),
        targets=tuple(target_piece(game, place, target) for place, target in enumerate(state.all_targets)),
        events=tuple(
            EventPiece(id=each.event or 0, card=face_of(each.card, cards), space=each.space, hostile=each.hostile)
            for each in state.lasting
            if each.card
        ),
        side_cards=side_cards_in_play(game),
        soldiers=tuple(soldier_piece(game, soldier) for soldier in state.soldiers),
        goals=goals(game),
        meters=meters(game),
        effects=(*on_space(state, None), *_seen_cards(game)),
        piles=tuple(_piles(game)),
        underway=underway(game),
    )


def route_space(game: CardGame, space: Space) -> RouteSpace:
    state, card = game.state, space.card
    reinforces = card and (card.reinforce is not None or is_unknown(card, "reinforce"))
    return RouteSpace(
        number=space.number,
        card=face_of(card, game.known_cards()) if card else None,
        entrance=if_known(card, "entrance", entrance_cost(state, space.number)) if card else None,
        discards={soldier.name: discards_due(game, soldier, space) for soldier in state.team} if card else {},
        hostile_value=value_drawn(game, space, card) if isinstance(card, Contested) else 0,
        reinforce=shown(card, "reinforce", card.reinforce) if card and reinforces else None,
        objective=state.objective.phase if space.number == state.objective_space else None,
        notes=tuple(_notes(game, space)),
        modifiers=tuple(
            f"{WHOSE[bonus.side]}{MODIFIED[bonus.stat]} {bonus.amount:+}"
            + condition(bonus.when, LOCATED.get(bonus.stat, "in"))
            for bonus in in_force(state, space.number)
            if bonus.stat in MODIFIED
        ),
        soldiers=tuple(soldier.name for soldier in state.soldiers_in(space.number)),
    )


def _notes(game: CardGame, space: Space) -> Iterator[str]:
    if card := space.card:
        yield from (rule.replace("-", " ") for rule in card.rules if rule in TERRAIN)
        yield from (copies_of(f"{each.kind.title()} {each.roll}+", each.times) for each in card.environ)
        printed = {f"engage {card.engage}": card.engage, "pins": card.pins, "sheltered": card.sheltered}
        yield from (word for word, holds in printed.items() if holds)
        yield from dict.fromkeys(clause(trigger_line(trigger, card)) for trigger in card.triggers)
        yield from _abilities(game, space)
        yield from (_on_a_neighbour(each) for each in card.always if reach_of(each) in NEIGHBOURS)
        yield from card.keywords
        if card.manual:
            yield clause(MANUAL + shorten(" ".join(card.manual), LONGEST_MANUAL, placeholder="…"))
    yield from (note for rule in game.setup.hooked["notes"] for note in rule.notes(game, space))
    yield from on_space(game.state, space.number)
    yield from _bans(game, space)


def _on_a_neighbour(modifier: Modifier) -> str:
    if isinstance(modifier, Add) and modifier.to in OF_A_PLACE and not (modifier.when or modifier.per):
        return f"{NEIGHBOURS[modifier.where]}: {OF_A_PLACE[modifier.to]} {bonus_of('', modifier).amount:+}"
    return clause(sentence(modifier, "Soldiers'"))


def _bans(game: CardGame, space: Space) -> Iterator[str]:
    """The bans that hold now for every Soldier. What the state of the game has settled is not said again."""
    for bonus in in_force(game.state, space.number, stats=BANNED) if space.card and game.setup.has_bans else ():
        yield BANNED[bonus.stat] + condition(bonus.when and replace(bonus.when, hostiles=None, hostile_cards=None))


def _seen_cards(game: CardGame) -> Iterator[str]:
    state, cards = game.state, game.known_cards()
    piles = {
        "Hostile": state.hostile_deck,
        "Event": state.event_deck,
        "Action": state.action_deck,
        "Location": state.location_deck,
    }
    for deck, pile in piles.items():
        if seen := seen_cards(pile):
            yield f"next in the {deck} deck: {', '.join(cards[each].name for each in seen)}"


def _abilities(game: CardGame, space: Space) -> Iterator[str]:
    """The abilities of the space's card that are not used up."""
    assert space.card is not None
    for ability, power in zip(space.card.abilities, space.card.powers, strict=True):
        name = f"use: {ability.name or clause(' '.join(doings(power)))}"
        if not power.uses:
            yield name
        elif left := power.uses - shared_uses(game.state, power, space.number):
            yield copies_of(name, left)


def discards_due(game: CardGame, soldier: Soldier, space: Space) -> int | None:
    assert space.card is not None
    if is_unknown(space.card, "entrance") or is_unknown(soldier.card, "movement"):
        return None
    return cards_to_enter(game.state, soldier, space.number)


def goals(game: CardGame) -> tuple[Goal, ...]:
    state, done = game.state, []
    if len(state.route) > 2 and all(space.card for space in state.route):
        done.append("route laid")
    if state.objective.phase != "inactive" and not game.setup.kind.escape:
        done.append("Objective activated")
    done += [f"{target.name} destroyed" for target in state.targets if not target.hits_left]
    if state.objective.phase == "complete":
        done.append("Objective complete")
    won = state.result is not None and state.result.outcome == "success"
    undone = () if won else still_needed(game)
    holding = {ON_SITE} if state.soldiers_in(state.objective_space) else set()
    return (*(Goal(text=text, done=True) for text in done), *(Goal(text=text, done=text in holding) for text in undone))


def meters(game: CardGame) -> tuple[Meter, ...]:
    return tuple(Meter(name=name, value=value, limit=limit) for name, value, limit in game.setup.kind.meters(game))


def _piles(game: CardGame) -> Iterator[PileCount]:
    state = game.state
    if not game.setup.hidden_hands:
        actions, places = state.action_deck, state.location_deck
        yield PileCount(name="action", cards=len(actions.cards), discards=len(actions.discards + state.played))
        if game.setup.location_deck is not None:
            yield PileCount(name="location", cards=len(places.cards), discards=len(places.discards))
    if (events := state.event_deck).cards or events.discards:
        yield PileCount(name="event", cards=len(events.cards), discards=len(events.discards))
    yield PileCount(name="hostile", cards=len(state.hostile_deck.cards), discards=len(state.hostile_deck.discards))
