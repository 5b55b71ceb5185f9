"""The pack of described cards belongs to the player."""

import pytest

from mission.cardgame.real_cards import described_cards as keeping
from mission.cardgame.real_cards.described_cards import own_pack_path, read_own_cards
from mission.core.errors import BadInput
from mission.core.module import Request
from mission.core.scenarios import create_game, prepare
from tests.cardgame.test_real_cards import PATROL, Player, own_cards, play

PLACE, SHOOT = "place ada new sea wall", "attack ada pickets carbine"


def edit(old, new):
    text = own_pack_path().read_text()
    assert old in text
    own_pack_path().write_text(text.replace(old, new))


def patrol(drawn):
    game = create_game(prepare(Request(scenario=str(PATROL), physical=("hostiles", "hands"))), 1)
    game.source = Player(**{"Target drawn": "Ada", "Value of": 9, "Hostile card drawn": drawn})
    return game


def test_a_hostile_named_like_a_weapon_is_kept_beside_it():
    Player(**{"Weapons of Ada": "carbine, grenade"}).start()
    for drawn, asked in (("Grenade", 1), ("grenade-hostile", 0)):
        game = patrol(drawn)
        play(game, "begin", "place ada dyke road")
        assert game.source.was_asked("Value of Grenade") == asked
    own = read_own_cards()
    assert not own.faults and own.cards["ada"].gear == ("carbine", "grenade")
    assert own.cards["grenade"].modes == {"explosion": 4} and own.cards["grenade-hostile"].value == 9


def test_edits_and_comments_stay_while_more_is_learned():
    game = Player().start()
    play(game, PLACE)
    edit("format = 1", '# Mine.\nformat = 1\ntitle = "The box"')
    edit("value = 1", "value = 4  # misread")
    edit("{ range = 0, hit = 10 }", "{ range = 0, hit = 3 }")
    edit('name = "Pickets"', 'name = "Outer Pickets"')
    play(game, SHOOT, "end")
    text, cards = own_pack_path().read_text(), own_cards()
    assert text.startswith('# Mine.\nformat = 1\ntitle = "The box"') and "value = 4  # misread" in text
    assert (cards["pickets"].name, cards["pickets"].cover, cards["pickets"].range) == ("Outer Pickets", 2, "0-1")
    assert [row.hit for row in cards["carbine"].ranges] == [3, 7]
    assert "cover" not in cards["pickets"].unknown


def test_a_move_that_teaches_nothing_does_not_read_the_file(monkeypatch):
    game = Player().start()
    play(game, PLACE)
    monkeypatch.setattr(keeping, "check_packs", pytest.fail)
    own_pack_path().write_text("# Starting again.\n")
    play(game, "fix timer 5")
    assert own_pack_path().read_text() == "# Starting again.\n"


def test_an_answer_given_again_after_undo_replaces_the_first():
    game = Player().start()
    before = game.state.copy()
    play(game, PLACE)
    game.restore(before)
    game.source.answers |= {"Keywords and text of Pickets": "none", "Value of Pickets": 2}
    play(game, PLACE)
    assert (own_cards()["pickets"].fearless, own_cards()["pickets"].value) == (False, 2)


def test_a_soldier_whose_weapon_was_replaced_opens_with_a_warning_and_is_mended():
    own_pack_path().parent.mkdir(parents=True)
    own_pack_path().write_text('[soldier.ada]\nhealth = 5\ngear = ["carbine"]\n\n[hostile.carbine]\nvalue = 3\n')
    assert "soldier.ada: gear: 'carbine' is of the kind hostile" in patrol("Bosun").setup.warnings[-1]
    assert "soldier.ada" in Player().start().setup.warnings[0]
    own = read_own_cards()
    assert not own.faults and own.cards["ada"].gear[0] == "carbine-weapon" and own.cards["carbine"].value == 3


def test_a_file_that_is_not_toml_gives_a_warning_and_is_left_alone():
    own_pack_path().parent.mkdir(parents=True)
    own_pack_path().write_text("[hostile.pickets\n")
    game = patrol("Pickets")
    assert "not valid TOML" in game.setup.warnings[-1]
    with pytest.raises(BadInput, match="not kept"):
        play(game, "begin", "place ada dyke road")
    assert own_pack_path().read_text() == "[hostile.pickets\n"
