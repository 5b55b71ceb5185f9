"""Restoring loses nothing on either side, and adds nothing twice."""

import io
import shutil
import zipfile

import pytest

import mission
from cards.kinds import HostileCard, KeywordCard, MissionCard
from mission.campaign.store.record import record_paths
from mission.campaign.store.runs import remove_run
from mission.campaign.store.stored_campaign import changing, opened, stored_campaigns
from mission.cardgame.real_cards.renaming import cards_in
from mission.cardgame.real_cards.taught_keywords import teach_keyword
from mission.cardgame.setup.catalog import WantedCard
from mission.cardgame.setup.chosen_packs import load_game_packs
from mission.core.home import home
from mission.core.scenarios import read_listing, scenario_files
from mission.play.stops import own_stops
from mission.session.backup.whole_home import make_backup, restore_backup
from mission.session.game_names import game_id, give_name
from mission.session.history import read_history
from mission.session.saves import save_folder
from mission.session.session import Session
from mission.session.standing_packs import keep_standing_packs, standing_packs
from mission.session.trash import move_to_trash, restore, trashed
from mission.web.game.saved_games import saved_games
from tests.backup.homes import RELEASED, describe, files, furnish, new_game, new_run, pack, play, write
from tests.campaign.test_record import play_out, set_out
from tests.session.games import MARSH, begun


def one():
    return save_folder() / "one.json"


def run():
    (path,) = record_paths().values()
    return opened(path)


def time_in(game):
    return game.setup.card(MissionCard, game.setup.mission).time


def check_furnished():
    games = {game.title: game for game in saved_games()}
    assert games["Sunday's"].played.timestamp() == 10**9 and play(games["Sunday's"].path, 1)
    assert [entry.save for entry in read_history()[0]] == [str(save_folder() / "finished.json")]
    assert time_in(mission.new_game("outer", 1)) == 9 and (home() / "packs/mine/.report.json").exists()
    assert run().warnings() == [] and len(play_out(run().path).journal) == 2
    assert time_in(Session.open(run().save_path, to_play=False).game) == 9 - 1  # The first mission's setback.
    assert standing_packs() == ("mine",) and own_stops().at("attack") == "never" and cards_in("my-keywords")
    restore(*trashed())
    assert sorted(path.stem for path in (home() / "teams").iterdir()) == ["old", "équipe"]


def test_everything_works_at_another_path(homes):
    furnish()
    for name in ("browser-key", "seats/x.json", "saves/.one.json.lock", "packs/.import-x/a.toml", "typed.txt"):
        write(name, "private")
    with zipfile.ZipFile(io.BytesIO(make_backup().data)) as archive:
        everything = b"".join(map(archive.read, archive.namelist()))
    assert b"private" not in everything and bytes(homes.folder) not in everything
    assert homes.carry("a", "a") == []
    homes.move()
    check_furnished()


def test_a_released_backup_opens():
    restore_backup((RELEASED / "1.zip").read_bytes(), "it")
    check_furnished()


def test_a_game_saved_elsewhere_comes_with_its_name_and_result(homes, tmp_path):
    begun(path := tmp_path / "My: game.sav").close()
    play(path, "concede")
    give_name(game_id(path), "Away")
    assert [note[:2] for note in homes.settle()] == [("added", "game"), ("added", "result")]
    (game,) = saved_games()
    assert (game.title, game.path.parent, read_history()[0][0].save) == ("Away", save_folder(), str(game.path))


@pytest.mark.parametrize("further", "ab")
def test_the_further_game_is_kept(homes, further):
    new_game()
    homes.carry("a", "b")
    homes.go(further)
    moves = play(one(), 2, "concede")
    homes.settle()
    assert len(saved_games()) == len(read_history()[0]) == 1
    assert Session.open(one(), to_play=False).moves == moves


def test_games_that_diverged_are_both_kept(homes):
    new_game()
    homes.carry("a", "b")
    played = {play(one(), 1, "concede")}
    homes.go("a")
    played.add(play(one(), "concede"))
    give_name("one", "Sunday's")
    assert homes.settle()[0][:2] == ("copied", "game")
    for name in "ab":
        homes.go(name)
        assert {Session.open(game.path, to_play=False).moves for game in saved_games()} == played
        assert len({game.title for game in saved_games()}) == 2
        assert sorted(entry.save for entry in read_history()[0]) == sorted(str(game.path) for game in saved_games())


def test_one_ending_on_both_sides_counts_once_and_other_games_of_that_name_stay(homes):
    new_game()
    homes.carry("a", "b")
    for name in "ab":
        homes.go(name)
        play(one(), "concede")
        play(new_game("two"), "concede")
        write("saves/broken.json", name)
    homes.settle()
    assert len(saved_games()) == 5 and len({entry.save for entry in read_history()[0]}) == len(read_history()[0]) == 3


def test_a_game_in_use_is_left_until_it_is_free(homes):
    new_game()
    homes.carry("a", "b")
    with Session.open(one()):
        before = files()
        homes.go("a")
        play(one(), "concede")
        assert [note[:2] for note in homes.carry("a", "b")] == [("left", "game")] and files() == before
    assert [note[:2] for note in homes.carry("a", "b")] == [("updated", "game"), ("added", "result")]


@pytest.mark.parametrize("further", "ab")
@pytest.mark.parametrize("missions", [0, 1, 2])
def test_the_further_campaign_is_kept(homes, further, missions):
    pack(9)
    new_run()
    homes.carry("a", "b")
    homes.go(further)
    play(run().save_path, 1, *["concede"][:missions])
    if missions == 2:
        play_out(run().path)
    expected = run().campaign.progress, Session.open(run().save_path, to_play=False).moves, len(saved_games())
    homes.settle()
    assert (run().campaign.progress, Session.open(run().save_path, to_play=False).moves, len(saved_games())) == expected


