"""A tournament's results: their summary, and the files that they are saved to."""

from __future__ import annotations

import csv
import io
import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, fields
from itertools import groupby
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, Any

from trickbit._base import files
from trickbit._base.errors import TrickbitError
from trickbit.arena._play import Game
from trickbit.arena._statistics import mean_error, share_interval

if TYPE_CHECKING:
    from matplotlib.figure import Figure

FORMAT, VERSION = "trickbit-arena", 1
_COLUMNS = [column.name for column in fields(Game) if column.name not in ("moves", "seconds")]


@dataclass(frozen=True)
class Pairing:
    """How `a` did against `b`.

    Attributes:
        share: Its share of the games, a draw counting half.
        low: The lower end of the share's 95% interval.
        high: The upper end.
        margin: Its mean `Game.margin`, over the pairs without a forfeit; None if there are none.
        margin_error: Half the width of that mean's 95% interval; None under five pairs.
        forfeits: The games that `a` and `b` forfeited.
        ms_per_move: The mean time that each took over a move that offered a choice.
    """

    __module__ = "trickbit.arena"

    a: str
    b: str
    games: int
    wins: int
    losses: int
    draws: int
    share: float
    low: float
    high: float
    margin: float | None
    margin_error: float | None
    forfeits: tuple[int, int]
    ms_per_move: tuple[float, float] = field(compare=False)


@dataclass(frozen=True)
class Results:
    """Every game of a tournament, in an order that does not depend on how it was run.

    Attributes:
        settings: The rules, the unit, the seed and the entrants, as JSON values.
        games: By pairing, then by pair, then by side.
    """

    __module__ = "trickbit.arena"

    settings: dict[str, Any]
    games: tuple[Game, ...] = field(repr=False)

    @property
    def pairings(self) -> tuple[Pairing, ...]:
        """A summary for every two entrants."""
        groups = groupby(self.games, lambda game: (game.a, game.b))
        return tuple(_summarise(list(games)) for _, games in groups)

    def to_json(self) -> dict[str, Any]:
        """The settings, the pairings and the games. Timings are left out, as they never repeat."""
        pairings = [asdict(p) | {"forfeits": list(p.forfeits)} for p in self.pairings]
        for pairing in pairings:
            del pairing["ms_per_move"]
        games = [{name: getattr(game, name) for name in _COLUMNS} for game in self.games]
        head = {"format": FORMAT, "version": VERSION}
        return head | self.settings | {"pairings": pairings, "games": games}

    def save(self, path: files.StrPath) -> None:
        """Write a `.json` file of `to_json()`, or a `.csv` file with a row for each game."""
        if check_suffix(path) == ".json":
            files.write(path, json.dumps(self.to_json(), indent=1) + "\n")
            return
        rows = csv.writer(text := io.StringIO(), lineterminator="\n")
        rows.writerow(_COLUMNS)
        rows.writerows([_cell(getattr(game, name)) for name in _COLUMNS] for game in self.games)
        files.write(path, text.getvalue())

    def plot(self, path: files.StrPath | None = None) -> Figure:
        """Draw each pairing's share and interval, and save it if given a path. Extra: `plot`."""
        from trickbit.arena._plot import draw

        figure = draw(self.settings, self.pairings)
        if path is not None:
            figure.savefig(path, dpi=150)
        return figure

    def __str__(self) -> str:
        lines = []
        for p in self.pairings:
            error = "" if p.margin_error is None else f" ± {p.margin_error:.2f}"
            margin = "" if p.margin is None else f", margin {p.margin:+.2f}{error}"
            drawn = f", {p.draws} drawn" if p.draws else ""
            lines.append(
                f"{p.a} against {p.b}: {p.share:.1%} ({p.low:.1%} to {p.high:.1%}), "
                f"{p.wins} won, {p.losses} lost{drawn}{margin}"
            )
        return "\n".join(lines + forfeit_lines(self.games))


def check_suffix(path: files.StrPath) -> str:
    suffix = Path(path).suffix.lower()
    if suffix not in (".csv", ".json"):
        raise TrickbitError(f"{path}: results are saved as .csv or .json")
    return suffix


def forfeit_lines(games: Sequence[Game]) -> list[str]:
    """For each bot that forfeited: how often, and the first cause."""
    lost: dict[str, list[Game]] = {}
    for game in games:
        if game.forfeit is not None:
            lost.setdefault(game.b if game.score else game.a, []).append(game)
    return [
        f"{label} forfeited {len(its)} of its games, first in pair {its[0].pair}, {its[0].forfeit}"
        for label, its in lost.items()
    ]


def _cell(value: object) -> object:
    """Keeps a spreadsheet from taking text for a formula."""
    risky = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{value}" if risky else value


def _summarise(games: list[Game]) -> Pairing:
    pairs = list(zip(games[::2], games[1::2], strict=True))
    scores = [game.score for game in games]
    margins = [
        (x.margin + y.margin) / 2 for x, y in pairs if x.margin is not None and y.margin is not None
    ]
    forfeited = [game.score for game in games if game.forfeit is not None]
    low, high = share_interval([(x.score + y.score) / 2 for x, y in pairs])

    def ms(who: int) -> float:
        return 1000 * sum(g.seconds[who] for g in games) / max(1, sum(g.moves[who] for g in games))

    return Pairing(
        a=games[0].a,
        b=games[0].b,
        games=len(games),
        wins=scores.count(1),
        losses=scores.count(0),
        draws=scores.count(0.5),
        share=fmean(scores),
        low=low,
        high=high,
        margin=fmean(margins) if margins else None,
        margin_error=mean_error(margins),
        forfeits=(forfeited.count(0), forfeited.count(1)),
        ms_per_move=(ms(0), ms(1)),
    )
