"""A real card as one form, correcting it in play, and what is typed beside real dice."""

import pytest

from cards.kinds import HostileCard, ObjectiveCard, WeaponCard
from mission.cardgame.real_cards.blank_form import SetupForm
from mission.cardgame.real_cards.described_cards import read_own_cards
from mission.cardgame.rules.real_cards.form import entries, filled
from mission.cardgame.rules.real_cards.interview import undescribed
from mission.core.errors import BadInput
from mission.core.module import Request
from mission.core.scenarios import create_game, prepare
from mission.play.controller import Controller
from mission.play.typed_lines import play_line
from mission.session.session import Session

SET_UP = {
    "mission-time": "6",
    "mission-space": "3",
    "soldier-1-name": "Ada",
    "soldier-1-health": "5",
    "soldier-1-spent": "20",
    "soldier-1-weapon-1-name": "Carbine",
    "soldier-1-weapon-1-modes": "semi 1",
    "soldier-1-weapon-1-reach": "0-1",
}
PICKETS = {"value": "1", "reticles": "3", "cover": "2", "range": "0-1", "attack.3": "5:1, 9:2 all", "text": "Fearless"}
CARBINE = ("penetration=0", "hit.1=7", "reload.1=1", "ammo=3")


def say(controller, line):
    verb, _, rest = line.partition(" ")
    return play_line(controller, verb, rest)


def form(fields):
    return tuple(f"{name}={text}" for name, text in fields.items())


@pytest.fixture
def table():
    """Ada faces Pickets in Wall."""
    controller = Controller(Session(create_game(SetupForm(SET_UP).set_up(Request(physical=("dice",))), 1)))
    say(controller, "place ada new wall")
    controller.answer(
        (
            "hostiles.0=1",
            "reinforce=none",
            "text=Add 1 to Soldiers' Cover in this Location. Gulls wheel about, and spoil your aim",
        )
    )
    controller.answer("Pickets")
    controller.answer(form(PICKETS))
    return controller


def test_a_form_gives_the_card_that_the_questions_would():
    card, faults = filled(undescribed(HostileCard, "pickets", "Pickets"), PICKETS, ["value"])
    assert not faults
    assert (card.value, card.reticles, card.cover, card.range, card.fearless, card.manual) == (1, 3, 2, "0-1", True, ())
    assert [(band.roll, band.wounds, band.all) for band in card.columns[0].bands] == [(5, 1, False), (9, 2, True)]
    assert card.unknown == ("attack.2", "attack.1")
    assert filled(card, {each.name: each.value for each in entries(card)}) == (card, {})


def test_a_weapons_table_grows_and_keeps_its_rows():
    typed = {"modes": "semi 1", "reach": "0", "hit.0": "6", "reload.0": "2", "hit.3": "9", "text": "Spray"}
    card = filled(undescribed(WeaponCard, "gun", "Gun"), typed).card
    card = filled(card, {"reach": "0-1", "hit.1": "8", "reload.1": "3", "text": "none"}).card
    assert [(row.range, row.hit, row.reload) for row in card.ranges] == [(0, 6, 2), (1, 8, 3)]
    assert (card.traits, card.spray, set(card.unknown)) == (("Ranged",), False, {"penetration", "ammo"})


def test_an_objective_that_is_face_down_keeps_its_text_for_its_activation():
    card = filled(undescribed(ObjectiveCard, "mill", "Mill"), {"kind": "destroy"}).card
    assert {"effects", "targets"} <= set(filled(card, {"entrance": "2"}).card.unknown)


def test_a_correction_reaches_the_piece_the_pack_and_the_replay(table):
    say(table, "fix reticles pickets 1 1")
    say(table, "fix card pickets")
    with pytest.raises(BadInput, match="'colour' is not one of value, reticles"):
        table.read("colour=red")
    table.answer(table.read("reticles=4; cover = 3; text=Immobile"))
    (pickets,) = table.game.state.hostiles
    assert (pickets.active, pickets.suppressed, pickets.killed) == (2, 1, 1)
    for card in (pickets.card, read_own_cards().cards["pickets"]):
        assert (card.cover, card.fearless, card.immobile, card.columns[1].bands[0].roll) == (3, False, True, 5)
    table.game.check()
    table.undo()
    assert table.game.state.hostiles[0].card.cover == 2


