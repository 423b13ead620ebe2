"""A chat bot's back end: asyncio, a database of its own, two workers and a turn timer.

The workers share nothing but the database, so they could as well be processes on two machines. The
chat delivers each message twice, and one player never answers. Every move is still made once.
"""

import asyncio
import sqlite3
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import NamedTuple

from trickbit import Table, TrickbitError, kozel
from trickbit.host import Update

NAMES = ["Ann", "Boris", "Vera", "Gleb"]
TURN_SECONDS = 1.0

Change = Callable[[Table], Update | None]


class Message(NamedTuple):
    """A tap on a button, which carries the card and the version at which it was offered."""

    id: str
    seat: int
    card: str
    version: int


class Database:
    """A row for each chat. Any database that has a conditional update will do."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.run("CREATE TABLE IF NOT EXISTS games (chat PRIMARY KEY, version, due, saved)")

    def run(self, query: str, *values: object) -> list[tuple]:
        with closing(sqlite3.connect(self.path, timeout=30)) as connection, connection:
            return connection.execute(query, values).fetchall()

    def create(self, chat: int, table: Table) -> None:
        self.run("INSERT INTO games VALUES (?, 0, ?, ?)", chat, due(table), table.to_bytes())

    def load(self, chat: int) -> Table:
        return Table.from_bytes(self.run("SELECT saved FROM games WHERE chat = ?", chat)[0][0])

    def change(self, chat: int, change: Change) -> Update | None:
        """Load, change and save. If the other worker saved first, begin again from its table."""
        query = "UPDATE games SET version = ?, due = ?, saved = ? WHERE chat = ? AND version = ?"
        while True:
            table = self.load(chat)
            before = table.version
            update = change(table)
            if update is None or update.is_repeat:
                return update
            row = table.version, due(table), table.to_bytes()
            if self.run(f"{query} RETURNING 1", *row, chat, before):
                return update

    def overdue(self) -> list[tuple]:
        return self.run("SELECT chat, version FROM games WHERE due <= ?", time.time())


def due(table: Table) -> float | None:
    """When the table needs a worker if no message comes. It is stored, so it survives a restart."""
    return None if table.is_over else time.time() + (0 if table.bot_on_turn else TURN_SECONDS)


def play(message: Message, table: Table) -> Update:
    return table.submit(message.seat, message.card, command_id=message.id, version=message.version)


def move_on(version: int, table: Table) -> Update | None:
    """A bot moves, or stands in for a late player. Both workers may try: it happens once."""
    return table.play_bot(count=200) or table.time_out(version, "rules")


async def worker(database: Database, inbox: asyncio.Queue, outbox: asyncio.Queue) -> None:
    async def apply(chat: int, change: Change) -> None:
        try:  # in a thread, since the disk and a bot's thinking would hold up the event loop
            update = await asyncio.to_thread(database.change, chat, change)
        except TrickbitError as error:
            print(f"Refused: {error}")  # a real service tells this to the sender alone
            return
        if update and not update.is_repeat:
            outbox.put_nowait(update)

    while True:
        while not inbox.empty():
            chat, message = inbox.get_nowait()
            await apply(chat, partial(play, message))
        for chat, version in await asyncio.to_thread(database.overdue):
            await apply(chat, partial(move_on, version))
        await asyncio.sleep(0.01)


async def players(
    database: Database, chat: int, inbox: asyncio.Queue, outbox: asyncio.Queue
) -> None:
    """Stands for the chat, which is told what is public. Gleb has fallen asleep."""
    told: list[int] = []
    while True:
        table = await asyncio.to_thread(database.load, chat)
        seat, version = table.turn, table.version
        if seat is None and len(told) == version:
            break
        if seat is not None and NAMES[seat] != "Gleb" and not table.bot_on_turn:
            message = Message(f"tap {version}", seat, str(table.view(seat).legal()[0]), version)
            for _ in range(2):
                inbox.put_nowait((chat, message))
        update = await outbox.get()
        told.append(update.version)
        print(*(event.describe(NAMES) for event in update.events))
    assert sorted(told) == list(range(1, version + 1)), "each command is announced once"
    assert 3 in table.bots, "a bot has stood in for Gleb"


async def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path, inbox, outbox = Path(folder, "chats.db"), asyncio.Queue(), asyncio.Queue()
        database = Database(path)
        database.create(42, Table(kozel.Rules(target=2)))
        async with asyncio.TaskGroup() as tasks:
            workers = [tasks.create_task(worker(Database(path), inbox, outbox)) for _ in range(2)]
            await players(database, 42, inbox, outbox)
            for task in workers:
                task.cancel()
        await asyncio.get_running_loop().shutdown_default_executor()  # before the folder goes


if __name__ == "__main__":
    asyncio.run(main())
