"""Playing with real cards that no pack holds."""

from pathlib import Path

import msgspec
import pytest

from mission.cardgame.real_cards.blank_setup import prepare_blank
from mission.cardgame.real_cards.described_cards import (
    keep_described_cards,
    own_pack_path,
    read_own_cards,
    with_own_cards,
)
from mission.core.errors import BadInput
from mission.core.module import Request
from mission.core.questions import Dice, Roll, Unanswered
from mission.core.scenarios import create_game, prepare

PATROL = Path(__file__).parents[1] / "data/marsh/scenarios/patrol.toml"
ANSWERS = {
    "Name of the Mission": "Dawn Walk",
    "Name of the Objective": "Mill",
    "Time": 6,
    "The Objective's space": 3,
    "Kind of Objective": "eliminate",
    "Name of Soldier 1": "ada",
    "Health of Ada": 5,
    "Resources spent": 20,
    "Weapons of Ada": "carbine, 2 grenade",
    "Modes and dice of Grenade": "explosion 4",
    "Ranges of Carbine": "0 - 1",
    "Ranges of Grenade": "0",
    "Keywords and text of Sea Wall": "Obstructed. The tide turns twice",
    "Keywords and text of Pickets": "Fearless",
    "Hostile value of": 1,
    "Hostile card drawn": "pickets",
    "Value of Pickets": 1,
    "Reticles of": 2,
    "Cover of": 2,
    "Range of Pickets": "0-1",
    "Attack of Pickets": "5:1, 9:2 all",
    "To-hit number": 7,
    "Reload number": 2,
    "Penetration": 1,
    "Entrance cost": 2,
    "Movement": 1,
    "Ammo counters": 3,
}


class Player:
    def __init__(self, **changes):
        self.answers = ANSWERS | changes
        self.asked = []
        self.dice = (9, 6)

    def __call__(self, question, seeded=None):
        if isinstance(question, Dice):
            return Roll(self.dice[:1] * (len(question.group) - 1) + self.dice[1:])
        self.asked.append(question.subject)
        given = (answer for start, answer in self.answers.items() if question.subject.startswith(start))
        return next(given, question.default)

    def was_asked(self, words):
        return sum(words in subject for subject in self.asked)

    def start(self):
        request = Request(choices={"blank": "true"})
        while True:
            try:
                game = create_game(prepare_blank(request), 1)
                break
            except Unanswered as waiting:
                request = msgspec.structs.replace(request, answers=(*request.answers, self(waiting.question)))
        game.source = self
        play(game, "begin")
        return game


def play(game, *moves):
    told = []
    for move in moves:
        before = game.state.copy()
        told += map(str, game.play(move))
        game.check()
        keep_described_cards(game, before)
        loaded = create_game(game.setup, 0)
        loaded.load(game.dump())
        assert loaded.dump() == game.dump()
    return "\n".join(told)


def own_cards():
    return read_own_cards().cards


def win(game, placing):
    shot = "attack ada pickets carbine"
    play(game, placing, shot, shot, "end", "move ada 2", "activate ada", shot, "end", shot, "end")
    assert game.result.outcome == "success"


def test_each_number_is_asked_only_when_a_rule_needs_it():
    player = Player()
    game = player.start()
    told = play(game, "place ada new sea wall")
    assert "Yours to apply, from Sea Wall: The tide turns twice" in told
    assert game.state.space(2).card.rules == ("obstructed",) and game.state.hostiles[0].card.fearless
    assert player.was_asked("Hostile value of Sea Wall for Resources 0-29") == player.was_asked("for Resources") == 1
    assert not any(map(player.was_asked, ["Cover", "Entrance", "Range of Pickets", "Attack of", "To-hit"]))
    play(game, "attack ada pickets carbine")
    assert player.was_asked("Cover of Pickets") == player.was_asked("To-hit number of Carbine at range 1") == 1
    assert not any(map(player.was_asked, ["at range 0", "Ammo", "Cover of Ada"]))
    assert "Ada takes 2 Wounds" in play(game, "end")
    assert player.was_asked("with 1 reticle") == player.was_asked("Attack of") == 1


