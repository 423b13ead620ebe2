"""The bodies of answers, as the OpenAPI schema describes them.

Views and events are sent as the engine writes them; the tests hold the two to each other.
"""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from trickbit.server._errors import STATUS

Card = Annotated[str, Field(pattern=r"^([2-9TJQKA][CSHD]|[BR]J)$")]
Suit = Literal["C", "S", "H", "D"]
Pair = Annotated[list[int], Field(min_length=2, max_length=2)]
Object = dict[str, Any]


class Error(BaseModel):
    """A refusal. Nothing has changed."""

    error: str = Field(json_schema_extra={"enum": [*STATUS]})
    message: str


class Catalogue(BaseModel):
    """What a new table can be made of."""

    version: str
    presets: dict[str, Object] = Field(description="Kozel's presets, with every option.")
    duel: Object = Field(description="Duel's default rules.")
    bots: dict[str, list[str]] = Field(description="The built-in bots of each game.")
    name_length: int
    longest_duel: int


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


class _View(BaseModel):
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
    last_trick: Event | None


class KozelView(_View):
    """A `kozel.MatchView`. Pairs are by team."""

    game: Literal["kozel"]
    phase: Literal["trump", "redeal", "play", "over"]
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


class DuelView(_View):
    """A `duel.MatchView`. Pairs are by player."""

    game: Literal["duel"]
    hands: list[list[Card]]
    leader: int = Field(description="Of this trick.")
    points: Pair = Field(description="In the match.")
    bonus: Pair
    needs: Pair
    payout: dict[str, int] | None


class Player(BaseModel):
    """A seat's name, and the built-in bot that holds it now, if any."""

    name: str
    bot: str | None


class SeatState(BaseModel):
    """All that one seat may know, at one instant."""

    version: int = Field(description="The number of commands applied.")
    view: KozelView | DuelView
    players: list[Player]
    resigned: int | None
    updates: list[Update] = Field(description="Those after `since`.")


class Estimate(BaseModel):
    """A card's worth to this seat's side, and half the width of its 95% interval."""

    card: Card
    value: float
    error: float | None


class Hint(BaseModel):
    """Advice from what this seat knows."""

    version: int
    best: str
    unit: Literal["penalties", "points"] | None
    moves: list[Estimate] = Field(description="Best first; empty when the action is not a card.")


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
