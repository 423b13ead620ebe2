"""A Kozel deal in play, and a seat's view of it. `trickbit.kozel` completes both classes."""

from libc.stdint cimport uint8_t, uint64_t

from trickbit.kozel cimport _cpp as cpp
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
from trickbit._core.cpp cimport count, has_all, holds
from trickbit.kozel._rules_core cimport barred_bits

from trickbit._base import checks
from trickbit._base.errors import TrickbitError
from trickbit.kozel._objective import is_penalty

# The public subclasses, which their modules enter here.
PUBLIC = {}


cdef State make_state(Setup setup, const Line[CState]& line, bint screened, uint64_t shown):
    cdef State state = State.__new__(PUBLIC["State"])
    state._setup, state.screened, state.shown_cards = setup, screened, shown
    state.line = line
    return state


cdef View make_view(Setup setup, const CView& seen, bint screened, uint64_t shown):
    cdef View view = View.__new__(PUBLIC["View"])
    view._setup, view.screened, view.shown_cards = setup, screened, shown
    view.seen = seen
    view.line = seen.line
    return view


cdef CState opening(
    Setup setup, const uint64_t* hands, uint64_t cards, leader, barred_teams, first_lead, points
) except *:
    cdef CState start
    cdef int seat
    start.rules = setup.rules
    start.left = count(setup.in_deck(cards))
    start.turn = checks.integer(leader, "leader", 0, 3)
    start.barred = barred_bits(barred_teams)
    for seat in range(4):
        start.hands[seat] = hands[seat]
    if first_lead is not None:
        start.first_lead = card_index(first_lead)
        if not holds(hands[start.turn], start.first_lead):
            raise TrickbitError(
                f"seat {start.turn} must lead {make_card(start.first_lead)}, but does not hold it"
            )
    taken = [checks.integer(p, "points", 0, 120) for p in checks.exactly(points, 2, "points")]
    if sum(taken) + cpp.hand_points(cards) > cpp.kAllPoints:
        raise TrickbitError(
            f"{sum(taken)} points taken and {cpp.hand_points(cards)} in the hands exceed 120"
        )
    start.points[0], start.points[1] = taken
    return start


cdef Setup setup_of(Position position):
    if position._setup is None:
        raise TrickbitError("this object skipped its constructor, so it has no rules")
    return position._setup


cdef class Position:
    """What every seat can see of a deal."""

    @property
    def rules(self):
        return setup_of(self).source

    @property
    def trump(self):
        return setup_of(self).trump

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
        return make_cards(self.line.now.trick, self.line.now.played)

    @property
    def history(self):
        return make_cards(self.line.cards, self.line.length)

    @property
    def players(self):
        cdef CState state = self.line.start
        cdef list seats = []
        cdef int i
        for i in range(self.line.length):
            seats.append(state.turn)
            state.advance(self.line.cards[i])
        return tuple(seats)

    @property
    def points(self):
        return self.line.now.points[0], self.line.now.points[1]

    @property
    def barred_teams(self):
        return ((), (0,), (1,), (0, 1))[self.line.now.barred]

    @property
    def first_lead(self):
        return make_card(self.line.start.first_lead)

    @property
    def shown(self):
        return make_hand(self.shown_cards)

    @property
    def caught(self):
        return self.line.now.caught()

    @property
    def caught_team(self):
        return self.line.now.caught_team if self.line.now.caught() else None

    @property
    def penalties(self):
        if not self.line.now.is_over():
            return None
        return self.line.now.penalty(0), self.line.now.penalty(1)

    @property
    def _start(self):
        """The hands (of a view, the known cards), leader and points before the first card."""
        cdef CState* start = &self.line.start
        return make_hands(start.hands, 4), start.turn, (start.points[0], start.points[1])


