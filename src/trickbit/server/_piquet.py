"""Piquet on the server: the schema of its view, and its default rules."""

from typing import Any, Literal

from pydantic import BaseModel, Field

from trickbit import piquet
from trickbit.server import _extension
from trickbit.server._answers import Card, Event, Object, Pair, View


class PiquetDeclaration(BaseModel):
    """A `piquet.Declaration`, with `shown` by seat."""

    kind: Literal["point", "sequence", "set"]
    length: int
    height: int | None
    answer: Literal["good", "equal", "not good"] | None
    shown: list[list[Card]]


class PiquetView(View):
    """A `piquet.MatchView`. Pairs are by seat."""

    game: Literal["piquet"]
    phase: Literal["count", "exchange", "talon", "play", "over"]
    elder: int
    totals: Pair = Field(description="Of the finished deals.")
    hand_sizes: Pair
    discards: list[Card] = Field(description="This seat's own.")
    exchanged: Pair
    may_exchange: Pair | None = Field(
        description="The fewest and most cards, for the seat on turn."
    )
    talon: list[Card | None] = Field(description="From the top; null where this seat has not seen.")
    blanche: list[Card] = Field(description="The other seat's carte blanche, once it is shown.")
    declarations: list[PiquetDeclaration]
    known: list[Card] = Field(description="What the other seat is seen to hold.")
    last_trick: Event | None
    tricks: Pair
    points: Pair = Field(description="In this deal.")
    scores: dict[str, Pair] = Field(description="The same points, by kind.")
    won: Pair | None = Field(description="The settlement of a partie that was played out.")
    rubicon: bool


class PiquetCatalogue(BaseModel):
    """Piquet's part of the catalogue."""

    piquet: Object = Field(description="Piquet's default rules.")


class Extension(_extension.Extension):
    """Piquet's additions."""

    View = PiquetView
    Catalogue = PiquetCatalogue

    def catalogue(self) -> dict[str, Any]:
        return {"piquet": piquet.Rules().to_dict()}
