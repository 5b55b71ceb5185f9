"""Puts the pieces where the Givens say."""

from collections.abc import Mapping, Sequence

from cards.errors import BadInput
from cards.kinds import LocationCard
from cards.names import plural
from mission.cardgame.gherkin.described_setup import THE_OBJECTIVE, GivenFacts, GivenPiece, ScenarioCards
from mission.cardgame.gherkin.name_lookup import soldier_named
from mission.cardgame.rules.combat.hostiles import COUNTERS_PER_SOLDIER, bring_in
from mission.cardgame.rules.effects.modifiers import lay_bonus
from mission.cardgame.rules.effects.staying_events import raise_obstacle
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.route.objective import extend_text
from mission.cardgame.rules.state.game_state import CardState, Hostile, Item, Pile, Soldier
from mission.cardgame.rules.team.legality import free_name
from mission.cardgame.rules.turn.flow import OBJECTIVE_FLOW, TURN_FLOW
from mission.cardgame.rules.turn.piles import without
from mission.cardgame.rules.turn.soldier_turn import lay_opening_text


def lay_route(state: CardState, cards: ScenarioCards) -> None:
    for space in state.route:
        if isinstance(card := cards.route.get(space.number), LocationCard):
            space.card = card


def stack_decks(state: CardState, cards: ScenarioCards) -> None:
    state.hostile_deck, state.action_deck, state.location_deck, state.event_deck = (
        Pile(*(tuple(piece.card.id for piece in cards.piles[deck, part]) for part in ("cards", "discards")))
        for deck in ("hostile", "action", "location", "event")
    )


def skip_to_turn(game: CardGame, turn: int, facts: GivenFacts) -> None:
    """Puts the game in the middle of a Soldier turn, without the draws and rolls of the set-up or turn start."""
    state = game.state
    state.begun, state.step_done, state.turn = True, True, turn
    state.timer -= max(turn - 1, 0)  # Turn 0 is the set-up.
    if state.timer < 1 and facts.timer is None:
        raise BadInput(f"A mission with {plural(state.mission.time, 'turn')} has no turn {turn}.")
    TURN_FLOW.fire(state, "next")
    for soldier in state.soldiers:
        soldier.space = state.objective_space if game.setup.kind.escape else 1
        if facts.only_listed_gear:
            soldier.gear, soldier.skills = (), ()
    if game.setup.kind.escape:
        state.escaping = True
        _start_active(game)
    lay_opening_text(state)


def _start_active(game: CardGame) -> None:
    OBJECTIVE_FLOW.fire(game.state.objective, "start active")
    game.state.objective.activated_on = 1
    extend_text(game)
    if not game.setup.kind.escape:  # An Escape's obstacle comes with its first Hostiles.
        raise_obstacle(game, game.state.objective.card, game.state.objective_space)


def arrange(game: CardGame, cards: ScenarioCards) -> None:
    state, facts = game.state, cards.facts
    for space in state.route:
        for modifier in space.card.always if isinstance(space.card, LocationCard) else ():
            lay_bonus(state, space.number, cards.route[space.number].name, modifier)
        if isinstance(laid := cards.route.get(space.number), LocationCard):
            raise_obstacle(game, laid, space.number)
    if facts.objective_phase != "inactive" and state.objective.phase == "inactive":
        _start_active(game)
    if facts.objective_phase == "complete":
        if not state.mission.raid:
            raise BadInput("Only a raid goes on once its Objective is complete [ESC-9].")
        OBJECTIVE_FLOW.fire(state.objective, "complete")
        state.escaping = True
    for number, hits in facts.hits.items():
        if not 1 <= number <= len(state.targets) or (hits or 0) > state.targets[number - 1].hits_left:
            raise BadInput(f"The Objective has no target {number} that takes {plural(hits or 1, 'Hit')}.")
        state.targets[number - 1].hits_left -= state.targets[number - 1].hits_left if hits is None else hits
    if facts.timer is not None:
        state.timer = facts.timer
    for soldier, piece, holding in zip(state.soldiers, cards.soldiers, cards.holdings, strict=False):
        _equip(game, soldier, holding)
        soldier.space = _space_for(state, piece, soldier.name, soldier.space)
        soldier.status = piece.state.get("status", "in play")
        fallen = soldier.status in ("downed", "kia")
        soldier.health = 0 if fallen else soldier.health - piece.state.get("wounds", 0)
        soldier.health = piece.state.get("health_left", soldier.health)
        soldier.xp = piece.state.get("xp_now", soldier.xp)
        soldier.suppress = piece.state.get("suppress", 0)
    if not state.team:
        raise BadInput("No Soldier is in play.")
    for piece in cards.hostiles:
        _put_in_play(game, piece)


