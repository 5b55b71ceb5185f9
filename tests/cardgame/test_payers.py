import pytest

from cards.effects import TakeSuppress
from mission.cardgame.rules.state.game_state import Demand
from mission.cardgame.rules.turn.xp_payers import other_payers, who_pays
from mission.core.errors import IllegalMove
from tests.session.games import begun


@pytest.fixture
def game():
    with begun() as session:
        game = session.game
    first, second, *rest = game.state.team
    first.xp, second.xp = 3, 1
    for soldier in rest:
        soldier.xp = 0
    game.state.pending = (Demand("Toll", 2, (TakeSuppress(),), (first.name,), 1, "CRD-5"),)
    game.restore(game.state)
    return game


def test_a_named_payer_pays_first_and_the_move_is_never_listed(game):
    first, second, *_ = game.state.team
    pay = game.parse("pay")
    assert who_pays(game, pay) == {first.name: 2}
    (named,) = other_payers(game, pay)
    assert who_pays(game, named) == {second.name: 1, first.name: 1}
    assert named not in game.moves()
    assert game.parse(str(named)) == game.parse(f"pay {second.name}") == named
    game.play(named)
    assert (first.xp, second.xp) == (2, 0)


def test_a_payer_needs_xp_and_a_cost(game):
    second = game.state.team[1]
    second.xp = 0
    with pytest.raises(IllegalMove, match="no XP to pay with"):
        game.play(f"pay {second.name}")
    with pytest.raises(IllegalMove, match="costs no XP"):
        game.play(f"pass paid by {second.name}")
