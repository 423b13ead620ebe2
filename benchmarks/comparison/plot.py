"""The comparison's plot."""

from timing import figure as rounded

OURS, THEIRS = "#00897b", "#9e9e9e"


def draw(path, bars, by_cards, by_batch):
    """Two comparisons with the peers above, and the two tables of growth below."""
    import matplotlib
    from matplotlib.figure import Figure

    matplotlib.rcParams |= {"svg.hashsalt": "trickbit", "svg.fonttype": "none", "font.size": 9}
    figure = Figure(figsize=(10, 6), layout="constrained")
    above, below = figure.subfigures(2, height_ratios=[2, 3])
    for axes, (title, unit, rows) in zip(above.subplots(1, 2), bars, strict=True):
        names, games, values = zip(*rows, strict=True)
        labels = [f"{name.split()[0]}\n{game}" for name, game in zip(names, games, strict=True)]
        drawn = axes.barh(labels, values, color=[OURS] + [THEIRS] * (len(rows) - 1), height=0.6)
        axes.bar_label(drawn, [rounded(value) for value in values], padding=3)
        axes.invert_yaxis()
        axes.margins(x=0.15)
        axes.set(title=title, xlabel=unit)

    left, right = below.subplots(1, 2)
    for axes, series in ((left, by_cards), (right, by_batch)):
        for name, costs in series.items():
            axes.semilogy(list(costs), list(costs.values()), marker="o", markersize=3, label=name)
        axes.legend(frameon=False, loc="upper left" if axes is left else "lower left")
        axes.grid(alpha=0.25)
    left.set(title="Solving, by the size of the hands", xlabel="cards each", ylabel="µs a deal")
    right.set(title="Kozel, by the size of the batch", xlabel="items a call", ylabel="ns an item")
    right.set_xscale("log")
    for axes in (*above.axes, left, right):
        axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=110, metadata={"Date": None} if path.endswith(".svg") else None)
