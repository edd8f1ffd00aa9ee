"""Rows of results, the file that keeps them, and the table."""

import json
from dataclasses import asdict, dataclass, replace
from enum import StrEnum
from pathlib import Path

WANTED_RATIO = 2
WANTED_GROWTH = 1.3
SMALLER_UNITS = {"s": ("ms", "µs", "ns", "ps"), "MB": ("kB", "bytes")}


class Kind(StrEnum):
    SPEED = "speed"  # Against a peer, if any.
    OTHER = "other"  # A size, a quality, or a speed against a baseline of our own.
    RANK = "rank"  # A point of the plot by trip length, which `x` holds.
    SCALING = "scaling"  # `x` holds the map's road nodes.


def figure(number: float) -> str:
    return f"{number:,.0f}" if number >= 100 else f"{number:.3g}"


def with_unit(number: float, unit: str) -> str:
    for smaller in SMALLER_UNITS.get(unit, ()):
        if number < 1:
            number, unit = 1000 * number, smaller
    return f"{figure(number)} {unit}".strip()


@dataclass(frozen=True)
class Row:
    """Lower is better, unless the unit is a rate."""

    what: str
    case: str
    unit: str
    ours: float
    peer_name: str = ""
    peer: float | None = None
    how: str = ""
    kind: Kind = Kind.SPEED
    x: float = 0
    suite: str = ""
    seed: int = 0

    @property
    def ratio(self) -> float | None:
        if not self.peer or not self.ours:
            return None
        return self.ours / self.peer if self.unit.endswith("/s") else self.peer / self.ours

    def cells(self) -> list[str]:
        peer = "" if self.peer is None else with_unit(self.peer, self.unit)
        ratio = "" if self.ratio is None else figure(self.ratio)
        if self.kind == Kind.SCALING and self.ratio:
            ratio = f"grows {1 / self.ratio:.2f} times"
        return [self.what, self.how, self.case, with_unit(self.ours, self.unit), self.peer_name, peer, ratio]


def append(file: Path, row: Row) -> None:
    with file.open("a") as lines:
        print(json.dumps(asdict(row)), file=lines)


def read(file: Path) -> list[Row]:
    return [Row(**json.loads(line)) for line in file.read_text().splitlines()]


def growth(rows: list[Row]) -> list[Row]:
    """Each scaling figure for one road node, against that of the smallest map of its profile."""
    smallest: dict[tuple[str, str], Row] = {}
    found = []
    for row in sorted((row for row in rows if row.kind == Kind.SCALING), key=lambda row: (row.what, row.x)):
        each = replace(row, what=f"{row.what} per road node", ours=row.ours / row.x)
        first = smallest.setdefault((row.what, row.case.split()[-1]), each)
        found.append(each if each is first else replace(each, peer_name=first.case, peer=first.ours))
    return found


def table(rows: list[Row]) -> str:
    lines = [["What", "How", "Map", "osmroute", "Against", "Its figure", "Times better"], ["---"] * 7]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines + [row.cells() for row in rows])


def summary(rows: list[Row]) -> str:
    """The table, then the rows that miss their aim, worst first."""
    seeds = ", ".join(map(str, sorted({row.seed for row in rows})))
    parts = [f"Seed {seeds}", table([row for row in rows if row.kind != Kind.RANK] + growth(rows))]
    for title, judged, least in (
        (f"Growing more than {WANTED_GROWTH} times as fast as the map", growth(rows), 1 / WANTED_GROWTH),
        (f"Under {WANTED_RATIO} times a peer's speed", [row for row in rows if row.kind == Kind.SPEED], WANTED_RATIO),
    ):
        if ranked := sorted((row for row in judged if row.ratio), key=lambda row: row.ratio or 0):
            missed = [row for row in ranked if (row.ratio or 0) < least]
            parts.append(f"{title}: {len(missed)} of {len(ranked)} rows" + (f"\n\n{table(missed)}" if missed else ""))
    return "\n\n".join(parts)
