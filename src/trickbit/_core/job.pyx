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
from libc.math cimport INFINITY
from libc.stddef cimport ptrdiff_t
from libcpp cimport bool

from trickbit._core.cpp cimport Path, Poll, Stop, runs, widest

import os
import threading

from trickbit._base import checks
from trickbit._base.errors import TimeLimitError, TrickbitError

cdef tuple PATHS = ("scalar", "neon", "avx2", "avx512")
cdef Path WIDEST = widest()
cdef Path chosen


def paths():
    """The vector paths that this CPU runs, narrowest first."""
    return [PATHS[i] for i in range(4) if runs(WIDEST, <Path><int>i)]


def cap_path(name):
    """Use the widest path up to `name`. It changes speed and never a result."""
    global chosen
    if name not in PATHS:
        raise TrickbitError(f"TRICKBIT_SIMD must be one of {', '.join(PATHS)}, not {name!r}")
    chosen = <Path><int>max([i for i in map(PATHS.index, paths()) if i <= PATHS.index(name)])


def simd():
    """The vector path in use: "avx512", "avx2", "neon" or "scalar"."""
    return PATHS[<int>chosen]


cap_path(os.environ.get("TRICKBIT_SIMD", "").strip().lower() or "avx512")


cdef bool interrupted(void* job) noexcept with gil:
    try:
        PyErr_CheckSignals()
    except BaseException as error:
        (<Job>job).interruption = error
        return True
    return False


@cython.final
cdef class Job:
    """One call's threads and time. Call `finish` before trusting its results."""

    def __cinit__(self, workers=1, time_limit=None):
        self.path = chosen
        self.workers = checks.workers(workers)
        self.seconds = INFINITY
        if time_limit is not None:
            self.seconds = checks.positive(time_limit, "time_limit")
        # Only the main thread receives signals, so no other needs to take the GIL back.
        cdef bint is_main = threading.get_ident() == threading.main_thread().ident
        self.stop = new Stop(self.seconds, <Poll>interrupted if is_main else NULL, <void*>self)

    def __dealloc__(self):
        del self.stop

    cdef int finish(self) except -1:
        if self.interruption is not None:
            error, self.interruption = self.interruption, None
            raise error
        if self.stop.stopped():
            raise TimeLimitError(f"no answer within the time limit of {self.seconds:g} s")
        return 0


@cython.final
cdef class Array:
    """A NumPy array held for C++. The caller checks its dtype and shape; this checks the width."""

    def __cinit__(self, array, Py_ssize_t itemsize, bint writable=False):
        PyObject_GetBuffer(array, &self.buffer, PyBUF_STRIDED if writable else PyBUF_STRIDED_RO)
        if self.buffer.itemsize != itemsize or itemsize <= 0:
            raise TypeError(f"expected items of {itemsize} bytes, not {self.buffer.itemsize}")
        self.view.data = <char*>self.buffer.buf
        self.view.size = self.buffer.len // itemsize
        if PyBuffer_IsContiguous(&self.buffer, b"C") and <size_t>self.buffer.buf % itemsize == 0:
            return
        if self.buffer.ndim == 0:
            raise TrickbitError("an array of no dimensions must be aligned")
        self.view.axes = self.buffer.ndim
        self.view.shape = <ptrdiff_t*>self.buffer.shape
        self.view.strides = <ptrdiff_t*>self.buffer.strides

    def __dealloc__(self):
        PyBuffer_Release(&self.buffer)
