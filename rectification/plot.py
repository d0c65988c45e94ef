"""The plot of support by minute, as coordinates for an SVG that stretches to any width."""

from dataclasses import dataclass
from datetime import datetime

from rectification.scoring import Result, Window
from rectification.scoring.evidence import MINUTE

HEIGHT = 100


@dataclass(frozen=True)
class Plot:
    """One unit across is one minute."""

    minutes: int
    whole: str
    inside: str
    range_start: int
    range_minutes: int
    marker: str


def plot_support(window: Window, result: Result) -> Plot:
    def index(instant: datetime) -> int:
        return (instant - window.start) // MINUTE

    peak = max(result.support_by_minute)
    heights = [max(1, round(0.92 * HEIGHT * share / peak)) for share in result.support_by_minute]
    first, last = map(index, result.range)
    return Plot(
        minutes=len(heights),
        whole=_steps(heights, 0),
        inside=_steps(heights[first : last + 1], first),
        range_start=first,
        range_minutes=last - first + 1,
        marker=f"M{index(result.time) + 0.5} 0V{HEIGHT}",
    )


def _steps(heights: list[int], start: int) -> str:
    rises = (
        f"H{start + minute}V{HEIGHT - height}"
        for minute, height in enumerate(heights)
        if minute == 0 or height != heights[minute - 1]
    )
    return f"M{start} {HEIGHT}{''.join(rises)}H{start + len(heights)}V{HEIGHT}Z"
