"""An array of Kozel states."""

cimport cython
from libc.stdint cimport int64_t

from trickbit._core.arguments cimport integer, read_suit
from trickbit._core.cards cimport read_deal
from trickbit._core.job cimport Array
from trickbit.kozel cimport _cpp as cpp
from trickbit.kozel._rules_core cimport Setup, read_objective, setup_of
from trickbit.kozel._state_core cimport (
    Options,
    State,
    View,
    deal_opening,
    make_state,
    read_options,
)

import numpy as np

from trickbit._base import batches, checks
from trickbit._base.errors import TrickbitError, placed
from trickbit._base.suit import Suit
from trickbit._game import playouts as starts


@cython.final
cdef class States(base.States):
    """States(states=())\n--\n
    Copies of many states, with their histories. Their rules, trumps and depths may differ.

    `states[7]` is a `State`, and any other index that NumPy takes on one axis gives a new `States`.
    Assigning to an index copies states in.
    """

    __module__ = "trickbit.kozel"

    game = "kozel"

    def __cinit__(self, states=()):
        self.deals = new CStates()
        self.array = self.deals
        self.seats = 4
        self.fill(states, State)

    cdef object append(self, state):
        cdef State given = state
        cdef Setup setup = given.setup()
        cdef CDeal deal
        deal.view = CView.of(given.past(), 0, setup.rules.deck())
        deal.shown = given.shown_cards
        deal.screened = given.screened
        self.deals.append(deal, 0)
        return setup

    cdef object item(self, size_t index):
        cdef const CDeal* deal = &self.deals.at(index)
        return make_state(self.rules_at(index), deal.view.line, deal.screened, deal.shown)

    @staticmethod
    def deal(
        hands, leader=0, trump=Suit.CLUBS, rules=None, barred_teams=(), first_lead=None,
        screened=False, *, points=(0, 0), shown=(), history=(),
    ):
        """A state for each row of `uint64[n, 4]`, with the options of `State`.

        `leader` and `trump` may be arrays, with one item for each row.
        """
        cdef Array rows = Array(base.deal_rows(hands, 4), 8)
        cdef size_t i, n = rows.view.size // 4
        cdef vector[int64_t] leaders, trumps
        base.read_integers(leader, n, "leader", 0, 3, leaders)
        base.read_integers(suit_numbers(trump), n, "trump", 0, 3, trumps)
        cdef Options options = read_options(barred_teams, first_lead, screened, points, shown)
        cdef States states = with_room(n, tuple([setup_of(rules, suit) for suit in Suit]))
        cdef uint64_t[4] dealt
        cdef Setup setup
        cdef CDeal deal
        deal.shown = options.shown
        deal.screened = options.screened
        for i in range(n):
            base.read_row(rows, i, 4, dealt)
            setup = <Setup>states.rules[trumps[i]]
            try:
                if not cpp.is_deal(setup.rules, dealt):
                    read_deal([dealt[0], dealt[1], dealt[2], dealt[3]], 4, dealt)  # to say why
                deal.view = CView(deal_opening(setup, dealt, leaders[i], options), 0, 0)
            except TrickbitError as error:
                raise placed(f"hands[{i}]", error) from None
            states.deals.append(deal, trumps[i])
        states.play_all(history)
        return states

    @staticmethod
    def from_view(view, hands):
        """`view.with_hands(row)` for each row of `uint64[n, 4]`, such as `batch.sample` gives."""
        if not isinstance(view, View):
            raise TypeError(f"view must be a kozel.View, not {checks.brief(view)}")
        cdef View known = view
        cdef Array rows = Array(base.deal_rows(hands, 4), 8)
        cdef size_t i, n = rows.view.size // 4
        cdef States states = with_room(n, (known.setup(),))
        cdef uint64_t[4] held
        cdef CDeal deal
        deal.shown = known.shown_cards
        for i in range(n):
            base.read_row(rows, i, 4, held)
            if not known.seen.agrees(held):
                batches.refuse("hands", i, (n,), lambda at: view.with_hands(rows.array[at]))
            deal.view = known.seen.revealed(held)
            deal.screened = known.screened_with(deal.view.line.start)
            states.deals.append(deal, 0)
        return states

    def returns(self, objective="penalty"):
        """What each finished deal is worth, as `int16[n, 4]`. A deal in play gives zeros."""
        return self.returns_for(<int>read_objective(objective))


cdef States with_room(size_t n, tuple setups):
    cdef States states = States()
    states.deals.reserve(n)
    states.rules = setups
    return states


cdef object suit_numbers(trump):
    if np.ndim(trump) == 0:
        return read_suit(trump)
    if not isinstance(trump, (list, tuple)) and np.asarray(trump).dtype.kind in "iu":
        return trump
    numbers = []
    for index, suit in enumerate(trump):
        try:
            numbers.append(read_suit(suit))
        except (TrickbitError, TypeError) as error:
            raise placed(f"trump[{index}]", error) from None
    return numbers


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
