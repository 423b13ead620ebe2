"""Where batches are played. A user's bot is watched from outside, so that it can only forfeit.

A worker hands a batch to a runner, which is a thread or a process. If a call of a bot overruns or
takes the runner down, its games are forfeited, and a new runner plays the batch again without them.
"""

import ctypes
import math
import queue
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from operator import methodcaller
from typing import Any, Protocol

from trickbit._base import executors
from trickbit._base.errors import TrickbitError
from trickbit._game.rules import RulesBase
from trickbit.arena._entrant import Entrant, is_built_in, team_of
from trickbit.arena._play import (
    LARGEST_BATCH,
    Abandoned,
    Batch,
    Forfeit,
    Played,
    Profile,
    Referee,
    Watch,
)

_POLL_SECONDS = 0.05

Request = Callable[[Referee], Any]


class _Runner(Protocol):
    watch: Watch

    def send(self, request: Request) -> None: ...

    def receive(self) -> Any:
        """The answer, or None if there is none yet. EOFError if there never will be."""

    def stop(self) -> None: ...


def _serve(receive: Callable[[], Any], send: Callable[[Any], None], watch: Watch) -> None:
    referee = Referee(watch)
    with suppress(Abandoned, EOFError):
        while (request := receive()) is not None:
            try:
                answer = request(referee)
            except Exception as error:
                answer = error
            send(answer)


class _Thread:
    def __init__(self) -> None:
        self.watch = Watch()
        self._requests: queue.SimpleQueue[Request | None] = queue.SimpleQueue()
        self._answers: queue.SimpleQueue[Any] = queue.SimpleQueue()
        arguments = self._requests.get, self._answers.put, self.watch
        self._thread = threading.Thread(target=_serve, args=arguments, daemon=True)
        self._thread.start()

    def send(self, request: Request) -> None:
        self._requests.put(request)

    def receive(self) -> Any:
        with suppress(queue.Empty):
            return self._answers.get(timeout=_POLL_SECONDS)
        if not self._thread.is_alive() and self._answers.empty():
            raise EOFError
        return None

    def stop(self) -> None:
        self.watch.is_abandoned = True
        if self.watch.call[0] and self.watch.surroundings:
            self.watch.surroundings.leave()
            # A thread cannot be killed. This ends a loop in Python, and a wait once it returns.
            ident = ctypes.c_ulong(self._thread.ident or 0)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ident, ctypes.py_object(Abandoned))
        self._requests.put(None)


class _Process:
    def __init__(self) -> None:
        context = executors.SPAWN
        memory = context.RawArray("d", 2), context.RawArray("B", 2 * LARGEST_BATCH)
        self.watch = Watch(*memory)
        self._pipe, theirs = context.Pipe()
        lifeline, self._held = context.Pipe(duplex=False)
        self._process = context.Process(target=_serve_parent, args=(theirs, lifeline, *memory))
        with theirs, lifeline:
            self._process.start()

    def send(self, request: Request) -> None:
        with suppress(OSError):  # `receive` finds that it has died
            self._pipe.send(executors.sendable(request))

    def receive(self) -> Any:
        try:
            if self._pipe.poll(_POLL_SECONDS):
                return self._pipe.recv()
        except OSError as error:
            raise EOFError from error
        if not self._process.is_alive() and not self._pipe.poll():  # its children hold the pipe
            raise EOFError
        return None

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()
        self._held.close()


def _serve_parent(pipe: Any, lifeline: Any, call: Any, seats: Any) -> None:
    def send(answer: object) -> None:
        for stream in (sys.stdout, sys.stderr):  # the process is killed when its work is done
            with suppress(AttributeError, OSError, ValueError):
                stream.flush()
        pipe.send(answer)

    executors.follow_parent(lifeline)
    _serve(pipe.recv, send, Watch(call, seats))


class _Lost(Exception):
    """A runner had to be given up during a call of a bot."""

    def __init__(self, seats: bytes, what: str) -> None:
        asked = {game: mark - 1 for game, mark in enumerate(seats) if mark}
        self.forfeits = {
            game: Forfeit(seat, f"seat {seat}: {what}") for game, seat in asked.items()
        }


