"""The time and memory of building a map."""

from collections.abc import Iterator

from . import osrm
from .context import Case
from .report import Row
from .timing import Run, run_with_memory


def median_prep(case: Case, *options: str) -> Run:
    runs = [run_with_memory(*case.prep_command(case.folder / "timed.roads"), *options) for _ in range(3)]
    return sorted(runs, key=lambda done: done.seconds)[1]


def without_index(case: Case) -> Iterator[Row]:
    ours = median_prep(case, "--no-index")
    theirs = osrm.extract(case)
    yield Row("`osm-prep --no-index`", case.label, "s", ours.seconds, "`osrm-extract`", theirs.seconds)
    yield Row("its peak memory", case.label, "MB", ours.megabytes, "`osrm-extract`", theirs.megabytes)
