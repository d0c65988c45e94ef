"""A matter's windows, drawn on a line of time. Places are percentages of the width, so text keeps its size."""

from datetime import date, timedelta
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.formats import date_format
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import pgettext, pgettext_lazy

from consult.answers.names import first_whole_month
from jyotisha.judgement.findings import Tone
from jyotisha.judgement.results import MatterJudgement, Window

_TONES = {
    Tone.SUPPORTIVE: pgettext_lazy("window", "supportive"),
    Tone.MIXED: pgettext_lazy("window", "mixed"),
    Tone.DEMANDING: pgettext_lazy("window", "demanding"),
}
_MONTHS_BETWEEN_TICKS = (1, 3, 6, 12, 24, 60, 120, 240, 600)
_MOST_TICKS = 7
# Widths in percent, as they are on a phone.
_RANK_WIDTH = 5.0
_YEAR_WIDTH = 9.0
_THINNEST_BAR = 1.5


class _Scale(NamedTuple):
    start: date
    stop: date

    def place(self, day: date) -> float:
        return round(min(max((day - self.start) / (self.stop - self.start), 0), 1) * 100, 2)


def render_timeline(judgement: MatterJudgement, today: date, most: int | None = None) -> SafeString:
    """Draws the best `most` windows, or all. It is empty when there are none."""
    windows = judgement.windows[:most]
    if not windows:
        return mark_safe("")
    scale = _Scale(judgement.start, judgement.end + timedelta(1))
    bars = [_bar(window, scale) for window in windows]
    rank_places = _kept_apart([left + width / 2 for left, width in bars])
    context = {
        "windows": [
            {"left": left, "width": width, "rank_place": rank_place, "tone": window.tone}
            | {"months": _months(window.start, window.end), "tone_name": _TONES[window.tone]}
            for window, (left, width), rank_place in zip(windows, bars, rank_places, strict=True)
        ],
        "whole": _months(judgement.start, judgement.end),
        "ticks": _ticks(scale),
        "today": scale.place(today) if judgement.start <= today <= judgement.end else None,
    }
    return mark_safe(render_to_string("consult/timeline.html", context))


def _bar(window: Window, scale: _Scale) -> tuple[float, float]:
    left = scale.place(window.start)
    width = max(round(scale.place(window.end + timedelta(1)) - left, 2), _THINNEST_BAR)
    return min(left, 100 - width), width


def _kept_apart(places: list[float]) -> list[float]:
    """Moves labels aside just enough for none to touch another or an edge."""
    moved, order = list(places), sorted(range(len(places)), key=places.__getitem__)
    limit = -_RANK_WIDTH / 2
    for each in order:
        limit = moved[each] = max(moved[each], limit + _RANK_WIDTH)
    limit = 100 + _RANK_WIDTH / 2
    for each in reversed(order):
        limit = moved[each] = round(min(moved[each], limit - _RANK_WIDTH), 2)
    return moved


def _ticks(scale: _Scale) -> list[tuple[float, str]]:
    first, last = (day.year * 12 + day.month - 1 for day in scale)
    step = next(step for step in _MONTHS_BETWEEN_TICKS if last - first <= step * _MOST_TICKS)
    days = (date(month // 12, month % 12 + 1, 1) for month in range(first, last + 1) if month % step == 0)
    ticks = [(scale.place(day), _tick_name(day)) for day in days if scale.start <= day < scale.stop]
    return [(place, name if place <= 100 - _YEAR_WIDTH else "") for place, name in ticks]


def _tick_name(day: date) -> str:
    return str(day.year) if day.month == 1 else date_format(day, pgettext("timeline month", "M"))


def _months(start: date, end: date) -> str:
    start = first_whole_month(start, end)
    full = pgettext("timeline month", "M Y")
    if start.year != end.year:
        return f"{date_format(start, full)}–{date_format(end, full)}"
    if start.month == end.month:
        return date_format(start, full)
    # Which end carries the year depends on the language.
    first, last = pgettext("timeline months of one year", "M–M Y").split("–")
    return f"{date_format(start, first)}–{date_format(end, last)}"
