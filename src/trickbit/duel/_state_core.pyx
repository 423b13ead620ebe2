"""A Duel deal in play, and a seat's view of it. `trickbit.duel` completes both classes."""

from libc.stdint cimport uint16_t, uint64_t

from trickbit._core.cards cimport (
    Card,
    card_index,
    make_card,
    make_cards,
    make_hand,
    make_hands,
    read_deal,
    read_hands,
)
from trickbit._core.cpp cimport holds
from trickbit.duel._cpp cimport first_leader, returns

from trickbit._base import checks
from trickbit._base.errors import TrickbitError

# The public subclasses, which their module enters here.
PUBLIC = {}


cdef State make_state(const Line[CState]& line):
    cdef State state = State.__new__(PUBLIC["State"])
    state.line = line
    return state


cdef View make_view(const Line[CState]& line, int seat):
    cdef View view = View.__new__(PUBLIC["View"])
    view.line = line
    view.seat = seat
    return view


cdef class Position:
    """A deal with both hands open."""

    @property
    def hands(self):
        return make_hands(self.line.now.hands, 2)

    @property
    def turn(self):
        return self.line.now.turn

    @property
    def leader(self):
        return self.line.now.leader()

    @property
    def is_over(self):
        return self.line.now.is_over()

    @property
    def trick(self):
        return (make_card(self.line.now.lead),) if self.line.now.lead else ()

    @property
    def history(self):
        return make_cards(self.line.cards, self.line.length)

    @property
    def players(self):
        cdef uint64_t second = self.line.start.hands[1]
        return tuple([int(holds(second, self.line.cards[i])) for i in range(self.line.length)])

    @property
    def points(self):
        return self.line.now.points[0], self.line.now.points[1]

    @property
    def bonus(self):
        return self.line.now.bonus[0], self.line.now.bonus[1]

    @property
    def _start(self):
        """The hands and the leader before the first card."""
        return make_hands(self.line.start.hands, 2), self.line.start.turn


cdef class State(Position):
    def _begin(self, hands, leader):
        cdef uint64_t[2] dealt
        read_deal(hands, 2, dealt)
        if leader is None:
            leader = first_leader(dealt)
            if leader < 0:
                raise TrickbitError("neither hand holds RJ, so the leader must be given")
        self.line = Line[CState](CState(dealt, checks.integer(leader, "leader", 0, 1)))

    @property
    def key(self):
        cdef CState* now = &self.line.now
        cdef uint16_t[6] rest = [
            now.points[0], now.points[1], now.bonus[0], now.bonus[1], now.lead, now.turn
        ]
        return (<char*>now.hands)[:16] + (<char*>rest)[:12]

    def legal(self):
        """The cards that the player on turn may play: the whole hand."""
        return make_hand(self.line.now.legal())

    def play(self, card, /):
        """Play a card for the player on turn. IllegalMove leaves the state as it was."""
        cdef int index = (<Card>card).index if type(card) is Card else card_index(card)
        if not holds(self.line.now.legal(), index):
            raise self._refusal(make_card(index))
        self.line.play(index)

    def returns(self):
        """By seat, its points less the other's in the finished deal. Both are 0 until then."""
        return returns(self.line.now, 0), returns(self.line.now, 1)

    def undo(self):
        """Take back the last card, and return it."""
        if self.line.length == 0:
            raise TrickbitError("there is no card to undo")
        return make_card(self.line.undo())

    def copy(self):
        """An independent state with the same history."""
        cdef State state = State.__new__(type(self))
        state.line = self.line
        return state

    def view(self, seat):
        """The deal as `seat` sees it, which in Duel is all of it."""
        return make_view(self.line, checks.integer(seat, "seat", 0, 1))


cdef class View(Position):
    def _begin(self, Position position not None, seat):
        self.seat = checks.integer(seat, "seat", 0, 1)
        self.line = position.line

    @property
    def hand(self):
        return make_hand(self.line.now.hands[self.seat])

    def legal(self):
        """The cards that this seat may play; none unless it is on turn."""
        return make_hand(self.line.now.legal() if self.line.now.turn == self.seat else 0)

    def with_hands(self, hands):
        """The State, with its history. The hands are open, so they must be `self.hands`."""
        cdef uint64_t[2] held
        cdef int seat
        read_hands(hands, 2, held)
        for seat in range(2):
            if held[seat] != self.line.now.hands[seat]:
                raise TrickbitError(f"seat {seat} holds {self.hands[seat]}, in plain sight")
        return make_state(self.line)
