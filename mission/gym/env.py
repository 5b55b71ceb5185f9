"""The environment: one step is one move."""

from os import PathLike
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

import mission
from mission.cardgame.rules.game import CardGame
from mission.cardgame.view.view import CardModel
from mission.core.moves import Begin
from mission.gym.actions import action_table, as_in_table, crowded
from mission.gym.observations import feature_names, numbers

Observation = NDArray[np.float32]
MOST_STEPS = 10_000  # Far beyond any game; an agent that ignores the mask could go on for ever.
LARGEST = 999


class MissionEnv(gymnasium.Env[Observation, np.int64]):
    def __init__(
        self, scenario: str | PathLike[str] = "first-contact", render_mode: str | None = None, **arguments: Any
    ) -> None:
        """The other arguments are those of `mission.new_game`."""
        if render_mode is not None:
            # Tools that offer a mode unasked, such as Stable-Baselines3, try again without it after a TypeError.
            raise TypeError(f"Mission-v0 draws nothing, so it takes no render_mode, not even '{render_mode}'.")
        game = mission.new_game(scenario, 0, **arguments)
        if not isinstance(game, CardGame):
            raise mission.BadInput(f"Mission-v0 plays the card game, and {scenario} is for {game.setup.module}.")
        self.game, self.render_mode = game, render_mode
        crowd = crowded(CardGame(game.setup))
        self._moves = action_table(crowd)
        self._actions = {move: index for index, move in enumerate(self._moves)}
        self.action_names = [str(move) for move in self._moves]
        self.feature_names = feature_names(crowd)
        self._features = {name: index for index, name in enumerate(self.feature_names)}
        self.action_space = gymnasium.spaces.Discrete(len(self._moves))
        self.observation_space = gymnasium.spaces.Box(-LARGEST, LARGEST, (len(self.feature_names),), np.float32)
        self._view, self._steps = CardModel(), 0

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self.game = CardGame(self.game.setup, int(self.np_random.integers(2**52)) if seed is None else seed)
        self.game.play(Begin())
        self._steps = 0
        return self._observe(), self._info()

    def step(self, action: np.int64) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        move, reward = self._legal().get(int(action)), 0.0
        if move is not None:
            self.game.play(move)
            reward = float(self.game.result is not None and self.game.result.outcome == "success")
        self._steps += 1
        over, info = self.game.result is not None, {**self._info(), "refused": move is None}
        return self._observe(), reward, over, self._steps >= MOST_STEPS and not over, info

    def action_masks(self) -> NDArray[np.bool_]:
        mask = np.zeros(len(self._moves), np.bool_)
        mask[list(self._legal())] = True
        return mask

    def _legal(self) -> dict[int, mission.Move]:
        return {self._actions[as_in_table(move)]: move for move in self.game.moves()}

    def _info(self) -> dict[str, Any]:
        return {"action_mask": self.action_masks().astype(np.int8)}  # As `Discrete.sample` takes it.

    def _observe(self) -> Observation:
        observation = np.zeros(len(self._features), np.float32)
        for name, value in numbers(self._view.board(self.game)):
            if value and name in self._features:
                observation[self._features[name]] += value
        return observation.clip(-LARGEST, LARGEST)
