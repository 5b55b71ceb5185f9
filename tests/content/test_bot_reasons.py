"""A reason tells of what the bot valued in the position, and is true of that position."""

import pytest
from msgspec.structs import replace

from cards import effects as fx
from cards.kinds import ActionCard
from mission import new_game
from mission.cardgame.bot import TacticalBot
from mission.cardgame.rules.moves import Play
from mission.cardgame.view.move_words import move_words

BOT = TacticalBot()


def reason_for_card(effects, wounds=0, loads=None):
    setup = new_game("first-contact", 1).setup
    card = ActionCard(id="parcel", name="Parcel", effects=effects)
    game = type(new_game("first-contact", 1))(replace(setup, cards={**setup.cards, "parcel": card}), 1)
    game.play("begin")
    ada = game.state.soldiers[0]
    ada.hand, ada.health = (card,), ada.health - wounds
    if loads:
        ada.gear = tuple(replace(item, counters=min(item.counters, loads)) for item in ada.gear)
    game.restore(game.state)
    return BOT.explain(game, Play(ada.name, "parcel"))


def table(*effects):
    return (fx.RollTable(table=tuple(fx.RollRow(roll=1 + 5 * at, effects=(each,)) for at, each in enumerate(effects))),)


def test_a_table_is_liked_for_its_best_row_and_not_its_first():
    assert (
        reason_for_card(table(fx.GainAmmo(), fx.Draw(amount=2))) == "Parcel may bring more cards to Ada, who holds 1."
    )
    assert "has 1 load left" in reason_for_card(table(fx.GainXp(), fx.GainAmmo(amount=2)), loads=1)


@pytest.mark.parametrize("wounds, words", [(0, "would bring more cards"), (4, "would heal Ada, who has 2 of 6 Health")])
def test_the_same_card_is_liked_for_what_the_position_needs(wounds, words):
    assert words in reason_for_card((fx.Heal(amount=2), fx.Draw(amount=3)), wounds)


def test_a_choice_is_liked_for_the_option_that_the_bot_would_take():
    options = (fx.EffectOption(effects=(fx.Heal(),)), fx.EffectOption(effects=(fx.Draw(amount=2),)))
    assert "more cards" in reason_for_card((fx.ChooseOne(options=options),))


def test_every_move_of_a_game_has_the_tables_words():
    game, verbs = new_game("first-contact", 2), set()
    while game.result is None:
        move = BOT.choose(game)
        words = move_words(game, move)
        assert words[0].isupper() and getattr(move, "soldier", "") in words
        if card := game.known_cards().get(getattr(move, "card", None) or getattr(move, "weapon", None)):
            assert card.name in words
        verbs.add(move.verb)
        game.play(move)
    assert verbs >= {"attack", "move", "place", "play", "discard", "pass", "end", "activate"}
