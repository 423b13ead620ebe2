"""Environments for reinforcement learning. An episode is one deal, and an action is a card's index.

`VectorEnv` needs nothing more than NumPy. The modules `trickbit.envs.pettingzoo` and
`trickbit.envs.gymnasium` need the extra `pettingzoo`.
"""

from trickbit.envs._observation import (
    ACTIONS,
    OBSERVATION_VERSION,
    decode,
    observation_shape,
    observe,
)
from trickbit.envs._vector import Step, VectorEnv
from trickbit.kozel._learning import KozelOptions

__all__ = [
    "ACTIONS",
    "OBSERVATION_VERSION",
    "KozelOptions",
    "Step",
    "VectorEnv",
    "decode",
    "observation_shape",
    "observe",
]
