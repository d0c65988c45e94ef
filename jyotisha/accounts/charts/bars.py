"""A horizontal bar of consecutive segments with one marked instant, for `charts/bar.svg`."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True)
class Bar:
    """Positions are percentages of the width."""

    edges: str  # path data
    labels: list[tuple[float, object]]
    marked_start: float
    marked_width: float
    marker: float


def bar(edges: Sequence[datetime], names: Sequence[object], marked: datetime, label_width: float) -> Bar:
    """Segment `i` runs from `edges[i]` to `edges[i + 1]`; the one that holds `marked` stands out.

    A segment narrower than `label_width` percent goes without its name.
    """

    def percent(instant: datetime) -> float:
        return round((instant - edges[0]) / (edges[-1] - edges[0]) * 100, 2)

    places = [percent(edge) for edge in edges]
    current = sum(edge <= marked for edge in edges[1:-1])
    return Bar(
        edges="".join(f"M{place} 0v1" for place in places[1:-1]),
        labels=[
            (round((start + end) / 2, 2), name)
            for start, end, name in zip(places, places[1:], names, strict=False)
            if end - start >= label_width
        ],
        marked_start=places[current],
        marked_width=round(places[current + 1] - places[current], 2),
        marker=percent(marked),
    )