class _Worker:
    """Has one runner at a time."""

    def __init__(self, start: Callable[[], _Runner]) -> None:
        self._start = start
        self._runner: _Runner | None = None
        self.is_dismissed = False

    def stop(self) -> None:
        runner, self._runner = self._runner, None
        if runner is not None:
            runner.stop()

    __del__ = stop  # nobody else knows when an executor's thread has played its last batch

    def play(self, batch: Batch) -> Played:
        forfeits: dict[int, Forfeit] = {}
        began = time.perf_counter()
        while True:
            try:
                played: Played = self.ask(methodcaller("play", batch, forfeits))
            except _Lost as lost:
                forfeits = forfeits | lost.forfeits
            else:
                return played._replace(seconds=time.perf_counter() - began) if forfeits else played

    def ask(self, request: Request) -> Any:
        try:
            runner = self._runner = self._runner or self._start()
            runner.send(request)
            answer = self._wait(runner)
        except BaseException:
            self.stop()
            raise
        if isinstance(answer, Exception):
            raise answer
        return answer

    def _wait(self, runner: _Runner) -> Any:
        watch, call, polls = runner.watch, 0.0, 0
        try:
            while (answer := runner.receive()) is None:
                if self.is_dismissed:
                    raise ChildProcessError("the run was stopped")
                # Polls are counted, and not the clock read, so a suspended run forfeits nothing.
                polls = polls + 1 if call and call == watch.call[0] else 0
                call, limit, seats = watch.call[0], watch.call[1], bytes(watch.seats)
                if polls * _POLL_SECONDS > limit and call and call == watch.call[0]:
                    raise _Lost(seats, f"gave no answer within {limit:g} s")
        except EOFError:
            if not watch.call[0]:
                raise ChildProcessError(executors.WORKER_DIED) from None
            raise _Lost(bytes(watch.seats), "ended its process") from None
        return answer


class Processes(ThreadPoolExecutor):
    """Local processes, each watched by a thread. `play` and `examine` use whichever is free."""

    def __init__(self, workers: int) -> None:
        super().__init__(workers)
        self._workers = [_Worker(_Process) for _ in range(workers)]
        self._free: queue.LifoQueue[_Worker] = queue.LifoQueue()
        for worker in self._workers:
            self._free.put(worker)

    def play(self, batch: Batch) -> Played:
        played: Played = self._use(methodcaller("play", batch))
        return played

    def examine(self, entrant: Entrant, rules: RulesBase, for_journal: bool) -> Profile:
        request = methodcaller("examine", entrant, rules, for_journal)
        try:
            profile: Profile = self._use(methodcaller("ask", request))
        except ChildProcessError as error:
            raise TrickbitError(f"cannot load the bot {entrant.bot!r}: {error}") from None
        return profile

    def _use(self, task: Callable[[_Worker], Any]) -> Any:
        worker = self._free.get()
        try:
            return task(worker)
        finally:
            self._free.put(worker)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        for worker in self._workers:
            worker.is_dismissed = True
        super().shutdown(cancel_futures=True)
        for worker in self._workers:
            worker.stop()


class _ThisThread(threading.local):
    """What the calling thread keeps from one batch of a run to the next."""

    run = b""
    referee: Referee
    worker: _Worker


_here = _ThisThread()


def play_batch(batch: Batch) -> Played:
    """Plays in this process: for `workers=1`, and on any executor."""
    if _here.run != batch.run:
        dismiss_worker()
        _here.run, _here.referee, _here.worker = batch.run, Referee(Watch()), _Worker(_Thread)
    members = team_of(batch.a) + team_of(batch.b)
    if batch.move_limit == math.inf or all(map(is_built_in, members)):
        return _here.referee.play(batch, {})
    return _here.worker.play(batch)


def dismiss_worker() -> None:
    """Lets go of the bots that this thread has kept."""
    if _here.run:
        _here.worker.stop()
    vars(_here).clear()
