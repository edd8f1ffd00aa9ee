"""How our routes compare with OSRM's in length and duration."""

import json
from collections.abc import Iterator
from statistics import median

from . import osrm
from .context import Case
from .report import Row
from .timing import run


def against_osrm(case: Case) -> Iterator[Row]:
    """Also writes the outliers to a file, for a person to look at."""
    lengths, durations, outliers = [], [], []
    client = case.warm(osrm.server)
    for start, end in case.pairs(400):
        theirs = client.json(f"/route/v1/driving/{start.lon_lat};{end.lon_lat}?overview=false").get("routes")
        if not theirs or theirs[0]["duration"] == 0:
            continue
        ours = json.loads(run(*case.route_command("--format", "json", start.lat_lon, end.lat_lon)).output)["routes"]
        lengths.append(ours[0]["distance"] / theirs[0]["distance"])
        durations.append(ours[0]["duration"] / theirs[0]["duration"])
        if abs(lengths[-1] - 1) > 0.15:
            outliers.append(f"{lengths[-1]:.2f} {durations[-1]:.2f} {start.lat_lon} {end.lat_lon}\n")
    (case.folder / "outliers.txt").write_text("".join(sorted(outliers)))
    yield Row("routes within 15% of OSRM's length", case.label, "%", 100 * (1 - len(outliers) / len(lengths)))
    yield Row("median duration", case.label, "of OSRM's", median(durations))
