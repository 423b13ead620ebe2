"""Draws the hands that a view hides."""

cimport cython
from libc.string cimport memcpy

from trickbit._core.arguments cimport integer, read_seed
from trickbit._core.cpp cimport Line
from trickbit._core.job cimport Array, Job, results
from trickbit.kozel._cpp cimport CState
from trickbit.kozel._state_core cimport make_state

from functools import partial

import numpy as np

from trickbit._base import batches, checks
from trickbit._base.errors import TrickbitError
from trickbit._base.message import phrase
from trickbit.kozel._states import States

NO_DEAL = phrase(
    "no deal agrees with this view: however the unseen cards lie, a hand would have been dealt "
    "again, yet the view says that the hands passed the re-deal check"
)


@cython.final
cdef class Sampler:
    """Sampler(view, seed=None, *, start=0, time_limit=None)\n--\n
    Draws deals that agree with one view, for a search that wants them a few at a time.

    Making one counts the ways in which the unseen cards can lie, and a draw then costs little. Its
    draws are the rows of `batch.sample(view, n, seed, start=start)`, in order.
    """

    __module__ = "trickbit.kozel"

    def __cinit__(self, view, seed=None, *, start=0, time_limit=None):
        self.stream = SampleStream(read_seed(seed), checks.integer(start, "start"))
        self.sampler.reset(new_sampler(view, Job(1, time_limit)))
        self.view = view

    def draw(self):
        """The next deal, as a `State` with the view's history."""
        cdef uint64_t[4] held
        with cython.critical_section(self):
            memcpy(held, self.stream.next(self.sampler.get()[0]), sizeof(held))
        cdef View view = self.view
        cdef Line[CState] line = view.seen.revealed(held).line
        return make_state(view._setup, line, view.screened_with(line.start), view.shown_cards)

    def draw_many(self, n):
        """The next `n` deals, as a `States`."""
        cdef size_t count = integer(n, "n", 0, 2**56)
        cdef Array out = results((count, 4), np.dtype(np.uint64))
        cdef uint64_t first
        with cython.critical_section(self):
            first = self.stream.index
            self.stream.index += count
        write(self.sampler.get(), self.stream.seed, first, out, Job())
        return States.from_view(self.view, out.array)

    def __reduce__(self):
        with cython.critical_section(self):
            return partial(Sampler, start=self.stream.index), (self.view, self.stream.seed)


cdef CSampler* new_sampler(view, Job job) except NULL:
    if not isinstance(view, View):
        hint = "; a match's view has one as .deal" if hasattr(view, "deal") else ""
        raise TypeError(f"view must be a kozel.View, not {type(view).__name__}{hint}")
    cdef Policy screen = (<View>view).screen()
    cdef CView* seen = &(<View>view).seen
    cdef unique_ptr[CSampler] sampler
    with nogil:
        sampler.reset(new CSampler(seen[0], screen, job.stop[0]))
    job.finish()
    if sampler.get().empty():
        raise TrickbitError(NO_DEAL)
    return sampler.release()


cdef int write(CSampler* sampler, uint64_t seed, uint64_t start, Array out, Job job) except -1:
    with nogil:
        sampler.draw_many(
            seed, start, out.view.size // 4, <uint64_t*>out.view.data, job.workers, job.stop[0]
        )
    return job.finish()


def sample(view, n, seed, start, Job job not None):
    count, first = batches.span(n, start)
    cdef uint64_t key = read_seed(seed)
    cdef unique_ptr[CSampler] sampler
    sampler.reset(new_sampler(view, job))
    cdef Array out = results((count, 4), np.dtype(np.uint64))
    write(sampler.get(), key, first, out, job)
    return out.array
