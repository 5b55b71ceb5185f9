"""A bot plays a whole campaign in memory. Nothing is saved."""

from collections import Counter
from collections.abc import Iterator
from random import Random
from textwrap import shorten
from typing import Any, NamedTuple

from cards.errors import BadInput
from mission.bots.lineup import Lineup, seat_bots
from mission.bots.playing import crash, play_on
from mission.campaign.rules.campaign import Campaign
from mission.campaign.rules.plan import Plan
from mission.campaign.setup.bot_teams import bot_team
from mission.campaign.setup.campaign_cards import CampaignCards
from mission.campaign.setup.muster import in_need_of_rest
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.state.setup import CardSetup
from mission.core.events import Event

MOST_TRIES = 5  # The bot plays one mission at most this often, so that a loop of links ends.


class Habits(NamedTuple):
    """The bot's habits between missions. Each can be turned off, to measure what it is worth."""

    rests: bool = True
    takes_rewards: bool = True


def ignored(plan: Plan) -> Iterator[str]:
    """Lists the rules that a player would apply or decide, and that a bot ignores."""
    yield from (f"the rule '{rule.title or shorten(rule.body, 50, placeholder='...')}'" for rule in plan.rules)
    for stage in plan.missions:
        if parts := [name for name in stage.prose.__struct_fields__ if getattr(stage.prose, name)]:
            yield f"{stage.title}: the prose of its {', '.join(parts)}"
    if plan.graded_by_hand:
        yield "the grades' conditions: the grade is a guess from the share of missions won, the last listed being best"


class Run:
    def __init__(self, cards: CampaignCards, seed: int, lineup: Lineup, habits: Habits | None = None) -> None:
        self.cards, self.lineup, self.habits = cards, lineup, habits or Habits()
        self.campaign = Campaign(cards.plan, seed, cards.leaders())
        self.games: list[CardGame] = []
        self._tries: Counter[str] = Counter()

    def play(self) -> "Run":
        steps = {
            "choice": self._choose,
            "briefing": self._play_mission,
            "outcomes": lambda: self.campaign.roll(self.campaign.unsettled()[0].card),
            "rewards": self._spend,
            "grading": self._guess_grade,
        }
        while self.campaign.phase != "over":
            steps[self.campaign.phase]()
        return self

    def _chance(self, matter: str) -> Random:
        return Random(f"{matter} {self.campaign.mission_seed}")

    def _choose(self) -> None:
        """Takes the first link if prose might forbid the others. Otherwise the seed chooses, to cover every branch."""
        ways = [link.to for link in self.campaign.progress.offered if self._tries[link.to] < MOST_TRIES]
        if not ways:
            self.campaign.end(f"the bot plays no mission more than {MOST_TRIES} times")
        else:
            self.campaign.choose(ways[0] if self.campaign.plan.has_prose else self._chance("way").choice(ways))

    def _play_mission(self) -> None:
        campaign = self.campaign
        if self._tries[campaign.stage.id] >= MOST_TRIES:
            return campaign.back()
        self._tries[campaign.stage.id] += 1
        campaign.begin_muster(self.cards.decks(campaign.stage)[0])
        briefing = self.cards.briefing(campaign)
        if all(
            card.kind != "player" or card.cost > briefing.resources for card in self.cards.serving(campaign).values()
        ):
            return campaign.end("no Player Soldier can be had for the Resources")
        team = bot_team(self.cards, campaign, briefing, in_need_of_rest(campaign) if self.habits.rests else ())
        setup = self.cards.set_up(campaign, briefing, team)
        campaign.set_out(setup)
        game, events = play_mission(setup, campaign.mission_seed, self.lineup)
        self.games.append(game)
        return campaign.record_result(game, events)

    def _spend(self) -> None:
        campaign, progress = self.campaign, self.campaign.progress
        if not self.habits.takes_rewards:
            progress.rewards = ()
        elif progress.rewards:
            campaign.take(self._chance("reward").randrange(len(progress.rewards)))
        while progress.offered and progress.points and self._teach():
            pass
        campaign.go_on()

    def _teach(self) -> bool:
        """Teaches the dearest skill that the points can buy, to whoever has served most. Returns whether it did."""
        for skill, learners in self.cards.teachable_skills(self.campaign):
            if not skill.manual:
                self.campaign.teach(max(learners, key=lambda learner: learner.served).card, skill)
                return True
        return False

    def _guess_grade(self) -> None:
        campaign = self.campaign
        share = len(campaign.won) / max(len(campaign.progress.journal), len(campaign.plan.tiers()))
        campaign.give_grade(int(share * (len(campaign.plan.grades) - 1)))

    def summary(self) -> dict[str, Any]:
        campaign, journal = self.campaign, self.campaign.progress.journal
        assert campaign.grade is not None
        return {
            "campaign": campaign.plan.title,
            "seed": campaign.seed,
            "packs": self.cards.pack_names(),
            "grade": campaign.grade.label,
            "ending": campaign.progress.ending,
            "missions": [
                {**game.summary(), "id": entry.stage} for game, entry in zip(self.games, journal, strict=True)
            ],
            "dead": [veteran.name for veteran in campaign.dead],
            "ignored": list(ignored(campaign.plan)),
        }


def play_mission(setup: CardSetup, seed: int, lineup: Lineup) -> tuple[CardGame, list[Event]]:
    game = CardGame(setup, seed)
    events: list[Event] = []
    try:
        play_on(game, seat_bots(lineup, game), lambda move: events.extend(game.play(move)))
    except BadInput:
        raise
    except (Exception, SystemExit) as error:
        raise crash(error, setup.title, seed) from error
    return game, events
