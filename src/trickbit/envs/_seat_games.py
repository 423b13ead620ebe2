"""Many games, each played from one seat against bots: what Gymnasium and SB3 are given."""

from collections.abc import Sequence
from typing import Any, NamedTuple, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from trickbit._base import checks
from trickbit._base.errors import TrickbitError
from trickbit._core import envs as core
from trickbit._core.job import Job
from trickbit.envs import _single
from trickbit.envs._task import Task
from trickbit.envs._vector import VectorEnv

# isort: split
from gymnasium import spaces


class Outcome(NamedTuple):
    """Of one step. A game that has `ended` is at the start of its next deal."""

    rewards: NDArray[np.float64]
    ended: NDArray[np.bool_]
    last_observations: _single.Observation  # a row for each game that ended
    forfeits: dict[int, str]  # by game, why its action was illegal


class _OwnSeeds(VectorEnv):
    _own_seeds = True


class SeatGames:
    """Game `i` has the deals of a `SeatEnv` that was given the seed plus `i`."""

    def __init__(
        self,
        game: str,
        n: SupportsIndex,
        *,
        seat: SupportsIndex = 0,
        bots: Any = "rules",
        count: SupportsIndex | None = None,
        illegal: str = "forfeit",
        workers: SupportsIndex = 1,
        **options: Any,
    ) -> None:
        task = Task(game, options)
        self._seat = checks.integer(seat, "seat", 0, task.seats - 1)
        self._raises = _single.raises(illegal)
        seated = _single.opponents(task, self._seat, bots)
        self._env = _OwnSeeds(game, n, bots=seated, count=count, workers=workers, **options)
        self.observation_space = _single.observation_space(task.encoding)
        self.action_space = spaces.Discrete(task.encoding.actions)

    def __len__(self) -> int:
        return len(self._env)

    def seed(self, seed: Any) -> int:
        """Starts the first deals of a seed, or of a list of seeds, and returns the first seed."""
        seeds = checks.exactly(seed, len(self), "seed") if isinstance(seed, Sequence) else [seed]
        first = seeds[0]
        if first is None or seeds != [first + i for i in range(len(seeds))]:
            raise TrickbitError('seeds that do not count up by one need vectorization_mode="sync"')
        self._env.reset(first)
        return int(first)

    def skip(self, chosen: NDArray[np.bool_]) -> None:
        """The chosen games give up their deals for the next."""
        orders = np.where(chosen, core.SKIP, core.WAIT).astype(np.uint8)
        self._env._step(np.zeros_like(orders), orders, Job())

    def masks(self) -> NDArray[np.bool_]:
        return self._env.buffers.masks.copy()

    def observations(self) -> _single.Observation:
        """In new arrays, since learners keep them."""
        planes = self._env.buffers.observations.copy()
        return {"observation": planes, "action_mask": self.masks().view(np.int8)}

    def step(self, actions: ArrayLike, waiting: NDArray[np.bool_] | None = None) -> Outcome:
        """Acts in each game that is not `waiting`."""
        env, buffers = self._env, self._env.buffers
        given = env._actions(actions)
        orders = np.full(len(env), core.ACT, np.uint8)
        if not self._raises:
            # Action 0 is never legal, so it stands for any number that is out of range.
            within = np.where((given >= 0) & (given < buffers.masks.shape[1]), given, 0)
            orders[~buffers.masks[np.arange(len(env)), within]] = core.SKIP
        if waiting is not None:
            orders[waiting] = core.WAIT
        lost = orders == core.SKIP
        deals = {int(i): env.state(i) for i in np.flatnonzero(lost)}
        planes_before, masks_before = buffers.observations[lost], buffers.masks[lost]

        env._step(given, orders, Job())
        rewards = buffers.rewards[:, self._seat].astype(np.float64)
        ended = buffers.done | lost
        planes = buffers.final_observations[ended, self._seat]
        masks = np.zeros((len(planes), buffers.masks.shape[1]), np.int8)
        if deals:
            planes[lost[ended]] = planes_before
            masks[lost[ended]] = masks_before
            rewards[lost] = [env._task.episodes.reward_range(deal)[0] for deal in deals.values()]
        forfeits = {i: str(env._refusal(deal, int(given[i]))) for i, deal in deals.items()}
        return Outcome(rewards, ended, {"observation": planes, "action_mask": masks}, forfeits)