def set_actions(state: CardState, cards: ScenarioCards) -> None:
    for soldier, piece in zip(state.soldiers, cards.soldiers, strict=False):
        if cards.facts.turn_under_way is not None and soldier.status == "in play":
            soldier.actions = soldier.card.row(soldier.health).actions
        soldier.actions = piece.state.get("actions", soldier.actions)


def _space_for(state: CardState, piece: GivenPiece, name: str, default: int) -> int:
    given, last = piece.state.get("space", default), len(state.route)
    number = ScenarioCards.check_space(last + given if given <= THE_OBJECTIVE else given, last)
    if not state.has_card(number):
        raise BadInput(f"{name} cannot be in space {number}, which is empty.")
    return number


def _equip(game: CardGame, soldier: Soldier, holding: Mapping[str, Sequence[GivenPiece]]) -> None:
    if (holding["holds"] or holding["retains"]) and soldier.card.kind != "player":
        raise BadInput(f"{soldier.name} is no Player Soldier, and has no hand [SET-3].")
    gear = [item for item in soldier.gear if item.printed]
    mustered = (item.counters for item in soldier.gear if not item.printed)  # These include attachments' ammo.
    for card, given in holding["carries"]:
        counters = card.counters + given.get("extra_ammo", 0)
        if not given.get("printed"):
            counters = next(mustered, counters)
        gear.append(Item(card, given.get("left", counters), given.get("empty", False), given.get("printed", False)))
    soldier.gear = tuple(gear)
    known = [piece.card for piece in holding["knows"]]
    printed = [skill for skill in soldier.skills if skill.id in soldier.card.gear or skill not in known]
    soldier.skills = (*printed, *(piece.card for piece in holding["knows"] if piece.card not in printed))
    soldier.retained = tuple(piece.card for piece in holding["retains"])
    if game.setup.hidden_hands:
        soldier.unseen += len(holding["holds"])
    else:
        soldier.hand += tuple(piece.card for piece in holding["holds"])


def _put_in_play(game: CardGame, piece: GivenPiece) -> None:
    state, (card, given) = game.state, piece
    target = soldier_named(state, given["target"]) if "target" in given else state.team[0]
    name = free_name(given.get("name", card.name), state.foe_names())
    space = target.space
    if "space" not in given and card.place != "target" and (placed := bring_in(game.clone(), card, space, "HOS-2")):
        space = placed.space
    suppressed = given.get("suppressed", 0)
    quarry = card.id in state.objective.card.quarries
    state.admit(
        Hostile(
            name,
            card,
            _space_for(state, piece, name, space),
            target.name,
            active=card.reticles - suppressed - given.get("killed", 0),
            suppressed=suppressed,
            marked=given.get("marked", quarry),
            quarry=quarry,
        )
    )
    raise_obstacle(game, card, state.hostiles[-1].space, state.hostiles[-1])
    cup = state.cup or tuple(soldier.name for soldier in state.team) * COUNTERS_PER_SOLDIER
    state.cup = without(cup, target.name) if target.name in cup else cup
