"""Kozel's decks, by the text of their ranks."""

from trickbit._core.cards cimport make_card, make_hand
from trickbit.kozel cimport _cpp as cpp

from collections import namedtuple

Deck = namedtuple("Deck", ["values", "cards", "top_card"], module=__name__)


cdef object deck_of(int values):
    cdef cpp.CRules rules = cpp.CRules(values)
    return Deck(values, make_hand(rules.deck()), make_card(rules.top))


DECKS = {
    "6TJQKA": deck_of(cpp.kDeck24),
    "69TJQKA": deck_of(cpp.kDeck28),
    "689TJQKA": deck_of(cpp.kDeck32Sixes),
    "789TJQKA": deck_of(cpp.kDeck32Sevens),
    "6789TJQKA": deck_of(cpp.kDeck36),
}
