"""Runs programs and measures them."""

import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

Word = str | Path | int | float
Question = TypeVar("Question")
Answer = TypeVar("Answer")


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    output: str = ""
    status: int = 0


def run(*command: Word, stdin: str = "", statuses: Sequence[int] = (0,), keep_output: bool = True) -> Run:
    """The wall time of a whole process. Its peak memory is measured only by `run_with_memory`."""
    with tempfile.TemporaryFile("w+") as given, tempfile.TemporaryFile("w+") as output:
        given.write(stdin)
        given.seek(0)
        words, sink = [str(word) for word in command], output.fileno() if keep_output else subprocess.DEVNULL
        start = time.perf_counter()
        done = subprocess.run(words, stdin=given, stdout=sink, stderr=subprocess.PIPE, text=True, check=False)
        seconds = time.perf_counter() - start
        if done.returncode not in statuses:
            raise RuntimeError(f"{command[0]} failed with status {done.returncode}: {done.stderr[-2000:]}")
        output.seek(0)
        return Run(seconds, 0, output.read(), done.returncode)


def median_of(measure: Callable[[], Run]) -> Run:
    """Of five runs, or of as many as start within ten seconds."""
    runs: list[Run] = []
    while len(runs) < 5 and sum(done.seconds for done in runs) < 10:
        runs.append(measure())
    return sorted(runs, key=lambda done: done.seconds)[len(runs) // 2]


def run_with_memory(*command: Word) -> Run:
    """A child of Python would inherit its peak, so the small GNU time stands between them."""
    os.sync()
    with tempfile.NamedTemporaryFile("r") as report:
        done = run("/usr/bin/time", "-f", "%M", "-o", report.name, *command)
        return Run(done.seconds, int(report.read()) * 1024 / 1e6)


def seconds_to_answer(*command: Word) -> float | None:
    """Nothing where a router's status says that there is no route."""
    done = run(*command, statuses=(0, 1), keep_output=False)
    return None if done.status else done.seconds


def race(
    sides: Sequence[Callable[[Question], Answer | None]], questions: Iterable[Question], seconds_a_side: float
) -> list[list[Answer]]:
    """Puts each question to each side in turn until the time is up, and returns each side's answers.

    A question counts only if all answer it, and the first only warms up. Slow sides get more time, to reach three.
    """
    rounds: list[list[Answer]] = []
    start, budget = time.perf_counter(), seconds_a_side * len(sides)
    for asked, question in enumerate(questions, 1):
        answers = [answer for side in sides if (answer := side(question)) is not None]
        if len(answers) == len(sides):
            rounds.append(answers)
        spent = time.perf_counter() - start
        if spent > budget * (1 if len(rounds) > 3 else 3) and (len(rounds) > 1 or asked >= 20):
            break
    if len(rounds) < 2:
        raise RuntimeError("too few requests were answered by every side")
    return [list(answers) for answers in zip(*rounds[1:])]
