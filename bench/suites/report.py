"""The table of results."""

from dataclasses import dataclass


def figure(number: float) -> str:
    return f"{number:,.0f}" if number >= 100 else f"{number:.3g}"


@dataclass(frozen=True)
class Row:
    """Lower is better, unless the unit is a rate."""

    what: str
    case: str
    unit: str
    ours: float
    peer_name: str = ""
    peer: float | None = None

    @property
    def ratio(self) -> float | None:
        if self.peer is None or self.ours == 0 or self.peer == 0:
            return None
        return self.ours / self.peer if self.unit.endswith("/s") else self.peer / self.ours

    def cells(self) -> list[str]:
        peer = "" if self.peer is None else f"{figure(self.peer)} {self.unit}"
        ratio = "" if self.ratio is None else figure(self.ratio)
        return [self.what, self.case, f"{figure(self.ours)} {self.unit}", self.peer_name, peer, ratio]


def table(rows: list[Row]) -> str:
    lines = [["What", "Map", "osmroute", "Against", "Its figure", "Times better"], ["---"] * 6]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines + [row.cells() for row in rows])
