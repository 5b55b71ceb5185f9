import json
import re
from pathlib import Path
from typing import get_args

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cards.effects import Effect, Stat
from cards.errors import BadInput
from cards.kinds import KINDS, Column, HostileCard, ObjectiveCard, SoldierCard
from cards.loading import reader
from cards.pack import check_packs, load_packs
from cards.wording.rules_text import effect_lines, one_line
from cards.writing import edit_pack
from tests.cards.sheet import MARSH, mission


def pack(folder, name, text):
    path = folder / f"{name}.toml"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def test_a_pack_changes_single_fields_of_the_pack_that_it_extends(tmp_path):
    text = """extends = "marsh"
    remove = ["gunboat"]
    soldier.ada.health = 8
    objective.fuel-depot.targets.hits = 2
    soldier.bo = { replace = true, health = 2 }
    skill.night-owl.cost = 1"""
    both = load_packs([pack(tmp_path, "mine", text), MARSH])
    ada, depot = both.get(SoldierCard, "ada"), both.get(ObjectiveCard, "fuel-depot")
    assert (ada.health, ada.cost, depot.targets.hits, depot.targets.count) == (8, 13, 2, 3)
    assert (both.cards["bo"].cost, both.cards["night-owl"].name, "gunboat" in both.cards) == (0, "Night Owl", False)
    assert (both.origin("ada"), both.origin("night-owl"), both.family("mine")) == ("marsh", "mine", {"mine", "marsh"})


def test_a_later_pack_replaces_the_whole_card_of_one_that_it_does_not_extend(tmp_path):
    assert load_packs([MARSH, pack(tmp_path, "mine", "soldier.ada.health = 8")]).cards["ada"].cost == 0


FAULTS = {
    "soldier.a.helth = 3": "soldier.a: helth: unknown field. Did you mean 'health'?",
    "soldier.b = { health = 3, gear = ['heron-carbin'] }": "Did you mean 'heron-carbine'?",
    "soldier.fire.health = 1": "reserved",
    "skill.'Big Lad'.cost = 1": "Did you mean 'big-lad'?",
    "skill.c.effects = [{ do = 'heel' }]": "effects[1].do: unknown effect 'heel'. Did you mean 'heal'?",
    "skill.d.timing = 'atack'": "Did you mean 'attack'?",
    "action.e.effects = [{ do = 'cancel' }]": "action.e: effects[1]: 'cancel' answers a Hostile's attack",
    "action.f.always = [{ do = 'add', to = 'cover', amount = 1 }]": "never stays in play",
    "action.g.copies = 100": "copies: must be a whole number from 0 to 99, not 100.",
    "action.h.effects = [{ do = 'attack', hit = 7, dice = 21 }]": "effects[1].dice",
    "action.i = { timing = 'entrance', effects = [{ do = 'add', to = 'attack', amount = 1 }] }": "nothing at timing",
    "location.j.effects = [{ do = 'hits' }]": "needs a Soldier",
    "location.k.rules = ['obstucted']": "Did you mean 'obstructed'?",
    "objective.l.kind = 'destory'": "Did you mean 'destroy'?",
    "objective.m.kind = 'destroy'": "names neither targets nor a Hostile",
    "objective.n = { kind = 'destroy', quarry = 'ada' }": "quarry: 'ada' is of the kind soldier",
    "mission.o = { resources = 9, time = 9, objective_space = 31 }": "from 2 to 30",
    "mission.p = { resources = 9, time = 9, objective_space = 3, protect = 'adda' }": "Did you mean 'ada'?",
    "hostile.q = { value = 1, attack = [{ reticles = 1, bands = [{ roll = 5 }, { roll = 5 }] }] }": "overlapping bands",
    "location.u.region = 'Marsh'": "is 'Marsh' here and 'marsh' on another card",
    "wepon.r.ranges = [{ range = 0, hit = 7 }]": "Did you mean 'weapon'?",
    "skill.s.effects = " + "[{ do = 'pay-or', xp = 1, effects = " * 5 + "[{ do = 'heal' }]" + "}]" * 5: "limit of 4",
    "skill.t.traits = " + "[" * 30 + "]" * 30: "limit of 20",
}


def test_check_reports_every_fault_in_one_run(tmp_path):
    path = pack(tmp_path, "mine", "\n".join(["extends = 'marsh'", *FAULTS]))
    result = mission("cards", "check", path, MARSH)
    *lines, _ = result.stdout.splitlines()
    assert (result.exit_code, len(lines)) == (1, len(FAULTS))
    assert all(line.startswith(f"{path}: ") for line in lines)
    assert [expected for expected in FAULTS.values() if expected not in result.stdout] == []
    with pytest.raises(BadInput, match="helth"):
        load_packs([path, MARSH])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("extends = 'other'", "ring: mine > other > mine"),
        ("extends = '../secret.toml'", "outside the pack's folder"),
        ("extends = 'link0'", "limit of 8"),
        ("extends = 'startr'", "Did you mean 'starter'"),
        ("format = 2", "newer"),
        ("a" + ".a" * 50_000 + " = 1", "nested too deeply"),
        ("mission = 'x'", "scenarios"),
    ],
    ids=range(7),
)
def test_a_pack_that_cannot_be_read_is_refused_with_the_cause(tmp_path, text, cause):
    pack(tmp_path, "secret", "")
    pack(tmp_path / "in", "other", "extends = 'mine'")
    for link in range(10):
        pack(tmp_path / "in", f"link{link}", f"extends = 'link{link + 1}'")
    with pytest.raises(BadInput, match=cause):
        load_packs([pack(tmp_path / "in", "mine", text)])


