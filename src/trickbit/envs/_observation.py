"""Observations: what a seat knows, as planes of 64 bytes."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from trickbit import duel, kozel
from trickbit._base import batches, checks
from trickbit._base.batches import first_true, place
from trickbit._base.errors import TrickbitError, located
from trickbit._core import envs as core
from trickbit._core.cards import Card, Hand

OBSERVATION_VERSION: int = core.VERSION
"""Goes up whenever a plane or a fact moves or changes its meaning. Store it with a model."""

ACTIONS: int = core.COLUMNS
"""The width of a plane and of a mask. An action is a card's index, `int(card)`."""

SEATS = {"kozel": 4, "duel": 2}

_KOZEL_SEATS = ("own", "next", "partner", "previous")

# In the order of envs/planes.hpp. The planes `order` and `facts` follow the sets.
_SETS = {
    "kozel": (
        *(f"{kind}_{seat}" for kind in ("held", "played", "table") for seat in _KOZEL_SEATS),
        *(f"lacks_{seat}" for seat in _KOZEL_SEATS[1:]),
        "unseen",
        "trumps",
    ),
    "duel": tuple(
        f"{kind}_{seat}" for kind in ("held", "played", "table") for seat in ("own", "other")
    ),
}

# Each fact with its largest value.
_FACTS = {
    "kozel": {
        "seat": 3,
        "turn": 3,
        "is_over": 1,
        "points_own": 120,
        "points_other": 120,
        "barred_own": 1,
        "barred_other": 1,
        "caught_own": 1,
        "caught_other": 1,
        "trump": 3,
        "catch_penalty": 100,
        "safe_points": 60,
        "first_lead": 62,
    },
    "duel": {
        "seat": 1,
        "turn": 1,
        "is_over": 1,
        "tens_own": 26,
        "units_own": 9,
        "tens_other": 26,
        "units_other": 9,
        "bonus_own": 255,
        "bonus_other": 255,
    },
}
_LONGEST = {"kozel": 36, "duel": 54}


def game_name(game: object) -> str:
    """The name of one of the games."""
    if not isinstance(game, str) or game not in SEATS:
        raise TrickbitError(f'game must be "kozel" or "duel", not {checks.brief(game)}')
    return game


def observation_shape(game: str) -> tuple[int, int]:
    """The planes and columns of one observation of "kozel" or "duel"."""
    return core.PLANES[game_name(game)], ACTIONS


def upper_bounds(game: str) -> NDArray[np.uint8]:
    """A bound on each byte of an observation, and at least 1, so that it can divide."""
    bounds = np.ones(observation_shape(game), np.uint8)
    bounds[-2] = _LONGEST[game]
    bounds[-1, : len(_FACTS[game])] = list(_FACTS[game].values())
    return bounds


def observe(view: kozel.View | duel.View) -> NDArray[np.uint8]:
    """A seat's view of a deal as `uint8[planes, 64]`, exactly as the environments give it."""
    if isinstance(view, kozel.View):
        core.write_kozel(view, planes := np.empty(observation_shape("kozel"), np.uint8))
    elif isinstance(view, duel.View):
        core.write_duel(view, planes := np.empty(observation_shape("duel"), np.uint8))
    else:
        raise TypeError(
            f"view must be a deal's view, such as state.view(seat) or a match view's .deal, "
            f"not {type(view).__name__}"
        )
    return planes


def decode(observation: ArrayLike) -> dict[str, Any]:
    """One observation of either game by name, in the order of its planes.

    A plane of cards is a `Hand`, "order" is the cards played as a tuple, and each fact is an int.
    """
    planes = batches.plain(observation, "an observation")
    if planes.dtype.kind not in "iuf":
        raise TypeError(f"an observation must hold numbers, not {planes.dtype}")
    shapes = {observation_shape(game): game for game in SEATS}
    if planes.shape not in shapes:
        wanted = " or ".join(f"{shape} for {game}" for shape, game in shapes.items())
        raise TrickbitError(f"one observation has the shape {wanted}, not {planes.shape}")
    game = shapes[planes.shape[0], planes.shape[1]]
    fits = (planes >= 0) & (planes <= upper_bounds(game)) & (planes == np.floor(planes))
    if (wrong := first_true(~fits)) is not None:
        where = place("observation", wrong, planes.shape)
        raise TrickbitError(f"{where} cannot be {planes.flat[wrong]}")

    decoded: dict[str, Any] = {}
    for name, plane in zip(_SETS[game], planes, strict=False):
        with located(f"plane {name}"):
            decoded[name] = Hand(np.flatnonzero(plane).tolist())
    played = sorted(np.flatnonzero(planes[-2]).tolist(), key=lambda card: planes[-2, card])
    with located("plane order"):
        if planes[-2, played].tolist() != list(range(1, len(played) + 1)):
            raise TrickbitError("it does not count from 1 without gaps or repeats")
        decoded["order"] = tuple(map(Card, played))
    return decoded | {name: int(planes[-1, i]) for i, name in enumerate(_FACTS[game])}
