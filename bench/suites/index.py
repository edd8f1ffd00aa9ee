"""The index against RoutingKit's contraction hierarchy."""

import json
from collections import defaultdict
from collections.abc import Iterator

from . import plot, routingkit
from .context import Case
from .report import Row
from .search import on_pairs, require_same, vertex_pairs
from .timing import run

PEER = "RoutingKit's CH"


def both(case: Case, pairs: routingkit.Pairs) -> tuple[float, float]:
    hierarchy = routingkit.hierarchy(case)
    ours = on_pairs(case, pairs, "index")["index"]
    theirs, weight_sum = routingkit.query(case, "run_contraction_hierarchy_query", [hierarchy], pairs)
    require_same(ours.weight_sum, weight_sum)
    return ours.microseconds, theirs


def queries(case: Case) -> Iterator[Row]:
    pairs = vertex_pairs(case, 100_000)
    ours, theirs = both(case, pairs)
    yield Row("`search/index`", case.label, "µs", ours, PEER, theirs)
    with_path = on_pairs(case, pairs[:30_000], "index-path")["index-path"].microseconds
    yield Row("with unpacking", case.label, "µs", with_path, PEER, routingkit.query_with_path(case, pairs[:30_000]))


def by_trip_length(case: Case) -> Iterator[Row]:
    groups: dict[int, routingkit.Pairs] = defaultdict(list)
    for line in run(case.ours("rank-pairs"), case.map, case.profile, case.seed).output.split():
        exponent, source, target = map(int, line.split(","))
        groups[exponent].append((source, target))
    times = {exponent: both(case, pairs) for exponent, pairs in sorted(groups.items()) if len(pairs) >= 50}
    lines = {name: {2.0**x: pair[side] for x, pair in times.items()} for side, name in enumerate(("osmroute", PEER))}
    plot.lines(case.folder / "rank.svg", f"Query time by trip length: {case.label}", "Dijkstra rank", "µs", lines)
    worst = min(times, key=lambda exponent: times[exponent][1] / times[exponent][0])
    yield Row(f"its worst trip length, rank 2^{worst}", case.label, "µs", times[worst][0], PEER, times[worst][1])


def threads(case: Case) -> Iterator[Row]:
    options = ["--benchmark_filter=(search|cores)/index", "--benchmark_min_time=2", "--benchmark_format=json"]
    one, several = json.loads(run(case.ours("osm-bench"), case.map, *options).output)["benchmarks"]
    what = f"`search/index` on {several['threads']} threads"
    yield Row(what, case.label, "queries/s", several["queries"], "one thread", one["queries"])