def test_a_link_out_of_a_packs_folder_is_not_followed(tmp_path):
    pack(tmp_path / "mine", "a", "")
    try:
        (tmp_path / "mine" / "b.toml").symlink_to(pack(tmp_path, "secret", "skill.secret.cost = 1"))
    except OSError:
        pytest.skip("This system makes no links.")
    with pytest.raises(BadInput, match="outside the pack's folder"):
        load_packs([tmp_path / "mine"])


@pytest.fixture
def large(mission_home):
    """A pack that is worth caching, which extends one in the user's folder."""
    pack(mission_home / "packs", "base", "skill.first.cost = 1")
    cards = [f"skill.s{number}.flavour = '{'x' * 1000}'" for number in range(80)]
    pack(mission_home / "packs", "large", "\n".join(["extends = 'base'", *cards]))
    return lambda: load_packs(["large"], mission_home / "packs")


def test_a_large_pack_is_read_once_until_it_or_its_base_is_edited(large, mission_home, monkeypatch):
    first = dict(large().cards)
    with monkeypatch.context() as patch:
        patch.delattr(reader, "PackReader")
        assert dict(large().cards) == first
    pack(mission_home / "packs", "base", "skill.first.cost = 2")
    assert large().cards["first"].cost == 2


def test_a_damaged_or_unwritable_cache_changes_nothing(large, mission_home):
    first = dict(large().cards)
    (file,) = (mission_home / "cache").iterdir()
    for damaged in (file.read_bytes().replace(b"xxx", b"yyy"), b""):
        file.write_bytes(damaged)
        assert dict(large().cards) == first
    file.unlink()
    file.parent.rmdir()
    file.parent.write_text("in the way")
    assert dict(large().cards) == first


def test_written_cards_read_back_the_same_even_half_described_ones(tmp_path):
    seen = HostileCard(
        id="x", name='\u00c9 "X"\\', value=1, reticles=2, attack=(Column(2, ()),), unknown=("cover", "attack.2")
    )
    cards = {**load_packs([MARSH]).cards, "x": seen}
    edit_pack(tmp_path / "new" / "p.toml", [(None, card) for card in cards.values()])
    assert dict(load_packs([tmp_path / "new" / "p.toml"]).cards) == cards
    assert "Cover ?" in one_line(seen)


def test_text_is_made_from_the_data():
    cards = load_packs([MARSH]).cards
    assert effect_lines(cards["dry-footing"])[-1] == "Add 2[4] to your Movement."
    assert effect_lines(cards["ines"], cards) == ["Comes with Heron Carbine, Tin Grenade."]
    assert effect_lines(msgspec.structs.replace(cards["bo"], manual=("Sing.",))) == ["You apply: Sing."]


def test_cards_are_listed_and_drawn_within_80_columns():
    shown = mission("cards", "show", "Punt", "Gun", "--pack", MARSH).stdout
    assert re.search(r"4-7 +7\+ +1 Wound", shown)
    for flags in ((), ("--brief",)):
        listed = mission("cards", "list", "--pack", MARSH, *flags).stdout
        assert max(map(len, listed.splitlines())) <= 80
        assert all(card_id in listed for card_id in load_packs([MARSH]).cards)
    found = json.loads(mission("cards", "list", "fearless", "--pack", MARSH, "--json").stdout)
    assert [card["id"] for card in found] == ["deckhand"]
    assert "Did you mean 'bosun'?" in mission("cards", "show", "bosn", "--pack", MARSH).stderr


def test_the_schema_has_every_kind_and_no_dangling_reference():
    text = mission("cards", "schema").stdout
    schema = json.loads(text)
    assert set(KINDS) < set(schema["properties"])
    assert set(re.findall(r'"#/\$defs/(\w+)"', text)) == set(schema["$defs"])


def test_the_manual_has_every_field_and_a_sound_example_of_every_effect(tmp_path):
    docs = Path(__file__).parents[2] / "docs"
    page = "".join((docs / name).read_text(encoding="utf-8") for name in ("card-fields.md", "effects.md"))
    (block,) = re.findall(r'```toml title="effects.toml"\n(.*?)```', page, re.S)
    cards = load_packs([pack(tmp_path, "effects", block)]).cards.values()
    assert {type(each) for card in cards for each in (*card.always, *card.every_effect)} == set(get_args(Effect))
    fields = {name for each in (*KINDS.values(), *get_args(Effect)) for name in each.__struct_fields__} - {"id"}
    assert [name for name in (*fields, *get_args(Stat)) if f"`{name}`" not in page] == []