def test_campaigns_that_diverged_each_go_on_alone(homes):
    pack(9)
    path = new_run()
    play(run().save_path, "concede")
    while run().campaign.phase != "briefing":
        with changing(path) as stored:
            stored.campaign.go_on()
    homes.carry("a", "b")
    for name in "ab":
        homes.go(name)
        set_out(run().path)
    homes.settle()
    first, second = stored_campaigns()[0]
    assert {first.record.title, second.record.title} == {"Two", "Two (copy)"} and len(read_history()[0]) == 1
    play_out(first.path)
    remove_run(first.path)
    assert run().campaign.phase == "mission" and len(saved_games()) == 2
    homes.carry("b", "c")
    restore(*trashed())
    assert [each.warnings() for each in stored_campaigns()[0]] == [[], []] and len(saved_games()) == 4


def test_every_restored_run_has_a_name_of_its_own(homes):
    pack(9)
    new_run()
    homes.carry("a", "b")
    with changing(run().path) as stored:
        stored.record.rename("Two (2)")
    homes.go("a")
    new_run()
    homes.settle()
    for name in "ab":
        homes.go(name)
        assert len({each.record.title for each in stored_campaigns()[0]}) == 2


def test_different_things_of_one_name_are_both_usable(homes):
    for name, time in (("a", 9), ("b", 12)):
        homes.go(name)
        pack(time)
        write("teams/red.toml", f"# {time}\n")
        keep_standing_packs(["mine"])
    homes.go("a")
    new_run()
    homes.settle()
    times = {name: time_in(mission.new_game(name, 1)) for name in ("inner", "inner-copy", "outer", "outer-copy")}
    assert times == {"inner": 12, "inner-copy": 9, "outer": 12, "outer-copy": 9}
    assert read_listing(scenario_files()["outer-copy"]).title == "Mine (copy)"
    assert run().record.plan.packs == (str(home() / "packs/mine-copy"),) and standing_packs() == ("mine",)
    assert [files()[f"teams/{name}.toml"] for name in ("red", "red-copy")] == [b"# 12\n", b"# 9\n"]


def test_a_copy_of_a_pack_does_not_take_over_lending_its_cards(homes):
    for name, value in (("a", 1), ("b", 2)):
        homes.go(name)
        write("packs/ants/cards.toml", f'[hostile.ant]\ndeck = "ants"\nvalue = {value}\n')
    homes.carry("a", "b")
    assert load_game_packs([], None, [WantedCard(HostileCard, "ant")]).pack.cards["ant"].value == 2


def test_a_game_that_was_trashed_from_an_odd_place_goes_back_among_the_saves(homes, tmp_path):
    for path in (tmp_path / "far.json", home() / "near.json"):
        begun(path).close()
        move_to_trash("game", path.stem, [path])
    homes.settle()
    for item in trashed():
        restore(item)
    assert sorted(game.id for game in saved_games()) == ["far", "near"]


def test_released_saves_and_records_are_carried_and_recognised(homes):
    shutil.copytree(
        MARSH.parents[1] / "session/fixtures", home() / "saves", ignore=shutil.ignore_patterns("history", "known")
    )
    shutil.copytree(
        MARSH.parents[1] / "campaign/released", home() / "campaign-records", ignore=shutil.ignore_patterns("*.gz")
    )
    saves = {name: data for name, data in files().items() if name.startswith("saves/")}
    progress = {each.id: each.campaign.progress for each in stored_campaigns()[0]}
    homes.settle()
    assert {name: data for name, data in files().items() if name.startswith("saves/")} == saves
    assert progress and {each.id: each.campaign.progress for each in stored_campaigns()[0]} == progress


def test_names_that_windows_refuses_are_changed(homes):
    for name in ("con", "what?", "Red", "red"):
        write(f"teams/{name}.toml", f"# {name}\n")
    homes.settle()
    assert sorted(files()) == [f"teams/{name}.toml" for name in ("Red", "con-", "red-copy", "what-")]


def test_described_cards_keywords_and_stops_from_both_sides_survive(homes):
    def hostile(name, **fields):
        return HostileCard(id=name.lower(), name=name, **fields)

    describe(hostile("Ant", value=1), hostile("Bee", value=2), hostile("Cat", value=3, unknown=("cover",)))
    teach_keyword(KeywordCard(id="keyword-wet", name="Wet", manual=("One.",)))
    write("stops.json", '{"chosen":{"x":"never","y":"never"}}')
    homes.go("b")
    describe(hostile("Bee", value=4), hostile("Cat", value=0, cover=2, unknown=("value",)), hostile("Dog", value=5))
    teach_keyword(KeywordCard(id="keyword-wet", name="Wet", manual=("Two.",)))
    write("stops.json", '{"chosen":{"x":"always"}}')
    homes.settle()
    cards = cards_in("my-cards")
    assert {card.name: card.value for card in cards.values()} == {
        "Ant": 1,
        "Bee": 4,
        "Bee (copy)": 2,
        "Cat": 3,
        "Dog": 5,
    }
    assert (cards["cat"].cover, cards["cat"].unknown) == (2, ())
    assert {each.name: each.manual for each in cards_in("my-keywords").values()} == {
        "Wet": ("Two.",),
        "Wet (copy)": ("One.",),
    }
    assert own_stops().chosen == {"x": "always", "y": "never"}
