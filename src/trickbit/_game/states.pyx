"""What the arrays of states of all games share, which is all but the making of one."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport INT64_MAX, INT64_MIN
from libc.string cimport memcpy

from trickbit._core.arguments cimport integer
from trickbit._core.cards cimport hand_bits
from trickbit._core.job cimport Array, held, results

import math
import operator
from collections import namedtuple
from collections.abc import Iterable, Mapping

import numpy as np

from trickbit._base import batches, checks
from trickbit._base.errors import TrickbitError, located
from trickbit._core.cards import Card, as_cards
from trickbit._game.playouts import flatten, hand_rows, refuse_state

Expansion = namedtuple("Expansion", ["children", "parents", "cards"], module=__name__)

cdef object BOOL = np.dtype(np.bool_)
cdef object UINT8 = np.dtype(np.uint8)
cdef object INT16 = np.dtype(np.int16)
cdef object INT64 = np.dtype(np.int64)
cdef object UINT64 = np.dtype(np.uint64)

cdef Py_ssize_t FEW_RULES = 16  # too few to be worth a pass over the deals


cdef class States:
    def __dealloc__(self):
        del self.array

    cdef object append(self, state):
        raise NotImplementedError

    cdef object item(self, size_t index):
        raise NotImplementedError

    cdef Py_ssize_t size(self) except -1:
        if self.array == NULL:
            raise TypeError("these states are of no game")
        return self.array.size()

    cdef int fill(self, states, type kind) except -1:
        """Appends states, each of which must be a `kind`, to an array that is being made."""
        cdef dict tags = {}
        cdef list rules = []
        if type(states) is not tuple and not isinstance(states, (Iterable, States)):
            raise TypeError(f"states must be an iterable of states, not {checks.brief(states)}")
        for index, state in enumerate(states):
            if not isinstance(state, kind):
                refuse_state(state, index, (index + 1,), kind, "", "states")
            needed = self.append(state)
            if id(needed) not in tags:
                tags[id(needed)] = len(rules)
                rules.append(needed)
            self.array.tags[index] = tags[id(needed)]
            PyErr_CheckSignals()
        self.rules = tuple(rules)
        return 0

    cdef object rules_at(self, size_t index):
        return self.rules[self.array.tags[index]]

    cdef States take(self, const vector[int64_t]& indices):
        cdef States taken = type(self)()
        taken.seats = self.seats
        with cython.critical_section(self):
            taken.array.gather(self.array[0], indices)
            taken.rules = self.rules
        return taken

    def __len__(self):
        return self.size()

    def __getitem__(self, index):
        cdef vector[int64_t] indices
        if read_indices(index, self.size(), indices):
            return self.take(indices)
        with cython.critical_section(self):
            return self.item(indices[0])

    def __iter__(self):
        return map(self.__getitem__, range(self.size()))

    def __setitem__(self, index, others):
        cdef vector[int64_t] indices
        read_indices(index, self.size(), indices)
        cdef States given
        if type(others) is not type(self):
            given = type(self)(others if isinstance(others, Iterable) else [others])
        else:
            given = others.copy() if others is self else others
        if given.size() != 1 and <size_t>given.size() != indices.size():
            raise TrickbitError(f"{len(given)} states cannot go to {indices.size()} places")
        if indices.empty():
            return
        if given.seats != self.seats:
            raise TrickbitError(f"states of {given.seats} seats cannot join those of {self.seats}")
        cdef vector[uint32_t] new_tags
        with cython.critical_section(self, given):
            self.rules = merged(self.rules, given.rules, new_tags)
            self.array.scatter(indices, given.array[0], new_tags)
            if len(self.rules) > 2 * self.size() + FEW_RULES:
                drop_unused_rules(self)

    def copy(self):
        """Independent states with the same histories."""
        return self[:]

    def __copy__(self):
        return self[:]

    def __deepcopy__(self, memo):
        return self[:]

    def __reduce__(self):
        return type(self), (list(self[:]),)

    def __repr__(self):
        return f"<{type(self).__module__.removeprefix('trickbit.')}.States of {self.size()}>"

    @property
    def nbytes(self):
        return self.size() * self.array.deal_size()

    @property
    def turn(self):
        cdef Array out = results((self.size(),), INT64)
        with cython.critical_section(self):
            self.array.turns(<int64_t*>out.view.data)
        return out.array

    @property
    def is_over(self):
        cdef Array out = results((self.size(),), BOOL)
        with cython.critical_section(self):
            self.array.ends(<uint8_t*>out.view.data)
        return out.array

    @property
    def hands(self):
        cdef Array out = results((self.size(), self.seats), UINT64)
        with cython.critical_section(self):
            self.array.hands(self.seats, <uint64_t*>out.view.data)
        return out.array

    @property
    def points(self):
        cdef Array out = results((self.size(), 2), INT16)
        with cython.critical_section(self):
            self.array.points(<int16_t*>out.view.data)
        return out.array

    def keys(self):
        """Each state's `key`, as one item of raw bytes, which `np.unique` can compare."""
        cdef Py_ssize_t n = self.size()
        cdef size_t width = self.array.key_size()
        cdef Array out = results((n, width), UINT8)
        with cython.critical_section(self):
            self.array.keys(<uint8_t*>out.view.data)
        return out.array.view(f"V{width}").reshape(n)

    def legal(self):
        """The cards that the seat on turn may play in each state, as `uint64[n]`."""
        cdef Array out = results((self.size(),), UINT64)
        with cython.critical_section(self):
            self.array.legal(<uint64_t*>out.view.data)
        return out.array

    def returns(self):
        """What each finished deal is worth, as `int16[n, seats]`. A deal in play gives zeros."""
        return self.returns_for(0)

    cdef object returns_for(self, int objective):
        cdef Array out = results((self.size(), self.seats), INT16)
        with cython.critical_section(self):
            self.array.returns(self.seats, objective, <int16_t*>out.view.data)
        return out.array

    def play(self, cards, /):
        """Play a card in each state, or none for a 0. An error leaves all as they were."""
        cdef vector[uint8_t] chosen
        read_cards(cards, self.size(), chosen)
        cdef size_t refused
        with cython.critical_section(self):
            refused = self.array.play(chosen)
            if refused == chosen.size():
                return
            state = self.item(refused)
        with located(f"states[{refused}]"):
            state.play(chosen[refused])
            raise TrickbitError("it changed during the call")

    cdef int play_all(self, history) except -1:
        """Plays the same cards in every state of an array that is being made."""
        for number, card in enumerate(as_cards(history, repeats=True), 1):
            with located(f"card {number} of the history"):
                self.play(np.full(self.size(), int(card), UINT8))
        return 0

    def expand(self):
        """The state after each legal card, with the index of its parent and the card.

        The children come in the order of their parents, and then of their cards.
        """
        cdef vector[int64_t] parents
        cdef vector[uint8_t] cards
        self.size()
        cdef States children = type(self)()
        children.seats = self.seats
        with cython.critical_section(self):
            self.array.moves(parents, cards)
            children.array.gather(self.array[0], parents)
            children.rules = self.rules
        children.array.play(cards)
        return Expansion(
            children,
            copied(parents.data(), parents.size(), INT64),
            copied(cards.data(), cards.size(), UINT8),
        )


