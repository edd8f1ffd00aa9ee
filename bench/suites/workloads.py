"""How each workload of workloads.cpp, which draws its requests, is put to a server and to a command line."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from .context import Case
from .timing import Word


@dataclass(frozen=True)
class Request:
    points: str
    closed_area: str
    way: int
    tile: list[int]
    seconds_apart: int
    noise_metres: int

    @property
    def lat_lons(self) -> list[tuple[str, str]]:
        return [(lat, lon) for lon, lat in (point.split(",") for point in self.points.split(";"))]

    @property
    def area(self) -> str:
        return '{"type":"Polygon","coordinates":[[[' + self.closed_area.replace(";", "],[") + "]]]}"


@dataclass(frozen=True)
class Workload:
    suite: str
    name: str
    what: str
    service: str
    query: str = ""
    options: str | None = ""  # Of osm-route, if it offers this.
    routino: str = ""  # Its options, if it offers this.
    in_osrm: bool = False
    under_load: bool = False  # So quick that a client in Python would hide the server's time.
    baseline: tuple[str, str] | None = None  # Another workload of the library, and what to call it.
    only_driving: bool = False
    shape: tuple[int, int] = (0, 0)  # A table's sources and targets are each the first so many points.

    def requests(self, case: Case) -> Iterator[Request]:
        return (Request(**json.loads(line)) for line in case.requests[self.name])

    def url(self, case: Case, request: Request, for_osrm: bool = False) -> str:
        if self.service == "tiles":
            z, x, y = request.tile
            return f"/tile/v1/{case.profile}/tile({x},{y},{z}).mvt" if for_osrm else f"/tiles/{z}/{x}/{y}.mvt"
        # OSRM's hints take it time, and ours are empty.
        query = [self.query, "generate_hints=false"]
        if request.closed_area:
            query.append(f"avoid_area={quote(request.area)}")
        if request.way:
            query.append(f"way={request.way}")
        if request.seconds_apart:
            numbers = range(len(request.lat_lons))
            query.append("timestamps=" + ";".join(str(number * request.seconds_apart) for number in numbers))
            query.append("radiuses=" + ";".join(str(request.noise_metres) for _ in numbers))
        return f"/{self.service}/v1/{case.profile}/{request.points}?{'&'.join(filter(None, query))}"

    def command(self, case: Case, request: Request) -> list[Word]:
        """Also writes the files that it names."""

        def file(name: str, *lines: str) -> Path:
            (case.folder / name).write_text("\n".join(lines) + "\n")
            return case.folder / name

        points = [",".join(point) for point in request.lat_lons]
        words: list[Word] = [*points]
        if self.service == "table":
            words = [file(f"{n}.csv", "lat,lon", *points[:size]) for n, size in zip(("sources", "targets"), self.shape)]
        elif self.service == "trip":
            words = [file("stops.csv", "lat,lon", *points)]
        elif self.service == "match":
            lines = (f"{point},{i * request.seconds_apart},{request.noise_metres}" for i, point in enumerate(points))
            words = [file("trace.csv", "lat,lon,seconds,accuracy", *lines)]
        if request.closed_area:
            words += ["--avoid-area", file("area.geojson", request.area)]
        if request.way:
            words += ["--way", request.way]
        service = [] if self.service == "route" else [self.service]
        return case.route_command(*service, *words, *(self.options or "").split())


def rule(name: str, what: str, query: str, routino: str = "", only_driving: bool = False) -> Workload:
    options = " ".join(f"--{part.replace('=', ' ')}" for part in query.split("&") if part)
    baseline = (f"rule-{name}-astar", "our A* under the same rules")
    return Workload("rules", f"rule-{name}", f"route, {what}", "route", query, options,
                    routino and f"--quickest {routino}", baseline=baseline, only_driving=only_driving)


def table(sources: int, targets: int) -> Workload:
    query = "annotations=duration,distance" + "&sources=0" * (sources == 1) + "&destinations=0" * (targets == 1)
    return Workload("table", f"table-{sources}x{targets}", f"table, {sources:,} x {targets:,}", "table", query,
                    "--format json --threads 1", in_osrm=True, under_load=sources == 200, shape=(sources, targets))


ROUTE = Workload("route", "route", "route, no steps", "route", "overview=false", "--format geojson", "--quickest",
                 in_osrm=True, under_load=True)
STEPS = Workload("route", "route-steps", "route with steps", "route", "steps=true&overview=full", "", "--quickest",
                 in_osrm=True, under_load=True)
LORRY = "height=4&width=2.55&length=16.5&weight=40"

WORKLOADS = [
    ROUTE,
    STEPS,
    Workload("via", "route-via", "route, 3 via points", "route", "", "", "--quickest", in_osrm=True, under_load=True),
    Workload("alternatives", "route-alternatives", "route, 2 alternatives", "route", "alternatives=2",
             "--alternatives 2", in_osrm=True, under_load=True),
    Workload("shortest", "route-shortest", "route, shortest", "route", "shortest=true", "--shortest", "--shortest"),
    Workload("astar", "plain-astar", "route by A*", "route", "algorithm=astar&steps=true", "--algorithm astar",
             "--quickest"),
    rule("area", "2 km closed area", ""),
    rule("lorry", "a lorry's size", LORRY, "--" + LORRY.replace("&", " --"), only_driving=True),
    rule("motorway", "no motorways", "avoid=motorway", "--highway-motorway=0", only_driving=True),
    rule("toll", "no tolls", "avoid=toll", only_driving=True),
    rule("ferry", "no ferries", "avoid=ferry", "--highway-ferry=0"),
    rule("depart", "timed rules", "depart=2027-03-01T08:15"),
    Workload("nearest", "nearest", "nearest", "nearest", in_osrm=True, under_load=True),
    *(table(*shape) for shape in ((200, 200), (1000, 1000), (1, 10_000), (10_000, 1))),
    Workload("isochrone", "isochrone", "isochrone, 30 minutes", "isochrone", "minutes=30", "--minutes 30",
             baseline=("dijkstra-to-limit", "our Dijkstra over the same roads")),
    Workload("explain", "explain", "explain, why not a way", "explain"),
    Workload("match", "match-dense", "match, every 1 s, 5 m of noise", "match", in_osrm=True),
    Workload("match", "match-noisy", "match, every 10 s, 15 m of noise", "match", in_osrm=True),
    Workload("match", "match-sparse", "match, every 60 s, 5 m of noise", "match", in_osrm=True),
    *(Workload("trip", f"trip-{n}", f"trip, {n} stops", "trip", in_osrm=True) for n in (10, 40, 200)),
    *(Workload("tiles", f"tile-{z}", f"tile, zoom {z}", "tiles", options=None, in_osrm=True) for z in (12, 14)),
]
