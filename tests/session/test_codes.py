"""A game code gives the very game that was shared, or is refused with the cause."""

import json
import os
import shutil
import subprocess
import sys
import zlib
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from cards.errors import BadInput
from mission.bots.lineup import OTHERS, seat_bots
from mission.bots.playing import play_on
from mission.campaign.bot import Run
from mission.campaign.files.reading import open_campaign
from mission.cardgame.rules.game import CardGame
from mission.core import registry
from mission.core.home import pack_folder
from mission.core.module import Request
from mission.core.questions import Question
from mission.core.scenarios import create_game, list_scenarios, prepare
from mission.session.codes import packing
from mission.session.codes.game_codes import make_code, open_code
from mission.session.codes.packing import unpack
from mission.session.codes.spelling import unspell
from mission.session.session import Session
from mission.session.standing_packs import keep_standing_packs
from mission.web.pages.qr_codes import qr_svg
from tests.session.games import MARSH, begun, play_at_random, play_with_real_dice

RELEASED = json.loads((Path(__file__).parent / "released_codes.json").read_text())
BOT = {OTHERS: "tactical"}
TEAM = """situation = "travelling-light"
[[soldier]]
card = "ada"
gear = ["heron-carbine"]
ammo = { heron-carbine = 1 }
"""


def new(seed=482_913, **asked):
    return Session(create_game(prepare(Request(seed=seed, **asked)), seed))


def finished(session):
    play_on(session.game, seat_bots(BOT, session.game), session.play)
    return session


def check_same(session, packs=()):
    """Both of its codes give it back."""
    deal, whole = (open_code(make_code(session, moves, packs), packs) for moves in (False, True))
    for shared in (deal, whole):
        assert replace(shared.setup, warnings=()) == replace(session.game.setup, warnings=())
        assert shared.seed == session.game.state.seed
    assert deal.played is None
    assert whole.played.moves == session.moves
    assert whole.played.game.dump() == session.game.dump()
    return whole.code


@pytest.fixture
def marsh():
    return Path(shutil.copytree(MARSH, pack_folder() / "marsh"))


@pytest.mark.parametrize("released", RELEASED, ids=lambda each: each["name"])
def test_a_released_code_gives_the_game_that_it_gave(released):
    """Never remake these. If a release must refuse one, test the refusal instead, and say so in the changelog."""
    shared = open_code(released["code"])
    session = shared.played or Session(create_game(shared.setup, shared.seed))
    if not shared.played:
        session.play("begin")
    assert (shared.setup.title, shared.seed, len(session.moves)) == (
        released["title"],
        released["seed"],
        released["moves"],
    )
    assert (session.game.turn, session.game.summary()["reason"]) == (released["turn"], released["reason"])
    assert [each.answer for each in session.moves[0].answers if isinstance(each.answer, str)] == released["dealt"]


def test_the_tables_of_format_1_never_change():
    tables = packing._tables()
    assert zlib.crc32(msgspec.json.encode(tables)) == 0xD9625907


def test_every_shipped_scenario_has_a_code_that_can_be_read_out():
    for listing in list_scenarios():
        code = make_code(new(scenario=listing.id))
        assert len(code) == len("M1-XXXX-XXXX-XXXX-XXXX")
        assert open_code(code).setup.scenario == listing.id


@pytest.mark.slow
@pytest.mark.parametrize("scenario", ["first-contact", *(module.name for module in registry.modules()[1:])])
def test_a_whole_game_of_each_module_comes_back_and_fits_a_qr_code(scenario):
    code = check_same(finished(new(scenario=scenario)))
    assert qr_svg(f"https://games.example/mission/index.html#/shared#{code}")


