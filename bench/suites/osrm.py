"""OSRM, set up so that the comparison is fair."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .context import Case
from .http import Client, serving
from .timing import Run, run_with_memory

PROFILES = {"car": "car.lua", "truck": "car.lua", "bike": "bicycle.lua", "foot": "foot.lua"}


def base(case: Case) -> Path:
    (case.folder / "osrm").mkdir(exist_ok=True)
    return case.folder / "osrm" / "map.osrm"


def extract(case: Case) -> Run:
    """Without the profile's excludable classes, which multiply the time of contraction."""
    program = case.programs.of("osrm") / "osrm-extract"
    profiles = case.programs.of("osrm_profiles")
    folder = base(case).parent
    for name, target in (("lib", profiles / "lib"), ("map.osm.pbf", case.extract)):
        (folder / name).unlink(missing_ok=True)
        os.symlink(target, folder / name)
    text = (profiles / PROFILES[case.profile]).read_text()
    plain = re.sub(r"excludable = Sequence\s*\{(\s*(--.*|Set\s*\{[^}]*\},?))*\s*\}", "excludable = Sequence {}", text)
    (folder / "profile.lua").write_text(plain)
    (folder / "map.osrm.hsgr").unlink(missing_ok=True)
    return run_with_memory(program, "-p", folder / "profile.lua", folder / "map.osm.pbf")


def contract(case: Case) -> Run:
    return run_with_memory(case.programs.of("osrm") / "osrm-contract", base(case))


def prepared(case: Case) -> Path:
    """Reuses the work of an earlier suite or run."""
    if not base(case).with_suffix(".osrm.hsgr").exists():
        extract(case)
        contract(case)
    return base(case)


def served_bytes(case: Case) -> int:
    """The size of the files that osrm-routed loads for CH."""
    kinds = "datasource_names ebg_nodes edges fileIndex geometry hsgr icd maneuver_overrides names nbg_nodes"
    kinds += " properties ramIndex timestamp tld tls turn_duration_penalties turn_weight_penalties"
    return sum(prepared(case).with_suffix(f".osrm.{kind}").stat().st_size for kind in kinds.split())


@contextmanager
def server(case: Case) -> Iterator[Client]:
    program = case.programs.of("osrm") / "osrm-routed"
    limits = [f"--max-{service}-size=20000" for service in ("table", "trip", "matching", "viaroute")]
    options = ["--algorithm=ch", "--threads=1", "--ip=127.0.0.1", "--verbosity=ERROR", *limits]
    with serving(program, prepared(case), *options, environment={"DISABLE_ACCESS_LOGGING": "1"}) as client:
        yield client
