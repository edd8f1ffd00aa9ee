"""Start-up and first queries with the map out of the file cache. The programs themselves stay in it."""

import os
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from itertools import islice
from pathlib import Path
from statistics import median

from . import osrm, routino
from .context import Case, Unavailable, our_server
from .features import processes, raced
from .http import Client, from_start
from .report import Row
from .timing import Answer, Question, race, run
from .workloads import STEPS

FIRST_QUERIES = 20
Times = tuple[float, float] | None


def evict(files: list[Path]) -> None:
    for file in files:
        with file.open("rb") as opened:
            os.fsync(opened.fileno())  # Dirty pages would stay.
            os.posix_fadvise(opened.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
    if pages := sum(map(int, run("fincore", "--noheadings", "--output", "PAGES", *files).output.split())):
        raise Unavailable(f"{pages} pages of {files[0].parent} stay cached; is it in use, or on a disk in memory?")


def after_evicting(files: list[Path], side: Callable[[Question], Answer]) -> Callable[[Question], Answer]:
    def cold_side(question: Question) -> Answer:
        evict(files)
        return side(question)

    return cold_side


def process(case: Case) -> Iterator[Row]:
    ours, peers = processes(case, STEPS)
    for name, side in peers.items():
        peers[name] = after_evicting((routino if name.startswith("Routino") else osrm).files(case), side)
    yield from raced(case, STEPS, "whole process with a cold cache", after_evicting([case.map], ours), peers)


def server(case: Case, is_cold: bool, *options: str) -> Iterator[Row]:
    def side(start: Callable[..., AbstractContextManager[Client]], files: list[Path]) -> Callable[[list[str]], Times]:
        def timed(paths: list[str]) -> Times:
            return from_start(start(case, *options), paths)

        return after_evicting(files, timed) if is_cold else timed

    sides = [side(our_server, [case.map])] + ([side(osrm.server, osrm.files(case))] if case.programs.osrm else [])
    urls = (STEPS.url(case, request) for request in STEPS.requests(case))
    results = race(sides, iter(lambda: list(islice(urls, 1 + FIRST_QUERIES)), []), case.seconds)
    how = f"{' '.join(['HTTP', *options])} with a {'cold' if is_cold else 'warm'} cache, median of {len(results[0])}"
    peer = " ".join(["osrm-routed", *options]) if case.programs.osrm else ""
    for part, what in enumerate(("server's start and first route", f"mean of its next {FIRST_QUERIES} routes")):
        ours, *theirs = (median(times[part] for times in each) for each in results)
        yield Row(what, case.label, "s", ours, peer, theirs[0] if theirs else None, how)


def first_answers(case: Case) -> Iterator[Row]:
    case.stop_servers()  # Pages that a server has mapped cannot be evicted.
    if "command" in case.interfaces:
        yield from process(case)
    if "http" in case.interfaces:
        yield from server(case, True, "--mmap")
        yield from server(case, True)
        yield from server(case, False)