def test_one_number_or_a_locations_text_or_a_soldier_is_corrected(table):
    for line, answer in (("pickets cover", 4), ("wall", "text=Obstructed"), ("ada", "health=7")):
        say(table, f"fix card {line}")
        table.answer(answer)
    state = table.game.state
    assert (state.hostiles[0].card.cover, state.soldiers[0].health) == (4, 7)
    assert (state.space(2).bonuses, state.space(2).card.rules, state.space(2).card.manual) == ((), ("obstructed",), ())
    table.game.check()


def test_text_is_recalled_at_the_roll_and_a_new_reaction_is_played_after_it(table):
    say(table, "attack ada pickets carbine")
    recalled = [str(event) for event in table.answer(CARBINE).news]
    assert recalled == ["Remember Wall: Gulls wheel about, and spoil your aim [CRD-6]"]
    table.undo()
    table.undo()
    say(table, "end")
    table.answer(())
    table.answer(("cover=1",))
    table.answer(table.read("9 6"))
    assert table.game.state.soldiers[0].health == 3
    say(table, "play ada new hit the dirt")
    table.answer("Play after a Hostile's attack roll. Cancel the attack")
    assert table.game.state.soldiers[0].health == 5
    assert read_own_cards().cards["hit-the-dirt"].timing == "after-roll"
    table.amend("9 6")
    table.amend("ada new duck and pray")
    assert "Yours to apply, from Duck And Pray" in " ".join(map(str, table.answer("Duck, and pray").news))


def test_a_new_reaction_that_no_roll_takes_is_noted_and_stays_in_hand(table):
    held = table.game.state.soldiers[0].unseen
    say(table, "play ada new hit the dirt")
    (note,) = table.answer("Play after a Hostile's attack roll. Cancel the attack").news
    assert "stays in hand" in str(note)
    assert (table.game.state.soldiers[0].unseen, "hit-the-dirt" in table.game.known_cards()) == (held, True)


@pytest.fixture
def real_dice():
    controller = Controller(Session(create_game(prepare(Request(scenario="first-contact", physical=("dice",))), 3)))
    controller.play(["fix add lookouts 1", "fix add lookouts 1"])
    return controller


@pytest.mark.parametrize(
    ("line", "foe", "dice"),
    [
        ("attack ada lookouts carbine semi 8 4", "Lookouts", (8,)),
        ("attack ada lookouts 2 carbine burst rolls 0, 3, 4 +1", "Lookouts 2", (10, 3)),
        ("attack kit fire lookouts 2 8 4", "Lookouts 2", (8,)),
    ],
)
def test_dice_go_on_the_attacks_own_line(real_dice, line, foe, dice):
    (attacked,) = (event for event in say(real_dice, line).news if event.tag == "Attacked")
    assert (attacked.foe, attacked.dice, attacked.cover_roll.die) == (foe, dice, 4)


@pytest.mark.parametrize(
    ("line", "refusal"),
    [
        ("attack ada lookouts carbine semi 8 7", "d6 cannot show 7"),
        ("attack ada lookouts carbine burst 8 4", "d10 d10 d6"),
        ("redraw ada 8 4", "no card '8'|left over"),
    ],
)
def test_a_line_whose_dice_do_not_fit_changes_nothing(real_dice, line, refusal):
    before = real_dice.frame().revision, real_dice.game.dump()
    with pytest.raises(BadInput, match=refusal):
        say(real_dice, line)
    assert (real_dice.frame().revision, real_dice.game.dump()) == before


@pytest.mark.parametrize("rows", ["14, 39", ("bands=14, 39",), "29, 49, 74, 99, 124"])
def test_a_hostile_value_serves_another_team_only_if_the_cards_own_row_is_the_same(table, rows):
    cheaper = SetupForm(SET_UP | {"soldier-1-spent": "10"}).set_up(Request(physical=("dice",)))
    later = Controller(Session(create_game(cheaper, 1)))
    say(later, "place ada wall")
    assert "each row of Wall" in later.frame().waiting.question.subject
    with pytest.raises(BadInput, match="at which each row ends"):
        later.read("0-14")
    later.answer(rows)
    if "14" in str(rows):
        assert later.frame().waiting.question.subject == "Hostile value of Wall for Resources 0-14"
        later.answer(0)
    else:
        later.answer(later.read("Pickets"))
    wall = read_own_cards().cards["wall"]
    assert (wall.bands[0], wall.hostile_value(10)) == ((14, 0) if "14" in str(rows) else (29, 1))
    assert "bands" not in wall.unknown and "hostiles.1" in wall.unknown