def test_later_games_ask_for_the_resource_rows_once_and_then_only_for_names_and_draws():
    win(Player().start(), "place ada new sea wall")
    second = Player()
    win(second.start(), "place ada sea wall")
    assert second.was_asked("each row of Sea Wall") == 1 and not second.was_asked("Hostile value")
    player = Player()
    win(player.start(), "place ada sea wall")
    assert {subject.split()[0] for subject in player.asked} == {"Name", "Resources", "Weapons", "Hostile"}
    assert not player.was_asked("Hostile value")


def test_an_unnamed_mission_is_not_kept():
    Player(**{"Name of the Mission": "none"}).start()
    assert set(own_cards()) == {"mill", "ada", "carbine", "grenade"}


def test_ammo_is_asked_for_when_the_weapon_runs_empty():
    player = Player()
    game = player.start()
    player.dice = (2, 1)
    assert "2 ammo left" in play(game, "place ada new sea wall", "attack ada pickets carbine", "reload ada")


def test_an_entrance_cost_that_proves_too_high_is_kept_and_costs_nothing():
    game = Player(**{"Entrance cost": 9}).start()
    assert "Ada stays" in play(game, "place ada new sea wall", "move ada 2")
    assert (game.state.soldiers[0].actions, game.state.soldiers[0].unseen) == (2, 4)
    assert game.refusal("move ada 2").rule == "LOC-5"


def test_a_new_action_card_runs_the_text_that_is_understood():
    game = Player(**{"Keywords and text of Second Wind": "Draw 2 cards"}).start()
    play(game, "play new second wind")
    assert game.state.soldiers[0].unseen == 6
    assert "known already" in game.refusal("play ada new second wind").reason


def test_targets_are_asked_for_on_activation():
    answers = {"Kind of Objective": "destroy", "Hostile value of": 0, "Hits that": 2, "The Objective's space": 2}
    game = Player(**answers).start()
    play(game, "activate ada", "attack ada target carbine", "attack ada target carbine")
    assert game.result.outcome == "success"


def test_a_squad_soldier_is_asked_for_one_health_row():
    answers = {"Name of Soldier 2": "Kit", "Kind of Soldier that Kit": "squad", "Health of Kit": 2, "Actions of": 3}
    player = Player(**answers, **{"To-hit numbers of Kit": "6 8"})
    player.answers = {"To-hit numbers of Kit": "6 8"} | player.answers
    kit = player.start().state.soldier("Kit")
    assert (kit.actions, kit.card.row(2).hit, player.was_asked("at Health 1")) == (3, (6, 8), 0)


@pytest.mark.parametrize(
    ("subject", "typed"),
    [("Attack of Pickets", "9:1, 5:2"), ("Attack of Pickets", "lots"), ("Range of Pickets", "near"), ("Cover of", -1)],
)
def test_an_impossible_description_changes_nothing(subject, typed):
    game = Player(**{subject: typed}).start()
    play(game, "place ada new sea wall")
    before = game.dump()
    with pytest.raises(BadInput, match=subject):
        game.play("end")
    assert game.dump() == before


def test_with_a_pack_a_new_name_is_a_new_card_but_a_spent_card_is_refused():
    game = create_game(with_own_cards(prepare(Request(scenario=str(PATROL), physical=("hostiles", "hands")))), 1)
    player = game.source = Player(**{"Target drawn": "Ada", "Value of Pickets": 9, "Hostile card drawn": "Bosun"})
    play(game, "begin", "fix add bosun 1")
    with pytest.raises(BadInput, match="no 'Bosun' is left"):
        game.play("place ada dyke road")
    player.answers["Hostile card drawn"] = "Pickets"
    play(game, "place ada dyke road", "fix remove pickets")
    assert set(own_cards()) == {"pickets"}


def test_an_odd_description_does_not_block_the_next_game():
    odd = {"Keywords and text of Sea Wall": "Always draw for Rein", "Hostile value of": 0}
    play(Player(**odd).start(), "place ada new sea wall", "move ada 2", "end")
    assert (own_cards()["sea-wall"].always_reinforces, own_cards()["sea-wall"].reinforce) == (True, None)


def test_a_pack_of_own_cards_that_cannot_be_read_is_not_overwritten():
    game = Player().start()
    own_pack_path().write_text("[hostile.pickets]\nvalue = 'many'\n")
    with pytest.raises(BadInput, match="pickets"):
        play(game, "place ada new sea wall")
    assert "many" in own_pack_path().read_text()
