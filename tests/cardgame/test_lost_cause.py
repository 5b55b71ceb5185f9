"""A mission is said to be lost only when no play and no luck could win it."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

import mission
from cards import effects as fx
from cards.kinds import ActionCard
from mission.bots.lineup import make_bot
from mission.cardgame.rules.state.log_events import Placed, Played
from mission.cardgame.view.table.lost_cause import lost_cause
from mission.core.scenarios import list_scenarios

SCENARIOS = [listing.id for listing in list_scenarios() if listing.module == "cardgame"]


def hastens(card):
    return any(
        (isinstance(each, fx.MoveTimer) and each.direction == "backward")
        or (isinstance(each, fx.Grant) and each.action == "move")
        for each in card.every_effect
    )


def without_haste(game):
    state = game.state
    for pile in (state.action_deck, state.location_deck):
        pile.cards = tuple(card for card in pile.cards if not hastens(game.setup.cards[card]))
    for soldier in state.soldiers:
        soldier.hand = tuple(card for card in soldier.hand if not hastens(card))
    game.restore(state)
    return game


def short_of_time(scenario="first-contact", timer=1):
    game = mission.new_game(scenario, 3)
    game.play(f"fix timer {timer}")
    return game


def test_too_few_turns_lose_the_mission_unless_a_card_could_gain_one():
    game = short_of_time()
    reason = "It takes at least 2 turns to reach the Objective, and the timer leaves 1."
    assert lost_cause(game) == (reason, "END-3", ("Culvert", "Yomp"))
    assert lost_cause(without_haste(game)) == (reason, "END-3", ())
    assert lost_cause(without_haste(short_of_time(timer=2))) is None


def test_a_card_in_the_deck_is_no_hope_once_nobody_can_draw_it():
    game = short_of_time()
    for soldier in game.state.soldiers:
        soldier.actions, soldier.hand, soldier.gear = 0, (), ()
    assert lost_cause(game).hopes == ()
    game.state.soldiers[0].hand = (ActionCard(id="second-wind", name="Second Wind", effects=(fx.Add("actions", 1),)),)
    assert "Yomp" in lost_cause(game).hopes


def test_text_that_the_player_applies_is_a_hope_and_real_cards_are_never_judged():
    game = without_haste(short_of_time())
    game.state.soldiers[0].hand = (ActionCard(id="odd", name="Odd", manual=("Do something.",)),)
    assert lost_cause(game).hopes == ("Odd",)
    game.setup = replace(game.setup, physical=("hands",))
    assert lost_cause(game) is None


def test_an_escape_needs_its_last_soldier_only_if_everyone_must_escape():
    game = without_haste(short_of_time("long-way-home"))
    state = game.state
    for space in state.route[1:-1]:
        space.card = game.setup.cards["salt-pans"]
    state.soldiers[0].space = 2
    assert lost_cause(game) is None
    game.setup = replace(game.setup, options=replace(game.setup.options, escape_needs_everyone=True))
    assert "bring the team to space 1" in lost_cause(game).reason


def test_a_route_cannot_be_laid_without_a_player_soldier():
    game = mission.new_game("first-contact", 3)
    game.play("remove ada")
    assert lost_cause(game) is None
    game.play("remove bo")
    assert lost_cause(game)[1:] == ("LOC-1", ())


def test_a_target_needs_a_weapon_that_can_damage_it():
    game = mission.new_game("spike-the-guns", 3)
    objective = game.state.objective
    objective.card = replace(objective.card, targets=replace(objective.card.targets, attacks=("Acid",)))
    assert lost_cause(game)[1:] == ("OBJ-8", ())
    objective.card = replace(objective.card, targets=replace(objective.card.targets, attacks=("Ranged",)))
    assert lost_cause(game) is None


def hurried_game(scenario, seed):
    """The bot plays with little time, few foes and much XP, so that many games are won or lost by a single turn.

    Returns whether it won, and each verdict with the cards that were played after it.
    """
    game, chance = mission.new_game(scenario, seed), Random(f"{scenario} {seed}")
    if seed % 2:
        without_haste(game)
    game.play(f"fix timer {len(game.state.route) + chance.randint(-3, 1) or 1}")
    bot, verdicts = make_bot("tactical", "cardgame", seed), []
    while game.result is None:
        state = game.state
        if not state.pending:
            state.hostiles = [each for each in state.hostiles if each.quarry or chance.random() < 0.3]
            state.soldiers[0].xp = 9
            game.restore(state)
        if verdict := lost_cause(game):
            verdicts.append((verdict, set()))
        events = game.play(bot.choose(game))
        for _, later in verdicts:
            later.update(event.card for event in events if isinstance(event, Played))
            later.update(event.location for event in events if isinstance(event, Placed))
    return game.result.outcome == "success", verdicts


def check_verdicts(scenarios, seeds):
    counts = Counter()
    for scenario in scenarios:
        for seed in seeds:
            won, verdicts = hurried_game(scenario, seed)
            for verdict, later in verdicts if won else ():
                assert later & set(verdict.hopes), (scenario, seed, verdict)
            is_certain = any(not verdict.hopes for verdict, _ in verdicts)
            counts["won" if won else "lost", "certain" if is_certain else "warned" if verdicts else "silent"] += 1
    return counts


def test_a_game_is_won_after_a_warning_only_by_a_card_that_it_named():
    counts = check_verdicts(SCENARIOS, [1]) + check_verdicts(SCENARIOS[::2], [2])
    assert counts["lost", "certain"] and counts["lost", "warned"] and counts["won", "silent"]


@pytest.mark.slow
def test_the_same_holds_over_many_games():
    assert check_verdicts(SCENARIOS, range(3, 9))["won", "warned"]