@pytest.mark.parametrize(
    "asked",
    [
        {"scenario": "first-contact", "options": {"shared_xp": "no", "moves_per_turn": 2}, "seed": -(2**63)},
        {"scenario": "first-contact", "packs": ("drylands",)},
        {"scenario": "first-contact", "choices": {"actions": "drylands"}},
        {"scenario": "first-contact", "changes": {"mission.time": "12"}},
        {"scenario": "assault", "options": {"round_cap": 9}, "seed": 0},
        {"choices": {"random": "true"}, "packs": ("crossover", "drylands")},
    ],
    ids=str,
)
def test_house_rules_packs_and_decks_come_back(asked):
    session = new(**asked)
    play_at_random(session, 12)
    check_same(session)


def test_a_built_team_comes_back_without_its_file(tmp_path):
    (path := tmp_path / "secret-team.toml").write_text(TEAM)
    session = new(scenario="first-contact", choices={"team": str(path)}, options={"shared_xp": False})
    play_at_random(session, 5)
    path.unlink()
    held = repr(unpack(unspell(check_same(session))))
    assert "travelling-light" in held
    assert "secret" not in held


@pytest.mark.slow
@pytest.mark.parametrize("name", ["toll-water", "arrears", "before-the-snow"])
def test_each_mission_of_a_campaign_comes_back_with_its_veterans(name):
    games = Run(open_campaign(name, (), 1)[1].cards, 1, BOT).play().games
    assert any(
        card.xp > games[0].setup.cards.get(card.id, card).xp
        for game in games[1:]
        for card in game.setup.cards.values()
        if hasattr(card, "kept")
    )
    for game in games:
        session = Session(create_game(game.setup, game.state.seed))
        play_at_random(session, 3)
        check_same(session)


@pytest.mark.parametrize(("scenario", "part"), [("first-contact", "dice"), ("epic", "dice"), ("slayer", "table")])
def test_what_was_rolled_and_reported_at_a_real_table_comes_back(scenario, part):
    session = play_with_real_dice(new(scenario=scenario, physical=(part,)), 80)
    assert any(given.typed for played in session.moves for given in played.answers)
    check_same(session)


def test_corrections_come_back_and_undone_moves_do_not():
    session = begun(scenario="first-contact")
    session.play("fix add lookouts 1")
    session.play("end")
    session.play("fix timer 3", joined=True)
    session.play("concede")
    session.undo()
    assert open_code(check_same(session)).played.game.result is None


def test_a_friends_own_choice_of_packs_changes_nothing():
    session = begun(scenario="first-contact")
    code = make_code(session)
    keep_standing_packs(["drylands"])
    assert open_code(code).setup == session.game.setup


def test_a_code_is_the_same_in_another_process(tmp_path):
    code = make_code(finished(new(scenario="route-fog")), True)
    words = [sys.executable, "-m", "mission", "run", "--code", code, "--json"]
    done = subprocess.run(words, capture_output=True, text=True, env=os.environ | {"PYTHONHASHSEED": "7"})
    assert json.loads(done.stdout) == open_code(code).played.game.summary()


def test_a_code_names_cards_and_holds_none(marsh):
    session = begun(scenario="patrol")
    play_at_random(session, 20)
    held = repr(unpack(unspell(check_same(session))).contents)
    assert "'marsh'" in held
    assert not any(words in held for words in ("Lookouts", "reticles", "effects", str(marsh.parent)))


def test_a_missing_pack_is_named_and_may_be_given(marsh, tmp_path):
    session = begun(scenario="patrol")
    code = make_code(session)
    moved = shutil.move(marsh, tmp_path / "marsh")
    with pytest.raises(BadInput, match="needs the pack 'marsh'"):
        open_code(code)
    with pytest.raises(BadInput, match="played with the pack 'marsh'"):
        make_code(session)
    check_same(session, [str(moved)])


