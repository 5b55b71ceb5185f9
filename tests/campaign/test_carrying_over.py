"""Gear, skills and advantages, from one mission to a later one."""

import pytest

from cards.errors import BadInput
from mission.campaign.files.reading import open_campaign
from mission.campaign.rules.campaign import Campaign
from mission.campaign.setup.muster import MusterBuilder
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.state.setup import Recruit
from mission.cardgame.rules.team.buying import packed_weight, weight
from mission.cardgame.rules.team.legality import muster
from tests.campaign.samples import CARDS, written

PACK = """extends = "starter"
[skill.lamplighter]
name = "Lamplighter"
cost = 1
limit_per_mission = 1
[soldier.mo]
name = "Mo"
health = 5
loadout = 9
gear = ["knee-mortar", "wren-pistol"]
[soldier.old-ada]
name = "Ada"
health = 5
"""
THREE = 'packs = ["own.toml"]\ncarry.gear = true\n' + f"[[missions]]\n{CARDS}" * 3
ADA, BO = Recruit("ada"), Recruit("bo")


class Played:
    def __init__(self, text=THREE):
        written("own.toml", PACK)
        self.cards = open_campaign(written("three.toml", text), (), 1)[1].cards
        self.campaign = Campaign(self.cards.plan, 1, self.cards.leaders())

    def mission(self, team, *moves, end="declare success"):
        campaign = self.campaign
        campaign.begin_muster("smugglers")
        campaign.set_out(setup := self.cards.set_up(campaign, self.cards.briefing(campaign), team))
        game = CardGame(setup, 1)
        campaign.record_result(game, [event for move in ("begin", *moves, end) for event in game.play(move)])
        if campaign.progress.rewards:
            campaign.take(0)
        campaign.go_on()

    def gear(self):
        return {card: veteran.gear for card, veteran in self.campaign.progress.roster.items()}

    def faults(self, *team):
        """The muster's, which set-up must give too."""
        muster = MusterBuilder(self.campaign, self.cards.briefing(self.campaign))
        muster.start_from(team, None)
        with pytest.raises(BadInput) as refused:
            self.cards.set_up(self.campaign, muster.briefing, team)
        assert str(refused.value).split("\n  ")[1:] == muster.faults()
        return muster.faults()


@pytest.fixture
def played(mission):
    return Played()


def test_gear_stays_with_its_last_holder(played):
    played.mission([Recruit("ada", ("flak-vest", "wren-pistol")), BO], "give ada flak-vest bo")
    assert played.gear() == {"ada": ("wren-pistol",), "bo": ("flak-vest",)}
    played.mission([ADA, BO], "give bo flak-vest ada", "drop ada wren-pistol")
    assert played.gear() == {"ada": ("flak-vest",), "bo": ()}


def test_kept_gear_weighs_on_whoever_holds_it(played):
    played.mission([Recruit("ada", ("knee-mortar",))])
    cards = played.cards.briefing(played.campaign).pool.pack.cards
    (ada,) = muster(cards, [ADA])
    assert sum(map(weight, ada.gear)) == packed_weight(cards, ADA) == cards["knee-mortar"].weighs > 0
    assert ada.card.loadout == played.cards.pack.cards["ada"].loadout


def test_printed_gear_that_is_passed_on_is_not_doubled(played):
    played.mission([Recruit("mo"), BO], "give mo wren-pistol bo")
    assert played.gear() == {"mo": (), "bo": ()}


@pytest.mark.parametrize("other", [Recruit("bo", ("knee-mortar",)), Recruit("mo")])
def test_kept_gear_counts_toward_its_limit(played, other):
    played.mission([Recruit("ada", ("knee-mortar",))])
    assert played.faults(ADA, other) == ["The team has 2 of Knee Mortar; the limit is 1. [SET-4]"]


def test_a_taught_skill_counts_toward_its_limit(played):
    played.mission([ADA, BO])
    played.cards.teach(played.campaign, "ada", "lamplighter")
    assert played.campaign.progress.points
    with pytest.raises(BadInput, match="CMP-5"):
        played.cards.teach(played.campaign, "bo", "lamplighter")
    assert played.faults(ADA, Recruit("bo", skills=("lamplighter",))) == [
        "The team has 2 of Lamplighter; the limit is 1. [SET-4]"
    ]


def test_two_cards_of_one_soldier_cannot_both_serve(played):
    assert played.faults(ADA, Recruit("old-ada")) == [
        "The team has 2 of Ada, but a Soldier card is one person. [TEM-5]"
    ]


def test_an_advantage_for_a_mission_that_was_won_before_waits_until_it_is_won_again(mission):
    played = Played(f"""flow = "branching"
[[missions]]
id = "a"
{CARDS}next = [{{ to = "b" }}, {{ to = "a", when = "failure" }}]
[[missions]]
id = "b"
{CARDS}next = [{{ to = "c" }}]
rewards = [{{ label = "Stores", resources = 5, at = ["a"] }}]
[[missions]]
id = "c"
{CARDS}next = [{{ to = "a" }}]
""")
    waiting = []
    for end in (*["declare success"] * 3, "concede", "declare success"):
        played.mission([ADA], end=end)
        waiting.append(len(played.campaign.progress.waiting))
    assert waiting == [0, 1, 1, 1, 0]


def test_kept_gear_that_is_too_heavy_for_one_mission_waits_for_the_next(mission):
    played = Played(THREE.replace(CARDS + "[[missions]]\n", CARDS + "[[missions]]\nloadout = -10\n", 1))
    played.mission([Recruit("ada", ("wren-pistol", "knee-mortar"))])
    assert played.cards.briefing(played.campaign).pool.pack.cards["ada"].gear == ("wren-pistol",)
    played.mission([ADA])
    assert played.cards.briefing(played.campaign).pool.pack.cards["ada"].gear == ("wren-pistol", "knee-mortar")
