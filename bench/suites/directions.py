"""How our manoeuvres compare with OSRM's, wherever both take the same path."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import Any

from . import osrm
from .context import Case
from .report import Row
from .timing import run

Step = dict[str, Any]

# The two may put a joined manoeuvre at either end of a junction.
NEAR_METRES = 35
# These only tell of a name. All others ask for something to be done.
REMARKS = ("new name", "notification")


def is_same_path(ours: Any, theirs: Any) -> bool:
    """The first and last node depend on how a point is snapped."""
    first, second = (leg["annotation"]["nodes"][1:-1] for leg in (ours, theirs))
    return bool(first) and first == second


def maneuvers(leg: Any) -> list[tuple[float, Step]]:
    """Each with its metres from the start."""
    found, metres = [], 0.0
    for step in leg["steps"]:
        if step["maneuver"]["type"] not in ("depart", "arrive"):
            found.append((metres, step))
        metres += step["distance"]
    return found


def paired(ours: Any, theirs: Any) -> Iterator[tuple[Step | None, Step | None]]:
    """The nearest are paired first. A manoeuvre that only one side has is paired with nothing."""
    stretch = ours["distance"] / theirs["distance"]
    first, second = dict(enumerate(maneuvers(ours))), dict(enumerate(maneuvers(theirs)))
    gaps = sorted((abs(a[0] - b[0] * stretch), i, j) for i, a in first.items() for j, b in second.items())
    for gap, i, j in gaps:
        if gap <= NEAR_METRES and i in first and j in second:
            yield first.pop(i)[1], second.pop(j)[1]
    yield from ((step, None) for _, step in first.values())
    yield from ((None, step) for _, step in second.values())


def words(step: Step | None) -> str:
    if step is None:
        return "nothing"
    return " ".join(str(step["maneuver"].get(key, "")) for key in ("type", "modifier", "exit")).strip()


def gist(step: Step | None) -> str:
    """What a driver does: go on, turn to one side, or take a roundabout's exit."""
    if step is None or step["maneuver"]["type"] in REMARKS:
        return "on"
    maneuver = step["maneuver"]
    if maneuver["type"].startswith("exit"):
        return "on"
    if "exit" in maneuver:
        return f"exit {maneuver['exit']}"
    return str("on" if maneuver["modifier"] == "straight" else maneuver["modifier"].split()[-1])


def is_same(ours: Step | None, theirs: Step | None) -> bool:
    """In type, side and exit. The side of a roundabout's own bends or of a remark tells a driver nothing."""
    if ours is None or theirs is None:
        return False
    return ours["maneuver"]["type"] == theirs["maneuver"]["type"] and gist(ours) == gist(theirs)


def against_osrm(case: Case) -> Iterator[Row]:
    """Also writes the differences to a file, for a person to look at."""
    counts: Counter[str] = Counter()
    differences = []
    client = case.warm(osrm.server)
    for start, end in case.pairs(400):
        query = f"/route/v1/driving/{start.lon_lat};{end.lon_lat}?steps=true&annotations=nodes&overview=false"
        if not (routes := client.json(query).get("routes")):
            continue
        answer = json.loads(run(*case.route_command("--format", "json", start.lat_lon, end.lat_lon)).output)
        our_leg, their_leg = answer["routes"][0]["legs"][0], routes[0]["legs"][0]
        if not is_same_path(our_leg, their_leg):
            continue
        for ours, theirs in paired(our_leg, their_leg):
            counts["all"] += 1
            counts["same"] += is_same(ours, theirs)
            if gist(ours) != "on" or gist(theirs) != "on":
                counts["actions"] += 1
                counts["same actions"] += gist(ours) == gist(theirs)
            if not is_same(ours, theirs):
                lon, lat = (ours or theirs or {})["maneuver"]["location"]
                route = f"{start.lat_lon} {end.lat_lon}"
                differences.append(f"{words(ours)} | {words(theirs)} | {lat},{lon} | {route}\n")
    (case.folder / "directions.txt").write_text("ours | OSRM's | where | route\n" + "".join(sorted(differences)))
    yield Row("manoeuvres compared with OSRM's", case.label, "", counts["all"])
    if counts["actions"]:
        yield Row("same type, side and exit as OSRM's", case.label, "%", 100 * counts["same"] / counts["all"])
        yield Row("turns with OSRM's side or exit", case.label, "%", 100 * counts["same actions"] / counts["actions"])
