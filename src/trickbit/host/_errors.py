"""The ways in which the host refuses."""

from trickbit._base.errors import IllegalMove, TrickbitError


class OutOfTurn(IllegalMove):
    """It is not the turn of this seat, a bot holds the seat, or the match is over."""

    __module__ = "trickbit.host"
    _usual_code = "out_of_turn"


class Outdated(TrickbitError):
    """The command was made on another version of the table. `version` is the current one."""

    __module__ = "trickbit.host"
    _usual_code = "outdated"

    version: int


class CommandConflict(TrickbitError):
    """The seat has used this id for another command."""

    __module__ = "trickbit.host"
    _usual_code = "id_reused"


class NoSuchTable(TrickbitError):
    """The store holds no table of this name."""

    __module__ = "trickbit.host"
    _usual_code = "no_such_table"


class TableExists(TrickbitError):
    """The store already holds a table of this name."""

    __module__ = "trickbit.host"
    _usual_code = "table_exists"


class StoreError(TrickbitError):
    """The store is full, locked, damaged or closed. Send the command again, with the same id."""

    __module__ = "trickbit.host"
    _usual_code = "storage"