@pytest.mark.parametrize(
    ("file", "old", "changed"),
    [("hostiles", "cover = 2", "cover = 3"), ("actions", "copies = 4", "copies = 5"), ("team", ".marksman]", ".shot]")],
)
def test_a_pack_whose_cards_differ_is_named(marsh, file, old, changed):
    session = begun(scenario="patrol")
    code, path = make_code(session), marsh / f"{file}.toml"
    path.write_text(path.read_text().replace(old, changed, 1))
    with pytest.raises(BadInput, match="the pack 'marsh' differ"):
        open_code(code)
    with pytest.raises(BadInput, match=r"cannot be shared.*'marsh'"):
        make_code(session)


def test_a_pack_that_a_restore_renamed_still_serves_its_games_and_codes(marsh):
    session = begun(scenario="patrol")
    code = make_code(session)
    shutil.copytree(marsh, marsh.with_name("marsh-copy-2"), ignore=shutil.ignore_patterns("scenarios"))
    path = marsh / "hostiles.toml"
    path.write_text(path.read_text().replace("cover = 2", "cover = 3", 1))
    assert make_code(session) == code
    shutil.rmtree(marsh)
    assert make_code(session) == code
    check_same(session)


def test_a_code_is_found_in_a_sentence():
    code = make_code(new(scenario="first-contact"))
    assert open_code(f"Try {code.lower()} tonight, and tell me!").code == code


def test_a_keyword_that_only_one_player_has_taught_is_told_of(marsh):
    path = marsh / "hostiles.toml"
    path.write_text(path.read_text().replace("cover = 2", 'cover = 2\nkeywords = ["Wary"]', 1))
    (taught := pack_folder() / "my-keywords.toml").write_text('[keyword.wary]\nmanual = ["Roll again on a 1."]\n')
    code = check_same(begun(scenario="patrol"))
    taught.unlink()
    with pytest.raises(BadInput, match=r"'marsh' differ.*taught"):
        open_code(code)


def test_ones_own_battle_is_named(tmp_path):
    path = pack_folder() / "raids" / "scenarios" / "raid.toml"
    path.parent.mkdir(parents=True)
    shutil.copy(registry.module("assault").scenarios / "assault.toml", path)
    code = check_same(begun(scenario="raid"))
    path.write_text(path.read_text().replace('name = "Sniper"', 'name = "Scout"'))
    with pytest.raises(BadInput, match="'raid', of the pack 'raids', differs"):
        open_code(code)
    loose = shutil.move(path, tmp_path / "raid.toml")
    with pytest.raises(BadInput, match="needs the scenario 'raid' of the pack 'raids'"):
        open_code(code)
    with pytest.raises(BadInput, match="not in the folder 'scenarios'"):
        make_code(begun(scenario=str(loose)))


@pytest.mark.parametrize(
    ("asked", "cause"),
    [({"physical": ("hands",)}, "real cards"), ({"changes": {"lookouts.cover": "5"}}, "a card was changed")],
)
def test_what_cannot_be_shared_says_why(asked, cause):
    with pytest.raises(BadInput, match=cause):
        make_code(new(scenario="first-contact", **asked))


def test_a_release_that_deals_differently_refuses_the_code(monkeypatch):
    code, chance = make_code(new(scenario="assault")), Question._chance
    monkeypatch.setattr(Question, "_chance", lambda self, seed, count, size: chance(self, seed + 1, count, size))
    with pytest.raises(BadInput, match="another deal"):
        open_code(code)


def test_a_rule_that_leaves_the_moves_legal_but_changes_the_game_refuses_the_code(monkeypatch):
    session = begun(scenario="first-contact")
    session.play("end")
    code, apply = make_code(session, True), CardGame.apply

    def with_more_time(game, move):
        game.state.timer += 1
        return apply(game, move)

    monkeypatch.setattr(CardGame, "apply", with_more_time)
    with pytest.raises(BadInput, match="a rule differs"):
        open_code(code)
    with pytest.raises(BadInput, match="no longer replay"):
        make_code(reopened(session), True)


def reopened(session):
    session.save_as(path := pack_folder().parent / "game.json")
    session.close()
    return Session.open(path, to_play=False)
