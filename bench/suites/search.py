"""Searches between two vertices."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from . import routingkit
from .context import Case, benchmarks, require_same
from .report import Row

BOOST = "Boost.Graph's A*"


def on_pairs(case: Case, pairs: routingkit.Pairs, *names: str) -> dict[str, Any]:
    lines = "".join(f"{source} {target}\n" for source, target in pairs)
    results = benchmarks(list(names), case.ours("search-bench"), case.map, case.profile, stdin=lines)
    require_same(*(result["weight_sum"] for result in results.values()))
    return results


def seconds(result: Any) -> float:
    return float(result["real_time"]) / 1e6


def vertex_pairs(case: Case, count: int) -> routingkit.Pairs:
    return [(source.vertex, target.vertex) for source, target in case.pairs(count)]


def astar(case: Case) -> Iterator[Row]:
    pairs = vertex_pairs(case, case.count(300, 30))
    results = on_pairs(case, pairs, "astar", "boost-astar")
    ours, how = results["astar"], f"library, mean of {len(pairs)}"
    yield Row("A*, weight only", case.label, "s", seconds(ours), BOOST, seconds(results["boost-astar"]), how)
    if case.programs.routingkit:
        theirs, weight_sum = routingkit.query(case, "run_dijkstra", routingkit.graph(case), pairs)
        require_same(ours["weight_sum"], weight_sum)
        yield Row("A*, weight only", case.label, "s", seconds(ours), "RoutingKit's Dijkstra", theirs, how)


def bounds(case: Case) -> Iterator[Row]:
    names = ("astar", "astar-euclidean", "astar-manhattan", "astar-diagonal")
    results = on_pairs(case, vertex_pairs(case, case.count(1000, 100)), "dijkstra", *names)
    for name in names:
        yield Row(name, case.label, "settled", results[name]["settled"], "our Dijkstra", results["dijkstra"]["settled"])


def grid(case: Case) -> Iterator[Row]:
    return grid_rows(case.ours("grid-bench"))


@cache
def grid_rows(program: Path) -> Iterator[Row]:
    """No map is involved, so later cases get the same generator, which has run out."""
    results = benchmarks([".*"], program)
    for moves in (4, 8):
        ours, theirs = results[f"astar-{moves}"], results[f"boost-astar-{moves}"]
        require_same(ours["weight_sum"], theirs["weight_sum"])
        yield Row(f"generic A*, {moves} moves", "grid", "s", seconds(ours), BOOST, seconds(theirs), "library, mean")
