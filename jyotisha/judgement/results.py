"""The judgement that is stored with an answer. These values are a stored format: add fields only with defaults."""

from dataclasses import dataclass
from datetime import date

from jyotisha.astro.zodiac import LAGNA
from jyotisha.judgement.findings import Finding, Tone
from jyotisha.judgement.matters import Matter


@dataclass(frozen=True)
class Window:
    """A stretch of whole months, both ends included, in which a matter is at its most active."""

    start: date
    end: date
    tone: Tone
    activity: float
    """As a multiple of what is usual for this chart."""
    reasons: tuple[Finding, ...]
    peak: date | None = None
    """The first day of its most active month, where the birth window allows one to be named."""


@dataclass(frozen=True)
class MatterJudgement:
    matter: Matter
    promise: Tone
    findings: tuple[Finding, ...]
    """The weightiest first."""
    start: date
    end: date
    windows: tuple[Window, ...]
    """Those between `start` and `end`, the best first."""
    origin: int = LAGNA
    """The body that houses are counted from."""
    grain: int = 1
    """The months to which windows are rounded, as the birth window allows."""


@dataclass(frozen=True)
class PeriodJudgement:
    """A day, a week, a month or longer, both ends included."""

    matter: Matter
    start: date
    end: date
    tone: Tone
    score: float
    """Comparable between periods of like length."""
    findings: tuple[Finding, ...]
    activity: float = 1
    """That of its most active month, as a multiple of what is usual."""
    parts: tuple["PeriodJudgement", ...] = ()
    """Its days, months or years, the best first, where they were judged."""


@dataclass(frozen=True)
class MatchJudgement:
    tone: Tone
    points: tuple[float, float]
    """The least and the most of Ashtakoota's 36 within the two birth windows."""
    findings: tuple[Finding, ...]
    """Of the pair."""
    own: tuple[Finding, ...]
    other: tuple[Finding, ...]
    shared_windows: tuple[Window, ...]
    is_business: bool = False


@dataclass(frozen=True)
class Judgement:
    matters: tuple[MatterJudgement, ...] = ()
    periods: tuple[PeriodJudgement, ...] = ()
    """When they are being compared, the best first."""
    is_tie: bool = False
    """Whether the first two periods differ too little to matter."""
    match: MatchJudgement | None = None
