"""What a table has between commands: who is connected, and the clock. All is on the event loop."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any

from pydantic_core import to_json

from trickbit._base.message import phrase
from trickbit.host._moment import Moment
from trickbit.server import _limits
from trickbit.server._errors import Refusal
from trickbit.server._seats import Seat
from trickbit.server._state import States, Wishes

HEARTBEAT_SECONDS = 15
_BACKLOG = 64  # messages; a reader further behind is cut off, and catches up when it reconnects


class Stream:
    """One reader of server-sent events. `None` in the queue ends it."""

    def __init__(self, seat: Seat, wishes: Wishes, version: int) -> None:
        self.seat, self.wishes, self.version = seat, wishes, version
        self.queue: asyncio.Queue[bytes | None] = asyncio.Queue()
        self._loop = asyncio.get_running_loop()
        self._last_sent = self._loop.time()
        self._heartbeat = self._loop.call_later(HEARTBEAT_SECONDS, self._beat)

    def send(self, message: bytes) -> None:
        """Queue a message."""
        self.queue.put_nowait(message)
        self._last_sent = self._loop.time()

    def end(self) -> None:
        """End it after what is queued."""
        self._heartbeat.cancel()
        self.queue.put_nowait(None)

    def _beat(self) -> None:
        # One timer that is set again when it fires costs less than a time-out for each message.
        if self._loop.time() > self._last_sent + HEARTBEAT_SECONDS - 1 and self.queue.empty():
            self.send(b": still here\n\n")
        due = max(self._last_sent + HEARTBEAT_SECONDS, self._loop.time() + 1)
        self._heartbeat = self._loop.call_at(due, self._beat)


class Clock:
    """The time of the turn that began at `version`."""

    def __init__(self, version: int, seconds: float, ring: Callable[[], None]) -> None:
        self.version, self.has_run_out = version, False
        self._ring, self._loop = ring, asyncio.get_running_loop()
        self._deadline = self._loop.time() + seconds
        self._timer = self._loop.call_later(seconds, self._run_out)

    def seconds_left(self) -> float:
        """To a hundredth."""
        return round(max(0.0, self._deadline - self._loop.time()), 2)

    def stop(self) -> None:
        """It will not ring."""
        self._timer.cancel()

    def _run_out(self) -> None:
        self.has_run_out = True
        self._ring()


class Room:
    """A table that has streams or a running clock, at the latest moment that has been seen."""

    def __init__(self, seat: Seat, moment: Moment, time_out: Callable[[str], None]) -> None:
        self.table, self.settings, self.moment = seat.table, seat.settings, moment
        self._states: States | None = None  # of the latest push
        self.streams: list[Stream] = []
        self.clock: Clock | None = None
        self._time_out = time_out
        self._pushed = self._presence()

    def live_json(self) -> dict[str, Any]:
        """What `LiveState` adds to a state."""
        numbers = [stream.seat.number for stream in self.streams]
        clock = None if self.moment.turn in self.moment.bots else self.clock
        return {
            "connected": [seat in numbers for seat in range(len(self.settings.names))],
            "spectators": numbers.count(None),
            "seconds_left": clock and clock.seconds_left(),
        }

    def admit(self, seat: Seat) -> None:
        """Refuse a seat that has its fill of streams."""
        if self.is_full(seat):
            message = phrase("a seat may have {limit} streams at most", limit=_most_streams(seat))
            raise Refusal("too_many_streams", message, {"Retry-After": str(HEARTBEAT_SECONDS)})

    def is_full(self, seat: Seat) -> bool:
        """Whether the seat may open no more streams."""
        return sum(s.seat.number == seat.number for s in self.streams) >= _most_streams(seat)

    def join(self, stream: Stream, state: dict[str, Any]) -> None:
        """Add a stream, whose first message is this state."""
        self.streams.append(stream)
        self._set_clock(attended=False)
        stream.send(self._message(stream, state))
        self._push(informed=stream)

    def leave(self, stream: Stream) -> None:
        """End a stream, and tell the others."""
        if stream in self.streams:
            self._drop(stream)
            self._push()

    def show(self, moment: Moment, *, attended: bool) -> None:
        """Take in a moment, which may come late. `attended` is whether a player asked for it."""
        if moment.version > self.moment.version:
            self.moment = moment
        self._set_clock(attended=attended)
        self._push()

    def close(self) -> None:
        """End the streams, and stop the clock."""
        for stream in list(self.streams):
            self._drop(stream)
        self._stop_clock()

    def _set_clock(self, *, attended: bool) -> None:
        """It starts only while a player attends, so that bots do not play out a paused match.

        It runs on through a hand-over, so that taking the seat back gains no time.
        """
        moment, seconds = self.moment, self.settings.move_seconds
        if seconds is None or moment.turn is None:
            self._stop_clock()
            return
        if self.clock and self.clock.version != moment.turn_began:
            self._stop_clock()
        if moment.turn in moment.bots:
            return
        if self.clock and self.clock.has_run_out:  # perhaps while a bot held the seat
            self._time_out(self.table.name)
        attended = attended or any(stream.seat.number is not None for stream in self.streams)
        if attended and not self.clock:
            self.clock = Clock(moment.turn_began, seconds, partial(self._time_out, self.table.name))

    def _stop_clock(self) -> None:
        if self.clock:
            self.clock.stop()
            self.clock = None

    def _presence(self) -> tuple[object, ...]:
        numbers = [stream.seat.number for stream in self.streams]
        return set(numbers), numbers.count(None), self.clock

    def _push(self, informed: Stream | None = None) -> None:
        """Send each stream what is news to it. `informed` has been told who is here."""
        moment, presence = self.moment, self._presence()
        has_changed, self._pushed = presence != self._pushed, presence
        messages: dict[object, bytes] = {}  # spectators, and a seat's several tabs, share theirs
        for stream in list(self.streams):
            wishes = stream.wishes
            if stream.version > moment.version:  # the room is about to be shown a later one
                continue
            if stream.version < moment.version or (
                wishes.live and has_changed and stream is not informed
            ):
                if (key := (stream.seat.number, stream.version, wishes)) not in messages:
                    state = self._states_now().json(*key)
                    messages[key] = self._message(stream, state)
                stream.send(messages[key])
                stream.version = moment.version
            if (moment.turn is None and not wishes.live) or stream.queue.qsize() > _BACKLOG:
                self._drop(stream)
        if self._presence() != presence:
            self._push()

    def _states_now(self) -> States:
        if self._states is None or self._states.moment is not self.moment:
            self._states = States(self.settings, self.moment, self._states)
        return self._states

    def _message(self, stream: Stream, state: dict[str, Any]) -> bytes:
        whole = state | self.live_json() if stream.wishes.live else state
        return b"id: %d\ndata: %s\n\n" % (state["version"], to_json(whole))

    def _drop(self, stream: Stream) -> None:
        stream.end()
        self.streams.remove(stream)


def _most_streams(seat: Seat) -> int:
    return _limits.SPECTATORS if seat.number is None else _limits.STREAMS_PER_SEAT
