"""Kozel's rules for one hand, deal or trick."""

cimport cython
from libc.stdint cimport uint8_t, uint64_t

from trickbit._core.arguments cimport flag, integer, read_suit
from trickbit._core.cards cimport card_index, hand_bits, make_card, make_hand, read_hands, share
from trickbit._core.cpp cimport bit, count, holds
from trickbit.kozel cimport _cpp as cpp

from enum import IntFlag
from itertools import islice

from trickbit._base import checks
from trickbit._base.errors import IllegalMove, TrickbitError, located
from trickbit._base.message import CardText, phrase
from trickbit._base.suit import Suit
from trickbit._core.cards import Card, as_cards, is_number
from trickbit.kozel import _refusals
from trickbit.kozel._deck import DECKS
from trickbit.kozel._objective import is_penalty
from trickbit.kozel._rules import PRESETS, Rules


class Reason(IntFlag):
    """Why a hand is dealt again. With no flag set it is falsy, and the hand stands."""

    __module__ = "trickbit.kozel"

    FEW_POINTS = <int>cpp.kFewPoints
    FOUR_QUEENS = <int>cpp.kFourQueens
    LONG_SUIT = <int>cpp.kLongSuit
    TOP_TRUMPS = <int>cpp.kTopTrumps
    TEAM_QUEENS = <int>cpp.kTeamQueens


cdef tuple REASONS = tuple([Reason(flags) for flags in range(sum(Reason) + 1)])


@cython.final
@cython.no_gc
cdef class Setup:
    """A `kozel.Rules`, which is its `source`, and a trump, in their C++ form."""

    def __cinit__(self, rules, trump):
        self.source = rules
        self.rules = CRules(
            DECKS[rules.ranks].values, read_suit(trump), rules.catch_penalty, rules.safe_points
        )
        if rules.redeal is not None:
            self.policy.min_points = rules.redeal.min_points
            self.policy.four_queens = rules.redeal.four_queens
            self.policy.suit_length = rules.redeal.suit_length
            self.policy.count_trump_suit = rules.redeal.count_trump_suit
            self.policy.top_trumps = rules.redeal.top_trumps
            self.policy.team_queens = rules.redeal.team_queens

    cdef uint64_t in_deck(self, uint64_t cards) except 1:
        if cards & ~self.rules.deck():
            raise TrickbitError(phrase(
                "{cards} is not in this deck of {size} cards (ranks {ranks})",
                cards=make_hand(cards & ~self.rules.deck()),
                size=count(self.rules.deck()),
                ranks=CardText(" ".join(self.source.ranks)),
            ))
        return cards

    cdef uint64_t whole(self, uint64_t hand) except 1:
        if count(self.in_deck(hand)) != self.rules.hand_size():
            raise TrickbitError(phrase(
                "a whole hand has {size} cards, but '{hand}' has {found}",
                size=self.rules.hand_size(), hand=make_hand(hand), found=count(hand),
            ))
        return hand

    cdef tuple players_among(self, uint64_t dealt, int leader, history):
        """As `players`, for a deal of some of the deck's cards."""
        cdef uint8_t[cpp.kMostCards] cards
        cdef uint8_t[cpp.kMostCards + 1] seats
        cdef uint64_t unplayed = self.in_deck(dealt)
        cdef int index, length = 0
        for card in as_cards(history, repeats=True):
            index = card_index(card)
            if not holds(unplayed, index):
                raise IllegalMove(_refusals.gone(length + 1, card, holds(dealt, index)))
            unplayed ^= bit(index)
            cards[length] = index
            length += 1
        cpp.players(self.rules, leader, cards, length, seats)
        return tuple([seats[index] for index in range(length + 1)])

    def players(self, leader, history):
        return self.players_among(self.rules.deck(), integer(leader, "leader", 0, 3), history)

    @property
    def trump(self):
        return Suit(self.rules.trump)

    @property
    def deck(self):
        return make_hand(self.rules.deck())

    @property
    def top_card(self):
        return make_card(self.rules.top)

    @property
    def trumps(self):
        return make_hand(self.rules.trumps)

    @property
    def permanent(self):
        return make_hand(self.rules.permanent())

    def strength(self, card):
        cdef int index = card_index(card)
        self.in_deck(bit(index))
        return self.rules.strength(index)

    def evidence(self, hand, reason):
        cdef cpp.Reason wanted = <cpp.Reason><int>Reason(reason)
        return make_hand(cpp.evidence(self.rules, self.policy, hand_bits(hand), wanted))

    def caught_queen(self, cards):
        cdef uint8_t[4] trick
        cdef int played = read_trick(self, cards, 0, 4, trick)
        cdef int queen = cpp.caught_queen(self.rules, trick, played)
        return queen if queen >= 0 else None


cdef tuple for_each_trump(rules):
    return tuple([Setup(rules, trump) for trump in Suit])


cdef tuple DEFAULT_SETUPS = for_each_trump(PRESETS["default"])
for constant in DEFAULT_SETUPS + REASONS:
    share(constant)

