"""Whether a fact holds across a birth window, and if not, at which minutes it changes."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from numpy.typing import NDArray

from jyotisha.astro.boundaries import change_points
from jyotisha.astro.chart import Chart
from jyotisha.astro.conventions import STANDARD, Conventions
from jyotisha.astro.instants import moment

_MINUTE = timedelta(minutes=1)


@dataclass(frozen=True)
class Span:
    """The minutes from `first` to `last` inclusive, in which a fact has one value (a list if it has rows)."""

    value: Any
    first: datetime
    last: datetime


class Window:
    """Every minute from `first` to `last` inclusive. Any array of `chart` is a fact that it can follow:

    window.spans(window.chart.varga(9)[LAGNA])
    window.changes(window.chart.vimshottari.lords_at(today)[:2])
    """

    def __init__(
        self, first: datetime, last: datetime, lat: float, lon: float, conventions: Conventions = STANDARD
    ) -> None:
        self.chart = Chart.every_minute(first, last, lat, lon, conventions)
        self._first = moment(self.chart.jd[0])

    def spans(self, fact: NDArray) -> list[Span]:
        """The runs of a fact of `(..., minutes)`, in order; a single one if it holds throughout."""
        starts = [0, *change_points(fact).tolist()]
        return [
            Span(fact[..., start].tolist(), self._first + start * _MINUTE, self._first + (end - 1) * _MINUTE)
            for start, end in zip(starts, [*starts[1:], len(self.chart.jd)], strict=True)
        ]

    def changes(self, fact: NDArray) -> list[datetime]:
        """The first minute of each new value."""
        return [self._first + start * _MINUTE for start in change_points(fact).tolist()]
