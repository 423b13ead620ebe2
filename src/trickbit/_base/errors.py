"""The package's exceptions, and how one comes to name its place."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, ClassVar, Self

from trickbit._base.message import Message, phrase


class TrickbitError(ValueError):
    """Bad input. The message names the cause and the place."""

    __module__ = "trickbit"

    _usual_code: ClassVar[str] = "invalid"

    @classmethod
    def _of(cls, code: str, template: str, /, **fields: Any) -> Self:
        """The error whose message is this `Message`."""
        return cls(Message(code, template, **fields))

    @property
    def code(self) -> str:
        """The kind of fault, such as "must_follow", for a program to act on."""
        return self._message.code or self._usual_code

    @property
    def fields(self) -> dict[str, Any]:
        """The values that the message was made from, by name."""
        return dict(self._message.fields)

    @property
    def _message(self) -> Message:
        return message_of(self)


class IllegalMove(TrickbitError):
    """An action that the rules do not allow now. Nothing has changed."""

    __module__ = "trickbit"

    _usual_code = "illegal"


class TimeLimitError(TrickbitError, TimeoutError):
    """A call reached its `time_limit` before it had an answer."""

    __module__ = "trickbit"

    _usual_code = "time_limit"


class MemoryLimitError(TrickbitError):
    """A call would need more than its `memory_limit`, and so did not begin.

    Attributes:
        needed: The bytes with which it would run.
    """

    __module__ = "trickbit"

    _usual_code = "memory_limit"

    def __init__(self, message: str, needed: int) -> None:
        super().__init__(message)
        self.needed = needed

    def __reduce__(self) -> tuple[type, tuple[str, int]]:
        return type(self), (str(self), self.needed)


def message_of(error: BaseException) -> Message:
    """The message of any error, even if it was raised with plain text."""
    if error.args and isinstance(error.args[0], Message):
        return error.args[0]
    return phrase("{text}", text=str(error))


def placed(place: object, error: TrickbitError | TypeError) -> TrickbitError | TypeError:
    """The error with `place` in front of its message. Its class, code and fields stay."""
    where = place if isinstance(place, Message) else str(place)
    longer = message_of(error).within("{place}: {cause}", place=where)
    if isinstance(error, TypeError):
        return TypeError(longer)
    error.args = (longer,)
    return error


@contextmanager
def located(place: object) -> Iterator[None]:
    """Puts `place` in front of the message of any bad input in the block."""
    try:
        yield
    except (TrickbitError, TypeError) as error:
        raise placed(place, error) from None


@contextmanager
def as_data(place: object = None) -> Iterator[None]:
    """As `located`, for what a file holds: there, a wrong type is a wrong value too."""
    try:
        yield
    except (TrickbitError, TypeError) as error:
        fault = error if isinstance(error, TrickbitError) else TrickbitError(message_of(error))
        raise (fault if place is None else placed(place, fault)) from None
