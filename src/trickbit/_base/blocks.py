"""Text for people, laid out but not yet printed."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from io import StringIO
from typing import TYPE_CHECKING, Literal, TypeAlias

from trickbit._base.language import said, tr
from trickbit._base.message import meant

if TYPE_CHECKING:
    from rich.table import Table
    from rich.text import Text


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


def headers(template: str) -> list[str]:
    """A table's headers in the current language, from one text in which " | " divides them."""
    return tr(template).split(" | ")


def score_text(pair: Sequence[int]) -> str:
    """Two sides' scores in the current language, such as 86-34."""
    return tr(meant("score", "{first}-{second}"), first=pair[0], second=pair[1])


def rich_table(grid: Grid, cell: Callable[[object], "Text"]) -> "Table":
    """A grid in the common style, with the text that `cell` makes of each value."""
    from rich import box
    from rich.table import Table

    table = Table(
        box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, show_header=any(grid.headers)
    )
    for header in grid.headers:
        side: Literal["left", "right"] = "right" if header.startswith(">") else "left"
        table.add_column(cell(header.removeprefix(">")), justify=side, overflow="fold")
    for row in grid.rows:
        table.add_row(*map(cell, row))
    return table


def plain_text(blocks: Iterable[Block]) -> str:
    """The blocks without their styles, in the current language."""
    from rich.console import Console
    from rich.text import Text

    console = Console(
        file=(written := StringIO()), width=1000, color_system=None, force_jupyter=False
    )
    for block in blocks:
        if isinstance(block, Grid):
            console.print(rich_table(block, lambda value: Text(said(value))))
        else:
            written.write(said(block if isinstance(block, str) else block.text) + "\n")
    return "\n".join(line.rstrip() for line in written.getvalue().splitlines())
