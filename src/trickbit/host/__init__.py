"""A referee for matches of any game, for a server or a chat bot to embed. No network code."""

from trickbit.host._database import TableInfo
from trickbit.host._errors import (
    CommandConflict,
    NoSuchTable,
    Outdated,
    OutOfTurn,
    StoreError,
    TableExists,
)
from trickbit.host._store import Store
from trickbit.host._table import Table
from trickbit.host._updates import (
    HandedOver,
    PublicSnapshot,
    PublicView,
    RematchBegan,
    Resigned,
    Series,
    Snapshot,
    TakenBack,
    TimedOut,
    Update,
)

__all__ = [
    "CommandConflict",
    "HandedOver",
    "NoSuchTable",
    "OutOfTurn",
    "Outdated",
    "PublicSnapshot",
    "PublicView",
    "RematchBegan",
    "Resigned",
    "Series",
    "Snapshot",
    "Store",
    "StoreError",
    "Table",
    "TableExists",
    "TableInfo",
    "TakenBack",
    "TimedOut",
    "Update",
]
