"""Routes under a request's rules, and live speeds."""

import random
import shutil
from collections.abc import Iterator

from . import osrm
from .bulk import in_library
from .context import Case
from .report import Row
from .search import require_same
from .timing import Word, run, run_with_memory

RULES = {
    "area": "2 km closed area",
    "lorry": "a lorry's size",
    "motorway": "no motorways",
    "toll": "no tolls",
    "ferry": "no ferries",
}


def routes(case: Case) -> Iterator[Row]:
    results = in_library(case, "^rule-")
    for rule, what in RULES.items():
        ours, astar = results[f"rule-{rule}"], results[f"rule-{rule}-astar"]
        require_same(round(ours["weight_sum"]), round(astar["weight_sum"]))
        for counter, name in (("median", "median"), ("p95", "95th percentile")):
            yield Row(f"{what}, {name}", case.label, "µs", ours[counter], "our bidirectional A*", astar[counter])
    plain = in_library(case, "^plain-astar")["plain-astar"]["median"]
    for rule in ("area", "lorry", "motorway"):
        ours = results[f"rule-{rule}"]["median"]
        yield Row(f"{RULES[rule]}, median", case.label, "µs", ours, "our A* with no rules", plain)


def speed_file(case: Case) -> str:
    """A tenth of the segments of all highways, at random speeds. It needs osmium-tool."""
    dice = random.Random(case.seed)
    rows = []
    for way in run("osmium", "tags-filter", "-R", case.extract, "w/highway", "-f", "opl").output.splitlines():
        nodes = [node[1:] for node in way.rsplit(" N", 1)[1].split(",")]
        for a, b in zip(nodes, nodes[1:]):
            rows += [f"{x},{y},{dice.randint(5, 90)}\n" for x, y in ((a, b), (b, a)) if dice.random() < 0.1]
    return "".join(rows)


def update(case: Case) -> Iterator[Row]:
    speeds = case.folder / "speeds.csv"
    speeds.write_text(speed_file(case))
    shutil.copy(case.map, case.folder / "timed.roads")
    words: list[Word] = ["update", case.folder / "timed.roads", "--speeds", speeds, "--quiet"]
    ours = sorted(run_with_memory(case.ours("osm-prep"), *words).seconds for _ in range(3))[1]

    # OSRM's tools rewrite its files, so they work on a copy.
    copy = case.folder / "osrm-updated"
    shutil.rmtree(copy, ignore_errors=True)
    shutil.copytree(osrm.prepared(case).parent, copy, symlinks=True)
    programs = case.programs.of("osrm")
    contract = run_with_memory(programs / "osrm-contract", copy / "map.osrm", "--segment-speed-file", speeds)
    yield Row("`update`", case.label, "s", ours, "`osrm-contract`", contract.seconds)
    run(programs / "osrm-partition", copy / "map.osrm")
    customize = run_with_memory(programs / "osrm-customize", copy / "map.osrm", "--segment-speed-file", speeds)
    yield Row("`update`", case.label, "s", ours, "`osrm-customize`", customize.seconds)
    shutil.rmtree(copy)
