"""The bodies of answers, as the OpenAPI schema describes them.

Views and events are sent as the engine writes them; the tests hold the two to each other.
"""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from trickbit.server._errors import STATUS

Card = Annotated[str, Field(pattern=r"^([2-9TJQKA][CSHD]|[BR]J)$")]
Pair = Annotated[list[int], Field(min_length=2, max_length=2)]
Object = dict[str, Any]


class Error(BaseModel):
    """A refusal. Nothing has changed."""

    error: str = Field(json_schema_extra={"enum": [*STATUS]})
    message: str


class Catalogue(BaseModel):
    """What a new table can be made of."""

    version: str
    bots: dict[str, list[str]] = Field(description="The built-in bots of each game.")
    name_length: int


class Tokens(BaseModel):
    """The only answer that holds tokens. A seat's page is at `/#seat/TOKEN`."""

    tokens: list[str | None] = Field(description="By seat; null for a built-in bot.")


class Event(BaseModel):
    """An event of `trickbit.events` or `trickbit.host`, with its fields. All are public."""

    model_config = ConfigDict(extra="allow")

    type: str = Field(examples=["played", "trick_taken", "redealt", "deal_ended"])


class Update(BaseModel):
    """What one command did, and the table's version after it."""

    version: int
    events: list[Event]


class View(BaseModel):
    """What the view of every game has."""

    game: str
    rules: Object
    seat: int
    turn: int | None
    number: int = Field(description="Of the deal, from 1.")
    is_over: bool
    winner: int | None
    results: list[Object] = Field(description="One for each finished deal.")
    hand: list[Card]
    legal: list[str] = Field(description="The actions open to this seat; none unless on turn.")
    trick: list[Card]
    history: list[Card] = Field(description="The cards played in this deal, in order.")


class Player(BaseModel):
    """A seat's name, and the built-in bot that holds it now, if any."""

    name: str
    bot: str | None


class Estimate(BaseModel):
    """A card's worth to this seat's side, and half the width of its 95% interval."""

    card: Card
    value: float
    error: float | None


class Hint(BaseModel):
    """Advice from what this seat knows."""

    version: int
    best: str
    unit: str | None = Field(examples=["penalties", "points"])
    moves: list[Estimate] = Field(description="Best first; empty when the action is not a card.")
