"""One campaign as a release stored it at each step, never remade. `steps.json` has each step's phase and saves."""

import gzip
import json
import shutil
from pathlib import Path

import msgspec
import pytest

from mission.campaign.store import record
from mission.campaign.store.formats import FORMATS
from mission.campaign.store.stored_campaign import StoredCampaign, changing
from mission.campaign.terminal import lines
from mission.cardgame.rules.state.setup import Recruit
from mission.session.saves import save_folder
from mission.session.session import Session
from mission.session.upgrades import Formats
from tests.transcripts.games import differences

RELEASED = Path(__file__).with_name("released")
STEPS = json.loads((RELEASED / "steps.json").read_bytes())


def installed(step):
    for folder in (save_folder(), record.record_folder()):
        folder.mkdir(parents=True, exist_ok=True)
    for name, stored in STEPS[step]["saves"].items():
        (save_folder() / name).write_bytes(gzip.decompress((RELEASED / stored).read_bytes()))
    return shutil.copy(RELEASED / f"{step}.json", record.record_folder() / "reeds.json")


def take_a_step(stored):
    campaign, cards = stored.campaign, stored.cards()
    match campaign.phase:
        case "choice":
            campaign.choose(campaign.progress.offered[0].to)
        case "briefing":
            campaign.begin_muster("smugglers")
        case "muster":
            stored.set_out(cards.set_up(campaign, cards.briefing(campaign), [Recruit("ada")]))
        case "outcomes":
            campaign.roll(campaign.unsettled()[0].card)
        case "rewards":
            campaign.take(0) if campaign.progress.rewards else campaign.go_on()
        case "grading":
            campaign.give_grade(0)


@pytest.mark.parametrize("step", STEPS)
def test_it_opens_with_every_value_that_it_holds(step):
    path = installed(step)
    stored, now = json.loads(path.read_bytes()), json.loads(msgspec.json.encode(record.read_record(path)))
    del stored["format"]
    assert list(differences(stored, now)) == []
    assert StoredCampaign(path).campaign.phase == STEPS[step]["phase"]


@pytest.mark.parametrize("step", STEPS)
def test_it_plays_on_to_a_grade(step):
    path = installed(step)
    while (stored := StoredCampaign(path)).campaign.phase != "over":
        if stored.campaign.phase == "mission":
            with Session.open(stored.save_path) as session:
                session.play("declare success")
        else:
            with changing(path) as stored:
                take_a_step(stored)
    assert [entry.stage for entry in stored.campaign.progress.journal] == ["a", "b"]


def test_casualties_skills_and_gear_are_as_they_were_left():
    stored = StoredCampaign(installed("choice"))
    campaign = stored.campaign
    assert "  Cyrus, Downed by a correction, rolls 1 and is dead." in lines.journal(campaign)
    serving = stored.cards().serving(campaign)
    assert serving["ada"].gear == ("marksman", "heron-carbine", "flak-vest")
    assert serving.keys().isdisjoint({"cyrus", "dara"})


def test_an_old_record_means_the_defaults_of_its_own_format(tmp_path):
    schema = json.loads((FORMATS.folder / "1.json").read_bytes())
    schema["types"]["OutcomeTable"]["fields"]["dead"]["default"] = 4
    (tmp_path / "1.json").write_text(json.dumps(schema))
    shutil.copy(FORMATS.folder / "2.json", tmp_path)
    stored = json.loads((RELEASED / "over.json").read_bytes())
    assert "outcomes" not in stored["plan"]
    Formats(tmp_path, FORMATS.upgrades[:1]).upgrade_record("campaign", 1, stored)
    assert stored["plan"]["outcomes"] == {"dead": 4, "out": 5, "removed_bonus": 3}


def test_the_roster_at_the_prompt_names_kept_gear_and_unsettled_fates(mission):
    installed("outcomes")
    shown = mission("play", "reeds", typed=["roster", "quit"]).stdout
    assert "Heron Carbine, Flak Vest" in shown
    assert "Cyrus: fate unknown" in shown
