"""Batches, tables and isochrones."""

import json
import time
from collections.abc import Iterator
from statistics import median
from typing import Any

from . import osrm
from .context import Case
from .report import Row
from .server import requests_per_second
from .timing import run

PAIRS = 400_000


def in_library(case: Case, pattern: str) -> dict[str, Any]:
    options = [f"--benchmark_filter={pattern}", "--benchmark_format=json"]
    results = json.loads(run(case.ours("service-bench"), case.map, case.profile, case.seed, *options).output)
    return {result["name"].split("/")[0]: result for result in results["benchmarks"]}


def batch(case: Case) -> Iterator[Row]:
    pairs = case.pairs(PAIRS)
    file = case.folder / "pairs.csv"
    file.write_text("from_lat,from_lon,to_lat,to_lon\n" + "".join(f"{a.lat_lon},{b.lat_lon}\n" for a, b in pairs))
    one, two = (
        PAIRS / run(*case.route_command("batch", file, "--threads", threads), keep_output=False).seconds
        for threads in (1, 2)
    )
    yield Row("`batch` on two threads", case.label, "pairs/s", two, "one thread", one)
    urls = case.folder / "urls.txt"
    urls.write_text("\n".join(f"/route/v1/driving/{a.lon_lat};{b.lon_lat}?overview=false" for a, b in pairs[:50_000]))
    with osrm.server(case) as server:
        theirs = requests_per_second(server, urls)
    yield Row("`batch`, whole process", case.label, "pairs/s", one, "osrm-routed", theirs)


def tables(case: Case) -> Iterator[Row]:
    """With durations, distances, snapping and JSON, on an open map; and as a whole process."""
    ours = in_library(case, "^table")
    samples = case.samples(33_000)
    with osrm.server(case) as server:
        for sources, targets in ((200, 200), (1000, 1000), (1, 10_000), (10_000, 1)):
            count = sources if sources == targets else sources + targets
            only = "" if sources == targets else "&sources=0" if sources == 1 else "&destinations=0"
            options = f"annotations=duration,distance&generate_hints=false{only}"
            times = []
            for start in range(0, 3 * count, count):
                points = ";".join(sample.lon_lat for sample in samples[start:start + count])
                before = time.perf_counter()
                body = server.fetch(f"/table/v1/driving/{points}?{options}")
                times.append(1000 * (time.perf_counter() - before))
                if b'"Ok"' not in body:
                    raise RuntimeError(f"OSRM refused a table: {body[:200]!r}")
            what = f"table of {sources:,} x {targets:,}"
            library = ours[f"table-{sources}x{targets}"]["median"] / 1000
            yield Row(f"{what}, library", case.label, "ms", library, "osrm-routed", median(times))
            files = [case.folder / "sources.csv", case.folder / "targets.csv"]
            for file, size in zip(files, (sources, targets)):
                file.write_text("lat,lon\n" + "".join(f"{sample.lat_lon}\n" for sample in samples[:size]))
            command = case.route_command("table", *files, "--format", "json", "--threads", 1)
            process = median(1000 * run(*command, keep_output=False).seconds for _ in range(3))
            yield Row(f"{what}, whole process", case.label, "ms", process, "osrm-routed", median(times))


def isochrones(case: Case) -> Iterator[Row]:
    results = in_library(case, "^(isochrone|dijkstra)")
    ours, plain = (results[name]["real_time"] / 1000 for name in ("isochrone", "dijkstra-to-limit"))
    yield Row("isochrone of 30 minutes", case.label, "ms", ours, "our Dijkstra to that limit", plain)
