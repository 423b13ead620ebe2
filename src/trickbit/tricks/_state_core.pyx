"""A point-trick deal in play, and a seat's view of it."""

cimport cython
from libc.stdint cimport uint8_t, uint64_t

from trickbit._core.arguments cimport integer
from trickbit._core.cards cimport (
    Card,
    card_index,
    hand_bits,
    make_card,
    make_cards,
    make_hand,
    make_hands,
    read_deal,
    read_hands,
)
from trickbit._core.cpp cimport bit, count, holds
from trickbit._game.states cimport read_shown
from trickbit.tricks cimport _cpp as cpp
from trickbit.tricks._cpp cimport Objection
from trickbit.tricks._rules cimport read_rules

from trickbit._base import checks, pbn
from trickbit._base.errors import TrickbitError
from trickbit._base.message import Message
from trickbit._base.once import made_twice
from trickbit._core.cards import as_cards
from trickbit._game import refusals
from trickbit._game.value import replay, text_of
from trickbit.tricks._scene import scene


@cython.no_gc
cdef class Position(Value):
    """What every seat can see of a deal."""

    game = "tricks"

    cdef CState now(self) noexcept:
        with cython.critical_section(self):
            return self.line.now

    cdef Line[CState] past(self) noexcept:
        with cython.critical_section(self):
            return self.line

    @property
    def rules(self):
        return self.own_rules()

    cdef Rules own_rules(self):
        """What sizes an array must ask, since a subclass may override `rules`."""
        with cython.critical_section(self):
            if self._rules is not None:
                return self._rules
        raise TrickbitError("this object skipped its constructor, so it has no rules")

    @property
    def turn(self):
        return self.now().turn

    @property
    def leader(self):
        return self.now().leader()

    @property
    def is_over(self):
        return self.now().is_over()

    @property
    def trick(self):
        cdef CState now = self.now()
        return make_cards(now.trick, now.played)

    @property
    def history(self):
        cdef Line[CState] line = self.past()
        return make_cards(line.cards, line.length)

    @property
    def players(self):
        return players_of(self.rules, self.line.start.turn, self.history)

    @property
    def points(self):
        cdef CState now = self.now()
        return now.points[0], now.points[1]

    @property
    def tricks(self):
        cdef CState now = self.now()
        return now.tricks[0], now.tricks[1]


@cython.no_gc
cdef class State(Position):
    """State(hands, rules, leader=0, history=())\n--\n
    One deal in play, with all hands open.

    Args:
        hands: A hand for each seat, all of one size and of up to 13 cards. They need not use the
            whole deck: the other cards are out of play. Four hands may also be one PBN deal, whose
            North is seat 0.
        rules: The game.
        leader: The seat that leads first.
        history: Cards to play at once, in order.
    """

    __module__ = "trickbit.tricks"

    def __init__(self, hands, rules, leader=0, history=()):
        cdef Rules game = read_rules(rules)
        cdef uint64_t[4] dealt
        read_hands_of(game, read_pbn(hands) if isinstance(hands, str) else hands, dealt)
        cdef int seat = integer(leader, "leader", 0, game.game.seats - 1)
        cdef State draft = make_state(game, Line[CState](CState(game.game, dealt, seat)))
        if type(history) is not tuple or history:
            replay(history, draft.play)
        with cython.critical_section(self):
            if self._rules is not None:
                raise made_twice(self)
            self._rules = game
            self.line = draft.line

    @property
    def hands(self):
        cdef CState now = self.now()
        return make_hands(now.hands, now.rules.seats)

    @property
    def key(self):
        cdef cpp.Key key = cpp.key(self.now())
        return (<char*>key.data())[:key.size()]

    def legal(self):
        """The cards that the seat on turn may play; none once the deal is over."""
        cdef uint64_t cards
        with cython.critical_section(self):
            cards = self.line.now.legal()
        return make_hand(cards)

    def play(self, card, /):
        """Play a card for the seat on turn. IllegalMove leaves the state as it was."""
        cdef int index = (<Card>card).index if type(card) is Card else card_index(card)
        cdef CState now
        with cython.critical_section(self):
            if holds(self.line.now.legal(), index):
                self.line.play(index)
                return
            now = self.line.now
        if now.is_over():
            raise refusals.over(make_card(index))
        cause = cause_of(now.objection(index), now)
        raise refusals.cannot_play(now.turn, make_card(index), cause, make_hand(now.legal()))

    def undo(self):
        """Take back the last card, and return it."""
        with cython.critical_section(self):
            if self.line.length:
                return make_card(self.line.undo())
        raise TrickbitError("there is no card to undo")

    def returns(self):
        """By seat, the points that its team ended with. All are 0 while the deal is in play."""
        cdef CState now = self.now()
        return tuple([cpp.returns(now, seat) for seat in range(now.rules.seats)])

    def copy(self):
        """An independent state with the same history."""
        cdef State state = State.__new__(type(self))
        with cython.critical_section(self):
            state._rules = self._rules
            state.line = self.line
        return state

    def view(self, seat, shown=()):
        """All that `seat` may know of this deal, and nothing else.

        The seat also knows where each of the `shown` cards was dealt: a dummy's hand, or the cards
        that it put into the skat.
        """
        cdef Rules rules = self.rules
        cdef int own = integer(seat, "seat", 0, rules.game.seats - 1)
        cdef uint64_t known = in_deck(rules, hand_bits(shown))
        cdef View view = View.__new__(View)
        fill(view, rules, CView.of(self.past(), own, known))
        return view

    def _scene(self):
        cdef State deal = State.copy(self)
        return scene(deal, deal.hands, [len(hand) for hand in deal.hands])

    def _arguments(self):
        return {"hands": [str(hand) for hand in first_hands(self)]} | shared_arguments(self)


