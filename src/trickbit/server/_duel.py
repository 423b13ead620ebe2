"""Duel on the server: a limit on a match's length, a deal's review, and the table of scores."""

import functools
from collections.abc import Iterator
from typing import Any, Literal

from fastapi import APIRouter
from fastapi.responses import JSONResponse, Response
from pydantic import BaseModel, Field

from trickbit import TrickbitError, bots, duel
from trickbit._base.json_values import plain
from trickbit.server import _extension
from trickbit.server._answers import Card, Event, Object, Pair, View

LONGEST_DUEL = 10_000  # points
_REVIEW_SHARE = 0.25  # of a hint's time for each card, since a deal has 27 to judge

router = APIRouter()


class DuelView(View):
    """A `duel.MatchView`. Pairs are by player."""

    game: Literal["duel"]
    hands: list[list[Card]]
    leader: int = Field(description="Of this trick.")
    last_trick: Event | None
    points: Pair = Field(description="In the match.")
    bonus: Pair
    needs: Pair
    payout: dict[str, int] | None
    exchanges: int | None = Field(description="The earlier deal whose hands this one exchanges.")


class DuelOutcome(BaseModel):
    """A card, and the seat's points less the other's at the deal's end, if both then play well.

    In a deal in which the match must end, it is the points by which the race is won.
    """

    card: Card
    points: int


class DuelMove(BaseModel):
    """A card of this seat's, and the best one."""

    trick: int
    lead: Card | None = Field(description="The card that it answered.")
    played: DuelOutcome
    best: DuelOutcome
    exact: bool = Field(description="Whether the deal was solved from here, and not estimated.")


class DuelReview(BaseModel):
    """A finished Duel deal."""

    hands: list[list[Card]]
    moves: list[DuelMove]


class DuelCatalogue(BaseModel):
    """Duel's part of the catalogue."""

    duel: Object = Field(description="Duel's default rules.")
    longest_duel: int


class Extension(_extension.Extension):
    """Duel's additions."""

    View = DuelView
    Catalogue = DuelCatalogue
    Review = DuelReview
    router = router
    repeats_deals = True

    def catalogue(self) -> dict[str, Any]:
        return {"duel": duel.Rules().to_dict(), "longest_duel": LONGEST_DUEL}

    def admit(self, rules: duel.Rules) -> None:
        if rules.target > LONGEST_DUEL:
            raise TrickbitError._of("too_long", "target may be {limit} at most", limit=LONGEST_DUEL)

    def beside_view(self, view: Any) -> dict[str, Any]:
        return {"exchanges": _exchanged_deal(view.rules, view.number)}

    def review(
        self, moves: Iterator[tuple[Any, Any]], seat: int, think_ms: float
    ) -> dict[str, Any]:
        views = [(match.view(seat), card) for match, card in moves]
        own = [(view, card) for view, card in views if view.turn == seat]
        return {
            "hands": plain(views[0][0].hands),
            "moves": [_judge(view, card, think_ms * _REVIEW_SHARE) for view, card in own],
        }


@router.get("/scores", response_model=dict[str, dict[str, list[int]]])
async def get_scores() -> Response:
    """By lead and reply: the leader's and the responder's points, then their bonuses."""
    return JSONResponse(_scores())


@functools.lru_cache(maxsize=4096)
def _exchanged_deal(rules: duel.Rules, number: int) -> int | None:
    """The latest deal that had this one's hands the other way round, as the engine deals them."""

    def hands(deal: int) -> tuple[Any, ...]:
        return duel.Match(rules, seed=0, start=duel.Start(deal=deal)).hands

    exchanged = hands(number)[::-1]
    return next((deal for deal in range(number - 1, 0, -1) if hands(deal) == exchanged), None)


def _judge(view: duel.MatchView, played: object, think_ms: float) -> dict[str, Any]:
    estimates = bots.advise(view, think_ms=think_ms).moves
    points = {str(move.card): round(move.value) for move in estimates}
    best = max(points, key=lambda card: (points[card], card == str(played)))
    return {
        "trick": len(view.history) // 2 + 1,
        "lead": str(view.trick[0]) if view.trick else None,
        "played": {"card": str(played), "points": points[str(played)]},
        "best": {"card": best, "points": points[best]},
        "exact": estimates[0].error == 0,
    }


@functools.cache
def _scores() -> dict[str, dict[str, list[int]]]:
    deck = duel.Rules().deck
    return {
        str(lead): {str(reply): [*duel.score(lead, reply)] for reply in deck - lead}
        for lead in deck
    }
