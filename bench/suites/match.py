"""Map matching against OSRM, on traces simulated from known routes. Both get the same requests over HTTP."""

import math
import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from statistics import mean
from typing import Any

from . import osrm
from .context import Case, our_server
from .http import Client
from .report import Row

NOISES = (5, 15, 30)
INTERVALS = (1, 10, 60)
ROUTES = 40
SHORTEST_METRES, LONGEST_METRES = 2000, 10_000
METRES_PER_DEGREE = 111_195
DETAIL = "annotations=nodes,distance,duration&overview=full"

Lengths = dict[frozenset[int], float]


def lengths_of(routes: list[Any]) -> Lengths:
    """The metres driven on each segment, which is a pair of OSM nodes."""
    lengths: Lengths = defaultdict(float)
    for annotation in (leg["annotation"] for route in routes for leg in route["legs"]):
        for start, end, metres in zip(annotation["nodes"], annotation["nodes"][1:], annotation["distance"]):
            lengths[frozenset((start, end))] += metres
    return lengths


def wrong_metres(truth: Lengths, found: Lengths) -> float:
    """Newson and Krumm's error, before it is divided by the true length: what is added, and what is missing."""
    return sum(abs(truth.get(segment, 0) - found.get(segment, 0)) for segment in truth.keys() | found.keys())


@dataclass(frozen=True)
class Drive:
    line: list[list[float]]
    seconds: list[float]  # For each segment.
    lengths: Lengths

    def positions(self, interval: int) -> list[tuple[int, float, float]]:
        """The time, longitude and latitude at each interval, and at the end."""
        found: list[tuple[int, float, float]] = []
        clock = 0.0
        for (lon, lat), (next_lon, next_lat), seconds in zip(self.line, self.line[1:], self.seconds):
            while (now := len(found) * interval) < clock + seconds:
                part = (now - clock) / seconds
                found.append((now, lon + part * (next_lon - lon), lat + part * (next_lat - lat)))
            clock += seconds
        return [*found, (math.ceil(clock), self.line[-1][0], self.line[-1][1])]


def drives(case: Case, routers: list[Client], dice: random.Random) -> list[Drive]:
    """Each router plans half, so that neither only meets its own taste. Every other pair passes a third point, so that
    it is not a best route. Each segment is driven at its own share of the router's speed."""
    found: list[Drive] = []
    points = iter(case.samples(60_000))
    for stops in zip(points, points, points):
        via = len(found) // 2 % 2
        asked = ";".join(stop.lon_lat for stop in stops[: 2 + via])
        url = f"/route/v1/{case.profile}/{asked}?{DETAIL}&geometries=geojson&waypoints=0;{1 + via}"
        routes = routers[len(found) % 2].json(url).get("routes")
        if not routes or not SHORTEST_METRES < routes[0]["distance"] < LONGEST_METRES:
            continue
        line = routes[0]["geometry"]["coordinates"]
        seconds = [planned * dice.uniform(0.9, 1.7) for planned in routes[0]["legs"][0]["annotation"]["duration"]]
        if len(seconds) + 1 == len(line):
            found.append(Drive(line, seconds, lengths_of(routes)))
        if len(found) == case.count(ROUTES):
            break
    return found


def trace_url(case: Case, drive: Drive, noise: float, interval: int, dice: random.Random) -> str:
    """The noise is normal and independent on each axis, and the request states it."""
    positions = drive.positions(interval)
    north = noise / METRES_PER_DEGREE
    east = north / math.cos(math.radians(positions[0][2]))
    points = ";".join(f"{dice.gauss(lon, east):.6f},{dice.gauss(lat, north):.6f}" for _, lon, lat in positions)
    times = ";".join(str(seconds) for seconds, _, _ in positions)
    radiuses = ";".join([str(noise)] * len(positions))
    return f"/match/v1/{case.profile}/{points}?{DETAIL}&timestamps={times}&radiuses={radiuses}"


def error(server: Client, urls: list[str], truths: list[Drive]) -> float:
    """In percent."""
    wrong = 0.0
    for url, truth in zip(urls, truths):
        answer = server.json(url)
        if answer["code"] not in ("Ok", "NoMatch", "NoSegment"):
            raise RuntimeError(f"a trace was refused: {answer}")
        wrong += wrong_metres(truth.lengths, lengths_of(answer.get("matchings", [])))
    return 100 * wrong / sum(sum(truth.lengths.values()) for truth in truths)


def against_osrm(case: Case) -> Iterator[Row]:
    dice = random.Random(case.seed)
    theirs, ours = case.warm(osrm.server), case.warm(our_server)
    truths = drives(case, [ours, theirs], dice)
    cells = []
    for noise, interval in product(NOISES, INTERVALS):
        urls = [trace_url(case, truth, noise, interval, dice) for truth in truths]
        cells.append((error(ours, urls, truths), error(theirs, urls, truths)))
        yield Row(f"match error, {noise} m, every {interval} s", case.label, "%", cells[-1][0], "OSRM", cells[-1][1])
    our_mean, their_mean = mean(cell[0] for cell in cells), mean(cell[1] for cell in cells)
    yield Row("match error, mean of the cells", case.label, "%", our_mean, "OSRM", their_mean)
