"""The games as PettingZoo AEC environments, with an agent for each seat."""

import copy
from typing import Any

from trickbit._base import checks
from trickbit._base.arguments import CardLike
from trickbit._base.errors import TrickbitError
from trickbit.envs import _single
from trickbit.envs._observation import OBSERVATION_VERSION

# isort: split
from gymnasium import spaces
from pettingzoo import AECEnv  # type: ignore[import-untyped]

__all__ = ["CardEnv", "env"]


class CardEnv(AECEnv):  # type: ignore[misc]
    """One deal an episode, for the agents "player_0", "player_1" and so on, who are the seats.

    An observation is a dict of "observation", the planes, and "action_mask". An illegal action
    raises `IllegalMove` and changes nothing. Rendering shows all the hands.
    """

    def __init__(self, game: str, *, render_mode: str | None = None, **options: Any) -> None:
        super().__init__()
        self._dealer = _single.Dealer(game, options)
        task = self._dealer.task
        self._deal: Any = None
        self.render_mode = _single.render_mode(render_mode, _single.RENDER_MODES)
        self.metadata = {
            "name": f"trickbit_{task.game.name}_v{OBSERVATION_VERSION}",
            "render_modes": list(_single.RENDER_MODES),
            "render_fps": 1,
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(task.seats)]
        self.agents: list[str] = []
        self.observation_spaces = {
            a: _single.observation_space(task.encoding) for a in self.possible_agents
        }
        self.action_spaces = {
            agent: spaces.Discrete(task.encoding.actions) for agent in self.possible_agents
        }

    def __copy__(self) -> "CardEnv":
        return copy.deepcopy(self)  # a shallow copy would play on the same deal

    @property
    def deal(self) -> Any:
        """A copy of the deal, with all hands open."""
        return self._current().copy()

    def _current(self) -> Any:
        if self._deal is None:
            raise TrickbitError("there is no deal yet: call reset() first")
        return self._deal

    def _seat(self, agent: str) -> int:
        if agent not in self.possible_agents:
            names = ", ".join(self.possible_agents)
            raise TrickbitError(f"unknown agent {checks.brief(agent)}: choose from {names}")
        return self.possible_agents.index(agent)

    def observation_space(self, agent: str) -> spaces.Dict:
        """The space of an agent's observations."""
        return self.observation_spaces[self.possible_agents[self._seat(agent)]]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """The 64 card indices, and after them any actions that are not cards."""
        return self.action_spaces[self.possible_agents[self._seat(agent)]]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start the first deal of `seed`, or with no seed the next deal.

        With `options={"state": state}`, start from a copy of that state.
        """
        given = self._dealer.given(_single.warn_of_unused(options, "state"))
        self._deal = self._dealer.deal(seed, given)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[self._deal.turn]
        self._skip_agent_selection = None
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> _single.Observation:
        """What an agent sees now, on turn or not."""
        return _single.observation(self._dealer.task.encoding, self._current(), self._seat(agent))

    def step(self, action: CardLike | None) -> None:
        """Act for the selected agent, or None once the deal is over."""
        deal = self._current()
        if not self.agents:
            raise TrickbitError("the episode is over: call reset()")
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            if action is not None:
                raise TrickbitError(f"{self.agent_selection} is done, so its action must be None")
            self._was_dead_step(action)
            return
        if action is None:
            raise TypeError(f"{self.agent_selection} must act, so its action cannot be None")
        task = self._dealer.task
        deal.play(task.encoding.action(action))
        self.agent_selection = self.possible_agents[deal.turn]
        if deal.is_over:
            rewards = task.episodes.rewards(deal)
            for agent in self.agents:
                self.rewards[agent] = float(rewards[self._seat(agent)])
                self.terminations[agent] = True
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The deal as text: returned for "ansi", printed for "human"."""
        return _single.render(self._current(), self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""


def env(game: str, *, render_mode: str | None = None, **options: Any) -> CardEnv:
    """An AEC environment for one game.

    Args:
        game: Its name, such as "kozel" or "duel".
        render_mode: "ansi", "human" or None.
        **options: See `KozelOptions`. Duel has none.
    """
    return CardEnv(game, render_mode=render_mode, **options)
