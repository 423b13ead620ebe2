"""An array of Duel states."""

cimport cython
from libc.stdint cimport int64_t, uint64_t

from trickbit._core.cards cimport read_deal
from trickbit._core.job cimport Array
from trickbit.duel cimport _cpp as cpp
from trickbit.duel._state_core cimport State, View, leader_of, make_state

import numpy as np

from trickbit._base import batches, checks
from trickbit._base.errors import TrickbitError, placed
from trickbit._game import playouts as starts


@cython.final
cdef class States(base.States):
    """States(states=())\n--\n
    Copies of many states, with their histories. Their depths may differ.

    `states[7]` is a `State`, and any other index that NumPy takes on one axis gives a new `States`.
    Assigning to an index copies states in.
    """

    __module__ = "trickbit.duel"

    game = "duel"

    def __cinit__(self, states=()):
        self.deals = new CStates()
        self.array = self.deals
        self.seats = 2
        self.fill(states, State)
        self.rules = (None,)  # a deal needs none

    cdef object append(self, state):
        self.deals.append((<State>state).past())

    cdef object item(self, size_t index):
        return make_state(self.deals.at(index))

    @staticmethod
    def deal(hands, leader=None, *, history=()):
        """A state for each row of `uint64[n, 2]`, with the options of `State`.

        `leader` may be an array, with one item for each row.
        """
        cdef Array rows = Array(base.deal_rows(hands, 2), 8)
        cdef size_t i, n = rows.view.size // 2
        cdef vector[int64_t] leaders
        if leader is not None:
            base.read_integers(leader, n, "leader", 0, 1, leaders)
        cdef States states = States()
        states.deals.reserve(n)
        cdef uint64_t[2] dealt
        cdef int seat
        for i in range(n):
            base.read_row(rows, i, 2, dealt)
            try:
                if not cpp.is_deal(dealt):
                    read_deal([dealt[0], dealt[1]], 2, dealt)  # to say why
                seat = leader_of(dealt) if leader is None else leaders[i]
            except TrickbitError as error:
                raise placed(f"hands[{i}]", error) from None
            states.deals.append(Line[CState](CState(dealt, seat)))
        states.play_all(history)
        return states

    @staticmethod
    def from_view(view, hands):
        """`view.with_hands(row)` for each row of `uint64[n, 2]`, so each must be `view.hands`."""
        if not isinstance(view, View):
            raise TypeError(f"view must be a duel.View, not {checks.brief(view)}")
        rows = base.deal_rows(hands, 2)
        in_sight = np.array([hand.bits for hand in view.hands], np.uint64)
        wrong = batches.first_true((rows != in_sight).any(axis=1))
        if wrong is not None:
            batches.refuse("hands", wrong, (len(rows),), lambda at: view.with_hands(rows[at]))
        return States([view.with_hands(in_sight)])[np.zeros(len(rows), np.int64)]


cdef tuple read_positions(states, str name, bint in_play, vector[CState]& out):
    """Copies the positions of a State, a States or nested lists of states, and returns their shape.

    If they must be `in_play`, a finished deal is refused.
    """
    cdef size_t i
    cdef tuple shape = ()
    if isinstance(states, State):
        out.push_back((<State>states).now())
    elif isinstance(states, States):
        with cython.critical_section(states):
            (<States>states).deals.positions(out)
        shape = (out.size(),)
    else:
        items, shape = base.listed(states, State, name)
        for state in items:
            out.push_back((<State>state).now())
    if in_play:
        for i in range(out.size()):
            if out[i].is_over():
                starts.refuse_finished(batches.place(name, i, shape), "player")
    return shape
