"""The requests and answers of Kozel's own routes, and its view."""

from typing import Literal

from pydantic import BaseModel, Field

from trickbit.server._answers import Card, Event, Object, Pair, View
from trickbit.server._requests import Body, Options, Word

Suit = Literal["C", "S", "H", "D"]


class KozelRules(Body):
    """Kozel's rules, and the trump of a deal. Without one it is the rules' own, or else clubs."""

    rules: Options = {}  # noqa: RUF012 (Pydantic copies it)
    trump: Suit | None = None


class HandToCheck(KozelRules):
    """One whole hand."""

    hand: list[Word] = Field(
        max_length=9, examples=[["AS", "7S", "8S", "7H", "8H", "7D", "8D", "9D"]]
    )


class KozelCatalogue(BaseModel):
    """Kozel's part of the catalogue."""

    presets: dict[str, Object] = Field(description="Kozel's presets, with every option.")


class KozelView(View):
    """A `kozel.MatchView`. Pairs are by team."""

    game: Literal["kozel"]
    phase: Literal["trump", "redeal", "play", "over"]
    last_trick: Event | None
    penalties: Pair
    points: Pair = Field(description="In this deal.")
    eggs: int
    redeals: int
    trump: Suit | None
    face_up: list[Card]
    leader: int | None = Field(description="Of this deal's first trick.")
    dealer: int | None
    barred_teams: list[int]
    hand_sizes: list[int]
    reasons: list[str] = Field(description="This seat's own, while a re-deal is on offer.")
    players: list[int] = Field(description="Who played each card of `trick`.")
    trumps: list[Card] = Field(description="Those of `hand`, which is sorted as a player holds it.")


class Outcome(BaseModel):
    """What a card leads to under perfect play: `kozel.solve` for each of its two objectives."""

    card: Card
    penalty: int
    points: int


class ReviewedMove(BaseModel):
    """A card of this seat's, and the best one with all hands open."""

    played: Outcome
    best: Outcome


class Review(BaseModel):
    """A finished Kozel deal with all hands open."""

    hands: list[list[Card]]
    moves: list[ReviewedMove]


class RulesFacts(BaseModel):
    """What follows from a set of Kozel's rules."""

    deck: list[Card]
    hand_size: int
    trump: Suit
    redeal_odds: float = Field(description="The chance that a deal does not stand.")
    rules: Object = Field(description="With every option.")
    classes: list[list[Card]] = Field(description="The trumps and each plain suit, highest first.")
    card_points: dict[str, int] = Field(description="By rank.")


class Finding(BaseModel):
    """A `kozel.Evidence`. `reason` is null for a long trump suit that the rules do not count."""

    reason: str | None
    cards: list[Card] = Field(description="The cards to show.")
    sentence: str
    disputed: bool = Field(description="Whether it turns on `count_trump_suit`.")


class Verdict(BaseModel):
    """Whether one hand calls for a re-deal."""

    redeal: bool
    points: int
    findings: list[Finding]
