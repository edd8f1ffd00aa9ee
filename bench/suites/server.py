"""osm-serve against osrm-routed under wrk: one server thread each, four connections, many different URLs."""

import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from . import osrm
from .context import Case, PeerAbsent
from .http import Client, serving
from .report import Row
from .timing import run

SECONDS = 3
TABLE_SIZE = 200


def workloads(case: Case) -> dict[str, list[str]]:
    points = [sample.lon_lat for sample in case.samples(100_000)]

    def urls(service: str, size: int, options: str) -> list[str]:
        groups = (";".join(points[start:start + size]) for start in range(0, len(points), size))
        return [f"/{service}/v1/{case.profile}/{group}{options}" for group in groups]

    return {
        "`route`, `overview=false`": urls("route", 2, "?overview=false"),
        "`route`, `steps=true&overview=full`": urls("route", 2, "?steps=true&overview=full"),
        f"`table`, {TABLE_SIZE} x {TABLE_SIZE}": urls("table", TABLE_SIZE, "?annotations=duration,distance"),
        "`nearest`": urls("nearest", 1, ""),
    }


def requests_per_second(server: Client, urls: Path) -> float:
    command = ["wrk", "--threads", "1", "--connections", "4", "--timeout", "30s", "--script"]
    command += [str(Path(__file__).with_name("urls.lua")), f"http://127.0.0.1:{server.port}"]
    for seconds in (1, SECONDS):  # The first warms the caches.
        report = run(*command, "--duration", f"{seconds}s", "--", urls).output
    answered, failed = (int((re.findall(form, report) or [0])[0]) for form in (r"(\d+) requests in", r"3xx.*: (\d+)"))
    # The two disagree about a few roads, so the peer may find no route for some pairs.
    if answered == 0 or failed > answered / 50:
        raise RuntimeError(f"{failed} of {answered} requests failed:\n{report}")
    return float(re.findall(r"Requests/sec: *([\d.]+)", report)[0])


def against_osrm(case: Case) -> Iterator[Row]:
    if shutil.which("wrk") is None:
        raise PeerAbsent("wrk is not installed")
    file = case.folder / "urls.txt"
    with osrm.server(case) as theirs, serving(case.ours("osm-serve"), case.map, "--threads", "1") as ours:
        for what, urls in workloads(case).items():
            file.write_text("\n".join(urls))
            rates = [requests_per_second(server, file) for server in (ours, theirs)]
            yield Row(what, case.label, "requests/s", rates[0], "osrm-routed", rates[1])
