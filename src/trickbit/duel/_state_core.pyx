"""A Duel deal in play, and a seat's view of it."""

cimport cython

from trickbit._core.arguments cimport integer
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
from trickbit.duel cimport _cpp as cpp

from collections import namedtuple

from trickbit._base.errors import TrickbitError
from trickbit._game import refusals
from trickbit._base.once import made_twice
from trickbit._game.value import replay, text_of
from trickbit.duel._scene import scene

Start = namedtuple("Start", ["hands", "leader"], module=__name__)


cdef class Position(Value):
    """A deal with both hands open."""

    game = "duel"

    cdef CState now(self) noexcept:
        with cython.critical_section(self):
            return self.line.now

    cdef Line[CState] past(self) noexcept:
        with cython.critical_section(self):
            return self.line

    @property
    def hands(self):
        cdef CState now = self.now()
        return make_hands(now.hands, 2)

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
        cdef int lead = self.now().lead
        return (make_card(lead),) if lead else ()

    @property
    def history(self):
        cdef Line[CState] line = self.past()
        return make_cards(line.cards, line.length)

    @property
    def players(self):
        cdef Line[CState] line = self.past()
        return tuple([int(holds(line.start.hands[1], line.cards[i])) for i in range(line.length)])

    @property
    def points(self):
        cdef CState now = self.now()
        return now.points[0], now.points[1]

    @property
    def bonus(self):
        cdef CState now = self.now()
        return now.bonus[0], now.bonus[1]

    @property
    def _start(self):
        # Modules that were compiled against an earlier native.pxd unpack this.
        return Start(make_hands(self.line.start.hands, 2), self.line.start.turn)

    def _arguments(self):
        start = self._start
        arguments = {"hands": [str(hand) for hand in start.hands], "leader": start.leader}
        history = text_of(self.history)
        return arguments | {"history": history} if history else arguments


cdef class State(Position):
    """State(hands, leader=None, *, history=())\n--\n
    One deal in play.

    Args:
        hands: Any two disjoint hands of one size.
        leader: The player who leads first. None is the holder of the red joker.
        history: Cards to play at once, in order.
    """

    __module__ = "trickbit.duel"

    def __init__(self, hands, leader=None, *, history=()):
        cdef Line[CState] line = read_line(hands, leader, history)
        with cython.critical_section(self):
            if self.made:
                raise made_twice(self)
            fill(self, line)

    @property
    def key(self):
        cdef cpp.Key key = cpp.key(self.now())
        return (<char*>key.data())[:key.size()]

    def legal(self):
        """The cards that the player on turn may play: the whole hand."""
        cdef uint64_t cards
        with cython.critical_section(self):
            cards = self.line.now.legal()
        return make_hand(cards)

    def play(self, card, /):
        """Play a card for the player on turn. IllegalMove leaves the state as it was."""
        cdef int index = (<Card>card).index if type(card) is Card else card_index(card)
        cdef CState now
        with cython.critical_section(self):
            if holds(self.line.now.legal(), index):
                self.line.play(index)
                return
            now = self.line.now
        if now.is_over():
            raise refusals.over(make_card(index))
        legal = make_hand(now.legal())
        raise refusals.cannot_play(now.turn, make_card(index), refusals.NOT_HELD, legal)

    def undo(self):
        """Take back the last card, and return it."""
        with cython.critical_section(self):
            if self.line.length:
                return make_card(self.line.undo())
        raise TrickbitError("there is no card to undo")

    def returns(self):
        """By seat, its points less the other's in the finished deal. Both are 0 until then."""
        cdef CState now = self.now()
        return cpp.returns(now, 0), cpp.returns(now, 1)

    def copy(self):
        """An independent state with the same history."""
        if type(self) is State:
            return make_state(self.past())
        cdef State state = State.__new__(type(self))
        fill(state, self.past())
        return state

    def view(self, seat):
        """The deal as `seat` sees it, which in Duel is all of it."""
        return make_view(self.past(), integer(seat, "seat", 0, 1))

    def _scene(self):
        return scene(make_state(self.past()))


cdef class View(Position):
    """View(hands, *, seat=0, leader=None, history=())\n--\n
    A deal as one seat sees it, which in Duel is all of it. It never changes.

    It takes the arguments of `State`, with the hands as dealt, and the player's `seat`.
    """

    __module__ = "trickbit.duel"

    def __init__(self, hands, *, seat=0, leader=None, history=()):
        cdef Line[CState] line = read_line(hands, leader, history)
        cdef int own = integer(seat, "seat", 0, 1)
        with cython.critical_section(self):
            if self.made:
                raise made_twice(self)
            fill(self, line)
            self.seat = own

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

    def __eq__(self, other):
        return Value.__eq__(self, other)  # a type with its own hash inherits no comparison

    def __hash__(self):
        return hash((self.seat, self.hands, self.history))

    def _scene(self):
        return scene(self, self.seat)

    def _arguments(self):
        return Position._arguments(self) | {"seat": self.seat}


cdef inline void fill(Position position, const Line[CState]& line) noexcept:
    position.line = line
    position.made = True


cdef State make_state(const Line[CState]& line):
    cdef State state = State.__new__(State)
    fill(state, line)
    return state


cdef View make_view(const Line[CState]& line, int seat):
    cdef View view = View.__new__(View)
    fill(view, line)
    view.seat = seat
    return view


cdef int leader_of(const uint64_t* hands) except -1:
    """Who leads if nobody is named."""
    cdef int leader = cpp.first_leader(hands)
    if leader < 0:
        raise TrickbitError("neither hand holds RJ, so the leader must be given")
    return leader


cdef Line[CState] read_line(hands, leader, history) except *:
    cdef uint64_t[2] dealt
    read_deal(hands, 2, dealt)
    cdef int seat = leader_of(dealt) if leader is None else integer(leader, "leader", 0, 1)
    cdef Line[CState] line = Line[CState](CState(dealt, seat))
    if type(history) is tuple and not history:
        return line
    cdef State draft = make_state(line)
    replay(history, draft.play)
    return draft.line
