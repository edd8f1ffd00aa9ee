"""Round trips against OSRM's. Both orders are costed on both tables."""

from collections.abc import Iterator
from dataclasses import dataclass
from statistics import mean

from . import osrm
from .context import Case, our_server
from .http import Client
from .report import Row

TRIPS_BY_STOPS = {40: 100, 200: 20}


@dataclass(frozen=True)
class Answer:
    order: list[int]
    table: list[list[float]]

    def minutes(self, order: list[int]) -> float:
        return sum(self.table[start][end] for start, end in zip(order, order[1:] + order[:1])) / 60


def ask(server: Client, profile: str, stops: str) -> Answer | None:
    """Nothing where the server finds that the stops do not all connect."""
    trip = server.json(f"/trip/v1/{profile}/{stops}")
    if trip["code"] == "NoTrips":
        return None
    table = server.json(f"/table/v1/{profile}/{stops}")["durations"]
    if any(None in row for row in table):
        return None
    places = [waypoint["waypoint_index"] for waypoint in trip["waypoints"]]
    return Answer(sorted(range(len(places)), key=places.__getitem__), table)


def rows(case: Case, size: int, answers: list[tuple[Answer, Answer]]) -> Iterator[Row]:
    def row(what: str, unit: str, ours: float, theirs: float) -> Row:
        return Row(f"`trip`, {size} stops: {what}", case.label, unit, ours, "osrm-routed", theirs)

    on_ours = [(ours.minutes(ours.order), ours.minutes(theirs.order)) for ours, theirs in answers]
    on_theirs = [(theirs.minutes(ours.order), theirs.minutes(theirs.order)) for ours, theirs in answers]
    longer = sum(ours > theirs + 1e-9 for ours, theirs in on_ours)
    shorter = sum(ours < theirs - 1e-9 for ours, theirs in on_ours)
    yield row(f"the longer order on our table, of {len(answers)}", "trips", longer, shorter)
    for table, costs in (("our", on_ours), ("OSRM's", on_theirs)):
        yield row(f"mean duration on {table} table", "%", 100 * mean(ours / theirs for ours, theirs in costs), 100)


def against_osrm(case: Case) -> Iterator[Row]:
    theirs, ours = case.warm(osrm.server), case.warm(our_server)
    for size, count in TRIPS_BY_STOPS.items():
        points = [sample.lon_lat for sample in case.samples(size * count)]
        answers = []
        for start in range(0, len(points), size):
            stops = ";".join(points[start:][:size])
            our_answer, their_answer = (ask(server, case.profile, stops) for server in (ours, theirs))
            if our_answer and their_answer:
                answers.append((our_answer, their_answer))
        yield from rows(case, size, answers)
