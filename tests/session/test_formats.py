import json
from typing import Literal

import pytest
from msgspec import defstruct, inspect

from cards.errors import BadInput
from mission.campaign.store.record import CampaignRecord
from mission.core import registry
from mission.core.events import Event
from mission.session.saves import Save
from mission.session.session import Session
from mission.session.upgrades import Formats, Upgrade
from tests.session.games import begun, play_at_random
from tests.session.schemas import breaking_changes, families, schema_of, write_schema

FREE = {"actions": 0, "xp": 0, "counters": 0}


@pytest.mark.parametrize("family", families(), ids=lambda family: next(iter(family[1])))
class TestTheNewestSchema:
    @pytest.fixture
    def schemas(self, family):
        formats, types = family
        return json.loads((formats.folder / f"{formats.newest}.json").read_bytes()), schema_of(types)

    def test_what_is_stored_has_not_changed_without_an_upgrade(self, schemas):
        assert list(breaking_changes(*schemas)) == [], "Add an Upgrade, then run: python -m tests.session.schemas"

    def test_every_addition_is_recorded_so_that_a_later_change_to_it_is_noticed(self, schemas):
        stored, today = schemas
        assert stored == today, "Run: python -m tests.session.schemas"


def effect(name, tag, **fields):
    described = [(field, type(default), default) for field, default in fields.items()]
    return defstruct(name, described, tag_field="do", tag=tag)


def card_schema(kind):
    return schema_of({"game": {"setup": defstruct("Card", [("text", list[kind])])}})


HEAL, DRAW, REST = effect("Heal", "heal", amount=1), effect("Draw", "draw"), effect("Rest", "rest", turns=1)


@pytest.mark.parametrize(
    ("old", "new", "changes"),
    [
        (HEAL | DRAW, REST | HEAL | DRAW, []),
        (Literal["a"], Literal["a", "b"], []),
        (Literal["a", "b"], Literal["a", "c"], ["Card.text has another type"]),
        (HEAL | DRAW, HEAL, ["Card.text has another type", "Draw is gone"]),
        (int, int | Literal["all"], ["Card.text has another type"]),
        (HEAL, HEAL | None, ["Card.text has another type"]),
        (HEAL, effect("Heal", "mend", amount=1), ["Heal has another tag"]),
        (HEAL, effect("Heal", "heal", amount=2), ["Heal.amount has another default"]),
        (HEAL, effect("Heal", "heal", health=1), ["Heal.amount is gone", "Heal.health is new"]),
    ],
)
def test_only_a_new_member_or_value_needs_no_upgrade(old, new, changes):
    assert list(breaking_changes(card_schema(old), card_schema(new))) == changes


def test_an_effect_that_was_added_later_cannot_change_either(tmp_path):
    path = tmp_path / "1.json"
    write_schema(path, card_schema(HEAL | DRAW))
    write_schema(path, card_schema(HEAL | DRAW | REST))
    with pytest.raises(SystemExit, match=r"Rest\.turns has another default"):
        write_schema(path, card_schema(HEAL | DRAW | effect("Rest", "rest", turns=2)))
    assert json.loads(path.read_bytes()) == card_schema(HEAL | DRAW | REST)


def test_defaults_are_filled_in_through_a_named_union():
    formats = registry.module("cardgame").load_formats()
    setup = {"cards": {"a": {"type": "action", "effects": [{"do": "later", "effects": [{"do": "heal"}]}]}}}
    Formats(formats.folder, [Upgrade()] * 3).upgrade("cardgame", 3, setup, [])
    assert setup["cards"]["a"]["effects"] == [{"do": "later", "at": "turn", "effects": [{"do": "heal", "amount": 1}]}]


@pytest.mark.parametrize(
    ("known", "unknown", "said"),
    [('"do":"heal"', '"do":"teleport"', "the effect 'teleport'"), ('"to":"cover"', '"to":"luck"', "the value 'luck'")],
)
def test_a_save_from_a_release_with_more_effects_says_what_is_unknown(tmp_path, known, unknown, said):
    with begun(tmp_path / "game.json") as session:
        session.save()
    session.path.write_text(session.path.read_text(encoding="utf-8").replace(known, unknown), encoding="utf-8")
    with pytest.raises(BadInput, match=f"this release does not know {said}.* upgrade Mission"):
        Session.open(session.path)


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


def test_every_event_has_a_tag_of_its_own():
    for module in registry.modules():
        module.game_type()
    tags = [vars(kind).get("tag") for kind in kinds_of(Event) if kind.__module__.startswith("mission.")]
    assert None not in tags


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
    state = {"soldiers": [{"name": "Mary Ann", "gear": gear}], "route": [], "spent": spent}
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
