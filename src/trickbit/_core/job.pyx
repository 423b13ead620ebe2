"""What a call needs before it releases the GIL: a vector path, a way to stop, and its arrays."""

cimport cython
from cpython.buffer cimport (
    PyBUF_STRIDED,
    PyBUF_STRIDED_RO,
    PyBuffer_IsContiguous,
    PyBuffer_Release,
    PyObject_GetBuffer,
)
from cpython.exc cimport PyErr_CheckSignals
from cpython.pythread cimport PyThread_get_thread_ident
from libc.math cimport INFINITY
from libc.stddef cimport ptrdiff_t
from libcpp cimport bool

from trickbit._core.cpp cimport Path, Poll, Stop, runs, widest

import os
import threading

import numpy as np

from trickbit._base import batches, checks
from trickbit._base.errors import TimeLimitError, TrickbitError

cdef object empty = np.empty

cdef dict PATHS = {  # narrowest first
    "scalar": <int>Path.kScalar,
    "neon": <int>Path.kNeon,
    "avx2": <int>Path.kAvx2,
    "avx512": <int>Path.kAvx512,
}
cdef Path WIDEST = widest()
cdef Path chosen


def paths():
    """The vector paths that this CPU runs, narrowest first."""
    return [name for name, path in PATHS.items() if runs(WIDEST, <Path><int>path)]


def cap_path(name):
    """Use the widest path up to `name`. It changes speed and never a result."""
    global chosen
    if name not in PATHS:
        raise TrickbitError(f"TRICKBIT_SIMD must be one of {', '.join(PATHS)}, not {name!r}")
    chosen = <Path><int>max([PATHS[path] for path in paths() if PATHS[path] <= PATHS[name]])


def simd():
    """The vector path in use: "avx512", "avx2", "neon" or "scalar"."""
    return [name for name, path in PATHS.items() if path == <int>chosen][0]


cdef Path chosen_path() noexcept nogil:
    return chosen


cap_path(os.environ.get("TRICKBIT_SIMD", "").strip().lower() or "avx512")

# Only the main thread receives signals, so no other needs to take the GIL back during a call.
cdef unsigned long main_thread = threading.main_thread().ident


def become_main_thread():
    """The thread that forks is the main thread of the new process."""
    global main_thread
    main_thread = PyThread_get_thread_ident()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=become_main_thread)


cdef object watched = threading.local()


def watch(check):
    """Has the long calls of this thread call `check()` as they go, and end with what it raises."""
    watched.check = check


cdef bool interrupted(void* job) noexcept with gil:
    try:
        PyErr_CheckSignals()
        if (check := getattr(watched, "check", None)) is not None:
            check()
    except BaseException as error:
        (<Job>job).interruption = error
        return True
    return False


@cython.final
@cython.no_gc
cdef class Job:
    """One call's threads and time. Call `finish` before trusting its results."""

    def __cinit__(self, workers=1, time_limit=None):
        self.path = chosen
        self.workers = 1 if type(workers) is int and workers == 1 else checks.workers(workers)
        self.seconds = INFINITY
        if time_limit is not None:
            self.seconds = checks.positive(time_limit, "time_limit")
        cdef bint is_main = <unsigned long>PyThread_get_thread_ident() == main_thread
        cdef bint polls = is_main or hasattr(watched, "check")
        self.stop = new Stop(self.seconds, <Poll>interrupted if polls else NULL, <void*>self)

    def __dealloc__(self):
        del self.stop

    cdef int finish_early(self) except -1:
        """In place of `finish`, for a call that may stop before its end with no fault."""
        error = self.interruption
        if error is not None:
            self.interruption = None
            raise error
        return 0

    cdef int finish(self) except -1:
        self.finish_early()
        if self.stop.stopped():
            raise TimeLimitError(f"no answer within the time limit of {self.seconds:g} s")
        return 0


@cython.final
@cython.no_gc
cdef class Array:
    """A NumPy array held for C++. The caller checks its dtype and shape; this checks the width."""

    def __init__(self, array, Py_ssize_t itemsize, bint writable=False):
        self.hold(array, writable)
        if self.buffer.itemsize != itemsize:
            raise TypeError(f"expected items of {itemsize} bytes, not {self.buffer.itemsize}")

    cdef int hold(self, array, bint writable) except -1:
        if self.array is not None:
            raise TypeError("an Array holds one array")
        self.array = array
        PyObject_GetBuffer(array, &self.buffer, PyBUF_STRIDED if writable else PyBUF_STRIDED_RO)
        cdef Py_ssize_t itemsize = max(self.buffer.itemsize, 1)
        self.view.data = <char*>self.buffer.buf
        self.view.size = self.buffer.len // itemsize
        if PyBuffer_IsContiguous(&self.buffer, b"C") and <size_t>self.buffer.buf % itemsize == 0:
            return 0
        if self.buffer.ndim == 0:
            raise TrickbitError("an array of no dimensions must be aligned")
        self.view.axes = self.buffer.ndim
        self.view.shape = <ptrdiff_t*>self.buffer.shape
        self.view.strides = <ptrdiff_t*>self.buffer.strides
        return 0

    def __dealloc__(self):
        PyBuffer_Release(&self.buffer)


cdef Array held(array):
    """As `Array(array, array.itemsize)`, in half the time."""
    cdef Array given = Array.__new__(Array)
    given.hold(array, False)
    return given


cdef Array results(tuple shape, dtype):
    """A new contiguous array for C++ to fill."""
    try:
        return held(empty(shape, dtype))
    except (MemoryError, ValueError):
        raise batches.too_large(shape, dtype) from None


cdef void* address(array) except? NULL:
    """Where a new array's items lie for as long as the caller keeps it. None gives NULL."""
    if array is None:
        return NULL
    cdef Array given = held(array)
    return given.view.data


cdef object new_row(Py_ssize_t n, dtype, void** items):
    """A new array of a few results, for a call too short to need a Job. Sets where they lie."""
    cdef Py_buffer buffer
    row = empty(n, dtype)
    PyObject_GetBuffer(row, &buffer, PyBUF_STRIDED)
    items[0] = buffer.buf
    PyBuffer_Release(&buffer)
    return row


cdef bint is_plain(workers, time_limit) except -1:
    """Whether a call asks for neither threads nor a time limit."""
    return time_limit is None and type(workers) is int and workers == 1
