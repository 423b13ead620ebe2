"""Card and Hand, and the way from anything a user passes to their C++ forms."""

cimport cython
from cpython.buffer cimport PyBUF_RECORDS_RO, PyBuffer_Release, PyObject_GetBuffer
from cpython.ref cimport _Py_REFCNT, PyObject
from cpython.unicode cimport PyUnicode_AsUTF8AndSize
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy

from trickbit._core.cpp cimport bit, count, has_all, holds, kAllCards, lowest

import sys
from collections.abc import Iterable, Mapping, Set

from trickbit._base import checks
from trickbit._base import card_text
from trickbit._base.errors import TrickbitError, placed
from trickbit._base.message import Message, phrase
from trickbit._base.suit import Suit

cdef extern from "trickbit/card_text.hpp" namespace "trickbit::text" nogil:
    enum: kMostCards
    int read_cards(const char* text, size_t length, uint8_t* cards, uint64_t& hand)

cdef extern from *:
    """
    #ifdef Py_GIL_DISABLED
    #define TRICKBIT_HAS_GIL 0
    #define TRICKBIT_SHARE(object) Py_SET_REFCNT(object, PY_SSIZE_T_MAX)
    #else
    #define TRICKBIT_HAS_GIL 1
    #define TRICKBIT_SHARE(object) ((void)0)
    #endif
    """
    const bint HAS_GIL "TRICKBIT_HAS_GIL"
    void make_immortal "TRICKBIT_SHARE" (object)

cdef dict MODULES = sys.modules  # cards alone do not load NumPy
cdef Hand spare = None
cdef Py_ssize_t MAX_TEXT = card_text.MAX_TEXT
cdef dict NAMES = card_text.NAMES
cdef tuple CARDS = tuple([Card(i) if i in NAMES else None for i in range(64)])

for _card in CARDS:
    share(_card)


@cython.final
cdef class Card:
    """Card(card)\n--\n
    One of the 54 cards, from its text or its index, `16 * suit + value`.
    """

    def __cinit__(self, card):
        self.index = card_index(card)

    @property
    def suit(self):
        """The Suit, or None for a joker."""
        return Suit(self.index >> 4) if self.index & 15 else None

    @property
    def value(self):
        """2 to 14, or 0 for a joker."""
        return self.index & 15

    def show(self, *, ascii=False):
        """The card for people, such as 10♥."""
        return card_text.show(self.index, ascii)

    def __index__(self):
        return self.index

    def __int__(self):
        return self.index

    def __hash__(self):
        return self.index

    def __richcmp__(self, other, int op):
        if type(other) is not Card:
            return NotImplemented
        return compared(self.index, (<Card>other).index, op)

    def __str__(self):
        return NAMES[self.index]

    def __format__(self, spec):
        return format(str(self), spec)

    def __repr__(self):
        return f"Card('{self}')"

    def __reduce__(self):
        return Card, (str(self),)

    def _repr_svg_(self):
        return Hand(self)._repr_svg_()


cdef bint compared(int a, int b, int op) noexcept:
    # Python numbers the comparisons <, <=, ==, !=, >, >=.
    return (0b001011 if a < b else 0b100110 if a == b else 0b111000) >> op & 1


