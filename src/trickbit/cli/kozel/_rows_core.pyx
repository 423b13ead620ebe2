"""The clean rows of a file of hands, and what only a whole deal can tell of them."""

cimport cython
from libc.stdint cimport uint8_t, uint64_t
from libcpp.string_view cimport string_view

from trickbit.kozel._cpp cimport Policy
from trickbit.kozel._rules_core cimport Setup

cdef extern from "trickbit/card_text.hpp" namespace "trickbit::text" nogil:
    cdef struct Cursor:
        const char* at
        const char* end

cdef extern from "trickbit/kozel/hand_rows.hpp" namespace "trickbit::kozel" nogil:
    cdef cppclass RowFormat:
        string_view columns
        char delimiter
        int hands
        int hand_size
        size_t longest
    size_t c_take_rows "trickbit::kozel::take_rows" (
        Cursor&, const RowFormat&, uint8_t, size_t, uint64_t*, uint8_t*
    )

cdef extern from "trickbit/kozel/redeal.hpp" namespace "trickbit::kozel" nogil:
    int team_reasons(const Policy&, const uint64_t* hands, int seat)


def take_rows(
    bytes data not None, size_t start, bytes columns not None, char delimiter, int hand_size,
    size_t longest, uint8_t trump, uint64_t[:, ::1] hands not None, uint8_t[::1] trumps not None,
):
    """Fills `hands` and `trumps` from the clean rows at `start`. Returns their count and end."""
    cdef const char* first = data
    cdef RowFormat format
    cdef Cursor text
    if start > <size_t>len(data) or hands.shape[0] != trumps.shape[0]:
        raise ValueError("the start is past the data, or the arrays differ in length")
    if columns.translate(None, b"t-?" + b"0123"[:hands.shape[1]]):
        raise ValueError("a column is unknown")
    format.columns = string_view(<const char*>columns, len(columns))
    format.delimiter = delimiter
    format.hands = hands.shape[1]
    format.hand_size = hand_size
    format.longest = longest
    text.at = first + start
    text.end = first + len(data)
    taken = c_take_rows(text, format, trump, hands.shape[0], &hands[0, 0], &trumps[0])
    return taken, text.at - first


@cython.boundscheck(False)
def add_team_reasons(
    Setup setup not None, const uint64_t[:, ::1] deals not None, uint8_t[::1] reasons not None
):
    """Adds the reasons of both teams to each deal's."""
    cdef Py_ssize_t deal
    cdef int team
    if deals.shape[1] != 4 or deals.shape[0] != reasons.shape[0]:
        raise ValueError("each deal needs four hands and one item of reasons")
    for deal in range(deals.shape[0]):
        for team in range(2):
            reasons[deal] |= team_reasons(setup.policy, &deals[deal, 0], team)
