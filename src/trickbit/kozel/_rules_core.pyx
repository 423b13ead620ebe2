"""Kozel's rules for one hand, deal or trick."""

cimport cython
from libc.stdint cimport uint8_t, uint64_t

from trickbit.kozel cimport _cpp as cpp
from trickbit._core.cards cimport (
    card_index,
    hand_bits,
    make_card,
    make_hand,
    read_hands,
)
from trickbit._core.cpp cimport bit, count, holds

from itertools import islice

from trickbit._base import checks
from trickbit._core.cards import as_cards
from trickbit._base.errors import TrickbitError, placed
from trickbit._base.suit import as_suit

DECKS = {
    "6TJQKA": cpp.kDeck24,
    "69TJQKA": cpp.kDeck28,
    "689TJQKA": cpp.kDeck32Sixes,
    "789TJQKA": cpp.kDeck32Sevens,
    "6789TJQKA": cpp.kDeck36,
}


def points(hand):
    return cpp.hand_points(hand_bits(hand))


cdef int barred_bits(teams) except -1:
    cdef int barred = 0
    if not hasattr(teams, "__iter__") or hasattr(teams, "keys"):
        raise TypeError(f"barred_teams must be teams, such as (0,), not {checks.brief(teams)}")
    teams = list(islice(teams, 3))
    if len(teams) > 2:
        raise TrickbitError("barred_teams has more than two teams")
    for team in teams:
        barred |= 1 << checks.integer(team, "a barred team", 0, 1)
    return barred


@cython.final
cdef class Setup:
    """A `kozel.Rules`, which is its `source`, and a trump, in their C++ form."""

    def __cinit__(self, rules, trump):
        self.source = rules
        self.rules = CRules(
            DECKS[rules.ranks], as_suit(trump), rules.catch_penalty, rules.safe_points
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
            raise TrickbitError(
                f"{make_hand(cards & ~self.rules.deck())} is not in this deck of "
                f"{count(self.rules.deck())} cards (ranks {' '.join(self.source.ranks)})"
            )
        return cards

    cdef uint64_t whole(self, uint64_t hand) except 1:
        if count(self.in_deck(hand)) != self.rules.hand_size():
            raise TrickbitError(
                f"a whole hand has {self.rules.hand_size()} cards, "
                f"but '{make_hand(hand)}' has {count(hand)}"
            )
        return hand

    @property
    def trump(self):
        return as_suit(self.rules.trump)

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

    def hand_reasons(self, hand):
        return cpp.hand_reasons(self.rules, self.policy, self.whole(hand_bits(hand)))

    def deal_reasons(self, hands):
        cdef uint64_t[4] words
        cdef int seat
        read_hands(hands, 4, words)
        for seat in range(4):
            try:
                self.whole(words[seat])
            except TrickbitError as error:
                raise placed(f"seat {seat}", error) from None
        return [cpp.seat_reasons(self.rules, self.policy, words, seat) for seat in range(4)]

    def evidence(self, hand, reason):
        cdef int code = checks.integer(reason, "reason", 1, 16)
        return make_hand(cpp.evidence(self.rules, self.policy, hand_bits(hand), <cpp.Reason>code))

    def trick_winner(self, cards):
        cdef uint8_t[4] trick
        return cpp.trick_winner(self.rules, trick, read_trick(self, cards, 4, 4, trick))

    def caught_queen(self, cards):
        """The index of the queen of clubs if she is caught among these cards, or else None."""
        cdef uint8_t[4] trick
        cdef int queen = cpp.caught_queen(self.rules, trick, read_trick(self, cards, 0, 4, trick))
        return queen if queen >= 0 else None

    def legal(self, hand, cards, bint barred):
        cdef uint8_t[4] trick = [0, 0, 0, 0]
        cdef uint64_t held = self.in_deck(hand_bits(hand))
        cdef int i
        if count(held) > self.rules.hand_size():
            self.whole(held)
        for i in range(read_trick(self, cards, 0, 3, trick)):
            if holds(held, trick[i]):
                raise TrickbitError(f"{make_card(trick[i])} is both in the hand and in the trick")
        return make_hand(cpp.legal_cards(held, cpp.duty(self.rules, trick[0], barred)))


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
