import json
from pathlib import Path

from mission.campaign.bot import Run
from mission.campaign.files.reading import check_campaign
from mission.campaign.rules.campaign import Campaign
from mission.campaign.setup.muster import in_need_of_rest, suggested_team
from mission.campaign.setup.random_campaign import generate
from mission.campaign.store.stored_campaign import stored_campaigns
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.state.setup import Recruit
from mission.cardgame.setup.chosen_packs import load_game_packs
from mission.core.moves import Begin
from mission.session.session import Session
from tests.campaign.samples import CARDS, TWO, YAML, written


def test_a_run_is_repeatable_and_gives_each_missions_result(mission):
    runs = json.loads(mission("run", written("two.toml", TWO), "-n", 2, "--seed", 4, "--json").stdout)
    assert runs[1:] == json.loads(mission("run", "two.toml", "--seed", 5, "--json").stdout)
    for run in runs:
        wins = sum(each["outcome"] == "success" for each in run["missions"])
        assert run["grade"] == ["Defeat", "Hard going", "Victory"][wins]
        assert {"scenario", "seed", "reason", "turns", "soldiers"} <= run["missions"][1].keys()


def test_a_loop_ends_and_the_bot_says_what_it_ignored(mission):
    result = mission("run", written("loop.yaml", YAML), "--seed", 1, "--json")
    (run,) = json.loads(result.stdout)
    assert ([each["id"] for each in run["missions"]], run["grade"]) == (["m1"] * 5, "Sunk")
    assert "Out: the prose of its setup, rewards" in result.stderr


def test_prose_is_shown_and_applied_and_the_player_chooses_the_grade(mission):
    typed = ["apply resources +5", "apply hostile Bosun 3", "apply location Culvert 3", "apply hostile Bosun #3"]
    result = mission("play", written("loop.yaml", YAML), typed=[*typed, "legion", "", "concede", "quit"])
    assert "Use the Smugglers deck." in result.stdout
    assert result.stdout.count("where no Location is laid") == 1
    (stored,), _ = stored_campaigns()
    game = Session.open(stored.save_path, to_play=False).game
    assert (game.state.mission.resources, game.state.hostiles_in(3)[0].name) == (25, "Bosun")
    assert "fusiliers" in game.setup.hostile_deck
    assert "Grade: Sunk\nGlug." in mission("play", typed=["", "retire", "y", "sunk"]).stdout


def test_real_cards_and_undo_at_the_prompt(mission):
    typed = ["", "", "concede", "", "undo", "undo", "quit"]
    mission("play", written("two.toml", TWO), "--physical", "dice,hands", typed=typed)
    (stored,), _ = stored_campaigns()
    assert (stored.campaign.phase, stored.campaign.progress.journal) == ("mission", [])
    assert Session.open(stored.save_path, to_play=False).game.setup.physical == ("dice", "hands")


def after_one_mission(text, team):
    cards = check_campaign(Path(written("one.toml", text))).cards
    campaign = Campaign(cards.plan, 1, cards.leaders())
    campaign.begin_muster("smugglers")
    campaign.set_out(setup := cards.set_up(campaign, cards.briefing(campaign), team))
    game = CardGame(setup, 1)
    game.play(Begin())
    return cards, campaign, game


def test_kept_gear_is_free_but_has_its_weight_and_the_wounded_are_rested(mission):
    team = [Recruit("ada", ("heron-carbine", "tin-grenade"))]
    cards, campaign, game = after_one_mission("carry.gear = true\n" + TWO, team)
    ada = game.state.soldiers[0]
    ada.gear, ada.health = ada.gear[:1], 2
    campaign.record_result(game, game.play("concede"))
    campaign.go_on()
    briefing = cards.briefing(campaign)
    card = briefing.pool.pack.cards["ada"]
    assert (card.gear, card.kept, card.cost) == (("heron-carbine",), 1, 13)
    assert "ada" in [each.card for each in suggested_team(campaign, briefing, ())]
    assert "ada" not in [each.card for each in suggested_team(campaign, briefing, in_need_of_rest(campaign))]


def test_what_starts_in_play_keeps_every_card_counted_and_survives_a_save(mission):
    Path("events.toml").write_text(
        'extends = "starter"\n[event.wire]\nname = "Wire"\nstays = "location"\nmanual = ["Mind it."]'
    )
    text = f"""packs = ["events.toml"]
[[missions]]
{CARDS}
[missions.setup]
hand = ["gunboat", "gunboat", "pitons"]
add = ["bunker"]
locations = [{{ card = "scree", space = 2 }}, {{ card = "mudflats", space = 3 }}]
hostiles = [{{ card = "bosun", space = 4 }}, {{ card = "bosun", space = 3 }}, {{ card = "hounds", space = 3 }}]
events = [{{ card = "wire", space = 2 }}]
"""
    cards, _, game = after_one_mission(text, [Recruit("ada")])
    game.check()
    assert [each.space for each in game.state.lasting if each.card] == [2]
    assert [event.location for event in game.events if event.tag == "HostilesDue"] == ["Scree"]
    with Session(CardGame(game.setup, 1), "game.json") as session:
        session.play(Begin())
    assert Session.open(Path("game.json"), to_play=False).game.dump() == game.dump()
    Run(cards, 1, {"": "tactical"}).play().games[0].check()


def test_a_generated_campaign_follows_its_seed_and_gets_harder(mission):
    loaded = load_game_packs(())
    plan = generate(loaded, 3)
    assert plan == generate(loaded, 3) != generate(loaded, 4)
    first, *_, last = plan.missions
    assert (first.hostiles, last.hostiles, [len(tier) for tier in plan.tiers()]) == (
        "smugglers",
        "legion",
        [1, 2, 1, 2, 1],
    )
    (run,) = json.loads(mission("run", "random", "--seed", 3, "--bot", "random", "--json").stdout)
    assert (run["campaign"], run["grade"]) == (plan.title, "Defeat")
