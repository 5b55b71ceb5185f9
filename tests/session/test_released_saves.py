"""Saves that a release wrote, never remade. `known/` has what that release found in each: its story, and its undo."""

import json
import shutil
from datetime import datetime
from pathlib import Path
from typing import get_args

import msgspec
import pytest

from mission.cardgame.rules.state.game_state import CardState, Pending
from mission.core import registry
from mission.session.history import read_history
from mission.session.session import Session
from tests.session.games import play_at_random
from tests.transcripts.games import differences

FIXTURES = Path(__file__).parent / "fixtures"
NAMES = sorted(path.stem for path in FIXTURES.glob("*.json"))
every_fixture = pytest.mark.parametrize("name", NAMES)


def stored(name):
    return json.loads((FIXTURES / f"{name}.json").read_bytes())


def known(name):
    return json.loads((FIXTURES / "known" / f"{name}.json").read_bytes())


def with_flags(game):
    """The game's state, with the two lasting effects that formats 1 and 2 stored as flags."""
    dumped = game.dump()
    if isinstance(game.state, CardState):
        dumped["reinforcements_stopped"] = game.state.reinforcements_stopped
        for space in dumped["route"]:
            space["shielded"] = game.state.is_shielded(space["number"])
    return dumped


@pytest.fixture
def session(name, tmp_path):
    with Session.open(shutil.copy(FIXTURES / f"{name}.json", tmp_path / "game.json")) as opened:
        yield opened


@every_fixture
def test_it_opens_with_every_value_that_it_holds(name, session):
    assert list(differences(stored(name)["state"], with_flags(session.game))) == []
    assert (session.unfinished is None) == (stored(name)["unfinished"] is None)


@every_fixture
def test_its_whole_record_replays_to_the_same_events(name, session):
    events = [str(event) for told in session.replayed_moves() for event in told.events]
    assert list(differences(known(name)["events"], events)) == []


@every_fixture
def test_undo_is_exact(name, session):
    if len(session.moves) > 1:
        assert session.undo().exact
    assert list(differences(known(name)["undone"], with_flags(session.game))) == []
    assert [move for move in known(name)["moves"] if session.game.refusal(move)] == []


@every_fixture
def test_it_plays_on_and_still_replays_once_it_is_saved_again(name, session):
    if not session.game.setup.physical:
        play_at_random(session, 12)
    session.save()
    again = Session.open(session.path, to_play=False)
    assert again.game.dump() == session.game.dump()
    assert all(again.replayed_moves())


def test_known_values():
    def state(name):
        return Session.open(FIXTURES / f"{name}.json", to_play=False).game.state

    depot = state("targets")
    assert {target.hits_left for target in depot.targets} == {0, 1}
    assert any(hostile.marked for hostile in depot.hostiles)
    assert [(card.name, "cover" in card.unknown) for card in state("described").learned] == [
        ("Old Mill", False),
        ("Sappers", True),
    ]
    ada = state("cardgame").soldiers[0]
    assert (ada.card.health, ada.card.timing, ada.card.who) == (6, "turn", "you")


def test_every_module_and_every_released_kind_of_pending_work_has_one():
    assert {stored(name)["module"] for name in NAMES} == {module.name for module in registry.modules()}
    waiting = {each["waiting"] for name in NAMES for each in stored(name)["state"].get("pending", ())}
    assert len(waiting) >= 7
    assert waiting <= {kind.__struct_config__.tag for kind in get_args(Pending)}


def test_a_released_history_is_read_whole(mission_home):
    shutil.copytree(FIXTURES / "history", mission_home / "history")
    entries = [json.loads(path.read_bytes()) for path in (FIXTURES / "history").iterdir()]
    games, faults = read_history()
    assert (len(games), faults) == (4, [])
    for entry, game in zip(sorted(entries, key=lambda entry: entry["finished"]), games, strict=True):
        assert datetime.fromisoformat(entry.pop("finished")) == game.finished
        assert list(differences(entry, msgspec.to_builtins(game))) == []