@cython.final
cdef class Hand:
    """Hand(cards=())\n--\n
    An immutable set of cards, from their text or an iterable. `bits` is its 64-bit word.
    """

    def __cinit__(self, cards=()):
        cdef uint8_t[kMostCards] order
        if type(cards) is tuple and not cards:
            return
        if type(cards) is str and read_clean(cards, order, &self.bits):
            return
        if type(cards) is Hand:
            self.bits = (<Hand>cards).bits
        elif type(cards) is Card:
            self.bits = bit((<Card>cards).index)
        elif is_number(cards):
            raise TypeError("Hand takes cards; for a 64-bit word use Hand.from_bits")
        else:
            for index in indices(cards, False):
                self.bits |= bit(index)

    @staticmethod
    def from_bits(bits):
        """The hand whose cards are the set bits of a 64-bit word."""
        return make_hand(word_bits(bits))

    def show(self, *, ascii=False):
        """The hand for people, by suit and from the highest value down."""
        cards = sorted(map(int, self), key=lambda card: (card & 15 == 0, card >> 4, -card))
        return " ".join([card_text.show(card, ascii) for card in cards])

    def __len__(self):
        return count(self.bits)

    def __iter__(self):
        cdef uint64_t rest = self.bits
        cdef list cards = []
        while rest:
            cards.append(CARDS[lowest(rest)])
            rest &= rest - 1
        return iter(cards)

    def __contains__(self, card):
        return holds(self.bits, card_index(card))

    def __or__(self, other):
        return make_hand(self.bits | hand_bits(other)) if is_set(other) else NotImplemented

    def __and__(self, other):
        return make_hand(self.bits & hand_bits(other)) if is_set(other) else NotImplemented

    def __xor__(self, other):
        return make_hand(self.bits ^ hand_bits(other)) if is_set(other) else NotImplemented

    def __sub__(self, other):
        return make_hand(self.bits & ~hand_bits(other)) if is_set(other) else NotImplemented

    def __ror__(self, other):
        return self.__or__(other)

    def __rand__(self, other):
        return self.__and__(other)

    def __rxor__(self, other):
        return self.__xor__(other)

    def __rsub__(self, other):
        return make_hand(hand_bits(other) & ~self.bits) if is_set(other) else NotImplemented

    def __eq__(self, other):
        return self.bits == (<Hand>other).bits if type(other) is Hand else NotImplemented

    def __le__(self, other):
        return has_all(hand_bits(other), self.bits) if is_set(other) else NotImplemented

    def __ge__(self, other):
        return has_all(self.bits, hand_bits(other)) if is_set(other) else NotImplemented

    def __lt__(self, other):
        return self <= other and not self >= other

    def __gt__(self, other):
        return self >= other and not self <= other

    def __hash__(self):
        return hash(self.bits)

    def __str__(self):
        return " ".join(map(str, self))

    def __format__(self, spec):
        return format(str(self), spec)

    def __repr__(self):
        return f"Hand('{self}')"

    def __reduce__(self):
        return Hand, (str(self),)

    def _repr_svg_(self):
        from trickbit._base import svg  # only a notebook needs it
        return svg.draw_cards(self)


ALL_CARDS = make_hand(kAllCards)


def as_hand(hand):
    """As `Hand(hand)`, but an integer is the hand's word."""
    return make_hand(hand_bits(hand))


def as_hands(hands, int seats):
    """Two or four disjoint hands of one size."""
    cdef uint64_t[4] words
    read_deal(hands, checks.integer(seats, "seats", 2, 4), words)
    return make_hands(words, seats)


def as_cards(cards, *, bint repeats=False):
    """Cards whose order matters, from their text or an iterable."""
    cdef uint8_t[kMostCards] order
    cdef uint64_t bits
    cdef int length = read_clean(cards, order, &bits) if type(cards) is str else 0
    if length:
        return make_cards(order, length)
    if isinstance(cards, (Hand, Set)) and len(cards) > 1:
        raise TypeError("the order of these cards matters, and a set has none")
    return tuple([CARDS[index] for index in indices(cards, repeats)])


cpdef bint is_number(value) except -1:
    """Whether it is one integer of any kind, as a Card or an array of no dimensions is."""
    return hasattr(value, "__index__") and getattr(value, "ndim", 0) == 0


cdef bint is_set(value) except -1:
    return isinstance(value, (Hand, Card, str, set, frozenset, list, tuple))


cdef uint64_t word_bits(word) except 1:
    if type(word) is Card:
        raise TypeError(f"a card is not a hand's word: write Hand({word!r})")
    cdef uint64_t bits = checks.integer(word, "a hand's word")
    if bits & ~kAllCards:
        raise TrickbitError(f"bit {lowest(bits & ~kAllCards)} of {bits:#x} is not a card")
    return bits


cdef int read_clean(str text, uint8_t* order, uint64_t* bits) except -1:
    """The number of cards in a clean text. Any other text gives 0, and leaves `bits` alone."""
    cdef Py_ssize_t size
    cdef const char* utf8
    cdef uint64_t hand = 0
    cdef int length
    if len(text) > MAX_TEXT:
        return 0
    try:
        utf8 = PyUnicode_AsUTF8AndSize(text, &size)
    except UnicodeEncodeError:
        return 0
    length = read_cards(utf8, size, order, hand)
    if length:
        bits[0] = hand
    return length


cdef list indices(cards, bint repeats):
    cdef list found = [], texts = []
    cdef uint64_t seen = 0
    cdef int index
    if isinstance(cards, str):
        cards = card_text.parse(cards)
    elif isinstance(cards, (bytes, bytearray, Mapping)) or not isinstance(cards, Iterable):
        raise TypeError(f"cards must be text or an iterable of cards, not {checks.brief(cards)}")
    for card in cards:
        index = card_index(card)
        if holds(seen, index) and not repeats:
            raise TrickbitError(Message(
                "repeated_card", "{card} is repeated: cards {first} and {second}",
                card=CARDS[index], first=found.index(index) + 1, second=len(found) + 1,
            ))
        if len(found) == MAX_TEXT:
            raise TrickbitError(Message("too_many", "more than {limit} cards", limit=MAX_TEXT))
        seen |= bit(index)
        found.append(index)
        if isinstance(card, str):
            texts.append(card)
    if texts:
        card_text.refuse_mixed_tens(texts)
    return found


