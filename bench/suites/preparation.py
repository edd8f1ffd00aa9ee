"""The time and memory of building a map."""

from collections.abc import Iterator

from . import osrm
from .context import Case
from .report import Row
from .search import on_pairs, vertex_pairs
from .timing import Run, run_with_memory


def median_prep(case: Case, *options: str) -> Run:
    runs = [run_with_memory(*case.prep_command(case.folder / "timed.roads"), *options) for _ in range(3)]
    return sorted(runs, key=lambda done: done.seconds)[1]


def with_index(case: Case) -> Iterator[Row]:
    ours = median_prep(case)
    theirs = [osrm.extract(case), osrm.contract(case)]
    peer = "`osrm-extract` and `osrm-contract`"
    yield Row("`osm-prep`", case.label, "s", ours.seconds, peer, sum(done.seconds for done in theirs))
    yield Row("its peak memory", case.label, "MB", ours.megabytes, peer, max(done.megabytes for done in theirs))
    without = median_prep(case, "--no-index")
    yield Row("`osm-prep --no-index`", case.label, "s", without.seconds, "`osrm-extract`", theirs[0].seconds)
    yield Row("its peak memory", case.label, "MB", without.megabytes, "`osrm-extract`", theirs[0].megabytes)


def alone(case: Case) -> Iterator[Row]:
    """For maps on which OSRM would take too long."""
    ours = run_with_memory(*case.prep_command(case.folder / "timed.roads"))
    yield Row("`osm-prep`", case.label, "s", ours.seconds)
    yield Row("its peak memory", case.label, "MB", ours.megabytes)
    times = on_pairs(case, vertex_pairs(case, 100_000), "index")
    yield Row("`search/index`", case.label, "µs", times["index"].microseconds)


def size(case: Case) -> Iterator[Row]:
    yield Row("map file", case.label, "MB", case.map.stat().st_size / 1e6, "OSRM's", osrm.served_bytes(case) / 1e6)
