#!/usr/bin/python3
"""Runs the benchmarks briefly with no peers. It checks that rows appear, and never what they say of speed."""

import os
import subprocess
import tempfile
import unittest
from dataclasses import replace
from pathlib import Path

from suites import SPEED, report
from suites.report import Kind, Row
from suites.workloads import WORKLOADS

HERE = Path(__file__).resolve().parent
HELSINKI = HERE.parent / "data" / "helsinki.osm.pbf"


class Run(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(dir=".")))

    def bench(self, status: int, *words: str | Path) -> str:
        places: list[str | Path] = ["--bin", os.environ["OSMROUTE_PROGRAM_DIR"], "--work", self.folder]
        command = [HERE / "run.py", *places, "--out", self.folder, "--profiles=car", "--effort=0.02", *words]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stdout

    def test_times_every_workload_through_every_interface(self) -> None:
        output = self.bench(0, HELSINKI)
        rows = report.read(self.folder / "rows.jsonl")
        self.assertEqual({row.suite for row in rows} | {"cold", "threads"}, set(SPEED))  # Those need a disk and cores.
        for work in WORKLOADS:
            for how in ["library", "HTTP"] + ["whole process"] * (work.options is not None):
                self.assertIn(f"| {work.what} | {how},", output)
        self.assertTrue((self.folder / "rank-helsinki-car.png").exists())

    def test_goes_on_after_a_failure(self) -> None:
        output = self.bench(1, HELSINKI, "--only=index,nearest", "--interfaces=library", "--routingkit", self.folder)
        self.assertIn("FAILED: index on helsinki, car", output)
        self.assertIn("| nearest | library,", output)

    def test_redraws_and_lists_the_worst_first(self) -> None:
        small = Row("size", "small, car", "MB", 1, kind=Kind.SCALING, x=10)
        for row in (
            Row("slow", "small, car", "s", 1, "peer", 1.9),
            Row("quick", "small, car", "s", 1, "peer", 2.1),
            Row("slowest", "small, car", "requests/s", 1, "peer", 4),
            replace(small, case="large, car", ours=15, x=100),
            small,
        ):
            report.append(self.folder / "rows.jsonl", row)
        output = self.bench(0, "--redraw", self.folder)
        self.assertRegex(output, r"as the map: 1 of 1 rows\n\n.*\n.*\n.*large, car.*grows 1.50 times")
        self.assertRegex(output, r"speed: 2 of 3 rows\n\n.*\n.*\n\| slowest .* 0.25 \|\n\| slow .* 1.9 \|\n\n")
        self.assertEqual({file.name for file in self.folder.glob("*.png")}, {"ratios.png", "scaling.png"})


if __name__ == "__main__":
    unittest.main()
