"""The running server: its store, threads, rooms and bots."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from trickbit import host
from trickbit._base import checks
from trickbit.host._moment import Moment
from trickbit.server import _requests
from trickbit.server._rooms import Room, Stream
from trickbit.server._seats import Seat, Seats
from trickbit.server._state import States, Wishes
from trickbit.server._tasks import Cores, TableJobs, Thinkers, Threads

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
        self._seats = Seats(self._store, max_tables, self._deleted)
        self.think_ms, self._pace = think_ms, pace
        self._commands = Threads(16, "trickbit-command")
        self._cores = Cores(max(1, checks.workers(-1) - 1))
        self._bots = Thinkers(16, "trickbit-bot", self._cores)
        self.advisers = Thinkers(4, "trickbit-adviser", self._cores)
        self._rooms: dict[str, Room] = {}
        self._bot_moves = TableJobs(self._move_bot)
        self._time_outs = TableJobs(self._time_out)
        self._is_stopping = False

    async def open(self) -> None:
        """Wake the bots that were on turn when the server last stopped."""
        self._loop = asyncio.get_running_loop()
        for info in self._waiting_for_bots:
            self._bot_moves.poke(info.name)

    async def stop(self) -> None:
        """End the streams, and cut short all thinking. A bot thinks again at the next start."""
        self._is_stopping = True
        for room in self._rooms.values():
            room.close()
        await self._bot_moves.close()
        await self._time_outs.close()
        self._bots.interrupt()
        self.advisers.interrupt()

    async def close(self) -> None:
        """Finish the commands under way, and close the store."""
        await self.stop()
        for threads in (self.advisers, self._bots, self._commands):
            await asyncio.to_thread(threads.shutdown, cancel_futures=True)
        self._store.close()

    async def create(self, request: _requests.NewTable) -> dict[str, Any]:
        """Begin a match, and return its tokens."""
        name, tokens = await self.advisers.run(self._seats.create, request)
        self._bot_moves.poke(name)
        return tokens

    async def at_seat(self, token: str, call: Callable[[Seat], T], *, slow: bool = False) -> T:
        """Call a function of the seat that `token` opens."""
        threads = self.advisers if slow else self._commands
        return await threads.run(lambda: call(self._seats.open(token)))

    async def state(self, token: str, since: int | None, wishes: Wishes) -> dict[str, Any]:
        """All that the token's holder may know."""
        seat, moment, state = await self._look(token, since, wishes)
        with self._room(seat, moment) as room:
            return state | room.live_json() if wishes.live else state

    async def stream(self, token: str, since: int | None, wishes: Wishes) -> AsyncIterator[bytes]:
        """The same as messages: one at once, and then one for each change."""
        seat, moment, state = await self._look(token, since, wishes)
        with self._room(seat, moment) as room:
            room.admit(seat)
        return self._follow(seat, moment, state, wishes)

    async def command(self, token: str, command: _requests.Command) -> tuple[Seat, host.Update]:
        """Commit a command, and then tell the streams, the clock and the bots."""
        seat, update, moment = await self.at_seat(
            token, lambda seat: (seat, seat.run(command), seat.table._moment(reread=False))
        )
        with self._room(seat, moment):
            if moment.turn in moment.bots:
                self._bot_moves.poke(seat.table.name)
        return seat, update

    async def _look(
        self, token: str, since: int | None, wishes: Wishes
    ) -> tuple[Seat, Moment, dict[str, Any]]:
        def look(seat: Seat) -> tuple[Seat, Moment, dict[str, Any]]:
            moment = seat.table._moment()
            return seat, moment, States(seat.settings, moment).json(seat.number, since, wishes)

        return await self.at_seat(token, look)

    async def _follow(
        self, seat: Seat, moment: Moment, state: dict[str, Any], wishes: Wishes
    ) -> AsyncIterator[bytes]:
        stream = Stream(seat, wishes, moment.version)
        with self._room(seat, moment) as room:
            is_refused = self._is_stopping or room.is_full(seat)
            room.join(stream, state)
            if is_refused:
                room.leave(stream)
        try:
            # A command may have come since `moment`, while the table had no room to be told.
            self._show(seat.table, await self._commands.run(seat.table._moment))
            while message := await stream.queue.get():
                yield message
        finally:
            room.leave(stream)
            self._forget_if_idle(room)

    @contextmanager
    def _room(self, seat: Seat, moment: Moment) -> Iterator[Room]:
        """The table's room, shown a moment that this seat has asked for."""
        name = seat.table.name
        room = self._rooms.get(name) or Room(seat, moment, self._time_outs.poke)
        self._rooms[name] = room
        try:
            room.show(moment, attended=seat.number is not None)
            yield room
        finally:
            self._forget_if_idle(room)

    def _show(self, table: host.Table, moment: Moment) -> None:
        if room := self._rooms.get(table.name):
            room.show(moment, attended=False)
            self._forget_if_idle(room)

    def _forget_if_idle(self, room: Room) -> None:
        if not (room.streams or room.clock) and self._rooms.get(room.table.name) is room:
            del self._rooms[room.table.name]

    def _deleted(self, name: str) -> None:
        """Close a deleted table's room. Any thread may call this."""

        def close() -> None:
            if room := self._rooms.pop(name, None):
                room.close()

        self._loop.call_soon_threadsafe(close)

    async def _move_bot(self, name: str) -> None:
        """Play for the table's bots, until a person is on turn."""
        while True:
            table, moment = await self._commands.run(self._look_at, name)
            self._show(table, moment)
            if moment.turn not in moment.bots:
                return
            beats = max((event._beats for event in moment.log[moment.version].events), default=1)
            await asyncio.sleep(beats * self._pace)
            await self._bots.run(self._play_bot, table)

    def _play_bot(self, table: host.Table) -> None:
        """Among many, a bot thinks for less, so that its wait and its thought take as long."""
        table.play_bot(think_ms=self.think_ms * self._cores.share())

    def _look_at(self, name: str) -> tuple[host.Table, Moment]:
        table = self._store.open(name)
        return table, table._moment()

    async def _time_out(self, name: str) -> None:
        """Let a bot stand in, if the turn whose clock has run out is still going on."""
        room = self._rooms.get(name)
        if room and room.clock and room.clock.has_run_out:
            version = room.clock.version
            await self._commands.run(lambda: self._store.open(name).time_out(version))
            self._bot_moves.poke(name)
