"""Small text files, read as people save them and written whole or not at all."""

import codecs
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from trickbit._base.errors import TrickbitError
from trickbit._base.message import phrase

StrPath = str | os.PathLike[str]

HEAD = 512
"""How many bytes tell a file's encoding."""

LEGACY_ENCODING = "cp1251"


def decode(data: str | bytes, *, limit: int, what: str) -> str:
    """The text of UTF-8, UTF-16, UTF-32 or Windows-1251, without a byte order mark."""
    if not isinstance(data, str | bytes | bytearray):
        raise TypeError(f"{what} is text or bytes, not {type(data).__name__}")
    if len(data) > limit:
        raise TrickbitError(
            phrase("{what} may be at most {limit:,} bytes long", what=what, limit=limit)
        )
    if not isinstance(data, str):
        try:
            data = _decode(data)
        except UnicodeDecodeError as error:
            raise TrickbitError(
                phrase("{what} must be text, but byte {byte} is not", what=what, byte=error.start)
            ) from None
    return data.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def encoding_of(head: bytes) -> str:
    """The encoding of a file that begins with `head`. "utf-8" may turn out to be the legacy one."""
    if head.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    # In UTF-16 half of each ASCII character is a zero. A run of zeros is only padding.
    has_zeros = 0 in head[:2] or 8 * head.count(0) > len(head)
    if not has_zeros or b"\0\0\0" in head:
        return "utf-8"
    return "utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"


def _decode(data: bytes) -> str:
    encoding = encoding_of(data[:HEAD])
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        if encoding != "utf-8":
            raise
        return data.decode(LEGACY_ENCODING)


def read(path: StrPath, *, limit: int) -> bytes:
    """Read one byte past the limit at most, so that a huge file is refused quickly."""
    with Path(path).open("rb") as file:
        return file.read(limit + 1)


@contextmanager
def replacing(path: StrPath) -> Iterator[BinaryIO]:
    """A stream that replaces the file once it is whole. A failure leaves the old file as it was."""
    given = Path(path)
    if given.exists() and not given.is_file():  # a pipe or a device cannot be replaced
        with given.open("wb") as stream:
            yield stream
        return
    target = given.resolve()
    draft = target.with_name(f".{target.name}.{os.urandom(4).hex()}")
    try:
        with draft.open("wb") as stream:
            yield stream
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def write(path: StrPath, content: str | bytes) -> None:
    """Replace a file in one step."""
    with replacing(path) as stream:
        stream.write(content.encode() if isinstance(content, str) else content)