cdef object copied(const void* items, size_t n, dtype):
    cdef Array out = results((n,), dtype)
    if n:
        memcpy(out.view.data, items, out.buffer.len)
    return out.array


cdef tuple merged(tuple ours, tuple theirs, vector[uint32_t]& new_tags):
    """`ours`, with what it lacks of `theirs` at the end. `new_tags` gets the places of `theirs`."""
    cdef Py_ssize_t tag
    if ours is theirs:
        for tag in range(len(ours)):
            new_tags.push_back(tag)
        return ours
    cdef dict tags = {id(rules): tag for tag, rules in enumerate(ours)}
    cdef list added = []
    for rules in theirs:
        if id(rules) not in tags:
            tags[id(rules)] = len(ours) + len(added)
            added.append(rules)
        new_tags.push_back(tags[id(rules)])
    return ours + tuple(added)


cdef int drop_unused_rules(States states) except -1:
    """Lets go of the rules of deals that have been overwritten, and numbers the rest anew."""
    cdef tuple before = states.rules
    cdef vector[int64_t] new_tags
    new_tags.assign(len(before), -1)
    cdef list kept = []
    cdef uint32_t tag
    cdef size_t i
    for i in range(states.array.size()):
        tag = states.array.tags[i]
        if new_tags[tag] < 0:
            new_tags[tag] = len(kept)
            kept.append(before[tag])
    states.rules = tuple(kept)
    for i in range(states.array.size()):
        states.array.tags[i] = new_tags[states.array.tags[i]]
    return 0


cdef bint is_plain(array, dtype) except -1:
    """Whether this is a row that C++ can read as it is, which spares the slower checks."""
    if type(array) is not np.ndarray or array.dtype is not dtype or array.ndim != 1:
        return False
    return array.flags.carray


cdef int copy_integers(array, vector[int64_t]& out) except -1:
    if not is_plain(array, INT64):
        array = np.require(array, INT64, ["C", "A"])
    cdef Array given = held(array)
    cdef int64_t* items = <int64_t*>given.view.data
    out.assign(items, items + given.view.size)
    return 0


cdef bint read_indices(index, Py_ssize_t size, vector[int64_t]& out) except -1:
    """Reads any index that NumPy takes on one axis. False if it names one state and no array."""
    cdef size_t i
    chosen = index_array(index, size)
    copy_integers(chosen, out)
    for i in range(out.size()):
        if not -size <= out[i] < size:
            raise IndexError(f"index {out[i]} is out of bounds for {size} states")
        if out[i] < 0:
            out[i] += size
    return chosen.ndim == 1


