import pytest

import mission
from mission.tabletop.modules import MODULES

SIDES = """
[[side]]
name = "red"
unit = [{ name = "Scout", %s }]
[[side]]
name = "blue"
unit = [{ name = "Spy" }]
"""


@pytest.mark.parametrize(
    ("top", "unit", "message"),
    [
        ("", "cost = 401", r"costs 401, over the standard limit of 400. \[SKM-1\]"),
        ("", "at = [nan, 0]", r"not a length.*\[TAB-3\]"),
        ("", "at = [0, -inf]", r"not a length.*\[TAB-3\]"),
        ("", "at = [0, -25]", r"off the table.*\[TAB-4\]"),
        ("", "sped = 3", "Did you mean 'speed'"),
        ("", "speed = -3", "speed of Scout must be from 0"),
        ("", "type = 'vehicle'", r"not a vehicle. \[HRD-2\]"),
        ("table = [20, 20]", "cost = 1", r"no legal set-up: Bravo fits nowhere.*\[TAB-4\]"),
        ("objective = [{ name = 'B', side = 'red', at = [0, -13] }]", "cost = 1", r"11 in from the south.*\[HRD-1\]"),
        ("terrain = [{ outline = [[0, 0], [4, 4], [4, 0], [0, 4]] }]", "cost = 1", "do not cross"),
        ("", "cost = 'ten'", "unit 'Scout': cost must be a whole number from 0 to 99999, not 'ten'"),
        ("", "speed = [6]", 'speed must be a length such as 12, 4.5 or "30cm", not a list'),
        ("", "type = 'trops'", "type must be one of .*Did you mean 'troops'"),
        ("table = 48", "cost = 1", r"table must be two lengths, such as \[3, -12\], not 48"),
        ("terrain = [{ name = 'Wood' }]", "cost = 1", "terrain 'Wood': outline is missing"),
        pytest.param("", "at = [0x1" + "0" * 4000 + ", 0]", "the limit of", id="huge"),
        ("format = 2", "cost = 1", "newer than this release"),
    ],
)
def test_a_faulty_scenario_is_refused_with_its_file_and_cause(tmp_path, top, unit, message):
    path = tmp_path / "mine.toml"
    path.write_text(f'module = "hardpoint"\n{top}\n{SIDES % unit}')
    with pytest.raises(mission.BadInput, match=f"mine.toml: .*{message}"):
        mission.new_game(path)


@pytest.mark.parametrize("module", MODULES)
def test_generated_set_ups_are_legal_and_vary_with_the_seed(module):
    games = [mission.new_game(module, seed) for seed in range(6)]
    for game in games:
        markers = game.state.markers
        assert not any(game.layout.refusal(game.setup, marker, marker.at, markers) for marker in markers)
        assert all(game.setup.zone(u.side).holds(at) for u in game.state.on_table() for at in u.models)
    assert len({game.state.units[0].at for game in games}) > 1


@pytest.mark.parametrize("homes", [0, 1, 2, 3])
def test_the_tightest_hardpoints_still_fit(homes):
    assert len(mission.new_game("hardpoint", 1, options={"home_hardpoints": homes}).state.markers) == 1 + 2 * homes


@pytest.mark.parametrize("module", ["hardpoint", "assault", "slayer"])
@pytest.mark.parametrize(("size", "cost"), [("quick", 200), ("standard", 400), ("epic", 590)])
def test_a_shipped_skirmish_has_squads_for_each_size(module, size, cost):
    game = mission.new_game(module, 1, options={"size": size})
    assert sum(unit.profile.price for unit in game.state.army("red")) == cost


def test_the_shipped_epic_has_every_kind_of_objective():
    assert len({marker.kind for marker in mission.new_game("epic", 1).state.markers}) == 5
