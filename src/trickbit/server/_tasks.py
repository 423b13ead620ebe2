"""Background work, one task at most for each table."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from trickbit import host
from trickbit._core.job import watch
from trickbit.server._errors import Refusal, report

P = ParamSpec("P")
T = TypeVar("T")

_FIRST_RETRY, _LAST_RETRY = 0.5, 30.0  # seconds


class Threads(ThreadPoolExecutor):
    """A pool for blocking calls. Each kind of work has its own, so that none queues for another."""

    def __init__(self, count: int, name: str) -> None:
        self._is_interrupted = False
        super().__init__(count, name, watch, (self._refuse_if_interrupted,))

    def interrupt(self) -> None:
        """End the searches and solves that are under way, as Ctrl-C does in the main thread."""
        self._is_interrupted = True

    def _refuse_if_interrupted(self) -> None:
        if self._is_interrupted:
            raise Refusal("storage", "the server is stopping; send it again", {"Retry-After": "1"})

    async def run(self, call: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Await a call in the pool."""
        return await asyncio.wrap_future(self.submit(call, *args, **kwargs))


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
