"""Many tables in one SQLite file."""

import threading
import time
from collections import OrderedDict
from collections.abc import Iterable, Mapping
from typing import Any, Self, SupportsIndex

from trickbit._base import checks
from trickbit._base.files import StrPath
from trickbit._base.once import made_twice
from trickbit._game.bots import Bot
from trickbit._game.rules import RulesBase, Start
from trickbit.host import _log
from trickbit.host._database import Database, Row, TableInfo
from trickbit.host._errors import NoSuchTable
from trickbit.host._referee import Referee
from trickbit.host._table import Table

CACHED = 1024


class Store:
    """A file of tables, created if need be. Opening it reads none of them.

    Any number of threads may share a store, and any number of processes may each open the file.
    """

    __module__ = "trickbit.host"

    def __init__(self, path: StrPath) -> None:
        if hasattr(self, "_database"):
            raise made_twice(self)
        self._database = Database(path)
        self._cache: OrderedDict[int, Table] = OrderedDict()
        self._lock = threading.Lock()

    def create(
        self,
        name: str,
        rules: RulesBase | str,
        *,
        seed: SupportsIndex | None = None,
        start: Start | None = None,
        bots: Mapping[int, str | Bot] | None = None,
        deals: Iterable[Any] | None = None,
        data: Mapping[str, Any] | None = None,
    ) -> Table:
        """Deal a new table and commit it, with its data, in one step. See `Table`."""
        referee = Referee(_log.Opening.checked(rules, seed, start, bots, deals), logged=False)
        text = _log.merge_data("{}", {} if data is None else data)
        table = self._table(self._database.insert(_log.check_name(name), referee, text), referee)
        table._keep_own_bots(bots)
        return table

    def open(self, name: str) -> Table:
        """The table of this name. The 1024 used last stay in memory, so this is cheap to repeat."""
        row = self._database.find(_log.check_name(name))
        if row is None:
            raise NoSuchTable(f"there is no table {name!r}")
        with self._lock:
            if row.id in self._cache:
                self._cache.move_to_end(row.id)
                return self._cache[row.id]
        return self._table(row, row.opening())

    def delete(self, name: str) -> None:
        """Remove a table and its commands for good."""
        if not self._database.delete(_log.check_name(name)):
            raise NoSuchTable(f"there is no table {name!r}")

    def tables(
        self,
        *,
        is_over: bool | None = None,
        bot_on_turn: bool | None = None,
        idle_for: float | None = None,
        limit: SupportsIndex | None = None,
    ) -> list[TableInfo]:
        """List tables without replaying them, the one with the latest command first.

        Args:
            is_over: Only finished tables, or only the others.
            bot_on_turn: Only those that wait for `play_bot`, or only the others.
            idle_for: Only those with no command for this many seconds.
            limit: No more than this many.
        """
        return self._database.infos(
            _maybe(is_over, "is_over"),
            _maybe(bot_on_turn, "bot_on_turn"),
            time.time() - checks.positive(idle_for, "idle_for") if idle_for else None,
            -1 if limit is None else checks.integer(limit, "limit", 0, 2**62),
        )

    def count(self, *, is_over: bool | None = None) -> int:
        """The number of tables: all, finished or unfinished."""
        return self._database.count(_maybe(is_over, "is_over"))

    def backup(self, path: StrPath, *, overwrite: bool = False) -> None:
        """Write a copy of the whole store as one file, while others go on using it.

        Copying the file itself is not safe, since the latest commands are in a log beside it.
        Without `overwrite`, the only file that it replaces is an earlier backup of this store: one
        that shares a table with it, or holds none.
        """
        overwrite, database = checks.flag(overwrite, "overwrite"), self._database
        database.file.backup(path, lambda found: overwrite or database.has_backup_in(found))

    def close(self) -> None:
        """Close the file. Everything acknowledged is already on the disk."""
        self._database.file.close()

    def __len__(self) -> int:
        return self.count()

    def __bool__(self) -> bool:
        return True

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and name.isprintable() and bool(self._database.find(name))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"Store({str(self._database.file.path)!r})"

    def _table(self, row: Row, referee: Referee) -> Table:
        with self._lock:
            table = self._cache.setdefault(row.id, Table._of(row.name, referee, row))
            if len(self._cache) > CACHED:
                self._cache.popitem(last=False)
        return table


def _maybe(value: object, name: str) -> bool | None:
    return None if value is None else checks.flag(value, name)
