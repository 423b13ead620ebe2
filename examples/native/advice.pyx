"""A seat's cards valued by solving sampled deals, with the GIL released."""

from libc.stdint cimport int8_t

from trickbit cimport native


def mean_values(view, int n, unsigned long long seed=0):
    """Each legal card's mean exact points over `n` deals that agree with a `kozel.View`."""
    cdef native.KozelView seen = native.kozel_view(view)
    cdef native.KozelSampler* sampler = native.kozel_sampler_new(&seen, seed)
    cdef native.KozelSolver* solver = native.kozel_solver_new()
    cdef native.KozelState guess
    cdef int8_t[9] values
    cdef double[9] totals = [0, 0, 0, 0, 0, 0, 0, 0, 0]
    cdef int i
    try:
        if sampler == NULL or solver == NULL:
            raise ValueError("no deal agrees with the view, or memory ran out")
        with nogil:
            for _ in range(n):
                native.kozel_sample(sampler, &guess)
                native.kozel_move_values(solver, &guess, native.POINTS, values)
                for i in range(native.count(seen.legal())):
                    totals[i] += values[i]
    finally:
        native.kozel_sampler_free(sampler)
        native.kozel_solver_free(solver)
    return {card: totals[i] / n for i, card in enumerate(view.legal())}
