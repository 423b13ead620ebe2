"""Observations: what a seat knows, as planes of 64 bytes."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from trickbit import _games
from trickbit._base import batches
from trickbit._base.batches import first_true, place
from trickbit._base.errors import TrickbitError, located
from trickbit._core import envs as core
from trickbit._core.cards import Card, Hand
from trickbit._game.learning import Encoding
from trickbit.tricks._learning import ENCODING as TRICKS

OBSERVATION_VERSION: int = core.VERSION
"""Goes up whenever a plane or a fact moves or changes its meaning. Store it with a model."""

ACTIONS: int = core.COLUMNS
"""The width of a plane, and the number of actions that are cards: such an action is `int(card)`."""


def encodings() -> dict[str, Encoding]:
    """By the game's name, for each game that has one."""
    listed = {game.name: game.encoding for game in _games.GAMES.values() if game.encoding}
    return listed | {"tricks": TRICKS}


def observation_shape(game: str) -> tuple[int, int]:
    """The planes and columns of one observation of the game with this name."""
    if game == "tricks":
        return TRICKS.shape
    found = _games.named(game)
    return found.needed(found.encoding, "observations").shape


def observe(view: Any, out: NDArray[np.uint8] | None = None) -> NDArray[np.uint8]:
    """A seat's view of a deal as `uint8[planes, 64]`, exactly as the environments give it.

    Args:
        view: A deal's view. A list of them gives `uint8[n, planes, 64]`, and so does a `States`,
            for the seat on turn in each.
        out: A contiguous array to write to and return.
    """
    if found := _viewed(view.__class__):
        encoding, shape = found
        planes = np.empty(shape, np.uint8) if out is None else _room(out, shape)
        encoding.write(view, planes)
        return planes
    first = view[0] if isinstance(view, list | tuple) and view else view
    if found := _viewed(first.__class__):
        return _observe_each(found[0], list(view), out)
    for encoding in encodings().values():
        if encoding.write_states and type(view) is encoding.states:
            planes = _room(out, (len(view), *encoding.shape))
            encoding.write_states(view, planes)
            return planes
    raise TypeError(
        "view must be a deal's view, such as state.view(seat) or a match view's .deal, a list of "
        f"one or more of those, or a States, not {type(first).__name__}"
    )


@lru_cache(maxsize=64)
def _viewed(kind: type) -> tuple[Encoding, tuple[int, int]] | None:
    """The encoding of a class of views, with its shape, since a bot asks for both at every move."""
    found = (encoding for encoding in encodings().values() if issubclass(kind, encoding.view))
    return next(((encoding, encoding.shape) for encoding in found), None)


def _observe_each(encoding: Encoding, views: list[Any], out: object) -> NDArray[np.uint8]:
    for index, view in enumerate(views):
        if not isinstance(view, encoding.view):
            raise TypeError(f"view[{index}] is not a view of the same game's deal as view[0]")
    planes = _room(out, (len(views), *encoding.shape))
    for view, row in zip(views, planes, strict=True):
        encoding.write(view, row)
    return planes


def _room(out: Any, shape: tuple[int, ...]) -> NDArray[np.uint8]:
    if out is None:
        return batches.allocate(shape, np.uint8)
    batches.check_out(out, shape, np.uint8)
    if not out.flags.c_contiguous:
        raise TrickbitError("out must be contiguous")
    return out  # type: ignore[no-any-return]


def decode(observation: ArrayLike) -> dict[str, Any]:
    """One observation of any game by name, in the order of its planes.

    A plane of cards is a `Hand`, "order" is the cards played as a tuple, and each fact is an int.
    """
    planes = batches.plain(observation, "an observation")
    if planes.dtype.kind not in "iuf":
        raise TypeError(f"an observation must hold numbers, not {planes.dtype}")
    shapes = {encoding.shape: game for game, encoding in encodings().items()}
    if planes.shape not in shapes:
        wanted = " or ".join(f"{shape} for {game}" for shape, game in shapes.items())
        raise TrickbitError(f"one observation has the shape {wanted}, not {planes.shape}")
    encoding = encodings()[shapes[planes.shape[0], planes.shape[1]]]
    fits = (planes >= 0) & (planes <= encoding.upper_bounds()) & (planes == np.floor(planes))
    if (wrong := first_true(~fits)) is not None:
        where = place("observation", wrong, planes.shape)
        raise TrickbitError(f"{where} cannot be {planes.flat[wrong]}")

    decoded: dict[str, Any] = {}
    for name, plane in zip(encoding.sets, planes, strict=False):
        with located(f"plane {name}"):
            decoded[name] = Hand(np.flatnonzero(plane).tolist())
    played = sorted(np.flatnonzero(planes[-2]).tolist(), key=lambda card: planes[-2, card])
    with located("plane order"):
        if planes[-2, played].tolist() != list(range(1, len(played) + 1)):
            raise TrickbitError("it does not count from 1 without gaps or repeats")
        decoded["order"] = tuple(map(Card, played))
    return decoded | {name: int(planes[-1, i]) for i, name in enumerate(encoding.facts)}
