"""Each suite takes one map and profile, and yields rows of the table."""

from collections.abc import Callable, Iterator
from functools import partial

from . import believability, cold, directions, features, index, match, preparation, search, trip
from .context import Case
from .report import Row
from .workloads import WORKLOADS

Suite = Callable[[Case], Iterator[Row]]

# Those that need no warm server come first, so that each server starts once.
SPEED: dict[str, Suite] = {
    "prepare": preparation.prepare,
    "update": preparation.update,
    "scaling": preparation.scaling,
    "index": index.queries,
    "ranks": index.by_trip_length,
    "threads": index.threads,
    "search": search.astar,
    "grid": search.grid,
    "cold": cold.first_answers,
    **{work.suite: partial(features.feature, work.suite) for work in WORKLOADS},
    "batch": features.batch,
}

QUALITY: dict[str, Suite] = {
    "believable": believability.against_osrm,
    "directions": directions.against_osrm,
    "match-error": match.against_osrm,
    "trip-length": trip.against_osrm,
    "bounds": search.bounds,
}

SUITES = SPEED | QUALITY
