# The C++ vocabulary that both games share.

from libc.stddef cimport ptrdiff_t
from libc.stdint cimport uint8_t, uint64_t

cdef extern from "trickbit/cards.hpp" namespace "trickbit" nogil:
    const uint64_t kAllCards
    uint64_t bit(int index)
    bint holds(uint64_t hand, uint8_t card)
    bint has_all(uint64_t hand, uint64_t part)
    int count(uint64_t hand)
    int lowest(uint64_t hand)

cdef extern from "trickbit/search/line.hpp" namespace "trickbit" nogil:
    cdef cppclass Line[State]:
        Line()
        Line(const State&)
        State start
        State now
        uint8_t length
        uint8_t* cards
        void play(uint8_t card)
        uint8_t undo()

cdef extern from "trickbit/stop.hpp" namespace "trickbit" nogil:
    ctypedef bint (*Poll "trickbit::Stop::Poll")(void*) noexcept
    cdef cppclass Stop:
        Stop(double seconds, Poll poll, void* context)
        bint requested()
        bint stopped()

cdef extern from "trickbit/strided.hpp" namespace "trickbit" nogil:
    cdef cppclass Strided:
        char* data
        size_t size
        int axes
        const ptrdiff_t* shape
        const ptrdiff_t* strides

cdef extern from "trickbit/simd/dispatch.hpp" namespace "trickbit::simd" nogil:
    cdef enum class Path(int):
        kScalar, kNeon, kAvx2, kAvx512
    Path widest()
    bint runs(Path widest, Path path)

cdef extern from "trickbit/search/perft.hpp" namespace "trickbit" nogil:
    uint64_t perft[State](const State&, int depth, int workers, Stop&) except +

cdef extern from "trickbit/search/solve_each.hpp" namespace "trickbit" nogil:
    cdef cppclass Answers[Value]:
        Value* values
        uint8_t* best
        Value* moves
