"""Map matching against OSRM, on traces simulated from known routes. Both get the same requests over HTTP."""

import json
import math
import random
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from statistics import mean
from typing import Any

from . import osrm
from .context import Case
from .http import Client, serving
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
        if len(found) == ROUTES:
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


def measure(server: Client, urls: list[str], truths: list[Drive], tries: int = 2) -> tuple[float, float]:
    """The error in percent, and the milliseconds for a trace. Each request counts with its quickest try."""
    wrong, seconds = 0.0, 0.0
    for url, truth in zip(urls, truths):
        timings = []
        for _ in range(tries):
            start = time.perf_counter()
            body = server.fetch(url)
            timings.append(time.perf_counter() - start)
        answer = json.loads(body)
        if answer["code"] not in ("Ok", "NoMatch", "NoSegment"):
            raise RuntimeError(f"a trace was refused: {answer}")
        seconds += min(timings)
        wrong += wrong_metres(truth.lengths, lengths_of(answer.get("matchings", [])))
    return 100 * wrong / sum(sum(truth.lengths.values()) for truth in truths), 1000 * seconds / len(urls)


def against_osrm(case: Case) -> Iterator[Row]:
    dice = random.Random(case.seed)
    with osrm.server(case) as theirs, serving(case.ours("osm-serve"), case.map, "--threads", "1") as ours:
        truths = drives(case, [ours, theirs], dice)
        errors: list[Row] = []
        times: list[Row] = []
        for noise, interval in product(NOISES, INTERVALS):
            urls = [trace_url(case, truth, noise, interval, dice) for truth in truths]
            (our_error, our_time), (their_error, their_time) = (measure(one, urls, truths) for one in (ours, theirs))
            cell = f"{noise} m, every {interval} s"
            errors.append(Row(f"`match` error, {cell}", case.label, "%", our_error, "osrm-routed", their_error))
            times.append(Row(f"`match` time, {cell}", case.label, "ms", our_time, "osrm-routed", their_time))
    for what, rows in (("error", errors), ("time", times)):
        yield from rows
        means = mean(row.ours for row in rows), mean(row.peer or 0 for row in rows)
        yield Row(f"`match` {what}, mean of the cells", case.label, rows[0].unit, means[0], "osrm-routed", means[1])
