"""A Piquet deal and a seat's sight of it, which `State` and `View` hold. An action is its number.

The callers have checked the sizes of the hands, and that no card is in two of them.
"""

cimport cython
from libc.stdint cimport uint8_t, uint16_t, uint64_t
from libcpp.optional cimport optional

from trickbit._core.cards cimport Hand, card_index, make_card, make_hand, make_hands
from trickbit.piquet cimport _cpp as cpp
from trickbit.piquet._cpp cimport Actions, Answer, Contest, CRules, Origin, Phase, Play, Talon

cdef extern from "trickbit/piquet/account.hpp" namespace "trickbit" nogil:
    enum class Purpose:
        kSample

    cppclass Random:
        Random()
        Random(uint64_t seed, Purpose, uint64_t index)

    cppclass Sampler "trickbit::piquet::Sampler":
        Sampler(const CView&) except +
        Line[CState] draw(Random&)

    optional[CView] view_from "trickbit::piquet::view_from" (const CView&) except +

DECK = make_hand(cpp.kDeck)
HAND_SIZE = cpp.kHandSize
TALON_SIZE = cpp.kTalonSize
BONUS_AT = cpp.kBonusAt
MOST_ACTIONS = cpp.kMostActions
CLASSES = {"point": cpp.kPoint, "sequence": cpp.kSequence, "set": cpp.kSet}
CHOICE_CODES = {"draw": cpp.kDraw, "show": cpp.kShow, "leave": cpp.kLeave} | {
    f"take:{n + 1}": cpp.kTakeOne + n for n in range(cpp.kElderMost)
}

cdef dict PHASES = {
    <int>Phase.kCount: "count",
    <int>Phase.kExchange: "exchange",
    <int>Phase.kTalon: "talon",
    <int>Phase.kPlay: "play",
    <int>Phase.kOver: "over",
}
cdef dict ANSWERS = {
    <int>Answer.kNone: None,
    <int>Answer.kGood: "good",
    <int>Answer.kEqual: "equal",
    <int>Answer.kNotGood: "not good",
}


cdef CRules read_rules(rules) except *:
    cdef CRules read
    read.younger_least = rules.younger_must_exchange
    read.shortest_point = rules.shortest_point
    read.rouge = rules.carte_rouge
    return read


cdef int read_talon(cards, Talon* talon) except -1:
    for place in range(cpp.kTalonSize):
        talon.data()[<int>place] = 0 if cards[place] is None else card_index(cards[place])
    return 0


cdef tuple make_talon(Talon* talon):
    return tuple([make_card(card) if card else None for card in talon.data()[:cpp.kTalonSize]])


cdef list make_codes(Actions actions):
    return [actions.at(index) for index in range(actions.size())]


cdef tuple pair(uint8_t* by_seat):
    return by_seat[0], by_seat[1]


cdef dict make_ending(Board* board, Play* first):
    if board.origin != Origin.kEnding:
        return None
    return {
        "leader": first.turn,
        "tricks": pair(first.tricks),
        "points": (board.carried[0], board.carried[1]),
        "pique_open": first.short_of_pique > 0,
    }


cdef Board board_of(Position position) noexcept:
    """A copy, since another thread may play on a Deal, or rewind it to undo an action."""
    with cython.critical_section(position):
        return position.board[0]


cdef CState now_of(Deal deal) noexcept:
    with cython.critical_section(deal):
        return deal.line.now


