"""One SQLite file, shared by threads: a write returns only once it is on the disk."""

import os
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import closing, contextmanager, suppress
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
_BACKUP_STEP = 1024  # pages


class File:
    """Reads have a connection of their own, so that they never wait for the disk to flush."""

    def __init__(self, path: StrPath, schema: Sequence[str], version: int) -> None:
        self.path = Path(path)
        self._reading, self._turn = threading.Lock(), threading.Condition()
        self._queue: list[Job] = []
        self._batch: list[Job] | None = None  # being committed, by one of its own threads
        self._pid = os.getpid()
        self._version = version
        self._is_older = False  # an older file is marked as newer only when it is written to
        with self._reporting():
            # Only a new file is opened here: closing a descriptor drops the process's POSIX locks.
            with suppress(FileExistsError):
                _create(self.path)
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

    def backup(self, path: StrPath, may_replace: Callable[[Path], bool]) -> None:
        """Copies one instant of the file, and puts the copy in place only once it is whole."""
        self.read("SELECT 1")  # refuses a closed file
        target = Path(path).resolve()
        if target == self.path.resolve() or _is_in_use(target):
            raise TrickbitError(f"{path} is a store that is in use; give the backup another name")
        if target.exists() and not may_replace(target):
            template = "{path} is not an earlier backup of this store; overwrite=True replaces it"
            raise TrickbitError._of("file_exists", template, path=str(path))
        draft = target.with_name(f".{target.name}.{os.urandom(4).hex()}")
        try:
            with self._reporting(path):
                _create(draft)
                with closing(self._connect()) as source, closing(sqlite3.connect(draft)) as copy:
                    # Within one transaction the copy need not start again after each write. It
                    # goes in steps, and Python sees Ctrl-C when it is told of each.
                    source.execute("BEGIN")
                    _patiently(lambda: source.execute("SELECT 1 FROM sqlite_master").fetchall())
                    source.backup(copy, pages=_BACKUP_STEP, progress=lambda *_: None)
                    copy.execute("PRAGMA journal_mode = DELETE")
                draft.replace(target)
        finally:
            with suppress(OSError):
                draft.unlink()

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
                if self._is_older:
                    self._writer.execute(f"PRAGMA user_version = {self._version}")
                for action, future in batch:
                    try:
                        results.append((future, action(self._writer)))
                    except (TrickbitError, TypeError) as refusal:
                        future.set_exception(refusal)
            self._is_older = False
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
    def _reporting(self, path: StrPath | None = None) -> Iterator[None]:
        if os.getpid() != self._pid:
            raise StoreError(f"{self.path}: a store cannot cross a fork; open it in each process")
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            cause = getattr(error, "strerror", None) or error
            raise StoreError(f"{path or self.path}: {cause}") from error
        except UnicodeDecodeError:  # SQLite's message quotes the damage
            raise StoreError(f"{self.path} is damaged") from None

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
        self._is_older = checks.format_version(found, version, self.path, StoreError) < version
        return False


def read_closed(path: Path, query: str) -> list[Any] | None:
    """Rows of a store that nobody has open, which is left as it is. None if it is no store."""
    try:
        with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as other:
            if other.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID:
                return other.execute(query).fetchall()
    except (sqlite3.Error, UnicodeDecodeError):
        pass
    return None


def _is_in_use(path: Path) -> bool:
    """Whether it is a database with a log beside it, or a file that SQLite keeps beside one."""
    database, _, suffix = str(path).rpartition("-")
    is_beside = suffix in ("wal", "shm", "journal") and os.path.exists(database)
    return is_beside or os.path.exists(f"{path}-wal")


def _create(path: Path) -> None:
    """A new file that only its owner can read, since a store holds every hand."""
    os.close(os.open(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))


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
