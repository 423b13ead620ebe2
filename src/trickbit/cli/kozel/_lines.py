"""A text file as lines of UTF-8, in flat memory, whatever its encoding and its line ends."""

import codecs
import io
from collections.abc import Iterator

from trickbit._base import files
from trickbit.cli.kozel._entries import refusal

MAX_LINE = 4096
"""The longest row, in characters."""

_CHUNK = 1 << 18


def decoded(line: bytes) -> str:
    """The text of a line. Each is judged alone, since files are joined from many sources."""
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode(files.LEGACY_ENCODING, "replace")


def _chunks(stream: io.BufferedReader, encoding: str) -> Iterator[bytes]:
    """The stream's bytes as they arrive, in UTF-8 or the legacy encoding, with only \\n."""
    decoder = codecs.getincrementaldecoder(encoding)("replace")
    after_return = False
    while chunk := stream.read1(_CHUNK):
        if encoding != "utf-8" and not (chunk := decoder.decode(chunk).encode()):
            continue
        if after_return:
            chunk = chunk.removeprefix(b"\n")
        after_return = chunk.endswith(b"\r")
        yield chunk.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in chunk else chunk
    yield decoder.decode(b"", final=True).encode()


class Lines:
    """A window on a file: line `number` begins at `data[at]`."""

    def __init__(self, stream: io.BufferedReader, encoding: str) -> None:
        self._chunks = _chunks(stream, encoding)
        self.data = b""
        self.at = 0
        self.number = 1

    def extend(self) -> bool:
        """Reads on, and drops what lies before `at`. False at the end of the file."""
        chunk = next(self._chunks, None)
        if chunk is None:
            return False
        self.data = self.data[self.at :] + chunk
        self.at = 0
        return True

    def has_line(self) -> bool:
        """Whether a line is left. If so, the window holds the whole of it."""
        while self.data.find(b"\n", self.at) < 0:
            self.limit((len(self.data) - self.at) // 4, self.number)  # 4 bytes at most a character
            if not self.extend():
                if self.at == len(self.data):
                    return False
                self.data += b"\n"
        return True

    def take(self) -> str:
        """The line that `has_line` found, without its end."""
        end = self.data.index(b"\n", self.at)
        line = decoded(self.data[self.at : end])
        self.limit(len(line), self.number)
        self.skip(end + 1, 1)
        return line

    def skip(self, end: int, lines: int) -> None:
        """Moves on to `data[end]`, past so many line ends."""
        self.at = end
        self.number += lines

    @staticmethod
    def limit(length: int, number: int) -> None:
        """Refuses a row of too many characters."""
        if length > MAX_LINE:
            template = "line {line} is longer than the limit of {limit} characters"
            raise refusal("too_long", template, line=number, limit=MAX_LINE)
