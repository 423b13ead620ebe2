"""A tournament's results: their summary, and the files that they are saved to."""

from __future__ import annotations

import csv
import io
import json
import math
import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, fields
from itertools import groupby
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, Any

from trickbit._base import checks, files
from trickbit._base.errors import TrickbitError, as_data
from trickbit._base.json_values import typed
from trickbit._base.once import made_once
from trickbit.arena._entrant import check_label
from trickbit.arena._play import Game, printable
from trickbit.arena._statistics import mean_error, share_interval

if TYPE_CHECKING:
    from matplotlib.figure import Figure

FORMAT, VERSION = "trickbit-arena", 2
_LARGEST_FILE = 1 << 32
_COLUMNS = [column.name for column in fields(Game) if column.name not in ("moves", "seconds")]
# Where a spreadsheet could begin a formula, whichever separator it takes the file to have.
_FORMULA = re.compile(r"""(^|[;,|\t])(?=[\s"]*[=+\-@＝＋－＠])""")


@made_once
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
        payout: Its mean `Game.payout`; None if no game had one.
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
    payout: float | None = field(default=None, compare=False)


@made_once
@dataclass(frozen=True)
class Results:
    """Every game of a tournament, in an order that does not depend on how it was run.

    Attributes:
        settings: The rules, the unit, the seed and the entrants, as JSON values.
        games: By pairing, then by pair, then by side.
        made_by: The versions of trickbit that played them.
    """

    __module__ = "trickbit.arena"

    settings: dict[str, Any]
    games: tuple[Game, ...] = field(repr=False)
    made_by: tuple[str, ...] = field(default=(checks.FIRST_RELEASE,), compare=False)

    @classmethod
    def load(cls, path: files.StrPath) -> Results:
        """Read the `.json` file that `save` wrote. Its timings are 0."""
        if check_suffix(path) != ".json":
            raise TrickbitError(f"{path}: only a .json file has the settings that results need")
        with as_data(path):
            if Path(path).stat().st_size > _LARGEST_FILE:
                raise TrickbitError("no tournament's results are this long")
            text = files.decode(Path(path).read_bytes(), limit=_LARGEST_FILE, what="the file")
            try:
                stored = json.loads(text)
            except (ValueError, RecursionError) as error:
                raise TrickbitError(f"not valid JSON: {error}") from None
            try:
                return _from_json(stored)
            except KeyError as error:
                raise TrickbitError(f"{error} is missing") from None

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
        games = [
            {name: getattr(game, name) for name in _COLUMNS} | {"moves": list(game.moves)}
            for game in self.games
        ]
        head = {"format": FORMAT, "version": VERSION, "made_by": list(self.made_by)}
        return head | self.settings | {"pairings": pairings, "games": games}

    def save(self, path: files.StrPath) -> None:
        """Write a `.json` file of `to_json()`, or a `.csv` file with a row for each game."""
        if check_suffix(path) == ".json":
            files.write(path, json.dumps(self.to_json(), indent=1) + "\n")
            return
        rows = csv.writer(text := io.StringIO(), lineterminator="\n")
        rows.writerow([*_COLUMNS, "made_by"])
        for game in self.games:
            values = *(getattr(game, name) for name in _COLUMNS), " ".join(self.made_by)
            rows.writerow(map(_cell, values))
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
            margin = "" if p.margin is None else f", margin {margin_text(p)}"
            payout = "" if p.payout is None else f", payout {p.payout:+.1f}"
            drawn = f", {p.draws} drawn" if p.draws else ""
            lines.append(
                f"{p.a} against {p.b}: {p.share:.1%} ({p.low:.1%} to {p.high:.1%}), "
                f"{p.wins} won, {p.losses} lost{drawn}{margin}{payout}"
            )
        return "\n".join(lines + forfeit_lines(self.games))


def check_suffix(path: files.StrPath) -> str:
    suffix = Path(path).suffix.lower()
    if suffix not in (".csv", ".json"):
        raise TrickbitError(f"{path}: results are saved as .csv or .json")
    return suffix


def margin_text(pairing: Pairing) -> str:
    """The margin and its error, to two decimals or else to the error's first two digits."""
    if pairing.margin is None:
        return ""
    error = pairing.margin_error
    digits = max(2, 1 - math.floor(math.log10(error))) if error else 2
    return f"{pairing.margin:+.{digits}f}" + ("" if error is None else f" ± {error:.{digits}f}")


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
    return _FORMULA.sub(r"\1'", value) if isinstance(value, str) else value


def _from_json(stored: object) -> Results:
    if not isinstance(stored, dict) or stored.get("format") != FORMAT:
        raise TrickbitError("these are not an arena's results")
    if checks.format_version(stored.get("version"), VERSION, "the file") == 1:
        stored["made_by"] = [checks.FIRST_RELEASE]
    if not all(isinstance(stored[key], list) for key in ("games", "made_by")):
        raise TrickbitError("games and made_by must be lists")
    settings = {key: stored[key] for key in ("game", "rules", "unit", "seed", "entrants")}
    checks.one_of(settings["unit"], "unit", ("match", "deal"))
    check_label(settings["game"])
    entrants = [typed(e, dict, "an entrant") for e in typed(stored["entrants"], list, "entrants")]
    labels = [entrant["label"] for entrant in entrants]
    games = []
    for number, row in enumerate(stored["games"]):
        with as_data(f"games[{number}]"):
            games.append(game := _game(row))
            for label in (game.a, game.b):
                if label not in labels:
                    raise TrickbitError(f"{label!r} is not among the entrants")
            first = games[number - number % 2]
            if (game.a, game.b, game.pair, game.side) != (first.a, first.b, first.pair, number % 2):
                raise TrickbitError("the games do not come in pairs")
    if not games or len(games) % 2:
        raise TrickbitError("the games do not come in pairs")
    return Results(settings, tuple(games), tuple(printable(str(v)) for v in stored["made_by"]))


def _game(row: Any) -> Game:
    def signed(name: str) -> int | None:
        return None if row.get(name) is None else checks.integer(row[name], name, -(2**53), 2**53)

    if not isinstance(row, dict):
        raise TrickbitError(f"a game must be an object, not {checks.brief(row)}")
    checks.refuse_unknown(row, [*_COLUMNS, "moves"])
    check_label(row["a"])
    check_label(row["b"])
    if row["score"] not in (0, 0.5, 1) or not isinstance(row["forfeit"], str | None):
        raise TrickbitError("its score must be 0, 0.5 or 1, and its forfeit text or null")
    if (row["margin"] is None) == (row["forfeit"] is None):
        raise TrickbitError("it must have either a margin or a forfeit")
    return Game(
        a=row["a"],
        b=row["b"],
        pair=checks.integer(row["pair"], "pair"),
        side=checks.integer(row["side"], "side", 0, 1),
        seed=checks.integer(row["seed"], "seed"),
        score=float(row["score"]),
        margin=signed("margin"),
        forfeit=row["forfeit"] and printable(row["forfeit"]),
        moves=checks.pair(row.get("moves", (0, 0)), "moves", 2**53),  # format 1 has none
        seconds=(0.0, 0.0),
        payout=signed("payout"),
    )


def _summarise(games: list[Game]) -> Pairing:
    pairs = list(zip(games[::2], games[1::2], strict=True))
    scores = [game.score for game in games]
    margins = [
        (x.margin + y.margin) / 2 for x, y in pairs if x.margin is not None and y.margin is not None
    ]
    forfeited = [game.score for game in games if game.forfeit is not None]
    payouts = [game.payout for game in games if game.payout is not None]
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
        payout=fmean(payouts) if payouts else None,
    )
