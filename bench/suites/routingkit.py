"""RoutingKit's stock programs, on the graph that osm-prep exports."""

from array import array
from pathlib import Path

from .context import Case
from .timing import run

Pairs = list[tuple[int, int]]


def graph(case: Case) -> list[Path]:
    """The files first_out, head and weight."""
    convert = case.programs.of("routingkit") / "convert_road_dimacs_graph"
    files = [case.folder / name for name in ("first_out", "head", "weight")]
    run(case.ours("osm-prep"), "export", case.map, "--profile", case.profile, "--dimacs", case.folder / "graph")
    run(convert, case.folder / "graph.gr", *files)
    return files


def query(case: Case, program: str, data: list[Path], pairs: Pairs) -> tuple[float, int]:
    """Microseconds a query, as the program reports them, and the sum of the weights."""
    files = [case.folder / name for name in ("source", "target", "distance")]
    for side in (0, 1):
        files[side].write_bytes(array("I", (pair[side] for pair in pairs)).tobytes())
    output = run(case.programs.of("routingkit") / program, *data, *files).output
    average = next(line for line in output.splitlines() if line.startswith("avg"))
    return float(average.split(":")[1].removesuffix("musec")), sum(array("I", files[2].read_bytes()))
