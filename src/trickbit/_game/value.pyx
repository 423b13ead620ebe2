"""Equality, repr, copying, pickling and printing for states and views."""

from trickbit._base import svg
from trickbit._base.errors import IllegalMove, placed
from trickbit._base.message import phrase
from trickbit._core.cards import as_cards


def rebuild(kind, arguments):
    """Called by pickles, so its name and place are fixed."""
    return kind(**arguments)


def text_of(cards):
    return " ".join(map(str, cards))


def replay(history, play):
    for number, card in enumerate(as_cards(history, repeats=True), 1):
        try:
            play(card)
        except IllegalMove as error:
            place = phrase("card {number} of the history", number=number)
            raise placed(place, error) from None


cdef class Value:
    def _arguments(self):
        raise NotImplementedError

    def _scene(self):
        raise NotImplementedError

    def __eq__(self, other):
        if type(other) is not type(self):
            return NotImplemented
        return self._arguments() == other._arguments()

    def __repr__(self):
        arguments = ", ".join([f"{name}={value!r}" for name, value in self._arguments().items()])
        kind = type(self)
        return f"{kind.__module__.removeprefix('trickbit.')}.{kind.__name__}({arguments})"

    def __reduce__(self):
        return rebuild, (type(self), self._arguments())

    def __copy__(self):
        # What has no `copy` never changes, and so is its own copy.
        return self.copy() if hasattr(self, "copy") else self

    def __deepcopy__(self, memo):
        return self.__copy__()

    def __str__(self):
        return str(self._scene())

    def _repr_svg_(self):
        return svg.draw(self._scene())
