"""When the tactical bot presses on, and when it holds back."""

import pytest

import mission
from mission.cardgame.bot import TacticalBot
from mission.cardgame.rules import moves as m
from mission.cardgame.rules.combat.hostiles import arrive
from mission.cardgame.rules.state.game_state import Hostile

BOT = TacticalBot(0)


def arranged(scenario, route, timer, spaces, hostiles=(), hands=None, active=False, changes=None):
    """A fresh team on a laid route. Each Hostile is a card, its space and its target."""
    game = mission.new_game(scenario, seed=1, changes=changes)
    state, cards = game.state, game.setup.cards
    for step, card in enumerate(route, 1):
        state.space(len(state.route) - step if state.escaping else 1 + step).card = cards[card]
    for soldier, space in zip(state.soldiers, spaces, strict=True):
        held = (hands or {}).get(soldier.name, ["flat-down"] * soldier.health * (soldier.card.kind == "player"))
        soldier.space, soldier.hand = space, tuple(cards[card] for card in held)
    if active:
        state.objective.phase, state.objective.activated_on = "active", 1
    for card, space, target in hostiles:
        arrive(game, cards[card], space, "HOS-2", marked=active, target=target)
    state.timer, state.pending, state.due = timer, (), ()
    game.restore(state)
    return game


def soldier_turn(game):
    played = []
    while game.result is None and not isinstance(move := BOT.choose(game), m.EndTurn):
        played.append(move)
        game.play(move)
    return played


def depot_on_turn_3(*hostiles):
    """As the first release played `burn-the-depot` with seed 3."""
    hands = {"Ada": ["lock-cottage", "flat-down", "flat-down"], "Bo": ["dyke-road", "enfilade", "slow-squeeze"]}
    return arranged("burn-the-depot", ["tidal-creek", "salt-pans"], 7, [3, 2, 3, 3], hostiles, hands)


def test_it_places_a_location_rather_than_shoot_at_harmless_hostiles_behind_it():
    game = depot_on_turn_3(("deckhand", 2, "Bo"), ("deckhand", 2, "Bo"), ("lookouts", 3, "Ines"))
    verbs = [move.verb for move in soldier_turn(game)]
    assert "place" in verbs and "attack" not in verbs[: verbs.index("place")]


def test_it_brings_no_more_hostiles_on_a_team_that_is_hard_pressed():
    game = depot_on_turn_3(*[(card, 3, "Ines") for card in ("punt-gun", "punt-gun", "motor-skiff", "bosun")])
    assert not isinstance(BOT.choose(game), m.Place)


def test_it_digs_for_a_location_before_the_team_spends_its_actions():
    game = arranged("burn-the-depot", ["tidal-creek"], 8, [2] * 4, [("lookouts", 2, "Ada")])
    assert isinstance(BOT.choose(game), m.Redraw)


@pytest.mark.parametrize("timer", [8, 20])
def test_it_never_walks_back_toward_the_pursuit(timer):
    hostiles = [("footpads", 4, "Ada"), ("footpads", 4, "Ada"), ("mob", 4, "Ada"), ("hounds", 4, "Ada")]
    game = arranged("long-way-home", ["reed-beds"], timer, [4] * 4, hostiles)
    assert m.Walk("Ada", 5) in game.moves()
    assert not [move for move in soldier_turn(game) if isinstance(move, m.Walk) and move.space == 5]


def test_it_only_walks_homeward_in_a_whole_escape():
    game = mission.new_game("long-way-home", seed=2)
    while game.result is None:
        move = BOT.choose(game)
        assert not isinstance(move, m.Walk) or move.space < game.state.soldier(move.soldier).space
        game.play(move)


def before_the_objective(reinforce, defenders, timer=5):
    changes = {"objective.on_site": True, "objective.reinforce": reinforce, "objective.entrance": 0}
    hostiles = [("carriers", 4, "Ada")] * defenders
    return arranged("first-contact", ["reed-beds", "dyke-road"], timer, [3] * 3, hostiles, active=True, changes=changes)


@pytest.mark.parametrize(
    ("reinforce", "defenders", "timer", "enters"),
    [("0-9", 4, 5, False), ("0-9", 0, 5, True), ("0-9", 4, 1, True), ("9", 4, 5, True)],
    ids=["too early", "clear", "last turn", "seldom reinforced"],
)
def test_it_keeps_out_of_a_reinforced_objective_until_it_can_clear_it(reinforce, defenders, timer, enters):
    game = before_the_objective(reinforce, defenders, timer)
    assert any(isinstance(move, m.Walk) and move.space == 4 for move in soldier_turn(game)) == enters


def test_it_refills_an_empty_hand_before_it_fights():
    game = before_the_objective("9", 2)
    game.state.soldier("Ada").hand = ()
    game.restore(game.state)
    assert next(move for move in soldier_turn(game) if getattr(move, "soldier", "") == "Ada") == m.Redraw("Ada")


def test_it_keeps_its_grenades_for_targets_that_only_they_can_damage():
    def throws(scenario):
        game = arranged(scenario, ["reed-beds"], 8, [2] * len(mission.new_game(scenario, 1).state.soldiers))
        state = game.state
        state.admit(Hostile("Carriers", game.setup.cards["carriers"], 2, "Ada", 3))
        state.locations_placed = 1
        for soldier in state.soldiers[1:]:
            soldier.actions = 0
        ada = state.soldier("Ada")
        ada.hand = (*ada.hand[1:], game.setup.cards["dyke-road"])
        ada.gear = tuple(item for item in ada.gear if item.card.id in ("heron-carbine", "tin-grenade"))
        game.restore(state)
        return BOT.choose(game).weapon == "tin-grenade"

    assert throws("first-contact") and not throws("burn-the-depot")
