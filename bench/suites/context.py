"""What a suite is given: the programs, and one extract prepared for one profile."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from .timing import Word, run


class PeerAbsent(Exception):
    """A suite needs a peer whose programs were not given."""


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
            raise PeerAbsent(f"--{peer.replace('_', '-')} was not given")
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
class Case:
    programs: Programs
    extract: Path
    profile: str
    seed: int
    work: Path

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

    @cached_property
    def map(self) -> Path:
        run(*self.prep_command(self.folder / "map.roads"))
        return self.folder / "map.roads"

    def route_command(self, *words: Word) -> list[Word]:
        return [self.ours("osm-route"), "--map", self.map, *words]

    def samples(self, count: int) -> list[Sample]:
        lines = run(self.ours("sample-points"), self.map, self.profile, count, self.seed).output.split()
        return [Sample(int(vertex), float(lat), float(lon)) for vertex, lat, lon in (line.split(",") for line in lines)]

    def pairs(self, count: int) -> list[tuple[Sample, Sample]]:
        samples = self.samples(2 * count)
        return list(zip(samples[::2], samples[1::2]))
