"""The fast environment for Stable-Baselines3, which is the extra `sb3`."""

from collections.abc import Iterable
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray
from stable_baselines3.common.vec_env import VecEnv

from trickbit._base.errors import TrickbitError
from trickbit.envs._seat_games import SeatGames

__all__ = ["SeatVecEnv"]


class SeatVecEnv(VecEnv):  # type: ignore[misc]
    """Many games, each played from one seat against bots, and stepped in one call of C++.

    It takes the arguments of `envs.gymnasium.SeatVectorEnv`, and has the masks that `MaskablePPO`
    asks for. Wrap it in `VecMonitor` to log the episodes' rewards.
    """

    render_mode = None

    def __init__(self, game: str, num_envs: SupportsIndex, **arguments: Any) -> None:
        self._games = SeatGames(game, num_envs, **arguments)
        super().__init__(len(self._games), self._games.observation_space, self._games.action_space)

    def reset(self) -> dict[str, NDArray[Any]]:
        """Start each game's next deal, or after `seed()` its first."""
        if any(self._options):
            self._reset_options()
            raise TrickbitError("a game's options are given when the environment is made")
        if self._seeds[0] is None:
            self._games.skip(np.ones(self.num_envs, np.bool_))
        else:
            self._games.seed(self._seeds)
        self._reset_seeds()
        return self._games.observations()

    def step_async(self, actions: NDArray[Any]) -> None:
        """Keep the actions for `step_wait`."""
        self._actions = actions

    def step_wait(self) -> tuple[Any, NDArray[Any], NDArray[Any], list[dict[str, Any]]]:
        """Act in each game. One that ends starts its next deal at once."""
        rewards, ended, last, forfeits = self._games.step(self._actions)
        infos: list[dict[str, Any]] = [{} for _ in range(self.num_envs)]
        for row, index in enumerate(np.flatnonzero(ended)):
            infos[index]["terminal_observation"] = {name: last[name][row] for name in last}
        for game, reason in forfeits.items():
            infos[game]["illegal_move"] = reason
        return self._games.observations(), rewards.astype(np.float32), ended, infos

    def action_masks(self) -> NDArray[np.bool_]:
        """Each game's legal actions."""
        return self._games.masks()

    def env_method(self, method_name: str, *args: Any, indices: Any = None, **kwargs: Any) -> Any:
        """The games have one method of their own, `action_masks`."""
        if method_name != "action_masks":
            raise AttributeError(f"the games have no method {method_name!r}")
        return list(self.action_masks()[list(self._get_indices(indices))])

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        """The games share this object's attributes."""
        return [getattr(self, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        """The games have no attribute to set."""
        raise AttributeError(f"the games have no attribute {attr_name!r} to set")

    def env_is_wrapped(
        self, wrapper_class: type, indices: Iterable[int] | None = None
    ) -> list[bool]:
        """No game is wrapped."""
        return [False for _ in self._get_indices(indices)]

    def close(self) -> None:
        """There is nothing to release."""
