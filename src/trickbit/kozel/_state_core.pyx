"""A Kozel deal in play, and a seat's view of it."""

cimport cython

from trickbit._core.arguments cimport flag, integer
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
from trickbit._core.cpp cimport bit, count, has_all, holds
from trickbit._game.states cimport read_shown
from trickbit.kozel cimport _cpp as cpp
from trickbit.kozel._cpp cimport Objection
from trickbit.kozel._rules_core cimport barred_bits, read_objective, setup_of

from collections import namedtuple

from trickbit._base import checks
from trickbit._base.errors import TrickbitError
from trickbit._base.message import phrase
from trickbit._base.suit import Suit
from trickbit._core.cards import as_cards
from trickbit._game import refusals
from trickbit._base.once import made_twice
from trickbit._game.value import replay, text_of
from trickbit.kozel import _refusals
from trickbit.kozel._rules import PRESETS
from trickbit.kozel._scene import scene

Start = namedtuple("Start", ["hands", "leader", "points"], module=__name__)


@cython.no_gc
cdef class Position(Value):
    """What every seat can see of a deal."""

    game = "kozel"

    cdef CState now(self) noexcept:
        with cython.critical_section(self):
            return self.line.now

    cdef Line[CState] past(self) noexcept:
        with cython.critical_section(self):
            return self.line

    cdef Setup setup(self):
        with cython.critical_section(self):
            if self._setup is not None:
                return self._setup
        raise TrickbitError("this object skipped its constructor, so it has no rules")

    cdef Policy screen(self) except *:
        """The policy that the hands are known to have passed."""
        cdef Policy policy = self.setup().policy
        return policy if self.screened else policy.only(0)

    @property
    def rules(self):
        return self.setup().source

    @property
    def trump(self):
        return self.setup().trump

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
        cdef Line[CState] line = self.past()
        cdef uint8_t[cpp.kMostCards + 1] seats
        cpp.players(line.start.rules, line.start.turn, line.cards, line.length, seats)
        return tuple([seats[i] for i in range(line.length)])

    @property
    def points(self):
        cdef CState now = self.now()
        return now.points[0], now.points[1]

    @property
    def barred_teams(self):
        return ((), (0,), (1,), (0, 1))[self.now().barred]

    @property
    def first_lead(self):
        return make_card(self.line.start.first_lead)

    @property
    def shown(self):
        return make_hand(self.shown_cards)

    @property
    def caught(self):
        return self.now().caught()

    @property
    def caught_team(self):
        cdef CState now = self.now()
        return now.caught_team if now.caught() else None

    @property
    def penalties(self):
        cdef CState now = self.now()
        return (now.penalty(0), now.penalty(1)) if now.is_over() else None

    @property
    def _start(self):
        # Modules that were compiled against an earlier native.pxd unpack this.
        cdef CState* start = &self.line.start
        return Start(make_hands(start.hands, 4), start.turn, (start.points[0], start.points[1]))


@cython.no_gc
cdef class State(Position):
    """State(hands, leader=0, trump=trickbit.Suit.CLUBS, rules=None, barred_teams=(),
    first_lead=None, screened=False, *, points=(0, 0), shown=(), history=())\n--\n
    One deal in play, with all four hands open. It does not apply the re-deal check.

    Args:
        hands: Any four disjoint hands of one size, so endgames can be set up.
        leader: The seat that leads first.
        trump: The trump suit.
        rules: None is the preset `default`.
        barred_teams: The teams that may not lead a trump while they hold a plain card.
        first_lead: The card that the leader must open with.
        screened: Everyone knows that these hands passed the rules' automatic check.
        points: The card points that each team took before these hands.
        shown: The cards whose holder everyone knows, such as those dealt face up.
        history: Cards to play at once, in order.
    """

    __module__ = "trickbit.kozel"

    def __init__(
        self, hands, leader=0, trump=Suit.CLUBS, rules=None, barred_teams=(), first_lead=None,
        screened=False, *, points=(0, 0), shown=(), history=(),
    ):
        cdef Setup setup = setup_of(rules, trump)
        cdef uint64_t[4] dealt
        read_deal(hands, 4, dealt)
        cdef int seat = integer(leader, "leader", 0, 3)
        cdef Options options = read_options(barred_teams, first_lead, screened, points, shown)
        cdef Line[CState] line = Line[CState](deal_opening(setup, dealt, seat, options))
        cdef State draft
        if type(history) is not tuple or history:
            draft = make_state(setup, line, options.screened, options.shown)
            replay(history, draft.play)
            line = draft.line
        with cython.critical_section(self):
            if self._setup is not None:
                raise made_twice(self)
            fill(self, setup, line, options.screened, options.shown)

    @property
    def hands(self):
        cdef CState now = self.now()
        return make_hands(now.hands, 4)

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

    def returns(self, objective="penalty"):
        """By seat, what the finished deal is worth. All are 0 while it is in play."""
        cdef cpp.Objective goal = read_objective(objective)
        cdef CState now = self.now()
        return tuple([cpp.returns(now, seat, goal) for seat in range(4)])

    def copy(self):
        """An independent state with the same history."""
        cdef State state
        if type(self) is State:
            state = State.__new__(State)  # which Cython compiles to a direct call
        else:
            state = State.__new__(type(self))
        with cython.critical_section(self):
            fill(state, self._setup, self.line, self.screened, self.shown_cards)
        return state

    def view(self, seat):
        """All that `seat` may know of this deal, and nothing else."""
        cdef int own = integer(seat, "seat", 0, 3)
        cdef CView seen = CView.of(self.past(), own, self.shown_cards)
        return make_view(self._setup, seen, self.screened, self.shown_cards)

    def _scene(self):
        cdef State deal = State.copy(self)
        return scene(deal, deal.hands, [len(hand) for hand in deal.hands])

    def _arguments(self):
        hands = [str(hand) for hand in self._start.hands]
        return {"hands": hands} | shared_arguments(self, str(self.shown))


