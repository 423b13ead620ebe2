"""What the PettingZoo and Gymnasium environments share: one deal at a time, as a `State`."""

from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

from trickbit import duel, kozel
from trickbit._base import checks
from trickbit._base.errors import TrickbitError
from trickbit.envs._episodes import Episodes, KozelOptions
from trickbit.envs._observation import ACTIONS, observe, upper_bounds
from trickbit.envs._vector import VectorEnv

try:
    from gymnasium import logger, spaces
except ImportError as error:
    error.add_note('These environments need an extra: pip install ".[pettingzoo]"')
    raise

Observation: TypeAlias = dict[str, NDArray[Any]]
RENDER_MODES = ["ansi", "human"]


class Dealer:
    """Starts the same deals as game 0 of a `VectorEnv`."""

    def __init__(self, game: str, options: KozelOptions) -> None:
        self.episodes = Episodes.of(game, options)
        self._deals = VectorEnv(game, 1, **options)

    def deal(self, seed: SupportsIndex | None) -> kozel.State | duel.State:
        """The first deal of `seed`, or with no seed the next deal."""
        self._deals.reset(seed)
        return self._deals.state(0)


def observation_space(game: str) -> spaces.Dict:
    """The space of what `observation` returns."""
    planes = spaces.Box(0, upper_bounds(game), dtype=np.uint8)
    return spaces.Dict(observation=planes, action_mask=spaces.Box(0, 1, (ACTIONS,), np.int8))


def observation(state: kozel.State | duel.State, seat: int) -> Observation:
    """A seat's planes, and a mask that is empty unless it is on turn."""
    view, mask = state.view(seat), np.zeros(ACTIONS, np.int8)
    mask[[int(card) for card in view.legal()]] = 1
    return {"observation": observe(view), "action_mask": mask}


def render_mode(mode: object) -> str | None:
    """None, or one of RENDER_MODES."""
    if mode is None or (isinstance(mode, str) and mode in RENDER_MODES):
        return mode
    raise TrickbitError(f'render_mode must be "ansi", "human" or None, not {checks.brief(mode)}')


def render(thing: object, mode: str | None) -> str | None:
    """Returns the text for "ansi", and prints it for "human"."""
    if mode == "ansi":
        return str(thing)
    if mode == "human":
        print(thing, end="\n\n")
    else:
        logger.warn('There is nothing to render: pass render_mode="ansi" or "human".')
    return None
