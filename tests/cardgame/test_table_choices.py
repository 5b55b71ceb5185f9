"""What a choice shows, and which upgrades it leaves out."""

from msgspec.structs import replace

from cards import effects as fx
from cards.kinds import ActionCard
from mission.cardgame.rules.effects.resolving import resolve
from mission.cardgame.rules.state.effect_steps import Cause
from mission.cardgame.rules.turn.sequence import play_on
from mission.cardgame.view.board import route_space
from mission.cardgame.view.queries import with_attack_declared
from mission.cardgame.view.table.idle_upgrades import idle_upgrades
from mission.cardgame.view.table.subjects import attack_reminders, option_cards, roll_reminders, subject_of
from tests.cardgame.test_table_plans import at_the_creek, deal, roll, under_fire
from tests.web.clicking import new_game

BURST = "attack ada lookouts heron-carbine burst"


def holding(controller, card):
    game = controller.game
    game.setup = replace(game.setup, cards=game.setup.cards | {card.id: card})
    game.state.soldiers[0].hand = (card,)
    game.restore(game.state)
    return game


def test_an_upgrade_that_only_widens_whom_a_card_serves_is_idle_on_its_holder():
    controller = at_the_creek()
    deal(controller, ada="another-go")
    assert idle_upgrades(controller.game) == {"play ada another-go upgraded"}
    assert "play ada another-go bo upgraded" in map(str, controller.game.moves())


def test_a_larger_heal_is_idle_only_while_the_smaller_one_is_enough():
    controller = at_the_creek()
    game = holding(controller, ActionCard(id="salve", name="Salve", effects=(fx.Heal((1, 3)),)))
    for health, is_idle in ((6, True), (5, True), (4, False)):
        controller.play([f"fix health ada {health}"])
        assert ("play ada salve upgraded" in idle_upgrades(game)) == is_idle


def test_a_boost_that_cannot_better_the_odds_is_idle():
    idle = idle_upgrades(with_attack_declared(at_the_creek().game, [BURST]))
    assert "play ada enfilade upgraded" in idle and "play ada slow-squeeze upgraded" not in idle


def test_upgrades_that_help_only_together_are_offered():
    for hand, cover_die, is_idle in (("iron-trough", 3, True), ("iron-trough", 5, False), ("iron-trough", 6, True)):
        controller = under_fire(f"flat-down {hand}", xp=2)
        roll(controller, f"7 {cover_die}")
        assert ("play ada iron-trough upgraded" in idle_upgrades(controller.game)) == is_idle
    controller = under_fire("flat-down", xp=2)
    roll(controller, "7 6")
    game = holding(
        controller, ActionCard(id="dip", name="Dip", timing="after-roll", effects=(fx.Add("cover", (1, 3)),))
    )
    assert "play ada dip upgraded" in idle_upgrades(game)
    game.state.soldiers[0].hand *= 2
    game.restore(game.state)
    assert "play ada dip upgraded" not in idle_upgrades(game)


def test_an_event_that_may_be_cancelled_is_shown():
    controller = new_game("free-water", 1)
    game = holding(controller, ActionCard(id="no", name="No", timing="event", effects=(fx.Cancel(),)))
    resolve(game, (fx.DrawEvent(),), Cause("the test", (), 1))
    assert any(str(move).endswith(" no") for move in play_on(game))
    assert subject_of(game).id in game.setup.event_deck


def test_a_search_shows_each_location_with_its_hostile_value():
    controller = new_game("first-contact", 3)
    game = holding(controller, ActionCard(id="seek", name="Seek", effects=(fx.FetchLocation(search=True),)))
    controller.play(["play ada seek"])
    shown = option_cards(game)
    assert [shown[move.option].card.name for move in game.moves()] == [move.label for move in game.moves()]
    assert {held.card.name: held.hostile_value for held in shown.values()}["Dyke Road"] == 5


def test_text_to_apply_is_shown_on_the_rolls_that_it_touches():
    controller = at_the_creek()
    game, lookouts = controller.game, controller.game.state.hostile("Lookouts")
    lookouts.card = replace(lookouts.card, manual=("Roll twice.",), recall=("attack",))
    assert attack_reminders(game, BURST) == [("Lookouts", "Roll twice.")]
    assert attack_reminders(game, BURST.replace("lookouts", "carriers")) == []
    controller.play(["end"])
    assert game.state.pending[0].hostile == "Lookouts" and roll_reminders(game) == []
    lookouts = game.state.hostile("Lookouts")
    lookouts.card = replace(lookouts.card, recall=("before-roll",))
    assert roll_reminders(game) == [("Lookouts", "Roll twice.")]


def test_a_space_says_what_its_trigger_does_and_when_its_modifier_holds():
    game = at_the_creek().game
    space = game.state.space(2)
    space.card = replace(space.card, triggers=(fx.Trigger("turn-end", (fx.Draw(),)),))
    space.bonuses = (fx.Bonus("Creek", "attack", -2, fx.Condition(range="1-3"), "both"),)
    shown = route_space(game, space)
    assert shown.modifiers == ("attack -2 at range 1-3",)
    assert shown.notes == ("as the Soldier turn ends: Draw 1 card",)
