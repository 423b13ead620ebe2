"""The requests and answers of Kozel's own routes, and its view."""

from typing import Literal

from pydantic import BaseModel, Field

from trickbit.server._answers import Card, Estimate, Event, Object, Pair, View
from trickbit.server._requests import Body, Options, Word

Suit = Literal["C", "S", "H", "D"]


class KozelRules(Body):
    """Kozel's rules, and the trump of a deal. Without one it is the rules' own, or else clubs."""

    rules: Options = {}  # noqa: RUF012 (Pydantic copies it)
    trump: Suit | None = None


class HandToCheck(KozelRules):
    """One hand."""

    hand: list[Word] = Field(
        max_length=9, examples=[["AS", "7S", "8S", "7H", "8H", "7D", "8D", "9D"]]
    )
    partial: bool = Field(False, description="Whether it may be only a part of the hand.")


class RealDeal(KozelRules):
    """A deal at a real table so far. Seat 0 is the asker, 1 the next player, and 2 the partner."""

    trump: Suit | None = Field(None, description="It may be left out only if the rules fix it.")
    hand: list[Word] = Field(
        max_length=9,
        description="As it was dealt.",
        examples=[["QC", "JS", "AC", "9C", "AS", "KH", "8H", "TD"]],
    )
    played: list[Word] = Field([], max_length=36, description="Every card so far, in order.")
    leader: int = Field(0, ge=0, le=3, description="The seat that leads the first trick.")
    first_deal: bool = Field(False, description="Whether the rules of a match's first deal apply.")
    barred: Literal["us", "them", "both", "nobody"] | None = Field(
        None, description="Who may not lead trumps. By default it is as the rules say."
    )
    face_up: list[Word] = Field([], max_length=9, description="The first leader's shown cards.")
    penalties: Pair | None = Field(None, description="The match's score: ours, then theirs.")
    eggs: int = Field(0, ge=0, description="The 60-60 deals that will raise the next penalty.")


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
    sentence: str = Field(description="In English.")
    text: str = Field(description="The sentence in the asker's language.")
    disputed: bool = Field(description="Whether it turns on `count_trump_suit`.")


class Verdict(BaseModel):
    """Whether one hand calls for a re-deal."""

    redeal: bool | None = Field(description="Null while a part of a hand does not settle it.")
    points: int
    findings: list[Finding]


class Move(Estimate):
    """A `bots.Estimate`."""

    loss: float
    loss_error: float | None


class Advice(BaseModel):
    """A `bots.Advice`."""

    best: Card
    unit: str
    moves: list[Move]
    samples: int
    trumps: dict[str, list[float]] = Field(description="Each unseen trump's chances, by seat.")


class RealPosition(BaseModel):
    """Where a `RealDeal` stands, with its seats."""

    turn: int | None = Field(description="Null once the deal is over.")
    players: list[int] = Field(description="Who played each card of `played`.")
    trick: list[Card]
    hand: list[Card] = Field(description="What is left of it, sorted as a player holds it.")
    trumps: list[Card] = Field(description="All of them, highest first.")
    playable: list[Card] = Field(description="The cards that may fall next.")
    points: Pair = Field(description="Ours, then theirs.")
    advice: Advice | None = Field(description="On the asker's turn.")
