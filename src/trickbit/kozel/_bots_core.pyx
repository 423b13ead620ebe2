"""Kozel's bots and advice. A search's time limit is its budget, and no error."""

cimport cython
from libc.stdint cimport uint8_t, uint64_t

from trickbit._core.cards cimport hand_bits, make_card, make_cards, make_hand
from trickbit._core.cpp cimport Path, Stop
from trickbit._core.job cimport Job
from trickbit.kozel._cpp cimport CRules, CView, Policy
from trickbit.kozel._rules_core cimport Setup
from trickbit.kozel._state_core cimport View

from trickbit._base import checks
from trickbit._base.errors import TrickbitError

cdef extern from "trickbit/random.hpp" namespace "trickbit" nogil:
    cdef enum class Purpose:
        kBot

    cdef cppclass Random:
        Random()
        Random(uint64_t seed, Purpose, uint64_t index)

cdef extern from "trickbit/kozel/bots/club.hpp" namespace "trickbit::kozel" nogil:
    uint8_t c_club_card "trickbit::kozel::club_card" (const CView&)
    int c_club_trump "trickbit::kozel::club_trump" (const CRules&, uint64_t hand)
    bint c_club_claims "trickbit::kozel::club_claims" (const CRules&, uint64_t hand)

cdef extern from "trickbit/kozel/bots/search.hpp" namespace "trickbit::kozel" nogil:
    cdef cppclass CMatchEquity "trickbit::kozel::MatchEquity":
        CMatchEquity()
        CMatchEquity(int own, int other, int factor, int extra) except +

    uint64_t fingerprint(const CView&)
    uint8_t search_card(
        const CView&, const Policy&, const CMatchEquity&, uint64_t, Random&, Stop&, Path
    ) except +
    uint8_t solver_card(
        const CView&, const Policy&, const CMatchEquity&, uint64_t, Random&, Stop&, Path
    ) except +

cdef extern from "trickbit/kozel/bots/choices.hpp" namespace "trickbit::kozel" nogil:
    cdef cppclass COpening "trickbit::kozel::Opening":
        CRules rules
        uint64_t hand
        int seat, leader
        bint both_barred

    int search_trump(const COpening&, const CMatchEquity&, uint64_t, Random&, Stop&, Path) except +
    bint search_claims(
        const COpening&, const CMatchEquity&, uint64_t, Random&, Stop&, Path
    ) except +

cdef extern from "trickbit/kozel/bots/advice.hpp" namespace "trickbit::kozel" nogil:
    cdef cppclass Advice:
        int size
        uint8_t* cards
        double* values
        double* errors
        double* gap_errors
        uint64_t deals

    bint c_whereabouts "trickbit::kozel::whereabouts" (
        const CView&, const Policy&, Random&, Stop&, double* chances
    ) except +

    Advice c_advise "trickbit::kozel::advise" (
        const CView&, const Policy&, const CMatchEquity&, uint64_t, Random&, Stop&, Path
    ) except +


cdef int require_turn(View view) except -1:
    if not view.seen.legal():
        raise TrickbitError(f"seat {view.seen.seat} has no card to play")
    return 0


@cython.final
cdef class Equity:
    """What a deal's outcomes are worth to a team in a match."""

    cdef CMatchEquity worth

    def __cinit__(self, own, other, factor, extra):
        own, other = [checks.integer(n, "a team's spare penalties", 1, 2**20) for n in (own, other)]
        factor, extra = [checks.integer(n, "the eggs' effect", 0, 2**20) for n in (factor, extra)]
        self.worth = CMatchEquity(own, other, factor, extra)


def club_card(View view not None):
    require_turn(view)
    return make_card(c_club_card(view.seen))


def club_trump(Setup setup not None, hand):
    return c_club_trump(setup.rules, setup.whole(hand_bits(hand)))


def club_claims(Setup setup not None, hand):
    return c_club_claims(setup.rules, setup.whole(hand_bits(hand)))


def search(
    View view not None, bint solving, Equity equity, uint64_t seed, uint64_t n, Job job not None
):
    """The best card. Without an equity, the deal is played for its own penalties."""
    require_turn(view)
    cdef CView seen = view.seen
    cdef CMatchEquity worth = CMatchEquity() if equity is None else equity.worth
    cdef Policy policy = view.screen()
    cdef Random random = Random(seed, Purpose.kBot, fingerprint(seen))
    cdef int card
    with nogil:
        if solving:
            card = solver_card(seen, policy, worth, n, random, job.stop[0], job.path)
        else:
            card = search_card(seen, policy, worth, n, random, job.stop[0], job.path)
    job.finish_early()
    return make_card(card)


@cython.final
cdef class Opening:
    """What a seat knows when it must name the trump or answer about a re-deal."""

    cdef COpening known

    def __cinit__(self, Setup setup not None, hand, seat, leader, bint both_barred):
        self.known.rules = setup.rules
        self.known.hand = setup.whole(hand_bits(hand))
        self.known.seat = checks.integer(seat, "seat", 0, 3)
        self.known.leader = -1 if leader is None else checks.integer(leader, "leader", 0, 3)
        self.known.both_barred = both_barred

    def best_trump(self, Equity equity not None, uint64_t seed, uint64_t n, Job job not None):
        cdef Random random = Random(seed, Purpose.kBot, self.known.hand)
        cdef int suit
        with nogil:
            suit = search_trump(self.known, equity.worth, n, random, job.stop[0], job.path)
        job.finish_early()
        return suit

    def claims(self, Equity equity not None, uint64_t seed, uint64_t n, Job job not None):
        cdef Random random = Random(seed, Purpose.kBot, self.known.hand)
        cdef bint claims
        with nogil:
            claims = search_claims(self.known, equity.worth, n, random, job.stop[0], job.path)
        job.finish_early()
        return claims


def whereabouts(View view not None, uint64_t seed, Job job not None):
    cdef CView seen = view.seen
    cdef Policy policy = view.screen()
    cdef Random random = Random(seed, Purpose.kBot, 0)
    cdef double[256] chances
    cdef bint found
    with nogil:
        found = c_whereabouts(seen, policy, random, job.stop[0], chances)
    job.finish()
    if not found:
        return None
    return {
        card: tuple([chances[4 * <int>int(card) + seat] for seat in range(4)])
        for card in make_hand(seen.unseen & seen.line.now.rules.trumps)
    }


@cython.final
cdef class Estimates:
    """By card, its mean value over `deals`, that mean's error, and that of its gap to the best."""

    cdef readonly object deals, values, errors, gap_errors


def advise(View view not None, Equity equity, uint64_t seed, uint64_t n, Job job not None):
    require_turn(view)
    cdef CView seen = view.seen
    cdef Policy policy = view.screen()
    cdef Random random = Random(seed, Purpose.kBot, fingerprint(seen))
    cdef CMatchEquity worth = CMatchEquity() if equity is None else equity.worth
    cdef Advice found
    with nogil:
        found = c_advise(seen, policy, worth, n, random, job.stop[0], job.path)
    job.finish_early()
    cdef Estimates estimates = Estimates.__new__(Estimates)
    cards = make_cards(found.cards, found.size)
    estimates.deals = found.deals
    estimates.values = {cards[i]: found.values[i] for i in range(found.size)}
    estimates.errors = {cards[i]: found.errors[i] for i in range(found.size)}
    estimates.gap_errors = {cards[i]: found.gap_errors[i] for i in range(found.size)}
    return estimates
