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
    message: str = Field(description="In English.")
    code: str = Field(description="The exact cause.", examples=["must_follow"])
    fields: Object = Field(description="The values that the message was made from.")
    text: str = Field(description="The message in the asker's language.")


class Catalogue(BaseModel):
    """What a new table can be made of."""

    version: str
    bots: dict[str, list[str]] = Field(description="The built-in bots of each game.")
    name_length: int
    move_seconds: Pair = Field(description="The least and the most.")


class Tokens(BaseModel):
    """The only answer that holds seats' tokens. A token's page is at `/#seat/TOKEN`."""

    tokens: list[str | None] = Field(description="By seat; null for a built-in bot.")
    spectator: str


class SpectatorToken(BaseModel):
    """The token that shows only what is public."""

    token: str


class Results(BaseModel):
    """The score sheet of a finished match."""

    results: list[Object] = Field(description="As in a view: one for each finished deal.")


class Event(BaseModel):
    """An event of `trickbit.events` or `trickbit.host`, with its fields. All are public.

    Where `lang` is given, it also has its sentence: whole as `text`, and as `words`, a list of
    strings and of objects such as `{"card": "QC"}`.
    """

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


class SpectatorView(View):
    """What every view has, with no seat and no hand, and the public keys of the game's view."""

    model_config = ConfigDict(extra="allow")

    seat: None  # type: ignore[assignment]


class Series(BaseModel):
    """The score of a table's matches."""

    match: int = Field(description="The number of the latest, from 1.")
    wins: Pair = Field(description="By side.")
    draws: int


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
