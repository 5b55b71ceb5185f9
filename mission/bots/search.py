"""The bot `search`, for any module: it tries the tactical bot's best moves on clones with dice of their own."""

import random
from collections.abc import Callable, Hashable, Sequence
from math import fsum, inf, sqrt
from typing import NamedTuple

from mission.core.faces import BotMaker
from mission.core.game import AnyGame
from mission.core.moves import Move

BUDGET = 64  # Play-outs for one choice, at most.
CANDIDATES = 4
SHARE = 8  # Play-outs that the budget must hold for each candidate.
EVIDENCE = 1.0  # Standard errors by which a move must lead when the budget is spent.
TRIFLE = 0.003  # A lead that is not worth having.
SETTLED = 0.04  # So near to the best value, there is nothing to find.


class Patience(NamedTuple):
    first_look: int  # Play-outs of a move before it may be given up.
    fewest: int  # Play-outs of a move before it may be preferred.
    proof: float  # Standard errors of a lead that ends the search at once.


# A result is all or nothing, so it says less of a move than an estimate does.
WITH_RESULTS, WITH_ESTIMATES = Patience(3, SHARE, 2.5), Patience(2, 6, 1.5)


class PlayOutScore(NamedTuple):
    value: float
    progress: int | None = None  # Where the value is an estimate, how far the side had come.


class MoveTrial:
    """A move's play-outs. The nth of every move meets the same dice, so their differences hold less luck."""

    def __init__(self, move: Move) -> None:
        self.move = move
        self.scores: list[PlayOutScore] = []
        self.values: list[float] = []

    def add(self, score: PlayOutScore, usual: "MoveTrial") -> None:
        """Putting a danger off always looks good to an estimate that underrates it, so that earns no lead."""
        self.scores.append(score)
        theirs = usual.scores[len(self.values)]
        lags = score.progress is not None and theirs.progress is not None and score.progress < theirs.progress
        self.values.append(min(score.value, theirs.value) if lags else score.value)

    def mean(self) -> float:
        return fsum(self.values) / len(self.values)

    def lead(self, usual: "MoveTrial") -> tuple[float, float]:
        """How far it is ahead of the usual move, and the standard error of that."""
        gaps = [mine - theirs for mine, theirs in zip(self.values, usual.values, strict=False)]
        lead = fsum(gaps) / len(gaps)
        if len(gaps) < 2:
            return lead, inf
        return lead, sqrt(fsum((gap - lead) ** 2 for gap in gaps) / (len(gaps) - 1) / len(gaps))

    def margin(self, usual: "MoveTrial", errors: float) -> float:
        """What is left of its lead when that many standard errors are put down to luck."""
        lead, error = self.lead(usual)
        return lead - errors * error - TRIFLE


class Memory:
    """What one turn's play-outs have found. Their seeds are kept for the turn, so later ones meet it again."""

    def __init__(self, occasion: Hashable) -> None:
        self.occasion = occasion
        self.seeds: list[int] = []
        self.met: dict[Hashable, Met] = {}
        self.counts: dict[str, int] | None = None  # Where play-outs take up each stream, to meet what earlier ones did.


class Met:
    """A position that a play-out has reached."""

    def __init__(self, counts: dict[str, int]) -> None:
        self.counts = counts  # How far each stream had run on the first way here.
        self.choice: Move | None = None
        self.scores: dict[Hashable, PlayOutScore] = {}  # By the dice that are to come.


