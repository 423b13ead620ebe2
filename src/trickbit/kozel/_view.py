"""What one seat knows of a Kozel deal."""

from collections.abc import Iterable, Mapping
from typing import Any, SupportsIndex

from trickbit._base import checks
from trickbit._base.arguments import CardLike, CardsLike, HandLike, SuitLike
from trickbit._base.errors import IllegalMove, TrickbitError
from trickbit._base.scene import Scene
from trickbit._base.suit import Suit
from trickbit._core.cards import Card, Hand, as_cards, as_hand
from trickbit._game.value import Value, replay
from trickbit.kozel import _state_core
from trickbit.kozel._rules import Rules, setup_of
from trickbit.kozel._rules_core import Setup
from trickbit.kozel._scene import scene
from trickbit.kozel._state import duty_of, public_arguments


class View(Value, _state_core.View):
    """All that one seat may know of a deal, and nothing else. It never changes.

    `state.view(seat)` makes one. The constructor makes one from what a player at a real table
    knows, and refuses an impossible history at the card where it goes wrong. The arguments not
    listed here are those of `State`.

    Args:
        hand: The seat's cards, as dealt or as they are now.
        seat: The player's seat.
        leader: The seat that led the first card of `history`.
        history: The cards that all four seats have played, in order.
        shown: By seat, the cards that everyone knows it was dealt.
        cards: For an endgame, all the cards that the four hands began with.
    """

    __module__ = "trickbit.kozel"
    __slots__ = ()

    game = "kozel"

    def __init__(
        self,
        hand: HandLike,
        *,
        seat: SupportsIndex = 0,
        leader: SupportsIndex = 0,
        trump: SuitLike = Suit.CLUBS,
        rules: Rules | None = None,
        history: CardsLike = (),
        barred_teams: Iterable[SupportsIndex] = (),
        first_lead: CardLike | None = None,
        screened: bool = False,
        points: Iterable[SupportsIndex] = (0, 0),
        shown: Mapping[int, HandLike] | None = None,
        cards: HandLike | None = None,
    ) -> None:
        setup, played = setup_of(rules, trump), as_cards(history, repeats=True)
        seat, leader = checks.integer(seat, "seat", 0, 3), checks.integer(leader, "leader", 0, 3)
        dealt = setup.deck if cards is None else as_hand(cards)
        own = _as_dealt(setup, as_hand(hand), dealt, seat, leader, played)
        if checks.flag(screened, "screened") and setup.hand_reasons(own):
            raise TrickbitError(f"screened=True, but the hand {own} would have been dealt again")
        if not isinstance(shown, Mapping | None):
            raise TypeError(f"shown must map a seat to its cards, not {checks.brief(shown)}")

        known, face_up = [Hand()] * 4, Hand()
        for holder, held in (shown or {}).items():
            known[checks.integer(holder, "a seat in shown", 0, 3)] = as_hand(held)
            face_up |= known[holder]
        if first_lead is not None:
            known[leader] |= Card(first_lead)
        if not known[seat] <= own:
            raise TrickbitError(f"the hand must hold {known[seat] - own}, but does not")
        known[seat] = own
        self._begin(
            setup, seat, known, dealt, leader, barred_teams, first_lead, points, screened, face_up
        )
        replay(played, self._add)

    def __hash__(self) -> int:
        return hash((self.seat, self.known, self.history))

    def _add(self, card: Card) -> None:
        if not (objection := self._see(card)):
            return
        # In the order of View::Objection.
        reasons = (
            "the deal is over",
            "it was played before" if card in self.history else "it is not in this deal",
            "it does not hold that card",
            duty_of(self),
            "its earlier play showed that it has no such card",
            "the unseen cards could then not be shared out as the play has shown",
        )
        raise IllegalMove(f"seat {self.turn} cannot play {card}: {reasons[objection - 1]}")

    def _scene(self) -> Scene:
        return scene(self)

    def _arguments(self) -> dict[str, Any]:
        known = self._start[0]
        cards = self.unseen | self.history | [card for hand in known for card in hand]
        shown = {i: str(hand & self.shown) for i, hand in enumerate(known) if hand & self.shown}
        public = public_arguments(self, shown=shown)
        arguments = {"hand": str(known[self.seat]), "seat": self.seat}
        if cards != self._setup.deck:
            arguments["cards"] = str(cards)
        return arguments | public

    def _disagreement(self, hands: tuple[Hand, ...]) -> TrickbitError:
        for seat, hand in enumerate(hands):
            if len(hand) != self.hand_sizes[seat]:
                fault = f"holds {self.hand_sizes[seat]} cards, not {len(hand)}"
            elif missing := self.known[seat] - hand:
                fault = f"is known to hold {missing}"
            elif extra := hand - self.known[seat] - self.candidates[seat]:
                fault = f"cannot hold {extra}"
            else:
                continue
            return TrickbitError(f"the hands do not agree with the view: seat {seat} {fault}")
        return TrickbitError("the hands do not agree with the view")


def _as_dealt(
    setup: Setup, hand: Hand, dealt: Hand, seat: int, leader: int, played: tuple[Card, ...]
) -> Hand:
    """The hand with the cards that its seat has played put back."""
    if outside := hand - dealt:
        raise TrickbitError(f"{outside} is not in this deal of {len(dealt)} cards")
    if 4 * len(hand) < len(dealt):
        for number, card in enumerate(played):
            if card not in dealt or card in played[:number]:
                fault = "was played before" if card in dealt else "is not in this deal"
                raise IllegalMove(f"card {number + 1} of the history: {card} {fault}")
            if (leader + number) % 4 == seat:
                hand |= card
            if number % 4 == 3:
                leader += setup.trick_winner(played[number - 3 : number + 1])
    if 4 * len(hand) != len(dealt):
        raise TrickbitError(
            f"seat {seat} was dealt {len(dealt) / 4:g} cards, but its hand and its cards in the "
            f"history make {len(hand)}: {hand}"
        )
    return hand


_state_core.PUBLIC["View"] = View
