"""Routino's programs."""

from pathlib import Path

from .context import Case, Recorded
from .timing import Word, run_with_memory

TRANSPORTS = {
    "car": ("drive", "motorcar"),
    "truck": ("drive", "hgv"),
    "bike": ("ride", "bicycle"),
    "foot": ("walk", "foot"),
}


def preparation(case: Case) -> Recorded | None:
    programs, folder = case.programs.of("routino"), case.folder / "routino"
    folder.mkdir(exist_ok=True)
    rules = programs.parent / "share" / "routino" / f"tagging-{TRANSPORTS[case.profile][0]}.xml"
    command: list[Word] = [programs / "planetsplitter", f"--dir={folder}", f"--tagging={rules}", "--loggable"]
    is_missing = not (folder / "nodes.mem").exists()
    return case.recorded(folder / "prepare.json", lambda: run_with_memory(*command, case.extract), is_missing)


def files(case: Case) -> list[Path]:
    preparation(case)
    return list((case.folder / "routino").glob("*.mem"))


def command(case: Case, points: list[tuple[str, str]], options: str) -> list[Word]:
    """Points are latitude first."""
    words = [f"--dir={files(case)[0].parent}", f"--transport={TRANSPORTS[case.profile][1]}", *options.split()]
    for number, (lat, lon) in enumerate(points, 1):
        words += [f"--lat{number}={lat}", f"--lon{number}={lon}"]
    return [case.programs.of("routino") / "routino-router", "--quiet", "--output-text", "--output-stdout", *words]
