"""What the PettingZoo and Gymnasium environments share: one deal at a time, as a `State`."""

import warnings
from collections.abc import Mapping
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

from trickbit._base import checks
from trickbit._base.errors import TrickbitError
from trickbit._core.envs import GAME_BITS
from trickbit._game.learning import Encoding
from trickbit.envs._task import Task

try:
    from gymnasium import logger, spaces
except ImportError as error:
    error.add_note('These environments need an extra: pip install ".[pettingzoo]"')
    raise

Observation: TypeAlias = dict[str, NDArray[Any]]
RENDER_MODES = ["ansi", "human"]


class Dealer:
    """Starts the same deals as game 0 of a `VectorEnv`."""

    def __init__(self, game: str, options: Mapping[str, Any]) -> None:
        self.task = Task(game, options)
        self._seed = checks.seed(None)
        self._episode = 0

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "_deals" in state:  # the first release dealt from a VectorEnv
            _, (task, *_), is_fresh, (seed, episodes, *_), _ = state["_deals"].__getstate__()
            state = {"task": task, "_seed": seed, "_episode": int(episodes[0]) + (not is_fresh)}
        vars(self).update(state)

    def given(self, options: Mapping[str, Any]) -> Any:
        """The state that the `options` of a reset start from, or None."""
        return self.task.adopt(options["state"]) if "state" in options else None

    def deal(self, seed: SupportsIndex | None, given: Any = None) -> Any:
        """The `given` state, or else the first deal of `seed`, or with no seed the next deal."""
        if seed is not None:
            self._seed = checks.seed(seed)
            self._episode = 0
        if given is not None:
            return given
        self._episode += 1
        return self.task.episodes.deal(self._seed, (self._episode - 1) << GAME_BITS)


def observation_space(encoding: Encoding) -> spaces.Dict:
    """The space of what `observation` returns."""
    planes = spaces.Box(0, encoding.upper_bounds(), dtype=np.uint8)
    mask = spaces.Box(0, 1, (encoding.actions,), np.int8)
    return spaces.Dict(observation=planes, action_mask=mask)


def observation(encoding: Encoding, state: Any, seat: int) -> Observation:
    """A seat's planes, and a mask that is empty unless it is on turn."""
    view = state.view(seat)
    planes, mask = np.empty(encoding.shape, np.uint8), np.zeros(encoding.actions, np.int8)
    encoding.write(view, planes)
    mask[encoding.numbers(view.legal())] = 1
    return {"observation": planes, "action_mask": mask}


def render_mode(mode: object, modes: list[str]) -> str | None:
    """None, or one of `modes`."""
    if mode is None or (isinstance(mode, str) and mode in modes):
        return mode
    raise TrickbitError(f"render_mode must be one of {modes} or None, not {checks.brief(mode)}")


def opponents(task: Task, seat: int, bots: Any) -> dict[int, Any]:
    """By seat, who plays against a learner at `seat`."""
    others = [other for other in range(task.seats) if other != seat]
    given = dict(bots) if isinstance(bots, Mapping) else dict.fromkeys(others, bots)
    if set(given) != set(others):
        raise TrickbitError(f"bots must fill the seats {others}, not {list(given)}")
    return given


def raises(illegal: object) -> bool:
    """Whether an illegal action raises an error, rather than forfeits."""
    if not isinstance(illegal, str) or illegal not in ("forfeit", "raise"):
        raise TrickbitError(f'illegal must be "forfeit" or "raise", not {checks.brief(illegal)}')
    return illegal == "raise"


def warn_of_unused(options: object, known: str) -> Mapping[str, Any]:
    """The `options` of a reset. None is refused, as PettingZoo's test passes a strange one."""
    if not isinstance(options, Mapping | None):
        raise TypeError(f"options must be a dict or None, not {checks.brief(options)}")
    if unused := [key for key in options or () if key != known]:
        warnings.warn(
            f"reset() takes the option {known!r} alone, and ignores {checks.brief(unused)}. "
            "A game's options are given when the environment is made",
            stacklevel=3,
        )
    return options or {}


def render(thing: object, mode: str | None) -> str | None:
    """Returns the text for "ansi", and prints it for "human"."""
    if mode == "ansi":
        return str(thing)
    if mode == "human":
        print(thing, end="\n\n")
    else:
        logger.warn('There is nothing to render: pass render_mode="ansi" or "human".')
    return None
