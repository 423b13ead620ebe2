"""Work beside the event loop: pools of threads, and one task at most for each table."""

import asyncio
import contextvars
import threading
from collections import deque
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from trickbit import host
from trickbit._base.message import Message
from trickbit._core.job import watch
from trickbit.server._errors import Refusal, report

P = ParamSpec("P")
T = TypeVar("T")

_FIRST_RETRY, _LAST_RETRY = 0.5, 30.0  # seconds
_LONGEST_WAIT = 1.0  # seconds for a core; after that a thread thinks without one


class Cores:
    """Lets only so many threads think at once, in turn, so that commands always find a free core.

    A lower priority would not do: a thread that is put aside may hold the GIL.
    """

    def __init__(self, count: int) -> None:
        self._count = count
        self._lock = threading.Lock()
        self._holders: set[int] = set()
        self._queue: deque[tuple[int, threading.Event]] = deque()

    def take(self) -> None:
        """Wait for a core. A thread that has one first lets those that are waiting go."""
        self.give_back()
        thread, granted = place = threading.get_ident(), threading.Event()
        with self._lock:
            self._queue.append(place)
            self._grant()
        if not granted.wait(_LONGEST_WAIT):
            with self._lock:
                if thread not in self._holders:
                    self._queue.remove(place)

    def share(self) -> float:
        """The part of a core that falls to each of the threads that want one now."""
        with self._lock:
            return self._count / max(self._count, len(self._holders) + len(self._queue))

    def give_back(self) -> None:
        """Free this thread's core, if it has one."""
        with self._lock:
            self._holders.discard(threading.get_ident())
            self._grant()

    def _grant(self) -> None:
        while self._queue and len(self._holders) < self._count:
            thread, granted = self._queue.popleft()
            self._holders.add(thread)
            granted.set()


class Threads(ThreadPoolExecutor):
    """A pool for blocking calls. Each kind of work has its own, so that none queues for another."""

    async def run(self, call: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Await a call in the pool. It speaks the caller's language."""
        in_context = partial(contextvars.copy_context().run, call, *args, **kwargs)
        return await asyncio.wrap_future(self.submit(in_context))


class Thinkers(Threads):
    """A pool for searches and solves, which share the `cores` and can be cut short."""

    def __init__(self, count: int, name: str, cores: Cores) -> None:
        self._cores, self._is_interrupted = cores, False
        super().__init__(count, name, watch, (self._take_turn,))

    def interrupt(self) -> None:
        """End the searches and solves that are under way, as Ctrl-C does in the main thread."""
        self._is_interrupted = True

    async def run(self, call: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        def think() -> T:
            try:
                self._take_turn()
                return call(*args, **kwargs)
            finally:
                self._cores.give_back()

        return await super().run(think)

    def _take_turn(self) -> None:
        """A long call comes here twenty times a second."""
        if self._is_interrupted:
            message = Message("stopping", "the server is stopping; send it again")
            raise Refusal("storage", message, {"Retry-After": "1"})
        self._cores.take()


class TableJobs:
    """Runs a job for a table after each `poke`. Pokes during a run share one more run."""

    def __init__(self, job: Callable[[str], Awaitable[None]]) -> None:
        self._job = job
        self._due: set[str] = set()
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._closed = False

    def poke(self, name: str) -> None:
        """Ask for a run."""
        self._due.add(name)
        if name not in self._tasks and not self._closed:
            self._tasks[name] = asyncio.create_task(self._work(name))

    async def close(self) -> None:
        """Stop every run, and start no more."""
        self._closed = True
        tasks = list(self._tasks.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _work(self, name: str) -> None:
        retry = _FIRST_RETRY
        while name in self._due:
            self._due.remove(name)
            try:
                await self._job(name)
                retry = _FIRST_RETRY
            except host.NoSuchTable:
                pass
            except Exception as error:  # a full disk, say: the table goes on once it has passed
                report(error)
                await asyncio.sleep(retry)
                retry = min(2 * retry, _LAST_RETRY)
                self._due.add(name)
        del self._tasks[name]