@cython.no_gc
cdef class View(Position):
    """View(hand, rules, *, seat=0, leader=0, history=(), shown=None, out=())\n--\n
    All that one seat may know of a deal, and nothing else. It never changes.

    `state.view(seat)` makes one. The constructor makes one from what a player at a real table
    knows, and refuses an impossible history at the card where it goes wrong.

    Args:
        hand: The seat's cards, as dealt or as they are now. Every seat was dealt as many.
        rules: The game.
        seat: The player's seat.
        leader: The seat that led the first card of `history`.
        history: The cards that all seats have played, in order.
        shown: By seat, other cards that the player knows it was dealt.
        out: Cards that the player knows to be out of play.
    """

    __module__ = "trickbit.tricks"

    def __init__(self, hand, rules, *, seat=0, leader=0, history=(), shown=None, out=()):
        cdef Rules game = read_rules(rules)
        cdef int seats = game.game.seats
        cdef int own = integer(seat, "seat", 0, seats - 1)
        cdef tuple played = as_cards(history, repeats=True)
        cdef CState start
        start.rules = game.game
        start.turn = integer(leader, "leader", 0, seats - 1)

        read_shown(shown, seats, start.hands)
        cdef uint64_t held = hand_bits(hand)
        for player, card in zip(players_of(game, start.turn, played), played):
            if player == own:
                held |= bit(card_index(card))
        if start.hands[own] & ~held:
            raise TrickbitError(
                f"the hand must hold {make_hand(start.hands[own] & ~held)}, but does not"
            )
        start.hands[own] = held
        read_hands(make_hands(start.hands, seats), seats, start.hands)  # a card has one holder
        cdef uint64_t aside = in_deck(game, hand_bits(out))
        if aside & in_deck(game, start.cards()):
            raise TrickbitError(f"{make_hand(aside & start.cards())} is both held and out of play")
        start.left = seats * checked_size(game, count(held))

        cdef View draft = View.__new__(View)
        draft.seen = CView(start, game.game.deck() & ~start.cards() & ~aside, own)
        if not draft.seen.is_possible():
            raise TrickbitError(f"the known cards do not fit {seats} hands of {count(held)}")
        replay(played, lambda card: see(draft, card))
        with cython.critical_section(self):
            if self._rules is not None:
                raise made_twice(self)
            fill(self, game, draft.seen)

    @property
    def seat(self):
        return self.seen.seat

    @property
    def hand(self):
        return make_hand(self.seen.hand())

    @property
    def hand_sizes(self):
        return tuple([self.seen.hand_size(seat) for seat in range(self.own_rules().seats)])

    @property
    def known(self):
        return make_hands(self.line.now.hands, self.own_rules().seats)

    @property
    def unseen(self):
        return make_hand(self.seen.unseen)

    @property
    def candidates(self):
        seats = range(self.own_rules().seats)
        return tuple([make_hand(self.seen.candidates(seat)) for seat in seats])

    def legal(self):
        """The cards that this seat may play; none unless it is on turn."""
        return make_hand(self.seen.legal())

    def with_hands(self, hands):
        """The State, with its history, if the seats hold these hands now."""
        cdef Rules rules = self.rules
        cdef uint64_t[4] held
        read_hands(hands, rules.game.seats, held)
        if not self.seen.agrees(held):
            raise refusals.disagreement(self, make_hands(held, rules.game.seats))
        return make_state(rules, self.seen.revealed(held).line)

    def __eq__(self, other):
        return Value.__eq__(self, other)  # a type with its own hash inherits no comparison

    def __hash__(self):
        return hash((self.seat, self.known, self.history))

    def _scene(self):
        return scene(self, self.known, self.hand_sizes, self.seat)

    def _arguments(self):
        known = dict(enumerate(first_hands(self)))
        arguments = {"hand": str(known.pop(self.seat))} | shared_arguments(self)
        accounted = make_hand(self.line.start.cards()) | self.unseen | self.history
        optional = {
            "shown": {seat: str(hand) for seat, hand in known.items() if hand},
            "out": str(self.rules.deck - accounted),
        }
        given = {name: value for name, value in optional.items() if value}
        return arguments | {"seat": self.seat} | given


