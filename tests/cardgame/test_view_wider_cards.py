"""Events, lasting effects, Environ, hand to hand and choices, as the screens show them."""

import pytest
from msgspec.structs import replace

from cards import effects as fx
from cards.kinds import ActionCard, EventCard, Targets
from cards.terms import Environ
from mission.cardgame.rules.state.effect_steps import Unfolding
from mission.cardgame.terminal.view import CardView
from mission.core.faces import leaves
from tests.cardgame.tables import arranged, rolling

VIEW = CardView()


@pytest.fixture
def game():
    return arranged("fix add lookouts 1", "fix lookouts target ada", "fix ada xp 3")


def told(game):
    return " ".join(VIEW.draw_board(game, VIEW.board(game), 120, 36).plain.split())


def labels(game):
    game.restore(game.state)
    return [label for _, label in leaves(VIEW.menu_of(game, VIEW.choices(game)))]


def add_to_setup(game, card):
    game.setup = replace(game.setup, cards=game.setup.cards | {card.id: card})


def play(game, *effects):
    card = ActionCard(id="trick", name="Trick", effects=effects)
    add_to_setup(game, card)
    game.state.soldier("Ada").hand = (card,)
    game.restore(game.state)
    game.play("play ada trick")


def test_an_event_is_offered_for_evasion_and_then_stays_on_the_board(game):
    wire = EventCard(
        id="wire",
        name="Wire",
        evade=2,
        stays="location",
        always=(fx.Add("cover", -1),),
        target=Targets(cover=3, hits=2),
    )
    game.state.pending = (Unfolding(wire, 1),)
    assert labels(game) == ["Evade it (2 XP from Ada)", "Pass, and suffer it"]
    assert (VIEW.window(game), VIEW.matters(game), VIEW.board(game).underway.kind) == ("demand", True, "event")
    game.play("pass")
    board = VIEW.board(game)
    assert [(event.card.name, event.space) for event in board.events] == [("Wire", 1)]
    assert board.soldiers[0].cover == 1
    assert "Wire 1 0/2 Hits 3" in told(game)
    assert "enter 0 Wire, Soldiers' Cover -1" in told(game)


def test_counters_and_a_held_hostile_are_shown(game):
    play(game, fx.GainCounter(name="Hardy (Cold)", amount=2), fx.ForHostiles(effects=(fx.Hold(),)))
    board = VIEW.board(game)
    assert board.soldiers[0].effects == ("Hardy (Cold) x2",)
    assert (board.hostiles[0].attack, board.hostiles[0].effects) == ((), ("cannot move", "cannot attack"))
    assert VIEW.query(game, "risk").risks["Ada"].wounded == 0


def test_a_choice_shows_its_options_and_who_pays(game):
    options = (fx.EffectOption((fx.Draw(),)), fx.EffectOption((fx.Draw(amount=3),), fx.Cost(xp=2)))
    play(game, fx.ChooseOne(options))
    plain, paid = labels(game)
    assert "Draw 1 card" in plain and paid.endswith("(2 XP from Ada)")
    assert "Trick" in VIEW.situation(game) and not VIEW.window(game)


def test_environ_engaging_and_evading_are_shown(game):
    state = game.state
    state.route[0].card = replace(state.mission, engage=1, environ=(Environ("Cold", 5),))
    state.hostiles[0].card = replace(state.hostiles[0].card, evade=2)
    add_to_setup(game, state.hostiles[0].card)
    assert "Cold 5+, engage 1" in told(game) and "evade 2 XP" in told(game)
    assert "Ada engages Lookouts: 1 Action" in labels(game)
    assert "Ada evades Lookouts (2 XP from Ada)" in labels(game)
    game.play("engage ada lookouts")
    assert "engages Lookouts" in VIEW.board(game).soldiers[0].effects


def test_an_attack_that_waits_after_its_roll_shows_its_dice(game):
    again = ActionCard(id="again", name="Again", timing="rolled", effects=(fx.Reroll(),))
    add_to_setup(game, again)
    game.state.soldier("Bo").hand = (again,)
    game.restore(game.state)
    rolling(game, 2, 3, 1)
    game.play("attack bo lookouts heron burst")
    assert VIEW.board(game).underway.dice == (2, 3, 1)
    assert "Bo has rolled 2, 3 with cover die 1 against Lookouts" in VIEW.board(game).underway.text
    assert not any("and roll" in label for label in labels(game))


def test_a_ban_and_the_cards_that_were_seen_stay_on_the_board(game):
    ban = fx.Ban("move", fx.Condition(hostile_cards="1+"), where="every")
    game.state.varying = True
    play(game, ban, fx.Look("hostile"))
    (seen,) = game.state.hostile_deck.seen
    assert f"next in the Hostile deck: {game.setup.cards[seen].name}" in VIEW.board(game).effects
    assert "no way out" in VIEW.board(game).route[0].notes
    game.state.hostiles.clear()
    assert "no way out" not in VIEW.board(game).route[0].notes


def test_a_piece_shows_its_keywords_that_have_no_rule_and_that_it_has_text_to_apply(game):
    hostile, space = game.state.hostiles[0], game.state.route[0]
    hostile.card = replace(hostile.card, keywords=("Soggy 2",), manual=("They hoot all night.",))
    ahead = fx.Add("entrance", 2, where="next")
    manual = ("Hum a tune to the herons as you go, and another as you come back.",)
    space.card = replace(space.card, keywords=("Misty",), manual=manual, always=(ahead,))
    board = VIEW.board(game)
    assert board.hostiles[0].keywords[-2:] == ("Soggy 2", "text to apply")
    assert board.route[0].notes[-3:] == (
        "next: Entrance +2",
        "Misty",
        "you apply: Hum a tune to the herons as you go, and another…",
    )


def test_a_hostile_shows_what_it_adds_to_the_entrance_cost_while_it_is_active(game):
    hostile = game.state.hostiles[0]
    hostile.card = replace(hostile.card, entrance=(2,))
    board = VIEW.board(game)
    assert "entrance +2" in board.hostiles[0].keywords
    hostile.active, hostile.suppressed = 0, hostile.active
    quelled = VIEW.board(game)
    assert board.route[0].entrance - quelled.route[0].entrance == 2
    assert not any("entrance" in word for word in quelled.hostiles[0].keywords)
