"""The bodies of requests."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from trickbit._games import GAMES
from trickbit.server import _limits

# No control characters, and none that would turn the text around a name from right to left.
_PLAIN = r"^[^\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]*$"

Word = Annotated[str, Field(min_length=1, max_length=24)]
Options = Annotated[
    dict[str, Any],
    Field(
        description="The keys of a rules file. Those left out keep their defaults.",
        examples=[{}, {"target": 6}],
    ),
]


class Body(BaseModel):
    """A request, in which an unknown key or a wrong type is refused."""

    model_config = ConfigDict(extra="forbid", strict=True)


class Player(Body):
    """Who takes a seat. A seat with no `bot` gets a token, for a person or a remote bot."""

    name: str = Field("", max_length=_limits.NAME_LENGTH, pattern=_PLAIN)
    bot: Word | None = Field(None, examples=["search"])


class NewTable(Body):
    """A match to begin."""

    game: Word = Field(json_schema_extra={"enum": [*GAMES]})
    rules: Options = {}
    players: list[Player] = Field(min_length=2, max_length=4, examples=[[{}, {"bot": "rules"}]])
    key: str | None = Field(
        None,
        pattern=r"^[A-Za-z0-9_-]{32,128}$",
        description="Random and secret. The same request with the same key makes no second table, "
        "and returns the same tokens.",
    )
    hints: bool = Field(True, description="Whether the seats may ask for hints.")
    move_seconds: float | None = Field(
        None,
        ge=_limits.MOVE_SECONDS[0],
        le=_limits.MOVE_SECONDS[1],
        description="The time for a move, after which a bot stands in until `take_back`.",
    )


class _Command(Body):
    id: str = Field(
        pattern=r"^[!-~]{1,128}$",
        description="A repeat with this id returns the first answer and changes nothing.",
    )
    version: int | None = Field(
        None, ge=0, lt=2**31, description="The command is refused if the table is at another."
    )


class Play(_Command):
    """Play a card or make a choice."""

    type: Literal["play"]
    action: Word = Field(description="One of the view's `legal`.", examples=["QC", "waive"])


class Resign(_Command):
    """Give up the match for this seat's side."""

    type: Literal["resign"]


class HandOver(_Command):
    """Let a built-in bot play for this seat."""

    type: Literal["hand_over"]
    bot: Word | None = Field(None, description="By default, the search bot.")


class TakeBack(_Command):
    """Take this seat back from its bot."""

    type: Literal["take_back"]


class Rematch(_Command):
    """Begin another match at this table, once this one is over."""

    type: Literal["rematch"]


Command = Play | Resign | HandOver | TakeBack | Rematch
