"""Many games, on the same seeds for every variant."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from functools import partial
from numbers import Integral
from os import PathLike
from typing import Any
from warnings import warn

from cards.errors import BadInput
from mission.bots.lineup import DEFAULT_BOT, OTHERS, Lineup
from mission.core.errors import Crash
from mission.core.faces import BotMaker
from mission.core.module import Request
from mission.core.scenarios import listed_paths, read_seed
from mission.headless.batches import Round, SeedBatches, play_batch
from mission.headless.interrupts import interrupt_held
from mission.headless.tally import Tally
from mission.headless.variants import Variant, list_variants
from mission.headless.workers import WorkersLost, on_workers

GAMES = 1000
MOST_GAMES = 10**12
MOST_WARNINGS = 20  # Each seed may have a set-up of its own.

File = str | PathLike[str]


class CutShort(Crash):
    """The workers were lost. The games that were finished before that still count."""


class Simulation:
    """Game `i` has the seed `seed + i`. Games are counted in that order, so a run that stops early is a shorter run."""

    def __init__(self, variants: Sequence[Variant], games: int, seed: int | None = None) -> None:
        if isinstance(games, bool) or not isinstance(games, Integral) or not 1 <= int(games) <= MOST_GAMES:
            raise BadInput(f"The number of games must be a whole number from 1 to {MOST_GAMES:,}, not {games!r}.")
        self.variants: Sequence[Variant] = variants
        first = variants[0].request.seed if seed is None else seed
        self.seeds: range = range(first, first + int(games))
        self.tallies: list[Tally] = []
        self._warned: dict[str, bool] = {warning: False for each in variants for warning in each.setup.warnings}
        for variant in variants:
            self.tallies.append(Tally(variant, self.tallies))

    @property
    def played(self) -> int:
        return self.tallies[0].games

    def warnings(self) -> list[str]:
        """Returns the warnings that have not been returned before. Call it before the games, and again after them."""
        new = [warning for warning, given in self._warned.items() if not given]
        self._warned = dict.fromkeys(self._warned, True)
        return new

    def run(self, jobs: int | None, cluster: str | None, watch: Callable[[Round], None] | None = None) -> None:
        batches = SeedBatches(self.variants, self.seeds)
        try:
            with closing(on_workers(play_batch, batches, jobs, cluster)) as results:
                for finished in results:
                    batches.learn(finished)
                    with interrupt_held():
                        for games in finished.rounds:
                            self._count(games, watch)
                    if finished.crash:
                        raise finished.crash
        except WorkersLost as error:
            first, last = self.seeds[self.played], batches.left.start - 1
            raise CutShort(f"{error} while the seeds {first} to {last} were being played.", first) from error

    def _count(self, games: Round, watch: Callable[[Round], None] | None) -> None:
        for tally in self.tallies:
            tally.add(games)
        for warning in (warning for played in games for warning in played.warnings):
            if len(self._warned) < MOST_WARNINGS:
                self._warned.setdefault(warning, False)
        if watch:
            watch(games)

    def to_json(self) -> list[dict[str, Any]]:
        return [tally.to_json() for tally in self.tallies if tally.games]


def simulate(
    scenarios: File | Sequence[File],
    games: int = GAMES,
    *,
    bot: str | BotMaker | Lineup = DEFAULT_BOT,
    seed: int | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    options: Mapping[str, object] | None = None,
    packs: File | Sequence[File] = (),
    vary: Mapping[str, Sequence[Any]] | None = None,
) -> list[dict[str, Any]]:
    """Play many games, and return what `mission simulate --json` prints: one dict for each variant.

    `bot` is a name, a class, or a dict of them by side. `vary` gives the values to compare for an option, a card's
    field such as "mission.time", "team" or "bot". Raises BadInput, or Crash with the seed of a game that raised.
    """
    seed = read_seed(seed)
    requests = [
        Request(scenario=scenario, seed=seed, options=options or {}, packs=listed_paths(packs))
        for scenario in listed_paths(scenarios)
    ]
    lineup = bot if isinstance(bot, Mapping) else {OTHERS: bot}
    simulation = Simulation(list_variants(requests, lineup, vary or {}, partial(warn, stacklevel=3)), games)
    for warning in simulation.warnings():
        warn(warning, stacklevel=2)
    try:
        simulation.run(jobs, cluster)
    except Crash as error:
        error.add_note(error.trace)  # A worker's traceback does not travel with its exception.
        raise
    for warning in simulation.warnings():
        warn(warning, stacklevel=2)
    return simulation.to_json()