@cython.no_gc
cdef class View(Position):
    """View(hand, *, seat=0, leader=0, trump=trickbit.Suit.CLUBS, rules=None, history=(),
    barred_teams=(), first_lead=None, screened=False, points=(0, 0), shown=None, cards=None)\n--\n
    All that one seat may know of a deal, and nothing else. It never changes.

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

    def __init__(
        self, hand, *, seat=0, leader=0, trump=Suit.CLUBS, rules=None, history=(), barred_teams=(),
        first_lead=None, screened=False, points=(0, 0), shown=None, cards=None,
    ):
        cdef Setup setup = setup_of(rules, trump)
        cdef tuple played = as_cards(history, repeats=True)
        cdef int own = integer(seat, "seat", 0, 3)
        cdef int first = integer(leader, "leader", 0, 3)
        cdef uint64_t dealt = setup.rules.deck() if cards is None else hand_bits(cards)
        cdef uint64_t held = as_dealt(setup, hand_bits(hand), dealt, own, first, played)
        cdef Options options = read_options(barred_teams, first_lead, screened, points, ())
        if options.screened and cpp.hand_reasons(setup.rules, setup.policy, setup.whole(held)):
            raise TrickbitError(
                f"screened=True, but the hand {make_hand(held)} would have been dealt again"
            )

        cdef uint64_t[4] known = [0, 0, 0, 0]
        read_shown(shown, 4, known)
        cdef uint64_t face_up = known[0] | known[1] | known[2] | known[3]
        if options.first_lead:
            known[first] |= bit(options.first_lead)
        if not has_all(held, known[own]):
            raise TrickbitError(phrase(
                "the hand must hold {cards}, but does not", cards=make_hand(known[own] & ~held)
            ))
        known[own] = held
        read_hands(make_hands(known, 4), 4, known)  # refuses a card that two seats hold

        cdef CState start = opening(setup, known, dealt, first, options)
        cdef CView seen = CView(start, dealt & ~start.cards(), own)
        if not has_all(dealt, start.cards()) or not seen.is_possible():
            raise TrickbitError(phrase("the known cards do not fit four hands of one size"))
        cdef View draft = make_view(setup, seen, options.screened, face_up)
        replay(played, lambda card: see(draft, card))
        with cython.critical_section(self):
            if self._setup is not None:
                raise made_twice(self)
            self.seen = draft.seen
            fill(self, setup, draft.seen.line, options.screened, face_up)

    cdef bint screened_with(self, const CState& start) noexcept:
        """Whether the deal is still screened if it began with a guess at the hands."""
        return self.screened and cpp.passes(start, self._setup.policy)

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
        read_hands(hands, 4, held)
        if not self.seen.agrees(held):
            raise refusals.disagreement(self, make_hands(held, 4))
        cdef Line[CState] line = self.seen.revealed(held).line
        return make_state(self._setup, line, self.screened_with(line.start), self.shown_cards)

    def __eq__(self, other):
        return Value.__eq__(self, other)  # a type with its own hash inherits no comparison

    def __hash__(self):
        return hash((self.seat, self.known, self.history))

    def _scene(self):
        return scene(self, self.known, self.hand_sizes, self.seat)

    def _arguments(self):
        known = self._start.hands
        arguments = {"hand": str(known[self.seat]), "seat": self.seat}
        cards = make_hand(self.line.start.cards()) | self.unseen | self.history
        if cards != self.setup().deck:
            arguments["cards"] = str(cards)
        face_up = [hand & self.shown for hand in known]
        shown = {seat: str(hand) for seat, hand in enumerate(face_up) if hand}
        return arguments | shared_arguments(self, shown)


cdef inline void fill(
    Position position, Setup setup, const Line[CState]& line, bint screened, uint64_t shown
) noexcept:
    position._setup = setup
    position.line = line
    position.screened = screened
    position.shown_cards = shown


cdef State make_state(Setup setup, const Line[CState]& line, bint screened, uint64_t shown):
    cdef State state = State.__new__(State)
    fill(state, setup, line, screened, shown)
    return state


cdef View make_view(Setup setup, const CView& seen, bint screened, uint64_t shown):
    cdef View view = View.__new__(View)
    fill(view, setup, seen.line, screened, shown)
    view.seen = seen
    return view


cdef Options read_options(barred_teams, first_lead, screened, points, shown) except *:
    cdef Options options
    options.barred = barred_bits(barred_teams)
    options.first_lead = 0 if first_lead is None else card_index(first_lead)
    options.screened = flag(screened, "screened")
    if type(points) is not tuple or len(<tuple>points) != 2:
        points = tuple(checks.exactly(points, 2, "points"))
    options.points[0] = integer((<tuple>points)[0], "points", 0, cpp.kAllPoints)
    options.points[1] = integer((<tuple>points)[1], "points", 0, cpp.kAllPoints)
    options.shown = 0 if type(shown) is tuple and not shown else hand_bits(shown)
    return options


cdef CState opening(
    Setup setup, const uint64_t* known, uint64_t dealt, int leader, Options options
) except *:
    """The position before the first card. Of the cards `dealt`, the `known` have their holders."""
    cdef CState start
    cdef int seat
    start.rules = setup.rules
    start.left = count(setup.in_deck(dealt))
    start.turn = leader
    start.barred = options.barred
    start.first_lead = options.first_lead
    start.points[0] = options.points[0]
    start.points[1] = options.points[1]
    for seat in range(4):
        start.hands[seat] = known[seat]
    if start.first_lead and not holds(known[leader], start.first_lead):
        raise TrickbitError(phrase(
            "seat {seat} must lead {card}, but does not hold it",
            seat=leader, card=make_card(start.first_lead),
        ))
    cdef int taken = options.points[0] + options.points[1]
    if taken and taken + cpp.hand_points(dealt) > cpp.kAllPoints:
        raise TrickbitError(
            f"{taken} points taken and {cpp.hand_points(dealt)} in the hands exceed 120"
        )
    return start


cdef CState deal_opening(Setup setup, const uint64_t* hands, int leader, Options options) except *:
    """As `opening`, for four open hands that are disjoint and of one size."""
    cdef uint64_t dealt = hands[0] | hands[1] | hands[2] | hands[3]
    cdef CState start = opening(setup, hands, dealt, leader, options)
    if not has_all(dealt, options.shown):
        raise TrickbitError(f"{make_hand(options.shown & ~dealt)} is shown, but is in no hand")
    if options.screened and not cpp.passes(start, setup.policy):
        raise TrickbitError("screened=True, but these are not whole hands that stand")
    return start


cdef uint64_t as_dealt(
    Setup setup, uint64_t hand, uint64_t dealt, int seat, int leader, tuple history
) except 1:
    """The hand with the cards that its seat has played put back."""
    if not has_all(dealt, hand):
        raise TrickbitError(phrase(
            "{cards} is not in this deal of {size} cards",
            cards=make_hand(hand & ~dealt), size=count(dealt),
        ))
    if 4 * count(hand) < count(dealt):
        for player, card in zip(setup.players_among(dealt, leader, history), history):
            if player == seat:
                hand |= bit(card_index(card))
    if 4 * count(hand) != count(dealt):
        raise TrickbitError(
            f"seat {seat} was dealt {count(dealt) / 4.0:g} cards, but its hand and its cards in "
            f"the history make {count(hand)}: {make_hand(hand)}"
        )
    return hand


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
        led = make_card(now.trick[0])
        is_trump = holds(now.rules.trumps, now.trick[0])
        return refusals.must_follow(led, "trumps" if is_trump else led.suit.name.lower())
    if objection == Objection.kFirstLead:
        return _refusals.first_lead(make_card(now.first_lead))
    if objection == Objection.kBarred:
        return _refusals.BARRED
    if objection == Objection.kPlayedBefore:
        return refusals.PLAYED_BEFORE
    if objection == Objection.kNotInDeal:
        return refusals.NOT_IN_DEAL
    if objection == Objection.kShownVoid:
        return refusals.SHOWN_VOID
    return refusals.NO_DEAL_LEFT


cdef dict shared_arguments(Position position, shown):
    """The constructor's arguments that a State and a View share."""
    start = position._start
    optional = {
        "rules": position.rules != PRESETS["default"] and position.rules,
        "barred_teams": position.barred_teams,
        "first_lead": position.first_lead and str(position.first_lead),
        "screened": position.screened,
        "points": any(start.points) and start.points,
        "shown": shown,
        "history": text_of(position.history),
    }
    given = {name: value for name, value in optional.items() if value}
    return {"leader": start.leader, "trump": str(position.trump)} | given
