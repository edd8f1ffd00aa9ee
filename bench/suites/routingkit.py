"""RoutingKit's stock programs, on the graph that osm-prep exports."""

import hashlib
import subprocess
import time
from array import array
from functools import cache
from pathlib import Path

from .context import Case, Recorded
from .timing import run, run_with_memory

Pairs = list[tuple[int, int]]


@cache
def graph(case: Case) -> list[Path]:
    """The files first_out, head and weight."""
    convert = case.programs.of("routingkit") / "convert_road_dimacs_graph"
    files = [case.folder / name for name in ("first_out", "head", "weight")]
    run(case.ours("osm-prep"), "export", case.map, "--profile", case.profile, "--dimacs", case.folder / "graph")
    run(convert, case.folder / "graph.gr", *files)
    return files


@cache
def contraction(case: Case) -> tuple[Path, Recorded | None]:
    """Takes minutes on a large map, so it is kept for as long as the graph stays the same."""
    digest = hashlib.sha256(b"".join(file.read_bytes() for file in graph(case))).hexdigest()
    path = case.folder / f"{digest[:16]}.ch"
    command = [case.programs.of("routingkit") / "compute_contraction_hierarchy", *graph(case), path]
    return path, case.recorded(path.with_suffix(".json"), lambda: run_with_memory(*command), not path.exists())


def hierarchy(case: Case) -> Path:
    return contraction(case)[0]


def query_files(case: Case, pairs: Pairs) -> list[Path]:
    files = [case.folder / name for name in ("source", "target", "distance")]
    for side in (0, 1):
        files[side].write_bytes(array("I", (pair[side] for pair in pairs)).tobytes())
    return files


def query(case: Case, program: str, data: list[Path], pairs: Pairs) -> tuple[float, int]:
    """Seconds a query, and the sum of the weights.

    The program reports whole microseconds only, so this times the gap between the words around its loop.
    """
    files = query_files(case, pairs)
    command = [case.programs.of("routingkit") / program, *data, *files]
    with subprocess.Popen(command, stdout=subprocess.PIPE, bufsize=0) as process:
        assert process.stdout is not None
        output = b""
        times = []
        for marker in (b"Running test queries ... ", b"Running test queries ... done"):
            while marker not in output:
                if not (more := process.stdout.read(4096)):
                    raise RuntimeError(f"{program} stopped early")
                output += more
            times.append(time.perf_counter())
        process.communicate()
    return (times[1] - times[0]) / len(pairs), sum(array("I", files[2].read_bytes()))


def query_with_path(case: Case, pairs: Pairs) -> float:
    """Seconds a query with unpacking to arcs: two averages that the program has rounded down."""
    query(case, "run_contraction_hierarchy_query", [hierarchy(case)], pairs)
    program = case.programs.of("routingkit") / "test_contraction_hierarchy_path_query"
    lines = run(program, *graph(case), hierarchy(case), *query_files(case, pairs)).output.splitlines()
    wanted = [line for line in lines if line.startswith(("avg dist", "avg arc path"))]
    return sum(float(line.split(":")[1].removesuffix("musec")) for line in wanted) / 1e6
