"""The time and memory of building and updating a map, and how they grow with it."""

import random
import re
import shutil
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

from . import osrm, routingkit, routino
from .context import Case, Recorded
from .report import Kind, Row
from .search import on_pairs, seconds, vertex_pairs
from .timing import Run, run

Peers = dict[str, list[Recorded | None]]
PROCESS, LIBRARY = "whole process", "library in a process of its own"


def beside(case: Case, what: str, how: str, ours: Run, peers: Peers) -> Iterator[Row]:
    """A peer's steps add up in time, and the largest counts in memory."""
    for name, steps in (peers or {"": []}).items():
        known = [step for step in steps if step]
        time, memory = None, None
        if None in steps:
            name += ", not timed: use --time-peers"
        elif known:
            name += known[0].note
            time, memory = sum(step.run.seconds for step in known), max(step.run.megabytes for step in known)
        yield Row(what, case.label, "s", ours.seconds, name, time, how)
        yield Row(f"{what}, peak memory", case.label, "MB", ours.megabytes, name, memory, how, Kind.OTHER)


def prepare(case: Case) -> Iterator[Row]:
    indexed: Peers = {}
    plain: Peers = {}
    sizes: dict[str, float | None] = {}
    if case.programs.osrm:
        indexed["osrm-extract and osrm-contract"] = osrm.preparation(case)
        plain["osrm-extract"] = osrm.preparation(case)[:1]
        sizes["OSRM's served files"] = megabytes(osrm.files(case))
    if case.programs.routino:
        indexed["Routino's planetsplitter"] = plain["Routino's planetsplitter"] = [routino.preparation(case)]
        sizes["Routino's files"] = megabytes(routino.files(case))
    scratch = case.folder / "timed.roads"
    if "command" in case.interfaces:
        yield from beside(case, "prepare", PROCESS, case.preparation, indexed)
        if case.programs.routingkit:  # It is handed a finished graph, so this is for scale only.
            part: Peers = {"RoutingKit's CH alone, with no import": [routingkit.contraction(case)[1]]}
            yield from (replace(r, kind=Kind.OTHER) for r in beside(case, "prepare", PROCESS, case.preparation, part))
        ours = case.median_run(*case.prep_command(scratch), "--no-index")
        yield from beside(case, "prepare, no index", PROCESS, ours, plain)
    if "library" in case.interfaces:
        ours = case.median_run(case.ours("library-prep"), case.extract, scratch, case.profile)
        yield from beside(case, "prepare", LIBRARY, ours, {})
    scratch.unlink(missing_ok=True)
    for name, size in (sizes or {"": None}).items():
        yield Row("map file", case.label, "MB", megabytes([case.map]), name, size, kind=Kind.OTHER)


def megabytes(files: list[Path]) -> float:
    return sum(file.stat().st_size for file in files) / 1e6


@cache
def speed_file(extract: Path, seed: int) -> str:
    """A tenth of the segments of all highways, at random speeds."""
    dice = random.Random(seed)
    rows = []
    for way in run("osmium", "tags-filter", "-R", extract, "w/highway", "-f", "opl").output.splitlines():
        nodes = [node[1:] for node in way.rsplit(" N", 1)[1].split(",")]
        for a, b in zip(nodes, nodes[1:]):
            rows += [f"{x},{y},{dice.randint(5, 90)}\n" for x, y in ((a, b), (b, a)) if dice.random() < 0.1]
    return "".join(rows)


def update(case: Case) -> Iterator[Row]:
    what, speeds, scratch = "update, a tenth of the segments", case.folder / "speeds.csv", case.folder / "timed.roads"
    speeds.write_text(speed_file(case.extract, case.seed))
    shutil.copy(case.map, scratch)
    if "command" in case.interfaces:
        ours = case.median_run(case.ours("osm-prep"), "update", scratch, "--speeds", speeds, "--quiet")
        programs = ("osrm-contract", "osrm-customize") if case.programs.osrm else ()
        yield from beside(case, what, PROCESS, ours, {name: [osrm.update(case, name, speeds)] for name in programs})
    if "library" in case.interfaces:
        ours = case.median_run(case.ours("library-prep"), "update", scratch, speeds)
        yield from beside(case, what, LIBRARY, ours, {})
    scratch.unlink()


def scaling(case: Case) -> Iterator[Row]:
    """The report divides these by the road nodes, which are the map's junctions."""
    info = run(case.ours("osm-prep"), "info", case.map).output
    nodes = int(re.findall(r"([\d,]+) +junctions", info)[0].replace(",", ""))
    for what, unit, value in (
        ("preparation's time", "s", case.preparation.seconds),
        ("preparation's memory", "MB", case.preparation.megabytes),
        ("map size", "MB", megabytes([case.map])),
        ("index query", "s", seconds(on_pairs(case, vertex_pairs(case, case.count(100_000)), "index")["index"])),
        ("route with steps", "s", case.in_library([name := "route-steps"], case.seconds)[name]["median"] / 1e6),
    ):
        yield Row(what, case.label, unit, value, how=f"{nodes:,} road nodes", kind=Kind.SCALING, x=nodes)
