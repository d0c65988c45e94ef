"""The chart page's words for what `Natal` says holds across the birth window."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.utils.translation import gettext as _
from numpy.typing import NDArray

from jyotisha.accounts.charts import vocabulary
from jyotisha.accounts.charts.bars import Bar, bar
from jyotisha.accounts.charts.natal import natal_of
from jyotisha.accounts.intake.wording import span, utc_offset
from jyotisha.accounts.models import BirthRevision
from jyotisha.astro.window import Span
from jyotisha.astro.zodiac import LAGNA, MOON, PLANETS

_MINUTE = timedelta(minutes=1)


@dataclass(frozen=True)
class Fact:
    title: str
    runs: list[tuple[str, str]]  # the minutes, and the value during them
    bar: Bar | None = None

    @property
    def changes(self) -> int:
        return len(self.runs) - 1


def _joined(names: Sequence[object]) -> Callable[[list[int]], str]:
    return lambda rulers: " / ".join(str(names[ruler]) for ruler in rulers)


class Stability:
    def __init__(self, revision: BirthRevision) -> None:
        self._revision = revision
        ends = (revision.window_start, revision.window_end)
        self._natal = natal_of(revision)
        self.chart = self._natal.window.chart
        self._clocks_changed = len({end.astimezone(revision.tzinfo).utcoffset() for end in ends}) > 1

    def holds(self, fact: NDArray) -> bool:
        return self._natal.holds(fact)

    def ascendant(self, division: int) -> Fact:
        spans = self._natal.sign_spans(LAGNA, division)
        edges = [*(each.first for each in spans), spans[-1].last + _MINUTE]
        names = [vocabulary.SIGN_ABBREVIATIONS[each.value] for each in spans]
        strip = bar(edges, names, self._revision.instant + _MINUTE / 2, label_width=12)
        return Fact(f"D{division}", self._runs(spans, vocabulary.SIGN_NAMES.__getitem__), strip)

    def other_facts(self, today: float) -> list[Fact]:
        """The Moon and the running dashas, and any other planet that changes sign."""
        natal, planets = self._natal, _joined(vocabulary.BODY_NAMES)
        narayana = natal.window.spans(self.chart.narayana.signs_at(today))
        return [
            *(self._sign(body) for body in PLANETS if body == MOON or not natal.sign_holds(body)),
            self._fact(_("Moon by nakshatra"), natal.nakshatra_spans(), vocabulary.NAKSHATRA_NAMES.__getitem__),
            self._fact(_("Today's mahadasha"), natal.dasha_spans(today, 1), planets),
            self._fact(_("Today's antardasha"), natal.dasha_spans(today, 2), planets),
            self._fact(_("Today's pratyantardasha"), natal.dasha_spans(today, 3), planets),
            self._fact(_("Today's Narayana period"), narayana, _joined(vocabulary.SIGN_NAMES)),
        ]

    def dasha_drift(self) -> int:
        return self._natal.drift_days

    def _sign(self, body: int) -> Fact:
        title = _("%(planet)s by sign") % {"planet": vocabulary.BODY_NAMES[body]}
        return self._fact(title, self._natal.sign_spans(body), vocabulary.SIGN_NAMES.__getitem__)

    def _fact(self, title: str, spans: list[Span], name: Callable[[Any], object]) -> Fact:
        return Fact(title, self._runs(spans, name))

    def _runs(self, spans: list[Span], name: Callable[[Any], object]) -> list[tuple[str, str]]:
        return [(self._minutes(each), str(name(each.value))) for each in spans]

    def _minutes(self, run: Span) -> str:
        first, last = (instant.astimezone(self._revision.tzinfo) for instant in (run.first, run.last))
        text = span(first, last, self._revision.local_time.date())
        if not self._clocks_changed:
            return text
        # A clock time can then name two instants.
        return f"{text} ({' → '.join(dict.fromkeys(utc_offset(end.utcoffset()) for end in (first, last)))})"
