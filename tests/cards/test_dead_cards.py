"""Cards that load, but can never work."""

import json

import pytest

from cards.pack import load_packs
from tests.cards.sheet import mission


def checked(tmp_path, card):
    pack = tmp_path / "mine.toml"
    pack.write_text(f'format = 1\nextends = "starter"\n{card}', encoding="utf-8")
    assert "odd" in load_packs([pack]).cards
    result = mission("cards", "check", pack, "--json")
    report = json.loads(result.stdout)
    assert result.exit_code == bool(report["faults"])
    return report


def skill(**fields):
    return "[skill.odd]\n" + "\n".join(f"{name} = {value}" for name, value in fields.items())


def bonus(when):
    return skill(always=f'[{{ do = "add", to = "attack", amount = 1, when = {{ {when} }} }}]')


def trigger(at, effect, more=""):
    return f'[{{ at = "{at}", effects = [{{ do = {effect} }}]{more} }}]'


DEAD = [
    (bonus('target = "Vehicl"'), "always[1].when.target", "Did you mean 'Vehicle'?"),
    (bonus('target = "Asleep"'), "always[1].when.target", "no loaded Hostile or target is 'Asleep'"),
    (bonus('target = "Nature"'), "always[1].when.target", "'Nature'"),
    (bonus('location = "Nature/Strucure"'), "always[1].when.location", "Did you mean 'Structure'?"),
    (bonus('weapon = "Throwm"'), "always[1].when.weapon", "Did you mean 'Thrown'?"),
    (skill(pay='{ counter = "Luck" }', effects='[{ do = "draw" }]'), "pay.counter", "counter 'Luck'"),
    (skill(effects='[{ do = "find", points = 2, trait = "Grenads" }]'), "effects[1].trait", "'Grenades'"),
    (skill(discounts='[{ on = ["Grenads"], amount = 1 }]'), "discounts[1].on", "Did you mean 'Grenades'?"),
    (skill(hardy="{ Clod = 1 }"), "hardy", "Did you mean 'Cold'?"),
    (skill(effects='[{ do = "counter", name = "Hardy (Fevre)" }]'), "effects[1].name", "Did you mean 'Fever'?"),
    (skill(prices="{ marksmen = 1 }"), "prices", "'marksmen'"),
    (skill(timing='"downed"', effects='[{ do = "heal" }]'), "effects[1]", "use timing 'wounds'"),
    (skill(triggers=trigger("downed", '"draw"')), "triggers[1].effects[1]", "already left play"),
    (skill(triggers=trigger("eliminated", '"hold"')), "triggers[1].effects[1]", "already left play"),
    (skill(triggers=trigger("hostile-turn-end", '"shield"')), "triggers[1].effects[1]", "which is over"),
    (skill(triggers=trigger("turn-end", '"add", to = "actions", amount = 1')), "triggers[1].effects[1]", "is over"),
    ("[location.odd]\ntriggers = " + trigger("start", '"gain-xp"'), "triggers[1].at", "not yet in play"),
]


@pytest.mark.parametrize(("card", "field", "words"), DEAD, ids=[words for *_, words in DEAD])
def test_a_check_names_what_can_never_work_in_a_pack_that_loads(tmp_path, card, field, words):
    (fault,) = checked(tmp_path, card)["faults"]
    assert (fault["field"], words in fault["problem"]) == (field, True), fault


@pytest.mark.parametrize(
    "card",
    [
        bonus('weapon = "heron-carbine/thrown", location = "obstructed"'),
        bonus('target = "Asleep"') + '\n[hostile.sleeper]\nvalue = 1\ntraits = ["asleep"]',
        skill(hardy="{ dust = 1 }") + '\n[location.pan]\nenviron = [{ kind = "Dust", roll = 4 }]',
        skill(triggers=trigger("downed", '"draw"', ", anywhere = true")),
        skill(timing='"downed"', effects='[{ do = "soldiers", effects = [{ do = "heal" }] }]'),
        skill(triggers=trigger("hostile-turn-end", '"later", effects = [{ do = "shield" }]')),
    ],
)
def test_what_can_work_is_no_fault(tmp_path, card):
    report = checked(tmp_path, card)
    assert (report["faults"], report["notes"]) == ([], [])


def test_a_trait_of_the_printed_game_is_only_noted(tmp_path):
    report = checked(tmp_path, bonus('target = "Aircraft"'))
    assert (report["faults"], "is 'Aircraft'" in report["notes"][0]) == ([], True)


def test_packs_in_the_folder_are_checked_apart(tmp_path, monkeypatch):
    monkeypatch.setenv("MISSION_HOME", str(tmp_path))
    (tmp_path / "packs").mkdir()
    for name in ("one", "two"):
        (tmp_path / "packs" / f"{name}.toml").write_text(f"format = 1\n{skill(cost=1)}", encoding="utf-8")
    (tmp_path / "packs" / "three.zip").write_bytes(b"")
    result = mission("cards", "check")
    assert (result.exit_code, "'three.zip' in your pack folder is skipped" in " ".join(result.output.split())) == (
        0,
        True,
    ), result.output
