"""Piquet on the server: the schema of its view, its default rules, and a deal's review."""

from collections.abc import Iterator
from typing import Any, Literal

from pydantic import BaseModel, Field

import trickbit
from trickbit import piquet
from trickbit._base.json_values import plain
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


class PiquetOutcome(BaseModel):
    """A card, and the seat's points less the other's at the deal's end, under perfect play."""

    card: Card
    points: int


class PiquetMove(BaseModel):
    """A card of this seat's, and the best one with both hands open."""

    lead: Card | None = Field(description="The card that it answered.")
    played: PiquetOutcome
    best: PiquetOutcome


class PiquetReview(BaseModel):
    """The play of a finished deal. The exchange is not judged."""

    hands: list[list[Card]] = Field(description="After the exchange.")
    moves: list[PiquetMove]


class PiquetCatalogue(BaseModel):
    """Piquet's part of the catalogue."""

    piquet: Object = Field(description="Piquet's default rules.")


class Extension(_extension.Extension):
    """Piquet's additions."""

    View = PiquetView
    Catalogue = PiquetCatalogue
    Review = PiquetReview

    def catalogue(self) -> dict[str, Any]:
        return {"piquet": piquet.Rules().to_dict()}

    def review(
        self, moves: Iterator[tuple[Any, Any]], seat: int, think_ms: float
    ) -> dict[str, Any]:
        states = [(match.state, action) for match, action in moves]
        play = [(state, card) for state, card in states if state.phase == "play"]
        return {
            "hands": plain(play[0][0].hands),
            "moves": [_judge(state, card) for state, card in play if state.turn == seat],
        }


def _judge(state: piquet.State, played: trickbit.Card) -> dict[str, Any]:
    points = piquet.solve(state, all_moves=True).moves
    best = max(points, key=lambda card: (points[card], card == played))
    return {
        "lead": str(state.trick[0]) if state.trick else None,
        "played": {"card": str(played), "points": points[played]},
        "best": {"card": str(best), "points": points[best]},
    }
