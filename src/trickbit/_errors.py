"""The package's exceptions."""


class TrickbitError(ValueError):
    """Bad input. The message names the cause and the place."""

    __module__ = "trickbit"


class IllegalMove(TrickbitError):
    """An action that the rules do not allow now. Nothing has changed."""

    __module__ = "trickbit"


class TimeLimitError(TrickbitError, TimeoutError):
    """A call reached its `time_limit` before it had an answer."""

    __module__ = "trickbit"


class MemoryLimitError(TrickbitError):
    """A call would need more than its `memory_limit`, and so did not begin.

    Attributes:
        needed: The bytes with which it would run.
    """

    __module__ = "trickbit"

    def __init__(self, message: str, needed: int) -> None:
        super().__init__(message)
        self.needed = needed

    def __reduce__(self) -> tuple[type, tuple[str, int]]:
        return type(self), (str(self), self.needed)
