"""Plots, as SVG files."""

from pathlib import Path

import matplotlib

matplotlib.use("svg")
matplotlib.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "osmroute"})

from matplotlib import pyplot  # noqa: E402  # The backend must be chosen first.


def lines(path: Path, title: str, x_name: str, y_name: str, series: dict[str, dict[float, float]]) -> None:
    figure, axes = pyplot.subplots(figsize=(7, 4), layout="constrained")
    for name, points in series.items():
        axes.plot(list(points), list(points.values()), marker="o", label=name)
    axes.set_xscale("log", base=2)
    axes.set(title=title, xlabel=x_name, ylabel=y_name, yscale="log")
    axes.yaxis.set_major_formatter("{x:g}")
    axes.grid(alpha=0.3, which="both")
    axes.legend()
    figure.savefig(path, metadata={"Date": None, "Creator": None})
    pyplot.close(figure)