cdef object index_array(index, Py_ssize_t size):
    # The usual kinds cost nothing for the states that they leave out, however many those are.
    if is_plain(index, INT64):
        return index
    if isinstance(index, slice):
        return np.arange(*index.indices(size))
    if type(index) is int or isinstance(index, np.integer):
        if not -size <= operator.index(index) < size:
            raise IndexError(f"index {checks.brief(int(index))} is out of bounds for {size} states")
        return np.array(index)
    if isinstance(index, (list, np.ndarray)) and len(np.shape(index)) == 1 and len(index):
        index = batches.plain(index, "the index")
        if index.dtype.kind == "i":
            return index
        if index.dtype.kind == "u":
            if index.max() >= size:
                raise IndexError(f"index {index.max()} is out of bounds for {size} states")
            return index
    chosen = np.asarray(np.arange(size)[index])
    if chosen.ndim > 1:
        raise IndexError(f"states have one axis, but this index gives the shape {chosen.shape}")
    return chosen


cdef int read_integers(values, size_t n, str name, low, high, vector[int64_t]& out) except -1:
    """One integer for all `n` states, or one for each."""
    given = batches.plain(values, name)
    if given.ndim == 0:
        out.assign(n, <int64_t>checks.integer(values, name, low, high))
        return 0
    if given.size and given.dtype.kind not in "iu":
        raise TypeError(f"{name} must hold integers, not {given.dtype}")
    if given.shape != (n,):
        raise TrickbitError(f"{name} must have the shape [{n}], not {list(given.shape)}")
    given = given.copy()  # which no other thread can change once it has been checked
    wrong = batches.first_true((given < low) | (given > high))
    if wrong is not None:
        checks.integer(given[wrong], f"{name}[{wrong}]", low, high)
    return copy_integers(given, out)


cdef int read_cards(cards, size_t n, vector[uint8_t]& out) except -1:
    cdef vector[int64_t] numbers
    cdef Array given
    if isinstance(cards, str):
        cards = as_cards(cards, repeats=True)
    if isinstance(cards, (list, tuple)):
        cards = [card_or_none(card, index) for index, card in enumerate(cards)]
    array = batches.plain(cards, "cards")
    if array.shape != (n,):
        raise TrickbitError(f"cards must have the shape [{n}], not {list(array.shape)}")
    if array.dtype != UINT8:
        read_integers(array, n, "cards", 0, 63, numbers)
        out.assign(numbers.begin(), numbers.end())
        return 0
    given = Array(np.ascontiguousarray(array), 1)
    out.assign(<uint8_t*>given.view.data, <uint8_t*>given.view.data + n)
    return 0


cdef int card_or_none(card, index) except -1:
    if isinstance(card, (int, np.integer)) and type(card) is not bool and card == 0:
        return 0
    with located(f"cards[{index}]"):
        return int(Card(card))


cdef object deal_rows(hands, int seats):
    """`uint64[n, seats]`, contiguous."""
    rows = hand_rows(hands, seats)
    if rows.ndim != 2:
        raise TrickbitError(f"hands must have the shape [n, {seats}], not {list(rows.shape)}")
    return np.require(rows, UINT64, ["C", "A"])


cdef int read_row(Array rows, size_t i, int seats, uint64_t* hands) except -1:
    """Copies a row of `deal_rows`, so that no other thread can change it once it is checked."""
    if i % 65536 == 0:
        PyErr_CheckSignals()
    memcpy(hands, <uint64_t*>rows.view.data + seats * i, seats * sizeof(uint64_t))
    return 0


cdef tuple listed(states, type kind, str name):
    """The items of nested lists, each of which must be a `kind`, and their shape."""
    cdef size_t index
    items, shape = flatten(states)
    for index, state in enumerate(items):
        if not isinstance(state, kind):
            refuse_state(state, index, shape, kind, "", name)
    return items, shape


cdef int read_marks(at_least, tuple shape, vector[int64_t]& out) except -1:
    """The value to reach in each of the positions of this shape."""
    if len(shape) > 1 and np.shape(at_least) == shape:
        at_least = np.ravel(at_least)
    return read_integers(at_least, math.prod(shape), "at_least", INT64_MIN, INT64_MAX, out)


cdef int read_shown(shown, int seats, uint64_t* known) except -1:
    """Reads the cards that a view knows each seat to have been dealt."""
    if shown is None:
        return 0
    if not isinstance(shown, Mapping):
        raise TypeError(f"shown must map a seat to its cards, not {checks.brief(shown)}")
    for holder, cards in shown.items():
        known[integer(holder, "a seat in shown", 0, seats - 1)] = hand_bits(cards)
    return 0
