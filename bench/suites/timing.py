"""Runs programs and measures them."""

import os
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

Word = str | Path | int | float


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    output: str


def run(*command: Word, stdin: str = "", check: bool = True, keep_output: bool = True) -> Run:
    """The wall time of a whole process. Its peak memory is measured only by `run_with_memory`."""
    with tempfile.TemporaryFile("w+") as given, tempfile.TemporaryFile("w+") as output:
        given.write(stdin)
        given.seek(0)
        start = time.perf_counter()
        done = subprocess.run(
            [str(word) for word in command], stdin=given, stdout=output, stderr=subprocess.PIPE, text=True, check=False
        )
        seconds = time.perf_counter() - start
        if check and done.returncode != 0:
            raise RuntimeError(f"{command[0]} failed with status {done.returncode}: {done.stderr[-2000:]}")
        output.seek(0)
        return Run(seconds, 0, output.read() if keep_output else "")


def run_with_memory(*command: Word) -> Run:
    """A child of Python would inherit its peak, so the small GNU time stands between them."""
    os.sync()
    with tempfile.NamedTemporaryFile("r") as report:
        done = run("/usr/bin/time", "-f", "%M", "-o", report.name, *command)
        return Run(done.seconds, int(report.read()) * 1024 / 1e6, done.output)
