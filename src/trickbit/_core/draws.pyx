"""Seeded draws for code that is written in Python. They are the same on every platform."""

from libc.stdint cimport uint64_t

cdef extern from "trickbit/random.hpp" namespace "trickbit" nogil:
    cdef enum class Purpose:
        kBot, kMatch

    cdef cppclass Random:
        Random()
        Random(uint64_t seed, Purpose, uint64_t index)
        unsigned below(unsigned n)


def chosen(items, uint64_t seed, uint64_t index):
    """A bot's choice among the items, each as likely as another."""
    return items[Random(seed, Purpose.kBot, index).below(max(len(items), 1))]


def shuffled(items, uint64_t seed, uint64_t index):
    """Shuffle number `index` of a match's seed."""
    cdef Random random = Random(seed, Purpose.kMatch, index)
    cdef list left = list(items)
    return [left.pop(random.below(size)) for size in range(len(left), 0, -1)]
