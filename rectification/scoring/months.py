"""The calendar months of a life, and how many events of each domain usually fall in them."""

from datetime import date, timedelta

import numpy as np
from numpy.typing import NDArray

from rectification.scoring.evidence import WIDEST_OFFSET, Domain, Period, Window
from rectification.scoring.rules import USUAL_AGES

Floats = NDArray[np.floating]

COLUMN = {domain: index for index, domain in enumerate(Domain)}
EPOCH = date(1970, 1, 1)
YEAR = 365.25


def day_number(day: date) -> int:
    """Days are counted from 1970, like NumPy's; a fraction is a time of day in UTC."""
    return (day - EPOCH).days


def usual_rates(ages: Floats) -> Floats:
    """Events a year, shaped (ages, domains)."""
    return np.stack([np.interp(ages, list(USUAL_AGES[d]), list(USUAL_AGES[d].values())) for d in Domain], axis=1)


class Months:
    """Every month from the birth's to today's."""

    def __init__(self, window: Window, today: date) -> None:
        born = (window.start - WIDEST_OFFSET).date()
        months = np.arange(np.datetime64(born, "M"), np.datetime64(today, "M") + 2)
        self.after_january = months[:-1].astype(int) % 12
        self.edges = months.astype("datetime64[D]").astype(int)
        self.lived = day_number(born), day_number(today) + 1
        self.middles = np.clip((self.edges[:-1] + self.edges[1:]) / 2, *self.lived)
        self.ages = (self.middles - self.lived[0]) / YEAR
        self.expected = usual_rates(self.ages) / 12

    def __len__(self) -> int:
        return len(self.middles)

    def days(self, period: Period) -> tuple[int, int]:
        """The first day of the period that was lived, and the day after the last."""
        return max(day_number(period.start), self.lived[0]), min(day_number(period.end) + 1, self.lived[1])

    def covering(self, period: Period) -> tuple[slice, Floats]:
        """The months that the period touches, and the share of each that it covers."""
        start, stop = self.days(period)
        first, last = self.edges.searchsorted(start, "right") - 1, self.edges.searchsorted(stop)
        starts, stops = self.edges[first:last], self.edges[first + 1 : last + 1]
        return slice(first, last), (np.minimum(stops, stop) - np.maximum(starts, start)) / (stops - starts)

    def period(self, first: int, stop: int) -> Period:
        start, after = (EPOCH + timedelta(days=int(self.edges[index])) for index in (first, stop))
        return Period(start=start, end=after - timedelta(days=1))
