"""The store's schema, and every query on it."""

import json
import time
from dataclasses import dataclass, field
from pathlib import Path
from sqlite3 import Connection
from typing import Any

from trickbit._base.files import StrPath
from trickbit._base.once import made_once
from trickbit.host import _log
from trickbit.host._errors import NoSuchTable, StoreError, TableExists
from trickbit.host._referee import Referee
from trickbit.host._sqlite import File, read_closed

VERSION = 2  # the columns are those of version 1, whose rows hold fewer kinds of command

# AUTOINCREMENT, so that a table still open after its deletion cannot write into a newer one.
SCHEMA = (
    """CREATE TABLE tables (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL UNIQUE,
        game TEXT NOT NULL,
        version INTEGER NOT NULL,
        is_over INTEGER NOT NULL,
        bot_on_turn INTEGER NOT NULL,
        updated REAL NOT NULL,
        data TEXT NOT NULL,
        opening TEXT NOT NULL
    )""",
    """CREATE TABLE commands (
        table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
        version INTEGER NOT NULL,
        command TEXT NOT NULL,
        PRIMARY KEY (table_id, version)
    ) WITHOUT ROWID""",
)


@made_once
@dataclass(frozen=True)
class TableInfo:
    """What a store knows of a table without replaying it. `updated` is in Unix seconds."""

    __module__ = "trickbit.host"

    name: str
    game: str
    version: int
    is_over: bool
    bot_on_turn: bool
    updated: float
    data: dict[str, Any] = field(repr=False)


def _status(referee: Referee) -> tuple[int, bool, bool, float]:
    return referee.version, referee.turn is None, referee.turn in referee.bots, time.time()


class Database:
    """All the tables in a file."""

    def __init__(self, path: StrPath) -> None:
        self.file = File(path, SCHEMA, VERSION)

    def find(self, name: str) -> "Row | None":
        found = self.file.read("SELECT id FROM tables WHERE name = ?", name)
        return Row(self.file, found[0][0], name) if found else None

    def insert(self, name: str, referee: Referee, data: str) -> "Row":
        opening = referee.opening
        values = name, opening.rules.game, *_status(referee), data, _log.dump(opening.to_json())

        def write(db: Connection) -> int:
            cursor = db.execute(
                "INSERT OR IGNORE INTO tables VALUES (NULL,?,?,?,?,?,?,?,?)", values
            )
            if not cursor.rowcount:
                raise TableExists(f"there is already a table {name!r}")
            return cursor.lastrowid or 0

        return Row(self.file, self.file.write(write), name)

    def delete(self, name: str) -> bool:
        query = "DELETE FROM tables WHERE name = ?"
        return self.file.write(lambda db: db.execute(query, (name,)).rowcount > 0)

    def has_backup_in(self, path: Path) -> bool:
        """Whether the file is a store that has one of our tables, or has none to lose."""
        query = "SELECT name, opening FROM tables"
        theirs = read_closed(path, query)
        return theirs is not None and (
            not theirs or not set(theirs).isdisjoint(self.file.read(query))
        )

    def count(self, is_over: bool | None) -> int:
        query = "SELECT count(*) FROM tables WHERE is_over = coalesce(?, is_over)"
        return int(self.file.read(query, is_over)[0][0])

    def infos(
        self, is_over: bool | None, bot_on_turn: bool | None, before: float | None, limit: int
    ) -> list[TableInfo]:
        rows = self.file.read(
            "SELECT name, game, version, is_over, bot_on_turn, updated, data FROM tables"
            " WHERE is_over = coalesce(?, is_over) AND bot_on_turn = coalesce(?, bot_on_turn)"
            " AND updated <= coalesce(?, updated) ORDER BY updated DESC, id DESC LIMIT ?",
            *(is_over, bot_on_turn, before, limit),
        )
        with _log.reading(str(self.file.path), StoreError):
            return [
                TableInfo(name, game, version, bool(over), bool(bot), updated, json.loads(data))
                for name, game, version, over, bot, updated, data in rows
            ]


@dataclass(frozen=True)
class Row:
    """One table in the file."""

    file: File
    id: int
    name: str

    def opening(self) -> Referee:
        """The table as it was before its first command."""
        text = self._column("opening")
        with _log.reading(f"{self.file.path}: table {self.name!r}", StoreError):
            return Referee(_log.Opening.from_json(json.loads(text)), logged=True)

    def catch_up(self, referee: Referee) -> None:
        """Applies the commands that were committed since, by this process or another."""
        version = self._column("version")
        if version == referee.version:
            return
        rows = self.file.read(
            "SELECT command FROM commands WHERE table_id = ? AND version > ? AND version <= ?"
            " ORDER BY version",
            *(self.id, referee.version, version),
        )
        if referee.version + len(rows) != version:
            self._column("id")  # a table deleted between the two reads is not a damaged one
            raise StoreError(f"{self.file.path}: table {self.name!r} has lost commands")
        for (text,) in rows:
            where = f"{self.file.path}: command {referee.version + 1} of table {self.name!r}"
            with _log.reading(where, StoreError):
                referee.replay(_log.Command.from_json(json.loads(text)))

    def append(self, referee: Referee) -> bool:
        """Commits the referee's last command, unless another got that version first."""
        status, version, text = _status(referee), referee.version, _log.dump(referee.commands[-1])

        def write(db: Connection) -> bool:
            won = db.execute(
                "UPDATE tables SET version = ?, is_over = ?, bot_on_turn = ?, updated = ?"
                " WHERE id = ? AND version = ?",
                (*status, self.id, version - 1),
            ).rowcount
            if won:
                db.execute("INSERT INTO commands VALUES (?, ?, ?)", (self.id, version, text))
            return bool(won)

        return self.file.write(write)

    def data(self) -> str:
        text = self._column("data")
        with _log.reading(f"{self.file.path}: the data of table {self.name!r}", StoreError):
            return _log.dump({**json.loads(text)})

    def update_data(self, changes: object) -> None:
        def write(db: Connection) -> None:
            found = db.execute("SELECT data FROM tables WHERE id = ?", (self.id,)).fetchall()
            merged = _log.merge_data(self._only(found), changes)
            db.execute("UPDATE tables SET data = ? WHERE id = ?", (merged, self.id))

        self.file.write(write)

    def _column(self, column: str) -> Any:
        return self._only(self.file.read(f"SELECT {column} FROM tables WHERE id = ?", self.id))

    def _only(self, rows: list[Any]) -> Any:
        if not rows:
            raise NoSuchTable(f"the table {self.name!r} has been deleted")
        return rows[0][0]
