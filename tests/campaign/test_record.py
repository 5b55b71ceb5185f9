"""A result is banked once, whenever the program stops."""

import itertools
import json
import shutil
from pathlib import Path

import msgspec
import pytest
from click.testing import CliRunner

from cards.errors import BadInput
from mission.campaign.files.reading import open_campaign
from mission.campaign.store import record
from mission.campaign.store.stored_campaign import StoredCampaign, changing, opened, stored_campaigns
from mission.cardgame.rules.state.setup import Recruit
from mission.cli import commands
from mission.session.session import Session
from tests.campaign.samples import TWO, written
from tests.transcripts.games import differences


class Killed(BaseException):
    pass


def begun(text=TWO, packs=()):
    source, checked = open_campaign(written("two.toml", text), packs, 1)
    return record.start(record.new_record(source, checked.cards, 1, packs))


def set_out(path, team=(Recruit("ada"),)):  # noqa: B008
    with changing(path) as stored:
        cards, campaign = stored.cards(), stored.campaign
        campaign.begin_muster("smugglers")
        stored.set_out(cards.set_up(campaign, cards.briefing(campaign), team))
    return stored.save_path


def concede(save):
    with Session.open(save) as session:
        session.play("concede")


def play_out(path):
    while (phase := StoredCampaign(path).campaign.phase) != "over":
        if phase == "briefing":
            set_out(path)
            continue
        with changing(path) as stored:
            stored.ensure_save(stored.cards) if phase == "mission" else stored.campaign.go_on()
        if phase == "mission":
            concede(stored.save_path)
    return StoredCampaign(path).campaign.progress


@pytest.mark.parametrize("after", [False, True])
def test_a_kill_at_any_write_changes_nothing_in_the_end(mission, mission_home, monkeypatch, after):
    first = begun()
    start, expected, replace = first.read_bytes(), play_out(first), Path.replace
    assert [(entry.stage, entry.won) for entry in expected.journal] == [("a", False), ("b", False)]
    for fatal in itertools.count():
        shutil.rmtree(mission_home / "saves")
        first.write_bytes(start)
        writes = itertools.count()

        def dying(draft, target, writes=writes, fatal=fatal):
            dies = next(writes) == fatal
            if after or not dies:
                replace(draft, target)
            if dies:
                raise Killed

        monkeypatch.setattr(Path, "replace", dying)
        try:
            play_out(first)
        except Killed:
            assert play_out(first) == expected
        else:
            break
    assert fatal >= 10


def test_undoing_the_end_takes_back_all_until_the_next_mission_starts(mission):
    path = begun()
    concede(save := set_out(path))
    with changing(path) as stored:
        stored.campaign.go_on()
    assert [each.label for each in StoredCampaign(path).campaign.progress.waiting] == ["Late"]
    with Session.open(save) as session:
        session.undo()
    progress = StoredCampaign(path).campaign.progress
    assert (progress.phase, progress.waiting, progress.journal, progress.roster) == ("mission", [], [], {})
    concede(save)  # The very same ending, so what followed from it stands.
    set_out(path)
    stored = save.read_bytes()
    with Session.open(save) as session, pytest.raises(BadInput, match="a later mission of Two has begun"):
        session.undo()
    assert save.read_bytes() == stored
    campaign = StoredCampaign(path).campaign
    assert (campaign.stage.id, len(campaign.progress.journal), campaign.progress.roster["ada"].served) == ("b", 1, 1)
    with Session.open(shutil.copy(save, Path("copy.json"))) as session:  # A copy is a game of its own.
        session.undo()


def test_a_result_is_in_the_record_as_soon_as_it_is_in_the_save(mission):
    path = begun()
    concede(save := set_out(path))
    save.unlink()
    assert [entry.stage for entry in StoredCampaign(path).campaign.progress.journal] == ["a"]


