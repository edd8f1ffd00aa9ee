"""Each suite takes one map and profile, and yields rows of the table."""

from collections.abc import Callable, Iterator

from . import believability, preparation, process, search
from .context import Case
from .report import Row

SUITES: dict[str, Callable[[Case], Iterator[Row]]] = {
    "import": preparation.without_index,
    "astar": search.astar,
    "bounds": search.bounds,
    "grid": search.grid,
    "process": process.one_route,
    "believable": believability.against_osrm,
}
