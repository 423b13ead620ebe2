"""The comparison's plot."""

from timing import figure as rounded

AHEAD, BEHIND = "#00897b", "#c62828"


def draw(path, ratios):
    """A bar from 1 for each pair of a label and how many times as fast trickbit is."""
    import matplotlib
    from matplotlib.figure import Figure

    matplotlib.rcParams |= {"svg.hashsalt": "trickbit", "svg.fonttype": "none", "font.size": 9}
    figure = Figure(figsize=(8, 4), layout="constrained")
    axes = figure.subplots()
    labels, values = zip(*ratios, strict=True)
    colours = [AHEAD if value >= 1 else BEHIND for value in values]
    bars = axes.barh(labels, [value - 1 for value in values], left=1, color=colours, height=0.6)
    axes.bar_label(bars, [f"{rounded(value)}×" for value in values], padding=3)
    axes.axvline(1, color="black", linewidth=0.8)
    axes.invert_yaxis()
    axes.set(xscale="log", xlim=(0.5, 3 * max(values)), xlabel="times as fast as the peer")
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=110, metadata={"Date": None} if path.endswith(".svg") else None)