cdef class Position:
    """What a deal and a sight of it have in common."""

    def __cinit__(self):
        if type(self) is Position:
            raise TypeError("a position is a Deal or a Sight")

    @property
    def phase(self):
        return PHASES[<int>board_of(self).phase]

    @property
    def turn(self):
        return board_of(self).turn()

    @property
    def leader(self):
        cdef Board board = board_of(self)
        return 0 if board.is_exchanging() else board.table.leader()

    @property
    def lead(self):
        cdef Board board = board_of(self)
        return make_card(board.table.lead) if board.table.lead else None

    @property
    def points(self):
        cdef Board board = board_of(self)
        return board.points(0), board.points(1)

    @property
    def tricks(self):
        cdef Board board = board_of(self)
        return pair(board.table.tricks)

    @property
    def returns(self):
        cdef Board board = board_of(self)
        return cpp.returns(board, 0), cpp.returns(board, 1)

    @property
    def has_talon(self):
        return board_of(self).origin == Origin.kDeal

    @property
    def exchanged(self):
        cdef Board board = board_of(self)
        return pair(board.exchange.counts)

    @property
    def drawn(self):
        cdef Board board = board_of(self)
        return board.exchange.has_drawn(0), board.exchange.has_drawn(1)

    @property
    def first_left(self):
        return board_of(self).exchange.first_left()

    @property
    def discard_range(self):
        cdef Board board = board_of(self)
        cdef int seat = board.turn()
        return range(board.exchange.least(seat, board.rules), board.exchange.most(seat) + 1)

    @property
    def face_down(self):
        return board_of(self).exchange.face_down

    @property
    def talon_shown(self):
        return board_of(self).exchange.talon_shown

    @property
    def scores(self):
        cdef Board board = board_of(self)
        cdef cpp.Declarations* declared = &board.declared
        cdef Play* table = &board.table
        return {
            "blanche": pair(declared.blanche),
            **{name: pair(declared.contests[<int>kind].scores) for name, kind in CLASSES.items()},
            "rouge": pair(declared.rouge),
            "play": pair(table.counted),
            "cards": (table.cards_score(0), table.cards_score(1)),
            "bonus": (declared.repique[0] + table.pique_score(0), declared.repique[1]),
        }

    @property
    def repique(self):
        cdef Board board = board_of(self)
        return pair(board.declared.repique)

    @property
    def contests(self):
        cdef Board board = board_of(self)
        cdef Contest* contest
        found = []
        if board.origin == Origin.kEnding or board.is_exchanging():
            return found
        for name, kind in CLASSES.items():
            contest = &board.declared.contests[<int>kind]
            found.append({
                "kind": name,
                "length": contest.call.length,
                "height": contest.call.height or None,
                "answer": ANSWERS[<int>contest.answer],
                "shown": make_hands(contest.shown, 2),
            })
        return found


cdef Deal make_deal(const Line[CState]& line):
    cdef Deal deal = Deal.__new__(Deal)
    deal.line = line
    return deal


cdef Sight make_sight(const CView& view):
    cdef Sight sight = Sight.__new__(Sight)
    sight.view = view
    return sight


cdef class Deal(Position):
    def __cinit__(self):
        self.board = &self.line.now

    @staticmethod
    def dealt(Hand elder not None, Hand younger not None, talon, rules, bint face_down):
        cdef uint64_t[2] hands = [elder.bits, younger.bits]
        cdef Talon cards
        read_talon(talon, &cards)
        return make_deal(Line[CState](CState(hands, cards, read_rules(rules), face_down)))

    @staticmethod
    def after_exchange(Hand elder not None, Hand younger not None, rules):
        cdef uint64_t[2] hands = [elder.bits, younger.bits]
        return make_deal(Line[CState](cpp.exchanged(hands, read_rules(rules))))

    @staticmethod
    def at_ending(Hand elder not None, Hand younger not None, leader, tricks, points, pique_open):
        cdef uint64_t[2] hands = [elder.bits, younger.bits]
        cdef uint16_t[2] carried = points
        return make_deal(Line[CState](cpp.ending(hands, leader, tricks[0], carried, pique_open)))

    @staticmethod
    def shuffled(uint64_t seed, uint64_t index, rules):
        return make_deal(Line[CState](cpp.deal(seed, index, read_rules(rules))))

    @property
    def hands(self):
        cdef CState now = now_of(self)
        return make_hands(now.table.hands, 2)

    @property
    def first_hands(self):
        cdef CState now = now_of(self)
        return make_hands(now.dealt, 2)

    @property
    def discards(self):
        cdef CState now = now_of(self)
        return make_hands(now.discards, 2)

    @property
    def talon(self):
        cdef CState now = now_of(self)
        return make_talon(&now.talon)

    @property
    def ending(self):
        cdef Board board = board_of(self)
        return make_ending(&board, &self.line.start.table)

    @property
    @cython.critical_section
    def history(self):
        return self.line.cards[:self.line.length]

    @cython.critical_section
    def legal(self):
        return make_codes(self.line.now.legal())

    @cython.critical_section
    def play(self, uint8_t action):
        """Returns whether the action was legal, and so was made."""
        if not self.line.now.legal().contains(action):
            return False
        self.line.play(action)
        return True

    @cython.critical_section
    def undo(self):
        return self.line.undo() if self.line.length else None

    @cython.critical_section
    def copy(self):
        return make_deal(self.line)

    @cython.critical_section
    def sight(self, bint is_younger):
        return make_sight(CView(self.line, is_younger))