cdef State make_state(Rules rules, const Line[CState]& line):
    cdef State state = State.__new__(State)
    state._rules = rules
    state.line = line
    return state


cdef void fill(View view, Rules rules, const CView& seen) noexcept:
    view._rules = rules
    view.line = seen.line
    view.seen = seen


cdef View read_view(view):
    if not isinstance(view, View):
        raise TypeError(f"view must be a tricks.View, not {checks.brief(view)}")
    return view


cdef uint64_t in_deck(Rules rules, uint64_t cards) except 1:
    cdef uint64_t deck = rules.game.deck()
    if cards & ~deck:
        raise TrickbitError(
            f"{make_hand(cards & ~deck)} is not in this deck of {count(deck)} cards"
        )
    return cards


cdef int checked_size(Rules rules, int size) except -1:
    if size > rules.largest_hand:
        raise TrickbitError(f"a hand may have up to {rules.largest_hand} cards, not {size}")
    return size


cdef int read_hands_of(Rules rules, hands, uint64_t* out) except -1:
    """Reads a deal of this game."""
    cdef int seat
    read_deal(hands, rules.game.seats, out)
    for seat in range(rules.game.seats):
        in_deck(rules, out[seat])
    return checked_size(rules, count(out[0]))


cdef list read_pbn(text):
    hands = pbn.hands_of(text)
    if hands is None:
        raise TrickbitError(
            "hands must be a hand for each seat, or a PBN deal of four whole hands such as "
            f"'N:AK.Q.. 2.3.4. ..AK.2 ...AKQ', not {checks.brief(text)}"
        )
    return hands


def players_of(Rules rules not None, leader, tuple history not None):
    """The seat that played each card, as far as the longest deal goes."""
    cdef uint8_t[cpp.kMostCards] cards, seats
    cdef int i, n = min(len(history), cpp.kLargestHand * rules.game.seats)
    for i in range(n):
        cards[i] = card_index(history[i])
    cpp.players(rules.game, integer(leader, "leader", 0, rules.seats - 1), cards, n, seats)
    return tuple([seats[i] for i in range(n)])


cdef int see(View draft, card) except -1:
    """Adds a card to a view that is still being made."""
    cdef Objection objection = draft.seen.objection(card_index(card))
    cdef CState now = draft.seen.line.now
    if objection != Objection.kNone:
        raise refusals.cannot_play(now.turn, card, cause_of(objection, now))
    draft.seen.see(card_index(card))
    return 0


cdef object cause_of(Objection objection, CState now):
    if objection == Objection.kOver:
        return refusals.OVER
    if objection == Objection.kNotHeld:
        return refusals.NOT_HELD
    if objection == Objection.kMustFollow:
        is_trump = holds(now.rules.trumps(), now.trick[0])
        return refusals.must_follow(make_card(now.trick[0]), "trumps" if is_trump else "suit")
    if objection == Objection.kMustOvertrump:
        return Message("must_overtrump", "it must play a trump that takes the trick over")
    if objection == Objection.kMustTrump:
        return Message("must_trump", "it cannot follow suit, and so must play a trump")
    if objection == Objection.kPlayedBefore:
        return refusals.PLAYED_BEFORE
    if objection == Objection.kNotInDeal:
        return refusals.NOT_IN_DEAL
    if objection == Objection.kShownLacking:
        return refusals.SHOWN_VOID
    return refusals.NO_DEAL_LEFT


cdef tuple first_hands(Position position):
    return make_hands(position.line.start.hands, position.own_rules().seats)


cdef dict shared_arguments(Position position):
    """The constructor's arguments that a State and a View share."""
    arguments = {"rules": position.rules, "leader": position.line.start.turn}
    history = text_of(position.history)
    return arguments | {"history": history} if history else arguments
