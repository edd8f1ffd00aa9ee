"""OSRM, set up so that the comparison is fair."""

import os
import re
import shutil
from contextlib import AbstractContextManager
from pathlib import Path

from .context import Case, Recorded
from .http import Client, serving
from .timing import Run, median_of, run, run_with_memory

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


def preparation(case: Case) -> list[Recorded | None]:
    """Extraction and contraction. Data that was made elsewhere has no figures."""
    hierarchy = base(case).with_suffix(".osrm.hsgr")
    return [
        case.recorded(hierarchy.with_name("extract.json"), lambda: extract(case), not hierarchy.exists()),
        case.recorded(hierarchy.with_name("contract.json"), lambda: contract(case), not hierarchy.exists()),
    ]


def prepared(case: Case) -> Path:
    preparation(case)
    return base(case)


def update(case: Case, program: str, speeds: Path) -> Recorded | None:
    """Contracting again takes as long as preparing, so it waits for --time-peers or for a run that prepares."""
    folder, programs = prepared(case).parent, case.programs.of("osrm")

    def on_a_copy() -> Run:  # The tools rewrite their files.
        copy = shutil.copytree(folder, case.folder / "osrm-updated", dirs_exist_ok=True)
        if program == "osrm-customize":
            run(programs / "osrm-partition", copy / "map.osrm")
        done = median_of(lambda: run_with_memory(programs / program, copy / "map.osrm", "--segment-speed-file", speeds))
        shutil.rmtree(copy)
        return done

    record = folder / f"update-{program}.json"
    is_needed = folder / "contract.json" in case.timed or (program == "osrm-customize" and not record.exists())
    return case.recorded(record, on_a_copy, is_needed)


def files(case: Case) -> list[Path]:
    """Those that osrm-routed loads for CH."""
    kinds = "datasource_names ebg_nodes edges fileIndex geometry hsgr icd maneuver_overrides names nbg_nodes"
    kinds += " properties ramIndex timestamp tld tls turn_duration_penalties turn_weight_penalties"
    return [prepared(case).with_suffix(f".osrm.{kind}") for kind in kinds.split()]


def server(case: Case, *more: str) -> AbstractContextManager[Client]:
    program = case.programs.of("osrm") / "osrm-routed"
    limits = [f"--max-{service}-size=20000" for service in ("table", "trip", "matching", "viaroute")]
    options = ["--algorithm=ch", "--threads=1", "--ip=127.0.0.1", "--verbosity=ERROR", *limits, *more]
    return serving(program, prepared(case), *options, environment={"DISABLE_ACCESS_LOGGING": "1"})