class SearchBot:
    """The policy names the candidates and plays them forward. Its own move stands unless another proves better."""

    def __init__(self, seed: int, policy: BotMaker, budget: int = BUDGET) -> None:
        self.chance = random.Random(seed)
        self.policy = policy
        self.guide = policy(self.chance.getrandbits(32))
        self.budget = budget
        self.prospects: Callable[[AnyGame], float] | None = getattr(self.guide, "prospects", None)
        self.position: Callable[[AnyGame], Hashable | None] | None = getattr(self.guide, "position", None)
        self.progress: Callable[[AnyGame], int] | None = getattr(self.guide, "progress", None)
        self.trials: list[MoveTrial] = []  # Of the last choice, the usual move first.
        self.memory = Memory(None)

    def choose(self, game: AnyGame) -> Move:
        usual, *rivals = self.trials = [MoveTrial(move) for move in self._candidates(game)]
        left, occasion = self.budget, (game.turn, game.actor)
        first_look, fewest, proof = WITH_ESTIMATES if self.prospects else WITH_RESULTS
        if not self.position or self.memory.occasion != occasion:
            self.memory = Memory(occasion)
        if rivals:
            if self.position and (met := self.memory.met.get(self.position(game))):
                self.memory.counts = met.counts
            self._extend(game, usual, first_look)
            if usual.mean() > 1 - SETTLED:
                return usual.move
        played = 0
        while rivals and left > len(rivals):
            played += 1
            for trial in (usual, *rivals):
                self._extend(game, trial, played)
            left -= 1 + len(rivals)
            if played >= first_look:
                # The longer a move has been tried, the more it must show to be tried further.
                rivals = [trial for trial in rivals if trial.margin(usual, 0.0 if played < fewest else 0.3) > 0]
            if played >= fewest and any(trial.margin(usual, proof) > 0 for trial in rivals):
                break
        proven = [trial for trial in rivals if len(trial.values) >= fewest and trial.margin(usual, EVIDENCE) > 0]
        return max(proven, key=MoveTrial.mean, default=usual).move

    def explain(self, game: AnyGame, move: Move) -> str:
        """The reason for the move that it has just chosen."""
        trial = next((trial for trial in self.trials if trial.move == move and trial.values), None)
        if trial and trial is not (usual := self.trials[0]):
            return (
                f"Over {len(trial.values)} play-outs with the same dice it scored {trial.mean():.0%}, "
                f"against {trial.mean() - trial.lead(usual)[0]:.0%} for '{usual.move}'."
            )
        reason: str = self.guide.explain(game, move) if hasattr(self.guide, "explain") else ""
        played = sum(len(each.values) for each in self.trials)
        tried = f"No other move proved better in {played} play-outs." if trial else ""
        return f"{reason} {tried}".strip() or "There was nothing to weigh it against."

    def _candidates(self, game: AnyGame) -> Sequence[Move]:
        moves = game.moves()
        if len(moves) == 1:
            return moves
        if hasattr(self.guide, "shortlist"):
            listed = list(self.guide.shortlist(game)) or [self.guide.choose(game)]
        else:
            listed = [self.guide.choose(game), *self.chance.sample(moves, min(len(moves), CANDIDATES))]
        room = min(self.budget // SHARE, max(CANDIDATES, self.budget // (2 * SHARE)))
        return list(dict.fromkeys(listed))[: max(room, 1)]

    def _extend(self, game: AnyGame, trial: MoveTrial, play_outs: int) -> None:
        seeds = self.memory.seeds
        while len(seeds) < play_outs:
            seeds.append(self.chance.getrandbits(64))
        for seed in seeds[len(trial.values) : play_outs]:
            trial.add(self._play_out(game, trial.move, seed), self.trials[0])

    def _play_out(self, game: AnyGame, move: Move, seed: int) -> PlayOutScore:
        """To the end, or only to the next turn if the policy can judge a position."""
        side, twin, player = game.actor, game.clone(seed), self.policy(seed // 2**32)
        twin.dice_by_roller = True
        if self.memory.counts:
            twin.state.counts = self.memory.counts.copy()
        twin.play(move)
        path: list[tuple[Met, Hashable]] = []
        dice: Hashable
        score = None
        while score is None:
            if twin.result is not None:
                score = PlayOutScore(twin.result.values[side])
            elif self.prospects and twin.turn > game.turn:
                score = PlayOutScore(self.prospects(twin), self.progress(twin) if self.progress else None)
            elif self.position and (reached := self.position(twin)) is not None:
                counts = twin.state.counts
                met, dice = self.memory.met.setdefault(reached, Met(counts.copy())), (seed, frozenset(counts.items()))
                if (score := met.scores.get(dice)) is None:
                    path.append((met, dice))
                    if met.choice is None:
                        met.choice = player.choose(twin)
                    twin.play(met.choice)
            else:
                twin.play(player.choose(twin))
        for met, dice in path:
            met.scores[dice] = score
        return score
