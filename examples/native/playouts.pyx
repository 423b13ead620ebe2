"""Random Kozel playouts in Cython, with the GIL released."""

from trickbit.native cimport KozelState, Random, kozel_state


def mean_points(state, int n, unsigned long long seed=0):
    """Team 0's mean card points after `n` random continuations of a `kozel.State`."""
    cdef KozelState start = kozel_state(state), game
    cdef Random random = Random(seed, 0)
    cdef double total = 0
    with nogil:
        for _ in range(n):
            game = start
            while not game.is_over():
                game.play(random.pick(game.legal()))
            total += game.points[0]
    return total / n