cdef class Sight(Position):
    def __cinit__(self):
        self.board = &self.view

    @staticmethod
    def from_account(
        bint is_younger, Hand hand not None, talon, bytes history not None, contests,
        bint blanche, Hand other_dealt not None, rules, bint face_down, ending
    ):
        """None if no deal gives this account."""
        cdef CView account
        cdef Contest* contest
        cdef optional[CView] found
        account.seat = is_younger
        account.rules = read_rules(rules)
        account.dealt[is_younger] = hand.bits
        account.dealt[not is_younger] = other_dealt.bits
        account.declared.blanche[not is_younger] = cpp.kBlancheScore * blanche
        account.exchange.face_down = face_down
        account.origin = Origin.kDeclarations if talon is None else Origin.kDeal
        if talon is not None:
            read_talon(talon, &account.talon)
        if ending is not None:
            account.origin = Origin.kEnding
            account.first.turn = ending["leader"]
            account.first.tricks = ending["tricks"]
            account.first.short_of_pique = ending["pique_open"]
            account.carried = ending["points"]
        for action in history[:cpp.kMostActions]:
            account.history[account.length] = action
            account.length += 1
        codes = {answer: code for code, answer in ANSWERS.items()}
        for told in contests:
            contest = &account.declared.contests[<int>CLASSES[told.kind]]
            contest.call.length = told.length
            contest.call.height = told.height or 0
            contest.answer = <Answer><int>codes[told.answer]
            contest.shown = [cards.bits for cards in told.shown]
        with nogil:
            found = view_from(account)
        return make_sight(found.value()) if found.has_value() else None

    @property
    def seat(self):
        return self.view.seat

    @property
    def hand(self):
        return make_hand(self.view.hand())

    @property
    def hand_sizes(self):
        return pair(self.view.sizes)

    @property
    def first_hands(self):
        return make_hands(self.view.dealt, 2)

    @property
    def discards(self):
        return make_hand(self.view.discards)

    @property
    def talon(self):
        return make_talon(&self.view.talon)

    @property
    def known(self):
        return make_hand(self.view.known())

    @property
    def unplaced(self):
        return make_hand(self.view.unplaced())

    @property
    def played(self):
        return make_hands(self.view.played, 2)

    @property
    def ending(self):
        return make_ending(self.board, &self.view.first)

    @property
    def history(self):
        """0 stands for a discard of the other seat."""
        return self.view.history[:self.view.length]

    def legal(self):
        return make_codes(self.view.legal)

    def sample(self, uint64_t seed, uint64_t index):
        cdef Random random = Random(seed, Purpose.kSample, index)
        cdef Sampler* sampler = new Sampler(self.view)
        try:
            return make_deal(sampler.draw(random))
        finally:
            del sampler
