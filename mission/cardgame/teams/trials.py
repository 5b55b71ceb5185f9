"""Trying teams out: `tactical` plays their games, on the cores or a cluster."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from cards.errors import BadInput
from cards.names import plural
from mission.bots.lineup import DEFAULT_BOT, OTHERS
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.state.setup import CardSetup
from mission.cardgame.rules.team.legality import setup_refusals
from mission.cardgame.setup.briefing import Briefing
from mission.cardgame.setup.scenario_and_team_files import team_text
from mission.cardgame.teams.automatic import Team
from mission.cardgame.teams.swaps import Swap
from mission.core.errors import Crash
from mission.core.game import Setup
from mission.core.module import Request
from mission.headless.batches import Round
from mission.headless.intervals import wilson
from mission.headless.simulation import CutShort, Simulation
from mission.headless.variants import Variant

ADVICE_SEED = 10**9


class WinCount(NamedTuple):
    wins: int
    games: int

    @property
    def chance(self) -> float:
        return self.wins / self.games

    @property
    def evidence(self) -> str:
        low, high = wilson(self.wins, self.games)
        return f"{self.wins} of {plural(self.games, 'game')}; 95% interval {low:.0%} to {high:.0%}"

    def __str__(self) -> str:
        return f"{self.chance:.0%} ({self.evidence})"


class Advice(NamedTuple):
    rate: WinCount
    swap: Swap | None
    swapped: WinCount | None  # The rate with that swap made.


class GameOutcome(NamedTuple):
    won: bool
    spare_turns: int


class _TeamsInTurn(Variant, frozen=True):
    """Gives the seeds to the teams in turn, so that a few games of many teams still spread over the workers."""

    setups: Sequence[CardSetup]

    def setup_for(self, seed: int) -> Setup:
        return self.setups[(seed - self.request.seed) % len(self.setups)]


class Trials(NamedTuple):
    briefing: Briefing
    jobs: int | None = None
    cluster: str | None = None

    def play(self, teams: Sequence[Team], games: int, seed: int, tell: Callable[[Team, GameOutcome], None]) -> None:
        """Plays that many games of each team from that seed on, and calls `tell` for each in the order of seeds."""
        decks = self.briefing.decks(teams[0])
        if not decks:
            raise BadInput("These packs hold no Hostile deck to try a team against.")
        setups = [
            self.briefing.set_up(team, decks[(seed + turn) % len(decks)])
            for turn in range(min(games, len(decks)))
            for team in teams
        ]
        if refusals := [refusal for setup in setups[:: len(teams)] for refusal in setup_refusals(setup)]:
            raise BadInput("\n  ".join(["This set-up is not legal:", *dict.fromkeys(map(str, refusals))]))
        first, request = setups[0], Request(seed=seed)
        sides = tuple(CardGame(first, seed).sides)
        in_turn = _TeamsInTurn(
            first.scenario, first.scenario, {}, (0,), request, {OTHERS: DEFAULT_BOT}, first, sides, False, setups
        )

        def watch(played: Round) -> None:
            summary = played[0].summary
            spare = max(self.briefing.mission.time - summary["turns"], 0)
            tell(teams[(summary["seed"] - seed) % len(teams)], GameOutcome(summary["outcome"] == "success", spare))

        try:
            Simulation([in_turn], games * len(teams)).run(self.jobs, self.cluster, watch)
        except CutShort:
            raise
        except Crash as crash:  # No command can play it again without the team, which has no file.
            team = team_text(teams[(crash.seed - seed) % len(teams)], self.briefing.situation)
            raise Crash(f"{str(crash).splitlines()[0]}\nThe team was:\n{team}", crash.seed, crash.trace) from None

    def rate(self, team: Team, games: int, seed: int, advance: Callable[[int], None] = lambda _: None) -> WinCount:
        won = []

        def count(_: Team, outcome: GameOutcome) -> None:
            won.append(outcome.won)
            advance(1)

        self.play([team], games, seed, count)
        return WinCount(sum(won), games)

    def advise(self, team: Team, swap: Swap | None, games: int, advance: Callable[[int], None]) -> Advice:
        """Measures the team with and without the swap, always on the same seeds."""
        rate = self.rate(team, games, ADVICE_SEED, advance)
        return Advice(rate, swap, self.rate(swap.team, games, ADVICE_SEED, advance) if swap else None)
