"""One deal of Piquet, and a seat's view of it. Seat 0 is elder, and comes first in a pair."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self, SupportsIndex, cast

from trickbit._base import checks
from trickbit._base.arguments import CardLike, CardsLike, HandLike
from trickbit._base.errors import TrickbitError, located
from trickbit._base.message import Message, phrase
from trickbit._base.once import made_twice
from trickbit._base.scene import Scene, Seat, by_suit
from trickbit._base.suit import Suit
from trickbit._core.cards import Card, Hand, as_cards, as_hand, as_hands
from trickbit._game import refusals
from trickbit.piquet._actions import BY_CODE, Action, Choice, code_of, parse_action, read_actions
from trickbit.piquet._combinations import combinations, of_the_deck
from trickbit.piquet._position import (
    ELDER,
    ROLES,
    YOUNGER,
    Position,
    read_declarations,
    read_ending,
)
from trickbit.piquet._rules import Rules, rules_or_usual
from trickbit.piquet._state_core import HAND_SIZE, TALON_SIZE, Deal, Sight


class State(Position):
    """One deal in play, with every card open. Seat 0 is elder, and comes first in a pair.

    A seat exchanges by playing the cards that it puts out, one at a time, and then "draw".

    Args:
        hands: Twelve cards each. Without a talon, they are the hands after the exchange.
        talon: The other eight cards, from the top.
        rules: None is Cavendish's laws.
        discards: A pair of hands, which makes the whole exchange. It sets `face_down`.
        history: Actions to make at once, in order.
        face_down: What is left of the talon stays face down, and younger is not asked.
        ending: The keyword arguments of `State.ending`, which is the plainer way to give them.
    """

    __module__ = "trickbit.piquet"
    __slots__ = ()

    _core: Deal

    def __init__(
        self,
        hands: Iterable[HandLike],
        talon: CardsLike | None = None,
        rules: Rules | None = None,
        discards: Iterable[HandLike] | None = None,
        history: CardsLike = "",
        *,
        face_down: bool = False,
        ending: Mapping[str, Any] | None = None,
    ) -> None:
        if hasattr(self, "_core"):
            raise made_twice(self)
        self._rules = rules_or_usual(rules)
        elder, younger = map(of_the_deck, as_hands(hands, 2))
        face_down = checks.flag(face_down, "face_down") or discards is not None
        _require_start(talon, face_down, ending, elder, younger)
        if ending is not None:
            start = read_ending(ending, len(elder), self._rules)
            self._core = Deal.at_ending(elder, younger, **start)
        elif talon is None:
            self._core = Deal.after_exchange(elder, younger, self._rules)
        else:
            with located(phrase("the talon")):
                cards = as_cards(talon)
            _require_talon(cards, elder | younger)
            self._core = Deal.dealt(elder, younger, cards, self._rules, face_down)
        if discards is not None:
            with located("discards"):
                self._exchange(
                    [as_hand(cards) for cards in checks.exactly(discards, 2, "the pair")]
                )
        for number, action in enumerate(read_actions(history, "history"), 1):
            with located(f"action {number} of the history"):
                if action is None:
                    raise TrickbitError("a state has no unseen cards")
                self.play(action)

    @classmethod
    def ending(
        cls,
        hands: Iterable[HandLike],
        *,
        leader: SupportsIndex = 0,
        tricks: Iterable[SupportsIndex] = (0, 0),
        points: Iterable[SupportsIndex] = (0, 0),
        pique_open: bool = False,
    ) -> Self:
        """The play from the start of any trick.

        Args:
            hands: The cards still held.
            leader: The seat that leads next.
            tricks: The tricks already won, which make twelve with those that are left.
            points: All that has been scored in the deal, or (0, 0) to count from here.
            pique_open: Younger has scored nothing and elder is under 30, so a pique may come.
                It is refused if it contradicts the tricks, the leader or any points that are given.
        """
        start = {"leader": leader, "tricks": tricks, "points": points, "pique_open": pique_open}
        return cls(hands, ending=start)

    @classmethod
    def _of(cls, deal: Deal, rules: Rules) -> Self:
        state = cls.__new__(cls)
        state._core = deal
        state._rules = rules
        return state

    @property
    def hands(self) -> tuple[Hand, Hand]:
        """The cards held now."""
        return self._core.hands

    @property
    def discards(self) -> tuple[Hand, Hand]:
        """The cards put out."""
        return self._core.discards

    @property
    def talon(self) -> tuple[Card, ...]:
        """The talon as it was dealt, from the top; empty if the state began after the exchange."""
        return self._core.talon if self._core.has_talon else ()

    @property
    def actions(self) -> tuple[Action, ...]:
        """Every action so far, those of the exchange too."""
        return cast(tuple[Action, ...], self._actions())

    def play(self, action: CardLike, /) -> None:
        """Act for the seat on turn. `IllegalMove` leaves the state as it was."""
        action = parse_action(action)
        while not self._core.play(code_of(action)):
            now = self.copy()  # another thread may have acted since, and even made it legal
            if now.is_over:
                raise refusals.over(action)
            if code_of(action) not in now._core.legal():
                raise refusals.cannot_play(now.turn, action, now._objection(action), now.legal())

    def undo(self) -> Action:
        """Take back the last action, and return it."""
        if (code := self._core.undo()) is None:
            raise TrickbitError("there is no action to undo")
        return BY_CODE[code]

    def returns(self) -> tuple[int, int]:
        """Each seat's points less the other's, once the deal is over; until then, zeros."""
        return self._core.returns

    def copy(self) -> Self:
        """An independent state with the same history."""
        return self._of(self._core.copy(), self._rules)

    def view(self, seat: SupportsIndex) -> "View":
        """The deal as `seat` knows it."""
        view = View.__new__(View)
        view._core = self._core.sight(checks.integer(seat, "seat", 0, 1) == YOUNGER)
        view._rules = self._rules
        return view

    def _exchange(self, discards: Sequence[Hand]) -> None:
        if self.phase == "count":
            counts = self._core.discard_range
            count = checks.integer(len(discards[ELDER]), "elder's count", counts[0], counts[-1])
            self.play(f"take:{count}")
        while self.phase == "exchange":
            for action in (*discards[self.turn], Choice.DRAW):
                self.play(action)

    def _objection(self, action: Action) -> Message:
        """Why the seat on turn may not act so."""
        counts = self._core.discard_range
        if self.phase == "count":
            return Message("must_count", "with carte blanche, it must first name its count")
        if self.phase == "talon":
            return Message("must_choose", "it must first show the rest of the talon, or leave it")
        if action is Choice.DRAW and self.phase == "exchange":
            return Message("too_few", "it must put out at least {least}", least=counts[0])
        if isinstance(action, Choice):
            return Message("card_due", "a card is due")
        if action not in self.hands[self.turn]:
            return refusals.NOT_HELD
        if self.phase == "exchange":
            return Message("too_many", "it may put out at most {most}", most=counts[-1])
        (led,) = self.trick
        return refusals.must_follow(led, Suit(int(led) >> 4).name.lower())

    def _arguments(self) -> dict[str, Any]:
        return {"hands": list(map(str, self._core.first_hands))} | self._shared_arguments()

    def _scene(self) -> Scene:
        now = self.copy()
        seats = [
            Seat(ROLES[seat], by_suit(hand), 0, seat == now.turn and not now.is_over, None)
            for seat, hand in enumerate(now.hands)
        ]
        return now._drawn("Piquet", seats, now.discards)


class View(Position):
    """A deal as one seat knows it, and nothing else. It never changes.

    `state.view(seat)` makes one. So does a player's own account, which is refused unless some deal
    agrees with it. In the talon and the history, ? is a card that the seat has not seen.

    Args:
        hand: The seat's first hand: as dealt, if there is a talon.
        seat: 0 for elder, 1 for younger.
        talon: Its eight places, from the top. Without it, the deal begins after the exchange.
        rules: None is Cavendish's laws.
        history: The actions of both seats, in order.
        declarations: The fields of the three `Declaration`s, once the exchange is over.
        blanche: The other seat has announced carte blanche: True, or its cards once they are shown.
        face_down: As for `State`.
        ending: As for `State`.
    """

    __module__ = "trickbit.piquet"
    __slots__ = ()

    _core: Sight

    def __init__(
        self,
        hand: HandLike,
        *,
        seat: SupportsIndex = 0,
        talon: Iterable[CardLike | None] | str | None = None,
        rules: Rules | None = None,
        history: Iterable[CardLike | None] | str = "",
        declarations: Iterable[Any] | None = None,
        blanche: HandLike | bool = False,
        face_down: bool = False,
        ending: Mapping[str, Any] | None = None,
    ) -> None:
        if hasattr(self, "_core"):
            raise made_twice(self)
        self._rules = rules_or_usual(rules)
        own, face_down = of_the_deck(hand), checks.flag(face_down, "face_down")
        _require_start(talon, face_down, ending, own, own)
        places = None if talon is None else read_actions(talon, "talon")
        if places is not None:
            _require_talon(places, own)
        shown = Hand() if isinstance(blanche, bool) else of_the_deck(blanche)
        if shown and not combinations(shown).blanche:
            raise TrickbitError(f"{shown} is not carte blanche")
        actions = read_actions(history, "history")
        sight = Sight.from_account(
            checks.integer(seat, "seat", 0, 1) == YOUNGER,
            own,
            cast(list[Card | None] | None, places),
            bytes(0 if action is None else code_of(action) for action in actions),
            [] if declarations is None else read_declarations(declarations),
            blanche is True or bool(shown),
            shown,
            self._rules,
            face_down,
            None if ending is None else read_ending(ending, len(own), self._rules),
        )
        if sight is None:
            raise TrickbitError(
                "no deal agrees with this view: check that the history is legal, that ? stands for "
                "just the cards that the seat has not seen, and that the declarations fit the hand"
            )
        self._core = sight

    @property
    def seat(self) -> int:
        """Whose view this is."""
        return self._core.seat

    @property
    def hand(self) -> Hand:
        """The seat's cards now."""
        return self._core.hand

    @property
    def hand_sizes(self) -> tuple[int, int]:
        """How many cards each seat holds."""
        return self._core.hand_sizes

    @property
    def discards(self) -> Hand:
        """The cards that this seat has put out."""
        return self._core.discards

    @property
    def talon(self) -> tuple[Card | None, ...]:
        """The talon as it was dealt, from the top, with None where the seat has not seen it."""
        return self._core.talon if self._core.has_talon else ()

    @property
    def blanche(self) -> Hand:
        """The other seat's hand as dealt, if it has been shown as carte blanche."""
        return self._core.first_hands[1 - self.seat]

    @property
    def known(self) -> Hand:
        """The cards that the other seat holds, and has shown or was seen to draw."""
        return self._core.known

    @property
    def actions(self) -> tuple[Action | None, ...]:
        """Every action so far, with None for a card that the other seat put out."""
        return self._actions()

    def sample(self, seed: SupportsIndex | None = None, index: SupportsIndex = 0) -> State:
        """A whole deal of which the seat has this very view. Every such deal is equally likely.

        It depends on the view, the seed and the index alone.
        """
        deal = self._core.sample(checks.seed(seed), checks.integer(index, "index"))
        return State._of(deal, self._rules)

    def __hash__(self) -> int:
        return hash((self.seat, self.hand, self._core.history))

    def _arguments(self) -> dict[str, Any]:
        told = [(*fields, tuple(map(str, cards))) for *fields, cards in self.declarations]
        has_blanche = self.scores["blanche"][1 - self.seat] > 0
        optional = {"declarations": told, "blanche": str(self.blanche) or has_blanche}
        given = {name: value for name, value in optional.items() if value}
        hand = str(self._core.first_hands[self.seat])
        return {"hand": hand, "seat": self.seat} | self._shared_arguments() | given

    def _scene(self) -> Scene:
        seats = []
        for seat, size in enumerate(self.hand_sizes):
            cards = self.hand if seat == self.seat else self.known
            on_turn = seat == self.turn and not self.is_over
            legal = [action for action in self.legal() if isinstance(action, Card)]
            choice = legal if on_turn and seat == self.seat else None
            seats.append(Seat(ROLES[seat], by_suit(cards), size - len(cards), on_turn, choice))
        return self._drawn(f"Piquet, as {ROLES[self.seat]} sees it", seats, [self.discards])


def _require_start(talon: object, face_down: bool, ending: object, *hands: Hand) -> None:
    if talon is None and face_down:
        raise TrickbitError("there is no exchange without a talon")
    if talon is not None and ending is not None:
        raise TrickbitError("an ending has no talon")
    for hand in hands:
        size = HAND_SIZE if ending is None else min(len(hands[0]), HAND_SIZE)
        if len(hand) != size:
            raise TrickbitError(
                phrase(
                    "each hand must have {size} cards, but one has {found}",
                    size=size,
                    found=len(hand),
                )
            )


def _require_talon(places: Sequence[Action | None], held: Hand) -> None:
    with located(phrase("the talon")):
        if len(places) != TALON_SIZE:
            raise TrickbitError(
                phrase("it must have {size} cards, not {found}", size=TALON_SIZE, found=len(places))
            )
        cards = of_the_deck(as_hand([card for card in places if card is not None]))
        if shared := cards & held:
            raise TrickbitError(phrase("{shared} is in a hand too", shared=shared))