cdef class State(Position):
    def _begin(
        self, Setup setup not None, hands, leader, barred_teams, first_lead, points,
        bint screened, shown,
    ):
        cdef uint64_t[4] dealt
        read_deal(hands, 4, dealt)
        cdef uint64_t cards = dealt[0] | dealt[1] | dealt[2] | dealt[3]
        cdef CState start = opening(setup, dealt, cards, leader, barred_teams, first_lead, points)
        cdef uint64_t face_up = hand_bits(shown)
        if not has_all(cards, face_up):
            raise TrickbitError(f"{make_hand(face_up & ~cards)} is shown, but is in no hand")
        if screened and not passes(setup, start):
            raise TrickbitError("screened=True, but these are not whole hands that stand")
        self._setup, self.screened, self.shown_cards = setup, screened, face_up
        self.line = Line[CState](start)

    @property
    def hands(self):
        return make_hands(self.line.now.hands, 4)

    @property
    def key(self):
        cdef CState* now = &self.line.now
        cdef uint8_t[14] rest = [
            now.trick[0], now.trick[1], now.trick[2], now.trick[3], now.points[0], now.points[1],
            now.turn, now.barred, now.first_lead, now.caught_team + 1, now.rules.values >> 6 & 255,
            now.rules.trump, now.rules.catch_penalty, now.rules.safe_points,
        ]
        return (<char*>now.hands)[:32] + (<char*>rest)[:14]

    def legal(self):
        """The cards that the seat on turn may play; none once the deal is over."""
        return make_hand(self.line.now.legal())

    def play(self, card, /):
        """Play a card for the seat on turn. IllegalMove leaves the state as it was."""
        cdef int index = (<Card>card).index if type(card) is Card else card_index(card)
        if not holds(self.line.now.legal(), index):
            raise self._refusal(make_card(index))
        self.line.play(index)

    def returns(self, objective="penalty"):
        """By seat, what the finished deal is worth. All are 0 while it is in play."""
        goal = cpp.Objective.kPenalty if is_penalty(objective) else cpp.Objective.kPoints
        return tuple([cpp.returns(self.line.now, seat, goal) for seat in range(4)])

    def undo(self):
        """Take back the last card, and return it."""
        if self.line.length == 0:
            raise TrickbitError("there is no card to undo")
        return make_card(self.line.undo())

    def copy(self):
        """An independent state with the same history."""
        cdef State state = State.__new__(type(self))
        state._setup, state.screened = self._setup, self.screened
        state.shown_cards = self.shown_cards
        state.line = self.line
        return state

    def view(self, seat):
        """All that `seat` may know of this deal, and nothing else."""
        cdef int own = checks.integer(seat, "seat", 0, 3)
        cdef CView seen = CView.of(self.line, own, self.shown_cards)
        return make_view(self._setup, seen, self.screened, self.shown_cards)


cdef bint passes(Setup setup, CState& start) noexcept:
    return start.cards() == setup.rules.deck() and cpp.stands(
        setup.rules, setup.policy, start.hands
    )


cdef class View(Position):
    def _begin(
        self, Setup setup not None, seat, known, cards, leader, barred_teams, first_lead, points,
        bint screened, shown,
    ):
        cdef uint64_t[4] held
        read_hands(known, 4, held)
        cdef uint64_t dealt = hand_bits(cards), placed = held[0] | held[1] | held[2] | held[3]
        cdef CState start = opening(setup, held, dealt, leader, barred_teams, first_lead, points)
        cdef int own = checks.integer(seat, "seat", 0, 3)
        cdef CView seen = CView(start, dealt & ~placed, own)
        if count(dealt) != 4 * count(held[own]) or placed & ~dealt or not seen.is_possible():
            raise TrickbitError("the known cards do not fit four hands of one size")
        self._setup, self.screened, self.shown_cards = setup, screened, hand_bits(shown)
        self.seen = seen
        self.line = seen.line

    def _see(self, card):
        """Add a card to the history and return 0, or return the objection to it."""
        cdef int index = card_index(card)
        cdef int objection = self.seen.objection(index)
        if not objection:
            self.seen.see(index)
            self.line = self.seen.line
        return objection

    @property
    def seat(self):
        return self.seen.seat

    @property
    def hand(self):
        return make_hand(self.seen.hand())

    @property
    def hand_sizes(self):
        return tuple([self.seen.hand_size(seat) for seat in range(4)])

    @property
    def known(self):
        return make_hands(self.line.now.hands, 4)

    @property
    def unseen(self):
        return make_hand(self.seen.unseen)

    @property
    def candidates(self):
        return tuple([make_hand(self.seen.candidates(seat)) for seat in range(4)])

    def legal(self):
        """The cards that this seat may play; none unless it is on turn."""
        return make_hand(self.seen.legal())

    def with_hands(self, hands):
        """The State, with its history, if the seats hold these hands now."""
        cdef uint64_t[4] held
        cdef CState start = self.line.start
        cdef int i
        read_hands(hands, 4, held)
        if not self.seen.agrees(held):
            raise self._disagreement(make_hands(held, 4))
        for i in range(4):
            start.hands[i] = held[i] | self.seen.spent[i]
        cdef Line[CState] line = Line[CState](start)
        for i in range(self.line.length):
            line.play(self.line.cards[i])
        cdef bint screened = self.screened and passes(self._setup, start)
        return make_state(self._setup, line, screened, self.shown_cards)
