"""A dasha system as a bar of a lifetime and a list of its periods."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime

from jyotisha.accounts.charts import vocabulary
from jyotisha.accounts.charts.bars import Bar, bar
from jyotisha.accounts.models import BirthRevision
from jyotisha.astro.chart import Chart
from jyotisha.astro.instants import YEAR, julian_day
from jyotisha.astro.narayana import Narayana
from jyotisha.astro.periods import Period
from jyotisha.astro.vimshottari import Vimshottari

_YEARS_SHOWN = 90


@dataclass(frozen=True)
class Row:
    name: object
    start: date
    end: date
    running: bool
    parts: list["Row"]


@dataclass(frozen=True)
class Timeline:
    bar: Bar
    rows: list[Row]

    @property
    def running(self) -> list[Row]:
        """Today's period at each level."""
        found, rows = [], self.rows
        while rows:
            found.append(next(row for row in rows if row.running))
            rows = found[-1].parts
        return found


def _timeline(
    dasha: Vimshottari | Narayana,
    depth: int,
    names: Sequence[object],
    short_names: Sequence[object],
    revision: BirthRevision,
    now: datetime,
) -> Timeline:
    def row(period: Period) -> Row:
        level, start = len(period.rulers), max(period.start, revision.instant)
        running = period.start <= now < period.end
        # Every main period opens; below that, only the running one does.
        opens = level == 1 or (running and level < depth)
        touching = dasha.periods(level + 1, julian_day(start), julian_day(period.end)) if opens else []
        parts = [row(part) for part in touching if part.rulers[:level] == period.rulers]
        first_day, last_day = (instant.astimezone(revision.tzinfo).date() for instant in (start, period.end))
        return Row(names[period.rulers[-1]], first_day, last_day, running, parts)

    birth = julian_day(revision.instant)
    main = dasha.periods(1, birth, max(birth + _YEARS_SHOWN * YEAR, julian_day(now) + 1))
    edges = [revision.instant, *(period.end for period in main)]
    labels = [short_names[period.rulers[0]] for period in main]
    return Timeline(bar(edges, labels, now, label_width=7), [row(period) for period in main])


def vimshottari_timeline(chart: Chart, revision: BirthRevision, now: datetime) -> Timeline:
    return _timeline(chart.vimshottari, 3, vocabulary.BODY_NAMES, vocabulary.BODY_ABBREVIATIONS, revision, now)


def narayana_timeline(chart: Chart, revision: BirthRevision, now: datetime) -> Timeline:
    return _timeline(chart.narayana, 2, vocabulary.SIGN_NAMES, vocabulary.SIGN_ABBREVIATIONS, revision, now)
