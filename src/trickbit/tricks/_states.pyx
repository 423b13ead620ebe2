"""An array of point-trick states."""

cimport cython
from libc.stdint cimport int64_t, uint64_t

from trickbit._core.arguments cimport integer
from trickbit._core.job cimport Array
from trickbit.tricks cimport _cpp as cpp
from trickbit.tricks._cpp cimport CView
from trickbit.tricks._rules cimport Rules, read_rules
from trickbit.tricks._state_core cimport State, View, make_state, read_view

from trickbit._base import batches
from trickbit._base.errors import TrickbitError
from trickbit._game import playouts as starts


@cython.final
cdef class States(base.States):
    """States(states=())\n--\n
    Copies of many states, with their histories. Their rules may differ, but not their seats.

    `states[7]` is a `State`, and any other index that NumPy takes on one axis gives a new `States`.
    Assigning to an index copies states in.
    """

    __module__ = "trickbit.tricks"

    game = "tricks"

    def __cinit__(self, states=()):
        self.deals = new CStates()
        self.array = self.deals
        self.seats = cpp.kMostSeats
        self.fill(states, State)

    cdef object append(self, state):
        cdef Rules rules = (<State>state).own_rules()
        cdef size_t index = self.deals.size()
        if index and rules.game.seats != self.seats:
            raise TrickbitError(
                f"states[{index}] has {rules.seats} seats, but those before it have {self.seats}"
            )
        self.seats = rules.game.seats
        self.deals.append(CView.of((<State>state).past(), 0, rules.game.deck()), 0)
        return rules

    cdef object item(self, size_t index):
        return make_state(self.rules_at(index), self.deals.at(index).line)

    @staticmethod
    def deal(hands, rules, leader=0, history=()):
        """A state for each row of `uint64[n, seats]`, with the options of `State`.

        `leader` may be an array, with one item for each row.
        """
        cdef Rules game = read_rules(rules)
        cdef Array rows = Array(base.deal_rows(hands, game.seats), 8)
        cdef size_t i, n = len(rows.array)
        cdef vector[int64_t] leaders
        base.read_integers(leader, n, "leader", 0, game.seats - 1, leaders)
        cdef States states = with_room(n, game)
        cdef uint64_t[4] dealt
        for i in range(n):
            base.read_row(rows, i, states.seats, dealt)
            if not cpp.is_deal(game.game, dealt):
                batches.refuse("hands", i, (n,), lambda at: State(rows.array[at], rules))
            states.deals.append(CView(CState(game.game, dealt, leaders[i]), 0, 0), 0)
        states.play_all(history)
        return states

    @staticmethod
    def from_view(view, hands):
        """`view.with_hands(row)` for each row of hands, such as `batch.sample` gives."""
        cdef View known = read_view(view)
        cdef Array rows = Array(base.deal_rows(hands, known.own_rules().seats), 8)
        cdef size_t i, n = len(rows.array)
        cdef States states = with_room(n, known._rules)
        cdef uint64_t[4] held
        for i in range(n):
            base.read_row(rows, i, states.seats, held)
            if not known.seen.agrees(held):
                batches.refuse("hands", i, (n,), lambda at: view.with_hands(rows.array[at]))
            states.deals.append(known.seen.revealed(held), 0)
        return states


cdef States with_room(size_t n, Rules rules):
    cdef States states = States()
    states.deals.reserve(n)
    states.seats = rules.game.seats
    states.rules = (rules,)
    return states


cdef int read_team(team) except -2:
    return cpp.kTeamOnTurn if team is None else integer(team, "team", 0, 1)


cdef tuple read_positions(states, str name, team, vector[CState]& out):
    """Copies the positions of a State, a States or nested lists of states, and returns their shape.

    A finished deal has no team on turn, and is refused if `team` is None.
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
    if team is None:
        for i in range(out.size()):
            if out[i].is_over():
                starts.refuse_finished(batches.place(name, i, shape), "team")
    return shape
