"""The bodies of the answers to which each game adds its own part."""

from typing import Any, Union

from pydantic import BaseModel, Field, create_model

from trickbit._games import GAMES
from trickbit.server import _answers
from trickbit.server._answers import Player, Series, Update
from trickbit.server._extension import extension_of

_EXTENSIONS = [extension_of(game) for game in GAMES]


def _any_of(models: list[Any]) -> Any:
    return Union[tuple(filter(None, models))]  # noqa: UP007


AnyView = _any_of([*(extension.View for extension in _EXTENSIONS), _answers.SpectatorView])
Review = _any_of([extension.Review for extension in _EXTENSIONS])
_PARTS: Any = (_answers.Catalogue, *filter(None, (e.Catalogue for e in _EXTENSIONS)))
Catalogue: Any = create_model(
    "Catalogue",
    __doc__=_answers.Catalogue.__doc__,
    __base__=_PARTS,
)


class SeatState(BaseModel):
    """All that one seat may know, at one instant."""

    version: int = Field(description="The number of commands applied.")
    view: AnyView  # type: ignore[valid-type]
    players: list[Player]
    resigned: int | None
    updates: list[Update] = Field(description="Those after `since`.")
    names: list[str] = Field(description="By seat: its name, or else its number in words.")
    series: Series
    hints: bool
    move_seconds: float | None


class LiveState(SeatState):
    """A seat's state, with what changes between commands."""

    connected: list[bool] = Field(description="By seat, whether it has a stream open.")
    spectators: int = Field(description="Their open streams.")
    seconds_left: float | None = Field(description="For the seat on turn, if its clock runs.")
