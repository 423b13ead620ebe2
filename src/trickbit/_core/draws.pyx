"""Seeded draws for code that is written in Python. They are the same on every platform."""

from libc.stdint cimport uint8_t, uint64_t

from trickbit._core.cards cimport Hand, make_card

cdef extern from "trickbit/random.hpp" namespace "trickbit" nogil:
    cdef enum class Purpose:
        kBot, kMatch

    cdef cppclass Random:
        Random()
        Random(uint64_t seed, Purpose, uint64_t index)
        unsigned below(unsigned n)
        uint8_t pick(uint64_t cards)


def chosen(items, uint64_t seed, uint64_t index):
    """A bot's choice among a hand or a sequence, each as likely as another."""
    cdef Random random = Random(seed, Purpose.kBot, index)
    if type(items) is Hand and items:
        return make_card(random.pick((<Hand>items).bits))
    return items[random.below(max(len(items), 1))]


def shuffled(items, uint64_t seed, uint64_t index):
    """Shuffle number `index` of a match's seed."""
    cdef Random random = Random(seed, Purpose.kMatch, index)
    cdef list left = list(items)
    return [left.pop(random.below(size)) for size in range(len(left), 0, -1)]
