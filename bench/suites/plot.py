"""The plots, drawn from rows alone."""

from collections import defaultdict
from importlib import import_module
from pathlib import Path
from typing import Any

from .report import WANTED_GROWTH, WANTED_RATIO, Kind, Row, growth

Lines = dict[str, dict[float, float]]


def new_axes(width: float, height: float, **settings: str) -> Any:
    # By name, as Matplotlib has no types to check.
    axes = import_module("matplotlib.figure").Figure(figsize=(width, height), layout="constrained").subplots()
    axes.set(**settings)
    axes.grid(alpha=0.3, which="both")
    return axes


def plain_numbers(axis: Any) -> None:
    axis.set_major_locator(import_module("matplotlib.ticker").LogLocator(subs=(1, 2, 5)))
    axis.set_major_formatter("{x:g}")
    axis.set_minor_formatter("")


def save(axes: Any, path: Path) -> None:
    axes.figure.legend(loc="upper left", bbox_to_anchor=(1, 0.97), fontsize="small")
    axes.figure.savefig(path, dpi=110, bbox_inches="tight", metadata={"Software": None})


def draw_lines(axes: Any, lines: Lines) -> None:
    for name, points in lines.items():
        axes.plot(*zip(*sorted(points.items())), marker="o", label=name)


def ratios(rows: list[Row], path: Path) -> None:
    def label(row: Row) -> str:
        return f"{row.what} ({row.how.split(',')[0]}; {row.peer_name.split(',')[0]})".replace("`", "")

    labels = list(dict.fromkeys(map(label, rows)))
    axes = new_axes(12, 1.2 + 0.2 * len(labels), xscale="log", xlabel="Times as fast as the peer")
    for case in dict.fromkeys(row.case for row in rows):
        points = [(row.ratio, labels.index(label(row))) for row in rows if row.case == case]
        axes.plot(*zip(*points), "o", alpha=0.75, label=case)
    axes.set_yticks(range(len(labels)), labels, fontsize="small")
    axes.set_ylim(len(labels), -1)
    axes.axvline(WANTED_RATIO, color="red", label=f"{WANTED_RATIO} times")
    plain_numbers(axes.xaxis)
    save(axes, path)


def trip_lengths(rows: list[Row], path: Path) -> None:
    lines: Lines = defaultdict(dict)
    for row in rows:
        lines["osmroute"][row.x] = 1e6 * row.ours
        if row.peer:
            lines[row.peer_name][row.x] = 1e6 * row.peer
    title = f"Query time by trip length: {rows[0].case}"
    axes = new_axes(7, 4, title=title, xlabel="Dijkstra rank", ylabel="µs", yscale="log")
    axes.set_xscale("log", base=2)
    draw_lines(axes, lines)
    plain_numbers(axes.yaxis)
    save(axes, path)


def scaling(rows: list[Row], path: Path) -> None:
    lines: Lines = defaultdict(dict)
    for row in rows:
        lines[f"{row.what}, {row.case.split()[-1]}"][row.x] = 1 / (row.ratio or 1)
    axes = new_axes(7, 4, title="Scaling", xlabel="Road nodes", ylabel="Against the smallest map", xscale="log")
    draw_lines(axes, lines)
    axes.axhline(WANTED_GROWTH, color="red", linestyle="--", label=f"{WANTED_GROWTH} times")
    save(axes, path)


def draw_all(rows: list[Row], folder: Path) -> None:
    if compared := [row for row in rows if row.kind == Kind.SPEED and row.ratio]:
        ratios(compared, folder / "ratios.png")
    ranks = [row for row in rows if row.kind == Kind.RANK]
    for case in {row.case for row in ranks}:
        trip_lengths([row for row in ranks if row.case == case], folder / f"rank-{case.replace(', ', '-')}.png")
    if any(row.ratio for row in growth(rows)):
        scaling(growth(rows), folder / "scaling.png")
