"""A part that would do nothing where it is printed is refused, with its field and the reason."""

import pytest

from cards.checks.faults import FaultyPack
from cards.pack import load_packs

MISSION = "[mission.odd]\nresources = 9\ntime = 5\nobjective_space = 3\n"
HOSTILE = "[hostile.odd]\nvalue = 1\n"
MISPLACED = [
    ('[location.odd]\nalways = [{ do = "ban", what = "buy" }]', "always[1]", "only a Mission or a Situation"),
    (MISSION + 'effects = [{ do = "ban", what = "buy-ammo" }]', "effects[1]", "before any effect"),
    (MISSION + 'always = [{ do = "ban", what = "place" }]', "always[1]", "no Location is ever placed there"),
    (MISSION + 'always = [{ do = "ban", what = "buy", when = { turn = 2 } }]', "always[1]", "'turn' is not known"),
    (MISSION + 'always = [{ do = "ban", what = "activate" }]', "always[1]", "only the Objective is activated"),
    ('[skill.odd]\nalways = [{ do = "ban", what = "enter" }]', "always[1]", "only a card of the route"),
    ('[skill.odd]\nalways = [{ do = "spray", when = { natural = 9 } }]', "always[1]", "'natural' is not known"),
    (
        '[location.odd]\nalways = [{ do = "add", to = "entrance", amount = 1, when = { health = 1 } }]',
        "always[1]",
        "'health'",
    ),
    (HOSTILE + 'always = [{ do = "add", to = "movement", amount = -1 }]', "always[1]", "For an aura"),
    (HOSTILE + 'always = [{ do = "add", to = "reinforcements", amount = 1 }]', "always[1]", "'reinforce' range"),
    (HOSTILE + 'reinforce_in = { Structure = "0-2" }', "reinforce_in", "needs one"),
    (HOSTILE + "sweeps = true\nleaves = true", "sweeps", "cannot be combined"),
    ('[action.odd]\neffects = [{ do = "survive" }]', "effects[1]", "timing must be falling"),
    ('[action.odd]\neffects = [{ do = "reroll" }]', "effects[1]", "answers a roll"),
    (
        '[action.odd]\ntiming = "rolled"\neffects = [{ do = "add", to = "dice", amount = 1 }]',
        "effects[1]",
        "nothing at",
    ),
    ('[action.odd]\nwhen = { only_by = "Explosion" }\neffects = [{ do = "draw" }]', "when.only_by", "cannot be tested"),
    ('[action.odd]\neffects = [{ do = "look", deck = "event", discard = 2 }]', "effects[1]", "more cards than"),
    ('[action.odd]\neffects = [{ do = "skill", card = "nobody" }]', "effects", "no skill has the id"),
    ('[action.odd]\neffects = [{ do = "present", card = "odd" }]', "effects", "not hostile or event"),
    ('[action.odd]\neffects = [{ do = "roll", die = 6, table = [{ roll = 7 }] }]', "effects[1]", "a d6 never"),
    ('[action.odd]\neffects = [{ do = "add", to = "cover", amount = 1, lasts = "once" }]', "effects[1]", "'once'"),
    ('[event.odd]\neffects = [{ do = "discard-event" }]', "effects[1]", "no Event stays"),
    ('[event.odd]\nstays = "team"\nreward = [{ do = "draw" }]', "reward", "never given"),
    ('[location.odd]\neffects = [{ do = "alter" }]', "effects[1]", "changes nothing"),
    ('[location.odd]\nobstacle = { name = "Gate" }', "obstacle", "never be overcome"),
    ('[location.odd]\nabilities = [{ each = true, effects = [{ do = "draw" }] }]', "abilities[1].each", "'uses'"),
    ("[objective.odd]\ncapture = true", "capture", "without 'quarry'"),
    ("[objective.odd]\nescort = true", "escort", "without 'protect'"),
    ('[objective.odd]\neffects = [{ do = "task" }]', "tasks", "at least 1"),
    ('[objective.odd]\neffects = [{ do = "breach", cover = 1 }]', "targets", "no targets to open"),
]


@pytest.mark.parametrize(("card", "field", "words"), MISPLACED, ids=[words for *_, words in MISPLACED])
def test_it_is_refused(tmp_path, card, field, words):
    (pack := tmp_path / "mine.toml").write_text(f"format = 1\n{card}\n", encoding="utf-8")
    with pytest.raises(FaultyPack) as refused:
        load_packs([pack])
    assert [(fault.field, words in fault.problem) for fault in refused.value.faults] == [(field, True)], refused.value
