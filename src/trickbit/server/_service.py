"""The running server: its store, threads, streams and bots."""

import asyncio
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from trickbit import host
from trickbit.server import _requests
from trickbit.server._push import Streams
from trickbit.server._seats import Seat, Seats
from trickbit.server._tasks import TableJobs, Threads

T = TypeVar("T")

FILE_NAME = "tables.sqlite"


class Service:
    """All the tables. Its methods run on the event loop, and leave whatever blocks to threads."""

    def __init__(self, folder: Path, max_tables: int, think_ms: float, pace: float) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._store = host.Store(folder / FILE_NAME)
        try:  # here, so that a damaged file is an error of the caller's and not of the lifespan
            self._waiting_for_bots = self._store.tables(bot_on_turn=True)
        except BaseException:
            self._store.close()
            raise
        self._seats = Seats(self._store, max_tables)
        self.think_ms, self._pace = think_ms, pace
        self._commands = Threads(16, "trickbit-command")
        self._bots = Threads(16, "trickbit-bot")
        self.advisers = Threads(4, "trickbit-adviser")
        self.streams = Streams(self._commands)
        self._bot_moves = TableJobs(self._move_bot)

    async def open(self) -> None:
        """Wake the bots that were on turn when the server last stopped."""
        for info in self._waiting_for_bots:
            self._bot_moves.poke(info.name)

    async def stop(self) -> None:
        """End the streams, and cut short all thinking. A bot thinks again at the next start."""
        await self.streams.close()
        await self._bot_moves.close()
        self._bots.interrupt()
        self.advisers.interrupt()

    async def close(self) -> None:
        """Finish the commands under way, and close the store."""
        await self.stop()
        for threads in (self.advisers, self._bots, self._commands):
            await asyncio.to_thread(threads.shutdown, cancel_futures=True)
        self._store.close()

    async def create(self, request: _requests.NewTable) -> list[str | None]:
        """Begin a match, and return its tokens."""
        name, tokens = await self.advisers.run(self._seats.create, request)
        self._bot_moves.poke(name)
        return tokens

    async def at_seat(self, token: str, call: Callable[[Seat], T], *, slow: bool = False) -> T:
        """Call a function of the seat that `token` opens."""
        threads = self.advisers if slow else self._commands
        return await threads.run(lambda: call(self._seats.open(token)))

    async def command(self, token: str, command: _requests.Command) -> dict[str, Any]:
        """Commit a command, and then tell the streams and the bots."""

        def run(seat: Seat) -> tuple[str, host.Update, bool]:
            return seat.table.name, seat.run(command), seat.table.bot_on_turn

        name, update, bot_on_turn = await self.at_seat(token, run)
        self.streams.changed(name)
        if bot_on_turn:
            self._bot_moves.poke(name)
        return update.to_json()

    async def _move_bot(self, name: str) -> None:
        table, paces = await self._commands.run(self._waiting, name)
        if paces is not None:
            await asyncio.sleep(paces * self._pace)
            await self._bots.run(table.play_bot, think_ms=self.think_ms)
            self.streams.changed(name)
            self._bot_moves.poke(name)

    def _waiting(self, name: str) -> tuple[host.Table, float | None]:
        """The table, and the paces until its bot moves: None if none is on turn."""
        table = self._store.open(name)
        if not table.bot_on_turn:
            return table, None
        version = table.version
        latest = table.events(0, version - 1 if version else None)
        return table, max((event._beats for event in latest), default=1)
