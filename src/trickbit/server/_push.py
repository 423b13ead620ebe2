"""Pushes each seat its own state, as server-sent events."""

import asyncio
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from typing import Any

from pydantic_core import to_json

from trickbit.server import _limits
from trickbit.server._errors import Refusal
from trickbit.server._seats import Seat
from trickbit.server._tasks import TableJobs, Threads

HEARTBEAT_SECONDS = 15
_BACKLOG = 64  # messages; a reader further behind is cut off, and catches up when it reconnects


@dataclass(eq=False)
class _Stream:
    seat: Seat
    version: int
    queue: asyncio.Queue[bytes | None] = field(default_factory=asyncio.Queue)


def _message(state: dict[str, Any]) -> bytes:
    return b"id: %d\ndata: %s\n\n" % (state["version"], to_json(state))


class Streams:
    """The open streams of all tables."""

    def __init__(self, threads: Threads) -> None:
        self._threads = threads
        self._by_table: dict[str, list[_Stream]] = {}
        self._chore = TableJobs(self._send)
        self._closed = False

    def admit(self, seat: Seat) -> None:
        """Refuse a seat that has its fill of streams."""
        if self._is_full(seat):
            message = f"a seat may have {_limits.STREAMS_PER_SEAT} streams at most"
            raise Refusal("too_many_streams", message, {"Retry-After": str(HEARTBEAT_SECONDS)})

    async def follow(self, seat: Seat, state: dict[str, Any]) -> AsyncIterator[bytes]:
        """`state`, and then a message whenever the table moves on, until the match is over."""
        yield _message(state)
        if state["view"]["is_over"] or self._closed or self._is_full(seat):
            return
        name, stream = seat.table.name, _Stream(seat, state["version"])
        self._by_table.setdefault(name, []).append(stream)
        self.changed(name)  # it may have, since `state` was taken
        try:
            while message := await _next(stream):
                yield message
        finally:
            self._end(stream)

    def changed(self, name: str) -> None:
        """Tell the table's streams, if it has any."""
        if name in self._by_table:
            self._chore.poke(name)

    async def close(self) -> None:
        """End every stream."""
        self._closed = True
        for stream in [stream for streams in self._by_table.values() for stream in streams]:
            self._end(stream)
        await self._chore.close()

    async def _send(self, name: str) -> None:
        streams = list(self._by_table.get(name, ()))
        states = await self._threads.run(lambda: [s.seat.state(s.version) for s in streams])
        for stream, state in zip(streams, states, strict=True):
            if state["version"] > stream.version:
                stream.version = state["version"]
                stream.queue.put_nowait(_message(state))
            if state["view"]["is_over"] or stream.queue.qsize() > _BACKLOG:
                self._end(stream)

    def _is_full(self, seat: Seat) -> bool:
        streams = self._by_table.get(seat.table.name, ())
        return sum(s.seat.number == seat.number for s in streams) >= _limits.STREAMS_PER_SEAT

    def _end(self, stream: _Stream) -> None:
        name = stream.seat.table.name
        if stream in self._by_table.get(name, ()):
            stream.queue.put_nowait(None)
            self._by_table[name].remove(stream)
            if not self._by_table[name]:
                del self._by_table[name]


async def _next(stream: _Stream) -> bytes | None:
    try:
        async with asyncio.timeout(HEARTBEAT_SECONDS):
            return await stream.queue.get()
    except TimeoutError:
        return b": still here\n\n"
