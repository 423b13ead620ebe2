"""What commands print with. No text is ever read as markup."""

import codecs
import io
import json
import os
import re
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from trickbit._base.blocks import Block, Grid, rich_table
from trickbit._base.json_values import plain
from trickbit._base.language import said, speaks_english, tr

if TYPE_CHECKING:
    from rich.console import Console
    from rich.text import Text

_STAND_INS = dict(zip("♣♠♥♦×−–—«»“”’·", 'CSHDx---""""\'.', strict=True)) | {
    "±": "+/-",
    "→": "->",
    "…": "...",
    "\u00a0": " ",
    "№": "#",
    "≥": ">=",
    "≤": "<=",
    "µ": "u",
}
# Control codes, Unicode's own line breaks, and the marks that turn the direction of writing.
_CONTROLS = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]"
)
_RED_CARDS = r"(?:10|[2-9JQKAВДКТ])[♥♦]|\bRJ\b"


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    lost = error.object[error.start : error.end]
    stand_ins = _STAND_INS | _own_suit_letters()
    return "".join(stand_ins.get(sign) or ascii(sign)[1:-1] for sign in lost), error.end


def _own_suit_letters() -> dict[str, str]:
    """The current language's letter for each suit's sign, if both streams can write them."""
    letters = tr("c s h d")
    try:
        for stream in (sys.stdout, sys.stderr):
            letters.encode(stream.encoding or "utf-8")
    except UnicodeEncodeError:
        return {}
    return {} if speaks_english() else dict(zip("♣♠♥♦", letters.split(), strict=True))


def prepare_streams() -> None:
    """Makes stdout and stderr write letters for the signs that their encoding lacks."""
    codecs.register_error("trickbit", _stand_in)
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="trickbit")


def printable(text: object) -> str:
    """The text with its control characters spelt out, so that it cannot steer a terminal.

    A message or an error comes in the current language.
    """
    return _CONTROLS.sub(lambda control: ascii(control[0])[1:-1], said(text))


def console(*, stderr: bool = False) -> "Console":
    """A Rich console that takes strings as plain text."""
    from rich.console import Console

    class Plain(Console):
        def on_broken_pipe(self) -> None:
            raise BrokenPipeError

    stream = sys.stderr if stderr else sys.stdout
    # A pipe has no width, and a table cut to 80 columns would lose figures.
    width = None if stream.isatty() else 1000
    return Plain(stderr=stderr, markup=False, emoji=False, highlight=False, width=width)


def styled(text: object, style: str = "") -> "Text":
    """Plain text in a Rich style, with hearts and diamonds in red."""
    from rich.text import Text

    result = Text(printable(text), style)
    result.highlight_regex(_RED_CARDS, "red")
    return result


def say(text: object = "", style: str = "", *, dim: Iterable[str] = ()) -> None:
    """Print a line for people. Styles show on a terminal only."""
    if sys.stdout.isatty():
        line = styled(text, style)
        for word in dim:
            line.highlight_words([word], "not bold dim")
        console().print(line, soft_wrap=True)
    else:
        print(printable(text))


def warn(message: object) -> None:
    """Print a line on stderr."""
    print(f"trickbit: {printable(message)}", file=sys.stderr)


def say_table(headers: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    """Print a table. A header that starts with ">" aligns right."""
    result = rich_table(Grid(list(headers), [list(row) for row in rows]), styled)
    if sys.stdout.isatty():
        console().print(result)
        return
    with (out := console()).capture() as captured:
        out.print(result)
    for line in captured.get().splitlines():
        print(line.rstrip())


def say_blocks(blocks: Iterable[Block]) -> None:
    """Print what a game has laid out."""
    for block in blocks:
        if isinstance(block, Grid):
            say_table(block.headers, block.rows)
        elif isinstance(block, str):
            say(block)
        elif block.wrap:
            width = min(shutil.get_terminal_size().columns - 1, 100)
            say(textwrap.fill(said(block.text), width), block.style)
        else:
            say(block.text, block.style, dim=block.dim)


def say_json(value: object) -> None:
    """Print one line of JSON, in ASCII."""
    print(json.dumps(plain(value)))


@contextmanager
def progress(label: str, total: int | None) -> Iterator[Callable[[int], None]]:
    """A progress bar on stderr, if that is a terminal. Call what it gives with each step's size."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich import progress as bars

    with bars.Progress(
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.MofNCompleteColumn(),
        bars.TimeRemainingColumn(),
        console=console(stderr=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
    ) as bar:
        task = bar.add_task(printable(label), total=total)
        yield lambda step: bar.advance(task, step)