def test_a_result_that_the_record_missed_is_written_before_it_is_listed(mission):
    path = begun()
    save, before = set_out(path), path.read_bytes()
    concede(save)
    path.write_bytes(before)
    assert "0 of 1 won" in mission("list").stdout
    save.unlink()
    assert "0 of 1 won" in mission("list").stdout


def test_a_record_that_cannot_be_written_is_reported_and_tried_again(mission, monkeypatch):
    def refuse(*_):
        raise BadInput("The disk is full.")

    path = begun()
    with Session.open(set_out(path)) as session:
        with monkeypatch.context() as patch:
            patch.setattr(StoredCampaign, "write", refuse)
            session.play("concede")
            assert session.save_error == "The disk is full."
            assert "The disk is full." in opened(path).fault
        session.keep()
        assert session.save_error is None
    assert record.read_record(path).banked


def test_it_follows_its_game_to_another_file(mission):
    path = begun()
    set_out(path)
    CliRunner().invoke(commands, ["resume", str(StoredCampaign(path).save_path)], input="save mine.json\nquit\n")
    CliRunner().invoke(commands, ["resume"], input="declare success\nquit\n")
    (entry,) = record.read_record(path).progress.journal
    assert (entry.won, Path(entry.save)) == (True, Path("mine.json").resolve())


def test_it_finds_a_save_that_was_moved_and_keeps_track_of_earlier_ones(mission):
    path = begun()
    concede(moved := set_out(path).rename("moved.json"))
    with changing(path) as stored:
        stored.campaign.go_on()
    second = set_out(path)
    with Session.open(moved) as session:
        session.save_as(Path("again.json"))
    concede(second)
    saves = [Path(entry.save).name for entry in StoredCampaign(path).campaign.progress.journal]
    assert saves == ["again.json", second.name]


def test_a_changed_muster_is_there_on_returning(mission):
    typed = ["", *["dismiss"] * 8, "add ada", "buy wren pistol", "add bo", "rest ada", "back", "quit"]
    mission("play", written("two.toml", TWO), typed=typed)
    mission("play", typed=["", "take ada", "", "quit"])
    (stored,), _ = stored_campaigns()
    assert stored.campaign.progress.team == (Recruit("bo"), Recruit("ada", ("wren-pistol",)))


def test_a_damaged_save_is_named_and_a_banked_result_outlives_it(mission):
    path = begun()
    save = set_out(path)
    save.write_text("{")
    assert "Remove that file" in StoredCampaign(path).fault
    save.unlink()
    assert play_out(path).grade == 2
    for each in save.parent.glob("*.json"):
        each.write_text("{")
    assert StoredCampaign(path).campaign.grade.label == "Defeat"


def test_it_goes_on_after_its_file_and_its_pack_have_gone(mission):
    pack = written("own.toml", 'extends = "starter"\n[soldier.zed]\nname = "Zed"\nhealth = 4\n')
    path = begun(packs=[pack])
    concede(set_out(path, [Recruit("zed")]))
    Path("two.toml").unlink()
    Path(pack).unlink()
    result = mission("play", "two.toml", typed=["roster", "", "", ""])
    assert "Zed: fit" in result.stdout
    assert (StoredCampaign(path).campaign.phase, StoredCampaign(path).campaign.stage.id) == ("mission", "b")


@pytest.mark.parametrize(
    ("change", "message"),
    [({"format": 99}, "newer than"), ({"kind": "x"}, "not the record"), ({"progress": {"stage": "z"}}, "damaged")],
)
def test_a_record_that_cannot_be_read_is_left_as_it_is(mission, change, message):
    path = begun()
    path.write_text(text := json.dumps(json.loads(path.read_text()) | change))
    with pytest.raises(BadInput, match=message), changing(path):
        pass
    assert path.read_text() == text


def test_a_record_of_format_1_opens_whole():
    """The file is never remade."""
    path = Path(__file__).with_name("released_record.json")
    stored = json.loads(path.read_bytes())
    assert stored["banked"] and stored.pop("format") == 1
    assert list(differences(stored, json.loads(msgspec.json.encode(StoredCampaign(path).record)))) == []
