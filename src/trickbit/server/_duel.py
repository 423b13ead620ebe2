"""Duel on the server: a limit on a match's length, and the table of scores."""

import functools
from typing import Any, Literal

from fastapi import APIRouter
from fastapi.responses import JSONResponse, Response
from pydantic import BaseModel, Field

from trickbit import TrickbitError, duel
from trickbit.server import _extension
from trickbit.server._answers import Card, Event, Object, Pair, View

LONGEST_DUEL = 10_000  # points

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


class DuelCatalogue(BaseModel):
    """Duel's part of the catalogue."""

    duel: Object = Field(description="Duel's default rules.")
    longest_duel: int


class Extension(_extension.Extension):
    """Duel's additions."""

    View = DuelView
    Catalogue = DuelCatalogue
    router = router

    def catalogue(self) -> dict[str, Any]:
        return {"duel": duel.Rules().to_dict(), "longest_duel": LONGEST_DUEL}

    def admit(self, rules: duel.Rules) -> None:
        if rules.target > LONGEST_DUEL:
            raise TrickbitError(f"target may be {LONGEST_DUEL} at most")


@router.get("/scores", response_model=dict[str, dict[str, list[int]]])
async def get_scores() -> Response:
    """By lead and reply: the leader's and the responder's points, then their bonuses."""
    return JSONResponse(_scores())


@functools.cache
def _scores() -> dict[str, dict[str, list[int]]]:
    deck = duel.Rules().deck
    return {
        str(lead): {str(reply): [*duel.score(lead, reply)] for reply in deck - lead}
        for lead in deck
    }
