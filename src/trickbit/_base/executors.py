"""Runs a stream of calls on any `concurrent.futures.Executor`, or on local processes."""

import multiprocessing
import os
import pickle
import queue
import signal
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from itertools import islice
from typing import Any, TypeVar

from trickbit._base import checks
from trickbit._base.errors import TrickbitError

Task = TypeVar("Task")
Result = TypeVar("Result")
Progress = Callable[[int, int], object]

WINDOW = 1024  # calls in flight on an executor of unknown size
SPAWN = multiprocessing.get_context("spawn")  # a fork is unsafe beside threads
WORKER_DIED = (
    "a worker process died. If a script starts the run, it must do so under "
    '`if __name__ == "__main__":`; code typed at a prompt needs workers=1'
)


def check(executor: object, workers: object, progress: object) -> int:
    """The number of local processes, once the arguments that every long run takes are checked."""
    if executor is not None and not callable(getattr(executor, "submit", None)):
        raise TypeError(f"executor must be an Executor, not {checks.brief(executor)}")
    if hasattr(executor, "get_executor"):
        raise TypeError("executor must be an Executor: pass client.get_executor(pure=False)")
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be callable, not {checks.brief(progress)}")
    return checks.workers(workers)


def run(
    function: Callable[[Task], Result],
    tasks: Iterable[Task],
    finished: Callable[[Task, Result], None],
    executor: Executor | None,
    workers: int,
) -> None:
    """Calls `finished` here with each result, in any order. Tasks are read only as needed."""
    if executor is not None:
        feed(executor, WINDOW, function, iter(tasks), finished)
    elif workers == 1:
        for task in tasks:
            finished(task, function(task))
    else:
        with _local_processes(workers) as pool:
            feed(pool, 2 * workers, function, map(sendable, tasks), finished)


def require_same(stored: Mapping[str, Any], wanted: Mapping[str, Any], where: object) -> None:
    """Refuses to resume a run that was begun with other settings, naming the first of them."""
    for key in dict.fromkeys([*wanted, *stored]):
        old, new = stored.get(key), wanted.get(key)
        if isinstance(old, dict) and isinstance(new, dict):
            require_same(old, new, where)
        elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
            for old_item, new_item in zip(old, new, strict=True):
                require_same({key: old_item}, {key: new_item}, where)
        elif old != new:
            raise TrickbitError(
                f"{where} belongs to another run: its {key} is {old!r:.200}, not {new!r:.200}"
            )


def feed(
    executor: Executor,
    window: int,
    function: Callable[[Task], Result],
    tasks: Iterator[Task],
    finished: Callable[[Task, Result], None],
) -> None:
    """As `run` on an executor, with at most `window` calls in flight."""
    pending: dict[Future[Result], Task] = {}
    done: queue.SimpleQueue[Future[Result]] = queue.SimpleQueue()
    try:
        while True:
            for task in islice(tasks, window - len(pending)):
                pending[future := executor.submit(function, task)] = task
                future.add_done_callback(done.put)
            if not pending:
                return
            try:
                future = done.get(timeout=0.2)  # Windows cannot interrupt an endless wait
            except queue.Empty:
                continue
            finished(pending.pop(future), future.result())
    except BrokenExecutor as error:
        raise ChildProcessError(WORKER_DIED) from error
    except CancelledError as error:
        raise ChildProcessError("the executor stopped before the run was finished") from error
    finally:
        for future in pending:
            future.cancel()


def sendable(task: Task) -> Task:
    """The task, once it is known that another process can be given it."""
    try:
        pickle.dumps(task)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise TrickbitError(
            f"this cannot be sent to another process ({error}): define it at the top of a module, "
            "or pass workers=1"
        ) from None
    return task


@contextmanager
def _local_processes(workers: int) -> Iterator[Executor]:
    """A pool whose processes end with the block, or with this process however that ends."""
    lifeline, held = SPAWN.Pipe(duplex=False)
    limit = 61 if os.name == "nt" else workers  # the most that Windows can wait for
    pool = ProcessPoolExecutor(min(workers, limit), SPAWN, follow_parent, (lifeline,))
    try:
        yield pool
        pool.shutdown()
    finally:
        held.close()
        pool.shutdown(cancel_futures=True)
        lifeline.close()


def follow_parent(lifeline: Any) -> None:
    """Leaves Ctrl-C to the parent, and ends this process when the parent closes the lifeline."""

    def wait() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()
