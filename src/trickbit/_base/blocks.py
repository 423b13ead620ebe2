"""Text for people, laid out but not yet printed."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias


@dataclass(frozen=True)
class Line:
    """A line in one of Rich's styles. It may be wrapped, and the words of `dim` are faint."""

    text: str
    style: str = ""
    wrap: bool = False
    dim: Sequence[str] = ()


@dataclass(frozen=True)
class Grid:
    """A table. A header that starts with ">" aligns right."""

    headers: Sequence[str]
    rows: Sequence[Sequence[object]]


Block: TypeAlias = str | Line | Grid
