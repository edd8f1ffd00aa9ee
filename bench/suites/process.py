"""One whole process for one route, as a script or a person at a shell would run it."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median

from .context import Case
from .report import Row
from .timing import Word, run

TRANSPORTS = {
    "car": ("drive", "motorcar"),
    "truck": ("drive", "hgv"),
    "bike": ("ride", "bicycle"),
    "foot": ("walk", "foot"),
}


def routino_command(case: Case) -> list[Word]:
    programs = case.programs.of("routino")
    tagging, transport = TRANSPORTS[case.profile]
    folder = case.folder / "routino"
    if not (folder / "nodes.mem").exists():
        folder.mkdir(exist_ok=True)
        rules: Path = programs.parent / "share" / "routino" / f"tagging-{tagging}.xml"
        run(programs / "planetsplitter", f"--dir={folder}", f"--tagging={rules}", "--loggable", case.extract)
    options = [f"--transport={transport}", "--quickest", "--quiet", "--output-text", "--output-stdout"]
    return [programs / "routino-router", f"--dir={folder}", *options]


def one_route(case: Case) -> Iterator[Row]:
    routino = routino_command(case)
    algorithms = ("astar", "auto")
    times: dict[str, list[float]] = {name: [] for name in (*algorithms, "routino")}
    for start, end in case.pairs(60 if case.is_large else 300):
        points = [f"--lat1={start.lat}", f"--lon1={start.lon}", f"--lat2={end.lat}", f"--lon2={end.lon}"]
        times["routino"].append(run(*routino, *points, check=False).seconds)
        for name in algorithms:
            times[name].append(run(*case.route_command("--algorithm", name, start.lat_lon, end.lat_lon)).seconds)
    for name in algorithms:
        what = f"one `osm-route --algorithm {name}`, median"
        yield Row(what, case.label, "ms", 1000 * median(times[name]), "Routino", 1000 * median(times["routino"]))