cdef void share(constant) noexcept:
    """With no GIL, threads that count their references to one object slow each other down."""
    make_immortal(constant)


cdef Card make_card(int index):
    return <Card>CARDS[index]


cdef Hand make_hand(uint64_t bits):
    # The last hand made is used again if nobody kept it, as zip() does with its tuples. Creating
    # an object would otherwise be most of the cost of `legal()`.
    global spare
    cdef Hand hand
    if not HAS_GIL:
        hand = Hand.__new__(Hand)
        hand.bits = bits
        return hand
    if spare is None or _Py_REFCNT(<PyObject*>spare) > 1:
        spare = Hand.__new__(Hand)
    spare.bits = bits
    return spare


cdef tuple make_cards(const uint8_t* cards, int n):
    return tuple([CARDS[cards[i]] for i in range(n)])


cdef tuple make_hands(const uint64_t* hands, int n):
    return tuple([make_hand(hands[i]) for i in range(n)])


cdef int card_index(card) except -1:
    cdef uint8_t[kMostCards] order
    cdef uint64_t bits
    if type(card) is Card:
        return (<Card>card).index
    if isinstance(card, str):
        if type(card) is str and read_clean(card, order, &bits) == 1:
            return order[0]
        cards = card_text.parse(card)
        if len(cards) != 1:
            raise TrickbitError(Message(
                "not_one_card", "{given} is {count} cards, not one",
                given=checks.brief(card), count=len(cards),
            ))
        return cards[0]
    if type(card) is not int:
        if not is_number(card) or isinstance(card, Suit):
            raise TypeError(f"a card must be a Card, text or an index, not {checks.brief(card)}")
        card = checks.integer(card, "a card's index", 0, 63)
    if card not in NAMES:
        raise TrickbitError(f"{checks.brief(card)} is not the index of a card")
    return card


cdef uint64_t hand_bits(hand) except 1:
    if type(hand) is Hand:
        return (<Hand>hand).bits
    if type(hand) is not Card and is_number(hand):
        if type(hand) is not int and getattr(hand, "itemsize", 8) < 8:
            raise TypeError(
                f"{checks.brief(hand)} is too narrow for a hand's word: if it is a card, "
                "put it in a list"
            )
        return word_bits(hand)
    return Hand(hand).bits


cdef bint read_row(hands, int seats, uint64_t* out) except -1:
    """Reads a NumPy row of 64-bit words in place. False for anything else, and for any fault."""
    cdef Py_buffer row
    cdef uint64_t free = kAllCards
    cdef int seat
    if type(hands) is not getattr(MODULES.get("numpy"), "ndarray", None):
        return False
    if hands.dtype.kind not in ("u", "i"):
        return False
    PyObject_GetBuffer(hands, &row, PyBUF_RECORDS_RO)
    # A format of one letter has the machine's own byte order.
    cdef bint fits = row.ndim == 1 and row.shape[0] == seats and row.itemsize == 8
    fits = fits and row.format[1] == 0
    for seat in range(seats if fits else 0):
        memcpy(out + seat, <char*>row.buf + seat * row.strides[0], 8)
        fits = fits and has_all(free, out[seat])
        free &= ~out[seat]
    PyBuffer_Release(&row)
    return fits


cdef int read_hands(hands, int seats, uint64_t* out) except -1:
    cdef int seat, other
    if read_row(hands, seats, out):
        return 0
    if type(hands) is Hand:
        raise TypeError(f"hands must be {seats} hands, not one")
    for seat, hand in enumerate(checks.exactly(hands, seats, "hands")):
        try:
            out[seat] = hand_bits(hand)
        except TrickbitError as error:
            raise placed(phrase("seat {seat}", seat=seat), error) from None
        for other in range(seat):
            if out[seat] & out[other]:
                shared = make_hand(out[seat] & out[other])
                raise TrickbitError(phrase(
                    "seats {first} and {second} both hold {shared}",
                    first=other, second=seat, shared=shared,
                ))
    return 0


cdef int read_deal(hands, int seats, uint64_t* out) except -1:
    cdef int seat
    read_hands(hands, seats, out)
    for seat in range(1, seats):
        if count(out[seat]) != count(out[0]):
            raise TrickbitError(phrase(
                "hands must be of one size: seat 0 holds {first} cards "
                "and seat {seat} holds {other}",
                first=count(out[0]), seat=seat, other=count(out[seat]),
            ))
    return 0
