"""What a suite is given: the programs, and one extract prepared for one profile."""

import json
from collections import defaultdict
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import Any

from .http import Client, serving
from .timing import Run, Word, median_of, run, run_with_memory


class Unavailable(Exception):
    """A suite needs what this run lacks, such as a peer. That is no failure."""


@dataclass(frozen=True)
class Programs:
    ours: Path
    osrm: Path | None
    osrm_profiles: Path | None
    routingkit: Path | None
    routino: Path | None

    def of(self, peer: str) -> Path:
        folder: Path | None = getattr(self, peer)
        if folder is None:
            raise Unavailable(f"--{peer.replace('_', '-')} was not given")
        return folder.absolute()


@dataclass(frozen=True)
class Sample:
    vertex: int
    lat: float
    lon: float

    @property
    def lat_lon(self) -> str:
        return f"{self.lat},{self.lon}"

    @property
    def lon_lat(self) -> str:
        return f"{self.lon},{self.lat}"


@dataclass(frozen=True)
class Recorded:
    """A peer's slow step, perhaps from an earlier run, which the note then says."""

    run: Run
    note: str


@dataclass(eq=False)
class Case:
    programs: Programs
    extract: Path
    profile: str
    seed: int
    work: Path
    interfaces: list[str]
    effort: float
    times_peers: bool
    servers: dict[object, Client] = field(default_factory=dict)
    running: ExitStack = field(default_factory=ExitStack)
    timed: set[Path] = field(default_factory=set)

    @property
    def seconds(self) -> float:
        """For each side of a row."""
        return 0.4 * self.effort

    def count(self, on_small: int, on_large: int | None = None) -> int:
        return max(3, round(self.effort * (on_large if on_large and self.is_large else on_small)))

    @property
    def name(self) -> str:
        return self.extract.name.split(".")[0]

    @property
    def label(self) -> str:
        return f"{self.name}, {self.profile}"

    @property
    def is_large(self) -> bool:
        return self.extract.stat().st_size > 10e6

    @cached_property
    def folder(self) -> Path:
        folder = self.work / f"{self.name}-{self.profile}"
        folder.mkdir(parents=True, exist_ok=True)
        return folder

    def ours(self, program: str) -> Path:
        return self.programs.of("ours") / program

    def prep_command(self, output: Path) -> list[Word]:
        return [self.ours("osm-prep"), self.extract, "--quiet", "--profile", self.profile, "-o", output]

    def median_run(self, *command: Word) -> Run:
        return median_of(lambda: run_with_memory(*command))

    @cached_property
    def preparation(self) -> Run:
        return self.median_run(*self.prep_command(self.folder / "map.roads"))

    @property
    def map(self) -> Path:
        _ = self.preparation
        return self.folder / "map.roads"

    def recorded(self, record: Path, step: Callable[[], Run], is_needed: bool) -> Recorded | None:
        """Runs a peer's slow step if it is needed or --time-peers asks, and keeps its figures for later runs."""
        if (is_needed or self.times_peers) and record not in self.timed:
            done = step()
            record.write_text(json.dumps([done.seconds, done.megabytes, str(date.today())]))
            self.timed.add(record)
        if not record.exists():
            return None
        seconds, megabytes, day = json.loads(record.read_text())
        return Recorded(Run(seconds, megabytes), "" if record in self.timed else f", from an earlier run on {day}")

    def warm(self, start: "Starter") -> Client:
        """A server that runs on until `stop_servers`."""
        if start not in self.servers:
            self.servers[start] = self.running.enter_context(start(self))
        return self.servers[start]

    def stop_servers(self) -> None:
        self.servers.clear()
        self.running.close()

    @cached_property
    def requests(self) -> dict[str, list[str]]:
        """Each workload's, as lines of JSON."""
        found = defaultdict(list)
        for line in run(self.ours("service-bench"), self.map, self.profile, self.seed, "print").output.splitlines():
            name, request = line.split(" ")
            found[name].append(request)
        return found

    def in_library(self, names: list[str], *budget: Word) -> dict[str, Any]:
        return benchmarks(names, self.ours("service-bench"), self.map, self.profile, self.seed, *budget)

    def route_command(self, *words: Word) -> list[Word]:
        return [self.ours("osm-route"), "--map", self.map, *words]

    def samples(self, count: int) -> list[Sample]:
        lines = run(self.ours("sample-points"), self.map, self.profile, count, self.seed).output.split()
        return [Sample(int(vertex), float(lat), float(lon)) for vertex, lat, lon in (line.split(",") for line in lines)]

    def pairs(self, count: int) -> list[tuple[Sample, Sample]]:
        samples = self.samples(2 * count)
        return list(zip(samples[::2], samples[1::2]))


Starter = Callable[[Case], AbstractContextManager[Client]]


def our_server(case: Case, *options: str) -> AbstractContextManager[Client]:
    limits = ["--max-table-size", "10000", "--max-url", "1000000"]
    return serving(case.ours("osm-serve"), case.map, "--threads", "1", *limits, *options)


def benchmarks(names: list[str], *command: Word, stdin: str = "") -> dict[str, Any]:
    """The results of a Google Benchmark program, by name."""
    options = [f"--benchmark_filter=^({'|'.join(names)})/", "--benchmark_format=json"]
    results = json.loads(run(*command, *options, stdin=stdin).output)["benchmarks"]
    return {result["name"].split("/")[0]: result for result in results}


def require_same(*weight_sums: float) -> None:
    if len({round(total) for total in weight_sums}) != 1:
        raise RuntimeError(f"the searches disagree: their weights add up to {weight_sums}")
