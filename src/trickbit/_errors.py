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
