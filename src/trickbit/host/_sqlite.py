"""One SQLite file, shared by threads: a write returns only once it is on the disk."""

import os
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from trickbit._base import checks
from trickbit._base.errors import TrickbitError
from trickbit._base.files import StrPath
from trickbit.host._errors import StoreError

T = TypeVar("T")
Write = Callable[[sqlite3.Connection], T]
Job = tuple[Write[Any], Future[Any]]

APPLICATION_ID = int.from_bytes(b"Trik")
WAIT_SECONDS = 10.0  # for another process's write


class File:
    """Reads have a connection of their own, so that they never wait for the disk to flush."""

    def __init__(self, path: StrPath, schema: Sequence[str], version: int) -> None:
        self.path = Path(path)
        self._reading, self._turn = threading.Lock(), threading.Condition()
        self._queue: list[Job] = []
        self._batch: list[Job] | None = None  # being committed, by one of its own threads
        self._pid = os.getpid()
        with self._reporting():
            # Only a new file is opened here: closing a descriptor drops the process's POSIX locks.
            with suppress(FileExistsError):
                os.close(os.open(self.path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
            self._writer = self._connect()
            try:
                _patiently(lambda: self._prepare(schema, version))
                self._reader = self._connect()
            except BaseException:
                self._writer.close()
                raise

    def read(self, query: str, *parameters: object) -> list[Any]:
        with self._reporting(), self._reading:
            return _patiently(lambda: self._reader.execute(query, parameters).fetchall())

    def write(self, action: Write[T]) -> T:
        """Runs `action` in a transaction. To refuse, it raises before it has changed anything.

        The writes that arrive during one flush share the next, so a busy server is not held to one
        command for each turn of the disk.
        """
        job: tuple[Write[T], Future[T]] = action, Future()
        batch: list[Job] = []
        try:
            with self._reporting():
                with self._turn:
                    self._queue.append(job)
                    self._turn.wait_for(lambda: job[1].done() or self._batch is None)
                    if not job[1].done():
                        self._batch = batch
                        batch += self._queue
                        self._queue.clear()
                if batch:
                    self._commit(batch)
        finally:
            job[1].cancel()  # after Ctrl-C, nobody waits for it
            if self._batch is batch:
                with self._turn:
                    self._batch = None
                    self._turn.notify_all()
        return job[1].result()

    def close(self) -> None:
        with self._turn, self._reading:
            self._turn.wait_for(lambda: self._batch is None)
            self._reader.close()
            self._writer.close()

    def _commit(self, batch: list[Job]) -> None:
        batch = [job for job in batch if job[1].set_running_or_notify_cancel()]
        results = []
        try:
            with self._transaction():
                for action, future in batch:
                    try:
                        results.append((future, action(self._writer)))
                    except (TrickbitError, TypeError) as refusal:
                        future.set_exception(refusal)
            for future, result in results:
                future.set_result(result)
        except BaseException as error:
            for _, future in batch:
                if not future.done():
                    future.set_exception(StoreError(f"{self.path}: {str(error) or 'interrupted'}"))
            raise

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        try:
            _patiently(lambda: self._writer.execute("BEGIN IMMEDIATE"))
            yield
            self._writer.execute("COMMIT")
        finally:
            self._writer.rollback()

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        if os.getpid() != self._pid:
            raise StoreError(f"{self.path}: a store cannot cross a fork; open it in each process")
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            raise StoreError(f"{self.path}: {getattr(error, 'strerror', 0) or error}") from error

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(
            self.path.absolute(), timeout=0.1, isolation_level=None, check_same_thread=False
        )

    def _prepare(self, schema: Sequence[str], version: int) -> None:
        is_empty = self._is_empty(version)  # first, so that a stranger's file is left as it is
        self._writer.execute("PRAGMA journal_mode = WAL")
        for pragma in ("synchronous = FULL", "fullfsync = ON", "foreign_keys = ON"):
            self._writer.execute(f"PRAGMA {pragma}")
        if not is_empty:
            return
        with self._transaction():
            if self._is_empty(version):
                for statement in schema:
                    self._writer.execute(statement)
                self._writer.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                self._writer.execute(f"PRAGMA user_version = {version}")

    def _is_empty(self, version: int) -> bool:
        application, found, objects = self._writer.execute(
            "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if (application, found, objects) == (0, 0, 0):
            return True
        if application != APPLICATION_ID:
            raise StoreError(f"{self.path} is another program's database, not a store of tables")
        checks.format_version(found, version, self.path, StoreError)
        return False


def _patiently(attempt: Callable[[], T]) -> T:
    """Waits for a lock in short steps: SQLite's own wait ignores Ctrl-C, and some locks skip it."""
    deadline = time.monotonic() + WAIT_SECONDS
    while True:
        try:
            return attempt()
        except sqlite3.OperationalError as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
        time.sleep(0.002)
