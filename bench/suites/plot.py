"""Plots, as SVG files."""

from importlib import import_module
from pathlib import Path


def lines(path: Path, title: str, x_name: str, y_name: str, series: dict[str, dict[float, float]]) -> None:
    # Imported here, so that the suites that draw nothing do not need it.
    import_module("matplotlib").rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "osmroute"})
    figure = import_module("matplotlib.figure").Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    for name, points in series.items():
        axes.plot(list(points), list(points.values()), marker="o", label=name)
    axes.set_xscale("log", base=2)
    axes.set(title=title, xlabel=x_name, ylabel=y_name, yscale="log")
    axes.yaxis.set_major_locator(import_module("matplotlib.ticker").LogLocator(subs=(1, 2, 5)))
    axes.yaxis.set_major_formatter("{x:g}")
    axes.yaxis.set_minor_formatter("")
    axes.grid(alpha=0.3, which="both")
    axes.legend()
    figure.savefig(path, metadata={"Date": None, "Creator": None})
