import json
from pathlib import Path

import pytest
from msgspec import inspect

from mission.campaign.store.record import CampaignRecord
from mission.core import registry
from mission.core.events import Event
from mission.session.saves import Save
from mission.session.session import Session
from mission.session.upgrades import Formats, Upgrade
from tests.session.games import begun, play_at_random
from tests.session.schemas import families, schema_of

FREE = {"actions": 0, "xp": 0, "counters": 0}


@pytest.mark.parametrize("family", families(), ids=lambda family: next(iter(family[1])))
def test_what_is_stored_has_not_changed_without_an_upgrade(family):
    formats, types = family
    stored = json.loads((formats.folder / f"{formats.newest}.json").read_bytes())
    assert schema_of(types) == stored, "Add an Upgrade, then run: python -m tests.session.schemas"


def structs_in(info, seen):
    if isinstance(info, inspect.StructType):
        if info.cls in seen:
            return
        seen[info.cls] = info
    parts = [getattr(info, name, None) for name in ("type", "item_type", "value_type")]
    for part in (*parts, *(each for name in ("fields", "types", "item_types") for each in getattr(info, name, ()))):
        if part is not None:
            structs_in(part, seen)


def test_no_part_of_a_save_or_a_record_lets_an_unknown_field_pass():
    games, seen = [module.game_type() for module in registry.modules()], {}
    for kind in (Save, CampaignRecord, *(game.setup_type for game in games), *(game.state_type for game in games)):
        structs_in(inspect.type_info(kind), seen)
    assert len(seen) > 50
    assert [kind.__name__ for kind, info in seen.items() if not info.forbid_unknown_fields] == []


def kinds_of(kind):
    return [each for child in kind.__subclasses__() for each in (child, *kinds_of(child))]


def test_every_event_has_a_tag_of_its_own_and_no_released_tag_is_gone():
    for module in registry.modules():
        module.game_type()
    tags = [vars(kind).get("tag") for kind in kinds_of(Event) if kind.__module__.startswith("mission.")]
    assert None not in tags
    assert set(Path(__file__).with_name("released_events.txt").read_text(encoding="utf-8").split()) <= set(tags)


def test_an_old_save_means_the_defaults_of_its_own_format():
    formats = registry.module("cardgame").load_formats()
    setup, state = {"cards": {"a": {"type": "action", "effects": [{"do": "heal"}]}}}, {"route": [{"number": 1}]}
    Formats(formats.folder, [Upgrade()]).upgrade("cardgame", 1, setup, [state])
    card = setup["cards"]["a"]
    assert (card["copies"], card["pay"], card["effects"][0]["amount"]) == (1, FREE, 1)
    assert state["route"] == [{"number": 1, "card": None, "bonuses": [], "shielded": False}]


def test_gear_takes_its_own_uses_from_a_save_of_format_2():
    gear = [{"card": {"card_id": card_id}} for card_id in ("tonic", "tonic", "amulet")]
    spent = ["tonic-sip", "tonic-sip", "amulet 0 Mary Ann 3", "boxer 0 Mary Ann ", "errand 0"]
    state = {"soldiers": [{"name": "Mary Ann", "gear": gear}], "spent": spent}
    registry.module("cardgame").load_formats().upgrade("cardgame", 2, {"cards": {}}, [state])
    assert [item["spent"] for item in gear] == [["tonic-sip"], ["tonic-sip"], ["0 3"]]
    assert state["spent"] == ["boxer 0 Mary Ann ", "errand 0"]


def test_a_record_still_replays_where_the_stored_states_lack_a_counter(tmp_path):
    with begun(tmp_path / "game.json") as session:
        play_at_random(session, 60)
    save = json.loads(session.path.read_bytes())
    assert save["state"]["hostiles_seen"]
    for state in (save["state"], *(snapshot["state"] for snapshot in save["snapshots"])):
        for piece, field in ((state, "hostiles_seen"), *((hostile, "id") for hostile in state["hostiles"])):
            del piece[field]
    session.path.write_text(json.dumps({**save, "guessed": ["id"]}))
    assert all(Session.open(session.path, to_play=False).replayed_moves())


def test_a_hostile_keeps_its_id_and_no_other_gets_it():
    with begun() as session:
        for line in ("fix add lookouts 1", "fix add deckhand 1", "fix remove lookouts", "fix add lookouts 1"):
            session.play(line)
    assert [(each.name, each.id) for each in session.game.state.hostiles] == [("Deckhand", 2), ("Lookouts", 3)]
