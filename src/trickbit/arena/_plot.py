"""The picture of a tournament."""

from collections.abc import Mapping, Sequence
from typing import Any

from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

_AHEAD, _UNCLEAR, _BEHIND = "#1b6ca8", "#6b6b6b", "#c0561b"


def draw(settings: Mapping[str, Any], pairings: Sequence[Any]) -> Figure:
    labels = [f"{p.a} against {p.b}" for p in pairings]
    size = 6.5 + 0.075 * max(map(len, labels)), 1.4 + 0.45 * len(pairings)
    figure = Figure(figsize=size, layout="constrained")
    axes = figure.subplots()
    axes.axvline(0.5, color=_UNCLEAR, linewidth=0.8, linestyle="--")
    for row, p in enumerate(pairings):
        colour = _AHEAD if p.low > 0.5 else _BEHIND if p.high < 0.5 else _UNCLEAR
        axes.plot([p.low, p.high], [row, row], color=colour, linewidth=2, solid_capstyle="butt")
        axes.plot(p.share, row, "o", color=colour, clip_on=False)
        axes.text(1.03, row, f"{p.share:.1%} ({p.low:.1%} to {p.high:.1%})", va="center")
    axes.set_yticks(range(len(labels)), labels, parse_math=False)
    axes.set(xlim=(0, 1), ylim=(len(labels) - 0.5, -0.5))
    axes.set_xlabel("The first bot's share of the games, with its 95% interval")
    units = {"match": "matches", "deal": "deals"}[settings["unit"]]
    axes.set_title(f"{settings['game'].title()}: {pairings[0].games:,} duplicate {units} a pairing")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="x", alpha=0.25)
    axes.spines[["top", "right", "left"]].set_visible(False)
    axes.tick_params(axis="y", length=0)
    return figure
