"""The index against RoutingKit's contraction hierarchy."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from . import routingkit
from .context import Case, require_same
from .report import Kind, Row
from .search import on_pairs, seconds, vertex_pairs
from .timing import run

PEER = "RoutingKit's CH"


def weights(case: Case, what: str, pairs: routingkit.Pairs) -> Row:
    ours = on_pairs(case, pairs, "index")["index"]
    row = Row(what, case.label, "s", seconds(ours), how=f"library, mean of {len(pairs):,}")
    if not case.programs.routingkit:
        return row
    theirs, weight_sum = routingkit.query(case, "run_contraction_hierarchy_query", [routingkit.hierarchy(case)], pairs)
    require_same(ours["weight_sum"], weight_sum)
    return replace(row, peer_name=PEER, peer=theirs)


def queries(case: Case) -> Iterator[Row]:
    pairs = vertex_pairs(case, case.count(30_000))
    yield weights(case, "index, weight only", pairs)
    pairs = pairs[: case.count(10_000)]
    ours = seconds(on_pairs(case, pairs, "index-path")["index-path"])
    peer, theirs = (PEER, routingkit.query_with_path(case, pairs)) if case.programs.routingkit else ("", None)
    yield Row("index, with unpacking", case.label, "s", ours, peer, theirs, f"library, mean of {len(pairs):,}")


def by_trip_length(case: Case) -> Iterator[Row]:
    groups: dict[int, routingkit.Pairs] = defaultdict(list)
    for line in run(case.ours("rank-pairs"), case.map, case.profile, case.seed, case.count(4_000_000)).output.split():
        exponent, source, target = map(int, line.split(","))
        groups[exponent].append((source, target))
    rows = [
        replace(weights(case, "index, by trip length", pairs), kind=Kind.RANK, x=2**exponent)
        for exponent, pairs in sorted(groups.items())
        if len(pairs) >= 30
    ]
    yield from rows
    worst = min(rows, key=lambda row: row.ratio or -row.ours)
    yield replace(worst, what="index, at its worst trip length", how=f"{worst.how}, rank {worst.x:,}", kind=Kind.SPEED)


def threads(case: Case) -> Iterator[Row]:
    options = ["--benchmark_filter=(search|cores)/index", f"--benchmark_min_time={case.seconds}"]
    report = run(case.ours("osm-bench"), case.map, *options, "--benchmark_format=json").output
    one, *others = json.loads(report)["benchmarks"]
    for several in others:
        what, rate = f"index on {several['threads']} threads", several["queries"]
        yield Row(what, case.label, "queries/s", rate, "our one thread", one["queries"], "library", Kind.OTHER)
