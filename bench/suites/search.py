"""Searches between two vertices."""

import json
from collections.abc import Iterator
from dataclasses import dataclass

from . import routingkit
from .context import Case
from .report import Row
from .timing import Word, run


@dataclass(frozen=True)
class Timed:
    microseconds: float
    weight_sum: int
    settled: float


def benchmarks(*command: Word, stdin: str = "") -> dict[str, Timed]:
    results = json.loads(run(*command, "--benchmark_format=json", stdin=stdin).output)["benchmarks"]
    return {
        result["name"].split("/")[0]: Timed(result["real_time"], round(result["weight_sum"]), result.get("settled", 0))
        for result in results
    }


def on_pairs(case: Case, pairs: routingkit.Pairs, *names: str) -> dict[str, Timed]:
    lines = "".join(f"{source} {target}\n" for source, target in pairs)
    wanted = f"--benchmark_filter=^({'|'.join(names)})/"
    results = benchmarks(case.ours("search-bench"), case.map, case.profile, wanted, stdin=lines)
    require_same(*(result.weight_sum for result in results.values()))
    return results


def vertex_pairs(case: Case, count: int) -> routingkit.Pairs:
    return [(source.vertex, target.vertex) for source, target in case.pairs(count)]


def require_same(*weight_sums: int) -> None:
    if len(set(weight_sums)) != 1:
        raise RuntimeError(f"the searches disagree: their weights add up to {weight_sums}")


def astar(case: Case) -> Iterator[Row]:
    pairs = vertex_pairs(case, 200 if case.is_large else 2000)
    results = on_pairs(case, pairs, "astar", "boost-astar")
    ours = results["astar"]
    yield Row("A*", case.label, "µs", ours.microseconds, "Boost.Graph's A*", results["boost-astar"].microseconds)
    microseconds, weight_sum = routingkit.query(case, "run_dijkstra", routingkit.graph(case), pairs)
    require_same(ours.weight_sum, weight_sum)
    yield Row("A*", case.label, "µs", ours.microseconds, "RoutingKit's Dijkstra", microseconds)


def bounds(case: Case) -> Iterator[Row]:
    names = ("astar", "astar-euclidean", "astar-manhattan", "astar-diagonal")
    results = on_pairs(case, vertex_pairs(case, 100 if case.is_large else 1000), "dijkstra", *names)
    for name in names:
        yield Row(name, case.label, "settled", results[name].settled, "our Dijkstra", results["dijkstra"].settled)


def grid(case: Case) -> Iterator[Row]:
    results = benchmarks(case.ours("grid-bench"))
    for moves in (4, 8):
        ours, theirs = results[f"astar-{moves}"], results[f"boost-astar-{moves}"]
        require_same(ours.weight_sum, theirs.weight_sum)
        yield Row("A* on a grid", f"{moves} moves", "µs", ours.microseconds, "Boost.Graph's A*", theirs.microseconds)
