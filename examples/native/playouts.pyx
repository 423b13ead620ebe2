"""Random Kozel playouts in Cython, with the GIL released."""

from libc.stdint cimport uint8_t

from trickbit.native cimport FastRandom, KozelState, kozel_state, play_out


cdef inline uint8_t choose(const KozelState& game, void* random) noexcept nogil:
    """Your own way to choose a card goes here."""
    return (<FastRandom*>random).pick(game.legal())


def mean_points(state, int n, unsigned long long seed=0):
    """Team 0's mean card points after `n` random continuations of a `kozel.State`."""
    cdef KozelState start = kozel_state(state), game
    cdef FastRandom random = FastRandom(seed, 0)
    cdef double total = 0
    with nogil:
        for _ in range(n):
            game = start
            play_out(game, choose, &random)
            total += game.points[0]
    return total / n
