"""What the server has established this turn, and so what a model may repeat."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import time
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, ValidationError

from jyotisha.language.claims import ChartFacts
from jyotisha.problems import Problem


@dataclass(frozen=True)
class Facts:
    """Times are wall-clock minutes and percentages run from 0 to 100. Without `chart`, placements go unchecked."""

    times: frozenset[time] = frozenset()
    ranges: frozenset[tuple[time, time]] = frozenset()
    percentages: frozenset[float] = frozenset()
    chart: ChartFacts | None = None
    asked: str = ""
    """What the user wrote, whose own figures may be repeated in a reading."""

    @property
    def is_reading(self) -> bool:
        """With a whole chart the talk is about a life, where not every figure is a birth time or a fit."""
        return bool(self.chart and self.chart.born)

    def __or__(self, other: "Facts") -> "Facts":
        chart = self.chart | other.chart if self.chart and other.chart else self.chart or other.chart
        asked = "\n".join(dict.fromkeys(filter(None, (self.asked, other.asked))))
        figures = self.times | other.times, self.ranges | other.ranges, self.percentages | other.percentages
        return Facts(*figures, chart, asked)


_Minute = Annotated[str, StringConstraints(pattern=r"^([01]?[0-9]|2[0-3]):[0-5][0-9]$")]


class _WrittenFacts(BaseModel):
    model_config = ConfigDict(extra="forbid")

    range: tuple[_Minute, _Minute] | None = None
    time: _Minute | None = None
    percent: Annotated[float, Field(ge=0, le=100, strict=True)] | None = None


def _minute(text: str) -> time:
    return time.fromisoformat(text.zfill(5))


def facts_from_json(mapping: Mapping[str, object]) -> Facts:
    """Read {"range": ["08:54", "09:24"], "time": "09:07", "percent": 72}, where each may be null or absent."""
    try:
        written = _WrittenFacts.model_validate(mapping)
    except ValidationError as error:
        field = next(iter(error.errors()[0]["loc"]), "facts")
        raise Problem(
            "invalid_facts",
            f"Cannot read {field!r}: facts are a range (two HH:MM times), a time (HH:MM) and a percent (0 to 100).",
        ) from error
    return Facts(
        times=frozenset([_minute(written.time)] if written.time else []),
        ranges=frozenset([(_minute(written.range[0]), _minute(written.range[1]))] if written.range else []),
        percentages=frozenset([] if written.percent is None else [written.percent]),
    )
