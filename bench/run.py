#!/usr/bin/python3
"""Times osmroute beside each peer whose programs it is given, and prints one table."""

import argparse
import random
import sys
from pathlib import Path

from suites import SUITES
from suites.context import Case, PeerAbsent, Programs
from suites.report import Row, table


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("extracts", nargs="+", type=Path, metavar="EXTRACT.osm.pbf")
    parser.add_argument("--only", help="suites to run, of: " + ",".join(SUITES))
    parser.add_argument("--profiles", default="car", help="default: car")
    parser.add_argument("--seed", type=int, default=random.randrange(1_000_000), help="default: a fresh one")
    build = Path(__file__).resolve().parent.parent / "build"
    parser.add_argument("--bin", type=Path, default=build / "bin", help="our programs")
    parser.add_argument("--work", type=Path, default=build / "bench-work", help="for prepared maps and plots")
    parser.add_argument("--osrm", type=Path, metavar="DIR", help="holds osrm-extract, osrm-routed and the rest")
    parser.add_argument("--osrm-profiles", type=Path, metavar="DIR", help="holds car.lua, bicycle.lua and foot.lua")
    parser.add_argument("--routingkit", type=Path, metavar="DIR", help="holds run_dijkstra and the rest")
    parser.add_argument("--routino", type=Path, metavar="DIR", help="holds planetsplitter and routino-router")
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    names = arguments.only.split(",") if arguments.only else list(SUITES)
    if unknown := [name for name in names if name not in SUITES]:
        sys.exit(f"there is no suite {unknown[0]}; choose from {','.join(SUITES)}")
    programs = Programs(arguments.bin, arguments.osrm, arguments.osrm_profiles, arguments.routingkit, arguments.routino)
    rows: list[Row] = []
    for extract in arguments.extracts:
        for profile in arguments.profiles.split(","):
            case = Case(programs, extract.absolute(), profile, arguments.seed, arguments.work.absolute())
            for name in names:
                try:
                    for row in SUITES[name](case):
                        print(" | ".join(row.cells()), file=sys.stderr, flush=True)
                        rows.append(row)
                except PeerAbsent as absent:
                    print(f"{name}: not run to the end, as {absent}", file=sys.stderr)
    print(f"Seed {arguments.seed}\n\n{table(rows)}")


if __name__ == "__main__":
    main()
