"""Times each workload through each interface, beside the peers that do the same job in the same way."""

from collections.abc import Callable, Iterator
from statistics import median

from . import osrm, routino
from .context import Case, Starter, our_server, require_same
from .http import from_start
from .report import Kind, Row
from .timing import race, run, seconds_to_answer
from .workloads import ROUTE, WORKLOADS, Request, Workload

Side = Callable[[Request], float | None]
WARM_OSRM = "warm osrm-routed"


def raced(case: Case, work: Workload, how: str, ours: Side, peers: dict[str, Side]) -> Iterator[Row]:
    """A row for each peer, over the same requests, or one for us alone."""
    for name in peers or [""]:
        mine, *theirs = race([ours, peers[name]] if name else [ours], work.requests(case), case.seconds)
        peer = median(theirs[0]) if theirs else None
        yield Row(work.what, case.label, "s", median(mine), name, peer, f"{how}, median of {len(mine):,}")


def in_library(case: Case, works: list[Workload]) -> Iterator[Row]:
    alone = [work.name for work in works if not work.baseline]
    results = case.in_library(alone, case.seconds) if alone else {}
    # A baseline gets the same requests, so these are bounded by number and not by time.
    if paired := [name for work in works if work.baseline for name in (work.name, work.baseline[0])]:
        results |= case.in_library(paired, "inf", case.count(100, 40))
    for work in works:
        ours = results[work.name]
        if ours["unanswered"] == ours["requests"]:
            raise RuntimeError(f"no request of {work.name} was answered")
        count = f"of {ours['requests']:,.0f}"
        if not work.baseline:
            yield Row(work.what, case.label, "s", ours["median"] / 1e6, how=f"library, median {count}")
            continue
        theirs = results[work.baseline[0]]
        if work.service == "route":
            require_same(ours["weight_sum"], theirs["weight_sum"])
        for key, name in (("median", "median"), ("p95", "95th percentile")):
            how = f"library, {name} {count}"
            yield Row(work.what, case.label, "s", ours[key] / 1e6, work.baseline[1], theirs[key] / 1e6, how, Kind.OTHER)


def processes(case: Case, work: Workload) -> tuple[Side, dict[str, Side]]:
    """Ours, and each peer's."""

    def start_osrm(request: Request) -> float | None:
        times = from_start(osrm.server(case, "--mmap"), [work.url(case, request, for_osrm=True)])
        return times[0] if times else None

    peers: dict[str, Side] = {}
    if work.routino and case.programs.routino:
        peers["Routino's process"] = lambda r: seconds_to_answer(*routino.command(case, r.lat_lons, work.routino))
    if work.in_osrm and case.programs.osrm:
        peers["osrm-routed --mmap, from its start to one answer"] = start_osrm
    return lambda request: seconds_to_answer(*work.command(case, request)), peers


def under_load(case: Case, work: Workload, start: Starter) -> float:
    urls, server = [work.url(case, request) for request in work.requests(case)], case.warm(start)
    race([server.seconds_to_answer], reversed(urls), case.seconds / 4)  # Warms it, and shows any refusal.
    (case.folder / "urls.txt").write_text("\n".join(urls))
    return server.requests_per_second(case.folder / "urls.txt")


def osrm_under_load(case: Case, work: Workload) -> tuple[str, float | None]:
    return (WARM_OSRM, under_load(case, work, osrm.server)) if case.programs.osrm else ("", None)


def over_http(case: Case, work: Workload) -> Iterator[Row]:
    def side(start: Starter) -> Side:
        server = case.warm(start)
        return lambda request: server.seconds_to_answer(work.url(case, request, for_osrm=start is osrm.server))

    if work.under_load:
        ours = under_load(case, work, our_server)
        yield Row(work.what, case.label, "requests/s", ours, *osrm_under_load(case, work), "HTTP, under load")
    else:
        peers = {WARM_OSRM: side(osrm.server)} if work.in_osrm and case.programs.osrm else {}
        yield from raced(case, work, "HTTP", side(our_server), peers)


def feature(suite: str, case: Case) -> Iterator[Row]:
    drives = case.profile not in ("bike", "foot")
    works = [work for work in WORKLOADS if work.suite == suite and (drives or not work.only_driving)]
    if "library" in case.interfaces:
        yield from in_library(case, works)
    for work in works:
        if "command" in case.interfaces and work.options is not None:
            yield from raced(case, work, "whole process", *processes(case, work))
        if "http" in case.interfaces:
            yield from over_http(case, work)


def batch(case: Case) -> Iterator[Row]:
    """OSRM's users send a request for each pair, so here alone a process of ours meets a warm server."""
    if "library" in case.interfaces:
        rate = case.in_library(["batch"], case.seconds)["batch"]
        pairs_each = rate["weight_sum"] / rate["requests"]
        yield Row("batch", case.label, "pairs/s", 1e6 * pairs_each / rate["median"], how="library, one thread")
    if "command" in case.interfaces:
        pairs, file = case.pairs(case.count(200_000)), case.folder / "pairs.csv"
        file.write_text("from_lat,from_lon,to_lat,to_lon\n" + "".join(f"{a.lat_lon},{b.lat_lon}\n" for a, b in pairs))
        one, two = (
            len(pairs) / run(*case.route_command("batch", file, "--threads", threads), keep_output=False).seconds
            for threads in (1, 2)
        )
        yield Row("batch", case.label, "pairs/s", one, *osrm_under_load(case, ROUTE), "whole process, one thread")
        yield Row("batch", case.label, "pairs/s", two, "our one thread", one, "whole process, two threads", Kind.OTHER)