NAMES = st.sampled_from(sorted({name for kind in KINDS.values() for name in kind.__struct_fields__} | {"do", "type"}))
LEAVES = st.integers(-1, 4) | st.booleans() | st.floats() | st.sampled_from(["", "0-2", "roll", "add", "heal", "you"])
VALUES = st.recursive(
    LEAVES, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(NAMES, inner, max_size=2), max_leaves=5
)


@settings(max_examples=150)
@given(st.sampled_from(list(KINDS)), st.dictionaries(NAMES, VALUES, max_size=3))
def test_any_fields_give_a_card_that_can_be_shown_or_faults(tmp_path, kind, fields):
    (tmp_path / "p.toml").write_bytes(msgspec.toml.encode({kind: {"a": fields}}))
    checked, faults = check_packs([tmp_path / "p.toml"])
    assert faults or isinstance(one_line(checked.cards["a"]), str)


def test_packs_that_use_one_id_for_different_kinds_of_card_both_keep_their_cards(tmp_path):
    one = pack(tmp_path, "one", 'hostile.ram.value = 1\nobjective.hunt.quarry = "ram"\nskill.pike.cost = 1')
    two = pack(
        tmp_path, "two", 'equipment.ram.cost = 2\nequipment.pike.cost = 3\nsoldier.al = { health = 1, gear = ["ram"] }'
    )
    both = load_packs([one, two])
    assert (both.cards["hunt"].quarry, both.cards["al"].gear) == ("ram-hostile", ("ram",))
    assert (both.find(HostileCard, "ram").name, both.cards["ram"].cost, both.cards["pike-skill"].cost) == ("Ram", 2, 1)
    both = load_packs([two, one])
    assert (both.cards["hunt"].quarry, both.cards["al"].gear) == ("ram", ("ram-equipment",))


def test_a_pack_changes_the_card_that_it_extends_though_another_pack_took_the_id_between_them(tmp_path):
    other = pack(tmp_path, "other", "soldier.ada.health = 1\nskill.bo.cost = 1")
    mine = pack(tmp_path, "mine", 'extends = "marsh"\nsoldier.ada.cover = 4\nsoldier.bo.cover = 4')
    cards = load_packs([MARSH, other, mine]).cards
    assert (cards["ada"].cost, cards["ada"].cover, cards["bo"].cover, cards["bo-skill"].cost) == (13, 4, 4, 1)


def test_a_pack_whose_ids_clash_with_the_starters_plays_and_checks_beside_it():
    assert mission("run", "first-contact", "--pack", MARSH, "--bot", "random", "--json").exit_code == 0
    assert mission("cards", "check", "starter", MARSH).output.startswith("No faults")


def test_a_check_finds_a_misspelt_region_but_the_pack_still_loads(tmp_path):
    text = 'extends = "marsh"\nlocation.bog.region = "marhs"\nlocation.dune.region = "desert"'
    mine = pack(tmp_path, "mine", text)
    [fault] = json.loads(mission("cards", "check", mine, MARSH, "--json").stdout)["faults"]
    assert (fault["card"], fault["field"]) == ("location.bog", "region") and "mean 'marsh'" in fault["problem"]
    assert "bog" in load_packs([mine, MARSH]).cards


def test_a_check_reports_every_unknown_name_in_a_scenario_file(tmp_path):
    text = 'packs = []\nmission = "rivr-patrol"\nobjective = "ferry-post"\nhostiles = "x"\n[[soldier]]\ncard = "adaa"'
    result = mission("cards", "check", pack(tmp_path, "trek", text), "--pack", MARSH, "--json")
    fields = [fault["field"] for fault in json.loads(result.stdout)["faults"]]
    assert (result.exit_code, fields) == (1, ["mission", "hostiles", "soldier[1].card"])
    assert mission("cards", "check", tmp_path / "trek.toml").exit_code == 1


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("range = 0-1", "go in quotes"),
        ("deck = red", "go in quotes"),
        ("name = \u201cA\u201d", "straight"),
        ("value =\u00a01", "no-break"),
    ],
)
def test_faulty_toml_is_shown_with_its_line_and_the_usual_cause(tmp_path, line, told):
    with pytest.raises(BadInput, match=f"line 2.*{told}.*The line is: {line}"):
        load_packs([pack(tmp_path, "mine", f"[hostile.wolf]\n{line}\n")])


def test_healing_as_wounds_are_taken_reads_as_preventing_them(tmp_path):
    text = 'action.vest = { timing = "wounds", effects = [{ do = "heal", amount = 2 }] }'
    assert effect_lines(load_packs([pack(tmp_path, "mine", text)]).cards["vest"])[-1] == "Prevent 2 Wounds."


def test_a_list_of_scenarios_finds_a_pack_as_play_does(tmp_path):
    assert mission("list", "--pack", tmp_path / "nope").exit_code == 2


def test_a_near_match_is_not_buried_in_a_long_list():
    assert mission("cards", "show", "adaa", "--pack", MARSH).stderr == "Unknown card 'adaa'. Did you mean 'ada'?\n"
