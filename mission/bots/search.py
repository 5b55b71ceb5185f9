"""The bot `search`, for any module: it tests the tactical bot's best moves by play-outs with fresh dice."""

import random
from collections.abc import Callable, Hashable, Sequence
from math import fsum, inf, sqrt
from typing import NamedTuple

from mission.core.faces import BotMaker
from mission.core.game import AnyGame
from mission.core.moves import Move

BUDGET = 64  # Play-outs for one choice, at most.
CANDIDATES = 4
SHARE = 8  # The search tries at most one move for this many play-outs of its budget.
EVIDENCE = 1.0  # Standard errors by which a move must lead when the budget is spent.
TRIFLE = 0.003  # A move that leads by less than this is not preferred.
SETTLED = 0.04  # If the usual move is this near to a sure win, the search stops.


class Patience(NamedTuple):
    first_look: int  # A move gets at least this many play-outs before it is dropped.
    fewest: int  # A move needs at least this many play-outs before it is preferred.
    proof: float  # A lead of this many standard errors ends the search at once.


# A won or lost game says less about a move than an estimate does, so more play-outs are needed.
WITH_RESULTS, WITH_ESTIMATES = Patience(3, SHARE, 2.5), Patience(2, 6, 1.5)


class PlayOutScore(NamedTuple):
    value: float
    progress: int | None = None  # Where the value is an estimate, how far the side had come.


class MoveTrial:
    """One move's play-outs. The nth play-out of every move has the same dice, which takes luck out of comparisons."""

    def __init__(self, move: Move) -> None:
        self.move = move
        self.scores: list[PlayOutScore] = []
        self.values: list[float] = []

    def add(self, score: PlayOutScore, usual: "MoveTrial") -> None:
        """Records a play-out. A move gains nothing by only delaying progress, since the estimate underrates danger."""
        self.scores.append(score)
        theirs = usual.scores[len(self.values)]
        lags = score.progress is not None and theirs.progress is not None and score.progress < theirs.progress
        self.values.append(min(score.value, theirs.value) if lags else score.value)

    def mean(self) -> float:
        return fsum(self.values) / len(self.values)

    def lead(self, usual: "MoveTrial") -> tuple[float, float]:
        """Returns how far this move is ahead of the tactical bot's, and the standard error of that lead."""
        gaps = [mine - theirs for mine, theirs in zip(self.values, usual.values, strict=False)]
        lead = fsum(gaps) / len(gaps)
        if len(gaps) < 2:
            return lead, inf
        return lead, sqrt(fsum((gap - lead) ** 2 for gap in gaps) / (len(gaps) - 1) / len(gaps))

    def margin(self, usual: "MoveTrial", errors: float) -> float:
        """Returns the move's lead, less that many standard errors."""
        lead, error = self.lead(usual)
        return lead - errors * error - TRIFLE


class Memory:
    """A cache of the positions that this turn's play-outs reached. They reuse their seeds, so positions recur."""

    def __init__(self, occasion: Hashable) -> None:
        self.occasion = occasion
        self.seeds: list[int] = []
        self.met: dict[Hashable, Met] = {}
        self.counts: dict[str, int] | None = None  # The count at which play-outs start each stream of dice.


class Met:
    """A position that a play-out has reached."""

    def __init__(self, counts: dict[str, int]) -> None:
        self.counts = counts  # The count of each stream of dice when this position was first reached.
        self.choice: Move | None = None
        self.scores: dict[Hashable, PlayOutScore] = {}  # Keyed by the dice that follow.


class SearchBot:
    """The tactical bot proposes the moves and plays the play-outs. Its move is kept unless another proves better."""

    def __init__(self, seed: int, policy: BotMaker, budget: int = BUDGET) -> None:
        self.chance = random.Random(seed)
        self.policy = policy
        self.guide = policy(self.chance.getrandbits(32))
        self.budget = budget
        self.prospects: Callable[[AnyGame], float] | None = getattr(self.guide, "prospects", None)
        self.position: Callable[[AnyGame], Hashable | None] | None = getattr(self.guide, "position", None)
        self.progress: Callable[[AnyGame], int] | None = getattr(self.guide, "progress", None)
        self.trials: list[MoveTrial] = []  # The moves tried for the last choice, with the tactical bot's first.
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
                # The more play-outs a move has had, the better it must be doing to get more.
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
        """Plays to the end of the game, or only to the next turn if the tactical bot can estimate a position."""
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