# By `id(rules)`, since hashing the rules would cost more than most calls do. An entry keeps its
# rules alive, so no other object can come to have that id.
cdef dict recent_setups = {}
cdef int MOST_RECENT = 64


cpdef Setup setup_of(rules, trump):
    if rules is None:
        return <Setup>DEFAULT_SETUPS[read_suit(trump)]
    key = <size_t><void*>rules
    cdef tuple setups = recent_setups.get(key)
    if setups is None:
        if not isinstance(rules, Rules):
            raise TypeError(f"rules must be a kozel.Rules or None, not {checks.brief(rules)}")
        if len(recent_setups) >= MOST_RECENT:
            recent_setups.clear()
        setups = recent_setups.setdefault(key, for_each_trump(rules))
    return <Setup>setups[read_suit(trump)]


cdef int barred_bits(teams) except -1:
    cdef int barred = 0
    if type(teams) is not tuple:
        if not hasattr(teams, "__iter__") or hasattr(teams, "keys"):
            raise TypeError(f"barred_teams must be teams, such as (0,), not {checks.brief(teams)}")
        teams = tuple(islice(teams, 3))
    if len(teams) > 2:
        raise TrickbitError("barred_teams has more than two teams")
    for team in <tuple>teams:
        barred |= 1 << integer(team, "a barred team", 0, 1)
    return barred


cdef Objective read_objective(objective) except *:
    if type(objective) is str and objective == "points":
        return Objective.kPoints
    return Objective.kPenalty if is_penalty(objective) else Objective.kPoints


cdef int read_trick(Setup setup, cards, int fewest, int most, uint8_t* trick) except -1:
    cdef int i
    cards = as_cards(cards)
    if not fewest <= len(cards) <= most:
        bound = "" if fewest == most else "at most "
        raise TrickbitError(f"the trick must have {bound}{most} cards, but has {len(cards)}")
    for i, card in enumerate(cards):
        trick[i] = card_index(card)
        setup.in_deck(bit(trick[i]))
    return len(cards)


def points(hand):
    """The card points of any cards: A 11, 10 10, K 4, Q 3, J 2."""
    cdef uint64_t cards = hand_bits(hand)
    # A word this small holds only clubs that no deck has, so it was meant as a card's index.
    if 0 < cards < 64 and type(hand) is not Card and is_number(hand):
        raise TrickbitError(
            f"the word {cards} holds no card of a Kozel deck: if it is a card, put it in a list"
        )
    return cpp.hand_points(cards)


def trumps(trump=Suit.CLUBS, rules=None):
    """All the trumps, highest first."""
    cdef Setup setup = setup_of(rules, trump)
    return tuple(sorted(setup.trumps, key=setup.strength, reverse=True))


def trick_winner(cards, trump=Suit.CLUBS, rules=None):
    """The index of the best of four cards, given in the order of play. It ignores a catch."""
    cdef Setup setup = setup_of(rules, trump)
    cdef uint8_t[4] trick
    cdef int played = read_trick(setup, cards, 4, 4, trick)
    return cpp.trick_winner(setup.rules, trick, played)


def legal(hand, trick=(), trump=Suit.CLUBS, rules=None, barred=False):
    """The cards of `hand` that may be played after those in `trick`.

    A `barred` seat may not lead a trump while it holds a plain card.
    """
    cdef Setup setup = setup_of(rules, trump)
    cdef bint is_barred = flag(barred, "barred")
    cdef uint64_t held = setup.in_deck(hand_bits(hand))
    cdef uint8_t[4] table = [0, 0, 0, 0]
    cdef int i
    if count(held) > setup.rules.hand_size():
        setup.whole(held)
    for i in range(read_trick(setup, trick, 0, 3, table)):
        if holds(held, table[i]):
            raise TrickbitError(f"{make_card(table[i])} is both in the hand and in the trick")
    return make_hand(cpp.legal_cards(held, cpp.duty(setup.rules, table[0], is_barred)))


def check_redeal(hand, trump=Suit.CLUBS, rules=None):
    """The reasons to deal again that one whole hand gives by itself."""
    cdef Setup setup = setup_of(rules, trump)
    return REASONS[cpp.hand_reasons(setup.rules, setup.policy, setup.whole(hand_bits(hand)))]


def check_deal(hands, trump=Suit.CLUBS, rules=None):
    """Each seat's reasons to deal again. Both partners hold a team's reason."""
    cdef Setup setup = setup_of(rules, trump)
    cdef uint64_t[4] dealt
    cdef int seat
    read_hands(hands, 4, dealt)
    for seat in range(4):
        if not cpp.is_whole_hand(setup.rules, dealt[seat]):
            with located(phrase("seat {seat}", seat=seat)):
                setup.whole(dealt[seat])
    return tuple(
        [REASONS[cpp.seat_reasons(setup.rules, setup.policy, dealt, seat)] for seat in range(4)]
    )
