"""The ways in which the host refuses."""

from trickbit._base.errors import IllegalMove, TrickbitError


class OutOfTurn(IllegalMove):
    """It is not the turn of this seat, a bot holds the seat, or the match is over."""

    __module__ = "trickbit.host"


class Outdated(TrickbitError):
    """The command was made on another version of the table. `version` is the current one."""

    __module__ = "trickbit.host"

    version: int


class CommandConflict(TrickbitError):
    """The seat has used this id for another command."""

    __module__ = "trickbit.host"


class NoSuchTable(TrickbitError):
    """The store holds no table of this name."""

    __module__ = "trickbit.host"


class TableExists(TrickbitError):
    """The store already holds a table of this name."""

    __module__ = "trickbit.host"


class StoreError(TrickbitError):
    """The store is full, locked, damaged or closed. Send the command again, with the same id."""

    __module__ = "trickbit.host"
