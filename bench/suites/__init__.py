"""Each suite takes one map and profile, and yields rows of the table."""

from collections.abc import Callable, Iterator

from . import (
    believability,
    bulk,
    directions,
    index,
    match,
    preparation,
    process,
    rules,
    search,
    server,
    trip,
)
from .context import Case
from .report import Row

SUITES: dict[str, Callable[[Case], Iterator[Row]]] = {
    "prepare": preparation.with_index,
    "alone": preparation.alone,
    "size": preparation.size,
    "index": index.queries,
    "ranks": index.by_trip_length,
    "threads": index.threads,
    "astar": search.astar,
    "bounds": search.bounds,
    "grid": search.grid,
    "process": process.one_route,
    "batch": bulk.batch,
    "tables": bulk.tables,
    "isochrones": bulk.isochrones,
    "rules": rules.routes,
    "update": rules.update,
    "server": server.against_osrm,
    "trip": trip.against_osrm,
    "match": match.against_osrm,
    "believable": believability.against_osrm,
    "directions": directions.against_osrm,
}
