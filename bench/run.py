#!/usr/bin/python3
"""Times every feature through every interface, beside each peer whose programs it is given.

It prints one table and then the rows that miss their aim, and draws the plots.
"""

import argparse
import random
import signal
import sys
import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from itertools import product
from pathlib import Path

from suites import QUALITY, SPEED, SUITES, plot, report
from suites.context import Case, Programs, Unavailable
from suites.osrm import PROFILES

INTERFACES = ["library", "command", "http"]


def names_of(known: Iterable[str], groups: Mapping[str, Iterable[str]]) -> Callable[[str], list[str]]:
    def names(text: str) -> list[str]:
        found = [name for word in text.split(",") for name in groups.get(word, [word])]
        if unknown := [name for name in found if name not in known]:
            raise argparse.ArgumentTypeError(f"there is no {unknown[0]}; choose from {', '.join([*groups, *known])}")
        return found

    return names


def parse_arguments() -> argparse.Namespace:
    epilog = f"The suites of speed: {', '.join(SPEED)}. Those of quality: {', '.join(QUALITY)}."
    parser = argparse.ArgumentParser(description=__doc__, epilog=epilog)
    add = parser.add_argument
    suites = names_of(SUITES, {"speed": SPEED, "quality": QUALITY})
    build = Path(__file__).resolve().parent.parent / "build"
    add("extracts", nargs="*", type=Path, metavar="EXTRACT.osm.pbf")
    add("--only", type=suites, default="speed", metavar="SUITE,...", help="also speed (the default) or quality")
    add("--skip", type=suites, default=[], metavar="SUITE,...")
    add("--interfaces", type=names_of(INTERFACES, {}), default=INTERFACES, help="default: library,command,http")
    add("--profiles", type=names_of(PROFILES, {}), default="car,bike,foot", help="default: car,bike,foot")
    add("--seed", type=int, default=random.randrange(1_000_000), help="default: a fresh one")
    add("--effort", type=float, default=1, help="multiplies the time or the requests of each row")
    add("--time-peers", action="store_true", help="time the peers' preparation and update even if their data is there")
    add("--bin", type=Path, default=build / "bin", metavar="DIR", help="our programs")
    add("--work", type=Path, default=build / "bench-work", metavar="DIR", help="for maps and the peers' data")
    add("--out", type=Path, metavar="DIR", help="for rows.jsonl and the plots; default: a new folder in WORK/results")
    add("--redraw", type=Path, metavar="DIR", help="time nothing, but print and draw the rows of an earlier run")
    add("--osrm", type=Path, metavar="DIR", help="holds osrm-extract, osrm-routed and the rest")
    add("--osrm-profiles", type=Path, metavar="DIR", help="holds car.lua, bicycle.lua and foot.lua")
    add("--routingkit", type=Path, metavar="DIR", help="holds run_dijkstra and the rest")
    add("--routino", type=Path, metavar="DIR", help="holds planetsplitter and routino-router")
    given = parser.parse_args()
    if bool(given.extracts) == bool(given.redraw):
        parser.error("give either extracts or --redraw")
    for file in given.extracts or [given.redraw / "rows.jsonl"]:
        if not file.is_file():
            parser.error(f"there is no file {file}")
    return given


def run_case(case: Case, names: list[str], rows: Path, notes: list[str]) -> bool:
    """Returns whether no suite failed."""
    is_whole = True
    for name in names:
        start = time.monotonic()
        try:
            for row in SUITES[name](case):
                kind = report.Kind.OTHER if name in QUALITY else row.kind
                report.append(rows, replace(row, kind=kind, suite=name, seed=case.seed))
                print(" | ".join(row.cells()), file=sys.stderr)
            print(f"# {name} on {case.label} took {time.monotonic() - start:.1f} s", file=sys.stderr)
        except Unavailable as lack:
            notes.append(f"Left out: {name} on {case.label}, as {lack}")
        except Exception as error:
            notes.append(f"FAILED: {name} on {case.label}: {type(error).__name__}: {error}")
            print(notes[-1], file=sys.stderr)
            case.stop_servers()  # One may be dead, or still busy.
            is_whole = False
    return is_whole


def measure(given: argparse.Namespace, rows: Path, notes: list[str]) -> bool:
    programs = Programs(given.bin, given.osrm, given.osrm_profiles, given.routingkit, given.routino)
    absent = [peer for peer in ("osrm", "routingkit", "routino") if not getattr(programs, peer)]
    notes += [f"No rows against {peer}: --{peer} was not given" for peer in absent]
    names = [name for name in SUITES if name in given.only and name not in given.skip]
    is_whole = True
    for extract, profile in product(given.extracts, given.profiles):
        settings = given.seed, given.work.absolute(), given.interfaces, given.effort, given.time_peers
        case = Case(programs, extract.absolute(), profile, *settings)
        with case.running:
            is_whole &= run_case(case, names, rows, notes)
    return is_whole


def main() -> None:
    given = parse_arguments()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    folder = given.redraw or given.out or given.work / "results" / f"{time.strftime('%Y%m%d-%H%M%S')}-{given.seed}"
    folder.mkdir(parents=True, exist_ok=True)
    file = folder / "rows.jsonl"
    file.touch()
    notes = [f"The rows and plots are in {folder}"]
    try:
        is_whole = bool(given.redraw) or measure(given, file, notes)
    except KeyboardInterrupt:
        notes.append("Stopped before the end")
        is_whole = False
    rows = report.read(file)
    print(report.summary(rows), "", *notes, sep="\n", flush=True)
    plot.draw_all(rows, folder)
    sys.exit(0 if is_whole else 1)


if __name__ == "__main__":
    main()
