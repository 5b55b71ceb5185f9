"""A batch is the work that one worker gets at a time: a run of seeds, each played under every variant."""

import time
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct

from mission.bots.lineup import by_side, find_bot, seat_bots
from mission.bots.playing import crash, play_on
from mission.core import registry
from mission.core.errors import Crash
from mission.core.events import Event
from mission.core.game import Setup
from mission.core.result import CardUse, Casualty, Result
from mission.core.scenarios import create_game
from mission.headless.variants import Variant

BATCH_SECONDS = 0.25  # Long enough to hide the cost of sending it, short enough for a lively progress bar.
MOST_SEEDS = 200


class GameSummary(Struct, frozen=True):
    """One finished game."""

    summary: dict[str, Any]
    result: Result
    casualties: tuple[Casualty, ...]
    warnings: tuple[str, ...] = ()
    cards: Mapping[str, CardUse] = {}


Round = list[GameSummary]  # The games of one seed, one for each variant.


class Batch(Struct, frozen=True):
    variants: Sequence[Variant]
    setups: dict[int, list[Setup]]  # By seed. They are made here, since a worker may lack the user's files.
    folder: str  # Where a user's bot may be.


class BatchResult(Struct, frozen=True):
    rounds: list[Round]
    seconds: float
    crash: Crash | None = None  # The crash that ended the batch early, if one did.


class SeedBatches:
    """Cuts the seeds into batches, sized by how long games have taken so far. Sizes change no result."""

    def __init__(self, variants: Sequence[Variant], seeds: range) -> None:
        self.variants = variants
        self.left = seeds
        self.folder = str(Path.cwd())
        self.played = 0
        self.seconds = 0.0

    def __iter__(self) -> Iterator[Batch]:
        while self.left:
            fitting = int(BATCH_SECONDS * self.played / self.seconds) if self.seconds else 1
            size = max(1, min(fitting, MOST_SEEDS, 2 * self.played))
            seeds, self.left = self.left[:size], self.left[size:]
            setups = {seed: [variant.setup_for(seed) for variant in self.variants] for seed in seeds}
            yield Batch(self.variants, setups, self.folder)

    def learn(self, finished: BatchResult) -> None:
        self.played += len(finished.rounds)
        self.seconds += finished.seconds

    def seconds_left(self) -> float:
        return len(self.left) * self.seconds / self.played if self.played else 0.0


def play_batch(batch: Batch) -> BatchResult:
    for variant in batch.variants:  # A bot that this worker cannot load is bad input, not a crash.
        for bot in by_side(variant.lineup, variant.sides).values():
            find_bot(bot, variant.setup.module, batch.folder)
    began = time.perf_counter()
    rounds = []
    try:
        for seed, setups in batch.setups.items():
            pairs = zip(batch.variants, setups, strict=True)
            rounds.append([_play(variant, setup, seed, batch.folder) for variant, setup in pairs])
    except Crash as error:
        return BatchResult(rounds, time.perf_counter() - began, error)
    return BatchResult(rounds, time.perf_counter() - began)


def _play(variant: Variant, setup: Setup, seed: int, folder: str) -> GameSummary:
    try:
        game = create_game(setup, seed)
        events: list[Event] = []
        play_on(game, seat_bots(variant.lineup, game, folder), lambda move: events.extend(game.play(move)))
        assert game.result is not None
        warnings, card_uses = setup.warnings if variant.by_seed else (), registry.module(setup.module).load_card_uses()
        cards = card_uses(game, events) if card_uses else {}
        return GameSummary(game.summary(), game.result, tuple(game.casualties()), warnings, cards)
    except (Exception, SystemExit) as error:
        raise crash(error, variant.name, seed, f"{variant.command()} --seed {seed}") from error
