"""Every screen gives the same Kills, XP, titles and results for a game, and they are those that its states show."""

import json
from collections import Counter

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from mission.bots.lineup import OTHERS, seat_bots
from mission.bots.playing import play_on
from mission.campaign.bot import Run
from mission.campaign.files.reading import open_campaign
from mission.campaign.store.stored_campaign import StoredCampaign, changing
from mission.campaign.terminal import lines
from mission.cardgame.review.review import Review
from mission.cardgame.rules.state.setup import Recruit
from mission.cardgame.view.deeds import Deeds, SoldierDeeds, card_uses
from mission.cardgame.web.table.debrief import debrief_of, honours_of, told_deeds
from mission.cli import commands
from mission.core.module import Request
from mission.core.result import Result
from mission.core.scenarios import create_game, prepare
from mission.play.controller import Controller
from mission.session.history import read_history, results_by_game, update_history
from mission.session.session import Session
from tests.campaign.samples import TWO
from tests.campaign.test_record import begun, set_out

BOT = {OTHERS: "tactical"}


def play_by_bot(session):
    """Gives the Kills and the XP earned, as the states show them."""
    game, seen = session.game, Counter()

    def play(move):
        before = game.state.copy()
        events = session.play(move)
        reticles = {each.id: each.active + each.suppressed for each in before.hostiles}
        cards = {card.name: card for card in game.known_cards().values()}
        reticles |= {event.id: cards[event.card].reticles for event in events if event.tag == "Arrived"}
        left = {each.id: each.active + each.suppressed for each in game.state.hostiles}
        left |= {event.id: 0 for event in events if event.tag == "Eliminated"}
        seen["kills"] += sum(max(reticles[each] - count, 0) for each, count in left.items() if each in reticles)
        if before.begun:
            seen["xp"] += sum(each.xp for each in game.state.soldiers) - sum(each.xp for each in before.soldiers)
            seen["xp"] += sum(event.xp for event in events if event.tag == "PaidXp")

    with session.unsaved():
        play_on(game, seat_bots(BOT, game), play)
    session.keep()
    return seen["kills"], seen["xp"]


@pytest.mark.parametrize(("name", "seed"), [("arrears", 3), pytest.param("toll-water", 1, marks=pytest.mark.slow)])
def test_over_a_whole_campaign(mission, name, seed):
    checked = open_campaign(name, (), seed)[1]
    run = Run(checked.cards, seed, BOT).play()
    journal, totals = run.campaign.progress.journal, Counter()
    for played, entry in zip(run.games, journal, strict=True):
        with Session(create_game(played.setup, played.state.seed), f"{entry.stage}.json") as session:
            kills, xp = play_by_bot(session)
            update_history(session)
        game, debrief = session.game, debrief_of(session, entry.won)
        assert (entry.won, entry.reason, entry.turns) == (
            game.result.outcome == "success",
            game.result.reason,
            game.turn,
        )
        for service, soldier in zip(entry.team, game.state.soldiers, strict=False):
            assert (service.kills, service.earned) == (
                debrief.deeds[soldier.name].kills,
                debrief.deeds[soldier.name].xp,
            )
            totals[service.card] += service.kills
        assert (sum(each.kills for each in entry.team), sum(each.earned for each in entry.team)) == (kills, xp)
        assert sum(use.kills for use in card_uses(game, session.events()).values()) == kills
    assert {card: veteran.kills for card, veteran in run.campaign.progress.roster.items()} == totals
    assert totals.total() > 20
    plan = run.campaign.plan
    assert [(game.title, game.outcome == "success") for game in read_history()[0]] == [
        (f"{plan.title}: {plan.stage(entry.stage).title}", entry.won) for entry in journal
    ]


def test_the_debrief_the_review_and_simulate_agree(mission):
    session = Session(create_game(prepare(Request(scenario="burn-the-depot")), 2))
    kills, _ = play_by_bot(session)
    hits = sum(event.hits for event in session.events() if event.tag == "TargetHit")
    told = debrief_of(session, won=False).deeds.values()
    simulated = CliRunner().invoke(
        commands, ["simulate", "burn-the-depot", "-n", "1", "--seed", "2", "--jobs", "1", "--json"]
    )
    cards, reviewed = json.loads(simulated.stdout)[0]["cards"], Review(session).findings().team
    assert kills and hits
    assert (sum(each.kills for each in told), sum(each.hits for each in told)) == (kills, hits)
    assert (sum(card["kills"] for card in cards), sum(card["hits"] for card in cards)) == (kills, hits)
    assert (reviewed.kills, reviewed.hits) == (kills, hits)


def test_a_cards_kills_count_and_spare_ones_do_not(mission):
    path = begun('medals = [{ name = "Star", kills = 1 }, { name = "Bar", kills = 2 }]\n' + TWO)
    with Session.open(set_out(path)) as session:
        controller = Controller(session)
        for line in ("fix add lookouts 1", "fix lookouts reticles 1", "fix ada fetch very close"):
            controller.play([line])
        controller.play(["play ada very-close"])
        controller.play(["declare success"])
    campaign = StoredCampaign(path).campaign
    assert "1 Kill" in told_deeds(debrief_of(session, won=True).deeds["Ada"])
    assert "  Ada (1 Kill)." in lines.journal(campaign)
    assert campaign.progress.roster["ada"].medals == ("Star",)


def test_nobody_takes_the_brunt_while_another_came_off_worse(mission):
    with Session.open(set_out(begun(), [Recruit("ada"), Recruit("bo")])) as session:
        ada, bo = soldiers = session.game.state.soldiers
    deeds = Deeds(()).soldiers | {"Ada": SoldierDeeds(wounds=3), "Bo": SoldierDeeds(wounds=2)}
    ada.health, bo.health = ada.card.health, 0
    assert honours_of(deeds, soldiers) == {}
    ada.health, bo.health = 0, 1
    assert honours_of(deeds, soldiers) == {"Ada": "Took the brunt"}


def test_games_on_the_same_cards_keep_their_own_titles_and_results(mission):
    path = begun()
    for move in ("declare success", "concede"):
        with Session.open(save := set_out(path)) as session:
            Controller(session).play([move])
        with changing(path) as stored:
            stored.campaign.take(0) if stored.campaign.progress.rewards else None
            stored.campaign.go_on()
        save.unlink()
    free = Request(choices={"mission": "river-patrol", "objective": "ferry-post", "hostiles": "smugglers"})
    for request in (free, Request(scenario="hardpoint"), Request(scenario="hardpoint", physical=("table",))):
        session = Session(create_game(prepare(request), 1))
        session.game.finish(Result("failure", "time ran out", "END-3", {}))
        update_history(session)
    games = read_history()[0]
    assert [game.title for game in games] == [
        "Two: a",
        "Two: b",
        "River Patrol: Ferry Post, against Smugglers",
        "The Relay Yard",
        "Hardpoint, refereed",
    ]
    assert len({game.scenario for game in games}) == 5
    as_an_id = replace(games[2], title="River Patrol: Ferry Post, against smugglers")
    assert list(results_by_game([games[2], as_an_id]).values()) == [[games[2], as_an_id]]
