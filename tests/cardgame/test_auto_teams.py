"""What set-up chooses by itself: teams, decks and the cards that play may need."""

from pathlib import Path

import pytest
from click.testing import CliRunner

from mission.cardgame.teams import search as team_search
from mission.cardgame.teams.trials import GameOutcome, Trials
from mission.cli import commands
from mission.core.module import Request
from mission.core.scenarios import prepare
from tests.bench.fit_strength import briefing

PACK = str(Path(__file__).parents[1] / "data/nations.toml")
SHORE = ("team", "--pack", PACK, "--mission", "shore-walk", "--objective", "net-loft")


def set_up(seed=0, changes=None, **choices):
    return prepare(Request(seed=seed, packs=(PACK,), choices=choices, changes=changes or {}))


def team(*words, lines=None):
    result = CliRunner().invoke(commands, [*SHORE, *map(str, words)], input=lines)
    return result, " ".join(result.output.split())


def test_random_games_keep_to_one_nation_and_to_the_regions_decks():
    setups = [set_up(seed, random="true") for seed in range(8)]
    met = {(setup.mission, *set(setup.hostile_deck), setup.event_deck) for setup in setups}
    assert met == {("shore-walk", "wrecker", ("squall", "squall")), ("ridge-walk", "herder", ())}
    for setup in setups:
        held = {card_id for recruit in setup.team for card_id in (recruit.card, *recruit.gear, *recruit.skills)}
        assert "rene" in held and not held & {"zed", "ochre-rifle", "jitters"}
        assert all(recruit.ammo.get("tube") for recruit in setup.team if "tube" in recruit.gear)


def test_set_up_gathers_the_decks_own_quarry_and_the_gear_that_can_be_found(tmp_path):
    (tmp_path / "team.toml").write_text('[[soldier]]\ncard = "ola"')
    setup = set_up(mission="ridge-walk", team=str(tmp_path / "team.toml"))
    assert (setup.cards["cairn"].quarry, len(setup.hostile_deck)) == ("herder", 8)
    assert {"clay-bomb", "tube", "tern-rifle", "ochre-rifle", "wrecker"} & set(setup.cards) == {"clay-bomb", "tube"}
    assert "tube" not in set_up(mission="shore-walk", team=str(tmp_path / "team.toml")).cards


def test_one_dear_gun_does_not_crowd_out_a_soldier(tmp_path):
    (tmp_path / "more.toml").write_text(
        'weapon.great-gun = { cost = 10, weight = 5, penetration = 1, ranges = [{ range = "0-1", hit = 6 }] }'
    )
    request = Request(
        packs=(PACK, str(tmp_path / "more.toml")),
        choices={"mission": "shore-walk"},
        changes={"mission.resources": "28"},
    )
    chosen = prepare(request).team
    assert len(chosen) > 1 and all("great-gun" not in recruit.gear for recruit in chosen)


def test_cards_that_cost_nothing_are_not_bought_for_ever(tmp_path):
    (tmp_path / "more.toml").write_text("weapon.stone = { expended = true, ranges = [{ range = 0, hit = 2 }] }")
    setup = prepare(Request(packs=(PACK, str(tmp_path / "more.toml")), choices={"mission": "shore-walk"}))
    assert 0 < max(recruit.gear.count("stone") for recruit in setup.team) <= 16


def test_an_armoured_quarry_is_bought_for(tmp_path):
    (tmp_path / "more.toml").write_text(
        'extends = "nations"\nhostile.wrecker.cover = 9\n'
        "weapon.spike = { cost = 6, penetration = 7, expended = true, ranges = [{ range = 0, hit = 8 }] }"
    )
    setup = prepare(Request(packs=(PACK, str(tmp_path / "more.toml")), choices={"mission": "ridge-walk"}))
    assert any("spike" in recruit.gear for recruit in setup.team)


def test_too_few_resources_or_games_are_said_plainly(tmp_path):
    (tmp_path / "poor.toml").write_text(f'extends = "{Path(PACK).stem}"\nmission.shore-walk.resources = 4')
    result, told = team("--effort", 50, "--pack", tmp_path / "poor.toml")
    assert result.exit_code == 2 and "too few for any team: the cheapest, Zed, costs 5" in told
    result, told = team("--auto", "--effort", 1)
    assert result.exit_code == 2 and "too small to compare any teams" in told


def test_a_search_gives_one_answer_however_it_is_split():
    (alone, told), (split, _) = (team("--auto", "--effort", 15, "--seed", 3, "-j", jobs) for jobs in (1, 2))
    assert alone.exit_code == 0 and alone.output == split.output and alone.stdout.startswith("format = 1")
    assert "teams in 12 games. On fresh seeds, its success against wreckers is" in told and "of 3 games" in told


def rig(monkeypatch, wins, stop_after=None):
    """Games are won by the teams that `wins` picks. Gives the seeds that are played."""
    seeds = []

    def play(_, teams, games, seed, tell):
        for number in range(games * len(teams)):
            if len(seeds) == stop_after:
                raise KeyboardInterrupt
            seeds.append(seed + number)
            tell(teams[number % len(teams)], GameOutcome(wins(teams[number % len(teams)]), 0))

    monkeypatch.setattr(Trials, "play", play)
    return seeds


def test_a_search_follows_the_games_against_its_own_estimate(monkeypatch):
    search = team_search.TeamSearch(Trials(briefing("river-patrol ferry-post legion")), 60, seed=0)
    leader = search.quick[0].card
    seeds = rig(monkeypatch, lambda team: all(recruit.card != leader for recruit in team))
    search.run()
    assert search.fresh.wins == search.fresh.games >= 12 and len(seeds) == len(set(seeds)) == 60


@pytest.mark.parametrize("games", [0, 7])
def test_ctrl_c_gives_the_best_so_far(monkeypatch, games):
    rig(monkeypatch, lambda _: True, stop_after=games)
    result, told = team("--effort", 100)
    assert result.exit_code == 130 and "[[soldier]]" in result.stdout
    assert f"Interrupted after {games} of 100 games" in told and "not measured on fresh seeds" in told


def test_the_prompt_shows_the_chance_and_makes_the_best_swap():
    told = team(lines="add ola\nadd ola\nchance 4\nswap\nsituation thin\nundo\nlist soldiers\nquit\n")[1]
    assert "one person. [TEM-5]" in told and "Best swap: add René with Tern Rifle." in told
    assert "Chance of success against wreckers:" in told and told.count("of 4 games") == 2
    assert "Resources 24 of 46, with Thin Soup" in told and told.count("Resources 24 of 40") == 2
    assert "Soldiers (3)" in told
